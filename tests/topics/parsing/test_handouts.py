"""What a page says of a long, tied or converted parse, and what a handout can leave out."""

import pytest

from support.specs import answers, document, prose
from worked.document.grid import Grid
from worked.testing.pages import every

GRAMMAR = """
S -> NP VP [1]
VP -> V NP [0.6] | V NP PP [0.2] | VP PP [0.2]
NP -> NP PP [0.3] | Mary [0.2] | books [0.3] | cash [0.2]
PP -> P NP [1]
V -> bought [1]
P -> with [1]
"""
CYK = {"kind": "cyk", "grammar": GRAMMAR, "sentence": "Mary bought books with cash"}
COMPOUND = {"kind": "cyk", "grammar": "N -> N N [0.5] | a [0.5]", "sentence": "a a a a"}


@pytest.mark.parametrize("kind", ["cyk", "inside-outside"])
def test_a_grammar_and_its_conversion_can_be_referred_to(kind):
    spec = CYK | {"kind": kind}
    referring = spec | {"grammar_in": "Example 1", "conversion_in": "Example 2"}
    said = prose(referring)
    assert "Use the grammar of Example 1" in said and "normal form from Example 2" in said
    for left_out in ("with words in italics", "Split the long rules"):
        assert left_out in prose(spec) and left_out not in said
    assert answers(referring) == answers(spec)


def test_short_working_has_only_what_builds_the_tree():
    # 0.2 for V NP PP beats 0.6 × 0.3 for the noun and 0.6 × 0.2 for the verb.
    short = prose(CYK | {"working": "short"})
    assert "VP → V[2,2] X1[3,5]" in short and "VP[2,3]" not in short and "Outcome" not in short
    assert "VP[2,3]" in prose(CYK)


def test_a_long_rejection_says_what_was_found():
    spec = {"kind": "cyk", "grammar": "S -> N b\nN -> N N | a", "sentence": "a " * 30}
    assert "None of them puts the start symbol over all the words" in prose(spec)


def test_a_chart_too_full_for_a_page_is_a_list():
    spec = COMPOUND | {"sentence": "a " * 11, "find": ["trees"]}
    drawn = [
        sum(not chart.is_blank for chart in every(Grid, document(spec | {"n_best": n}).problems[0].steps))
        for n in (1, 8)
    ]
    assert drawn == [1, 0]


def test_every_tied_tree_is_named():
    assert "Trees 1 to 5 tie" in prose(COMPOUND | {"n_best": 5})


def test_merged_trees_are_not_called_unambiguous():
    spec = {"kind": "cyk", "grammar": "S -> A A b\nA -> a | ε", "sentence": "a b"}
    assert "unambiguous" not in prose(spec)


def test_a_unit_cycle_is_solved_on_the_page():
    grammar = "NP -> N [0.8] | she [0.2]\nN -> NP [0.25] | birds [0.75]"
    said = prose({"kind": "inside-outside", "grammar": grammar, "sentence": "birds", "find": ["inside"]})
    assert "= 0.2 β(NP, 1, 1) + 0.6" in said and "β(NP, 1, 1) = 0.6/(1 − 0.2) = 0.75" in said
