"""Which bare symbols of a typed grammar are categories and which are words, and where that is in doubt."""

import re
from collections.abc import Sequence
from functools import cached_property

from worked.engines.grammar import Symbol, Word
from worked.engines.grammar_lines import Typed
from worked.errors import Fault, Refusal, quoted

MOST_SYMBOLS = 64

_EMPTY = {"ε", "ϵ", "epsilon", "Epsilon", "EPSILON", "\\epsilon", "\\varepsilon", "''", '""'}
_EMPTY_IF_ALONE = _EMPTY | {"λ", "Λ", "\\lambda", "eps", "ɛ", "Є", "є", "∈", "∊", "∅"}
_IS_A_LETTER = re.compile(r"[^\W\d_](?:_?\d{1,3}|[₀-₉]{1,3}|['′’]{1,3})?").fullmatch  # A, S0, A_1, S'
_HAS_A_PROBABILITY = re.compile(r"(?<![^\W_])\.\d|(?<!\d)(?:0[.,]\d|1\.0+(?!\d))|[¼-¾⅐-⅞]").search
_QUOTE_IT = "put it in quotes if it is a word"


def _folded(name: str) -> str:
    return name.casefold().replace("-", "").replace("_", "")


class Symbols:
    def __init__(self, typed: Sequence[Typed]) -> None:
        self.typed = typed
        self.lefts = {rule.left for rule in typed}
        self.is_bnf = all(re.fullmatch("<.+>", left) for left in self.lefts)
        self.warnings: dict[str, Fault] = {}
        self.has_letters = all(map(_IS_A_LETTER, self.lefts))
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

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {_folded(left): left for left in sorted(self.lefts) if len(left) > 1}

    def _letters(self, rule: Typed) -> Sequence[Symbol]:
        run = rule.right[0] if rule.right else None
        return self._cut(run) if isinstance(run, str) and run not in _EMPTY_IF_ALONE else rule.right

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
            self._warn("", "a blank right side is read as an empty rule; write ε if that is meant", rule)
        if not self.is_bnf and lefts.issuperset(typed):
            return tuple(typed)
        empty = _EMPTY if len(typed) > 1 else _EMPTY_IF_ALONE
        kept = [symbol for symbol in typed if symbol in lefts or symbol not in empty]
        return tuple([self._judged(symbol, rule, len(kept) > 1) for symbol in kept])

    def _judged(self, symbol: Symbol, rule: Typed, has_company: bool) -> Symbol:
        if isinstance(symbol, Word):
            return symbol
        if symbol in self.lefts:
            return self.category(symbol)
        if not symbol.isalnum() or not symbol.isascii():
            self._refuse_marks(symbol, has_company)
        if (self.is_bnf and re.fullmatch("<.+>", symbol)) or (has_company and symbol[0].isupper()):
            advice = f"give it a rule, mend its spelling, or {_QUOTE_IT}"
            self._warn(symbol, f"{quoted(symbol)} is read as a category but has no rule; {advice}", rule)
            return self.category(symbol)
        if symbol not in self.warnings and (advice := self._doubt(symbol, rule, has_company)):
            self._warn(symbol, f"{quoted(symbol)} is read as a word; {advice}, or {_QUOTE_IT}", rule)
        return Word(symbol)

    def _refuse_marks(self, symbol: str, has_company: bool) -> None:
        if has_company or not symbol[0].isdigit():
            self._refuse_a_probability(symbol)
        if len(symbol) > 1 and symbol[-1] in ",;" and has_company:
            raise Refusal(f"{quoted(symbol)} seems to be one of a list; put | between alternatives, or quote the word")
        if symbol.lstrip("([{").rstrip(")]}*+?") in self.lefts:
            raise Refusal(
                f"{quoted(symbol)} seems to make a category optional or repeated; write out each alternative, "
                "or put spaces around marks that are words"
            )

    @staticmethod
    def _refuse_a_probability(symbol: Symbol) -> None:
        if isinstance(symbol, str) and _HAS_A_PROBABILITY(symbol):
            advice = f"write that last, like [0.5], with | before the next alternative, or {_QUOTE_IT}"
            raise Refusal(f"{quoted(symbol)} seems to hold a probability; {advice}")

    def _doubt(self, word: str, rule: Typed, has_company: bool) -> str:
        """What to do if this word was meant as something else."""
        may_be_a_category = has_company or not word.islower()
        if may_be_a_category and (meant := self._spellings.get(_folded(word), rule.left)) != rule.left:
            return f"spell it {meant} for the category"
        if not word[1:].islower() and self._is_a_run(word):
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
            return not self.lefts.isdisjoint(self._cut(word)[1:])
        return any(word[:size] in self.lefts for size in self._sizes) and self.lefts.issuperset(self._cut(word))

    @cached_property
    def _has_other_letters(self) -> bool:
        return any("d" in rule.right or "f" in rule.right for rule in self.typed)

    def _warn(self, symbol: str, message: str, rule: Typed) -> None:
        self.warnings.setdefault(symbol, Fault(message, line=rule.line))
