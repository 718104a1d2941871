from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import worked
from support.specs import answers, document, page, prose, refusal

FISH = {"kind": "good-turing", "counts": {"carp": 10, "perch": 3, "whitefish": 2, "trout": 1, "salmon": 1, "eel": 1}}
TABLE = {"kind": "good-turing", "frequencies": {1: 3, 2: 1, 3: 1, 10: 1}}
# Church and Gale's bigrams from 22 million words of AP newswire, as Jurafsky & Martin print them.
NEWSWIRE = {
    "kind": "good-turing",
    "frequencies": {0: "74,671,100,000", 1: "2,018,046", 2: "449,721", 3: "188,933", 4: "105,668"},
    "N": "22,000,000",
}


@pytest.mark.parametrize("sample", [FISH, TABLE, TABLE | {"N": 18}])
def test_fish(sample):
    assert answers(sample | {"c": 1}) == {"adjusted_count": "2/3", "probability": "1/27", "unseen_mass": "1/6"}


@pytest.mark.parametrize(("c", "published"), [(0, 0.000027), (1, 0.446), (2, 1.26), (3, 2.24)])
def test_newswire(c, published):
    assert float(Fraction(answers(NEWSWIRE | {"c": c})["adjusted_count"])) == pytest.approx(published, rel=2e-3)


@pytest.mark.parametrize("seed", range(10))
def test_it_agrees_with_leaving_each_token_out(seed):
    tokens = Random(seed).choices([f"w{rank}" for rank in range(60)], k=70)
    counts = Counter(tokens)
    left_behind = [(tokens[:place] + tokens[place + 1 :]).count(token) for place, token in enumerate(tokens)]
    found = answers({"kind": "good-turing", "counts": counts, "c": 1})
    assert Fraction(found["unseen_mass"]) == Fraction(left_behind.count(0), 70)
    assert Fraction(found["probability"]) * list(counts.values()).count(1) == Fraction(left_behind.count(1), 70)


def test_a_count_with_none_above_it_is_kept():
    assert answers(FISH | {"c": 3}) == {"adjusted_count": "3", "probability": "1/6", "unseen_mass": "1/6"}
    assert "Keep the count" in prose(FISH | {"c": 3})


@pytest.mark.parametrize("asked", [{}, {"c": 0}])
def test_the_unseen_mass_needs_no_count(asked):
    assert answers(FISH | asked) == {"unseen_mass": "1/6"}


def test_items_listed_with_no_count_share_the_unseen_mass():
    assert answers(FISH | {"counts": FISH["counts"] | {"bass": 0, "catfish": 0}, "c": 0})["probability"] == "1/12"


def test_a_count_that_no_item_has():
    assert answers(FISH | {"c": 9})["adjusted_count"] == "undefined"
    assert "no item has the count 9" in document(FISH | {"c": 9}).problems[0].warnings[0]


def test_the_mistakes_give_what_a_student_would_get():
    _, probability, _ = document(FISH | {"c": 1}).problems[0].responses
    assert {slip.name: str(slip.value) for slip in probability.wrong_answers} == {
        "ratio-inverted": "1/3",
        "not-raised": "1/54",
        "not-shared": "1/9",
        "items-for-tokens": "1/9",
        "not-adjusted": "1/18",
    }


def test_items_stay_text():
    spec = {"kind": "good-turing", "counts": {"<s>": 2, r"\input{x}": 1, "from": 1, "to": 1}, "c": 1}
    assert "<s>" not in page(spec, "html")
    assert r"\input{x}" not in page(spec, "tex")


@pytest.mark.parametrize(
    ("spec", "said"),
    [
        (NEWSWIRE | {"c": 4}, "N_5 is missing"),
        (FISH | {"c": 0, "find": ["probability"]}, "N_0 is missing"),
        (FISH | {"find": ["probability"]}, "c is missing"),
        (FISH | {"N": 17}, "holds 18 tokens"),
        (FISH | TABLE, "either counts"),
        ({"kind": "good-turing", "c": 1}, "either counts"),
        (TABLE | {"frequencies": {"1": 3, "01": 2}}, "listed twice"),
        (TABLE | {"frequencies": {"once": 3}}, "not a number"),
        (TABLE | {"frequencies": {0: 3}}, "nothing was seen"),
    ],
)
def test_refusals(spec, said):
    assert said in refusal(spec)


def test_frequencies_may_be_named_as_in_the_formula():
    assert answers("kind: good-turing\nfrequencies: {N1: 3, N_2: 1}\nc: 1")["adjusted_count"] == "2/3"


@pytest.mark.parametrize("seed", range(20))
def test_no_item_swamps_a_drawn_sample(seed):
    counts = worked.solve({"kind": "good-turing", "random": True}, seed=str(seed)).problems[0].inputs["counts"]
    assert max(counts.values()) <= 0.4 * sum(counts.values())


@pytest.mark.parametrize("tokens", [10, 20, 60])
@pytest.mark.parametrize("count", [0, 1])
def test_a_sample_is_drawn_for_the_stated_size(tokens, count):
    spec = worked.load({"kind": "good-turing", "random": True, "N": tokens, "c": count})
    for seed in "abcdefgh":
        assert sum(worked.solve(spec, seed=seed).problems[0].inputs["counts"].values()) == tokens


def test_a_count_above_the_sample_size_is_refused():
    assert "5 times in 3 tokens" in refusal("kind: good-turing\ncounts: {a: 1, b: 2}\nc: 5")
