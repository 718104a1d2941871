"""Wrong options among which the right one stands out neither by its size nor by its digits."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from random import Random

from worked.maths.numbers import Value, fraction_of, is_finite, rounded, shown, shown_rounded, value_of, whole_decimal

USUAL_DISTRACTORS = 3
_NEARBY = 6  # made-up values on each side of the right one
_USUAL_DISTANCES = (Decimal("0.2"), Decimal("0.4"))  # as the logarithm of a ratio
_CHANCE = 1 / (USUAL_DISTRACTORS + 1)
_MOST_GAIN = 0.06  # over chance, by any one way of guessing


@dataclass(frozen=True)
class Notation:
    """How every option is printed: as a whole number, or to as many significant digits as the answer needs."""

    digits: int | None

    @classmethod
    def of(cls, right: Value, digits: int, *, is_count: bool) -> "Notation":
        if is_count and right.is_Integer:
            return cls(None)
        decimal = whole_decimal(right, digits)
        return cls(digits if decimal is None else min(digits, max(2, len(decimal.as_tuple().digits))))

    def rounded(self, value: Value) -> Value:
        if not is_finite(value):
            return value
        return value_of(
            Fraction(rounded(value, self.digits)) if self.digits else int(fraction_of(value) + Fraction(1, 2))
        )

    def latex(self, value: Value) -> str:
        return (
            shown_rounded(value, self.digits) if self.digits and is_finite(value) else shown(self.rounded(value)).latex
        )


def distractors(
    right: Value, named: Sequence[Value], is_wrong: Callable[[Value], bool], notation: Notation, rng: Random
) -> list[Value]:
    """As many of the `named` mistakes' values as is safe, and otherwise nearby values that `is_wrong` allows.

    One set is found for each place that the right value can have in order of size, such that no way of guessing by
    digits gains much over all of them, and then one of the sets is drawn.
    """
    pool = list(dict.fromkeys([*named, *filter(is_wrong, _nearby(right, named, notation, rng))]))
    rng.shuffle(pool)
    size = min(USUAL_DISTRACTORS, len(pool))
    own = _lengths(right, notation)
    lengths = {value: _lengths(value, notation) for value in pool}
    is_below = {value: is_finite(value) and bool(not is_finite(right) or value < right) for value in pool}
    by_place: dict[int, dict[tuple[float, ...], tuple[int, tuple[Value, ...]]]] = {}
    for wrong in combinations(pool, size):
        found = by_place.setdefault(sum(map(is_below.__getitem__, wrong)), {})
        gains, count = tuple(_gains(own, [lengths[value] for value in wrong])), sum(value in named for value in wrong)
        if gains not in found or count > found[gains][0]:
            found[gains] = count, wrong
    places = rng.sample(list(by_place.values()), len(by_place))
    return list(rng.choice(_balanced(places)))


def _balanced(places: Sequence[dict[tuple[float, ...], tuple[int, tuple[Value, ...]]]]) -> list[tuple[Value, ...]]:
    chosen: list[tuple[Value, ...]] = []
    totals = [0.0] * len(next(iter(places[0])))
    for found in places:
        after = {gains: [total + gain for total, gain in zip(totals, gains, strict=True)] for gains in found}
        best = min(found, key=lambda gains: (max(*after[gains], _MOST_GAIN * len(places)), -found[gains][0]))
        totals = after[best]
        chosen.append(found[best][1])
    return chosen


def _lengths(value: Value, notation: Notation) -> tuple[int, ...]:
    """How many digits it has as printed, without the zeros at its end, and without those at either end."""
    number, _, power = notation.latex(value).partition(" ")
    digits = "".join(filter(str.isdigit, number))
    more = sum(map(str.isdigit, power))
    return len(digits) + more, len(digits.rstrip("0")) + more, len(digits.strip("0"))


def _gains(own: Sequence[int], others: Sequence[Sequence[int]]) -> Iterator[float]:
    """What is gained over chance by taking the shortest option, the second shortest and so on, by each measure."""
    for measure, length in enumerate(own):
        shorter = sum(other[measure] < length for other in others)
        alike = 1 + sum(other[measure] == length for other in others)
        for place in range(len(others) + 1):
            yield (1 / alike if shorter <= place < shorter + alike else 0) - _CHANCE


def _nearby(right: Value, named: Sequence[Value], notation: Notation, rng: Random) -> Iterator[Value]:
    """Values about as far from the answer as the mistakes' are. None crosses 1, as no probability or perplexity can."""
    sizes = [rounded(value, 20) for value in (right, *named) if is_finite(value) and value != 0]
    if not sizes:
        return
    centre, neatest = sizes[0], len(sizes[0].normalize().as_tuple().digits)
    distances = [*_USUAL_DISTANCES, *(abs(size / centre).ln().copy_abs() for size in sizes[1:])]
    for side in (-1, 1):
        for attempt in range(_NEARBY):
            distance = rng.choice(_USUAL_DISTANCES if attempt % 2 else distances) * Decimal(rng.uniform(0.2, 2))
            near = centre * (side * distance).exp()
            if notation.digits and (near > 1) != (centre > 1):
                near = centre + (1 - centre) * Decimal(rng.random())
            if not notation.digits:
                near += side * attempt  # small counts would all round to the same few
            value = value_of(Fraction(near))
            if near * centre > 0:
                yield notation.rounded(Notation(neatest).rounded(value) if notation.digits else value)
