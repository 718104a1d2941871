"""Estimates of width, for the formats that have a fixed page to fill."""

from itertools import zip_longest

from worked.document.blocks import RuleLine, Rules, Table
from worked.document.chart import Chart
from worked.document.inline import Text
from worked.render.dialects import PLAIN
from worked.render.drawing import ems_of

PAGE_EMS = 43
_ROWS_A_PAGE = 36


def _ems(text: Text) -> float:
    return ems_of(PLAIN.write(text))


def rule_rows(rules: Rules) -> list[tuple[RuleLine | None, ...]]:
    """The rules in as many columns as fit, to be read down each column, a page at a time."""
    lines = rules.lines
    sides = [max((_ems(getattr(line, side)) for line in lines), default=0) for side in ("left", "right", "probability")]
    count = max(1, min(int(PAGE_EMS // (sum(sides) + 4.5)), 4, (len(lines) + 2) // 3))
    rows: list[tuple[RuleLine | None, ...]] = []
    for start in range(0, len(lines), count * _ROWS_A_PAGE):
        part = lines[start : start + count * _ROWS_A_PAGE]
        height = -(-len(part) // count)
        rows += zip_longest(*(part[column * height : (column + 1) * height] for column in range(count)))
    return rows


def cell_ems(chart: Chart) -> float:
    """The width of a chart's cells: a line to each entry if the page allows, else as narrow as can be."""
    entries = [
        (ems_of(entry.label) * 1.15, _ems(entry.value) * 0.95, ems_of(entry.pointer) * 0.85)
        for cell in chart.cells
        for entry in cell.entries
    ]
    least = max([3, *(ems_of(word) * 1.1 for word in chart.words), *map(max, entries)]) + 0.9
    ample = max((sum(entry) + 2 for entry in entries), default=9)
    return round(max(least, min(max(ample, 6), 1.2 * PAGE_EMS / len(chart.words))), 2)


def is_scaled(table: Table) -> bool:
    """Whether the table is short and cannot wrap, and so is kept whole and shrunk if it is too wide."""
    return "w" not in table.align and len(table.rows) <= 25
