"""One line of arithmetic at a time, as a student would write it down."""

from math import lcm, prod

from worked.maths.expressions import Expr, Num, Op, evaluate, ratio
from worked.maths.numbers import is_finite, is_short, whole_decimal


def reduced(expr: Expr) -> Expr:
    """Do every operation whose operands are plain numbers or fractions. Unchanged when there is none."""
    if not isinstance(expr, Op) or _is_plain(expr):
        return expr
    if expr.operator == "max" and is_finite(value := evaluate(expr)):
        return Num(value)
    if not all(map(_is_plain, expr.operands)):
        return Op(expr.operator, tuple(map(reduced, expr.operands)))
    if expr.operator in ("add", "multiply") and (written := _among_fractions(expr)):
        return written
    return Num(evaluate(expr))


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
