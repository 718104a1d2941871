"""The Given of an author's calculation, and why a step has no number for its answer."""

from fractions import Fraction

from worked.kit import Work, side_by_side, writes
from worked.kit.maths import (
    INFINITE,
    UNDEFINED,
    Expr,
    Link,
    Op,
    Sym,
    latex,
    letters_in,
    matrix,
    nodes,
    pieces,
    shown_in_full,
    value_of,
    vector,
)
from worked.kit.page import Equation, Math, Paragraph, Text, joined, math
from worked.topics.formula.calculation import Calculation
from worked.topics.formula.inputs import UNKNOWN, Given, Inputs, shape_of

_SIGNS = {"≤": r"\le", "≥": r"\ge", "≠": r"\ne"}
_REASONS = {
    "divide": "Nothing can be divided by zero",
    "root": "A negative number has no such root",
    "power": "This power has no value among the real numbers",
    "multiply": "Zero times an infinite value has no value",
    "factorial": "Only a whole number from 0 up has a factorial",
    "choose": "Only whole numbers from 0 up can be chosen among",
    **dict.fromkeys(("ln", "log2", "log10"), "Only a number above 0 has a finite logarithm"),
}


def _stated(symbol: Sym, given: Given) -> Math:
    """In full, since a given must not be rounded."""

    def whole(number: Fraction) -> Sym:
        return Sym(shown_in_full(value_of(number)))

    if isinstance(given, str):
        return Math.of(rf"{symbol.latex} \text{{ is unknown}}")
    rows = [row if isinstance(row, list) else [row] for row in given] if isinstance(given, list) else [[given]]
    numbers = [list(map(whole, row)) for row in rows]
    value = [numbers[0][0], vector(row[0] for row in numbers), matrix(numbers)][len(shape_of(given))]
    return Math((Link("", (symbol.latex,)), Link("=", tuple(pieces(value)))))


def deciding(work: Work[Inputs]) -> set[int]:
    """The places of the conditions that rule out a solution. Solving fills it in."""
    return set()


def pose(work: Work[Inputs], calculation: Calculation) -> None:
    inputs, symbols, meanings = work.inputs, calculation.symbols, calculation.meanings
    stated = {name: _stated(symbols[name], given) for name, given in {**inputs.given, **inputs.such_that}.items()}
    explained = [Text((own, " (")) + meanings[name] + ")" for name, own in stated.items() if name in meanings]
    if explained:
        work.given(Paragraph(joined(explained, "; ") + "."))
    if bare := [own for name, own in stated.items() if name not in meanings]:
        work.given(Equation(side_by_side(bare)))
    sought = [symbols[name] for name, given in inputs.given.items() if given == UNKNOWN]
    if sought and not inputs.such_that:
        work.assume("Give each answer as a formula in @x.", x=joined((math(own.latex) for own in sought), last=" and "))
    if between := [name for name in meanings if name not in stated and not work.asks_for(name)]:
        told = (math(symbols[name].latex) + " (" + meanings[name] + ")" for name in between)
        work.because("The working uses @all.", all=joined(told, last=" and "))
    used = {node.operator for step in calculation.steps for node in nodes(step.as_parsed) if isinstance(node, Op)}
    if used & {"sin", "cos", "tan"} and "pi" not in used:  # with π, the formula may be turning degrees into radians
        work.assume("Angles are in radians.")
    # A condition that does not choose among the solutions is the author's own affair, and may give the answer away.
    known = {symbols[name] for name in inputs.given}
    for _, comparisons in (calculation.conditions[place] for place in sorted(work.need(deciding))):
        for left, sign, right in comparisons:
            if sign != "=" and letters_in(left + right) <= known and not letters_in(left + right).isdisjoint(sought):
                work.assume("Take @it.", it=math(f"{latex(left)} {_SIGNS.get(sign, sign)} {latex(right)}"))


@writes
def say_why_there_is_no_number(work: Work[Inputs], formula: Expr) -> None:
    """The innermost operation that has none is the cause."""
    cause = next(
        node for node in reversed(list(nodes(formula))) if work.value(node).has(UNDEFINED, INFINITE, -INFINITE)
    )
    if isinstance(cause, Op):
        work.say(
            _REASONS.get(cause.operator, "This operation has no finite value") + ", so the answer is not a number."
        )
    else:
        work.say("Since $@name$ is not a number, nor is this.", name=cause)
