"""One declaration of a mistake gives the note, the scheme and the tolerance."""

from fractions import Fraction

import pytest

from support.specs import document, prose, refusal
from worked.document.blocks import Table
from worked.document.views import cut
from worked.kit import Quantity
from worked.maths.numbers import fraction_of, rounded
from worked.maths.tolerance import is_markable
from worked.render.dialects import PLAIN
from worked.spec.draws import VariantPool
from worked.spec.sheets import sheet_from_data
from worked.testing.pages import every
from worked.topics import KINDS, kind_named

SEEN = {"kind": "adjusted-count", "N": 20, "V": 5, "c": 10}
TABLE = {"kind": "chain-rule", "variables": {"a": 2, "b": 3}, "find": "parameters_without_assumptions"}


def exam(problem, marks=4):
    return {"type": "exam", "problems": [{"id": "q", "marks": marks, **problem}]}


def slips(spec):
    return [{slip.name: slip.value for slip in part.wrong_answers} for part in document(spec).problems[0].responses]


def scheme_rows(spec):
    tables = every(Table, cut(document(spec), "scheme").problems[0].mistakes)
    return [[PLAIN.write(cell) for cell in row] for table in tables for row in table.rows]


def test_a_mistake_carries_forward_and_changes_nothing_before_it():
    c_star, probability, discount = slips(SEEN)
    assert c_star == {"forgot-v": Fraction(11 * 20, 21), "not-rescaled": 11}
    assert probability == {
        "forgot-v": Fraction(11, 21),
        "not-rescaled": Fraction(11, 20),
        "divided-twice": Fraction(44, 125),
    }
    assert discount["not-rescaled"] == Fraction(11, 10) and "divided-twice" not in discount


def test_a_mistake_that_gives_the_right_answer_is_dropped():
    assert "discount-inverted" not in slips({**SEEN, "c": 4})[-1]  # c = N/V, so d = 1 = 1/d
    assert "goes on top" not in prose({**SEEN, "c": 4})


def test_a_mistake_is_dropped_only_at_the_digits_shown():
    large = {**SEEN, "N": 10_000_000, "find": "adjusted_count"}  # c* = 10.9999945, not 11
    assert slips(large) == [{}]
    assert "not-rescaled" in slips({**large, "digits": 9})[0]


def test_exam_draws_avoid_numbers_that_hide_a_mistake():
    def counts(type):
        spec = {"type": type, "problems": [{"id": "q", **SEEN, "c": {"one_of": [4, 10]}}]}
        return {document(spec, str(seed)).problems[0].inputs["c"] for seed in range(12)}

    assert (counts("practice"), counts("exam")) == ({4, 10}, {10})


def test_the_note_gives_each_mistake_with_its_value_and_only_under_a_solution():
    assert "Common mistakes" in prose(SEEN)
    assert "Dividing c* by the enlarged total gives P_L = 0.352. Adjusted counts add up to N" in prose(SEEN)
    assert not any("0.352" in prose(exam(SEEN), view) for view in ("questions", "answers"))


def test_a_study_page_warns_once_and_a_sheet_every_time():
    problems = [SEEN, {**SEEN, "c": 3}]
    assert prose({"problems": problems}).count("goes on top") == 1
    assert prose({"type": "practice", "problems": problems}).count("goes on top") == 2


def test_a_mistake_loses_at_least_half_of_the_answers_that_it_changes():
    rows = scheme_rows(exam(SEEN, 8))
    assert [row[2] for row in rows] == ["4 of 8", "4 of 8", "6 of 8", "6 of 8"]
    assert [row[0].split()[-1] for row in rows] == ["10.48", "11", "0.352", "1.136"]


def test_a_probability_above_1_earns_at_most_the_steps_before_the_mistake():
    spec = exam({"kind": "adjusted-count", "N": 20, "V": 5, "c": 20, "k": 3, "find": "probability"}, 2)
    rows = [row for row in scheme_rows(spec) if row[0].endswith("1.15")]  # (20 + 3)/20
    assert [row[2] for row in rows] == ["½ of 2"] and "(impossible value)" in rows[0][1]


def test_leaving_out_every_words_probability_earns_no_more_than_half():
    (problem,) = document(exam({"kind": "cyk", "random": True}, 13)).problems
    earned = {w.earned for part in problem.responses for w in part.wrong_answers if w.name == "words-left-out"}
    assert earned and max(earned) <= Fraction(13, 2)


@pytest.mark.parametrize(
    ("typed", "marks"),
    [([0, 3, 0.5, 0.5], [0, 3, 0.5, 0.5]), ({2: 1}, [1, 1, 1, 1]), ({"adjust the count": 4}, [0, 4, 0, 0])],
)
def test_an_author_can_set_the_marks_of_steps(typed, marks):
    assert [step.marks for step in document(exam({**SEEN, "step_marks": typed})).problems[0].steps] == marks


def test_an_author_can_set_a_penalty_here_or_for_every_kind_that_has_the_mistake():
    own = scheme_rows(exam({**SEEN, "penalties": {"Forgot V": 0.5, "discount-inverted": 3}}))
    assert [own[0][2], own[-1][2]] == ["3½ of 4", "1 of 4"]
    spec = {"type": "exam", "defaults": {"penalties": {"forgot-v": 0}, "marks": 4}, "problems": [SEEN, TABLE]}
    assert scheme_rows(spec)[0][2] == "4 of 4"
    assert "no mistake 'forgot-w'" in refusal(spec | {"defaults": {"penalties": {"forgot-w": 1}}})


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"step_marks": [2, 2]}, "lists 2, but the solution has 4 steps (1. Enlarge the total; 2."),
        ({"step_marks": [1, 1, 1, 2]}, "add up to 5 marks, but the question has 4 marks"),
        ({"step_marks": {9: 1}}, "'9' does not name one step"),
        ({"step_marks": [0.3]}, "whole or half marks"),
        ({"penalties": {"forgot-vee": 1}}, "did you mean 'forgot-v'"),
        ({"penalties": {"forgot-v": 5}}, "cannot lose 5 marks of 4"),
        ({"penalties": {"forgot-v": 1}, "style": "choice"}, "no effect on a choice"),
    ],
)
def test_overrides_that_do_not_fit_are_refused(keys, said):
    assert said in refusal(exam(SEEN | keys))


def test_two_mistakes_are_shown_where_their_values_differ():
    # Leaving out the priors, and adding the bare likelihoods, both give the evidence 0.1 + 0.4.
    spec = {"kind": "bayes", "prior": {"a": "0.3", "b": "0.7"}, "likelihood": {"a": "0.1", "b": "0.4"}}
    evidence, *_ = slips(spec)
    assert list(evidence.values()).count(Fraction(1, 2)) == 2
    seen = [row[0] for row in scheme_rows(exam(spec))]
    assert len(set(seen)) == len(seen)


def test_one_value_has_one_row_and_one_mark_and_names_every_cause():
    spec = exam({"kind": "perplexity", "corpus": ["a b", "a c"], "sentences": ["a b"]}, 6)
    ((_, said, marks),) = [row for row in scheme_rows(spec) if row[0].endswith("1.414")]
    assert marks == "6 of 6" and said.endswith("(another convention)") and said.count(", or ") >= 2


def test_a_draw_with_marks_gives_each_mistake_a_value_of_its_own():
    problems = document(exam({"kind": "perplexity", "random": True, "copies": 40})).problems
    causes = [slip.causes for problem in problems for part in problem.responses for slip in part.wrong_answers]
    assert causes and all(cause.is_convention for own in causes for cause in own[1:])


def test_a_convention_is_reported_as_one_and_keeps_its_marks():
    (row,) = [row for row in scheme_rows(exam(TABLE)) if row[0].endswith("= 6")]
    assert row[1].endswith("(another convention)") and row[2] == "4 of 4"
    assert scheme_rows(exam({**TABLE, "penalties": {"conventions": 1}}))[-1][2] == "3 of 4"
    assert "That is another convention, not a mistake." in prose(TABLE)


def test_rounded_working_is_accepted_for_an_adjusted_count():
    c_star, _, discount = document({**SEEN, "N": 31, "V": 7, "c": 9}).problems[0].responses
    # 31/38 ≈ 0.8158, so c* ≈ 8.158 and d ≈ 8.158/9 ≈ 0.9064
    assert abs(Fraction("8.158") - Fraction(310, 38)) <= c_star.tolerance < Fraction("0.02")
    assert abs(Fraction("0.9064") - Fraction(310, 342)) <= discount.tolerance < Fraction("0.002")


def as_typed(value, digits):
    """As displayed, and with more digits."""
    return [fraction_of(value), *([] if value.is_Integer else (Fraction(rounded(value, digits + n)) for n in range(3)))]


def drawn(name, digits):
    points = [{"showing": point} for point in kind_named(name).showing]
    problems = [
        {"kind": name, "random": True, "digits": digits, "marks": 6, **more} for more in [{"copies": 4}, *points]
    ]
    return {"type": "practice", "problems": problems}


@pytest.mark.parametrize("digits", [2, 4])
@pytest.mark.parametrize("name", KINDS)
def test_every_kind_is_marked_by_the_one_rule(name, digits):
    for problem in document(drawn(name, digits)).problems:
        for part in problem.responses:
            if not isinstance(part.response, Quantity) or not is_markable(part.value):
                continue
            right = fraction_of(part.value)
            assert all(abs(typed - right) <= part.tolerance for typed in as_typed(part.value, digits))
            for slip in part.wrong_answers:
                assert slip.earned == 6 if slip.is_convention else 0 <= slip.earned < 6
                for typed in as_typed(slip.value, digits) if is_markable(slip.value) else ():
                    assert abs(typed - right) > part.tolerance
                    assert abs(typed - fraction_of(slip.value)) <= slip.tolerance


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_accepts_working_rounded_to_the_digits_shown(name):
    sheet = sheet_from_data({"kind": name, "random": True})
    for seed in map(str, range(6)):
        task = sheet.problems[0].task((variant := VariantPool(sheet.problems[0]).deal(seed)).drawn)
        parts = document({"kind": name, **variant.drawn}).problems[0].responses
        for part, reached in zip(parts, task.by_hand(task.run()), strict=True):
            if isinstance(part.response, Quantity) and is_markable(part.value):
                assert abs(as_typed(reached, 4)[:2][-1] - fraction_of(part.value)) <= part.tolerance
