"""What printed signs mean, worked out with no code of the package. A vector is a list, and a matrix a list of rows."""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from math import ceil, comb, factorial, floor
from operator import mul, truediv
from typing import Any

import mpmath

WIDE = mpmath.mp.clone()
WIDE.dps = 60
NOISE = WIDE.mpf("1e-52")


def real(number: Any) -> Any:
    return WIDE.mpf(number.numerator) / number.denominator if isinstance(number, Fraction) else number


def alike(*numbers: Any) -> tuple[Any, ...]:
    return numbers if all(isinstance(number, Fraction) for number in numbers) else tuple(map(real, numbers))


def flat(value: Any) -> list[Any]:
    return [number for entry in value for number in flat(entry)] if isinstance(value, list) else [value]


def settled(number: Any) -> Any:
    """√4 is the Fraction 2, so that it has a factorial. What is not real raises, as a division by zero does."""
    if isinstance(number, int | Fraction):
        return Fraction(number)
    if number.imag or WIDE.isnan(number):
        raise ArithmeticError
    if number and not 1e-6 < abs(number) < 1e30:
        return number
    near = Fraction(WIDE.nstr(number, 60)).limit_denominator(10**6)
    return near if abs(real(near) - number) <= NOISE * abs(number) else number


def each(function: Callable[..., Any], *values: Any) -> Any:
    """Entry by entry."""
    if size := next((len(value) for value in values if isinstance(value, list)), 0):
        spread = (value if isinstance(value, list) else [value] * size for value in values)
        return [each(function, *entries) for entries in zip(*spread, strict=True)]
    return settled(function(*values))


def on_numbers(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *values: each(lambda *numbers: function(*alike(*numbers)), *values)


def on_reals(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *values: each(lambda *numbers: function(*map(real, numbers)), *values)


def whole(number: Any, least: int = 0) -> int:
    if not isinstance(number, Fraction) or number.denominator > 1 or number < least:
        raise ArithmeticError
    return int(number)


def _cancelled(value: Any, size: Any) -> Any:
    return 0 if not isinstance(value, Fraction) and abs(value) < NOISE * abs(size) else value


def _power(base: Any, exponent: Any) -> Any:
    if isinstance(exponent, Fraction):
        if exponent.denominator == 1 and abs(exponent) < 10**5:
            return base ** int(exponent)
        if base < 0 and exponent.denominator % 2:
            return (-1) ** (exponent.numerator % 2) * real(-base) ** real(exponent)
    return real(base) ** real(exponent)


plus = on_numbers(lambda a, b: _cancelled(a + b, a))
times, over, exp = on_numbers(mul), on_numbers(truediv), on_reals(WIDE.exp)
logarithm = on_reals(lambda base, x: WIDE.ln(x) / WIDE.ln(base))


def raised(base: Any, exponent: Any) -> Any:
    return each(_power, base, exponent)


def total(value: Any) -> Any:
    return reduce(plus, flat(value))


def is_matrix(value: Any) -> bool:
    return isinstance(value, list) and isinstance(value[0], list)


def tidy(value: Any) -> Any:
    """One column is a vector, and one entry a number, since (3) may be either."""
    if is_matrix(value) and len(value[0]) == 1:
        value = flat(value)
    return value[0] if len(flat(value)) == 1 and isinstance(value, list) else value


def transposed(value: Any) -> Any:
    return tidy(list(map(list, zip(*value, strict=True))) if is_matrix(value) else [flat(value)])


def inner(a: Any, b: Any) -> Any:
    """A vector is a column, except before a matrix of as many rows."""
    if not (isinstance(a, list) and isinstance(b, list)):
        return transposed(times(a, b)) if is_matrix(b) else times(a, b)
    if is_matrix(a):
        return tidy([inner(row, b) for row in a])
    if len(b) == 1:
        return [times(entry, b[0]) for entry in a]
    return reduce(plus, (times(*pair) for pair in zip(a, b, strict=True)))


def softmax(value: Any) -> Any:
    return list(map(softmax, value)) if is_matrix(value) else over(exp(value), total(exp(value)))


def _of_one_or_more(choice: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *values: on_numbers(choice)(*values) if values[1:] else reduce(on_numbers(choice), flat(values[0]))


def _wave(function: Callable[[Any], Any]) -> Callable[..., Any]:
    return on_reals(lambda angle: _cancelled(function(angle), angle))


PREFIXES: dict[str, Callable[..., Any]] = {
    r"\ln": on_reals(WIDE.ln),
    r"\log_2": lambda x: logarithm(Fraction(2), x),
    r"\argmax": lambda v: Fraction(1 + max(range(len(v)), key=lambda at: real(v[at]))),
}
GATHERINGS: dict[str, Callable[..., Any]] = {r"\sum": total, r"\prod": lambda value: reduce(times, flat(value))}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    r"\sin": _wave(WIDE.sin),
    r"\cos": _wave(WIDE.cos),
    r"\tan": _wave(WIDE.tan),
    r"\tanh": on_reals(WIDE.tanh),
    r"\sigmoid": on_reals(lambda x: 1 / (1 + WIDE.exp(-x))),
    r"\ReLU": on_numbers(lambda x: max(x, 0)),
    r"\softmax": softmax,
    r"\mean": lambda value: over(total(value), Fraction(len(flat(value)))),
}
CHOICES = {r"\max": _of_one_or_more(max), r"\min": _of_one_or_more(min)}
FENCES: dict[str, tuple[str, Callable[..., Any]]] = {
    r"\lvert": (r"\rvert", on_numbers(abs)),
    r"\lfloor": (r"\rfloor", on_numbers(lambda x: floor(x) if isinstance(x, Fraction) else WIDE.floor(x))),
    r"\lceil": (r"\rceil", on_numbers(lambda x: ceil(x) if isinstance(x, Fraction) else WIDE.ceil(x))),
    r"\lVert": (r"\rVert", lambda v: raised(total(times(v, v)), Fraction(1, 2))),
}
factorials = on_numbers(lambda n: factorial(whole(n)) if n < 10**5 else WIDE.factorial(whole(n)))
choose = on_numbers(lambda n, k: comb(whole(n), whole(k)))
