"""A sentence to take pairs from, or the vectors of one training example."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Annotated

from pydantic import BeforeValidator, Field

from worked.kit import Amount, Fault, Positive, reader
from worked.kit.maths import read_number
from worked.topics.ngrams.texts import TextInputs

MOST_PAIRS, MOST_ENTRIES, MOST_NEGATIVES = 100_000, 300, 20
MOST_WORDS_SHOWN, MOST_ENTRIES_SHOWN, MOST_NEGATIVES_SHOWN = 30, 5, 5
# Past this, a sigmoid is too near 1 for its distance from 1 to keep enough digits.
GREATEST_SCORE = 60

Entry = Annotated[Fraction, reader(read_number, numeric=True)]


def _dot(u: list[Fraction], v: list[Fraction]) -> Fraction:
    return sum((x * y for x, y in zip(u, v, strict=True)), Fraction())


def _as_list(typed: object) -> object:
    return [typed] if isinstance(typed, str) else typed


def _as_rows(typed: object) -> object:
    if isinstance(typed, str):
        return [line.split() for line in typed.splitlines() if line.strip()]
    is_flat = isinstance(typed, list) and typed and all(isinstance(entry, str) for entry in typed)
    return [typed] if is_flat else typed


Vector = Annotated[list[Entry], BeforeValidator(_as_list, json_schema_input_type=list[Entry] | Entry)]
Rows = Annotated[
    list[list[Entry]], BeforeValidator(_as_rows, json_schema_input_type=list[list[Entry]] | list[Entry] | Entry)
]


class Inputs(TextInputs):
    alternatives = ("sentence", "word")

    sentence: str | None = Field(None, description="the text to take training pairs from")
    window: Positive | None = Field(None, description="how many words on each side of a target are its context")
    word: Vector = Field([], description="the target word's vector")
    context: Vector = Field([], description="the context vector of the word that was seen near it")
    negatives: Rows = Field([], description="the context vector of each noise word, one to a row")
    learning_rate: Amount | None = Field(None, description="the size of the step; the loss needs none")

    @cached_property
    def words(self) -> list[str]:
        return self.words_of(self.sentence or "")

    @property
    def contexts(self) -> list[list[Fraction]]:
        """The true one first."""
        return [self.context, *self.negatives]

    @property
    def scores(self) -> list[Fraction]:
        return [_dot(row, self.word) for row in self.contexts]

    @property
    def is_small(self) -> bool:
        if self.sentence is not None:
            return len(self.words) <= MOST_WORDS_SHOWN
        return len(self.word) <= MOST_ENTRIES_SHOWN and len(self.negatives) <= MOST_NEGATIVES_SHOWN

    def idle(self) -> Mapping[str, str]:
        if self.sentence is None:
            return dict.fromkeys(["window", *TextInputs.model_fields], "it goes with a sentence")
        return dict.fromkeys(["context", "negatives", "learning_rate"], "it goes with the vector word")

    def faults(self) -> Iterator[Fault]:
        if (self.sentence is None) != bool(self.word):
            yield Fault("give either a sentence and a window, or the vectors word, context and negatives", "sentence")
        elif self.word:
            yield from self._faults_of_vectors()
        elif self.window is None:
            yield Fault("say how many words on each side are context, such as window: 2", "window")
        elif len(self.words) < 2:
            yield Fault("a pair needs two words; add words, or use fewer stop_words", "sentence")
        elif (reach := min(self.window, len(self.words) - 1)) * (2 * len(self.words) - reach - 1) > MOST_PAIRS:
            yield Fault(
                f"this is past the limit of {MOST_PAIRS:,} pairs; use less text or a smaller window", "sentence"
            )

    def _faults_of_vectors(self) -> Iterator[Fault]:
        if len(self.word) > MOST_ENTRIES:
            yield Fault(f"this is past the limit of {MOST_ENTRIES} numbers; use shorter vectors", "word")
        if not 1 <= len(self.negatives) <= MOST_NEGATIVES:
            yield Fault(f"give from 1 to {MOST_NEGATIVES} noise vectors, such as [[0.1, -0.3]]", "negatives")
        for place, row in enumerate(self.contexts):
            at = ("negatives", place - 1) if place else ("context",)
            if len(row) != len(self.word):
                yield Fault(f"this has size {len(row)}, but word has size {len(self.word)}; make them the same", at)
            elif abs(_dot(row, self.word)) > GREATEST_SCORE:
                yield Fault(f"its dot product with word is past the limit of ±{GREATEST_SCORE}; scale it down", at)
