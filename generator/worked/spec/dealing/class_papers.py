"""Which variant of each problem each student gets."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from secrets import token_hex
from typing import NamedTuple

from worked.document.sheet import NO_CODE, Student
from worked.errors import Refusal, WorkedError
from worked.spec.dealing.enrolment import Follow, enrol
from worked.spec.dealing.lock_file import damaged, is_lock, lock_path, read_lock, refuse_stray_locks
from worked.spec.dealing.locks import Lock, Locked
from worked.spec.dealt import digest_of
from worked.spec.draws import VariantPool, seed_of
from worked.spec.groups import BankSpec, pool_for
from worked.spec.papers import Paper
from worked.spec.sheets import Sheet
from worked.spec.units import FIXED, Unit, Variant


class Missing(NamedTuple):
    unit: int  # its place on the sheet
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
    for index, seed in missing:
        try:
            variants.append(pool_for(sheet.units[index], is_exam=sheet.head.type == "exam").deal(seed))
        except Refusal as refusal:
            messages += sheet.source.located(sheet.units[index].placed(refusal.faults))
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
        fresh.problems = {unit.id: Locked("") for unit in sheet.units}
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
    messages = []
    for unit in sheet.units:
        for student, variants in lock.problems[unit.id].variants.items():
            try:
                kept = list(filter(None, map(unit.kept, variants)))
            except Refusal as refusal:
                messages += sheet.source.located(unit.placed(refusal.faults))
                continue
            if len(kept) < len(variants):
                raise damaged(sheet.file, f"problems/{unit.id}/draws/{student}")
            variants[:] = kept
    if messages:
        raise WorkedError(*messages)
    return lock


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
    pools = _pools(sheet, lock)
    for key, missing, variants in zip(keys, wanted, proposed, strict=True):
        for (index, seed), variant in zip(missing, variants, strict=True):
            unit = sheet.units[index]
            held = [own for other in _rivals(unit, sheet) for own in lock.problems[other.id].variants.get(key, [])]
            try:
                variant = pools[unit.copy_of].settle(variant, seed, held)
            except Refusal as refusal:
                raise WorkedError(*sheet.source.located(unit.placed(refusal.faults))) from None
            lock.problems[unit.id].variants.setdefault(key, []).append(variant)
    holders: Sequence[Student | None] = students or [None]
    papers = []
    for who in holders:
        dealt, code = _held(sheet, lock, who), NO_CODE
        if who or sheet.head.type == "exam":  # a sheet for everyone needs none
            code = lock.code_for(who.id if who else "", digest_of(sheet, who, dealt), is_kept=is_kept)
        papers.append(Paper(who, dealt, code, is_specimen=is_guessable and not is_kept))
    return ClassPapers(lock, papers, list(_repeats(sheet, papers)))


def _missing(sheet: Sheet, lock: Lock, student: str) -> list[Missing]:
    missing = []
    for index, unit in enumerate(sheet.units):
        entry = lock.problems[unit.id]
        if unit.varies:
            for name in unit.ids[len(entry.variants.get(student, [])) :]:
                missing.append(Missing(index, seed_of([lock.seed, sheet.head.type, student, name, str(entry.redraws)])))
    return missing


def _pools(sheet: Sheet, lock: Lock) -> dict[str, VariantPool]:
    pools: dict[str, VariantPool] = {}
    for unit in sheet.units:
        pool = pools.setdefault(unit.copy_of, pool_for(unit, is_exam=sheet.head.type == "exam"))
        for variants in lock.problems[unit.id].variants.values():
            for variant in variants:
                pool.take(variant)
    return pools


def _rivals(unit: Unit, sheet: Sheet) -> list[Unit]:
    """The units whose variants a paper should not repeat: its copies, or any bank, since two may pick from one file."""
    if isinstance(unit, BankSpec):
        return [other for other in sheet.units if isinstance(other, BankSpec)]
    return [other for other in sheet.units if other.copy_of == unit.copy_of] if unit.is_drawn else []


def _held(sheet: Sheet, lock: Lock, student: Student | None) -> dict[str, Variant]:
    variants: dict[str, Variant] = {}
    for unit in sheet.units:
        held = lock.problems[unit.id].variants[student.id if student else ""] if unit.varies else [FIXED]
        variants |= zip(unit.ids, held, strict=False)
    return variants


def _repeats(sheet: Sheet, papers: Sequence[Paper]) -> Iterator[str]:
    for unit in (unit for unit in sheet.units if unit.is_drawn and unit.id == unit.copy_of):
        dealt = [paper.variants[id].key for paper in papers for copy in _rivals(unit, sheet) for id in copy.ids]
        if len(set(dealt)) < len(dealt):
            said = f"'{unit.id}' has only {len(set(dealt))} different variants for {len(dealt)} questions"
            yield str(sheet.error(f"warning: {said}, so some are shared; widen its ranges", unit.path))
