"""The pages of `worked serve`. Each is built when it is asked for, if a file behind it has changed."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import quote

from worked.batch.finding import spec_files
from worked.document.sheet import Document, View
from worked.document.views import VIEWS, cut
from worked.errors import WorkedError
from worked.render.templating import environment, filled
from worked.spec.dealing.lock_file import lock_path
from worked.spec.dealing.single import one_paper
from worked.spec.sheets import load_sheet

Tell = Callable[[Iterable[str]], None]


def _stamp(file: Path) -> str:
    with suppress(OSError, ValueError):
        status = file.stat()
        return f"{status.st_mtime_ns} {status.st_ctime_ns} {status.st_size} {status.st_ino}"
    return "missing"


def _digest(parts: Iterable[str]) -> str:
    return sha256(repr(list(parts)).encode()).hexdigest()[:16]


def _page(document: Document, version: str, errors: Sequence[str] = (), **context: Any) -> str:
    context = {"views": (), "sheets": {}, "warnings": (), "version": version, "errors": errors} | context
    return filled(environment("html", first="authoring"), "preview.html", document=document, **context)


def address(name: str, view: View = "solutions") -> str:
    return f"/{quote(name, errors='surrogateescape')}/{view}.html"


@dataclass
class SheetPreview:
    file: Path
    seed: str | None
    tell: Tell
    allowed: Sequence[Path]
    stamps: dict[Path, str] = field(default_factory=dict)  # each file that was read, as it was just before
    document: Document | None = None  # the last one that built, which stays on show beneath an error
    errors: Sequence[str] = ()

    def version(self) -> str:
        """Differs from the page's own once the page is out of date. It builds nothing, so it can be asked often."""
        return _digest(map(_stamp, self.stamps))

    def page(self, view: View) -> str:
        if not self.stamps or self.version() != _digest(self.stamps.values()):
            self._build()
        errors, document = self.errors, Document(self.file.name, (), view=view)
        try:
            document = cut(self.document or document, view)
        except WorkedError as error:
            errors = error.messages
        return _page(document, _digest(self.stamps.values()), errors, views=VIEWS, warnings=self._warnings())

    def _warnings(self) -> list[str]:
        return self.document.warnings if self.document and not self.errors else []

    def _build(self) -> None:
        stamps = {file: _stamp(file) for file in (self.file, lock_path(self.file))}

        def read(file: Path) -> None:
            stamps[file] = _stamp(file)

        try:
            self.document, self.errors = one_paper(load_sheet(self.file, self.allowed, read), self.seed), ()
        except WorkedError as error:
            self.errors = error.messages
        self.stamps = stamps
        self.tell([*self.errors, *self._warnings()])


class Previews:
    """Every sheet below some paths. Files that come and go while it runs are noticed."""

    def __init__(self, paths: Sequence[Path], seed: str | None, tell: Tell, allowed: Sequence[Path] = ()) -> None:
        self.paths, self.seed, self.tell, self.allowed = paths, seed, tell, allowed
        self.sheets: dict[str, SheetPreview] = {}
        self.errors: Sequence[str] = ()
        self._look()
        if self.errors:
            raise WorkedError(*self.errors)

    def _look(self) -> None:
        try:
            files = spec_files(self.paths)
        except WorkedError as error:
            self.errors = error.messages
            return
        known = {sheet.file: sheet for sheet in self.sheets.values()}
        self.sheets = {
            str(name): known.get(file) or SheetPreview(file, self.seed, self.tell, self.allowed)
            for file, name in files.items()
        }
        self.errors = ()

    def named(self, name: str) -> SheetPreview | None:
        if name not in self.sheets:
            self._look()
        return self.sheets.get(name)

    def version(self) -> str:
        self._look()
        return _digest([*self.sheets, *self.errors])

    def index(self) -> str:
        version = self.version()
        return _page(Document("Preview", ()), version, self.errors, sheets={n: address(n) for n in self.sheets})
