"""The words that merges are learnt from, and random ones."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar

import regex
from pydantic import Field

from worked.kit import FROM_FILE, Draw, Fault, Positive, Refusal, quoted, reader, up_to
from worked.topics.ngrams.model.fields import WordList
from worked.topics.ngrams.texts import TextInputs
from worked.topics.spelling.bpe.merging import Corpus, Symbols

MOST_MERGES, MOST_LETTERS, LONGEST_WORD, MOST_TO_SEGMENT = 50_000, 1_000_000, 200, 1000
MOST_BY_HAND = 20  # words, merges, or letters in a word

_LETTERS = regex.compile(r"\X").findall


def _read_mark(typed: str) -> str:
    if len(typed.split()) != 1:
        raise Refusal("a mark must be visible and hold no space; write one such as _ or </w>, or none")
    return "" if typed.strip().casefold() in ("none", "no", "false") else typed.strip()


Mark = Annotated[str, reader(_read_mark)]


class Inputs(TextInputs):
    alternatives: ClassVar[tuple[str, ...]] = ("counts", "corpus")

    counts: dict[str, Positive] | None = Field(None, description="each word with its count, in the order of reading")
    corpus: Annotated[str, reader(str, lines=True), FROM_FILE] = Field(
        "", description="a text whose words are counted, in place of `counts`"
    )
    merges: Annotated[int, up_to(MOST_MERGES)] | None = Field(None, description="how many merges to learn")
    vocabulary_size: Annotated[int, up_to(MOST_MERGES)] | None = Field(
        None, description="the number of symbols to stop at, in place of `merges`"
    )
    end: Mark | None = Field(
        None, description="the mark after each word, or `none`. It is `_` unless there is a `start`"
    )
    start: Mark | None = Field(None, description="a mark before each word")
    segment: WordList = Field([], description="new words to cut with the merges")

    @property
    def marks(self) -> tuple[str, str]:
        """Before and after a word. One that is not used is empty."""
        return self.start or "", ("" if self.start else "_") if self.end is None else self.end

    def _usual(self, typed: str) -> str:
        return unicodedata.normalize("NFC", typed.lower() if self.lowercase else typed)

    @cached_property
    def counted(self) -> Counter[str]:
        counted = Counter(self.words_of(self.corpus))
        for word, count in (self.counts or {}).items():
            counted[self._usual(word)] += count
        return counted

    @cached_property
    def new_words(self) -> list[str]:
        typed = " ".join(self.segment)
        return list(dict.fromkeys(self.tokeniser.words(typed) if self.corpus else self._usual(typed).split()))

    def spelt(self, word: str) -> Symbols:
        start, end = self.marks
        return tuple(filter(None, (start, *(word if word.isascii() else _LETTERS(word)), end)))

    @cached_property
    def words(self) -> Corpus:
        return [(self.spelt(word), count) for word, count in self.counted.items()]

    @cached_property
    def alphabet(self) -> list[str]:
        return sorted({symbol for word, _ in self.words for symbol in word})

    @property
    def wanted(self) -> int:
        """The number of merges."""
        return self.merges or max((self.vocabulary_size or 0) - len(self.alphabet), 0)

    @cached_property
    def is_small(self) -> bool:
        return max(len(self.words), self.wanted, *(len(word) for word, _ in self.words)) <= MOST_BY_HAND

    def idle(self) -> Mapping[str, str]:
        return {} if self.corpus else dict.fromkeys(("punctuation", "stop_words"), "a corpus")

    def faults(self) -> Iterator[Fault]:
        source = "corpus" if self.corpus else "counts"
        if self.corpus and self.counts:
            yield Fault("give counts or a corpus, not both", "corpus")
        elif not self.counted:
            yield Fault("there are no words to learn from; give counts, such as {low: 5, new: 2}, or a corpus", source)
        elif sum(map(len, self.counted)) > MOST_LETTERS:
            yield Fault(f"the different words are past the limit of {MOST_LETTERS:,} characters; use fewer", source)
        elif self.vocabulary_size and not self.merges and not self.wanted:
            said = f"the vocabulary starts with {len(self.alphabet)} symbols, so nothing would be merged"
            yield Fault(f"{said}; ask for a larger one", "vocabulary_size")
        if (self.merges is None) == (self.vocabulary_size is None):
            yield Fault("say when to stop with one of merges and vocabulary_size, such as merges: 4", "merges")
        if self.marks[0] and self.marks[0] == self.marks[1]:
            yield Fault("the same mark cannot start and end a word; change one, or write end: none", "end")
        if len(self.new_words) > MOST_TO_SEGMENT:
            yield Fault(f"segment is past the limit of {MOST_TO_SEGMENT:,} words; list fewer", "segment")
        for at, words in ((source, self.counted), ("segment", self.new_words)):
            if said := next(filter(None, map(self._flaw, words)), ""):
                yield Fault(said, at)

    def _flaw(self, word: str) -> str:
        if word.split() != [word]:
            return f"{quoted(word)} is not one word; write it whole, with no spaces and no mark"
        if len(word) > LONGEST_WORD:
            return f"{quoted(word)} is past the limit of {LONGEST_WORD} characters in a word; put spaces between words"
        for name, mark in zip(("start", "end"), self.marks, strict=True):
            if mark and mark in word:
                return (
                    f"{quoted(word)} holds the {name} mark {quoted(mark)}; take it out, choose another mark, "
                    f"or write {name}: none"
                )
        return ""


_FAMILIES = [
    ("low slow new few old cold bold tall small fast neat near dear deep long", ["", "er", "est"]),
    ("walk talk play stay read lead look cook call fall send lend sort rest test", ["", "s", "ing"]),
]


def draw(given: Draw) -> dict[str, Any]:
    """A few stems that share endings, and a form that the corpus lacks."""
    rng, stated = given.rng, given.stated
    stems, endings = rng.choice(_FAMILIES)
    forms = [stem + ending for stem in rng.sample(stems.split(), 3) for ending in endings]
    *seen, unseen = rng.sample(forms, 5)
    drawn: dict[str, Any] = {} if "vocabulary_size" in stated else {"merges": rng.randint(3, 5)}
    if not stated.keys() & {"counts", "corpus", "corpus_file"}:
        drawn |= {"counts": dict(zip(seen, rng.sample(range(1, 10), 4), strict=True)), "segment": [unseen]}
    return drawn
