from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from math import prod

import pytest
import sympy
from hypothesis import assume, given
from hypothesis import strategies as st

from worked.maths.numbers import INFINITE, UNDEFINED, value_of
from worked.maths.tolerance import is_markable, tells_apart, tolerance

ratios = st.builds(Fraction, st.integers(1, 10**6), st.integers(1, 10**6))
numbers = st.builds(lambda x, power: x * Fraction(10) ** power, ratios, st.integers(-14, 6))
digit_counts = st.integers(1, 15)


def written(number, digits):
    """What a student writes who keeps that many significant digits."""
    return Fraction(Context(digits, ROUND_HALF_UP).divide(Decimal(number.numerator), Decimal(number.denominator)))


def value(typed):
    return value_of(Fraction(typed))


@given(numbers, digit_counts, st.integers(0, 6), st.sampled_from([1, -1]))
def test_the_displayed_answer_and_any_more_precise_one_are_accepted_and_zero_is_not(number, digits, more, sign):
    allowed = tolerance(value_of(sign * number), digits)
    assert abs(written(number, digits + more) - number) <= allowed < number


@given(numbers, digit_counts, st.integers(-300, 300), st.integers(0, 3))
def test_a_known_mistake_is_never_accepted_however_near(number, digits, offset, more):
    other = number * (1 + Fraction(offset, 10 ** (digits + 1)))
    assume(number.denominator > 1 and other.denominator > 1)
    assume(tells_apart(value_of(number), value_of(other), digits))
    allowed = tolerance(value_of(number), digits, [value_of(other)])
    assert abs(written(number, digits + more) - number) <= allowed < abs(written(other, digits + more) - number)
    assert allowed + tolerance(value_of(other), digits, [value_of(number)]) < abs(other - number)


@given(st.lists(ratios, min_size=2, max_size=3), st.integers(3, 8))
def test_a_short_product_of_rounded_factors_is_accepted_without_knowing_the_working(factors, digits):
    by_hand = written(prod(written(factor, digits) for factor in factors), digits)
    assert abs(by_hand - prod(factors)) <= tolerance(value_of(prod(factors)), digits)


def test_a_long_product_whose_roundings_all_lean_one_way_is_accepted():
    exact, by_hand = Fraction(1, 7) ** 14, written(Fraction("0.1429") ** 14, 4)  # about 1.5e-12
    assert tolerance(value_of(exact), 4) < abs(by_hand - exact) <= tolerance(value_of(exact), 4, [], value_of(by_hand))


def test_rounding_that_ruins_the_answer_is_not_accepted():
    assert tolerance(value("0.00004"), 4, [], by_hand=value(0)) < Fraction("0.000002")


@pytest.mark.parametrize(
    ("right", "other", "digits", "is_told_apart"),
    [
        ("0.44", "0.44004", 4, False),
        ("0.44", "0.4401", 4, True),
        ("0.11", "0.12", 2, True),
        ("0.12344", "0.12346", 4, False),  # they round apart, but only by chance
        ("1e-12", "2e-12", 4, True),
        ("1e-12", "0", 4, True),
        ("123456", "123457", 4, True),  # whole numbers are shown whole
        ("1e-400", "1.00001e-400", 4, False),
        ("1e-400", "2e-400", 4, True),
    ],
)
def test_which_values_are_told_apart(right, other, digits, is_told_apart):
    assert tells_apart(value(right), value(other), digits) == is_told_apart
    assert tells_apart(value(other), value(right), digits) == is_told_apart


def test_a_mistake_that_rounded_working_could_reach_is_not_told_apart():
    assert not tells_apart(value("0.44"), value("0.4403"), 4, by_hand=value("0.4402"))


def test_values_that_are_not_plain_fractions():
    root = sympy.sqrt(2).evalf(40)
    assert Fraction("0.00022") < tolerance(root, 4) < Fraction("0.004")
    assert not tells_apart(root * root, value(2), 4)
    assert tolerance(value(0), 4) == 0
    assert tells_apart(UNDEFINED, INFINITE, 4) and not tells_apart(UNDEFINED, UNDEFINED, 4)
    assert not any(map(is_markable, [UNDEFINED, INFINITE, sympy.Symbol("N"), value("1e-400")]))
