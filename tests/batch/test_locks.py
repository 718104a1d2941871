"""A paper that was handed out never changes."""

import json
import os
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from support.exams import EXAM, build, files, papers, roster, save
from support.specs import worked
from worked.bundled import PROBLEMS
from worked.topics.ngrams.adjusted_count import kind as adjusted_count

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


def test_ids_that_a_spreadsheet_has_stripped_of_zeros_keep_their_papers(folder):
    build("--roster", save("class.csv", "id,name\n007,One\n008,Two\n"), spec=save("exam.yaml", EXAM))
    before = papers()
    build("--roster", save("class.csv", "id,name\n7,One\n8,Another\n"))
    now = papers()
    assert now.pop("8") != before["008"] and now == before


@pytest.mark.parametrize(
    ("edit", "said", "is_same_paper"),
    [
        (lambda text: text.replace("marks: 4", "marks: 5"), "'rare'", True),
        (lambda text: text.replace("marks: 4", "marks: 4\n    find: probability"), "'rare'", False),
        (lambda text: text.replace("marks: 4", "marks: 4\n    question: Use k = 2."), "'rare'", False),
        (lambda text: text.replace("marks: 4", "marks: 4\n    copies: 2"), "'rare'", False),
        (lambda text: text.partition("  - id: drawn")[0], "'drawn'", False),
        (lambda text: "  - id".join(text.split("  - id")[i] for i in (0, 2, 1)), "the order", False),
    ],
)
def test_an_edit_that_changes_the_papers_is_told_with_the_keys_that_it_outdates(handed_out, edit, said, is_same_paper):
    code = json.loads(Path("out/exam/questions/b1.json").read_bytes())["code"]
    save("exam.yaml", edit(EXAM))
    told = build("--roster", "class.csv", "--view", "questions").stderr
    assert f"differs from the last build, in {said}" in told and str(Path("solutions/b1.json")) in told
    now = json.loads(Path("out/exam/questions/b1.json").read_bytes())
    assert (now["code"], now.get("revision")) == (code, None if is_same_paper else 1)


def test_a_question_that_is_put_back_has_its_old_draws(handed_out):
    build("--roster", "class.csv", spec=save("exam.yaml", EXAM.partition("  - id: drawn")[0]))
    build("--roster", "class.csv", spec=save("exam.yaml", EXAM))
    assert papers() == handed_out


def test_like_problems_that_are_renamed_together_keep_their_draws(folder):
    text = "type: exam\ndefaults: {kind: adjusted-count, random: true}\nproblems: [{id: %s}, {id: %s}]\n"
    build(spec=save("exam.yaml", text % ("a", "b")))
    before = papers("out/exam")["questions"]
    assert not build(spec=save("exam.yaml", text % ("c", "d"))).stderr
    assert [p["inputs"] for p in papers("out/exam")["questions"].values()] == [p["inputs"] for p in before.values()]


def test_a_late_student_is_missed_from_the_class_files_until_they_are_built(folder):
    build("--roster", roster("b1", "b2"), "--view", "questions", spec=save("exam.yaml", EXAM), formats="pdf")
    assert not build("--only", "b1", "--view", "questions", formats="pdf").stderr
    told = build("--roster", roster("b1", "b2", "late"), "--only", "late").stderr
    assert "print.pdf" in told and "class-answers.csv" in told and "b1" not in told
    told = build("--roster", "class.csv").stderr
    assert "print.pdf" in told and "class-answers.csv" not in told
    assert not build("--roster", "class.csv", "--view", "questions", formats="pdf").stderr


@pytest.mark.parametrize("format", ["pdf", "html", "md", "tex", "typ"])
def test_a_key_that_no_longer_matches_is_named_by_every_later_build(folder, format):
    build("--sets", 1, "--view", "scheme", spec=save("exam.yaml", EXAM), formats=format)
    save("out/exam/scheme/A.log", "left by pdflatex")
    assert not build("--sets", 1).stderr
    build("--sets", 1, "--redraw", "rare", "-o", "elsewhere")
    assert f"A.{format}" in build("--sets", 1).stderr


def test_papers_whose_lock_is_lost_are_not_replaced(handed_out):
    LOCK.unlink()
    before = files()
    assert "exam.lock" in build("--roster", "class.csv", fails=True).stderr
    assert files() == before


def test_a_locked_exam_that_forgets_its_class_is_told_and_one_that_changes_its_type_is_stopped(handed_out):
    assert "add --roster" in build().stderr
    save("exam.yaml", EXAM.replace("type: exam", "type: practice"))
    assert "shows that this is an exam" in build("--roster", "class.csv", fails=True).stderr


def test_a_new_question_a_new_title_and_other_marks_change_no_draw(handed_out):
    edited = EXAM.replace("problems:\n", "problems:\n" + FIXED % 3).replace("Mid-term", "Test").replace("s: 4", "s: 5")
    save("exam.yaml", edited)
    build("--roster", "class.csv")
    for student, paper in papers().items():
        assert paper["drawn"] == handed_out[student]["drawn"] | {"number": "3"}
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


def test_a_redraw_can_be_undone(handed_out):
    build("--roster", "class.csv", "--redraw", "rare")
    build("--sets", 1, "-o", "sets")
    Path("exam.lock.bak").replace(LOCK)
    build("--roster", "class.csv")
    assert papers() == handed_out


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
    [(lambda text: text[:200], "damaged"), (lambda text: text.replace('lock": 2', 'lock": 3'), "later version")],
)
def test_a_lock_that_cannot_be_read_is_left_alone(handed_out, damage, said):
    save(LOCK, damaged := damage(LOCK.read_text()))
    assert said in build("--roster", "class.csv", fails=True).stderr
    assert LOCK.read_text() == damaged


def test_a_locked_exam_refuses_another_seed(handed_out):
    said = build("--seed", "other", fails=True).stderr
    assert "another seed" in said and json.loads(LOCK.read_bytes())["seed"] not in said


def test_an_exam_cannot_be_rebuilt_from_its_name_and_spec(folder):
    def drawn(place, *more):
        build("--sets", 3, "-o", place, *more, spec=save(f"{place}/exam.yaml", EXAM))
        return papers(f"{place}/exam/questions")

    assert drawn("teacher") not in (drawn("student"), drawn("guessed", "--seed", "exam"))
    assert drawn("stated", "--seed", "s") == drawn("again", "--seed", "s")
    seed = json.loads(Path("teacher/exam.lock").read_bytes())["seed"]
    assert len(seed) >= 32 and not any(seed.encode() in content for content in files("teacher/exam").values())


def test_a_lock_whose_seed_is_its_name_gets_a_secret_one_for_new_draws(folder):
    build("--roster", roster("b1"), "--seed", "exam", spec=save("exam.yaml", EXAM))
    before = papers()
    build("--roster", roster("b1", "late"))
    assert json.loads(LOCK.read_bytes())["seed"] != "exam" and papers()["b1"] == before["b1"]


def test_numbers_are_called_specimens_until_the_exam_is_built(folder):
    solved = worked("solve", save("exam.yaml", EXAM))
    assert "specimens" in solved.stderr and "Specimen" in solved.stdout
    build()
    assert "pecimen" not in worked("solve", "exam.yaml").output


def test_every_draw_that_was_ever_locked_is_kept(handed_out):
    locks = set()
    for _ in range(3):
        locks.add(LOCK.read_bytes())
        build("--roster", "class.csv", "--redraw", "rare")
    assert {file.read_bytes() for file in Path().glob("exam.lock.bak*")} == locks


@pytest.mark.parametrize("right", [lambda right: 9, lambda right: -1, lambda right: (right + 1) % 4, str])
def test_a_lock_whose_right_option_is_edited_is_refused(handed_out, right):
    save(LOCK, re.sub(r'(?<="right": )\d', lambda old: json.dumps(right(int(old[0]))), LOCK.read_text()))
    assert "backup" in build("--roster", "class.csv", fails=True).stderr


RENUMBERED = "id,name\n1,Aaron\n2,Asha\n3,Ben\n"
WITH_EMAIL = "ID number,Email,Name\n{},asha@example.org,Asha\n{},ben@example.org,Ben\n"


@pytest.mark.parametrize(
    ("first", "second", "moves"),
    [
        ("id,name\n1,Asha\n2,Ben\n", RENUMBERED, {"1": "2", "2": "3"}),
        ("id,name\n1,Asha\n2,Ben\n", RENUMBERED.replace("Ben", "Ben Li"), {"1": "2", "2": "3"}),
        (WITH_EMAIL.format("", ""), WITH_EMAIL.format(41, 42), {"asha@example.org": "41", "ben@example.org": "42"}),
    ],
)
def test_ids_that_have_changed_stop_the_build_until_it_is_told_what_to_follow(folder, first, second, moves):
    build("--roster", save("class.csv", first), spec=save("exam.yaml", EXAM))
    before, on_disk = papers(), files("out")
    assert "'Asha' had the id" in build("--roster", save("class.csv", second), fails=True).stderr
    assert files("out") == on_disk
    build("--roster", "class.csv", "--follow", "names")
    build("--roster", "class.csv")
    assert all(papers()[new] == before[old] for old, new in moves.items())


def test_papers_can_stay_with_their_ids(folder):
    build("--roster", save("class.csv", "id,name\n1,Asha\n2,Ben\n"), spec=save("exam.yaml", EXAM))
    before = papers()
    build("--roster", save("class.csv", RENUMBERED), "--follow", "ids")
    assert before.items() <= papers().items()


def test_a_mended_spelling_is_the_same_student(handed_out):
    build("--roster", save("class.csv", "id,name\nb1,Studnet b1\nb2,b2 Student\nb3,Student M. b3\n"))
    assert papers() == handed_out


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
    for file in (PROBLEMS / "sheets").iterdir():
        shutil.copy(file, folder)
    stored = Path("term-end-exam.lock").read_bytes()
    build(spec="term-end-exam.yaml")
    assert Path("term-end-exam.lock").read_bytes() == stored


def test_solve_says_when_nobody_holds_the_paper(handed_out):
    assert "add --only" in worked("solve", "exam.yaml").stderr
    assert not worked("solve", "exam.yaml", "--only", "b1").stderr


def test_a_student_with_a_new_name_keeps_her_paper_whatever_is_followed(handed_out):
    build("--roster", save("class.csv", "id,name\nb1,Quite Another\nb2,\nb3,\n"), "--follow", "names")
    assert papers() == handed_out


@pytest.mark.skipif(os.name == "nt", reason="needs file modes")
def test_a_private_lock_stays_private_and_a_linked_one_linked(handed_out):
    LOCK.rename("vault")
    LOCK.symlink_to("vault")
    LOCK.chmod(0o600)
    build("--roster", "class.csv", "--redraw", "rare")
    assert LOCK.is_symlink() and {file.stat().st_mode & 0o777 for file in Path().glob("exam.lock*")} == {0o600}


def test_no_spec_can_print_a_lock(handed_out):
    save("page.yaml", "{kind: ngram-table, corpus_file: exam.lock, words: [seed]}")
    assert "is a lock" in worked("solve", "page.yaml", fails=True).stderr


@pytest.mark.parametrize("format", ["pdf", "html", "md", "tex", "typ", "json"])
def test_each_correction_is_a_revision_that_outdates_the_earlier_keys_and_a_redraw_is_a_new_code(folder, format):
    def code():
        return re.search(r"A,,(\w+(?: rev \d)?)", Path("out/exam/class-answers.csv").read_text())[1]

    build("--sets", 1, spec=save("exam.yaml", EXAM), formats=format)
    first = code()
    for revision, wording in enumerate(["Find it.", "Find them."], 1):
        save("exam.yaml", EXAM.replace("marks: 4", f"marks: 4\n    question: {wording}"))
        assert " rev " + str(revision) not in worked("solve", "exam.yaml", "--only", "A").stdout
        build("--sets", 1, "--view", "questions", formats=format)
        told = build("--sets", 1, "--view", "questions", formats=format).stderr
        assert code() == f"{first} rev {revision}" and str(Path(f"scheme/A.{format}")) in told
        assert not build("--sets", 1, formats=format).stderr.count("outdated")
    build("--sets", 1, "--redraw", "rare", formats=format)
    assert code() != first and "rev" not in code()


def test_an_exam_locked_in_format_1_keeps_its_inputs_options_answers_and_codes(folder):
    """The files are from a build at 85fa060, with every kind that it had."""
    stored = Path(__file__).with_name("format_1")
    for name in ("exam.yaml", "exam.lock"):
        shutil.copy(stored / name, folder)
    for _ in range(2):  # as it is migrated, and afterwards
        assert not build("--sets", 2, "--view", "solutions").stderr
        assert Path("out/exam/class-answers.csv").read_text("utf-8") == (stored / "class-answers.csv").read_text(
            "utf-8"
        )
    old, new = (json.loads(lock.read_bytes()) for lock in (stored / "exam.lock", LOCK))
    assert new["worked_lock"] == 2 and new["codes"].keys() == {"A", "B"}
    assert all(new[key] == old[key] for key in ("seed", "paper", "students", "problems"))


def test_a_redraw_of_fixed_inputs_is_backed_up_and_never_brings_back_an_old_code(folder):
    codes = []
    for count, redraw in ((5, ()), (6, ("--redraw", "f")), (5, ("--redraw", "f"))):
        before = LOCK.read_bytes() if redraw else None
        problem = f"{{id: f, kind: adjusted-count, N: 100, V: 20, c: {count}, marks: 2}}"
        build("--sets", 1, *redraw, spec=save("exam.yaml", f"type: exam\nproblems: [{problem}]"))
        codes.append(json.loads(LOCK.read_bytes())["codes"]["A"]["code"])
        assert not redraw or Path("exam.lock.bak").read_bytes() == before
    assert len(set(codes)) == 3
