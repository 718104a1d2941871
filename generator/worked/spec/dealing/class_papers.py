"""Which variant of each problem each student gets."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from secrets import token_hex
from typing import NamedTuple

from worked.document.sheet import NO_CODE, Student
from worked.errors import Refusal, WorkedError
from worked.spec.dealing.enrolment import Follow, enrol
from worked.spec.dealing.lock_file import damaged, is_lock, lock_path, read_lock, refuse_stray_locks
from worked.spec.dealing.locks import Lock, Locked
from worked.spec.draws import Variant, VariantPool, first_variant, seed_of
from worked.spec.papers import Paper, digest_of
from worked.spec.problems import ProblemSpec
from worked.spec.ranges import has_chance
from worked.spec.sheets import Sheet


class Missing(NamedTuple):
    problem: int  # its place on the sheet
    seed: str


Propose = Callable[[Sequence[list[Missing]]], Iterable[list[Variant]]]


@dataclass
class ClassPapers:
    lock: Lock
    papers: list[Paper]
    warnings: list[str] = field(default_factory=list)


def proposals(sheet: Sheet, missing: Sequence[Missing]) -> list[Variant]:
    """One student's first choice of each variant. It hangs on no other student's, so it can be done anywhere."""
    variants, messages = [], []
    problems = sheet.problems
    for index, seed in missing:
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
) -> ClassPapers:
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
    is_guessable &= any(_missing(sheet, lock, key) for key in keys) or (is_kept and not lock.stored)
    if is_guessable and is_kept:
        lock.seed = token_hex(16)
    wanted = [_missing(sheet, lock, key) for key in keys]
    proposed = propose(wanted) if propose and any(wanted) else (proposals(sheet, missing) for missing in wanted)
    problems = sheet.problems
    pools = [_pool(sheet, problem, lock) for problem in problems]
    for key, missing, variants in zip(keys, wanted, proposed, strict=True):
        for (index, seed), variant in zip(missing, variants, strict=True):
            pool, held = pools[index], lock.problems[problems[index].id].variants.setdefault(key, [])
            is_taken = problems[index].is_drawn and variant.key in pool.uses
            held.append(pool.deal(seed, [own.key for own in held]) if is_taken else pool.take(variant))
    holders: Sequence[Student | None] = students or [None]
    papers = []
    for who in holders:
        dealt, code = _held(sheet, lock, who), NO_CODE
        if who or sheet.head.type == "exam":  # a sheet for everyone needs none
            code = lock.code_for(who.id if who else "", digest_of(sheet, who, dealt), is_kept=is_kept)
        papers.append(Paper(who, dealt, code, is_specimen=is_guessable and not is_kept))
    return ClassPapers(lock, papers, [warning for problem in problems for warning in _repeats(sheet, problem, papers)])


def _missing(sheet: Sheet, lock: Lock, student: str) -> list[Missing]:
    missing = []
    for index, problem in enumerate(sheet.problems):
        entry = lock.problems[problem.id]
        if problem.varies:
            for name in problem.ids[len(entry.variants.get(student, [])) :]:
                missing.append(Missing(index, seed_of([lock.seed, sheet.head.type, student, name, str(entry.redraws)])))
    return missing


def _pool(sheet: Sheet, problem: ProblemSpec, lock: Lock) -> VariantPool:
    pool = VariantPool(problem, sheet.head.type == "exam")
    for variants in lock.problems[problem.id].variants.values():
        for variant in variants:
            pool.take(variant)
    return pool


def _held(sheet: Sheet, lock: Lock, student: Student | None) -> dict[str, Variant]:
    variants: dict[str, Variant] = {}
    for problem in sheet.problems:
        held = lock.problems[problem.id].variants[student.id if student else ""] if problem.varies else [Variant({})]
        variants |= zip(problem.ids, held, strict=False)
    return variants


def _repeats(sheet: Sheet, problem: ProblemSpec, papers: Sequence[Paper]) -> list[str]:
    dealt = [paper.variants[name].key for paper in papers for name in problem.ids]
    if not problem.is_drawn or len(set(dealt)) == len(dealt):
        return []
    advice = (
        f"'{problem.id}' has only {len(set(dealt))} different variants for {len(dealt)} questions, so some are shared"
    )
    return [str(sheet.error(f"warning: {advice}; widen its ranges", problem.path))]
