"""The part of a chart's record that a question needs."""

from collections import defaultdict
from collections.abc import Callable

from worked.topics.parsing.algorithms.chart.cyk import Chart, Span, Way

# Each filled cell, the shorter spans first, with the ways to build each of its entries.
Forest = dict[Span, dict[str, list[Way]]]
Sieve = Callable[[Span, list[Way]], list[Way]]


def halves(span: Span, way: Way) -> list[tuple[Span, str]]:
    """The entries that a way is built from: two, or one for a unit rule, or none for a word."""
    right = way.rule.right
    if way.split:
        return [((span[0], way.split), str(right[0])), ((way.split, span[1]), str(right[1]))]
    return [(span, right[0])] if isinstance(right[0], str) else []


def whole_forest(chart: Chart) -> Forest:
    return {span: chart.ways(span) for span in chart.cells}


def size_of(forest: Forest) -> int:
    return sum(len(ways) for entries in forest.values() for ways in entries.values())


def forest_of_parses(chart: Chart, sieve: Sieve | None = None) -> Forest:
    """The entries that lie in some parse of the sentence. `sieve` chooses among each entry's ways."""
    wanted: dict[Span, set[str]] = defaultdict(set)
    if chart.accepted:
        wanted[chart.whole].add(chart.index.grammar.start)
    forest: Forest = {}
    for span in reversed(chart.cells):
        if span not in wanted:
            continue
        ways = chart.ways(span, wanted[span])
        kept = forest[span] = {}
        for label in (pending := sorted(wanted[span])):  # a set's order differs from run to run
            if label not in kept:
                kept[label] = sieve(span, ways[label]) if sieve else ways[label]
                for split, _, rule in kept[label]:
                    if split:
                        wanted[span[0], split].add(str(rule.right[0]))
                        wanted[split, span[1]].add(str(rule.right[1]))
                    elif isinstance(rule.right[0], str):
                        pending.append(rule.right[0])
    return dict(reversed(forest.items()))
