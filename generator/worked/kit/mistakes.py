"""A student's mistake: the same solution with one thing swapped."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from worked.document.inline import Text
from worked.maths.expressions import Formula

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    """An algorithm's argument or a choice of method that a mistake can swap. `work.use(setting)` reads it."""

    right: T


@dataclass(frozen=True)
class Mistake:
    """`instead` takes the place of a formula's right side, a setting, or the input of that name.

    `done` is what the student did, to go before "gives 0.4", and `rule` a sentence on what to do. Both are in the
    markup of `text`. A convention is how another course does it, and has no rule. `applies` is given the inputs.
    """

    name: str
    swaps: Formula | Setting[Any] | str
    instead: Any
    done: str | Text
    rule: str | Text = ""
    is_convention: bool = False
    applies: Callable[[Any], bool] = lambda inputs: True
    for_marker: str | Text = ""  # in place of `done` in a scheme
    narrows_tolerance: bool = False  # its value is wrong even where rounding on the way could also reach it

    def only_if(self, also: Callable[[Any], bool]) -> "Mistake":
        return replace(self, applies=lambda inputs: also(inputs) and self.applies(inputs))
