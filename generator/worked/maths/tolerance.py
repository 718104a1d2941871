"""The one rule for how near a student's number must be to count as right."""

from collections.abc import Iterable
from fractions import Fraction

from worked.maths.numbers import Value, fraction_of, is_finite, rounded


def _last_place(value: Value, digits: int) -> Fraction:
    """One unit in the last digit that is shown."""
    return Fraction(0) if value.is_zero else Fraction(10) ** (rounded(value, digits).adjusted() - digits + 1)


def is_markable(value: Value) -> bool:
    """Whether the value is a number that a student could type."""
    return is_finite(value) and abs(rounded(value, 1).adjusted()) < 300


def tells_apart(one: Value, other: Value, digits: int) -> bool:
    """Whether the two still differ once both are rounded to the digits shown."""
    if not (is_markable(one) and is_markable(other)) or (one.is_Integer and other.is_Integer):
        return bool(one != other)
    place = max(_last_place(one, digits), _last_place(other, digits))
    return abs(fraction_of(one) - fraction_of(other)) > place * 3 / 2


def tolerance(value: Value, digits: int, others: Iterable[Value], by_hand: Value | None = None) -> Fraction:
    """The greatest distance from `value` that is accepted, inclusive.

    It takes in the value as displayed, any more precise one, and working that was rounded to the digits
    shown (`by_hand`, and a margin for a product of rounded factors). It stops short of half way to any of
    `others`, the values that known mistakes give.
    """
    exact = fraction_of(value)
    margin = min(Fraction(2, 10 ** (digits - 1)), Fraction(1, 50)) * abs(exact)
    drift = abs(fraction_of(by_hand) - exact) if by_hand is not None and is_markable(by_hand) else 0
    wanted = max(_last_place(value, digits), margin, drift * Fraction(3, 2))
    gaps = [abs(fraction_of(other) - exact) for other in others if is_markable(other)]
    return min([wanted, *(gap * Fraction(49, 100) for gap in gaps)])
