"""`worked check`: what comes of many draws of each problem."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import PurePosixPath

from worked.batch.workers import Workers
from worked.document.problem import Problem
from worked.document.question import problems_in
from worked.document.responses import Quantity
from worked.errors import Refusal, WorkedError
from worked.maths.numbers import fraction_of, is_finite
from worked.render.data import answer_data
from worked.spec.dealing.class_papers import opened_lock
from worked.spec.dealt import dealt
from worked.spec.draws import seed_of
from worked.spec.groups import BankSpec, GroupSpec, pool_for, units_of
from worked.spec.questions import EntrySpec
from worked.spec.sheets import Sheet
from worked.spec.solving import Solver
from worked.spec.units import Variant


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
        self.steps.update([len(problem.steps)] if problem.formula else [])
        self.warnings |= dict.fromkeys(problem.warnings)
        for answer in problem.answers:
            spread = self.answers.setdefault(
                f"{problem.id.removeprefix(self.problem.partition(' (')[0])} {answer.name}".strip(". "), Spread()
            )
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
    work = [(name, index, draws) for name, sheet in sheets.items() for index in range(len(_checked(sheet.entries)))]
    with Workers(sheets, jobs) as workers:
        return list(workers.map(_report, work)), errors


def _checked(entries: Sequence[EntrySpec]) -> list[EntrySpec]:
    """Each question that has a draw of its own: an alternative, or one of a bank's."""
    found: list[EntrySpec] = []
    for entry in (entry for entry in entries if entry.copy == 1):
        if isinstance(entry, BankSpec) or (isinstance(entry, GroupSpec) and not entry.shares_a_draw):
            found += _checked(entry.entries)
        else:
            found.append(entry)
    return found


def _report(sheets: Mapping[PurePosixPath, Sheet], job: tuple[PurePosixPath, int, int]) -> Report:
    name, index, draws = job
    sheet = sheets[name]
    spec = _checked(sheet.entries)[index]
    pools = [pool_for(unit, is_exam=sheet.head.type == "exam") for unit in units_of(spec)]
    drawn = [pool for pool in pools if pool.unit.is_drawn]
    banks = (unit for unit in sheet.units if isinstance(unit, BankSpec))
    in_bank = [f"{bank.id} ({own})" for bank in banks for own, entry in bank.by_name.items() if entry is spec]
    report = Report(sheet.source.name, [*in_bank, spec.id][0], bool(drawn))
    tries = max((len(pool.unit.entries) for pool in pools if isinstance(pool.unit, BankSpec)), default=1)
    for attempt in range(draws if drawn else tries):
        variants: dict[str, Variant] = {}
        try:
            for pool in pools:
                try:
                    variants |= dict.fromkeys(pool.unit.ids, pool.deal(seed_of(["check", pool.unit.id, str(attempt)])))
                except Refusal as refusal:
                    raise pool.unit.refusal(refusal) from None
            if any(pool.uses[variants[pool.unit.id].key] > 1 for pool in drawn):
                report.is_all = True
                break
            report.variants += 1
            for problem in problems_in(Solver(sheet).question(dealt([spec], variants)[0], 1)):
                report.add(problem)
                report.failures.update(problem.omissions if sheet.head.type != "page" else ())
        except Refusal as refusal:
            report.failures.update(sheet.source.located(refusal.faults))
            if not report.variants:
                break
    return report
