"""Writing that leaves either all the old files or all the new ones."""

import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from secrets import token_hex
from tempfile import mkdtemp

from worked.errors import WorkedError

_PREFIX = ".building-"
_RUNNING = "running"  # the system holds a lock on this file for as long as its build lives


def write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def replace_file(path: Path, content: bytes, as_private_as: Path | None = None) -> None:
    """For a file that cannot be made again, so it reaches the disk before it replaces the old one."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{token_hex(4)}.tmp")
    try:
        with draft.open("wb") as file:
            with suppress(OSError):  # there is no earlier file, or the disk keeps no modes
                shutil.copymode(as_private_as or path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def files_in(folder: Path) -> Mapping[str, Path]:
    return {file.relative_to(folder).as_posix(): file for file in sorted(folder.rglob("*")) if file.is_file()}


@dataclass
class Stage:
    """A hidden folder to build in, and what else is to change when its files move into place."""

    root: Path
    records: dict[Path, bytes] = field(default_factory=dict)  # locks, which are written first and in this order
    stale: list[Path] = field(default_factory=list)  # files to delete

    @property
    def folder(self) -> Path:
        return self.root / "new"


@contextmanager
def staging(out: Path) -> Iterator[Stage]:
    """Nothing changes unless the whole build succeeds, and all of it can be moved into `out`."""
    from filelock import FileLock

    with ExitStack() as undo:
        _make_folder(out, undo)
        for root in out.glob(f"{_PREFIX}*"):
            _clear_if_killed(root)
        stage = Stage(Path(mkdtemp(prefix=_PREFIX, dir=out)))
        try:
            with FileLock(stage.root / _RUNNING):
                stage.folder.mkdir()
                yield stage
                _move_in(stage, out)
        finally:
            shutil.rmtree(stage.root, ignore_errors=True)
        undo.pop_all()


def _move_in(stage: Stage, out: Path) -> None:
    ready = stage.root / "ready"
    with ExitStack() as undo:
        for path, content in stage.records.items():
            before = path.read_bytes() if path.exists() else None
            replace_file(path, content, path.with_name(re.sub(r"\.bak\d*$", "", path.name)))
            undo.callback(path.unlink if before is None else partial(replace_file, path, before))
        _move(stage.folder, ready, undo)
        moves = {out / name: file for name, file in files_in(ready).items()}
        for number, target in enumerate([*moves, *stage.stale]):
            if target.is_dir():
                raise WorkedError(f"{target}: a folder is in the way of this file; move it")
            if target.exists():
                _move(target, stage.root / f"old-{number}", undo)
            if target in moves:
                _make_folder(target.parent, undo)
                _move(moves[target], target, undo)
        undo.pop_all()


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    def back() -> None:
        if not source.exists():
            target.replace(source)

    undo.callback(back)  # first, since Ctrl-C may come between the two
    source.replace(target)


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent, undo)
        folder.mkdir(exist_ok=True)
        undo.callback(remove_if_empty, folder)


def remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def clear_killed_builds(folder: Path) -> None:
    """At any depth."""
    for root in sorted(folder.rglob(f"{_PREFIX}*")):
        _clear_if_killed(root)


def _clear_if_killed(root: Path) -> None:
    """What a killed build left holds keys. If it had begun to move its files, its lock is written, so they follow."""
    from filelock import FileLock, Timeout

    with suppress(Timeout, FileNotFoundError, PermissionError):  # it is running, has just ended, or is another user's
        with FileLock(root / _RUNNING, timeout=0):
            for name, file in files_in(root / "ready").items():
                (root.parent / name).parent.mkdir(parents=True, exist_ok=True)
                file.replace(root.parent / name)
        shutil.rmtree(root)
