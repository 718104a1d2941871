"""The cells of an xlsx workbook, as they are shown."""

from contextlib import closing
from pathlib import Path
from typing import Any

from worked.errors import Refusal

Worksheet = dict[int, list[str]]  # each row that has something in it, by its number


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm")


def worksheets(path: Path) -> list[Worksheet]:
    from openpyxl import load_workbook

    try:
        with closing(load_workbook(path, read_only=True, data_only=True)) as book:
            return [_worksheet(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"]
    except Exception as error:  # a damaged file raises errors of many kinds
        raise Refusal(f"this workbook cannot be read ({error}); save it again as .xlsx") from None


def _worksheet(sheet: Any) -> Worksheet:
    sheet.reset_dimensions()  # one formatted cell far away would make every row up to it as wide
    filled = ((line, row) for line, row in enumerate(sheet.rows, 1) if any(cell.value is not None for cell in row))
    return {line: list(map(_as_shown, row)) for line, row in filled}


def _as_shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, int | float) and value == int(value):
        return str(int(value)).zfill(len(cell.number_format) if set(cell.number_format) == {"0"} else 0)
    return "" if value is None else " ".join(str(value).split())


def as_text(path: Path) -> str:
    """Its one worksheet as it would be pasted, with each row on the line of its number."""
    if len(filled := [sheet for sheet in worksheets(path) if sheet]) != 1:
        raise Refusal(
            f"{path.name} must have just one worksheet that is filled in; copy the table to a file of its own"
        )
    return "\n".join("\t".join(filled[0].get(line, ())) for line in range(1, max(filled[0]) + 1))
