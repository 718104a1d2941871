"""A question's marks, split over its steps in halves."""

from collections.abc import Sequence
from fractions import Fraction

HALF = Fraction(1, 2)


def split_marks(marks: Fraction, weights: Sequence[int]) -> list[Fraction]:
    """Shares that add up to `marks`. When halves are scarce, the later steps, nearer the answer, get them."""
    weights = weights if any(weights) else [1] * len(weights)
    halves = [0] * len(weights)
    for _ in range(int(marks / HALF) if weights else 0):
        # Adams's method: every step gets one half before any gets a second.
        neediest = max(
            (index for index, weight in enumerate(weights) if weight),
            key=lambda index: (not halves[index], weights[index] / max(halves[index], 1), index),
        )
        halves[neediest] += 1
    return [count * HALF for count in halves]


def marks_lost(marks: Fraction, first: Fraction, repeats: Sequence[Fraction], *, is_method: bool) -> Fraction:
    """What a mistake costs: the step it is made in, and half of each step that makes it again.

    Steps that only carry its result forward cost nothing. A wrong method costs at least a quarter of the question.
    """
    lost = max(HALF, first + sum(repeats) / Fraction(2), marks / 4 if is_method else HALF)
    return min(lost // HALF * HALF, marks)
