"""A quick pass in floating point that finds the few ways worth ranking exactly.

It only ever rules out a way that is clearly worse, so it changes no answer and no tie.
"""

from functools import lru_cache
from math import inf, log

from worked.topics.parsing.algorithms.chart.cyk import Chart, Span, Way, splits_in
from worked.topics.parsing.algorithms.chart.forest import Sieve
from worked.topics.parsing.algorithms.grammar.rules import Grammar

_CLOSE = 1e-9  # as a share of the log; rounding errors stay below a thousandth of this


@lru_cache(maxsize=64)
def _logs(grammar: Grammar) -> list[float]:
    probabilities = (rule.probability for rule in grammar.rules)
    return [log(p.numerator) - log(p.denominator) if p else -inf for p in probabilities]


def _best_logs(chart: Chart) -> list[list[dict[str, float]]]:
    logs, index, size = _logs(chart.index.grammar), chart.index, len(chart.words)
    best: list[list[dict[str, float]]] = [[{}] * (size + 1) for _ in range(size)]
    for (begin, end), cell in chart.cells.items():
        here = best[begin][end] = dict.fromkeys(cell.labels, -inf)
        lefts, rights = best[begin], [row[end] for row in best]
        if end - begin == 1:
            here |= {label: logs[place] for label, place in index.lexicon[chart.words[begin]].items()}
        for pair, bits in cell.pairs:
            first, second, below = pair.first, pair.second, -inf
            for split in splits_in(bits):
                if (score := lefts[split][first] + rights[split][second]) > below:
                    below = score
            for label, place in pair.places.items():
                if (score := below + logs[place]) > here[label]:
                    here[label] = score
        for child in (pending := list(cell.units)):
            for label, place in index.above[child].items():
                if (score := here[child] + logs[place]) > here[label]:
                    here[label] = score
                    pending += [label] if label in index.above else []
    return best


def earliest(size: int) -> Sieve:
    """Without probabilities, the first trees of an entry use only its first ways."""
    return lambda span, ways: [way for way in ways if not way.split] + sorted(way for way in ways if way.split)[:size]


def shortlist(chart: Chart, size: int) -> Sieve:
    """The `size` best trees of an entry use only its `size` best ways, and any that tie with the last."""
    if not chart.index.grammar.is_weighted:
        return earliest(size)
    logs, best = _logs(chart.index.grammar), _best_logs(chart)

    def score(span: Span, way: Way) -> float:
        (begin, end), (split, place, rule) = span, way
        if split:
            return logs[place] + best[begin][split][str(rule.right[0])] + best[split][end][str(rule.right[1])]
        return logs[place] + (best[begin][end][rule.right[0]] if isinstance(rule.right[0], str) else 0)

    def sieve(span: Span, ways: list[Way]) -> list[Way]:
        if len(ways) <= size:
            return ways
        scores = [score(span, way) for way in ways]
        last = sorted(scores)[-size]
        return [way for way, own in zip(ways, scores, strict=True) if own >= last - _CLOSE * (1 - last)]

    return sieve
