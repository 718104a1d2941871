"""A view removes what it must not show before any template sees it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from worked.document.blocks import Blocks, Items, Paragraph
from worked.document.inline import Text, joined, plain
from worked.document.mistakes import note_on, ways_to_go_wrong
from worked.document.problem import Problem, option_letter
from worked.document.question import with_each
from worked.document.scheme import answer_in_brief, expected_mistakes, marked_steps
from worked.document.sheet import Document, Section, SheetType, View
from worked.document.tag_totals import tag_totals
from worked.errors import WorkedError

MOST_MISTAKES_NOTED = 4
MOST_CONVENTIONS_NOTED = 2
VIEWS: tuple[View, ...] = ("questions", "answers", "solutions", "scheme")
USUAL_VIEWS: dict[SheetType, tuple[View, ...]] = {
    "page": ("solutions",),
    "practice": ("questions", "answers", "solutions"),
    "exam": ("questions", "solutions", "scheme"),
}
_FOR_MARKERS = (
    Paragraph(plain("A right answer by any sound method earns all its marks. Otherwise give those of the steps.")),
)


def cut(document: Document, view: View) -> Document:
    # A study page warns of each mistake once; on a sheet, every solution stands alone.
    warned: set[tuple[str, Text]] = set()
    has_prose = view in ("questions", "solutions")
    has_steps = any(problem.formula and not problem.options for problem in document.problems)

    def one(problem: Problem) -> Problem:
        if view != "solutions":
            return _CUTS[view](problem)
        return _solutions(problem, warned if document.type == "page" else set())

    def of_section(section: Section) -> Section:
        questions = tuple(with_each(question, one) for question in section.questions)
        return replace(section, questions=questions, intro=section.intro if has_prose else ())

    return replace(
        document,
        view=view,
        sections=tuple(map(of_section, document.sections)),
        intro=document.intro if has_prose else _FOR_MARKERS if view == "scheme" and has_steps else (),
        closing=tag_totals(document) if view == "scheme" else (),
    )


def _keeping(problem: Problem, *names: str, **changed: Any) -> Problem:
    """Only what is named goes through, so a field added later cannot leak into a paper."""
    kept = ("id", "kind", "place", "title", "marks", "tags", "digits", "inputs", *names)
    return Problem(**{name: getattr(problem, name) for name in kept}, **changed)


def _questions(problem: Problem) -> Problem:
    if problem.omissions:
        raise WorkedError(*problem.omissions)
    return _keeping(problem, "question", "options", "room", given=problem.on_paper)


def _answers(problem: Problem) -> Problem:
    return _keeping(problem, "answers", "right_options", final=_answer(problem) or _as_list(problem.points))


def _answer(problem: Problem) -> Blocks:
    """A model answer stays as its author set it out."""
    if problem.options:
        right = (plain(f"Option {option_letter(at)}. ") + problem.options[at] for at in problem.right_options)
        return (Paragraph(joined(right, "; ")),)
    return problem.final if problem.kind == "essay" else answer_in_brief(problem.final + problem.also_right)


def _as_list(points: tuple[Text, ...]) -> Blocks:
    return (Paragraph(joined(points, "; ")),) if points else ()


def _solutions(problem: Problem, warned: set[tuple[str, Text]]) -> Problem:
    if problem.options:
        noted = problem.mistaken_options
    else:
        ways = (wrong for wrong in ways_to_go_wrong(problem) if not wrong.carried_from)
        fresh = [wrong for wrong in ways if (problem.kind, wrong.done) not in warned]
        noted = [wrong for wrong in fresh if not wrong.is_convention][:MOST_MISTAKES_NOTED]
        noted += [wrong for wrong in fresh if wrong.is_convention][:MOST_CONVENTIONS_NOTED]
    warned.update((problem.kind, wrong.done) for wrong in noted)
    notes = tuple((Paragraph(note_on(wrong)),) for wrong in noted)
    steps = tuple(replace(step, marks=None) for step in problem.steps if step.lines)
    if points := tuple((Paragraph(point),) for point in problem.points):
        problem = replace(problem, meaning=(Paragraph(plain("A full answer covers:")), Items(points)))
    return replace(problem, room=(), steps=steps, mistakes=(Items(notes),) if notes else ())


def _scheme(problem: Problem) -> Problem:
    return _keeping(
        problem,
        *("answers", "right_options", "note"),
        final=_answer(problem),
        steps=() if problem.options else marked_steps(problem),
        mistakes=expected_mistakes(problem),
    )


_CUTS: dict[View, Callable[[Problem], Problem]] = {
    "questions": _questions,
    "answers": _answers,
    "scheme": _scheme,
}
