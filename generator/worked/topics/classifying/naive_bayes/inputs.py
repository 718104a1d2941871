"""A classifier's data, as labelled texts or as a table, and the document to classify."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from worked.kit import (
    FROM_FILE,
    Fault,
    Lines,
    Numbers,
    NumberTable,
    Positive,
    Probability,
    ZeroOrMore,
    choice,
    quoted,
    transposed,
)
from worked.topics.ngrams.texts import TextInputs

MOST_CLASSES, MOST_FACTORS = 20, 1000
SOURCES = ("training", "counts", "likelihoods")


class Inputs(TextInputs):
    alternatives = SOURCES

    training: dict[str, Lines] | None = Field(None, description="each class, with a list of its texts")
    counts: Annotated[NumberTable | None, FROM_FILE] = Field(
        None, description="in place of `training`: a table of every word's count in each class, either way round"
    )
    likelihoods: Annotated[NumberTable | None, FROM_FILE] = Field(
        None, description="in place of `training`: a table of P(word | class), either way round"
    )
    priors: dict[str, Probability] | None = Field(
        None, description="each class's prior; a table needs them, and `training` gives its own if they are left out"
    )
    document: str = Field(description="the text to classify")
    model: Annotated[Literal["multinomial", "binary", "bernoulli"], choice({"binarized": "binary"})] = Field(
        "multinomial", description="count every token, a word once for each text, or each word's presence and absence"
    )
    k: ZeroOrMore = Field(Fraction(1), description="what smoothing adds to each count; 0 for none")
    V: Positive | None = Field(None, description="the size of the vocabulary, if it is more than the words given")

    @property
    def is_bernoulli(self) -> bool:
        return self.model == "bernoulli"

    @property
    def source(self) -> str:
        return next(name for name in SOURCES if getattr(self, name) is not None)

    @cached_property
    def classes(self) -> list[str]:
        return list(self.training or self.priors or ())

    @cached_property
    def texts(self) -> dict[str, list[list[str]]]:
        return {name: list(map(self.words_of, texts)) for name, texts in (self.training or {}).items()}

    @cached_property
    def stated(self) -> Numbers:
        """The table as typed, with a row for each class."""
        table = self.counts or self.likelihoods or {}
        return table if table.keys() == set(self.classes) else transposed(table)

    @cached_property
    def table(self) -> Mapping[str, Mapping[str, Fraction | int]]:
        """For each class, its words' counts as the model takes them, or their stated likelihoods."""
        if self.training:
            return {
                name: Counter(word for text in texts for word in self._counted(text))
                for name, texts in self.texts.items()
            }
        return {
            name: {self._cased(word): n for word, n in row.items() if word.casefold() not in self.stopped}
            for name, row in self.stated.items()
        }

    def _cased(self, word: str) -> str:
        return word.lower() if self.lowercase else word

    def _counted(self, words: list[str]) -> list[str]:
        return words if self.model == "multinomial" else list(dict.fromkeys(words))

    @cached_property
    def totals(self) -> dict[str, Fraction | int]:
        return {name: sum(row.values()) for name, row in self.table.items()}

    @cached_property
    def types(self) -> dict[str, int]:
        return {name: sum(map(bool, row.values())) for name, row in self.table.items()}

    @cached_property
    def vocabulary(self) -> dict[str, None]:
        return dict.fromkeys(word for row in self.table.values() for word in row)

    @property
    def size(self) -> int:
        return self.V or len(self.vocabulary)

    @cached_property
    def words(self) -> list[str]:
        return self.words_of(self.document)

    @cached_property
    def present(self) -> Counter[str]:
        """The known words of the document, and how often the model takes each."""
        return Counter(word for word in self._counted(self.words) if word in self.vocabulary)

    @cached_property
    def absent(self) -> list[str]:
        """The words whose absence is scored."""
        return [word for word in self.vocabulary if word not in self.present] if self.is_bernoulli else []

    @cached_property
    def unknown(self) -> Counter[str]:
        return Counter(word for word in self._counted(self.words) if word not in self.vocabulary)

    @cached_property
    def scored(self) -> list[str]:
        return [*self.present, *self.absent]

    def idle(self) -> Mapping[str, str]:
        if self.likelihoods:
            return dict.fromkeys(("k", "V"), "it goes with training or counts")
        uses_size = self.k and not self.is_bernoulli
        return {} if uses_size else {"V": "it goes with a smoothed multinomial or binary model"}

    def faults(self) -> Iterator[Fault]:
        if sum(getattr(self, name) is not None for name in SOURCES) != 1:
            yield Fault("give one of training, counts and likelihoods", "training")
        elif self.training is None and not self.priors:
            yield Fault("a table does not say how common each class is; add priors, as {pos: 0.5, neg: 0.5}", "priors")
        elif not 2 <= len(self.classes) <= MOST_CLASSES:
            yield Fault(f"give from 2 to {MOST_CLASSES} classes", "priors" if self.training is None else "training")
        else:
            yield from list(self._of_classes()) or list(self._of_table()) or self._of_words()

    def _of_classes(self) -> Iterator[Fault]:
        if self.priors is not None and self.priors.keys() != (self.training or self.stated).keys():
            yield Fault(f"priors and {self.source} must name the same classes; check their spelling", "priors")
        elif self.priors and abs(sum(self.priors.values(), Fraction(-1))) > Fraction(len(self.priors), 200):
            yield Fault("the priors must add up to 1; check them", "priors")
        for name, texts in (self.training or {}).items():
            if not name.strip():
                yield Fault("a class has no name; give it one", "training")
            elif not texts or not all(text.strip() for text in texts):
                yield Fault(f"{quoted(name)} has no text, or an empty one; add some words", ("training", name))

    def _of_table(self) -> Iterator[Fault]:
        if self.counts and self.is_bernoulli:
            yield Fault("the Bernoulli model needs each class's number of texts; give training or likelihoods", "model")
        for name, row in self.stated.items():
            if len(set(map(self._cased, row))) < len(row):
                yield Fault(f"{quoted(name)} has words that differ only in letter case; merge them", self.source)
            for word, number in row.items():
                if number < 0 or (number.denominator != 1 if self.counts else number > 1):
                    wanted = "a whole number, 0 or more" if self.counts else "a probability from 0 to 1"
                    yield Fault(f"{quoted(word)} in {quoted(name)} must be {wanted}; check it", self.source)

    def _of_words(self) -> Iterator[Fault]:
        if not self.document.strip():
            yield Fault("the document is empty; add some words", "document")
        if not self.vocabulary:
            yield Fault("there are no words to learn from; add some, or use fewer stop_words", self.source)
        elif not (self.k or self.likelihoods or self.is_bernoulli or all(self.totals.values())):
            yield Fault("a class has no words, so its likelihoods are 0/0; add some, or raise k", self.source)
        if self.size < len(self.vocabulary):
            yield Fault(f"{self.source} has {len(self.vocabulary)} different words; raise V or leave it out", "V")
        if (factors := self.present.total() + len(self.absent)) > MOST_FACTORS:
            at = self.source if self.is_bernoulli else "document"
            yield Fault(f"a score of {factors:,} words is past the limit of {MOST_FACTORS:,}; shorten {at}", at)
