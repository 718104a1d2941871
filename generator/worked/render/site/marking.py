"""What the answer box compares a student's answer with, and what it then says."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from fractions import Fraction
from typing import Literal, NamedTuple

from worked.document.inline import NO_TEXT, Text, plain
from worked.document.problem import Part, Problem
from worked.maths.numbers import INFINITE, UNDEFINED, Value, fraction_of
from worked.maths.tolerance import is_markable

_BOUND_DIGITS = 300  # a markable count has no more, and so stays exact
_WORDS = {UNDEFINED: "undefined", INFINITE: "infinite"}


class Response(NamedTuple):
    """It fits the number from `low` to `high` inclusive, or else the `word` that was typed or chosen."""

    result: Literal["right", "convention", "mistake"]
    feedback: Text = NO_TEXT
    low: str = ""
    high: str = ""
    word: str = ""


class Blank(NamedTuple):
    """One thing to answer, by typing or among `choices`. The first response that fits is given."""

    label: Text
    responses: list[Response]
    choices: tuple[Text, ...] = ()


def blanks(problem: Problem) -> list[Blank]:
    if problem.options:
        return [Blank(plain("Choose one"), _option_responses(problem), problem.options)]
    return [blank for part in problem.parts if not part.is_telltale and (blank := _blank(part))]


def _blank(part: Part) -> Blank | None:
    if isinstance(part.value, bool):
        return Blank(part.label, [Response("right", word="0" if part.value else "1")], (plain("Yes"), plain("No")))
    if not _can_be_typed(part.value):
        return None
    responses = [_fitted(Response("right"), part.value, part.tolerance)]
    for slip in part.wrong_values:
        if _can_be_typed(slip.value):
            response = Response("convention" if slip.is_convention else "mistake", slip.feedback)
            responses.append(_fitted(response, slip.value, slip.tolerance))
    return Blank(part.label, responses)


def _can_be_typed(value: Value) -> bool:
    return value in _WORDS or is_markable(value)


def _fitted(response: Response, value: Value, tolerance: Fraction) -> Response:
    if value in _WORDS:
        return response._replace(word=_WORDS[value])
    exact, digits = fraction_of(value), 30 if tolerance else _BOUND_DIGITS
    low, high = (
        str(Context(digits, outwards).divide(bound.numerator, bound.denominator))
        for bound, outwards in [(exact - tolerance, ROUND_FLOOR), (exact + tolerance, ROUND_CEILING)]
    )
    return response._replace(low=low, high=high)


def _option_responses(problem: Problem) -> list[Response]:
    mistakes = [Response("mistake", slip.feedback, word=str(slip.option)) for slip in problem.offered_slips]
    return [Response("right", word=str(problem.right_option)), *mistakes]
