"""The widths that Word must be told: of a table's columns, and of figures."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from worked.document.blocks import Table
from worked.document.figure import Figure, Figures, Picture
from worked.render.fitting import ROW_EMS, text_ems

TWIPS_AN_EM = 180  # in a table's type
FIGURE_EM = 0.3  # centimetres
_ROOM = ROW_EMS * 1.05  # ems of a table's type
_WIDEST, _TALLEST = 12.5, 20  # centimetres


class Columns(NamedTuple):
    twips: list[int]
    style: str  # of their paragraphs
    is_full: bool  # they fill whatever holds the table


def columns(ems: Sequence[float]) -> Columns:
    """A table that is too wide is set in smaller type."""
    excess = sum(ems) / _ROOM
    style = "TableText" if excess <= 1.15 else "TableSmall" if excess <= 1.6 else "TableTiny"
    return Columns([round(own * TWIPS_AN_EM / max(excess, 1)) for own in ems], style, excess > 1)


def table_columns(table: Table) -> Columns:
    """The widest column that may wrap gives way first."""
    widths = [max(map(text_ems, column)) * 1.12 + 1.4 for column in zip(table.head, *table.rows, strict=True)]
    for at in sorted((at for at, align in enumerate(table.align) if align == "w"), key=lambda at: -widths[at]):
        widths[at] = max(min(widths[at], 12), widths[at] - max(sum(widths) - _ROOM * 0.85, 0))
    return columns(widths)


class Drawn(NamedTuple):
    """A figure as an image."""

    name: str
    width: float
    height: float
    description: str


def drawn(picture: Picture) -> Drawn:
    drawing = picture.drawing()
    width, height = drawing.width + 1, drawing.height + 0.5
    em = min(FIGURE_EM, _WIDEST / width, _TALLEST / height)
    return Drawn(
        f"figure-{sha256(repr(drawing).encode()).hexdigest()[:16]}", width * em, height * em, picture.description()
    )


def figure_rows(figures: Figures) -> Iterator[list[tuple[Figure, Drawn]]]:
    row: list[tuple[Figure, Drawn]] = []
    for figure in figures.figures:
        image = drawn(figure.picture)
        if row and sum(max(own.width, 2.5) + 0.3 for _, own in row) + image.width > _WIDEST:
            yield row
            row = []
        row.append((figure, image))
    if row:
        yield row
