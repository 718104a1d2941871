"""The options of a multiple-choice question: the right answer, and what the named mistakes give."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from worked.document.inline import Math
from worked.errors import Refusal
from worked.kit.kind import Quantity
from worked.kit.task import Outcome, Task, quantities, verdicts
from worked.kit.work import Work
from worked.maths.chains import ABOUT, statement
from worked.maths.numbers import Value, fraction_of, is_finite, shown_rounded, value_of
from worked.maths.tolerance import is_markable, tells_apart, tolerance

USUAL_DISTRACTORS = 3
YES_OR_NO = (r"\text{yes}", r"\text{no}")


@dataclass(frozen=True)
class Options:
    """Each option as LaTeX, so that a lock can keep it as it was printed."""

    statements: tuple[str, ...]
    right: int


def options(task: Task, work: Work[Any], rng: Random) -> Options:
    """Values of one quantity. With several in each option, the right one would be that which the rest agree with."""
    wanted, outcomes = quantities(work), list(task.outcomes(work))
    candidates = [
        (quantity, _distractors(value_of(quantity.value), index, outcomes, task.digits))
        for index, quantity in enumerate(wanted)
    ]
    if not any(distractors for _, distractors in candidates):
        return _yes_or_no(work, has_numbers=bool(candidates))
    # Of those that offer most, the last, which takes most working.
    quantity, distractors = max(reversed(candidates), key=lambda pair: min(len(pair[1]), USUAL_DISTRACTORS))
    offered = _around(value_of(quantity.value), distractors, rng)
    place = rng.randrange(len(offered) + 1)
    offered.insert(place, value_of(quantity.value))
    # Draws favour a neat answer, which would stand out as the one decimal among fractions.
    chains = [statement(None, value, task.digits) for value in offered if is_finite(value)]
    form = -1 if len({tuple(link.relation for link in chain.links) for chain in chains}) > 1 else 0
    return Options(tuple(forms_of(quantity, value, task.digits)[form] for value in offered), place)


def _around(right: Value, distractors: Sequence[Value], rng: Random) -> list[Value]:
    """Some of them, chosen so that the right value's rank by size is as even as they allow."""
    size = min(USUAL_DISTRACTORS, len(distractors))
    below = [value for value in distractors if is_finite(value) and is_finite(right) and value < right]
    above = [value for value in distractors if value not in below]
    lower = rng.randint(max(0, size - len(above)), min(size, len(below)))
    return rng.sample(rng.sample(below, lower) + rng.sample(above, size - lower), size)


def forms_of(quantity: Quantity, value: Value, digits: int) -> list[str]:
    """The ways that an option may be printed: as a final answer is, and rounded."""
    forms = [Math.of(statement(quantity.name, value, digits)).latex]
    return [*forms, f"{quantity.name.latex} {ABOUT} {shown_rounded(value, digits)}"] if is_finite(value) else forms


def _distractors(right: Value, index: int, outcomes: Sequence[Outcome], digits: int) -> list[Value]:
    """Distinct wrong values. None is right in another course, or could be reached by rounding."""
    values = [(mistake, value) for mistake, reached in outcomes if (value := reached[index]) is not None]
    defensible = [value for mistake, value in values if mistake.is_convention]
    distractors: list[Value] = []
    for _, value in values:
        is_new = all(tells_apart(value, other, digits) for other in [*defensible, *distractors])
        if is_new and not _is_near(right, value, digits):
            distractors.append(value)
    return distractors


def _is_near(right: Value, value: Value, digits: int) -> bool:
    if not (is_markable(right) and is_markable(value)) or (right.is_Integer and value.is_Integer):
        return False
    return abs(fraction_of(value) - fraction_of(right)) < tolerance(right, digits)


def _yes_or_no(work: Work[Any], *, has_numbers: bool) -> Options:
    if len(asked := verdicts(work)) == 1:
        return Options(YES_OR_NO, 0 if asked[0].value else 1)
    if has_numbers:
        raise Refusal(
            "no known mistake changes this answer, so there are no options to offer; "
            "change the numbers or find, or remove style",
            "style",
        )
    raise Refusal("a choice needs an answer that is a number, or one yes or no; change find", "style")
