"""Exact linear algebra, and the order in which things that depend on each other can be worked out."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

Matrix = list[list[Fraction]]


def geometric_sum(matrix: Sequence[Sequence[Fraction]]) -> Matrix | None:
    """I + M + M² + ... for a matrix with no negative entry, or None if the sum is infinite."""
    size = len(matrix)
    rows = [
        [(i == j) - entry for j, entry in enumerate(row)] + [Fraction(i == j) for j in range(size)]
        for i, row in enumerate(matrix)
    ]
    for column in range(size):
        # The sum converges exactly when every pivot of I − M is positive.
        if (pivot := rows[column][column]) <= 0:
            return None
        rows[column] = leading = [entry / pivot for entry in rows[column]]
        for index, row in enumerate(rows):
            if index != column and (factor := row[column]):
                rows[index] = [
                    entry - factor * above if above else entry for entry, above in zip(row, leading, strict=True)
                ]
    return [row[size:] for row in rows]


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
