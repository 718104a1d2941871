"""One student's document, from a sheet and that student's variants."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count

from worked.document.image import Image
from worked.document.sheet import NO_CODE, Code, Document, Section, Student
from worked.errors import Refusal, WorkedError
from worked.spec.authored import authored
from worked.spec.dealt import dealt
from worked.spec.ideas import idea_of
from worked.spec.sheets import Sheet
from worked.spec.solving import Solver
from worked.spec.units import Variant

SPECIMEN = "warning: these numbers are specimens; an exam's own are drawn in secret when it is built, or from your seed"
LOGO_WIDTH, LOGO_HEIGHT = 3, 1.8  # the most, in centimetres


@dataclass(frozen=True)
class Paper:
    """The variant of each unit, by id, that one student is dealt. A sheet with no class has no student."""

    student: Student | None
    variants: Mapping[str, Variant]
    code: Code = NO_CODE
    is_specimen: bool = False


def compose(sheet: Sheet, paper: Paper, *, explains: bool = True, bank_seed: str | None = None) -> Document:
    """The whole document. Unless it `explains`, its problems hold only inputs and answers.

    With a `bank_seed` it is for an export: each part is worked in full, and a bank's questions have their own ids.
    Unless that seed is empty, those that were not picked are drawn from it too.
    """
    notices = sheet.error(SPECIMEN).messages if paper.is_specimen else ()
    solver, numbers = Solver(sheet, explains, bank_seed is None, notices), count(1)
    sections: list[Section] = []
    messages: list[str] = []
    for section in sheet.sections:
        questions = []
        for one in dealt(section.entries, paper.variants, bank_seed):
            try:
                questions.append(solver.question(one, next(numbers)))
            except Refusal as refusal:
                messages += sheet.source.located(refusal.faults)
        keys = section.keys
        sections.append(
            Section(tuple(questions), keys.title, authored(keys.intro, "intro", sheet.images), keys.answer_any)
        )
    if messages:
        raise WorkedError(*messages)
    head = sheet.head
    kinds = list({problem.kind.name: problem.kind for problem in sheet.problems}.values())
    opens_with_idea = explains and head.type == "page" and len(kinds) == 1
    return Document(
        title=title_of(sheet),
        sections=tuple(sections),
        type=head.type,
        institution=head.institution,
        course=head.course,
        course_code=head.course_code,
        exam=head.exam,
        topic=topic_of(sheet),
        date=head.date,
        time_allowed=head.time_allowed,
        details=head.details,
        logo=_as_logo(sheet.images[head.logo_file]) if head.logo_file else None,
        paper=head.paper,
        intro=authored(head.intro, "intro", sheet.images) or (idea_of(kinds[0]) if opens_with_idea else ()),
        shows_marks=sheet.has_marks or head.type == "exam",
        student=paper.student,
        code=paper.code,
        is_specimen=paper.is_specimen,
    )


def _as_logo(image: Image) -> Image:
    scale = min(LOGO_WIDTH / image.width, LOGO_HEIGHT / image.height)
    return replace(
        image, width=round(image.width * scale, 2), height=round(image.height * scale, 2), description="Logo"
    )


def title_of(sheet: Sheet) -> str:
    titles = {problem.kind.title for problem in sheet.problems}
    usual = {"page": "Worked examples", "practice": "Practice sheet", "exam": "Examination"}[sheet.head.type]
    return sheet.head.title or (titles.pop() if len(titles) == 1 and sheet.head.type != "exam" else usual)


def topic_of(sheet: Sheet) -> str:
    topics = {problem.kind.topic for problem in sheet.problems}
    return sheet.head.topic or (topics.pop() if len(topics) == 1 and sheet.head.type != "exam" else "")
