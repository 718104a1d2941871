"""From a finished run to the problem that the document holds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from typing import Any, NamedTuple

from worked.document.blocks import Block, Blocks, Equation, Paragraph
from worked.document.inline import Math, Text, capitalised, joined, math, plain
from worked.document.problem import Answer, Problem, Step, option_letter
from worked.document.responses import Choice, FreeText, Markable, Quantity, Words
from worked.kit.citing import cite_earlier_parts
from worked.kit.kind import Found, Goal
from worked.kit.marking import AS_USUAL, Overrides, marked_responses, marks_of_steps
from worked.kit.options import Options, response_offered
from worked.kit.record import Draft, Earlier, Record
from worked.kit.task import Task, found, markables, markables_in
from worked.kit.wording import formulas, side_by_side
from worked.kit.work import Work, record_of
from worked.maths.chains import statement
from worked.maths.numbers import value_of

_WHICH = plain("Which of these statements is true?")


class Solved(NamedTuple):
    """The problem lacks its question and Given, which are made of `record.posed` and `task`."""

    problem: Problem
    task: list[Text]
    record: Record
    in_full: Sequence[Draft]  # its steps before any were cited, for later parts to cite


def solved(
    task: Task,
    heading: Problem,
    offered: Options | None = None,
    overrides: Overrides = AS_USUAL,
    earlier: Sequence[Earlier] = (),
) -> Solved:
    """`heading` has the id, the marks and any wording of the author's."""
    work = task.run(explains=True, earlier=earlier)
    task.kind.conclude(work)
    record = record_of(work)
    in_full = record.steps
    if earlier:
        cite_earlier_parts(record, earlier)
    shares = marks_of_steps(heading.marks, record.steps, overrides)
    marked = iter(marked_responses(task, work, heading.marks, shares, offered, overrides))
    results = [found(work, asked) for asked in work.asked]
    answers = tuple(
        Answer(asked.name, result.value, tuple(islice(marked, len(markables_in(result)))), _has_free_text(result))
        for asked, result in zip(work.asked, results, strict=True)
    )
    steps = zip(record.steps, shares, strict=True)
    problem = replace(
        heading,
        to_find=(Paragraph(capitalised(_wanted(work, work.asked)) + "."),),
        formula=(
            *([formulas(*record.formulas, constants=record.constants)] if record.formulas else []),
            *record.reasons,
        ),
        steps=tuple(Step(draft.title, tuple(draft.lines), share, draft.cites) for draft, share in steps),
        answers=answers,
        final=tuple(_final(results, task.digits)),
        also_right=tuple(map(Paragraph, record.also_right)),
        meaning=(Paragraph(joined(record.conclusions, " ")),) if record.conclusions else (),
        room=tuple(record.room),
    )
    if offered:
        return Solved(
            _with_options(problem, offered), _prompt(task, work, offered, bool(heading.question)), record, in_full
        )
    return Solved(problem, [] if heading.question else _instructions(work), record, in_full)


def _wanted(work: Work[Any], goals: Sequence[Goal[Any, Any]]) -> Text:
    return joined((goal.reword(work) if goal.reword else work.text(goal.wording) for goal in goals), last=" and ")


def _instructions(work: Work[Any]) -> list[Text]:
    """In the order of the answers. Those that the kind has no sentence for are asked with "Find"."""
    own = record_of(work).instructions
    sentences: list[Text] = []
    for sentence, goals in groupby(work.asked, lambda goal: own.get(goal.name)):
        sentences.append(sentence or plain("Find ") + _wanted(work, list(goals)) + ".")
    return list(dict.fromkeys(sentences))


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
                yield Paragraph(capitalised(item.stated(item.right)) + ".")
            elif not isinstance(item, Quantity):
                yield item


def _prompt(task: Task, work: Work[Any], offered: Options, has_own_wording: bool) -> list[Text]:
    """The options cover only one of the things that would be asked for in writing."""
    response = response_offered(offered, work)
    if isinstance(response, Choice):
        return [response.label]
    if isinstance(response, Words):
        return [plain("Which of these is ") + response.label + "?"]
    if response is None or (has_own_wording and markables(work)[1:]):
        return [_WHICH]
    if has_own_wording:
        return []
    goal = next(goal for goal in work.asked if response in markables_in(found(work, goal)))
    alone = replace(task, find=[goal]).run(explains=True, earlier=work.earlier) if work.asked[1:] else work
    record_of(work).posed = record_of(alone).posed
    return _instructions(alone) + ([_WHICH] if markables(alone)[1:] else [])


def _with_options(problem: Problem, offered: Options) -> Problem:
    return replace(
        problem,
        options=tuple(map(math, offered.statements)),
        right_options=(offered.right,),
        final=(Paragraph(plain(f"Option {option_letter(offered.right)}.")), *problem.final),
    )
