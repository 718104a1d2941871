"""What can be wrong with a sheet whose entries each read well."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from worked.document.sheet import marks_text
from worked.errors import Fault, KeyPath, Refusal
from worked.kit.keys import MOST_TAGS, HeadKeys
from worked.spec.draws import VariantPool
from worked.spec.groups import BankSpec, entries_in, marks_of, questions_in, units_of
from worked.spec.inheriting import DEFAULTS
from worked.spec.marks import hand_down, mark_faults
from worked.spec.naming import name_entries
from worked.spec.problems import ProblemSpec, file_inputs
from worked.spec.questions import EntrySpec
from worked.spec.ranges import has_chance
from worked.spec.shared_draws import SharedDraw
from worked.spec.units import Unit


def check_entries(entries: Sequence[EntrySpec], *, is_exam: bool) -> Iterator[Fault]:
    """This also gives them their ids, their marks, and one spelling of each tag."""
    for entry in entries:
        hand_down(entry)
    yield from name_entries(entries)
    yield from _name_tags(entries)
    for entry in entries:
        for inner in entries_in(entry):
            yield from mark_faults(inner)
        for unit in units_of(entry):
            if is_exam and unit.is_drawn and not unit.states_id and not _is_named_above(unit, entry):
                yield Fault("a drawn problem in an exam needs an id, since its draws hang on it; add one", unit.path)
    for unit in _all_units(entries):
        try:
            if not unit.is_drawn:
                VariantPool(unit).deal("trial")
        except Refusal as refusal:
            yield from unit.placed(refusal.faults)
        for problem in _problems_of(unit):
            try:
                if not problem.is_drawn:
                    problem.task({})
            except Refusal as refusal:
                yield from problem.placed(refusal.faults)
    yield from _overlapping([unit for entry in entries for unit in units_of(entry) if isinstance(unit, BankSpec)])
    _warn_of_drawn_defaults(entries)


def _overlapping(banks: Sequence[BankSpec]) -> Iterator[Fault]:
    for at, bank in enumerate(banks):
        own = set(bank.texts.values())
        taken = sum(min(earlier.pick, len(own.intersection(earlier.texts.values()))) for earlier in banks[:at])
        if taken and bank.pick > len(bank.entries) - taken:
            said = f"earlier picks may take {taken} of this bank's {len(bank.entries)} questions"
            yield Fault(f"{said}, so a paper could get one twice; add questions, or lower pick", bank.path)


def _is_named_above(unit: Unit, question: EntrySpec) -> bool:
    return question.states_id and unit.id.startswith(f"{question.id}.")


def _all_units(entries: Sequence[EntrySpec]) -> Iterator[Unit]:
    """With those of a bank's questions in its place."""
    for unit in (unit for entry in entries for unit in units_of(entry)):
        yield from _all_units(unit.entries) if isinstance(unit, BankSpec) else [unit]


def _problems_of(unit: Unit) -> Sequence[ProblemSpec]:
    return unit.parts if isinstance(unit, SharedDraw) else [unit] if isinstance(unit, ProblemSpec) else []


def _name_tags(entries: Sequence[EntrySpec]) -> Iterator[Fault]:
    names: dict[str, str] = {}
    values: dict[tuple[str, str], str] = {}
    for spec in (spec for entry in entries for spec in questions_in(entry) if spec.keys.tags):
        known = len(names)
        tags = {
            names.setdefault(name.casefold(), name): [
                values.setdefault((name.casefold(), v.casefold()), v) for v in own
            ]
            for name, own in spec.keys.tags.items()
        }
        spec.keys = spec.keys.model_copy(update={"tags": tags})
        if known <= MOST_TAGS < len(names):
            listed = ", ".join(names.values())
            yield Fault(f"a paper has room for {MOST_TAGS} tags, but this has {listed}; drop one", spec.origins["tags"])


def _warn_of_drawn_defaults(entries: Sequence[EntrySpec]) -> None:
    takers: dict[str, list[ProblemSpec]] = {}
    for unit in _all_units(entries):
        drawn = {
            name: problem
            for problem in _problems_of(unit)
            for name in file_inputs(problem.kind.inputs).values()
            if has_chance(problem.stated.get(name)) and problem.origins[name][:-1] == DEFAULTS
        }
        for name, problem in drawn.items():
            takers.setdefault(name, []).append(problem)
    for name, problems in takers.items():
        said = f"{name} is drawn separately for each of {len(problems)} questions, so they may get different ones"
        for problem in problems if problems[1:] else ():
            problem.warnings.append(Fault(f"{said}; to share one draw, make them `parts` of one question", name))


def check_total(sections: Sequence[tuple[Sequence[EntrySpec], int | None, KeyPath]], head: HeadKeys) -> Iterator[Fault]:
    """Each section has its entries, its `answer_any` and its place."""
    total = Fraction(0)
    for entries, chosen, path in sections:
        marks = marks_of(entries)
        total += sum(marks[:chosen])
        if chosen and chosen > len(marks):
            yield Fault(f"the section has only {len(marks)} questions; lower answer_any", (*path, "answer_any"))
        elif chosen and len(set(marks)) > 1:
            yield Fault("questions to choose among must carry equal marks", (*path, "answer_any"))
    if head.total_marks not in (None, total):
        yield Fault(f"the questions add up to {marks_text(total)} marks; mend them or the total", "total_marks")


def try_entries(entries: Sequence[EntrySpec]) -> Iterator[Fault]:
    """Solve each, since solving finds faults of its own, and one run should report them all."""
    for unit in _all_units(entries):
        try:
            variant = VariantPool(unit).deal("trial")
        except Refusal as refusal:
            yield from unit.placed(refusal.faults)
            continue
        for problem, own in zip(_problems_of(unit), variant.parts or [variant], strict=False):
            try:
                problem.task(own.drawn).run()
            except Refusal as refusal:
                yield from problem.placed(refusal.faults)
