"""Unit rules as a graph: which category waits for which, and the cycles among them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from worked.errors import Refusal, some_of
from worked.maths.linear import Matrix, Multiplier, common_denominator, components, geometric_sum
from worked.topics.parsing.algorithms.grammar.rules import Rule, by_left

MOST_IN_A_CYCLE = 60
MOST_DIGITS_IN_A_CYCLE = 1000


@dataclass(eq=False)
class Cycle:
    """Categories that can each be rewritten as any other by unit rules alone."""

    members: list[str]
    rules: list[Rule]

    @cached_property
    def upwards(self) -> Multiplier:
        """From what each member has without the cycle to its inside total."""
        return Multiplier(self.reach)

    @cached_property
    def downwards(self) -> Multiplier:
        """The same for outside totals."""
        return Multiplier(zip(*self.reach, strict=True))

    @cached_property
    def digits(self) -> int:
        """About how many each entry of `reach` has, found without solving for it."""
        rows = by_left(self.rules).values()
        bits = sum(common_denominator(rule.probability or Fraction(0) for rule in row).bit_length() for row in rows)
        return bits * 3 // 10

    @cached_property
    def reach(self) -> Matrix:
        """`reach[i][j]` is the total probability of all the unit chains from member i to member j."""
        names = ", ".join(some_of(self.members, 8))
        if len(self.members) > MOST_IN_A_CYCLE:
            raise Refusal(f"the unit cycle through {names} is past the limit of {MOST_IN_A_CYCLE} symbols", "grammar")
        if self.digits > MOST_DIGITS_IN_A_CYCLE:
            limit = f"the limit of {MOST_DIGITS_IN_A_CYCLE:,} digits in its sums"
            raise Refusal(f"the unit cycle through {names} is past {limit}; round its probabilities", "grammar")
        step = {(rule.left, rule.right[0]): rule.probability or Fraction(0) for rule in self.rules}
        reach = geometric_sum([[step.get((a, b), Fraction(0)) for b in self.members] for a in self.members])
        if reach is None:
            advice = "lower the probability of one of its rules"
            raise Refusal(
                f"the unit cycle through {names} has no finite total probability; {advice}",
                "grammar",
                self.rules[0].line,
            )
        return reach


class Units:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self.below: dict[str, list[Rule]] = defaultdict(list)
        for rule in rules:
            if rule.is_unit:
                self.below[rule.left].append(rule)
        # Each group comes after those that its unit rules lead to.
        self.groups = components({left: [str(rule.right[0]) for rule in own] for left, own in self.below.items()})
        self.rank = {name: rank for rank, group in enumerate(self.groups) for name in group}
        self.cycle_of: dict[str, Cycle] = {}
        for rank, group in enumerate(self.groups):
            inner = [
                rule for name in group for rule in self.below.get(name, ()) if self.rank[str(rule.right[0])] == rank
            ]
            if inner:
                self.cycle_of |= dict.fromkeys(group, Cycle(group, inner))
