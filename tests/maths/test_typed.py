"""Numbers as people type them."""

from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from worked.errors import Refusal
from worked.maths.typed import read_number

TYPED = {
    "1/10": ["0.1", ".1", "0,1", "1/10", "1 / 10", "1⁄10", "1e-1", "1E−1", "10%", "10\xa0%", "+0.10", "१/१०", "10^-1"],
    "3/2000": ["1.5e-3", "1,5e-3", "1.5 × 10^-3", "1.5*10^{-3}", "1.5x10^(-3)", "1.5 × 10⁻³", "0.15%", "3/2,000"],
    "5/2": ["2½", "2 ½", "2,5", "2.50", "0.5/0.2"],
    "1/3": ["⅓", "1/3"],
    "-3/2": ["-1.5", "−1,5", "–3/2"],
    "7": ["007", " 7 ", "7.", "７"],
    "1234567": ["1,234,567", "12,34,567", "1 234 567", "1\u202f234\u202f567", "1_234_567", "1,234,567.0"],
    "9/8": ["1.125"],
    "1/8": ["0,125"],
}


@pytest.mark.parametrize(("typed", "value"), [(typed, value) for value, forms in TYPED.items() for typed in forms])
def test_a_number_is_exact(typed, value):
    assert read_number(typed) == Fraction(value)


def test_a_comma_in_a_count_marks_thousands():
    assert read_number("20,000", count=True) == 20000


@pytest.mark.parametrize(
    ("typed", "count", "remedy"),
    [
        ("1,125", False, "write 1125 or 1.125"),
        ("20.000", True, "write digits alone"),
        ("1/0", False, "divides by zero"),
        ("9" * 101, True, "limit of 100 digits"),
        ("1e-1001", False, "limit of ±1000"),
        ("1e" + "9" * 90, False, "limit of ±1000"),
        *((typed, False, "not a number") for typed in ["", "ten", "nan", "inf", "0x10", "1 1/2", "1/2/3", "2²", "%"]),
        *((typed, True, "not a number") for typed in ["1.234,5", "1.000.000", "1,2,3", "20k", "1 2", "2*3", "1:2"]),
    ],
)
def test_what_is_unclear_is_refused(typed, count, remedy):
    with pytest.raises(Refusal, match=remedy):
        read_number(typed, count=count)


def test_the_limits_themselves_are_allowed():
    assert read_number("9" * 100) == 10**100 - 1
    assert read_number("1e-1000") == Fraction(1, 10**1000)


@given(st.integers(-(10**30), 10**30), st.integers(-40, 40))
def test_it_agrees_with_the_standard_library(digits, exponent):
    number = Decimal(f"{digits}e{exponent}")
    assert read_number(f"{number:f}") == read_number(f"{number:e}") == Fraction(number)
    assert read_number(f"{abs(digits):,}", count=True) == abs(digits)


@settings(max_examples=500)
@given(st.text("0159.,/eE+-−%½⅞²⁻ _x×*^{}()१", max_size=12) | st.text(max_size=5), st.booleans())
def test_any_text_is_a_number_or_is_refused(typed, count):
    with suppress(Refusal):
        assert isinstance(read_number(typed, count=count), Fraction)
