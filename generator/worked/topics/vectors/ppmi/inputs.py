"""How often words meet contexts: as a table, as a corpus, or as the counts of one pair."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Annotated

from pydantic import Field

from worked.kit import FROM_FILE, Count, Fault, Names, NumberTable, Positive, Refusal, ZeroOrMore, quoted, reader, up_to
from worked.kit.maths import read_number
from worked.topics.ngrams.texts import TextInputs

MOST_PAIRS, MOST_TOKENS, MOST_WINDOW = 2_500, 100_000, 10
ROWS_ON_A_PAGE, COLUMNS_ON_A_PAGE, PAIRS_ON_A_PAGE, TOKENS_ON_A_PAGE = 12, 8, 96, 300
ONE_PAIR = ("pair_count", "word_count", "context_count", "N")

Pair = tuple[str, str]


def _read_alpha(typed: str) -> Fraction:
    if not 0 < (number := read_number(typed)) <= 1:
        raise Refusal(f"expected a power above 0 and at most 1, such as 0.75, not {quoted(typed)}")
    return number


class Inputs(TextInputs):
    alternatives = ("counts", "corpus", "pair_count")

    counts: Annotated[NumberTable, FROM_FILE] = Field(
        {}, description="a table with a row for each word and a column for each context"
    )
    corpus: Annotated[str | None, reader(str, lines=True), FROM_FILE] = Field(
        None, description="in place of `counts`, a text to count: a sentence a line, or a list"
    )
    window: Annotated[int, up_to(MOST_WINDOW)] | None = Field(
        None, description="with `corpus`, how many words on each side are a word's contexts"
    )
    pair_count: Count | None = Field(None, description="in place of `counts`, how often one word and context meet")
    word_count: Positive | None = Field(None, description="with `pair_count`, how often the word occurs")
    context_count: Positive | None = Field(None, description="with `pair_count`, how often the context occurs")
    N: Positive | None = Field(None, description="with `pair_count`, the total that all three counts are out of")
    k: ZeroOrMore = Field(Fraction(0), description="added to every cell")
    alpha: Annotated[Fraction, reader(_read_alpha, numeric=True)] = Field(
        Fraction(1), description="the power to which each context's total is raised, often 0.75"
    )
    pairs: Names = Field([], description="the pairs to ask for, each as `word context`; all, if it is left out")

    @cached_property
    def lines(self) -> list[str]:
        return [line.strip() for line in (self.corpus or "").splitlines() if line.strip()]

    @cached_property
    def sentences(self) -> list[list[str]]:
        return list(map(self.words_of, self.lines))

    @cached_property
    def seen(self) -> Mapping[Pair, Fraction | int]:
        """The counts before k is added. A pair that is absent has 0."""
        if self.pair_count is not None:
            word, context = self.pairs[0].split() if self.pairs else ("w", "c")
            return {(word, context): self.pair_count}
        if self.counts:
            return {(word, context): n for word, row in self.counts.items() for context, n in row.items()}
        reach = self.window or 0
        return Counter(
            (word, context)
            for words in self.sentences
            for at, word in enumerate(words)
            for context in (*words[max(at - reach, 0) : at], *words[at + 1 : at + 1 + reach])
        )

    def _totals(self, side: int) -> dict[str, Fraction]:
        totals: dict[str, Fraction | int] = {word: 0 for words in self.sentences for word in words}
        for pair, count in self.seen.items():
            totals[pair[side]] = totals.get(pair[side], 0) + count
        across = len(totals) if self.corpus else len({pair[1 - side] for pair in self.seen})
        return {name: own + self.k * across for name, own in totals.items()}

    @cached_property
    def rows(self) -> dict[str, Fraction]:
        """Each word's total, with k."""
        return dict.fromkeys(self._totals(0), Fraction(self.word_count)) if self.word_count else self._totals(0)

    @cached_property
    def columns(self) -> dict[str, Fraction]:
        """Each context's total, with k."""
        return dict.fromkeys(self._totals(1), Fraction(self.context_count)) if self.context_count else self._totals(1)

    @cached_property
    def size(self) -> Fraction:
        return Fraction(self.N or sum(self.rows.values()))

    def count(self, pair: Pair) -> Fraction:
        return self.seen.get(pair, 0) + self.k

    def _readings(self, typed: str) -> list[Pair]:
        """A name in a table may hold a space, so each place to cut is tried."""
        parts = (typed.lower() if self.corpus and self.lowercase else typed).split()
        cuts = ((" ".join(parts[:at]), " ".join(parts[at:])) for at in range(1, len(parts)))
        return [(word, context) for word, context in cuts if word in self.rows and context in self.columns]

    @cached_property
    def asked(self) -> list[Pair]:
        named = dict.fromkeys(self._readings(typed)[0] for typed in self.pairs)
        return list(named or product(self.rows, self.columns))

    @property
    def fits(self) -> bool:
        return len(self.rows) <= ROWS_ON_A_PAGE and len(self.columns) <= COLUMNS_ON_A_PAGE

    @property
    def listed(self) -> list[Pair]:
        """The pairs that a page shows."""
        return self.asked if len(self.asked) <= PAIRS_ON_A_PAGE else self.asked[:ROWS_ON_A_PAGE]

    def faults(self) -> Iterator[Fault]:
        """Each check relies on those before it."""
        for check in (self._source_faults, self._one_pair_faults, self._pair_faults):
            if fault := next(check(), None):
                yield fault
                return

    def _source_faults(self) -> Iterator[Fault]:
        has_one_pair = any(getattr(self, key) is not None for key in ONE_PAIR)
        if [bool(self.counts), bool(self.lines), has_one_pair].count(True) != 1:
            yield Fault("give just one of: counts; corpus; pair_count with word_count, context_count and N", "counts")
        for key in ONE_PAIR if has_one_pair else ():
            if getattr(self, key) is None:
                yield Fault(f"one pair needs pair_count, word_count, context_count and N; add {key}", key)
        if self.lines and not self.window:
            yield Fault("say how many words on each side are contexts, as in window: 2", "window")
        if sum(map(len, self.sentences)) > MOST_TOKENS:
            yield Fault(f"this is past the limit of {MOST_TOKENS:,} tokens; use a part", "corpus")
        for word, row in self.counts.items():
            if any(count < 0 for count in row.values()):
                yield Fault(f"the counts of {quoted(word)} must be 0 or more", "counts")

    def _one_pair_faults(self) -> Iterator[Fault]:
        if self.pair_count is None or not (self.word_count and self.context_count and self.N):
            return
        if self.k or self.alpha != 1:
            yield Fault("smoothing needs the whole table; give counts, or leave this out", "k" if self.k else "alpha")
        if self.pairs and (len(self.pairs) > 1 or len(self.pairs[0].split()) != 2):
            yield Fault("these counts are of one pair; name it with two words, as in [strong tea]", "pairs")
        if self.pair_count > min(self.word_count, self.context_count):
            yield Fault("a pair cannot occur more often than its word or its context; lower it", "pair_count")
        if (least := self.word_count + self.context_count - self.pair_count) > self.N:
            yield Fault(f"these counts need a total of at least {least}; raise N", "N")

    def _pair_faults(self) -> Iterator[Fault]:
        if not any(self.seen.values()):
            if self.counts:
                yield Fault("every count is 0; check the table", "counts")
            if self.lines:
                yield Fault("no line has two words to pair; put a whole sentence on each line", "corpus")
        for typed in self.pairs:
            if len(self._readings(typed)) != 1:
                said = f"{quoted(typed)} does not name one cell"
                yield Fault(f"{said}; write a word, a space and a context, each spelt as in the data", "pairs")
        if (len(self.pairs) or len(self.rows) * len(self.columns)) > MOST_PAIRS:
            yield Fault(f"this is past the limit of {MOST_PAIRS:,} pairs; list those that you want in pairs", "pairs")
        for word, context in self.asked:
            if not (self.rows[word] and self.columns[context]):
                said = f"{quoted(context if self.rows[word] else word)} is in no pair, so its PMI is undefined"
                yield Fault(f"{said}; remove it, set k, or list other pairs", "counts" if self.counts else "corpus")

    def idle(self) -> Mapping[str, str]:
        return {} if self.corpus else dict.fromkeys(("window", "lowercase", "punctuation", "stop_words"), "a corpus")
