"""One student's document, from a sheet and that student's variants."""

import json
from base64 import b32encode
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from hashlib import sha256
from typing import Any

from worked.document.blocks import Blocks, Space
from worked.document.problem import Data, Problem
from worked.document.question import Question
from worked.document.sheet import NO_CODE, Code, Document, Section, Student
from worked.errors import Refusal, WorkedError
from worked.kit.solution import solved
from worked.kit.task import Task
from worked.spec.authored import authored
from worked.spec.draws import Variant
from worked.spec.ideas import idea_of
from worked.spec.problems import ProblemSpec
from worked.spec.sheets import Sheet

SPECIMEN = "warning: these numbers are specimens; an exam's own are drawn in secret when it is built, or from your seed"


@dataclass(frozen=True)
class Paper:
    """The variant of each problem, by id, that one student is dealt. A sheet with no class has no student."""

    student: Student | None
    variants: Mapping[str, Variant]
    code: Code = NO_CODE
    is_specimen: bool = False


def compose(sheet: Sheet, paper: Paper, *, explains: bool = True) -> Document:
    """The whole document. Unless it `explains`, its problems hold only inputs and answers."""
    sections: list[Section] = []
    messages: list[str] = []
    number = 0
    for section in sheet.sections:
        questions = []
        for spec in section.problems:
            for name in spec.ids:
                number += 1
                try:
                    problem = problem_of(sheet, spec, name, number, paper.variants[name], explains)
                    specimen = sheet.error(SPECIMEN).messages if paper.is_specimen and spec.varies else ()
                    questions.append(Question((replace(problem, warnings=problem.warnings + specimen),)))
                except Refusal as refusal:
                    messages += sheet.source.located(spec.placed(refusal.faults))
        keys = section.keys
        sections.append(Section(tuple(questions), keys.title, authored(keys.intro, "intro"), keys.answer_any))
    if messages:
        raise WorkedError(*messages)
    head = sheet.head
    kinds = list({problem.kind.name: problem.kind for problem in sheet.problems}.values())
    opens_with_idea = explains and head.type == "page" and len(kinds) == 1
    return Document(
        title=title_of(sheet),
        sections=tuple(sections),
        type=head.type,
        institution=head.institution,
        course=head.course,
        course_code=head.course_code,
        exam=head.exam,
        topic=topic_of(sheet),
        date=head.date,
        time_allowed=head.time_allowed,
        paper=head.paper,
        intro=authored(head.intro, "intro") or (idea_of(kinds[0]) if opens_with_idea else ()),
        shows_marks=sheet.has_marks or head.type == "exam",
        student=paper.student,
        code=paper.code,
        is_specimen=paper.is_specimen,
    )


def title_of(sheet: Sheet) -> str:
    titles = {problem.kind.title for problem in sheet.problems}
    usual = {"page": "Worked examples", "practice": "Practice sheet", "exam": "Examination"}[sheet.head.type]
    return sheet.head.title or (titles.pop() if len(titles) == 1 and sheet.head.type != "exam" else usual)


def topic_of(sheet: Sheet) -> str:
    topics = {problem.kind.topic for problem in sheet.problems}
    return sheet.head.topic or (topics.pop() if len(topics) == 1 and sheet.head.type != "exam" else "")


def problem_of(
    sheet: Sheet, spec: ProblemSpec, name: str, number: int, variant: Variant, explains: bool = True
) -> Problem:
    keys, task = spec.keys, spec.task(variant.drawn)
    typed = {**spec.stated, **variant.drawn}
    unstated = {key: value for key, value in task.inputs if isinstance(value, int | Fraction | str)}
    heading = Problem(
        id=name,
        kind=spec.kind.name,
        copy_of=spec.id,
        kind_title=spec.kind.title,
        kind_formulas=tuple(spec.kind.formulas),
        number=number,
        title=keys.title,
        marks=keys.marks,
        digits=keys.digits,
        inputs=_inputs(spec, task, typed),
        question=authored(keys.question, "question", unstated | typed),
        note=authored(keys.note, "note"),
    )
    if explains:
        problem, warnings, omissions = solved(task, heading, variant.options)
        located = tuple(sheet.source.located(spec.placed(omissions)))
        problem = replace(problem, room=_room(problem.room, keys.room), omissions=located)
    else:
        answers, warnings = task.answers()
        problem = replace(heading, answers=answers, right_option=variant.options.right if variant.options else None)
    return replace(problem, warnings=tuple(sheet.source.locate(w, "warning: ") for w in spec.placed(warnings)))


def _room(usual: Blocks, lines: int | None) -> Blocks:
    """With no lines, the answer is written elsewhere, so a blank grid goes too."""
    if lines is None:
        return usual
    return (*(block for block in usual if not isinstance(block, Space)), Space(lines)) if lines else ()


def _inputs(spec: ProblemSpec, task: Task, typed: Mapping[str, Any]) -> dict[str, Data]:
    """Numbers as they were read, a file by its path, and everything else as it was typed."""
    inputs: dict[str, Data] = {}
    for name in typed.keys() - task.inputs.idle().keys():
        value = getattr(task.inputs, name)
        if name in spec.files:
            inputs[f"{name}_file"] = spec.files[name]
        else:
            inputs[name] = value if _is_data(value) else typed[name]
    order = list(type(task.inputs).model_fields)
    return dict(sorted(inputs.items(), key=lambda item: order.index(item[0].removesuffix("_file"))))


def _is_data(value: Any) -> bool:
    if type(value) is dict:
        return all(isinstance(key, str) and _is_data(item) for key, item in value.items())
    return all(map(_is_data, value)) if type(value) is list else isinstance(value, int | Fraction | str)


def digest_of(sheet: Sheet, student: Student | None, variants: Mapping[str, Variant]) -> str:
    """Five letters that change whenever what the student is asked does. A new paper takes them as its code.

    A lock of format 1 has no codes but these, so how they are made must never change.
    """
    dealt = [(spec, variants[name]) for spec in sheet.problems for name in spec.ids]
    asked = [(spec.asked, variant.key, variant.options and variant.options.statements) for spec, variant in dealt]
    return five_letters([student and (student.first_id or student.id), asked])


def five_letters(data: object) -> str:
    digest = sha256(json.dumps(data).encode()).digest()
    # O and I would be misread as digits.
    return b32encode(digest).decode().translate(str.maketrans("OI", "89"))[:5]
