"""What a student writes down: a number, a choice, words in a sequence or a set, cells, or free text.

Each that a machine can mark has a `label`, its `right` value, and says how another value compares and is printed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from worked.document.inline import Styled, Text, math, plain
from worked.maths.chains import statement
from worked.maths.expressions import Sym
from worked.maths.numbers import Number, Value, value_of
from worked.maths.tolerance import tells_apart

MOST_CELLS_MARKED = 12


@dataclass(frozen=True)
class Quantity:
    """A count is marked exactly. If the name itself `reveals_answer`, it is never put on a blank."""

    name: Sym
    value: Number
    is_count: bool = False
    reveals_answer: bool = False
    ties: Sequence[Number] = ()  # other values that are right

    @property
    def label(self) -> Text:
        return math(self.name.latex)

    @property
    def right(self) -> Value:
        return value_of(self.value)

    def is_wrong(self, value: Value, digits: int, by_hand: Value | None = None) -> bool:
        return tells_apart(self.right, value, digits, by_hand)

    def are_alike(self, one: Value, other: Value, digits: int) -> bool:
        return one == other or not tells_apart(one, other, digits)

    def named(self, value: Value, digits: int) -> Text:
        return math(statement(self.name, value, digits))


class _Exact:
    reveals_answer: ClassVar[bool] = False

    def are_alike(self, one: object, other: object, digits: int) -> bool:
        return one == other


@dataclass(frozen=True)
class Choice(_Exact):
    """`label` is a question, and `right` one of the `options`."""

    label: Text
    right: str
    options: tuple[str, ...]

    def is_wrong(self, value: str, digits: int, by_hand: Any = None) -> bool:
        return value != self.right

    def named(self, value: str, digits: int) -> Text:
        return plain(f"the answer “{value}”")


def yes_or_no(question: Text, is_so: bool) -> Choice:
    return Choice(question, "yes" if is_so else "no", ("yes", "no"))


@dataclass(frozen=True)
class Words(_Exact):
    """A sequence, such as the tags of a sentence, or a set if it is not ordered.

    `label` names it, as "the next word" does. Any of `ties` is right too. `rivals` are likely wrong answers,
    to offer where mistakes give too few.
    """

    label: Text
    words: Sequence[str]
    ties: Sequence[Sequence[str]] = ()
    rivals: Sequence[Sequence[str]] = ()
    is_ordered: bool = True

    def usual(self, words: Sequence[str]) -> tuple[str, ...]:
        return tuple(words if self.is_ordered else sorted(set(words)))

    @property
    def right(self) -> tuple[str, ...]:
        return self.usual(self.words)

    @property
    def accepted(self) -> list[tuple[str, ...]]:
        return list(dict.fromkeys(map(self.usual, [self.words, *self.ties])))

    def is_wrong(self, value: tuple[str, ...], digits: int, by_hand: Any = None) -> bool:
        return value not in self.accepted

    def named(self, value: tuple[str, ...], digits: int) -> Text:
        return self._shown(value) + " as " + self.label if value else plain("nothing as ") + self.label

    def stated(self, value: tuple[str, ...]) -> Text:
        return self.label + " is " + (self._shown(value) if value else "empty")

    def _shown(self, value: tuple[str, ...]) -> Text:
        shown = " ".join(value) if self.is_ordered else "{" + ", ".join(value) + "}"
        return Text((Styled("emphasis", plain(shown)),))


@dataclass(frozen=True)
class Cells:
    """The numbers of a table, in the order of working. Only the last few are marked, as they rest on the rest."""

    numbers: Sequence[Quantity]

    @property
    def marked(self) -> Sequence[Quantity]:
        return self.numbers[-MOST_CELLS_MARKED:]


@dataclass(frozen=True)
class FreeText:
    """Whatever a person must mark, such as a tree or a proof."""


Markable = Quantity | Choice | Words
Response = Markable | Cells | FreeText
