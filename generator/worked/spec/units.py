"""What is drawn and locked as one: a problem, the parts that share a draw, a bank, or a question's options."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from hashlib import sha256
from random import Random
from typing import Any

from worked.errors import Fault, KeyPath, Refusal
from worked.kit.options import Options


@dataclass(frozen=True)
class Variant:
    """The inputs that were drawn, as a spec would state them, the options of a choice, and those of any parts."""

    drawn: Mapping[str, Any]
    options: Options | None = None
    parts: tuple[Variant, ...] = ()

    @property
    def key(self) -> str:
        return json.dumps(
            [part.key for part in self.parts] if self.parts and not self.drawn else self.drawn, sort_keys=True
        )


FIXED = Variant({})


class Unit:
    """These defaults are those of a question that is the same for everyone."""

    id: str = ""
    copy_of: str = ""  # its copies share this id, and get different variants
    path: KeyPath

    @property
    def ids(self) -> list[str]:
        """One for each of its variants that a paper holds."""
        return [self.id]

    @property
    def states_id(self) -> bool:
        raise NotImplementedError

    @property
    def is_drawn(self) -> bool:
        """Whether no two students should have the same variant."""
        return False

    @property
    def varies(self) -> bool:
        """Whether students can get it in different forms."""
        return self.is_drawn

    @property
    def fingerprint(self) -> str:
        """Changes when what its draws rest on does, but not when that is only laid out differently."""
        raise NotImplementedError

    @property
    def borrowed(self) -> str:
        """A digest of the part of its key that stands in another file, which may change without its author knowing."""
        return ""

    def resembles(self, fingerprint: str, held: Collection[Variant]) -> bool:
        """Whether an entry of a lock is this unit's, whatever its id was then."""
        return fingerprint == self.fingerprint

    def printed(self, redraws: int) -> list[Any]:
        """All that decides how it stands on a paper, but for the draw."""
        raise NotImplementedError

    def sample(self, rng: Random, attempt: int) -> Variant:
        return FIXED

    def flaws(self, variant: Variant, *, is_exam: bool) -> int:
        """Refuse a draw that cannot be set. Otherwise count what makes it a poorer question."""
        return 0

    def finished(self, variant: Variant, seed: str) -> Variant:
        """With its options in order, if it has any."""
        return variant

    def kept(self, variant: Variant) -> Variant | None:
        """A variant from a lock as it stands today, or None if it cannot be one of this unit's."""
        return variant

    def is_fixed(self, fault: Fault) -> bool:
        """Whether the fault lies in an input that no draw changes."""
        return False

    def placed(self, faults: Collection[Fault]) -> list[Fault]:
        """Faults that name an input, as faults that name a place in the spec."""
        return [Fault(fault.message, self.path, fault.line) for fault in faults]

    def refusal(self, refused: Refusal) -> Refusal:
        return Refusal(self.placed(refused.faults))


def copy_ids(first: str, count: int) -> list[str]:
    """The first keeps its own id, so adding copies leaves its draws alone."""
    return [first, *(f"{first}-{copy}" for copy in range(2, count + 1))]


def hashed(data: object, length: int = 16) -> str:
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:length]
