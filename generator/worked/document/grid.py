"""A grid of cells that is filled in by steps: a CYK chart, a trellis, a table of distances."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from worked.document.figure import Picture
from worked.document.inline import NO_TEXT, Text

Key = tuple[int, int]  # names a cell, in whatever way suits the kind


@dataclass(frozen=True)
class Entry:
    label: str = ""
    value: Text = NO_TEXT
    pointer: Text = NO_TEXT
    is_marked: bool = False
    picture: Picture | None = None  # shown on the site when the entry is chosen


@dataclass(frozen=True)
class Cell:
    """A marked one lies on the path that the answer takes."""

    key: Key
    name: str
    entries: tuple[Entry, ...] = ()
    is_marked: bool = False


@dataclass(frozen=True)
class Move:
    """One recorded update, for playing the grid back.

    `entries` is all that the cell holds once the move is made. It reads the cells `sources`, and concerns `columns`,
    if not just its own.
    """

    key: Key
    sources: tuple[Key, ...]
    says: Text
    entries: tuple[Entry, ...]
    columns: range | None = None


@dataclass(frozen=True)
class Grid:
    """`rows` has None where there is no cell. Without `row_names`, each cell prints its own name."""

    description: str
    columns: tuple[str, ...]
    rows: tuple[tuple[Cell | None, ...], ...]
    row_names: tuple[str, ...] = ()
    has_headings_below: bool = False
    moves: tuple[Move, ...] = ()

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in self.rows for cell in row if cell]

    @property
    def is_blank(self) -> bool:
        return not any(cell.entries for cell in self.cells)

    @classmethod
    def blank(cls, description: str, row_names: Sequence[str], columns: Sequence[str]) -> "Grid":
        """A rectangle to be filled in. A cell's key is its row and column, from 0."""
        rows = tuple(
            tuple(Cell((i, j), f"row {row}, column {column}") for j, column in enumerate(columns))
            for i, row in enumerate(row_names)
        )
        return cls(description, tuple(columns), rows, tuple(row_names))

    def after(self, moves: Sequence[Move], path: Container[Key] = ()) -> "Grid":
        """The grid as these moves leave it, so that its replay always ends in what is printed."""
        held = {move.key: move.entries for move in moves}
        rows = tuple(
            tuple(cell and Cell(cell.key, cell.name, held.get(cell.key, ()), cell.key in path) for cell in row)
            for row in self.rows
        )
        return replace(self, rows=rows, moves=tuple(moves))
