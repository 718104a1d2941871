from fractions import Fraction
from functools import cache
from random import Random

import nltk
import pytest

from support.exports import bank
from support.specs import answers, document, prose, refusal
from worked.document.blocks import Table
from worked.document.grid import Grid
from worked.document.views import cut
from worked.render.dialects import PLAIN
from worked.testing.pages import every

TEXTBOOK = {"kind": "edit-distance", "source": "intention", "target": "execution", "substitution": 2}
EVERYTHING = ["distance", "table", "alignment", "alignments", "error_rate"]


def edit(source, target, **more):
    return {"kind": "edit-distance", "source": source, "target": target, **more}


def test_jurafsky_and_martins_table_and_alignment():
    found = answers(TEXTBOOK | {"find": EVERYTHING})
    assert found["table"][-1] == ["9", "8", "9", "10", "11", "12", "11", "10", "9", "8"]
    assert "".join(step["edit"][0] for step in found["alignment"]) == "dssmismmmm"
    assert (found["distance"], found["error_rate"]) == ("8", "8/9")


def every_cost(source, target, costs):
    """The cost of each list of edits."""

    @cache
    def rest(a, b):
        if not (a or b):
            return [0]
        options = [(costs["deletion"], a[1:], b)] if a else []
        options += [(costs["insertion"], a, b[1:])] if b else []
        options += [(0 if a[0] == b[0] else costs["substitution"], a[1:], b[1:])] if a and b else []
        return [cost + later for cost, *left in options for later in rest(*left)]

    return rest(source, target)


@pytest.mark.parametrize("seed", range(40))
def test_against_brute_force_and_nltk(seed):
    rng = Random(seed)
    source, target = ("".join(rng.choices("abc", k=rng.randint(0, 5))) for _ in "st")
    costs = {name: Fraction(rng.randint(1, 4), 2) for name in ("insertion", "deletion", "substitution")}
    listed, found = every_cost(source, target, costs), answers(edit(source, target, find=EVERYTHING, **costs))
    assert (found["distance"], found["alignments"]) == (str(min(listed)), str(listed.count(min(listed))))
    assert ["".join(step[side] for step in found["alignment"]) for side in ("source", "target")] == [source, target]
    assert answers(edit(source, target, substitution=2))["distance"] == str(nltk.edit_distance(source, target, 2))


@pytest.mark.parametrize(("source", "target", "distance"), [("caress", "acress", "1"), ("ca", "abc", "3")])
def test_swapped_neighbours_are_not_edited_again(source, target, distance):
    assert answers(edit(source, target, transposition=1))["distance"] == distance


def test_a_letter_is_what_a_reader_takes_for_one():
    assert len(answers(edit("किताब", "कताब", find="table"))["table"]) == 4  # कि ता ब
    assert answers(edit("A cat", "a cut too", unit="words", lowercase=True, find="error_rate")) == {"error_rate": "1"}


def test_the_grid_replays_every_cell_and_the_papers_is_blank():
    (problem,) = document(TEXTBOOK).problems
    (grid,), (blank,) = every(Grid, problem.steps), every(Grid, problem.room)
    assert len(grid.moves) == len(blank.cells) == 100 and blank.is_blank and not any(c.is_marked for c in blank.cells)
    assert [cell.key for cell in grid.cells if cell.is_marked][:4] == [(0, 0), (1, 0), (2, 1), (3, 2)]


def test_the_scheme_keeps_the_grid_and_not_the_cells_that_are_worked_as_examples():
    assert "D(1, 1) = min" in prose(TEXTBOOK) and "D(1, 1) = min" not in prose(TEXTBOOK, "scheme")
    assert "│" in prose(TEXTBOOK, "scheme")


def test_any_cheapest_alignment_is_marked_right():
    _, edits = bank(edit("ab", "ba"))[0].blanks
    assert [edits.mark(typed)[0] for typed in ("s s", "d m i", "I, M, D", "m m")] == [100, 100, 100, 0]


def test_a_long_text_is_solved_without_its_table_and_a_longer_one_is_refused():
    assert "too large to print" in prose(edit("ab" * 20, "ba" * 20))
    assert "worked solve --json" in refusal(edit("ab" * 20, "ba" * 20, find="table"))
    assert "limit of 250" in refusal(edit("a" * 251, "a"))


def test_every_option_aligns_the_whole_of_both_words():
    spec = {"kind": "edit-distance", "random": True, "style": "choice", "find": "alignment", "copies": 25}
    for problem in document(spec).problems:
        for option in map(PLAIN.write, problem.options):
            lengths = [sum(edit != other for edit in option.split()) for other in "id"]
            assert lengths == [len(problem.inputs[side]) for side in ("source", "target")]


def test_charging_two_for_a_word_is_a_mistake():
    (blank,) = bank(edit("a b c", "d e f", unit="words", find="distance"))[0].blanks
    assert blank.mark("3")[0] == 100 > blank.mark("6")[0]


def test_charging_two_for_a_letter_is_a_mistake_at_the_default_cost_too():
    (blank,) = bank(edit("cat", "dog", find="distance"))[0].blanks
    assert blank.mark("3")[0] == 100 > blank.mark("6")[0]


def test_an_authors_question_keeps_the_strings_and_the_costs():
    paper = prose(TEXTBOOK | {"question": "How far apart are they?"}, "questions")
    assert "The source is “intention” and the target is “execution”." in paper and "substituting one costs 2" in paper


def test_the_scheme_prints_an_asked_table_once_and_accepts_a_tied_alignment():
    (problem,) = cut(document(edit("ab", "ba", find=["table", "alignment"])), "scheme").problems
    assert len([*every(Grid, problem), *every(Table, problem.final)]) == 2  # the table and the alignment
    assert "Any of the 3 alignments that cost 2 is right." in prose(edit("ab", "ba"), "scheme")
