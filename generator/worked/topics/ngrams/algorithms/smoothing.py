"""The n-gram model. Each estimate is a formula with its terms, from which both its value and its steps come."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

from worked.maths.expressions import Expr, Formula, Sym, expression, maximum, total
from worked.maths.rational import rational
from worked.topics.ngrams.algorithms.corpus import Event, Gram
from worked.topics.ngrams.algorithms.counts import Counts, ListedProbabilities, Row, Source

Smoothing = Literal[
    "none",
    "add-one",
    "add-k",
    "interpolation",
    "absolute-discounting",
    "kneser-ney",
    "witten-bell",
    "katz",
    "stupid-backoff",
]
MOST_ADDENDS = 6

P, P_lower, S, S_lower = map(Sym, (r"P(w \mid h)", r"P(w \mid h')", r"S(w \mid h)", r"S(w \mid h')"))
c_hw, c_h, c_w, T, N, V, k, d = map(Sym, (r"c(h\,w)", "c(h)", "c(w)", "T(h)", "N", "V", "k", "d"))
alpha, reserve, room = map(Sym, (r"\alpha", r"\lambda(h)", "U(h)"))
taken = Sym(r"\sum_{v \text{ seen}} P(v \mid h')")

RELATIVE = Formula(P, c_hw / c_h)
ADD_K = Formula(P, (c_hw + k) / (c_h + k * V))
RESERVED = Formula(reserve, d * T / c_h)
DISCOUNTED = Formula(P, maximum(c_hw - d, 0) / c_h + reserve * P_lower)
WITTEN_BELL = Formula(P, (c_hw + T * P_lower) / (c_h + T))
KATZ_SEEN = Formula(P, (c_hw - d) / c_h, when=r"c(h\,w) > 0")
KATZ_ROOM = Formula(room, 1 - taken)
KATZ_SHARE = Formula(P, reserve * (P_lower / room), when=r"c(h\,w) = 0")
BACKED_OFF = Formula(S, alpha * S_lower, when=r"c(h\,w) = 0")
LOWER_ORDER = Formula(P, P_lower, when="c(h) = 0")
NO_EVIDENCE = Formula(P, expression(0), when="c(h) = 0")
LISTED = Formula(P, P)


def weight(order: int) -> Sym:
    return Sym(rf"\lambda_{order}")


def part(order: int) -> Sym:
    return Sym(f"P_{order}")


@cache
def mixture(order: int) -> Formula:
    return Formula(P, total(weight(n) * part(n) for n in range(1, order + 1)))


@dataclass(eq=False, slots=True)
class Estimate:
    """A formula applied to one event, or to a history alone. A value of None is undefined."""

    formula: Formula
    event: Event
    terms: Mapping[Sym, Term]
    value: Fraction | None
    by_contexts: bool = False  # its counts are Kneser-Ney's continuation counts

    @property
    def needs(self) -> Iterator[Estimate]:
        for term in self.terms.values():
            yield from term if isinstance(term, tuple) else [term] if isinstance(term, Estimate) else []


# A tuple is a sum.
Term = int | Fraction | Estimate | tuple[Estimate, ...]


def number_of(term: Term) -> int | Fraction | None:
    if isinstance(term, tuple):
        return sum(addend.value or 0 for addend in term)
    return term.value if isinstance(term, Estimate) else term


@dataclass(frozen=True)
class Method:
    smoothing: Smoothing
    order: int
    V: int = 0
    k: Fraction = Fraction(1)
    weights: tuple[Fraction, ...] = ()  # the unigram's first
    discount: Fraction = Fraction(3, 4)
    alpha: Fraction = Fraction(2, 5)


class _Followers(NamedTuple):
    row: Row
    total: int
    reserved: Estimate


class LanguageModel:
    """`swaps` gives a formula another right side."""

    def __init__(self, source: Source, method: Method, swaps: Mapping[Formula, Expr] | None = None) -> None:
        self.source = source
        self.method = method
        self._swaps = swaps or {}
        self._estimates: dict[Event, Estimate] = {}
        self._histories: dict[Gram, _Followers] = {}
        self._rooms: dict[Gram, Estimate] = {}

    def estimate(self, event: Event) -> Estimate:
        """A history shorter than the model's gets the model's lower order."""
        if (found := self._estimates.get(event)) is None:
            found = self._estimates[event] = _RULES[self.method.smoothing](self, event)
        return found

    @property
    def counts(self) -> Counts:
        assert not isinstance(self.source, ListedProbabilities)
        return self.source

    def _apply(self, formula: Formula, event: Event, terms: dict[Sym, Term], by_contexts: bool = False) -> Estimate:
        right = formula.right
        if formula in self._swaps:
            right, tokens = self._swaps[formula], self.counts.total(())
            terms |= {N: tokens, c_w: self.counts.row(()).get(event.word, 0) if event.history else tokens}
        value = rational(right, {name.latex: number_of(term) for name, term in terms.items()})
        return Estimate(formula, event, terms, value, by_contexts)

    def _lower(self, event: Event) -> Estimate:
        return self.estimate(Event(event.history[1:], event.word))

    def _counted(self, event: Event) -> dict[Sym, Term]:
        return {c_hw: self.counts.row(event.history).get(event.word, 0), c_h: self.counts.total(event.history)}

    def unsmoothed(self, event: Event) -> Estimate:
        if isinstance(self.source, ListedProbabilities):
            return self._apply(LISTED, event, {P: self.source.probability(event)})
        return self._apply(RELATIVE, event, self._counted(event))

    def _add_k(self, event: Event) -> Estimate:
        return self._apply(ADD_K, event, {**self._counted(event), k: self.method.k, V: self.method.V})

    def _interpolation(self, event: Event) -> Estimate:
        terms: dict[Sym, Term] = {}
        for order, share in enumerate(self.method.weights, 1):
            # Where the history is too short for an order, the longest that it allows stands in.
            shorter = Event(event.history[max(len(event.history) - order + 1, 0) :], event.word)
            found = self.unsmoothed(shorter)
            terms[weight(order)] = share
            terms[part(order)] = self._apply(NO_EVIDENCE, shorter, {}) if found.value is None else found
        return self._apply(mixture(self.method.order), event, terms)

    def _stupid_backoff(self, event: Event) -> Estimate:
        if isinstance(self.source, ListedProbabilities):
            is_seen = bool(self.source.probability(event))
        else:
            is_seen = bool(self.source.row(event.history).get(event.word))
        if is_seen or not event.history:
            return self.unsmoothed(event)
        return self._apply(BACKED_OFF, event, {alpha: self.method.alpha, S_lower: self._lower(event)})

    def _followers(self, history: Gram) -> _Followers:
        if (found := self._histories.get(history)) is None:
            by_contexts = self.method.smoothing == "kneser-ney" and len(history) < self.method.order - 1
            if by_contexts:
                row: Row = {word: len(before) for word, before in self.counts.contexts(history).items()}
            else:
                row = self.counts.whole_row(history) if history else self.counts.row(())
            size = sum(row.values()) if history or by_contexts else self.counts.total(())
            terms: dict[Sym, Term] = {d: self.method.discount, T: len(row), c_h: size}
            reserved = self._apply(RESERVED, Event(history, ""), terms, by_contexts)
            found = self._histories[history] = _Followers(row, size, reserved)
        return found

    def _with_lower_order(self, event: Event) -> Estimate:
        """The four methods that take mass from a history's followers and hand it to the lower order."""
        row, size, reserved = self._followers(event.history)
        counted: dict[Sym, Term] = {c_hw: row.get(event.word, 0), c_h: size}
        if not event.history:
            return self._apply(RELATIVE, event, counted, reserved.by_contexts)
        if not size:
            return self._apply(LOWER_ORDER, event, {P_lower: self._lower(event)}, reserved.by_contexts)
        if self.method.smoothing == "witten-bell":
            return self._apply(WITTEN_BELL, event, {**counted, T: len(row), P_lower: self._lower(event)})
        if self.method.smoothing == "katz":
            return self._katz(event, counted, reserved)
        terms = {**counted, d: self.method.discount, reserve: reserved, P_lower: self._lower(event)}
        return self._apply(DISCOUNTED, event, terms, reserved.by_contexts)

    def _katz(self, event: Event, counted: dict[Sym, Term], reserved: Estimate) -> Estimate:
        left = self._room(event.history)
        if not left.value:
            return self._apply(RELATIVE, event, counted)
        if counted[c_hw]:
            return self._apply(KATZ_SEEN, event, {**counted, d: self.method.discount})
        return self._apply(KATZ_SHARE, event, {reserve: reserved, P_lower: self._lower(event), room: left})

    def _room(self, history: Gram) -> Estimate:
        """What the lower order gives to the words that were never seen after the history."""
        if history not in self._rooms:
            seen, below = self._followers(history).row, self._followers(history[1:]).row
            added: Term
            if len(seen) <= MOST_ADDENDS:
                added = tuple(self._lower(Event(history, word)) for word in seen)
            else:  # words with the same count in the lower order have the same probability there
                alike = {below.get(word) or word: word for word in seen}
                times = Counter(below.get(word) or word for word in seen)
                added = sum(times[key] * (self._lower(Event(history, w)).value or 0) for key, w in alike.items())
            self._rooms[history] = self._apply(KATZ_ROOM, Event(history, ""), {taken: added})
        return self._rooms[history]


_RULES: dict[Smoothing, Callable[[LanguageModel, Event], Estimate]] = {
    "none": LanguageModel.unsmoothed,
    "add-one": LanguageModel._add_k,
    "add-k": LanguageModel._add_k,
    "interpolation": LanguageModel._interpolation,
    "absolute-discounting": LanguageModel._with_lower_order,
    "kneser-ney": LanguageModel._with_lower_order,
    "witten-bell": LanguageModel._with_lower_order,
    "katz": LanguageModel._with_lower_order,
    "stupid-backoff": LanguageModel._stupid_backoff,
}
