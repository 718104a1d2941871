"""The blanks that a student fills in on a screen, and what each answer typed there earns."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from worked.document.inline import NO_TEXT, Text, capitalised, plain
from worked.document.marking import Marked, WrongAnswer
from worked.document.problem import Problem
from worked.document.responses import Choice, Quantity, Words
from worked.maths.numbers import INFINITE, UNDEFINED, Value, value_of
from worked.maths.tolerance import is_markable

MOST_IN_A_SET = 4  # an export lists every order of its words


class Expected(NamedTuple):
    """`value` is a number, the place of a choice, or a tuple: of words, or of several places as text."""

    value: Any
    result: Literal["right", "convention", "mistake"] = "right"
    credit: Fraction = Fraction(1)
    feedback: Text = NO_TEXT
    tolerance: Fraction = Fraction(0)


class Blank(NamedTuple):
    """The first of `expected` that fits an answer decides it."""

    label: Text
    form: Literal["number", "choice", "choices", "sequence", "set"]
    expected: list[Expected]
    weight: int = 1
    choices: tuple[Text, ...] = ()


def blanks(problem: Problem) -> list[Blank]:
    if len(problem.right_options) > 1:
        right = Expected(tuple(map(str, problem.right_options)))
        return [Blank(plain("Choose all that apply"), "choices", [right], 1, problem.options)]
    if problem.options:
        wrong = [_mistaken(one, one.option)._replace(credit=Fraction(0)) for one in problem.mistaken_options]
        return [Blank(plain("Choose one"), "choice", [Expected(problem.right_options[0]), *wrong], 1, problem.options)]
    return [blank for marked in problem.responses if (blank := _blank(marked))]


def is_all_marked(problem: Problem) -> bool:
    """Whether the blanks leave nothing for a person to mark."""
    return not any(answer.has_free_text for answer in problem.answers) and all(map(_blank, problem.responses))


def _blank(marked: Marked) -> Blank | None:
    match response := marked.response:
        case Quantity() if _can_be_typed(marked.value) and not response.reveals_answer:
            wrong = (_mistaken(one, one.value) for one in marked.wrong_values if _can_be_typed(one.value))
            right = (Expected(value_of(one), tolerance=marked.tolerance) for one in (marked.value, *response.ties))
            return Blank(response.label, "number", [*right, *wrong], marked.weight)
        case Choice():
            place = response.options.index
            expected = [Expected(place(marked.value)), *(_mistaken(w, place(w.value)) for w in marked.wrong_values)]
            choices = tuple(plain(option.capitalize()) for option in response.options)
            return Blank(response.label, "choice", expected, marked.weight, choices)
        case Words() if all(_can_be_listed(response, words) for words in response.accepted):
            form: Literal["sequence", "set"] = "sequence" if response.is_ordered else "set"
            return Blank(capitalised(response.label), form, list(_words(response, marked)), marked.weight)
    return None


def _words(response: Words, marked: Marked) -> Iterator[Expected]:
    yield from map(Expected, response.accepted)
    for wrong in marked.wrong_values:
        if _can_be_listed(response, wrong.value):
            yield _mistaken(wrong, wrong.value)


def _mistaken(wrong: WrongAnswer, value: Any) -> Expected:
    return Expected(
        value, "convention" if wrong.is_convention else "mistake", wrong.credit, wrong.feedback, wrong.tolerance
    )


def _can_be_listed(response: Words, words: tuple[str, ...]) -> bool:
    """Nothing can save a tilde, or a backslash at its end, from ending a Moodle answer."""
    is_plain = set("~\\{").isdisjoint("".join(words))
    return bool(words) and is_plain and (response.is_ordered or len(words) <= MOST_IN_A_SET)


def _can_be_typed(value: Value) -> bool:
    return value in (UNDEFINED, INFINITE) or is_markable(value)
