"""A grid of cells that is filled in by steps: a CYK chart, a trellis, a table of distances."""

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

    `entries` is all that the cell holds once the move is made. It reads the cells `sources`, and concerns `columns`.
    """

    key: Key
    sources: tuple[Key, ...]
    says: Text
    entries: tuple[Entry, ...]
    columns: range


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

    def blank(self) -> "Grid":
        """The same grid, to be filled in."""
        rows = tuple(tuple(cell and Cell(cell.key, cell.name) for cell in row) for row in self.rows)
        return replace(self, rows=rows, moves=())
