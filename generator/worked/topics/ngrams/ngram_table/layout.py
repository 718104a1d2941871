"""Cells on the page: as a grid, or as a list of the n-grams that occur."""

from collections.abc import Callable, Iterator, Mapping
from itertools import groupby

from worked.kit import cell, text
from worked.kit.page import Table, Text, joined, math, plain
from worked.topics.ngrams.algorithms.corpus import Event, Gram
from worked.topics.ngrams.algorithms.smoothing import c_h
from worked.topics.ngrams.model.fields import gram_name
from worked.topics.ngrams.model.givens import MOST_COLUMNS, grid_head
from worked.topics.ngrams.model.notation import phrase
from worked.topics.ngrams.ngram_table.inputs import Inputs

Entry = Callable[[Event], Text]
LINE, NUMBER = 84, 7  # in letters: the room for a table, and for one of its numbers

_DISCOUNTED = r"$\lambda(h)\,P(w \mid h')$"
UNSEEN = {
    "none": "0",
    "add-one": "$1/(c(h) + V)$",
    "add-k": "$k/(c(h) + kV)$",
    "interpolation": "that the weighted lower orders give it",
    "absolute-discounting": _DISCOUNTED,
    "kneser-ney": _DISCOUNTED,
    "witten-bell": r"$T(h)\,P(w \mid h')/(c(h) + T(h))$",
    "katz": "that is its share of the discounted mass, by the lower order",
    "stupid-backoff": r"that the lower order gives it, times $\alpha$",
}


def tables(inputs: Inputs, entry: Entry, caption: str = "", *, totals: bool = False) -> Iterator[Table]:
    """A row for each history. A wide grid is cut into several."""

    def size(history: Gram) -> list[Text]:
        return [cell(inputs.model.counts.total(inputs.context(history)))] if totals else []

    total = [math(c_h.latex if inputs.n > 1 else "N")] if totals else []
    if inputs.is_sparse:
        rows = (
            (phrase(h), joined(phrase([e.word]) + "\u00a0(" + entry(e) + ")" for e in events), *size(h))
            for h, events in groupby(inputs.wanted, lambda event: event.history)
        )
        yield Table((text("$h$"), plain("Followed by"), *total), tuple(rows), "lwr" if totals else "lw")
        return
    pieces = -(-len(inputs.columns) // MOST_COLUMNS)
    width = -(-len(inputs.columns) // pieces)
    for first in range(0, len(inputs.columns), width):
        columns = inputs.columns[first : first + width]
        head, body = grid_head(columns), [(phrase(h), *(entry(Event(h, w)) for w in columns)) for h in inputs.rows]
        if columns[-1] == inputs.columns[-1]:
            head, body = (*head, *total), [(*row, *size(h)) for row, h in zip(body, inputs.rows, strict=True)]
        if inputs.n == 1:
            yield Table(head[1:], (body[0][1:],), "r" * (len(head) - 1), text("" if first else caption))
        else:
            corner = plain(f"{caption}: ") + head[0] if caption else head[0]
            yield Table((corner, *head[1:]), tuple(body), "l" + "r" * (len(head) - 1))


def listed(inputs: Inputs, columns: Mapping[str, Entry]) -> Table:
    """Each n-gram that occurs, with its numbers. The list is folded as often as it fits across the page."""
    head = (plain(gram_name(inputs.n).capitalize()), *map(math, columns))
    rows = [(phrase(event.gram), *(entry(event) for entry in columns.values())) for event in inputs.wanted]
    width = max(len(row[0].words) for row in rows) + NUMBER * len(columns)
    height = -(-len(rows) // min(max(LINE // width, 1), 3))
    folds = -(-len(rows) // height)
    rows += [(Text(),) * len(head)] * (height * folds - len(rows))
    body = tuple(tuple(one for row in rows[at::height] for one in row) for at in range(height))
    return Table(head * folds, body, ("l" + "r" * len(columns)) * folds)
