"""Sums over all the derivations of each entry: how many there are, and their inside probability."""

from collections.abc import Callable
from fractions import Fraction
from itertools import groupby
from typing import TypeVar

from worked.errors import Refusal
from worked.topics.parsing.algorithms.chart.cyk import Chart, Span
from worked.topics.parsing.algorithms.chart.forest import Forest, size_of
from worked.topics.parsing.algorithms.chart.ranking import Weight, as_written
from worked.topics.parsing.algorithms.grammar.rules import Rule
from worked.topics.parsing.algorithms.normal_form.units import Cycle

MOST_EXACT_UPDATES = 500_000
_EASY_DIGITS = 400
T = TypeVar("T", int, Fraction)


def _summed(
    chart: Chart, forest: Forest, weight: Callable[[Rule], T], close: Callable[[Cycle, list[T]], list[T]], zero: T
) -> dict[Span, dict[str, T]]:
    """`close` gives the totals of a unit cycle's members from what each has without the cycle."""
    units = chart.index.units
    totals: dict[Span, dict[str, T]] = {}
    for (begin, end), entries in forest.items():
        here = totals[begin, end] = {}

        def rank(label: str) -> int:
            return units.rank.get(label, -1)

        for _, labels in groupby(sorted(entries, key=rank), rank):
            sums = {}
            for label in labels:
                total = zero
                for split, _, rule in entries[label]:
                    first = rule.right[0]
                    if split:
                        total += (
                            weight(rule) * totals[begin, split][str(first)] * totals[split, end][str(rule.right[1])]
                        )
                    elif not isinstance(first, str):
                        total += weight(rule)
                    elif first in here:
                        total += weight(rule) * here[first]
                sums[label] = total
            cycle = units.cycle_of.get(label)
            if cycle and chart.cells[begin, end].units:
                sums = dict(zip(cycle.members, close(cycle, [sums[name] for name in cycle.members]), strict=True))
            here |= sums
    return totals


def parse_counts(chart: Chart, forest: Forest) -> dict[Span, dict[str, int]] | None:
    """The number of trees under each entry, or None if the forest has a unit cycle and so no end of them."""
    cyclic = chart.index.units.cycle_of.keys()
    if cyclic and any(chart.cells[span].units and not cyclic.isdisjoint(entries) for span, entries in forest.items()):
        return None
    return _summed(chart, forest, lambda rule: 1, lambda cycle, sums: sums, 0)


def inside(chart: Chart, forest: Forest, weight: Weight = as_written) -> dict[Span, dict[str, Fraction]]:
    """The total probability of the trees under each entry. Unit cycles are summed by a linear solve."""
    cycles = {chart.index.units.cycle_of.get(label) for entries in forest.values() for label in entries}
    # Each word's turn through a cycle lengthens the numbers, and arithmetic slows with the square of their length.
    digits = max((cycle.digits for cycle in cycles if cycle), default=0) * len(chart.words)
    if size_of(forest) > (most := int(MOST_EXACT_UPDATES / max(1, digits / _EASY_DIGITS) ** 2)):
        raise Refusal(
            f"exact inside probabilities are limited to {most:,} chart updates"
            f"{' with this cycle of unit rules' if most < MOST_EXACT_UPDATES else ''}; "
            "use a shorter sentence, or find only the best trees",
            "sentence",
        )
    return _summed(
        chart, forest, lambda rule: weight(rule) or Fraction(0), lambda c, sums: c.upwards(sums), Fraction(0)
    )
