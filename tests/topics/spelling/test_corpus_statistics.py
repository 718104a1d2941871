from fractions import Fraction
from random import Random

import pytest
from sklearn.feature_extraction.text import CountVectorizer

from support.specs import answers, prose, refusal

KIND = {"kind": "corpus-statistics"}
ALL = KIND | {"find": ["tokens", "types", "type_token_ratio", "hapaxes", "ngrams"]}


def test_jurafsky_and_martins_picnic():
    spec = KIND | {"corpus": "They picnicked by the pool, then lay back on the grass and looked at the stars."}
    assert answers(spec) == {"tokens": "16", "types": "14", "type_token_ratio": "7/8", "hapaxes": "13"}
    assert answers(spec | {"punctuation": "keep"})["tokens"] == "18"


def test_it_agrees_with_scikit_learn():
    rng = Random(1)
    for _ in range(40):
        lines = [" ".join(rng.choices(["ox", "Ox", "hen", "the"], k=rng.randint(1, 7))) for _ in range(15)]
        lines.append("ox hen ox")
        order, lowercase, stopped = rng.randint(1, 3), rng.random() < 0.5, rng.choice([[], ["the"]])
        counter = CountVectorizer(ngram_range=(order, order), lowercase=lowercase, stop_words=stopped)
        counts = counter.fit_transform(lines).toarray().sum(axis=0).tolist()
        assert answers(ALL | {"corpus": lines, "order": order, "lowercase": lowercase, "stop_words": stopped}) == {
            "tokens": str(sum(counts)),
            "types": str(len(counts)),
            "type_token_ratio": str(Fraction(len(counts), sum(counts))),
            "hapaxes": str(counts.count(1)),
            "ngrams": dict(zip(counter.get_feature_names_out(), map(str, counts), strict=True)),
        }


def test_typed_markers_are_not_added_twice():
    found = answers(ALL | {"corpus": "<s> go </s> <s> go on </s>", "order": 2, "markers": "both"})
    assert found["ngrams"] == {"<s> go": "2", "go </s>": "1", "go on": "1", "on </s>": "1"}


@pytest.mark.parametrize(
    ("inputs", "remedy"),
    [
        ({"corpus": "<s> go </s>"}, "markers: both"),
        ({"corpus": "go on", "order": 3}, "lower order"),
        ({"corpus": "the a", "stop_words": "english"}, "list fewer"),
        ({"corpus": ["We sing. They clap.", "We go."], "order": 2}, "split: marks"),
    ],
)
def test_a_doubt_is_refused_with_its_remedy(inputs, remedy):
    assert remedy in refusal(KIND | inputs)


def test_a_long_corpus_has_a_short_page():
    said = prose(ALL | {"corpus": [" ".join(f"w{word}" for word in range(size)) for size in range(1, 301)]})
    assert "45150" in said.replace(",", "").replace(" ", "") and len(said) < 9000
