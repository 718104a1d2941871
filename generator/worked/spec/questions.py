"""What every entry of a sheet has, whoever solves it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any
from urllib.parse import unquote

from worked.document.image import Image
from worked.errors import Fault, KeyPath
from worked.kit.keys import EntryKeys
from worked.spec.units import Unit


@dataclass(kw_only=True)
class EntrySpec(Unit):
    keys: EntryKeys
    path: KeyPath
    origins: dict[str, KeyPath] = field(default_factory=dict)  # where each key stands: here, or on a stem or default
    images: dict[str, Image] = field(default_factory=dict)  # those that its prose names, by their paths as typed
    id: str = ""
    copy_of: str = ""
    copy: int = 1  # which of the copies it is, where each is an entry

    @property
    def states_id(self) -> bool:
        return bool(self.keys.id)

    def states(self, key: str) -> bool:
        """Whether the key stands on this entry itself."""
        return key in self.origins and self.origins[key][:-1] == self.path

    @property
    def marks(self) -> Fraction:
        """Of each question that it puts on a paper."""
        return self.keys.marks

    @property
    def wording(self) -> list[Any]:
        """Its own words, however they are spaced, and its pictures."""
        shown = [image.name for path, image in self.images.items() if path in unquote(self.keys.question)]
        return [self.keys.question.split(), *shown]

    def placed(self, faults: Collection[Fault]) -> list[Fault]:
        return [
            Fault(f.message, self.origins.get(str(f.path[0]), self.path) + f.path[1:] if f.path else self.path, f.line)
            for f in faults
        ]


@dataclass(kw_only=True)
class QuestionSpec(EntrySpec):
    """One thing to answer."""

    warnings: list[Fault] = field(default_factory=list)

    @property
    def kind_name(self) -> str:
        raise NotImplementedError

    @property
    def known_keys(self) -> list[str]:
        raise NotImplementedError

    @property
    def asked(self) -> list[Any]:
        """All that decides what a student is asked, but for the draw."""
        raise NotImplementedError
