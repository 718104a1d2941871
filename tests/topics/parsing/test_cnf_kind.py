"""The cnf kind, as a user meets it."""

from fractions import Fraction

import pytest

from support.specs import answers, document, prose, refusal
from worked.document.blocks import Rules, Verbatim
from worked.document.inline import Math
from worked.testing.arithmetic import assert_true
from worked.testing.pages import every


def spec(grammar, **more):
    return {"kind": "cnf", "grammar": grammar, **more}


def test_unit_rules_pass_on_their_probability_and_show_the_product():
    stated = spec("S -> A B C [0.4] | A [0.6]\nA -> a [0.5] | b [0.5]\nB -> b [1]\nC -> c [1]")
    found = answers(stated)["rules"]
    assert (found["S -> 'a'"], found["S -> A X1"], found["X1 -> B C"]) == ("3/10", "2/5", "1")
    assert "0.6 × 0.5 = 0.3" in prose(stated)


def test_each_stage_is_a_step_that_marks_what_it_removes_and_adds():
    (problem,) = document(spec("S -> a S b | A\nA -> c | ε", form="1")).problems
    changes = [{line.change for rules in every(Rules, step) for line in rules.lines} for step in problem.steps]
    assert len(changes) == 5
    assert changes[0] == {"added"}
    assert all(own >= {"added", "removed"} for own in changes[1:])


@pytest.mark.parametrize("form", ["strict", "epsilon-free", "extended"])
def test_the_printed_grammar_gives_the_same_probability(form):
    stated = spec("S -> a S b [0.3] | A [0.7]\nA -> c A [1/3] | ε [2/3]", form=form)
    (printed,) = every(Verbatim, document(stated).problems[0].final)
    again = {"kind": "cyk", "grammar": "\n".join(printed.lines), "sentence": "a c b", "find": ["sentence_probability"]}
    assert Fraction(answers(again)["sentence_probability"]) == Fraction(3 * 7 * 1 * 2, 10 * 10 * 3 * 3)


@pytest.mark.parametrize(
    ("grammar", "said"),
    [
        ("S -> a S | ε", "the empty sentence is lost"),
        ("S -> S S | a", "in this form already"),
        ("S -> ε", "only the empty string"),
        ("S -> A\nA -> S", "generates no sentence"),
        ("S -> A\nA -> a", "No sentence uses A any longer"),
        ("S -> A [0.5] | a [0.5]\nA -> S [0.2] | b [0.8]", "form a cycle"),
        ("S -> A [0.5] | a [0.5]\nA -> a [1]", "add the probabilities"),
        ("S -> a S b | b S b", "Split the long rules"),
        ("S -> A B C | B B C\nA -> a\nB -> b\nC -> c", "share a helper"),
    ],
)
def test_the_page_says_what_is_special(grammar, said):
    assert said in prose(spec(grammar))
    for maths in every(Math, document(spec(grammar))):
        assert_true(maths.latex)


def test_the_mistakes_give_what_a_student_would_get():
    (problem,) = document(spec("S -> A B B [0.4] | A [0.6]\nA -> a [0.5] | b [0.5]\nB -> b [1]")).problems
    slips = {(slip.name, str(slip.value)) for part in problem.responses for slip in part.wrong_answers}
    assert slips == {("unit-probability-dropped", "1/2"), ("probability-repeated", "2/5")}


def test_inputs_that_cannot_be_used_are_named():
    assert "tree-probability" in refusal(spec("S -> a [p] | b [1-p]"))
    assert "binarize has no effect" in refusal(spec("S -> a", binarize="left"))
