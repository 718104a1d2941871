"""From a finished run to the problem that the document holds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from typing import Any

from worked.document.blocks import Block, Blocks, Equation, Paragraph, Space
from worked.document.inline import NO_TEXT, Math, capitalised, joined, math, plain
from worked.document.problem import Answer, Problem, Step, option_letter
from worked.document.responses import Choice, FreeText, Markable, Quantity, Words
from worked.errors import Fault
from worked.kit.kind import Found
from worked.kit.marking import marked_responses
from worked.kit.marks import split_marks
from worked.kit.options import Options, response_offered
from worked.kit.task import Task, found, markables_in
from worked.kit.wording import formulas, side_by_side
from worked.kit.work import Work, record_of
from worked.maths.chains import statement
from worked.maths.numbers import value_of


def solved(task: Task, heading: Problem, offered: Options | None = None) -> tuple[Problem, list[Fault], list[Fault]]:
    """`heading`, which has the id, marks and any wording of the author's, with its solution; warnings; omissions."""
    work = task.run(explains=True)
    task.kind.conclude(work)
    record = record_of(work)
    shares = split_marks(heading.marks, [draft.weight for draft in record.steps])
    wanted = joined((g.reword(work) if g.reword else work.text(g.wording) for g in work.asked), last=" and ")
    marked = iter(marked_responses(task, work, heading.marks, shares, offered))
    results = [found(work, asked) for asked in work.asked]
    answers = tuple(
        Answer(asked.name, result.value, tuple(islice(marked, len(markables_in(result)))), _has_free_text(result))
        for asked, result in zip(work.asked, results, strict=True)
    )
    final = tuple(_final(results, task.digits))
    problem = replace(
        heading,
        question=heading.question or (Paragraph(record.question + "Find " + wanted + "."),),
        own_wording=bool(heading.question),
        restated=tuple(record.restated),
        given=tuple(record.givens),
        to_find=(Paragraph(capitalised(wanted) + "."),),
        formula=(
            *([formulas(*record.formulas, constants=record.constants)] if record.formulas else []),
            *record.reasons,
        ),
        steps=tuple(Step(d.title, tuple(d.lines), share) for d, share in zip(record.steps, shares, strict=True)),
        answers=answers,
        final=(*final, *([Paragraph(joined(record.conclusions, " "))] if record.conclusions else [])),
        # The room goes by the marks: the length of the solution could hint at the answer.
        room=(*record.room, Space(min(3 + int(2 * heading.marks), 22))),
    )
    return (_with_options(problem, work, offered) if offered else problem), record.warnings, record.omissions


def _has_free_text(result: Found) -> bool:
    return not markables_in(result) or any(isinstance(response, FreeText) for response in result.responses)


def stated(numbers: Sequence[Quantity], digits: int) -> Equation:
    return Equation(side_by_side(Math.of(statement(q.name, value_of(q.value), digits)) for q in numbers))


def _blocks_of(result: Found) -> Blocks:
    return tuple(result.blocks()) if callable(result.blocks) else result.blocks


def _final(results: Sequence[Found], digits: int) -> Iterator[Block]:
    items: list[Block | Markable] = [item for result in results for item in _blocks_of(result) or markables_in(result)]
    for are_numbers, run in groupby(items, lambda item: isinstance(item, Quantity)):
        listed = list(run)
        if are_numbers:
            yield stated([item for item in listed if isinstance(item, Quantity)], digits)
        for item in listed:
            if isinstance(item, Choice):
                yield Paragraph(item.label + f" {item.right.capitalize()}.")
            elif isinstance(item, Words):
                yield Paragraph(capitalised(item.stated(item.right, digits)) + ".")
            elif not isinstance(item, Quantity):
                yield item


def _with_options(problem: Problem, work: Work[Any], offered: Options) -> Problem:
    response, prompt = response_offered(offered, work), NO_TEXT
    if isinstance(response, Choice):
        prompt = response.label
    elif isinstance(response, Words):
        prompt = plain("Which of these is ") + response.label + "?"
    elif sum(not isinstance(marked.response, Words) for marked in problem.responses) > 1:
        prompt = plain("Which of these statements is true?")
    # The options may cover only one of the things that would be asked for in writing.
    scene = (Paragraph(record_of(work).question),) if prompt and not problem.own_wording else problem.question
    return replace(
        problem,
        question=(*scene, Paragraph(prompt)) if prompt else scene,
        options=tuple(map(math, offered.statements)),
        right_option=offered.right,
        final=(Paragraph(plain(f"Option {option_letter(offered.right)}.")), *problem.final),
        room=(),
    )
