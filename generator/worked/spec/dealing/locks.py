"""An exam's lock: the draws that were handed out, and whose they are."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from worked.document.sheet import Code, Student
from worked.errors import Fault, WorkedError, quoted
from worked.spec.dealt import five_letters
from worked.spec.groups import entries_in, units_of
from worked.spec.questions import EntrySpec
from worked.spec.sheets import Sheet
from worked.spec.units import Unit, Variant, hashed


@dataclass
class Locked:
    """One problem. `variants` is by student, with a variant for each copy; a sheet with no class uses ""."""

    fingerprint: str
    redraws: int = 0
    variants: dict[str, list[Variant]] = field(default_factory=dict)
    borrowed: str = ""  # as its unit had it at the last build


class Issued(NamedTuple):
    """A paper's code, with the digest of what it asked, and the lock's `redraws`, when it was last built."""

    code: Code
    digest: str
    redraws: int


@dataclass
class Lock:
    """`problems` also keeps those that were taken off the paper, in case they are put back."""

    seed: str
    students: dict[str, Student] = field(default_factory=dict)
    problems: dict[str, Locked] = field(default_factory=dict)
    paper: list[tuple[str, str]] = field(default_factory=list)  # as last built: each id, and a digest of its question
    codes: dict[str, Issued] = field(default_factory=dict)  # by student
    changes: list[str] = field(default_factory=list, compare=False)  # how the sheet has come to differ from that
    revised: list[str] = field(default_factory=list, compare=False)  # the students whose papers have
    stored: bytes | None = field(default=None, compare=False)  # the file that it was read from, if there is one
    is_secret: bool = field(default=True, compare=False)  # or else its seed is only the spec's name

    @property
    def draws(self) -> set[tuple[str, str, str]]:
        return {
            (entry.fingerprint, student, repr(variant))
            for entry in self.problems.values()
            for student, variants in entry.variants.items()
            for variant in variants
        }

    @property
    def redraws(self) -> int:
        return sum(entry.redraws for entry in self.problems.values())

    def fit_to(self, sheet: Sheet, redraw: Collection[str]) -> None:
        """Give each problem its entry. An edited one is refused, unless it is to be drawn again."""
        self._follow_renames(sheet.units)
        for entry in sheet.entries:
            self._notice_regrouping(entry)
        faults = [fault for unit in sheet.units for fault in self._enter(unit, is_named_in(unit.id, redraw))]
        if faults:
            raise WorkedError(*sheet.source.located(faults))
        before = self.paper
        self.paper = [(unit.id, hashed(unit.printed(self.problems[unit.id].redraws), 8)) for unit in sheet.units]
        if before and before != self.paper:
            changed = {quoted(name) for name, _ in set(before) ^ set(self.paper)}
            self.changes = sorted(changed) or ["the order of their questions"]

    def code_for(self, student: str, digest: str, *, is_kept: bool) -> Code:
        """A paper that now asks something else keeps its code, in a new revision, unless it was drawn again.

        A revision that is not kept could later be given to another correction, so a preview has the digest instead.
        """
        code, earlier, redraws = self.codes.get(student, Issued(Code(digest), digest, self.redraws))
        if earlier != digest and redraws != self.redraws:
            code = Code(five_letters([code.letters, digest]))  # a paper that comes back does not get its old code
        elif earlier != digest:
            code = Code(code.letters, code.revision + 1) if is_kept else Code(digest)
        self.revised += [student] if earlier != digest else []
        self.codes[student] = Issued(code, digest, self.redraws)
        return code

    def _follow_renames(self, units: Sequence[Unit]) -> None:
        """A problem is also known by its inputs, since ids are edited, and a new question shifts those not stated."""
        current = {unit.id: unit for unit in units}

        def is_own(unit: Unit | None, name: str) -> bool:
            entry = self.problems[name]
            return bool(unit and unit.resembles(entry.fingerprint, [v for own in entry.variants.values() for v in own]))

        loose = [name for name, _ in self.paper if not is_own(current.get(name), name)]
        renamed: dict[str, str] = {}
        for unit in units:
            has_moved = unit.id not in self.problems or not (unit.states_id or is_own(unit, unit.id))
            if has_moved and (old := next((old for old in loose if old not in renamed and is_own(unit, old)), None)):
                renamed[old] = unit.id
        self.problems |= {new: self.problems.pop(old) for old, new in renamed.items()}
        self.paper = [(renamed.get(name, name), digest) for name, digest in self.paper]

    def _notice_regrouping(self, question: EntrySpec) -> None:
        """Alternatives that come to share data, or cease to, are other units, and must not be drawn unasked."""
        units = {unit.id: unit for unit in units_of(question)}
        drawn = {name for name, _ in self.paper if self.problems[name].variants}
        was_drawn = any(entry.id in drawn - units.keys() for entry in entries_in(question, in_banks=False))
        for unit in units.values() if was_drawn else ():
            if unit.varies and unit.id not in self.problems:
                self.problems[unit.id] = Locked("")  # as if its inputs had changed

    def _enter(self, problem: Unit, is_redrawn: bool) -> Iterator[Fault]:
        entry = self.problems.get(problem.id)
        if entry is None or is_redrawn:
            self.problems[problem.id] = Locked(problem.fingerprint, entry.redraws + 1 if entry else 0)
        elif entry.fingerprint != problem.fingerprint:
            yield Fault(
                f"the inputs or options of '{problem.id}' have changed since its papers were built; undo the edit, "
                f"or build with --redraw {problem.id} to replace this question on every paper",
                problem.path,
            )
        elif entry.borrowed and problem.borrowed not in ("", entry.borrowed):
            yield Fault(
                f"the steps in the file of '{problem.id}' have changed since its papers were built; undo the edit, "
                f"build with --redraw {problem.id}, or to correct only its key, copy it here as `kind: formula`",
                problem.path,
            )
        self.problems[problem.id].borrowed = problem.borrowed


def is_named_in(id: str, names: Collection[str]) -> bool:
    """A question's id names its parts too."""
    return any(id == name or id.startswith(f"{name}.") for name in names)
