"""The record of one stage of a conversion: the rules before and after, and where each new one came from."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from operator import mul
from typing import Literal, NamedTuple

from worked.topics.parsing.algorithms.grammar.rules import Rule, Symbol

StageName = Literal["start", "empty", "unit", "words", "long"]
Sides = tuple[str, tuple[Symbol, ...]]


class Source(NamedTuple):
    """One way in which a rule arises from an earlier one. Its probability is the factors' product over the divisor."""

    rule: Rule
    origin: Rule
    factors: Sequence[Fraction] = ()
    divisor: Fraction | None = None

    @classmethod
    def of(
        cls,
        left: str,
        right: tuple[Symbol, ...],
        origin: Rule,
        factors: Iterable[Fraction | None],
        divisor: Fraction | None = None,
    ) -> "Source":
        known = [factor for factor in factors if factor is not None]
        probability = reduce(mul, known) if known else None
        if probability and divisor:
            probability /= divisor
        return cls(Rule(left, right, probability, None, origin.line), origin, known, divisor)


def merged(sources: Iterable[Source]) -> list[Rule]:
    """Rules that have come to be the same are one, with the sum of their probabilities."""
    rules: dict[Sides, Rule] = {}
    for rule, *_ in sources:
        first = rules.setdefault(rule.sides, rule)
        if first is not rule and first.probability is not None and rule.probability is not None:
            rules[rule.sides] = first._replace(probability=first.probability + rule.probability)
    return list(rules.values())


@dataclass(frozen=True)
class Stage:
    name: StageName
    before: tuple[Rule, ...]
    after: tuple[Rule, ...]
    sources: Sequence[Source]  # in the order of working, so that each rests only on earlier ones

    @cached_property
    def removed(self) -> list[Rule]:
        """A rule whose probability changes is both removed and added."""
        return _lacking(self.before, self.after)

    @cached_property
    def added(self) -> list[Rule]:
        return _lacking(self.after, self.before)

    @property
    def changes(self) -> int:
        return len(self.removed) + len(self.added)

    @cached_property
    def sources_by_rule(self) -> dict[Sides, list[Source]]:
        own: dict[Sides, list[Source]] = defaultdict(list)
        for source in self.sources:
            own[source.rule.sides].append(source)
        return dict(own)


def _lacking(rules: Sequence[Rule], others: Sequence[Rule]) -> list[Rule]:
    if rules == others:
        return []
    present = {rule.sides: rule.probability for rule in others}
    return [rule for rule in rules if rule.sides not in present or present[rule.sides] != rule.probability]
