"""A tree as a picture."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from worked.document.figure import Drawing, Label, Stroke
from worked.document.widths import columns_of, ems_of, padded
from worked.maths.trees import Tree

LEVEL = 2.5


@dataclass(frozen=True)
class Node:
    """A node to draw. One without children is a word; a marked one has a heavy line to its parent."""

    label: str
    children: tuple[Node, ...] = ()
    marked: bool = False

    @classmethod
    def of(cls, tree: Tree | str) -> Node:
        if isinstance(tree, str):
            return cls(tree)
        return cls(tree.label, tuple(map(cls.of, tree.children)) or (cls("ε"),))

    def __str__(self) -> str:
        return f"({self.label} {' '.join(map(str, self.children))})" if self.children else self.label

    def drawing(self) -> Drawing:
        return _laid_out(self, ems_of, 0.8)

    def sketch(self) -> list[str]:
        return _in_characters(_laid_out(self, columns_of, 2))

    def description(self) -> str:
        return f"Parse tree: {self}"


def _laid_out(root: Node, measure: Callable[[str], float], gap: float) -> Drawing:
    """The words stay in sentence order, and each node stands over the middle of its children."""
    drawing = Drawing()
    widths: dict[int, float] = {}

    def width(node: Node) -> float:
        widths[id(node)] = max(measure(node.label) + gap, sum(map(width, node.children)))
        return widths[id(node)]

    def place(node: Node, left: float, y: float) -> float:
        own, half = widths[id(node)], (measure(node.label) + gap) / 2
        edge = left + (own - sum(widths[id(child)] for child in node.children)) / 2
        below = []
        for child in node.children:
            below.append(place(child, edge, y + LEVEL))
            edge += widths[id(child)]
        x = round(min(max((below[0] + below[-1]) / 2 if below else 0, left + half), left + own - half), 2)
        drawing.labels.append(Label(x, y, node.label, "plain" if node.children else "word"))
        for child, at in zip(node.children, below, strict=True):
            drawing.lines.append(Stroke(x, y + 0.625, at, y + LEVEL - 0.625, child.marked))
        drawing.height = max(drawing.height, y + 0.75)
        return x

    drawing.width = round(width(root), 2)
    place(root, 0, 0.75)
    return drawing


def _in_characters(drawing: Drawing) -> list[str]:
    levels = int(drawing.height // LEVEL) + 1
    labels, branches = [""] * levels, [[" "] * (int(drawing.width) + 1) for _ in range(levels)]
    for x, y, text, _ in sorted(drawing.labels):
        level = int(y // LEVEL)
        labels[level] = padded(labels[level], int(x - columns_of(text) / 2 + 0.5)) + text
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
