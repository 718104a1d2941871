"""Which columns of a roster hold the ids and the names."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from worked.batch.spreadsheets import Row

_NUMBER = "(no|num|number|id|code)"
# The likeliest first. A serial number (S.No) is not among them: it changes when a student is added.
_ID_HEADINGS = [
    f"(student|university|exam)?(reg|regn|regd|register|registration|enroll?ment|matric|matriculation){_NUMBER}?",
    f"(student|candidate|learner){_NUMBER}|idnumber|idno|sisuserid|orgdefinedid|usn|prn|sid|uin|cwid|emplid"
    "|matrikel(nummer|nr)|matric(ule|ula|ola)|(numero|no?)d?etudiant|numerodidentification",
    f"(student|university|exam|class)?(roll|hallticket|seat|admission){_NUMBER}?",
    "id",
    "uid|userid|username|netid|login|sisloginid|identifiant",
    "email(address|id)?|(adressede)?courriel",
]
_WHOSE = "(students?|candidates?|learner|participant)?(full|preferred|legal|official|display|sortable)?"
_NAME = re.compile(
    f"{_WHOSE}(names?|(last(name)?first|first(name)?last)(name)?)|nameof(the)?(student|candidate)|nameas(per|in).*"
    "|student|learner|candidate|participant"
)
_NAME_PARTS = [
    re.compile(f"{_WHOSE}((first|given|fore|f)names?|first|given)|prenoms?|vorname|nombres?|nome"),
    re.compile(f"{_WHOSE}middle(names?)?"),
    re.compile(f"{_WHOSE}((last|family|sur|l)name|last)|nom(defamille)?|nachname|apellidos?|cognome"),
]


class Columns(NamedTuple):
    """One list of students. A student's id is in the first of `ids` that is filled."""

    ids: list[int]
    names: list[int]
    rank: int = 0  # of its likeliest id heading


class Layout(NamedTuple):
    heading: Row | None
    blocks: list[Columns]  # side by side


def unguarded(cell: str) -> str:
    """Exports guard leading zeros as ="007", '007 or #007."""
    return re.sub(r"""^="(.*)"$|^['#](?=\S)""", r"\1", cell)


def looks_like_an_id(cell: str) -> bool:
    return bool(re.fullmatch(r"[\w/.+'-]*[\d@][\w/.+@-]*", unguarded(cell)))


def headings_of(row: Row) -> list[str]:
    plain = (unicodedata.normalize("NFKD", cell.casefold().replace("#", "no")) for cell in row.cells)
    return [re.sub(r"\(.*\)|[\W_]", "", cell) for cell in plain]


def _rank(heading: str) -> int | None:
    return next((rank for rank, pattern in enumerate(_ID_HEADINGS) if re.fullmatch(pattern, heading)), None)


def blocks_under(row: Row) -> list[Columns]:
    """None if the row is no heading. A second list begins where the id's heading, or the name's, comes again."""
    headings, start = headings_of(row), 0
    blocks: list[Columns] = []
    while block := _block(headings, start, len(headings)):
        marks = {headings[column] for column in (block.ids[0], *block.names)}
        again = (c for c in range(start, len(headings)) if headings[c] in marks and headings[c] in headings[start:c])
        cut = next(again, len(headings))
        if cut < len(headings) and not _block(headings, cut, len(headings)):
            cut -= 1  # its id has another heading, and stands before its name
        first, rest = _block(headings, start, cut), _block(headings, cut, len(headings))
        if not (first and rest):
            return [*blocks, block]
        blocks.append(first)
        start = cut
    return blocks


def _block(headings: Sequence[str], start: int, end: int) -> Columns | None:
    columns = range(start, end)
    ids = sorted((rank, column) for column in columns if (rank := _rank(headings[column])) is not None)
    if not ids:
        return None
    whole = [column for column in columns if _NAME.fullmatch(headings[column])][:1]
    parts = [column for part in _NAME_PARTS for column in columns if part.fullmatch(headings[column])]
    return Columns([column for _, column in ids], parts if len(parts) > 1 else whole + parts, ids[0][0])


def layout_of(rows: Sequence[Row]) -> Layout | None:
    # A title may say `ID,4471`, and a student may be called Sid.
    headed = [
        Layout(row, blocks)
        for row in rows
        if (blocks := blocks_under(row)) and (blocks[0].names or not any(map(looks_like_an_id, row.cells)))
    ]
    if headed:
        named = (layout for layout in headed if layout.blocks[0].names)
        return next(named, None) or min(headed, key=lambda layout: layout.blocks[0].rank)
    return _without_heading(rows)


def _without_heading(rows: Sequence[Row]) -> Layout | None:
    """The ids are the first column of them that does not just count the rows, and the names are the words that vary."""
    listed = [row for row in rows if any(map(looks_like_an_id, row.cells))]
    width = max((len(row.cells) for row in listed), default=0)
    columns = [[row.cell(column) for row in listed] for column in range(width)]
    varied = [column for column, cells in enumerate(columns) if 2 * len(set(cells) - {""}) > len(cells)]
    ids = [column for column in varied if 2 * sum(map(looks_like_an_id, columns[column])) > len(listed)]
    ids.sort(key=lambda column: (_is_serial(columns[column]), "@" in columns[column][0]))
    # A heading that is not known may stand over marks, or over telephone numbers.
    if not ids or any(row.cell(ids[0]) and any(row.cells[1:]) for row in rows if row.line < listed[0].line):
        return None
    names = [column for column in varied if not any(map(looks_like_an_id, columns[column]))]
    return Layout(None, [Columns(ids[:1], names[:2])])


def _is_serial(cells: Sequence[str]) -> bool:
    """Small numbers, as from counting the rows before some were deleted or sorted."""
    return all(re.fullmatch("[1-9][0-9]{0,4}", cell) and int(cell) <= 2 * len(cells) + 10 for cell in cells if cell)
