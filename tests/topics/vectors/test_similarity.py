from fractions import Fraction
from random import Random

import pytest
from sklearn.metrics import f1_score, jaccard_score
from sklearn.metrics.pairwise import cosine_similarity, euclidean_distances, linear_kernel

from support.specs import answers, document, prose, refusal

ORACLES = {
    "cosine": lambda u, v: cosine_similarity([u], [v])[0, 0],
    "dot": lambda u, v: linear_kernel([u], [v])[0, 0],
    "euclidean": lambda u, v: euclidean_distances([u], [v])[0, 0],
    "jaccard": lambda u, v: jaccard_score([x > 0 for x in u], [x > 0 for x in v]),
    "dice": lambda u, v: f1_score([x > 0 for x in u], [x > 0 for x in v]),
}


def spec(vectors=None, **more):
    return {"kind": "similarity", **({"vectors": vectors} if vectors else {}), **more}


def number(value):
    return float(Fraction(value))


@pytest.mark.parametrize("measure", ORACLES)
@pytest.mark.parametrize("seed", range(6))
def test_against_scikit_learn(measure, seed):
    rng, least = Random(seed), 0 if measure in ("jaccard", "dice") else -3
    rows = {name: [rng.randint(1, 3), *(rng.randint(least, 2) for _ in range(2 + 4 * seed))] for name in "abcd"}
    expected = {name: ORACLES[measure](rows["b"], rows[name]) for name in "acd"}
    best = (min if measure == "euclidean" else max)(expected.values())
    found = answers(spec(rows, to="b", measure=measure))
    assert {name: number(value) for name, value in found["similarities"].items()} == pytest.approx(expected)
    assert found["nearest"] == [name for name in expected if expected[name] == pytest.approx(best)]
    assert document(spec(rows, to="b", measure=measure))


def test_texts_are_counted():
    found = answers(spec(texts={"a": "Go go, home", "b": "go away away"}, lowercase=True, find="similarities, vector"))
    assert found == {"similarities": {"b": "2/5"}, "vector": ["2", "1", "0"]}


def test_a_pasted_table():
    assert answers(spec("word x y\ntea 3 4\nmilk 4 3")) == {"similarities": {"milk": "24/25"}}


def test_an_analogy_leaves_out_its_own_words():
    rows = {"a": [1, 0], "b": [1, 1], "c": [9, 0], "d": [4, 1], "e": [0, 1]}
    found = answers(spec(rows, analogy=["a", "b", "c"]))
    assert (found["vector"], list(found["similarities"]), found["nearest"]) == (["9", "1"], ["d", "e"], ["d"])


def test_long_vectors_stay_exact_and_tie():
    rows = {"a": [1234567, 7654321], "b": [2469134, 15308642], "c": [3703701, 22962963]}
    assert answers(spec(rows)) == {"similarities": {"b": "1", "c": "1"}, "nearest": ["b", "c"]}


def test_a_vector_of_zeros_is_explained_and_never_nearest():
    rows = {"a": [1, 0], "b": [0, 0], "c": [-1, 0]}
    assert answers(spec(rows))["nearest"] == ["c"]
    assert answers(spec(rows, to="b"))["nearest"] == []
    assert all("no direction" in prose(spec(rows, to=name)) for name in "ab")


@pytest.mark.parametrize(
    ("rows", "more", "said"),
    [
        ({"a": [1, 2], "b": [1]}, {}, "has size 1"),
        ({"a": [1, 2]}, {}, "two or more"),
        ({"a": [1], "b": [2]}, {"to": "c"}, "not among the vectors"),
        ({"a": [1], "b": [2]}, {"analogy": ["a", "b"]}, "three names"),
        ({"a": [1], "b": [-2]}, {"measure": "dice"}, "negative entry"),
        ({f"w{n}": [n] for n in range(2001)}, {}, "past the limit"),
    ],
)
def test_refusals(rows, more, said):
    assert said in refusal(spec(rows, **more))


@pytest.mark.parametrize(("other", "size"), [([1, 1], 45), ([0, 2], 90), ([-3, 0], 180)])
def test_the_angle_is_drawn(other, size):
    assert f"between u and v is about {size}°" in prose({"kind": "similarity", "vectors": {"u": [1, 0], "v": other}})
