from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from support.specs import answers, document, prose, refusal

TEST = {"kind": "bayes", "prior": {"ill": "1%", "well": "99%"}, "likelihood": {"ill": "0.9", "well": "0.1"}}


def test_a_rare_cause_stays_unlikely():
    assert answers(TEST) == {"evidence": "27/250", "posterior": {"ill": "1/12", "well": "11/12"}}
    assert "the priors outweigh that" in prose(TEST)


@pytest.mark.parametrize("seed", range(10))
def test_the_posterior_is_the_share_among_the_cases_observed(seed):
    rng = Random(seed)
    sample = rng.choices("xyz", k=40)
    causes, observed = Counter(sample), Counter(sample[:9])
    spec = {
        "kind": "bayes",
        "prior": {cause: f"{count}/40" for cause, count in causes.items()},
        "likelihood": {cause: f"{observed[cause]}/{count}" for cause, count in causes.items()},
    }
    posterior = {cause: str(Fraction(observed[cause], 9)) for cause in causes}
    assert answers(spec) == {"evidence": "9/40", "posterior": posterior}


def test_an_impossible_observation_has_no_posterior():
    spec = TEST | {"likelihood": {"ill": 0, "well": 0}}
    assert answers(spec) == {"evidence": "0", "posterior": {"ill": "undefined", "well": "undefined"}}
    assert "probability 0" in prose(spec)


def test_a_tie_is_reported():
    assert "tie as the most probable" in prose(TEST | {"likelihood": {"ill": "0.99", "well": "0.01"}})


def test_the_mistakes_give_what_a_student_would_get():
    _, ill, _ = document(TEST).problems[0].responses
    assert {slip.name: str(slip.value) for slip in ill.wrong_answers} == {
        "prior-left-out": "9/10",
        "reversed": "9/10",
        "not-normalised": "9/1000",
        "unweighted-evidence": "9/1000",
    }


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"prior": {"ill": "0.3", "well": "0.6"}}, "add up to 0.9"),
        ({"likelihood": {"ill": "0.9"}}, "likelihood of 'well' is missing"),
        ({"likelihood": {"ill": "0.9", "wel": "0.1"}}, "did you mean 'well'"),
        ({"likelihood": {"ill": "90", "well": "0.1"}}, "% sign"),
    ],
)
def test_refusals(changed, said):
    assert said in refusal(TEST | changed)


SOME = {"kind": "bayes", "prior": {"a": "0.02", "b": "0.1"}, "likelihood": {"a": "0.5", "b": "0.2"}}


def test_causes_are_compared_when_their_priors_fall_short_of_1():
    spec = SOME | {"find": ["joint", "most_likely"]}
    assert answers(spec) == {"joint": {"a": "1/100", "b": "1/50"}, "most_likely": ["b"]}
    assert "of those listed" in prose(spec)
    assert "Exactly one" not in prose(spec)
    assert [slip.name for slip in document(spec).problems[0].responses[-1].wrong_answers] == ["prior-left-out"]
    assert answers(spec | {"likelihood": {"a": "0.5", "b": "0.1"}})["most_likely"] == ["a", "b"]
    assert "Every product is 0" in prose(spec | {"likelihood": {"a": 0, "b": 0}})


@pytest.mark.parametrize("find", ["evidence", "posterior"])
def test_the_evidence_needs_every_cause(find):
    assert "find: [joint, most_likely]" in refusal(SOME | {"find": find})


def test_priors_above_1_are_never_compared():
    assert "add up to 1.1" in refusal(SOME | {"prior": {"a": "1", "b": "0.1"}, "find": "most_likely"})
