"""An exam's lock: the draws that were handed out, kept beside its spec so that they never change."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from worked.batch.finding import SUFFIXES
from worked.batch.roster import file_stem
from worked.batch.staging import replace_file
from worked.document.sheet import Student
from worked.errors import Fault, WorkedError, quoted
from worked.kit.options import Options
from worked.spec.draws import Variant
from worked.spec.problems import ProblemSpec
from worked.spec.sheets import Sheet

FORMAT = 1
_MARK = "worked_lock"


@dataclass
class Locked:
    """One problem. `variants` is by student, with a variant for each copy; a sheet with no class uses ""."""

    fingerprint: str
    redraws: int = 0
    variants: dict[str, list[Variant]] = field(default_factory=dict)


@dataclass
class Lock:
    """`problems` also keeps those that were taken off the paper, in case they are put back."""

    seed: str
    students: dict[str, Student] = field(default_factory=dict)
    problems: dict[str, Locked] = field(default_factory=dict)
    paper: list[tuple[str, str]] = field(default_factory=list)  # as last built: each id, and a digest of its question
    changes: list[str] = field(default_factory=list, compare=False)  # how the sheet has come to differ from that

    def enrol(self, students: Sequence[Student]) -> list[Student]:
        """An id that a spreadsheet has respelt is the same student, and keeps its first spelling."""
        listed = {student.id for student in students}
        absent = {sign: key for key, known in self.students.items() if key not in listed for sign in _signs(known)}
        enrolled: dict[str, Student] = {}
        for student in students:
            earlier = () if student.id in self.students else map(absent.get, _signs(student))
            key = next((key for key in earlier if key and key not in enrolled), student.id)
            enrolled[key] = replace(student, id=key)
        self.students |= enrolled
        return list(enrolled.values())

    def fit_to(self, sheet: Sheet, redraw: Collection[str]) -> None:
        """Give each problem its entry. An edited one is refused, unless it is to be drawn again."""
        self._follow_renames(sheet.problems)
        faults = [fault for problem in sheet.problems for fault in self._enter(problem, problem.id in redraw)]
        if faults:
            raise WorkedError(*sheet.source.located(faults))
        before = self.paper
        self.paper = [(problem.id, _digest(problem, self.problems[problem.id])) for problem in sheet.problems]
        if before and before != self.paper:
            changed = {quoted(name) for name, _ in set(before) ^ set(self.paper)}
            self.changes = sorted(changed) or ["the order of their questions"]

    def _follow_renames(self, problems: Sequence[ProblemSpec]) -> None:
        """A problem is also known by its inputs, since ids are edited, and a new question shifts those not stated."""
        current = {problem.id: problem.fingerprint for problem in problems}
        loose = [name for name, _ in self.paper if current.get(name) != self.problems[name].fingerprint]
        renamed: dict[str, str] = {}
        for problem in problems:
            entry = self.problems.get(problem.id)
            if not entry or (entry.fingerprint != problem.fingerprint and not problem.keys.id):
                alike = (old for old in loose if self.problems[old].fingerprint == problem.fingerprint)
                if old := next((old for old in alike if old not in renamed), None):
                    renamed[old] = problem.id
        self.problems |= {new: self.problems.pop(old) for old, new in renamed.items()}
        self.paper = [(renamed.get(name, name), digest) for name, digest in self.paper]

    def _enter(self, problem: ProblemSpec, is_redrawn: bool) -> Iterator[Fault]:
        entry = self.problems.get(problem.id)
        if entry is None or is_redrawn:
            self.problems[problem.id] = Locked(problem.fingerprint, entry.redraws + 1 if entry else 0)
        elif entry.fingerprint != problem.fingerprint:
            yield Fault(
                f"the inputs or options of '{problem.id}' have changed since its papers were built; undo the edit, "
                f"or build with --redraw {problem.id} to replace this question on every paper",
                problem.path,
            )


def _signs(student: Student) -> list[tuple[str, ...]]:
    """What a student is known by: the file's name in any letter case, or the name and an id without leading zeros."""
    stem = file_stem(student).casefold()
    return [(stem,), (stem.lstrip("0"), student.name.casefold())]


def _digest(problem: ProblemSpec, entry: Locked) -> str:
    keys = problem.keys
    printed = [problem.asked, entry.redraws, keys.copies, str(keys.marks), keys.digits]
    return sha256(json.dumps(printed).encode()).hexdigest()[:8]


def lock_path(spec: Path) -> Path:
    return spec.with_suffix(".lock")


def is_lock(path: Path) -> bool:
    """Other programs have files that end in .lock too."""
    return path.is_file() and _MARK.encode() in path.read_bytes()[:100]


def read_lock(spec: Path) -> Lock | None:
    path = lock_path(spec)
    if not path.exists():
        return None
    try:
        data = json.loads(path.read_bytes())
        if data[_MARK] > FORMAT:
            raise WorkedError(f"{path}:1: this lock was written by a later version of worked; upgrade it")
        students = {key: Student(key, entry["name"], entry["set"]) for key, entry in data["students"].items()}
        problems = {name: _locked(entry) for name, entry in data["problems"].items()}
        return Lock(data["seed"], students, problems, [item for item in data["paper"].items() if item[0] in problems])
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise WorkedError(
            f"{path}:{getattr(error, 'lineno', 1)}: this lock is damaged; restore it from a backup, "
            "or delete it if no paper has been handed out"
        ) from None


def _locked(entry: dict[str, Any]) -> Locked:
    def variant(data: dict[str, Any]) -> Variant:
        options = Options(tuple(data["options"]), data["right"]) if "options" in data else None
        return Variant(dict(data["inputs"]), options)

    variants = {student: list(map(variant, listed)) for student, listed in entry["draws"].items()}
    return Locked(entry["fingerprint"], int(entry["redraws"]), variants)


def _variant_data(variant: Variant) -> dict[str, Any]:
    options = {"options": variant.options.statements, "right": variant.options.right} if variant.options else {}
    return {"inputs": variant.drawn, **options}


def _laid_out(data: Any, levels: int, indent: str = "") -> str:
    """JSON with one line for each student, so that a change shows plainly in version control."""
    if not (levels and data and isinstance(data, dict)) or ("set" in data and len(indent) == 2):
        return json.dumps(data, ensure_ascii=False)
    inner = indent + " "
    lines = (
        f"{inner}{json.dumps(key, ensure_ascii=False)}: {_laid_out(v, levels - 1, inner)}" for key, v in data.items()
    )
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def write_lock(lock: Lock, spec: Path) -> None:
    path, earlier = lock_path(spec), read_lock(spec)
    if lock == earlier:
        return
    if earlier and any(
        entry.redraws > earlier.problems.get(name, entry).redraws for name, entry in lock.problems.items()
    ):
        # A command that is run again with its --redraw would otherwise lose the draws that were handed out.
        replace_file(path.with_suffix(".lock.bak"), path.read_bytes())
    data = {
        _MARK: FORMAT,
        "seed": lock.seed,
        "paper": dict(lock.paper),
        "students": {
            key: {"name": student.name, "set": student.is_set} for key, student in sorted(lock.students.items())
        },
        "problems": {
            name: {
                "fingerprint": entry.fingerprint,
                "redraws": entry.redraws,
                "draws": {key: list(map(_variant_data, listed)) for key, listed in sorted(entry.variants.items())},
            }
            for name, entry in sorted(lock.problems.items())
        },
    }
    replace_file(path, (_laid_out(data, 4) + "\n").encode())


def refuse_stray_locks(spec: Path) -> None:
    """A lock without its spec may be this exam's under an old name, and building would draw it afresh."""
    specs = {file.stem for file in spec.parent.iterdir() if file.suffix.lower() in SUFFIXES}
    for path in sorted(spec.parent.glob("*.lock")):
        if path.stem not in specs and is_lock(path):
            raise WorkedError(
                f"{spec}:1: {path} has no spec beside it. If this is that exam under a new name, rename the lock "
                f"to {lock_path(spec).name}; if not, move the lock out of the folder"
            )
