"""A formula's value in plain integers, for loops that would be too slow in sympy."""

from collections.abc import Mapping
from fractions import Fraction

from worked.maths.expressions import Expr, Num, Op, Sym
from worked.maths.operators import OPERATORS

Numbers = Mapping[str, int | Fraction | None]


def rational(expr: Expr, numbers: Numbers) -> Fraction | None:
    """The four operations, `max` and `min`, with each symbol's number under its LaTeX. None is undefined."""
    try:
        return Fraction(*_ratio(expr, numbers))
    except ZeroDivisionError:
        return None


def _ratio(expr: Expr, numbers: Numbers) -> tuple[int, int]:
    """Top and bottom, which are reduced only once, at the end."""
    if isinstance(expr, Sym):
        if (number := numbers[expr.latex]) is None:
            raise ZeroDivisionError
        return number.as_integer_ratio()
    if isinstance(expr, Num):
        return expr.value.p, expr.value.q
    assert isinstance(expr, Op)
    operator = expr.operator
    top, bottom = _ratio(expr.operands[0], numbers)
    for operand in expr.operands[1:]:
        p, q = _ratio(operand, numbers)
        if operator == "add":
            top, bottom = top * q + p * bottom, bottom * q
        elif operator == "multiply":
            top, bottom = top * p, bottom * q
        elif operator == "divide":
            if not p:
                raise ZeroDivisionError
            top, bottom = (top * q, bottom * p) if p > 0 else (-top * q, -bottom * p)
        else:
            picks = OPERATORS[operator].picks
            assert picks, f"{operator} does not keep a fraction a fraction"
            top, bottom = (top, bottom) if picks(top * q, p * bottom) == top * q else (p, q)
    assert operator == "negate" or len(expr.operands) > 1, operator
    return (-top if operator == "negate" else top), bottom
