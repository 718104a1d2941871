"""A sheet's entries as one student has them: each copy, each pick from a bank, and each part with its variant."""

from __future__ import annotations

import json
from base64 import b32encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from worked.document.sheet import Student
from worked.spec.groups import BankPool, BankSpec, GroupSpec, units_of
from worked.spec.questions import EntrySpec, QuestionSpec
from worked.spec.sheets import Sheet
from worked.spec.units import FIXED, Variant


@dataclass(frozen=True)
class Dealt:
    spec: EntrySpec
    id: str
    variant: Variant = FIXED
    parts: Sequence[Dealt] = ()

    def walk(self) -> Iterator[Dealt]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def renamed(self, old: str, new: str) -> Dealt:
        return replace(self, id=new + self.id.removeprefix(old), parts=[part.renamed(old, new) for part in self.parts])


def dealt(entries: Sequence[EntrySpec], variants: Mapping[str, Variant], bank_seed: str | None = None) -> list[Dealt]:
    """With a `bank_seed`, a bank gives all its questions, each under its own name."""
    listed: list[Dealt] = []
    for entry in entries:
        if isinstance(entry, GroupSpec):
            own = dict(variants)
            if shared := entry.shared:
                own |= zip((part.id for part in shared.parts), shared.variants(variants[entry.id]), strict=True)
            listed.append(Dealt(entry, entry.id, parts=dealt(entry.entries, own, bank_seed)))
        elif isinstance(entry, BankSpec):
            listed += _picked(entry, {id: variants[id] for id in entry.ids}, bank_seed)
        else:
            listed += (Dealt(entry, id, variants[id]) for id in entry.ids)
    return listed


def _picked(bank: BankSpec, picks: Mapping[str, Variant], seed: str | None) -> Iterator[Dealt]:
    if seed is not None:
        held = {variant.drawn["id"]: variant for variant in picks.values()}
        names = bank.by_name if seed else held
        picks = {f"{bank.id}/{name}": held.get(name) or BankPool(bank).deal_one(name, seed) for name in names}
    for id, variant in picks.items():
        entry = bank.by_name[variant.drawn["id"]]
        variants = {unit.id: part for unit, part in zip(units_of(entry), variant.parts, strict=True)}
        yield from (one.renamed(bank.id, id) for one in dealt([entry], variants))


def digest_of(sheet: Sheet, student: Student | None, variants: Mapping[str, Variant]) -> str:
    """Five letters that change whenever what the student is asked does. A new paper takes them as its code.

    A lock of format 1 has no codes but these, so how they are made for a problem must never change.
    """

    def asked(one: Dealt) -> Sequence[Any]:
        spec, variant = one.spec, one.variant
        if isinstance(spec, QuestionSpec):
            return spec.asked, variant.key, variant.options and variant.options.statements
        return spec.wording, isinstance(spec, GroupSpec) and spec.is_choice, list(map(asked, one.parts))

    return five_letters(
        [student and (student.first_id or student.id), list(map(asked, dealt(sheet.entries, variants)))]
    )


def five_letters(data: object) -> str:
    digest = sha256(json.dumps(data).encode()).digest()
    # O and I would be misread as digits.
    return b32encode(digest).decode().translate(str.maketrans("OI", "89"))[:5]
