"""Tables, charts and trees drawn with characters, for the terminal and for Markdown."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest

from worked.document.blocks import Table
from worked.document.chart import Cell, Chart
from worked.document.pictures import Bars, Node
from worked.render.dialects import PLAIN
from worked.render.drawing import LEVEL, columns_of, tree_drawing

WIDTH = 100


def wrapped(text: str, width: int = WIDTH - 4, indent: str = "") -> list[str]:
    return textwrap.wrap(text, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)


def _padded(text: str, width: int, align: str = "l") -> str:
    spare = " " * (width - columns_of(text))
    return spare + text if align == "r" else text + spare


def _grid(rows: Sequence[Sequence[Sequence[str]]], align: str, gap: str, ruled: Sequence[int]) -> list[str]:
    widths = [max(columns_of(line) for cell in column for line in cell or [""]) for column in zip(*rows, strict=True)]
    lines = []
    for index, row in enumerate(rows):
        if index in ruled:
            lines.append("─" * (sum(widths) + len(gap) * (len(widths) - 1)))
        for parts in zip_longest(*row, fillvalue=""):
            lines.append(gap.join(map(_padded, parts, widths, align)).rstrip())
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
    return _grid(cells, table.align, "  ", [1])


def _cell_lines(cell: Cell | None) -> list[str]:
    if cell is None:
        return []
    entries = (
        [f"*{entry.label}*" if entry.on_best_tree else entry.label, PLAIN.write(entry.value), entry.pointer]
        for entry in cell.entries
    )
    return [cell.name, *(PLAIN.write(" ".join(filter(None, entry))) for entry in entries)]


def chart_lines(chart: Chart) -> list[str]:
    words = [[[PLAIN.write(word)] for word in chart.words]]
    cells = [list(map(_cell_lines, row)) for row in chart.rows]
    rows = words + cells if chart.words_on_top else cells + words
    lines = _grid(rows, "l" * len(chart.words), " │ ", range(1, len(rows)))
    if max(map(columns_of, lines)) <= WIDTH + 20:
        return lines
    # Too wide for a terminal: list the filled cells.
    listed = [[[cell.name], _cell_lines(cell)[1:]] for cell in chart.cells if cell.entries]
    return [PLAIN.write(" ".join(chart.words)), *(_grid(listed, "ll", "  ", []) if listed else [])]


def tree_lines(root: Node) -> list[str]:
    drawing = tree_drawing(root, columns_of, 2)
    levels = int(drawing.height // LEVEL) + 1
    labels, branches = [""] * levels, [[" "] * (int(drawing.width) + 1) for _ in range(levels)]
    for x, y, text, _ in sorted(drawing.labels):
        level = int(y // LEVEL)
        labels[level] = _padded(labels[level], int(x - columns_of(text) / 2 + 0.5)) + PLAIN.write(text)
    forks: dict[tuple[int, int], list[int]] = {}
    for line in drawing.lines:
        forks.setdefault((int(line.y1 // LEVEL), int(line.x1)), []).append(int(line.x2))
    for (level, above), below in forks.items():
        left, right = min(above, *below), max(above, *below)
        for x in range(left, right + 1):
            ways = (x == above) + 2 * (x in below) + 4 * (x > left) + 8 * (x < right)
            branches[level][x] = " │││─┘┐┤─└┌├─┴┬┼"[ways]
    lines = [line.rstrip() for pair in zip(labels, map("".join, branches), strict=True) for line in pair]
    return lines[:-1]


def bars_lines(bars: Bars) -> list[str]:
    highest = max((value for series in bars.series for value in series.values), default=0) or 1
    rows = [
        [
            [PLAIN.write(label) * (not rank)],
            [series.name],
            ["░█"[rank == len(bars.series) - 1] * round(30 * value / highest) + f" {float(value):.3g}"],
        ]
        for index, label in enumerate(bars.labels)
        for rank, series in enumerate(bars.series)
        for value in [series.values[index]]
    ]
    return _grid(rows, "lll", "  ", [])
