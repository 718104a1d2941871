"""Estimates of width, for the formats that have a fixed page to fill."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from math import inf

from worked.document.blocks import Block, Equation, Heading, Items, Paragraph, RuleLine, Rules, Table, Verbatim
from worked.document.figure import Figures
from worked.document.grid import Cell, Grid
from worked.document.image import Image
from worked.document.inline import Text
from worked.document.question import Row
from worked.document.sheet import View
from worked.document.widths import ems_of
from worked.render.dialects import PLAIN

PAGE_EMS = 43
ROW_EMS = 38  # beside a question's number and marks
RESULT_EMS = 28  # beside the titles of a scheme's steps
_ROWS_A_PAGE = 36
_LINES_A_PAGE = 50


def text_ems(text: Text) -> float:
    return ems_of(PLAIN.write(text))


def rule_rows(rules: Rules) -> list[tuple[RuleLine | None, ...]]:
    """The rules in as many columns as fit, to be read down each column, a page at a time."""
    lines = rules.lines
    sides = [
        max((text_ems(getattr(line, side)) for line in lines), default=0) for side in ("left", "right", "probability")
    ]
    count = max(1, min(int(ROW_EMS // (sum(sides) + 3.5)), 4, (len(lines) + 2) // 3))
    if len(lines) <= 8 and any(line.change for line in lines):  # so a new rule stays under the one it replaces
        count = 1
    rows: list[tuple[RuleLine | None, ...]] = []
    for start in range(0, len(lines), count * _ROWS_A_PAGE):
        part = lines[start : start + count * _ROWS_A_PAGE]
        height = -(-len(part) // count)
        rows += zip_longest(*(part[column * height : (column + 1) * height] for column in range(count)))
    return rows


def _entry_ems(cells: Iterable[Cell | None]) -> list[tuple[float, float, float]]:
    entries = (entry for cell in cells if cell for entry in cell.entries)
    return [(ems_of(e.label) * 1.15, text_ems(e.value) * 1.05, text_ems(e.pointer) * 0.85) for e in entries]


def column_ems(grid: Grid) -> list[float]:
    """A grid's columns: alike, with a line to each entry, if the page allows; else each as narrow as can be."""
    room = 1.25 * PAGE_EMS - row_name_ems(grid)  # a grid is in small type
    least = [
        max([2.4, ems_of(name) * 1.05, *map(max, _entry_ems(column))]) + 0.9
        for name, column in zip(grid.columns, zip(*grid.rows, strict=True), strict=True)
    ]
    ample = max([3 if grid.row_names else 6, *(sum(entry) + 2 for entry in _entry_ems(grid.cells))])
    if grid.is_blank:
        ample = 3.6 if max(least) < 3.6 and len(least) > 5 else 9
    if max(least) * len(least) <= room:
        return [round(max(*least, min(ample, room / len(least))), 2)] * len(least)
    return [round(width + max(0, room - sum(least)) / len(least), 2) for width in least]


def row_name_ems(grid: Grid) -> float:
    return round(max((ems_of(name) * 1.1 + 1.2 for name in grid.row_names), default=0), 2)


def is_scaled(table: Table) -> bool:
    """Whether the table is short and cannot wrap, and so is kept whole and shrunk if it is too wide."""
    return "w" not in table.align and len(table.rows) <= 25


def table_ems(table: Table) -> float:
    """About how wide it is, where only the columns that may wrap do."""
    columns = zip(table.align, zip(table.head, *table.rows, strict=True), strict=True)
    widths = (min(max(map(text_ems, column)), 9 if align == "w" else inf) for align, column in columns)
    return round(sum(width + 1.2 for width in widths), 1)


def may_be_too_wide(table: Table) -> bool:
    """Typst lays a table out twice to measure it, so one that is plainly narrow is not measured."""
    return table_ems(table) > 0.55 * PAGE_EMS


def is_wide(blocks: Iterable[Block], room: float = RESULT_EMS) -> bool:
    """Whether a step's results need the whole line."""

    def ems(block: Block) -> float:
        match block:
            case Table():
                return table_ems(block) * 0.9
            case Grid():
                return (row_name_ems(block) + sum(column_ems(block))) * 0.7
            case Figures(figures):
                return max(figure.picture.drawing().width for figure in figures) * 0.8
        return text_ems(block.text) / 2 if isinstance(block, Paragraph) else inf

    return any(ems(block) > room for block in blocks)


def lines_in(blocks: Iterable[Block]) -> float:
    """About how many lines of text they are as tall as, erring high."""

    def lines(block: Block) -> float:
        match block:
            case Paragraph(text) | Heading(text):
                return 1.3 + len(text.words) / 55
            case Items(items):
                return sum(map(lines_in, items))
            case Verbatim(typed):
                return sum(1 + len(line) // 55 for line in typed)
            case Equation(math):
                return 2.5 + len(math.latex) / 40
            case Table(_, rows):
                return 3 + sum(1.3 + sum(len(cell.words) for cell in row) / 90 for row in rows)
            case Rules():
                return len(rule_rows(block)) * 1.2
            case Grid():
                return 2 + sum(3.5 + max(len(cell.entries) if cell else 0 for cell in row) for row in block.rows)
            case Figures(figures):
                drawings = [figure.picture.drawing() for figure in figures]
                return sum((own.height + 2) * min(1, own.width / 22) for own in drawings) * 0.8
            case Image():
                return block.height * 2.5
        return 0

    return sum(map(lines, blocks))


def height_of(rows: Iterable[Row]) -> float:
    """In lines."""
    return sum(lines_in(row.problem.blocks) + len(row.problem.steps) + 1 for row in rows)


def stays_whole(rows: Sequence[Row], view: View) -> bool:
    """Whether they are kept on one page, as far as can be told without measuring them. A long scheme may break."""
    return height_of(rows) < (_LINES_A_PAGE if view == "questions" else _LINES_A_PAGE / 3)


def is_brief(rows: Sequence[Row]) -> bool:
    """Whether an alternative is so short that it had better take the one before it to the next page."""
    return height_of(rows) < _LINES_A_PAGE / 6
