"""Writing that leaves either the old file or the whole new one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from worked.errors import WorkedError


def write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def replace_file(path: Path, content: bytes) -> None:
    """For a file that cannot be made again, so it reaches the disk before it replaces the old one."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def staging(out: Path) -> Iterator[Path]:
    """A hidden folder to build in. Its files move into `out` only if the whole build succeeds."""
    is_new = not out.exists()
    out.mkdir(parents=True, exist_ok=True)
    stage = Path(mkdtemp(prefix=".building-", dir=out))
    try:
        yield stage
        moves = {file: out / file.relative_to(stage) for file in sorted(stage.rglob("*")) if file.is_file()}
        for target in moves.values():
            target.parent.mkdir(parents=True, exist_ok=True)
            if target.is_dir():
                raise WorkedError(f"{target}: a folder is in the way of this file; move it")
        for file, target in moves.items():
            file.replace(target)
    finally:
        shutil.rmtree(stage, ignore_errors=True)
        if is_new:
            with suppress(OSError):
                out.rmdir()
