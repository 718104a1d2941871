"""The example library is sound."""

import pytest

from support.arithmetic import assert_true
from support.specs import every
from support.tools import assert_within_margins, pdflatex
from worked.build.single import one_paper
from worked.bundled import PROBLEMS
from worked.document.inline import Math
from worked.document.views import cut
from worked.render import render
from worked.spec.sheets import load_sheet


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
