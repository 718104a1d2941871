"""One paper, drawn as a build would draw it, with nothing written."""

from collections.abc import Sequence

from worked.document.sheet import Document, Student
from worked.errors import nearest, quoted
from worked.spec.dealing.class_papers import deal, opened_lock
from worked.spec.dealing.locks import Lock
from worked.spec.dealing.students import file_stem, lettered_sets
from worked.spec.papers import Paper, compose
from worked.spec.sheets import Sheet


def paper_of(who: str, papers: Sequence[Paper], sheet: Sheet) -> Paper:
    students = {paper.student: paper for paper in papers if paper.student}
    for student, paper in students.items():
        if who.strip().casefold() in (student.id.casefold(), file_stem(student).casefold()):
            return paper
    known = f"; {nearest(who, (student.id for student in students))}" if students else ""
    raise sheet.error(f"there is no student or set {quoted(who)} (a new one needs --roster or --sets){known}")


def class_for(who: str, lock: Lock) -> list[Student]:
    """The class when only one of it is named: the one in the lock, or else the sets up to that letter."""
    letter = who.strip().upper()
    is_letter = len(letter) == 1 and "A" <= letter <= "Z"
    return list(lock.students.values()) or (lettered_sets(ord(letter) - ord("A") + 1) if is_letter else [])


def one_paper(
    sheet: Sheet,
    seed: str | None = None,
    who: str | None = None,
    students: Sequence[Student] = (),
    *,
    explains: bool = True,
) -> Document:
    lock = opened_lock(sheet, seed)
    students = students or (class_for(who, lock) if who else [])
    papers = deal(sheet, lock, students).papers
    return compose(sheet, paper_of(who, papers, sheet) if who else papers[0], explains=explains)
