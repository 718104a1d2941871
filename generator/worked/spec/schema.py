"""`worked schema`: a JSON Schema for editors.

It checks names and shapes, and accepts whatever `worked` does. An editor converts `no`, `007` and `null`,
which stay words here, so any scalar may stand for text. Draft 7 is the one that every editor knows.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from worked.kit.fields import normal_name
from worked.kit.keys import BankKeys, HeadKeys, ProblemKeys, SectionKeys, SheetKeys
from worked.kit.kind import Kind
from worked.spec.catalogue import Key, keys_in
from worked.spec.own_keys import OTHER_OWN_NAMES, OWN_KINDS
from worked.topics import OTHER_NAMES, WRITTEN_BY_AUTHORS, all_kinds
from worked.topics.formula import inputs as formula

Schema = dict[str, Any]

_SCALAR: Schema = {"type": ["string", "number", "boolean", "null"]}
_HOLDERS = {
    "parts": "parts (a), (b), ..., which share one draw and this entry's other keys",
    "either": "alternatives of equal marks, printed with OR between them",
    "from": "a bank of questions with equal marks, to pick from",
}
_A_FILE: Schema = {"type": "string", "pattern": r"\.[yY][aA]?[mM][lL]$"}
_BETWEEN_WORDS = r"[\s_–-]+"


def schema() -> Schema:
    kinds = all_kinds()
    own = {kind.name: _of_kind(kind) for kind in kinds}
    authored = {name: _properties(keys_in(keys)) for name, keys in OWN_KINDS.items()}
    calculation = _properties(keys_in(formula.Inputs), is_drawn=True) | _properties(keys_in(formula.Method))
    listed = (item for keys in (*own.values(), *authored.values(), calculation) for item in keys.items())
    common = _properties(keys_in(ProblemKeys))
    common["kind"] |= _name([*own, *WRITTEN_BY_AUTHORS], [*OTHER_NAMES, *OTHER_OWN_NAMES])
    common["kind"]["anyOf"].append(_A_FILE)
    every_input = {name: {"description": shape.get("description", "")} for name, shape in listed} | common
    problems = {"type": "array", "minItems": 1, "items": _ref("problem")}
    holders = {name: problems | {"description": meaning} for name, meaning in _HOLDERS.items()}
    holders["from_file"] = {"type": "string", "description": "in place of `from`: a YAML file that holds the list"}
    holders["pick"] = _properties(keys_in(BankKeys))["pick"]
    section, sheet = _properties(keys_in(SectionKeys)), _properties(keys_in(SheetKeys))
    section["problems"] |= problems
    sheet["problems"] |= problems
    sheet["sections"] |= {"items": _closed(section)}
    sheet["defaults"] |= _closed(every_input)
    head = _properties(keys_in(HeadKeys))

    def by_kind(more_keys: Iterable[str]) -> list[Schema]:
        """A stem's keys are for the entries in it, whose kinds may differ."""
        keys = {name: [*inputs, *common] for name, inputs in own.items()} | {n: [*k] for n, k in authored.items()}
        return [
            {
                "if": _is_of(name) | {"not": _has(*holders)},
                "then": {"allOf": [_ref(name), _only([*known, *more_keys])]},
            }
            for name, known in keys.items()
        ] + [{"if": _is_of("formula"), "then": {"properties": calculation}}]

    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A spec for worked: one problem, or a sheet of them",
        "type": "object",
        "properties": {"kind": common["kind"], **head},
        "if": _has("kind", "question", *holders),
        "then": {"properties": common | holders, "allOf": by_kind(head)},
        "else": _closed(sheet) | _has("problems", "sections"),
        "definitions": {
            "problem": {
                "type": "object",
                "properties": common | holders,
                "allOf": by_kind([]),
                # An author's givens may stand as keys, under any names.
                "if": {"required": ["kind"], "properties": {"kind": {"anyOf": [_name(["formula"]), _A_FILE]}}},
                "else": _only([*every_input, *holders]),
            },
            "range": _closed(dict.fromkeys(["from", "to", "step"], _SCALAR)) | {"minProperties": 2},
            "one_of": _closed({"one_of": {"type": "array", "minItems": 1}}) | {"minProperties": 1},
            **{name: {"properties": properties} for name, properties in (own | authored).items()},
        },
    }


def _of_kind(kind: Kind[Any]) -> dict[str, Schema]:
    named = {"find": [goal.name for goal in kind.goals], "showing": list(kind.showing)}
    inputs = _properties(keys_in(kind.inputs), is_drawn=True)
    if "sentence" in inputs:
        inputs["sentences"] = {"description": "in place of `sentence`: several, each of which is a part"}
    return inputs | {
        # As text, the names may be a list with commas.
        key: {"anyOf": [{"type": "array", "items": _name(names)}, _name(names), {"type": "string", "pattern": ",|^$"}]}
        for key, names in named.items()
        if names
    }


def _properties(keys: Iterable[Key], *, is_drawn: bool = False) -> dict[str, Schema]:
    return {
        key.name: {"description": key.description + (f" (default: {key.default})" if key.default else "")}
        | _loosened(key.shape, is_drawn and not key.file_of)
        for key in keys
    }


def _loosened(shape: Schema, is_drawn: bool) -> Schema:
    """pydantic's shape of a value, as it may be typed."""
    forms: list[Schema] = []
    for form in _forms(shape):
        if "enum" in form:
            forms += _name(list(map(str, form["enum"])), form.get("other_names", []))["anyOf"]
        elif form.get("type") == "array":
            forms.append({"type": "array", "items": _loosened(form.get("items", {}), is_drawn)})
        elif form.get("type") == "object":
            values = form.get("additionalProperties")
            values = _loosened(values if isinstance(values, dict) else {}, is_drawn)
            forms.append({"type": "object", "additionalProperties": values})
        elif "type" not in form:
            return {}
        elif form["type"] == "boolean":
            forms.append({"type": ["boolean", "string", "integer"]})
        elif form["type"] != "null" and _SCALAR not in forms:
            forms.append(_SCALAR)
    forms += [_ref("range"), _ref("one_of")] if is_drawn else []
    return dict(forms[0]) if len(forms) == 1 else {"anyOf": forms}


def _forms(shape: Schema) -> list[Schema]:
    if "anyOf" in shape:
        return [form for part in shape["anyOf"] for form in _forms(part)]
    return [shape | {"enum": [shape["const"]]} if "const" in shape else shape]


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _pattern(names: Iterable[str]) -> str:
    """Any of the names, spelt in any way that `normal_name` allows. A schema's patterns have no flag for case."""

    def either_case(match: re.Match[str]) -> str:
        return f"[{match[0]}{match[0].upper()}]"

    spellings = (re.sub(r"[^\W\d]", either_case, normal_name(name)).replace("-", _BETWEEN_WORDS) for name in names)
    return f"^({'|'.join(dict.fromkeys(spellings))})$"


def _name(names: Sequence[str], others: Iterable[str] = ()) -> Schema:
    """The usual names are offered, and the rest are accepted."""
    known = [*names, *others]
    converted = [int(name) for name in known if name.isdigit()] + ([None] if "null" in known else [])
    converted += ([False] if {"no", "off", "false"} & {*known} else []) + (
        [True] if {"yes", "on", "true"} & {*known} else []
    )
    forms: list[Schema] = [{"enum": list(names)}, {"type": "string", "pattern": _pattern(known)}]
    return {"anyOf": forms + ([{"enum": converted, "doNotSuggest": True}] if converted else [])}


def _only(keys: Iterable[str]) -> Schema:
    return {"patternProperties": {_pattern([*keys, "<<"]): True}, "additionalProperties": False}


def _closed(properties: Mapping[str, Schema]) -> Schema:
    return {"type": "object", "properties": properties} | _only(properties)


def _has(*keys: str) -> Schema:
    return {"not": {"propertyNames": {"not": {"pattern": _pattern(keys)}}}}


def _is_of(kind: str) -> Schema:
    names = [kind, *(other for other, name in (OTHER_NAMES | OTHER_OWN_NAMES).items() if name == kind)]
    return {"required": ["kind"], "properties": {"kind": {"type": "string", "pattern": _pattern(names)}}}
