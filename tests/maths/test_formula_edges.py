"""Formulas at the edges: lists among names, decimals that cancel, and vast or tiny numbers."""

from decimal import Decimal

import pytest
import sympy

from maths.random_formulas import GIVEN
from support.specs import answers, document, refusal
from worked.document.inline import Math
from worked.maths.numbers import rounded, whole_decimal
from worked.testing.arithmetic import assert_true
from worked.testing.pages import every


def spec(formula, **given):
    return {"kind": "formula", "given": GIVEN | given, "steps": [f"y = {formula}"]}


def solving(formula, target):
    return spec(formula, x="unknown") | {"such_that": {"y": target}, "find": "x"}


def working(made):
    printed = [maths.latex for maths in every(Math, document(made))]
    for latex in printed:
        assert_true(latex)
    return " ".join(printed)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("sum(W @ u - [a, 1])", "-10"),
        ("sum(p * sum(u * v))", "-11/2"),
        ("sum(p * " * 25 + "a" + ")" * 25, "3"),
        ("product(W @ u / 3) / 2", "-7/18"),
        ("transpose(u) @ W @ u", "15"),
        ("transpose([3]) @ [2]", "6"),
        ("[[1], [2]][2]", "2"),
        ("p[ln(e)]", "1/5"),
        ("factorial(exp(ln(3)))", "6"),
        ("choose(ln(e^4), 2)", "6"),
        ("(-2)^ln(e^2)", "4"),
        ("ln(6) - ln(2) - ln(3)", "0"),
        ("1 + floor(0.5^(10^9))", "1"),
    ],
    ids=lambda text: text[:30],
)
def test_it_has_its_value_and_true_working(formula, value):
    assert answers(spec(formula)) == {"y": value}
    working(spec(formula))


def test_the_sine_of_a_tiny_angle_is_found():
    assert answers(spec("1 + sin(0.5^(10^9))")) == {"y": 1}


def test_a_named_list_is_not_taken_for_a_number_in_a_sum():
    assert answers(solving("sum([x, 0, 1] + p)", "5")) == {"x": "3"}


@pytest.mark.parametrize(
    "formula", ["pi + x", "[x, pi] @ v", "x + sqrt(n)", "log2(x / pi / theta^3)", "sum(W) * x - e"]
)
def test_a_check_that_comes_to_0_says_so_in_few_digits(formula):
    printed = working(solving(formula, "0"))
    assert "10^{-" not in printed and all(len(word) < 20 for word in printed.replace("\\", " ").split())


def test_a_line_in_a_list_has_the_digits_that_it_needs():
    assert "0.99995" in working(spec("[1 - sigmoid(10), 1]"))


def test_two_lists_are_multiplied_with_a_dot():
    assert r"u \cdot v" in working(spec("u @ v"))


def test_an_unknown_cannot_be_chosen_from_a_negative_number():
    assert answers(spec("-choose(b, x)", x="unknown")) == {"y": "undefined"}


@pytest.mark.parametrize(
    "formula", ["max([x, 3] - sin(v))", "sum(softmax([x, 1]) * u)", "ln(0) - x", "relu(min(x, -2)^1.01 + x)"]
)
def test_an_equation_with_a_choice_or_infinity_is_refused(formula):
    assert "give x a value" in refusal(solving(formula, "2"))


def test_a_fine_power_of_an_unknown_with_a_factor_is_found():
    assert answers(spec("(3.142 / x)^(1 / 5^10)", x="unknown"))["y"].startswith("1.0000001")


def test_a_sum_of_powers_of_one_denominator_is_solved():
    assert answers(solving("sum([2, 4, 8, 16, 32] / (1 + x)^[1, 2, 3, 4, 5])", "5")) == {"x": "1"}


def test_no_power_of_a_decimal_1_is_another_number():
    assert "no solution" in refusal(solving("(pi / pi)^x", "0.5"))


def test_a_product_may_not_outgrow_a_given_matrix():
    assert "400 entries; use smaller" in refusal(spec("L @ transpose(L)", L=["1"] * 21))


def test_a_vast_number_is_rounded_as_any_other():
    tie = sympy.Integer(12345 * 10**4000)
    assert rounded(tie, 4) == Decimal("1.235e4004") and rounded(-1 / (tie + 1), 2) == Decimal("-8.1e-4005")
    assert whole_decimal(tie) == Decimal("1.2345e4004") and whole_decimal(tie + 1) is None
