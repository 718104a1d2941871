"""The inside-outside kind. The worked values are Manning and Schütze's, chapter 11."""

from fractions import Fraction

import pytest

from support.specs import answers, document, prose, refusal
from worked.document.inline import Math
from worked.testing.arithmetic import assert_true
from worked.testing.pages import every

ASTRONOMERS = {
    "kind": "inside-outside",
    "grammar": """
        S -> NP VP [1]
        PP -> P NP [1]
        VP -> V NP [0.7] | VP PP [0.3]
        P -> with [1]
        V -> saw [1]
        NP -> NP PP [0.4] | astronomers [0.1] | ears [0.18] | saw [0.04] | stars [0.18] | telescopes [0.1]
    """,
    "sentence": "astronomers saw stars with ears",
}
EVERYTHING = ["sentence_probability", "inside", "outside", "posteriors", "expected_counts"]


def test_the_textbook_values():
    found = answers(ASTRONOMERS)
    assert Fraction(found["sentence_probability"]) == Fraction("0.0015876")
    assert Fraction(found["inside"]["3,5"]["NP"]) == Fraction("0.01296")
    assert Fraction(found["outside"]["3,3"]["NP"]) == Fraction("0.00882")
    assert found["inside"]["2,2"].keys() == {"NP", "V"}
    assert found["outside"]["2,2"].keys() == {"V"}


def test_a_phrase_or_rule_of_one_tree_has_that_trees_share():
    found = answers(ASTRONOMERS | {"find": ["posteriors", "expected_counts"]})
    share = Fraction("0.0009072") / Fraction("0.0015876")
    assert Fraction(found["posteriors"]["3,5"]["NP"]) == Fraction(found["expected_counts"]["NP -> NP PP"]) == share
    assert found["posteriors"]["4,5"]["PP"] == found["expected_counts"]["VP -> V NP"] == "1"


def test_fenceposts_rename_the_cells():
    assert answers(ASTRONOMERS | {"indexing": "fenceposts"})["outside"]["0,5"] == {"S": "1"}


def test_keeping_the_best_gives_the_best_trees_probability():
    (part,) = document(ASTRONOMERS | {"find": ["sentence_probability"]}).problems[0].responses
    assert Fraction(str(next(s.value for s in part.wrong_answers if s.name == "max-for-sum"))) == Fraction("0.0009072")


@pytest.mark.parametrize(
    ("grammar", "sentence", "probability", "said"),
    [
        (ASTRONOMERS["grammar"], "with ears saw", "0", "does not generate"),
        ("S -> S [0.5] | a [0.5]", "a", "1", "on the left, and divide"),
        ("S -> A A [1]\nA -> B [0.5] | a [0.5]\nB -> A [0.4] | b [0.6]", "a b", "15/64", "expected count"),
        ("S -> a B [1]\nB -> b [0.5] | ε [0.5]", "a", "1/2", "without its empty rules"),
        ("S -> a S b [1/3] | c [2/3]", "a c b", "2/9", "Split the long rules"),
        ("S -> A A [0] | a [1]\nA -> a [1]", "a a", "0", "undefined"),
        ("S -> S S [0.5] | a [0.5]", "a " * 26, str(Fraction(4861946401452, 2**51)), "in the same way"),
    ],
    ids=["rejected", "loop", "cycle", "empty", "long", "zero", "large"],
)
def test_hard_cases_are_worked_truly(grammar, sentence, probability, said):
    spec = ASTRONOMERS | {"grammar": grammar, "sentence": sentence, "find": EVERYTHING}
    assert answers(spec)["sentence_probability"] == probability
    assert said in prose(spec)
    (problem,) = document(spec).problems
    assert all(step.blocks for step in problem.steps)
    for maths in every(Math, problem):
        assert_true(maths.latex)


def test_probabilities_are_needed():
    assert "need probabilities" in refusal(ASTRONOMERS | {"grammar": "S -> a", "sentence": "a"})
