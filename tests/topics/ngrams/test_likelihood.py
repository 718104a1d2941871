"""Products that are too long to write out."""

from fractions import Fraction
from math import log10

import pytest
import sympy

from worked.maths.numbers import UNDEFINED
from worked.topics.ngrams.algorithms.likelihood import Likelihood

HALF, THIRD = Fraction(1, 2), Fraction(1, 3)


def test_a_short_product_is_exact():
    assert Likelihood([(HALF, 2), (2 * THIRD, 1)]).probability() == sympy.Rational(1, 6)


def test_zero_wins_over_undefined():
    assert Likelihood([(None, 1), (Fraction(0), 1)]).probability() == 0
    assert Likelihood([(None, 1), (HALF, 1)]).probability() is UNDEFINED


def test_a_long_product_keeps_its_size():
    product = Likelihood([(THIRD, 2_000_000), (HALF, 1)]).probability()
    assert float(sympy.log(product)) / float(sympy.log(10)) == pytest.approx(-2_000_000 * log10(3) - log10(2), abs=1e-7)


def test_a_rounded_perplexity_is_made_exact_only_when_it_is():
    whole = Likelihood([(HALF, 10**5), (Fraction(1, 18), 10**5)])
    assert whole.exact_perplexity(sympy.Float(6, 40)) == sympy.Integer(6)
    nearly = Likelihood([(Fraction(1, 6), 10**5), (Fraction(10**30, 6 * 10**30 + 1), 1)])
    assert nearly.exact_perplexity(sympy.Float(6, 40)).is_Float


def test_a_rounded_entropy_is_made_exact_only_when_it_is():
    assert Likelihood([(HALF, 10**5), (HALF**2, 10**5)]).exact_entropy(sympy.Float(1.5, 40)) == sympy.Rational(3, 2)
    assert Likelihood([(THIRD, 10**5)]).exact_entropy(sympy.log(3, 2).evalf(40)).is_Float
