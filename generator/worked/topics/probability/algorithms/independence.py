"""Independence of two variables, given any others, checked cell by cell."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from worked.errors import Refusal
from worked.topics.probability.algorithms.count_tables import CountTable, Tally
from worked.topics.probability.algorithms.events import Event

MOST_COMPARISONS = 10_000


class Comparison(NamedTuple):
    """The four counts that say whether P(x, y | z) = P(x | z) P(y | z)."""

    joint: Tally
    first: Tally
    second: Tally
    context: Tally

    @property
    def holds(self) -> bool:
        return self.joint.count * self.context.count == self.first.count * self.second.count


class Comparisons(NamedTuple):
    made: list[Comparison]
    missing: list[Event]  # the counts that other cells would need
    unseen: list[Event]  # the conditions that never occur, where there is nothing to check
    unchecked: int  # the cases that lie in none of the cells compared

    @property
    def verdict(self) -> bool | None:
        """One failure settles it, but a yes needs every cell."""
        if not all(comparison.holds for comparison in self.made):
            return False
        return None if self.unchecked else True


def compare(table: CountTable, between: Sequence[str], given: Sequence[str]) -> Comparisons:
    choices = [[(name, value) for value in table.values[name]] for name in (*between, *given)]
    if prod(map(len, choices)) > MOST_COMPARISONS:
        raise Refusal(
            f"these variables are past the limit of {MOST_COMPARISONS:,} cells to compare; merge some of their values",
            "between",
        )
    made, unseen = [], []
    missing: dict[Event, None] = {}
    for context in map(frozenset, product(*choices[2:])):
        if (size := table.tally(context)) and not size.count:
            unseen.append(context)
            continue
        for x, y in product(*choices[:2]):
            events = [context | {x, y}, context | {x}, context | {y}, context]
            tallies = [tally for event in events if (tally := table.tally(event))]
            if len(tallies) == len(events):
                made.append(Comparison(*tallies))
            missing |= {event: None for event in events if not table.tally(event)}
    return Comparisons(made, list(missing), unseen, table.total - sum(each.joint.count for each in made))
