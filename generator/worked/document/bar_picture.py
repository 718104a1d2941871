"""A bar chart as a picture."""

from dataclasses import dataclass
from fractions import Fraction

from worked.document.figure import Box, Drawing, Label, Stroke
from worked.document.widths import columns_of, ems_of, padded


@dataclass(frozen=True)
class Series:
    name: str
    values: tuple[Fraction, ...]


@dataclass(frozen=True)
class Bars:
    """One or two series over the same labels, such as a distribution before and after smoothing."""

    labels: tuple[str, ...]
    series: tuple[Series, ...]

    def drawing(self) -> Drawing:
        """The last series is filled and any other is outlined, so that they differ in black and white too."""
        top, tall, bar = 2.75, 7, 1.9
        highest = max((value for series in self.series for value in series.values), default=0) or Fraction(1)
        slot = max([bar * len(self.series) + 0.7, *(ems_of(label) + 0.5 for label in self.labels)])
        drawing = Drawing(height=top + tall + 1.75)
        key = 0.25
        for rank, series in enumerate(self.series):
            filled, name = rank == len(self.series) - 1, ems_of(series.name)
            drawing.boxes.append(Box(round(key, 2), 0.35, 0.8, 0.8, filled))
            drawing.labels.append(Label(round(key + 1.3 + name / 2, 2), 0.75, series.name))
            key += name + 2.8
            for index, value in enumerate(series.values):
                x = round(slot * (index + 0.5) + bar * (rank - len(self.series) / 2), 2)
                height = round(float(value / highest) * tall, 2)
                drawing.boxes.append(Box(x, round(top + tall - height, 2), bar, height, filled))
                drawing.labels.append(
                    Label(round(x + bar / 2, 2), round(top + tall - height - 0.55, 2), _height(value), "small")
                )
        drawing.labels += [
            Label(round(slot * (i + 0.5), 2), top + tall + 0.9, text, "word") for i, text in enumerate(self.labels)
        ]
        drawing.width = round(max(slot * len(self.labels), key), 2)
        drawing.lines.append(Stroke(0, top + tall, round(slot * len(self.labels), 2), top + tall))
        return drawing

    def sketch(self) -> list[str]:
        highest = max((value for series in self.series for value in series.values), default=0) or 1
        wide, named = max(map(columns_of, self.labels)), max(columns_of(series.name) for series in self.series)
        lines = []
        for index, label in enumerate(self.labels):
            for series in self.series:
                value, block = series.values[index], "█" if series is self.series[-1] else "░"
                opening = padded(label if series is self.series[0] else "", wide)
                bar = block * round(30 * value / highest)
                lines.append(f"{opening}  {padded(series.name, named)}  {bar} {float(value):.3g}")
        return lines

    def description(self) -> str:
        described = (
            f"{series.name}: "
            + ", ".join(f"{label} {_height(v)}" for label, v in zip(self.labels, series.values, strict=True))
            for series in self.series
        )
        return "Bar chart. " + ". ".join(described)


def _height(value: Fraction) -> str:
    places = 0 if value >= 100 else 1 if value >= 10 else 2 if value >= 1 else 3
    scaled = int(value * 10**places + Fraction(1, 2))
    return "<.001" if value and not scaled else f"{scaled / 10**places:g}"
