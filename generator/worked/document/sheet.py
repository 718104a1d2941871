"""A whole page or paper, for one student."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from worked.document.blocks import Block, Blocks, with_inner
from worked.document.image import Image
from worked.document.problem import Passage, Problem
from worked.document.question import Question, Row, problems_in, rows_of
from worked.document.widths import ems_of

SheetType = Literal["page", "practice", "exam"]
View = Literal["questions", "answers", "solutions", "scheme"]
PageSize = Literal["a4", "letter"]

_FRACTIONS = {Fraction(0): "", Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}

_WIDEST_COLUMNS = 10  # ems
_IMPLIED = {
    "questions": ("question", "given", "options"),
    "answers": ("final",),
    "solutions": ("question",),
    "scheme": ("final", "solution", "mistakes"),
}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def marks_text(marks: Fraction) -> str:
    """`2½`. Marks come in halves, unless one of a question's answers is worth less than that."""
    whole, rest = divmod(marks, 1)
    if rest not in _FRACTIONS:
        return f"{float(marks):.2f}".rstrip("0")
    return (str(whole) if whole or not rest else "") + _FRACTIONS[rest]


def in_marks(marks: Fraction) -> str:
    return f"{marks_text(marks)} mark{'s' if marks > 1 else ''}"


@dataclass(frozen=True)
class Section:
    questions: tuple[Problem | Question, ...]
    title: str = ""
    intro: Blocks = ()
    answer_any: int | None = None

    @property
    def problems(self) -> list[Problem]:
        return [problem for question in self.questions for problem in problems_in(question)]

    @property
    def rows(self) -> list[list[Row]]:
        """Those of each question."""
        return list(map(rows_of, self.questions))

    @property
    def marks(self) -> Fraction:
        return sum((question.marks for question in self.questions[: self.answer_any]), Fraction(0))

    @property
    def instruction(self) -> str:
        if not (count := self.answer_any):
            return ""
        if count == len(self.questions):
            return "Answer all questions." if count > 1 else ""
        return (
            f"Answer any {_NUMBERS[count - 1] if count <= len(_NUMBERS) else count} question{'s' if count > 1 else ''}."
        )


@dataclass(frozen=True)
class Student:
    """Whom a paper is for: a line of the roster, or a lettered set."""

    id: str
    name: str = ""
    is_set: bool = False
    first_id: str = ""  # the id that the paper was handed out under, if it has changed since
    other_ids: tuple[str, ...] = field(default=(), compare=False)  # in the roster's other columns, such as Email


class Code(NamedTuple):
    """A key with a paper's code and revision always answers that paper."""

    letters: str = ""
    revision: int = 0  # how often it has been corrected

    def __str__(self) -> str:
        return f"{self.letters} rev {self.revision}" if self.revision else self.letters


NO_CODE = Code()


@dataclass(frozen=True)
class Document:
    title: str
    sections: tuple[Section, ...]
    type: SheetType = "page"
    view: View = "solutions"
    institution: str = ""
    course: str = ""
    course_code: str = ""
    exam: str = ""
    topic: str = ""
    date: str = ""
    time_allowed: str = ""
    details: Mapping[str, str] = field(default_factory=dict)
    logo: Image | None = None
    paper: PageSize = "a4"
    intro: Blocks = ()
    closing: Blocks = ()
    shows_marks: bool = False
    student: Student | None = None
    code: Code = NO_CODE  # the same on a paper and on its key
    is_specimen: bool = False  # an exam whose draws are neither secret nor locked

    @property
    def problems(self) -> list[Problem]:
        return [problem for section in self.sections for problem in section.problems]

    @property
    def standing_alone(self) -> list[Problem]:
        """The same, each with the words and data of the stems above it."""
        questions = (question for section in self.sections for question in section.questions)
        return [problem for question in questions for problem in problems_in(question, stand_alone=True)]

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(warning for problem in self.problems for warning in problem.warnings))

    @property
    def is_compact(self) -> bool:
        """Whether it is set in numbered rows, with marks at the right, and not under headings."""
        return self.view != "solutions"

    @cached_property
    def tag_names(self) -> list[str]:
        return list(dict.fromkeys(name for problem in self.problems for name in problem.tags))

    @cached_property
    def columns(self) -> dict[str, float]:
        """The heading of each column at the right of the rows, and its width in ems."""
        widths = {"Marks": 3.7} if self.shows_marks else {}
        for name in self.tag_names if self.view == "questions" else ():
            words = [name, *(", ".join(problem.tags.get(name, ())) for problem in self.problems)]
            widths[name] = round(min(max(map(ems_of, words)) * 1.1 + 0.9, 7), 1)
        return widths

    def beside_columns(self, problem: Problem) -> list[Passage]:
        """What a row holds, but for its room to work and what runs `under_columns`."""
        passages = [passage for passage in self.passages(problem) if passage.role != "room"]
        return [passages[0]._replace(blocks=passages[0].blocks[:1])] if self.under_columns(problem) else passages

    def under_columns(self, problem: Problem) -> Blocks:
        """Where many tags leave little room, all but a question's first paragraph takes the whole line."""
        if self.view != "questions" or sum(self.columns.values()) <= _WIDEST_COLUMNS:
            return ()
        return tuple(block for passage in problem.passages if passage.role != "room" for block in passage.blocks)[1:]

    @property
    def blocks(self) -> Iterator[Block]:
        yield from with_inner(self.intro + self.closing)
        for section in self.sections:
            yield from with_inner(section.intro)
            yield from with_inner(block for rows in section.rows for row in rows for block in row.problem.blocks)

    @property
    def images(self) -> list[Image]:
        """Each different one."""
        return list({block.name: block for block in (self.logo, *self.blocks) if isinstance(block, Image)}.values())

    def runs(self, rows: Sequence[Row]) -> list[list[Row]]:
        """A question's rows, in the runs that are each kept on one page: on a paper, each alternative."""
        runs: list[list[Row]] = []
        for row in rows:
            above = runs[-1][-1] if runs else None
            if not above or row.follows_or or above.problem.room or self.view != "questions":
                runs.append([])
            runs[-1].append(row)
        return runs

    def cells(self, row: Row) -> list[str]:
        """What stands in those columns. A stem leaves them to its parts."""
        said = [marks_text(row.problem.marks)] if self.shows_marks else []
        said += [", ".join(row.problem.tags.get(name, ())) for name in self.tag_names if self.view == "questions"]
        return ["" if row.is_stem else cell for cell in said]

    @property
    def marks(self) -> Fraction:
        return sum((section.marks for section in self.sections), Fraction(0))

    @property
    def breadcrumb(self) -> list[str]:
        course = " ".join(filter(None, [self.course_code, self.course]))
        return [crumb for crumb in (course, self.exam, self.topic) if crumb]

    @property
    def subtitle(self) -> str:
        """What this view is, where a sheet has several."""
        if self.type == "page" and self.view == "solutions":
            return ""
        return {"answers": "Answers", "solutions": "Worked solutions", "scheme": "Marking scheme"}.get(self.view, "")

    @property
    def facts(self) -> list[tuple[str, str]]:
        """The labelled facts in a paper's head."""
        facts = [
            *self.details.items(),
            ("Date", self.date),
            ("Time allowed", self.time_allowed),
            ("Total marks", marks_text(self.marks) if self.shows_marks else ""),
            ("Set", self.student.id if self.student and self.student.is_set else ""),
            ("Specimen", "not the numbers to hand out") if self.is_specimen else ("Paper code", str(self.code)),
        ]
        return [(label, value) for label, value in facts if value]

    @property
    def candidate(self) -> list[tuple[str, str]]:
        """Name and number: filled in from a roster, and otherwise blanks on an exam paper."""
        if self.student and not self.student.is_set:
            lines = [("Name", self.student.name), ("Number", self.student.id)]
            return [line for line in lines if line[1] or self.view == "questions"]
        return [("Name", ""), ("Number", "")] if (self.type, self.view) == ("exam", "questions") else []

    @property
    def footer(self) -> str:
        who = "" if not self.student else f"Set {self.student.id}" if self.student.is_set else self.student.id
        return " · ".join(
            filter(None, [self.title, self.subtitle, who, "Specimen" if self.is_specimen else str(self.code)])
        )

    def label(self, problem: Problem) -> str:
        """`Example 2` or `Question 2`."""
        if self.type != "page":
            return f"Question {problem.number}"
        return f"Example {problem.number}" if len(self.problems) > 1 else "Worked example"

    def passages(self, problem: Problem) -> list[Passage]:
        """A passage has no heading where the problem's own would say the same."""
        if (self.type, self.view) == ("page", "solutions"):
            return problem.passages
        implied = _IMPLIED[self.view]
        passages = [p._replace(heading="") if p.role in implied else p for p in problem.passages]
        # A marker looks at the answer first, and at the steps only if it is wrong.
        return sorted(passages, key=lambda passage: passage.role != "final") if self.view == "scheme" else passages

    def worth(self, holder: Problem | Section) -> str:
        return in_marks(holder.marks) if self.shows_marks else ""

    def beside(self, problem: Problem) -> str:
        """Its marks and tags, for a heading."""
        tags = (f"{name} {', '.join(values)}" for name, values in problem.tags.items())
        return " · ".join(filter(None, [self.worth(problem), *tags]))
