"""A kind's own sentences, with numbers and users' words put into them as data."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from worked.document.blocks import Equation
from worked.document.inline import BESIDE, Inline, Math, Styled, Text, math
from worked.maths.chains import ABOUT, EQUALS, Chain, Link
from worked.maths.expressions import (
    Bindings,
    Expr,
    Formula,
    Num,
    Sym,
    Term,
    as_fraction,
    expression,
    leaves,
    specialise,
)
from worked.maths.latex import latex, pieces, words
from worked.maths.numbers import DIGITS, Number, is_finite, shown, shown_as_decimal, value_of

_MARKUP = re.compile(r"\$(?P<maths>[^$]+)\$|\*\*(?P<strong>.+?)\*\*|\*(?P<emphasis>[^*$]+)\*|@(?P<name>\w+)")
_IN_MATHS = re.compile(r"(= *)?@([A-Za-z][A-Za-z0-9]*(?:_[a-z]{2,})*)")


def text(template: str, /, digits: int = DIGITS, **values: Any) -> Text:
    """`text("The word *@w* has $c = @c$.", w="Sam", c=2)`.

    The template may hold `$maths$`, `**strong**` and `*emphasis*`, so it must never hold a user's text.
    A value is a string (printed as typed), a Text, a number, an expression or a chain.
    """
    spans: list[Inline] = []
    position = 0
    for match in _MARKUP.finditer(template):
        spans.append(template[position : match.start()])
        position = match.end()
        if match["maths"]:
            spans.append(Math.of(_filled(match["maths"], values, digits)))
        elif match["name"]:
            spans += _as_text(values[match["name"]], digits).spans
        else:
            inner = text(match["strong"] or match["emphasis"], digits, **values)
            spans.append(Styled("strong" if match["strong"] else "emphasis", inner))
    spans.append(template[position:])
    return Text(tuple(span for span in spans if span))


def _as_text(value: Any, digits: int) -> Text:
    if isinstance(value, Text):
        return value
    if isinstance(value, str) or (isinstance(value, int) and abs(value) < 10**30):
        return Text((str(value),))
    if isinstance(value, Chain):
        return math(value)
    if isinstance(value, Expr):
        return Text((Math((Link("", tuple(pieces(value, digits))),)),))
    number = shown(value_of(value), digits)
    return math(number.latex) if number.exact else Text(("about ", Math.of(number.latex)))


def _filled(source: str, values: Mapping[str, Any], digits: int) -> str:
    def fill(match: re.Match[str]) -> str:
        equals, value = match[1] or "", values[match[2]]
        if isinstance(value, str):
            return equals + words(value)
        if isinstance(value, Expr):
            return equals + latex(value, digits)
        number = shown(value_of(value), digits)
        return (equals if number.exact or not equals else ABOUT + " ") + number.latex

    return _IN_MATHS.sub(fill, source)


def cell(number: Number, digits: int = DIGITS) -> Text:
    """A number for a table, as a decimal so that a column can be compared. A rounded one opens with ≈."""
    if isinstance(number, int | Fraction) and number.denominator == 1 and 0 <= number < 10**15:
        return Text((str(number),))
    form = shown_as_decimal(value_of(number), digits)
    return math(form.latex if form.exact else rf"{{\approx}}\,{form.latex}")


def roughly(number: Number, digits: int = 3) -> Text:
    """A decimal for a sentence."""
    form = shown_as_decimal(value_of(number), digits)
    return Text(("" if form.exact else "about ", Math.of(form.latex)))


def side_by_side(statements: Iterable[Math]) -> Math:
    """Several statements on a line, which breaks between them first."""
    links: list[Link] = []
    for statement in statements:
        if links:
            *earlier, last = links[-1].pieces
            links[-1] = Link("", (*earlier, last + BESIDE))
        flat: list[str] = []
        for relation, (first, *rest) in statement.links:
            flat += [f"{relation} {first}".strip(), *rest]
        links.append(Link("", tuple(flat)))
    return Math(tuple(links))


def equals_product(factors: Iterable[Sym]) -> Link:
    """The link of a chain that multiplies these probabilities. A line may break between any two."""
    first, *rest = (factor.latex for factor in factors)
    return Link("=", (first, *(rf"\times {factor}" for factor in rest)))


def formulas(*listed: Formula, constants: Bindings | None = None) -> Equation:
    """Formulas in their general form."""

    def general(formula: Formula) -> Math:
        right = pieces(specialise(formula.right, constants or {}))
        right += [rf"\quad ({formula.when})"] if formula.when else []
        return Math((Link("", (formula.left.latex,)), Link("=", tuple(right))))

    return Equation(side_by_side(map(general, listed)))


def exactly(term: Term) -> Expr:
    """An equation has no room for a rounded number, so a long one is written as a fraction."""
    if isinstance(term, Expr) or not is_finite(value := value_of(term)) or shown(value).exact:
        return expression(term)
    return as_fraction(value) if value.is_Rational and max(abs(value.p), value.q) < 10**30 else Num(value)


def equation(*sides: Expr) -> Equation:
    is_exact = all(shown(leaf.value).exact for side in sides for leaf in leaves(side) if isinstance(leaf, Num))
    signs = ["", *[EQUALS if is_exact else ABOUT] * (len(sides) - 1)]
    return Equation(Math(tuple(Link(sign, tuple(pieces(side))) for sign, side in zip(signs, sides, strict=True))))
