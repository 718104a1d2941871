"""The blanks of a Moodle cloze question."""

from collections.abc import Callable, Iterator
from decimal import ROUND_UP, Context, Decimal
from fractions import Fraction
from html import escape
from itertools import permutations

from worked.document.blanks import Blank, Expected
from worked.document.inline import Text
from worked.maths.numbers import INFINITE, UNDEFINED, fraction_of, plain_decimal

# A blank that took words would show, by taking them, where one is right. So a number's blank takes only numbers.
CODES = {UNDEFINED: "-999", INFINITE: "1e99"}
# A box is as wide as its longest answer, so each has one of these, which is longer than any that is likely.
_WIDEST_NUMBER = "%0%-1.23456789012345e+307:0"
_WIDEST_WORDS = "%0%" + "_" * 60


def cloze(blank: Blank, digits: int, as_html: Callable[[Text], str]) -> str:
    def alternative(expected: Expected, typed: str) -> str:
        if expected.result == "right":
            return f"={typed}"
        return f"%{round(100 * expected.credit)}%{typed}#{quoted_in_blank(as_html(expected.feedback))}"

    if blank.form == "number":
        form, listed = "NUMERICAL", [*(alternative(e, _number(e, digits)) for e in blank.expected), _WIDEST_NUMBER]
    elif blank.form == "choice":
        known = {expected.value: expected for expected in reversed(blank.expected)}
        choices = enumerate(quoted_in_blank(as_html(choice)) for choice in blank.choices)
        form, listed = "MULTICHOICE", [alternative(known[at], text) if at in known else text for at, text in choices]
    else:
        typings = (alternative(e, typed) for e in blank.expected for typed in _typings(e.value, blank.form == "set"))
        form, listed = "SHORTANSWER", [*typings, _WIDEST_WORDS]
    return f"{{{blank.weight}:{form}:{'~'.join(listed)}}}"


def _number(expected: Expected, digits: int) -> str:
    value = expected.value
    if value in CODES:
        return f"{CODES[value]}:0"
    centre = plain_decimal(value, 15 if value.is_Integer else min(15, max(8, digits + 3)))
    reach = expected.tolerance + abs(Fraction(centre) - fraction_of(value))
    return f"{centre}:{Context(3, ROUND_UP).divide(Decimal(reach.numerator), Decimal(reach.denominator)):g}"


def _typings(words: tuple[str, ...], is_set: bool) -> Iterator[str]:
    """Moodle compares whole texts, in which a star is a wildcard. It reads entities once."""
    for order in permutations(words) if is_set else [words]:
        for typed in dict.fromkeys([" ".join(order), ", ".join(order)]):
            yield escape(typed.replace("*", r"\*"), quote=False).replace("}", r"\}").replace("#", r"\#")


def quoted_in_blank(html: str) -> str:
    """Moodle reads a blank's entities once on import, and a backslash cannot save a tilde from ending an answer."""
    return escape(html.replace("~", "&#126;"), quote=False).replace("}", r"\}").replace("#", r"\#")
