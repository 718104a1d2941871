"""`worked check`: what comes of many draws of each problem."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import PurePosixPath

from worked.batch.workers import Workers
from worked.document.problem import Problem
from worked.document.responses import Quantity
from worked.errors import Refusal, WorkedError
from worked.maths.numbers import fraction_of, is_finite
from worked.render.data import answer_data
from worked.spec.dealing.class_papers import opened_lock
from worked.spec.draws import VariantPool, seed_of
from worked.spec.papers import problem_of
from worked.spec.sheets import Sheet


@dataclass
class Spread:
    """How one answer varies over the draws."""

    different: set[str] = field(default_factory=set)
    numbers: list[Fraction] = field(default_factory=list)


@dataclass
class Report:
    sheet: str
    problem: str
    is_drawn: bool
    variants: int = 0
    is_all: bool = False  # the draws ran out, so these are all the variants there are
    steps: Counter[int] = field(default_factory=Counter)
    answers: dict[str, Spread] = field(default_factory=dict)
    failures: Counter[str] = field(default_factory=Counter)
    warnings: dict[str, None] = field(default_factory=dict)

    def add(self, problem: Problem) -> None:
        self.steps[len(problem.steps)] += 1
        self.warnings |= dict.fromkeys(problem.warnings)
        for answer in problem.answers:
            spread = self.answers.setdefault(answer.name, Spread())
            spread.different.add(repr(answer_data(answer.value)))
            values = [marked.value for marked in answer.responses if isinstance(marked.response, Quantity)]
            spread.numbers += [fraction_of(value) for value in values if is_finite(value)]


def check(sheets: Mapping[PurePosixPath, Sheet], draws: int, jobs: int | None = None) -> tuple[list[Report], list[str]]:
    """A report on each problem, and whatever else would stop a build."""
    errors: list[str] = []
    for sheet in sheets.values():
        try:
            opened_lock(sheet)
        except WorkedError as error:
            errors += error.messages
    work = [(name, index, draws) for name, sheet in sheets.items() for index in range(len(sheet.problems))]
    with Workers(sheets, jobs) as workers:
        return list(workers.map(_report, work)), errors


def _report(sheets: Mapping[PurePosixPath, Sheet], job: tuple[PurePosixPath, int, int]) -> Report:
    name, index, draws = job
    sheet = sheets[name]
    spec = sheet.problems[index]
    report, pool = Report(sheet.source.name, spec.id, spec.is_drawn), VariantPool(spec, sheet.head.type == "exam")
    for attempt in range(draws if spec.is_drawn else 1):
        try:
            variant = pool.deal(seed_of(["check", spec.id, str(attempt)]))
            if pool.uses[variant.key] > 1:
                report.is_all = True
                break
            report.variants += 1
            report.add(problem := problem_of(sheet, spec, spec.id, 1, variant))
            report.failures.update(problem.omissions if sheet.head.type != "page" else ())
        except Refusal as refusal:
            report.failures.update(sheet.source.located(spec.placed(refusal.faults)))
            if not pool.uses:
                break
    return report
