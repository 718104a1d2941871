"""Answers and documents as JSON."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any

from worked.document.figure import Figure
from worked.document.image import Image
from worked.document.inline import Math, Text
from worked.document.problem import Data, Problem, Step, option_letter
from worked.document.sheet import Document
from worked.maths.numbers import INFINITE, UNDEFINED, Number, is_finite, plain_decimal, value_of
from worked.maths.trees import Tree
from worked.render.dialects import WITH_LATEX

_LONGEST_EXACT = 10**1000


def number_data(number: Number) -> dict[str, str | None]:
    value = value_of(number)
    if value is UNDEFINED or value in (INFINITE, -INFINITE):
        return {"exact": "undefined" if value is UNDEFINED else "infinite", "decimal": None}
    if value.free_symbols:
        return {"exact": str(value), "decimal": None}
    is_exact = is_finite(value) and value.is_Rational and max(abs(value.p), value.q) < _LONGEST_EXACT
    return {"exact": str(value) if is_exact else None, "decimal": plain_decimal(value)}


def answer_data(value: Data) -> Any:
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, Tree):
        return str(value)
    if isinstance(value, Mapping):
        return {key: answer_data(item) for key, item in value.items()}
    return [answer_data(item) for item in value] if isinstance(value, list | tuple) else number_data(value)


def _answers(problem: Problem) -> dict[str, Any]:
    return {answer.name: answer_data(answer.value) for answer in problem.answers}


def answers_json(document: Document) -> str:
    return _dumped({"problems": [_named(p) | {"answers": _answers(p)} for p in document.problems]})


def _named(problem: Problem) -> dict[str, Any]:
    return {"id": problem.id, "number": problem.number, "kind": problem.kind}


def page(document: Document, *_: object) -> str:
    head = {
        "title": document.title,
        "type": document.type,
        "view": document.view,
        "code": document.code.letters,
        "revision": document.code.revision,
        "specimen": document.is_specimen,
        "student": document.student.id if document.student else "",
    }
    return _dumped(
        _without_blanks(head | {"intro": _block_data(document.intro)})
        | {"problems": list(map(_problem, document.standing_alone))}
    )


def _problem(problem: Problem) -> dict[str, Any]:
    data = _named(problem) | {"title": problem.title, "marks": number_data(problem.marks), "tags": dict(problem.tags)}
    passages = {passage.role: _block_data(passage.blocks) for passage in problem.passages if passage.role != "room"}
    held = {
        "answers": _answers(problem),
        "right_option": ", ".join(map(option_letter, problem.right_options)),
        "steps": list(map(_step, problem.steps)),
    }
    return _without_blanks(data) | {"inputs": answer_data(problem.inputs)} | _without_blanks(held | passages)


def _step(step: Step) -> dict[str, Any]:
    return _without_blanks({name: _block_data(getattr(step, name)) for name in ("title", "blocks", "marks")})


def _fields(record: Any) -> dict[str, Any]:
    # A grid's moves repeat the steps, and its pictures the back-pointers.
    names = [field.name for field in fields(record) if field.name not in ("moves", "picture")]
    return {"latex" if name == "math" else name: _block_data(getattr(record, name)) for name in names}


def _block_data(item: Any) -> Any:
    match item:
        case Text():
            return WITH_LATEX.write(item)
        case Math():
            return item.latex
        case Figure():
            return {"description": item.picture.description(), "caption": _block_data(item.caption)}
        case Image():
            return {"type": "image", "description": item.description, "url": item.data_url}
        case Fraction():
            return number_data(item)
        case tuple() | frozenset():
            return [_block_data(part) for part in (item if isinstance(item, tuple) else sorted(item))]
    return {"type": type(item).__name__.lower(), **_fields(item)} if is_dataclass(item) else item


def _without_blanks(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value}


def _dumped(data: Mapping[str, Any]) -> str:
    return json.dumps(data, ensure_ascii=False, indent=1) + "\n"
