"""The parsing kinds on a question paper and in its scheme, alone and as parts."""

from fractions import Fraction

import pytest

from support.specs import document, prose
from worked.document.blocks import Rules, Table
from worked.document.grid import Grid
from worked.document.views import cut
from worked.testing.pages import every

GRAMMAR = """
S -> NP VP [1]
VP -> V NP [0.5] | V NP PP [0.3] | VP PP [0.2]
NP -> NP PP [0.2] | cooks [0.3] | rice [0.3] | spoons [0.2]
PP -> P NP [1]
V -> serve [0.6] | stir [0.4]
P -> with [1]
"""
SENTENCE = "cooks serve rice with spoons"
CYK = {"kind": "cyk", "grammar": GRAMMAR, "sentence": SENTENCE}


def exam(**problem):
    return {"type": "exam", "problems": [{"id": "q", **problem}]}


def marked_titles(spec, seed=None):
    return [[step.title.words for step in one.steps] for one in cut(document(spec, seed), "scheme").problems]


@pytest.mark.parametrize(
    ("problem", "said"),
    [
        ({"kind": "cyk", "sentence": "a a"}, "Is the sentence in the language? If so, draw its parse trees."),
        ({"kind": "cyk", "sentence": "a a a a a"}, "draw its parse trees (any 5, if there are more)."),
        ({"kind": "cyk", "sentence": "a a", "find": "trees"}, "algorithm. Draw the sentence's parse trees."),
        ({"kind": "cyk", "sentence": "a a", "question": "Do it."}, "“a a” is to be parsed with the CYK algorithm."),
        ({"kind": "cnf"}, "Convert the grammar to Chomsky normal form."),
    ],
)
def test_the_question_is_in_an_examiners_words(problem, said):
    assert said in prose(exam(grammar="S -> S S | a", **problem), "questions").replace("’", "'")


def test_cells_are_explained_on_a_paper_only_if_an_answer_names_them():
    assert "numbered from 1" not in prose(CYK, "questions") and "numbered from 1" in prose(CYK)
    assert "numbered from 1" in prose(CYK | {"find": "chart"}, "questions")


def test_a_tie_is_accepted_and_not_ruled_on():
    spec = exam(kind="cyk", grammar="S -> S S [0.3] | a [0.7]", sentence="a a a")
    assert "found first" not in prose(spec, "questions")
    assert "such as (S (S (S a) (S a)) (S a))" in prose(spec, "scheme")


@pytest.mark.parametrize("kind", ["cyk", "inside-outside"])
def test_a_parse_uses_the_grammar_of_an_earlier_conversion(kind):
    spec = exam(grammar=GRAMMAR, parts=[{"kind": "cnf", "marks": 4}, {"kind": kind, "sentence": SENTENCE, "marks": 9}])
    paper = prose(spec, "questions")
    assert "using the grammar from (a)" in paper and paper.count("every rule is") == 1
    assert ["Split the long rules" in titles for titles in marked_titles(spec)] == [True, False]


def test_a_conversion_to_another_grammar_is_not_used():
    parts = [{"kind": "cnf"}, {"kind": "inside-outside", "sentence": "a a a"}]
    assert "from (a)" not in prose(exam(grammar="S -> A A A [1]\nA -> B [1]\nB -> a [1]", parts=parts), "questions")


@pytest.mark.parametrize("find", [["accepted", "trees", "probabilities"], ["viterbi"]])
def test_the_scheme_has_the_chart_once_and_no_candidates(find):
    (problem,) = cut(document(exam(**CYK, marks=13, find=find, form="2")), "scheme").problems
    assert len(list(every(Grid, problem))) == 1
    assert not list(every(Table, problem.steps)) and len(list(every(Rules, problem.steps))) == 1


@pytest.mark.parametrize("seed", range(5))
def test_leaving_out_the_words_earns_half_at_most(seed):
    (problem,) = document(exam(kind="cyk", random=True, marks=13), seed).problems
    (earned,) = {w.earned for part in problem.responses for w in part.wrong_answers if w.name == "words-left-out"}
    assert earned <= Fraction(13, 2)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    "parse", [{"kind": "cyk"}, {"kind": "cyk", "showing": "two-parses"}, {"kind": "inside-outside"}]
)
def test_a_drawn_grammar_needs_converting_and_gives_its_sentence(parse, seed):
    spec = exam(random=True, parts=[{"kind": "cnf", "marks": 4}, parse | {"marks": 9}])
    assert "Split the long rules" in marked_titles(spec, seed)[0]
    assert "using the grammar from (a)" in prose(spec, "questions", seed)
    assert len(document(spec, seed).problems[1].inputs["sentence"].split()) == 5
    assert "rejected" not in prose(spec, seed=seed) and "does not generate" not in prose(spec, seed=seed)


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [
        ("cyk", ["trees", "probabilities"], ["parses", "sentence_probability"]),
        ("cyk", ["viterbi"], ["shares"]),
        ("inside-outside", ["inside"], ["outside"]),
        ("inside-outside", ["sentence_probability"], ["posteriors"]),
        ("tree-probability", ["probabilities"], ["most_likely"]),
    ],
)
def test_no_step_is_marked_in_two_parts(kind, first, second):
    parts = [{"find": first, "marks": 8}, {"find": second, "marks": 8}]
    one, other = marked_titles(exam(kind=kind, random=True, parts=parts), 1)
    assert other and not {*one} & {*other}
