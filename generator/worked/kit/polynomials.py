"""The steps of an equation in which the unknown meets only the four operations and whole powers."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from worked.document.blocks import Equation
from worked.document.inline import Math
from worked.kit.wording import equation, exactly
from worked.kit.work import Work
from worked.maths.algebra import coefficients, factors, is_polynomial, over_one_denominator, real_roots
from worked.maths.chains import chain
from worked.maths.expressions import Expr, Op, Sym, evaluate, expression, leaves, nodes, product, root, total
from worked.maths.numbers import Value, is_finite, value_of


class AnyValue(Exception):
    """The equation holds whatever the unknown is."""


def rational_roots(work: Work[Any], side: Expr, value: Value, x: Sym) -> list[Value]:
    left, right = _cleared(work, side, value, x)
    gap = [a - b for a, b in zip_longest(left, right, fillvalue=value_of(0))]
    while gap and not gap[-1]:
        gap.pop()
    if not gap:
        raise AnyValue
    gap = gap if gap[-1] > 0 else [-c for c in gap]
    if left == [0, 1] and len(right) == 1 and side != x:
        return right
    if len(gap) <= 2:
        return [_linear(work, gap[1], -gap[0], x)] if gap[1:] else []
    work.begin("Solve the quadratic" if len(gap) == 3 else "Find the roots")
    work.say("Gather every term on one side.")
    work.show(equation(_polynomial(gap, x), expression(0)))
    sides = _quadratic(work, *map(exactly, gap)) if len(gap) == 3 else _higher(work, gap)
    work.show(lambda: (Equation(Math.of(chain(x, own, digits=work.digits))) for own in sides))
    return list(filter(is_finite, map(evaluate, sides)))


def _cleared(work: Work[Any], side: Expr, value: Value, x: Sym) -> tuple[list[Value], list[Value]]:
    """The coefficients of the two sides, once there is no fraction."""
    tops, bottoms = factors(side)
    if not all(is_polynomial(factor, x) for factor in (*tops, *bottoms)):
        tops, bottoms = ([_polynomial(own, x)] for own in over_one_denominator(side, x))
        work.begin("Make one fraction")
        work.show(equation(tops[0] / bottoms[0], exactly(value)))
    top, other = product(tops), product([exactly(value), *bottoms])
    left, right = coefficients(top, x), coefficients(other, x)
    cleared, expanded = equation(top, other), equation(_polynomial(left, x), _polynomial(right, x))
    if bottoms:
        work.begin("Clear the fraction")
        work.say("Multiply both sides by the denominator, and multiply out.")
        work.show(*([cleared] if cleared != expanded else []), role="working")
        work.show(expanded)
    elif len(list(leaves(top))) != len(list(leaves(_polynomial(left, x)))) or _has_brackets(top):
        work.begin("Multiply out")
        work.show(expanded)
    return left, right


def _has_brackets(expr: Expr) -> bool:
    return any(isinstance(node, Op) and node.operator == "add" for node in list(nodes(expr))[1:])


def _linear(work: Work[Any], slope: Value, rest: Value, x: Sym) -> Value:
    work.begin("Solve for $@x$", x=x)
    work.say("Gather the terms in $@x$ on one side, and the numbers on the other.", x=x)
    if slope != 1:
        work.show(equation(exactly(slope) * x, exactly(rest)), role="working")
    quotient = expression(rest) if slope == 1 else exactly(rest) / exactly(slope)
    work.show(lambda: [Equation(Math.of(chain(x, quotient, digits=work.digits)))])
    return evaluate(quotient)


def _quadratic(work: Work[Any], c: Expr, b: Expr, a: Expr) -> list[Expr]:
    work.say(r"The roots of $a x^2 + b x + c = 0$ are $(-b \pm \sqrt{b^2 - 4ac})/(2a)$.")
    spread = root(b**2 - 4 * a * c, 2)
    middle = exactly(-evaluate(b))
    return [(middle + spread) / (2 * a), *([(middle - spread) / (2 * a)] if evaluate(spread) else [])]


def _higher(work: Work[Any], listed: Sequence[Value]) -> list[Expr]:
    work.say("Find its real roots by trial, or with a calculator.")
    return list(map(expression, real_roots(listed)))


def _polynomial(listed: Sequence[Value], x: Sym) -> Expr:
    """From its coefficients, the highest power first."""

    def term(power: int, size: Value) -> Expr:
        raised = [] if not power else [x if power == 1 else x**power]
        return product([*([exactly(size)] if size != 1 or not raised else []), *raised])

    return total(term(n, c) if c > 0 else -term(n, -c) for n, c in reversed(list(enumerate(listed))) if c)
