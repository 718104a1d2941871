"""Typed data from a mapping, with pydantic's complaints put into the author's terms."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from worked.errors import Fault, KeyPath, Refusal, closest, nearest, quoted
from worked.kit.fields import Model, normal_name
from worked.spec.source import Source, under

M = TypeVar("M", bound=Model)

_MOST_FAULTS = 200
# What textbooks call an input, where spelling would point to the wrong key or to none.
_CALLED = {
    "discount": ("d", "delta"),
    "weights": ("lambda", "lambdas", "λ"),
    "order": ("n", "ngram", "n-gram"),
    "V": ("vocab", "vocabulary", "vocab-size", "vocabulary-size", "types"),
    "N": ("tokens",),
    "grammar": ("rules", "cfg", "pcfg"),
    "n_best": ("n", "k", "top"),
    "marks": ("points",),
}
_EXPECTED = {
    "string_type": "text; put it in single quotes if it has a colon or starts with a bracket",
    "list_type": "a list, such as [a, b]",
    "dict_type": "a mapping, such as {a: 1, b: 2}",
    "model_type": "a mapping of keys to values",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
    "too_short": "at least one item",
    "string_too_short": "some text",
}


def usual_name(typed: str, names: Collection[str]) -> str:
    """The name that was meant, whatever its letter case and however its words are joined."""
    return typed if typed in names else _spellings(tuple(names)).get(normal_name(typed), typed)


@cache
def _spellings(names: tuple[str, ...]) -> dict[str, str]:
    return {normal_name(name): name for name in reversed(names)}


def respell(data: dict[str, Any], names: Collection[str], path: KeyPath, source: Source) -> None:
    """Give the keys of a mapping their usual spelling, in place."""
    for typed in list(data):
        if (name := usual_name(typed, names)) not in data:
            data[name] = data.pop(typed)
            source.move((*path, typed), (*path, name), data[name])


def unknown_keys(data: Iterable[str], names: Collection[str], owner: str) -> list[Fault]:
    def fault(key: str) -> Fault:
        if (name := usual_name(key, names)) in names:
            return Fault(f"{quoted(key)} and {quoted(name)} are the same key; keep one", key)
        meant = next((name for name in names if normal_name(key) in _CALLED.get(name, ())), key)
        message, close = f"{owner} has no key {quoted(key)}; {nearest(meant, names)}", closest(meant, names)
        return Fault(message, key, code="misspelt-key" if close else "wrong", meant=close)

    return [fault(key) for key in islice((key for key in data if key not in names), _MOST_FAULTS)]


def validated(model: type[M], data: Mapping[str, Any]) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise Refusal([fault for details in error.errors() for fault in _faults(details, model)]) from None


def salvaged(model: type[M], data: Mapping[str, Any], **stand_ins: Any) -> tuple[M, list[Fault]]:
    """The keys that are sound, so that one fault neither hides nor causes others, and the faults of the rest."""
    try:
        return validated(model, data), []
    except Refusal as refusal:
        unsound = {fault.path[0] for fault in refusal.faults}
        kept = {key: stand_ins[key] if key in unsound else data[key] for key in data.keys() - (unsound - {*stand_ins})}
        return validated(model, kept), refusal.faults


def faults_alone(model: type[Model], data: Mapping[str, Any]) -> list[Fault]:
    """What is wrong with each of these values, whatever the other inputs come to be."""
    try:
        validated(model, {**data, "": ""})  # a key that no model has keeps it from judging them together
    except Refusal as refusal:
        return [fault for fault in refusal.faults if fault.path and fault.path[0] in data]
    return []


def missing(model: type[Model], path: KeyPath) -> Fault:
    meaning = model.model_fields[str(path[0])].description if len(path) == 1 else None
    return Fault(f"{path[-1]} is missing; add it" + (f" ({meaning})" if meaning else ""), path)


def no_value(path: KeyPath) -> Fault:
    return Fault(f"{quoted(path[-1])} has no value; give it one after the colon, or delete it", path)


def _faults(details: ErrorDetails, model: type[Model]) -> Iterator[Fault]:
    path = tuple(key for key in details["loc"] if key != "[key]")
    name = str(path[0]) if path else ""
    cause = details.get("ctx", {}).get("error")
    if path and details["input"] == "" and isinstance(details["loc"][-1], str) and details["loc"] == path:
        yield no_value(path)
    elif isinstance(cause, Refusal):
        for fault in under(path, cause.faults):
            yield Fault(f"{name}: {fault.message}" if name else fault.message, fault.at, fault.line, fault.code)
    elif cause is not None:
        raise cause
    elif details["type"] == "missing":
        yield missing(model, path)
    elif details["type"] == "literal_error":
        allowed = re.findall(r"'([^']*)'", details["ctx"]["expected"])
        yield Fault(f"{name} cannot be {quoted(details['input'])}; {nearest(str(details['input']), allowed)}", path)
    elif details["type"] == "extra_forbidden":
        yield Fault(f"{name} has no key {quoted(path[-1])}; remove it", path)
    else:
        expected = _EXPECTED.get(details["type"])
        message = f"{name}: expected {expected}" if expected else f"{name}: {details['msg'].lower()}"
        yield Fault(message, path, code="other-shape" if details["type"].endswith("_type") else "wrong")
