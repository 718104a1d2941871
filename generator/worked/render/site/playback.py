"""A grid's recorded moves, laid out so that a page holds each entry only once."""

from typing import NamedTuple

from worked.document.grid import Entry, Grid, Key, Move


class Playback(NamedTuple):
    """What its cell holds after each move is given as places in `entries`."""

    entries: list[Entry]
    moves: list[tuple[Move, list[int]]]
    names: dict[Key, str]


def playback(grid: Grid) -> Playback:
    entries: list[Entry] = []
    places: dict[object, int] = {}

    def place(entry: Entry) -> int:
        # A picture is told by its identity, since hashing one would walk all of it.
        key = (entry.label, entry.value, entry.pointer, entry.is_marked, id(entry.picture))
        if places.setdefault(key, len(entries)) == len(entries):
            entries.append(entry)
        return places[key]

    moves = [(move, list(map(place, move.entries))) for move in grid.moves]
    return Playback(entries, moves, {cell.key: cell.name for cell in grid.cells})
