"""Typst source to PDF."""

import re
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from worked.document.figure import Drawing
from worked.document.sheet import Document
from worked.errors import Refusal
from worked.render import templating
from worked.render.pdf_parts import LONGEST_PART, joined, page_count, parts_of
from worked.render.scripts import is_common, scripts_in

PICTURE_PPI = 270


@cache
def _empty_folder() -> TemporaryDirectory[str]:
    """The root of every document, so that none can read a file."""
    return TemporaryDirectory(prefix="worked-")


@cache
def _fonts(installed: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=installed)


@cache
def _compiler(installed_fonts: bool) -> typst.Compiler:
    return typst.Compiler(root=_empty_folder().name, font_paths=_fonts(installed_fonts))


def _needs_installed_fonts(source: str) -> bool:
    """Most pages need only the fonts that come with Typst, and are then the same on every machine."""
    is_unusual = not all(map(is_common, set(source)))
    for script in scripts_in(source) if is_unusual else ():
        if not set(script.fonts) & set(_fonts(True).families()):
            raise Refusal(f"no font for {script.name} text is installed; install {script.fonts[0]} and build again")
    return is_unusual


def picture_of(drawing: Drawing, templates: Path | None) -> bytes:
    """As a PNG. A large one has fewer pixels to the inch, since it is shown smaller."""
    source = templating.page(Document("", ()), "typ", templates, "picture", drawing=drawing)
    ppi = min(PICTURE_PPI, 30_000 / max(drawing.width, drawing.height, 1))
    png = _compiler(_needs_installed_fonts(source)).compile(source.encode(), format="png", ppi=ppi)
    assert isinstance(png, bytes)
    return png


def page(document: Document, _format: str, templates: Path | None) -> bytes:
    source = templating.page(document, "typ", templates)
    is_unusual = _needs_installed_fonts(source)
    if len(parts := parts_of(source)) == 1:
        return _typeset(source, is_unusual, {})
    made: list[bytes] = []
    pages = 0
    for part in parts:
        made.append(_typeset(part, is_unusual, {"pages-before": str(pages)}))
        pages += page_count(made[-1])
    return joined(made)


def _typeset(source: str, is_unusual: bool, inputs: dict[str, str]) -> bytes:
    try:
        # A missing glyph is silently a box, except in PDF/A, where it is an error.
        made = _compiler(is_unusual).compile(
            source.encode(), format="pdf", timestamp=0, sys_inputs=inputs, pdf_standards=["a-2b"] if is_unusual else []
        )
    except typst.TypstError as error:
        if missing := re.search(r"the text (.+) could not be displayed", error.message):
            raise Refusal(f"no installed font has {missing[1]}; install a Noto font that does, or remove it") from None
        raise Refusal(f"the PDF could not be typeset ({error.message}); build with -f typ to see its source") from None
    # Typst keeps the layouts of its last ten documents. Two empty ones after each halve a worker's memory,
    # and ten after a long one free it all.
    for _ in range(10 if len(source) > LONGEST_PART // 2 else 2):
        _compiler(is_unusual).compile(b"", format="svg")
    assert isinstance(made, bytes)
    return made
