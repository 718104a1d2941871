"""Two vectors and their angle, in the plane that they share."""

from dataclasses import dataclass
from itertools import pairwise
from math import acos, cos, degrees, sin

from worked.kit.page import Drawing, Label, Stroke

ARROW, ARC, BARB, ROOM = 7, 2, 0.6, 3.5  # in ems
LONGEST_NAME = 12


@dataclass(frozen=True)
class Angle:
    """The arrows are of one length, since the cosine ignores it."""

    first: str
    second: str
    cosine: float

    @property
    def radians(self) -> float:
        return acos(max(-1, min(self.cosine, 1)))

    @property
    def size(self) -> str:
        return f"{degrees(self.radians):.0f}°"

    def drawing(self) -> Drawing:
        angle = self.radians
        left, base = ROOM + max(0, -ARROW * cos(angle)), 1.8 + max(ARROW * sin(angle), ARC)

        def at(length: float, turn: float, start: tuple[float, float] = (left, base)) -> tuple[float, float]:
            return round(start[0] + length * cos(turn), 2), round(start[1] - length * sin(turn), 2)

        drawing = Drawing(round(left + ARROW + ROOM, 2), round(base + 1.8, 2))
        for turn, name, below in ((0.0, self.first, 1), (angle, self.second, -1)):
            tip = at(ARROW, turn)
            drawing.lines.append(Stroke(*at(0, 0), *tip, heavy=True))
            drawing.lines += (Stroke(*tip, *at(-BARB, turn + side, tip), heavy=True) for side in (-0.4, 0.4))
            shown = name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
            drawing.labels.append(Label(tip[0], round(tip[1] + below, 2), shown, "word"))
        drawing.lines += (Stroke(*a, *b) for a, b in pairwise(at(ARC, angle * n / 12) for n in range(13)))
        drawing.labels.append(Label(round(left + ARC, 2), round(base + 0.9, 2), self.size, "small"))
        return drawing

    def sketch(self) -> list[str]:
        return [self.description()]

    def description(self) -> str:
        return f"The angle between {self.first} and {self.second} is about {self.size}."
