"""A typed sentence as the words of a grammar."""

import re
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from unicodedata import normalize

from worked.errors import Fault, Refusal, nearest, quoted

MOST_WORDS = 200
EMPTY = frozenset({"ε", "ϵ", "epsilon", "Epsilon", "EPSILON", "\\epsilon", "\\varepsilon", "''", '""'})
EMPTY_IF_ALONE = EMPTY | {"λ", "Λ", "\\lambda", "eps", "ɛ", "Є", "є", "∈", "∊", "∅", "Ø", "\\Lambda"}

_CLOSING_MARKS = ".?!।。"
_IN_QUOTES = re.compile(r'[“"](.*)[”"][.?!]?', re.S).fullmatch
_PENN_BRACKETS = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}"}
_ATTACHED = re.compile(r"""([,;:?!()\[\]{}"“”+*/=]|['’]s\b|n['’]t\b)""")


def is_a_mark(word: str) -> bool:
    return not any(map(str.isalnum, word))


def _folded(word: str) -> str:
    folded = normalize("NFKC", word).casefold().replace("’", "'")
    return _PENN_BRACKETS.get(folded, folded)


class Lexicon:
    def __init__(self, words: Collection[str]) -> None:
        self.words = words

    def read_sentence(self, typed: str) -> tuple[str, ...]:
        """The words as the grammar spells them. A sentence may differ in letter case, and in where its marks stand."""
        if typed.strip() in EMPTY_IF_ALONE | {""} and typed.strip() not in self.words:
            return ()
        words = typed.split()
        if (inner := _IN_QUOTES(typed.strip())) and words[0] not in self.words:
            words = inner[1].split()
        if len(words) == 1 and words[0] not in self.words and self._is_of_letters:
            words = list(words[0])
        if words and not self._spelling(words[-1]) and (last := words[-1].rstrip(_CLOSING_MARKS)) != words[-1]:
            mark = words[-1][len(last) :]
            words[-1:] = [word for word in (last, (mark if mark in self.words else "")) if word]
        if not words:
            raise Refusal("the sentence has no word; write ε for the empty string")
        if len(words) <= MOST_WORDS:
            words = [piece for word in words for piece in self._pieces(word)]
        if len(words) > MOST_WORDS:
            raise Refusal(f"the sentence has {len(words):,} words, past the limit of {MOST_WORDS}")
        if unknown := dict.fromkeys(word for word in words if not self._spelling(word)):
            raise Refusal(Fault(self._unknown(word)) for word in list(unknown)[:10])
        return tuple(map(self._spelling, words))

    def read_word(self, typed: str) -> str:
        if not (word := self._spelling(typed)):
            raise Refusal(self._unknown(typed))
        return word

    def _pieces(self, typed: str) -> list[str]:
        """`Today,` is two words if the grammar has both."""
        if self._spelling(typed):
            return [typed]
        pieces = [piece for piece in _ATTACHED.split(typed) if piece]
        return pieces if all(map(self._spelling, pieces)) else [typed]

    @cached_property
    def _is_of_letters(self) -> bool:
        return all(len(word) == 1 for word in self.words)

    @cached_property
    def _alike(self) -> dict[str, list[str]]:
        alike = defaultdict(list)
        for word in self.words:
            alike[_folded(word)].append(word)
        return alike

    def _spelling(self, typed: str) -> str:
        alike = [typed] if typed in self.words else self._alike.get(_folded(typed), [])
        return alike[0] if len(alike) == 1 else ""

    def _unknown(self, word: str) -> str:
        advice = nearest(word, self.words) if self.words else "it has no words at all"
        if len(word) > 1 and self.words and self._is_of_letters:
            advice = f"its words are all single letters, so quote {quoted(word)} in a rule if it is one word"
        return f"no rule of the grammar gives the word {quoted(word)}; add one, or mend the word ({advice})"
