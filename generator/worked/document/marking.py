"""A response as it is marked: its weight, and each wrong answer that a named mistake gives."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from worked.document.inline import NO_TEXT, Text, joined, plain, uncapitalised
from worked.document.responses import Markable

_CONVENTION = plain("That is another convention, not a mistake.")


class Cause(NamedTuple):
    name: str
    done: Text  # what the student did, as the subject of a sentence
    rule: Text
    is_convention: bool  # right in another course, and so not called wrong
    carried_from: tuple[str, ...] = ()  # the earlier parts that it is made in, if it is only carried into this one
    for_marker: Text = NO_TEXT  # in place of `done`


@dataclass(frozen=True)
class WrongAnswer:
    """A wrong value of one response. Its causes give the same values in every response; conventions are first."""

    causes: tuple[Cause, ...]
    value: Any
    shown: Text
    tolerance: Fraction
    earned: Fraction  # the problem's marks that are still given for the method
    credit: Fraction  # the share of this response's weight that the value keeps
    option: int | None = None  # the option of a choice that has this value
    is_impossible: bool = False  # such as a probability above 1

    @property
    def name(self) -> str:
        return self.causes[0].name

    @property
    def is_convention(self) -> bool:
        return self.causes[0].is_convention

    @property
    def carried_from(self) -> tuple[str, ...]:
        return self.causes[0].carried_from

    @property
    def done(self) -> Text:
        return _any_of([cause.done for cause in self.causes])

    @property
    def for_marker(self) -> Text:
        return _any_of([cause.for_marker or cause.done for cause in self.causes])

    def told(self, value: Text) -> Text:
        """What was done, then its value, then the rule."""
        rules = [_CONVENTION] if self.is_convention else dict.fromkeys(c.rule for c in self.causes if c.rule)
        return joined([self.done + ("," if self.causes[1:] else "") + " gives " + value + ".", *rules], " ")

    @property
    def feedback(self) -> Text:
        """For a student who has just given this value."""
        return self.told(plain("this"))


def _any_of(deeds: Sequence[Text]) -> Text:
    return joined([deeds[0], *map(uncapitalised, deeds[1:])], ", or ")


def with_every_cause(alike: Sequence[WrongAnswer]) -> WrongAnswer:
    return replace(alike[0], causes=tuple(dict.fromkeys(cause for wrong in alike for cause in wrong.causes)))


@dataclass(frozen=True)
class Marked:
    response: Markable
    weight: int = 1  # its share of the marks, where answers are marked and steps are not
    tolerance: Fraction = Fraction(0)
    wrong_answers: tuple[WrongAnswer, ...] = ()

    @property
    def value(self) -> Any:
        return self.response.right

    @property
    def wrong_values(self) -> list[WrongAnswer]:
        """Each once, with all that can cause it, for whatever sees this response alone."""
        values = dict.fromkeys(wrong.value for wrong in self.wrong_answers)
        return [with_every_cause([wrong for wrong in self.wrong_answers if wrong.value == value]) for value in values]
