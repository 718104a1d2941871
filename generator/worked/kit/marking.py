"""The parts of an answer as they are marked: each wrong value with its causes, and one mark for it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from worked.document.inline import math
from worked.document.problem import Cause, Part, Slip
from worked.kit.kind import Quantity, Verdict
from worked.kit.marks import answer_weights, marks_lost, value_costs
from worked.kit.mistakes import Mistake
from worked.kit.options import Options, option_of
from worked.kit.task import Task, alike, found
from worked.kit.work import Work, record_of
from worked.maths.chains import statement
from worked.maths.expressions import Formula
from worked.maths.numbers import Value, value_of
from worked.maths.tolerance import is_markable, tolerance


def marked_parts(
    task: Task, work: Work[Any], marks: Fraction, shares: Sequence[Fraction], offered: Options | None
) -> list[Part]:
    """`shares` are the marks of the steps."""
    parts = [part for asked in work.asked for part in found(work, asked).parts]
    weights = answer_weights([isinstance(part, Quantity) for part in parts], marks)
    numbers = [(part, weight) for part, weight in zip(parts, weights, strict=True) if isinstance(part, Quantity)]
    groups = alike(task.outcomes(work), task.digits)
    worth = {wrong: marks * numbers[wrong[0]][1] / sum(weights) for values in groups for wrong in values}
    costs = value_costs(
        worth, ((min(_cost(m, work, marks, shares) for m in groups[values]), values) for values in groups)
    )
    slips: list[list[Slip]] = [[] for _ in numbers]
    for values, mistakes in groups.items():
        causes = tuple(Cause(m.name, work.text(m.feedback), m.is_convention) for m in mistakes)
        earned = marks - sum(costs[wrong] for wrong in values)
        for index, value in values:
            quantity = numbers[index][0]
            others = [value_of(quantity.value), *(other for at, other in worth if at == index and other != value)]
            option = option_of(offered, quantity, value, task.digits) if offered else None
            slips[index].append(
                Slip(
                    causes,
                    value,
                    math(statement(quantity.name, value, task.digits)),
                    _allowed(quantity, value, task.digits, others),
                    earned,
                    1 - costs[index, value] / worth[index, value],
                    None if offered and option == offered.right else option,
                )
            )
    marked = (
        _number(quantity, weight, own, task.digits, by_hand)
        for (quantity, weight), own, by_hand in zip(numbers, slips, task.by_hand(work), strict=True)
    )
    return [
        Part(part.question, part.value, part.shown, weight) if isinstance(part, Verdict) else next(marked)
        for part, weight in zip(parts, weights, strict=True)
    ]


def _number(quantity: Quantity, weight: int, slips: Sequence[Slip], digits: int, by_hand: Value | None) -> Part:
    right = value_of(quantity.value)
    allowed = _allowed(quantity, right, digits, [slip.value for slip in slips], by_hand)
    shown = math(statement(None, right, digits))
    return Part(math(quantity.name.latex), right, shown, weight, allowed, tuple(slips), quantity.is_telltale)


def _cost(mistake: Mistake, work: Work[Any], marks: Fraction, shares: Sequence[Fraction]) -> Fraction:
    if mistake.is_convention:
        return Fraction(0)
    if not shares:
        return marks
    first, *later = sorted(record_of(work).uses.get(mistake.swaps, [0]))
    repeats = [shares[step] for step in later]
    return marks_lost(marks, shares[first], repeats, is_method=not isinstance(mistake.swaps, Formula))


def _allowed(
    quantity: Quantity, value: Value, digits: int, others: Sequence[Value], by_hand: Value | None = None
) -> Fraction:
    is_exact = (quantity.is_count and value.is_Integer) or not is_markable(value)
    return Fraction(0) if is_exact else tolerance(value, digits, others, by_hand)
