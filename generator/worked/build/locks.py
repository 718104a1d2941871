"""An exam's lock: the draws that were handed out, kept beside its spec so that they never change."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from worked.build.finding import SUFFIXES
from worked.build.staging import replace_file
from worked.document.sheet import Student
from worked.errors import Fault, WorkedError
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
    seed: str
    students: dict[str, Student] = field(default_factory=dict)
    problems: dict[str, Locked] = field(default_factory=dict)

    def enrol(self, students: Iterable[Student]) -> list[Student]:
        """An id that comes back in another letter case is the same student, and keeps its first spelling."""
        known = {key.casefold(): key for key in self.students}
        enrolled = [replace(student, id=known.get(student.id.casefold(), student.id)) for student in students]
        self.students |= {student.id: student for student in enrolled}
        return enrolled

    def fit_to(self, sheet: Sheet, redraw: Collection[str]) -> None:
        """Give each problem its entry. An edited one is refused, unless it is to be drawn again."""
        before = dict(self.problems)
        current = {problem.id: problem.fingerprint for problem in sheet.problems}
        # A problem is also known by its inputs, since a new question shifts the ids that were not stated.
        loose = {name: entry for name, entry in before.items() if current.get(name) != entry.fingerprint}
        moved: dict[str, str] = {}
        for problem in sheet.problems:
            if problem.id not in before or (problem.id in loose and not problem.keys.id):
                old = next((name for name, entry in loose.items() if entry.fingerprint == problem.fingerprint), None)
                if old is not None and old not in moved.values():
                    moved[problem.id] = old
        for old in moved.values():
            del self.problems[old]
        self.problems |= {new: before[old] for new, old in moved.items()}
        faults = [fault for problem in sheet.problems for fault in self._enter(problem, problem.id in redraw)]
        if faults:
            raise WorkedError(*sheet.source.located(faults))

    def _enter(self, problem: ProblemSpec, is_redrawn: bool) -> Iterator[Fault]:
        entry = self.problems.get(problem.id)
        if entry is None or is_redrawn:
            self.problems[problem.id] = Locked(problem.fingerprint, entry.redraws + 1 if entry else 0)
        elif entry.fingerprint != problem.fingerprint:
            yield Fault(
                f"the inputs of '{problem.id}' have changed since its papers were built; undo the edit, "
                f"or build with --redraw {problem.id} to replace this question on every paper",
                problem.path,
            )


def lock_path(spec: Path) -> Path:
    return spec.with_suffix(".lock")


def read_lock(spec: Path) -> Lock | None:
    path = lock_path(spec)
    if not path.exists():
        return None
    try:
        data = json.loads(path.read_bytes())
        if data[_MARK] > FORMAT:
            raise WorkedError(f"{path}:1: this lock was written by a later version of worked; upgrade it")
        students = {key: Student(key, entry["name"], entry["set"]) for key, entry in data["students"].items()}
        return Lock(data["seed"], students, {name: _locked(entry) for name, entry in data["problems"].items()})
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
    if lock == read_lock(spec):
        return
    data = {
        _MARK: FORMAT,
        "seed": lock.seed,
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
    replace_file(lock_path(spec), (_laid_out(data, 4) + "\n").encode())


def refuse_stray_locks(spec: Path) -> None:
    """A lock without its spec may be this exam's under an old name, and building would draw it afresh."""
    specs = {file.stem for file in spec.parent.iterdir() if file.suffix.lower() in SUFFIXES}
    for path in sorted(spec.parent.glob("*.lock")):
        if path.stem not in specs and path.is_file() and _MARK.encode() in path.read_bytes()[:100]:
            raise WorkedError(
                f"{spec}:1: {path} has no spec beside it. If this is that exam under a new name, rename the lock "
                f"to {lock_path(spec).name}; if not, move the lock out of the folder"
            )
