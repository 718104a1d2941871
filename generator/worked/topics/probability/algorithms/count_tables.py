"""Counts of events, which may be only part of a table. Nothing is assumed about what they leave out."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from typing import NamedTuple

from worked.topics.probability.algorithms.events import CERTAIN, Event, is_impossible, variables_of

Shape = frozenset[str]  # the variables that an event names
Cells = tuple[Event, ...]


@dataclass(frozen=True)
class Tally:
    """An event's count, and the stated cells that add up to it."""

    event: Event
    count: int
    cells: Cells

    @property
    def is_stated(self) -> bool:
        return self.cells == (self.event,)


class Contradiction(NamedTuple):
    """`cells` put `cases` cases inside `whole`, which its own count does not allow."""

    whole: Tally
    cells: Cells
    cases: int


class CountTable:
    """`values` lists each variable's values, in the order to print them. With no `total`, the cells are everything."""

    def __init__(self, cells: Mapping[Event, int], total: int | None, values: Mapping[str, Collection[str]]) -> None:
        self.cells = cells
        self.values = values
        self.total = sum(cells.values()) if total is None else total
        self.shapes = sorted(dict.fromkeys(map(variables_of, [CERTAIN, *cells])), key=len)
        self._states_total = total is not None
        self._counts = {**cells, CERTAIN: self.total}
        # Each of these is asked the same thing for many events.
        self.tally = cache(self._tally)
        self._apart_within = cache(self._find_apart_within)
        self._splits = cache(self._find_splits)
        self._by_part = cache(lambda shape: _by_part(cells, shape))

    @cached_property
    def is_whole(self) -> bool:
        """Whether the cells that name every variable hold the whole total."""
        return self.sum_of(cell for cell in self.cells if len(cell) == len(self.values)) == self.total

    @property
    def is_uniform(self) -> bool:
        """Whether every cell names every variable."""
        return all(len(cell) == len(self.values) for cell in self.cells)

    def sum_of(self, cells: Iterable[Event]) -> int:
        return sum(self.cells[cell] for cell in cells)

    def in_order(self, event: Event) -> list[tuple[str, str]]:
        order = list(self.values)
        return sorted(event, key=lambda pair: (order.index(pair[0]), pair[1]))

    def _tally(self, event: Event) -> Tally | None:
        """The count if it is stated, or if stated cells are bound to hold all of it."""
        if not (event or self._states_total):
            return Tally(event, self.total, tuple(self.cells))
        if event in self._counts:
            return Tally(event, self._counts[event], (event,))
        cover = () if is_impossible(event) else min(self._covers(event), key=len, default=None)
        return None if cover is None else Tally(event, self.sum_of(cover), cover)

    def _covers(self, event: Event) -> Iterator[Cells]:
        """The event's cells in each full split of a wider count, unless a cell of that split lies partly in it."""
        parts = [part for part in dict.fromkeys(_part(event, shape) for shape in self.shapes) if part != event]
        for wider in (part for part in parts if part in self._counts):
            for split in self._splits(wider, variables_of(event)):
                if not any(self.sum_of(split.get(part, ())) for part in parts):
                    yield tuple(split.get(event, ()))

    def _find_splits(self, wider: Event, names: Shape) -> list[dict[Event, list[Event]]]:
        """Each set of cells that uses up a stated count, sorted by what the cells say of these variables."""
        count = self._counts[wider]
        return [_by_part(cells, names) for cells in self._apart_within(wider) if self.sum_of(cells) == count]

    def _find_apart_within(self, event: Event) -> list[Cells]:
        """Sets of cells inside the event that cannot overlap: those of one shape, then with others that fit beside."""
        groups: dict[Shape, list[Event]] = defaultdict(list)
        for cell in self._by_part(variables_of(event)).get(event, ()):
            if cell != event:
                groups[variables_of(cell)].append(cell)
        mixed = (
            _apart(groups, sorted(groups, key=lambda shape: (shape != first, -len(shape & first)))) for first in groups
        )
        return list(dict.fromkeys([*map(tuple, groups.values()), *mixed])) or [()]

    def contradiction(self) -> Contradiction | None:
        """The first sum of cells that does not fit the count that they lie in."""
        parts = dict.fromkeys(_part(cell, shape) for shape in self.shapes for cell in self.cells)
        for whole in filter(None, map(self.tally, parts)):
            too_many = (cells for cells in self._apart_within(whole.event) if self.sum_of(cells) > whole.count)
            too_few = (cells for cells in self._covers(whole.event) if self.sum_of(cells) < whole.count)
            for cells in (*too_many, *too_few):
                return Contradiction(whole, cells, self.sum_of(cells))
        return next(self._overfull_unions(), None)

    def _overfull_unions(self) -> Iterator[Contradiction]:
        """Two events that overlap in a stated count must still fit into what holds them both."""
        for one, other in combinations(self.shapes, 2):
            if one <= other or one | other not in self.shapes:
                continue
            for both in (cell for cell in self._by_part(one | other) if cell in self.cells):
                x, y = _part(both, one), _part(both, other)
                if x | y == both and x in self.cells and y in self.cells and (whole := self.tally(x & y)):
                    either = self.cells[x] + self.cells[y] - self.cells[both]
                    if either > whole.count:
                        yield Contradiction(whole, (x, y, both), either)


def _part(event: Event, shape: Shape) -> Event:
    return frozenset(pair for pair in event if pair[0] in shape)


def _by_part(cells: Iterable[Event], shape: Shape) -> dict[Event, list[Event]]:
    parts: dict[Event, list[Event]] = {}
    for cell in cells:
        parts.setdefault(_part(cell, shape), []).append(cell)
    return parts


def _apart(groups: Mapping[Shape, list[Event]], order: Iterable[Shape]) -> Cells:
    """Take each group's cells in turn, but for those that could share a case with one already taken."""
    chosen: list[Event] = []
    for shape in order:
        taken = {_part(cell, shape) for cell in chosen}
        shared = set(map(variables_of, taken))
        chosen += [cell for cell in groups[shape] if not any(_part(cell, names) in taken for names in shared)]
    return tuple(chosen)
