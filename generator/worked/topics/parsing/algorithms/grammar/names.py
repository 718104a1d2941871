"""The symbols of a typed grammar, and which of them another may be a slip for."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cached_property

from worked.topics.parsing.algorithms.grammar.labels import is_usual_label
from worked.topics.parsing.algorithms.grammar.lines import Typed
from worked.topics.parsing.algorithms.grammar.rules import Symbol, Word

IS_A_LETTER = re.compile(r"[^\W\d_](?:_?\d{1,3}|[₀-₉]{1,3}|['′’]{1,3})?").fullmatch  # A, S0, A_1, S'


def _folded(name: str) -> str:
    return name.casefold().replace("-", "").replace("_", "")


def _is_phrase(folded: str) -> bool:
    return folded[1:].endswith("p")


class Names:
    def __init__(self, typed: Sequence[Typed]) -> None:
        self.typed = typed
        self.lefts = {rule.left for rule in typed}

    def respelt(self, symbol: str) -> str:
        """The category that differs from this symbol only in letter case or hyphens."""
        return self._spellings.get(_folded(symbol), "")

    def resembled(self, category: str) -> str:
        """The symbol that this one may be a slip for: `Np` for `NP`, or `N` for a `Noun` that no rule uses."""
        folded = _folded(category)
        if alike := self.respelt(category) or (len(folded) > 1 and self._words.get(folded)):
            return alike
        # A fragment with no rule for PP leaves P unused, and that is no slip.
        unused = [name for name in self._unused if name[0] == folded[:1] and _is_phrase(name) == _is_phrase(folded)]
        if close := get_close_matches(folded, unused, 1, 0.4):
            return self._unused[close[0]]
        if is_usual_label(category) or IS_A_LETTER(category):
            return ""
        swapped = [name for name in self._spellings if sorted(name) == sorted(folded)]
        close = swapped or get_close_matches(folded, self._spellings, 1, 0.75)
        return self._spellings[close[0]] if close else ""

    @cached_property
    def used(self) -> set[Symbol]:
        return {symbol for rule in self.typed for symbol in rule.right}

    @cached_property
    def _unused(self) -> dict[str, str]:
        unused = self.lefts - self.used - {"S", self.typed[0].left}
        return {_folded(left) or left: left for left in sorted(unused)}

    @cached_property
    def _words(self) -> dict[str, str]:
        texts = (symbol.text if isinstance(symbol, Word) else symbol for symbol in self.used - self.lefts)
        return {text: text for text in texts if text.islower()}

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {_folded(left): left for left in sorted(self.lefts) if len(left) > 1}
