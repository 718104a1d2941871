"""The product of very many probabilities, kept as each factor with the number of times it occurs."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import prod

import mpmath
import sympy

from worked.maths.numbers import FLOAT_DIGITS, UNDEFINED, Value, fraction_of, rounded, value_of

_MOST_EXACT_BITS = 40_000
_PRIME = 2**127 - 1


class Likelihood:
    """A factor of None is undefined."""

    def __init__(self, factors: Iterable[tuple[Fraction | None, int]]) -> None:
        self._times: Counter[tuple[int, int]] = Counter()
        self.size = 0
        self.is_zero = self.has_undefined = False
        for factor, times in factors:
            self.size += times
            self.is_zero |= factor == 0
            self.has_undefined |= factor is None
            if factor:
                self._times[factor.as_integer_ratio()] += times

    def probability(self) -> Value:
        """Exact unless it is very long. A zero factor makes it 0, even beside an undefined one."""
        if self.is_zero or self.has_undefined:
            return value_of(0) if self.is_zero else UNDEFINED
        factors = sorted(self._times.items())  # so that equal products are rounded alike
        if sum((max(pair) - 1).bit_length() * times for pair, times in factors) <= _MOST_EXACT_BITS:
            return value_of(Fraction(prod(p**n for (p, _), n in factors), prod(q**n for (_, q), n in factors)))
        with mpmath.workdps(FLOAT_DIGITS + 10):
            return sympy.Float(mpmath.fprod((mpmath.mpf(p) / q) ** n for (p, q), n in factors), FLOAT_DIGITS)

    def exact_perplexity(self, about: Value) -> Value:
        """The fraction that a rounded perplexity stands for, if it is one."""
        if not about.is_Float or abs(rounded(about, 1).adjusted()) > 20:
            return about
        guess = fraction_of(about).limit_denominator(10**9)
        return value_of(guess) if self._is_cancelled_by(guess, self.size) else about

    def exact_entropy(self, about: Value) -> Value:
        """Likewise a cross-entropy, which is a fraction when the product is a power of 2."""
        if not about.is_Float:
            return about
        bits = round(fraction_of(about) * self.size)
        return value_of(Fraction(bits, self.size)) if self._is_cancelled_by(Fraction(2), bits) else about

    def _is_cancelled_by(self, base: Fraction, exponent: int) -> bool:
        """Whether the product times the power is 1. Both sides are too long to write, so compare remainders."""
        top = bottom = 1
        for (p, q), times in (*self._times.items(), (base.as_integer_ratio(), exponent)):
            top, bottom = top * pow(p, times, _PRIME) % _PRIME, bottom * pow(q, times, _PRIME) % _PRIME
        return top == bottom != 0
