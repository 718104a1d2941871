"""Dynamic programming that keeps its working. A cell is the sum, the greatest or the least of its ways in."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from worked.errors import Refusal
from worked.maths.expressions import Expr, Sym, maximum, minimum, substitute, total
from worked.maths.latex import latex
from worked.maths.rational import rational

MOST_WAYS = 300_000

Fold = Literal["sum", "max", "min"]
K = TypeVar("K", bound=Hashable)


class Way(NamedTuple, Generic[K]):
    """One way into a cell: a term of the recurrence, with its numbers. A path starts where there is no `source`."""

    source: K | None
    term: Expr
    numbers: Mapping[Any, Fraction | int]  # by symbol
    name: str = ""

    @property
    def working(self) -> Expr:
        return substitute(self.term, dict(self.numbers.items()))


class Trellis(Generic[K]):
    """The value and the steps both come from the terms that are entered, so the recurrence is written once."""

    def __init__(self, fold: Fold) -> None:
        self.fold = fold
        self.values: dict[K, Fraction] = {}
        self.ways: dict[K, list[tuple[Way[K], Fraction]]] = {}  # with what each offers
        self._size = 0

    def enter(self, key: K, ways: Iterable[Way[K]]) -> None:
        """A cell with no way in is 0. Of ways that tie, the first stays ahead."""
        self.ways[key] = offers = [(way, _offer(way)) for way in ways]
        values = [value for _, value in offers] or [Fraction(0)]
        self.values[key] = sum(values, Fraction(0)) if self.fold == "sum" else self._best(values)
        self._size += len(offers)
        if self._size > MOST_WAYS:
            raise Refusal(f"the table is past the limit of {MOST_WAYS:,} updates; use a smaller problem")

    def _best(self, values: Iterable[Fraction]) -> Fraction:
        return min(values) if self.fold == "min" else max(values)

    def winners(self, key: K) -> list[Way[K]]:
        """The ways that offer the best. Of a sum, those that add most."""
        best = self._best([value for _, value in self.ways[key]] or [Fraction(0)])
        return [way for way, value in self.ways[key] if value == best]

    def sources(self, key: K) -> tuple[K, ...]:
        return tuple(way.source for way, _ in self.ways[key] if way.source is not None)

    def working(self, key: K) -> Expr:
        terms = [way.working for way, _ in self.ways[key]]
        return total(terms) if self.fold == "sum" else (minimum if self.fold == "min" else maximum)(*terms)

    def paths(self, last: K) -> Iterator[list[tuple[K, Way[K]]]]:
        """Every best path to a cell, as its cells with the way into each. The first takes each first winner."""
        pending: list[tuple[K | None, list[tuple[K, Way[K]]]]] = [(last, [])]
        while pending:
            key, after = pending.pop()
            if key is None:
                yield after
            else:
                pending += [(way.source, [(key, way), *after]) for way in reversed(self.winners(key))]

    def count_paths(self, last: K) -> int:
        """How many `paths` there are."""
        counts: dict[K | None, int] = {None: 1}
        for key in self.ways:
            counts[key] = sum(counts[way.source] for way in self.winners(key))
        return counts[last]


def _offer(way: Way[K]) -> Fraction:
    value = rational(way.term, {symbol.latex: number for symbol, number in way.numbers.items()})
    if value is None:
        raise Refusal("a cell of the table divides by zero; check the inputs")
    return value


def over(fold: Fold, index: str, term: Expr) -> Sym:
    """The right side of a recurrence with a way in for each `index`, for the Formula section."""
    return Sym(rf"\{fold}_{{{index}}}\, {latex(term)}")
