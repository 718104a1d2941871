"""A question's marks, split over its steps and its answers, and what a mistake costs."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import TypeVar

HALF = Fraction(1, 2)
Wrong = TypeVar("Wrong")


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


def marks_lost(shares: Sequence[Fraction], made_in: Sequence[int], worth: Fraction, *, is_impossible: bool) -> Fraction:
    """What a mistake costs: the step it is made in, half of each that makes it again, and at least half the `worth` of
    the answers that it changes.

    Steps that only carry its result forward keep their marks, unless that result is impossible.
    """
    first, *again = made_in
    steps = sum(shares[first:]) if is_impossible else shares[first] + sum(shares[at] for at in again) / Fraction(2)
    return max(steps // HALF, ceil(worth)) * HALF


def answer_weights(are_typed: Sequence[bool], marks: Fraction) -> list[int]:
    """Whole weights, as Moodle needs. Each answer has 1; spare marks go to the typed ones, not to guesses."""
    weights = [1] * len(are_typed)
    takers = [index for index, is_typed in enumerate(are_typed) if is_typed] or range(len(weights))
    for spare in range(int(marks) - len(weights) if weights else 0):
        weights[takers[spare % len(takers)]] += 1
    return weights


def value_costs(
    worth: Mapping[Wrong, Fraction], mistakes: Iterable[tuple[Fraction, Sequence[Wrong]]]
) -> dict[Wrong, Fraction]:
    """The marks that each wrong value loses, whatever its cause, out of the `worth` of the answer that it stands for.

    Each mistake comes with what it should cost and the values that it gives. Those that no milder or narrower mistake
    gives share the rest of its cost, which is the nearest number of halves that they can bear.
    """
    costs: dict[Wrong, Fraction] = {}
    for wanted, values in sorted(mistakes, key=lambda mistake: (mistake[0] > 0, len(mistake[1]), mistake[0])):
        own = [value for value in values if value not in costs]
        fixed, room = sum(costs.get(value, 0) for value in values), sum(worth[value] for value in own)
        least, most = (fixed // HALF + 1) * HALF, (fixed + room) // HALF * HALF
        cost = wanted and (min(max(wanted, least), most) if least <= most else fixed + room)
        costs |= {value: (cost - fixed) * worth[value] / room for value in own}
    return costs
