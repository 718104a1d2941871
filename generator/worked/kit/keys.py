"""The keys of a sheet, of a section, and those that every problem takes."""

from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import Field

from worked.document.sheet import PageSize, SheetType
from worked.errors import Refusal, quoted
from worked.kit.fields import Model, Names, Positive, choice, read_amount, read_count, reader, up_to
from worked.maths.numbers import DIGITS

MOST_MARKS = 1000
MOST_LINES = 30  # a page of handwriting


def _read_marks(typed: str) -> Fraction:
    marks = read_amount(typed)
    if (2 * marks).denominator != 1 or marks > MOST_MARKS:
        raise Refusal(f"expected whole or half marks up to {MOST_MARKS}, not {quoted(typed)}")
    return marks


def _read_room(typed: str) -> int:
    lines = 0 if typed.casefold() in ("none", "no", "false") else read_count(typed)
    if lines > MOST_LINES:
        raise Refusal(f"{lines} lines is past the limit of {MOST_LINES}, which is a page")
    return lines


Marks = Annotated[Fraction, reader(_read_marks, numeric=True)]
Line = Annotated[str, reader(lambda typed: " ".join(typed.split()))]


class ProblemKeys(Model):
    kind: str = Field(description="the kind of problem; `worked kinds` lists them")
    id: Line = Field("", description="the name that its draws hang on; by default the kind and a count")
    title: Line = Field("", description="a heading, as plain text")
    marks: Marks = Field(Fraction(1), description="whole or half marks")
    find: Names = Field([], description="the answers to ask for; the steps follow it")
    question: str = Field("", description="your own wording, in which {{ N }} stands for the input N")
    note: str = Field("", description="a remark printed under the solution, never on a question paper")
    digits: Annotated[int, up_to(15)] = Field(DIGITS, description="significant digits of a rounded value")
    room: Annotated[int, reader(_read_room, numeric=True)] | None = Field(
        None, description="lines of room to work on a question paper, or 0 for none; by default it goes by the marks"
    )
    copies: Annotated[int, up_to(1000)] = Field(1, description="how many different draws of it to set")
    random: bool = Field(False, description="draw every input that is left out")
    showing: Names = Field([], description="teaching points that every draw must make")
    style: Annotated[Literal["written", "choice"], choice({"mcq": "choice", "multiple-choice": "choice"})] = Field(
        "written", description="`choice` offers the answer among the values of known mistakes"
    )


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
    total_marks: Marks | None = Field(None, description="if given, the questions must add up to it")
    paper: Annotated[PageSize, choice({"us-letter": "letter"})] = Field("a4", description="the size of the page")
    intro: str = Field("", description="opening prose; a page of one kind has that kind's explanation by default")


class SheetKeys(HeadKeys):
    defaults: dict[str, Any] = Field({}, description="values for every problem that has the key")
    problems: list[Any] = Field([], description="the problems, in order")
    sections: list[Any] = Field([], description="in place of problems, for a paper in parts")
