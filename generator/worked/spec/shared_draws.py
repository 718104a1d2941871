"""The problems of a question in parts, which are drawn together so that each is fit to set."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from itertools import permutations
from random import Random
from typing import Any

from worked.errors import Fault, Refusal, quoted
from worked.kit.kind import Kind
from worked.kit.task import Task
from worked.spec.draws import seed_of
from worked.spec.problems import ProblemSpec, file_inputs
from worked.spec.questions import EntrySpec
from worked.spec.source import under
from worked.spec.units import FIXED, Unit, Variant, hashed

IN_ORDER = 40  # attempts, before the parts are tried in other orders


@lru_cache(maxsize=1024)
def same_inputs(one: Kind[Any], other: Kind[Any]) -> frozenset[str]:
    """Those with one name and one meaning in both kinds."""
    others = {name: info.description for name, info in other.inputs.model_fields.items()}
    return frozenset(name for name, info in one.inputs.model_fields.items() if others.get(name) == info.description)


class SharedDraw(Unit):
    """A variant has a part for each of the problems."""

    def __init__(self, stem: EntrySpec, parts: Sequence[ProblemSpec]) -> None:
        self.stem, self.parts = stem, parts
        self.id, self.copy_of, self.path = stem.id, stem.copy_of, stem.path

    @property
    def states_id(self) -> bool:
        return self.stem.states_id

    @property
    def is_drawn(self) -> bool:
        return any(part.is_drawn for part in self.parts)

    @property
    def varies(self) -> bool:
        return any(part.varies for part in self.parts)

    @property
    def fingerprint(self) -> str:
        return hashed([part.fingerprint for part in self.parts])

    def printed(self, redraws: int) -> list[Any]:
        return [self.stem.wording, *(part.printed(redraws) for part in self.parts)]

    @property
    def borrowed(self) -> str:
        return "".join(part.borrowed for part in self.parts)

    def variants(self, variant: Variant) -> Sequence[Variant]:
        return variant.parts or [FIXED] * len(self.parts)

    def sample(self, rng: Random, attempt: int) -> Variant:
        shared: dict[object, Any] = {}
        drawn = [part.ranges_drawn(rng, shared) for part in self.parts]
        # The first part draws the data, and the others draw around it. One with a teaching point is hardest to suit.
        order = sorted(range(len(self.parts)), key=lambda at: not self.parts[at].keys.showing)
        for at in order if attempt < IN_ORDER else rng.sample(order, len(order)):
            part = self.parts[at]
            takers = {to: _shared(part, other) for to, other in enumerate(self.parts) if to != at}
            beside = [self.parts[to].kind.name for to, names in takers.items() if names]
            drawn[at] |= (new := part.left_out(rng, drawn[at], beside))
            for to, names in takers.items():
                drawn[to] = {name: new[name] for name in new if name in names} | drawn[to]
        return Variant({}, None, tuple(map(Variant, drawn)))

    def flaws(self, variant: Variant, *, is_exam: bool) -> int:
        dealt = list(zip(self.parts, self.variants(variant), strict=True))
        tasks, tried = [], {}
        for at, (part, own) in enumerate(dealt):
            with _in_part(at):
                if part.is_drawn or part.keys.showing:
                    tried[at] = part.tried(own)
                tasks.append(tried[at][0] if at in tried else part.task({}))
        for (at, task), (to, beside) in permutations(enumerate(tasks), 2):
            if at > to and self.parts[at].is_drawn and _asked(self.parts[at], task) == _asked(self.parts[to], beside):
                same = f"it comes out the same as {quoted(self.parts[to].id)}; widen its ranges, or change find"
                raise Refusal(same, (at,))
            if self.parts[at].keys.random and task.kind.gives_away(task.inputs, beside.inputs):
                raise Refusal("it would show the answer to another part; state its inputs", (at, "random"))
        flaws = 0
        for at, (task, work) in tried.items():
            with _in_part(at):
                flaws += self.parts[at].flaws_in(task, work, is_exam=is_exam)
        return flaws

    def finished(self, variant: Variant, seed: str) -> Variant:
        parts = []
        for at, (part, own) in enumerate(zip(self.parts, self.variants(variant), strict=True)):
            with _in_part(at):
                parts.append(part.finished(own, seed_of([seed, str(at)])))
        return Variant({}, None, tuple(parts))

    def kept(self, variant: Variant) -> Variant | None:
        suits = len(variant.parts) == len(self.parts) and all(
            part.kept(own) for part, own in zip(self.parts, variant.parts, strict=True)
        )
        return variant if suits else None

    def is_fixed(self, fault: Fault) -> bool:
        return self.parts[int(fault.path[0])].is_fixed(replace(fault, at=fault.path[1:]))

    def placed(self, faults: Collection[Fault]) -> list[Fault]:
        placed = []
        for fault in faults:
            part = self.parts[int(fault.path[0])]
            opening = f"no draw suits the part {quoted(part.id)} along with the others: " if part.is_drawn else ""
            placed += part.placed([Fault(opening + fault.message, fault.path[1:], fault.line)])
        return placed


@contextmanager
def _in_part(at: int) -> Iterator[None]:
    """The path of a fault starts with the place of its part."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(under((at,), refusal.faults)) from None


def _asked(part: ProblemSpec, task: Task) -> list[Any]:
    return [
        task.kind.name,
        [goal.name for goal in task.find or task.kind.usual(task.inputs)],
        part.wording,
        [getattr(task.inputs, name) for name in type(task.inputs).model_fields],
    ]


def _shared(one: ProblemSpec, other: ProblemSpec) -> Collection[str]:
    """The inputs that the other part takes from the draw of this one."""
    same, model = same_inputs(one.kind, other.kind), other.kind.inputs
    files = list(file_inputs(model).values())
    if not other.keys.random or any(
        one.stated.get(n) != other.stated.get(n) for n in same & {*files[:1], *model.alternatives}
    ):
        return ()
    if one.asked != other.asked:
        return same - other.stated.keys()
    # Two parts that ask the same have one corpus or grammar, and each its own sentence.
    own = {name for name, info in model.model_fields.items() if info.is_required()} - set(files[:1])
    return same - other.stated.keys() - own if files and own else ()
