"""The options of a multiple-choice question: the right answer, what the named mistakes give, and nearby values."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from worked.document.inline import Math
from worked.document.problem import option_letter
from worked.errors import Refusal
from worked.kit.distractors import USUAL_DISTRACTORS, Notation, distractors
from worked.kit.kind import Quantity
from worked.kit.task import Task, quantities, verdicts
from worked.kit.work import Work
from worked.maths.chains import ABOUT, EQUALS, statement
from worked.maths.mathml import mathml
from worked.maths.numbers import Value, fraction_of, is_finite, value_of
from worked.maths.tolerance import is_markable, tolerance

YES_OR_NO = (r"\text{yes}", r"\text{no}")


@dataclass(frozen=True)
class Options:
    """Each option as LaTeX, so that a lock can keep it as it was printed."""

    statements: tuple[str, ...]
    right: int


class Choice(NamedTuple):
    """A quantity that the options could be values of."""

    quantity: Quantity
    digits: int
    mistaken: list[Value]
    defensible: list[Value]  # right in another course

    @property
    def right(self) -> Value:
        return value_of(self.quantity.value)

    @property
    def notation(self) -> Notation:
        return Notation.of(self.right, self.digits, is_count=self.quantity.is_count)

    def is_wrong(self, option: Value) -> bool:
        """No option may be reached by rounding the answer, or be right in another course."""
        roundings = [self.notation, *map(Notation, range(3, self.notation.digits or 0))]
        return all(
            all(option != notation.rounded(value) for notation in roundings)
            and not _is_near(value, option, self.digits)
            for value in (self.right, *self.defensible)
        )

    @property
    def named(self) -> list[Value]:
        return list(filter(self.is_wrong, dict.fromkeys(map(self.notation.rounded, self.mistaken))))

    @property
    def flaws(self) -> int:
        """An answer with no room on one side, such as a probability of 1, can be guessed."""
        has_room = is_finite(self.right) and self.right not in (range(4) if self.quantity.is_count else (0, 1))
        return max(0, USUAL_DISTRACTORS - len(self.named)) + (0 if has_room else USUAL_DISTRACTORS + 1)


def best_choice(task: Task, work: Work[Any]) -> Choice | None:
    """One quantity alone: with several in each option, the right one would be that which the rest agree with.

    It is None where the choice is a yes or no.
    """
    outcomes = list(task.outcomes(work))

    def values(index: int, *, are_conventions: bool) -> Iterator[Value]:
        for mistake, reached in outcomes:
            if mistake.is_convention == are_conventions and (value := reached[index]) is not None:
                yield value

    choices = [
        Choice(quantity, task.digits, [*values(index, are_conventions=False)], [*values(index, are_conventions=True)])
        for index, quantity in enumerate(quantities(work))
    ]
    # Of the best, the last, which takes most working.
    if offered := [choice for choice in reversed(choices) if choice.named]:
        best: Choice = min(offered, key=lambda choice: choice.flaws)
        return best
    if len(verdicts(work)) == 1:
        return None
    if choices:
        raise Refusal(
            "no known mistake changes this answer, so there are no options to offer; "
            "change the numbers or find, or remove style",
            "style",
        )
    raise Refusal("a choice needs an answer that is a number, or one yes or no; change find", "style")


def options(task: Task, work: Work[Any], rng: Random) -> Options:
    if not (choice := best_choice(task, work)):
        return Options(YES_OR_NO, 0 if verdicts(work)[0].value else 1)
    offered = distractors(choice.right, choice.named, choice.is_wrong, choice.notation, rng)
    rng.shuffle(offered)
    offered.insert(place := rng.randrange(len(offered) + 1), choice.right)
    return Options(tuple(_printed(choice.quantity, value, choice.notation) for value in offered), place)


def _printed(quantity: Quantity, value: Value, notation: Notation) -> str:
    if not is_finite(value):
        return Math.of(statement(quantity.name, value)).latex
    return f"{quantity.name.latex} {ABOUT if notation.digits else EQUALS} {notation.latex(value)}"


def option_of(offered: Options, quantity: Quantity, value: Value, digits: int) -> int | None:
    """The option that has this value. A lock may hold options that are exact, or rounded to all the digits."""
    notation = Notation.of(value_of(quantity.value), digits, is_count=quantity.is_count)
    forms = [
        Math.of(statement(quantity.name, value, digits)).latex,
        *(_printed(quantity, value, each) for each in (Notation(digits), notation)),
    ]
    return next((offered.statements.index(form) for form in forms if form in offered.statements), None)


def check_options(offered: Options, work: Work[Any]) -> None:
    """Options come from a lock, which may have been edited. One from another version may be printed otherwise."""
    for option in offered.statements:
        mathml(option)
    if offered.statements == YES_OR_NO:
        right = {0 if verdict.value else 1 for verdict in verdicts(work)}
    else:
        places = (option_of(offered, q, value_of(q.value), work.digits) for q in quantities(work))
        right = {place for place in places if place is not None}
    if right and offered.right not in right:
        raise Refusal(
            f"the lock has {option_letter(offered.right)} as the right option, but the answer is "
            f"{option_letter(min(right))}; restore the lock from a backup",
            "style",
        )


def _is_near(right: Value, value: Value, digits: int) -> bool:
    if not (is_markable(right) and is_markable(value)) or (right.is_Integer and value.is_Integer):
        return False
    return abs(fraction_of(value) - fraction_of(right)) < tolerance(right, digits)
