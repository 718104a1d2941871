"""The keys of a formula problem: its givens, and its method as the author typed it."""

import re
from fractions import Fraction
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainValidator

from worked.kit import Model, Refusal, is_unknown, normal_name, reader
from worked.kit.maths import MOST_ENTRIES, Shape, read_number

LONGEST_LIST = 100
UNKNOWN = "unknown"

Given = Fraction | str | list[Fraction] | list[list[Fraction]]


def read_given(typed: object) -> Given:
    if isinstance(typed, str):
        return UNKNOWN if is_unknown(typed) else read_number(typed)
    if not (isinstance(typed, list) and typed):
        raise Refusal("expected a number, `unknown`, a list such as [1, 2], or a matrix such as [[1, 2], [3, 4]]")
    rows = typed if all(isinstance(row, list) for row in typed) else [[entry] for entry in typed]
    if len({len(row) for row in rows}) > 1 or not rows[0]:
        sizes = " and ".join(map(str, dict.fromkeys(map(len, rows))))
        raise Refusal(f"the rows of a matrix must be of one size, but these have {sizes} entries; mend them")
    if max(len(rows), len(rows[0])) > LONGEST_LIST or len(rows) * len(rows[0]) > MOST_ENTRIES:
        raise Refusal(f"a list is past the limit of {LONGEST_LIST} entries, or a matrix of {MOST_ENTRIES}; shorten it")
    if not all(isinstance(entry, str) and not is_unknown(entry) for row in rows for entry in row):
        raise Refusal("a list or a matrix holds only numbers; make an unknown a given, and list it in the formula")
    numbers = [list(map(read_number, row)) for row in rows]
    return numbers if numbers[0][1:] else [row[0] for row in numbers]


def shape_of(given: Given) -> Shape:
    if not isinstance(given, list):
        return ()
    return (len(given), len(given[0])) if isinstance(given[0], list) else (len(given),)


class Inputs(Model):
    given: dict[str, Annotated[Given, PlainValidator(read_given, json_schema_input_type=Any)]] = Field(
        {}, description="each name's number, list or matrix, or `unknown`"
    )
    such_that: dict[str, Annotated[Fraction, reader(read_number, numeric=True)]] = Field(
        {}, description="a step's name and its value, from which to find the one given that is `unknown`"
    )


def _entry(typed: object) -> object:
    """A formula alone stands for its step or its mistake."""
    if isinstance(typed, dict):
        return {normal_name(key): value for key, value in typed.items()}
    return {"formula": typed} if isinstance(typed, str) else typed


def _one_or_more(typed: object) -> object:
    return typed if isinstance(typed, list) else [typed]


def _symbol(typed: object) -> object:
    """`$c^*$, the adjusted count`, either half alone, or a list of the two."""
    if isinstance(typed, list) and len(typed) == 2:
        return dict(zip(("latex", "meaning"), typed, strict=True))
    if not isinstance(typed, str):
        return _entry(typed)
    if match := re.fullmatch(r"\$([^$]+)\$\s*(?:[,:]\s*(.*))?", typed.strip(), re.S):
        return {"latex": match[1], "meaning": match[2] or ""}
    return {
        "latex"
        if len(typed) == 1 or ("$" not in typed and re.search(r"[\\^_(]", typed.partition(" ")[0]))
        else "meaning": typed
    }


class TypedMistake(Model):
    formula: str
    because: str = ""
    name: str = ""


class TypedStep(Model):
    formula: str
    title: str = ""
    why: str = ""
    mistakes: Annotated[
        list[Annotated[TypedMistake, BeforeValidator(_entry)]], BeforeValidator(_one_or_more), Field(max_length=20)
    ] = Field([])


class TypedSymbol(Model):
    latex: str = ""
    meaning: str = ""


class Method(Model):
    steps: list[Annotated[TypedStep, BeforeValidator(_entry, json_schema_input_type=Any)]] = Field(
        min_length=1,
        max_length=50,
        description="each with a `formula` such as V = k * N^b, and any `title`, `why` and `mistakes`",
    )
    symbols: dict[str, Annotated[TypedSymbol, BeforeValidator(_symbol, json_schema_input_type=Any)]] = Field(
        {}, description="a name's `latex` and `meaning`, such as {V: {meaning: the vocabulary size}}"
    )
    require: Annotated[list[str], BeforeValidator(_one_or_more, json_schema_input_type=list[str] | str)] = Field(
        [], description="conditions such as V < N; a draw or a solution that fails one is not used"
    )


EXAMPLE = """\
question: A corpus has {{ N }} tokens. Estimate its vocabulary by Heaps' law, and the tokens for each type.
given:
  N: {from: 100000, to: 1000000, step: 100000}
  k: 44
  b: 0.5
symbols:
  V: the vocabulary size
  r: the tokens for each type
steps:
  - title: Apply Heaps' law
    formula: V = k * N^b
    why: The vocabulary grows as a power of the corpus.
    mistakes:
      - formula: k * N * b
        because: The exponent is a power, not a factor.
  - title: Divide tokens by types
    formula: r = N / V
require: [V < N]
find: [V, r]
"""
