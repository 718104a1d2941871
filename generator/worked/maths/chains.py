"""Equation chains: a formula, its substitution, each reduction, and last the answer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import sympy

from worked.maths.expressions import Expr, Num, Op, Sym, evaluate, expression, leaves
from worked.maths.latex import pieces
from worked.maths.numbers import DIGITS, UNDEFINED, Value, is_finite, numbers_of, rounded, shown, shown_as_decimal
from worked.maths.reduction import reduced
from worked.maths.sizes import can_be_expanded

EQUALS = "="
ABOUT = r"\approx"


class Link(NamedTuple):
    relation: str
    pieces: tuple[str, ...]


@dataclass(frozen=True)
class Chain:
    links: tuple[Link, ...]
    value: Value


class _Line(NamedTuple):
    pieces: list[str]
    exact: bool


def chain(*forms: Expr, digits: int = DIGITS, brief: bool = False) -> Chain:
    """Equal forms of one quantity, the last with its numbers in, carried on to the answer.

    A brief chain goes from the last form straight to the answer.
    """
    value = factored(evaluate(forms[-1]))
    working = [*forms, *([] if brief else _reductions(forms[-1]))]
    lines = [_line(form, value, digits) for form in working]
    if value is UNDEFINED:
        return Chain((*_linked(lines), Link("", (r"\quad\text{(undefined)}",))), value)
    return Chain(_linked([*lines, *_answer(value, digits)]), value)


def factored(value: Value) -> Value:
    """A formula in unknowns as an answer gives it."""
    if value.is_Matrix:
        return value.applyfunc(factored)
    is_tame = value.free_symbols and not value.has(sympy.Float) and value.is_rational_function()
    return sympy.factor(value) if is_tame and can_be_expanded(value) else value


def statement(name: Expr | None, value: Value, digits: int = DIGITS) -> Chain:
    """`name = value`, as a final answer gives it; the value alone if it has no name."""
    lines = [] if name is None else [_Line(pieces(name), True)]
    if value is UNDEFINED and lines:
        return Chain((*_linked(lines), Link("", (r"\text{ is undefined}",))), value)
    answer = _answer(value, digits)
    links = _linked([*lines, *answer])
    if name is None and not answer[0].exact:
        links = (Link(ABOUT, links[0].pieces),)
    return Chain(links, value)


def _reductions(expr: Expr) -> Iterator[Expr]:
    while isinstance(following := reduced(expr), Op) and following != expr:
        if any(isinstance(leaf, Num) and leaf.value is UNDEFINED for leaf in leaves(following)):
            return
        yield (expr := following)


def _answer(value: Value, digits: int) -> list[_Line]:
    if value.is_Matrix:
        return [_line(expression(value), value, digits)]
    return [_Line([form.latex], form.exact) for form in (shown(value, digits), shown_as_decimal(value, digits))]


def _line(form: Expr, value: Value, digits: int) -> _Line:
    parts = list(leaves(form))
    if all(shown(leaf.value, digits).exact for leaf in parts if isinstance(leaf, Num)):
        return _Line(pieces(form, digits), True)
    if all(map(is_finite, numbers_of(value))) and not any(isinstance(leaf, Sym) for leaf in parts):
        # 1 − 0.99996 rounds to nothing at four digits, so such a line gets more of them.
        share = sympy.Rational(5, 10 ** (digits - 1))
        while digits < 30 and not _is_near(evaluate(_as_printed(form, digits)), value, share):
            digits += 2
    return _Line(pieces(form, digits), False)


def _is_near(printed: Value, value: Value, share: Value) -> bool:
    """0 has no digits to keep, and no number of them would bring sin(3.14159…) to it."""
    pairs = zip(numbers_of(printed), numbers_of(value), strict=False)
    return all(is_finite(own) and abs(own - right) <= (abs(right) or 1) * share for own, right in pairs)


def _as_printed(expr: Expr, digits: int) -> Expr:
    if isinstance(expr, Op):
        return Op(expr.operator, tuple(_as_printed(operand, digits) for operand in expr.operands))
    assert isinstance(expr, Num)
    return (
        expr
        if not is_finite(expr.value) or shown(expr.value, digits).exact
        else Num(sympy.Float(str(rounded(expr.value, digits)), 40))
    )


def _linked(lines: Iterable[_Line]) -> tuple[Link, ...]:
    links: list[Link] = []
    before: _Line | None = None
    for line in lines:
        if before and " ".join(line.pieces) == " ".join(before.pieces):
            continue
        relation = "" if before is None else EQUALS if before.exact and line.exact else ABOUT
        links.append(Link(relation, tuple(line.pieces)))
        before = line
    return tuple(links)
