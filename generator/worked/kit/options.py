"""The options of a multiple-choice question: the right answer, what the named mistakes give, and others like them."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from worked.document.problem import option_letter
from worked.document.responses import Choice, Markable, Quantity, Words
from worked.errors import Refusal
from worked.kit.distractors import USUAL_DISTRACTORS
from worked.kit.number_options import NumberOptions
from worked.kit.task import Task, markables
from worked.kit.work import Work
from worked.maths.latex import words
from worked.maths.mathml import mathml


@dataclass(frozen=True)
class Options:
    """Each option as LaTeX, so that a lock can keep it as it was printed."""

    statements: tuple[str, ...]
    right: int


class WordOptions(NamedTuple):
    response: Words
    mistaken: Sequence[tuple[str, ...]]
    defensible: Sequence[tuple[str, ...]]  # right in another course

    @property
    def right(self) -> tuple[str, ...]:
        return self.response.right

    @property
    def named(self) -> list[tuple[str, ...]]:
        """What mistakes give, and then the kind's rivals."""
        wrong = dict.fromkeys([*self.mistaken, *map(self.response.usual, self.response.rivals)])
        return [one for one in wrong if one and one not in (*self.response.accepted, *self.defensible)]

    @property
    def flaws(self) -> int:
        return max(0, USUAL_DISTRACTORS - len(self.named))

    def wrong_options(self, rng: Random) -> list[tuple[str, ...]]:
        return self.named[:USUAL_DISTRACTORS]

    def printed(self, value: tuple[str, ...]) -> str:
        return words(" ".join(value))


def best_options(task: Task, work: Work[Any]) -> NumberOptions | WordOptions | Choice:
    """One response alone: with several in each option, the right one would be that which the rest agree with."""
    outcomes, responses = list(task.outcomes(work)), markables(work)
    numbers: list[NumberOptions | WordOptions] = []
    sequences: list[NumberOptions | WordOptions] = []
    for index, response in enumerate(responses):
        given = [(mistake, values[index]) for mistake, values in outcomes if values[index] is not None]
        mistaken, defensible = ([value for m, value in given if m.is_convention == one] for one in (False, True))
        if isinstance(response, Quantity):
            numbers.append(NumberOptions(response, task.digits, mistaken, defensible))
        elif isinstance(response, Words) and response.right:
            sequences.append(WordOptions(response, mistaken, defensible))
    for listed in (numbers, sequences):
        # Of the best, the last, which takes most working.
        if offered := [one for one in reversed(listed) if one.named]:
            best: NumberOptions | WordOptions = min(offered, key=lambda one: one.flaws)
            return best
    if len(choices := [response for response in responses if isinstance(response, Choice)]) == 1:
        return choices[0]
    if numbers or sequences:
        raise Refusal(
            "no known mistake changes this answer, so there are no options to offer; "
            "change the numbers or find, or remove style",
            "style",
        )
    raise Refusal(
        "a choice needs an answer that is a number, words, or one yes or no, and has few ties; change find", "style"
    )


def options(task: Task, work: Work[Any], rng: Random) -> Options:
    best: Any = best_options(task, work)
    if isinstance(best, Choice):
        return Options(tuple(map(words, best.options)), best.options.index(best.right))
    offered = best.wrong_options(rng)
    rng.shuffle(offered)
    offered.insert(place := rng.randrange(len(offered) + 1), best.right)
    return Options(tuple(map(best.printed, offered)), place)


def option_of(offered: Options, response: Markable, value: Any, digits: int) -> int | None:
    """The option that has this value."""
    if isinstance(response, Quantity):
        forms = NumberOptions(response, digits, (), ()).forms(value)
    else:
        forms = [words(value if isinstance(response, Choice) else " ".join(value))]
    return next((offered.statements.index(form) for form in forms if form in offered.statements), None)


def response_offered(offered: Options, work: Work[Any]) -> Markable | None:
    """That which the options are values of. They come from a lock, which may have been edited.

    It is None if they were printed otherwise by another version.
    """
    for option in offered.statements:
        mathml(option)
    places = [(one, option_of(offered, one, one.right, work.digits)) for one in markables(work)]
    right = {place: response for response, place in places if place is not None}
    if right and offered.right not in right:
        raise Refusal(
            f"the lock has {option_letter(offered.right)} as the right option, but the answer is "
            f"{option_letter(min(right))}; restore the lock from a backup",
            "style",
        )
    return right.get(offered.right)
