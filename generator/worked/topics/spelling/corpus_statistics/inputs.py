"""A corpus, and how it is cut into the n-grams that are counted."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from worked.kit import FROM_FILE, Fault, Refusal, choice, reader
from worked.topics.ngrams.algorithms.corpus import Gram, Tokeniser, markers_in, padded, typed_sentences
from worked.topics.ngrams.model.doubts import run_on_lines
from worked.topics.ngrams.model.fields import Order, gram_name
from worked.topics.ngrams.model.inputs import Corpus
from worked.topics.ngrams.texts import TextInputs

MOST_LISTED = 200_000
_JUDGED = 500  # sentences at the start of a corpus


def grams_of(tokens: Gram, order: int) -> Iterator[Gram]:
    return zip(*(tokens[start:] for start in range(order)), strict=False)


def tally(sentences: Iterable[Gram], order: int) -> Counter[Gram]:
    return Counter(gram for tokens in sentences for gram in grams_of(tokens, order))


class Inputs(TextInputs):
    corpus: Annotated[str, reader(str, lines=True), FROM_FILE] = Field(
        description="the text: a sentence a line, or a list"
    )
    order: Order = Field(1, description="n, up to 6: 1 counts words, 2 counts bigrams")
    markers: Annotated[Literal["both", "start", "none"], choice({"true": "both", "false": "none", "no": "none"})] = (
        Field("none", description="which of <s> and </s> pad a sentence")
    )
    split: Annotated[Literal["lines", "marks"], choice()] | None = Field(
        None, description="whether a sentence ends only with its line (lines), or at a full stop inside it too (marks)"
    )

    @cached_property
    def tokeniser(self) -> Tokeniser:
        return Corpus(self.corpus, self.lowercase, self.punctuation == "keep", self.split == "marks").tokeniser()

    @cached_property
    def typed(self) -> list[str]:
        return typed_sentences(self.corpus, at_marks=self.split == "marks")

    @cached_property
    def sentences(self) -> list[Gram]:
        """With their markers. A sentence of stop words alone is left out."""
        cut = self.tokeniser.sentences(self.typed)
        if self.stopped:
            cut = [tuple(word for word in words if word.casefold() not in self.stopped) for words in cut]
        return [padded(words, self.order, self.markers) for words in cut if words]

    @cached_property
    def counts(self) -> Counter[Gram]:
        return tally(self.sentences, self.order)

    @property
    def unit(self) -> str:
        return "word" if self.order == 1 else gram_name(self.order)

    def faults(self) -> Iterator[Fault]:
        try:
            sentences = self.sentences
        except Refusal as refusal:
            yield Fault(str(refusal), "corpus")
            return
        if not sentences and self.typed and self.stopped:
            yield Fault("every word of the corpus is a stop word; list fewer", "stop_words")
        elif not sentences:
            yield Fault("the corpus has no words; write a sentence on each line", "corpus")
        elif max(map(len, sentences)) < self.order:
            yield Fault(f"no sentence is long enough for a {self.unit}; lower order, or set markers: both", "order")
        if markers_in(self.corpus):
            if "markers" not in self.model_fields_set:
                remedy = "add `markers: both` to count them, or `markers: none` to leave them out"
                yield Fault(f"the corpus has sentence markers; {remedy}", "corpus")
        elif not self.split and (self.order > 1 or self.markers == "both"):
            yield from run_on_lines(self.typed[:_JUDGED], "corpus")
