"""Which bare symbols of a typed grammar are categories and which are words, and where that is in doubt."""

import re
from collections.abc import Sequence
from functools import cached_property

from worked.errors import Fault, Refusal, quoted
from worked.topics.parsing.algorithms.grammar.labels import is_usual_label
from worked.topics.parsing.algorithms.grammar.lexicon import EMPTY, EMPTY_IF_ALONE, is_a_mark
from worked.topics.parsing.algorithms.grammar.lines import Typed
from worked.topics.parsing.algorithms.grammar.names import IS_A_LETTER, Names
from worked.topics.parsing.algorithms.grammar.rules import Symbol, Word

MOST_SYMBOLS = 64

_MOST_COMPARED = 20  # categories with no rule, each of which is held against every other symbol
_IS_EMPTY_SPELT_OUT = re.compile(r"\W*(?:empty|null|nil|lambda|eps|(?:var)?epsilon)\W*", re.I).fullmatch
_IN_BRACKETS = re.compile(r"([(\[{]*)(.+?)([)\]}]*)").fullmatch
_HAS_A_PROBABILITY = re.compile(r"(?<![^\W_])\.\d|(?<!\d)(?:0[.,]\d|1\.0+(?!\d))|[¼-¾⅐-⅞]").search
_QUOTE_IT = "put it in quotes if it is a word"


def _not_a_word(symbol: str, advice: str) -> str:
    return f"{quoted(symbol)} may not be meant as a word; {advice}, or {_QUOTE_IT}"


class Symbols:
    def __init__(self, typed: Sequence[Typed]) -> None:
        self.typed = typed
        self.names = Names(typed)
        self.lefts = self.names.lefts
        self.is_bnf = all(re.fullmatch("<.+>", left) for left in self.lefts)
        self.warnings: dict[str, Fault] = {}
        self.if_rejected: dict[str, Fault] = {}
        self.unless_bracketed: list[Fault] = []
        self.has_letters = all(map(IS_A_LETTER, self.lefts))
        self.is_lettered = (
            self.has_letters
            and all(len(rule.right) <= 1 for rule in typed)
            and any(len(cut := self._letters(rule)) > 1 and not self.lefts.isdisjoint(cut) for rule in typed)
        )

    def _cut(self, run: str) -> list[str]:
        """Into categories, the longest first, and single characters."""
        if len(run) > 5 * MOST_SYMBOLS:  # too long for a rule, however it is cut
            return list(run)
        parts, place = [], 0
        while place < len(run):
            size = next((size for size in self._sizes if run[place : place + size] in self.lefts), 1)
            parts.append(run[place : place + size])
            place += size
        return parts

    @cached_property
    def _sizes(self) -> list[int]:
        return sorted(set(map(len, self.lefts)), reverse=True)

    def _letters(self, rule: Typed) -> Sequence[Symbol]:
        run = rule.right[0] if rule.right else None
        is_run = isinstance(run, str) and run not in EMPTY_IF_ALONE and not _IS_EMPTY_SPELT_OUT(run)
        return self._cut(str(run)) if is_run else rule.right

    def category(self, typed: str) -> str:
        return typed[1:-1].strip().replace(" ", "-") if self.is_bnf and typed[0] + typed[-1] == "<>" else typed

    def right(self, rule: Typed) -> tuple[Symbol, ...]:
        typed, lefts = rule.right, self.lefts
        if self.is_lettered:
            self._refuse_a_probability(typed[0] if typed else "")
            typed = list(self._letters(rule))
        if len(typed) > MOST_SYMBOLS:
            raise Refusal(f"this rule has {len(typed):,} symbols, past the limit of {MOST_SYMBOLS}")
        if not typed:
            self._judge_blank(rule)
        if not self.is_bnf and lefts.issuperset(typed):
            return tuple(typed)
        empty = EMPTY if len(typed) > 1 else EMPTY_IF_ALONE
        kept = [symbol for symbol in typed if symbol in lefts or symbol not in empty]
        kept = [part for symbol in kept for part in self._without_brackets(symbol, rule)]
        return tuple([self._judged(symbol, rule, len(kept) > 1) for symbol in kept])

    @cached_property
    def _rules_of(self) -> dict[str, list[Typed]]:
        own: dict[str, list[Typed]] = {}
        for rule in self.typed:
            own.setdefault(rule.left, []).append(rule)
        return own

    @cached_property
    def _quotes_its_words(self) -> bool:
        return all(isinstance(symbol, Word) for symbol in self.names.used - self.lefts)

    def _judge_blank(self, blank: Typed) -> None:
        """It is an empty rule in NLTK's notation, with a probability, or if its category could not end without it."""
        others = (self._letters(rule) if self.is_lettered else rule.right for rule in self._rules_of[blank.left])
        is_needed = all(blank.left in right for right in others if right)
        if not (is_needed or blank.probability or self._quotes_its_words):
            raise Refusal("a right side is blank; write ε if it is an empty rule, or else remove it or its |")
        message = "a blank right side is read as an empty rule; write ε if that is meant"
        self.warnings.setdefault("", Fault(message, line=blank.line))

    def _without_brackets(self, symbol: Symbol, rule: Typed) -> list[Symbol]:
        if isinstance(symbol, Word) or symbol.isalnum() or symbol in self.lefts:
            return [symbol]
        if symbol.lstrip("([{").rstrip(")]}*+?") not in self.lefts:
            return [symbol]
        advice = "write out each alternative, or put spaces around marks that are words"
        fault = Fault(f"{quoted(symbol)} seems to make a category optional or repeated; {advice}", line=rule.line)
        if not (parts := _IN_BRACKETS(symbol)) or parts[2] not in self.lefts:
            raise Refusal([fault])
        self.unless_bracketed.append(fault)
        return [*map(Word, parts[1]), parts[2], *map(Word, parts[3])]

    def _judged(self, symbol: Symbol, rule: Typed, has_company: bool) -> Symbol:
        if isinstance(symbol, Word):
            return symbol
        if symbol in self.lefts:
            return self.category(symbol)
        if not symbol.isalnum() or not symbol.isascii():
            self._refuse_marks(symbol, has_company)
        if _IS_EMPTY_SPELT_OUT(symbol) and rule.right[1:] in ([], ["string"]):
            self._judge_spelt_out(symbol, rule)
        elif (self.is_bnf and re.fullmatch("<.+>", symbol)) or (has_company and symbol[0].isupper()):
            self._judge_without_rules(symbol, rule)
            return self.category(symbol)
        if advice := self._doubt(symbol, rule, has_company):
            raise Refusal(_not_a_word(symbol, advice))
        if symbol[0].isupper() and is_usual_label(symbol):
            self._doubt_if_rejected(symbol, "give it a rule if it is a category", rule)
        elif has_company and is_a_mark(symbol) and not self.has_letters:
            self._doubt_if_rejected(symbol, "take it out if it only parts the symbols", rule)
        return Word(symbol)

    def _doubt_if_rejected(self, word: str, advice: str, rule: Typed) -> None:
        self.if_rejected.setdefault(word, Fault(_not_a_word(word, advice), line=rule.line))

    def _judge_spelt_out(self, word: str, rule: Typed) -> None:
        """`empty` may well be one of a list of adjectives, but hardly stands beside a phrase."""
        others = (other for other in self._rules_of[rule.left] if other is not rule)
        if any(len(self._letters(other) if self.is_lettered else other.right) > 1 for other in others):
            raise Refusal(_not_a_word(word, "write ε for an empty rule"))
        self._doubt_if_rejected(word, "write ε for an empty rule", rule)

    def _judge_without_rules(self, category: str, rule: Typed) -> None:
        """A grammar may be a fragment, so this is an error only where it looks like a slip."""
        if category in self.warnings:
            return
        advice = f"give it a rule, mend its spelling, or {_QUOTE_IT}"
        if len(self.warnings) < _MOST_COMPARED and (meant := self.names.resembled(category)):
            raise Refusal(f"{quoted(category)} has no rule, and may be meant as {quoted(meant)}; {advice}")
        message = f"{quoted(category)} is read as a category but has no rule; {advice}"
        self.warnings[category] = self.if_rejected[category] = Fault(message, line=rule.line)

    def _refuse_marks(self, symbol: str, has_company: bool) -> None:
        if has_company or not symbol[0].isdigit():
            self._refuse_a_probability(symbol)
        if len(symbol) > 1 and symbol[-1] in ",;" and has_company:
            raise Refusal(f"{quoted(symbol)} seems to be one of a list; put | between alternatives, or quote the word")

    @staticmethod
    def _refuse_a_probability(symbol: Symbol) -> None:
        if isinstance(symbol, str) and _HAS_A_PROBABILITY(symbol):
            advice = f"write that last, like [0.5], with | before the next alternative, or {_QUOTE_IT}"
            raise Refusal(f"{quoted(symbol)} seems to hold a probability; {advice}")

    def _doubt(self, word: str, rule: Typed, has_company: bool) -> str:
        """What to do if this word was meant as something else."""
        may_be_a_category = has_company or not word.islower()
        if may_be_a_category and (meant := self.names.respelt(word)) not in ("", rule.left):
            return f"spell it {meant} for the category"
        is_of_words = self.has_letters and len(word) > 1 and word.isalpha() and self.names.used.issuperset(word)
        if is_of_words or (not word[1:].islower() and self._is_a_run(word)):
            return "put spaces between its symbols"
        if word in ("...", "…") or (has_company and word.startswith(("//", "%"))):
            return "put # before a comment"
        if word in ("/", ",", "or") and set(rule.right[1::2]) == {word} and self.lefts.isdisjoint(rule.right):
            return "put | between alternatives"
        if word == "e" and not has_company and not self._has_other_letters:
            return "write ε for an empty rule"
        return ""

    def _is_a_run(self, word: str) -> bool:
        """`aSb` or `NPVP`."""
        if self.has_letters:
            parts = self._cut(word)
            return not self.lefts.isdisjoint(parts[1:]) and not any(p.isupper() and p not in self.lefts for p in parts)
        return any(word[:size] in self.lefts for size in self._sizes) and self.lefts.issuperset(self._cut(word))

    @cached_property
    def _has_other_letters(self) -> bool:
        return any("d" in rule.right or "f" in rule.right for rule in self.typed)
