from fractions import Fraction
from math import log2
from random import Random

import pytest

from support.specs import answers, prose, refusal

FRUIT = """\
word computer data result pie sugar
cherry 2 8 9 442 25
strawberry 0 0 1 60 19
digital 1670 1683 85 5 4
information 3325 3982 378 5 13"""
THREE = {"kind": "ppmi", "pair_count": 160, "word_count": 250, "context_count": 1000, "N": 100000}


def test_jurafsky_and_martins_table():
    found = answers({"kind": "ppmi", "counts": FRUIT})["ppmi"]
    assert found["cherry"]["pie"] == pytest.approx(4.38, abs=0.005)
    assert found["information"]["data"] == pytest.approx(0.0944, abs=0.0001)
    assert found["strawberry"]["data"] == found["cherry"]["data"] == "0"


def test_three_counts_are_exact():
    assert answers(THREE)["pmi"] == {"w": {"c": "6"}}  # 160 × 100000 / (250 × 1000) = 64


@pytest.mark.parametrize("seed", range(12))
def test_a_corpus_against_brute_force(seed):
    rng = Random(seed)
    lines = [rng.choices("abcd", k=rng.randint(2, 7)) for _ in range(3)]
    window, k, alpha = rng.randint(1, 3), rng.choice([0, 0.5, 2]), rng.choice([1, 0.75])
    met = [(w, c) for s in lines for i, w in enumerate(s) for j, c in enumerate(s) if 0 < abs(i - j) <= window]
    words = sorted({w for w, _ in met})
    f = {(w, c): met.count((w, c)) + k for w in words for c in words}
    totals = {w: sum(f[w, c] for c in words) for w in words}
    spec = {"kind": "ppmi", "corpus": list(map(" ".join, lines)), "window": window, "k": k, "alpha": alpha}
    found = answers(spec)["ppmi"]
    for (w, c), count in f.items():
        share = totals[c] ** alpha / sum(own**alpha for own in totals.values())
        assert float(Fraction(found[w][c])) == pytest.approx(log2(max(count / totals[w] / share, 1)), abs=1e-9)
    assert "final answer" in prose(spec).lower()


def test_a_pair_that_never_occurs_is_explained():
    assert "never occurs" in prose(THREE | {"pair_count": 0})


def test_a_large_corpus_is_summarised():
    rng = Random(0)
    corpus = [" ".join(f"w{rng.randrange(30)}" for _ in range(10)) for _ in range(60)]
    assert "the first of 900 pairs" in prose({"kind": "ppmi", "corpus": corpus, "window": 2})


@pytest.mark.parametrize(
    ("spec", "remedy"),
    [
        (THREE | {"pair_count": 300}, "lower it"),
        (THREE | {"N": 1000}, "at least 1090"),
        (THREE | {"alpha": 0.75}, "whole table"),
        ({"N": 10}, "add pair_count"),
        ({"corpus": "a b"}, "window: 2"),
        ({"counts": FRUIT, "pairs": ["pie cherry"]}, "does not name one cell"),
        ({"counts": {"a": {"x": 1}, "b": {"x": 0}}}, "undefined"),
    ],
)
def test_a_refusal_has_a_remedy(spec, remedy):
    assert remedy in refusal({"kind": "ppmi"} | spec)
