"""With a letter among the probabilities: the steps that find the range in which each tree wins."""

from collections.abc import Sequence
from itertools import combinations

import sympy

from worked.kit import Data, Found, Quantity, Refusal, Work, cell, side_by_side, writes
from worked.kit.maths import (
    ABOUT,
    EQUALS,
    FLOAT_DIGITS,
    UNDEFINED,
    Expr,
    Link,
    Num,
    Sym,
    Value,
    evaluate,
    is_finite,
    leaves,
    pieces,
    product,
    shown,
    shown_as_decimal,
    statement,
)
from worked.kit.page import Equation, Items, Math, Paragraph, Table, Text, joined, math, plain
from worked.topics.parsing.algorithms.ranges import Interval, Piece, joined_up, pieces_of
from worked.topics.parsing.tree_probability.inputs import Inputs

MOST_TREES_COMPARED = 8
MOST_GAPS_SHOWN = 6
_LESS = {False: "<", True: r"\le"}


def factored(formula: Value, letter: Sym) -> Expr:
    """As it is written by hand: 0.02 p (1 − p), where sympy has −p (p − 1)/50."""
    if not formula.free_symbols:
        return Num(formula)
    scale, factors = sympy.S.One, []
    for side, part in zip((1, -1), sympy.factor(formula).as_numer_denom(), strict=True):
        constant, found = sympy.factor_list(part, letter.unknown, polys=True)
        scale *= constant**side
        for factor, power in found:
            scale *= factor.LC() ** (power * side) if factor.is_linear else 1
            factors.append((factor, power, side))
    written: dict[int, list[Expr]] = {1: [], -1: []}
    for factor, power, side in sorted(
        factors, key=lambda found: (found[0].degree(), _is_inner(found[0]), found[0].TC() != 0)
    ):
        base: Expr = Num(factor.as_expr())
        if factor.is_linear:
            root = -factor.TC() / factor.LC()
            turns = root >= 1 or (root > 0 and scale < 0 and power % 2 == 1)
            scale *= (-1) ** power if turns else 1
            base = root - letter if turns else letter - root if root > 0 else letter + -root if root else letter
        written[side].append(base**power if power > 1 else base)
    top = product(([abs(scale)] if abs(scale) != 1 else []) + written[1])
    whole = top / product(written[-1]) if written[-1] else top
    return -whole if scale < 0 else whole


def _is_inner(factor: sympy.Poly) -> bool:
    return bool(factor.is_linear and 0 < -factor.TC() / factor.LC() < 1)


def equalities(work: Work[Inputs], name: Sym, *forms: Expr) -> Math:
    """A chain that keeps the forms as they are given."""
    lines = dict.fromkeys(tuple(pieces(form, work.digits)) for form in forms)
    is_exact = all(shown(leaf.value).exact for form in forms for leaf in leaves(form) if isinstance(leaf, Num))
    return Math((Link("", (name.latex,)), *(Link(EQUALS if is_exact else ABOUT, line) for line in lines)))


def _condition(work: Work[Inputs], letter: Sym, interval: Interval) -> Text:
    low, high = (shown(end, work.digits).latex for end in interval[:2])
    if interval.is_point:
        return (
            math(statement(letter, interval.low, work.digits))
            if is_finite(interval.low)
            else math(f"{letter.latex} = {low}")
        )
    below = f"{low} {_LESS[interval.has_low]} " if not interval.low.is_infinite else ""
    above = f" {_LESS[interval.has_high]} {high}" if not interval.high.is_infinite else ""
    return math(below + letter.latex + above)


def _conditions(work: Work[Inputs], letter: Sym, intervals: Sequence[Interval]) -> Text:
    return joined((_condition(work, letter, interval) for interval in intervals), last=" or ")


def pieces_for(work: Work[Inputs], letter: Sym, values: Sequence[Value]) -> list[Piece]:
    rules = [rule for rule in work.inputs.grammar.rules if rule.formula is not None]
    stated = [evaluate(rule.formula) for rule in rules if rule.formula is not None]
    found = [] if any(one is UNDEFINED for one in stated) else pieces_of(letter.unknown, stated, values)
    if not found:
        raise Refusal(
            f"no value of {letter.latex} puts every probability between 0 and 1; check the formulas",
            "grammar",
            rules[0].line,
        )
    return found


def find_ranges(work: Work[Inputs], letter: Sym, values: Sequence[Value]) -> Found:
    names = work.inputs.names
    if not 1 < len(values) <= MOST_TREES_COMPARED:
        raise Refusal(f"ranges compares 2 to {MOST_TREES_COMPARED} trees; give that many, or change find", "trees")
    found = pieces_for(work, letter, values)
    wins = [joined_up(piece for piece in found if piece.best == {index}) for index in range(len(values))]
    data: Data = [
        [
            {"from": low, "to": high, "includes_from": has_low, "includes_to": has_high}
            for low, high, has_low, has_high in own
        ]
        for own in wins
    ]
    # Where the lead passes from one tree to another.
    changes = [
        point.interval.low
        for before, point, after in zip(found, found[1:], found[2:], strict=False)
        if point.interval.is_point and len(point.best) > 1 and before.best != after.best
    ]
    parts = [
        Quantity(Sym(letter.latex + (f"_{{{number}}}" if len(changes) > 1 else "") + "^*"), _numeric(value))
        for number, value in enumerate(changes, 1)
    ]
    _show_working(work, letter, values, found)
    lines = (
        math(name) + (plain(" wins when ") + _conditions(work, letter, own) if own else " never wins outright") + "."
        for name, own in zip(names, wins, strict=True)
    )
    if ties := joined_up(piece for piece in found if len(piece.best) > 1):
        work.conclude("The best trees tie when @ties.", ties=_conditions(work, letter, ties))
    return Found(data, parts, lambda: [Items(tuple((Paragraph(line),) for line in lines))])


def _numeric(value: Value) -> Value:
    return value if is_finite(value) else value.evalf(FLOAT_DIGITS)


@writes
def _show_working(work: Work[Inputs], letter: Sym, values: Sequence[Value], found: Sequence[Piece]) -> None:
    names = work.inputs.names
    work.begin("Find where the trees tie", weight=2)
    work.say(
        "Every rule's probability must lie from 0 to 1, so @allowed. The lead can change only where a difference "
        "is zero, so subtract and factorise.",
        allowed=_conditions(work, letter, joined_up(found)),
    )
    pairs = list(combinations(zip(names, values, strict=True), 2))
    for (one, first), (other, second) in pairs[:MOST_GAPS_SHOWN]:
        apart = factored(first, letter) - factored(second, letter)
        gap = factored(sympy.cancel(first - second), letter)
        work.show(Equation(equalities(work, Sym(f"P({one}) - P({other})"), apart, gap)))
    if len(pairs) > MOST_GAPS_SHOWN:
        work.say("The other @count pairs are compared in the same way.", count=len(pairs) - MOST_GAPS_SHOWN)
    if len(pairs) == 1:
        level = joined_up(piece for piece in found if len(piece.best) > 1)
        said = "In the range allowed, this is zero when @level." if level else "It is never zero in the range allowed."
        work.say(said, level=_conditions(work, letter, level))
    irrational = [
        piece.interval.low for piece in found if piece.interval.is_point and not is_finite(piece.interval.low)
    ]
    if irrational:
        work.say("The quadratic formula gives the roots that are not fractions.")
        roots = (
            f"{shown(root).latex} {ABOUT} {shown_as_decimal(_numeric(root), work.digits).latex}" for root in irrational
        )
        work.show(Equation(side_by_side(map(Math.of, roots))))
    stretches = [piece for piece in found if not piece.interval.is_point]
    if not stretches:
        return
    work.begin("Test each stretch")
    work.say("Between two such points the order cannot change, so one value of $@p$ settles it.", p=letter)
    if len(values) > 3:  # a column for each would not fit
        values = []
    head = [plain("Stretch"), plain("Try"), *(math(f"P({name})") for name in names[: len(values)]), plain("Best")]
    rows = (
        (
            _condition(work, letter, piece.interval),
            cell(piece.sample, work.digits),
            *(cell(value.subs(letter.unknown, piece.sample), work.digits) for value in values),
            joined((math(names[index]) for index in sorted(piece.best)), last=" and "),
        )
        for piece in stretches
    )
    work.show(Table(tuple(head), tuple(rows), "l" * len(head)), role="working")
