from fractions import Fraction
from math import prod
from random import Random

import nltk
import pytest

from support.random_trees import random_tree, unit_chain
from support.specs import answers, document, prose, refusal

HE_LIKES_HER = "(S (NP (Pron he)) (VP (V likes) (NP (Pron her))))"
LIKES = {
    "kind": "lexicalized",
    "heads": {"S": ["VP"], "VP": ["V"]},
    "treebank": [
        HE_LIKES_HER,
        "(S (NP (Pron he)) (VP (V likes) (NP (N Mary))))",
        "(S (NP (Pron she)) (VP (V likes) (NP (Pron him))))",
        "(S (NP (N John)) (VP (V likes) (NP (Pron her))))",
    ],
    "trees": [HE_LIKES_HER, "(S (NP (Pron her)) (VP (V likes) (NP (Pron he))))"],
}
PREFERENCE = ["V", "VP", "N", "NP", "S"]


def head_index(node):
    labels = [child.label() for child in node]
    return labels.index(min(labels, key=PREFERENCE.index))


def head_word(node):
    return node[0] if node.height() == 2 else head_word(node[head_index(node)])


def events(node, model, above=("TOP", "TOP")):
    """(condition, outcome) for each choice, straight from the definitions."""
    word = head_word(node)
    yield ("rule", node.label(), model == "pcfg" or word), node.productions()[0]
    if above and model != "pcfg":
        yield ("head", node.label(), above[0], model == "head" or above[1]), word
    for index, child in enumerate(node if node.height() > 2 else ()):
        yield from events(child, model, None if index == head_index(node) else (word, node.label()))


@pytest.mark.parametrize(
    ("model", "expected", "said"),
    [
        ("head", ["1/16", "1/16"], "would tie on any treebank"),
        ("head-and-parent", ["1/4", "0"], "no case of NP(her) under S(likes)"),
        ("pcfg", ["1/16", "1/16"], "A plain PCFG makes no use of them"),
    ],
)
def test_he_likes_her_against_her_likes_he(model, expected, said):
    assert answers(LIKES | {"model": model}) == {"probabilities": expected}
    assert said in prose(LIKES | {"model": model})


@pytest.mark.parametrize("model", ["head", "head-and-parent", "pcfg"])
def test_random_treebanks_against_the_definitions(model):
    rng = Random(model)
    for size in (1, 3, 6, 30, 60):
        treebank = [random_tree(rng) for _ in range(size)]
        trees = [treebank[0], treebank[-1], random_tree(rng, ["a"]), random_tree(rng)]
        seen = [event for tree in treebank for event in events(nltk.Tree.fromstring(tree), model)]
        conditions = [condition for condition, _ in seen]
        expected = [
            prod(Fraction(seen.count(e), conditions.count(e[0]) or 1) for e in events(nltk.Tree.fromstring(t), model))
            for t in trees
        ]
        heads = dict.fromkeys(("S", "NP", "VP"), PREFERENCE)
        spec = {"kind": "lexicalized", "model": model, "heads": heads, "treebank": treebank, "trees": trees}
        assert [str(part.value) for part in document(spec).problems[0].responses] == list(map(str, expected))


def test_heads_may_be_typed_without_brackets_or_left_to_the_table():
    for heads in ({"S": "VP", "VP": "V, VP"}, {}):
        assert answers(LIKES | {"heads": heads}) == answers(LIKES)


def test_a_large_treebank_is_given_as_counts():
    others = [f"(S (NP (N n{number})) (VP (V likes) (NP (Pron her))))" for number in range(20)]
    paper = prose(LIKES | {"treebank": LIKES["treebank"] + others}, "questions")
    assert "NP likes he (2), her (22), others (24) 48" in paper
    assert "n7" not in paper


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"trees": HE_LIKES_HER.replace("he)", "He)")}, "has 'he' but not 'He'"),
        ({"trees": f"(ROOT {HE_LIKES_HER})"}, "has the root 'S'"),
        ({"heads": {"VP": ["Verb"]}}, "no VP has a child that is listed"),
        ({"heads": {"vp": ["V"]}}, "did you mean 'VP'"),
    ],
)
def test_a_likely_slip_is_refused(change, said):
    assert said in refusal(LIKES | change)


def test_a_phrase_that_is_never_a_root_is_warned_of():
    assert "has the root 'S'" in document(LIKES | {"trees": "(VP (V likes) (NP (Pron her)))"}).warnings[0]


def test_a_very_deep_tree_is_scored_but_not_printed():
    spec = {"kind": "lexicalized", "treebank": [unit_chain(900), unit_chain(900, "low")], "trees": unit_chain(900)}
    assert answers(spec) == {"probabilities": ["1/2"]}
    assert "--json" in refusal(spec)


def test_what_each_mistake_gives():
    treebank = [*LIKES["treebank"], "(S (NP (Pron he)) (VP (V likes)))", "(S (NP (Pron he)) (VP (V sings)))"]
    part = document(LIKES | {"treebank": treebank}).problems[0].responses[0]
    root, he, her, rule = Fraction(5, 6), Fraction(3, 9), Fraction(2, 9), Fraction(4, 5)
    assert part.value == root * he * her * rule
    assert {slip.name: slip.value for slip in part.wrong_answers} == {
        "forgot-root": he * her * rule,
        "forgot-head-head": rule,
        "forgot-head-rule": root * he * her,
        "divided-by-category": root * Fraction(3, 10) * Fraction(2, 10) * rule,
        "with-parent": root * Fraction(3, 5) * Fraction(2, 4) * rule,
    }


@pytest.mark.parametrize("key", ["treebank", "trees"])
def test_a_draw_goes_with_what_is_stated(key):
    stated = {"treebank": LIKES["treebank"], "trees": LIKES["treebank"][:3:2]}[key]
    assert "0" not in answers({"kind": "lexicalized", "random": "true", key: stated}, "1")["probabilities"]
