"""An equation in one unknown, solved as a student would: by undoing operations, or by clearing fractions."""

from collections.abc import Callable, Sequence
from typing import Any

from worked.document.blocks import Equation
from worked.document.inline import Math
from worked.kit.polynomials import AnyValue, rational_roots
from worked.kit.wording import equation, exactly
from worked.kit.work import Work
from worked.maths.algebra import is_rational, written_together
from worked.maths.chains import chain
from worked.maths.expressions import (
    Expr,
    Op,
    Sym,
    call,
    evaluate,
    leaves,
    letters_in,
    nodes,
    product,
    root,
    substitute,
    total,
)
from worked.maths.numbers import Value, is_finite

_LOGS = {2: "log2", 10: "log10"}
# For a function of the unknown: the step's title, and each thing that its operand can be, given the function's value.
_UNDOING: dict[str, tuple[str, Callable[[Expr], list[Expr]]]] = {
    "negate": ("Change the sign", lambda v: [-v]),
    "exp": ("Take logarithms", lambda v: [call("ln", v)]),
    "ln": ("Undo the logarithm", lambda v: [call("exp", v)]),
    "log2": ("Undo the logarithm", lambda v: [2**v]),
    "log10": ("Undo the logarithm", lambda v: [10**v]),
    "sigmoid": ("Undo the sigmoid", lambda v: [call("ln", v / (1 - v))]),
    "tanh": ("Undo the tanh", lambda v: [call("ln", (1 + v) / (1 - v)) / 2]),
    "abs": ("Take either sign", lambda v: [v, -v]),
}


def roots_of(work: Work[Any], side: Expr, value: Value, x: Sym) -> list[Value]:
    """All that the steps lead to, some of which may not satisfy the equation. NotImplementedError if they cannot."""
    if side == x:
        return [value]
    if x not in letters_in(side):
        if evaluate(side) == value:
            raise AnyValue
        return []
    assert isinstance(side, Op)
    holders = [at for at, operand in enumerate(side.operands) if x in letters_in(operand)]
    is_once = sum(leaf == x for leaf in leaves(side)) == 1
    if is_rational(side, x) and not (is_once and any(_is_a_power_of(node, x) for node in nodes(side))):
        return rational_roots(work, side, value, x)
    if len(holders) == 1 and (undone := _undone(side, holders[0], exactly(value))):
        return _undo(work, side.operands[holders[0]], *undone, x)
    u = Sym("t" if x == Sym("u") else "u")
    for inner in (node for node in nodes(side) if node not in (side, x) and x in letters_in(node)):
        if x not in letters_in(outer := substitute(side, {inner: u})) and is_rational(outer, u):
            return _by_substitution(work, outer, value, u, inner, x)
    return _together(work, side, value, x)


def _is_a_power_of(node: Expr, x: Sym) -> bool:
    return isinstance(node, Op) and node.operator == "power" and x in letters_in(node)


def _undone(side: Op, at: int, value: Expr) -> tuple[str, list[Expr]] | None:
    others = [*side.operands[:at], *side.operands[at + 1 :]]
    match side.operator, at:
        case "add", _:
            return "Move the known terms", [total([value, *(_negated(term) for term in others)])]
        case "multiply", _:
            if not evaluate(product(others)) and not evaluate(value):
                raise AnyValue
            return "Divide by the known factor", [value / product(others)]
        case "divide", _:
            return "Clear the fraction", [others[0] / value if at else value * others[0]]
        case "root", 0:
            return "Undo the root", [value ** others[0]]
        case "power", 0:
            if not (power := evaluate(others[0])) and evaluate(value) == 1:
                raise AnyValue
            undone = root(value, power) if power.is_Integer and power > 1 else value ** (1 / others[0])
            return "Undo the power", [undone, -undone] if power.is_even and evaluate(value) else [undone]
        case "power", 1:
            if (base := evaluate(others[0])) == 1 == evaluate(value):
                raise AnyValue
            return "Take logarithms", [call(_LOGS[base], value) if base in _LOGS else call("log", others[0], value)]
    title, undo = _UNDOING.get(side.operator, ("", None))
    return (title, undo(value)) if undo else None


def _negated(term: Expr) -> Expr:
    return term.operands[0] if isinstance(term, Op) and term.operator == "negate" else -term


def _undo(work: Work[Any], inner: Expr, title: str, sides: Sequence[Expr], x: Sym) -> list[Value]:
    work.begin(title)
    if sides[1:]:
        work.say("There are two cases.")
    if any(isinstance(side, Op) and side.operator == "log" for side in sides):
        work.say(r"On a calculator, $\log_b a$ is $\ln a \div \ln b$.")
    values = [evaluate(side) for side in sides]
    work.show(lambda: (Equation(Math.of(chain(inner, side, digits=work.digits))) for side in sides))
    return [found for value in values if is_finite(value) for found in roots_of(work, inner, value, x)]


def _by_substitution(work: Work[Any], outer: Expr, value: Value, u: Sym, inner: Expr, x: Sym) -> list[Value]:
    work.begin("Name the repeated part")
    work.say("Write $@u$ for $@inner$.", u=u, inner=inner)
    work.show(lambda: [equation(outer, exactly(value))])
    found = []
    for own in roots_of(work, outer, value, u):
        work.begin("Go back to $@x$", weight=0, x=x)
        work.show(equation(inner, exactly(own)))
        found += roots_of(work, inner, own, x)
    return found


def _together(work: Work[Any], side: Expr, value: Value, x: Sym) -> list[Value]:
    title, simpler = written_together(side, x)
    work.begin(title)
    work.show(lambda: [equation(simpler, exactly(value))])
    return roots_of(work, simpler, value, x)
