"""The inputs that describe an n-gram model, which five kinds share."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, TypeVar

from pydantic import Field, model_validator

from worked.kit import (
    FROM_FILE,
    Amount,
    Fault,
    KeyPath,
    Model,
    Positive,
    Probability,
    Refusal,
    choice,
    quoted,
    reader,
)
from worked.kit.maths import plain_decimal, value_of
from worked.topics.ngrams.algorithms.corpus import (
    END,
    START,
    UNKNOWN,
    Event,
    Gram,
    Tokeniser,
    abbreviations,
    markers_in,
    typed_sentences,
)
from worked.topics.ngrams.algorithms.counts import CorpusCounts, ListedCounts, ListedProbabilities, Source
from worked.topics.ngrams.algorithms.smoothing import LanguageModel, Method, Smoothing
from worked.topics.ngrams.model.fields import HIGHEST_ORDER, Order, Weights, WordList, gram_name
from worked.topics.ngrams.model.grids import CountTable, HistoryCounts, ProbabilityTable, is_grid

T = TypeVar("T")
Item = TypeVar("Item")

ADDING = ("add-one", "add-k")
DISCOUNTING = ("absolute-discounting", "kneser-ney", "katz")
USUAL_WEIGHTS = {1: {1: Fraction(1)}, 2: {1: Fraction(3, 10), 2: Fraction(7, 10)}}
OTHER_NAMES = {
    **dict.fromkeys(("mle", "unsmoothed", "maximum-likelihood"), "none"),
    **dict.fromkeys(("laplace", "add-1"), "add-one"),
    **dict.fromkeys(("linear-interpolation", "jelinek-mercer"), "interpolation"),
    **dict.fromkeys(("kn", "interpolated-kneser-ney"), "kneser-ney"),
    **dict.fromkeys(("katz-backoff", "katz-back-off"), "katz"),
    "lidstone": "add-k",
    "absolute-discount": "absolute-discounting",
    "stupid-back-off": "stupid-backoff",
}
_HAS_SEVERAL_WORDS = re.compile(r"\S[\s,|∣│｜]+\S").search


class Corpus(NamedTuple):
    """A corpus, with all that decides how it is cut into words."""

    typed: str
    lowercase: bool
    keeps_marks: bool
    ends_at_marks: bool

    def tokeniser(self) -> Tokeniser:
        return Tokeniser(lowercase=self.lowercase, keeps_marks=self.keeps_marks, whole=abbreviations(self.typed))


@lru_cache(maxsize=2)
def _sentences(text: Corpus) -> list[Gram]:
    typed = typed_sentences(text.typed, at_marks=text.ends_at_marks)
    return text.tokeniser().sentences(typed)


# Every draw and every mistake is another reading of the same corpus.
@lru_cache(maxsize=4)
def _counted(text: Corpus, order: int, markers: str, start: bool) -> CorpusCounts:
    if not (sentences := _sentences(text)):
        raise Refusal("the corpus has no words; write a sentence on each line")
    return CorpusCounts(sentences, order, markers, counts_start=start)


def each(read: Callable[[Item], T], items: Mapping[KeyPath, Item]) -> list[T]:
    """Read every item, and refuse all the bad ones at once, each at its own place."""
    done, faults = [], []
    for path, item in items.items():
        try:
            done.append(read(item))
        except Refusal as refusal:
            faults += [Fault(fault.message, path) for fault in refusal.faults]
    if faults:
        raise Refusal(faults[:20])
    return done


class ModelInputs(Model):
    alternatives = ("corpus", "counts", "probabilities")
    tokens_symbol: ClassVar[str] = "N"

    corpus: Annotated[str | None, reader(str, lines=True), FROM_FILE] = Field(
        None, description="the training text: a sentence a line, or a list"
    )
    counts: Annotated[CountTable | None, FROM_FILE] = Field(
        None, description="n-gram counts, such as {i: 2533, i want: 827}, or a grid with a row for each history"
    )
    history_counts: HistoryCounts | None = Field(
        None, description="beside a grid of counts: such as {i: 2533}, or row-sums if the rows are whole"
    )
    probabilities: Annotated[ProbabilityTable | None, FROM_FILE] = Field(
        None, description="such as {want | i: 0.33}, or a grid with a row for each history"
    )
    order: Order | None = Field(None, description="n, up to 6: 2 for a corpus, otherwise the longest n-gram given")
    smoothing: Annotated[Smoothing, choice(OTHER_NAMES)] = Field("none", description="how counts become probabilities")
    k: Amount | None = Field(None, description="what add-k adds to every count")
    weights: Weights | None = Field(None, description="of interpolation; for bigrams, {unigram: 0.3, bigram: 0.7}")
    discount: Probability = Field(Fraction(3, 4), description="d of absolute discounting, Kneser-Ney and Katz")
    alpha: Probability = Field(Fraction(2, 5), description="what stupid backoff multiplies a lower order by")
    markers: Annotated[Literal["both", "start", "none"], choice({"true": "both", "false": "none", "no": "none"})] = (
        Field("both", description="which of <s> and </s> pad a sentence")
    )
    V: Positive | None = Field(None, description="the size of the vocabulary, if it is not to be counted")
    V_includes: WordList | None = Field(
        None, description="what V counts beside the corpus's words: by default </s>, if that marker is in use"
    )
    total: Positive | None = Field(None, description="tokens in the corpus, if counts lists only some of its words")
    lowercase: bool = Field(False, description="put every word into lower case")
    punctuation: Annotated[Literal["drop", "keep"], choice()] = Field(
        "drop", description="whether a mark attached to a word is dropped, or kept as a word of its own"
    )
    split: Annotated[Literal["lines", "marks"], choice()] | None = Field(
        None, description="whether a sentence ends only with its line (lines), or at a full stop inside it too (marks)"
    )

    @model_validator(mode="before")
    @classmethod
    def _unmarked_table(cls, typed: Any) -> Any:
        """A table of single words that lists no marker is a model of a text without them."""
        table = typed.get("counts") or typed.get("probabilities")
        if not isinstance(table, dict) or is_grid(table) or markers_in(f"{[*table]} {typed.get('V_includes')}"):
            return typed
        return typed if any(map(_HAS_SEVERAL_WORDS, table)) else {"markers": "none", **typed}

    @cached_property
    def text(self) -> Corpus:
        return Corpus(self.corpus or "", self.lowercase, self.punctuation == "keep", self.split == "marks")

    @cached_property
    def tokeniser(self) -> Tokeniser:
        return self.text.tokeniser()

    @property
    def sums_rows(self) -> bool:
        return bool(self.counts) and isinstance(self.history_counts, str)

    @cached_property
    def _typed_counts(self) -> dict[KeyPath, int]:
        beside = self.history_counts if self.counts and not self.sums_rows else None
        tables = {"history_counts": beside, "counts": self.counts}
        return {(name, key): count for name, table in tables.items() for key, count in (table or {}).items()}

    @cached_property
    def listed_counts(self) -> dict[Gram, int]:
        """Those of the table, with those of its histories."""
        listed = dict(zip(self.grams, self._typed_counts.values(), strict=True))
        sums: dict[Gram, int] = {}
        for gram, count in listed.items() if self.sums_rows else ():
            if len(gram) > 1 and gram[-1] != START:
                sums[gram[:-1]] = sums.get(gram[:-1], 0) + count
        return sums | listed

    @cached_property
    def grams(self) -> list[Gram]:
        """The n-gram of each entry of the table."""
        typed: dict[Gram, str] = {}

        def read(key: str) -> Gram:
            gram = self.tokeniser.gram(key) if self.counts else self.tokeniser.event(key).gram
            if gram in typed:
                raise Refusal(f"{quoted(key)} and {quoted(typed[gram])} are the same n-gram; keep one")
            typed[gram] = key
            if len(gram) > HIGHEST_ORDER:
                raise Refusal(f"{quoted(key)} is past the limit of {HIGHEST_ORDER} on the order")
            return gram

        paths = [*self._typed_counts] or [("probabilities", key) for key in self.probabilities or ()]
        return each(read, {path: str(path[-1]) for path in paths})

    @cached_property
    def n(self) -> int:
        return self.order or max(map(len, self.grams), default=2)

    @cached_property
    def source(self) -> Source:
        if self.probabilities:
            return ListedProbabilities(dict(zip(self.grams, self.probabilities.values(), strict=True)), self.n)
        start = START in self._stated_extras
        if self.counts:
            return ListedCounts(self.listed_counts, self.n, counts_start=start, tokens=self.total)
        try:
            return _counted(self.text, self.n, self.markers, start)
        except Refusal as refusal:
            raise Refusal(str(refusal), "corpus") from None

    @property
    def _stated_extras(self) -> Gram:
        return self.tokeniser.words(" ".join(self.V_includes or ()))

    @cached_property
    def extras(self) -> list[str]:
        """What the vocabulary holds beside the words of the corpus."""
        if self.V_includes is None or self.probabilities:
            return [END] if self.source.ends else []
        words = set(self.source.words)
        return [word for word in dict.fromkeys(self._stated_extras) if word not in words]

    @cached_property
    def vocabulary(self) -> dict[str, None]:
        return dict.fromkeys([*self.source.words, *self.extras])

    @property
    def counts_V(self) -> bool:
        """Whether a V that is counted, not stated, enters the formula."""
        return self.smoothing in ADDING and self.V is None

    @cached_property
    def model(self) -> LanguageModel:
        weights = self.weights or USUAL_WEIGHTS.get(self.n, {})
        added = self.k if self.k and self.smoothing == "add-k" else Fraction(1)
        shares = tuple(weights[order] for order in sorted(weights))
        size = self.V or len(self.vocabulary)
        return LanguageModel(
            self.source, Method(self.smoothing, self.n, size, added, shares, self.discount, self.alpha)
        )

    def known(self, word: str) -> str:
        """The word as the model sees it."""
        if word in self.vocabulary or word == START or (word == END and (self.source.ends or not self.counts_V)):
            return word
        if word == END:
            raise Refusal(f"V does not count {END}; add it to V_includes, or set markers: none")
        if UNKNOWN in self.vocabulary:
            return UNKNOWN
        if self.counts_V:
            folding = "set lowercase: true, " if self.other_case(word) else ""
            extras = ", ".join([*self.extras[:5], UNKNOWN])
            raise Refusal(
                f"{quoted(word)} is not among the {len(self.vocabulary)} types that V counts; "
                f"{folding}set V_includes: [{extras}], add the word to V_includes, or state V as a number"
            )
        return word

    def other_case(self, word: str) -> str | None:
        return self._by_lower_case.get(word.lower())

    @cached_property
    def _by_lower_case(self) -> dict[str, str]:
        return {word.lower(): word for word in self.source.words}

    def context(self, history: Gram) -> Gram:
        """The part of a history that the model looks at."""
        kept = history[max(len(history) - self.n + 1, 0) :]
        if START in kept and self.markers == "none" and self.corpus:
            raise Refusal(f"there is no {START} under markers: none; set markers: both or start")
        return tuple(map(self.known, kept))

    def seen_as(self, event: Event) -> Event:
        if event.word == START and START not in self.vocabulary:
            raise Refusal(f"{START} is never predicted; a sentence's first word is written 'word | {START}'")
        if event.word == END and self.corpus and self.markers != "both" and END not in self.vocabulary:
            raise Refusal(f"there is no {END} under markers: {self.markers}; set markers: both")
        return Event(self.context(event.history), self.known(event.word))

    def asked_words(self) -> Iterable[str]:
        """The words that the question is about, as they were typed."""
        return ()

    @cached_property
    def strangers(self) -> list[str]:
        """Those of them that the vocabulary lacks."""
        asked = dict.fromkeys(self.asked_words())
        return [word for word in asked if word not in self.vocabulary and word not in (START, END)]

    def asked_events(self) -> Iterable[Event]:
        """What the model is asked, as it sees it. Whatever cannot be scored is refused."""
        return ()

    def faults(self) -> Iterator[Fault]:
        given = [name for name in self.alternatives if getattr(self, name) is not None]
        if len(given) != 1:
            yield Fault(
                "give the model as just one of corpus, corpus_file, counts and probabilities", tuple(given[1:2])
            )
        elif not getattr(self, given[0]):
            yield Fault(f"{given[0]} is empty; fill it in", given[0])
        else:
            try:
                yield from (faults := [*self._method_faults(), *self._table_faults()])
                if not faults and self.source:
                    yield from self._row_sum_faults(self.asked_events())
            except Refusal as refusal:
                yield from refusal.faults

    def _row_sum_faults(self, asked: Iterable[Event]) -> Iterator[Fault]:
        """A row adds up to how often its history is followed, which is not how often it occurs."""
        if self.sums_rows and (
            self.smoothing not in ("none", "kneser-ney", *ADDING)
            or self.n < max(map(len, self.grams))
            or any(len(event.gram) < self.n and START not in event.history for event in asked)
        ):
            first = ", or for a sentence set score_first_word: false" if self.markers == "none" else ""
            message = "this needs a lower order, which the sums of the rows do not give; list its counts here"
            yield Fault(message + first, "history_counts")

    def _method_faults(self) -> Iterator[Fault]:
        if self.probabilities and self.smoothing not in ("none", "interpolation", "stupid-backoff"):
            yield Fault(f"{self.smoothing} works on counts; give a corpus or counts, or remove smoothing", "smoothing")
        elif self.counts and self.counts_V and self.n > 1:
            yield Fault(f"{self.smoothing} needs V, which a table of counts does not show; state V", "smoothing")
        if self.smoothing == "add-k" and self.k is None:
            yield Fault("add-k needs k; add it, such as k: 0.5", "smoothing")
        if self.smoothing != "interpolation":
            return
        weights, at = self.weights or USUAL_WEIGHTS.get(self.n, {}), "weights" if self.weights else "smoothing"
        if sorted(weights) != list(range(1, self.n + 1)):
            names = ", ".join(map(gram_name, range(1, self.n + 1)))
            other = f", or set order: {max(weights)}" if weights and max(weights) != self.n else ""
            yield Fault(f"a {gram_name(self.n)} model needs weights for just these: {names}; give them{other}", at)
        elif (added := sum(weights.values())) != 1:
            yield Fault(f"the weights add up to {plain_decimal(value_of(added))}; make them add up to 1", at)

    def _table_faults(self) -> Iterator[Fault]:
        if self.grams and self.n > (longest := max(map(len, self.grams))):
            yield Fault(f"the table has no {gram_name(self.n)}s; list them, or set order: {longest}", "order")
        if not isinstance(table := self.source, ListedCounts):
            return
        for (path, count), gram in zip(self._typed_counts.items(), self.grams, strict=True):
            if count > (most := table.listed.get(gram[:-1], count)):
                message = f"{quoted(path[-1])} cannot occur {count} times when its history occurs {most}; check both"
                yield Fault(message, path)
        if self.total and self.total < table.listed_total(()):
            yield Fault(f"the listed words already make {table.listed_total(())} tokens; raise total", "total")

    def idle(self) -> Mapping[str, str]:
        uses = {
            "k": (self.smoothing == "add-k", "set smoothing: add-k"),
            "weights": (self.smoothing == "interpolation", "set smoothing: interpolation"),
            "discount": (self.smoothing in DISCOUNTING, "set smoothing to absolute-discounting, kneser-ney or katz"),
            "alpha": (self.smoothing == "stupid-backoff", "set smoothing: stupid-backoff"),
            "V": (self.smoothing in ADDING, "set smoothing to add-one or add-k"),
            "V_includes": (not self.probabilities, "give a corpus or counts"),
            "history_counts": (bool(self.counts), "give counts"),
            "total": (bool(self.counts), "give counts"),
        }
        return {name: f"remove it, or {remedy}" for name, (is_used, remedy) in uses.items() if not is_used}


AnyModel = TypeVar("AnyModel", bound=ModelInputs)
