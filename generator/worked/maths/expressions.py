"""A formula as a small tree: sympy does its arithmetic, and the tree keeps the order it was written in."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import sympy

from worked.errors import Refusal
from worked.maths.numbers import FLOAT_DIGITS, UNDEFINED, Number, Value, is_finite, value_of
from worked.maths.operators import DIFFERENT_SIZES, OPERATORS, Operator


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

    def __matmul__(self, other: Term) -> Expr:
        return Op("matmul", (self, expression(other)))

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
    operator: str  # its name in OPERATORS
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
    if isinstance(term, Expr):
        return term
    if isinstance(term, sympy.MatrixBase):
        return vector(term) if term.cols == 1 else matrix(term.tolist())
    return Num(value_of(term))


def _joined(operator: str, left: Expr, right: Expr) -> Expr:
    earlier = left.operands if isinstance(left, Op) and left.operator == operator else (left,)
    return Op(operator, (*earlier, right))


def _of_all(operator: str, terms: Iterable[Term], of_none: int) -> Expr:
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


def call(operator: str, *operands: Term) -> Expr:
    """Any function of the table, such as `call("tanh", z)`."""
    return Op(operator, tuple(map(expression, operands)))


def log2(term: Term) -> Expr:
    return call("log2", term)


def maximum(*terms: Term) -> Expr:
    return _of_all("max", terms, 0)


def minimum(*terms: Term) -> Expr:
    return _of_all("min", terms, 0)


def vector(entries: Iterable[Term]) -> Expr:
    return call("vector", *entries)


def matrix(rows: Iterable[Iterable[Term]]) -> Expr:
    return call("matrix", *map(vector, rows))


def entries_of(expr: Expr) -> tuple[Expr, ...]:
    """Those of a vector, or the rows of a matrix, if it is written out."""
    return expr.operands if isinstance(expr, Op) and expr.operator in ("vector", "matrix") else ()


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
    return _settled(_exact(expr, rounding))


def _exact(expr: Expr, rounding: Callable[[Value], Value] | None) -> Value:
    """The value, in which a square root may still stand."""
    if isinstance(expr, Sym):
        return expr.unknown
    if isinstance(expr, Num):
        value = expr.value
    else:
        assert isinstance(expr, Op)
        operator = OPERATORS[expr.operator]
        values = [_exact(operand, rounding) for operand in expr.operands]
        if any(value is UNDEFINED for value in values):
            return UNDEFINED
        value = value_of(_applied(operator, values if operator.takes_surds else list(map(_settled, values))))
    return rounding(value) if rounding and is_finite(value := _settled(value)) else value


def _applied(operator: Operator, values: Sequence[Value]) -> Value:
    if not (operator.is_entrywise and (arrays := [value for value in values if value.is_Matrix])):
        return operator.compute(*values)
    if len({array.shape for array in arrays}) > 1:
        raise Refusal(DIFFERENT_SIZES)
    entries = (operator.compute(*(v[at] if v.is_Matrix else v for v in values)) for at in range(len(arrays[0])))
    return sympy.ImmutableMatrix(*arrays[0].shape, list(entries))


def _settled(value: Value) -> Value:
    """With any root that did not cancel as a decimal."""
    if value.is_Atom:
        return value
    if value.is_Matrix:
        return value.applyfunc(_settled)
    if not value.is_number:
        return value
    return expanded if (expanded := value.expand()).is_Rational else value.evalf(FLOAT_DIGITS)
