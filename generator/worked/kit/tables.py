"""A table of numbers with named rows and columns, as a mapping or as it is pasted."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any

from pydantic import GetPydanticSchema
from pydantic_core import core_schema

from worked.errors import Fault, Refusal, quoted
from worked.maths.numbers import plain_decimal, value_of
from worked.maths.typed import read_number

MOST_CELLS = 200_000

Numbers = dict[str, dict[str, Fraction]]  # by row and then column. A cell that is absent is 0
_Line = tuple[int, list[str]]

_IS_DRAWING = re.compile(r"[\s|:+=_-]*|\s*```.*").fullmatch  # Markdown's rules and fences
_IS_A_TOTAL = re.compile("Total|TOTAL|Sum|SUM|Σ").fullmatch
_CONDITIONAL = re.compile(r"(?:[Pp] ?\()?\s*(\S+?)\s*\|\s*(\S+?)\s*\)?").fullmatch
_STARTS_A_NUMBER = re.compile(r"\W*\d").match
_ESCAPE = re.compile(r"\\(?=[!-/:-@\[-`{-~])")  # Markdown's
_ABSENT = ("", "-", "–", "—")


class Conditionals(Numbers):
    """A table that was typed as entries such as `P(V | N)`, so its rows are known to be what is given."""


def read_table(typed: object) -> Numbers:
    """Rows of a mapping, entries such as `P(V | N): 0.3`, or a block of text under a header."""
    if isinstance(typed, dict) and typed:
        table = _from_mapping(typed)
    elif isinstance(typed, str) and typed.strip():
        table = _from_text(typed)
    else:
        raise Refusal("expected a table: a mapping of rows, such as {N: {V: 0.3}}, or lines of text after a |")
    table = transposed(_without_totals(transposed(_without_totals(table))))
    return Conditionals(table) if isinstance(typed, dict) and any(map(_CONDITIONAL, typed)) else table


def transposed(table: Numbers) -> Numbers:
    """It is whole, with 0 in each cell that was absent."""
    columns = dict.fromkeys(column for row in table.values() for column in row)
    if len(columns) * len(table) > MOST_CELLS:
        raise Refusal(f"the table is past the limit of {MOST_CELLS:,} cells; use a part of it")
    return {column: {name: row.get(column, Fraction(0)) for name, row in table.items()} for column in columns}


def _number(typed: object) -> Fraction:
    if not isinstance(typed, str):
        raise Refusal("expected one number here")
    return Fraction(0) if typed in _ABSENT else read_number(typed)


def _from_mapping(typed: Mapping[str, Any]) -> Numbers:
    table: Numbers = {}
    for key, row in typed.items():
        cells: list[tuple[tuple[str, ...], str, str, object]]
        if isinstance(row, dict):
            cells = [((key, column), key, column, number) for column, number in row.items()]
        elif given := _CONDITIONAL(key):
            cells = [((key,), given[2], given[1], row)]
        else:
            raise Refusal(f"{quoted(key)} needs a row such as {{V: 0.3}}, or write it like P(V | N)", (key,))
        for path, name, column, number in cells:
            try:
                if column in table.setdefault(name, {}):
                    raise Refusal("this cell is given twice; keep one")
                table[name][column] = _number(number)
            except Refusal as refusal:
                raise Refusal(str(refusal), path) from None
    return table


def _from_text(typed: str) -> Numbers:
    """The first separator and header under which every cell below is a number. What stands above is a title."""
    lines = [(number, line) for number, line in enumerate(typed.split("\n"), 1) if not _IS_DRAWING(line)]
    faults: list[Fault] = []
    for separator in "\t|;, ":
        rows = [(number, cells) for number, line in lines if any(cells := _cells(line, separator))]
        if len(rows) < 2 or len(rows[-1][1]) < 2:
            continue
        for header in _headers(rows):
            try:
                return _under(rows[header], rows[header + 1 :], is_spaced=separator == " ")
            except Refusal as refusal:
                faults += refusal.faults
    # The reading that got furthest is likeliest to be the one that was meant.
    raise Refusal(
        [max(faults, key=lambda fault: fault.line or 0)]
        if faults
        else "this is not a table; name the columns on the first line, and start each row below with its name"
    )


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.split()
    if separator == "|":
        cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
        return [cell.strip("*`") or cell for cell in (_ESCAPE.sub("", cell).strip() for cell in cells)]
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator))]


def _headers(rows: Sequence[_Line]) -> Iterator[int]:
    """Each line down to the first that is as wide as the table and has numbers under it."""
    for place, (_, cells) in enumerate(rows[:-1]):
        if sum(map(bool, cells)) > 1 or len(rows[-1][1]) == 2:
            yield place
        if len(cells) >= len(rows[-1][1]) - 1 and any(map(_STARTS_A_NUMBER, rows[place + 1][1][1:])):
            return


def _under(header: _Line, rows: Sequence[_Line], *, is_spaced: bool) -> Numbers:
    width = max(len(cells) for _, cells in rows)
    line, names = header
    columns = names[-(width - 1) :] if is_spaced or len(names) < width else names[1:]
    if len(columns) < width - 1 or len(set(filter(None, columns))) < len(list(filter(None, columns))):
        raise Refusal("each column needs a name of its own in the header; check it", line=line)
    table: Numbers = {}
    for line, (name, *cells) in rows:
        try:
            if is_spaced and len(cells) != len(columns):
                raise Refusal(f"{quoted(name)} has {len(cells)} numbers for {len(columns)} columns; write 0 in a gap")
            if (
                not name
                or name in table
                or any(cell for column, cell in zip(columns, cells, strict=False) if not column)
            ):
                raise Refusal("each row and column needs a name of its own; check this row")
            table[name] = {column: _number(cell) for column, cell in zip(columns, cells, strict=False) if column}
        except Refusal as refusal:
            raise Refusal(str(refusal), line=line) from None
    return table


def _without_totals(table: Numbers) -> Numbers:
    *names, last = table or [""]
    if not (names and _IS_A_TOTAL(last)):
        return table
    for column, stated in table[last].items():
        found = sum((table[name].get(column, Fraction(0)) for name in names), Fraction(0))
        allowed = 0 if found.denominator == 1 else Fraction(len(names), 200)  # for rounding
        if stated and abs(found - stated) > allowed:
            said = (
                f"{quoted(column)} adds up to {plain_decimal(value_of(found))}, not {plain_decimal(value_of(stated))}"
            )
            raise Refusal(f"{said}; check its numbers, or its total")
    return {name: table[name] for name in names}


_TYPED = core_schema.union_schema([core_schema.str_schema(), core_schema.dict_schema()])
NumberTable = Annotated[
    Numbers,
    GetPydanticSchema(
        lambda *_: core_schema.no_info_plain_validator_function(read_table, json_schema_input_schema=_TYPED)
    ),
]
