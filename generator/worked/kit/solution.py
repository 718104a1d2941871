"""From a finished run to the problem that the document holds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from typing import Any

from worked.document.blocks import Block, Blocks, Equation, Paragraph, Space
from worked.document.inline import Math, Text, joined, math, plain
from worked.document.problem import Answer, Part, Problem, Slip, Step, option_letter
from worked.errors import Fault
from worked.kit.kind import Found, Quantity, Verdict
from worked.kit.marks import marks_lost, split_marks
from worked.kit.mistakes import Mistake
from worked.kit.options import YES_OR_NO, Options, forms_of
from worked.kit.task import Task, found, quantities, verdicts
from worked.kit.wording import formulas, side_by_side
from worked.kit.work import Work
from worked.maths.chains import statement
from worked.maths.expressions import Formula
from worked.maths.numbers import Value, value_of
from worked.maths.tolerance import is_markable, tells_apart, tolerance


def solved(task: Task, heading: Problem, offered: Options | None = None) -> tuple[Problem, list[Fault]]:
    """`heading`, which has the problem's id, marks and any wording of the author's, with its solution."""
    work = task.run(explains=True)
    task.kind.conclude(work)
    shares = split_marks(heading.marks, [draft.weight for draft in work.steps])
    wanted = joined((g.reword(work) if g.reword else work.text(g.wording) for g in work.asked), last=" and ")
    marked = iter(_marked(task, work, heading.marks, shares, offered.statements if offered else ()))
    results = [found(work, asked) for asked in work.asked]
    answers = tuple(
        Answer(asked.name, result.value, tuple(_part(part, marked) for part in result.parts))
        for asked, result in zip(work.asked, results, strict=True)
    )
    problem = replace(
        heading,
        question=heading.question or (Paragraph(work.question + "Find " + wanted + "."),),
        own_wording=bool(heading.question),
        restated=tuple(work.restated),
        given=tuple(work.givens),
        to_find=(Paragraph(_capitalised(wanted) + "."),),
        formula=(*([formulas(*work.formulas, constants=work.constants)] if work.formulas else []), *work.reasons),
        steps=tuple(Step(d.title, tuple(d.blocks), share) for d, share in zip(work.steps, shares, strict=True)),
        answers=answers,
        final=(*_final(results, task.digits), *([Paragraph(joined(work.conclusions, " "))] * bool(work.conclusions))),
        # The room goes by the marks: the length of the solution could hint at the answer.
        room=(*work.room, Space(min(3 + int(2 * heading.marks), 22))),
    )
    return (_with_options(problem, work, offered) if offered else problem), work.warnings


def _capitalised(text: Text) -> Text:
    first, *rest = text.spans
    return Text((first[:1].upper() + first[1:] if isinstance(first, str) else first, *rest))


def _yes_or_no(verdict: Verdict) -> Text:
    return plain("Yes" if verdict.value else "No")


def _part(part: Quantity | Verdict, marked: Iterator[Part]) -> Part:
    return next(marked) if isinstance(part, Quantity) else Part(part.question, part.value, _yes_or_no(part))


def stated(numbers: Sequence[Quantity], digits: int) -> Equation:
    return Equation(side_by_side(Math.of(statement(q.name, value_of(q.value), digits)) for q in numbers))


def _final(results: Sequence[Found], digits: int) -> Iterator[Block]:
    items = [item for result in results for item in result.blocks or result.parts]
    for are_numbers, run in groupby(items, lambda item: isinstance(item, Quantity)):
        listed = list(run)
        if are_numbers:
            yield stated([item for item in listed if isinstance(item, Quantity)], digits)
        for item in listed:
            if isinstance(item, Verdict):
                yield Paragraph(item.question + " " + _yes_or_no(item) + ".")
            elif not isinstance(item, Quantity):
                yield item


def _marked(
    task: Task, work: Work[Any], marks: Fraction, shares: Sequence[Fraction], offered: Sequence[str]
) -> Iterator[Part]:
    """Each quantity with its tolerance, and with what the mistakes make of it."""
    # Conventions come first, so that a value which may be either gets the benefit of the doubt.
    outcomes = sorted(task.outcomes(work), key=lambda outcome: not outcome.mistake.is_convention)
    earned = {mistake.name: _earned(mistake, work, marks, shares) for mistake, _ in outcomes}
    for index, (quantity, by_hand) in enumerate(zip(quantities(work), task.by_hand(work), strict=True)):
        right = value_of(quantity.value)
        wrong = [(mistake, value) for mistake, values in outcomes if (value := values[index]) is not None]
        slips = []
        for mistake, value in wrong:
            others = [right, *(other for _, other in wrong if tells_apart(value, other, task.digits))]
            forms = forms_of(quantity, value, task.digits) if offered else ()
            slips.append(
                Slip(
                    mistake.name,
                    work.text(mistake.feedback),
                    value,
                    math(statement(quantity.name, value, task.digits)),
                    _allowed(quantity, value, task.digits, others),
                    earned[mistake.name],
                    mistake.is_convention,
                    next((offered.index(form) for form in forms if form in offered), None),
                )
            )
        allowed = _allowed(quantity, right, task.digits, [value for _, value in wrong], by_hand)
        shown = math(statement(None, right, task.digits))
        yield Part(math(quantity.name.latex), right, shown, allowed, tuple(slips), quantity.is_telltale)


def _earned(mistake: Mistake, work: Work[Any], marks: Fraction, shares: Sequence[Fraction]) -> Fraction:
    if mistake.is_convention:
        return marks
    if not shares:
        return Fraction(0)
    first = work.used.get(mistake.swaps, 0)
    repeats = [shares[step] for step in work.used_in.get(mistake.swaps, ()) if step > first]
    return marks - marks_lost(marks, shares[first], repeats, is_method=not isinstance(mistake.swaps, Formula))


def _allowed(
    quantity: Quantity, value: Value, digits: int, others: Sequence[Value], by_hand: Value | None = None
) -> Fraction:
    is_exact = (quantity.is_count and value.is_Integer) or not is_markable(value)
    return Fraction(0) if is_exact else tolerance(value, digits, others, by_hand)


def _with_options(problem: Problem, work: Work[Any], offered: Options) -> Problem:
    if offered.statements == YES_OR_NO:
        prompt: Blocks = tuple(Paragraph(verdict.question) for verdict in verdicts(work))
    else:
        prompt = (Paragraph(plain("Which of these statements is true?")),) if len(problem.parts) > 1 else ()
    # The options may cover only one of the things that would be asked for in writing.
    scene = (Paragraph(work.question),) if prompt and not problem.own_wording else problem.question
    return replace(
        problem,
        question=scene + prompt,
        options=tuple(map(math, offered.statements)),
        right_option=offered.right,
        final=(Paragraph(plain(f"Option {option_letter(offered.right)}.")), *problem.final),
        room=(),
    )
