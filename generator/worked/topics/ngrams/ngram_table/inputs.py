"""The rows and columns of an n-gram table."""

from collections.abc import Iterable
from functools import cached_property
from itertools import product

from pydantic import Field

from worked.kit import Lines, Refusal, quoted
from worked.topics.ngrams.algorithms.corpus import END, START, Event, Gram
from worked.topics.ngrams.model.fields import WordList
from worked.topics.ngrams.model.inputs import ModelInputs, each

MOST_CELLS, MOST_LISTED, MOST_BY_DEFAULT = 10_000, 200, 30


class Inputs(ModelInputs):
    words: WordList | None = Field(None, description="the table's columns, and its rows too; by default all words")
    histories: Lines | None = Field(None, description="the rows, if they are not to be made from words")

    @cached_property
    def listed(self) -> Gram:
        if self.words is not None:
            return tuple(dict.fromkeys(self.tokeniser.words(" ".join(self.words))))
        if len(self.source.words) > MOST_BY_DEFAULT:
            raise Refusal(f"the model has {len(self.source.words):,} words; choose some with words: [a, b]", "words")
        start = [START] if self.n > 1 and bool(self.source.row((START,) * (self.n - 1))) else []
        return (*start, *self.source.words, *([END] if self.source.ends else []))

    @cached_property
    def columns(self) -> list[str]:
        return [word for word in self.listed if word != START or START in self.vocabulary]

    @cached_property
    def rows(self) -> list[Gram]:
        """Above bigrams, only the histories that occur, since most do not."""
        if self.histories is not None:
            return list(dict.fromkeys(map(self.tokeniser.words, self.histories)))
        words = [word for word in self.listed if word != END]
        if self.n <= 2:
            return list(product(words, repeat=self.n - 1))
        rows: list[Gram] = [(word,) for word in words]
        for _ in range(self.n - 2):
            longer = ((word, *row) for row in rows for word in words)
            rows = [row for row in longer if self.source.row(row) or not self.corpus][:MOST_CELLS]
        return sorted((row for row in rows if self.source.row(row)), key=lambda row: [*map(words.index, row)])

    @cached_property
    def cells(self) -> dict[Event, Event]:
        """Each as it is labelled, and as the model sees it."""
        if len(self.columns) > MOST_LISTED or len(self.rows) * len(self.columns) > MOST_CELLS:
            raise Refusal(
                f"the table is past the limit of {MOST_CELLS:,} cells or {MOST_LISTED} words; list fewer words", "words"
            )
        if not (self.rows and self.columns):
            cause = (
                "no history that occurs is made of these words" if self.n > 2 and self.columns else "the table is empty"
            )
            raise Refusal(f"{cause}; list more words, or state histories", "words")
        if wrong := [row for row in self.rows if len(row) != self.n - 1]:
            raise Refusal(f"{quoted(' '.join(wrong[0]))} is no history of order {self.n}; check both", "histories")
        typed = [Event(row, word) for row in self.rows for word in self.columns]
        return each(lambda events: {event: self.seen_as(event) for event in events}, {("words",): typed})[0]

    def count(self, cell: Event) -> int:
        history, word = self.cells[cell]
        return self.model.counts.row(history).get(word, 0)

    @cached_property
    def is_sparse(self) -> bool:
        """Whether to ask for just the n-grams that occur. A zero that the author lists is a cell that they want."""
        if self.words is not None or self.histories is not None or self.probabilities or self.n == 1:
            return False
        filled = sum(word in self.source.row(history) for history, word in self.cells.values())
        return any(map(self.count, self.cells)) and (self.n > 2 or 2 * filled < len(self.cells))

    @cached_property
    def wanted(self) -> list[Event]:
        """The cells that are asked for."""
        return [cell for cell in self.cells if not self.is_sparse or self.count(cell)]

    def asked_words(self) -> Iterable[str]:
        return (*self.listed, *(word for row in self.rows for word in row))

    def asked_events(self) -> Iterable[Event]:
        return self.cells.values()
