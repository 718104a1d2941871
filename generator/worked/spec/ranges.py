"""Inputs that are left to chance: `{from: 1, to: 9}` and `{one_of: [...]}`."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from random import Random
from typing import Any

from worked.errors import KeyPath, Refusal
from worked.kit.fields import normal_name
from worked.maths.numbers import value_of, whole_decimal
from worked.maths.typed import read_number


@dataclass(frozen=True)
class Range:
    first: Fraction
    step: Fraction
    size: int


@dataclass(frozen=True)
class OneOf:
    options: tuple[Any, ...]


def with_chances(typed: Any, path: KeyPath, *, is_table: bool = False) -> Any:
    """The value with its ranges read. A table of words may itself have the keys `from` and `to`."""
    if isinstance(typed, list):
        return [with_chances(item, (*path, index), is_table=is_table) for index, item in enumerate(typed)]
    if not isinstance(typed, dict):
        return typed
    named = {normal_name(key): value for key, value in typed.items()} if len(typed) <= 3 else {}
    if named.keys() == {"one-of"} and not (is_table and "one of" in typed and isinstance(typed["one of"], str)):
        options = named["one-of"]
        if not isinstance(options, list) or not options:
            raise Refusal("one_of needs a list of values, such as {one_of: [5, 10, 20]}", path)
        return OneOf(tuple(with_chances(option, path, is_table=is_table) for option in options))
    is_entry = len(path) > 1 and {"from", "to"} <= named.keys() <= {"from", "to", "step"}
    if is_entry or (not is_table and named.keys() & {"from", "to", "min", "max", "step"}):
        return _range(named, path)
    return {key: with_chances(value, (*path, key), is_table=is_table) for key, value in typed.items()}


def _range(named: Mapping[str, Any], path: KeyPath) -> Range:
    if named.keys() - {"step"} != {"from", "to"} or not all(isinstance(value, str) for value in named.values()):
        raise Refusal("a range is written {from: 20, to: 200, step: 5}, where step may be left out", path)
    try:
        step = read_number(named.get("step", "1"), count=True)
        first, last = (read_number(named[end], count=step.denominator == 1) for end in ("from", "to"))
    except Refusal as refusal:
        raise Refusal(str(refusal), path) from None
    if step <= 0:
        raise Refusal(f"a range cannot step by {named['step']}; give a step above 0", path)
    if last < first:
        raise Refusal(f"the range runs down from {named['from']} to {named['to']}; swap the two", path)
    if "step" not in named and (first.denominator > 1 or last.denominator > 1):
        raise Refusal("a range of decimals needs a step, such as step: 0.1", path)
    return Range(first, step, (last - first) // step + 1)


def has_chance(value: Any) -> bool:
    if isinstance(value, list | dict):
        return any(map(has_chance, value.values() if isinstance(value, dict) else value))
    return isinstance(value, Range | OneOf)


def choices(value: Any) -> list[Any]:
    """Each value that a `one_of` offers as it stands."""
    return [option for option in value.options if not has_chance(option)] if isinstance(value, OneOf) else []


def as_typed(value: Any, rng: Random) -> Any:
    """Draw what is left to chance, and write every number as the text that a spec would hold."""
    match value:
        case str():
            return value
        case Range(first, step, size):
            return as_typed(first + step * rng.randrange(size), rng)
        case OneOf(options):
            return as_typed(rng.choice(options), rng)
        case bool():
            return str(value).lower()
        case Fraction() if value.denominator > 1 and (decimal := whole_decimal(value_of(value))) is not None:
            return f"{decimal:f}"
        case Mapping():
            return {str(key): as_typed(item, rng) for key, item in value.items()}
        case list() | tuple():
            return [as_typed(item, rng) for item in value]
    return "" if value is None else str(value)


def canonical(value: Any) -> Any:
    """A value as JSON data, the same however it is spaced. Locks hold a hash of this, so it must not change."""
    match value:
        case Range(first, step, size):
            return {"range": [str(first), str(step), size]}
        case OneOf(options):
            return {"one_of": canonical(list(options))}
        case dict():
            return {key: canonical(item) for key, item in value.items()}
        case list():
            return [canonical(item) for item in value]
    return _digest(value)


@lru_cache(maxsize=16)  # many problems may share one large grammar
def _digest(text: str) -> str:
    lines = filter(None, map(" ".join, map(str.split, text.splitlines())))
    return sha256("\n".join(lines).encode(errors="replace")).hexdigest()
