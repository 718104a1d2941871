"""A CYK chart, and where its cells lie in each textbook's layout."""

from dataclasses import dataclass
from typing import Literal

from worked.document.inline import NO_TEXT, Text
from worked.document.pictures import Node

Layout = Literal["triangle", "pyramid", "rows"]
Span = tuple[int, int]  # fenceposts: (0, 1) is the first word


@dataclass(frozen=True)
class Entry:
    label: str
    value: Text = NO_TEXT
    pointer: str = ""
    on_best_tree: bool = False
    subtree: Node | None = None


@dataclass(frozen=True)
class Cell:
    span: Span
    name: str
    entries: tuple[Entry, ...] = ()


@dataclass(frozen=True)
class Move:
    """One recorded update, for playing the chart back.

    `entries` is all that the cell holds once the move is made; `sources` are the cells it read.
    """

    span: Span
    sources: tuple[Span, ...]
    says: Text
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Chart:
    words: tuple[str, ...]
    cells: tuple[Cell, ...]
    layout: Layout = "triangle"
    moves: tuple[Move, ...] = ()

    @property
    def words_on_top(self) -> bool:
        return self.layout == "triangle"

    @property
    def is_blank(self) -> bool:
        return not any(cell.entries for cell in self.cells)

    @property
    def rows(self) -> list[list[Cell | None]]:
        """A square grid with a column for each word, and None outside the triangle."""
        size = len(self.words)
        grid: list[list[Cell | None]] = [[None] * size for _ in range(size)]
        for cell in self.cells:
            begin, end = cell.span
            row, column = {
                "triangle": (begin, end - 1),
                "pyramid": (size - (end - begin), begin),
                "rows": (size - end, begin),
            }[self.layout]
            grid[row][column] = cell
        return grid
