"""A small exam, and what a build of it leaves on the disk."""

import json
from pathlib import Path

from support.specs import worked

EXAM = """\
title: Mid-term
type: exam
problems:
  - id: rare
    kind: adjusted-count
    N: {from: 50, to: 900}
    V: {one_of: [5, 10, 20]}
    c: {from: 1, to: 12}
    marks: 4
  - id: drawn
    kind: adjusted-count
    random: true
    style: choice
    marks: 2
"""


def save(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def roster(*ids):
    return save("class.csv", "id,name\n" + "".join(f"{id},Student {id}\n" for id in ids))


def build(*arguments, spec="exam.yaml", formats="json", fails=False):
    return worked("build", spec, "-f", formats, "--jobs", 1, *arguments, fails=fails)


def files(folder="."):
    return {
        file.relative_to(folder).as_posix(): file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()
    }


def papers(folder="out/exam/questions"):
    """Each student's problems by id."""
    return {
        file.stem: {problem["id"]: problem for problem in json.loads(file.read_bytes())["problems"]}
        for file in Path(folder).glob("*.json")
    }
