"""The five n-gram kinds on textbook problems, and under each convention."""

from fractions import Fraction
from math import log2

import pytest

from support.specs import answers, document, prose, worked

SAM = ["I am Sam", "Sam I am", "I do not like green eggs and ham"]
JOHN = ["John read Moby Dick", "Mary read a different book", "She read a book by Cher"]
RESTAURANT = {"i": 2533, "want": 927, "i i": 5, "i want": 827, "want i": 2, "want want": 0}


def chance(event, **model):
    source = {} if model.keys() & {"corpus", "counts", "probabilities"} else {"corpus": SAM}
    return answers({"kind": "ngram-probability", "events": [event], **source, **model})["probabilities"][0]


@pytest.mark.parametrize(
    ("event", "model", "expected"),
    [
        ("I | <s>", {}, "2/3"),
        ("</s> | Sam", {}, "1/2"),
        ("Sam", {}, "2/17"),
        ("Sam", {"V_includes": ["<s>", "</s>"]}, "1/10"),
        ("Sam", {"markers": "none"}, "1/7"),
        ("I | Sam", {"markers": "start"}, "1"),
        ("Sam | ham I am", {"order": "trigram"}, "1/2"),
        ("am | ham I", {"order": 3}, "undefined"),
        ("zebra | I", {}, "0"),
        ("AM | i", {"lowercase": True}, "2/3"),
        ("am | I", {"smoothing": "laplace"}, "3/14"),
        ("am | I", {"smoothing": "add-one", "V_includes": []}, "3/13"),
        ("am | I", {"smoothing": "add-one", "V_includes": ["<s>", "</s>"]}, "1/5"),
        ("am | I", {"smoothing": "add-one", "V_includes": ["<s>", "</s>", "<unk>"]}, "3/16"),
        ("am | I", {"smoothing": "add-one", "markers": "none"}, "3/13"),
        ("zebra | I", {"smoothing": "add-one", "V": 97}, "1/100"),
        ("am | ham I", {"smoothing": "add-k", "k": "0.5", "order": 3}, "1/11"),
        ("am | zebra", {"smoothing": "add-one", "V_includes": ["</s>", "<UNK>"]}, "1/12"),
        ("Sam | am", {"smoothing": "interpolation"}, "131/340"),  # 0.3 × 2/17 + 0.7 × 1/2
        ("Sam | zebra", {"smoothing": "interpolation"}, "3/85"),
        ("Sam", {"smoothing": "interpolation"}, "2/17"),
        ("Sam", {"smoothing": "kneser-ney"}, "2/15"),
        ("Sam | zebra", {"smoothing": "witten-bell"}, "2/17"),
        ("Sam | zebra", {"smoothing": "stupid-backoff", "alpha": "0.5"}, "1/17"),
        (". | Sam", {"corpus": ["I am Sam.", "Sam I am."], "punctuation": "keep"}, "1/2"),
        ("want | i", {"counts": RESTAURANT, "smoothing": "add-one", "V": 1446}, "36/173"),
        ("a", {"counts": {"a": 3, "b": 2}, "smoothing": "add-one"}, "4/7"),
        (
            "want | i",
            {"counts": {"i": 10, "want": 5, "i want": 4}, "smoothing": "interpolation", "total": 50},
            "31/100",
        ),
        ("b | a", {"probabilities": {"b": "0.1", "b | a": 0}, "smoothing": "stupid-backoff"}, "1/25"),
        ("a | <s> <s>", {"probabilities": {"a | <s>": "0.1", "b | <s> a": "0.2"}}, "1/10"),
    ],
)
def test_one_probability(event, model, expected):
    assert chance(event, **model) == expected


def test_a_table_and_its_adjusted_counts():
    spec = {"kind": "ngram-table", "counts": RESTAURANT, "V": 1446, "smoothing": "add-one", "words": "i want"}
    adjusted = answers(spec)["adjusted_counts"]
    rounded = {h: {w: float(f"{float(Fraction(c)):.2g}") for w, c in row.items()} for h, row in adjusted.items()}
    assert rounded == {"i": {"i": 3.8, "want": 530}, "want": {"i": 1.2, "want": 0.39}}  # Jurafsky & Martin


def test_a_table_has_no_row_for_the_end_and_no_column_for_the_start():
    counts = answers({"kind": "ngram-table", "corpus": ["a a", "a"]})["counts"]
    assert counts == {"<s>": {"a": "2", "</s>": "0"}, "a": {"a": "1", "</s>": "2"}}


def test_a_trigram_table_has_the_histories_that_occur():
    spec = {"kind": "ngram-table", "corpus": SAM, "order": 3, "words": ["I", "am"]}
    assert answers(spec)["counts"] == {"I am": {"I": "0", "am": "0"}}
    assert answers(spec | {"histories": ["Sam I"]})["counts"] == {"Sam I": {"I": "0", "am": "1"}}


@pytest.mark.parametrize(
    ("model", "words", "probability"),
    [
        ({"history": "Sam I"}, ["am"], "2/3"),
        ({"history": "am"}, ["Sam", "</s>"], "1/2"),
        ({"history": "<s>", "smoothing": "add-one"}, ["I"], "3/14"),
        ({"history": "ham I", "order": 3}, [], "undefined"),
        ({"history": "ham I", "order": 3, "smoothing": "stupid-backoff"}, ["am"], "4/15"),
    ],
)
def test_the_next_word(model, words, probability):
    assert answers({"kind": "next-word", "corpus": SAM, **model}) == {"words": words, "probability": probability}


def test_sentences_are_ranked_and_a_zero_is_named():
    spec = {"kind": "sentence-probability", "corpus": JOHN, "sentences": ["Cher read a book", "John read a book."]}
    assert answers(spec) == {"probabilities": ["0", "1/18"], "most_likely": ["John read a book."]}  # Chen & Goodman
    assert "The model gives 0 to <s> Cher and Cher read" in prose(spec)


def test_a_zero_beside_an_undefined_factor_is_zero():
    spec = {"kind": "perplexity", "corpus": JOHN, "sentences": "John zebra read", "find": "probability, perplexity"}
    assert answers(spec) == {"probability": "0", "perplexity": "infinite"}


@pytest.mark.parametrize(("scored", "expected"), [(True, ["1/7", "2"]), (False, ["2/3", "1"])])
def test_the_first_word_may_go_unscored(scored, expected):
    spec = {"kind": "perplexity", "corpus": SAM, "markers": "none", "sentences": ["I am"], "score_first_word": scored}
    assert list(answers(spec | {"find": "probability, N"}).values()) == expected


def test_perplexity_runs_over_all_the_sentences():
    spec = {"kind": "perplexity", "corpus": SAM, "sentences": "I am Sam. Sam I am."}
    found = answers(spec | {"find": "probability, N, perplexity, cross_entropy"})
    assert (found["probability"], found["N"]) == ("1/162", "8")  # 1/9 × 1/18
    assert (found["perplexity"], found["cross_entropy"]) == pytest.approx((162 ** (1 / 8), log2(162) / 8))


@pytest.mark.parametrize("repeats", [1, 20, 20_000])
def test_ten_equal_digits_have_perplexity_ten_at_any_length(repeats):
    digits = {str(digit): "0.1" for digit in range(10)}
    spec = {"kind": "perplexity", "probabilities": digits, "markers": "none", "sentences": ["0 1 2 3 4 " * repeats]}
    assert answers(spec) == {"perplexity": "10"}
    assert len(prose(spec)) < 3000


def test_a_long_text_is_summarised_and_scored_as_its_parts_are():
    spec = {"kind": "perplexity", "corpus": SAM, "smoothing": "kneser-ney", "order": 3}
    long = spec | {"sentences": ["I am ham", "Sam I do not like eggs"] * 2000}
    assert answers(long)["perplexity"] == pytest.approx(
        answers(spec | {"sentences": long["sentences"][:2]})["perplexity"]
    )
    assert "22,000 factors" in prose(long)
    assert len(document(long).problems[0].steps) < 20


def test_a_corpus_can_be_a_file(folder):
    (folder / "sam.txt").write_text("\n".join(SAM))
    (folder / "spec.yaml").write_text("kind: next-word\ncorpus_file: sam.txt\nhistory: I\n")
    assert '"exact": "2/3"' in worked("solve", "spec.yaml", "--json").stdout
