"""A formula as a small tree: sympy does its arithmetic, and the tree keeps the order it was written in."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

import sympy

from worked.errors import Refusal
from worked.maths.numbers import FLOAT_DIGITS, UNDEFINED, Number, Value, is_finite, value_of
from worked.maths.operators import DIFFERENT_SIZES, OPERATORS, Operator, place_in
from worked.maths.sizes import can_be_expanded, check_formula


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
    is_array: bool = field(default=False, compare=False)  # it will be bound to a list or a matrix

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


def nodes(expr: Expr) -> Iterator[Expr]:
    """Each before those inside it."""
    yield expr
    for operand in expr.operands if isinstance(expr, Op) else ():
        yield from nodes(operand)


def letters_in(expr: Expr) -> set[Sym]:
    return {leaf for leaf in leaves(expr) if isinstance(leaf, Sym)}


def with_names(value: Value, names: Mapping[Sym, str]) -> Value:
    """A formula in unknowns, with the names that a spec has for them in place of their LaTeX."""
    return (
        value.xreplace({sym.unknown: sympy.Symbol(name) for sym, name in names.items()})
        if value.free_symbols
        else value
    )


def substitute(expr: Expr, bindings: Bindings) -> Expr:
    """Put in each bound part: a symbol, or a whole subexpression that was worked out earlier."""
    if expr in bindings:
        return expression(bindings[expr])
    if isinstance(expr, Op):
        filled = Op(expr.operator, tuple(substitute(operand, bindings) for operand in expr.operands))
        return spelt_out(filled) if expr.operator in _SPELT_OUT else filled
    return expr


_GATHERING: dict[str, Callable[[Sequence[Expr]], Expr]] = {
    "sum": total,
    "product": product,
    "mean": lambda entries: total(entries) / len(entries),
    "greatest": lambda entries: maximum(*entries),
    "least": lambda entries: minimum(*entries),
}
_SPELT_OUT = {*_GATHERING, "each", "index"}
_LONGEST_SPELT = 1000


def spelt_out(expr: Op) -> Expr:
    """A sum over a list that is written out as its terms, and an entry of one as that entry. Any other is unchanged."""
    first, *places = expr.operands
    if expr.operator == "each":
        return first if entries_of(first) else expr
    if expr.operator in _GATHERING:
        if not (terms := _entrywise(first)):
            return expr
        # A sum inside a sum is repeated in every term, so a long one is worked out first.
        spelt = _GATHERING[expr.operator](terms)
        return expr if next(islice(nodes(spelt), _LONGEST_SPELT, None), None) else spelt
    while places and entries_of(first) and not letters_in(places[0]):
        first = entries_of(first)[place_in(len(entries_of(first)), evaluate(places.pop(0)))]
    return call("index", first, *places) if places else first


def _entrywise(expr: Expr) -> list[Expr]:
    """Every entry of its value as a formula of its own, if its lists are written out and combined entry by entry."""
    if entries_of(expr):
        return [own for entry in entries_of(expr) for own in _entrywise(entry) or [entry]]
    if not (isinstance(expr, Op) and OPERATORS[expr.operator].is_entrywise):
        return []
    columns = list(map(_entrywise, expr.operands))
    size = max(map(len, columns))
    if not size or any(not own and _may_be_an_array(one) for own, one in zip(columns, expr.operands, strict=True)):
        return []
    spread = (own or [one] * size for own, one in zip(columns, expr.operands, strict=True))
    return [on_entries(expr.operator, row) for row in zip(*spread, strict=True)]


def _may_be_an_array(expr: Expr) -> bool:
    """By its form alone, since some of its names may have no value yet."""
    if not isinstance(expr, Op):
        return expr.is_array if isinstance(expr, Sym) else bool(evaluate(expr).is_Matrix)
    if OPERATORS[expr.operator].is_entrywise:
        return any(map(_may_be_an_array, expr.operands))
    return expr.operator in ("vector", "matrix", "softmax", "transpose", "matmul", "index", "each")


def on_entries(operator: str, operands: Iterable[Expr]) -> Op:
    return Op("multiply" if operator == "hadamard" else operator, tuple(operands))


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
        if not (value.is_Number or value.is_Symbol):
            value = _checked(value)
    return rounding(value) if rounding and is_finite(value := _settled(value)) else value


def _checked(value: Value) -> Value:
    """What is not a real number is undefined, and so is a list that holds one such."""
    if value.has(UNDEFINED, sympy.I, sympy.zoo):
        return UNDEFINED
    if value.free_symbols:
        check_formula(value)
    return value


def _applied(operator: Operator, values: Sequence[Value]) -> Value:
    if not (operator.is_entrywise and (arrays := [value for value in values if value.is_Matrix])):
        return operator.compute(*values)
    if len({array.shape for array in arrays}) > 1:
        raise Refusal(DIFFERENT_SIZES)
    entries = (operator.compute(*(v[at] if v.is_Matrix else v for v in values)) for at in range(len(arrays[0])))
    return sympy.ImmutableMatrix(*arrays[0].shape, list(map(value_of, entries)))


def _settled(value: Value) -> Value:
    """With any root that did not cancel as a decimal."""
    if value.is_Atom:
        return value
    if value.is_Matrix:
        return value.applyfunc(_settled)
    if not value.is_number:
        return value
    is_rational = can_be_expanded(value) and (expanded := value.expand()).is_Rational
    return expanded if is_rational else value.evalf(FLOAT_DIGITS)
