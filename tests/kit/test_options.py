import json
import re
from collections import Counter
from dataclasses import astuple, replace
from math import inf
from random import Random

import pytest

from support.specs import document, prose, refusal
from worked.document.views import cut
from worked.kit import Mistake
from worked.kit.options import options
from worked.kit.task import markables
from worked.render import FORMATS, render
from worked.render.dialects import PLAIN
from worked.spec.draws import VariantPool
from worked.spec.sheets import sheet_from_data
from worked.topics import KINDS

SEEN = {"kind": "adjusted-count", "N": 20, "V": 5, "c": 10, "style": "choice"}
PARSE = {"kind": "cyk", "grammar": "S -> A B\nA -> a\nB -> b", "sentence": "a b", "style": "choice"}


def exam(problem):
    return {"type": "exam", "problems": [{"id": "q", "marks": 2, **problem}]}


def offered(spec, seed=None):
    (problem,) = document(spec, seed).problems
    texts = list(map(PLAIN.write, problem.options))
    return texts[problem.right_options[0]], sorted(texts)


def task_of(spec):
    return sheet_from_data(spec).problems[0].task({})


def test_the_mistakes_values_are_offered_and_all_options_are_printed_alike():
    seen = Counter()
    for seed in map(str, range(20)):
        right, texts = offered({**SEEN, "find": "probability"}, seed)
        assert right == "P_L ≈ 0.44" and all(re.fullmatch(r"P_L ≈ 0\.0?\d\d", text) for text in texts)
        seen.update(text.split()[-1] for text in texts)
    assert {value for value, _ in seen.most_common(4)} == {"0.44", "0.35", "0.52", "0.55"}  # 0.352, 11/21 and 11/20


def test_only_one_quantity_is_offered_so_that_options_cannot_vote_for_the_right_one():
    assert len({text.split()[0] for text in offered(SEEN)[1]}) == 1
    asked = prose(exam(SEEN), "questions")
    assert "Find the smoothed probability P_L. (a) P_L ≈" in asked and "Find the adjusted" not in asked


def test_the_right_options_place_is_drawn_evenly():
    task = task_of(SEEN)
    work = task.run()
    places = Counter(options(task, work, Random(seed)).right for seed in range(400))
    assert places.keys() == {0, 1, 2, 3} and min(places.values()) > 70  # 100 each, with a deviation of 9
    assert len({document(exam(SEEN), str(seed)).problems[0].right_options for seed in range(16)}) == 4


def test_no_distractor_repeats_another_or_is_right_in_another_course():
    task = task_of({**SEEN, "find": "adjusted_count"})
    mistakes = [
        Mistake("one-type", "V", 1, ""),
        Mistake("two-types", "V", 2, ""),
        Mistake("two-types-again", "V", 2, ""),
        Mistake("six-types", "V", 6, ""),
        Mistake("with-marker", "V", 6, "", is_convention=True),
    ]
    task = replace(task, kind=replace(task.kind, mistakes=mistakes))
    printed = [[one.split()[-1] for one in options(task, task.run(), Random(seed)).statements] for seed in range(30)]
    assert all(len(set(values)) == 4 and "8.5" not in values for values in printed)  # 11 × 20/26
    assert any("10" in values for values in printed)


@pytest.mark.parametrize("format", [*FORMATS, "txt"])
def test_a_question_paper_is_the_same_whichever_option_is_right(format):
    paper = document(exam(SEEN))
    (section,), (problem,) = paper.sections, paper.problems
    other = replace(problem, right_options=((problem.right_options[0] + 1) % 4,), answers=(), final=(), steps=())
    twin = replace(paper, sections=(replace(section, questions=(other,)),))
    assert render(cut(paper, "questions"), format) == render(cut(twin, "questions"), format)


def test_a_question_in_json_has_options_and_no_key():
    (problem,) = json.loads(render(cut(document(exam(SEEN)), "questions"), "json"))["problems"]
    assert problem.keys() == {"id", "number", "kind", "marks", "inputs", "question", "options"}


def test_the_solution_explains_each_wrong_option_and_the_scheme_gives_no_method_marks():
    (problem,) = document(exam(SEEN)).problems
    assert problem.mistaken_options
    for slip in problem.mistaken_options:
        assert f"which is option ({'abcd'[slip.option]})." in prose(exam(SEEN))
    scheme = prose(exam(SEEN), "scheme")
    assert f"Option ({'abcd'[problem.right_options[0]]})." in scheme
    assert " of 2" not in scheme and "Adjust the count" not in scheme


def test_a_yes_or_no_is_asked_outright():
    assert offered(PARSE) == ("yes", ["no", "yes"])
    assert offered({**PARSE, "sentence": "b a"})[0] == "no"
    assert "Is the sentence in the language?" in prose(exam(PARSE), "questions")


def test_a_choice_with_nothing_to_offer_is_refused():
    assert "no known mistake changes this answer" in refusal({**SEEN, "find": "original_probability"})
    assert "a number, words, or one yes or no" in refusal({**PARSE, "find": "trees"})


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_with_a_number_or_a_verdict_can_be_a_choice(name):
    written = sheet_from_data({"kind": name, "random": True}).problems[0]
    work = written.task(VariantPool(written).deal("0").drawn).run()
    spec = {"kind": name, "random": True, "style": "choice", "copies": 4}
    if not markables(work):
        assert "change find" in refusal(spec)
        return
    for problem in document(spec).problems:
        assert 2 <= len(set(map(PLAIN.write, problem.options))) == len(problem.options) <= 4
        behind = [problem.mistake_behind(index) for index in range(len(problem.options))]
        assert not behind.pop(problem.right_options[0])
        assert not any(slip and slip.is_convention for slip in behind)


MEASURES = {
    "size": lambda number: float(number.replace(r" \times 10^{", "e").rstrip("}")),
    "digits": lambda number: sum(map(str.isdigit, number)),
    "significant digits": lambda number: len(re.sub(r"\D", "", number.split()[0]).strip("0")),
}


@pytest.mark.parametrize("name", KINDS)
def test_guessing_by_rank_gains_at_most_fifteen_points_over_two_hundred_sets(name):
    pool = VariantPool(sheet_from_data(exam({"kind": name, "random": True, "style": "choice"})).problems[0], True)
    gains = Counter()
    for printed, right in (astuple(pool.deal(str(seed)).options) for seed in range(200)):
        numbers = [re.split(r"\\approx | = ", one)[-1] for one in printed]
        for measure in MEASURES if r"\text{yes}" not in printed else ():
            ranks = [
                MEASURES[measure](number) if number[-1] in "0123456789}" and "text" not in number else inf
                for number in numbers
            ]
            for place, rank in enumerate(sorted(ranks)):
                gains[measure, place] += (rank == ranks[right]) / ranks.count(rank) - 1 / len(ranks)
        gains["place", right] += 1 - 1 / len(printed)
        gains.subtract({("place", place): 1 / len(printed) for place in range(len(printed)) if place != right})
    assert max(gains.values()) <= 0.15 * 200, gains.most_common(1)


def test_no_wrong_option_is_a_rounding_of_an_answer_with_full_marks():
    spec = {"kind": "perplexity", "corpus": ["a b", "a c"], "sentences": ["a b"], "style": "choice"}
    assert not any("1.410" in text for seed in range(40) for text in offered(exam(spec), str(seed))[1])  # √2
