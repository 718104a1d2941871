from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from support.specs import answers, document, page, prose, refusal
from worked.document.inline import Math
from worked.testing.pages import every

BOOKS = {
    "kind": "probability",
    "total": 100,
    "counts": {"t=noun": 40, "t=verb": 20, "w=books": 10, "w=books, t=verb": 3, "w=books, t=noun": 7},
}
WHOLE = {"kind": "probability", "counts": {"a=0, b=0": 1, "a=0, b=1": 2, "a=1, b=0": 3, "a=1, b=1": 4, "a=2, b=0": 0}}


def test_books():
    events = ["w=books", "w=books, t=noun", "t=noun | w=books", "t=noun", "w=books | t=noun", "w=books"]
    assert answers(BOOKS | {"events": events}) == {"probabilities": ["1/10", "7/100", "7/10", "2/5", "7/40", "1/10"]}


@pytest.mark.parametrize("seed", range(20))
def test_it_agrees_with_counting_the_cases(seed):
    rng = Random(seed)
    sample = [tuple(f"{name}={rng.randrange(2)}" for name in "abc") for _ in range(30)]
    events, expected = [], []
    for case in sample[:5]:
        terms = rng.sample(case, rng.randint(1, 3))
        bar = rng.randint(1, len(terms))
        events.append(" | ".join(", ".join(side) for side in (terms[:bar], terms[bar:]) if side))
        among = [other for other in sample if set(terms[bar:]) <= set(other)]
        expected.append(str(Fraction(sum(set(terms) <= set(other) for other in among), len(among))))
    spec = {"kind": "probability", "counts": Counter(map(", ".join, sample)), "events": events}
    assert answers(spec) == {"probabilities": expected}


def test_a_condition_that_never_occurs_is_undefined():
    spec = WHOLE | {"events": ["b=0 | a=2", "a=0 | a=1", "a=0 | a=0"]}
    assert answers(spec) == {"probabilities": ["undefined", "0", "1"]}
    assert "undefined, not 0" in prose(spec)


def test_an_unlisted_value_counts_as_unseen_with_a_warning():
    (problem,) = document(WHOLE | {"events": ["a=7"]}).problems
    assert problem.responses[0].value == 0
    assert "'a=7'" in problem.warnings[0]


def test_both_ways_of_factoring_are_checked():
    events = ["w=books, t=noun", "w=books", "t=noun | w=books", "t=noun", "w=books | t=noun"]
    source = " ".join(maths.latex for maths in every(Math, document(BOOKS | {"events": events})))
    assert r"\frac{10}{100} \times \frac{7}{10}" in source
    assert r"\frac{40}{100} \times \frac{7}{40}" in source


def test_the_mistakes_give_what_a_student_would_get():
    (part,) = document(BOOKS | {"events": ["w=books | t=noun"]}).problems[0].responses
    assert {slip.name: str(slip.value) for slip in part.wrong_answers} == {
        "reversed": "7/10",
        "joint-for-conditional": "7/100",
        "not-restricted": "1/4",
    }


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"events": ["t=adj"]}, "the count of 't=adj' is missing"),
        ({"counts": {"w=books, t=noun": 7}, "events": ["t=noun | w=books"]}, "the count of 'w=books' is missing"),
        ({"total": 50}, "total is 50, but there are 60 cases"),
        ({"counts": {"w=books": 5, "w=books, t=noun": 7}}, "'w=books' is 5, but there are 7 cases"),
        ({"counts": {"w=books": 80, "t=noun": 80, "w=books, t=noun": 7}}, "there are 153 cases"),
        ({"counts": {"w=books, t=noun": 7, "t=noun, w=books": 7}}, "same event"),
        ({"counts": {"w=books | t=noun": 7}}, "use a comma"),
        ({"counts": {"w=books": "0.1"}}, "whole number"),
        ({"counts": {f"w={word}, v{word % 15}=x": 0 for word in range(500)}}, "past the limit"),
    ],
)
def test_refusals(changed, said):
    assert said in refusal(BOOKS | {"events": ["w=books"]} | changed)


def test_total_is_needed_unless_the_cells_are_alike():
    assert "total is missing" in refusal({"kind": "probability", "counts": BOOKS["counts"], "events": ["w=books"]})


def test_an_unquoted_cell_in_braces_is_explained():
    assert "quote each item" in refusal("kind: probability\ncounts: {w=books, t=noun: 7}\nevents: [w=books]")


def test_values_stay_text():
    spec = {"kind": "probability", "counts": {"w=<s>, t=PRP$": 1, r"w=\input{x}, t=50%": 3}, "events": ["t=PRP$"]}
    assert answers(spec) == {"probabilities": ["1/4"]}
    assert "<s>" not in page(spec, "html")
    assert r"\input{x}" not in page(spec, "tex")


def test_a_draw_keeps_to_what_is_stated():
    stated = {"kind": "probability", "random": True, "total": 60, "events": ["rain=yes | month=May"]}
    counts = document(stated).problems[0].inputs["counts"]
    assert sum(counts.values()) == 60
    assert "rain=yes, month=May" in counts
    assert len(answers(BOOKS | {"random": True})["probabilities"]) == 3
