"""A kind of problem, and the answers it can be asked for."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf
from random import Random
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from worked.document.blocks import Block, Blocks
from worked.document.inline import Text
from worked.document.problem import Data
from worked.document.responses import Response
from worked.kit.fields import Model
from worked.kit.keys import ProblemKeys, SheetKeys
from worked.kit.mistakes import Mistake
from worked.maths.expressions import Formula, Sym
from worked.maths.typed import read_number

if TYPE_CHECKING:
    from worked.kit.work import Work

In = TypeVar("In", bound=Model)
Out = TypeVar("Out", covariant=True)

PROBABILITY = (0, 1)


@dataclass(frozen=True)
class Found:
    """An answer that is more than one number.

    `value` goes to JSON, and `responses` are what the student writes down: free text, unless they are given.
    Final answer prints `blocks`, or else the responses.
    """

    value: Data
    responses: Sequence[Response] = ()
    blocks: Blocks | Callable[[], Iterable[Block]] = ()  # a function if they are slow to make


@dataclass(frozen=True, eq=False)
class Goal(Generic[In, Out]):
    """An answer that `find` can name."""

    name: str
    solve: Callable[[Work[In]], Out]
    wording: str
    symbol: Sym | None
    is_count: bool
    reword: Callable[[Work[In]], Text] | None
    possible: tuple[float, float]


def goal(
    wording: str,
    symbol: Sym | None = None,
    *,
    name: str = "",
    is_count: bool = False,
    reword: Callable[[Work[Any]], Text] | None = None,
    possible: tuple[float, float] = (-inf, inf),
) -> Callable[[Callable[[Work[In]], Out]], Goal[In, Out]]:
    """Declare a function as the answer of its name. It returns a Found, or the number called `symbol`.

    `wording` follows "Find", and describes the answer in the reference. `reword` fits it to one problem.
    A student should see that a number outside `possible` is wrong, so it earns less.
    """
    return lambda solve: Goal(name or solve.__name__, solve, wording, symbol, is_count, reword, possible)


@dataclass(frozen=True)
class Draw:
    """What a kind has to go on when it draws the inputs that were left out.

    `stated` holds the others as typed. A draw need only be likely to suit: one that is refused, unfit
    or not `showing` its point is drawn again.
    """

    rng: Random
    stated: Mapping[str, Any]
    showing: Sequence[str] = ()
    find: Sequence[str] = ()  # the answers that the author names
    beside: Collection[str] = ()  # the kinds of the other parts that will be set on this draw

    def number(self, name: str) -> Fraction | None:
        typed = self.stated.get(name)
        try:
            return read_number(typed, count=True) if isinstance(typed, str) else None
        except ValueError:
            return None


@dataclass(frozen=True, eq=False)
class Kind(Generic[In]):
    name: str
    title: str
    topic: str
    inputs: type[In]
    goals: Sequence[Goal[In, Any]]
    usual: Callable[[In], Sequence[Goal[In, Any]]]  # what is asked when `find` is left out
    pose: Callable[[Work[In]], None]  # writes Question and Given
    draw: Callable[[Draw], Mapping[str, Any]]  # gives inputs as a spec would: text, numbers, lists, mappings
    example: str  # the inputs of a starter spec, as YAML
    formulas: Sequence[Formula] = ()  # for the formula sheet and the formula cards
    # What its Markdown shows at each {{ name }}, or a function for what is slow to work out.
    in_idea: Mapping[str, Block | Callable[[], Iterable[Block]]] = field(default_factory=dict)
    prepare: Callable[[Work[In]], None] = lambda work: None  # runs first, even when no steps are wanted
    conclude: Callable[[Work[In]], None] = lambda work: None  # says what the answers mean
    is_fit: Callable[[Work[In], Sequence[str]], bool] = lambda work, showing: True  # judges a random draw
    showing: Mapping[str, Callable[[Work[In]], bool]] = field(default_factory=dict)
    mistakes: Sequence[Mistake] = ()
    # Given its inputs and those of another part of its question, whether it prints that part's answer.
    gives_away: Callable[[In, Any], bool] = lambda inputs, other: False
    hands_on: Sequence[str] = ()  # its settings that a later part on the same data takes, even at their defaults

    def __post_init__(self) -> None:
        if taken := sorted(self.inputs.model_fields.keys() & {*ProblemKeys.model_fields, *SheetKeys.model_fields}):
            raise TypeError(
                f"the kind {self.name} has an input called {taken[0]}, which is a key of every spec; rename it"
            )
