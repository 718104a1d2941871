"""The file beside an exam's spec that holds its lock."""

import json
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from worked.document.sheet import Code, Student
from worked.errors import WorkedError
from worked.kit.options import Options
from worked.spec.dealing.locks import Issued, Lock, Locked
from worked.spec.sheets import SUFFIXES
from worked.spec.units import Variant

FORMAT = 2
_MARK = "worked_lock"


class _Stored(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)


class _Draw(_Stored):
    inputs: dict[str, Any]
    options: list[str] = []
    right: int | None = None
    parts: list["_Draw"] = []

    @model_validator(mode="after")
    def _has_its_right_option(self) -> Self:
        is_choice = self.options or self.right is not None
        if is_choice and (self.right not in range(len(self.options)) or len(set(self.options)) < len(self.options)):
            raise ValueError("right must be the place of one of its options, which all differ")
        return self

    @property
    def variant(self) -> Variant:
        offered = None if self.right is None else Options(tuple(self.options), self.right)
        return Variant(self.inputs, offered, tuple(part.variant for part in self.parts))


class _Problem(_Stored):
    fingerprint: str
    redraws: int = Field(ge=0)
    draws: dict[str, list[_Draw]]
    borrowed: str = ""


class _Student(_Stored):
    name: str
    set: bool
    first_id: str = ""


class _Code(_Stored):
    code: str = Field(pattern="^[A-Z2-9]{5}$")
    revision: int = Field(ge=0)
    digest: str
    redraws: int = 0


class _Lock(_Stored):
    seed: str
    paper: dict[str, str]
    students: dict[str, _Student]
    problems: dict[str, _Problem]
    codes: dict[str, _Code] = {}  # format 1 has none: each is then its paper's digest


def lock_path(spec: Path) -> Path:
    return spec.with_suffix(".lock")


def is_lock(path: Path) -> bool:
    """Other programs have files that end in .lock too."""
    return path.is_file() and _MARK.encode() in path.read_bytes()[:100]


def read_lock(spec: Path) -> Lock | None:
    path = lock_path(spec)
    if not path.exists():
        return None
    content = path.read_bytes()
    try:
        data = json.loads(content)
        if data[_MARK] > FORMAT:
            raise WorkedError(f"{path}:1: this lock was written by a later version of worked; upgrade it")
        stored = _Lock.model_validate(data)
    except ValidationError as error:
        raise damaged(spec, "/".join(map(str, error.errors()[0]["loc"]))) from None
    except (ValueError, KeyError, TypeError) as error:
        raise damaged(spec, line=getattr(error, "lineno", 1)) from None
    students = {key: Student(key, s.name, s.set, s.first_id) for key, s in stored.students.items()}
    problems = {
        name: Locked(
            p.fingerprint, p.redraws, {key: [draw.variant for draw in own] for key, own in p.draws.items()}, p.borrowed
        )
        for name, p in stored.problems.items()
    }
    paper = [item for item in stored.paper.items() if item[0] in problems]
    codes = {key: Issued(Code(own.code, own.revision), own.digest, own.redraws) for key, own in stored.codes.items()}
    return Lock(stored.seed, students, problems, paper, codes, stored=content)


def damaged(spec: Path, where: str = "", line: int = 1) -> WorkedError:
    return WorkedError(
        f"{lock_path(spec)}:{line}: this lock is damaged{f' at {where}' if where else ''}; restore it from a backup, "
        "or delete it if no paper has been handed out"
    )


def _variant_data(variant: Variant) -> dict[str, Any]:
    options = {"options": variant.options.statements, "right": variant.options.right} if variant.options else {}
    parts = {"parts": list(map(_variant_data, variant.parts))} if variant.parts else {}
    return {"inputs": variant.drawn, **options, **parts}


def _laid_out(data: Any, levels: int, indent: str = "") -> str:
    """JSON with one line for each student, so that a change shows plainly in version control."""
    if not (levels and data and isinstance(data, dict)) or (len(indent) == 2 and "draws" not in data):
        return json.dumps(data, ensure_ascii=False)
    inner = indent + " "
    lines = (
        f"{inner}{json.dumps(key, ensure_ascii=False)}: {_laid_out(v, levels - 1, inner)}" for key, v in data.items()
    )
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def _student_data(student: Student) -> dict[str, Any]:
    return {"name": student.name, "set": student.is_set} | ({"first_id": student.first_id} if student.first_id else {})


def content_of(lock: Lock) -> bytes:
    data = {
        _MARK: FORMAT,
        "seed": lock.seed,
        "paper": dict(lock.paper),
        "students": {key: _student_data(student) for key, student in sorted(lock.students.items())},
        "codes": {
            key: {"code": code.letters, "revision": code.revision, "digest": digest, "redraws": redraws}
            for key, (code, digest, redraws) in sorted(lock.codes.items())
        },
        "problems": {
            name: {
                "fingerprint": entry.fingerprint,
                "redraws": entry.redraws,
                **({"borrowed": entry.borrowed} if entry.borrowed else {}),
                "draws": {key: list(map(_variant_data, listed)) for key, listed in sorted(entry.variants.items())},
            }
            for name, entry in sorted(lock.problems.items())
        },
    }
    return (_laid_out(data, 4) + "\n").encode()


def refuse_stray_locks(spec: Path) -> None:
    """A lock without its spec may be this exam's under an old name, and building would draw it afresh."""
    specs = {file.stem for file in spec.parent.iterdir() if file.suffix.lower() in SUFFIXES}
    for path in sorted(spec.parent.glob("*.lock")):
        if path.stem not in specs and is_lock(path):
            raise WorkedError(
                f"{spec}:1: {path} has no spec beside it. If this is that exam under a new name, rename the lock "
                f"to {lock_path(spec).name}; if not, move the lock out of the folder"
            )
