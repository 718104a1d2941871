"""Chomsky normal form, a stage at a time. Every string keeps its probability."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import count, product
from typing import Literal

from worked.errors import Refusal
from worked.topics.parsing.algorithms.grammar.rules import Grammar, Rule, Symbol, Word
from worked.topics.parsing.algorithms.normal_form.empty_rules import (
    derivable,
    empty_probabilities,
    emptying_rules,
    productive,
)
from worked.topics.parsing.algorithms.normal_form.stages import Source, Stage, StageName, merged
from worked.topics.parsing.algorithms.normal_form.units import Units

Form = Literal["epsilon-free", "strict", "extended"]
Side = Literal["right", "left"]

MOST_CONVERTED_RULES = 1_000_000
MOST_NULLABLE_IN_A_RULE = 5  # k of them give 2^k rules, so past this the long rules are split first


@dataclass(eq=False)
class Conversion:
    original: Grammar
    form: Form
    grammar: Grammar
    stages: list[Stage] = field(default_factory=list)
    helpers: set[str] = field(default_factory=set)
    # Each category that could be empty, with the probability of that if there are probabilities.
    nullable: dict[str, Fraction | None] = field(default_factory=dict)

    @property
    def loses_empty_string(self) -> bool:
        return self.form != "strict" and self.original.start in self.nullable

    @property
    def changes_trees(self) -> bool:
        """Whether taking the helpers out of a tree can fail to give a tree of the grammar as written."""
        if self.nullable:
            return True
        return self.form != "extended" and any(rule.is_unit for rule in self.original.rules)


@lru_cache(maxsize=64)
def convert(grammar: Grammar, form: Form = "epsilon-free", side: Side = "right") -> Conversion:
    return _Converter(grammar, form, side).converted()


class _Converter:
    def __init__(self, grammar: Grammar, form: Form, side: Side) -> None:
        self.done = Conversion(grammar, form, grammar)
        self.side, self.rules, self.start = side, grammar.rules, grammar.start
        self.one = Fraction(1) if grammar.is_weighted else None
        self.taken: set[Symbol] = {*grammar.categories, *(symbol for rule in grammar.rules for symbol in rule.right)}
        self.sources: list[Source] = []  # of the stage in hand
        self.numbered = (f"X{number}" for number in count(1))

    def converted(self) -> Conversion:
        form = self.done.form
        nullable = set(derivable(self.rules)) if any(not rule.right for rule in self.rules) else set()
        # Inside a rule, a category stands for its non-empty strings; at the root it also carries their share.
        has_two_roles = self.one and self.start in nullable and any(self.start in rule.right for rule in self.rules)
        if form == "strict" or has_two_roles:
            self.stage("start", self.with_new_start())
        splits_first = bool(nullable) and any(
            sum(symbol in nullable for symbol in rule.right) > MOST_NULLABLE_IN_A_RULE for rule in self.rules
        )
        if splits_first:
            self.stage("long", self.with_long_rules_split())
        self.stage("empty", self.without_empty_rules() if nullable else self.rules)
        if form != "extended":
            self.stage("unit", self.without_unit_rules())
        self.stage("words", self.with_words_apart())
        if not splits_first:
            self.stage("long", self.with_long_rules_split())
        self.done.grammar = Grammar(self.rules, self.start)
        return self.done

    def stage(self, name: StageName, rules: Iterable[Rule]) -> None:
        before, self.rules = self.rules, tuple(rules)
        self.done.stages.append(Stage(name, before, self.rules, self.sources))
        self.sources = []

    def made(self, rule: Rule, origin: Rule) -> Rule:
        self.sources.append(Source(rule, origin))
        return rule

    def helper(self, names: Iterable[str]) -> str:
        name = next(name for name in names if name not in self.taken)
        self.taken.add(name)
        self.done.helpers.add(name)
        return name

    def with_new_start(self) -> list[Rule]:
        old, self.start = self.start, self.helper("S" + "0" * length for length in count(1))
        return [Rule(self.start, (old,), self.one), *self.rules]

    def without_empty_rules(self) -> list[Rule]:
        emptying = emptying_rules(self.rules)
        empty = empty_probabilities(emptying) if self.one else {}
        self.done.nullable = {name: empty.get(name) for name in emptying}
        # Dividing by the chance of being non-empty keeps each category's rules adding up to 1.
        filled = {name: 1 - value for name, value in empty.items() if value < 1}
        for rule in self.rules:
            for kept in product(*((True, False) if symbol in emptying else (True,) for symbol in rule.right)):
                right = tuple(symbol for symbol, stays in zip(rule.right, kept, strict=True) if stays)
                is_idle_loop = right == (rule.left,) != rule.right and not self.one
                if right and not is_idle_loop:
                    shares = [
                        filled.get(symbol) if stays else empty[symbol]
                        for symbol, stays in zip(rule.right, kept, strict=True)
                        if isinstance(symbol, str) and symbol in empty
                    ]
                    divisor = None if rule.left == self.start else filled.get(rule.left)
                    self.sources.append(Source.of(rule.left, right, rule, [rule.probability, *shares], divisor))
        rules = merged(self.sources)
        only_empty = {*emptying}.difference(productive(rules, {rule.left for rule in self.rules}))
        rules = self.pruned([rule for rule in rules if only_empty.isdisjoint(rule.right)])
        if self.done.form == "strict" and self.start in emptying:
            rules.insert(sum(rule.left == self.start for rule in rules), Rule(self.start, (), empty.get(self.start)))
        return rules

    def without_unit_rules(self) -> list[Rule]:
        units = Units(self.rules)
        own: dict[str, list[Rule]] = defaultdict(list)
        for rule in self.rules:
            own[rule.left] += [] if rule.is_unit else [rule]
        for group in units.groups:
            # What each member can become without passing through another member.
            direct = {
                name: [(rule, rule.right, [rule.probability]) for rule in own[name]]
                + [
                    (unit, rule.right, [unit.probability, rule.probability])
                    for unit in units.below.get(name, ())
                    if unit.right[0] not in group
                    for rule in own[str(unit.right[0])]
                ]
                for name in group
            }
            cycle = units.cycle_of.get(group[0])
            for i, name in enumerate(group):
                sources = [
                    Source.of(name, right, origin, [cycle.reach[i][j] if cycle and self.one else None, *factors])
                    for j, other in sorted(enumerate(group), key=lambda member: member[1] != name)
                    for origin, right, factors in direct[other]
                ]
                own[name] = merged(sources)
                self.sources += sources
                if len(self.sources) > MOST_CONVERTED_RULES:
                    limit = f"the limit of {MOST_CONVERTED_RULES:,} rules"
                    raise Refusal(f"removing the unit rules passes {limit}; use form: extended", "grammar")
        return self.pruned([rule for rules in own.values() for rule in rules])

    def pruned(self, rules: list[Rule]) -> list[Rule]:
        """Without the rules that need a category which this stage has left with nothing to yield."""
        if any(rule.probability and rule.probability > 1 for rule in rules):
            raise Refusal(
                "a converted rule would have a probability above 1; make each category's rules add up to at most 1",
                "grammar",
            )
        had_rules = {rule.left for rule in self.rules}
        while bare := had_rules - {rule.left for rule in rules}:
            rules = [rule for rule in rules if bare.isdisjoint(rule.right)]
            had_rules -= bare
        return rules

    def with_words_apart(self) -> Iterator[Rule]:
        stand_ins: dict[Word, str] = {}
        for rule in self.rules:
            words = [symbol for symbol in rule.right if isinstance(symbol, Word)] if len(rule.right) > 1 else ()
            if not words:
                yield rule
                continue
            new = [word for word in dict.fromkeys(words) if word not in stand_ins]
            stand_ins |= {word: self.helper(_names_for(word)) for word in new}
            right = tuple(stand_ins[symbol] if isinstance(symbol, Word) else symbol for symbol in rule.right)
            yield self.made(rule._replace(right=right), rule)
            yield from (self.made(Rule(stand_ins[word], (word,), self.one), rule) for word in new)

    def with_long_rules_split(self) -> Iterator[Rule]:
        # Rules that end (or begin) alike share a helper. It has one rule, so no parse is gained or lost.
        helpers: dict[tuple[Symbol, ...], str] = {}
        for whole in self.rules:
            rule = whole
            while len(rule.right) > 2:
                left, right = rule.left, rule.right
                rest = right[1:] if self.side == "right" else right[:-1]
                is_new = rest not in helpers
                name = helpers[rest] = self.helper(self.numbered) if is_new else helpers[rest]
                pair = (right[0], name) if self.side == "right" else (name, right[-1])
                yield self.made(Rule(left, pair, rule.probability, None, rule.line), whole)
                if not is_new:
                    break
                rule = Rule(name, rest, self.one)
            else:
                yield rule if rule is whole else self.made(rule, whole)


def _names_for(word: Word) -> Iterator[str]:
    if word.text.isalnum():
        yield f"T_{word.text}"
    yield from (f"T{number}" for number in count(1))
