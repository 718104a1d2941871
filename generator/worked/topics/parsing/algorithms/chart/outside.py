"""Outside probabilities, and the expected use of each rule. Both are folds over the entries that lie in a parse."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import groupby
from math import prod
from typing import NamedTuple

from worked.topics.parsing.algorithms.chart.cyk import Chart, Span, Way
from worked.topics.parsing.algorithms.chart.forest import Forest, halves
from worked.topics.parsing.algorithms.chart.ranking import Weight, as_written
from worked.topics.parsing.algorithms.grammar.rules import Rule

Place = tuple[Span, str]  # an entry of the chart
Values = Mapping[Span, Mapping[str, Fraction]]


class Use(NamedTuple):
    """A rule applied over a span."""

    span: Span
    way: Way

    @property
    def parent(self) -> Place:
        return self.span, self.way.rule.left

    @property
    def parts(self) -> list[Place]:
        return halves(self.span, self.way)


def uses(forest: Forest) -> Iterator[Use]:
    return (Use(span, way) for span, entries in forest.items() for ways in entries.values() for way in sorted(ways))


def parents(forest: Forest) -> dict[Place, list[tuple[Use, list[Place]]]]:
    """For each entry, every use that it is a part of, with its sister there if it has one."""
    found: dict[Place, list[tuple[Use, list[Place]]]] = defaultdict(list)
    for use in uses(forest):
        parts = use.parts
        for index, part in enumerate(parts):
            found[part].append((use, parts[:index] + parts[index + 1 :]))
    return found


def outside(
    chart: Chart, forest: Forest, inner: Values, weight: Weight = as_written
) -> dict[Span, dict[str, Fraction]]:
    """The total probability of all that can surround each entry, every entry after those that it needs."""
    units, above = chart.index.units, parents(forest)
    outer: dict[Span, dict[str, Fraction]] = {}

    def rank(label: str) -> int:
        return -units.rank.get(label, -1)

    for span, entries in reversed(forest.items()):
        here = outer[span] = {}
        for _, labels in groupby(sorted(sorted(entries), key=rank), rank):
            sums = {}
            for label in labels:
                sums[label] = Fraction((span, label) == (chart.whole, chart.index.grammar.start))
                for use, sisters in above[span, label]:
                    # A parent with no value yet is in a unit cycle with this entry.
                    if around := outer[use.span].get(use.way.rule.left):
                        beside = prod(inner[where][sister] for where, sister in sisters)
                        sums[label] += around * beside * (weight(use.way.rule) or 0)
            if cycle := units.cycle_of.get(label):
                sums = dict(zip(cycle.members, cycle.downwards([sums[name] for name in cycle.members]), strict=True))
            here |= sums
    return outer


def uses_by_rule(forest: Forest) -> dict[Rule, list[Use]]:
    """In the order of the grammar."""
    found: dict[Rule, list[Use]] = defaultdict(list)
    for use in sorted(uses(forest), key=lambda use: use.way.place):
        found[use.way.rule].append(use)
    return found
