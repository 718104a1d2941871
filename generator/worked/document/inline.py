"""Running text: words, maths and emphasis."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from worked.maths.chains import Chain, Link

BESIDE = r",\qquad"  # ends a statement that has another beside it


@dataclass(frozen=True, slots=True)
class Math:
    """LaTeX in links, each of which is in pieces. A line breaks between links, or else between pieces."""

    links: tuple[Link, ...]

    @classmethod
    def of(cls, source: str | Chain, *more_pieces: str) -> Math:
        return cls(source.links if isinstance(source, Chain) else (Link("", (source, *more_pieces)),))

    @property
    def latex(self) -> str:
        return " ".join(part for link in self.links for part in (link.relation, *link.pieces) if part)

    @property
    def lines(self) -> list[list[str]]:
        """Each link's pieces, as LaTeX that is spaced rightly when set on its own."""
        lines = []
        for index, (relation, (first, *rest)) in enumerate(self.links):
            opening = ("{}" if index else "") + f"{relation} " if relation else ""
            lines.append([opening + first, *("{}" + piece for piece in rest)])
        return lines

    def lines_within(self, length: int) -> list[list[str]]:
        """The same, but a link, or the whole, whose LaTeX is this short stays in one piece."""
        if len(whole := self.latex) <= length:
            return [[whole]]
        lines = []
        for first, *rest in self.lines:
            link = " ".join([first, *(piece.removeprefix("{}") for piece in rest)])
            lines.append([link] if len(link) <= length else [first, *rest])
        return lines


@dataclass(frozen=True, slots=True)
class Styled:
    style: Literal["strong", "emphasis", "code", "link", "whole"]
    text: Text
    url: str = ""


Inline = str | Math | Styled


@dataclass(frozen=True, slots=True)
class Text:
    """A plain string in it is printed as typed, in every format."""

    spans: tuple[Inline, ...] = ()

    def __bool__(self) -> bool:
        return any(self.spans)

    @property
    def words(self) -> str:
        """Without its styles, and with its maths as LaTeX."""
        return "".join(
            s if isinstance(s, str) else s.latex if isinstance(s, Math) else s.text.words for s in self.spans
        )

    def __add__(self, other: Text | Inline) -> Text:
        return Text(self.spans + (other.spans if isinstance(other, Text) else (other,)))


NO_TEXT = Text()


def plain(typed: str) -> Text:
    return Text((typed,))


def math(source: str | Chain) -> Text:
    return Text((Math.of(source),))


def joined(items: Iterable[Text | str], separator: str = ", ", last: str | None = None) -> Text:
    """`a, b and c`, with `last=" and "`."""
    listed = list(items)
    spans: list[Inline] = []
    for index, item in enumerate(listed):
        if index:
            spans.append(last if last and index == len(listed) - 1 else separator)
        spans += item.spans if isinstance(item, Text) else [item]
    return Text(tuple(spans))


def capitalised(text: Text) -> Text:
    first, *rest = text.spans
    return Text((first[:1].upper() + first[1:] if isinstance(first, str) else first, *rest))


def uncapitalised(text: Text) -> Text:
    """A name in capitals, such as NP, stays as it is."""
    first, *rest = text.spans
    return Text((first[0].lower() + first[1:] if isinstance(first, str) and first[1:2].islower() else first, *rest))
