from fractions import Fraction
from math import log10
from random import Random

import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from support.specs import answers, refusal

ALL = ["idfs", "weights", "scores", "ranking"]
SKLEARN = {"idf": "smooth", "log_base": "e", "lowercase": True}


def solve(**inputs):
    return answers({"kind": "tf-idf", **inputs})


def numbers(found):
    return [float(Fraction(value)) for value in found.values()]


def test_sweet_love_from_jurafsky_and_martin():
    documents = ["Sweet sweet nurse! Love?", "Sweet sorrow", "How sweet is love?", "Nurse!"]
    found = solve(documents=documents, query="sweet love", lowercase=True, tf="log")
    assert numbers(found["scores"])[:2] == pytest.approx([0.747, 0.0779], abs=1e-3)
    assert found["ranking"] == ["d1", "d3", "d2", "d4"]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({}, {}),
        ({"tf": "log"}, {"sublinear_tf": True}),
        ({"tf": "binary"}, {"binary": True}),
        ({"idf": "none"}, {"use_idf": False}),
    ],
)
def test_against_scikit_learn(seed, ours, theirs):
    rng, words = Random(seed), ["Ant", "ant", *(f"w{number}" for number in range(4 + 8 * seed))]
    documents = [" ".join(rng.choices(words, k=rng.randint(1, 12))) for _ in range(2 + 2 * seed)]
    query = f"{documents[0]} unseen"
    found = solve(documents=documents, query=query, find=ALL, **SKLEARN | ours)
    model = TfidfVectorizer(norm=None, **theirs)
    matrix = model.fit_transform(documents)
    assert numbers(found["scores"]) == pytest.approx(cosine_similarity(model.transform([query]), matrix)[0])
    for row, weights in zip(matrix.toarray(), found["weights"].values(), strict=True):
        assert numbers(weights) == pytest.approx([row[model.vocabulary_[word]] for word in weights])


@pytest.mark.parametrize(("tf", "expected"), [("relative", 0.03), ("max", 0.5), ("log-plus-one", log10(4))])
def test_stated_counts(tf, expected):
    counts, df = {"cat": {"d": 3}, "the": {"d": 6}}, {"cat": 1000, "the": 10**7}
    lengths = {"lengths": {"d": 100}} if tf == "relative" else {}
    found = solve(counts=counts, df=df, N=10**7, tf=tf, **lengths)
    assert numbers(found["weights"]["d"]) == pytest.approx([4 * expected, 0])


def test_logarithms_that_cancel_leave_exact_ties():
    found = solve(documents=["c d", "a b a b a b", "a b"], query="a b")
    assert found == {"scores": {"d1": "0", "d2": "1", "d3": "1"}, "ranking": ["d2", "d3", "d1"]}


def test_a_word_in_every_document_scores_nothing():
    assert solve(documents=["a", "a b"], query="a")["scores"] == {"d1": "0", "d2": "0"}


@pytest.mark.parametrize(("weighting", "expected"), [("alike", "16"), ("counts", "8"), ("binary", "4")])
def test_a_dot_product(weighting, expected):
    found = solve(documents=["a a", "b", "b", "b"], query="a a", log_base=2, score="dot", query_weights=weighting)
    assert found["scores"]["d1"] == expected


def test_idf_changes_the_ranking():
    spec = {"documents": ["train train ticket", "delay refund", "train ticket refund", "train station"]}
    assert solve(**spec, query="train delay")["ranking"][0] == "d2"
    assert solve(**spec, query="train delay", idf="none")["ranking"][0] == "d1"


@pytest.mark.parametrize(
    ("inputs", "said"),
    [
        ({"documents": ["a"], "query": "b"}, "no word of the query"),
        ({"documents": ["Ann b"], "query": "ann b"}, "lowercase"),
        ({"documents": ["a"], "find": "scores"}, "need a query"),
        ({"documents": ["a"], "N": 5}, "both or neither"),
        ({"documents": ["a b"], "N": 5, "df": {"a": 1}}, "has no df"),
        ({"documents": ["a"], "N": 5, "df": {"a": 6}}, "from 1 to 5"),
        ({"counts": {"d1": {"a": 1}}, "query": "a"}, "columns"),
        ({"counts": {"a": {"d1": "0.5"}}}, "whole numbers"),
        ({"documents": ["a"] * 2001}, "limit"),
    ],
)
def test_refusals(inputs, said):
    assert said in str(refusal({"kind": "tf-idf", **inputs}))
