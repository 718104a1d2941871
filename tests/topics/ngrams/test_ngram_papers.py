"""The n-gram kinds on a question paper and in a marking scheme."""

from typing import get_args

import pytest

from support.specs import answers, document, prose
from worked.document.blocks import Table
from worked.testing.pages import every
from worked.topics import kind_named
from worked.topics.ngrams.algorithms.smoothing import Smoothing

KINDS = "adjusted-count good-turing ngram-probability ngram-table next-word sentence-probability perplexity"
SAM = ["I am Sam", "Sam I am", "I do not like green eggs and ham"]
PARTS = [
    {"kind": "ngram-probability", "marks": 3},
    {"kind": "sentence-probability", "marks": 5},
    {"kind": "perplexity", "marks": 5},
]
TRIGRAMS = {"kind": "ngram-table", "corpus": SAM, "order": 3}


def in_parts(parts=PARTS, **stem):
    return {"type": "exam", "problems": [{"id": "lm", "random": True, "parts": parts, **stem}]}


def test_parts_print_the_corpus_the_conventions_and_the_sentences_once():
    paper = prose(in_parts(smoothing="add-one"), "questions", "1")
    for piece in ("The corpus:", "add-one", "Each sentence has one", "V counts", "Test sentence W₁"):
        assert paper.count(piece) == 1, piece
    assert "The test sentences are those of (b)." in paper


@pytest.mark.parametrize("smoothing", get_args(Smoothing))
@pytest.mark.parametrize("seed", "123")
def test_perplexity_takes_the_sentence_probabilities_of_an_earlier_part(smoothing, seed):
    *_, last = document(in_parts(smoothing=smoothing), seed).problems
    assert [step.title.words for step in last.steps] == [
        "Take the results of (b)",
        "Multiply the sentences",
        "Count the factors",
        "Invert and take the root",
    ]
    made_here = {wrong.name for wrong in last.responses[0].wrong_answers if not wrong.carried_from}
    assert made_here <= {"not-inverted", "no-root", "start-counted", "bases-mixed", "n-words-only"}


def test_another_model_on_the_same_sentences_is_worked_in_full():
    parts = [PARTS[1], PARTS[2] | {"smoothing": "add-one"}]
    _, last = document(in_parts(parts, random=False, corpus=SAM, sentences=["I am Sam"]), "1").problems
    assert "Smooth the counts and divide" in [step.title.words for step in last.steps if step.marks]


def test_a_factor_that_an_earlier_part_asked_for_is_cited():
    parts = [PARTS[0] | {"events": ["am | I"]}, PARTS[1] | {"sentences": ["I am Sam"]}]
    assert prose(in_parts(parts, random=False, corpus=SAM), seed="1").count("from (a)") == 1


def test_a_trigram_question_asks_for_and_marks_the_trigrams_that_occur():
    assert "List the trigrams that occur" in prose(TRIGRAMS, "questions")
    (problem,) = document(TRIGRAMS).problems
    assert len(problem.responses) == 2 * 16 and all(marked.value > 0 for marked in problem.responses)
    assert all(one.words != "0" for table in every(Table, problem) for row in table.rows for one in row)
    assert answers(TRIGRAMS)["counts"]["I am"]["ham"] == "0"


def test_one_line_gives_the_cells_that_are_not_listed():
    assert "any other word has the count 0 and the probability 0." in prose(TRIGRAMS)
    assert "c(h) + V" in prose(TRIGRAMS | {"smoothing": "add-one"}, "answers")


@pytest.mark.parametrize(
    "changed", [{"words": ["I", "am"]}, {"histories": ["I am"]}, {"order": 2, "corpus": ["a a", "a"]}]
)
def test_a_table_that_is_chosen_or_well_filled_stays_a_grid(changed):
    assert "Make tables of the" in prose(TRIGRAMS | changed, "questions")


@pytest.mark.parametrize("keys", [{}, {"style": "choice", "find": "words"}, {"question": "Go on."}])
def test_the_history_is_on_the_paper_however_the_next_word_is_asked(keys):
    assert "after Sam I" in prose({"kind": "next-word", "corpus": SAM, "history": "Sam I", **keys}, "questions")


def test_a_rounded_value_in_a_conclusion_is_a_decimal():
    assert "from 0.11 to about 0.08571" in prose("kind: adjusted-count\nN: 100\nV: 40\nc: 11")


def test_good_turing_states_the_rule_for_a_missing_count_only_where_it_applies():
    spec = "kind: good-turing\nfrequencies: {1: 6, 2: 2}\nc: "
    assert "keep c" in prose(spec + "2", "questions") and "keep c" not in prose(spec + "1", "questions")


@pytest.mark.parametrize("name", KINDS.split())
def test_a_mistake_is_what_was_done_and_a_rule(name):
    for mistake in kind_named(name).mistakes:
        assert len(mistake.done) <= 50 and not mistake.done.endswith("."), mistake.name
        assert mistake.rule.endswith(".") != mistake.is_convention, mistake.name
