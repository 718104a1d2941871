"""The marks under each tag of a paper, such as each course outcome."""

import re
from collections.abc import Iterator
from fractions import Fraction

from worked.document.blocks import Blocks, Heading, Table
from worked.document.inline import Text, plain
from worked.document.problem import Problem
from worked.document.question import most_marks
from worked.document.sheet import Document, marks_text


def tag_totals(document: Document) -> Blocks:
    tables = [_table(document, name) for name in document.tag_names]
    return (Heading(plain("Marks by tag")), *tables) if tables else ()


def _table(document: Document, name: str) -> Table:
    values = sorted({value for p in document.problems for value in p.tags.get(name, ())}, key=_in_natural_order)
    everything, one_script = zip(*(_totals(document, name, value) for value in values), strict=True)
    rows = [("In all the questions", everything)]
    rows += [("Most in one script", one_script)] if one_script != everything else []

    def cells(label: str, marks: tuple[Fraction, ...]) -> Iterator[Text]:
        return map(plain, (label, *map(marks_text, marks)))

    return Table(tuple(map(plain, (name, *values))), tuple(tuple(cells(*row)) for row in rows), "l" + "r" * len(values))


def _totals(document: Document, name: str, value: str) -> tuple[Fraction, Fraction]:
    def counts(problem: Problem) -> bool:
        return value in problem.tags.get(name, ())

    one_script = Fraction(0)
    for section in document.sections:
        marks = sorted((most_marks(question, counts) for question in section.questions), reverse=True)
        one_script += sum(marks[: section.answer_any])
    return sum((problem.marks for problem in filter(counts, document.problems)), Fraction(0)), one_script


def _in_natural_order(value: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), value.casefold())
