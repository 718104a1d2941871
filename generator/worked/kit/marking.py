"""The responses of a problem as they are marked: each wrong value with its causes, and one mark for it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from worked.document.marking import Cause, Marked, WrongAnswer
from worked.document.responses import Choice, Markable, Quantity
from worked.document.sheet import in_marks
from worked.errors import Refusal, quoted
from worked.kit.fields import normal_name
from worked.kit.marks import answer_weights, marks_lost, split_marks, value_costs
from worked.kit.mistakes import Mistake
from worked.kit.options import Options, option_of
from worked.kit.record import Draft
from worked.kit.task import Task, Wrong, alike, found, markables, markables_in
from worked.kit.work import Work, record_of
from worked.maths.numbers import fraction_of, is_finite
from worked.maths.tolerance import is_markable, tolerance

CONVENTIONS = "conventions"  # names them all in `penalties`


class Overrides(NamedTuple):
    """An author's marks for the steps, in a list or by their numbers or titles, and for what mistakes lose."""

    step_marks: Sequence[Fraction] | Mapping[str, Fraction] = ()
    penalties: Mapping[str, Fraction] = {}

    def penalty(self, mistake: Mistake) -> Fraction | None:
        return self.penalties.get(mistake.name, self.penalties.get(CONVENTIONS) if mistake.is_convention else None)


AS_USUAL = Overrides()


def marks_of_steps(marks: Fraction, steps: Sequence[Draft], overrides: Overrides) -> list[Fraction]:
    """The steps that the author does not name share what is left."""
    weights = [step.weight for step in steps]
    if not overrides.step_marks:
        return split_marks(marks, weights)
    stated = _by_place(overrides.step_marks, steps)
    others = [at for at in range(len(steps)) if at not in stated and weights[at]]
    left = marks - sum(stated.values())
    if left < 0 or (left and not others):
        said = f"step_marks add up to {in_marks(marks - left)}, but the question has {in_marks(marks)}"
        raise Refusal(f"{said}; mend one of them", "step_marks")
    stated |= zip(others, split_marks(left, [weights[at] for at in others]), strict=True)
    return [stated.get(at, Fraction(0)) for at in range(len(steps))]


def _by_place(typed: Sequence[Fraction] | Mapping[str, Fraction], steps: Sequence[Draft]) -> dict[int, Fraction]:
    listed = "; ".join(f"{number}. {step.title.words}" for number, step in enumerate(steps, 1))
    if not isinstance(typed, Mapping):
        for places in (range(len(steps)), [at for at, step in enumerate(steps) if step.weight]):
            if len(places) == len(typed):
                return dict(zip(places, typed, strict=True))
        said = f"step_marks lists {len(typed)}, but the solution has {len(steps)} steps ({listed})"
        raise Refusal(f"{said}; list them all, or name some, as in {{1: 2}}", "step_marks")
    stated: dict[int, Fraction] = {}
    for name, marks in typed.items():
        wanted = normal_name(name).removeprefix("step-")
        named = [at for at, step in enumerate(steps) if wanted in (str(at + 1), normal_name(step.title.words))]
        if len(named) != 1 or named[0] in stated:
            said = f"{quoted(name)} does not name one step of its own ({listed})"
            raise Refusal(f"{said}; give a step's number or its title", ("step_marks", name))
        stated[named[0]] = marks
    return stated


def marked_responses(
    task: Task,
    work: Work[Any],
    marks: Fraction,
    shares: Sequence[Fraction],
    offered: Options | None,
    overrides: Overrides,
) -> list[Marked]:
    """`shares` are the marks of the steps."""
    responses, digits = markables(work), task.digits
    weights = answer_weights([not isinstance(response, Choice) for response in responses], marks)
    groups = alike(task.outcomes(work), work)
    worth = {wrong: marks * weights[wrong[0]] / sum(weights) for values in groups for wrong in values}
    impossible = _impossible(work, list(worth))

    def cost(mistake: Mistake, values: Sequence[Wrong]) -> Fraction:
        if (stated := overrides.penalty(mistake)) is not None:
            return min(stated, marks)
        if mistake.is_convention or _carried_from(mistake, work):
            return Fraction(0)
        changed, is_impossible = sum(map(worth.__getitem__, values), Fraction(0)), not impossible.isdisjoint(values)
        return marks_lost(shares or [marks], _made_in(mistake, work), changed, is_impossible=is_impossible)

    # The mildest cause comes first, and decides the mark.
    groups = {values: sorted(own, key=lambda m: cost(m, values)) for values, own in groups.items()}
    costs = value_costs(worth, ((cost(own[0], values), values) for values, own in groups.items()))
    wrong_answers: list[list[WrongAnswer]] = [[] for _ in responses]
    for values, mistakes in groups.items():
        causes = tuple(
            Cause(
                m.name,
                work.text(m.done),
                work.text(m.rule),
                m.is_convention,
                _carried_from(m, work),
                work.text(m.for_marker),
            )
            for m in mistakes
        )
        if (lost := overrides.penalty(mistakes[0])) is None:
            lost = sum((costs[wrong] for wrong in values), Fraction(0))
        for index, value in values:
            response = responses[index]
            others = [response.right, *(other for at, other in worth if at == index and other != value)]
            option = option_of(offered, response, value, digits) if offered else None
            wrong_answers[index].append(
                WrongAnswer(
                    causes,
                    value,
                    response.named(value, digits),
                    _allowed(response, value, digits, others),
                    max(marks - lost, Fraction(0)),
                    1 - costs[index, value] / worth[index, value],
                    None if offered and option == offered.right else option,
                    (index, value) in impossible,
                )
            )
    return [
        Marked(
            response, weight, _allowed(response, response.right, digits, [w.value for w in own], by_hand), tuple(own)
        )
        for response, weight, own, by_hand in zip(responses, weights, wrong_answers, task.by_hand(work), strict=True)
    ]


def _impossible(work: Work[Any], wrong_values: Sequence[Wrong]) -> set[Wrong]:
    """Inputs such as rules that add up to more than 1 can put the right value out of range too."""
    ranges = [(one, goal.possible) for goal in work.asked for one in markables_in(found(work, goal))]

    def is_outside(index: int, value: Any) -> bool:
        response, (least, most) = ranges[index]
        return isinstance(response, Quantity) and is_finite(value) and not least <= fraction_of(value) <= most

    return {(at, value) for at, value in wrong_values if is_outside(at, value) > is_outside(at, ranges[at][0].right)}


def _made_in(mistake: Mistake, work: Work[Any]) -> list[int]:
    """One that swaps an input is made at the start: in an earlier part, only if that is the same problem."""
    record = record_of(work)
    goes_on = any(part.agrees and type(part.inputs) is type(work.inputs) for part in work.earlier)
    own = (at for at, step in enumerate(record.steps) if goes_on or mistake.is_convention or not step.cites)
    return sorted(record.uses.get(mistake.swaps, [next(own, 0)]))


def _carried_from(mistake: Mistake, work: Work[Any]) -> tuple[str, ...]:
    steps = record_of(work).steps
    cited = [steps[at].cites for at in _made_in(mistake, work) if steps]
    return cited[0] if cited and all(cited) else ()


def _allowed(response: Markable, value: Any, digits: int, others: Sequence[Any], by_hand: Any = None) -> Fraction:
    if not isinstance(response, Quantity) or (response.is_count and value.is_Integer) or not is_markable(value):
        return Fraction(0)
    return tolerance(value, digits, others, by_hand)
