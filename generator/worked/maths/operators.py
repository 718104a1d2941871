"""The one table of operators: what each computes, and how it is written. A new function is a line here."""

from collections.abc import Callable
from functools import reduce
from math import comb, lgamma
from operator import add, mul
from typing import Literal, NamedTuple

import sympy

from worked.errors import Refusal
from worked.maths.numbers import FLOAT_DIGITS, INFINITE, UNDEFINED, Value, is_finite, value_of
from worked.maths.sizes import MOST_DIGITS, check_digits

DIFFERENT_SIZES = "vectors or matrices of different sizes cannot be combined; check their sizes"
_HIGHEST_POWER, _HIGHEST_SURD_POWER = 100, 12
_LN_10 = sympy.log(10).evalf(FLOAT_DIGITS)
_FINEST_LOG = 60
_LARGEST_ANGLE = 10**15
_NOISE = sympy.Float("1e-32")
_LARGEST_SURD = 10**12  # sympy factorises what stands under a root


class Operator(NamedTuple):
    """`latex` is written before brackets (a `call`), or before a bare operand (a `prefix`), or has a `%s` for each.
    A `closed` one is a pattern that needs no brackets, around it or inside.

    An operator with none has a layout of its own in the printer.
    """

    compute: Callable[..., Value]
    latex: str = ""
    form: Literal["call", "prefix", "pattern", "closed"] = "call"
    picks: Callable[[int, int], int] | None = None  # it chooses one of its operands, as this does of two
    is_entrywise: bool = False  # on a vector or a matrix, it acts on each entry
    takes_surds: bool = False  # √5 stays exact under it


def _wide(value: Value) -> Value:
    return value.evalf(FLOAT_DIGITS)


def _add(*terms: Value) -> Value:
    """What is left of decimals that cancel is only the error in their last digits."""
    found = reduce(add, terms)
    size = max((abs(term) for term in terms if term.is_Float), default=0)
    is_noise = size and found.is_number and found.is_finite and abs(_wide(found)) < _NOISE * size
    return sympy.S.Zero if is_noise else found


def _power(base: Value, exponent: Value) -> Value:
    exponent = _whole_if_near(exponent) if base.is_negative else exponent
    if base.is_zero and exponent.is_negative:
        return INFINITE
    if base.is_zero or not all(own.is_number and own.is_finite for own in (base, exponent)):
        if base.free_symbols and exponent.is_number and abs(exponent) > _HIGHEST_POWER:
            raise Refusal(f"a power of an unknown is past the limit of {_HIGHEST_POWER}; give the unknown a value")
        factor, rest = base.as_coeff_Mul()
        if base.free_symbols and abs(factor) != 1 and exponent.is_Rational and exponent.q > _HIGHEST_POWER:
            base = _wide(factor) * rest  # sympy would take minutes over an exact root of the factor
        return base**exponent
    if base.is_Rational and exponent.is_Rational and _can_be_kept_whole(base, exponent):
        # sympy's own Rational ** Rational factorises the base, which can take minutes.
        top, top_whole = sympy.integer_nthroot(abs(base.p), exponent.q)
        bottom, bottom_whole = sympy.integer_nthroot(base.q, exponent.q)
        if top_whole and bottom_whole and (base.p > 0 or exponent.q % 2):
            return (sympy.sign(base) * sympy.Rational(top, bottom)) ** exponent.p
    elif not is_finite(base) and exponent.is_Integer and abs(exponent) <= _HIGHEST_SURD_POWER:
        return base**exponent
    check_digits(_wide(exponent) * sympy.log(abs(_wide(base))) / _LN_10)
    if base.is_negative and exponent.is_Rational and exponent.q % 2:  # its real root, which sympy does not prefer
        return (-1) ** (exponent.p % 2) * _wide(-base) ** _wide(exponent)
    return _wide(base) ** _wide(exponent)


def _can_be_kept_whole(base: Value, exponent: Value) -> bool:
    bits = abs(exponent.p) * (max(abs(base.p), base.q).bit_length() - 1)
    return bool(exponent.q < 10**6 and bits < 3 * MOST_DIGITS * exponent.q)


def _root(radicand: Value, index: Value) -> Value:
    if index == 2 and radicand.is_Rational and 0 < radicand.p * radicand.q < _LARGEST_SURD:
        return sympy.sqrt(radicand)
    if index.is_zero:
        return UNDEFINED
    return _power(radicand if is_finite(radicand) or not radicand.is_number else _wide(radicand), 1 / index)


def _logarithm(base: Value) -> Callable[[Value], Value]:
    def log(value: Value) -> Value:
        if value.is_zero:
            return -INFINITE
        if value.is_negative:
            return UNDEFINED
        if not is_finite(value):
            return sympy.log(value, base)
        if value.is_Float and abs(value - 1) < _NOISE:
            return sympy.S.Zero
        found = sympy.log(_wide(value)) / sympy.log(_wide(base))
        # log₄ 8 is 3/2.
        near = sympy.Rational(round(found * _FINEST_LOG), _FINEST_LOG)
        is_exact = value.is_Rational and abs(found - near) < 10**-9 and (value == 1 or _power(base, near) == value)
        return near if is_exact else found

    return log


def _log_in(base: Value, value: Value) -> Value:
    return _logarithm(base)(value) if base > 0 and _whole_if_near(base) != 1 else UNDEFINED


def _inexact(function: Callable[[Value], Value]) -> Callable[[Value], Value]:
    """A function that is rational only at 0."""
    return lambda value: function(_wide(value) if is_finite(value) and not value.is_zero else value)


def _exp(value: Value) -> Value:
    if is_finite(value):
        check_digits(value / _LN_10)
    return _inexact(sympy.exp)(value)


def _sigmoid(value: Value) -> Value:
    return _exp(value) / (1 + _exp(value)) if value.is_negative else 1 / (1 + _exp(-value))


def _wave(function: Callable[[Value], Value]) -> Callable[[Value], Value]:
    """It is exact at the angles where it is 0, ½ or 1, which a multiple of π only comes near to in 40 digits."""

    def wave(angle: Value) -> Value:
        if not is_finite(angle):
            return function(angle) if angle.free_symbols else UNDEFINED
        if abs(angle) > _LARGEST_ANGLE:
            raise Refusal("an angle is past the limit of 10^15 radians; use a smaller one")
        found = _inexact(function)(angle)
        if abs(angle) <= 0.5:
            return found
        near = sympy.Rational(round(2 * found), 2)
        return near if abs(found - near) < _NOISE else found

    return wave


def _whole_if_near(value: Value) -> Value:
    """ln(e³) is 3, though its 40 digits may fall just short."""
    is_near = value.is_Float and 0.5 < abs(value) < 1 / _NOISE and abs(value - round(value)) < _NOISE * abs(value)
    return sympy.Integer(round(value)) if is_near else value


def _to_whole(function: Callable[[Value], Value]) -> Callable[[Value], Value]:
    return lambda value: value if value.is_Float and abs(value) > 1 / _NOISE else function(_whole_if_near(value))


def _factorial(n: Value) -> Value:
    n = _whole_if_near(n)
    if n.is_Integer and n > 1:
        check_digits(lgamma(min(n.p, MOST_DIGITS) + 1) / float(_LN_10))
    return sympy.factorial(n) if n.free_symbols or (n.is_Integer and n >= 0) else UNDEFINED


def _choose(n: Value, k: Value) -> Value:
    n, k = _whole_if_near(n), _whole_if_near(k)
    if not all(own.free_symbols or (own.is_Integer and own >= 0) for own in (n, k)):
        return UNDEFINED
    if n.free_symbols or k.free_symbols:
        return sympy.binomial(n, k, evaluate=False)
    check_digits(max(min(k.p, n.p - k.p), 0) * (n.p.bit_length() * 30) // 100)
    return sympy.Integer(comb(n.p, k.p) if k <= n else 0)


def place_in(size: int, place: Value) -> int:
    """From 0, of an entry that is numbered from 1."""
    place = _whole_if_near(place)
    if not (place.is_Integer and 1 <= place <= size):
        raise Refusal(f"a list of {size} has no entry at that place; number its entries from 1 to {size}")
    return int(place) - 1


def _index(array: Value, row: Value, *columns: Value) -> Value:
    entries = array.row(place_in(array.rows, row))
    if columns:
        return entries[place_in(array.cols, columns[0])]
    return entries.T if array.cols > 1 else entries[0]


def _softmax(array: Value) -> Value:
    """A matrix is taken a row at a time."""
    if array.cols > 1:
        return sympy.ImmutableMatrix([[*_softmax(array.row(at).T)] for at in range(array.rows)])
    greatest = max(array) if all(map(is_finite, array)) else 0
    raised = array.applyfunc(lambda entry: _exp(entry - greatest))
    return raised / sum(raised)


def _dot(a: Value, b: Value) -> Value:
    if a.shape != b.shape:
        raise Refusal(DIFFERENT_SIZES)
    return _add(*map(mul, a, b))


def _matmul(a: Value, b: Value) -> Value:
    """A vector is a column, except before a matrix."""
    if a.cols == 1 and a.rows == b.rows > 1:
        return _dot(a, b) if b.cols == 1 else _matmul(b.T, a)
    if a.cols != b.rows:
        raise Refusal(DIFFERENT_SIZES)
    rows, columns = a.tolist(), b.T.tolist()
    return sympy.ImmutableMatrix([[_add(*map(mul, row, column)) for column in columns] for row in rows])


OPERATORS = {
    "add": Operator(_add, is_entrywise=True, takes_surds=True),
    "negate": Operator(lambda term: -term, is_entrywise=True, takes_surds=True),
    "multiply": Operator(
        lambda *factors: reduce(lambda a, b: value_of(a * b), factors), is_entrywise=True, takes_surds=True
    ),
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
    "log": Operator(_log_in),
    "sin": Operator(_wave(sympy.sin), r"\sin", is_entrywise=True),
    "cos": Operator(_wave(sympy.cos), r"\cos", is_entrywise=True),
    "tan": Operator(
        lambda a: UNDEFINED if _wave(sympy.cos)(a).is_zero else _wave(sympy.tan)(a), r"\tan", is_entrywise=True
    ),
    "pi": Operator(lambda: _wide(sympy.pi), r"\pi", "closed"),
    "abs": Operator(sympy.Abs, r"\lvert %s \rvert", "closed", is_entrywise=True),
    "floor": Operator(_to_whole(sympy.floor), r"\lfloor %s \rfloor", "closed", is_entrywise=True),
    "ceil": Operator(_to_whole(sympy.ceiling), r"\lceil %s \rceil", "closed", is_entrywise=True),
    "factorial": Operator(_factorial, is_entrywise=True),
    "choose": Operator(_choose, r"\binom{%s}{%s}", "closed", is_entrywise=True),
    "relu": Operator(lambda value: sympy.Max(value, 0), r"\operatorname{ReLU}", is_entrywise=True),
    "sigmoid": Operator(_sigmoid, r"\sigma", is_entrywise=True),
    "tanh": Operator(_inexact(sympy.tanh), r"\tanh", is_entrywise=True),
    "vector": Operator(lambda *entries: sympy.ImmutableMatrix(entries), takes_surds=True),
    "matrix": Operator(lambda *rows: sympy.ImmutableMatrix([[*row] for row in rows]), takes_surds=True),
    "dot": Operator(_dot, r"%s \cdot %s", "pattern", takes_surds=True),
    "inner": Operator(_dot, r"%s^{\top} %s", "pattern", takes_surds=True),
    "hadamard": Operator(mul, r"%s \odot %s", "pattern", is_entrywise=True, takes_surds=True),
    "transpose": Operator(lambda array: array.T, takes_surds=True),
    "index": Operator(_index),
    "each": Operator(lambda array: array),  # a list under a sum, which is written with the sum's index
    "sum": Operator(lambda array: _add(*array), r"\sum", "prefix", takes_surds=True),
    "product": Operator(lambda array: reduce(lambda a, b: value_of(a * b), array), r"\prod", "prefix"),
    "mean": Operator(lambda array: _add(*array) / len(array), r"\operatorname{mean}", takes_surds=True),
    "greatest": Operator(lambda array: sympy.Max(*array), r"\max"),
    "least": Operator(lambda array: sympy.Min(*array), r"\min"),
    "matmul": Operator(_matmul, r"%s\,%s", "pattern", takes_surds=True),
    "norm": Operator(lambda v: _root(v.dot(v), sympy.Integer(2)), r"\lVert %s \rVert", "pattern", takes_surds=True),
    "softmax": Operator(_softmax, r"\operatorname{softmax}"),
}
