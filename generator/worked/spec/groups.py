"""Entries that hold other entries: parts, alternatives and banks."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from worked.errors import Fault, Refusal, quoted
from worked.spec.draws import VariantPool, seed_of
from worked.spec.own_questions import OwnSpec
from worked.spec.problems import ProblemSpec
from worked.spec.questions import EntrySpec, QuestionSpec
from worked.spec.shared_draws import SharedDraw
from worked.spec.units import FIXED, Unit, Variant, copy_ids, hashed


@dataclass(kw_only=True)
class GroupSpec(EntrySpec):
    """A question in parts, or alternatives."""

    entries: list[EntrySpec]
    is_choice: bool = False
    has_data: bool = False  # it states inputs for its parts
    shares_a_draw: bool = False  # it is the outermost entry whose problems are drawn together

    @property
    def marks(self) -> Fraction:
        marks = marks_of(self.entries)
        return marks[0] if self.is_choice else sum(marks, Fraction(0))

    @cached_property
    def shared(self) -> SharedDraw | None:
        """It is made once every entry has its id."""
        parts = [spec for spec in questions_in(self, in_banks=False) if isinstance(spec, ProblemSpec)]
        return SharedDraw(self, parts) if self.shares_a_draw and parts else None


@dataclass(kw_only=True)
class BankSpec(EntrySpec):
    """A variant names the entry that was picked, and has a part for each of that entry's units."""

    entries: list[EntrySpec]
    pick: int = 1

    @property
    def ids(self) -> list[str]:
        return copy_ids(self.id, self.pick)

    @property
    def marks(self) -> Fraction:
        return self.entries[0].marks

    @property
    def varies(self) -> bool:
        return True

    @property
    def fingerprint(self) -> str:
        return hashed("a bank")

    def printed(self, redraws: int) -> list[Any]:
        return [self.pick, redraws, str(self.marks)]

    @cached_property
    def by_name(self) -> dict[str, EntrySpec]:
        return {entry.keys.id or text_id(entry): entry for entry in self.entries}

    @cached_property
    def texts(self) -> dict[str, str]:
        return {name: text_id(entry) for name, entry in self.by_name.items()}

    @property
    def borrowed(self) -> str:
        return "".join(sorted({unit.borrowed for entry in self.entries for unit in units_of(entry)}))

    def resembles(self, fingerprint: str, held: Collection[Variant]) -> bool:
        return fingerprint == self.fingerprint and any(v.drawn.get("text") in self.texts.values() for v in held)

    def picked(self, name: str, parts: tuple[Variant, ...]) -> Variant:
        entry = self.by_name[name]
        opening = " ".join(entry.keys.question.split())[:60] or next(questions_in(entry)).kind_name
        inputs = hashed([unit.fingerprint for unit in units_of(entry)])
        return Variant({"id": name, "text": self.texts[name], "question": opening, "fingerprint": inputs}, None, parts)

    def placed(self, faults: Collection[Fault]) -> list[Fault]:
        """Those of its questions are placed already."""
        return [fault if fault.path else replace(fault, at=self.path) for fault in faults]

    def kept(self, variant: Variant) -> Variant | None:
        if not isinstance(name := variant.drawn.get("id"), str):
            return None
        since = (own for own, text in self.texts.items() if text == name)  # it has since been given an id
        if not (now := name if name in self.by_name else next(since, "")):
            raise Refusal(
                f"{quoted(variant.drawn.get('question') or name)} is on a paper that was built, but is not in this "
                f"bank; if it was only reworded, give it `id: {name}`. Otherwise put it back, "
                f"or build with --redraw {self.id} to pick again for everyone"
            )
        if self.picked(now, ()).drawn["fingerprint"] != variant.drawn.get("fingerprint"):
            raise Refusal(
                f"the inputs or options of {quoted(variant.drawn.get('question') or name)} have changed since its "
                f"papers were built; undo the edit, or build with --redraw {self.id} to pick again for everyone"
            )
        units = list(units_of(self.by_name[now]))
        parts = [unit.kept(part) if unit.varies else FIXED for unit, part in zip(units, variant.parts, strict=False)]
        kept = tuple(filter(None, parts))
        return self.picked(now, kept) if len(kept) == len(units) else None


@dataclass
class BankPool(VariantPool):
    """It deals the question that the fewest students have, and none twice on one paper."""

    unit: BankSpec
    _inner: dict[tuple[str, int], VariantPool] = field(default_factory=dict)

    def take(self, variant: Variant) -> Variant:
        self.uses[name := variant.drawn["id"]] += 1
        for pool, part in zip(self._pools(name), variant.parts, strict=True):
            pool.take(part)
        return variant

    def settle(self, proposed: Variant, seed: str, held: Collection[Variant]) -> Variant:
        texts = [variant.drawn.get("text") for variant in held]
        return self.deal(seed, [name for name, text in self.unit.texts.items() if text in texts])

    def deal(self, seed: str, avoiding: Collection[str] = ()) -> Variant:
        return self.deal_one(self._least_used(self.unit.by_name, seed, avoiding), seed)

    def deal_one(self, name: str, seed: str) -> Variant:
        self.uses[name] += 1
        parts = []
        for at, pool in enumerate(self._pools(name)):
            try:
                parts.append(pool.deal(seed_of([seed, name, str(at)])))
            except Refusal as refusal:
                raise pool.unit.refusal(refusal) from None
        return self.unit.picked(name, tuple(parts))

    def _pools(self, name: str) -> list[VariantPool]:
        units = enumerate(units_of(self.unit.by_name[name]))
        return [self._inner.setdefault((name, at), VariantPool(unit, self.is_exam)) for at, unit in units]


def pool_for(unit: Unit, *, is_exam: bool = False) -> VariantPool:
    return BankPool(unit, is_exam) if isinstance(unit, BankSpec) else VariantPool(unit, is_exam)


def marks_of(entries: Collection[EntrySpec]) -> list[Fraction]:
    """Of each question that they put on a paper."""
    return [entry.marks for entry in entries for _ in entry.ids]


def entries_in(entry: EntrySpec, *, in_banks: bool = True) -> Iterator[EntrySpec]:
    yield entry
    if isinstance(entry, GroupSpec) or (in_banks and isinstance(entry, BankSpec)):
        for inner in entry.entries:
            yield from entries_in(inner, in_banks=in_banks)


def questions_in(entry: EntrySpec, *, in_banks: bool = True) -> Iterator[QuestionSpec]:
    return (inner for inner in entries_in(entry, in_banks=in_banks) if isinstance(inner, QuestionSpec))


def units_of(entry: EntrySpec, *, is_shared: bool = False) -> Iterator[Unit]:
    if isinstance(entry, GroupSpec):
        yield from filter(None, [entry.shared])
        for inner in entry.entries:
            yield from units_of(inner, is_shared=is_shared or entry.shares_a_draw)
    elif not (is_shared and isinstance(entry, ProblemSpec)):
        yield entry


def text_id(entry: EntrySpec) -> str:
    """What a bank's question is known by when it has no id."""

    def asked(inner: EntrySpec) -> list[Any]:
        if isinstance(inner, ProblemSpec):
            return [inner.fingerprint, inner.keys.find, inner.keys.question.split()]
        return [inner.keys.question.split(), sorted(inner.options) if isinstance(inner, OwnSpec) else []]

    return "q" + hashed(list(map(asked, entries_in(entry))), 7)


def repeated_in(bank: BankSpec) -> list[EntrySpec]:
    return [entry for entry in bank.entries if bank.by_name[entry.keys.id or text_id(entry)] is not entry]
