"""Estimates of width, for the formats that have a fixed page to fill."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from math import inf

from worked.document.blocks import Block, Paragraph, RuleLine, Rules, Table
from worked.document.figure import Figures
from worked.document.grid import Cell, Grid
from worked.document.inline import Text
from worked.document.question import Row
from worked.document.widths import ems_of
from worked.render.dialects import PLAIN

PAGE_EMS = 43
ROW_EMS = 38  # beside a question's number and marks
RESULT_EMS = 28  # beside the titles of a scheme's steps
_ROWS_A_PAGE = 36


def _ems(text: Text) -> float:
    return ems_of(PLAIN.write(text))


def rule_rows(rules: Rules) -> list[tuple[RuleLine | None, ...]]:
    """The rules in as many columns as fit, to be read down each column, a page at a time."""
    lines = rules.lines
    sides = [max((_ems(getattr(line, side)) for line in lines), default=0) for side in ("left", "right", "probability")]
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
    return [(ems_of(e.label) * 1.15, _ems(e.value) * 1.05, _ems(e.pointer) * 0.85) for e in entries]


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
    widths = (min(max(map(_ems, column)), 9 if align == "w" else inf) for align, column in columns)
    return round(sum(width + 1.2 for width in widths), 1)


def may_be_too_wide(table: Table) -> bool:
    """Typst lays a table out twice to measure it, so one that is plainly narrow is not measured."""
    return table_ems(table) > 0.7 * PAGE_EMS


def is_wide(blocks: Iterable[Block]) -> bool:
    """Whether a step's results need the whole line."""

    def ems(block: Block) -> float:
        match block:
            case Table():
                return table_ems(block) * 0.9
            case Grid():
                return (row_name_ems(block) + sum(column_ems(block))) * 0.7
            case Figures(figures):
                return max(figure.picture.drawing().width for figure in figures) * 0.8
        return 0 if isinstance(block, Paragraph) else inf

    return any(ems(block) > RESULT_EMS for block in blocks)


def is_short(rows: Sequence[Row]) -> bool:
    """Whether they plainly fit on a page, so that Typst need not lay them out twice to measure them."""
    blocks = [block for row in rows for passage in row.problem.passages for block in passage.blocks]
    texts = [block.text for block in blocks if isinstance(block, Paragraph)]
    has_steps = any(row.problem.steps for row in rows)
    return len(texts) == len(blocks) and not has_steps and sum(len(text.words) + 100 for text in texts) < 3000
