"""A document in each format."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from worked.document.sheet import Document

Format = Literal["html", "pdf", "md", "tex", "typ", "json"]
FORMATS: tuple[Format, ...] = get_args(Format)


class Export(NamedTuple):
    file: str
    module: str


EXPORTS = {
    "moodle": Export("moodle.xml", "worked.render.moodle"),
    "anki": Export("anki.apkg", "worked.render.anki"),
}


def render(document: Document, format: Format | Literal["txt"], templates: Path | None = None) -> bytes:
    """`templates` is a folder whose files take the place of the built-in ones of the same name."""
    # Each format imports only what it needs: a cold start is most of a small build.
    if format == "json":
        from worked.render.data import document_json

        return document_json(document).encode()
    if format == "pdf":
        from worked.render.pdf import pdf

        return pdf(render(document, "typ", templates).decode())
    from worked.render.templating import page

    return page(document, format, templates).encode()


def export(format: str, name: str, documents: Iterable[Document], templates: Path | None = None) -> bytes:
    """One file from every student's document of the sheet called `name`."""
    content: bytes = import_module(EXPORTS[format].module).export(name, documents, templates)
    return content
