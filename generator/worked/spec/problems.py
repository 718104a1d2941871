"""One problem as its author wrote it, which may leave inputs to be drawn."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, get_args, get_origin

from pydantic.fields import FieldInfo

from worked.errors import Fault, KeyPath, Refusal, nearest, quoted
from worked.kit.fields import FROM_FILE, Model
from worked.kit.keys import ProblemKeys
from worked.kit.kind import Kind
from worked.kit.task import Task
from worked.spec.authored import prose_faults
from worked.spec.ranges import canonical, choices, has_chance, with_chances
from worked.spec.source import Place, Source, under
from worked.spec.validation import (
    faults_alone,
    missing,
    no_value,
    respell,
    salvaged,
    unknown_keys,
    usual_name,
    validated,
)
from worked.spec.yaml_traps import CUT
from worked.topics import kind_named

DEFAULTS: KeyPath = ("defaults",)
_ENDING = re.compile(r"[.!?)।。](\s|$)|</s>")


def file_inputs(model: type[Model]) -> dict[str, str]:
    """`grammar_file` for `grammar`, and so on."""
    return {f"{name}_file": name for name, info in model.model_fields.items() if FROM_FILE in info.metadata}


def keys_of(kind: Kind[Any]) -> list[str]:
    return [*kind.inputs.model_fields, *file_inputs(kind.inputs), *ProblemKeys.model_fields]


def _holds(annotation: Any, *containers: type) -> bool:
    return get_origin(annotation) in containers or any(_holds(part, *containers) for part in get_args(annotation))


@dataclass
class ProblemSpec:
    keys: ProblemKeys
    stated: dict[str, Any]  # its inputs as typed, with files read and ranges still to be drawn
    files: dict[str, str]  # the path, as typed, of each input that came from a file
    origins: dict[str, KeyPath]  # where each key stands: on the problem, or among the defaults
    path: KeyPath
    id: str = ""
    split: set[str] = field(default_factory=set)  # the inputs that were typed as unquoted inline lists

    @property
    def kind(self) -> Kind[Any]:
        return kind_named(self.keys.kind)

    @cached_property
    def is_drawn(self) -> bool:
        return self.keys.random or has_chance(self.stated)

    @property
    def varies(self) -> bool:
        """Whether students can get it in different forms."""
        return self.is_drawn or self.keys.style == "choice"

    @cached_property
    def fingerprint(self) -> str:
        """Changes when the inputs do, but not when they are only laid out differently."""
        keys = self.keys
        options = [keys.find, keys.digits] if keys.style == "choice" else None
        asked = [self.kind.name, keys.random, sorted(keys.showing), options, canonical(self.stated)]
        return sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()[:16]

    @property
    def asked(self) -> list[Any]:
        """All that decides what a student is asked, but for the draw."""
        return [self.fingerprint, self.keys.find, self.keys.question.split()]

    @property
    def ids(self) -> list[str]:
        """One for each copy. The first keeps the problem's own, so adding copies leaves its draws alone."""
        return [self.id, *(f"{self.id}-{copy}" for copy in range(2, self.keys.copies + 1))]

    def placed(self, faults: Collection[Fault]) -> list[Fault]:
        """Faults that name an input, as faults that name a place in the spec."""
        return [
            Fault(f.message, self.origins.get(str(f.path[0]), self.path) + f.path[1:] if f.path else self.path, f.line)
            for f in faults
        ]

    def task(self, drawn: Mapping[str, Any]) -> Task:
        if not drawn and "_fixed" in self.__dict__:
            return self._fixed
        inputs = validated(self.kind.inputs, {**self.stated, **drawn})
        idle = [
            Fault(f"{name} has no effect here; {remedy}", name)
            for name, remedy in inputs.idle().items()
            if name in self.stated and self.origins[name][:-1] == self.path
        ]
        if idle:
            raise Refusal(idle)
        if doubts := [fault for fault in inputs.comma_doubts() if fault.path[0] in self.split]:
            raise Refusal(doubts)
        goals = {goal.name: goal for goal in self.kind.goals}
        task = Task(self.kind, inputs, [goals[name] for name in self.keys.find], self.keys.digits)
        if not drawn:
            self._fixed: Task = task
        return task

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name != "_fixed"}


def read_problem(
    data: Any, path: KeyPath, defaults: Mapping[str, Any], source: Source, read_file: Callable[[str], tuple[str, str]]
) -> ProblemSpec:
    """`read_file` gives the name and the text of a file that the spec refers to."""
    if not isinstance(data, dict):
        raise Refusal("a problem is a mapping that starts with its kind, such as `- kind: cyk`", path)
    respell(data, ["kind"], path, source)
    name = data.get("kind", defaults.get("kind"))
    if not isinstance(name, str):
        raise Refusal("this problem needs a kind, such as `kind: cyk`; `worked kinds` lists them", path)
    try:
        kind = kind_named(name)
    except Refusal as refusal:
        raise Refusal(under(path if "kind" in data else DEFAULTS, refusal.faults)) from None
    known = keys_of(kind)
    respell(data, known, path, source)
    faults = under(path, unknown_keys(data, known, kind.name))
    values, origins = _with_defaults(kind, data, path, defaults)
    keys = {key: values.pop(key) for key in ProblemKeys.model_fields if key in values}
    sound, own = salvaged(ProblemKeys, keys, random="true")
    spec = ProblemSpec(_named(sound, kind, own), {}, {}, origins, path)
    own += prose_faults(sound.question, "question", dict.fromkeys(kind.inputs.model_fields, "1"))
    own += prose_faults(sound.note, "note")
    for key, value in values.items():
        try:
            _state(spec, key, value, values, source, read_file)
        except Refusal as refusal:
            own += refusal.faults
    faults += spec.placed(own)
    if faults or spec.is_drawn:
        faults += spec.placed(_input_faults(spec, values, faults))
    if faults:
        raise Refusal(faults)
    return spec


def _with_defaults(
    kind: Kind[Any], data: Mapping[str, Any], path: KeyPath, defaults: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, KeyPath]]:
    known, files = keys_of(kind), file_inputs(kind.inputs)
    taken = {files.get(key, key) for key in data}
    if taken & set(kind.inputs.alternatives):
        taken |= set(kind.inputs.alternatives)
    values = {key: value for key, value in data.items() if key in known}
    origins = {key: (*path, key) for key in values}
    for typed, value in defaults.items():
        if (key := usual_name(typed, known)) in known and files.get(key, key) not in taken:
            values[key], origins[key] = value, (*DEFAULTS, typed)
    return values, origins


def _named(keys: ProblemKeys, kind: Kind[Any], faults: list[Fault]) -> ProblemKeys:
    """The keys with the answers and teaching points spelt as the kind spells them. Others are added to `faults`."""
    spelt = {}
    for key, what, names in (
        ("find", "answer", [goal.name for goal in kind.goals]),
        ("showing", "teaching point", list(kind.showing)),
    ):
        spelt[key] = list(dict.fromkeys(usual_name(typed, names) for typed in getattr(keys, key)))
        faults += [
            Fault(f"{kind.name} has no {what} {quoted(name)}; {nearest(name, names) if names else 'remove it'}", key)
            for name in spelt[key]
            if name not in names
        ]
    return keys.model_copy(update=spelt)


def _state(
    spec: ProblemSpec,
    key: str,
    value: Any,
    values: Collection[str],
    source: Source,
    read_file: Callable[[str], tuple[str, str]],
) -> None:
    model = spec.kind.inputs
    if key not in file_inputs(model):
        place = source.places.get(spec.origins[key])
        if place and place.is_blank and model.model_fields[key].is_required():
            raise Refusal([no_value((key,))])
        if _has_lost_its_lines(model.model_fields[key], value, place):
            raise Refusal(f"YAML joins these lines into one; write `{key}: |` above them to keep them apart", key)
        if cut := _cut_prose(model.model_fields[key], value, spec.origins[key], source):
            raise Refusal(CUT, (key, *cut[0]))
        if place and place.is_split:
            spec.split.add(key)
        is_table = _holds(model.model_fields[key].annotation, dict, Mapping)
        spec.stated[key] = with_chances(value, (key,), is_table=is_table)
        return
    name = file_inputs(model)[key]
    if name in values:
        raise Refusal(f"{name} and {key} are both given; keep one", key)
    if not (isinstance(value, str) and value.strip() and value.strip().isprintable()):
        raise Refusal(f"{key} takes the path of one file, such as {name}.txt", key)
    try:
        file, spec.stated[name] = read_file(str(Path(value.strip().replace("\\", "/"))))
    except Refusal as refusal:
        raise Refusal(str(refusal), key) from None
    spec.files[name] = value
    spec.origins[name] = (*spec.origins[key][:-1], name)
    source.places[spec.origins[name]] = Place(file, 1, 1)


def _has_lost_its_lines(field: FieldInfo, value: Any, place: Place | None) -> bool:
    """Whether an input with an item on each line was folded. Closing marks and brackets still tell items apart."""
    has_lines = FROM_FILE in field.metadata or _holds(field.annotation, list)
    return bool(place and place.is_folded and has_lines and not _ENDING.search(value))


def _cut_prose(field: FieldInfo, value: Any, origin: KeyPath, source: Source) -> list[KeyPath]:
    """The places in an input of free text, such as a sentence, where a # may have ended it early."""
    if field.annotation not in (str, str | None, list[str], list[str] | None):
        return []
    paths: list[KeyPath] = [(index,) for index in range(len(value))] if isinstance(value, list) else [()]
    return [path for path in paths if (place := source.places.get((*origin, *path))) and place.is_cut]


def _input_faults(spec: ProblemSpec, values: Collection[str], reported: Collection[Fault]) -> list[Fault]:
    """What is wrong with the inputs of a problem that cannot be solved as it stands.

    One run then reports everything, and a slip in a `one_of` is not just passed over by the draws.
    """
    model = spec.kind.inputs
    fixed = {key: value for key, value in spec.stated.items() if not has_chance(value)}
    faults = faults_alone(model, fixed)
    for key, value in spec.stated.items():
        faults += [Fault(f.message, key) for option in choices(value) for f in faults_alone(model, {key: option})]
    meant = {fault.meant for fault in reported if fault.code == "misspelt-key"}
    for key, info in model.model_fields.items():
        is_given = not {key, f"{key}_file"}.isdisjoint([*values, *meant])
        if info.is_required() and not (is_given or spec.keys.random):
            faults.append(missing(model, (key,)))
    if not (faults or spec.is_drawn or meant) and len(fixed) == len(values):
        try:
            validated(model, fixed)
        except Refusal as refusal:
            return refusal.faults
    return faults
