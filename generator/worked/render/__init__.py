"""The one registry of formats. Each is imported only when it is used: a cold start is most of a small build."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from worked.document.sheet import Document


class Format(NamedTuple):
    """`writer` names a function in this package. One with a `file` makes that from a whole class's documents."""

    writer: str
    file: str = ""
    is_built: bool = True  # or else it is only for a terminal and the API


_REGISTRY = {
    "html": Format("templating.page"),
    "pdf": Format("pdf.page"),
    "docx": Format("word.package.page"),
    "md": Format("templating.page"),
    "tex": Format("templating.page"),
    "typ": Format("templating.page"),
    "json": Format("data.page"),
    "txt": Format("templating.page", is_built=False),
    "moodle": Format("moodle.export", "moodle.xml"),
    "anki": Format("anki.export", "anki.apkg"),
}
PAGE_FORMATS = tuple(name for name, format in _REGISTRY.items() if not format.file)
FORMATS = tuple(name for name in PAGE_FORMATS if _REGISTRY[name].is_built)
EXPORTS = {name: format for name, format in _REGISTRY.items() if format.file}


def _written(format: str, *arguments: object) -> bytes:
    module, function = _REGISTRY[format].writer.rsplit(".", 1)
    content: str | bytes = getattr(import_module(f"{__name__}.{module}"), function)(*arguments)
    return content.encode() if isinstance(content, str) else content


def render(document: Document, format: str, templates: Path | None = None) -> bytes:
    """`templates` is a folder whose files take the place of the built-in ones of the same name."""
    return _written(format, document, format, templates)


def export(format: str, name: str, documents: Iterable[Document], templates: Path | None = None) -> bytes:
    """One file from every student's document of the sheet called `name`."""
    return _written(format, name, documents, templates)
