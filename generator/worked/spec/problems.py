"""One problem of a kind, as its author wrote it, which may leave inputs to be drawn."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any

from worked.document.responses import Choice
from worked.errors import Fault, Refusal
from worked.kit.fields import FROM_FILE, Model
from worked.kit.keys import ProblemKeys
from worked.kit.kind import Draw, Kind
from worked.kit.options import best_options, options
from worked.kit.task import Task, alike
from worked.kit.work import Work
from worked.spec.draws import CLASH
from worked.spec.questions import QuestionSpec
from worked.spec.ranges import as_typed, canonical, has_chance
from worked.spec.units import Variant, copy_ids, hashed
from worked.spec.validation import validated
from worked.topics import kind_named


def file_inputs(model: type[Model]) -> dict[str, str]:
    """`grammar_file` for `grammar`, and so on."""
    return {f"{name}_file": name for name, info in model.model_fields.items() if FROM_FILE in info.metadata}


def keys_of(kind: Kind[Any]) -> list[str]:
    return [*kind.inputs.model_fields, *file_inputs(kind.inputs), *ProblemKeys.model_fields]


@dataclass(kw_only=True)
class ProblemSpec(QuestionSpec):
    keys: ProblemKeys
    stated: dict[str, Any] = field(default_factory=dict)  # its inputs as typed, with ranges still to be drawn
    files: dict[str, str] = field(default_factory=dict)  # the path, as typed, of each input that came from a file
    split: set[str] = field(default_factory=set)  # the inputs that were typed as unquoted inline lists
    passed_over: list[Fault] = field(default_factory=list)  # why it does not take a default of another shape

    @property
    def kind(self) -> Kind[Any]:
        return kind_named(self.keys.kind)

    @property
    def kind_name(self) -> str:
        return self.kind.name

    @property
    def known_keys(self) -> list[str]:
        return keys_of(self.kind)

    @property
    def ids(self) -> list[str]:
        return copy_ids(self.id, self.keys.copies)

    @cached_property
    def is_drawn(self) -> bool:
        return self.keys.random or has_chance(self.stated)

    @property
    def varies(self) -> bool:
        return self.is_drawn or self.keys.style == "choice"

    @cached_property
    def fingerprint(self) -> str:
        keys = self.keys
        offered = [keys.find, keys.digits] if keys.style == "choice" else None
        return hashed([self.kind.name, keys.random, sorted(keys.showing), offered, canonical(self.stated)])

    @property
    def asked(self) -> list[Any]:
        return [self.fingerprint, self.keys.find, *self.wording]

    def printed(self, redraws: int) -> list[Any]:
        return [self.asked, redraws, self.keys.copies, str(self.keys.marks), self.keys.digits]

    @property
    def input_names(self) -> list[str]:
        """Those that prose can name."""
        return list(self.kind.inputs.model_fields)

    def with_drawn(self, drawn: Mapping[str, Any]) -> dict[str, Any]:
        return {**self.stated, **drawn}

    def named(self, drawn: Mapping[str, Any], inputs: Model) -> dict[str, Any]:
        """What `{{ name }}` can stand for."""
        return {key: value for key, value in inputs if isinstance(value, int | Fraction | str)} | self.with_drawn(drawn)

    def task(self, drawn: Mapping[str, Any]) -> Task:
        if not drawn and "_fixed" in self.__dict__:
            return self._fixed
        inputs = validated(self.kind.inputs, self.with_drawn(drawn))
        idle = [
            Fault(f"{name} has no effect here; {remedy}", name)
            for name, remedy in inputs.idle().items()
            if name in self.stated and self.states(name)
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

    def sample(self, rng: Random, attempt: int) -> Variant:
        drawn = self.ranges_drawn(rng, {})
        return Variant(drawn | self.left_out(rng, drawn))

    def ranges_drawn(self, rng: Random, shared: dict[object, Any]) -> dict[str, Any]:
        """`shared` has what other parts have drawn of the ranges that stand above them, and is added to."""
        drawn = {name: as_typed(value, rng) for name, value in self.stated.items() if has_chance(value)}
        return {
            name: own if self.states(name) else shared.setdefault(self.origins[name], own)
            for name, own in drawn.items()
        }

    def left_out(self, rng: Random, drawn: Mapping[str, Any], beside: Collection[str] = ()) -> dict[str, Any]:
        """What the kind draws for the inputs that are neither stated nor `drawn` yet."""
        if not self.keys.random:
            return {}
        stated = self.with_drawn(drawn)
        more = self.kind.draw(Draw(rng, stated, self.keys.showing, self.keys.find, beside))
        return {name: as_typed(value, rng) for name, value in more.items() if name not in stated}

    def flaws(self, variant: Variant, *, is_exam: bool) -> int:
        return self.flaws_in(*self.tried(variant), is_exam=is_exam) if self.is_drawn or self.keys.showing else 0

    def tried(self, variant: Variant) -> tuple[Task, Work[Any]]:
        """Refuse a draw that cannot be set."""
        keys, kind, task = self.keys, self.kind, self.task(variant.drawn)
        work = task.run()
        for point in keys.showing:
            if not kind.showing[point](work):
                remedy = "widen the ranges or state fewer inputs" if variant.drawn else "change them or remove showing"
                raise Refusal(f"these inputs never show {point}; {remedy}", "showing")
        if keys.random and variant.drawn and not kind.is_fit(work, keys.showing):
            raise Refusal("no question fit to set can be drawn around these inputs; state more, or fewer", "random")
        return task, work

    def flaws_in(self, task: Task, work: Work[Any], *, is_exam: bool) -> int:
        offered = best_options(task, work) if self.keys.style == "choice" else None
        flaws = 0 if offered is None or isinstance(offered, Choice) else offered.flaws
        if is_exam or "marks" in self.origins:
            outcomes = list(task.outcomes(work))
            flaws += sum(outcome.is_hidden and not outcome.mistake.is_convention for outcome in outcomes)
            flaws += task.near_misses(work, outcomes)
            flaws += CLASH * sum(not m.is_convention for same in alike(outcomes, work).values() for m in same[1:])
        return flaws

    def finished(self, variant: Variant, seed: str) -> Variant:
        if self.keys.style != "choice":
            return Variant(variant.drawn)
        task = self.task(variant.drawn)
        return Variant(variant.drawn, options(task, task.run(), Random(f"options {seed}")))

    def kept(self, variant: Variant) -> Variant | None:
        """A draw has options only for a choice, and replaces no input that the spec fixes."""
        fixed = {name for name, value in self.stated.items() if not has_chance(value)}
        suits = bool(variant.options) == (self.keys.style == "choice") and fixed.isdisjoint(variant.drawn)
        return variant if suits else None

    def is_fixed(self, fault: Fault) -> bool:
        return bool(fault.path) and fault.path[0] in self.stated and not has_chance(self.stated[str(fault.path[0])])
