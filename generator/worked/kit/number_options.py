"""A number that a multiple-choice question could ask for, and the wrong values to offer beside it."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from worked.document.inline import Math
from worked.document.responses import Quantity
from worked.kit.distractors import USUAL_DISTRACTORS, Notation, distractors
from worked.maths.chains import ABOUT, EQUALS, statement
from worked.maths.numbers import Value, fraction_of, is_finite, value_of
from worked.maths.tolerance import is_markable, tolerance


class NumberOptions(NamedTuple):
    quantity: Quantity
    digits: int
    mistaken: Sequence[Value]
    defensible: Sequence[Value]  # right in another course

    @property
    def right(self) -> Value:
        return value_of(self.quantity.value)

    @property
    def notation(self) -> Notation:
        return Notation.of(self.right, self.digits, is_count=self.quantity.is_count)

    def is_wrong(self, option: Value) -> bool:
        """No option may be reached by rounding the answer, or be right in another course."""
        roundings = [self.notation, *map(Notation, range(3, self.notation.digits or 0))]
        return all(
            all(option != notation.rounded(value) for notation in roundings)
            and not _is_near(value, option, self.digits)
            for value in (self.right, *self.defensible)
        )

    @property
    def named(self) -> list[Value]:
        return list(filter(self.is_wrong, dict.fromkeys(map(self.notation.rounded, self.mistaken))))

    @property
    def flaws(self) -> int:
        """An answer with no room on one side, such as a probability of 1, can be guessed."""
        has_room = is_finite(self.right) and self.right not in (range(4) if self.quantity.is_count else (0, 1))
        return max(0, USUAL_DISTRACTORS - len(self.named)) + (0 if has_room else USUAL_DISTRACTORS + 1)

    def wrong_options(self, rng: Random) -> list[Value]:
        return distractors(self.right, self.named, self.is_wrong, self.notation, rng)

    def printed(self, value: Value) -> str:
        return _printed(self.quantity, value, self.notation)

    def forms(self, value: Value) -> list[str]:
        """A lock may hold options that are exact, or rounded to all the digits."""
        exact = Math.of(statement(self.quantity.name, value, self.digits)).latex
        return [exact, _printed(self.quantity, value, Notation(self.digits)), self.printed(value)]


def _printed(quantity: Quantity, value: Value, notation: Notation) -> str:
    if not is_finite(value):
        return Math.of(statement(quantity.name, value)).latex
    return f"{quantity.name.latex} {ABOUT if notation.digits else EQUALS} {notation.latex(value)}"


def _is_near(right: Value, value: Value, digits: int) -> bool:
    if not (is_markable(right) and is_markable(value)) or (right.is_Integer and value.is_Integer):
        return False
    return abs(fraction_of(value) - fraction_of(right)) < tolerance(right, digits)
