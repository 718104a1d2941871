"""A question in parts, or a choice of alternatives. Either may be a part itself, as in 3(b)(ii)."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from worked.document.problem import Problem, option_letter

MOST_PARTS = 26
MOST_LEVELS = 3
_NUMERALS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


@dataclass(frozen=True)
class Question:
    """`stem` has its number, and the words and data that its parts share."""

    stem: Problem
    parts: tuple[Problem | Question, ...]
    is_choice: bool = False

    @property
    def marks(self) -> Fraction:
        return self.stem.marks


class Row(NamedTuple):
    """A stem or a problem, as it is printed. `labels` is its place, less what the row above has said already."""

    labels: tuple[str, ...]
    problem: Problem
    is_stem: bool = False
    follows_or: bool = False


def part_label(index: int, level: int) -> str:
    """(a), then (i) inside it, then (A)."""
    tens, units = divmod(index + 1, 10)
    return [option_letter(index), f"({'x' * tens}{_NUMERALS[units]})", option_letter(index).upper()][level]


def with_each(question: Problem | Question, change: Callable[[Problem], Problem]) -> Problem | Question:
    """Stems are changed too."""
    if isinstance(question, Problem):
        return change(question)
    parts = tuple(with_each(part, change) for part in question.parts)
    return replace(question, stem=change(question.stem), parts=parts)


def problems_in(question: Problem | Question, *, stand_alone: bool = False) -> Iterator[Problem]:
    """What is answered. To `stand_alone`, each repeats the stems above it."""
    if isinstance(question, Problem):
        yield question
        return
    stem = question.stem.question + question.stem.on_paper
    for part in question.parts:
        for problem in problems_in(part, stand_alone=stand_alone):
            yield replace(problem, question=stem + problem.question) if stand_alone else problem


def rows_of(question: Problem | Question) -> list[Row]:
    """A stem with nothing to say has no row. An alternative repeats its number."""
    rows: list[Row] = []
    for problem, is_stem, follows_or in _printed(question):
        above = rows[-1].problem.place if rows else ()
        is_said = [above[: at + 1] == problem.place[: at + 1] for at in range(len(problem.place))]
        labels = ["" if said and not follows_or else own for said, own in zip(is_said, problem.place, strict=True)]
        rows.append(Row((labels[0] and f"{labels[0]}.", *labels[1:]), problem, is_stem, follows_or))
    return rows


def _printed(question: Problem | Question) -> Iterator[tuple[Problem, bool, bool]]:
    if isinstance(question, Problem):
        yield question, False, False
        return
    if question.stem.title or question.stem.passages:
        yield question.stem, True, False
    for index, part in enumerate(question.parts):
        (first, is_stem, _), *rest = _printed(part)
        yield first, is_stem, question.is_choice and index > 0
        yield from rest


def most_marks(question: Problem | Question, counts: Callable[[Problem], bool]) -> Fraction:
    """The most that one student can earn in it from the problems that count."""
    if isinstance(question, Problem):
        return question.marks if counts(question) else Fraction(0)
    marks = [most_marks(part, counts) for part in question.parts]
    return max(marks) if question.is_choice else sum(marks, Fraction(0))
