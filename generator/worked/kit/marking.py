"""The responses of a problem as they are marked: each wrong value with its causes, and one mark for it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from worked.document.marking import Cause, Marked, WrongAnswer
from worked.document.responses import Choice, Markable, Quantity
from worked.kit.marks import answer_weights, marks_lost, value_costs
from worked.kit.mistakes import Mistake
from worked.kit.options import Options, option_of
from worked.kit.task import Task, alike, markables
from worked.kit.work import Work, record_of
from worked.maths.expressions import Formula
from worked.maths.tolerance import is_markable, tolerance


def marked_responses(
    task: Task, work: Work[Any], marks: Fraction, shares: Sequence[Fraction], offered: Options | None
) -> list[Marked]:
    """`shares` are the marks of the steps."""
    responses, digits = markables(work), task.digits
    weights = answer_weights([not isinstance(response, Choice) for response in responses], marks)
    groups = alike(task.outcomes(work), work)
    worth = {wrong: marks * weights[wrong[0]] / sum(weights) for values in groups for wrong in values}
    costs = value_costs(
        worth, ((min(_cost(m, work, marks, shares) for m in groups[values]), values) for values in groups)
    )
    wrong_answers: list[list[WrongAnswer]] = [[] for _ in responses]
    for values, mistakes in groups.items():
        causes = tuple(Cause(m.name, work.text(m.feedback), m.is_convention) for m in mistakes)
        earned = marks - sum(costs[wrong] for wrong in values)
        for index, value in values:
            response = responses[index]
            others = [response.right, *(other for at, other in worth if at == index and other != value)]
            option = option_of(offered, response, value, digits) if offered else None
            wrong_answers[index].append(
                WrongAnswer(
                    causes,
                    value,
                    response.stated(value, digits),
                    _allowed(response, value, digits, others),
                    earned,
                    1 - costs[index, value] / worth[index, value],
                    None if offered and option == offered.right else option,
                )
            )
    return [
        Marked(
            response, weight, _allowed(response, response.right, digits, [w.value for w in own], by_hand), tuple(own)
        )
        for response, weight, own, by_hand in zip(responses, weights, wrong_answers, task.by_hand(work), strict=True)
    ]


def _cost(mistake: Mistake, work: Work[Any], marks: Fraction, shares: Sequence[Fraction]) -> Fraction:
    if mistake.is_convention:
        return Fraction(0)
    if not shares:
        return marks
    first, *later = sorted(record_of(work).uses.get(mistake.swaps, [0]))
    repeats = [shares[step] for step in later]
    return marks_lost(marks, shares[first], repeats, is_method=not isinstance(mistake.swaps, Formula))


def _allowed(response: Markable, value: Any, digits: int, others: Sequence[Any], by_hand: Any = None) -> Fraction:
    if not isinstance(response, Quantity) or (response.is_count and value.is_Integer) or not is_markable(value):
        return Fraction(0)
    return tolerance(value, digits, others, by_hand)
