"""What an n-gram model is estimated from: a corpus, a table of counts, or a table of probabilities."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property, partial
from itertools import chain
from typing import Generic, TypeVar

from worked.errors import Refusal, quoted
from worked.topics.ngrams.algorithms.corpus import END, START, Event, Gram

Row = Mapping[str, int]
T = TypeVar("T", int, Fraction)

_GAP = ""  # stands before a sentence that has no start marker
_places = partial(array, "i")  # a tenth of the memory of a list


class CorpusCounts:
    """Counts on demand. The places where a history occurs are sorted out from those of its shorter form,
    so the work and the memory go only to the histories that are asked for."""

    def __init__(self, sentences: Sequence[Gram], order: int, markers: str, *, counts_start: bool = False) -> None:
        self.sentences = sentences
        self.starts = len(sentences) if counts_start and markers != "none" else 0
        self.ends = len(sentences) if markers == "both" else 0
        before, after = (_GAP if markers == "none" else START,) * (order - 1), ((END,) if self.ends else ())
        self._tokens = list(chain.from_iterable(before + sentence + after for sentence in sentences))
        self._predicted = _places(at for at, token in enumerate(self._tokens) if token and token != START)
        self._places: dict[Gram, dict[str, array[int]]] = {}
        self._rows: dict[Gram, dict[str, dict[str, int]]] = {}
        self._totals: dict[Gram, int] = {}
        self._contexts: dict[Gram, dict[str, Gram]] = {}

    @cached_property
    def _unigrams(self) -> Row:
        counted = Counter(map(self._tokens.__getitem__, self._predicted))
        return {START: self.starts, **counted} if self.starts else dict(counted)

    @cached_property
    def words(self) -> list[str]:
        return [word for word in self._unigrams if word not in (START, END)]

    def _places_after(self, history: Gram) -> Sequence[int]:
        """Where the words that follow the history stand."""
        if not history:
            return self._predicted
        shorter = history[1:]
        if (by_word := self._places.get(shorter)) is None:
            by_word = self._places[shorter] = defaultdict(_places)
            tokens, back = self._tokens, len(history)
            for at in self._places_after(shorter):
                by_word[tokens[at - back]].append(at)
        return by_word.get(history[0], ())

    def longer_rows(self, history: Gram) -> Mapping[str, Row]:
        """The row of each history that is this one with a word before it, under that word."""
        if (rows := self._rows.get(history)) is None:
            rows = self._rows[history] = {}
            tokens, back = self._tokens, len(history) + 1
            for at in self._places_after(history):
                before, word = tokens[at - back], tokens[at]
                if (row := rows.get(before)) is None:
                    rows[before] = {word: 1}
                else:
                    row[word] = row.get(word, 0) + 1
            rows.pop(_GAP, None)
        return rows

    def row(self, history: Gram) -> Row:
        """Each word seen after the history, with its count."""
        return self.longer_rows(history[1:]).get(history[0], {}) if history else self._unigrams

    whole_row = row

    def total(self, history: Gram) -> int:
        if history not in self._totals:
            self._totals[history] = sum(self.row(history).values())
        return self._totals[history]

    def contexts(self, history: Gram) -> Mapping[str, Sequence[str]]:
        """For each word after the history, the different words seen just before the two."""
        if history not in self._contexts:
            found: dict[str, dict[str, None]] = defaultdict(dict)
            tokens, back = self._tokens, len(history) + 1
            for at in self._places_after(history):
                if before := tokens[at - back]:
                    found[tokens[at]][before] = None
            self._contexts[history] = {word: tuple(befores) for word, befores in found.items()}
        return self._contexts[history]


class _Table(Generic[T]):
    def __init__(self, listed: Mapping[Gram, T], order: int) -> None:
        self.listed: dict[Gram, T] = dict(listed)
        # One start marker or several, it is the same place in a sentence.
        for gram, number in listed.items():
            for more in range(1, order - len(gram) + 1) if gram[0] == START else ():
                self.listed.setdefault((START,) * more + gram, number)
        self.rows: dict[Gram, dict[str, T]] = {}
        for gram, number in self.listed.items():
            if gram[-1] != START:
                self.rows.setdefault(gram[:-1], {})[gram[-1]] = number
        tokens = dict.fromkeys(chain.from_iterable(listed))
        self.words = [word for word in tokens if word not in (START, END)]
        self.ends = END in tokens

    def row(self, history: Gram) -> Mapping[str, T]:
        return self.rows.get(history, {})


class ListedCounts(_Table[int]):
    """Counts that may be part of a larger table."""

    def __init__(
        self, listed: Mapping[Gram, int], order: int, *, counts_start: bool = False, tokens: int | None = None
    ) -> None:
        super().__init__(listed, order)
        if counts_start and (START,) in listed:
            self.rows.setdefault((), {})[START] = listed[(START,)]
        self._sums = {history: sum(row.values()) for history, row in self.rows.items()}
        self._tokens = tokens or self.listed_total(())
        self._contexts: dict[int, dict[Gram, dict[str, list[str]]]] = {}

    def listed_total(self, history: Gram) -> int:
        return self._sums.get(history, 0)

    def total(self, history: Gram) -> int:
        if not history and not self._tokens:
            raise Refusal("this needs the counts of single words; add them to counts", "counts")
        if history and history not in self.listed and (history in self.rows or history[-1] == START):
            remedy = ", or set markers: none" if history[-1] == START and history not in self.rows else ""
            if history in self.rows:
                remedy = " to counts or history_counts, or set history_counts: row-sums if the rows are whole"
            raise Refusal(f"counts lacks the count of the history {_named(history)}; add it{remedy}", "counts")
        return self.listed.get(history, 0) if history else self._tokens

    def whole_row(self, history: Gram) -> Row:
        if self.listed_total(history) != self.total(history):
            raise Refusal(
                f"this smoothing needs whole rows, but the counts after {_named(history)} add up to "
                f"{self.listed_total(history)}, not {self.total(history)}; list every word that follows it",
                "counts",
            )
        return {word: count for word, count in self.row(history).items() if count}

    def contexts(self, history: Gram) -> Mapping[str, Sequence[str]]:
        length = len(history) + 1
        if length not in self._contexts:
            found: dict[Gram, dict[str, list[str]]] = {}
            for longer in {**self.listed, **self.rows}:
                if len(longer) == length and longer[-1] != END:
                    for word in self.whole_row(longer):
                        found.setdefault(longer[1:], {}).setdefault(word, []).append(longer[0])
            self._contexts[length] = found
        return self._contexts[length].get(history, {})

    def is_open(self, event: Event) -> bool:
        """Whether the count is not listed, and the rest of the table does not show that it is 0."""
        if event.gram in self.listed:
            return False
        return not event.history or self.listed.get(event.history) != self.listed_total(event.history)


class ListedProbabilities(_Table[Fraction]):
    def probability(self, event: Event) -> Fraction:
        if event.gram in self.listed:
            return self.listed[event.gram]
        remedy = ""
        if " ".join(event.gram).lower() in {" ".join(gram).lower() for gram in self.listed}:
            remedy = ", or set lowercase: true, since it is there in another letter case"
        elif START in event.history and not any(START in history for history in self.rows):
            remedy = ", or set markers: none"
        elif event.word == END and not self.ends:
            remedy = ", or set markers: start"
        elif not self.row(()) and not event.history:
            remedy = ", or for a sentence set score_first_word: false"
        raise Refusal(f"probabilities does not list {quoted(event)}; add it{remedy}", "probabilities")


Counts = CorpusCounts | ListedCounts
Source = Counts | ListedProbabilities


def _named(gram: Gram) -> str:
    return quoted(" ".join(gram))
