from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from worked.kit import Words
from worked.kit.marks import marks_lost, split_marks
from worked.kit.page import plain
from worked.render.dialects import PLAIN


@given(st.integers(1, 60), st.lists(st.integers(0, 4), min_size=1, max_size=12))
def test_shares_are_halves_that_add_up_and_follow_the_weights(halves, weights):
    shares = split_marks(Fraction(halves, 2), weights)
    assert sum(shares) == Fraction(halves, 2) and all((2 * share).denominator == 1 for share in shares)
    pairs = list(zip(weights, shares, strict=True))
    if any(weights):
        assert not any(share for weight, share in pairs if not weight)
    if halves >= len(weights):
        assert all(share for weight, share in pairs if weight)
        assert all(share >= less for weight, share in pairs for lighter, less in pairs if lighter < weight)


def test_scarce_marks_go_to_the_steps_nearest_the_answer():
    assert split_marks(Fraction(1), [1, 1, 1, 1]) == [0, 0, 0.5, 0.5]


@pytest.mark.parametrize(
    ("shares", "made_in", "worth", "is_impossible", "lost"),
    [
        ([1, 3], [1], 4, False, 3),
        ([2, 2, 2, 2], [0, 1, 2, 3], 8, False, 5),
        ([0, 1], [0], 1, False, 0.5),  # never free, though its step has no marks
        ([1, 12], [0], 13, False, 6.5),
        ([1, 12], [0], 3, False, 1.5),
        ([1, 3, 4], [1], 8, True, 7),
    ],
)
def test_what_a_mistake_costs(shares, made_in, worth, is_impossible, lost):
    assert marks_lost(list(map(Fraction, shares)), made_in, Fraction(worth), is_impossible=is_impossible) == lost


@pytest.mark.parametrize(("words", "said"), [(["dog", "cat"], "the set is {cat, dog}"), ([], "the set is empty")])
def test_a_set_is_stated_as_one(words, said):
    response = Words(plain("the set"), words, is_ordered=False)
    assert PLAIN.write(response.stated(response.right)) == said
