"""Inputs that are left to chance."""

from fractions import Fraction

import pytest

import worked
from support.specs import answers, refusal


def spec(**inputs):
    inputs = {"kind": "adjusted-count", "N": "100000", "V": "5", "c": "3"} | inputs
    return "".join(f"{key}: {value}\n" for key, value in inputs.items())


@pytest.mark.parametrize(
    ("key", "typed", "values"),
    [
        ("c", "{from: 0, to: 2}", "0 1 2"),
        ("c", "{From: 4, To: 4}", "4"),
        ("N", "{from: 20, to: 34, step: 5}", "20 25 30"),
        ("N", "\n  from: 1,000\n  to: 3,000\n  step: 1,000", "1000 2000 3000"),
        ("k", "{from: 0.1, to: 0.3, step: 0.1}", "1/10 1/5 3/10"),
        ("k", "{from: 1.125, to: 1.375, step: 0.125}", "9/8 5/4 11/8"),
        ("k", "{from: 1/3, to: 1, step: 1/3}", "1/3 2/3 1"),
        ("V", "{one_of: [5, 10]}", "5 10"),
        ("V", "{one of: [2, {from: 7, to: 8}]}", "2 7 8"),
        ("N", "{from: 1, to: 4}", "3 4"),  # a draw with fewer tokens than c is drawn again
    ],
)
def test_every_value_comes_up_and_no_other(key, typed, values):
    loaded = worked.parse(spec(**{key: typed}))
    drawn = {worked.solve(loaded, seed=seed).problems[0].inputs[key] for seed in range(30)}
    assert drawn == set(map(Fraction, values.split()))


def test_a_vast_range_is_not_listed():
    assert 10 <= worked.solve(worked.parse(spec(N="{from: 10, to: 1e60}"))).problems[0].inputs["N"] <= 10**60


def test_a_table_may_hold_ranges_and_the_words_of_one():
    model = "kind: ngram-probability\nevents: [to | from]\ncounts: "
    assert answers(model + "{from: 8, to: 9, from to: {from: 2, to: 2}}") == {"probabilities": ["1/4"]}
    assert answers("kind: bayes\nprior: {from: 0.5, to: 0.5}\nlikelihood: {from: 0.1, to: 0.3}")["evidence"] == "1/5"


@pytest.mark.parametrize(
    ("typed", "remedy"),
    [
        ("{from: 9, to: 1}", "swap"),
        ("{from: 1}", "{from: 20, to: 200, step: 5}"),
        ("{min: 1, max: 9}", "{from: 20, to: 200, step: 5}"),
        ("{from: 1, to: 9, by: 2}", "{from: 20, to: 200, step: 5}"),
        ("{from: 1, to: 9, step: 0}", "above 0"),
        ("{from: 0.1, to: 0.9}", "needs a step"),
        ("{from: one, to: 9}", "not a number"),
        ("{one_of: []}", "needs a list"),
        ("{one_of: 5}", "needs a list"),
        ("{one_of: [1, tow]}", "'tow' is not a number"),
        ("{from: -9, to: -1}", "above 0"),
    ],
)
def test_a_slip_is_named(typed, remedy):
    assert refusal(spec(k=typed)).startswith("spec.yaml:5: ")
    assert remedy in refusal(spec(k=typed))
