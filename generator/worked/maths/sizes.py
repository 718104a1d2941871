"""Bounds that are checked before sympy is set to work, since it cannot be stopped once it has begun."""

from itertools import islice
from math import comb, inf, prod

import sympy

from worked.errors import Refusal

MOST_DIGITS = 100_000
TOO_LONG = f"a number in the working is past the limit of {MOST_DIGITS:,} digits; use a smaller problem"
MOST_TERMS = 600
MOST_ENTRIES = 400
_MOST_NODES = 2000
_HIGHEST_DEGREE = 24
_LONGEST_COEFFICIENT = 10**1000


def check_digits(digits: sympy.Expr | float) -> None:
    """`digits` is the logarithm of a number that is about to be computed. A tiny one is cheap, up to a point."""
    if not -(MOST_DIGITS**2) < digits < MOST_DIGITS:
        raise Refusal(TOO_LONG)


def check_formula(value: sympy.Expr) -> None:
    parts = list(islice(sympy.preorder_traversal(value), _MOST_NODES + 1))
    if len(parts) > _MOST_NODES or any(p.is_Rational and max(abs(p.p), p.q) > _LONGEST_COEFFICIENT for p in parts):
        raise Refusal("a formula in unknowns is past the limit on its size; give more of them a value")


def can_be_expanded(value: sympy.Expr) -> bool:
    return _terms(value) <= MOST_TERMS or (len(value.free_symbols) == 1 and _degree(value) <= _HIGHEST_DEGREE)


def _degree(value: sympy.Expr) -> float:
    """At most, over one denominator. In one unknown like terms gather, so that few are left."""
    if value.is_Atom:
        return int(value.is_Symbol)
    if value.is_Pow and value.exp.is_Integer and abs(value.exp) <= _HIGHEST_DEGREE:
        return _degree(value.base) * abs(int(value.exp))
    return sum(map(_degree, value.args)) if value.is_Add or value.is_Mul else inf


def _terms(value: sympy.Expr) -> int:
    """At most how many it has when it is multiplied out over one denominator, where x^n counts as n + 1."""
    if value.is_Atom:
        return 1
    inner = [_terms(part) for part in value.args]
    if value.is_Pow and value.exp.is_Rational:
        power = -(-abs(value.exp.p) // value.exp.q)
        count = comb(inner[0] + power, power) if power <= MOST_TERMS else power
        count = inner[0] if power == 1 else count
    elif value.is_Add:
        count = sum(inner) * prod(_terms(sympy.denom(term)) for term in value.args[:20])
    else:
        count = prod(inner)
    return min(count, MOST_TERMS + 1)
