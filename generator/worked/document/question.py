"""A question: the data that its parts share, and the parts. A part may be a question itself, as 3(b)(ii) is."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from worked.document.blocks import Blocks
from worked.document.problem import Problem, option_letter

_NUMERALS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


@dataclass(frozen=True)
class Question:
    parts: tuple[Problem | Question, ...]
    data: Blocks = ()

    @property
    def marks(self) -> Fraction:
        return sum((part.marks for part in self.parts), Fraction(0))

    def with_each(self, change: Callable[[Problem], Problem], *, keeps_data: bool) -> Question:
        parts = (
            part.with_each(change, keeps_data=keeps_data) if isinstance(part, Question) else change(part)
            for part in self.parts
        )
        return Question(tuple(parts), self.data if keeps_data else ())

    def problems(self, *, stand_alone: bool = False, _letters: str = "") -> Iterator[Problem]:
        """Each with its letters. The data goes with the first, or with every one if they must `stand_alone`."""
        for place, part in enumerate(self.parts):
            letters = _letters + (_lettered(place, _letters) if len(self.parts) > 1 else "")
            if isinstance(part, Question):
                inner = list(part.problems(stand_alone=stand_alone, _letters=letters))
            else:
                inner = [replace(part, letters=letters) if letters else part]
            for index, problem in enumerate(inner):
                has_data = self.data and (stand_alone or place == index == 0)
                yield replace(problem, shared=self.data + problem.shared) if has_data else problem


def _lettered(place: int, before: str) -> str:
    tens, units = divmod(place + 1, 10)
    return f"({'x' * tens}{_NUMERALS[units]})" if before else option_letter(place)
