"""A solved problem: its sections, steps and typed answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from worked.document.blocks import Block, Blocks, Paragraph
from worked.document.inline import Text, plain
from worked.document.marking import Marked, WrongAnswer, with_every_cause
from worked.maths.expressions import Formula
from worked.maths.numbers import Number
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


@dataclass(frozen=True)
class Answer:
    """`responses` are those pieces of it that a machine can mark."""

    name: str
    value: Data
    responses: tuple[Marked, ...] = ()
    has_free_text: bool = False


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
    letters: str = ""  # of a part, such as (b)(ii)
    title: str = ""
    marks: Fraction = Fraction(1)
    digits: int = 4
    inputs: Mapping[str, Data] = field(default_factory=dict)
    shared: Blocks = ()  # the data of the question that it is a part of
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
    def responses(self) -> list[Marked]:
        return [marked for answer in self.answers for marked in answer.responses]

    @property
    def mistaken_options(self) -> list[WrongAnswer]:
        """The mistakes behind each wrong option that has any."""
        return [wrong for option in range(len(self.options)) if (wrong := self.mistake_behind(option))]

    def mistake_behind(self, option: int) -> WrongAnswer | None:
        alike = [wrong for marked in self.responses for wrong in marked.wrong_answers if wrong.option == option]
        return with_every_cause(alike) if alike else None

    @property
    def passages(self) -> list[Passage]:
        """The sections that this view holds, in the order they are printed."""
        passages = [
            Passage("question", "Question", self.shared + self.question),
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
