"""A view removes what it must not show before any template sees it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from worked.document.blocks import Block, Blocks, Equation, Items, Paragraph, Table
from worked.document.chart import Chart
from worked.document.inline import Math, Text, plain
from worked.document.pictures import Bars
from worked.document.problem import Problem, Slip, Step, option_letter
from worked.document.sheet import Document, SheetType, View, marks_text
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

    sections = tuple(replace(section, problems=tuple(map(one, section.problems))) for section in document.sections)
    return replace(document, view=view, sections=sections, intro=() if view == "answers" else document.intro)


def _keeping(problem: Problem, *names: str, **changed: Any) -> Problem:
    """Only what is named goes through, so a field added later cannot leak into a paper."""
    kept = ("id", "kind", "number", "title", "marks", "digits", "inputs", *names)
    return Problem(**{name: getattr(problem, name) for name in kept}, **changed)


def _questions(problem: Problem) -> Problem:
    unsaid = ("restated", "to_find") if problem.own_wording else ()
    return _keeping(problem, "question", "given", "options", "room", *unsaid)


def _answers(problem: Problem) -> Problem:
    return _keeping(problem, "answers", "final", "right_option")


def _solutions(problem: Problem, warned: set[tuple[str, str]]) -> Problem:
    if problem.options:
        slips = problem.offered_slips
    else:
        fresh = [slip for slip in _slips(problem) if (problem.kind, slip.name) not in warned]
        slips = [slip for slip in fresh if not slip.is_convention][:MOST_MISTAKES_NOTED]
        slips += [slip for slip in fresh if slip.is_convention][:MOST_CONVENTIONS_NOTED]
    warned.update((problem.kind, slip.name) for slip in slips)
    notes = tuple((Paragraph(_note(slip)),) for slip in slips)
    steps = tuple(replace(step, marks=None) for step in problem.steps)
    return replace(problem, room=(), steps=steps, mistakes=(Items(notes),) if notes else ())


def _note(slip: Slip) -> Text:
    option = "" if slip.option is None else f", which is option {option_letter(slip.option)}"
    return slip.cause + (" There, " if slip.is_convention else " With this slip, ") + slip.shown + f"{option}."


def _scheme(problem: Problem) -> Problem:
    kept = ("question", "given", "options", "answers", "final", "right_option", "note")
    if problem.options:
        return _keeping(problem, *kept, mistakes=_expected_options(problem))
    steps = tuple(Step(step.title, _results(step.blocks), step.marks) for step in problem.steps)
    return _keeping(problem, *kept, steps=steps, mistakes=_expected_slips(problem))


def _results(blocks: Blocks) -> Blocks:
    """What a marker looks for in a step: its results, without the teaching."""
    return tuple(map(_shortened, (block for block in blocks if not isinstance(block, Paragraph | Bars)))) or blocks


def _shortened(block: Block) -> Block:
    if isinstance(block, Chart):
        return replace(block, moves=())
    if not isinstance(block, Equation) or len(block.math.links) <= 5:
        return block
    first, formula, numbers, *between, before_last, last = block.math.links
    if any(link.relation == ABOUT for link in between):
        before_last = Link(ABOUT, before_last.pieces)
    return Equation(Math((first, formula, numbers, before_last, last)))


def _slips(problem: Problem) -> list[Slip]:
    """Each mistake once: at the first part where no other gives its value, or else the first that it changes."""
    first: dict[str, Slip] = {}
    telling: dict[str, Slip] = {}
    for part in problem.parts:
        for slip in part.slips:
            first.setdefault(slip.name, slip)
            if sum(other.shown == slip.shown for other in part.slips) == 1:
                telling.setdefault(slip.name, slip)
    return sorted((first | telling).values(), key=lambda slip: slip.is_convention)


def _expected_options(problem: Problem) -> Blocks:
    """A choice shows no method, so a wrong one earns nothing."""
    none = plain(f"0 of {marks_text(problem.marks)}")
    rows = tuple((plain(option_letter(slip.option or 0)), slip.cause, none) for slip in problem.offered_slips)
    return _marker_table(rows)


def _expected_slips(problem: Problem) -> Blocks:
    rows = tuple(
        (slip.shown, slip.cause, plain(f"{marks_text(slip.earned)} of {marks_text(problem.marks)}"))
        for slip in _slips(problem)
    )
    return _marker_table(rows)


def _marker_table(rows: tuple[tuple[Text, ...], ...]) -> Blocks:
    return (Table((plain("If you see"), plain("The point missed"), plain("Give")), rows, "lwr"),) if rows else ()


_CUTS: dict[View, Callable[[Problem], Problem]] = {
    "questions": _questions,
    "answers": _answers,
    "scheme": _scheme,
}
