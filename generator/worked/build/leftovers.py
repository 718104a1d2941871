"""A build deletes nothing, so it names the files that no longer belong."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from worked.build.class_files import ANSWERS_FILE, PRINT_FILE
from worked.build.roster import file_stem
from worked.document.sheet import Student
from worked.document.views import VIEWS
from worked.render import EXPORTS

_MOST_NAMED = 40


def _papers(folder: Path) -> list[Path]:
    return sorted(file for view in VIEWS for file in (folder / view).glob("[!.]*.*"))


def _named(files: Sequence[Path]) -> str:
    more = [f"and {len(files) - _MOST_NAMED} more"] if len(files) > _MOST_NAMED else []
    return "".join(f"\n  {line}" for line in [*files[:_MOST_NAMED], *more])


def leftovers(
    folder: Path, students: Sequence[Student], written: Collection[Path], *, is_redrawn: bool
) -> Iterator[str]:
    stems = {file_stem(student) for student in students}
    gone = [file for file in _papers(folder) if stems and file.stem not in stems]
    if gone:
        yield f"warning: these papers are of students no longer on the roster, and were left in place:{_named(gone)}"
    if is_redrawn:
        wholes = {PRINT_FILE, ANSWERS_FILE, *(export.file for export in EXPORTS.values())}
        shared = sorted(file for file in folder.glob("*.*") if file.stem in VIEWS or file.name in wholes)
        if outdated := [file for file in (*shared, *_papers(folder)) if file not in written and file not in gone]:
            yield f"warning: the redraw has outdated these files, which this build did not rewrite:{_named(outdated)}"
