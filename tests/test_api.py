"""The Python API, used as `import worked` gives it."""

import doctest
import json
import math
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
import sympy

import worked
from support import specs
from support.tools import pdf_text

ADJUSTED = {"kind": "adjusted-count", "N": 20, "V": 5, "c": 10}
DRAWN = "type: exam\nproblems:\n  - {id: rare, kind: adjusted-count, N: {from: 50, to: 5000}, V: 5, c: 3}\n"


def test_the_examples_in_the_manual_run(folder):
    manual = (Path(__file__).parents[1] / "docs" / "api.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(manual, {}, "api.md", "docs/api.md", 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert attempted > 10 and not failed


def test_the_import_and_the_help_need_nothing_heavy():
    code = "import sys, worked, worked.cli; worked.cli.main(['--help'], standalone_mode=False); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"kinds", "new", "schema", "serve"} <= set(printed)
    assert not {"sympy", "pydantic", "rich", "jinja2", "worked.api"} & set(printed)


@pytest.mark.parametrize("k", [0.1, Fraction(1, 10), Decimal("0.1"), sympy.Rational(1, 10), "10%"])
def test_any_python_number_is_exact(k):
    assert worked.solve(ADJUSTED | {"k": k}).answers["probability"] == Fraction(101, 205)


def test_python_collections_stand_for_lists_and_ranges():
    solution = worked.solve(ADJUSTED | {"N": range(100, 200, 50), "k": None, "find": (n for n in ["probability"])})
    total = solution.problems[0].inputs["N"]
    assert total in (100, 150)
    assert solution.answers == {"probability": Fraction(11, total + 5)}


def test_an_ngram_may_be_a_tuple():
    counts = Counter({("i",): 4, ("i", "want"): 3})
    solution = worked.solve({"kind": "ngram-probability", "counts": counts, "events": ["want | i"]})
    assert solution.answers["probabilities"] == [Fraction(3, 4)]


def test_values_that_are_not_fractions():
    assert math.isnan(worked.solve(ADJUSTED | {"c": 0}).answers["relative_discount"])
    cycle = {"kind": "cyk", "grammar": ["S -> A | a", "A -> S"], "sentence": "a", "find": ["parses", "accepted"]}
    assert worked.solve(cycle).answers == {"parses": math.inf, "accepted": True}
    model = {"kind": "perplexity", "corpus": ["a", "b"], "sentences": ["a"], "find": "perplexity"}
    assert abs(worked.solve(model).answers["perplexity"] - Decimal(2).sqrt()) < Decimal("1e-25")


def test_the_callers_dict_is_left_alone():
    spec = {"Title": "Mine", **ADJUSTED}
    worked.solve(spec)
    assert spec == {"Title": "Mine", **ADJUSTED}


def test_it_gives_the_draw_that_the_command_does_and_writes_nothing(folder):
    Path("exam.yaml").write_text(DRAWN)
    solution = worked.solve("exam.yaml", seed=7, only="B")
    printed = specs.worked("solve", "exam.yaml", "--seed", 7, "--only", "B").stdout
    assert str(solution).strip() == printed.strip()
    total = json.loads(solution.render("json"))["problems"][0]["inputs"]["N"]["exact"]
    assert solution["rare"].answers["probability"] == Fraction(4, int(total) + 5)
    assert [file.name for file in folder.iterdir()] == ["exam.yaml"]


def test_a_file_is_saved_in_the_format_of_its_extension(folder):
    solution = worked.solve(ADJUSTED)
    solution.save("new/key.PDF")
    solution.save("paper.md", view="questions")
    assert "8.8" in pdf_text(Path("new/key.PDF").read_bytes())
    assert "20" in Path("paper.md").read_text() and "8.8" not in Path("paper.md").read_text()


@pytest.mark.parametrize(
    ("call", "error", "remedy"),
    [
        (lambda: worked.solve(ADJUSTED | {"V": 0}), worked.WorkedError, "V: expected a whole number"),
        (lambda: worked.solve(ADJUSTED | {"k": math.nan}), worked.WorkedError, "'nan' is not a number"),
        (lambda: worked.solve(ADJUSTED | {"N": 10**5000}), worked.WorkedError, "limit of 100 digits"),
        (lambda: worked.solve({"problems": [ADJUSTED, {}]}), worked.WorkedError, r"\['problems'\]\[1\]"),
        (lambda: worked.solve("missing.yaml"), worked.WorkedError, "check the path"),
        (lambda: worked.solve(DRAWN), worked.WorkedError, "worked.parse"),
        (lambda: worked.solve(ADJUSTED).render("htm"), ValueError, "did you mean 'html'"),
        (lambda: worked.solve(ADJUSTED).render(view="key"), ValueError, "questions, answers"),
        (lambda: worked.solve(ADJUSTED)["adjusted-count"], KeyError, "adjusted-count-1"),
        (lambda: worked.solve({"problems": [ADJUSTED] * 2}).answers, ValueError, "use .problems"),
        (lambda: worked.sovle, AttributeError, "sovle"),
    ],
)
def test_a_wrong_call_says_how_to_mend_it(call, error, remedy):
    with pytest.raises(error, match=remedy):
        call()


def test_a_dict_that_holds_itself_is_refused():
    spec = {"problems": []}
    spec["problems"].append(spec)
    with pytest.raises(worked.WorkedError, match="limit"):
        worked.load(spec)


def test_a_solution_shows_in_a_notebook_and_leaves_its_style_alone(phone):
    def style():
        return phone.evaluate("[...document.querySelectorAll('body, h1')].map(e => ({...getComputedStyle(e)}))")

    notebook = "<!DOCTYPE html><body style='height: 100px'><h1>My notes</h1>"
    phone.set_content(notebook)
    before = style()
    phone.set_content(notebook + worked.solve(ADJUSTED | {"title": '"><b>x'})._repr_html_())
    assert style() == before
    assert phone.frame_locator("iframe").locator("h1").inner_text() == '"><b>x'
    assert "8.8" in phone.frame_locator("iframe").locator(".final").inner_text()
    frame = "document.querySelector('iframe')"
    phone.wait_for_function(f"{frame}.contentDocument.documentElement.scrollHeight <= {frame}.clientHeight")


def test_threads_can_render_pdfs():
    def pdf(count):
        return worked.solve({"kind": "adjusted-count", "N": 1000, "V": 5, "c": count}).render("pdf")

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(pdf, range(24))) == list(map(pdf, range(24)))


def test_solving_and_html_need_no_batch_code_and_no_typesetter():
    script = (
        "import sys, worked; worked.solve({'kind': 'cyk', 'random': True}).render('html');"
        "print([name for name in sys.modules if name.startswith(('worked.batch', 'typst'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
