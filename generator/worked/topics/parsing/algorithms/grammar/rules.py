"""Context-free grammars, with or without probabilities."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from worked.errors import Fault
from worked.maths.expressions import Expr
from worked.topics.parsing.algorithms.grammar.lexicon import Lexicon

WRAPPERS = ("ROOT", "TOP", "VROOT")  # the extra root that parsers print


class Word(NamedTuple):
    """A terminal. It is never equal to a category of the same spelling, as in `. -> '.'`."""

    text: str

    def __str__(self) -> str:
        return f'"{self.text}"' if "'" in self.text and '"' not in self.text else f"'{self.text}'"


Symbol = str | Word


class Rule(NamedTuple):
    left: str
    right: tuple[Symbol, ...]
    probability: Fraction | None = None
    formula: Expr | None = None  # in place of a probability that holds a letter
    line: int | None = None

    @property
    def is_unit(self) -> bool:
        return len(self.right) == 1 and isinstance(self.right[0], str)

    @property
    def sides(self) -> tuple[str, tuple[Symbol, ...]]:
        return self.left, self.right

    def __str__(self) -> str:
        return f"{self.left} -> {' '.join(map(str, self.right)) or 'ε'}"


def spelling(rule: Rule) -> str:
    """The right side with no quotes round its words."""
    return " ".join(symbol.text if isinstance(symbol, Word) else symbol for symbol in rule.right)


def by_left(rules: Iterable[Rule]) -> dict[str, list[Rule]]:
    own: dict[str, list[Rule]] = {}
    for rule in rules:
        own.setdefault(rule.left, []).append(rule)
    return own


class Doubts(NamedTuple):
    """What a grammar's text leaves open, for a sentence to settle."""

    if_rejected: Mapping[str, Fault]  # by the symbol in doubt
    unless_bracketed: tuple[Fault, ...] = ()  # `(E)` is three symbols if the sentence has brackets too
    of_start: bool = False


_NO_DOUBTS = Doubts({})


@dataclass(frozen=True, eq=False)
class Grammar:
    rules: tuple[Rule, ...]
    start: str
    warnings: tuple[Fault, ...] = ()  # about the text that it was read from
    doubts: Doubts = _NO_DOUBTS

    @property
    def is_weighted(self) -> bool:
        return bool(self.rules) and (self.rules[0].probability is not None or self.rules[0].formula is not None)

    @cached_property
    def first_with_a_letter(self) -> Rule | None:
        return next((rule for rule in self.rules if rule.formula is not None), None)

    @cached_property
    def categories(self) -> dict[str, None]:
        """Those that have rules, in the order of their first."""
        return dict.fromkeys(rule.left for rule in self.rules)

    @cached_property
    def words(self) -> dict[str, None]:
        return dict.fromkeys(symbol.text for rule in self.rules for symbol in rule.right if type(symbol) is Word)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.words)
