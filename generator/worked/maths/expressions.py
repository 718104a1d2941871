"""A formula as a small tree: sympy does its arithmetic, and the tree keeps the order it was written in."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from operator import add, mul
from typing import Literal

import sympy

from worked.maths.numbers import FLOAT_DIGITS, INFINITE, UNDEFINED, Number, Value, is_finite, value_of

Operator = Literal["add", "negate", "multiply", "divide", "power", "root", "log2", "max"]


class Expr:
    __slots__ = ()

    def __add__(self, other: Term) -> Expr:
        return _joined("add", self, expression(other))

    def __radd__(self, other: Term) -> Expr:
        return expression(other) + self

    def __sub__(self, other: Term) -> Expr:
        return self + -expression(other)

    def __rsub__(self, other: Term) -> Expr:
        return expression(other) - self

    def __mul__(self, other: Term) -> Expr:
        return _joined("multiply", self, expression(other))

    def __rmul__(self, other: Term) -> Expr:
        return expression(other) * self

    def __truediv__(self, other: Term) -> Expr:
        return Op("divide", (self, expression(other)))

    def __rtruediv__(self, other: Term) -> Expr:
        return expression(other) / self

    def __pow__(self, other: Term) -> Expr:
        return Op("power", (self, expression(other)))

    def __rpow__(self, other: Term) -> Expr:
        return expression(other) ** self

    def __neg__(self) -> Expr:
        return Op("negate", (self,))


@dataclass(frozen=True, slots=True)
class Num(Expr):
    value: Value


@dataclass(frozen=True, slots=True)
class Sym(Expr):
    """A named quantity. The name is any LaTeX: `c^*`, or a whole `\\sum_w c(w)` that is bound to its terms."""

    latex: str

    @property
    def unknown(self) -> Value:
        return sympy.Symbol(self.latex)


@dataclass(frozen=True, slots=True)
class Op(Expr):
    operator: Operator
    operands: tuple[Expr, ...]


Term = Expr | Number
Bindings = Mapping[Expr, Term]


@dataclass(frozen=True, eq=False)
class Formula:
    """`left = right`, with the LaTeX of any condition under which it holds."""

    left: Sym
    right: Expr
    when: str = ""


def expression(term: Term) -> Expr:
    return term if isinstance(term, Expr) else Num(value_of(term))


def _joined(operator: Operator, left: Expr, right: Expr) -> Expr:
    earlier = left.operands if isinstance(left, Op) and left.operator == operator else (left,)
    return Op(operator, (*earlier, right))


def _of_all(operator: Operator, terms: Iterable[Term], of_none: int) -> Expr:
    operands = tuple(map(expression, terms)) or (expression(of_none),)
    return Op(operator, operands) if len(operands) > 1 else operands[0]


def total(terms: Iterable[Term]) -> Expr:
    return _of_all("add", terms, 0)


def product(factors: Iterable[Term]) -> Expr:
    return _of_all("multiply", factors, 1)


def ratio(top: Term, bottom: Term) -> Expr:
    """A fraction as the student meets it, not yet reduced."""
    return expression(top) / bottom


def as_fraction(number: Number) -> Expr:
    """A value in lowest terms, to stand among other fractions where it would print as a decimal."""
    value = value_of(number)
    return ratio(value.p, value.q) if value.is_Rational and value.q > 1 else Num(value)


def root(radicand: Term, index: Term) -> Expr:
    return Op("root", (expression(radicand), expression(index)))


def log2(term: Term) -> Expr:
    return Op("log2", (expression(term),))


def maximum(*terms: Term) -> Expr:
    return _of_all("max", terms, 0)


def leaves(expr: Expr) -> Iterator[Expr]:
    if isinstance(expr, Op):
        for operand in expr.operands:
            yield from leaves(operand)
    else:
        yield expr


def substitute(expr: Expr, bindings: Bindings) -> Expr:
    """Put in each bound part: a symbol, or a whole subexpression that was worked out earlier."""
    if expr in bindings:
        return expression(bindings[expr])
    if isinstance(expr, Op):
        return Op(expr.operator, tuple(substitute(operand, bindings) for operand in expr.operands))
    return expr


def specialise(expr: Expr, constants: Bindings) -> Expr:
    """The formula as written for a special case: with k = 1, N + kV is N + V."""
    if not isinstance(expr, Op):
        return substitute(expr, constants)
    kept = [part for part in expr.operands if expr.operator != "multiply" or constants.get(part) != 1]
    operands = tuple(specialise(part, constants) for part in kept)
    return product(operands) if expr.operator == "multiply" else Op(expr.operator, operands)


def evaluate(expr: Expr, rounding: Callable[[Value], Value] | None = None) -> Value:
    """The value. `rounding` is applied to each number on the way, as a student with a calculator would."""
    if isinstance(expr, Sym):
        return expr.unknown
    if isinstance(expr, Num):
        value = expr.value
    else:
        assert isinstance(expr, Op)
        values = [evaluate(operand, rounding) for operand in expr.operands]
        undefined = any(value is UNDEFINED for value in values)
        value = UNDEFINED if undefined else value_of(_ARITHMETIC[expr.operator](*values))
    return rounding(value) if rounding and is_finite(value) else value


def _power(base: Value, exponent: Value) -> Value:
    if base.is_zero and exponent.is_negative:
        return INFINITE
    if not (is_finite(base) and is_finite(exponent)) or base.is_zero:
        return base**exponent
    if base.is_Rational and exponent.is_Rational and abs(exponent.p) < 100_000:
        # sympy's own Rational ** Rational factorises the base, which can take minutes.
        top, top_whole = sympy.integer_nthroot(abs(base.p), exponent.q)
        bottom, bottom_whole = sympy.integer_nthroot(base.q, exponent.q)
        if top_whole and bottom_whole and (base.p > 0 or exponent.q == 1):
            return (sympy.sign(base) * sympy.Rational(top, bottom)) ** exponent.p
    return base.evalf(FLOAT_DIGITS) ** exponent.evalf(FLOAT_DIGITS)


def _log2(value: Value) -> Value:
    if value.is_zero:
        return -INFINITE
    if value.is_Rational and value.p > 0 and value.p.bit_count() == value.q.bit_count() == 1:
        return sympy.Integer(value.p.bit_length() - value.q.bit_length())
    if not is_finite(value):
        return sympy.log(value, 2)
    return sympy.log(value.evalf(FLOAT_DIGITS)) / sympy.log(sympy.Float(2, FLOAT_DIGITS))


_ARITHMETIC: dict[Operator, Callable[..., Value]] = {
    "add": lambda *terms: reduce(add, terms),
    "negate": lambda term: -term,
    "multiply": lambda *factors: reduce(mul, factors),
    "divide": lambda top, bottom: UNDEFINED if bottom.is_zero else top / bottom,
    "power": _power,
    "root": lambda radicand, index: _power(radicand, 1 / index),
    "log2": _log2,
    "max": sympy.Max,
}
