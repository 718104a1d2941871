"""The tree-probability kind."""

from fractions import Fraction
from random import Random

import pytest
import sympy

from support.grammars import all_trees, random_rules, typed
from support.specs import answers, document, prose, refusal
from worked.maths.expressions import Sym, evaluate
from worked.topics.parsing.tree_probability.ranges import factored

GRAMMAR = """
S -> NP VP [1]
PP -> P NP [1]
VP -> V NP [0.7] | VP PP [0.3]
P -> with [1]
V -> saw [1]
NP -> NP PP [0.4] | astronomers [0.1] | ears [0.18] | saw [0.04] | stars [0.18] | telescopes [0.1]
"""
LETTERED = GRAMMAR.replace("[0.7]", "[1-p]").replace("[0.3]", "[p]")
TREES = [
    "(S (NP astronomers) (VP (V saw) (NP (NP stars) (PP (P with) (NP ears)))))",
    "(S (NP astronomers) (VP (VP (V saw) (NP stars)) (PP (P with) (NP ears))))",
]
p = sympy.Symbol("p")


def spec(grammar=GRAMMAR, trees=TREES, **more):
    return {"kind": "tree-probability", "grammar": grammar, "trees": trees, **more}


def test_manning_and_schutzes_two_trees():
    found = answers(spec())
    assert list(map(Fraction, found["probabilities"])) == [Fraction("0.0009072"), Fraction("0.0006804")]
    assert found["most_likely"] == TREES[:1]


def test_random_trees_have_the_probability_that_brute_force_gives():
    checked = 0
    for seed in range(20):
        rules = random_rules(Random(seed))
        if trees := dict(list(all_trees(rules, "abab").items())[:8]):
            assert list(map(Fraction, answers(spec(typed(rules), list(trees)))["probabilities"])) == [*trees.values()]
            checked += len(trees)
    assert checked > 40


def test_a_letter_gives_formulas_and_ranges():
    found = answers(spec(LETTERED))
    shared = sympy.Rational("0.00324") * (1 - p)
    expected = [shared * sympy.Rational("0.4"), shared * p]
    assert [sympy.expand(sympy.sympify(one)) for one in found["probabilities"]] == list(map(sympy.expand, expected))
    assert found["ranges"] == [
        [{"from": "0", "to": "2/5", "includes_from": True, "includes_to": False}],
        [{"from": "2/5", "to": "1", "includes_from": False, "includes_to": False}],
    ]


@pytest.mark.parametrize(
    "formula",
    [p * (1 - p) / 50, (p - 1) ** 3 * (3 * p - 1), -p * (p**2 + p - 1), (2 - p) / (7 * (1 + p) ** 2), (5 * p - 2) ** 2],
)
def test_the_printed_form_of_a_formula_equals_it(formula):
    assert sympy.cancel(evaluate(factored(formula, Sym("p"))) - formula) == 0


@pytest.mark.parametrize(
    ("grammar", "trees", "said"),
    [
        ("S -> A A [1]\nA -> a [p] | b [1-p]", ["(S (A a) (A b))", "(S (A b) (A a))"], "never wins outright"),
        ("S -> a [p^2] | b [1-p]", ["(S a)", "(S b)"], "0.618"),
        ("S -> a [p^3] | b [1-p]", ["(S a)", "(S b)"], "0.6823"),
        ("S -> a [p] | b [0.2] | c [0.1]", ["(S b)", "(S c)"], "never zero"),
        (GRAMMAR, ["(NP stars)"], "not the start symbol"),
    ],
)
def test_the_page_says_what_is_special(grammar, trees, said):
    assert said in prose(spec(grammar, trees))


@pytest.mark.parametrize(
    ("grammar", "tree", "probability"),
    [
        (GRAMMAR, "(ROOT (S (NP-SBJ Astronomers) (VP (V saw) (NP stars))))", "63/5000"),
        ("S -> a B [1]\nB -> b [0.7] | ε [0.3]", "(S a (B ε))", "3/10"),
        ("S -> NP VP [0.8]\nNP -> Det N [0.3]", "(S (NP Det N) VP)", "6/25"),
    ],
)
def test_trees_as_people_type_them(grammar, tree, probability):
    assert answers(spec(grammar, tree))["probabilities"] == [probability]


def test_a_rule_that_the_grammar_lacks_gives_0_and_a_warning():
    stated = spec(trees=["(S (NP stars) (VP (V saw)))"])
    assert answers(stated)["probabilities"] == ["0"]
    assert "VP -> V" in document(stated).problems[0].warnings[0]


@pytest.mark.parametrize(
    ("stated", "said"),
    [
        (spec(trees=["(NP starz)"]), "did you mean 'stars'"),
        (spec("S -> a", ["(S a)"]), "give every rule one"),
        (spec("NP-SBJ -> he [1]", "(NP-SBJ he)"), "function_tags: keep"),
        (spec(find=["ranges"]), "needs a letter"),
        (spec(LETTERED, find=["most_likely"]), "find ranges instead"),
        (spec("S -> a [p] | b [p+2]", ["(S a)"]), "no value of p"),
        (spec("S -> a [1/(p-p)]", ["(S a)"]), "no value of p"),
    ],
)
def test_refusals_name_the_cause(stated, said):
    assert said in refusal(stated)
