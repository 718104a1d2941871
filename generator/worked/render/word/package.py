"""The parts of a .docx file, in their zip."""

import re
from functools import cache
from html import escape
from io import BytesIO
from itertools import count
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from jinja2 import Environment
from markupsafe import Markup

from worked.document.figure import Figures
from worked.document.sheet import Document
from worked.render.embedded import printable
from worked.render.templating import environment, filled
from worked.render.word import sizes
from worked.render.word.equations import word_maths
from worked.render.word.runs import SMALL_TYPE, WORD, equation_lines

# The first holds the paper's code in its title, and is not compressed, so that a build can tell an outdated file.
_PARTS = {
    "docProps/core.xml": "properties.xml",
    "[Content_Types].xml": "types.xml",
    "_rels/.rels": "package_relations.xml",
    "word/_rels/document.xml.rels": "relations.xml",
    "word/styles.xml": "styles.xml",
    "word/numbering.xml": "numbering.xml",
    "word/settings.xml": "settings.xml",
    "word/footer1.xml": "footer.xml",
}
# The templates write these, and a user's text cannot, since it is escaped.
_TO_NUMBER = re.compile(r"<list (bullets|numbers)>|</list>|<item/>|<wp:docPr ")


@cache
def _environment(overrides: Path | None, is_small: bool) -> Environment:
    jinja = environment("docx", overrides, dialect=SMALL_TYPE if is_small else WORD)
    jinja.filters |= {
        "plain": lambda text: Markup(escape(printable(text))),
        "word_maths": lambda latex: Markup(word_maths(latex)),
        "in_cell": lambda text, *styles: Markup(SMALL_TYPE.write(text, frozenset(styles))),
        "equation_lines": equation_lines,
        "columns": sizes.columns,
        "table_columns": sizes.table_columns,
        "figure_rows": sizes.figure_rows,
    }
    return jinja


def page(document: Document, _format: str, templates: Path | None) -> bytes:
    jinja = _environment(templates, document.view in ("answers", "scheme"))
    body, lists = _numbered(filled(jinja, "page.docx", document=document))
    media = {f"{image.name}.{image.format}": image.content for image in document.images}
    media |= _figures(document, templates)
    parts = {
        path: filled(jinja, name, document=document, lists=lists, media=list(media)) for path, name in _PARTS.items()
    }
    files = {path: xml.encode() for path, xml in (parts | {"word/document.xml": body}).items()}
    with BytesIO() as content:
        with ZipFile(content, "w") as package:
            for path, own in (files | {f"word/media/{name}": image for name, image in media.items()}).items():
                package.writestr(ZipInfo(path), own, ZIP_DEFLATED if package.filelist else ZIP_STORED)
        return content.getvalue()


def _numbered(body: str) -> tuple[str, list[tuple[bool, int]]]:
    """Word needs a number for each picture and each list. A list is given as whether it is numbered, and its level."""
    lists: list[tuple[bool, int]] = []
    open_: list[int] = []
    pictures = count(1)

    def number(mark: re.Match[str]) -> str:
        if mark[1]:
            lists.append((mark[1] == "numbers", min(len(open_), 8)))
            open_.append(len(lists))
        elif mark[0] == "</list>":
            open_.pop()
        elif mark[0] == "<item/>":
            return f'<w:numPr><w:ilvl w:val="{lists[open_[-1] - 1][1]}"/><w:numId w:val="{open_[-1]}"/></w:numPr>'
        else:
            return f'<wp:docPr id="{next(pictures)}" '
        return ""

    return _TO_NUMBER.sub(number, body), lists


def _figures(document: Document, templates: Path | None) -> dict[str, bytes]:
    pictures = (figure.picture for block in document.blocks if isinstance(block, Figures) for figure in block.figures)
    if not (named := {f"{sizes.drawn(picture).name}.png": picture for picture in pictures}):
        return {}
    from worked.render.pdf import picture_of  # most papers have none, and the typesetter is slow to start

    return {name: picture_of(picture.drawing(), templates) for name, picture in named.items()}
