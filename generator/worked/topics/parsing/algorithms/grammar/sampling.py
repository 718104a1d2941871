"""Random trees of a grammar, and random probabilities for its rules."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from random import Random

from worked.maths.trees import Tree
from worked.topics.parsing.algorithms.grammar.rules import Grammar, Rule, Word, by_left

MOST_NODES = 120


class _TooBig(Exception):
    pass


class Sampler:
    """Rules are chosen by their probabilities, and evenly where they have none."""

    def __init__(self, grammar: Grammar) -> None:
        self.start = grammar.start
        self.own = by_left(rule for rule in grammar.rules if rule.probability != 0)
        self.bounds = {
            left: list(accumulate(float(rule.probability or Fraction(1, len(own))) + 1e-9 for rule in own))
            for left, own in self.own.items()
        }

    def tree(self, rng: Random, most_words: int) -> Tree | None:
        """None if it grows too big, or reaches a category that has no rule."""
        words = nodes = 0

        def grown(symbol: str | Word) -> Tree | str:
            nonlocal words, nodes
            words += isinstance(symbol, Word)
            nodes += 1
            if words > most_words or nodes > MOST_NODES:
                raise _TooBig
            return symbol.text if isinstance(symbol, Word) else expanded(symbol)

        def expanded(category: str) -> Tree:
            if category not in self.own:
                raise _TooBig
            (rule,) = rng.choices(self.own[category], cum_weights=self.bounds[category])
            return Tree(category, tuple(map(grown, rule.right)))

        try:
            return expanded(self.start)
        except _TooBig:
            return None


def shares(rng: Random, count: int) -> list[Fraction]:
    """Probabilities above 0 that add up to 1: tenths, or finer ones if there are many."""
    whole = 10 if count <= 6 else 20 if count <= 12 else 10 ** len(str(2 * count))
    cuts = [0, *sorted(rng.sample(range(1, whole), count - 1)), whole]
    return [Fraction(high - low, whole) for low, high in pairwise(cuts)]


def with_probabilities(rng: Random, rules: Sequence[Rule]) -> list[Rule]:
    """The rules, grouped by left side. A recursive one stays below 1/2, so that derivations tend to end."""
    weighted = []
    for left, own in by_left(rules).items():
        drawn = shares(rng, len(own))
        for _ in range(20):
            if all(share < Fraction(1, 2) for rule, share in zip(own, drawn, strict=True) if left in rule.right):
                break
            drawn = shares(rng, len(own))
        weighted += [rule._replace(probability=share) for rule, share in zip(own, drawn, strict=True)]
    return weighted
