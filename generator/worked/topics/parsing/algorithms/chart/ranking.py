"""The N best derivations of each entry, in exact arithmetic.

Of two with equal probability, the first found stays ahead: a word or a pair before a unit rule, then the
earlier split, then the rule that stands first in the grammar, then the better-ranked halves.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from heapq import heapify, heappop, heappush, nsmallest
from itertools import count
from math import prod

from worked.maths.trees import Tree
from worked.topics.parsing.algorithms.chart.cyk import Span, Way
from worked.topics.parsing.algorithms.chart.forest import Forest
from worked.topics.parsing.algorithms.grammar.rules import Rule, Word

Weight = Callable[[Rule], Fraction | None]


@dataclass(slots=True, eq=False)
class Derivation:
    span: Span
    way: Way
    parts: tuple[Derivation, ...]
    # The probability as top / bottom. Reducing each candidate would take most of the time.
    top: int
    bottom: int
    order: tuple[int, ...]  # when it is found
    rank: int = 0  # its place in its entry's list, from 1; 0 if it is not kept

    @property
    def probability(self) -> Fraction:
        return Fraction(self.top, self.bottom)

    def __lt__(self, other: Derivation) -> bool:
        mine, theirs = self.top * other.bottom, other.top * self.bottom
        return mine > theirs or (mine == theirs and self.order < other.order)

    def walk(self) -> Iterator[Derivation]:
        """From the top down, and left to right."""
        stack = [self]
        while stack:
            yield (derivation := stack.pop())
            stack += reversed(derivation.parts)

    def weighed(self, weight: Weight) -> Fraction:
        """Its probability if the rules had other ones."""
        return prod((weight(part.way.rule) or Fraction(0) for part in self.walk()), start=Fraction(1))

    def tree(self, helpers: Collection[str] = (), root: str | None = None) -> Tree:
        """The tree, with each helper symbol replaced by its children."""
        built: list[list[Tree | str]] = []
        for derivation in reversed(list(self.walk())):
            rule = derivation.way.rule
            children = [child for _ in derivation.parts for child in built.pop()]
            children = children or [word.text for word in rule.right if isinstance(word, Word)]
            built.append(children if rule.left in helpers else [Tree(rule.left, tuple(children))])
        top = built[0][0]
        if len(built[0]) == 1 and isinstance(top, Tree) and top.label == (root or top.label):
            return top
        return Tree(root or self.way.rule.left, tuple(built[0]))


def as_written(rule: Rule) -> Fraction | None:
    return rule.probability


class Ranking:
    def __init__(self, forest: Forest, size: int = 1, weight: Weight = as_written) -> None:
        self.forest, self.size, self.weight = forest, size, weight
        self.lists: dict[Span, dict[str, list[Derivation]]] = {}
        self._by_units: dict[Span, list[Derivation]] = defaultdict(list)
        for span, entries in forest.items():
            self._rank(span, entries)

    def _derived(self, span: Span, way: Way, parts: tuple[Derivation, ...], order: tuple[int, ...]) -> Derivation:
        probability = self.weight(way.rule)
        top, bottom = (1, 1) if probability is None else probability.as_integer_ratio()
        for part in parts:
            top *= part.top
            bottom *= part.bottom
        return Derivation(span, way, parts, top, bottom, order)

    def _paired(self, span: Span, way: Way, i: int, j: int) -> Derivation | None:
        split, place, rule = way
        if not split:
            return None if i or j else self._derived(span, way, (), (0, 0, place, 0, 0))
        firsts, seconds = self.lists[span[0], split][str(rule.right[0])], self.lists[split, span[1]][str(rule.right[1])]
        if i >= len(firsts) or j >= len(seconds):
            return None
        return self._derived(span, way, (firsts[i], seconds[j]), (0, split, place, i, j))

    def _rank(self, span: Span, entries: dict[str, list[Way]]) -> None:
        # No rule has a probability above 1, so candidates leave the heap best first, even round a unit cycle.
        lists = self.lists[span] = {label: [] for label in entries}
        above: dict[str, list[Way]] = defaultdict(list)
        heap: list[Derivation] = []
        for ways in entries.values():
            firsts = []
            for way in ways:
                if not way.split and way.rule.is_unit:
                    above[str(way.rule.right[0])].append(way)
                elif first := self._paired(span, way, 0, 0):
                    firsts.append(first)
            heap += firsts if len(firsts) <= self.size else nsmallest(self.size, firsts)
        heapify(heap)
        found = count()
        while heap:
            best = heappop(heap)
            kept = lists[best.way.rule.left]
            if len(kept) == self.size:
                continue
            kept.append(best)
            best.rank = len(kept)
            if len(best.parts) == 2 and self.size > 1:
                i, j = best.order[3:]
                for following in [(i, j + 1), *([] if j else [(i + 1, 0)])]:
                    if candidate := self._paired(span, best.way, *following):
                        heappush(heap, candidate)
            for way in sorted(above.get(best.way.rule.left, ())):
                self._by_units[span].append(candidate := self._derived(span, way, (best,), (1, next(found))))
                heappush(heap, candidate)

    def candidates(self, span: Span) -> list[Derivation]:
        """What is tried in a cell, in order. Halves of ranks i and j can be among the N best only if i·j ≤ N."""
        kept = {derivation.order: derivation for listed in self.lists[span].values() for derivation in listed}
        tried = []
        for way in sorted(way for ways in self.forest[span].values() for way in ways if not way.rule.is_unit):
            for i in range(self.size):
                for j in range(self.size // (i + 1)):
                    if not (candidate := self._paired(span, way, i, j)):
                        break
                    tried.append(kept.get(candidate.order, candidate))
        return tried + self._by_units[span]
