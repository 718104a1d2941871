import re
from collections import Counter
from fractions import Fraction
from random import Random

import nltk
import pytest

from support.random_trees import random_tree, unit_chain
from support.specs import answers, document, prose, refusal

# Eisenstein's example.
SUSHI = {
    "kind": "parseval",
    "gold": "(S (NP we) (VP (VP (V eat) (NP sushi)) (PP (IN with) (NP chopsticks))))",
    "candidate": "(S (NP we) (VP (V eat) (NP (NP sushi) (PP (IN with) (NP chopsticks)))))",
}
ALL = {"find": ["precision", "recall", "f1", "crossing_brackets"]}


def scores(gold, candidate, **more):
    return list(answers({"kind": "parseval", "gold": gold, "candidate": candidate, **more}).values())


def brackets(typed):
    tree = nltk.Tree.fromstring(typed)
    for index, position in enumerate(tree.treepositions("leaves")):
        tree[position] = index
    return Counter((node.label(), frozenset(node.leaves())) for node in tree.subtrees() if node.height() > 2)


@pytest.mark.parametrize(
    ("settings", "score"), [({}, "3/4"), ({"count_root": "false"}, "2/3"), ({"count_tags": "true"}, "8/9")]
)
def test_the_textbook_example(settings, score):
    assert answers(SUSHI | ALL | settings) == {
        "precision": score,
        "recall": score,
        "f1": score,
        "crossing_brackets": "1",
    }


def test_random_trees_against_sets_of_words():
    rng = Random(3)
    for _ in range(100):
        words = list("abcdef"[: rng.randint(1, 6)])
        typed = random_tree(rng, words), random_tree(rng, words)
        gold, candidate = map(brackets, typed)
        matched = (gold & candidate).total()
        crossing = sum(any(a & b and a - b and b - a for _, b in gold) for _, a in candidate.elements())
        f1 = Fraction(2 * matched, gold.total() + candidate.total())
        expected = Fraction(matched, candidate.total()), Fraction(matched, gold.total()), f1, crossing
        assert scores(*typed, **ALL) == list(map(str, expected))


def test_labels_can_be_ignored():
    trees = "(S (A a b) c)", "(S (B a b) c)"
    assert (scores(*trees), scores(*trees, labelled="false")) == (["1/2"] * 3, ["1"] * 3)


def test_several_sentences_add_their_counts_first():
    gold, candidate = [SUSHI["gold"], "(S (A a b) c)"], [SUSHI["candidate"], "(S a b c)"]
    assert scores(gold, candidate) == ["4/5", "2/3", "8/11"]
    assert "G = 4 + 2 = 6" in prose({"kind": "parseval", "gold": gold, "candidate": candidate})


def test_no_match_and_no_bracket_are_answers_with_a_reason():
    assert scores("(S a b)", "(X a b)") == ["0", "0", "0"]
    assert scores("(S a)", "(S a)") == ["undefined"] * 3
    assert "no bracket that counts" in prose({"kind": "parseval", "gold": "(S a)", "candidate": "(S a)"})


def test_a_very_deep_tree():
    spec = {"kind": "parseval", "gold": unit_chain(901), "candidate": unit_chain(601)}
    assert answers(spec) == {"precision": "1", "recall": "2/3", "f1": "4/5"}
    assert "G = 900" in prose(spec)


@pytest.mark.parametrize(
    ("candidate", "said"),
    [
        ("(S we eat rice with chopsticks)", "word 3 is 'sushi' in gold but 'rice' in candidate"),
        ("(S we eat sushi)", "word 4 is 'with' in gold but missing"),
        ("(S a) (S b)", "gold has 1 and candidate has 2"),
    ],
)
def test_the_trees_must_be_of_one_sentence(candidate, said):
    assert said in refusal(SUSHI | {"candidate": candidate})


def test_a_test_set_is_scored_but_not_printed():
    spec = SUSHI | {key: "50 x " + SUSHI[key] for key in ("gold", "candidate")}
    assert answers(spec)["f1"] == "3/4"
    assert "--json" in refusal(spec)


def test_what_each_mistake_gives():
    spec = {
        "kind": "parseval",
        "gold": "(S (A (X a) (X b)) (B (X c) (X d)))",
        "candidate": "(S (C (X a) (X b)) (X c) (X d))",
    }
    precision, _, f1 = (
        {s.name: str(s.value) for s in part.wrong_answers} for part in document(spec).problems[0].responses
    )
    assert precision == {
        "recall-for-precision": "1/3",
        "ignored-labels": "1",
        "counted-tags": "5/6",
        "without-root": "0",
    }
    assert (f1["plain-mean"], f1["forgot-two"]) == ("5/12", "1/5")


@pytest.mark.parametrize("key", ["gold", "candidate"])
def test_a_draw_goes_with_the_tree_that_is_stated(key):
    paper = prose({"kind": "parseval", "random": "true", key: SUSHI[key]}, "questions", seed="1")
    assert f"{key.capitalize()}: {SUSHI[key]}" in paper
    assert re.findall(r"\b(\w+)\)", paper.partition("Gold:")[2]) == ["we", "eat", "sushi", "with", "chopsticks"] * 2


OWL = "(S (NP (D the) (N owl)) (VP (V left) (R early)))"


@pytest.mark.parametrize("failed", ["", "(())", "()"])
def test_a_sentence_with_no_parse_costs_recall_alone(failed):
    assert scores("\n".join([OWL] * 3), f"{OWL}\n{failed}\n{OWL}\n") == ["1", "2/3", "4/5"]


def test_blank_lines_between_trees_are_no_sentences():
    assert scores(f"{OWL}\n{OWL}", f"{OWL}\n\n{OWL}\n") == ["1"] * 3


def test_punctuation_can_be_dropped():
    gold, candidate = OWL[:-1] + " (. .))", OWL[:-2] + " (. .)))"
    assert (scores(gold, candidate), scores(gold, candidate, punctuation="drop")) == (["2/3"] * 3, ["1"] * 3)


def test_an_outer_bracket_with_no_label_is_not_counted():
    assert scores(f"( {OWL} (. .) )", f"( {OWL.replace('NP', 'XP')} (. .) )") == ["2/3"] * 3


def test_the_function_tags_of_other_treebanks_are_dropped():
    assert scores(OWL.replace("NP", "NP-SB").replace("VP", "VP-PN^S"), OWL) == ["1"] * 3


def test_a_parsers_outer_root_is_not_counted_or_left_out_unasked():
    for root in ("ROOT", "S1"):
        assert "count_root" in refusal({"kind": "parseval", "gold": OWL, "candidate": f"({root} {OWL})"})
    assert scores(OWL, f"(ROOT {OWL})", count_root=True) == ["3/4", "1", "6/7"]
    assert scores(OWL, f"(ROOT {OWL})", count_root=False) == ["1"] * 3


def test_a_tree_as_a_json_list_is_not_read_with_its_quotes():
    tree = '["S", ["NP", "owls"], ["VP", "hunt"]]'
    assert "ends in a comma" in refusal({"kind": "parseval", "gold": tree, "candidate": tree})
