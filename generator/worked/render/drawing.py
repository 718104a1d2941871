"""Trees and bar charts laid out once, as shapes that each format draws. Lengths are in ems, y downwards."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple
from unicodedata import category, east_asian_width

from worked.document.pictures import Bars, Node

LEVEL = 2.5


class Label(NamedTuple):
    x: float  # of its centre
    y: float
    text: str
    style: str = "plain"  # or "word", or "small"


class Line(NamedTuple):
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
    lines: list[Line] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)


def columns_of(text: str) -> int:
    """How many columns of a terminal the text takes."""
    if text.isascii():
        return len(text)
    return sum(0 if category(c) in ("Mn", "Cf") else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def ems_of(text: str) -> float:
    """About how wide the text is in the page's face."""
    return sum(map(_ems_of_letter, text))


def _ems_of_letter(letter: str) -> float:
    if "\u0b80" <= letter <= "\u0bff" or "\u0d00" <= letter <= "\u0d7f":  # Tamil and Malayalam run wide
        return 1.05 * columns_of(letter)
    return 0.74 if letter.isupper() or letter in "mw" else 0.32 if letter in "iljt.,() " else 0.52 * columns_of(letter)


def tree_drawing(root: Node, measure: Callable[[str], float] = ems_of, gap: float = 0.8) -> Drawing:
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
            drawing.lines.append(Line(x, y + 0.625, at, y + LEVEL - 0.625, child.marked))
        drawing.height = max(drawing.height, y + 0.75)
        return x

    drawing.width = round(width(root), 2)
    place(root, 0, 0.75)
    return drawing


def bars_drawing(bars: Bars) -> Drawing:
    """The last series is filled and any other is outlined, so that they differ in black and white too."""
    top, tall, bar = 2.75, 7, 1.9
    highest = max((value for series in bars.series for value in series.values), default=0) or Fraction(1)
    slot = max([bar * len(bars.series) + 0.7, *(ems_of(label) + 0.5 for label in bars.labels)])
    drawing = Drawing(height=top + tall + 1.75)
    key = 0.25
    for rank, series in enumerate(bars.series):
        filled, name = rank == len(bars.series) - 1, ems_of(series.name)
        drawing.boxes.append(Box(round(key, 2), 0.35, 0.8, 0.8, filled))
        drawing.labels.append(Label(round(key + 1.3 + name / 2, 2), 0.75, series.name))
        key += name + 2.8
        for index, value in enumerate(series.values):
            x = round(slot * (index + 0.5) + bar * (rank - len(bars.series) / 2), 2)
            height = round(float(value / highest) * tall, 2)
            drawing.boxes.append(Box(x, round(top + tall - height, 2), bar, height, filled))
            drawing.labels.append(
                Label(round(x + bar / 2, 2), round(top + tall - height - 0.55, 2), _height(value), "small")
            )
    drawing.labels += [
        Label(round(slot * (i + 0.5), 2), top + tall + 0.9, text, "word") for i, text in enumerate(bars.labels)
    ]
    drawing.width = round(max(slot * len(bars.labels), key), 2)
    drawing.lines.append(Line(0, top + tall, round(slot * len(bars.labels), 2), top + tall))
    return drawing


def _height(value: Fraction) -> str:
    places = 0 if value >= 100 else 1 if value >= 10 else 2 if value >= 1 else 3
    scaled = int(value * 10**places + Fraction(1, 2))
    return "<.001" if value and not scaled else f"{scaled / 10**places:g}"


def bars_in_words(bars: Bars) -> str:
    """A text alternative."""
    described = (
        f"{series.name}: "
        + ", ".join(f"{label} {_height(v)}" for label, v in zip(bars.labels, series.values, strict=True))
        for series in bars.series
    )
    return "Bar chart. " + ". ".join(described)
