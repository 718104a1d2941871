"""The one table of operators: what each computes, and how it is written. A new function is a line here."""

from collections.abc import Callable
from functools import reduce
from operator import add, mul
from typing import Literal, NamedTuple

import sympy

from worked.errors import Refusal
from worked.maths.numbers import FLOAT_DIGITS, INFINITE, UNDEFINED, Value, is_finite

DIFFERENT_SIZES = "vectors or matrices of different sizes cannot be combined; check their sizes"
_LARGEST_SURD = 10**12  # sympy factorises what stands under a root


class Operator(NamedTuple):
    """`latex` is written before brackets (a `call`), or before a bare operand (a `prefix`), or has a `%s` for each.

    An operator with none has a layout of its own in the printer.
    """

    compute: Callable[..., Value]
    latex: str = ""
    form: Literal["call", "prefix", "pattern"] = "call"
    picks: Callable[[int, int], int] | None = None  # it chooses one of its operands, as this does of two
    is_entrywise: bool = False  # on a vector or a matrix, it acts on each entry
    takes_surds: bool = False  # √5 stays exact under it


def _wide(value: Value) -> Value:
    return value.evalf(FLOAT_DIGITS)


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
    return _wide(base) ** _wide(exponent)


def _root(radicand: Value, index: Value) -> Value:
    if index == 2 and radicand.is_Rational and 0 < radicand.p * radicand.q < _LARGEST_SURD:
        return sympy.sqrt(radicand)
    return _power(radicand if is_finite(radicand) or not radicand.is_number else _wide(radicand), 1 / index)


def _logarithm(base: Value) -> Callable[[Value], Value]:
    def log(value: Value) -> Value:
        if value.is_zero:
            return -INFINITE
        if value.is_negative:
            return UNDEFINED
        if not is_finite(value):
            return sympy.log(value, base)
        found = sympy.log(_wide(value)) / sympy.log(_wide(base))
        whole = sympy.Integer(round(found))
        is_exact = value.is_Rational and abs(found - whole) < 10**-9 and base**whole == value
        return whole if is_exact else found

    return log


def _inexact(function: Callable[[Value], Value]) -> Callable[[Value], Value]:
    """A function that is rational only at 0."""
    return lambda value: function(_wide(value) if is_finite(value) and not value.is_zero else value)


_exp = _inexact(sympy.exp)


def _softmax(vector: Value) -> Value:
    raised = vector.applyfunc(lambda entry: _exp(entry - max(vector)))
    return raised / sum(raised)


def _dot(a: Value, b: Value) -> Value:
    if a.shape != b.shape:
        raise Refusal(DIFFERENT_SIZES)
    return a.dot(b)


def _matmul(a: Value, b: Value) -> Value:
    """A vector is a column, except before a matrix."""
    if a.cols == 1 and a.rows == b.rows > 1:
        return _dot(a, b) if b.cols == 1 else b.T * a
    if a.cols != b.rows:
        raise Refusal(DIFFERENT_SIZES)
    return a * b


OPERATORS = {
    "add": Operator(lambda *terms: reduce(add, terms), is_entrywise=True, takes_surds=True),
    "negate": Operator(lambda term: -term, is_entrywise=True, takes_surds=True),
    "multiply": Operator(lambda *factors: reduce(mul, factors), is_entrywise=True, takes_surds=True),
    "divide": Operator(lambda a, b: UNDEFINED if b.is_zero else a / b, is_entrywise=True, takes_surds=True),
    "power": Operator(_power, is_entrywise=True, takes_surds=True),
    "root": Operator(_root, is_entrywise=True),
    "max": Operator(sympy.Max, r"\max", picks=max, is_entrywise=True),
    "min": Operator(sympy.Min, r"\min", picks=min, is_entrywise=True),
    "argmax": Operator(lambda v: sympy.Integer([*v].index(max(v)) + 1), r"\operatorname{argmax}", "prefix"),
    "exp": Operator(_exp, "e^{%s}", "pattern", is_entrywise=True),
    "ln": Operator(_logarithm(sympy.E), r"\ln", "prefix", is_entrywise=True),
    "log2": Operator(_logarithm(sympy.Integer(2)), r"\log_2", "prefix", is_entrywise=True),
    "log10": Operator(_logarithm(sympy.Integer(10)), r"\log_{10}", "prefix", is_entrywise=True),
    "sigmoid": Operator(lambda value: 1 / (1 + _exp(-value)), r"\sigma", is_entrywise=True),
    "tanh": Operator(_inexact(sympy.tanh), r"\tanh", is_entrywise=True),
    "vector": Operator(lambda *entries: sympy.ImmutableMatrix(entries), takes_surds=True),
    "matrix": Operator(lambda *rows: sympy.ImmutableMatrix([[*row] for row in rows]), takes_surds=True),
    "dot": Operator(_dot, r"%s \cdot %s", "pattern", takes_surds=True),
    "matmul": Operator(_matmul, r"%s\,%s", "pattern", takes_surds=True),
    "norm": Operator(lambda v: _root(v.dot(v), sympy.Integer(2)), r"\lVert %s \rVert", "pattern", takes_surds=True),
    "softmax": Operator(_softmax, r"\operatorname{softmax}", "prefix"),
}
