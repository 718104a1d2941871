"""What a run of a solution has written, and what it has used."""

from dataclasses import dataclass, field

from worked.document.blocks import Block
from worked.document.inline import NO_TEXT, Text
from worked.document.problem import Line
from worked.errors import Fault
from worked.maths.expressions import Expr, Formula, Term


@dataclass
class Draft:
    """A step being written. Its share of the marks goes by `weight`."""

    title: Text
    weight: int
    lines: list[Line] = field(default_factory=list)


@dataclass
class Record:
    question: Text = NO_TEXT
    restated: list[Block] = field(default_factory=list)
    givens: list[Block] = field(default_factory=list)
    formulas: dict[Formula, None] = field(default_factory=dict)
    constants: dict[Expr, Term] = field(default_factory=dict)
    reasons: list[Block] = field(default_factory=list)
    steps: list[Draft] = field(default_factory=list)
    conclusions: list[Text] = field(default_factory=list)
    room: list[Block] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)
    omissions: list[Fault] = field(default_factory=list)
    uses: dict[object, set[int]] = field(default_factory=dict)  # each formula and setting, with the steps that use it
