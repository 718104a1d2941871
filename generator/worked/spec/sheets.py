"""A spec file as a typed sheet."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from os.path import realpath
from pathlib import Path
from typing import Any

from worked.document.sheet import marks_text
from worked.errors import Fault, KeyPath, Refusal, WorkedError, nearest, quoted
from worked.kit.keys import HeadKeys, SectionKeys, SheetKeys
from worked.spec.authored import prose_faults
from worked.spec.draws import first_variant
from worked.spec.problems import DEFAULTS, ProblemSpec, keys_of, read_problem
from worked.spec.python_data import read_data
from worked.spec.source import Source, read_text, tidy, under
from worked.spec.validation import M, respell, salvaged, unknown_keys, usual_name
from worked.spec.yaml_reader import read_yaml

SUFFIXES = (".yaml", ".yml")


@dataclass
class SectionSpec:
    keys: SectionKeys
    problems: list[ProblemSpec]
    path: KeyPath


@dataclass
class Sheet:
    head: HeadKeys
    sections: list[SectionSpec]
    source: Source
    file: Path | None = None

    @property
    def problems(self) -> list[ProblemSpec]:
        return [problem for section in self.sections for problem in section.problems]

    @property
    def name(self) -> str:
        return self.file.stem if self.file else self.source.name

    @property
    def states_type(self) -> bool:
        return "type" in self.head.model_fields_set

    @property
    def has_marks(self) -> bool:
        return any("marks" in problem.origins for problem in self.problems)

    @contextmanager
    def rendering(self) -> Iterator[None]:
        """A renderer does not know which file its document came from."""
        try:
            yield
        except Refusal as refusal:
            raise self.error(str(refusal)) from None

    def error(self, message: str, at: KeyPath = ()) -> WorkedError:
        return WorkedError(self.source.locate(Fault(message, at)))


def load_sheet(file: Path, allowed: Sequence[Path] = (), read: Callable[[Path], str] = read_text) -> Sheet:
    """`read` is given the spec, then each file that it names. `allowed` are further folders that these may lie in."""
    try:
        text = read(file)
    except Refusal as refusal:
        raise WorkedError(f"{file}:1: {refusal}") from None
    source, messages = read_yaml(text, str(file))
    return _Reader(source, file.parent, allowed, messages, read).sheet(file)


def sheet_from_text(text: str, name: str = "spec", allowed: Sequence[Path] = ()) -> Sheet:
    source, messages = read_yaml(tidy(text), name)
    return _Reader(source, Path(), allowed, messages).sheet()


def sheet_from_data(data: Mapping[str, Any], name: str = "spec", allowed: Sequence[Path] = ()) -> Sheet:
    return _Reader(read_data(data, name), Path(), allowed).sheet()


@dataclass
class _Reader:
    source: Source
    folder: Path
    allowed: Sequence[Path]
    messages: list[str] = field(default_factory=list)
    read: Callable[[Path], str] = read_text

    def __post_init__(self) -> None:
        self.read_file = cache(self._read_file)  # many problems may name one large grammar
        self.is_whole = True

    def _read_file(self, name: str) -> tuple[str, str]:
        """Every file that a spec names is read here, so that one from a colleague cannot publish a private file."""
        path = self.folder / name
        real = Path(realpath(path))  # `resolve` raises on a loop of links
        if not any(real.is_relative_to(folder.resolve()) for folder in (self.folder, Path(), *self.allowed)):
            raise Refusal(
                f"{quoted(name)} leads outside the spec's folder and the working folder; "
                f"copy the file beside the spec, or add `--allow-files {real.parent}` if it may be printed"
            )
        if ".lock" in real.suffixes:
            raise Refusal(f"{quoted(name)} is a lock, which holds an exam's secrets; name another file")
        return str(path), self.read(path)

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Carry on past a fault, so that all of them are reported at once."""
        try:
            yield
        except Refusal as refusal:
            self.messages += self.source.located(refusal.faults)
            self.is_whole = False

    def note(self, message: str, at: KeyPath) -> None:
        self.messages.append(self.source.locate(Fault(message, at)))

    def keys(self, model: type[M], data: dict[str, Any], path: KeyPath, owner: str) -> M:
        respell(data, model.model_fields, path, self.source)
        keys, faults = salvaged(model, {k: v for k, v in data.items() if k in model.model_fields}, type="page")
        faults += unknown_keys(data, model.model_fields, owner) + prose_faults(getattr(keys, "intro", ""), "intro")
        self.messages += self.source.located(under(path, faults))
        self.is_whole &= not faults
        return keys

    def sheet(self, file: Path | None = None) -> Sheet:
        data = self.source.data
        if not isinstance(data, dict) or not data:
            advice = "a spec starts with `kind:` for one problem, or has `problems:`; `worked new cyk` prints one"
            raise WorkedError(*self.messages, self.source.locate(Fault(advice)))
        respell(data, ["kind", *SheetKeys.model_fields], (), self.source)
        lists = data.keys() & {"problems", "sections"}
        if lists and "kind" in data:
            self.note("a sheet has no kind of its own; write `defaults: {kind: ...}`", ("kind",))
            data["defaults"] = data.get("defaults") or {"kind": data["kind"]}
            del data["kind"]
        if "kind" in data or not (lists or data.keys() & {"defaults", "problem", "questions", "section"}):
            head = self.keys(HeadKeys, {k: data.pop(k) for k in HeadKeys.model_fields if k in data}, (), "a sheet")
            sections = [SectionSpec(SectionKeys.model_construct(problems=[]), self.problems([((), data)], {}), ())]
        else:
            head = listing = self.keys(SheetKeys, data, (), "a sheet")
            sections = self.sections(listing)
        sheet = Sheet(head, sections, self.source, file)
        self.source.data = None
        self.check(sheet)
        if self.messages:
            for problem in sheet.problems:
                with self.noting():
                    _try(problem)
            raise WorkedError(*sorted(self.messages, key=_place))
        return sheet

    def sections(self, head: SheetKeys) -> list[SectionSpec]:
        if head.problems and head.sections:
            self.note("a sheet has problems or sections, not both; move these into a section", ("problems",))
        elif not (head.problems or head.sections) and self.is_whole:
            self.note("this sheet has no problems; list them under `problems:`", ("problems",))
        parts: list[tuple[KeyPath, SectionKeys]] = [((), SectionKeys.model_construct(problems=head.problems))]
        parts = parts if head.problems else []
        for index, data in enumerate(head.sections):
            if isinstance(data, dict):
                parts.append((("sections", index), self.keys(SectionKeys, data, ("sections", index), "a section")))
            else:
                self.note("a section is a mapping with a title and problems", ("sections", index))
        for path, keys in parts:
            if not keys.problems and self.is_whole:
                self.note("this section has no problems; list them under `problems:`", path)
        sections = [
            SectionSpec(
                keys,
                self.problems([((*path, "problems", i), p) for i, p in enumerate(keys.problems)], head.defaults),
                path,
            )
            for path, keys in parts
        ]
        known = {key: None for section in sections for problem in section.problems for key in keys_of(problem.kind)}
        for key in head.defaults if self.is_whole and known else ():
            if usual_name(key, known) == "id":
                self.note("no two problems can share an id; state it on each one", (*DEFAULTS, key))
            elif usual_name(key, known) not in known:
                self.note(f"no problem here takes {quoted(key)} as a default; {nearest(key, known)}", (*DEFAULTS, key))
        return sections

    def problems(self, listed: list[tuple[KeyPath, Any]], defaults: Mapping[str, Any]) -> list[ProblemSpec]:
        problems = []
        for path, data in listed:
            with self.noting():
                problems.append(read_problem(data, path, defaults, self.source, self.read_file))
        return problems

    def check(self, sheet: Sheet) -> None:
        self.name_problems(sheet)
        if sheet.has_marks and not sheet.states_type:
            marked = next(problem for problem in sheet.problems if "marks" in problem.origins)
            advice = "add `type: exam`, `type: practice` or `type: page`, so that no exam is published by accident"
            self.note(f"a sheet with marks must state its type; {advice}", marked.origins["marks"])
        for problem in sheet.problems:
            if not problem.is_drawn:
                if problem.keys.copies > 1:
                    self.note(
                        "copies of a fixed problem are all alike; add a range or `random: true`",
                        problem.origins["copies"],
                    )
                with self.noting():
                    try:
                        first_variant(problem, "trial")
                        problem.task({})
                    except Refusal as refusal:
                        raise Refusal(problem.placed(refusal.faults)) from None
        if self.is_whole:
            self.check_marks(sheet)

    def name_problems(self, sheet: Sheet) -> None:
        counts: Counter[str] = Counter()
        seen: set[str] = set()
        for problem in sheet.problems:
            counts[problem.kind.name] += 1
            problem.id = problem.keys.id or f"{problem.kind.name}-{counts[problem.kind.name]}"
            if sheet.head.type == "exam" and problem.is_drawn and not problem.keys.id:
                self.note("a drawn problem in an exam needs an id, since its draws hang on it; add one", problem.path)
            for repeated in sorted(seen & set(problem.ids))[:1]:
                self.note(f"the id {quoted(repeated)} is taken by an earlier problem; change it", (*problem.path, "id"))
            seen.update(problem.ids)

    def check_marks(self, sheet: Sheet) -> None:
        total = Fraction(0)
        for section in sheet.sections:
            marks = [problem.keys.marks for problem in section.problems for _ in problem.ids]
            chosen = section.keys.answer_any
            total += sum(marks[:chosen])
            if chosen and chosen > len(marks):
                self.note(
                    f"the section has only {len(marks)} questions; lower answer_any", (*section.path, "answer_any")
                )
            elif chosen and len(set(marks)) > 1:
                self.note("questions to choose among must carry equal marks", (*section.path, "answer_any"))
        if sheet.head.total_marks not in (None, total):
            self.note(f"the questions add up to {marks_text(total)} marks; mend them or the total", ("total_marks",))


def _try(problem: ProblemSpec) -> None:
    """Solve a problem that reads well, since solving finds faults of its own."""
    try:
        problem.task(first_variant(problem, "trial").drawn).run()
    except Refusal as refusal:
        raise Refusal(problem.placed(refusal.faults)) from None


def _place(message: str) -> tuple[str, int]:
    file, _, line = message.partition(": ")[0].rpartition(":")
    return file, int(line) if line.isdigit() else 0
