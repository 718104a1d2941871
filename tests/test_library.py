"""The example library is sound."""

import os
import subprocess
import sys

import pytest

from support.exams import files
from support.tools import pdflatex
from worked.bundled import PROBLEMS
from worked.document.inline import Math
from worked.document.views import cut
from worked.render import render
from worked.spec.dealing.single import one_paper
from worked.spec.sheets import load_sheet
from worked.testing.arithmetic import assert_true
from worked.testing.pages import assert_within_margins, every


@pytest.fixture(params=sorted(PROBLEMS.rglob("*.yaml")), ids=lambda file: f"{file.parent.name}/{file.stem}")
def solutions(request):
    return cut(one_paper(load_sheet(request.param)), "solutions")


def test_it_is_true_and_within_its_margins(solutions):
    assert not [warning for problem in solutions.problems for warning in problem.warnings]
    digits = min(problem.digits for problem in solutions.problems)
    for maths in every(Math, solutions):
        assert_true(maths.latex, digits)
    assert_within_margins(render(solutions, "pdf"))


def test_its_latex_compiles(solutions, tmp_path):
    assert pdflatex(render(solutions, "tex").decode(), tmp_path).startswith(b"%PDF")


def test_no_page_hangs_on_the_order_of_a_set(folder):
    for seed in "123":
        command = [sys.executable, "-m", "worked", "build", PROBLEMS / "parsing", "-f", "json", "-j", "1", "-o", seed]
        subprocess.run(command, env={**os.environ, "PYTHONHASHSEED": seed}, check=True, capture_output=True)
    assert files("1") == files("2") == files("3")
