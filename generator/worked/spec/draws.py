"""Variants of a problem: drawn from a seed, judged, and shared out so that none repeats needlessly."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from worked.document.responses import Choice
from worked.errors import Fault, Refusal
from worked.kit.kind import Draw
from worked.kit.options import Options, best_options, options
from worked.kit.task import alike
from worked.spec.problems import ProblemSpec
from worked.spec.ranges import as_typed, has_chance

MOST_UNFIT = 3000  # different draws turned down in a row before the search stops
MOST_FLAWED = 6  # usable draws passed over in search of one that exposes every mistake
MOST_CLASHING = 30  # and in search of one where no two mistakes look alike
_CLASH = 100  # two mistakes with the same values, which a marker cannot tell apart, outweigh any other flaw
REPEATS_PER_VARIANT = 15  # of V variants, the last is missed in 15 V draws with a chance of e^-15


@dataclass(frozen=True)
class Variant:
    """The inputs that were drawn, as a spec would state them, and the options if it is a choice."""

    drawn: Mapping[str, Any]
    options: Options | None = None

    @property
    def key(self) -> str:
        return _key(self.drawn)


def _key(drawn: Mapping[str, Any]) -> str:
    return json.dumps(drawn, sort_keys=True)


@dataclass
class VariantPool:
    """The variants of one problem that have been handed out."""

    problem: ProblemSpec
    is_exam: bool = False
    uses: Counter[str] = field(default_factory=Counter)
    _dealt: dict[str, Mapping[str, Any]] = field(default_factory=dict)
    _unfit: set[str] = field(default_factory=set)
    _reason: list[Fault] = field(default_factory=list)
    _is_spent: bool = False

    def take(self, variant: Variant) -> Variant:
        self.uses[variant.key] += 1
        self._dealt[variant.key] = variant.drawn
        return variant

    def deal(self, seed: str, avoiding: Collection[str] = ()) -> Variant:
        """A new variant. When there is none, the least used one, and not one of `avoiding` if possible."""
        if not self.problem.is_drawn:
            self._flaws({})
            return self.take(self._variant({}, seed))
        drawn = None if self._is_spent else self._search(Random(seed))
        if drawn is None:
            if not self.uses:
                raise Refusal(self._reason)
            self._is_spent = True
            rank = {key: (key in avoiding, count) for key, count in self.uses.items()}
            least = min(rank.values())
            drawn = self._dealt[Random(seed).choice(sorted(key for key in rank if rank[key] == least))]
        return self.take(self._variant(drawn, seed))

    def _variant(self, drawn: Mapping[str, Any], seed: str) -> Variant:
        if self.problem.keys.style != "choice":
            return Variant(drawn)
        task = self.problem.task(drawn)
        return Variant(drawn, options(task, task.run(), Random(f"options {seed}")))

    def _search(self, rng: Random) -> Mapping[str, Any] | None:
        flawed: dict[str, tuple[int, Mapping[str, Any]]] = {}
        repeats = unfit = 0
        while len(flawed) < MOST_CLASHING and unfit < MOST_UNFIT:
            drawn = self._sample(rng)
            key = _key(drawn)
            if key in self.uses or key in self._unfit or key in flawed:
                repeats += 1
                if repeats > REPEATS_PER_VARIANT * (10 + len(self.uses) + len(self._unfit)):
                    break
                continue
            try:
                flaws = self._flaws(drawn)
            except Refusal as refusal:
                self._turn_down(key, refusal)
                # The same complaint about a fixed input will not go away with more draws.
                is_stuck = refusal.faults == self._reason and self._is_fixed(refusal.faults[0])
                unfit += MOST_UNFIT // 500 if is_stuck and not self.uses else 1
                continue
            if not flaws:
                return drawn
            flawed[key] = flaws, drawn
            if len(flawed) >= MOST_FLAWED and any(flaws < _CLASH for flaws, _ in flawed.values()):
                break
        return min(flawed.values(), key=lambda found: found[0])[1] if flawed else None

    def _turn_down(self, key: str, refusal: Refusal) -> None:
        self._unfit.add(key)
        # A draw that was sound but missed its teaching point says more than one that was unsound.
        if not self._reason or refusal.faults[0].at in ("showing", "random"):
            self._reason = refusal.faults

    def _is_fixed(self, fault: Fault) -> bool:
        stated = self.problem.stated
        return bool(fault.path) and fault.path[0] in stated and not has_chance(stated[str(fault.path[0])])

    def _sample(self, rng: Random) -> dict[str, Any]:
        problem = self.problem
        drawn = {name: as_typed(value, rng) for name, value in problem.stated.items() if has_chance(value)}
        if problem.keys.random:
            stated = {**problem.stated, **drawn}
            more = problem.kind.draw(Draw(rng, stated, problem.keys.showing, problem.keys.find))
            drawn |= {name: as_typed(value, rng) for name, value in more.items() if name not in stated}
        return drawn

    def _flaws(self, drawn: Mapping[str, Any]) -> int:
        """Refuse a draw that cannot be set. Otherwise count what makes it a poorer question."""
        keys, kind = self.problem.keys, self.problem.kind
        if not (self.problem.is_drawn or keys.showing):
            return 0
        task = self.problem.task(drawn)
        work = task.run()
        for point in keys.showing:
            if not kind.showing[point](work):
                remedy = "widen the ranges or state fewer inputs" if drawn else "change them or remove showing"
                raise Refusal(f"these inputs never show {point}; {remedy}", "showing")
        if keys.random and drawn and not kind.is_fit(work, keys.showing):
            raise Refusal("no question fit to set can be drawn around these inputs; state more, or fewer", "random")
        offered = best_options(task, work) if keys.style == "choice" else None
        flaws = 0 if offered is None or isinstance(offered, Choice) else offered.flaws
        if self.is_exam or "marks" in self.problem.origins:
            outcomes = list(task.outcomes(work))
            flaws += sum(outcome.is_hidden and not outcome.mistake.is_convention for outcome in outcomes)
            flaws += _CLASH * sum(not m.is_convention for same in alike(outcomes, work).values() for m in same[1:])
        return flaws


def first_variant(problem: ProblemSpec, seed: str, *, is_exam: bool = False) -> Variant:
    return VariantPool(problem, is_exam).deal(seed)


def seed_of(parts: Iterable[str]) -> str:
    """One seed from several names, so that no two lists of them give the same one."""
    return json.dumps(list(parts))
