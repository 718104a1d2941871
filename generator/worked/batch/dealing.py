"""Which variant of each problem each student gets."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from worked.batch.locks import Lock, Locked, lock_path, read_lock, refuse_stray_locks
from worked.document.sheet import Student
from worked.errors import Refusal, WorkedError
from worked.spec.draws import Deck, Variant, first_variant, seed_of
from worked.spec.papers import Hand
from worked.spec.problems import ProblemSpec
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
    fresh = Lock(sheet.name if seed is None else seed)
    if sheet.head.type != "exam" or not sheet.file:
        fresh.problems = {problem.id: Locked("") for problem in sheet.problems}
        return fresh
    if not (lock := read_lock(sheet.file)):
        refuse_stray_locks(sheet.file)
        lock = fresh
    elif seed not in (None, lock.seed):
        raise sheet.error(
            f"this exam's papers were drawn with the seed '{lock.seed}'; leave out --seed, "
            f"or delete {lock_path(sheet.file).name} if no paper has been handed out"
        )
    lock.fit_to(sheet, redraw)
    return lock


def deal(sheet: Sheet, lock: Lock, students: Sequence[Student] = (), propose: Propose | None = None) -> Deal:
    """Add to the lock whatever these students lack. With no students, there is one paper for everybody."""
    if students and not sheet.states_type:
        raise sheet.error("a sheet that is built for a class must state its type; add `type: exam` or `type: practice`")
    students = lock.enrol(students)
    # In order of id, so that sorting the roster changes nothing; and the sets as A ... Z, AA.
    keys = sorted((student.id for student in students), key=lambda key: (len(key), key)) or [""]
    wanted = [_wants(sheet, lock, key) for key in keys]
    proposed = propose(wanted) if propose and any(wanted) else (proposals(sheet, wants) for wants in wanted)
    problems = sheet.problems
    decks = [_deck(sheet, problem, lock) for problem in problems]
    for key, wants, variants in zip(keys, wanted, proposed, strict=True):
        for (index, seed), variant in zip(wants, variants, strict=True):
            deck, held = decks[index], lock.problems[problems[index].id].variants.setdefault(key, [])
            is_taken = problems[index].is_drawn and variant.key in deck.uses
            held.append(deck.deal(seed, [own.key for own in held]) if is_taken else deck.take(variant))
    hands = [_hand(sheet, lock, student) for student in students] or [_hand(sheet, lock, None)]
    return Deal(lock, hands, [warning for problem in problems for warning in _repeats(sheet, problem, hands)])


def _varies(problem: ProblemSpec) -> bool:
    return problem.is_drawn or problem.keys.style == "choice"


def _wants(sheet: Sheet, lock: Lock, student: str) -> list[Want]:
    wants = []
    for index, problem in enumerate(sheet.problems):
        entry = lock.problems[problem.id]
        if _varies(problem):
            for name in problem.ids[len(entry.variants.get(student, [])) :]:
                wants.append(Want(index, seed_of([lock.seed, sheet.head.type, student, name, str(entry.redraws)])))
    return wants


def _deck(sheet: Sheet, problem: ProblemSpec, lock: Lock) -> Deck:
    deck = Deck(problem, sheet.head.type == "exam")
    for variants in lock.problems[problem.id].variants.values():
        for variant in variants:
            deck.take(variant)
    return deck


def _hand(sheet: Sheet, lock: Lock, student: Student | None) -> Hand:
    variants: dict[str, Variant] = {}
    for problem in sheet.problems:
        held = lock.problems[problem.id].variants[student.id if student else ""] if _varies(problem) else [Variant({})]
        variants |= zip(problem.ids, held, strict=False)
    return Hand(student, variants)


def _repeats(sheet: Sheet, problem: ProblemSpec, hands: Sequence[Hand]) -> list[str]:
    dealt = [hand.variants[name].key for hand in hands for name in problem.ids]
    if not problem.is_drawn or len(set(dealt)) == len(dealt):
        return []
    advice = (
        f"'{problem.id}' has only {len(set(dealt))} different variants for {len(dealt)} questions, so some are shared"
    )
    return [str(sheet.error(f"warning: {advice}; widen its ranges", problem.path))]
