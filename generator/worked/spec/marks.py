"""The marks of parts, alternatives and banks: handed down from their stems, and checked."""

from collections.abc import Iterator
from fractions import Fraction

from worked.document.sheet import in_marks, marks_text
from worked.errors import Fault, KeyPath, quoted
from worked.kit.marks import HALF, split_marks
from worked.spec.groups import BankSpec, GroupSpec, entries_in, marks_of
from worked.spec.own_keys import Essay
from worked.spec.problems import ProblemSpec
from worked.spec.questions import EntrySpec


def hand_down(entry: EntrySpec, marks: Fraction | None = None, origin: KeyPath = ()) -> None:
    """A stem's marks are those of the whole question. The parts that state none share what the others leave."""
    if entry.states("marks"):
        marks, origin = entry.keys.marks, entry.origins["marks"]
    if not isinstance(entry, GroupSpec | BankSpec):
        if marks:
            entry.keys, entry.origins["marks"] = entry.keys.model_copy(update={"marks": marks}), origin
    elif isinstance(entry, BankSpec) or entry.is_choice:
        for inner in entry.entries:
            hand_down(inner, marks, origin)
    else:
        open_ = [inner for inner in entry.entries if marks and not any(e.states("marks") for e in entries_in(inner))]
        stated = [inner for inner in entry.entries if not any(inner is other for other in open_)]
        for inner in stated:
            hand_down(inner)
        left = max((marks or 0) - sum(marks_of(stated), Fraction(0)), Fraction(0))
        for inner, share in zip(open_, split_marks(left, [len(inner.ids) for inner in open_]), strict=True):
            hand_down(inner, max(share / len(inner.ids) // HALF, 1) * HALF, origin)


def mark_faults(entry: EntrySpec) -> Iterator[Fault]:
    keys = entry.keys
    if isinstance(entry, GroupSpec | BankSpec):
        is_equal = isinstance(entry, BankSpec) or entry.is_choice
        if is_equal and len(unequal := dict.fromkeys(marks_of(entry.entries))) > 1:
            what = "a bank's questions" if isinstance(entry, BankSpec) else "alternatives"
            odd = next(inner for inner in entry.entries if inner.marks != entry.marks)
            listed = " and ".join(map(marks_text, unequal))
            yield Fault(f"{what} must carry equal marks, but these have {listed}; mend their marks", odd.path)
        elif entry.states("marks") and entry.marks != keys.marks:
            has = (
                f"each of these has {in_marks(entry.marks)}"
                if is_equal
                else f"the parts add up to {in_marks(entry.marks)}"
            )
            yield Fault(f"{has}, not {marks_text(keys.marks)}; mend them, or these marks", entry.origins["marks"])
    elif isinstance(keys, Essay) and keys.points and (total := sum(p.marks for p in keys.points)) != keys.marks:
        said = f"the points add up to {in_marks(Fraction(total))}, but the question has {in_marks(keys.marks)}"
        yield Fault(f"{said}; mend the points or the marks", entry.origins["points"])
    elif isinstance(entry, ProblemSpec):
        for name, lost in entry.keys.penalties.items():
            if lost > keys.marks and entry.states("penalties"):
                said = f"{quoted(name)} cannot lose {in_marks(lost)} of {marks_text(keys.marks)}"
                yield Fault(f"{said}; lower its penalty", entry.origins["penalties"])
        for key in ("penalties", "step_marks") if entry.keys.style == "choice" else ():
            if entry.states(key):
                yield Fault(f"{key} has no effect on a choice, which is right or wrong; remove it", entry.origins[key])
