"""The spec files that a command is given, and the folder that each is built into."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from worked.document.views import VIEWS
from worked.errors import WorkedError
from worked.spec.sheets import SUFFIXES, Sheet, load_sheet


def spec_files(paths: Iterable[Path]) -> dict[Path, PurePosixPath]:
    """Each file, with its path below the folder given, less the extension."""
    files: dict[Path, PurePosixPath] = {}
    seen: set[Path] = set()
    for path in paths:
        found = dict(_below(path)) if path.is_dir() else {path: PurePosixPath(path.stem)}
        if not found:
            raise WorkedError(f"{path}: there is no .yaml file in this folder")
        files |= {file: name for file, name in found.items() if file.resolve() not in seen}
        seen |= {file.resolve() for file in found}
    if clashes := list(_clashes(files)):
        raise WorkedError(*clashes)
    return files


def _below(folder: Path) -> Iterator[tuple[Path, PurePosixPath]]:
    for file in sorted(folder.rglob("*")):
        relative = file.relative_to(folder)
        if file.suffix.lower() in SUFFIXES and not any(part.startswith(".") for part in relative.parts):
            yield file, PurePosixPath(relative.with_suffix("").as_posix())


def _clashes(files: dict[Path, PurePosixPath]) -> Iterator[str]:
    # Letter case is ignored because the disks of Windows and macOS ignore it.
    owners: dict[str, Path] = {}
    for file, name in files.items():
        if (first := owners.setdefault(str(name).casefold(), file)) != file:
            yield f"{file}:1: this and {first} would both be built into {name}/; rename one"
    for file, name in files.items():
        for folder in (name, *name.parents):
            if folder.name.casefold() in VIEWS and (owner := owners.get(str(folder.parent).casefold())):
                yield f"{file}:1: this would be built among the papers of {owner}; rename it"


def load_sheets(paths: Iterable[Path], allowed: Sequence[Path] = ()) -> dict[PurePosixPath, Sheet]:
    """Every sheet by its name, or the faults of all of them."""
    sheets: dict[Path, Sheet] = {}
    errors: dict[Path, Sequence[str]] = {}
    files, named = spec_files(paths), set()
    for file in files:
        own: list[Path] = []
        try:
            sheets[file] = load_sheet(file, allowed, own.append)
        except WorkedError as error:
            errors[file] = error.messages
        named |= {path.resolve() for path in own} - {file.resolve()}
    # A bank holds answers, and is no sheet of its own.
    specs = [file for file in files if file.resolve() not in named]
    if messages := [message for file in specs or files for message in errors.get(file, ())]:
        raise WorkedError(*messages)
    return {files[file]: sheets[file] for file in specs}
