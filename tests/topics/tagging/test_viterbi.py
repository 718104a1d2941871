from fractions import Fraction
from itertools import pairwise, product
from math import prod
from random import Random
from textwrap import indent

import pytest
from openpyxl import Workbook

from support.exports import bank
from support.specs import answers, document, prose, refusal
from worked.bundled import PROBLEMS
from worked.render.dialects import PLAIN

MOVES = {"<s>": {"H": "0.8", "C": "0.2"}, "H": {"H": "0.7", "C": "0.3"}, "C": {"H": "0.4", "C": "0.6"}}
EATEN = {"H": {"1": "0.2", "2": "0.4", "3": "0.4"}, "C": {"1": "0.5", "2": "0.4", "3": "0.1"}}
ICE_CREAM = {"kind": "viterbi", "transitions": MOVES, "emissions": EATEN, "sentence": "3 1 3"}
HOT = {"tags": ["H", "H", "H"], "probability": "196/15625"}  # 0.8 × 0.4 × 0.7 × 0.2 × 0.7 × 0.4
MARY = """\
Mary/N Jane/N can/M see/V Will/N
Spot_N will_M see_V Mary_N
<s> Will/M Jane/N spot/V Mary/N </s>
Mary/N will/M pat/V Spot/N"""


def test_janet_will_back_the_bill():
    found = answers((PROBLEMS / "tagging" / "viterbi.yaml").read_text(encoding="utf-8"))
    assert found["tags"] == ["NNP", "MD", "VB", "DT", "NN"]
    assert float(Fraction(found["probability"])) == pytest.approx(2.0136e-15, rel=1e-4, abs=0)


def test_a_model_from_tagged_sentences():
    spec = {"kind": "viterbi", "tagged": MARY, "sentence": "Will can spot Mary."}
    assert answers(spec) == {"tags": ["N", "M", "V", "N"], "probability": "1/3888"}
    assert answers(spec | {"markers": "start"})["probability"] == "1/1728"  # without the 4/9 for ending


@pytest.mark.parametrize("seed", range(40))
def test_against_every_sequence(seed):
    rng, tags = Random(seed), "ABC"
    ends, words = ["</s>"] if seed % 2 else [], rng.choices("xy", k=rng.randint(1, 4))
    moves = {a: {b: Fraction(rng.randint(0, 2), 8) for b in [*tags, *ends]} for a in ["<s>", *tags]}
    emits = {tag: {word: Fraction(rng.randint(0, 3), 6) for word in "xy"} for tag in tags}

    def chance(path, ends=ends):
        steps = (moves[a][b] for a, b in pairwise(["<s>", *path, *ends]))
        return prod(steps) * prod(emits[tag][word] for tag, word in zip(path, words, strict=False))

    spec = {"kind": "viterbi", "transitions": moves, "emissions": emits, "sentence": " ".join(words)}
    spec |= {"find": ["tags", "probability", "trellis", "backpointers"]}
    found, best = answers(spec), max(map(chance, product(tags, repeat=len(words))))
    assert Fraction(found["probability"]) == best and (chance(found["tags"]) == best if best else not found["tags"])
    for length, (column, pointers) in enumerate(zip(found["trellis"], found["backpointers"], strict=True)):
        for tag in tags:
            reached = {path: chance([*path, tag], []) for path in product(tags, repeat=length)}
            assert Fraction(column[tag]) == (most := max(reached.values()))
            assert pointers[tag] in ([("<s>", *p)[-1] for p in reached if reached[p] == most] if most else [None])
    accepted = [marked.response.accepted for marked in document(spec).problems[0].responses[:1] if best]
    assert not best or set(*accepted) == {path for path in product(tags, repeat=len(words)) if chance(path) == best}


@pytest.mark.parametrize(
    "changed",
    [
        {},
        {"emissions": {n: {tag: EATEN[tag][n] for tag in "HC"} for n in "123"}},
        {"emissions": "  1 2 3\nH .2 .4 .4\nC .5 .4 .1"},
        {"transitions": {"H": MOVES["H"], "C": MOVES["C"]}, "start": MOVES["<s>"]},
        {"transitions": {"START": MOVES["<s>"], "H": MOVES["H"] | {"STOP": "0"}, "C": MOVES["C"]}, "markers": "start"},
        {"transitions": {f"P({b} | {a})": p for a, row in MOVES.items() for b, p in row.items()}},
    ],
)
def test_every_way_of_stating_a_model(changed):
    assert answers(ICE_CREAM | changed) == HOT


def test_tables_from_files(folder):
    book = Workbook()
    for row in (["Transitions"], [], [None, "H", "C"], ["<s>", 0.8, 0.2], ["H", 0.7, 0.3], ["C", 0.4, 0.6]):
        book.active.append(row)
    book.save("moves.xlsx")
    (folder / "eaten.csv").write_text(";1;2;3\nH;0,2;0,4;0,4\nC;0,5;0,4;0,1\n")
    files = {"transitions_file": "moves.xlsx", "emissions_file": "eaten.csv"}
    assert answers({"kind": "viterbi", "sentence": "3 1 3", **files}) == HOT


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"sentence": "3 4"}, "no tag gives the word '4'"),
        ({"start": "uniform"}, "how a sentence starts"),
        ({"transitions": {"H": MOVES["H"] | {"<s>": "0.8"}, "C": MOVES["C"]}}, "wrong side"),
        ({"emissions": {"H": EATEN["H"]}}, "emissions lacks the tag 'C'"),
        ({"emissions": EATEN | {"C": {"1": "5"}}}, "not a probability"),
        ({"tagged": MARY}, "or else as both"),
        ({"transitions": None, "emissions": None, "tagged": "Mary/N sings"}, "'sings' has no tag"),
        ({"emissions": {"P(H | 3)": ".9", "P(C | 3)": ".1"}, "sentence": "3"}, "needs P(word | tag)"),
        ({"emissions": {"H": EATEN["H"], "Cold": EATEN["C"]}}, "lacks 'Cold'"),
    ],
)
def test_a_fault_is_named(changed, said):
    assert said in refusal(ICE_CREAM | changed)


def test_a_row_well_above_one_is_warned_of():
    assert "add up to 1.5" in document(ICE_CREAM | {"emissions": EATEN | {"C": {"1": "0.9", "3": "0.6"}}}).warnings[0]


def test_the_best_of_each_column_is_a_named_mistake_in_moodle_and_an_option():
    spec = ICE_CREAM | {"find": "tags"}
    (blank,) = bank(spec)[0].blanks
    assert blank.mark("H H H") == (100, "") and "back-pointers" in blank.mark("h c h")[1]
    (problem,) = document(spec | {"style": "choice"}).problems
    options = list(map(PLAIN.write, problem.options))
    assert options[problem.right_options[0]] == "H H H" and "H C H" in options and len(set(options)) == 4
    assert "Which of these is the state sequence?" in prose(spec | {"style": "choice"}, "questions")


def test_a_sentence_is_drawn_from_a_stated_model():
    problems = document(ICE_CREAM | {"sentence": None, "random": True, "copies": 5}).problems
    assert len({problem.inputs["sentence"] for problem in problems}) == 5


@pytest.mark.parametrize("table", ["   1  2  3\nH .2 .4 .4\nC .5 .4 .1", "\t1\t2\t3\nH\t.2\t.4\t.4\nC\t.5\t.4\t.1"])
def test_a_header_may_start_further_in_than_its_rows(table):
    spec = f"problems:\n  - emissions: |\n{indent(table, 6 * ' ')}\n    kind: viterbi\n    transitions: {MOVES}\n"
    assert answers(spec + "    sentence: 3 1 3") == HOT


@pytest.mark.parametrize(
    ("tagged", "sentence", "tags"),
    [("राम/N है/V", "राम है।", "N V"), ("राम/N है/V ।/P", "राम है।", "N V P"), ("a/N ,/P b/V", "a, b.", "N P V")],
)
def test_a_mark_may_touch_its_word(tagged, sentence, tags):
    assert answers({"kind": "viterbi", "tagged": tagged, "sentence": sentence})["tags"] == tags.split()


def test_the_tables_may_differ_in_the_letter_case_of_their_tags():
    assert answers(ICE_CREAM | {"transitions": "tag h c\n<s> .8 .2\nh .7 .3\nC .4 .6"}) == HOT


def test_the_scheme_gives_the_back_pointers_that_are_asked_for():
    assert "C <s> H C" in prose(ICE_CREAM | {"find": "backpointers"}, "scheme")


def test_the_rule_for_ties_is_stated_only_where_pointers_tie():
    even = {"transitions": {tag: {"H": "0.5", "C": "0.5"} for tag in MOVES}, "sentence": "2 2"}
    spec = ICE_CREAM | {"find": "backpointers"}
    assert "that tie" in prose(spec | even, "questions") and "that tie" not in prose(spec, "questions")


def test_an_authors_question_keeps_the_sentence():
    assert "“3 1 3”" in prose(ICE_CREAM | {"question": "What was the weather?"}, "questions")
