"""The files that a spec names. All are read here, so that a spec from a colleague cannot publish a private one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from os.path import realpath
from pathlib import Path
from typing import Any, Self, TypeVar

from worked.document.image import Image
from worked.errors import KeyPath, Refusal, WorkedError, quoted
from worked.spec.source import Source, read_text
from worked.spec.yaml_reader import read_yaml

T = TypeVar("T")


def ignore(file: Path) -> None:
    pass


@dataclass(frozen=True)
class Files:
    """Paths are relative to `folder`, and must lead into it, the working folder or one of those `allowed`."""

    folder: Path
    allowed: Sequence[Path] = ()
    on_read: Callable[[Path], None] = ignore
    _read: dict[tuple[object, Path], Any] = field(default_factory=dict)  # many problems may name one large grammar

    def beside(self, file: Path) -> Self:
        return replace(self, folder=file.parent, allowed=(self.folder, *self.allowed))

    def path(self, typed: object, key: str = "") -> Path:
        if not (isinstance(typed, str) and typed.strip() and typed.strip().isprintable()):
            raise Refusal(f"{key or 'an image'} takes the path of one file", key or ())
        name = str(Path(typed.strip().replace("\\", "/")))
        path = self.folder / name
        real = Path(realpath(path))  # `resolve` raises on a loop of links
        if not any(real.is_relative_to(folder.resolve()) for folder in (self.folder, Path(), *self.allowed)):
            raise Refusal(
                f"{quoted(name)} leads outside the spec's folder and the working folder; "
                f"copy the file beside the spec, or add `--allow-files {real.parent}` if it may be printed",
                key or (),
            )
        if ".lock" in real.suffixes:
            raise Refusal(f"{quoted(name)} is a lock, which holds an exam's secrets; name another file", key or ())
        return path

    def text(self, path: Path, key: str) -> str:
        return self._once(read_text, path, key)

    def yaml(self, typed: object, at: KeyPath, source: Source, inside: KeyPath) -> tuple[Path, Any]:
        """The file and its data, whose places are added to the source under `inside`. `at` is the key that names it."""
        try:
            file = self.path(typed, str(at[-1]))
            inner, messages = read_yaml(self.text(file, ""), str(file))
        except Refusal as refusal:
            raise Refusal(str(refusal), at) from None
        if messages:
            raise WorkedError(*messages)
        source.places |= {(*inside, *path): place for path, place in inner.places.items()}
        return file, inner.data

    def image(self, typed: object, key: str = "") -> Image:
        from worked.spec.images import read_image  # few specs have one, and Pillow is slow to import

        return self._once(read_image, self.path(typed, key), key)

    def _once(self, read: Callable[[Path], T], path: Path, key: str) -> T:
        if (read, path) not in self._read:
            self.on_read(path)
            try:
                self._read[read, path] = read(path)
            except Refusal as refusal:
                raise Refusal(str(refusal), key or ()) from None
        content: T = self._read[read, path]
        return content


def is_a_path(kind: str) -> bool:
    return not set("./\\").isdisjoint(kind)
