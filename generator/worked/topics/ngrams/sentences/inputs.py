"""The sentences that an n-gram model is tried on."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain
from typing import Annotated, NamedTuple, TypeVar

from pydantic import BeforeValidator, Field

from worked.kit import FROM_FILE, Refusal, quoted
from worked.topics.ngrams.algorithms.corpus import (
    END,
    MOST_TOKENS,
    Event,
    Gram,
    between_markers,
    events_of,
    markers_in,
    padded,
    typed_sentences,
)
from worked.topics.ngrams.model.doubts import attached_stops, run_on_lines
from worked.topics.ngrams.model.inputs import ModelInputs, each

MOST_FACTORS, MOST_DIFFERENT = 60, 24
_JUDGED = 500  # sentences at the start of a text


class Sentence(NamedTuple):
    typed: str
    words: Gram
    events: list[Event]


def _split(typed: object) -> object:
    return typed_sentences(typed) if isinstance(typed, str) else typed


class SentenceInputs(ModelInputs):
    sentences: Annotated[list[str], BeforeValidator(_split, json_schema_input_type=list[str] | str), FROM_FILE] = Field(
        min_length=1, description="the sentences to score: a list, or a sentence a line"
    )
    score_first_word: bool = Field(True, description="without markers, whether the first word is a factor")

    @cached_property
    def tests(self) -> list[Sentence]:
        if sum(len(typed.split()) for typed in self.sentences) > MOST_TOKENS:
            raise Refusal(f"the sentences are past the limit of {MOST_TOKENS:,} tokens; use fewer", "sentences")
        unmarked = [typed for typed in self.sentences[:_JUDGED] if not (self.split or markers_in(typed))]
        if doubts := [*run_on_lines(unmarked, "sentences"), *attached_stops(self, self.sentences[:1], "sentences")]:
            raise Refusal(doubts)
        read = each(self._read, {("sentences", index): typed for index, typed in enumerate(self.sentences)})
        tests = list(chain.from_iterable(read))
        if not any(test.events for test in tests):
            raise Refusal("no word is left to score; lengthen the sentence, or score its first word", "sentences")
        return tests

    def _read(self, typed: str) -> list[Sentence]:
        line = " ".join(typed.split())
        parts = typed_sentences(line, at_marks=True) if self.split == "marks" else between_markers(line)
        found = []
        for part in parts:
            for words in self.tokeniser.sentences([part]):
                tokens = padded(tuple(map(self.known, words)), self.n, self.markers)
                if tokens[-1] == END:
                    self.known(END)
                events = events_of(tokens, self.n)[self.skips_first_word :]
                found.append(Sentence(typed.strip() if len(parts) == 1 else part, words, events))
        if not found:
            raise Refusal(f"{quoted(typed)} has no words; write a sentence, or remove it")
        return found

    @property
    def skips_first_word(self) -> bool:
        return self.markers == "none" and not self.score_first_word

    @cached_property
    def times(self) -> Counter[Event]:
        return Counter(chain.from_iterable(test.events for test in self.tests))

    @cached_property
    def is_long(self) -> bool:
        """Whether the solution is summarised."""
        return self.times.total() > MOST_FACTORS or len(self.times) > MOST_DIFFERENT

    def asked_words(self) -> Iterable[str]:
        return dict.fromkeys(chain.from_iterable(test.words for test in self.tests))

    def asked_events(self) -> Iterable[Event]:
        return self.times

    def idle(self) -> Mapping[str, str]:
        own = {} if self.markers == "none" else {"score_first_word": "remove it, or set markers: none"}
        return {**super().idle(), **own}


AnyText = TypeVar("AnyText", bound=SentenceInputs)
