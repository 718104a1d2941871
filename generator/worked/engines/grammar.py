"""Context-free grammars, with or without probabilities."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from worked.errors import Fault, Refusal, nearest, quoted
from worked.maths.expressions import Expr

MOST_WORDS = 200
_CLOSING_MARKS = ".?!।。"
_IN_QUOTES = re.compile(r'[“"](.*)[”"][.?!]?', re.S).fullmatch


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


def by_left(rules: Iterable[Rule]) -> dict[str, list[Rule]]:
    own: dict[str, list[Rule]] = {}
    for rule in rules:
        own.setdefault(rule.left, []).append(rule)
    return own


@dataclass(frozen=True, eq=False)
class Grammar:
    rules: tuple[Rule, ...]
    start: str
    warnings: tuple[Fault, ...] = ()  # about the text that it was read from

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

    def read_sentence(self, typed: str) -> tuple[str, ...]:
        """The words as the lexicon spells them: a sentence may differ in letter case or a closing full stop."""
        words = typed.split()
        if (inner := _IN_QUOTES(typed.strip())) and words[0] not in self.words:
            words = inner[1].split()
        if len(words) == 1 and words[0] not in self.words and all(len(word) == 1 for word in self.words):
            words = list(words[0])
        if words and words[-1] not in self.words and (last := words[-1].rstrip(_CLOSING_MARKS)) != words[-1]:
            mark = words[-1][len(last) :]
            if not self._spelling(words[-1]):
                words[-1:] = [word for word in (last, mark * (mark in self.words)) if word]
        if not words or (words == ["ε"] and "ε" not in self.words):
            raise Refusal("the sentence needs at least one word")
        if len(words) > MOST_WORDS:
            raise Refusal(f"the sentence has {len(words):,} words, past the limit of {MOST_WORDS}")
        spelt = [word if word in self.words else self._spelling(word) for word in words]
        if unknown := dict.fromkeys(word for word, known in zip(words, spelt, strict=True) if not known):
            raise Refusal(Fault(self._unknown(word)) for word in list(unknown)[:10])
        return tuple(spelt)

    def read_word(self, typed: str) -> str:
        if not (word := typed if typed in self.words else self._spelling(typed)):
            raise Refusal(self._unknown(typed))
        return word

    def _spelling(self, typed: str) -> str:
        def folded(word: str) -> str:
            return normalize("NFKC", word).casefold().replace("’", "'")

        alike = [word for word in self.words if folded(word) == folded(typed)]
        return alike[0] if len(alike) == 1 else ""

    def _unknown(self, word: str) -> str:
        advice = nearest(word, self.words) if self.words else "it has no words at all"
        if len(word) > 1 and self.words and all(len(known) == 1 for known in self.words):
            advice = f"its words are all single letters, so quote {quoted(word)} in a rule if it is one word"
        return f"no rule of the grammar gives the word {quoted(word)}; add one, or mend the word ({advice})"
