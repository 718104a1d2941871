"""Each problem's different variants, gathered from the papers of a whole class."""

from collections.abc import Iterable
from dataclasses import dataclass

from worked.document.problem import Passage, Problem
from worked.document.sheet import Document, Section, View
from worked.document.views import cut


@dataclass(frozen=True)
class BankItem:
    problem: Problem
    holder: str  # the first set or student that was dealt it; never to be printed

    @property
    def tags(self) -> list[str]:
        """`CO-2`, in one word, since Anki parts tags at spaces."""
        return ["-".join(f"{name} {value}".split()) for name, values in self.problem.tags.items() for value in values]

    def passages(self, view: View) -> list[Passage]:
        """A question with no room to write in, or what another view adds to it."""
        (problem,) = cut(Document("", (Section((self.problem,)),)), view).problems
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
        for problem in document.standing_alone:
            variant = BankItem(problem, document.student.id if document.student else "")
            # A question that its author wrote has no inputs, but may be on the data of its stem.
            inputs = repr(problem.inputs or (problem.id, problem.question))
            alike = found.setdefault(problem.copy_of, {})
            alike[inputs] = min(alike.get(inputs, variant), variant, key=_place)
    return Bank(course, title, {name: sorted(alike.values(), key=_place) for name, alike in found.items()})


def _place(variant: BankItem) -> tuple[int, str, int]:
    return len(variant.holder), variant.holder, int(variant.problem.place[0])
