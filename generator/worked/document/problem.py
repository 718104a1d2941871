"""A solved problem: its sections, steps and typed answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from worked.document.blocks import Block, Blocks, Paragraph
from worked.document.inline import Text, joined, plain
from worked.maths.expressions import Formula
from worked.maths.numbers import Number, Value
from worked.maths.trees import Tree

Data: TypeAlias = Number | bool | str | Tree | Sequence["Data"] | Mapping[str, "Data"] | None


Role = Literal["result", "working", "teaching"]


class Line(NamedTuple):
    """A marker looks for the results. Working shows how one is reached, and teaching why."""

    role: Role
    block: Block


@dataclass(frozen=True)
class Step:
    title: Text
    lines: tuple[Line, ...]
    marks: Fraction | None = None

    @property
    def blocks(self) -> Blocks:
        return tuple(line.block for line in self.lines)


class Cause(NamedTuple):
    name: str
    feedback: Text
    is_convention: bool  # right in another course, and so not called wrong


@dataclass(frozen=True)
class Slip:
    """A wrong value of one part of the answer. Its causes give the same values in every part; conventions are first."""

    causes: tuple[Cause, ...]
    value: Value
    shown: Text
    tolerance: Fraction
    earned: Fraction  # the problem's marks that are still given for the method
    credit: Fraction  # the share of this part's weight that the value keeps
    option: int | None = None  # the option of a choice that has this value

    @property
    def name(self) -> str:
        return self.causes[0].name

    @property
    def is_convention(self) -> bool:
        return self.causes[0].is_convention

    @property
    def feedback(self) -> Text:
        return joined((cause.feedback for cause in self.causes), " Or: ")

    @property
    def cause(self) -> Text:
        """The feedback, which for a convention first says that it is one."""
        return plain("Another convention, not a mistake. ") + self.feedback if self.is_convention else self.feedback


def _with_every_cause(slips: Sequence[Slip]) -> Slip:
    return replace(slips[0], causes=tuple(dict.fromkeys(cause for slip in slips for cause in slip.causes)))


@dataclass(frozen=True)
class Part:
    """One number, or one yes or no, that a student writes down. `shown` is the value alone."""

    label: Text
    value: Value | bool
    shown: Text
    weight: int = 1  # its share of the marks, where answers are marked and steps are not
    tolerance: Fraction = Fraction(0)
    slips: tuple[Slip, ...] = ()
    is_telltale: bool = False  # its label would give away part of the answer

    @property
    def wrong_values(self) -> list[Slip]:
        """Each once, with all that can cause it, for whatever sees this part alone."""
        values = dict.fromkeys(slip.value for slip in self.slips)
        return [_with_every_cause([slip for slip in self.slips if slip.value == value]) for value in values]


@dataclass(frozen=True)
class Answer:
    """`parts` are those pieces of it that a machine can mark. A tree or a chart has none."""

    name: str
    value: Data
    parts: tuple[Part, ...] = ()


class Passage(NamedTuple):
    role: Literal["question", "given", "find", "options", "formula", "solution", "final", "note", "mistakes", "room"]
    heading: str
    blocks: Blocks
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Problem:
    id: str
    kind: str
    copy_of: str = ""  # the id that its author gave, which all its copies share
    kind_title: str = ""
    kind_formulas: tuple[Formula, ...] = ()  # all that its kind teaches, used here or not
    number: int = 1
    title: str = ""
    marks: Fraction = Fraction(1)
    digits: int = 4
    inputs: Mapping[str, Data] = field(default_factory=dict)
    question: Blocks = ()
    restated: Blocks = ()  # the part of Given that repeats the question
    given: Blocks = ()
    to_find: Blocks = ()
    own_wording: bool = False  # the author wrote the question, so it may lack the numbers or the task
    options: tuple[Text, ...] = ()
    right_option: int | None = None
    formula: Blocks = ()
    steps: tuple[Step, ...] = ()
    answers: tuple[Answer, ...] = ()
    final: Blocks = ()
    note: Blocks = ()
    mistakes: Blocks = ()
    room: Blocks = ()
    warnings: tuple[str, ...] = ()
    omissions: tuple[str, ...] = ()  # an error for each piece of data that is too long for Given to hold whole

    @property
    def parts(self) -> list[Part]:
        return [part for answer in self.answers for part in answer.parts]

    @property
    def offered_slips(self) -> list[Slip]:
        """The mistakes behind each wrong option that has any."""
        return [slip for option in range(len(self.options)) if (slip := self.slip_behind(option))]

    def slip_behind(self, option: int) -> Slip | None:
        slips = [slip for part in self.parts for slip in part.slips if slip.option == option]
        return _with_every_cause(slips) if slips else None

    @property
    def passages(self) -> list[Passage]:
        """The sections that this view holds, in the order they are printed."""
        passages = [
            Passage("question", "Question", self.question),
            Passage("given", "Given", self.restated + self.given),
            Passage("find", "To find", self.to_find),
            Passage("options", "Choose one", lettered(self.options)),
            Passage("formula", "Formula and why it applies", self.formula),
            Passage("solution", "Solution", (), self.steps),
            Passage("final", "Final answer", self.final),
            Passage("note", "Note", self.note),
            Passage("mistakes", "Common mistakes", self.mistakes),
            Passage("room", "", self.room),
        ]
        return [passage for passage in passages if passage.blocks or passage.steps]


def option_letter(index: int) -> str:
    return f"({chr(ord('a') + index)})"


def lettered(options: Sequence[Text]) -> Blocks:
    return tuple(Paragraph(plain(option_letter(i) + "\u2002") + option) for i, option in enumerate(options))
