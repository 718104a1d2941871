"""Drawn grammars and sentences, checked with NLTK's parser."""

from collections import Counter
from fractions import Fraction
from math import prod

import nltk
import pytest

from support.specs import answers, refusal
from worked.spec.draws import VariantPool
from worked.spec.sheets import sheet_from_data

STATED = """
S -> NP VP [1.0]
VP -> V NP [0.6] | VP PP [0.3] | V [0.1]
NP -> NP PP [0.2] | N [0.8]
PP -> P NP [1.0]
N -> 'cats' [0.4] | 'birds' [0.3] | 'trees' [0.2] | 'roofs' [0.1]
V -> 'watch' [0.5] | 'chase' [0.5]
P -> 'on' [0.7] | 'near' [0.3]
"""


def dealt(count=30, kind="cyk", **stated):
    deck = VariantPool(sheet_from_data({"kind": kind, "random": True, **stated}).problems[0])
    return [stated | dict(deck.deal(str(student)).drawn) for student in range(count)]


def parses(inputs):
    """Each tree's probability. NLTK refuses a grammar whose rules do not add up to 1."""
    grammar = nltk.PCFG.fromstring(inputs["grammar"].strip())
    weights = {(rule.lhs(), rule.rhs()): Fraction(str(rule.prob())) for rule in grammar.productions()}
    trees = nltk.ChartParser(grammar).parse(inputs["sentence"].split())
    return {str(tree): prod(weights[rule.lhs(), rule.rhs()] for rule in tree.productions()) for tree in trees}


def test_everyone_gets_five_words_with_two_parses_that_do_not_tie():
    for inputs in dealt(60):
        assert len(inputs["sentence"].split()) == 5
        assert len(parses(inputs)) == len(set(parses(inputs).values())) == 2


@pytest.mark.parametrize(
    ("showing", "trees", "values"),
    [
        ("one-parse", 1, 1),
        ("rejected", 0, 0),
        ("tie", 2, 1),
        (["needs-unit-rule", "needs-conversion"], 2, 2),
        (["tie", "needs-unit-rule"], 2, 1),
    ],
)
def test_a_teaching_point_is_shown(showing, trees, values):
    for inputs in dealt(10, showing=showing):
        assert (len(parses(inputs)), len(set(parses(inputs).values()))) == (trees, values)


@pytest.mark.parametrize(("showing", "counts"), [([], {1, 2}), (["two-parses"], {2}), (["rejected"], {0})])
def test_a_stated_grammar_gets_different_sentences_of_one_length(showing, counts):
    drawn = dealt(grammar=STATED, **({"showing": showing} if showing else {}))
    assert len({inputs["sentence"] for inputs in drawn}) == len(drawn)
    assert Counter(len(inputs["sentence"].split()) for inputs in drawn).keys() == {5}
    assert {len(parses(inputs)) for inputs in drawn} <= counts


def test_a_stated_grammar_gets_the_two_trees_of_a_sentence():
    for inputs in dealt(5, "tree-probability", grammar=STATED):
        trees = [nltk.Tree.fromstring(tree) for tree in inputs["trees"]]
        assert set(map(str, trees)) == parses({"grammar": STATED, "sentence": " ".join(trees[0].leaves())}).keys()


def test_stated_trees_get_a_grammar_that_builds_them():
    found = answers({"kind": "tree-probability", "random": True, "trees": ["(S (A a) (A b))", "(S (A a))"]})
    assert all(0 < Fraction(probability) < 1 for probability in found["probabilities"])


def test_with_a_drawn_letter_each_reading_wins_somewhere():
    for inputs in dealt(4, "tree-probability", showing="letter"):
        assert all(
            answers({"kind": "tree-probability", "grammar": inputs["grammar"], "trees": inputs["trees"]})["ranges"]
        )


@pytest.mark.parametrize("showing", ["empty-rule", "unit-chain", "rules-merge"])
def test_a_grammar_to_convert_works_in_short_decimals(showing):
    for inputs in dealt(15, "cnf", showing=showing):
        found = answers({"kind": "cnf", "grammar": inputs["grammar"]})["rules"]
        assert all(10**4 % Fraction(probability).denominator == 0 for probability in found.values())


@pytest.mark.parametrize(
    ("stated", "said"),
    [
        ({"sentence": "dogs bark"}, "state both"),
        ({"showing": ["tie", "rejected"]}, "keep one"),
        ({"grammar": "S -> a b", "showing": "two-parses"}, "never show two-parses"),
        ({"grammar": "S -> A B\nA -> a"}, "no sentence"),
        ({"grammar": "S -> a\nnonsense"}, "is not a rule"),
    ],
)
def test_what_cannot_be_drawn_is_a_clear_error(stated, said):
    assert said in refusal({"kind": "cyk", "random": True, **stated})
