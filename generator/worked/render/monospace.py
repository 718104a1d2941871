"""Tables and grids drawn with characters, for the terminal and for Markdown."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest

from worked.document.blocks import Table
from worked.document.grid import Cell, Entry, Grid
from worked.document.widths import columns_of, padded
from worked.render.dialects import PLAIN

WIDTH = 100


def wrapped(text: str, width: int = WIDTH - 4, indent: str = "") -> list[str]:
    return textwrap.wrap(text, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)


def _aligned(rows: Sequence[Sequence[Sequence[str]]], align: str, gap: str, ruled: Sequence[int]) -> list[str]:
    widths = [max(columns_of(line) for cell in column for line in cell or [""]) for column in zip(*rows, strict=True)]
    lines = []
    for index, row in enumerate(rows):
        if index in ruled:
            lines.append("─" * (sum(widths) + len(gap) * (len(widths) - 1)))
        for parts in zip_longest(*row, fillvalue=""):
            lines.append(gap.join(map(padded, parts, widths, align)).rstrip())
    return lines


def table_lines(table: Table) -> list[str]:
    rows = [list(map(PLAIN.write, row)) for row in (table.head, *table.rows)]
    widths = [max(map(columns_of, column)) + 2 for column in zip(*rows, strict=True)]
    fixed = sum(width for width, align in zip(widths, table.align, strict=True) if align != "w")
    room = max(24, (WIDTH - 4 - fixed) // max(table.align.count("w"), 1))
    cells = [
        [wrapped(text, room) if align == "w" else [text] for text, align in zip(row, table.align, strict=True)]
        for row in rows
    ]
    return _aligned(cells, table.align, "  ", [1])


def _entry_line(entry: Entry, is_on_path: bool) -> str:
    label, *rest = filter(None, [PLAIN.write(entry.label), PLAIN.write(entry.value), PLAIN.write(entry.pointer)])
    return " ".join([f"*{label}*" if entry.is_marked or is_on_path else label, *rest])


def _cell_lines(cell: Cell | None, *, is_named: bool) -> list[str]:
    if cell is None:
        return []
    entries = [_entry_line(entry, cell.is_marked) for entry in cell.entries]
    return [PLAIN.write(cell.name), *entries] if is_named else entries or ["   "]


def grid_lines(grid: Grid) -> list[str]:
    head = [[PLAIN.write(name)] for name in grid.columns]
    cells = [[_cell_lines(cell, is_named=not grid.row_names) for cell in row] for row in grid.rows]
    if grid.row_names:
        head = [[""], *head]
        cells = [[[PLAIN.write(name)], *row] for name, row in zip(grid.row_names, cells, strict=True)]
    rows = [*cells, head] if grid.has_headings_below else [head, *cells]
    lines = _aligned(rows, "l" * len(head), " │ ", range(1, len(rows)))
    if max(map(columns_of, lines)) <= WIDTH + 20:
        return lines
    # Too wide for a terminal: list the filled cells.
    filled = sorted((cell for cell in grid.cells if cell.entries), key=lambda cell: cell.key)
    listed = [[[PLAIN.write(cell.name)], _cell_lines(cell, is_named=False)] for cell in filled]
    return [PLAIN.write(" ".join(grid.columns)), *(_aligned(listed, "ll", "  ", []) if listed else [])]
