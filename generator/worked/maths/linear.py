"""Exact linear algebra, and the order in which things that depend on each other can be worked out."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import lcm
from operator import mul

Matrix = list[list[Fraction]]


def geometric_sum(matrix: Sequence[Sequence[Fraction]]) -> Matrix | None:
    """I + M + M² + ... for a matrix with no negative entry, or None if the sum is infinite."""
    size, scales = len(matrix), [common_denominator(row) for row in matrix]
    rows = [
        [int(((i == j) - entry) * scale) for j, entry in enumerate(row)] + [scale * (i == j) for j in range(size)]
        for i, (row, scale) in enumerate(zip(matrix, scales, strict=True))
    ]
    # Bareiss's elimination stays in whole numbers; reducing every fraction on the way takes ten times as long.
    before = 1
    for column in range(size):
        leading = rows[column]
        # The sum converges exactly when every pivot of I − M is positive.
        if (pivot := leading[column]) <= 0:
            return None
        for index, row in enumerate(rows):
            if index != column:
                factor = row[column]
                rows[index] = [(pivot * a - factor * b) // before for a, b in zip(row, leading, strict=True)]
        before = pivot
    return [[Fraction(entry, before) for entry in row[size:]] for row in rows]


def common_denominator(numbers: Iterable[Fraction]) -> int:
    return lcm(*(number.denominator for number in numbers))


class Multiplier:
    """A matrix that multiplies many vectors. Each result is reduced once, since its terms may be very long."""

    def __init__(self, matrix: Iterable[Sequence[Fraction]]) -> None:
        self._rows = list(map(_over_one_denominator, matrix))

    def __call__(self, vector: Sequence[Fraction]) -> list[Fraction]:
        tops, bottom = _over_one_denominator(vector)
        return [Fraction(sum(map(mul, row, tops)), scale * bottom) for row, scale in self._rows]


def _over_one_denominator(numbers: Sequence[Fraction]) -> tuple[list[int], int]:
    bottom = common_denominator(numbers)
    return [number.numerator * (bottom // number.denominator) for number in numbers], bottom


def components(needs: Mapping[str, Iterable[str]]) -> list[list[str]]:
    """The groups of names that all need each other, each after those it needs (Tarjan's method, unrolled)."""
    groups: list[list[str]] = []
    place: dict[str, int] = {}
    low: dict[str, int] = {}
    open_names: list[str] = []
    for first in needs:
        path = [] if first in place else [(first, iter(needs[first]))]
        while path:
            name, remaining = path[-1]
            if name not in place:
                place[name] = low[name] = len(open_names)
                open_names.append(name)
            for other in remaining:
                if other not in place:
                    path.append((other, iter(needs.get(other, ()))))
                    break
                low[name] = min(low[name], low.get(other, low[name]))
            else:
                path.pop()
                if low[name] == place[name]:
                    groups.append(open_names[place[name] :])
                    del open_names[place[name] :]
                    for member in groups[-1]:
                        del low[member]
                else:
                    low[path[-1][0]] = min(low[path[-1][0]], low[name])
    return groups
