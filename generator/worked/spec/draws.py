"""Variants of a unit: drawn from a seed, judged, and shared out so that none repeats needlessly."""

import json
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from random import Random

from worked.errors import Fault, Refusal
from worked.spec.units import FIXED, Unit, Variant

MOST_UNFIT = 3000  # different draws turned down in a row before the search stops
MOST_UNFIT_TOGETHER = 600  # the same for parts, which are slower to draw
MOST_FLAWED = 6  # usable draws passed over in search of one that exposes every mistake
MOST_CLASHING = 30  # and in search of one where no two mistakes look alike
CLASH = 100  # two mistakes with the same values, which a marker cannot tell apart, outweigh any other flaw
REPEATS_PER_VARIANT = 15  # of V variants, the last is missed in 15 V draws with a chance of e^-15


@dataclass
class VariantPool:
    """The variants of one unit that have been handed out."""

    unit: Unit
    is_exam: bool = False
    uses: Counter[str] = field(default_factory=Counter)
    _dealt: dict[str, Variant] = field(default_factory=dict)
    _unfit: set[str] = field(default_factory=set)
    _reason: list[Fault] = field(default_factory=list)
    _is_spent: bool = False

    def take(self, variant: Variant) -> Variant:
        self.uses[variant.key] += 1
        self._dealt[variant.key] = variant
        return variant

    def settle(self, proposed: Variant, seed: str, held: Collection[Variant]) -> Variant:
        """A student's first choice, unless it is taken. `held` are the variants that they have already."""
        is_taken = self.unit.is_drawn and proposed.key in self.uses
        return self.deal(seed, [variant.key for variant in held]) if is_taken else self.take(proposed)

    def deal(self, seed: str, avoiding: Collection[str] = ()) -> Variant:
        """A new variant. When there is none, the least used one, and not one of `avoiding` if possible."""
        if not self.unit.is_drawn:
            self.unit.flaws(FIXED, is_exam=self.is_exam)
            return self.take(self.unit.finished(FIXED, seed))
        drawn = None if self._is_spent else self._search(Random(seed))
        if drawn is None:
            if not self.uses:
                raise Refusal(self._reason)
            self._is_spent = True
            drawn = self._dealt[self._least_used(self.uses, seed, avoiding)]
        return self.take(self.unit.finished(drawn, seed))

    def _least_used(self, keys: Iterable[str], seed: str, avoiding: Collection[str]) -> str:
        rank = {key: (key in avoiding, self.uses[key]) for key in keys}
        least = min(rank.values())
        return Random(seed).choice(sorted(key for key in rank if rank[key] == least))

    def _search(self, rng: Random) -> Variant | None:
        flawed: dict[str, tuple[int, Variant]] = {}
        repeats = unfit = 0
        while len(flawed) < MOST_CLASHING and unfit < MOST_UNFIT:
            drawn = self.unit.sample(rng, 0 if flawed else unfit * MOST_UNFIT_TOGETHER // MOST_UNFIT)
            key = drawn.key
            if key in self.uses or key in self._unfit or key in flawed:
                repeats += 1
                if repeats > REPEATS_PER_VARIANT * (10 + len(self.uses) + len(self._unfit)):
                    break
                continue
            try:
                flaws = self.unit.flaws(drawn, is_exam=self.is_exam)
            except Refusal as refusal:
                self._turn_down(key, refusal)
                # The same complaint about a fixed input will not go away with more draws.
                is_stuck = refusal.faults == self._reason and self.unit.is_fixed(refusal.faults[0])
                step = MOST_UNFIT // MOST_UNFIT_TOGETHER if drawn.parts else 1
                unfit += MOST_UNFIT // 500 * step if is_stuck and not self.uses else step
                continue
            if not flaws:
                return drawn
            flawed[key] = flaws, drawn
            if len(flawed) >= MOST_FLAWED and any(flaws < CLASH for flaws, _ in flawed.values()):
                break
        return min(flawed.values(), key=lambda found: found[0])[1] if flawed else None

    def _turn_down(self, key: str, refusal: Refusal) -> None:
        self._unfit.add(key)
        # A draw that was sound but missed its teaching point says more than one that was unsound.
        if not self._reason or refusal.faults[0].path[-1:] in (("showing",), ("random",)):
            self._reason = refusal.faults


def seed_of(parts: Iterable[str]) -> str:
    """One seed from several names, so that no two lists of them give the same one."""
    return json.dumps(list(parts))
