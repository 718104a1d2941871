"""The rows of a CSV file or a workbook, as text."""

import csv
import io
import re
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from worked.errors import Refusal
from worked.spec.source import read_text, tidy

_QUOTED = re.compile(r'(?<![^,;\t|\n]) *"(?:[^"]|"")*+("(?= *(?:[,;\t|\n]|$)))?')


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm")


def read_tables(path: Path) -> list[list[Row]]:
    """Each worksheet, or the text as each separator would cut it. Empty rows are left out."""
    tables = _workbook(path) if is_workbook(path) else _separated(path)
    return [[row for row in rows if any(row.cells)] for rows in tables]


def _separated(path: Path) -> list[list[Row]]:
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise Refusal(f"a {path.suffix} file cannot be read; save it as .xlsx or .csv")
    text = read_text(path)
    # A quote that is never closed would swallow the rows below it.
    if unclosed := next((cell for cell in _QUOTED.finditer(text) if not cell[1] and "\n" in cell[0]), None):
        line = text.count("\n", 0, unclosed.start()) + 1
        raise Refusal("a quotation mark is opened here and not closed; close it, or delete it", line=line)
    try:
        readers = [csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True) for mark in ",;\t|"]
        return [[Row(rows.line_num, list(map(_trimmed, row))) for row in rows] for rows in readers]
    except csv.Error as error:
        raise Refusal(f"this is not a CSV file ({error}); save it again as CSV") from None


def _workbook(path: Path) -> list[list[Row]]:
    from openpyxl import load_workbook

    try:
        with closing(load_workbook(path, read_only=True, data_only=True)) as book:
            return [_worksheet(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"]
    except Exception as error:  # a damaged file raises errors of many kinds
        raise Refusal(f"this workbook cannot be read ({error}); save it again as .xlsx") from None


def _worksheet(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # one formatted cell far away would make every row up to it as wide
    filled = ((line, row) for line, row in enumerate(sheet.rows, 1) if any(cell.value is not None for cell in row))
    return [Row(line, list(map(_as_shown, row))) for line, row in filled]


def _as_shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, int | float) and value == int(value):
        return str(int(value)).zfill(len(cell.number_format) if set(cell.number_format) == {"0"} else 0)
    return "" if value is None else _trimmed(tidy(str(value)))


def _trimmed(cell: str) -> str:
    return " ".join(cell.replace("\0", "").split())
