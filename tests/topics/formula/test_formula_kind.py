"""An author's own calculation has all that a built-in kind has."""

from fractions import Fraction
from math import exp, log, sqrt

import pytest

from support.specs import answers, document, page, prose, refusal, worked
from worked.document.inline import Math
from worked.document.views import cut
from worked.render.dialects import PLAIN
from worked.testing.arithmetic import assert_true
from worked.testing.pages import every
from worked.topics.formula.names import latex_of

ADJUSTED = """
    kind: formula
    question: A corpus has {{ N }} tokens of {{ V }} types, and one word occurs {{ c }} times. Apply add-one smoothing.
    given: {N: 20, V: 5, c: 10}
    steps:
      - {title: Enlarge the total, formula: N + V}
      - title: Adjust the count
        formula: c_star = (c + 1) * (N / (N + V))
        mistakes:
          - {formula: c + 1, because: Scale it back to $N$ tokens.}
      - {title: Find the smoothed probability, formula: P_L = c_star / N}
      - {title: Compare the two counts, formula: d = c_star / c}
    find: [c_star, P_L, d]
"""


def spec(given, *steps, **more):
    return {"kind": "formula", "given": given, "steps": list(steps), **more}


def maths(item):
    return [own.latex for own in every(Math, item)]


def test_the_adjusted_count_has_the_steps_and_answers_of_the_built_in_kind():
    def working(made):
        (problem,) = cut(document(made), "scheme").problems
        (whole,) = document(made).problems
        return [(PLAIN.write(step.title), maths(step.blocks)[-1]) for step in whole.steps], maths(problem.steps)

    assert working(ADJUSTED) == working({"kind": "adjusted-count", "N": 20, "V": 5, "c": 10})
    assert answers(ADJUSTED) == {"c_star": "44/5", "P_L": "11/25", "d": "22/25"}


def test_a_mistake_is_carried_through_the_later_steps():
    (problem,) = document(ADJUSTED + "    type: page\n    marks: 6\n").problems
    wrong = [[Fraction(str(slip.value)) for slip in part.wrong_answers] for part in problem.responses]
    assert wrong == [[11], [Fraction(11, 20)], [Fraction(11, 10)]]
    assert 0 < problem.responses[0].wrong_answers[0].earned <= 3


def test_a_question_paper_has_the_givens_and_no_formula():
    said = prose(ADJUSTED + "    type: exam\n", "questions")
    assert "N = 20, V = 5, c = 10" in said and "/" not in said and "Scale" not in said


def test_only_the_steps_that_are_needed_are_shown():
    (problem,) = document(spec({"a": 2}, "b = a + 1", "c = a * 5", "d = b^2")).problems
    assert [PLAIN.write(step.title) for step in problem.steps] == ["Find b", "Find d"]


def test_a_sum_is_written_out():
    said = prose(spec({"p": [0.5, 0.5], "q": [0.25, 0.75]}, "D = sum(p * log2(p / q))"))
    assert "∑_i p_i log₂ (p_i/q_i) = 0.5 × log₂ (0.5/0.25) + 0.5 × log₂ (0.5/0.75)" in said


def test_a_given_is_never_rounded():
    assert "x = 3.14159265" in prose(spec({"x": "3.14159265"}, "y = 2 * x"))


def test_a_choice_offers_the_mistake():
    step = {"formula": "y = x^2", "mistakes": ["2 * x"]}
    papers = [prose(spec({"x": 7}, step, style="choice", type="exam"), "questions", seed) for seed in "123456"]
    assert all("y = 49" in said for said in papers) and any("y = 14" in said for said in papers)


def test_a_draw_that_fails_a_condition_or_has_no_answer_is_drawn_again():
    drawn = spec({"a": {"from": 0, "to": 9}, "b": {"from": 0, "to": 9}}, "r = a / b", require="r > 1")
    assert all(Fraction(answers(drawn, str(seed))["r"]) > 1 for seed in range(30))
    assert "fail the condition 'r > 1'" in refusal(spec({"a": 1, "b": 2}, "r = a / b", require="r > 1"))


def test_parts_share_the_stem_s_draw_and_cite_each_other():
    stem = spec({"N": {"from": 10, "to": 9000}}, "a = 2 * N", "b = a + 1", parts=[{"find": "a"}, {"find": "b"}])
    first, second = document(stem).problems
    assert second.answers[0].value == first.answers[0].value + 1
    assert "(a)" in PLAIN.write(second.steps[0].title) + prose(stem).partition("Find b")[2]


def test_a_whole_number_is_marked_exactly():
    def is_exact(formula):
        return document(spec({"h": 128}, formula)).problems[0].responses[0].response.is_count

    assert is_exact("n = 4 * h^2") and not is_exact("n = h / 4")


@pytest.mark.parametrize(
    ("name", "latex"),
    [("lambda", r"\lambda"), ("w_1", "w_1"), ("w12", "w_{12}"), ("c_star", "c^*"), ("y_hat", r"\hat{y}"),
     ("d_model", r"d_{\text{model}}"), ("avg_len", r"\text{avg len}"), ("λ", r"\lambda")],
)  # fmt: skip
def test_a_name_prints_as_maths(name, latex):
    assert latex_of(name) == latex


@pytest.mark.parametrize(
    ("formula", "target", "condition", "value"),
    [
        ("3 * x - 5", 16, [], 7),
        ("(x + 1) / (x + 11)", 0.5, [], 9),
        ("1 / x + 1 / (x + 1)", "5/6", ["x > 0"], 2),
        ("x * (x + 1)", 42, ["x > 0"], 6),
        ("x^3 + x", 10, [], 2),
        ("44 * sqrt(x)", 44000, [], 10**6),
        ("44 * x^0.49", 440, [], 10 ** (1 / 0.49)),
        ("3 * x^2", 6, ["x < 0"], -sqrt(2)),
        ("1000 * 1.05^x", 2000, [], log(2) / log(1.05)),
        ("log10(1000 / x)", 2, [], 10),
        ("ln(x) + ln(x + 1)", 1, [], (sqrt(1 + 4 * exp(1)) - 1) / 2),
        ("exp(x) / (exp(x) + 3)", 0.5, [], log(3)),
        ("sigmoid(2 * x)", 0.75, [], log(3) / 2),
        ("sqrt(x) - x", -6, [], None),
    ],
)
def test_an_unknown_is_found_in_true_steps(formula, target, condition, value):
    stated = spec({"x": "unknown"}, f"y = {formula}", such_that={"y": target}, require=condition)
    if value is None:
        assert "past the limit of what can be solved" in refusal(stated)
        return
    assert float(Fraction(answers(stated)["x"])) == pytest.approx(value)
    assert sum(map(assert_true, maths(document(stated))))


@pytest.mark.parametrize(
    ("formula", "target", "said"),
    [
        ("x^2", 4, "several solutions in range: x = -2 or x = 2; keep one with a condition such as `require: [x > 0]`"),
        ("x * (x - 5)", -5, "`require: [x > 2.5]`"),
        ("x^2", -4, "there is no solution"),
        ("sqrt(x)", -2, "there is no solution"),
        ("x / x", 1, "every value of x"),
        ("x + exp(x)", 2, "past the limit"),
        ("(x + 1)^99 + x", 2, "past the limit"),
    ],
)
def test_an_equation_without_one_solution_is_refused_plainly(formula, target, said):
    assert said in refusal(spec({"x": "unknown"}, f"y = {formula}", such_that={"y": target}))


def test_the_question_can_state_the_value_that_is_solved_from():
    stated = spec({"x": "unknown"}, "y = 2 * x", such_that={"y": 18}, question="Twice a number is {{ y }}.")
    assert "Twice a number is 18." in prose(stated)


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("steps: [y = z + 1, z = x]", "spec.yaml:3: 'z' is used before it is worked out"),
        ("steps: [x = x + 1]", "'x' has a value already"),
        ("steps: [x + 1]", "this step has no name"),
        ("steps: [y = X]", "'X' is not a given"),
        ("steps: [y = x]\nfind: Y", "spec.yaml:4"),
        ("steps: [y = x]\nsymbols: {yy: the result}", "spec.yaml:4: 'yy' is not a given or a step"),
        ("steps: [y = x]\nX: 3", "spec.yaml:4"),
    ],
)
def test_a_slip_is_refused_at_its_line(lines, said):
    assert said in refusal(f"kind: formula\ngiven: {{x: 1}}\n{lines}\n")


def test_an_author_s_words_stay_text():
    step = {"formula": "y = x", "title": "<b>T</b>", "mistakes": [{"formula": "x + 1", "because": "<i>so</i>"}]}
    html = page(spec({"x": 1}, step, symbols={"y": {"meaning": "<u>it</u>"}}), "html")
    assert not [tag for tag in ("<b>T", "<i>so", "<u>it") if tag in html] and "&lt;u&gt;it" in html


def test_the_starter_builds(folder):
    (folder / "own.yaml").write_text(worked("new", "formula").stdout)
    assert "Apply Heaps' law" in worked("solve", "own.yaml").stdout


def test_a_named_mistake_is_wrong_even_if_rounding_could_reach_it():
    step = {"formula": "A = P * (1 + R / 12)^n", "mistakes": ["P * (1 + R * n / 12)"]}
    (marked,) = document(spec({"P": 1000, "R": "0.05", "n": 24}, step)).problems[0].responses
    assert [wrong.value for wrong in marked.wrong_answers] == [1100] and marked.tolerance < 2.5


@pytest.mark.parametrize(("given", "formula"), [("6.022e23", "3 * x"), ("2.998e8", "7 * x"), ("1234", "x^9")])
def test_a_large_number_may_be_rounded(given, formula):
    assert document(spec({"x": given}, f"y = {formula}")).problems[0].responses[0].tolerance


def test_a_paper_states_only_the_condition_that_chooses_the_solution():
    stated = spec({"x": "unknown"}, "y = x^2", such_that={"y": 16}, require=["x > 0", "x < 5"], type="exam")
    assert "Take x > 0." in prose(stated, "questions") and "x < 5" not in prose(stated, "questions")


@pytest.mark.parametrize(("formula", "idle"), [("x / 5", "Solve for x"), ("1 + x", "Multiply out")])
def test_no_step_repeats_the_one_before(formula, idle):
    assert idle not in prose(spec({"x": "unknown"}, f"y = {formula}", such_that={"y": 4}))


def test_a_rate_of_return_is_found():
    given = {"c": [-1000, 400, 500, 600], "t": [0, 1, 2, 3], "r": "unknown"}
    r = float(answers(spec(given, "y = sum(c / (1 + r)^t)", such_that={"y": 0}))["r"])
    assert -1000 + 400 / (1 + r) + 500 / (1 + r) ** 2 + 600 / (1 + r) ** 3 == pytest.approx(0, abs=1e-6)


def test_each_problem_s_own_mistake_is_told_though_their_steps_share_a_name():
    problems = [spec({"x": 5}, {"formula": "y = x^2", "mistakes": [wrong]}) for wrong in ("2 * x", "x + 2")]
    said = prose({"problems": problems})
    assert "y = 10" in said and "y = 7" in said


def test_defaults_can_describe_the_names_of_several_problems():
    symbols = {"y": "the double", "z": "the square"}
    problems = [spec({"x": 5}, "y = 2 * x", symbols={"x": "the number"}), spec({"x": 5}, "z = x^2")]
    said = prose({"defaults": {"symbols": symbols}, "problems": problems})
    assert all(meaning in said for meaning in ("the double y", "the square z", "the number"))


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("W^-1", "a power of a matrix is in doubt"),
        ("W^T", "transpose(W)"),
        ("max(x, 1,000)", "'1,000' may be one number or two"),
        ("sin(30°)", "pi / 180"),
        ("len(W)", "make the number of entries a given"),
    ],
)
def test_what_could_be_misread_is_refused(formula, said):
    assert said in refusal(spec({"W": [[1, 2], [3, 4]], "x": 200}, f"y = {formula}"))


@pytest.mark.parametrize(("degrees", "value"), [(45, "1"), (90, "undefined")])
def test_a_tangent(degrees, value):
    assert answers(spec({"a": degrees}, "y = tan(a * pi / 180)")) == {"y": value}


@pytest.mark.parametrize(
    ("given", "formula", "said"),
    [
        ({"M": "5.97e24"}, "2 * M", "M = 5.97 × 10²⁴"),
        ({"a": 2}, "a * e", "2 × e ≈"),
        ({"M": [[1, 2, 3, 4]] * 4, "r": [5, 6, 7, 8]}, "M @ r", "(5, 6, 7, 8) = (5 + 12 + 21 + 32,"),
    ],
)
def test_numbers_are_printed_as_a_student_would(given, formula, said):
    assert said in prose(spec(given, f"y = {formula}"))


def test_a_check_against_zero_has_no_noise():
    assert "10⁻" not in prose(spec({"x": "unknown"}, "y = x^2 - 2", such_that={"y": 0}, require="x > 0"))
