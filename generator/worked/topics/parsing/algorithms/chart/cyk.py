"""The one CYK loop. It records every way to build every entry, and does no arithmetic.

Positions are fenceposts: the span (0, 1) is the first word. The best trees, the number of parses and the
inside probabilities are folds over this record, in `ranking` and `totals`.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from worked.errors import Refusal
from worked.topics.parsing.algorithms.grammar.rules import Grammar, Rule, Word
from worked.topics.parsing.algorithms.normal_form.units import Units

MOST_UPDATES = 5_000_000

Span = tuple[int, int]


class Way(NamedTuple):
    """One update: a rule applied in a cell. Ways sort by split, then by the rule's place in the grammar."""

    split: int  # 0 for a word rule or a unit rule
    place: int
    rule: Rule


@dataclass(slots=True, eq=False)
class Pair:
    """A right side B C, with the place of the rule that has it for each left side."""

    first: str
    second: str
    places: dict[str, int]


class Index:
    """A grammar with no rule longer than two symbols, arranged for the chart."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.lexicon: dict[str, dict[str, int]] = defaultdict(dict)
        self.above: dict[str, dict[str, int]] = defaultdict(dict)  # B: {A: place} for each A → B
        self.below: dict[str, dict[str, int]] = defaultdict(dict)  # A: {B: place}
        self.pairs: dict[str, dict[str, Pair]] = defaultdict(dict)
        for place, (left, right, *_) in enumerate(grammar.rules):
            if len(right) == 2:
                first, second = map(str, right)
                if (pair := self.pairs[first].get(second)) is None:
                    pair = self.pairs[first][second] = Pair(first, second, {})
                pair.places[left] = place
            elif right and isinstance(right[0], Word):
                self.lexicon[right[0].text][left] = place
            elif right:
                self.above[str(right[0])][left] = self.below[left][str(right[0])] = place
        self.firsts = set(self.pairs)
        self.seconds = {second for after in self.pairs.values() for second in after}

    @cached_property
    def units(self) -> Units:
        return Units(self.grammar.rules)


@lru_cache(maxsize=64)
def index_of(grammar: Grammar) -> Index:
    return Index(grammar)


@dataclass(slots=True)
class Cell:
    labels: set[str] = field(default_factory=set)
    # Each right side that fits, with its splits as the bits of a number.
    pairs: list[tuple[Pair, int]] = field(default_factory=list)
    units: list[str] = field(default_factory=list)  # the labels that unit rules were applied to


@lru_cache(maxsize=4096)
def splits_in(bits: int) -> list[int]:
    return [split for split in range(bits.bit_length()) if bits >> split & 1]


@dataclass
class Chart:
    index: Index
    words: Sequence[str]
    cells: dict[Span, Cell]  # the filled ones, in the order of filling
    updates: int

    @property
    def whole(self) -> Span:
        return 0, len(self.words)

    @property
    def covering(self) -> set[str]:
        """The categories over the whole sentence."""
        return self.cells[self.whole].labels if self.whole in self.cells else set()

    @property
    def accepted(self) -> bool:
        return self.index.grammar.start in self.covering

    def ways(self, span: Span, labels: set[str] | None = None) -> dict[str, list[Way]]:
        """The updates of a cell, by label; with `labels`, of those and what they need by unit rules."""
        cell, index, rules = self.cells[span], self.index, self.index.grammar.rules
        ways: dict[str, list[Way]] = {label: [] for label in (sorted(cell.labels) if labels is None else labels)}
        for label in (pending := list(ways) if cell.units else []):
            for child, place in index.below.get(label, {}).items():
                if child in cell.labels:
                    ways[label].append(Way(0, place, rules[place]))
                    if child not in ways:
                        ways[child] = []
                        pending.append(child)
        if span[1] - span[0] == 1:
            for label, place in index.lexicon[self.words[span[0]]].items():
                if label in ways:
                    ways[label].append(Way(0, place, rules[place]))
        for pair, bits in cell.pairs:
            for label, place in pair.places.items():
                if label in ways:
                    ways[label] += [Way(split, place, rules[place]) for split in splits_in(bits)]
        return ways


def parse(grammar: Grammar, words: Sequence[str], *, units_above_words: bool = True) -> Chart:
    """Fill the chart. Without `units_above_words`, unit rules are applied to single words only, which is wrong."""
    index, size = index_of(grammar), len(words)
    pairs_after, above, firsts, seconds = index.pairs, index.above, index.firsts, index.seconds
    cells: dict[Span, Cell] = {}
    # Bit m of ends_from[b][B] says that B covers (b, m), and bit m of begins_to[e][C] that C covers (m, e).
    # One `and` of the two then tries every split of (b, e) at once.
    ends_from: list[dict[str, int]] = [{} for _ in range(size + 1)]
    begins_to: list[dict[str, int]] = [{} for _ in range(size + 1)]
    # The right sides whose first half starts at b, under the second half that they wait for.
    waiting: list[dict[str, list[Pair]]] = [{} for _ in range(size + 1)]
    # The same bits for all labels together, which rule out most empty cells at once.
    any_end, any_begin = [0] * (size + 1), [0] * (size + 1)
    updates = 0
    for length in range(1, size + 1):
        for begin, end in enumerate(range(length, size + 1)):
            if any_end[begin] & any_begin[end]:
                labels = set()
            elif length == 1:
                labels = set(index.lexicon.get(words[begin], ()))
                updates += len(labels)
            else:
                continue
            ends, begins, waits = ends_from[begin], begins_to[end], waiting[begin]
            found = []
            for second in waits.keys() & begins.keys():
                starts = begins[second]
                for pair in waits[second]:
                    if bits := ends[pair.first] & starts:
                        found.append((pair, bits))
                        labels.update(pair.places)
                        updates += len(pair.places) * bits.bit_count()
            if not labels:
                continue
            units = list(above.keys() & labels) if units_above_words or length == 1 else []
            for child in units:
                updates += len(above[child])
                for label in above[child]:
                    if label not in labels:
                        labels.add(label)
                        if label in above:
                            units.append(label)
            if updates > MOST_UPDATES:
                raise Refusal(
                    f"the chart is past the limit of {MOST_UPDATES:,} updates; use a shorter sentence", "sentence"
                )
            cells[begin, end] = Cell(labels, found, units)
            end_bit, begin_bit = 1 << end, 1 << begin
            for label in labels & seconds if begin else ():
                any_begin[end] |= begin_bit
                begins[label] = begins.get(label, 0) | begin_bit
            for label in labels & firsts if end < size else ():
                any_end[begin] |= end_bit
                if label in ends:
                    ends[label] |= end_bit
                    continue
                ends[label] = end_bit
                for second, pair in pairs_after[label].items():
                    if second in waits:
                        waits[second].append(pair)
                    else:
                        waits[second] = [pair]
    return Chart(index, words, cells, updates)
