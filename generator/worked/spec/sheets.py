"""A spec file as a typed sheet."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from worked.document.image import Image
from worked.errors import Fault, KeyPath, Refusal, WorkedError
from worked.kit.keys import HeadKeys, SectionKeys, SheetKeys
from worked.spec.authored import prose_faults
from worked.spec.entry_reader import HOLDERS, EntryReader, Within
from worked.spec.files import Files, ignore
from worked.spec.groups import questions_in, units_of
from worked.spec.inheriting import DEFAULTS, Layer
from worked.spec.problems import ProblemSpec
from worked.spec.python_data import read_data
from worked.spec.questions import EntrySpec, QuestionSpec
from worked.spec.sheet_checks import check_entries, check_total, try_entries
from worked.spec.source import Source, read_text, tidy, under
from worked.spec.units import Unit
from worked.spec.validation import M, respell, salvaged, unknown_keys
from worked.spec.yaml_reader import read_yaml

SUFFIXES = (".yaml", ".yml")


@dataclass
class SectionSpec:
    keys: SectionKeys
    entries: list[EntrySpec]
    path: KeyPath


@dataclass
class Sheet:
    head: HeadKeys
    sections: list[SectionSpec]
    source: Source
    file: Path | None = None
    images: dict[str, Image] = field(default_factory=dict)  # its logo, and those of its introductions

    @property
    def entries(self) -> list[EntrySpec]:
        return [entry for section in self.sections for entry in section.entries]

    @cached_property
    def units(self) -> list[Unit]:
        return [unit for entry in self.entries for unit in units_of(entry)]

    @cached_property
    def questions(self) -> list[QuestionSpec]:
        """All that can be asked, in banks too."""
        return [spec for entry in self.entries for spec in questions_in(entry)]

    @property
    def problems(self) -> list[ProblemSpec]:
        return [spec for spec in self.questions if isinstance(spec, ProblemSpec)]

    @property
    def name(self) -> str:
        return self.file.stem if self.file else self.source.name

    @property
    def states_type(self) -> bool:
        return "type" in self.head.model_fields_set

    @property
    def has_marks(self) -> bool:
        return any("marks" in spec.origins for spec in self.questions)

    @contextmanager
    def rendering(self) -> Iterator[None]:
        """A renderer does not know which file its document came from."""
        try:
            yield
        except Refusal as refusal:
            raise self.error(str(refusal)) from None

    def error(self, message: str, at: KeyPath = ()) -> WorkedError:
        return WorkedError(self.source.locate(Fault(message, at)))


def load_sheet(file: Path, allowed: Sequence[Path] = (), on_read: Callable[[Path], None] = ignore) -> Sheet:
    """`allowed` are further folders that it may read from. `on_read` is told of each file that it names."""
    try:
        text = read_text(file)
    except Refusal as refusal:
        raise WorkedError(f"{file}:1: {refusal}") from None
    return _Reader(*read_yaml(text, str(file))).sheet(Files(file.parent, allowed, on_read), file)


def sheet_from_text(text: str, name: str = "spec", allowed: Sequence[Path] = ()) -> Sheet:
    return _Reader(*read_yaml(tidy(text), name)).sheet(Files(Path(), allowed))


def sheet_from_data(data: Mapping[str, Any], name: str = "spec", allowed: Sequence[Path] = ()) -> Sheet:
    return _Reader(read_data(data, name)).sheet(Files(Path(), allowed))


class _Reader(EntryReader):
    def keys(self, model: type[M], data: dict[str, Any], path: KeyPath, owner: str) -> M:
        respell(data, model.model_fields, path, self.source)
        keys, faults = salvaged(model, {k: v for k, v in data.items() if k in model.model_fields}, type="page")
        with self.noting():
            if faults := faults + unknown_keys(data, model.model_fields, owner):
                raise Refusal(under(path, faults))
        return keys

    def sheet(self, files: Files, file: Path | None = None) -> Sheet:
        data = self.source.data
        if not isinstance(data, dict) or not data:
            advice = "a spec starts with `kind:` for one problem, or has `problems:`; `worked new cyk` prints one"
            bank = ". A list of questions is a bank, for a spec's `from_file`" if isinstance(data, list) else ""
            raise WorkedError(*self.messages, self.source.locate(Fault(advice + bank)))
        respell(data, ["kind", *HOLDERS, *SheetKeys.model_fields], (), self.source)
        lists = data.keys() & {"problems", "sections"}
        if lists and "kind" in data:
            self.note("a sheet has no kind of its own; write `defaults: {kind: ...}`", ("kind",))
            data["defaults"] = data.get("defaults") or {"kind": data["kind"]}
            del data["kind"]
        if "kind" in data or not (lists or data.keys() & {"defaults", "problem", "questions", "section"}):
            head = self.keys(HeadKeys, {k: data.pop(k) for k in HeadKeys.model_fields if k in data}, (), "a sheet")
            sections = [SectionSpec(SectionKeys.model_construct(problems=[]), [], ())]
            with self.noting():
                sections[0].entries = self.entry(data, (), Within([Layer({}, DEFAULTS)], files))
        else:
            head = listing = self.keys(SheetKeys, data, (), "a sheet")
            sections = self.sections(listing, files)
        sheet = Sheet(head, sections, self.source, file)
        self.source.data = None
        self.read_prose(sheet, files)
        self.check(sheet)
        if self.messages:
            raise WorkedError(*sorted(self.messages + self.source.located(try_entries(sheet.entries)), key=_place))
        return sheet

    def sections(self, head: SheetKeys, files: Files) -> list[SectionSpec]:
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
        within = Within([Layer(head.defaults, DEFAULTS)], files)
        sections = [SectionSpec(keys, self.entries(keys.problems, (*at, "problems"), within), at) for at, keys in parts]
        questions = [spec for section in sections for entry in section.entries for spec in questions_in(entry)]
        if self.is_whole and questions:
            self.check_layer(within.layers[0], questions, "problem")
        return sections

    def read_prose(self, sheet: Sheet, files: Files) -> None:
        for path, intro in [((), sheet.head.intro), *((own.path, own.keys.intro) for own in sheet.sections)]:
            self.messages += self.source.located(under(path, prose_faults(intro, "intro", files, sheet.images)))
        with self.noting():
            if logo := sheet.head.logo_file:
                sheet.images[logo] = files.image(logo, "logo_file")

    def check(self, sheet: Sheet) -> None:
        faults = list(check_entries(sheet.entries, is_exam=sheet.head.type == "exam"))
        if sheet.has_marks and not sheet.states_type:
            marked = next(spec for spec in sheet.questions if "marks" in spec.origins)
            advice = "add `type: exam`, `type: practice` or `type: page`, so that no exam is published by accident"
            self.note(f"a sheet with marks must state its type; {advice}", marked.origins["marks"])
        if self.is_whole and not faults:
            faults += check_total([(own.entries, own.keys.answer_any, own.path) for own in sheet.sections], sheet.head)
        self.messages += self.source.located(faults)


def _place(message: str) -> tuple[str, int]:
    file, _, line = message.partition(": ")[0].rpartition(":")
    return file, int(line) if line.isdigit() else 0
