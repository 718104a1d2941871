import re
from fractions import Fraction
from itertools import product
from random import Random

import pytest
import sympy

from support.specs import answers, document, prose, refusal
from worked.bundled import PROBLEMS
from worked.document.inline import Math
from worked.spec.dealing.single import one_paper
from worked.spec.sheets import load_sheet
from worked.testing.arithmetic import assert_true
from worked.testing.pages import every

ANSWERS = ["adjusted_count", "probability", "relative_discount", "original_probability"]
WORD = {"kind": "adjusted-count", "N": 20, "V": 5, "c": 10}


def by_definition(N, V, c, k):
    """Add k to the count of every type, one of which has c tokens, and normalise."""
    counts = [count + k for count in [c, N - c, *[0] * (V - 2)]]
    probability = Fraction(counts[0]) / sum(counts)
    return dict(zip(ANSWERS, [probability * N, probability, probability * N / c, Fraction(c, N)], strict=True))


def some_inputs(rng):
    while True:
        inputs = {"N": rng.randint(20, 90), "V": rng.randint(2, 30), "c": rng.randint(1, 20)}
        if inputs["c"] * inputs["V"] != inputs["N"]:
            return inputs | {"k": rng.choice([1, 1, 2, Fraction(1, 2), Fraction(1, 3)])}


def maths(item):
    return [each.latex for each in every(Math, item)]


@pytest.fixture(scope="module")
def study_page():
    return one_paper(load_sheet(PROBLEMS / "smoothing" / "adjusted-counts.yaml"))


@pytest.mark.parametrize(
    ("index", "results"),
    [
        (0, ["20 + 5 = 25", "= 8.8", r"\frac{8.8}{20} = 0.44", r"\frac{8.8}{10} = 0.88"]),
        (1, [r"\frac{1}{20} = 0.05", "= 25", "= 1.6", r"\frac{1.6}{20} = 0.08"]),
        (2, ["= 25", "= 0.8", r"\frac{0.8}{20} = 0.04", r"\frac{0.8}{0} \quad\text{(undefined)}"]),
    ],
)
def test_the_steps_of_the_study_page(study_page, index, results):
    for step, result in zip(study_page.problems[index].steps, results, strict=True):
        assert maths(step.blocks)[-1].endswith(result)


def test_the_study_page_proves_its_claims(study_page):
    shown = maths(study_page.intro)
    assert any(each.startswith(r"P_L = \frac{c^*}{N}") and each.endswith(r"\frac{c + 1}{N + V}") for each in shown)
    assert any(each.startswith("c^* - c") and each.endswith(r"\frac{N - V c}{N + V}") for each in shown)
    assert r"c < \frac{N}{V}" in shown


@pytest.mark.parametrize("seed", range(10))
def test_it_agrees_with_the_definition(seed):
    inputs = some_inputs(Random(seed))
    assert answers(WORD | inputs | {"find": ANSWERS}) == {n: str(v) for n, v in by_definition(**inputs).items()}


@pytest.mark.parametrize("unknowns", ["N", "V", "c", "k", "NV", "ck", "NVc", "NVck"])
def test_a_formula_gives_the_number_once_the_inputs_are_put_in(unknowns):
    inputs = some_inputs(Random(unknowns))
    spec = WORD | inputs | dict.fromkeys(unknowns, "unknown") | {"find": ANSWERS}
    for name, formula in answers(spec).items():
        assert (
            sympy.sympify(formula, {n: sympy.Rational(v) for n, v in inputs.items()}) == by_definition(**inputs)[name]
        )
    assert [str(answer.value) for answer in document(spec).problems[0].answers] == list(answers(spec).values())


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"c": "unknown"}, "rises exactly when c < 4"),
        ({"V": "Unknown"}, "rises exactly when V < 2"),
        ({"N": "unknown"}, "rises exactly when N > 50"),
        ({"k": "unknown"}, "The count falls, whatever"),
        ({"N": "unknown", "c": 0}, "always rises"),
    ],
)
def test_a_formula_comes_with_the_range_in_which_the_count_rises(changed, said):
    assert said in prose(WORD | changed)


def test_a_number_before_a_fraction_is_no_mixed_number():
    assert any(r"11 \times \frac{20}{20 + V}" in line for line in maths(document(WORD | {"V": "unknown"})))


def test_the_size_of_the_vocabulary():
    spec = WORD | {"N": 720, "c": 324, "V": "unknown", "such_that": {"probability": "0.05"}}
    assert answers(spec) == {"V": "5780"}
    assert answers(spec | {"find": ["adjusted_count", "V"]}) == {"adjusted_count": "36", "V": "5780"}
    (problem,) = document(spec).problems
    assert {r"\frac{324 + 1}{720 + V} = 0.05", r"0.05\,V = 289"} <= set(maths(problem.steps))
    divided_twice = (325 * 720 / 0.05) ** 0.5 - 720
    wrong = sorted(float(slip.value) for slip in problem.responses[0].wrong_answers)
    assert wrong == pytest.approx([divided_twice, 5760, 6500])
    assert "5780" not in prose(spec, "questions")


@pytest.mark.parametrize(("unknown", "answer"), [*product("NVck", ANSWERS[:3]), *product("Nc", ANSWERS[3:])])
def test_solving_recovers_the_input_and_every_line_holds_for_it(unknown, answer):
    for seed in range(3):
        inputs = some_inputs(Random(f"{unknown} {answer} {seed}"))
        spec = WORD | inputs | {unknown: "unknown", "such_that": {answer: by_definition(**inputs)[answer]}}
        (problem,) = document(spec).problems
        assert problem.answers[0].value == inputs[unknown]
        number = r"(\frac{{{}}}{{{}}})".format(*inputs[unknown].as_integer_ratio())
        lines = [
            line.replace(r"\,", r" \times ").replace(r"\frac", "#").replace("c^*", "x") for line in maths(problem.steps)
        ]
        lines = [re.sub(rf"(?<=\d){unknown}", rf" \\times {unknown}", line) for line in lines]
        assert sum(assert_true(line.replace(unknown, number).replace("#", r"\frac")) for line in lines) >= 4


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"V": "unknown", "such_that": {"probability": "0.3"}}, "V = 50/3 (about 16.67), but V must be a whole"),
        ({"V": "unknown", "such_that": {"probability": "1"}}, "no solution in range: the equation gives V = -9"),
        ({"c": "unknown", "such_that": {"probability": "1"}}, "from 0 to N"),
        ({"k": "unknown", "such_that": {"probability": "0.5"}}, "k must be above 0"),
        ({"k": "unknown", "such_that": {"probability": "0.2"}}, "no value of k"),
        ({"k": "unknown", "c": 4, "such_that": {"probability": "0.2"}}, "every value of k"),
        ({"V": "unknown", "such_that": {"original_probability": "0.5"}}, "every value of V"),
        ({"V": "unknown", "c": 0, "such_that": {"relative_discount": "2"}}, "undefined"),
        ({"V": "unknown", "N": "unknown", "such_that": {"probability": "0.2"}}, "one unknown"),
        ({"V": "unknown", "such_that": {"probabilty": "0.2"}}, "did you mean 'probability'"),
        ({"such_that": {"probability": "0.2"}}, "has no effect"),
        ({"V": "unknown", "find": ["V"]}, "such_that"),
        ({"c": 21}, "cannot occur 21 times"),
    ],
)
def test_refusals(changed, said):
    assert said in refusal(WORD | changed)
