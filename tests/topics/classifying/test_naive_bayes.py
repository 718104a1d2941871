from fractions import Fraction
from random import Random

import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

from support.specs import answers, document, refusal

REVIEWS = {
    "kind": "naive-bayes",
    "training": {
        "neg": ["just plain boring", "entirely predictable and lacks energy", "no surprises and very few laughs"],
        "pos": ["very powerful", "the most fun film of the summer"],
    },
    "document": "predictable with no fun",
}
TABLE = {"kind": "naive-bayes", "priors": {"a": "0.2", "b": "0.8"}, "document": "x x y"}


def test_jurafsky_and_martins_reviews():
    found = answers(REVIEWS | {"find": ["priors", "likelihoods", "scores", "best"]})
    assert found["priors"] == {"neg": "3/5", "pos": "2/5"}
    assert found["likelihoods"]["pos"] == {"predictable": "1/29", "no": "1/29", "fun": "2/29"}
    assert Fraction(found["scores"]["neg"]) == Fraction(3 * 2 * 2, 5 * 34**3)
    assert found["best"] == ["neg"]


@pytest.mark.parametrize("model", ["multinomial", "binary", "bernoulli"])
@pytest.mark.parametrize("seed", range(8))
def test_against_scikit_learn(model, seed):
    rng = Random(seed)
    k, words = rng.choice([1, 2, 0.5]), ["aa", "bb", "cc", "dd", "ee", "ff"]
    training = {
        name: [" ".join(rng.choices(words, k=rng.randint(1, 5))) for _ in range(rng.randint(1, 4))] for name in "pqr"
    }
    new = " ".join(rng.choices([*words, "zz"], k=5))
    counter = CountVectorizer(binary=model != "multinomial")
    fitted = (BernoulliNB if model == "bernoulli" else MultinomialNB)(alpha=k).fit(
        counter.fit_transform([text for texts in training.values() for text in texts]),
        [name for name, texts in training.items() for _ in texts],
    )
    spec = {"kind": "naive-bayes", "training": training, "document": new, "model": model, "k": str(k)}
    found = answers(spec | {"find": "posteriors"})["posteriors"]
    assert [float(Fraction(p)) for p in found.values()] == pytest.approx(
        fitted.predict_proba(counter.transform([new]))[0]
    )


@pytest.mark.parametrize("counts", ["w a b\nx 3 0\ny 1 2", {"a": {"x": "3", "y": "1"}, "b": {"y": "2"}}])
def test_counts_either_way_round(counts):
    # 0.2 × (4/6)² × 2/6, and 0.8 × (1/4)² × 3/4
    assert answers(TABLE | {"counts": counts}) == {"scores": {"a": "4/135", "b": "3/80"}, "best": ["b"]}


def test_stated_likelihoods_are_not_smoothed():
    assert answers(TABLE | {"likelihoods": "w a b\nx 0.5 0.1\ny 0.2 0"})["scores"] == {"a": "1/100", "b": "0"}


def test_ties_and_a_document_of_unknown_words():
    spec = {"kind": "naive-bayes", "training": {"a": ["x"], "b": ["y"]}, "document": "z"}
    assert answers(spec) == {"scores": {"a": "1/2", "b": "1/2"}, "best": ["a", "b"]}
    assert document(spec)


@pytest.mark.parametrize(
    ("spec", "said"),
    [
        (REVIEWS | {"k": "0", "find": "posteriors"}, "raise k"),
        (REVIEWS | {"training": {"a": ["x"]}}, "from 2 to 20 classes"),
        (REVIEWS | {"training": {"a": ["x"], "b": []}}, "no text"),
        (REVIEWS | {"V": "3"}, "raise V"),
        (REVIEWS | {"document": "fun " * 1001}, "limit of 1,000"),
        (TABLE | {"counts": "w a c\nx 1 2"}, "same classes"),
        (TABLE | {"counts": "w a b\nx 1 0.5"}, "whole number"),
        (TABLE | {"counts": "w a b\nx 1 2", "model": "bernoulli"}, "number of texts"),
    ],
)
def test_refusals(spec, said):
    assert said in str(refusal(spec))


def test_a_word_in_another_letter_case_is_not_dropped_unasked():
    spec = {"kind": "naive-bayes", "training": {"a": ["fun"], "b": ["dull", "dull"]}, "document": "Fun <s>", "k": "0.1"}
    assert "another letter case" in refusal(spec)
    assert [answers(spec | {"lowercase": case})["best"] for case in (True, False)] == [["a"], ["b"]]
