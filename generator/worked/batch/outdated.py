"""A paper never changes unannounced, and a build deletes nothing, so it names the files that no longer belong."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from worked.batch.class_files import ANSWERS_FILE, CLASS_FILES, PRINT_FILE
from worked.document.sheet import Code
from worked.document.views import VIEWS
from worked.errors import some_of
from worked.render import FORMATS
from worked.spec.dealing.class_papers import ClassPapers
from worked.spec.dealing.lock_file import lock_path
from worked.spec.dealing.students import file_stem
from worked.spec.papers import Paper
from worked.spec.sheets import Sheet

_MOST_NAMED = 40


def changes(sheet: Sheet, dealt: ClassPapers, *, has_replaced: bool) -> list[str]:
    """The ways in which these papers may not be the ones that were handed out."""
    if not sheet.file:
        return []
    lock, told = lock_path(sheet.file), []
    if dealt.lock.changes:
        told.append(f"every paper now differs from the last build, in {', '.join(dealt.lock.changes)}; print again")
    elif revised := [who or "this exam" for who in dealt.lock.revised]:
        told.append(f"the paper of {', '.join(some_of(revised, _MOST_NAMED))} differs from the last build; print again")
    elif has_replaced:
        told.append(
            "the files that this build replaced had other codes; unless an earlier edit or redraw explains it, "
            f"restore the spec and the {lock.name} that they came from, and build again"
        )
    if dealt.lock.students and not dealt.papers[0].student:
        told.append("this is one more paper, not that of a student or set in the lock; add --roster, --sets or --only")
    return [str(sheet.error(f"warning: {text}")) for text in told]


def refuse_unlocked_papers(folder: Path, sheet: Sheet, dealt: ClassPapers) -> None:
    """Without their lock, the papers in the folder cannot be made again, so they are never replaced."""
    if dealt.lock.stored or not sheet.file or not any(problem.varies for problem in sheet.units):
        return
    codes = _codes(dealt)
    for file, stem in _our_files(folder).items():
        if stem in codes and file.stem in (stem, *VIEWS) and not carries(file, codes[stem]):
            raise sheet.error(
                f"{file} has other draws, and there is no {lock_path(sheet.file).name} to make them again; "
                f"restore the lock, or delete {folder} if no paper has been handed out"
            )


def _codes(dealt: ClassPapers) -> dict[str, Code]:
    return {file_stem(paper.student) if paper.student else "": paper.code for paper in dealt.papers}


def _our_files(folder: Path) -> dict[Path, str]:
    """Each file that a build may have written, with its student."""
    stems = {file: "" for file in sorted(folder.glob("*.*")) if file.stem in VIEWS or file.name in CLASS_FILES}
    stems |= {file: file.stem for view in VIEWS for file in sorted((folder / view).glob("[!.]*.*"))}
    ours = (file for file in stems if file.suffix[1:] in FORMATS or file.name in CLASS_FILES)  # not pdflatex's log
    return {file: stems[file] for file in ours if file.is_file()}


def leftovers(
    folder: Path, sheet: Sheet, dealt: ClassPapers, in_class: Sequence[Paper], written: Collection[Path]
) -> Iterator[str]:
    """`in_class` are the papers that the class's files must cover."""
    codes = _codes(dealt)
    covered = [file_stem(paper.student) for paper in in_class if paper.student]
    left = {file: stem for file, stem in _our_files(folder).items() if file not in written}
    gone = dict.fromkeys(file for file, stem in left.items() if covered and stem and stem not in codes)
    if gone:
        yield f"warning: these papers are of sets, or of students no longer on the roster, and were left:{_named(gone)}"

    def is_current(file: Path) -> bool:
        if file.name == PRINT_FILE:  # its codes are compressed, so it is judged by the files that were built with it
            papers = (carries(folder / "questions" / f"{stem}.pdf", codes[stem]) for stem in covered)
            return is_current(folder / ANSWERS_FILE) and all(papers)
        if file.name == ANSWERS_FILE:
            return not file.is_file() or carries(file, *(codes[stem] for stem in covered))
        return file.name in CLASS_FILES or left[file] not in codes or carries(file, codes[left[file]])

    if outdated := [file for file in left if file not in gone and (dealt.lock.changes or not is_current(file))]:
        remedy = "build them again" + (", for the whole class" if covered else "")
        yield f"warning: these files are outdated, and this build did not rewrite them; {remedy}:{_named(outdated)}"


def carries(file: Path, *codes: Code) -> bool:
    """Every format holds a paper's code as plain text; a PDF does so in its title."""
    content = file.read_bytes() if file.is_file() else b""
    return all(_revision_in(content, code) == code.revision for code in codes if code.letters)


def _revision_in(content: bytes, code: Code) -> int | None:
    found = re.search(code.letters.encode() + rb'(?:(?: rev |",\s*"revision": )(\d+))?', content)
    return int(found[1] or 0) if found else None


def _named(files: Collection[Path]) -> str:
    return "".join(f"\n  {line}" for line in some_of(files, _MOST_NAMED))
