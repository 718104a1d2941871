"""What a run of a solution has written, and what it has used."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from worked.document.blocks import Block
from worked.document.inline import Text
from worked.document.problem import Line
from worked.errors import Fault
from worked.kit.posing import Posed
from worked.maths.expressions import Expr, Formula, Term


@dataclass
class Draft:
    """A step being written. Its share of the marks goes by `weight`."""

    title: Text
    weight: int
    lines: list[Line] = field(default_factory=list)
    cites: tuple[str, ...] = ()


class Earlier(NamedTuple):
    """An earlier part of the same question, which every student who reaches this one has been asked."""

    label: str
    inputs: Any
    asked: Sequence[str]
    steps: Sequence[Draft]
    agrees: bool = False  # it has the same value for every input that both have


@dataclass
class Record:
    posed: Posed = field(default_factory=Posed)
    instructions: dict[str, Text] = field(default_factory=dict)  # by the name of an answer
    formulas: dict[Formula, None] = field(default_factory=dict)
    constants: dict[Expr, Term] = field(default_factory=dict)
    reasons: list[Block] = field(default_factory=list)
    steps: list[Draft] = field(default_factory=list)
    conclusions: list[Text] = field(default_factory=list)
    also_right: list[Text] = field(default_factory=list)
    room: list[Block] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)
    omissions: list[Fault] = field(default_factory=list)
    uses: dict[object, set[int]] = field(default_factory=dict)  # each formula and setting, with the steps that use it
