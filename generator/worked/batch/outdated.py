"""A paper never changes unannounced, and a build deletes nothing, so it names the files that no longer belong."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from worked.batch.class_files import ANSWERS_FILE, PRINT_FILE
from worked.batch.dealing import Deal
from worked.batch.locks import is_lock, lock_path
from worked.batch.roster import file_stem
from worked.document.views import VIEWS
from worked.render import EXPORTS, FORMATS
from worked.spec.papers import Hand, paper_code
from worked.spec.sheets import Sheet

_MOST_NAMED = 40


def changes(sheet: Sheet, dealt: Deal, *, has_replaced: bool) -> list[str]:
    """The ways in which these papers may not be the ones that were handed out."""
    if not sheet.file:
        return []
    lock, told = lock_path(sheet.file), []
    if sheet.head.type != "exam":
        if is_lock(lock):
            told.append(f"{lock.name} is not used, so these are not the exam's papers; restore `type: exam` or move it")
    elif dealt.lock.changes:
        told.append(f"every paper now differs from the last build, in {', '.join(dealt.lock.changes)}; print again")
    elif has_replaced:
        told.append(
            "the files that this build replaced had other codes; unless an earlier edit or redraw explains it, "
            f"restore the spec and the {lock.name} that they came from, and build again"
        )
    if dealt.lock.students and not dealt.hands[0].student:
        told.append("this is one more paper, not that of a student or set in the lock; add --roster, --sets or --only")
    return [str(sheet.error(f"warning: {text}")) for text in told]


def leftovers(
    folder: Path, sheet: Sheet, dealt: Deal, in_class: Sequence[Hand], written: Collection[Path]
) -> Iterator[str]:
    """`in_class` are the papers that the class's files must cover."""
    codes = {file_stem(hand.student) if hand.student else "": paper_code(sheet, hand) for hand in dealt.hands}
    covered = [file_stem(hand.student) for hand in in_class if hand.student]
    shared = (PRINT_FILE, ANSWERS_FILE, *(export.file for export in EXPORTS.values()))
    stems = {file: "" for file in sorted(folder.glob("*.*")) if file.stem in VIEWS or file.name in shared}
    stems |= {file: file.stem for view in VIEWS for file in sorted((folder / view).glob("[!.]*.*"))}
    ours = (file for file in stems if file.suffix[1:] in FORMATS or file.name in shared)  # not pdflatex's log
    left = {file: stems[file] for file in ours if file.is_file() and file not in written}
    gone = dict.fromkeys(file for file, stem in left.items() if covered and stem and stem not in codes)
    if gone:
        yield f"warning: these papers are of sets, or of students no longer on the roster, and were left:{_named(gone)}"

    def is_current(file: Path) -> bool:
        if file.name == PRINT_FILE:  # its codes are compressed, so it is judged by the files that were built with it
            papers = (carries(folder / "questions" / f"{stem}.pdf", codes[stem]) for stem in covered)
            return is_current(folder / ANSWERS_FILE) and all(papers)
        if file.name == ANSWERS_FILE:
            return not file.is_file() or carries(file, *(codes[stem] for stem in covered))
        return file.name in shared or left[file] not in codes or carries(file, codes[left[file]])

    if outdated := [file for file in left if file not in gone and (dealt.lock.changes or not is_current(file))]:
        remedy = "build them again" + (", for the whole class" if covered else "")
        yield f"warning: these files are outdated, and this build did not rewrite them; {remedy}:{_named(outdated)}"


def carries(file: Path, *codes: str) -> bool:
    """Every format holds a paper's code as plain text; a PDF does so in its title."""
    content = file.read_bytes() if file.is_file() else b""
    return all(code.encode() in content for code in codes)


def _named(files: Collection[Path]) -> str:
    more = [f"and {len(files) - _MOST_NAMED} more"] if len(files) > _MOST_NAMED else []
    return "".join(f"\n  {line}" for line in [*list(files)[:_MOST_NAMED], *more])
