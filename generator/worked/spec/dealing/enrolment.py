"""Which student of a roster is which student of a lock."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Literal

from worked.document.sheet import Student
from worked.errors import Refusal, quoted, some_of
from worked.spec.dealing.locks import Lock
from worked.spec.dealing.students import file_stem

Follow = Literal["ids", "names"]

_MOST_NAMED = 5


def enrol(lock: Lock, students: Sequence[Student], follow: Follow | None = None) -> list[Student]:
    """Enter the students in the lock. Where an id and a name point to different papers, `follow` must decide."""
    students = _respelt(lock.students, students)
    strangers = [s for s in students if s.id in lock.students and not _is_same_name(s.name, lock.students[s.id].name)]
    moves = _moves(lock.students, students)
    if follow is None and (doubts := list(_doubts(lock.students, students, strangers, moves))):
        raise Refusal(
            f"the roster and the lock disagree: {'; '.join(some_of(doubts, _MOST_NAMED))}. "
            "Mend the roster, or build once with `--follow names` if each student keeps their paper under the new id, "
            "or `--follow ids` if each id keeps its paper"
        )
    if follow == "names":
        _move_papers(lock, moves)
    for student in students:
        known = lock.students.get(student.id, student)
        # A roster without names must not wipe those by which a later one is checked.
        lock.students[student.id] = replace(student, name=student.name or known.name, first_id=known.first_id)
    return [lock.students[student.id] for student in students]


def _respelt(known: Mapping[str, Student], students: Sequence[Student]) -> list[Student]:
    """An id that a spreadsheet has respelt is the same student, and keeps its first spelling."""
    listed = {student.id for student in students}
    absent = {sign: key for key, student in known.items() if key not in listed for sign in _spellings(student)}
    respelt: dict[str, Student] = {}
    for student in students:
        earlier = () if student.id in known else map(absent.get, _spellings(student))
        key = next((key for key in earlier if key and key not in respelt), student.id)
        respelt[key] = replace(student, id=key)
    return list(respelt.values())


def _spellings(student: Student) -> list[tuple[str, ...]]:
    """The file's name in any letter case, or the name and an id without leading zeros."""
    stem = file_stem(student).casefold()
    return [(stem,), (stem.lstrip("0"), *_words(student.name))]


def _words(name: str) -> tuple[str, ...]:
    return tuple(sorted(re.findall(r"[^\s,.]+", name.casefold())))


def _is_same_name(one: str, other: str) -> bool:
    """Whether one is the other with a word added or a spelling mended."""
    fewer, more = sorted((_words(one), _words(other)), key=len)
    return all(any(SequenceMatcher(None, word, own).ratio() >= 0.75 for own in more) for word in fewer)


def _moves(known: Mapping[str, Student], students: Sequence[Student]) -> dict[str, str]:
    """For each student whom the lock has under another id, that id."""
    settled = {s.id for s in students if s.id in known and _words(s.name) in ((), _words(known[s.id].name))}
    loose = {key: student for key, student in known.items() if key not in settled and not student.is_set}
    by_id = {key.casefold(): key for key in loose}
    by_name: dict[tuple[str, ...], list[str]] = {}
    for key, student in loose.items():
        by_name.setdefault(_words(student.name), []).append(key)
    moves: dict[str, str] = {}
    for student in (student for student in students if student.id not in settled):
        same_id = [by_id[other.casefold()] for other in student.other_ids if other.casefold() in by_id]
        same_name = by_name.get(_words(student.name), []) if student.name else []
        found = (key for key in (*same_id, *same_name) if key != student.id and key not in moves.values())
        if old := next(found, None):
            moves[student.id] = old
    # Then those whose name has gained or lost a word.
    left = {key: set(_words(loose[key].name)) for key in loose.keys() - moves.values() if loose[key].name}
    for student in (s for s in students if s.name and s.id not in settled and s.id not in moves):
        words = set(_words(student.name))
        alike = [key for key, own in left.items() if own <= words or words <= own]
        if alike and student.id not in alike:
            del left[moves.setdefault(student.id, min(alike))]
    return moves


def _doubts(
    known: Mapping[str, Student], students: Sequence[Student], strangers: Sequence[Student], moves: Mapping[str, str]
) -> Iterator[str]:
    for student in students:
        id, name = quoted(student.id), quoted(student.name or student.id)
        if student.id in moves:
            yield f"{name} had the id {quoted(moves[student.id])}, not {id}"
        elif student in strangers:
            yield f"the id {id} was that of {quoted(known[student.id].name)}, not {name}"


def _move_papers(lock: Lock, moves: Mapping[str, str]) -> None:
    """A paper keeps its code, which was made from the id that it was first given to."""
    vacated = {*moves, *moves.values()}
    students = {
        new: replace(lock.students[old], id=new, first_id=lock.students[old].first_id or old)
        for new, old in moves.items()
    }
    lock.students = {key: student for key, student in lock.students.items() if key not in vacated} | students
    codes = {new: lock.codes[old] for new, old in moves.items() if old in lock.codes}
    lock.codes = {key: code for key, code in lock.codes.items() if key not in vacated} | codes
    for entry in lock.problems.values():
        moved = {new: entry.variants[old] for new, old in moves.items() if old in entry.variants}
        entry.variants = {key: own for key, own in entry.variants.items() if key not in vacated} | moved
