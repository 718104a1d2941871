import math
from fractions import Fraction

import pytest

from worked.document.inline import Math
from worked.errors import Refusal
from worked.maths.chains import chain
from worked.maths.expressions import Sym, call, evaluate, matrix, maximum, minimum, ratio, root, vector
from worked.maths.numbers import UNDEFINED
from worked.maths.operators import OPERATORS
from worked.maths.rational import rational
from worked.render.linear_maths import linear_maths
from worked.render.typst_maths import typst_maths
from worked.testing.arithmetic import assert_true

A, B, W = vector([1, 2]), vector([2, 1]), matrix([[1, 0], [-1, 3]])


def cosine(a, b):
    return call("dot", a, b) / (call("norm", a) * call("norm", b))


def printed(expr):
    return Math.of(chain(expr)).latex


@pytest.mark.parametrize(
    ("expr", "text"),
    [
        (5 / (root(5, 2) * root(5, 2)), "5/(√(5) × √(5)) = 5/(√(25)) = 5/5 = 1"),
        (3 / (root(2, 2) * root(7, 2)), "3/(√(2) × √(7)) = 3/(√(14)) ≈ 3/3.742 ≈ 0.8018"),
        (root(8, 2) / root(2, 2), "(√(8))/(√(2)) = 2"),
        (minimum(ratio(6, 2) + 1, ratio(4, 2) + 0), "min(6/2 + 1, 4/2 + 0) = min(3 + 1, 2 + 0) = min(4, 2) = 2"),
        (call("dot", A, B), "(1, 2) ⋅ (2, 1) = 1 × 2 + 2 × 1 = 2 + 2 = 4"),
        (2 * A + B, "2 × (1, 2) + (2, 1) = (2 × 1, 2 × 2) + (2, 1) = (2, 4) + (2, 1) = (2 + 2, 4 + 1) = (4, 5)"),
        (call("sigmoid", 0), "σ(0) = 0.5"),
    ],
)
def test_working_is_written_as_a_student_would(expr, text):
    assert linear_maths(printed(expr)) == text


@pytest.mark.parametrize(
    ("name", "function"),
    [
        *((name, getattr(math, name)) for name in ("exp", "log2", "log10", "tanh")),
        ("ln", math.log),
        ("sigmoid", lambda x: 1 / (1 + math.exp(-x))),
    ],
)
@pytest.mark.parametrize("number", [Fraction(1, 1000), Fraction(1, 8), 1, Fraction(5, 2), 100])
def test_a_function_agrees_with_pythons_and_its_signs_are_true(name, function, number):
    assert float(evaluate(call(name, number))) == pytest.approx(function(number))
    assert assert_true(printed(call(name, number))) or printed(call(name, number)) == r"e \approx 2.718"
    assert evaluate(call(name, vector([number, 1])))[0] == evaluate(call(name, number))


def test_what_is_rational_stays_exact():
    exact = [call("log10", Fraction(1, 1000)), call("log2", 8), call("ln", 1), call("exp", 0), cosine(A, B)]
    assert list(map(str, map(evaluate, exact))) == ["-3", "3", "0", "1", "4/5"]
    assert r"\approx" not in printed(cosine(A, B))
    assert evaluate(call("ln", -1)) is UNDEFINED


def test_vectors_and_matrices():
    assert [[*evaluate(expr)] for expr in (W @ A, W @ W, W * 2)] == [[1, 5], [1, 0, -4, 9], [2, 0, -2, 6]]
    assert evaluate(call("argmax", vector([3, 9, 9, 1]))) == 2
    shares = evaluate(call("softmax", vector([1000, 1001])))
    assert list(map(float, shares)) == pytest.approx([1 / (1 + math.e), math.e / (1 + math.e)])
    assert [[*evaluate(expr)] for expr in (A @ W, maximum(vector([-1, 2]), 0))] == [[-1, 6], [0, 2]]
    longer = vector([1, 2, 3])
    for expr in (A + longer, A @ longer, W @ longer, call("dot", A, longer)):
        with pytest.raises(Refusal, match="different sizes"):
            evaluate(expr)


@pytest.mark.parametrize(
    "expr", [W @ A, A @ W, A @ B, W @ W, cosine(A, vector([1, 1])), maximum(W @ A - 3, 0), call("tanh", A / 3)]
)
def test_the_signs_between_arrays_are_true(expr):
    assert assert_true(printed(expr))
    with pytest.raises(AssertionError):
        assert_true(printed(expr).replace("1", "7", 1))


def test_every_operator_prints_in_every_notation():
    operands = {"dot": (A, B), "matmul": (W, A), "matrix": (A, B), **dict.fromkeys(("norm", "softmax", "argmax"), (A,))}
    operands |= {"pi": (), "choose": (3, 2), "index": (A, 1), **dict.fromkeys(("inner", "hadamard"), (A, B))}
    operands |= dict.fromkeys(("transpose", "each", "sum", "product", "mean", "greatest", "least"), (A,))
    for name, operator in OPERATORS.items():
        takes_one = name in ("negate", "factorial") or (operator.latex and not operator.picks)
        latex = printed(call(name, *operands.get(name, (3,) if takes_one else (3, 2))))
        assert typst_maths(latex) and "\\" not in linear_maths(latex), name


def test_plain_integers_give_the_least_as_sympy_does():
    assert rational(minimum(Sym("a") / 3, ratio(1, 2), 2), {"a": 2}) == Fraction(1, 2)


@pytest.mark.parametrize(
    ("side", "value"),
    [
        (r"\sin\left(\frac{\pi}{6}\right) + \cos(0) + e^{0}", "2.5"),
        (r"\lvert -2 \rvert + \lfloor -0.5 \rfloor + \lceil \sqrt{2} \rceil", "3"),
        (r"3! + \binom{5}{2} + \log_{4} 8 + \sqrt[3]{-8}", "15.5"),
        (r"\operatorname{ReLU}(-1,\, 2) \odot \operatorname{softmax}(1,\, 1)", r"(0,\, 1)"),
        (r"\operatorname{mean}(1,\, 2) + \sum (1,\, 2) + \prod (2,\, 3)", "10.5"),
        (r"(1,\, 2)^{\top} ((3,\, 4) + 1) + \max((1,\, 5) - 1) + (7,\, 8)_{2}", "26"),
    ],
)
def test_the_check_on_signs_reads_what_the_printer_writes(side, value):
    assert assert_true(f"{side} = {value}")
    with pytest.raises(AssertionError):
        assert_true(f"{side} = {value} + 1")


def test_the_check_on_signs_passes_over_greek_and_accented_names():
    assert not assert_true(r"\sigma^{2} = 1 = \Omega + 2 = 3 = \hat{\mu} - 1 = 4 = \pi_{1} = 5 = \pi = 6")


def test_a_line_of_text_keeps_signs_with_their_numbers():
    assert linear_maths(r"(1,\, -2) = -\ln p") == "(1, −2) = −ln p"
