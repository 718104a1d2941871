"""The blanks of a Moodle cloze question."""

from collections.abc import Callable, Iterator, Sequence
from decimal import ROUND_UP, Context, Decimal
from fractions import Fraction
from html import escape

from worked.document.inline import Text
from worked.document.problem import Part, Problem, Slip
from worked.maths.numbers import INFINITE, UNDEFINED, Value, fraction_of, plain_decimal
from worked.maths.tolerance import is_markable

_WORDS = {
    UNDEFINED: ("undefined", "not defined"),
    INFINITE: ("infinite", "infinity", "inf", "∞"),
    -INFINITE: ("-infinity", "-infinite", "-inf", "-∞"),
}


def fits_a_blank(part: Part) -> bool:
    return not part.is_telltale and (isinstance(part.value, bool) or part.value in _WORDS or is_markable(part.value))


def blanks(problem: Problem, as_html: Callable[[Text], str]) -> Iterator[tuple[Part, str]]:
    parts = list(filter(fits_a_blank, problem.parts))
    weights = _weights(parts, problem.marks)
    changed: dict[str, int] = {}
    for part, weight in zip(parts, weights, strict=True):
        for slip in part.slips:
            changed[slip.name] = changed.get(slip.name, 0) + weight

    def credit(slip: Slip) -> int:
        """The blanks that a mistake changes share its cost, so that the total is the marking scheme's."""
        lost = 1 - slip.earned / problem.marks
        return max(0, round(100 * (1 - lost * sum(weights) / changed[slip.name])))

    for part, weight in zip(parts, weights, strict=True):
        if isinstance(part.value, bool):
            yield part, f"{{{weight}:MULTICHOICE:{'=Yes~No' if part.value else 'Yes~=No'}}}"
            continue
        is_word = part.value in _WORDS
        answers = [f"={right}" for right in _answers(part, problem.digits, is_word=is_word)]
        # Moodle takes the first match, so of two mistakes with one value the milder is assumed.
        for slip in sorted(part.slips, key=credit, reverse=True):
            for wrong in _answers(slip, problem.digits, is_word=is_word):
                answers.append(f"%{credit(slip)}%{wrong}#{quoted_in_blank(as_html(slip.cause))}")
        yield part, f"{{{weight}:{'SHORTANSWER' if is_word else 'NUMERICAL'}:{'~'.join(answers)}}}"


def _weights(parts: Sequence[Part], marks: Fraction) -> list[int]:
    """Moodle takes only whole weights. Each blank has 1; spare marks go to the numbers, which cannot be guessed."""
    weights = [1] * len(parts)
    takers = [index for index, part in enumerate(parts) if not isinstance(part.value, bool)] or range(len(parts))
    for spare in range(int(marks) - len(parts) if parts else 0):
        weights[takers[spare % len(takers)]] += 1
    return weights


def _answers(answer: Part | Slip, digits: int, *, is_word: bool) -> Sequence[str]:
    """What a student may type for it, in a blank that compares words or in one that compares numbers."""
    value: Value = answer.value
    if not is_markable(value):
        return _WORDS.get(value, ()) if is_word else ()
    if is_word:
        return (plain_decimal(value, digits),)
    centre = plain_decimal(value, 17 if value.is_Integer else max(8, digits + 3))
    reach = answer.tolerance + abs(Fraction(centre) - fraction_of(value))
    return (f"{centre}:{Context(3, ROUND_UP).divide(Decimal(reach.numerator), Decimal(reach.denominator)):g}",)


def quoted_in_blank(html: str) -> str:
    """Moodle reads a blank's entities once on import, and a backslash cannot save a tilde from ending an answer."""
    return escape(html.replace("~", "&#126;"), quote=False).replace("}", r"\}").replace("#", r"\#")
