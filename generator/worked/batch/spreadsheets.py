"""The rows of a CSV file or a workbook, as text."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from worked.errors import Refusal
from worked.spec.source import read_text, tidy
from worked.spec.workbooks import is_workbook, worksheets

_QUOTED = re.compile(r'(?<![^,;\t|\n]) *"(?:[^"]|"")*+("(?= *(?:[,;\t|\n]|$)))?')


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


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
    return [
        [Row(line, [_trimmed(tidy(cell)) for cell in row]) for line, row in sheet.items()] for sheet in worksheets(path)
    ]


def _trimmed(cell: str) -> str:
    return " ".join(cell.replace("\0", "").split())
