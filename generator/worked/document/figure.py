"""Figures: lines, boxes and labels, which every format can draw. Lengths are in ems, and y runs downwards."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from worked.document.inline import NO_TEXT, Text


class Label(NamedTuple):
    x: float  # of its centre
    y: float
    text: str
    style: str = "plain"  # or "word", or "small"


class Stroke(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    heavy: bool = False


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    filled: bool


@dataclass
class Drawing:
    width: float = 0
    height: float = 0
    labels: list[Label] = field(default_factory=list)
    lines: list[Stroke] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)


class Picture(Protocol):
    """Whatever can be drawn. It is laid out only when a format asks, since many are never printed."""

    def drawing(self) -> Drawing: ...

    def sketch(self) -> list[str]:
        """In characters, for a terminal and for Markdown."""

    def description(self) -> str:
        """In words, for a screen reader and for JSON."""


@dataclass(frozen=True)
class Figure:
    picture: Picture
    caption: Text = NO_TEXT


@dataclass(frozen=True)
class Figures:
    """Side by side, as far as they fit."""

    figures: tuple[Figure, ...]
