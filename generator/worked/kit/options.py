"""The options of a multiple-choice question: the right answer, and what the named mistakes give."""

from dataclasses import dataclass
from random import Random
from typing import Any

from worked.document.inline import Math
from worked.errors import Refusal
from worked.kit.kind import Verdict
from worked.kit.task import Task, found, quantities
from worked.kit.work import Work
from worked.maths.chains import statement
from worked.maths.numbers import Value, value_of
from worked.maths.tolerance import tells_apart

USUAL_DISTRACTORS = 3


@dataclass(frozen=True)
class Options:
    """Each option as LaTeX statements, so that a lock can keep it as it was printed."""

    statements: tuple[tuple[str, ...], ...]
    right: int


def options(task: Task, work: Work[Any], rng: Random) -> Options:
    wanted = quantities(work)
    if not wanted:
        return _yes_or_no(work)
    right = [value_of(quantity.value) for quantity in wanted]
    distinct: list[list[Value]] = [right]
    for mistake, values in task.outcomes(work):
        option = [true if value is None else value for value, true in zip(values, right, strict=True)]
        if not mistake.is_convention and all(_differ(option, other, task.digits) for other in distinct):
            distinct.append(option)
    if len(distinct) == 1:
        raise Refusal(
            "no known mistake changes this answer, so there are no options to offer; "
            "change the numbers or find, or remove style",
            "style",
        )
    offered = rng.sample(distinct[1:], min(USUAL_DISTRACTORS, len(distinct) - 1))
    place = rng.randrange(len(offered) + 1)
    offered.insert(place, right)
    statements = tuple(
        tuple(Math.of(statement(q.name, value, task.digits)).latex for q, value in zip(wanted, option, strict=True))
        for option in offered
    )
    return Options(statements, place)


def _differ(one: list[Value], other: list[Value], digits: int) -> bool:
    return any(tells_apart(a, b, digits) for a, b in zip(one, other, strict=True))


def _yes_or_no(work: Work[Any]) -> Options:
    verdicts = [part for asked in work.asked for part in found(work, asked).parts if isinstance(part, Verdict)]
    if len(verdicts) != 1:
        raise Refusal("a choice needs an answer that is a number, or one yes or no; change find", "style")
    return Options(((r"\text{yes}",), (r"\text{no}",)), 0 if verdicts[0].value else 1)
