"""The students in a registrar's CSV or xlsx file."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from worked.batch.roster_columns import (
    Columns,
    Layout,
    blocks_under,
    headings_of,
    layout_of,
    looks_like_an_id,
    unguarded,
)
from worked.batch.spreadsheets import Row, read_tables
from worked.document.sheet import Student
from worked.errors import Refusal, WorkedError, quoted
from worked.spec.dealing.students import file_stem
from worked.spec.workbooks import is_workbook

_GROUP = re.compile(r"(section|batch|group|class|slot|branch|programme|program|faculty|instructor)[ :].*", re.I)
_REMARK = re.compile(
    r"((grand |sub)?total|generated|printed|exported|signature|end of|page \d+)([ :].*)?|notes?(:.*)?|[#`~].*"
    rf"|(count|date|points( possible)?|(overall )?average|max(imum)? marks)[ :\d]*|{_GROUP.pattern}",
    re.I,
)
_TEST_STUDENT = {"student, test", "test student"}  # Canvas lists one in every course


class Roster(NamedTuple):
    students: list[Student]
    notes: list[str]  # whatever was not read as it stands


class _Entry(NamedTuple):
    row: Row
    student: Student
    is_doubtful: bool = False
    has_own_id: bool = True  # or else it comes from a later column


def read_roster(path: Path) -> Roster:
    try:
        rows, layout = _table(path)
    except Refusal as refusal:
        raise WorkedError(f"{path}:{refusal.faults[0].line or 1}: {refusal}") from None
    entries = _students(rows, layout)
    faults = [*_faults(entries), *_overlooked(rows, layout, entries)]
    if faults or not entries:
        faults = sorted(faults) or [(1, "there is no student below the heading")]
        raise WorkedError(*(f"{path}:{line}: {message}" for line, message in faults))
    used = {entry.row.line for entry in entries} | {layout.heading.line if layout.heading else 0}
    notes = [(row.line, f"passed over {_shown(row)}") for row in rows if row.line not in used]
    if any(entry.has_own_id for entry in entries):
        borrowing = (entry for entry in entries if not entry.has_own_id)
        notes += [(entry.row.line, f"the id is missing, so {quoted(entry.student.id)} serves") for entry in borrowing]
    return Roster([entry.student for entry in entries], [f"{path}:{line}: {note}" for line, note in sorted(notes)])


def _table(path: Path) -> tuple[list[Row], Layout]:
    found = [(rows, layout) for rows in read_tables(path) if (layout := layout_of(rows))]
    found = [table for table in found if table[1].heading] or found
    if not found:
        raise Refusal("no column of student ids was found; head it 'id', 'Roll No' or 'Reg No'")
    if is_workbook(path) and len(found) > 1:
        raise Refusal("more than one worksheet lists students; keep one, or join them")
    # Of the separators that show a list, the right one gives it the most columns.
    return max(found, key=lambda table: len((table[1].heading or table[0][len(table[0]) // 2]).cells))


def _shown(row: Row) -> str:
    return quoted(", ".join(filter(None, row.cells)))


def _entries(rows: Sequence[Row], layout: Layout) -> Iterator[tuple[_Entry, Columns]]:
    """Whatever stands where a student could. A heading may come again, with other columns."""
    heading, blocks = layout
    headings = set(headings_of(heading)) - {""} if heading else set()
    for row in rows[rows.index(heading) + 1 :] if heading else rows:
        again = blocks_under(row)
        is_named = again and again[0].names and not any(map(looks_like_an_id, row.cells))
        if is_named or (again and headings >= set(headings_of(row)) - {""}):
            blocks = again
            continue
        for block in blocks:
            ids = [unguarded(row.cell(column)) for column in block.ids]
            first, *others = [*filter(None, ids)] or [""]
            student = Student(first, _name([row.cell(column) for column in block.names]), other_ids=tuple(others))
            yield _Entry(row, student, has_own_id=bool(ids[0])), block


def _name(cells: Sequence[str]) -> str:
    """A first name beside the whole name is not repeated."""
    return cells[0] if len(cells) > 1 and cells[1] in cells[0].split()[:-1] else " ".join(filter(None, cells))


def _shape(id: str) -> tuple[bool, bool]:
    return bool(re.search(r"[\d@]", id)), " " in id


def _students(rows: Sequence[Row], layout: Layout) -> list[_Entry]:
    """A row is passed over only if it is plainly no student: it has no id and no name, or it is a remark."""
    found = [(e, block) for e, block in _entries(rows, layout) if re.search(r"[^\W_]", e.student.id + e.student.name)]
    shapes = Counter(_shape(entry.student.id) for entry, _ in found if entry.student.id and not _is_remark(entry))
    usual = {(True, False), *(shape for shape, times in shapes.items() if times == max(shapes.values()))}
    entries = []
    for entry, block in found:
        id, name = entry.student.id, entry.student.name
        is_usual, has_name = bool(id) and _shape(id) in usual, any(map(str.isalpha, name))
        is_someone = is_usual and not _REMARK.fullmatch(name) if has_name else looks_like_an_id(id) and not id.isdigit()
        if name.casefold() in _TEST_STUDENT or (_is_remark(entry) and not is_someone):
            continue
        if is_usual or has_name or " " not in id:
            entries.append(entry._replace(is_doubtful=not (is_usual or has_name) and bool(block.names)))
    return entries


def _is_remark(entry: _Entry) -> bool:
    """By its id or its name. Where it has no name, a label may stand before a figure, as in `Total,45`."""
    student, (first, *others) = entry.student, filter(None, entry.row.cells)
    has_label = not student.name and len(others) <= 1 and not _GROUP.fullmatch(first)
    return any(map(_REMARK.fullmatch, (student.id, student.name, unguarded(first) if has_label else "")))


def _faults(entries: Sequence[_Entry]) -> Iterator[tuple[int, str]]:
    seen: dict[str, _Entry] = {}
    for entry in entries:
        line, student = entry.row.line, entry.student
        first = seen.setdefault(file_stem(student).casefold(), entry)
        if not student.id:
            yield line, f"{quoted(student.name)} has no id; add it, or delete the row"
        elif re.fullmatch(r"\d[.,]\d+E\+\d+", student.id, re.I):
            yield line, f"a spreadsheet has rounded the id {student.id}; format the column as text"
        elif entry.is_doubtful:
            yield line, f"{quoted(student.id)} has no name, and is unlike the other ids; add a name, or delete the row"
        elif first is not entry:
            clash = (
                "is also" if first.student.id == student.id else f"would share its file with {quoted(first.student.id)}"
            )
            yield line, f"the id {quoted(student.id)} {clash} on line {first.row.line}; change one"


def _form(id: str) -> str:
    return re.sub(r"[^\W\d]", "a", re.sub(r"\d", "0", id))


def _overlooked(rows: Sequence[Row], layout: Layout, entries: Sequence[_Entry]) -> Iterator[tuple[int, str]]:
    """Whatever has the form of this class's ids and was not read as one, as after a sort or a missing comma."""
    known = {id for entry in entries for id in (entry.student.id, *entry.student.other_ids)}
    forms = {_form(entry.student.id) for entry in entries if looks_like_an_id(entry.student.id)}
    settled = {entry.row.line for entry in entries if looks_like_an_id(entry.student.id) and layout.heading}
    students, block = {entry.row.line for entry in entries}, layout.blocks[0]
    for row in (row for row in rows if row.line not in settled):
        name = _name([row.cell(column) for column in block.names])
        if name.casefold() in _TEST_STUDENT or _REMARK.fullmatch(name) or _GROUP.fullmatch(row.cell(0)):
            continue
        for column, cell in enumerate(row.cells):
            id = unguarded(re.split(r"[\s;,|]", cell)[0])
            # A short number may be a total or a year, unless a student's name goes with it.
            is_named = column == block.ids[0] and name
            is_shifted = row.line in students and layout.heading and column >= len(layout.heading.cells)
            is_telling = is_named or is_shifted or not (id.isdigit() and len(id) < 5)
            if is_telling and _form(id) in forms and id not in known:
                advice = "give each student a row of their own, under a heading and in its columns, or delete it"
                yield row.line, f"{quoted(id)} seems to be a student's id, but is not where the ids are; {advice}"
                break
