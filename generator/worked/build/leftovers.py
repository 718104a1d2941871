"""A build deletes nothing, so it names the files that no longer belong."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from worked.build.class_files import ANSWERS_FILE, PRINT_FILE
from worked.document.views import VIEWS
from worked.render import EXPORTS

_MOST_NAMED = 40


def leftovers(
    folder: Path, codes: Mapping[str, str], in_class: Collection[str], written: Collection[Path], *, is_changed: bool
) -> Iterator[str]:
    """`codes` has each paper's code by its file's stem, or by "" if there is no class.

    `in_class` has the stems that the class's files must cover. If the sheet `is_changed`, all earlier files are old.
    """
    shared = (PRINT_FILE, ANSWERS_FILE, *(export.file for export in EXPORTS.values()))
    stems = {file: "" for file in sorted(folder.glob("*.*")) if file.stem in VIEWS or file.name in shared}
    stems |= {file: file.stem for view in VIEWS for file in sorted((folder / view).glob("[!.]*.*"))}
    left = {file: stem for file, stem in stems.items() if file.is_file() and file not in written}
    gone = dict.fromkeys(file for file, stem in left.items() if in_class and stem and stem not in codes)
    if gone:
        yield f"warning: these papers are of sets, or of students no longer on the roster, and were left:{_named(gone)}"

    def is_current(file: Path) -> bool:
        if file.name == PRINT_FILE:  # its codes are compressed, so it is judged by the files that were built with it
            papers = (carries(folder / "questions" / f"{stem}.pdf", codes[stem]) for stem in in_class)
            return is_current(folder / ANSWERS_FILE) and all(papers)
        if file.name == ANSWERS_FILE:
            return not file.is_file() or carries(file, *(codes[stem] for stem in in_class))
        return file.name in shared or left[file] not in codes or carries(file, codes[left[file]])

    if outdated := [file for file in left if file not in gone and (is_changed or not is_current(file))]:
        remedy = "build them again" + (", for the whole class" if in_class else "")
        yield f"warning: these files are outdated, and this build did not rewrite them; {remedy}:{_named(outdated)}"


def carries(file: Path, *codes: str) -> bool:
    """Every format holds a paper's code as plain text; a PDF does so in its title."""
    content = file.read_bytes() if file.is_file() else b""
    return all(code.encode() in content for code in codes)


def _named(files: Collection[Path]) -> str:
    more = [f"and {len(files) - _MOST_NAMED} more"] if len(files) > _MOST_NAMED else []
    return "".join(f"\n  {line}" for line in [*list(files)[:_MOST_NAMED], *more])
