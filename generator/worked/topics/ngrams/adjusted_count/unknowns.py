"""An input left unknown: reading it, and solving for it in steps."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import sympy

from worked.kit import Refusal, Work, reader, writes
from worked.kit.maths import (
    UNDEFINED,
    Bindings,
    Expr,
    Formula,
    Link,
    Number,
    Op,
    Sym,
    Term,
    Value,
    as_fraction,
    chain,
    evaluate,
    expression,
    fraction_of,
    pieces,
    plain_decimal,
    product,
    shown,
    substitute,
    total,
    value_of,
)
from worked.kit.page import Equation, Math, Text


def or_unknown(symbol: Sym, read: Callable[[str], Any]) -> reader:
    """Annotates a number that may be given as `unknown`. Its value is then its own symbol."""
    return reader(lambda typed: symbol if typed.strip().casefold() in ("unknown", "?") else read(typed), numeric=True)


def stated(symbol: Sym, value: Term) -> Text:
    """`N = 20`, or `N` alone if it is unknown."""
    return Text((Math.of(symbol.latex) if value == symbol else equation(symbol, _exact(value)).math,))


def solve(work: Work[Any], unknown: Sym, steps: Sequence[Formula], inputs: Bindings, target: Fraction) -> Value:
    """The value of `unknown` at which the last of `steps`, each built on those before, comes to `target`."""
    name = steps[-1].left
    work.because(
        "Everything in the formula for $@name$ is known but $@x$, so its stated value gives an equation in $@x$.",
        name=name,
        x=unknown,
    )
    work.begin("Set up the equation")
    values: dict[Expr, Term] = {}
    for formula in steps:
        values[formula.left] = value = work.value(formula, values)
    root = _root(value, unknown, name, target)
    _explain(work, unknown, steps, inputs, target, root)
    return root


def _root(value: Value, unknown: Sym, name: Sym, target: Fraction) -> Value:
    x, condition = unknown.latex, f"{name.latex.replace('^', '')} = {_typed(target)}"
    if value is UNDEFINED:
        raise Refusal(f"no value of {x} gives {condition}, since it is undefined here; change the inputs", "such_that")
    gap = sympy.Poly(sympy.numer(sympy.cancel(value - value_of(target))), unknown.unknown)
    if gap.is_zero:
        raise Refusal(f"every value of {x} gives {condition}; state an answer that depends on {x}", "such_that")
    if gap.degree() != 1:
        raise Refusal(f"there is no solution: no value of {x} gives {condition}; change it or the inputs", "such_that")
    return -gap.nth(0) / gap.nth(1)


def out_of_range(unknown: Sym, root: Value, allowed: str) -> Refusal:
    remedy = "" if root.is_Integer or root < 0 else ", or give it as an exact fraction if it was rounded"
    return Refusal(
        f"there is no solution in range: the equation gives {unknown.latex} = {_typed(root)}, but {unknown.latex} "
        f"must be {allowed}; change the value in such_that{remedy}",
        "such_that",
    )


def _typed(number: Number) -> str:
    """For a message: exact, and a decimal where one is short."""
    value = value_of(number)
    decimal = plain_decimal(value, 8)
    return decimal if Fraction(decimal) == fraction_of(value) else f"{value} (about {plain_decimal(value, 4)})"


@writes
def _explain(
    work: Work[Any], unknown: Sym, steps: Sequence[Formula], inputs: Bindings, target: Fraction, root: Value
) -> None:
    last = steps[-1]
    general = _one_fraction(work.specialised(substitute(last.right, {f.left: f.right for f in steps})))
    numbers = {symbol: _exact(value) for symbol, value in inputs.items()}
    top, bottom = (substitute(part, numbers) for part in general)
    if len(steps) > 1:
        work.say("Put in the formula for $@earlier$, so that only the inputs are left.", earlier=steps[0].left)
        work.show(equation(last.left, last.right, general[0] / general[1]), role="working")
    work.say("Put in the numbers, and set the result equal to the stated value of $@name$.", name=last.left)
    work.show(equation(top / bottom, _exact(target)))

    work.begin("Clear the fraction")
    (a, b), (c, d) = (_coefficients(side, unknown) for side in (top, target * bottom))
    cleared = equation(top, product([_exact(target), *_factors(bottom)[0]]))
    expanded = equation(_linear(a, b, unknown), _linear(c, d, unknown))
    work.say("Multiply both sides by the denominator, and multiply out.")
    if cleared != expanded:
        work.show(cleared, role="working")
    work.show(expanded)

    work.begin("Solve for $@x$", x=unknown)
    slope, rest = (a - c, d - b) if a > c else (c - a, b - d)
    work.say("Gather the terms in $@x$ on one side, and the numbers on the other.", x=unknown)
    if slope != 1:
        work.show(equation(_linear(slope, 0, unknown), _exact(rest)), role="working")
    quotient = expression(root) if slope == 1 else _exact(rest) / _exact(slope)
    work.show(Equation(Math.of(chain(unknown, quotient, digits=work.digits))))

    work.begin("Check the answer", weight=0)
    check = substitute(top / bottom, {unknown: root})
    work.show(Equation(Math.of(chain(last.left, check, digits=work.digits))))


def _one_fraction(expr: Expr) -> tuple[Expr, Expr]:
    """Top and bottom, in the order written, less any factor that is in both."""
    tops, bottoms = _factors(expr)
    return product(f for f in tops if f not in bottoms), product(f for f in reversed(bottoms) if f not in tops)


def _factors(expr: Expr) -> tuple[list[Expr], list[Expr]]:
    if not (isinstance(expr, Op) and expr.operator in ("multiply", "divide")):
        return [expr], []
    parts = [_factors(operand) for operand in expr.operands]
    if expr.operator == "divide":
        parts[1] = parts[1][::-1]
    return [f for tops, _ in parts for f in tops], [f for _, bottoms in parts for f in bottoms]


def _coefficients(side: Expr, unknown: Sym) -> tuple[Value, Value]:
    polynomial = sympy.Poly(evaluate(side), unknown.unknown)
    return polynomial.nth(1), polynomial.nth(0)


def _linear(slope: Value, constant: Number, unknown: Sym) -> Expr:
    terms = [] if not slope else [unknown if slope == 1 else _exact(slope) * unknown]
    return total([*terms, *([_exact(constant)] if constant else [])])


def _exact(term: Term) -> Expr:
    """An equation has no room for a rounded number, so a long one is written as a fraction."""
    return expression(term) if isinstance(term, Expr) or shown(value_of(term)).exact else as_fraction(term)


def equation(*sides: Expr) -> Equation:
    return Equation(
        Math(tuple(Link(("=" if place > 0 else ""), tuple(pieces(side))) for place, side in enumerate(sides)))
    )
