"""A view removes what it must not show before any template sees it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from worked.document.blocks import Block, Blocks, Equation, Items, Paragraph, Table
from worked.document.grid import Grid
from worked.document.inline import Math, Text, joined, plain
from worked.document.marking import WrongAnswer
from worked.document.problem import Line, Problem, Step, option_letter
from worked.document.sheet import Document, Section, SheetType, View, marks_text
from worked.errors import WorkedError
from worked.maths.chains import ABOUT, Link

MOST_MISTAKES_NOTED = 4
MOST_CONVENTIONS_NOTED = 2
VIEWS: tuple[View, ...] = ("questions", "answers", "solutions", "scheme")
USUAL_VIEWS: dict[SheetType, tuple[View, ...]] = {
    "page": ("solutions",),
    "practice": ("questions", "answers", "solutions"),
    "exam": ("questions", "solutions", "scheme"),
}


def cut(document: Document, view: View) -> Document:
    # A study page warns of each mistake once; on a sheet, every solution stands alone.
    warned: set[tuple[str, str]] = set()

    def one(problem: Problem) -> Problem:
        if view != "solutions":
            return _CUTS[view](problem)
        return _solutions(problem, warned if document.type == "page" else set())

    def of_section(section: Section) -> Section:
        questions = (question.with_each(one, keeps_data=view != "answers") for question in section.questions)
        return replace(section, questions=tuple(questions))

    sections = tuple(map(of_section, document.sections))
    return replace(document, view=view, sections=sections, intro=() if view == "answers" else document.intro)


def _keeping(problem: Problem, *names: str, **changed: Any) -> Problem:
    """Only what is named goes through, so a field added later cannot leak into a paper."""
    kept = ("id", "kind", "number", "title", "marks", "digits", "inputs", *names)
    return Problem(**{name: getattr(problem, name) for name in kept}, **changed)


def _questions(problem: Problem) -> Problem:
    if problem.omissions:
        raise WorkedError(*problem.omissions)
    unsaid = ("restated", "to_find") if problem.own_wording else ()
    return _keeping(problem, "question", "given", "options", "room", *unsaid)


def _answers(problem: Problem) -> Problem:
    return _keeping(problem, "answers", "final", "right_option")


def _solutions(problem: Problem, warned: set[tuple[str, str]]) -> Problem:
    if problem.options:
        noted = problem.mistaken_options
    else:
        fresh = [wrong for wrong in _ways_to_go_wrong(problem) if (problem.kind, wrong.name) not in warned]
        noted = [wrong for wrong in fresh if not wrong.is_convention][:MOST_MISTAKES_NOTED]
        noted += [wrong for wrong in fresh if wrong.is_convention][:MOST_CONVENTIONS_NOTED]
    warned.update((problem.kind, wrong.name) for wrong in noted)
    notes = tuple((Paragraph(_note(wrong)),) for wrong in noted)
    steps = tuple(replace(step, marks=None) for step in problem.steps)
    return replace(problem, room=(), steps=steps, mistakes=(Items(notes),) if notes else ())


def _note(wrong: WrongAnswer) -> Text:
    option = "" if wrong.option is None else f", which is option {option_letter(wrong.option)}"
    return wrong.cause + (" There, " if wrong.is_convention else " With this slip, ") + wrong.shown + f"{option}."


def _scheme(problem: Problem) -> Problem:
    kept = ("question", "given", "options", "answers", "final", "right_option", "note")
    if problem.options:
        return _keeping(problem, *kept, mistakes=_expected_options(problem))
    steps = tuple(Step(step.title, _results(step.lines), step.marks) for step in problem.steps)
    return _keeping(problem, *kept, steps=steps, mistakes=_expected_mistakes(problem))


def _results(lines: Sequence[Line]) -> tuple[Line, ...]:
    """A step with no result is marked on what it says."""
    return tuple(Line(role, _shortened(block)) for role, block in lines if role == "result") or tuple(lines)


def _shortened(block: Block) -> Block:
    if isinstance(block, Grid):
        return replace(block, moves=())
    if not isinstance(block, Equation) or len(block.math.links) <= 5:
        return block
    first, formula, numbers, *between, before_last, last = block.math.links
    if any(link.relation == ABOUT for link in between):
        before_last = Link(ABOUT, before_last.pieces)
    return Equation(Math((first, formula, numbers, before_last, last)))


def _ways_to_go_wrong(problem: Problem) -> list[WrongAnswer]:
    """Each wrong way of working once, shown with as few values as tell it from all the others."""
    ways: dict[str, dict[int, WrongAnswer]] = {}
    for index, marked in enumerate(problem.responses):
        for wrong in marked.wrong_answers:
            ways.setdefault(wrong.name, {})[index] = wrong
    told = [_told_apart(way, [other for other in ways.values() if other is not way], problem) for way in ways.values()]
    return sorted(told, key=lambda wrong: wrong.is_convention)


def _told_apart(
    way: Mapping[int, WrongAnswer], others: Sequence[Mapping[int, WrongAnswer]], problem: Problem
) -> WrongAnswer:
    def agreeing(among: Sequence[Mapping[int, WrongAnswer]], index: int) -> list[Mapping[int, WrongAnswer]]:
        shown = way[index].shown if index in way else None
        return [other for other in among if (other[index].shown if index in other else None) == shown]

    first = min(way, key=lambda index: len(agreeing(others, index)))
    shown, others = [way[first].shown], agreeing(others, first)
    for index, marked in enumerate(problem.responses):
        if len(agreeing(others, index)) < len(others):
            shown.append(way[index].shown if index in way else marked.response.label + " right")
            others = agreeing(others, index)
    return replace(way[first], shown=joined(shown, " and "))


def _expected_options(problem: Problem) -> Blocks:
    """A choice shows no method, so a wrong one earns nothing."""
    none = plain(f"0 of {marks_text(problem.marks)}")
    rows = tuple((plain(option_letter(wrong.option or 0)), wrong.cause, none) for wrong in problem.mistaken_options)
    return _marker_table(rows)


def _expected_mistakes(problem: Problem) -> Blocks:
    rows = tuple(
        (wrong.shown, wrong.cause, plain(f"{marks_text(wrong.earned)} of {marks_text(problem.marks)}"))
        for wrong in _ways_to_go_wrong(problem)
    )
    return _marker_table(rows)


def _marker_table(rows: tuple[tuple[Text, ...], ...]) -> Blocks:
    return (Table((plain("If you see"), plain("The point missed"), plain("Give")), rows, "lwr"),) if rows else ()


_CUTS: dict[View, Callable[[Problem], Problem]] = {
    "questions": _questions,
    "answers": _answers,
    "scheme": _scheme,
}
