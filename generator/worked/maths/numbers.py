"""Values, and how a value is written down."""

from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal, Inexact
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import mpmath
import sympy

from worked.errors import Refusal
from worked.maths.sizes import TOO_LONG

# A Rational; a Float, which marks a value as irrational or too long to keep; a formula in unknowns;
# or one of the two below.
Value: TypeAlias = sympy.Expr
Number: TypeAlias = int | Fraction | Value
UNDEFINED: Value = sympy.nan
INFINITE: Value = sympy.oo

DIGITS = 4
FLOAT_DIGITS = 40
_WHOLE_DIGITS = 8
_SHORT = 10**5
_LONGEST_INTEGER = 10**30
_MOST_PLACES = 13
_MOST_BITS = 332_193  # 100,000 digits


class Shown(NamedTuple):
    latex: str
    exact: bool


def value_of(number: Number) -> Value:
    if isinstance(number, float):
        raise TypeError(f"{number} is a float; give an int or a Fraction")
    if isinstance(number, int | Fraction):
        number = sympy.Rational.from_coprime_ints(number.numerator, number.denominator)
        number = sympy.Integer(number.p) if number.q == 1 else number
    if number.is_Rational and max(number.p.bit_length(), number.q.bit_length()) > _MOST_BITS:
        raise Refusal(TOO_LONG)
    return number


@lru_cache(maxsize=4096)
def fraction_of(value: Value) -> Fraction:
    """A finite value as a Fraction, for comparing and rounding."""
    return Fraction(value.p, value.q) if value.is_Rational else Fraction(rounded(value, FLOAT_DIGITS - 5))


def numbers_of(value: Value) -> list[Value]:
    return list(value) if value.is_Matrix else [value]


def is_finite(value: Value) -> bool:
    return bool(value.is_Rational or value.is_Float)


def _context(digits: int) -> Context:
    return Context(prec=digits, rounding=ROUND_HALF_UP, Emin=MIN_EMIN, Emax=MAX_EMAX)


def _is_vast(value: Value) -> bool:
    """The time to make a Decimal of an integer grows as the square of its length."""
    return bool(max(value.p.bit_length(), value.q.bit_length()) > 10_000)


def rounded(value: Value, digits: int) -> Decimal:
    """Rounded half up, once, to that many significant digits."""
    if value.is_Rational and not _is_vast(value):
        return _context(digits).divide(Decimal(value.p), Decimal(value.q))
    wide = value if value.is_Float else value.evalf(FLOAT_DIGITS)
    with mpmath.workdps(FLOAT_DIGITS):
        return _context(digits).create_decimal(mpmath.nstr(mpmath.mpf(wide), FLOAT_DIGITS - 5))


def whole_decimal(value: Value, digits: int = _WHOLE_DIGITS) -> Decimal | None:
    """The value as a decimal, if it ends within that many significant digits."""
    if not value.is_Rational:
        return None
    context = _context(digits)
    if _is_vast(value):
        near = rounded(value, digits).normalize(context)
        return near if near.as_integer_ratio() == (value.p, value.q) else None
    decimal = context.divide(Decimal(value.p), Decimal(value.q))
    return None if context.flags[Inexact] else decimal.normalize(context)


def is_short(top: int, bottom: int) -> bool:
    return abs(top) < 10 * _SHORT and bottom < _SHORT


def plain_decimal(value: Value, digits: int = 15) -> str:
    """For machines: `8.8`, or `2.304e-8`."""
    decimal = rounded(value, digits).normalize(_context(digits))
    return f"{decimal:f}" if -5 < decimal.adjusted() < 15 else f"{decimal:e}"


def _decimal_latex(decimal: Decimal, largest: int) -> str:
    if not decimal or -5 < decimal.adjusted() < largest:
        return f"{decimal:f}"
    mantissa, exponent = f"{decimal:e}".split("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}"


def _fraction_latex(value: Value) -> str:
    return rf"{'-' if value.p < 0 else ''}\frac{{{abs(value.p)}}}{{{value.q}}}"


def _is_written_out(value: Value) -> bool:
    """A whole number, unless it is very long, or long and mostly zeros."""
    size = abs(value.p) if value.is_Integer else _LONGEST_INTEGER
    return bool(size < 10**_MOST_PLACES or (size < _LONGEST_INTEGER and whole_decimal(value) is None))


@lru_cache(maxsize=4096, typed=True)
def shown(value: Value, digits: int = DIGITS) -> Shown:
    """The value inside working: whole decimal, else short fraction, else rounded."""
    if _is_written_out(value):
        return Shown(str(value.p), True)
    if value is UNDEFINED:
        return Shown(r"\text{undefined}", True)
    if not is_finite(value):
        near = {number: sympy.Float(number, digits) for number in value.atoms(sympy.Float)}
        return Shown(sympy.latex(value.xreplace(near), ln_notation=True), not near)
    if (decimal := whole_decimal(value)) is not None:
        return Shown(_decimal_latex(decimal, _MOST_PLACES), True)
    if value.is_Rational and is_short(value.p, value.q):
        return Shown(_fraction_latex(value), True)
    return shown_as_decimal(value, digits)


def shown_as_decimal(value: Value, digits: int = DIGITS) -> Shown:
    """The value where decimals are to be compared, as in a table."""
    if not is_finite(value) or _is_written_out(value):
        return shown(value)
    decimal = whole_decimal(value)
    if decimal is None:
        decimal = whole_decimal(value, digits)
    if decimal is not None:
        return Shown(_decimal_latex(decimal, _MOST_PLACES), True)
    return Shown(_decimal_latex(rounded(value, digits), digits), False)


def shown_rounded(value: Value, digits: int = DIGITS) -> str:
    """With all its digits, zeros too, so that a neat value looks like any other."""
    if value.is_zero:
        return "0"
    decimal = rounded(value, digits)
    last_place = Decimal(f"1e{decimal.adjusted() - digits + 1}")
    return _decimal_latex(decimal.quantize(last_place, context=_context(digits)), max(digits, DIGITS))


def shown_in_full(value: Value) -> str:
    """A value that the problem states, which must not be rounded."""
    usual = shown(value)
    if usual.exact or not value.is_Rational:
        return usual.latex
    decimal = whole_decimal(value, 100)
    return _fraction_latex(value) if decimal is None else _decimal_latex(decimal, 100)
