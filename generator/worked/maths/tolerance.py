"""The one rule for how near a student's number must be to count as right."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from worked.maths.numbers import Value, fraction_of, is_finite, rounded

_SHORT_OF_HALF = Fraction(49, 100)


@lru_cache(maxsize=4096)  # each value is compared with every mistake's
def is_markable(value: Value) -> bool:
    """Whether the value is a number that a student could type."""
    return is_finite(value) and abs(rounded(value, 1).adjusted()) < 300


@lru_cache(maxsize=4096)
def _reach(value: Value, digits: int, by_hand: Value | None = None) -> Fraction:
    """How far from `value` rounding alone takes an answer, at the end or on the way."""
    exact = fraction_of(value)
    reach = Fraction(0) if value.is_Integer else abs(Fraction(rounded(value, digits)) - exact)
    if by_hand is None or by_hand == value or not is_markable(by_hand):
        return reach
    drift = max(abs(reached - exact) for reached in (fraction_of(by_hand), Fraction(rounded(by_hand, digits))))
    # Where rounding would ruin the answer, as in 1 − 0.99996, the working shows more digits.
    return max(reach, min(drift, min(Fraction(200, 10**digits), Fraction(1, 2)) * abs(exact)))


def tells_apart(value: Value, other: Value, digits: int, by_hand: Value | None = None) -> bool:
    """Whether a marker can tell the two apart once they, and the working towards `value`, are rounded."""
    if not (is_finite(value) and is_finite(other)):
        return bool(value != other)
    if not (is_markable(value) and is_markable(other)):
        return rounded(value, digits) != rounded(other, digits)
    gap = abs(fraction_of(value) - fraction_of(other))
    return gap * _SHORT_OF_HALF > max(_reach(value, digits, by_hand), _reach(other, digits))


def tolerance(value: Value, digits: int, others: Iterable[Value] = (), by_hand: Value | None = None) -> Fraction:
    """The greatest distance from `value` that is accepted, inclusive.

    It takes in the value as displayed, any more precise one, and working that was rounded to the digits
    shown (`by_hand`, and a margin for rounding in other places). It stops short of half way to any of
    `others`, the values that known mistakes give, which must be told apart from it.
    """
    exact = fraction_of(value)
    last_place = min(Fraction(10) ** (rounded(value, digits).adjusted() - digits + 1), abs(exact) / 2)
    margin = min(Fraction(20, 10**digits), Fraction(1, 50)) * abs(exact)
    wanted = max(last_place, margin, _reach(value, digits, by_hand) * Fraction(3, 2))
    return min([wanted, *(abs(fraction_of(other) - exact) * _SHORT_OF_HALF for other in others if is_markable(other))])
