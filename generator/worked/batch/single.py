"""One paper, drawn as a build would draw it, with nothing written."""

from collections.abc import Sequence

from worked.batch.dealing import deal, opened_lock
from worked.batch.locks import Lock
from worked.batch.roster import file_stem, lettered_sets
from worked.document.sheet import Document, Student
from worked.errors import nearest, quoted
from worked.spec.papers import Hand, compose
from worked.spec.sheets import Sheet


def hand_of(who: str, hands: Sequence[Hand], sheet: Sheet) -> Hand:
    students = {hand.student: hand for hand in hands if hand.student}
    for student, hand in students.items():
        if who.strip().casefold() in (student.id.casefold(), file_stem(student).casefold()):
            return hand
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
    hands = deal(sheet, lock, students).hands
    return compose(sheet, hand_of(who, hands, sheet) if who else hands[0], explains=explains)
