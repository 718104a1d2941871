"""Which variant of each problem each student gets."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from secrets import token_hex
from typing import NamedTuple

from worked.batch.enrolment import Follow, enrol
from worked.batch.lock_file import damaged, is_lock, lock_path, read_lock, refuse_stray_locks
from worked.batch.locks import Lock, Locked
from worked.document.sheet import Student
from worked.errors import Refusal, WorkedError
from worked.spec.draws import Deck, Variant, first_variant, seed_of
from worked.spec.papers import Hand
from worked.spec.problems import ProblemSpec
from worked.spec.ranges import has_chance
from worked.spec.sheets import Sheet


class Want(NamedTuple):
    problem: int  # its place on the sheet
    seed: str


Propose = Callable[[Sequence[list[Want]]], Iterable[list[Variant]]]


@dataclass
class Deal:
    lock: Lock
    hands: list[Hand]
    warnings: list[str] = field(default_factory=list)


def proposals(sheet: Sheet, wants: Sequence[Want]) -> list[Variant]:
    """One student's first choice of each variant. It hangs on no other student's, so it can be done anywhere."""
    variants, messages = [], []
    problems = sheet.problems
    for index, seed in wants:
        try:
            variants.append(first_variant(problems[index], seed, is_exam=sheet.head.type == "exam"))
        except Refusal as refusal:
            messages += sheet.source.located(problems[index].placed(refusal.faults))
    if messages:
        raise WorkedError(*messages)
    return variants


def opened_lock(sheet: Sheet, seed: str | None = None, redraw: Collection[str] = ()) -> Lock:
    """The exam's lock, or an empty one. Only an exam's is ever written."""
    fresh = Lock(sheet.name if seed is None else seed, is_secret=seed is not None)
    if sheet.head.type != "exam" or not sheet.file:
        if sheet.file and is_lock(lock_path(sheet.file)):
            raise sheet.error(
                f"{lock_path(sheet.file).name} shows that this is an exam; restore `type: exam`, "
                "or copy the spec to a new name to give it out with its solutions",
                ("type",),
            )
        fresh.problems = {problem.id: Locked("") for problem in sheet.problems}
        return fresh
    if not (lock := read_lock(sheet.file)):
        refuse_stray_locks(sheet.file)
        lock = fresh
    elif seed not in (None, lock.seed):
        raise sheet.error(
            "this exam's papers were drawn with another seed; leave out --seed, "
            f"or delete {lock_path(sheet.file).name} if no paper has been handed out"
        )
    lock.is_secret = seed is not None or lock.seed != sheet.name
    lock.fit_to(sheet, redraw)
    for problem in sheet.problems:
        for student, variants in lock.problems[problem.id].variants.items():
            if not all(_suits(problem, variant) for variant in variants):
                raise damaged(sheet.file, f"problems/{problem.id}/draws/{student}")
    return lock


def _suits(problem: ProblemSpec, variant: Variant) -> bool:
    """A draw has options only for a choice, and replaces no input that the spec fixes."""
    fixed = {name for name, value in problem.stated.items() if not has_chance(value)}
    return bool(variant.options) == (problem.keys.style == "choice") and fixed.isdisjoint(variant.drawn)


def deal(
    sheet: Sheet,
    lock: Lock,
    students: Sequence[Student] = (),
    propose: Propose | None = None,
    follow: Follow | None = None,
    *,
    is_kept: bool = False,
) -> Deal:
    """Add to the lock whatever these students lack. With no students, there is one paper for everybody.

    Unless the lock `is_kept`, an exam that has no secret seed yet gives specimens.
    """
    if students and not sheet.states_type:
        raise sheet.error("a sheet that is built for a class must state its type; add `type: exam` or `type: practice`")
    try:
        students = enrol(lock, students, follow)
    except Refusal as refusal:
        raise sheet.error(str(refusal)) from None
    # In order of id, so that sorting the roster changes nothing; and the sets as A ... Z, AA.
    keys = sorted((student.id for student in students), key=lambda key: (len(key), key)) or [""]
    is_guessable = sheet.head.type == "exam" and not lock.is_secret
    is_guessable &= any(_wants(sheet, lock, key) for key in keys) or (is_kept and not lock.stored)
    if is_guessable and is_kept:
        lock.seed = token_hex(16)
    wanted = [_wants(sheet, lock, key) for key in keys]
    proposed = propose(wanted) if propose and any(wanted) else (proposals(sheet, wants) for wants in wanted)
    problems = sheet.problems
    decks = [_deck(sheet, problem, lock) for problem in problems]
    for key, wants, variants in zip(keys, wanted, proposed, strict=True):
        for (index, seed), variant in zip(wants, variants, strict=True):
            deck, held = decks[index], lock.problems[problems[index].id].variants.setdefault(key, [])
            is_taken = problems[index].is_drawn and variant.key in deck.uses
            held.append(deck.deal(seed, [own.key for own in held]) if is_taken else deck.take(variant))
    holders: Sequence[Student | None] = students or [None]
    hands = [Hand(who, _held(sheet, lock, who), is_specimen=is_guessable and not is_kept) for who in holders]
    return Deal(lock, hands, [warning for problem in problems for warning in _repeats(sheet, problem, hands)])


def _wants(sheet: Sheet, lock: Lock, student: str) -> list[Want]:
    wants = []
    for index, problem in enumerate(sheet.problems):
        entry = lock.problems[problem.id]
        if problem.varies:
            for name in problem.ids[len(entry.variants.get(student, [])) :]:
                wants.append(Want(index, seed_of([lock.seed, sheet.head.type, student, name, str(entry.redraws)])))
    return wants


def _deck(sheet: Sheet, problem: ProblemSpec, lock: Lock) -> Deck:
    deck = Deck(problem, sheet.head.type == "exam")
    for variants in lock.problems[problem.id].variants.values():
        for variant in variants:
            deck.take(variant)
    return deck


def _held(sheet: Sheet, lock: Lock, student: Student | None) -> dict[str, Variant]:
    variants: dict[str, Variant] = {}
    for problem in sheet.problems:
        held = lock.problems[problem.id].variants[student.id if student else ""] if problem.varies else [Variant({})]
        variants |= zip(problem.ids, held, strict=False)
    return variants


def _repeats(sheet: Sheet, problem: ProblemSpec, hands: Sequence[Hand]) -> list[str]:
    dealt = [hand.variants[name].key for hand in hands for name in problem.ids]
    if not problem.is_drawn or len(set(dealt)) == len(dealt):
        return []
    advice = (
        f"'{problem.id}' has only {len(set(dealt))} different variants for {len(dealt)} questions, so some are shared"
    )
    return [str(sheet.error(f"warning: {advice}; widen its ranges", problem.path))]
