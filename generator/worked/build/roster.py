"""A class: lettered sets, or the students in a registrar's CSV or xlsx file."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import count, islice, product
from pathlib import Path
from string import ascii_uppercase
from typing import Any, NamedTuple

from worked.document.sheet import Student
from worked.errors import Refusal, WorkedError, quoted
from worked.spec.source import read_text, tidy

_NUMBER = "(no|num|number|id|code)"
# The likeliest first. A serial number (S.No) is not among them: it changes when a student is added.
_ID_HEADINGS = [
    f"(student|university|exam)?(reg|regn|regd|register|registration|enroll?ment|matric|matriculation){_NUMBER}?",
    f"(student|candidate){_NUMBER}|idnumber|idno|sisuserid|usn|prn|sid",
    f"(student|university|exam|class)?(roll|hallticket|seat|admission){_NUMBER}?",
    "id",
    "userid|username|netid|login",
]
_NAME = re.compile("(student|students|candidate|candidates|full)?name|nameof(the)?(student|candidate)|student")
_NAME_PARTS = [re.compile(pattern) for pattern in ("(first|given|fore)names?", "middlenames?", "(last|family|sur)name")]
_FOOTER = re.compile(
    r"(total|grand total|count|generated|printed|exported|page \d|end of|signature|notes?)\b.*|#.*", re.I
)
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)

Rows = list[tuple[int, list[str]]]  # each with its line


class _Columns(NamedTuple):
    row: int
    id: int
    names: list[int]


def lettered_sets(size: int) -> list[Student]:
    names = ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))
    return [Student(name, is_set=True) for name in islice(names, size)]


def file_stem(student: Student) -> str:
    """The id as a name that every system takes for a plain file: `21/CS/007` is `21-CS-007`."""
    stem = re.sub(r'[\x00-\x20<>:"/\\|?*]+', "-", student.id).strip("-.")
    stem = stem.encode()[:150].decode(errors="ignore")
    return f"_{stem}" if not stem or _RESERVED.fullmatch(stem) else stem


def read_roster(path: Path) -> list[Student]:
    try:
        tables = _workbook(path) if path.suffix.lower() in (".xlsx", ".xlsm") else _separated(path)
    except Refusal as refusal:
        raise WorkedError(f"{path}:1: {refusal}") from None
    headed = [(rows, columns) for rows in tables if (columns := _columns(rows))]
    if not headed:
        raise WorkedError(f"{path}:1: no column of student ids was found; head it 'id', 'Roll No' or 'Reg No'")
    if path.suffix.lower().startswith(".xls") and len(headed) > 1:
        raise WorkedError(f"{path}:1: more than one worksheet lists students; keep one, or join them")
    # Of the separators that show a heading, the right one gives it the most columns.
    rows, columns = max(headed, key=lambda table: len(table[0][table[1].row][1]))
    students: dict[str, tuple[int, Student]] = {}
    messages = []
    for line, student in _students(rows, columns):
        first_line, first = students.setdefault(file_stem(student).casefold(), (line, student))
        if not student.id:
            messages.append(f"{path}:{line}: {quoted(student.name)} has no id; add it, or delete the row")
        elif re.fullmatch(r"\d[.,]\d+E\+\d+", student.id, re.I):
            messages.append(f"{path}:{line}: a spreadsheet has rounded the id {student.id}; format the column as text")
        elif first_line != line:
            clash = "is also" if first.id == student.id else f"would share its file with {quoted(first.id)}"
            messages.append(f"{path}:{line}: the id {quoted(student.id)} {clash} on line {first_line}; change one")
    if messages or not students:
        raise WorkedError(*messages or [f"{path}:1: there is no student below the heading"])
    return [student for _, student in students.values()]


def _separated(path: Path) -> list[Rows]:
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise Refusal(f"a {path.suffix} file cannot be read; save it as .xlsx or .csv")
    text = read_text(path)
    try:
        readers = [csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True) for mark in ",;\t|"]
        return [[(reader.line_num, [" ".join(cell.split()) for cell in row]) for row in reader] for reader in readers]
    except csv.Error as error:
        raise Refusal(f"this is not a CSV file ({error}); save it again as CSV") from None


def _workbook(path: Path) -> list[Rows]:
    from openpyxl import load_workbook

    try:
        book = load_workbook(path, data_only=True)
    except Exception as error:  # a damaged file raises errors of many kinds
        raise Refusal(f"this workbook cannot be read ({error}); save it again as .xlsx") from None
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return [[(line, list(map(_as_shown, row))) for line, row in enumerate(sheet.iter_rows(), 1)] for sheet in sheets]


def _as_shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, int | float) and value == int(value):
        return str(int(value)).zfill(len(cell.number_format) if set(cell.number_format) == {"0"} else 0)
    return "" if value is None else " ".join(tidy(str(value)).split())


def _headings(cells: Sequence[str]) -> list[str]:
    return [re.sub(r"\(.*\)|[\W_]", "", cell.casefold().replace("#", "no")) for cell in cells]


def _columns(rows: Rows) -> _Columns | None:
    for index, (_, cells) in enumerate(rows):
        headings = _headings(cells)
        ids = [
            column for pattern in _ID_HEADINGS for column, text in enumerate(headings) if re.fullmatch(pattern, text)
        ]
        if ids:
            whole = [column for column, text in enumerate(headings) if _NAME.fullmatch(text)][:1]
            parts = [column for part in _NAME_PARTS for column, text in enumerate(headings) if part.fullmatch(text)]
            return _Columns(index, ids[0], parts if len(parts) > 1 else whole + parts)
    # A bare list of ids needs no heading.
    filled = [cells for _, cells in rows if any(cells)]
    if filled and all(len(cells) == 1 and re.fullmatch(r"[\w/.-]*\d[\w/.-]*", cells[0]) for cells in filled):
        rows.insert(0, (0, ["id"]))
        return _Columns(0, 0, [])
    return None


def _students(rows: Rows, columns: _Columns) -> Iterator[tuple[int, Student]]:
    heading = rows[columns.row][1]
    for line, cells in rows[columns.row + 1 :]:
        padded = cells + [""] * len(heading)
        # Exports guard leading zeros as ="007" or '007.
        number = re.sub(r'^="(.*)"$|^\'', r"\1", padded[columns.id])
        name = " ".join(filter(None, (padded[column] for column in columns.names)))
        is_footer = _FOOTER.fullmatch(next(filter(None, cells), "")) and (not name or not number or name.isdigit())
        if (number or name) and number != heading[columns.id] and not is_footer:
            yield line, Student(number, name)
