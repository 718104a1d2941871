"""A formula problem, from its own keys, those above it, and those of its kind's file."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from worked.document.blocks import Blocks
from worked.document.image import Image
from worked.document.inline import Math, Text
from worked.errors import Fault, KeyPath, Refusal, nearest, quoted
from worked.kit.fields import normal_name
from worked.kit.keys import HeadKeys, ProblemKeys
from worked.maths.expressions import letters_in
from worked.maths.shapes import Shape
from worked.spec.authored import authored, authored_line, prose_faults
from worked.spec.files import Files, is_a_path
from worked.spec.formulas import IN_FILE, KEYS, FormulaSpec
from worked.spec.inheriting import DEFAULTS, Layer, gathered, inherited
from worked.spec.problem_reader import name_as_the_kind_does
from worked.spec.ranges import OneOf, as_typed, has_chance, with_chances
from worked.spec.source import Source, under
from worked.spec.validation import respell, salvaged, unknown_keys, validated
from worked.spec.yaml_traps import CUT
from worked.topics.formula.calculation import read_calculation
from worked.topics.formula.inputs import Inputs, Method, TypedSymbol, read_given, shape_of


@dataclass
class _Prose:
    files: Files
    images: dict[str, Image]

    def line(self, typed: str) -> Text:
        return authored_line(typed, ("its text",))

    def blocks(self, typed: str) -> Blocks:
        if faults := prose_faults(typed, "why", self.files, self.images):
            raise Refusal(faults)
        return authored(typed, "why", self.images)

    def latex(self, typed: str) -> str:
        match [span for span in self.line(f"${typed.strip().strip('$').strip()}$").spans if span]:
            case [Math() as symbol]:
                return symbol.latex
        raise Refusal(f"{quoted(typed)} is not one piece of LaTeX; write it like c^*")


def read_formula(name: str, layers: Sequence[Layer], source: Source, files: Files) -> FormulaSpec:
    """`name` is `formula`, or the path of a spec of that kind."""
    data, path = layers[0]
    assert isinstance(data, dict)
    file, title, own_files = "", "", files
    if is_a_path(name):
        found, title, last = _kind_file(name, layers, source, files)
        file, own_files = str(found), files.beside(found)
        layers = [*(_without_a_method(layer, is_own=not at) for at, layer in enumerate(layers)), last]
    for values, at in layers:
        for key in [key for key in values if key == "given" or normal_name(key) == "given"]:
            if not isinstance(values[key], dict):
                raise Refusal("given takes names and their values, such as {N: 100, k: 0.5}", (*at, key))
    givens, places, faults = _givens(layers, is_file=bool(file))
    layers = [Layer({k: v for k, v in values.items() if k not in givens or k in KEYS}, at) for values, at in layers]
    faults += under(
        path,
        unknown_keys(
            (k for k in layers[0].values if normal_name(k).replace("-", "_") not in KEYS), [*KEYS, *givens], "formula"
        ),
    )
    values, origins = gathered(layers, KEYS)
    keys, own = salvaged(
        ProblemKeys, {k: values[k] for k in ProblemKeys.model_fields if k in values} | {"kind": "formula"}
    )
    spec = FormulaSpec(keys=keys, path=path, origins=origins | places, file=file, title_of_kind=title)
    spec.stated = {"given": {}}
    try:
        shapes = _state(spec, givens, values.get("such_that"))
        method = validated(Method, {key: values[key] for key in Method.model_fields if key in values})
        method = method if file else _with_symbols_from_above(method, layers, givens)
        spec.calculation = read_calculation(method, shapes, _Prose(own_files, {}))
        spec.steps = ["".join(step.formula.split()) for step in method.steps]
        own += [
            Fault(CUT, ("steps", *at))
            for at in source.cut_in(values["steps"], origins["steps"])
            if at[-1:] != ("formula",)
        ]
        name_as_the_kind_does(spec, own)
        if keys.style == "choice" and not any(step.mistakes for step in method.steps):
            own.append(Fault("a choice takes its options from mistakes; give a step some", "style"))
    except Refusal as refusal:
        own += refusal.faults
    for key in ("question", "note"):
        beside = own_files if IN_FILE in origins.get(key, ()) else files
        names = dict.fromkeys([*givens, *spec.stated.get("such_that", ())], "1") if key == "question" else None
        own += prose_faults(getattr(keys, key), key, beside, spec.images, names)
    if spec.states("random") and keys.random and not has_chance(spec.stated):
        own.append(Fault("a formula draws only its ranges; give some, such as N: {from: 10, to: 90}", "random"))
    if faults := faults + spec.placed(own):
        raise Refusal(faults)
    _drop_unused_defaults(spec)
    spec.keys = spec.keys.model_copy(update={"random": has_chance(spec.stated)})  # so that an unfit draw is passed over
    return spec


def _kind_file(name: str, layers: Sequence[Layer], source: Source, files: Files) -> tuple[Path, str, Layer]:
    """Its path, its title, and its keys but for those of a sheet."""
    at, inside = (*inherited("kind", layers)[1], "kind"), (*layers[0].path, IN_FILE)
    if Path(name.strip()).suffix.lower() not in (".yaml", ".yml"):
        remedy = "name a .yaml file with `kind: formula`, or install the plug-in and use its kind's name"
        raise Refusal(f"{quoted(name)} cannot be a kind, since a spec never loads code; {remedy}", at)
    file, data = files.yaml(name, at, source, inside)
    if not isinstance(data, dict) or normal_name(str(inherited("kind", [Layer(data, ())])[0])) != "formula":
        raise Refusal(f"{quoted(name)} must hold one problem with `kind: formula`; `worked new formula` prints one", at)
    respell(data, [*KEYS, *HeadKeys.model_fields], inside, source)
    if faults := unknown_keys(data, [*KEYS, *HeadKeys.model_fields], "formula"):
        raise Refusal(under(inside, faults))
    passed_on = {key: data[key] for key in data if key not in (*HeadKeys.model_fields, "id", "copies")}
    return file, " ".join(str(data.get("title", "")).split()), Layer(passed_on, inside)


def _without_a_method(layer: Layer, *, is_own: bool) -> Layer:
    """The file's steps are the kind. Those of a stem or of the defaults are for other problems."""
    method = [
        key for key in layer.values if normal_name(key) in (("steps", "symbols") if is_own else Method.model_fields)
    ]
    if is_own and method:
        raise Refusal(
            f"the kind's file has the {method[0]}; change them there, or use `kind: formula`", (*layer.path, method[0])
        )
    return Layer({key: value for key, value in layer.values.items() if key not in method}, layer.path)


def _givens(layers: Sequence[Layer], *, is_file: bool) -> tuple[dict[str, Any], dict[str, KeyPath], list[Fault]]:
    """Each one's nearest value, under `given` or as a key of its own, and its place. Letter case counts."""
    tables = [
        Layer(values[key], (*path, key))
        if (key := next((k for k in values if normal_name(k) == "given"), ""))
        else Layer({}, path)
        for values, path in layers
    ]
    names = dict.fromkeys(name for table in reversed(tables[-1:] if is_file else tables) for name in table.values)
    # The givens that stand above the file's name may be for other problems.
    named_at = next(at for at, (values, _) in enumerate(layers) if "kind" in map(normal_name, values))
    faults = [
        Fault(f"the kind's file has no given {quoted(name)}; {nearest(name, names)}", (*path, name))
        for values, path in tables[: named_at + 1]
        for name in values
        if name not in names
    ]
    givens, places = {}, {}
    for name in names:
        direct = [Layer({} if name in KEYS else values, path) for values, path in layers]
        nearest_first = [one for pair in zip(direct, tables, strict=True) for one in pair]
        found = next(at for at, one in enumerate(nearest_first) if name in one.values)
        values, path = nearest_first[found]
        givens[name], places[f"given.{name}"] = values[name], (*path, name)
        faults += [
            Fault(f"{quoted(key)} is not the given {quoted(name)}, since letter case counts; mend it", (*at, key))
            for others, at in nearest_first[2:found]
            for key in others
            if key not in names and key.casefold() == name.casefold()
        ]
    return givens, places, faults


def _with_symbols_from_above(method: Method, layers: Sequence[Layer], givens: Collection[str]) -> Method:
    """A stem or the defaults may also describe names that only other problems have."""
    names = {*givens, *(step.formula.partition("=")[0].strip() for step in method.steps)}
    symbols: dict[str, TypedSymbol] = {}
    for layer in reversed(layers):
        table = validated(Method, {"steps": ["x"], **gathered([layer], ["symbols"])[0]}).symbols
        symbols |= {name: own for name, own in table.items() if name in names or layer is layers[0]}
    return method.model_copy(update={"symbols": symbols})


def _state(spec: FormulaSpec, givens: Mapping[str, Any], condition: Any) -> dict[str, Shape]:
    """The shape of each given. Every value that a `one_of` offers is read, so that none is passed over by the draws."""
    shapes, faults = {}, []
    for name, typed in givens.items():
        try:
            value = spec.stated["given"][name] = with_chances(typed, ())
            found = {shape_of(read_given(as_typed(option, Random(0)))) for option in _options(value)}
            if len(set(map(len, found))) > 1:
                raise Refusal("one_of mixes numbers, lists and matrices; keep to one sort")
            shapes[name] = found.pop() if len(found) == 1 else (0,) * len(found.pop())
        except Refusal as refusal:
            faults += [Fault(f"{name}: {fault.message}", ("given", name)) for fault in refusal.faults]
    if faults:
        raise Refusal(faults)
    if condition is not None:
        spec.stated["such_that"] = with_chances(condition, ("such_that",), is_table=True)
        validated(Inputs, {"such_that": as_typed(spec.stated["such_that"], Random(0))})
    return shapes


def _options(value: Any) -> list[Any]:
    if isinstance(value, OneOf):
        return [own for option in value.options for own in _options(option)]
    return [value]


def _drop_unused_defaults(spec: FormulaSpec) -> None:
    """A given of the sheet's is printed only by the problems that use it."""
    made = spec.calculation
    used = {
        symbol
        for step in made.steps
        for own in (step.as_parsed, *(m.formula for m in step.mistakes))
        for symbol in letters_in(own)
    }
    used |= {
        symbol for _, listed in made.conditions for left, _, right in listed for symbol in letters_in(left + right)
    }
    for name in list(spec.stated["given"]):
        is_default = spec.origins[f"given.{name}"][:1] == DEFAULTS and not spec.file
        if is_default and made.symbols[name] not in used and name not in spec.keys.question:
            del spec.stated["given"][name]
