"""A solved problem: its sections, steps and typed answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from worked.document.blocks import Block, Blocks, Paragraph
from worked.document.grid import Grid
from worked.document.inline import Styled, Text, joined, plain, uncapitalised
from worked.document.marking import Marked, WrongAnswer, with_every_cause
from worked.document.widths import ems_of, without_commands
from worked.maths.expressions import Formula
from worked.maths.numbers import Number
from worked.maths.trees import Tree

Data: TypeAlias = Number | bool | str | Tree | Sequence["Data"] | Mapping[str, "Data"] | None

_LINE_EMS = 38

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
    cites: tuple[str, ...] = ()  # the earlier parts whose results it only takes over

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
    place: tuple[str, ...] = ("1",)  # its number, and the letters of a part
    title: str = ""
    marks: Fraction = Fraction(1)
    tags: Mapping[str, Sequence[str]] = field(default_factory=dict)
    digits: int = 4
    inputs: Mapping[str, Data] = field(default_factory=dict)
    question: Blocks = ()
    restated: Blocks = ()  # the part of Given that repeats the question
    given: Blocks = ()
    to_find: tuple[Paragraph, ...] = ()
    own_wording: bool = False  # the author wrote the question, so it may lack the numbers or the task
    options: tuple[Text, ...] = ()
    right_options: tuple[int, ...] = ()
    formula: Blocks = ()
    steps: tuple[Step, ...] = ()
    answers: tuple[Answer, ...] = ()
    final: Blocks = ()
    also_right: Blocks = ()  # what else a marker should accept
    meaning: Blocks = ()  # what is said of the final answer
    note: Blocks = ()
    mistakes: Blocks = ()
    room: Blocks = ()
    warnings: tuple[str, ...] = ()
    omissions: tuple[str, ...] = ()  # an error for each piece of data that is too long for Given to hold whole

    @property
    def number(self) -> str:
        """As it is printed: `3(b)(ii)`."""
        return "".join(self.place)

    @property
    def anchor(self) -> str:
        return "-".join(["problem", *(label.strip("()") for label in self.place)])

    @property
    def on_paper(self) -> Blocks:
        """Given, for a question paper. The author's own wording may lack the numbers or the task, so it adds them."""
        if not self.own_wording:
            return self.given
        task = () if self.options else (Paragraph(plain("To find: ") + uncapitalised(p.text)) for p in self.to_find)
        return (*self.restated, *self.given, *task)

    @property
    def points(self) -> tuple[Text, ...]:
        """An essay's marking points, which are steps with nothing in them."""
        return tuple(step.title for step in self.steps if not step.lines)

    @property
    def step_groups(self) -> list[tuple[list[Step], Blocks]]:
        """For a scheme, which sets steps beside their results. A grid has those around it beside it too."""
        groups: list[tuple[list[Step], Blocks]] = []
        for step in self.steps:
            steps, results = groups[-1] if groups else ([], ())
            blocks = (*results, *step.blocks)
            if groups and not (results and step.blocks) and (not blocks or isinstance(blocks[0], Grid)):
                groups[-1] = [*steps, step], blocks
            else:
                groups.append(([step], step.blocks))
        return groups

    @property
    def blocks(self) -> list[Block]:
        in_steps = (block for step in self.steps for block in step.blocks)
        return [*(block for passage in self.passages for block in passage.blocks), *in_steps]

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
            Passage("question", "Question", self.question),
            Passage("given", "Given", self.restated + self.given),
            Passage("find", "To find", self.to_find),
            Passage("options", "Options", lettered(self.options)),
            Passage("formula", "Formula and why it applies", self.formula),
            Passage("solution", "Solution", (), self.steps),
            Passage(
                "final",
                "Model answer" if self.kind == "essay" else "Final answer",
                self.final + self.also_right + self.meaning,
            ),
            Passage("note", "Note", self.note),
            Passage("mistakes", "Common mistakes", self.mistakes),
            Passage("room", "", self.room),
        ]
        return [passage for passage in passages if passage.blocks or passage.steps]


def option_letter(index: int) -> str:
    return f"({chr(ord('a') + index)})"


def lettered(options: Sequence[Text]) -> Blocks:
    """Short ones share a line."""
    listed = [plain(option_letter(index) + "\xa0") + option for index, option in enumerate(options)]
    widths = [ems_of(without_commands(option.words)) + 2 for option in listed]
    each = len(listed) if sum(widths) <= _LINE_EMS else 2 if 2 * max(widths) <= _LINE_EMS else 1
    listed = [Text((Styled("whole", option),)) for option in listed] if each > 1 else listed
    return tuple(Paragraph(joined(listed[at : at + each], "\u2002" * 4)) for at in range(0, len(listed), each or 1))
