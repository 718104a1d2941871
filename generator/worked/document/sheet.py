"""A whole page or paper, for one student."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from worked.document.blocks import Blocks
from worked.document.problem import Passage, Problem
from worked.document.question import Question

SheetType = Literal["page", "practice", "exam"]
View = Literal["questions", "answers", "solutions", "scheme"]
PageSize = Literal["a4", "letter"]

_FRACTIONS = {Fraction(0): "", Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}


def marks_text(marks: Fraction) -> str:
    """`2½`. Marks come in halves, unless one of a question's answers is worth less than that."""
    whole, rest = divmod(marks, 1)
    if rest not in _FRACTIONS:
        return f"{float(marks):.2f}".rstrip("0")
    return (str(whole) if whole or not rest else "") + _FRACTIONS[rest]


@dataclass(frozen=True)
class Section:
    questions: tuple[Question, ...]
    title: str = ""
    intro: Blocks = ()
    answer_any: int | None = None

    @property
    def problems(self) -> list[Problem]:
        return [problem for question in self.questions for problem in question.problems()]

    @property
    def marks(self) -> Fraction:
        return sum((question.marks for question in self.questions[: self.answer_any]), Fraction(0))

    @property
    def instruction(self) -> str:
        if not self.answer_any:
            return ""
        return f"Answer any {self.answer_any} of these {len(self.questions)} questions."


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
    paper: PageSize = "a4"
    intro: Blocks = ()
    shows_marks: bool = False
    student: Student | None = None
    code: Code = NO_CODE  # the same on a paper and on its key
    is_specimen: bool = False  # an exam whose draws are neither secret nor locked

    @property
    def problems(self) -> list[Problem]:
        return [problem for section in self.sections for problem in section.problems]

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(warning for problem in self.problems for warning in problem.warnings))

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
            return f"Question {problem.number}{problem.letters}"
        return f"Example {problem.number}{problem.letters}" if len(self.problems) > 1 else "Worked example"

    def passages(self, problem: Problem) -> list[Passage]:
        """A passage has no heading where the problem's own would say the same."""
        implied = "final" if self.view == "answers" else "" if self.type == "page" else "question"
        return [passage._replace(heading="") if passage.role == implied else passage for passage in problem.passages]

    def worth(self, problem: Problem) -> str:
        if not self.shows_marks:
            return ""
        return f"{marks_text(problem.marks)} mark{'s' if problem.marks > 1 else ''}"
