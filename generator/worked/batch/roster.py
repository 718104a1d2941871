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
    f"(student|candidate){_NUMBER}|idnumber|idno|sisuserid|orgdefinedid|usn|prn|sid",
    f"(student|university|exam|class)?(roll|hallticket|seat|admission){_NUMBER}?",
    "id",
    "userid|username|netid|login|sisloginid",
    "email(address|id)?",
]
_NAME = re.compile("(student|students|candidate|candidates|full)?name|nameof(the)?(student|candidate)|student")
_NAME_PARTS = [re.compile(pattern) for pattern in ("(first|given|fore)names?", "middlenames?", "(last|family|sur)name")]
_FOOTER = re.compile(
    r"(total|grand total|count|generated|printed|exported|page \d|end of|signature|notes?)\b.*|#(?!\d+$).*", re.I
)
_SUBHEADING = re.compile(r"(section|batch|group|class|slot|branch|programme|program|faculty|instructor)[ :].*", re.I)
_CANVAS_ROWS = ("Points Possible", "Student, Test")
_QUOTED = re.compile(r'(?<![^,;\t|\n]) *"(?:[^"]|"")*+("(?= *(?:[,;\t|\n]|$)))?')
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)

Rows = list[tuple[int, list[str]]]  # each with its line


class _Columns(NamedTuple):
    row: int
    id: int
    names: list[int]
    rank: int = 0  # of the likeliest id heading in the row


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
    # A quote that is never closed would swallow the students below it.
    if unclosed := next((cell for cell in _QUOTED.finditer(text) if not cell[1] and "\n" in cell[0]), None):
        line = text.count("\n", 0, unclosed.start()) + 1
        raise WorkedError(f"{path}:{line}: a quotation mark is opened here and not closed; close it, or delete it")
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


def _headed_by(rows: Rows, index: int) -> _Columns | None:
    headings = _headings(rows[index][1])
    ids = [
        (column, rank)
        for rank, pattern in enumerate(_ID_HEADINGS)
        for column, text in enumerate(headings)
        if re.fullmatch(pattern, text)
    ]
    if not ids:
        return None
    # Moodle exports `ID number` even where nobody has one.
    filled = (column for column, _ in ids if any(any(cells[column : column + 1]) for _, cells in rows[index + 1 :]))
    whole = [column for column, text in enumerate(headings) if _NAME.fullmatch(text)][:1]
    parts = [column for part in _NAME_PARTS for column, text in enumerate(headings) if part.fullmatch(text)]
    return _Columns(index, next(filled, ids[0][0]), parts if len(parts) > 1 else whole + parts, ids[0][1])


def _columns(rows: Rows) -> _Columns | None:
    found = [columns for index in range(len(rows)) if (columns := _headed_by(rows, index))]
    if found:  # a title row may say `ID` or `Email` too
        return min(found, key=lambda columns: (not columns.names, columns.rank))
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
        # Exports guard leading zeros as ="007", '007 or #007.
        number = re.sub(r'^="(.*)"$|^[\'#]', r"\1", padded[columns.id])
        name = " ".join(filter(None, (padded[column] for column in columns.names)))
        first, *others = [cell for cell in cells if cell] or [""]
        is_footer = _FOOTER.fullmatch(first) and (not name or not number or name.isdigit())
        is_remark = is_footer or name in _CANVAS_ROWS or (_SUBHEADING.fullmatch(first) and not others)
        if (number or name) and number != heading[columns.id] and not is_remark:
            yield line, Student(number, name)
