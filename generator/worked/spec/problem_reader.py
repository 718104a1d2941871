"""A problem of a kind, from its keys."""

import re
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any, get_args, get_origin

from pydantic.fields import FieldInfo

from worked.errors import Fault, KeyPath, Refusal, nearest, quoted
from worked.kit.fields import FROM_FILE, normal_name
from worked.kit.keys import ProblemKeys
from worked.kit.kind import Kind
from worked.kit.marking import CONVENTIONS
from worked.spec.authored import prose_faults
from worked.spec.files import Files
from worked.spec.inheriting import Layer, gathered
from worked.spec.problems import ProblemSpec, file_inputs, keys_of
from worked.spec.ranges import as_typed, choices, has_chance, with_chances
from worked.spec.shared_draws import same_inputs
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

_ENDING = re.compile(r"[.!?)।。](\s|$)|</s>")


def read_problem(
    kind: Kind[Any], layers: Sequence[Layer], source: Source, files: Files, earlier: Sequence[ProblemSpec] = ()
) -> ProblemSpec:
    """The first layer is the problem's own. `earlier` are the parts before it in its question."""
    (data, path), known, model = layers[0], keys_of(kind), kind.inputs
    assert isinstance(data, dict)
    respell(data, known, path, source)
    faults = under(path, unknown_keys(data, known, kind.name))
    alternatives = [key for key in known if key.removesuffix("_file") in model.alternatives]
    values, origins = gathered(layers, known, [alternatives, *file_inputs(model).items()])
    keys = {key: values.pop(key) for key in ProblemKeys.model_fields if key in values}
    if "random" not in keys and _draws_with(earlier, kind, values):
        keys["random"] = "true"
    sound, own = salvaged(ProblemKeys, keys | {"kind": kind.name}, random="true")
    spec = ProblemSpec(keys=sound, path=path, origins=origins)
    name_as_the_kind_does(spec, own)
    _pass_over_other_shapes(spec, values)
    own += prose_faults(sound.question, "question", files, spec.images, dict.fromkeys(model.model_fields, "1"))
    own += prose_faults(sound.note, "note", files, spec.images)
    for key, value in values.items():
        try:
            _state(spec, key, value, values, source, files)
        except Refusal as refusal:
            own += refusal.faults
    _take_settings(spec, earlier)
    faults += spec.placed(own)
    if faults or spec.is_drawn:
        faults += spec.placed(_input_faults(spec, values, faults))
    if faults:
        raise Refusal(faults)
    return spec


def _draws_with(earlier: Sequence[ProblemSpec], kind: Kind[Any], values: Collection[str]) -> bool:
    """Whether it leaves out data that an earlier part draws."""
    given, model = {key.removesuffix("_file") for key in values}, kind.inputs
    lacking = {name for name, info in model.model_fields.items() if info.is_required()} - given
    lacking |= set(model.alternatives) if given.isdisjoint(model.alternatives) else set()
    return any(part.keys.random and lacking & same_inputs(part.kind, kind) - part.stated.keys() for part in earlier)


def _take_settings(spec: ProblemSpec, earlier: Sequence[ProblemSpec]) -> None:
    """A parse after a conversion uses the normal form that was just worked out."""
    for part in reversed(earlier):
        data = same_inputs(part.kind, spec.kind).intersection(file_inputs(spec.kind.inputs).values())
        if part.kind is not spec.kind and data and all(part.stated.get(n) == spec.stated.get(n) for n in data):
            for name in spec.kind.inputs.model_fields.keys() & part.kind.hands_on - spec.stated.keys():
                usual = as_typed(part.kind.inputs.model_fields[name].default, Random(0))
                spec.stated[name] = part.stated.get(name, usual)
                spec.origins[name] = part.origins.get(name, (*part.path, name))


def _pass_over_other_shapes(spec: ProblemSpec, values: dict[str, Any]) -> None:
    """A default `start: S` is not meant for an HMM's table of that name."""
    fields = spec.kind.inputs.model_fields
    offered = {
        key: value
        for key, value in values.items()
        if key in fields
        and not spec.states(key)
        and (spec.keys.random or not fields[key].is_required())
        and FROM_FILE not in fields[key].metadata
        and not (isinstance(value, dict) and {"one-of", "from"} & set(map(normal_name, value)))
    }
    for fault in faults_alone(spec.kind.inputs, offered) if offered else ():
        is_whole = len(fault.path) == 1 or isinstance(offered[str(fault.path[0])], str)
        if fault.code == "other-shape" and is_whole and (key := str(fault.path[0])) in values:
            spec.passed_over += spec.placed([fault])
            del values[key], spec.origins[key]


def name_as_the_kind_does(spec: ProblemSpec, faults: list[Fault]) -> None:
    """Unknown names are added to `faults`. A stem's teaching points and penalties reach only the kinds with them."""
    kind, spelt = spec.kind, {}
    for key, what, names in (
        ("find", "answer", [goal.name for goal in kind.goals]),
        ("showing", "teaching point", list(kind.showing)),
        ("penalties", "mistake", [*dict.fromkeys(mistake.name for mistake in kind.mistakes), CONVENTIONS]),
    ):
        typed = {
            name if key == "find" and kind.name == "formula" else usual_name(name, names): name
            for name in getattr(spec.keys, key)
        }
        for name in (name for name in typed if name not in names):
            fault = Fault(
                f"{kind.name} has no {what} {quoted(name)}; {nearest(name, names) if names else 'remove it'}", key
            )
            if key == "find" or spec.states(key):
                faults.append(fault)
            else:
                spec.passed_over.append(Fault(fault.message, (*spec.origins[key], name)))
        spelt[key] = {name: own for name, own in typed.items() if name in names}
    penalties = {name: spec.keys.penalties[typed] for name, typed in spelt.pop("penalties").items()}
    spec.keys = spec.keys.model_copy(update={key: list(own) for key, own in spelt.items()} | {"penalties": penalties})


def _holds(annotation: Any, *containers: type) -> bool:
    return get_origin(annotation) in containers or any(_holds(part, *containers) for part in get_args(annotation))


def _state(spec: ProblemSpec, key: str, value: Any, values: Collection[str], source: Source, files: Files) -> None:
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
    spec.stated[name] = files.text(file := files.path(value, key), key)
    spec.files[name] = value
    spec.origins[name] = (*spec.origins[key][:-1], name)
    source.places[spec.origins[name]] = Place(str(file), 1, 1)


def _has_lost_its_lines(field: FieldInfo, value: Any, place: Place | None) -> bool:
    """Whether an input with an item on each line was folded. Closing marks and brackets still tell items apart."""
    has_lines = FROM_FILE in field.metadata or _holds(field.annotation, list)
    return bool(place and place.is_folded and has_lines and not _ENDING.search(value))


def _cut_prose(field: FieldInfo, value: Any, origin: KeyPath, source: Source) -> list[KeyPath]:
    is_prose = field.annotation in (str, str | None, list[str], list[str] | None)
    return list(source.cut_in(value, origin)) if is_prose else []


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
