"""The closed set of blocks that a page is made of. Every format prints each of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from worked.document.figure import Figures
from worked.document.grid import Grid
from worked.document.image import Image
from worked.document.inline import NO_TEXT, Math, Text


@dataclass(frozen=True)
class Paragraph:
    text: Text


@dataclass(frozen=True)
class Heading:
    text: Text


@dataclass(frozen=True)
class Items:
    items: tuple[tuple[Block, ...], ...]
    numbered: bool = False


@dataclass(frozen=True)
class Verbatim:
    """Lines set off from the page and printed as typed: a corpus, or trees in brackets."""

    lines: tuple[str, ...]


@dataclass(frozen=True)
class Equation:
    math: Math


@dataclass(frozen=True)
class Table:
    """`align` has `l`, `c` or `r` for each column, or `w` for one that may wrap to fit the page.

    A thin rule is drawn above each row whose index is in `groups`.
    """

    head: tuple[Text, ...]
    rows: tuple[tuple[Text, ...], ...]
    align: str
    caption: Text = NO_TEXT
    groups: frozenset[int] = frozenset()


@dataclass(frozen=True)
class RuleLine:
    left: Text
    right: Text
    probability: Text = NO_TEXT
    change: Literal["", "added", "removed"] = ""


@dataclass(frozen=True)
class Rules:
    """A grammar, set in as many columns as fit."""

    lines: tuple[RuleLine, ...]


@dataclass(frozen=True)
class Space:
    """Room to work, in lines of handwriting."""

    lines: int


Block = Paragraph | Heading | Items | Verbatim | Equation | Table | Rules | Grid | Figures | Image | Space
Blocks = tuple[Block, ...]


def with_inner(blocks: Iterable[Block]) -> Iterator[Block]:
    """Each, and those in its items."""
    for block in blocks:
        yield block
        for item in block.items if isinstance(block, Items) else ():
            yield from with_inner(item)
