"""Each problem's different variants, gathered from the papers of a whole class."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from worked.document.problem import Passage, Problem
from worked.document.question import Question
from worked.document.sheet import Document, Section, View
from worked.document.views import cut


@dataclass(frozen=True)
class BankItem:
    problem: Problem
    holder: str  # the first set or student that was dealt it; never to be printed

    def passages(self, view: View) -> list[Passage]:
        """A question with no room to write in, or what another view adds to it."""
        alone = Question((replace(self.problem, shared=()),), self.problem.shared)
        (problem,) = cut(Document("", (Section((alone,)),)), view).problems
        asked = ("question", "given", "find", "options")
        return [
            passage._replace(heading="") if passage.role == "question" else passage
            for passage in problem.passages
            if passage.role != "room" and (passage.role in asked) == (view == "questions")
        ]


@dataclass(frozen=True)
class Bank:
    course: str
    title: str
    problems: dict[str, list[BankItem]]  # by the id that the author gave


def gathered(documents: Iterable[Document]) -> Bank:
    """The order of a roster changes nothing. Choices that differ only in their options are one variant."""
    course = title = ""
    found: dict[str, dict[str, BankItem]] = {}
    for document in documents:
        course, title = document.course or document.course_code, document.title
        questions = (question for section in document.sections for question in section.questions)
        for problem in (problem for question in questions for problem in question.problems(stand_alone=True)):
            variant = BankItem(problem, document.student.id if document.student else "")
            alike, inputs = found.setdefault(problem.copy_of, {}), repr(problem.inputs)
            alike[inputs] = min(alike.get(inputs, variant), variant, key=_place)
    return Bank(course, title, {name: sorted(alike.values(), key=_place) for name, alike in found.items()})


def _place(variant: BankItem) -> tuple[int, str, int]:
    return len(variant.holder), variant.holder, variant.problem.number
