"""Random grammars, and parsing by brute force. A category is a capital letter and a word a small one."""

from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise, product
from math import prod

CATEGORIES, WORDS = "SABC", "ab"


def random_rules(rng, *, longest=3, cycles=False, empty=False):
    """`{(left, right): probability}`. Each category's rules add up to 1, and equal shares make ties common."""
    rules = {}
    for place, left in enumerate(CATEGORIES):
        rights = {(word,) for word in WORDS if rng.random() < 0.5 or left == CATEGORIES[-1]}
        for _ in range(rng.randint(1, 3)):
            rights.add(tuple(rng.choices(CATEGORIES * 3 + WORDS, k=rng.choice([2, 2, longest]))))
        rights |= {(below,) for below in (CATEGORIES if cycles else CATEGORIES[place + 1 :]) if rng.random() < 0.25}
        rights |= {()} if empty and rng.random() < 0.4 else set()
        weights = {right: rng.choice([1, 1, 2, 3]) for right in sorted(rights)}
        rules |= {(left, right): Fraction(weight, sum(weights.values())) for right, weight in weights.items()}
    return rules


def typed(rules, *, weighted=True):
    return "\n".join(
        f"{left} -> {' '.join(s if s.isupper() else repr(s) for s in right) or 'ε'}" + f" [{probability}]" * weighted
        for (left, right), probability in rules.items()
    )


def strings(longest, shortest=1):
    return [words for size in range(shortest, longest + 1) for words in product(WORDS, repeat=size)]


def all_trees(rules, words, start="S", *, longest_chain=None):
    """`{tree: probability}` for a grammar with no empty rule. With unit cycles, give the most unit rules in a row."""
    longest_chain = len(CATEGORIES) if longest_chain is None else longest_chain

    @cache
    def trees(symbol, words, chain):
        if symbol.islower():
            return {symbol: Fraction(1)} if words == (symbol,) else {}
        found = {}
        for (left, right), probability in rules.items():
            is_unit = len(right) == 1 and right[0].isupper()
            if left != symbol or (is_unit and chain == longest_chain):
                continue
            for cuts in combinations(range(1, len(words)), len(right) - 1):
                spans = pairwise((0, *cuts, len(words)))
                below = [trees(s, words[b:e], (chain + 1) * is_unit) for s, (b, e) in zip(right, spans, strict=True)]
                for children in product(*(own.items() for own in below)):
                    tree = f"({symbol} {' '.join(child for child, _ in children)})"
                    found[tree] = probability * prod(p for _, p in children)
        return found

    return trees(start, tuple(words), 0)


def string_probability(rules, words, start="S"):
    """As a float, for any grammar: each span's equations are iterated until they settle."""
    known = {}

    def value(symbol, part):
        return float(part == (symbol,)) if symbol.islower() else known.get((symbol, part), 0.0)

    def by_rule(right, part):
        if not right:
            return float(not part)
        all_cuts = combinations_with_replacement(range(len(part) + 1), len(right) - 1)
        return sum(
            prod(value(s, part[b:e]) for s, (b, e) in zip(right, pairwise((0, *cuts, len(part))), strict=True))
            for cuts in all_cuts
        )

    words = tuple(words)
    parts = {words[b:e] for b in range(len(words) + 1) for e in range(b, len(words) + 1)}
    for part in sorted(parts, key=len):
        for _ in range(2000):
            totals = {}
            for (left, right), probability in rules.items():
                totals[left, part] = totals.get((left, part), 0) + float(probability) * by_rule(right, part)
            is_settled = all(total - known.get(key, 0) <= 1e-14 * total for key, total in totals.items())
            known |= totals
            if is_settled:
                break
    return value(start, words)
