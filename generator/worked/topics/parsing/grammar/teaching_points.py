"""What a sentence shows under a grammar, for `showing` and for judging a draw."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from itertools import combinations, pairwise

from worked.kit.maths import Tree
from worked.topics.parsing.algorithms.chart.cyk import parse
from worked.topics.parsing.algorithms.chart.forest import forest_of_parses
from worked.topics.parsing.algorithms.chart.ranking import Derivation, Ranking
from worked.topics.parsing.algorithms.chart.totals import parse_counts
from worked.topics.parsing.algorithms.grammar.rules import Grammar
from worked.topics.parsing.algorithms.normal_form.conversion import convert


class Trial:
    """A sentence parsed with the grammar as written. `size` is how many of its trees will be asked for."""

    def __init__(self, grammar: Grammar, words: Sequence[str], size: int = 1) -> None:
        self.grammar, self.words, self.size = grammar, words, size
        self.conversion = convert(grammar, "extended", "right")
        self.chart = parse(self.conversion.grammar, words)
        self.forest = forest_of_parses(self.chart)

    @cached_property
    def parses(self) -> int | None:
        """None if there is no end of them."""
        counts = parse_counts(self.chart, self.forest)
        return counts[self.chart.whole][self.conversion.grammar.start] if counts else None if counts is None else 0

    @cached_property
    def best(self) -> list[Derivation]:
        """One more than is asked for, since that one could tie with the last."""
        lists = Ranking(self.forest, self.size + 1).lists
        return lists[self.chart.whole][self.conversion.grammar.start] if lists else []

    @property
    def trees(self) -> list[Tree]:
        return [root.tree(self.conversion.helpers, self.grammar.start) for root in self.best]

    @property
    def has_tie(self) -> bool:
        return self.grammar.is_weighted and any(a.probability == b.probability for a, b in pairwise(self.best))

    def shows(self, points: Collection[str]) -> bool:
        """Whether it makes these points, and is neither rejected nor tied unless that is one of them."""
        if not all(POINTS[point](self) for point in points if point in POINTS):
            return False
        return "rejected" in points or (self.chart.accepted and ("tie" in points or not self.has_tie))


def _needs_unit_rule(trial: Trial) -> bool:
    if not trial.chart.accepted:
        return any(cell.units for cell in trial.chart.cells.values())
    return any(part.way.rule.is_unit for part in trial.best[0].walk())


def _needs_conversion(trial: Trial) -> bool:
    helpers = trial.conversion.helpers
    labels = trial.forest.values() if trial.chart.accepted else (cell.labels for cell in trial.chart.cells.values())
    return any(not helpers.isdisjoint(own) for own in labels)


POINTS: dict[str, Callable[[Trial], bool]] = {
    "two-parses": lambda trial: trial.parses == 2,
    "one-parse": lambda trial: trial.parses == 1,
    "rejected": lambda trial: not trial.chart.accepted,
    "tie": lambda trial: trial.has_tie,
    "needs-unit-rule": _needs_unit_rule,
    "needs-conversion": _needs_conversion,
}
AT_ODDS = [*combinations(("two-parses", "one-parse", "rejected"), 2), ("tie", "one-parse"), ("tie", "rejected")]
