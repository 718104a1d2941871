from fractions import Fraction
from math import comb

import pytest

from support.specs import answers, document, prose, refusal
from worked.bundled import PROBLEMS
from worked.document.grid import Grid
from worked.render.dialects import PLAIN
from worked.testing.pages import every
from worked.topics.parsing.cyk.kind import KIND

ASTRONOMERS = "kind: cyk\n" + KIND.example
MARY = (PROBLEMS / "parsing" / "n-best.yaml").read_text(encoding="utf-8")


def chart_of(spec):
    return next(every(Grid, document(spec).problems[0].steps))


def test_the_example_of_manning_and_schutze():
    found = answers(ASTRONOMERS + "n_best: 5\nfind: [probabilities, sentence_probability, shares]")
    assert list(map(Fraction, found["probabilities"])) == [Fraction("0.0009072"), Fraction("0.0006804")]
    assert Fraction(found["sentence_probability"]) == Fraction("0.0015876")
    assert found["shares"] == ["4/7", "3/7"]


def test_the_steps_show_a_candidate_kept_and_one_discarded():
    page = prose(ASTRONOMERS)
    assert "VP → V[2,2] NP[3,5] 1 × 0.01296 × 0.7 = 0.009072 entered" in page
    assert "VP → VP[2,3] PP[4,5] 0.126 × 0.18 × 0.3 = 0.006804 worse: discarded" in page


def test_the_two_best_have_ranked_back_pointers():
    pointers = {cell.name: [PLAIN.write(entry.pointer) for entry in cell.entries] for cell in chart_of(MARY).cells}
    assert pointers["[1,5]"] == ["(1,NP,VP,1,1)", "(1,NP,VP,1,2)"]
    assert pointers["[2,5]"] == ["(2,V,NP,1,1)", "(3,VP,PP,1,1)"]
    assert pointers["[3,5]"] == ["(3,NP,PP,1,1)"]


@pytest.mark.parametrize(("layout", "top_row"), [("triangle", 5), ("pyramid", 1), ("rows", 5)])
def test_every_layout_has_the_whole_sentence_in_its_top_row(layout, top_row):
    names = [cell.name for cell in chart_of(f"{ASTRONOMERS}layout: {layout}").rows[0] if cell]
    assert "[1,5]" in names and len(names) == top_row


@pytest.mark.parametrize("fill", ["span", "column"])
def test_playing_the_moves_back_gives_the_finished_chart(fill):
    chart, held = chart_of(f"{ASTRONOMERS}fill: {fill}"), {}
    for move in chart.moves:
        assert all(source in held or source[1] - source[0] > 1 for source in move.sources)
        held[move.key] = move.entries
    assert held == {cell.key: cell.entries for cell in chart.cells}


def test_a_rejected_sentence_is_a_solution():
    spec = ASTRONOMERS.replace("sentence: astronomers saw stars with ears", "sentence: saw stars with")
    assert answers(spec) == {"accepted": False, "trees": [], "probabilities": []}
    assert "rejected: cell [1,3] is empty" in prose(spec)


def test_a_tie_goes_to_the_earlier_split_and_is_reported():
    spec = "kind: cyk\ngrammar: 'S -> S S [0.3] | a [0.7]'\nsentence: a a a"
    assert answers(spec)["trees"] == ["(S (S a) (S (S a) (S a)))"]
    assert "Another tree ties" in prose(spec)


def test_a_difference_too_small_for_floats_still_decides():
    grammar = ["S -> A [0.5] | B [0.5]", "A -> x [0.1]", f"B -> x [0.1{'0' * 40}1]"]
    assert answers({"kind": "cyk", "grammar": grammar, "sentence": "x"})["trees"] == ["(S (B x))"]


def test_the_parses_of_a_long_sentence_are_a_catalan_number():
    spec = {"kind": "cyk", "grammar": "S -> S S | a", "sentence": "a " * 41, "find": ["parses"]}
    assert int(answers(spec)["parses"]) == comb(80, 40) // 41


def test_a_probability_below_the_range_of_floats_is_exact():
    spec = {"kind": "cyk", "grammar": "S -> a S [1e-9] | a [1e-9]", "sentence": "a " * 50}
    assert Fraction(answers(spec)["probabilities"][0]) == Fraction(1, 10**450)


def test_a_chain_of_unit_rules_deeper_than_the_stack():
    grammar = [*(f"A{n} -> A{n + 1}" for n in range(1500)), "A1500 -> word"]
    spec = {"kind": "cyk", "grammar": grammar, "sentence": "word"}
    assert answers(spec)["trees"][0].count("(") == 1501
    assert "accepted" in prose(spec)


def test_removing_unit_rules_is_said_to_change_the_trees():
    spec = {"kind": "cyk", "grammar": ["S -> A B", "A -> C", "B -> b", "C -> c"], "sentence": "c b", "form": "2"}
    assert answers(spec)["trees"] == ["(S (A c) (B b))"]
    assert "converted grammar" in prose(spec)


@pytest.mark.parametrize(
    ("inputs", "said"),
    [
        ({"sentence": "a " * 201}, "limit of 200"),
        ({"n_best": 1001}, "limit of 1000"),
        ({"sentence": "a " * 60, "find": ["chart"]}, "narrower find"),
        ({"find": ["probabilities"]}, "needs a grammar with probabilities"),
        ({"sentence": "a b"}, "'b'"),
    ],
)
def test_what_cannot_be_done_is_named(inputs, said):
    assert said in refusal({"kind": "cyk", "grammar": "S -> S S | a", "sentence": "a", **inputs})


@pytest.mark.parametrize("sentence", ["astronomers saw stars with ears", "astronomers saw stars", "saw stars"])
def test_the_blanks_do_not_tell_how_many_parses_there_are(sentence):
    spec = ASTRONOMERS.replace("sentence: astronomers saw stars with ears", f"sentence: {sentence}\nn_best: 3")
    assert len(document(spec).problems[0].responses) == 4
