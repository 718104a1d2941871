"""The keys of a sheet, of a section, and those that every problem takes."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, PlainValidator

from worked.document.sheet import PageSize, SheetType
from worked.errors import Fault, Refusal, quoted
from worked.kit.fields import Model, Names, Positive, choice, read_amount, read_count, reader, up_to
from worked.maths.numbers import DIGITS
from worked.maths.typed import read_number

MOST_MARKS = 1000
MOST_TAGS = 4
MOST_LINES = 30  # a page of handwriting


def _read_marks(typed: str) -> Fraction:
    return _in_halves(read_amount(typed), typed)


def _in_halves(marks: Fraction, typed: str) -> Fraction:
    if (2 * marks).denominator != 1 or not 0 <= marks <= MOST_MARKS:
        raise Refusal(f"expected whole or half marks up to {MOST_MARKS}, not {quoted(typed)}")
    return marks


def _read_room(typed: str) -> int | str:
    if typed.casefold() == "auto":
        return "auto"
    lines = 0 if typed.casefold() in ("none", "no", "false") else read_count(typed)
    if lines > MOST_LINES:
        raise Refusal(f"{lines} lines is past the limit of {MOST_LINES}, which is a page")
    return lines


def _read_step_marks(typed: object) -> list[Fraction] | dict[str, Fraction]:
    def share(text: object) -> Fraction:
        if not isinstance(text, str):
            raise Refusal("expected the marks of each step, as in [1, 2, 1] or {2: 3}")
        return _in_halves(read_number(text), text)

    if isinstance(typed, dict):
        return {step: share(marks) for step, marks in typed.items()}
    return list(map(share, typed if isinstance(typed, list) else [typed]))


def _checked_tags(tags: dict[str, list[str]]) -> dict[str, list[str]]:
    if len(tags) > MOST_TAGS or any(not name or name.casefold() == "marks" for name in tags):
        raise Refusal(f"a paper has room for {MOST_TAGS} tags, each with a name other than Marks; mend them")
    return {name: list(dict.fromkeys(values)) for name, values in tags.items() if values}


Marks = Annotated[Fraction, reader(_read_marks, numeric=True)]
Share = Annotated[Fraction, reader(lambda typed: _in_halves(read_number(typed), typed), numeric=True)]
Line = Annotated[str, reader(lambda typed: " ".join(typed.split()))]
Copies = Annotated[int, up_to(1000), Field(description="how many different draws of it to set")]
StepMarks = Annotated[
    list[Fraction] | dict[str, Fraction],
    PlainValidator(_read_step_marks, json_schema_input_type=list[float] | dict[str, float]),
]


class EntryKeys(Model):
    """What every entry of `problems` takes."""

    id: Line = Field("", description="the name that its draws hang on; by default the kind and a count")
    title: Line = Field("", description="a heading, as plain text")
    marks: Marks = Field(Fraction(1), description="whole or half marks")
    tags: Annotated[dict[Line, Names], AfterValidator(_checked_tags)] = Field(
        {}, description="columns beside the marks, such as {CO: 2, BL: L3}"
    )
    question: str = Field("", description="your own wording, in which {{ N }} stands for the input N")
    note: str = Field("", description="a remark printed under the solution, never on a question paper")


class GroupKeys(EntryKeys):
    """Those of `parts` or `either`. Any other key there is for the entries inside."""

    copies: Copies = 1


class BankKeys(EntryKeys):
    pick: Positive = Field(1, description="how many of the bank's questions each paper gets")

    def faults(self) -> Iterator[Fault]:
        for key in self.model_fields_set & {"question", "title", "note"}:
            yield Fault(f"a bank has no {key} of its own; put it on the bank's questions, or on a stem above", key)


class QuestionKeys(EntryKeys):
    kind: str = Field(description="the kind of problem; `worked kinds` lists them")
    room: Annotated[int | Literal["auto"], reader(_read_room, numeric=True)] | None = Field(
        None, description="lines of room to work, or `auto` to go by the marks; by default an exam has none"
    )


class ProblemKeys(QuestionKeys):
    find: Names = Field([], description="the answers to ask for; the steps follow it")
    digits: Annotated[int, up_to(15)] = Field(DIGITS, description="significant digits of a rounded value")
    copies: Copies = 1
    random: bool = Field(False, description="draw every input that is left out")
    showing: Names = Field([], description="teaching points that every draw must make")
    style: Annotated[Literal["written", "choice"], choice({"mcq": "choice", "multiple-choice": "choice"})] = Field(
        "written", description="`choice` offers the answer among the values of known mistakes"
    )
    step_marks: StepMarks = Field([], description="the marks of the steps: a list, or by a step's number or title")
    penalties: dict[str, Share] = Field({}, description="the marks that a named mistake loses")


class SectionKeys(Model):
    title: Line = Field("", description="the section's heading")
    intro: str = Field("", description="prose under the heading")
    answer_any: Positive | None = Field(None, description="how many of its questions to answer; by default all")
    problems: list[Any] = Field([], description="its problems")


class HeadKeys(Model):
    """What a file may say of itself, whether it holds one problem or many."""

    title: Line = Field("", description="the heading, as plain text")
    type: Annotated[SheetType, choice()] = Field("page", description="decides the views; an exam is never published")
    institution: Line = Field("", description="printed at the head of a paper")
    course: Line = Field("", description="the course's name")
    course_code: Line = Field("", description="the course's code")
    exam: Line = Field("", description="the exam's name, such as TEE")
    topic: Line = Field("", description="the chapter; by default that of its kinds")
    position: Positive | None = Field(None, description="its place among the topic's pages on the study site")
    date: Line = Field("", description="printed as typed")
    time_allowed: Line = Field("", description="printed as typed, such as 3 hours")
    details: dict[Line, Line] = Field({}, description="more facts for the head, such as {Semester: V}")
    logo_file: str = Field("", description="the path of a picture for the head")
    total_marks: Marks | None = Field(None, description="if given, the questions must add up to it")
    paper: Annotated[PageSize, choice({"us-letter": "letter"})] = Field("a4", description="the size of the page")
    intro: str = Field("", description="opening prose; a page of one kind has that kind's explanation by default")


class SheetKeys(HeadKeys):
    defaults: dict[str, Any] = Field({}, description="values for every problem that has the key")
    problems: list[Any] = Field([], description="the problems, in order")
    sections: list[Any] = Field([], description="in place of problems, for a paper in parts")
