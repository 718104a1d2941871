"""A formula spec as the kind of another spec's problems."""

from pathlib import Path

import pytest

from support.exams import build, papers, roster, save
from support.specs import answers, refusal

HEAPS = """\
kind: formula
question: A corpus has {{ N }} tokens. Estimate its vocabulary.
given: {N: {from: 100, to: 9000}, k: 44, b: 0.5}
steps:
  - formula: V = k * N^b
"""
EXAM = "type: exam\nproblems:\n  - {id: heaps, kind: kinds/heaps.yaml, marks: 2}\n"


@pytest.fixture(autouse=True)
def heaps(folder):
    save("kinds/heaps.yaml", HEAPS)


@pytest.mark.parametrize("keys", [{"N": 400, "k": 2}, {"given": {"N": 400, "k": 2}}])
def test_the_problem_s_keys_replace_the_givens(keys):
    assert answers({"kind": "./kinds/heaps.yaml", **keys}) == {"V": "40"}


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"n": 400}, "N"),
        ({"given": {"M": 1}}, "has no given 'M'"),
        ({"steps": ["V = 1"]}, "the kind's file has the steps"),
        ({"kind": "./kinds/heaps.py"}, "a spec never loads code"),
        ({"kind": "./kinds/none.yaml"}, "none.yaml"),
    ],
)
def test_what_the_file_cannot_take_is_refused(keys, said):
    assert said in refusal({"kind": "./kinds/heaps.yaml", **keys})


def test_a_fault_in_the_file_names_its_own_line():
    save("kinds/heaps.yaml", HEAPS.replace("N^b", "(N^b"))
    assert "heaps.yaml:5: the bracket ( is never closed" in refusal({"kind": "./kinds/heaps.yaml"})


def test_a_file_cannot_name_itself():
    save("kinds/heaps.yaml", "kind: ./heaps.yaml\n")
    assert "must hold one problem with `kind: formula`" in refusal({"kind": "./kinds/heaps.yaml"})


@pytest.mark.parametrize(("old", "new"), [("N^b", "N * b"), ("k: 44", "k: 45"), ("9000", "8000")])
def test_a_lock_notices_a_changed_file(old, new):
    save("exam.yaml", EXAM)
    build("--roster", roster(1, 2))
    lock = Path("exam.lock").read_bytes()
    save("kinds/heaps.yaml", HEAPS.replace(old, new))
    assert "--redraw heaps" in build("--roster", "class.csv", fails=True).stderr
    assert Path("exam.lock").read_bytes() == lock
    build("--roster", "class.csv", "--redraw", "heaps")


def test_a_key_can_be_corrected_in_the_spec_and_the_papers_stay():
    save("exam.yaml", EXAM)
    build("--roster", roster(1, 2))
    before, keys = papers(), papers("out/exam/solutions")
    own = HEAPS.replace("N^b", "N * b").replace("\n", "\n    ")
    save("exam.yaml", f"type: exam\nproblems:\n  - {own}id: heaps\n    marks: 2\n")
    build("--roster", "class.csv")
    assert papers() == before and papers("out/exam/solutions") != keys


@pytest.mark.parametrize("above", [{"n": 400}, {"given": {"n": 400}}])
def test_a_default_in_another_letter_case_is_not_passed_over(above):
    assert "letter case counts" in refusal({"defaults": above, "problems": [{"kind": "./kinds/heaps.yaml"}]})


def test_a_stem_s_misspelt_given_is_not_passed_over():
    stem = {"kind": "./kinds/heaps.yaml", "given": {"tokens": 400}, "parts": [{"k": 1}, {"k": 2}]}
    assert "has no given 'tokens'" in refusal(stem)
