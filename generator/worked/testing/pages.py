"""Looking into a document, and at its PDF."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import TypeVar

import pypdfium2

T = TypeVar("T")
MARGIN = 50  # points; a paper has 51 or more


def every(wanted: type[T], item: object) -> Iterator[T]:
    """Each instance of a type anywhere inside a document."""
    if isinstance(item, wanted):
        yield item
    elif is_dataclass(item):
        for field in fields(item):
            yield from every(wanted, getattr(item, field.name))
    elif isinstance(item, tuple):
        for part in item:
            yield from every(wanted, part)


def assert_within_margins(pdf: bytes) -> None:
    for number, page in enumerate(pypdfium2.PdfDocument(pdf), 1):
        text = page.get_textpage()
        for left, bottom, right, top in map(text.get_rect, range(text.count_rects())):
            stray = f"page {number}: {text.get_text_bounded(left, bottom, right, top)}"
            assert left > MARGIN and right < page.get_width() - MARGIN and bottom > 20, stray
