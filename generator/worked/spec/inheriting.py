"""The keys that an entry takes from the stems above it, and from the sheet's defaults."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from worked.errors import KeyPath
from worked.spec.validation import usual_name

DEFAULTS: KeyPath = ("defaults",)


class Layer(NamedTuple):
    values: Mapping[str, Any]
    path: KeyPath


def inherited(key: str, layers: Sequence[Layer]) -> tuple[Any, KeyPath]:
    """The nearest value, and the layer that has it."""
    found = (
        (value, path) for values, path in layers for typed, value in values.items() if usual_name(typed, [key]) == key
    )
    return next(found, (None, ()))


def gathered(
    layers: Sequence[Layer], known: Collection[str], rivals: Sequence[Collection[str]] = ()
) -> tuple[dict[str, Any], dict[str, KeyPath]]:
    """Each known key's value and place. The first layer is the entry's own, and the nearer of two wins.

    A key also sets aside its `rivals` in the layers behind it, as `counts` does a `corpus`. Tags add up.
    """
    values: dict[str, Any] = {}
    origins: dict[str, KeyPath] = {}
    for typed_values, path in layers:
        taken = {*values, *(key for keys in rivals if not values.keys().isdisjoint(keys) for key in keys)}
        for typed, value in typed_values.items():
            key = usual_name(typed, known)
            if key in known and key not in taken and key not in values:
                values[key], origins[key] = value, (*path, typed)
            elif key == "tags" and isinstance(value, dict) and isinstance(values[key], dict):
                own = {name.casefold() for name in values[key]}
                values[key] = {name: tag for name, tag in value.items() if name.casefold() not in own} | values[key]
    return values, origins
