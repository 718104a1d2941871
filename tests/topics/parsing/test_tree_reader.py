from random import Random

import nltk
import pytest

from support.random_trees import random_tree, unit_chain
from worked.errors import Refusal
from worked.topics.parsing.algorithms.tree_reader import MOST_LEVELS, bare_label, read_trees

SLEEPS = "(S (NP Mary) (VP sleeps))"


def read(text, **options):
    return [str(tree) for tree in read_trees(text, **options)]


@pytest.mark.parametrize(
    "typed",
    [
        "(S(NP Mary)(VP sleeps))",
        "( S ( NP Mary ) ( VP sleeps ) )",
        "( (S (NP-SBJ-1 Mary) (VP sleeps)) )",
        "(S\r\n\t(NP Mary)\r\n\t(VP sleeps))\r\n",
        "(S\n(NP Mary)\n(VP sleeps))",
        "\ufeff# a comment\n1. (S (NP Mary) (VP sleeps)).",
        "[S [NP Mary] [VP sleeps]]",
        "[.S [.NP Mary ] [.VP sleeps ] ]",
        "(S (NP=2 Mary) (VP sleeps (NP (-NONE- *T*-1))))",
        "(S\u00a0(NP Mary)\u00a0(VP sleeps))",
    ],
)
def test_one_tree_however_it_is_typed(typed):
    assert read(typed) == [SLEEPS]


def test_trees_may_share_a_line_or_be_repeated():
    assert read(f"{SLEEPS} {SLEEPS}, {SLEEPS}\n\n2 x {SLEEPS}\n3×{SLEEPS}") == [SLEEPS] * 8


def test_marks_and_the_other_brackets_are_words():
    typed = "(S (-LRB- [) (PRP$ my) (# #) (, ,) (CD 2) (SYM x) (-RRB- ]) (. .))"
    assert read(typed) == [typed]


@pytest.mark.parametrize(
    ("label", "bare"),
    [("NP-SBJ", "NP"), ("PP-LOC-PRD-3", "PP"), ("S-TPC=1", "S"), ("Proper-Noun",) * 2, ("-LRB-",) * 2, ("PRP",) * 2],
)
def test_only_function_tags_are_dropped(label, bare):
    assert bare_label(label) == bare
    assert read(f"({label} a)", keep_function_tags=True) == [f"({label} a)"]


@pytest.mark.parametrize(
    ("typed", "line", "said"),
    [
        (f"{SLEEPS}\n(S (NP Mary (VP sleeps)\n{SLEEPS}", 2, "lacks 2 closing brackets"),
        (f"{SLEEPS})", 1, "has no opening one"),
        (f"{SLEEPS}\nMary sleeps", 2, "outside any tree"),
        ("(S ((NP Mary)) (VP sleeps))", 1, "no label"),
        ("(S (NP (Mary)) (VP sleeps))", 1, "alone in its brackets"),
        ("(S (NP (I)) (VP sleep))", 1, "alone in its brackets"),
        ("(S [NP Mary] (VP sleeps))", 1, "mixes round and square"),
        ("(S, (NP, Mary))", 1, "ends in a comma"),
        ("(S (-NONE- *))", 1, "only empty elements"),
        (" \n", None, "no tree"),
        (f"999999999 x {SLEEPS}", None, "limit of 5,000,000 nodes"),
        pytest.param("(A " * 100_000, 1, "limit of 1,000 levels", id="too deep"),
    ],
)
def test_a_fault_is_named_with_its_line(typed, line, said):
    with pytest.raises(Refusal, match=said) as raised:
        read_trees(typed)
    assert raised.value.faults[0].line == line


def test_a_bracket_missing_from_one_tree_is_not_made_up_by_the_next():
    with pytest.raises(Refusal) as raised:
        read_trees(f"{SLEEPS[:-1]}\n{SLEEPS})")
    assert [fault.line for fault in raised.value.faults] == [1, 2]


def test_the_deepest_tree_is_read_and_printed():
    assert read(unit_chain(MOST_LEVELS)) == [unit_chain(MOST_LEVELS)]


def test_it_reads_what_nltk_prints():
    rng = Random(1)
    trees = [random_tree(rng) for _ in range(200)]
    assert read("\n".join(nltk.Tree.fromstring(tree).pformat(margin=20) for tree in trees)) == trees


def test_damaged_text_is_refused_or_read_without_loss():
    rng, outcomes = Random(2), set()
    for _ in range(3000):
        text = list(random_tree(rng))
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(text))
            text[place : place + rng.randint(0, 2)] = rng.choice(["(", ")", " ", "\n", "[", "]", "a", "", "()"])
        typed = "".join(text)
        try:
            printed = "".join(read(typed))
        except Refusal as refusal:
            outcomes.add("refused")
            assert all(";" in fault.message for fault in refusal.faults)
        else:
            outcomes.add("read")
            assert list(filter(str.isalpha, printed)) == list(filter(str.isalpha, typed))
    assert outcomes == {"read", "refused"}
