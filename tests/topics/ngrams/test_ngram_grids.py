"""Counts and probabilities as a grid. The restaurant counts are Jurafsky and Martin's."""

import pytest

from support.specs import answers, prose, refusal

PASTED = "\ti\twant\tto\ni\t5\t827\t\nwant\t2\t0\t608\n"
MARKDOWN = "| | i | want | to |\n|-|-|-|-|\n| i | 5 | 827 | 0 |\n| want | 2 | 0 | 608 |"
NESTED = {"i": {"i": 5, "want": 827}, "want": {"i": 2, "to": 608}}
ASKED = {"kind": "ngram-probability", "events": ["want | i", "to | i"], "history_counts": {"i": 2533, "want": 927}}
WHOLE = {"counts": "<s> a b </s>\n<s> 0 2 1 0\na 0 1 2 1\nb 0 1 0 2\n</s> 0 0 0 0", "history_counts": "row-sums"}


@pytest.mark.parametrize("grid", [PASTED, MARKDOWN, NESTED])
def test_a_row_is_the_history(grid):
    spec = ASKED | {"counts": grid}
    assert answers(spec)["probabilities"] == ["827/2533", "0"]
    assert answers(spec | {"smoothing": "add-one", "V": 1446})["probabilities"] == ["36/173", "1/3979"]
    assert "2533" in prose(spec).replace(",", "")


def test_a_grid_in_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "c.csv").write_text(PASTED.replace("\t", ","))
    (tmp_path / "p.csv").write_text(",a,</s>\n<s>,1,\na,0.25,0.75\n")
    assert answers(ASKED | {"counts_file": "c.csv"})["probabilities"] == ["827/2533", "0"]
    spec = {"kind": "sentence-probability", "probabilities_file": "p.csv", "sentences": ["a a"]}
    assert answers(spec)["probabilities"] == ["3/16"]


@pytest.mark.parametrize(
    "asked",
    [
        {"kind": "sentence-probability", "sentences": ["a b a"]},
        {"kind": "perplexity", "sentences": ["b b"], "smoothing": "add-one", "V": 3},
        {"kind": "ngram-probability", "events": ["b | b"], "smoothing": "kneser-ney"},
        {"kind": "next-word", "history": "a"},
        {"kind": "ngram-table", "words": ["a", "b"], "find": "probabilities"},
    ],
)
def test_whole_rows_agree_with_their_corpus(asked):
    assert answers(asked | WHOLE) == answers(asked | {"corpus": ["a a b", "a b", "b a"]})
    assert prose(asked | WHOLE)


def test_a_history_of_two_words():
    spec = {"kind": "next-word", "probabilities": {"a b": {"a": "0.7", "b": "0.3"}}, "history": "a b"}
    assert answers(spec) == {"words": ["a"], "probability": "7/10"}


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"history_counts": {"want": 927}}, "row-sums"),
        ({"history_counts": {"i": 9}}, "cannot occur 827 times"),
        ({"history_counts": "rows"}, "write row-sums"),
        ({"history_counts": "row-sums", "smoothing": "interpolation"}, "lower order"),
        ({"history_counts": "row-sums", "events": ["i"]}, "lower order"),
        ({"counts": {"i": 9, "i want": 2}}, "same n-gram"),
        ({"counts": {"i": {"want": "0.5"}}}, "whole number"),
        ({"counts": "word,count\ni,5\nwant,3"}, "as a mapping"),
    ],
)
def test_refusals(changed, said):
    assert said in refusal(ASKED | {"counts": PASTED} | changed)
