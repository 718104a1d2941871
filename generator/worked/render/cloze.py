"""The blanks of a Moodle cloze question."""

from collections.abc import Callable, Iterator
from decimal import ROUND_UP, Context, Decimal
from fractions import Fraction
from html import escape

from worked.document.inline import Text
from worked.document.problem import Part, Problem, Slip
from worked.maths.numbers import INFINITE, UNDEFINED, Value, fraction_of, plain_decimal
from worked.maths.tolerance import is_markable

# A blank that took words would show, by taking them, where one is right. So every blank takes a number.
CODES = {UNDEFINED: "-999", INFINITE: "1e99", -INFINITE: "-1e99"}
# A box is as wide as its longest answer, so each has this one, which no answer is longer than.
_PADDING = "%0%-1.23456789012345e+307:0"


def fits_a_blank(part: Part) -> bool:
    return not part.is_telltale and (isinstance(part.value, bool) or _can_be_typed(part.value))


def _can_be_typed(value: Value) -> bool:
    return value in CODES or is_markable(value)


def blanks(problem: Problem, as_html: Callable[[Text], str]) -> Iterator[tuple[Part, str]]:
    for part in filter(fits_a_blank, problem.parts):
        if isinstance(part.value, bool):
            yield part, f"{{{part.weight}:MULTICHOICE:{'=Yes~No' if part.value else 'Yes~=No'}}}"
            continue
        wrong = (
            f"%{round(100 * slip.credit)}%{_answer(slip, problem.digits)}#{quoted_in_blank(as_html(slip.cause))}"
            for slip in part.wrong_values
            if _can_be_typed(slip.value)
        )
        yield part, f"{{{part.weight}:NUMERICAL:{'~'.join([f'={_answer(part, problem.digits)}', *wrong, _PADDING])}}}"


def _answer(answer: Part | Slip, digits: int) -> str:
    value: Value = answer.value
    if value in CODES:
        return f"{CODES[value]}:0"
    centre = plain_decimal(value, 15 if value.is_Integer else min(15, max(8, digits + 3)))
    reach = answer.tolerance + abs(Fraction(centre) - fraction_of(value))
    return f"{centre}:{Context(3, ROUND_UP).divide(Decimal(reach.numerator), Decimal(reach.denominator)):g}"


def quoted_in_blank(html: str) -> str:
    """Moodle reads a blank's entities once on import, and a backslash cannot save a tilde from ending an answer."""
    return escape(html.replace("~", "&#126;"), quote=False).replace("}", r"\}").replace("#", r"\#")
