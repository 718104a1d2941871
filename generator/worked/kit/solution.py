"""From a finished run to the problem that the document holds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from typing import Any

from worked.document.blocks import Block, Blocks, Equation, Paragraph, Space
from worked.document.inline import Math, Text, joined, math, plain
from worked.document.problem import Answer, Problem, Step, option_letter
from worked.errors import Fault
from worked.kit.kind import Found, Quantity, Verdict
from worked.kit.marking import marked_parts
from worked.kit.marks import split_marks
from worked.kit.options import YES_OR_NO, Options, check_options
from worked.kit.task import Task, found, verdicts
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
    marked = iter(marked_parts(task, work, heading.marks, shares, offered))
    results = [found(work, asked) for asked in work.asked]
    answers = tuple(
        Answer(asked.name, result.value, tuple(islice(marked, len(result.parts))))
        for asked, result in zip(work.asked, results, strict=True)
    )
    final = tuple(_final(results, task.digits))
    problem = replace(
        heading,
        question=heading.question or (Paragraph(record.question + "Find " + wanted + "."),),
        own_wording=bool(heading.question),
        restated=tuple(record.restated),
        given=tuple(record.givens),
        to_find=(Paragraph(_capitalised(wanted) + "."),),
        formula=(
            *([formulas(*record.formulas, constants=record.constants)] if record.formulas else []),
            *record.reasons,
        ),
        steps=tuple(Step(d.title, tuple(d.lines), share) for d, share in zip(record.steps, shares, strict=True)),
        answers=answers,
        final=(*final, *([Paragraph(joined(record.conclusions, " "))] * bool(record.conclusions))),
        # The room goes by the marks: the length of the solution could hint at the answer.
        room=(*record.room, Space(min(3 + int(2 * heading.marks), 22))),
    )
    return (_with_options(problem, work, offered) if offered else problem), record.warnings, record.omissions


def _capitalised(text: Text) -> Text:
    first, *rest = text.spans
    return Text((first[:1].upper() + first[1:] if isinstance(first, str) else first, *rest))


def stated(numbers: Sequence[Quantity], digits: int) -> Equation:
    return Equation(side_by_side(Math.of(statement(q.name, value_of(q.value), digits)) for q in numbers))


def _blocks_of(result: Found) -> Blocks:
    return tuple(result.blocks()) if callable(result.blocks) else result.blocks


def _final(results: Sequence[Found], digits: int) -> Iterator[Block]:
    items = [item for result in results for item in _blocks_of(result) or result.parts]
    for are_numbers, run in groupby(items, lambda item: isinstance(item, Quantity)):
        listed = list(run)
        if are_numbers:
            yield stated([item for item in listed if isinstance(item, Quantity)], digits)
        for item in listed:
            if isinstance(item, Verdict):
                yield Paragraph(item.question + " " + item.shown + ".")
            elif not isinstance(item, Quantity):
                yield item


def _with_options(problem: Problem, work: Work[Any], offered: Options) -> Problem:
    check_options(offered, work)
    if offered.statements == YES_OR_NO:
        prompt: Blocks = tuple(Paragraph(verdict.question) for verdict in verdicts(work))
    else:
        prompt = (Paragraph(plain("Which of these statements is true?")),) if len(problem.parts) > 1 else ()
    # The options may cover only one of the things that would be asked for in writing.
    scene = (Paragraph(record_of(work).question),) if prompt and not problem.own_wording else problem.question
    return replace(
        problem,
        question=scene + prompt,
        options=tuple(map(math, offered.statements)),
        right_option=offered.right,
        final=(Paragraph(plain(f"Option {option_letter(offered.right)}.")), *problem.final),
        room=(),
    )
