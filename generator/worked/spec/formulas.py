"""A problem of `kind: formula`, or of a kind that is such a spec in a file."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any

from worked.errors import Fault, KeyPath
from worked.kit.fields import Model
from worked.kit.keys import ProblemKeys
from worked.kit.kind import Kind
from worked.spec.problems import ProblemSpec
from worked.spec.ranges import as_typed, canonical, has_chance
from worked.spec.units import Variant, hashed
from worked.topics.formula.calculation import Calculation
from worked.topics.formula.inputs import Inputs, Method
from worked.topics.formula.kind import kind_of

KEYS = (*Inputs.model_fields, *Method.model_fields, *ProblemKeys.model_fields)


@dataclass(kw_only=True)
class FormulaSpec(ProblemSpec):
    """Each given has an origin of its own, under `given.NAME`, since a stem or a file may state some of them."""

    calculation: Calculation = field(default_factory=Calculation)
    steps: list[str] = field(default_factory=list)  # each formula as typed
    file: str = ""
    title_of_kind: str = ""

    @cached_property
    def kind(self) -> Kind[Any]:
        return kind_of(self.calculation, self.title_of_kind)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name != "kind"}

    @property
    def known_keys(self) -> list[str]:
        return [*KEYS, *self.stated["given"]]

    @property
    def input_names(self) -> list[str]:
        return list(self.stated["given"])

    @cached_property
    def fingerprint(self) -> str:
        """The steps are part of the key, so only a choice's options rest on them."""
        offered = [self.keys.find, self.keys.digits, self.steps] if self.keys.style == "choice" else None
        conditions = ["".join(condition.typed.split()) for condition in self.calculation.conditions if self.is_drawn]
        return hashed(["formula", offered, conditions, canonical(self.stated)])

    @property
    def asked(self) -> list[Any]:
        """The paper also prints the givens' symbols, and those of what is to be found."""
        names = [*self.stated["given"], *(self.keys.find or [step.name for step in self.calculation.steps[-1:]])]
        return [*super().asked, [self.calculation.named(name).words for name in names]]

    @property
    def borrowed(self) -> str:
        return hashed(self.steps, 8) if self.file else ""

    def with_drawn(self, drawn: Mapping[str, Any]) -> dict[str, Any]:
        return {key: {**own, **drawn.get(key, {})} for key, own in self.stated.items()}

    def named(self, drawn: Mapping[str, Any], inputs: Model) -> dict[str, Any]:
        stated = self.with_drawn(drawn)
        return {name: _written(value) for name, value in (stated.get("such_that", {}) | stated["given"]).items()}

    def ranges_drawn(self, rng: Random, shared: dict[object, Any]) -> dict[str, Any]:
        drawn: dict[str, Any] = {}
        for key, values in self.stated.items():
            for name, value in values.items():
                if has_chance(value):
                    origin = self.origins.get(f"{key}.{name}") or self.origins[key]
                    is_own = origin[: len(self.path)] == self.path
                    source = (self.file, self.copy, key, name) if IN_FILE in origin else (origin, name)
                    own = as_typed(value, rng)
                    drawn.setdefault(key, {})[name] = (
                        own if is_own and IN_FILE not in origin else shared.setdefault(source, own)
                    )
        return drawn

    def kept(self, variant: Variant) -> Variant | None:
        wanted = {(key, name) for key, own in self.stated.items() for name in own if has_chance(own[name])}
        held = {(key, name) for key, own in variant.drawn.items() if isinstance(own, dict) for name in own}
        return variant if held == wanted and bool(variant.options) == (self.keys.style == "choice") else None

    def placed(self, faults: Collection[Fault]) -> list[Fault]:
        def at(path: KeyPath) -> KeyPath:
            return (".".join(map(str, path[:2])), *path[2:]) if ".".join(map(str, path[:2])) in self.origins else path

        return super().placed([replace(fault, at=at(fault.path)) for fault in faults])


IN_FILE = "the kind's file"  # where its keys stand, below the problem's own path


def _written(value: Any) -> str:
    return "(" + ", ".join(map(_written, value)) + ")" if isinstance(value, list) else str(value)
