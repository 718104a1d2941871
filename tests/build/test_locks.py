"""A paper that was handed out never changes."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from support.exams import EXAM, build, files, papers, roster, save
from support.specs import worked
from worked.bundled import PROBLEMS
from worked.kinds.smoothing import adjusted_count

LOCK = Path("exam.lock")
FIXED = "  - {kind: adjusted-count, N: 20, V: 5, c: %d}\n"


@pytest.fixture
def handed_out(folder):
    save("exam.yaml", EXAM)
    build("--roster", roster("b1", "b2", "b3"))
    return papers()


def test_a_new_student_changes_no_other_paper(handed_out):
    build("--roster", roster("b3", "a0", "b1", "b2"))
    now = papers()
    assert now.pop("a0") not in handed_out.values() and now == handed_out


def test_an_id_in_another_letter_case_is_the_same_student(handed_out):
    build("--roster", roster("B1", "B2", "B3"))
    assert papers() == handed_out


def test_a_new_question_a_new_title_and_other_marks_change_no_draw(handed_out):
    edited = EXAM.replace("problems:\n", "problems:\n" + FIXED % 3).replace("Mid-term", "Test").replace("s: 4", "s: 5")
    save("exam.yaml", edited)
    build("--roster", "class.csv")
    for student, paper in papers().items():
        assert paper["drawn"] == handed_out[student]["drawn"]
        assert paper["rare"]["inputs"] == handed_out[student]["rare"]["inputs"]


def test_a_question_put_before_one_without_an_id_is_not_an_edit(folder):
    build(spec=save("exam.yaml", EXAM + FIXED % 3))
    save("exam.yaml", EXAM + FIXED % 7 + FIXED % 3)
    assert "Built" in build().stdout


def test_a_version_that_draws_differently_changes_no_paper(handed_out, monkeypatch):
    changed = replace(adjusted_count.KIND, draw=lambda given: {"N": 90, "V": 10, "c": given.rng.randint(1, 8)})
    monkeypatch.setattr("worked.spec.problems.kind_named", lambda name: changed)
    build("--roster", roster("b1", "b2", "b3", "late"))
    now = papers()
    assert now.pop("late")["drawn"]["inputs"]["N"]["exact"] == "90" and now == handed_out


def test_an_edit_stops_the_build_until_the_problem_is_redrawn(handed_out):
    save("exam.yaml", EXAM.replace("to: 12", "to: 9"))
    before = files()
    refused = build("--roster", "class.csv", fails=True).stderr
    assert "exam.yaml:4:" in refused and "--redraw rare" in refused
    assert files() == before
    build("--roster", "class.csv", "--redraw", "rare")
    for student, paper in papers().items():
        assert paper["drawn"] == handed_out[student]["drawn"] and paper["rare"] != handed_out[student]["rare"]


def test_a_redraw_names_the_files_that_it_outdates(handed_out):
    said = build("--only", "b2", "--redraw", "rare").stderr
    assert "outdated" in said and "b1.json" in said and "class-answers.csv" in said and "b2.json" not in said


def test_a_student_who_left_is_named_and_nothing_is_deleted(handed_out):
    assert "b3.json" in build("--roster", roster("b1", "b2")).stderr
    shutil.rmtree("out")
    build("--roster", roster("b1", "b2", "b3"))
    assert papers() == handed_out


def test_a_renamed_exam_is_stopped_until_its_lock_follows(handed_out):
    Path("exam.yaml").rename("final.yaml")
    assert "rename the lock to final.lock" in build("--roster", "class.csv", spec="final.yaml", fails=True).stderr
    LOCK.rename("final.lock")
    build("--roster", "class.csv", spec="final.yaml")
    assert papers("out/final/questions") == handed_out


def test_another_programs_lock_file_is_not_ours(folder):
    save("uv.lock", "version = 1\n")
    assert "Built" in build(spec=save("exam.yaml", EXAM)).stdout


def test_the_lock_is_rewritten_only_when_it_changes(handed_out):
    before = LOCK.stat()
    build("--roster", "class.csv")
    build("--only", "b1")
    assert (LOCK.stat().st_ino, LOCK.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


@pytest.mark.parametrize(
    ("damage", "said"),
    [(lambda text: text[:200], "damaged"), (lambda text: text.replace('lock": 1', 'lock": 2'), "later version")],
)
def test_a_lock_that_cannot_be_read_is_left_alone(handed_out, damage, said):
    save(LOCK, damaged := damage(LOCK.read_text()))
    assert said in build("--roster", "class.csv", fails=True).stderr
    assert LOCK.read_text() == damaged


def test_a_locked_exam_refuses_another_seed(handed_out):
    assert "seed 'exam'" in build("--seed", "other", fails=True).stderr


def test_only_rebuilds_one_paper_and_solve_gives_its_answers(handed_out):
    key = papers("out/exam/solutions")["b2"]
    shutil.rmtree("out")
    build("--only", "b2")
    assert papers() == {"b2": handed_out["b2"]}
    solved = json.loads(worked("solve", "exam.yaml", "--json", "--only", "b2").stdout)["problems"]
    assert {problem["id"]: problem["answers"] for problem in solved} == {id: key[id]["answers"] for id in key}


def test_only_an_exams_build_writes_a_lock(folder):
    save("exam.yaml", EXAM)
    worked("solve", "exam.yaml")
    worked("check", "exam.yaml", "-n", 2)
    build(spec=save("practice.yaml", EXAM.replace("type: exam", "type: practice")))
    assert not list(folder.glob("*.lock"))


def test_the_example_exam_builds_from_its_lock_as_it_is(folder):
    for file in (PROBLEMS / "sheets").glob("term-end-exam.*"):
        shutil.copy(file, folder)
    stored = Path("term-end-exam.lock").read_bytes()
    build(spec="term-end-exam.yaml")
    assert Path("term-end-exam.lock").read_bytes() == stored
