"""Smoothed tables, word lists, counts, known neighbours and Markov chains."""

import re
from fractions import Fraction

import pytest

from support.specs import answers, prose, refusal

TAGGED = {"tagged": ["dogs/N bark/V", "dogs/N chase/V cats/N"]}
LISTED = {"untagged": ["Dogs bark.", "dogs chase cats"], "word_lists": {"N": "dogs, cats", "V": ["bark", "chase"]}}
COUNTS = {
    "transition_counts": {"<s>": {"N": "2"}, "N": {"V": "2", "</s>": "1"}, "V": {"N": "1", "</s>": "1"}},
    "emission_counts": {"dogs": {"N": "2"}, "cats": {"N": "1"}, "bark": {"V": "1"}, "chase": {"V": "1"}},
}
WEATHER = {"H": {"H": "0.7", "C": "0.3"}, "C": {"H": "0.4", "C": "0.6"}}


@pytest.mark.parametrize("source", [TAGGED, LISTED, COUNTS])
@pytest.mark.parametrize(
    ("k", "start", "dogs", "joint"),  # the joint is 1 × 2/3 × 2/3 × 1/2 × 1/2, and 3/4 × 3/7 × 3/6 × 2/6 × 2/5
    [("0", {"N": "1"}, "2/3", "1/9"), ("1", {"N": "3/4", "V": "1/4"}, "3/7", "3/140")],
)
def test_each_source_of_counts(source, k, start, dogs, joint):
    tables = {"kind": "hmm-tables", "k": k, **source}
    found = answers(tables)
    assert found["transitions"]["<s>"] == start and found["emissions"]["N"]["dogs"] == dogs
    assert all(sum(map(Fraction, row.values())) == 1 for table in found.values() for row in table.values())
    spec = tables | {"kind": "viterbi", "sentence": "dogs bark"}
    assert answers(spec) == {"tags": ["N", "V"], "probability": joint}
    assert dogs in prose(spec) and dogs in prose(tables)


def test_a_part_of_the_counts_is_divided_by_the_stated_totals():
    found = answers({"kind": "hmm-tables", **COUNTS, "tag_counts": {"<s>": "4", "N": "10", "V": "5"}})
    assert found["transitions"]["N"]["V"] == "1/5" and found["emissions"]["V"]["bark"] == "1/5"


@pytest.mark.parametrize(
    ("spec", "said"),
    [
        (LISTED | {"word_lists": {"N": "dogs cats bark", "V": "bark chase"}}, "listed under N and V"),
        (LISTED | {"untagged": "dogs sleep"}, "in no word list"),
        (COUNTS | {"emission_counts": {"N": {"dogs": "0.5"}}}, "not a count"),
        (COUNTS | {"tag_counts": {"N": "9"}}, "is missing"),
        (TAGGED | {"k": "-1"}, "0 or more"),
    ],
)
def test_a_doubt_is_refused(spec, said):
    assert said in refusal({"kind": "hmm-tables", **spec})


def test_to_race_tomorrow():
    moves = {"TO": {"VB": ".83", "NN": ".00047"}, "VB": {"NR": ".0027"}, "NN": {"NR": ".0012"}}
    spec = {"kind": "tag-sequence", "transitions": moves, "emissions": {"race": {"VB": ".00012", "NN": ".00057"}}}
    spec |= {"sentence": "race", "before": "TO", "after": "NR", "taggings": ["VB", "NN"]}
    found = answers(spec)
    assert [float(Fraction(p)) for p in found["probabilities"]] == pytest.approx([2.7e-7, 3.2e-10], rel=0.01)
    assert found["most_likely"] == ["VB"] and "known to be TO" in prose(spec)


@pytest.mark.parametrize(
    ("opening", "chances"), [({"start": "uniform"}, ["21/200", "3/10"]), ({"before": "H"}, ["147/1000", "9/50"])]
)
def test_a_markov_chain(opening, chances):
    spec = {"kind": "tag-sequence", "transitions": WEATHER, "sentence": "none", "taggings": ["H H C", "C C"], **opening}
    assert answers(spec)["probabilities"] == chances and "Markov chain" in prose(spec)


@pytest.mark.parametrize("kind", ["viterbi", "forward-backward", "tag-sequence"])
def test_ice_creams_are_observations(kind):
    spec = {"kind": kind, "transitions": WEATHER, "start": "uniform", "sentence": "3 1"}
    spec |= {"emissions": {"H": {"1": ".2", "3": ".8"}, "C": {"1": ".9", "3": ".1"}}}
    spec |= {"taggings": ["H C", "C C"]} if kind == "tag-sequence" else {}
    assert not re.search(
        r"\b(words?|tags?|tagged|sentence)\b", prose(spec | {"type": "exam", "marks": "4"}, "questions")
    )
    assert "sentence" in prose(spec | {"terms": "words", "type": "exam", "marks": "4"}, "questions")
