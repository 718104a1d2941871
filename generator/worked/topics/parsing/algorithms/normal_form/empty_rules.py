"""Which categories can yield no words at all, and with what probability."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from fractions import Fraction
from math import prod

from worked.errors import Refusal
from worked.maths.linear import components, geometric_sum
from worked.maths.numbers import plain_decimal, value_of
from worked.topics.parsing.algorithms.grammar.rules import Rule, Symbol
from worked.topics.parsing.algorithms.normal_form.units import MOST_IN_A_CYCLE

_NEWTON_STEPS = 150
_GRID = 10**120  # Newton's iterates are kept this fine, so that they stay short
_LARGEST_DENOMINATOR = 10**18


def derivable(rules: Sequence[Rule], given: Iterable[Symbol] = ()) -> list[str]:
    """The categories that can be rewritten into nothing but the symbols given, in the order they are found."""
    known = set(given)
    missing = [len(set(rule.right) - known) for rule in rules]
    waiting: dict[Symbol, list[int]] = defaultdict(list)
    for index, rule in enumerate(rules):
        for symbol in set(rule.right) - known:
            waiting[symbol].append(index)
    found = list(dict.fromkeys(rule.left for rule, count in zip(rules, missing, strict=True) if not count))
    known.update(found)
    for name in found:
        for index in waiting[name]:
            missing[index] -= 1
            if not missing[index] and rules[index].left not in known:
                known.add(rules[index].left)
                found.append(rules[index].left)
    return found


def productive(rules: Sequence[Rule], categories: Container[Symbol]) -> list[str]:
    """Those that yield a string. A symbol outside `categories` counts as a word, as a grammar may be a fragment."""
    return derivable(rules, (symbol for rule in rules for symbol in rule.right if symbol not in categories))


def emptying_rules(rules: Sequence[Rule]) -> dict[str, list[Rule]]:
    """For each nullable category, its rules whose right sides can vanish."""
    own: dict[str, list[Rule]] = {name: [] for name in derivable(rules)}
    for rule in rules:
        if all(symbol in own for symbol in rule.right):
            own[rule.left].append(rule)
    return own


def empty_probabilities(emptying: Mapping[str, Sequence[Rule]]) -> dict[str, Fraction]:
    """The least solution of e(A) = Σ P(A → B C ...) e(B) e(C) ..., each category after those it needs."""
    values: dict[str, Fraction] = {}
    for group in components({name: [str(s) for rule in own for s in rule.right] for name, own in emptying.items()}):
        values |= _solved(group, emptying, values)
    return values


def _solved(
    group: list[str], emptying: Mapping[str, Sequence[Rule]], known: Mapping[str, Fraction]
) -> dict[str, Fraction]:
    if len(group) > MOST_IN_A_CYCLE:
        raise Refusal(f"the empty rules form a cycle past the limit of {MOST_IN_A_CYCLE} symbols", "grammar")

    def term(rule: Rule, at: Mapping[str, Fraction], without: int = -1) -> Fraction:
        factors = (at[str(s)] if s in at else known[str(s)] for i, s in enumerate(rule.right) if i != without)
        return prod(factors, start=rule.probability or Fraction(0))

    def gaps(at: Mapping[str, Fraction]) -> list[Fraction]:
        return [sum((term(rule, at) for rule in emptying[name]), -at[name]) for name in group]

    def slope(name: str, other: str, at: Mapping[str, Fraction]) -> Fraction:
        places = ((rule, i) for rule in emptying[name] for i, symbol in enumerate(rule.right) if symbol == other)
        return sum((term(rule, at, i) for rule, i in places), Fraction(0))

    # Newton's method from 0 climbs to the least root, and its first step is exact if the equations are linear.
    at = dict.fromkeys(group, Fraction(0))
    for _ in range(max(2, _NEWTON_STEPS * 9 // max(9, len(group) ** 2))):
        if not any(gap := gaps(at)):
            return at
        if (inverse := geometric_sum([[slope(name, other, at) for other in group] for name in group])) is None:
            break
        exact = {
            n: at[n] + sum(a * b for a, b in zip(row, gap, strict=True)) for n, row in zip(group, inverse, strict=True)
        }
        nearby = {name: value.limit_denominator(_LARGEST_DENOMINATOR) for name, value in exact.items()}
        for guess in (exact, nearby):
            if not any(gaps(guess)):
                return guess
        before, at = at, {name: Fraction(int(value * _GRID), _GRID) for name, value in exact.items()}
        if at == before:
            break
    equations = "; ".join(f"e({name}) = " + " + ".join(map(_written, emptying[name])) for name in group[:4])
    raise Refusal(
        f"the probability that {group[0]} is empty must solve {equations}, which has no rational root that will do, "
        "so the empty rules cannot be removed exactly; change their probabilities",
        "grammar",
        emptying[group[0]][0].line,
    )


def _written(rule: Rule) -> str:
    powers = (f"e({name})" + (f"^{count}" if count > 1 else "") for name, count in Counter(rule.right).items())
    return " ".join([plain_decimal(value_of(rule.probability or 0), 8), *powers])
