from fractions import Fraction
from random import Random

import pytest

from worked.document.inline import Math
from worked.maths.chains import chain, statement
from worked.maths.expressions import Sym, expression, log2, maximum, product, ratio, root, total
from worked.maths.numbers import INFINITE, UNDEFINED, is_finite, value_of
from worked.testing import arithmetic

n = expression


def printed(*forms, **options):
    return Math.of(chain(*forms, **options)).latex


@pytest.mark.parametrize(
    ("expr", "latex"),
    [
        ((n(10) + 1) * ratio(20, 25), r"(10 + 1) \times \frac{20}{25} = 11 \times \frac{20}{25} = 11 \times 0.8 = 8.8"),
        (n(5) * 5, r"5 \times 5 = 25"),
        (ratio(10, 10), r"\frac{10}{10} = 1"),
        (ratio(2, 6), r"\frac{2}{6} = \frac{1}{3} \approx 0.3333"),
        (ratio(2, 3) * ratio(1, 4), r"\frac{2}{3} \times \frac{1}{4} = \frac{2}{12} = \frac{1}{6} \approx 0.1667"),
        (
            ratio(1, 3) + ratio(1, 4),
            r"\frac{1}{3} + \frac{1}{4} = \frac{4}{12} + \frac{3}{12} = \frac{7}{12} \approx 0.5833",
        ),
        (n(Fraction(1, 3)) / 2, r"\frac{1}{3} \div 2 = \frac{1}{6} \approx 0.1667"),
        (n(Fraction(3, 1000)) * Fraction(7, 1000), r"0.003 \times 0.007 = 2.1 \times 10^{-5}"),
        (n(Fraction(4, 5)) / 0, r"\frac{0.8}{0} \quad\text{(undefined)}"),
        (root(16, 4), r"\sqrt[4]{16} = 2"),
        (root(12, 7), r"\sqrt[7]{12} \approx 1.426"),
        (-log2(ratio(1, 8)), r"-\log_2 \frac{1}{8} = -(-3) = 3"),
        (n(Fraction(123456789, 10**9)) * 2, r"0.1235 \times 2 \approx 0.2469"),
    ],
)
def test_working_is_written_as_a_student_would(expr, latex):
    assert printed(expr) == latex


def test_a_line_with_a_rounded_value_opens_with_about():
    x = Sym("x")
    assert printed(x * 3, n(Fraction(1, 1234567)) * 3).startswith(r"x \times 3 \approx")


def test_rounding_is_half_up_and_done_once():
    assert Math.of(statement(None, value_of(Fraction(1234499999, 10**10)))).latex == r"\approx 0.1234"
    assert Math.of(statement(None, value_of(Fraction(1234500001, 10**10)))).latex == r"\approx 0.1235"


def test_undefined_and_infinite_are_values():
    assert chain(ratio(1, 0) + 1).value is UNDEFINED
    assert chain(n(0) ** ratio(-1, 4)).value is INFINITE


def test_numbers_beyond_floats_and_long_integers_are_printed():
    assert printed(n(Fraction(1, 10**900)) ** 6).endswith(r"= 1 \times 10^{-5400}")
    assert printed(n(Fraction(1, 3)) ** 20000).endswith(r"\approx 3.758 \times 10^{-9543}")


def random_number(rng):
    size = 10 ** rng.choice([1, 1, 2, 3, 7])
    top, bottom = rng.randint(0, size), rng.randint(1, size)
    return rng.choice([n(top), ratio(top, bottom), n(Fraction(top, bottom)), n(Fraction(top, 10 ** rng.randint(1, 9)))])


def random_expression(rng, depth):
    if not depth:
        return random_number(rng)
    a, b, c = (random_expression(rng, rng.randrange(depth)) for _ in range(3))
    positive = random_number(rng) + ratio(1, 7)
    return rng.choice(
        [
            *(
                a + b,
                a - b,
                a * b,
                a / b,
                total([a, -b, c]),
                product([a, b, c]),
                maximum(a - b, 0),
                a ** rng.randint(2, 3),
            ),
            *(root(positive, rng.randint(2, 9)), log2(positive) * a, positive ** -ratio(1, rng.randint(2, 9))),
        ]
    )


def test_every_sign_in_thousands_of_random_chains_is_true():
    rng, checked = Random(1), 0
    for _ in range(3000):
        digits = rng.choice([3, 4, 4, 6])
        worked = chain(random_expression(rng, rng.randint(1, 3)), digits=digits)
        links = [" ".join(link.pieces) for link in worked.links]
        assert all(map(str.__ne__, links, links[1:]))
        if is_finite(worked.value):
            assert all(arithmetic.value_of(link) is not None for link in links), links
            checked += arithmetic.assert_true(Math.of(worked).latex, digits)
    assert checked > 6000
