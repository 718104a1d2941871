"""A spec that is given as Python data, as the text that a file would hold."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from random import Random
from typing import Any

from worked.errors import KeyPath, WorkedError
from worked.spec.ranges import as_typed
from worked.spec.source import MOST_DEPTH, Place, Source, tidy

_UNUSED = Random(0)  # nothing here is left to chance yet


def read_data(data: Mapping[str, Any], name: str) -> Source:
    source = Source(name)

    def typed(value: Any, path: KeyPath) -> Any:
        if len(path) > MOST_DEPTH:
            raise WorkedError(f"{name}: the nesting is past the limit of {MOST_DEPTH} levels; does it hold itself?")
        if path[-2:-1] == ("problems",):  # there is no line to point at
            source.places[path] = Place(name + "".join(f"[{key!r}]" for key in path), 0)
        if isinstance(value, range) and value:
            first, last = sorted((value[0], value[-1]))
            value = {"from": first, "to": last, "step": abs(value.step)}
        if isinstance(value, Mapping):
            return {_key(key): typed(item, (*path, key)) for key, item in value.items() if item is not None}
        if isinstance(value, Iterable) and not isinstance(value, str | bytes):
            items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
            return [typed(item, (*path, index)) for index, item in enumerate(items)]
        return _text(value)

    source.data = typed(data, ())
    return source


def _key(key: Any) -> str:
    return " ".join(map(_text, key)) if isinstance(key, tuple) else _text(key)


def _text(value: Any) -> str:
    # Python will not print a very long int, and it must reach the reader that names the limit.
    return tidy(str(Decimal(value)) if type(value) is int else as_typed(value, _UNUSED))
