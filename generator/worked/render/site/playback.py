"""A chart's recorded moves, laid out so that a page holds each entry only once."""

from typing import NamedTuple

from worked.document.chart import Chart, Entry, Move, Span


class Playback(NamedTuple):
    """What its cell holds after each move is given as places in `entries`."""

    entries: list[Entry]
    moves: list[tuple[Move, list[int]]]
    names: dict[Span, str]


def playback(chart: Chart) -> Playback:
    entries: list[Entry] = []
    places: dict[object, int] = {}

    def place(entry: Entry) -> int:
        # A subtree is told by its identity, since hashing one would walk all of it.
        key = (entry.label, entry.value, entry.pointer, entry.on_best_tree, id(entry.subtree))
        if places.setdefault(key, len(entries)) == len(entries):
            entries.append(entry)
        return places[key]

    moves = [(move, list(map(place, move.entries))) for move in chart.moves]
    return Playback(entries, moves, {cell.span: cell.name for cell in chart.cells})
