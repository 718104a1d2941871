"""Typed data from a mapping, with pydantic's complaints put into the author's terms."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from worked.errors import Fault, KeyPath, Refusal, nearest, quoted
from worked.kit.fields import Model, normal_name
from worked.spec.source import Source, under

M = TypeVar("M", bound=Model)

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
    if typed in names:
        return typed
    return next((name for name in names if normal_name(name) == normal_name(typed)), typed)


def respell(data: dict[str, Any], names: Collection[str], path: KeyPath, source: Source) -> None:
    """Give the keys of a mapping their usual spelling, in place."""
    for typed in list(data):
        if (name := usual_name(typed, names)) not in data:
            data[name] = data.pop(typed)
            old = (*path, typed)
            moved = {key: place for key, place in source.places.items() if key[: len(old)] == old}
            source.places |= {(*path, name, *key[len(old) :]): place for key, place in moved.items()}


def unknown_keys(data: Iterable[str], names: Collection[str], owner: str) -> list[Fault]:
    return [Fault(f"{owner} has no key {quoted(key)}; {nearest(key, names)}", key) for key in data if key not in names]


def validated(model: type[M], data: Mapping[str, Any]) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise Refusal([fault for details in error.errors() for fault in _faults(details, model)]) from None


def _faults(details: ErrorDetails, model: type[Model]) -> Iterator[Fault]:
    path = tuple(key for key in details["loc"] if key != "[key]")
    name = str(path[0]) if path else ""
    cause = details.get("ctx", {}).get("error")
    if isinstance(cause, Refusal):
        for fault in under(path, cause.faults):
            yield Fault(f"{name}: {fault.message}" if name else fault.message, fault.at, fault.line)
    elif cause is not None:
        raise cause
    elif details["type"] == "missing":
        meaning = model.model_fields[name].description if len(path) == 1 else None
        yield Fault(f"{path[-1]} is missing; add it" + (f" ({meaning})" if meaning else ""), path)
    elif details["type"] == "literal_error":
        allowed = re.findall(r"'([^']*)'", details["ctx"]["expected"])
        yield Fault(f"{name} cannot be {quoted(details['input'])}; {nearest(str(details['input']), allowed)}", path)
    elif details["type"] == "extra_forbidden":
        yield Fault(f"{name} has no key {quoted(path[-1])}; remove it", path)
    else:
        expected = _EXPECTED.get(details["type"])
        yield Fault(f"{name}: expected {expected}" if expected else f"{name}: {details['msg'].lower()}", path)
