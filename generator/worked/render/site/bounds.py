"""An expected answer as the answer box compares it: a range of numbers, or else words."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from typing import NamedTuple

from worked.document.blanks import Expected
from worked.maths.numbers import INFINITE, UNDEFINED, fraction_of

_BOUND_DIGITS = 300  # a markable count has no more, and so stays exact
_WORDS = {UNDEFINED: "undefined", INFINITE: "infinite"}


class Bounds(NamedTuple):
    low: str = ""
    high: str = ""
    words: str = ""


def bounds(expected: Expected) -> Bounds:
    value, tolerance = expected.value, expected.tolerance
    if isinstance(value, int | tuple):
        return Bounds(words=" ".join(value) if isinstance(value, tuple) else str(value))
    if value in _WORDS:
        return Bounds(words=_WORDS[value])
    exact, digits = fraction_of(value), 30 if tolerance else _BOUND_DIGITS
    low, high = (
        str(Context(digits, outwards).divide(bound.numerator, bound.denominator))
        for bound, outwards in [(exact - tolerance, ROUND_FLOOR), (exact + tolerance, ROUND_CEILING)]
    )
    return Bounds(low, high)
