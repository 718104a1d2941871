import csv
import json
import re
from pathlib import Path

import pytest

from support.exams import EXAM, build, files, papers, roster, save
from support.specs import worked
from support.tools import pdf_pages, pdf_text

FEW = "type: practice\nid: few\nkind: adjusted-count\nN: 40\nV: 5\nc: {from: 1, to: 6}\n"
PAPER = """\
title: Term-end examination
type: exam
institution: Example University
course_code: CSE4022
date: 4 May 2027
time_allowed: 90 minutes
paper: letter
defaults: {kind: adjusted-count, N: 977, V: 23, marks: 2.5}
sections:
  - title: Part A
    problems: [{c: 1, note: a private remark}]
  - title: Part B
    answer_any: 2
    problems: [{c: 2}, {c: 3}, {c: 4}]
"""


def counts(folder):
    return [paper["few"]["inputs"]["c"]["exact"] for paper in papers(folder).values()]


def test_no_two_students_share_a_variant_while_there_are_enough(folder):
    assert not build("--sets", 6, spec=save("few.yaml", FEW)).stderr
    assert sorted(counts("out/few/questions")) == list("123456")


def test_too_few_variants_are_shared_evenly_and_the_build_says_so(folder):
    assert "only 6 different variants for 12" in build("--sets", 12, spec=save("few.yaml", FEW)).stderr
    assert sorted(counts("out/few/questions")) == sorted("123456" * 2)


def test_draws_hang_on_the_seed_and_the_type_but_not_on_other_problems(folder):
    def drawn(text, *arguments):
        solved = worked("solve", save("exam.yaml", text), "--json", *arguments)
        return json.loads(solved.stdout)["problems"][-1]["answers"]

    usual = drawn(EXAM)
    assert usual == drawn(EXAM, "--seed", "exam") == drawn(EXAM.replace("id: rare", "id: other"))
    assert usual not in (drawn(EXAM, "--seed", "2"), drawn(EXAM.replace("type: exam", "type: practice")))


def test_a_teaching_point_that_cannot_be_met_is_an_error(folder):
    said = build(spec=save("few.yaml", FEW + "showing: discount-undefined"), fails=True).stderr
    assert "few.yaml:7: these inputs never show discount-undefined" in said


def test_a_class_build_needs_a_stated_type(folder):
    save("few.yaml", FEW.replace("type: practice\n", ""))
    assert "must state its type" in build("--sets", 2, spec="few.yaml", fails=True).stderr


def test_a_paper_has_its_head_its_sections_and_no_answer(folder):
    build(spec=save("exam.yaml", PAPER), formats="pdf,html,md,tex,typ,json")
    pages = pdf_pages(Path("out/exam/questions.pdf").read_bytes())
    text = " ".join(" ".join(pages).split())
    for wanted in ("Example University", "CSE4022", "4 May 2027", "90 minutes", "Total marks 7½", "Name", "Number"):
        assert wanted in text
    assert "Answer any two questions." in text and " 2½ " in text and f"Page 1 of {len(pages)}" in text
    assert b"612 792" in Path("out/exam/questions.pdf").read_bytes()
    for name, content in files("out/exam").items():
        shown = pdf_text(content) if name.endswith("pdf") else content.decode()
        for secret in ("1.954", "a private remark"):  # c* = 2 × 977 / 1000
            assert (secret in shown) != name.startswith("questions"), name


def test_room_to_work_can_be_set_or_left_out(folder):
    def paper(room):
        build(spec=save("exam.yaml", f"type: practice\nkind: cyk\nrandom: true\n{room}"), formats="html")
        return Path("out/exam/questions.html").read_text("utf-8").partition("<body")[2]

    assert "--lines: 5" in paper("") and "--lines: 12" in paper("room: 12") and 'class="chart' in paper("room: 12")
    assert "--lines" not in paper("room: 0") and 'class="chart' not in paper("room: none")


def test_a_class_gets_one_file_to_print_and_one_table_of_answers(folder):
    save("exam.yaml", EXAM)
    save("class.csv", "id,name\n21/CS/007,=1+1\n21/CS/002,Second Student\n")
    build("--roster", "class.csv", formats="pdf,json")
    assert {file.stem for file in Path("out/exam/questions").iterdir()} == {"21-CS-007", "21-CS-002"}
    starts = [i for i, page in enumerate(pdf_pages(Path("out/exam/print.pdf").read_bytes())) if "Page 1 of" in page]
    assert len(starts) == 2 and starts[1] % 2 == 0
    first, second = csv.DictReader(Path("out/exam/class-answers.csv").read_text("utf-8-sig").splitlines())
    assert (first["id"], first["name"]) == ("21/CS/007", "'=1+1")
    key = papers("out/exam/solutions")["21-CS-002"]["rare"]["answers"]
    assert second["Q1 rare probability"] == key["probability"]["decimal"]
    for view in ("questions", "solutions", "scheme"):
        text = pdf_text(Path(f"out/exam/{view}/21-CS-002.pdf").read_bytes())
        assert re.search(r"Paper code (\w+)", text)[1] == second["paper code"] != first["paper code"]


def test_the_files_are_the_same_for_any_number_of_jobs(folder):
    roster(*range(100, 114))
    for jobs in ("1", "2"):
        build(
            "--roster",
            "class.csv",
            "-o",
            jobs,
            "-j",
            jobs,
            "--seed",
            "s",
            spec=save(f"{jobs}/exam.yaml", EXAM),
            formats="pdf,md",
        )
    assert files("1") == files("2")


@pytest.mark.parametrize("names", [("a.yaml", "a.yml"), ("a.yaml", "a/questions.yaml")])
def test_two_sheets_cannot_share_a_path(folder, names):
    for name in names:
        save(f"specs/{name}", FEW)
    assert "rename" in build(spec="specs", fails=True).stderr


def test_check_reports_on_the_draws_and_writes_nothing(folder):
    said = worked("check", save("few.yaml", FEW)).stdout
    assert "few: 6 distinct variants (all there are)" in said and "4 steps" in said
    assert "probability: 6 different answers, from 0.04444 to 0.1556" in said  # 2/45 and 7/45
    assert list(files()) == ["few.yaml"]


def test_practice_prints_a_seed_that_makes_the_sheet_again(folder):
    seed = re.search(r"Seed: (\w+)", worked("practice", "cky", "adjusted-count", "-n", 3, "-f", "json").stdout)[1]
    worked("practice", "cyk", "adjusted-count", "-n", 3, "-f", "json", "--seed", seed, "-o", "again")
    assert files("out") == files("again")
    kinds = [problem["kind"] for problem in papers(f"out/practice-{seed}")["solutions"].values()]
    assert kinds == ["cyk", "cyk", "adjusted-count"]
