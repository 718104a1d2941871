"""One line of arithmetic at a time, as a student would write it down."""

from math import lcm, prod

from worked.maths.arrays import written_out
from worked.maths.expressions import Expr, Num, Op, entries_of, evaluate, expression, leaves, nodes, ratio, root
from worked.maths.numbers import is_finite, is_short, whole_decimal
from worked.maths.operators import OPERATORS

_MOST_IN_A_LIST = 24


def reduced(expr: Expr) -> Expr:
    """Do every operation whose operands are plain numbers or fractions. Unchanged when there is none.

    Where the answer is exact, no root on the way to it becomes a decimal.
    """
    if not (any(map(_is_surd, nodes(expr))) and (value := evaluate(expr)).is_Rational):
        return _reduced(expr, keeps_surds=False)
    following = _reduced(expr, keeps_surds=True)
    return Num(value) if following == expr else following


def _reduced(expr: Expr, *, keeps_surds: bool) -> Expr:
    if not isinstance(expr, Op) or _is_plain(expr) or (keeps_surds and _is_surd(expr)):
        return expr
    if entries_of(expr):
        return Op(expr.operator, tuple(_reduced(entry, keeps_surds=keeps_surds) for entry in expr.operands))
    # max(2 − 0.75, 0) needs no line of its own, but a choice among several sums does.
    is_short_choice = OPERATORS[expr.operator].picks and sum(isinstance(one, Op) for one in expr.operands) < 2
    if is_short_choice and not (value := evaluate(expr)).is_Matrix and is_finite(value):
        return Num(value)
    if expr.operator == "multiply" and all(map(_is_surd, expr.operands)):
        return root(prod(evaluate(surd.operands[0]) for surd in expr.operands if isinstance(surd, Op)), 2)
    if not all(all(map(_is_plain, _numbers_in(operand))) for operand in expr.operands):
        return Op(expr.operator, tuple(_reduced(operand, keeps_surds=keeps_surds) for operand in expr.operands))
    if any(map(entries_of, expr.operands)):
        spelt = written_out(expr)
        # A list cannot break over lines, so the working of a long one starts further on.
        while entries_of(spelt) and len(list(leaves(spelt))) > _MOST_IN_A_LIST and (shorter := reduced(spelt)) != spelt:
            spelt = shorter
        return spelt
    if expr.operator in ("add", "multiply") and (written := _among_fractions(expr)):
        return written
    return Num(evaluate(expr))


def _numbers_in(expr: Expr) -> list[Expr]:
    return [number for entry in entries_of(expr) for number in _numbers_in(entry)] or [expr]


def _is_surd(expr: Expr) -> bool:
    if not (isinstance(expr, Op) and expr.operator == "root" and expr.operands[1] == expression(2)):
        return False
    return isinstance(under := expr.operands[0], Num) and under.value.is_Rational and not evaluate(expr).is_Rational


def _is_fraction(expr: Expr) -> bool:
    if not (isinstance(expr, Op) and expr.operator == "divide"):
        return False
    top, bottom = expr.operands
    whole = isinstance(top, Num) and isinstance(bottom, Num) and top.value.is_Integer and bottom.value.is_Integer
    return bool(whole and evaluate(bottom) > 0 and evaluate(top) >= 0)


def _unsigned(expr: Expr) -> tuple[int, Expr]:
    return (-1, expr.operands[0]) if isinstance(expr, Op) and expr.operator == "negate" else (1, expr)


def _is_plain(expr: Expr) -> bool:
    _, size = _unsigned(expr)
    return _is_fraction(size) or (isinstance(size, Num) and is_finite(size.value))


def _signed(sign: int, expr: Expr) -> Expr:
    return expr if sign > 0 else -expr


def _terms(expr: Expr) -> tuple[int, int]:
    """Top and bottom, as they are written."""
    if isinstance(expr, Op):
        return evaluate(expr.operands[0]).p, evaluate(expr.operands[1]).p
    return evaluate(expr).p, evaluate(expr).q


def _among_fractions(expr: Op) -> Expr | None:
    """The line that comes before the result of a sum or product with a fraction in it."""
    signs, sizes = zip(*map(_unsigned, expr.operands), strict=True)
    values = [evaluate(size) for size in sizes]
    if not all(value.is_Rational and value >= 0 for value in values):
        return None
    fractions = [_is_fraction(size) for size in sizes]
    if all(whole_decimal(value) is not None for value in values) and not all(fractions):
        decimals = tuple(_signed(sign, Num(value)) for sign, value in zip(signs, values, strict=True))
        return Op(expr.operator, decimals) if any(fractions) else None
    tops, bottoms = zip(*map(_terms, sizes), strict=True)
    if expr.operator == "multiply":
        top, bottom = prod(tops), prod(bottoms)
        has_decimal = any(
            not fraction and value.q > 1 and whole_decimal(value) is not None
            for fraction, value in zip(fractions, values, strict=True)
        )
        return ratio(top, bottom) if top and is_short(top, bottom) and not has_decimal and min(signs) > 0 else None
    common = lcm(*bottoms)
    scaled = [top * common // bottom for top, bottom in zip(tops, bottoms, strict=True)]
    if not is_short(sum(scaled), common) or 0 in tops:
        return None
    if len(set(bottoms)) > 1:
        return Op("add", tuple(_signed(s, ratio(top, common)) for s, top in zip(signs, scaled, strict=True)))
    top = sum(sign * top for sign, top in zip(signs, scaled, strict=True))
    return ratio(top, common) if top > 0 else None
