"""The range in which each formula is the greatest, against trying values."""

from random import Random

import pytest
import sympy
from sympy import Rational

from worked.errors import Refusal
from worked.topics.parsing.algorithms.ranges import Interval, joined_up, pieces_of

p = sympy.Symbol("p")


def wins(probabilities, formulas):
    found = pieces_of(p, probabilities, formulas)
    return [joined_up(piece for piece in found if piece.best == {index}) for index in range(len(formulas))]


def holds(interval, value):
    low, high, has_low, has_high = interval
    return bool(low < value < high) or (has_low and value == low) or (has_high and value == high)


def test_the_ranges_agree_with_trying_values():
    rng, stated = Random(1), [p, 1 - p, p / 2, (1 + p) / 2, 1 / (1 + p)]
    for _ in range(12):
        formulas = [Rational(rng.randint(1, 5), 5) * sympy.prod(rng.choices(stated, k=2)) for _ in range(3)]
        found = wins(stated, formulas)
        for value in (Rational(twentieths, 20) for twentieths in range(-1, 22)):
            at = [formula.subs(p, value) for formula in formulas]
            winners = [0 <= value <= 1 and one == max(at) and at.count(one) == 1 for one in at]
            assert [any(holds(interval, value) for interval in own) for own in found] == winners


def test_a_square_root_stays_exact():
    golden = (sympy.sqrt(5) - 1) / 2
    assert wins([p], [p**2, 1 - p]) == [[Interval(golden, 1, False, True)], [Interval(0, golden, True, False)]]


def test_the_letter_keeps_every_probability_from_0_to_1():
    assert joined_up(pieces_of(p, [2 * p, 1 - 3 * p], [])) == [Interval(0, Rational(1, 3), True, True)]
    assert joined_up(pieces_of(p, [1 / p], [])) == [Interval(1, sympy.oo, True, False)]
    assert not pieces_of(p, [p, p + 2], [])


def test_a_high_degree_is_refused():
    with pytest.raises(Refusal, match="degree"):
        wins([p], [p**500, (1 - p) ** 400])
