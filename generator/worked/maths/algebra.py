"""Ways to rewrite a formula in one unknown, so that an equation in it can be solved."""

from collections.abc import Sequence

import sympy

from worked.maths.expressions import Expr, Num, Op, Sym, call, evaluate, expression, letters_in, nodes, product, total
from worked.maths.numbers import FLOAT_DIGITS, INFINITE, UNDEFINED, Value, fraction_of, is_finite, value_of
from worked.maths.sizes import can_be_expanded

HIGHEST_DEGREE = 6
_LOGS = ("ln", "log2", "log10")


def factors(expr: Expr) -> tuple[list[Expr], list[Expr]]:
    """Those on top and those below, in the order written."""
    if not (isinstance(expr, Op) and expr.operator in ("multiply", "divide")):
        return [expr], []
    parts = [factors(operand) for operand in expr.operands]
    if expr.operator == "divide":
        parts[1] = parts[1][::-1]
    return [f for tops, _ in parts for f in tops], [f for _, bottoms in parts for f in bottoms]


def one_fraction(expr: Expr) -> Expr:
    """Less any factor that is both on top and below."""
    tops, bottoms = factors(expr)
    for factor in list(tops):
        if factor in bottoms:
            tops.remove(factor)
            bottoms.remove(factor)
    return product(tops) / product(reversed(bottoms)) if bottoms else product(tops)


def is_rational(expr: Expr, x: Sym) -> bool:
    """Whether the unknown meets only the four operations and whole powers."""

    def is_usual(node: Op) -> bool:
        if node.operator == "power":
            return x not in letters_in(node.operands[1]) and bool(evaluate(node.operands[1]).is_Integer)
        return node.operator in ("add", "negate", "multiply", "divide")

    return all(is_usual(node) for node in nodes(expr) if isinstance(node, Op) and x in letters_in(node))


def _plain_value(expr: Expr) -> Value:
    """sympy's algebra fails on a list, on infinity, and on a choice among values that may not be real."""
    value = evaluate(expr)
    if value.is_Matrix or value.has(INFINITE, -INFINITE, UNDEFINED, sympy.Max, sympy.Min):
        raise NotImplementedError
    return value


def _exact(expr: Expr) -> Value:
    """sympy's polynomials are unsound with decimals, so each stands in as the fraction that it is."""
    value = _plain_value(expr)
    value = value.xreplace({n: value_of(fraction_of(n.evalf(FLOAT_DIGITS))) for n in _irrationals(value)})
    if _degree(value) > 10 * HIGHEST_DEGREE:
        raise NotImplementedError
    return value


def _degree(value: Value) -> int:
    """At most, of the top and the bottom together, once it is one fraction."""
    if value.is_Pow and value.exp.is_Integer:
        return int(abs(value.exp)) * _degree(value.base)
    return int(value.is_Symbol) + sum(map(_degree, value.args))


def _irrationals(value: Value) -> list[Value]:
    return [part for part in sympy.preorder_traversal(value) if part.is_number and not part.is_Rational]


def coefficients(expr: Expr, x: Sym) -> list[Value]:
    """Of a polynomial, from the constant up."""
    return _of_polynomial(_exact(expr), x, is_exact=not _irrationals(evaluate(expr)))


def _of_polynomial(value: Value, x: Sym, *, is_exact: bool) -> list[Value]:
    listed = sympy.Poly(value, x.unknown).all_coeffs()[::-1]
    if len(listed) > HIGHEST_DEGREE + 1:
        raise NotImplementedError
    return [c if is_exact or (c.is_Integer and abs(c) < 10**9) else c.evalf(FLOAT_DIGITS) for c in listed]


def over_one_denominator(expr: Expr, x: Sym) -> tuple[list[Value], list[Value]]:
    """The coefficients of the top and of the bottom."""
    is_exact = not _irrationals(evaluate(expr))
    top, bottom = sympy.fraction(sympy.together(_exact(expr)))
    scale = 1 if is_exact else sympy.Poly(bottom, x.unknown).LC()
    return _of_polynomial(top / scale, x, is_exact=is_exact), _of_polynomial(bottom / scale, x, is_exact=is_exact)


def is_polynomial(expr: Expr, x: Sym) -> bool:
    return bool(evaluate(expr).is_polynomial(x.unknown))


def real_roots(listed: Sequence[Value]) -> list[Value]:
    """Of the polynomial with these coefficients, from the constant up."""
    exact = [value_of(fraction_of(c)) for c in reversed(listed)]
    if any(max(abs(c.p), c.q) > 10**60 for c in exact):
        raise NotImplementedError
    found = dict.fromkeys(sympy.Poly(exact, sympy.Dummy()).real_roots(radicals=False))
    is_exact = all(c.is_Rational for c in listed)
    return [root if root.is_Rational and is_exact else root.evalf(FLOAT_DIGITS) for root in found]


def written_together(expr: Expr, x: Sym) -> tuple[str, Expr]:
    """The same with the unknown in one place, and what was done. NotImplementedError if there is no way."""
    if combined := _one_logarithm(expr, x):
        return "Combine the logarithms", combined
    value, positive = _plain_value(expr), sympy.Dummy(positive=True)
    if not can_be_expanded(value):
        raise NotImplementedError
    constant, rest = sympy.powsimp(value.xreplace({x.unknown: positive})).as_independent(positive, as_Add=True)
    factor, power = rest.as_coeff_exponent(positive)
    if factor.free_symbols or power.free_symbols or not (power or x.unknown not in value.free_symbols):
        raise NotImplementedError
    constant, factor, power = (evaluate(Num(number)) for number in (constant, factor, power))
    if not all(map(is_finite, (constant, factor, power))):
        raise NotImplementedError
    term = product([*([factor] if factor != 1 else []), x if power == 1 else x**power])
    return "Combine the powers", total([term, *([constant] if constant else [])]) if power else expression(
        constant + factor
    )


def _one_logarithm(expr: Expr, x: Sym) -> Expr | None:
    """A sum of logarithms in one base, each perhaps times a number, as the logarithm of a product."""
    terms = expr.operands if isinstance(expr, Op) and expr.operator == "add" else ()
    known, names = [term for term in terms if x not in letters_in(term)], set()
    sides: tuple[list[Expr], list[Expr]] = [], []
    for term in (term for term in terms if term not in known):
        is_negated = isinstance(term, Op) and term.operator == "negate"
        (*times, log), below = factors(term.operands[0] if isinstance(term, Op) and is_negated else term)
        if below or not (isinstance(log, Op) and log.operator in _LOGS) or x in letters_in(product(times)):
            return None
        names.add(log.operator)
        sides[is_negated].append(log.operands[0] ** product(times) if times else log.operands[0])
    if len(names) != 1:
        return None
    inner = product(sides[0]) / product(sides[1]) if sides[1] else product(sides[0])
    return total([call(names.pop(), inner), *known])
