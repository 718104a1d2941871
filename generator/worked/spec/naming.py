"""The ids of a sheet's entries."""

from collections import Counter
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from worked.errors import Fault, quoted
from worked.spec.groups import BankSpec, GroupSpec, entries_in
from worked.spec.questions import EntrySpec, QuestionSpec
from worked.spec.units import copy_ids


def name_entries(entries: Sequence[EntrySpec]) -> Iterator[Fault]:
    """Give each its id, and yield a fault for each id that is taken."""
    counts: Counter[str] = Counter()
    seen: set[str] = set()
    for entry in entries:
        _name_question(entry, counts)
        for inner in entries_in(entry, in_banks=False):
            for taken in sorted(seen.intersection(inner.ids))[:1]:
                yield Fault(f"the id {quoted(taken)} is taken by an earlier problem; change it", (*inner.path, "id"))
            seen.update(inner.ids)


def _name_question(entry: EntrySpec, counts: Counter[str]) -> None:
    """By default it is its kind and a count. An alternative is a whole question, so its own id stands alone."""
    is_choice = isinstance(entry, GroupSpec) and entry.is_choice
    usual = "either" if is_choice else "pick" if isinstance(entry, BankSpec) else "question"
    usual = entry.kind_name if isinstance(entry, QuestionSpec) else usual
    counts[usual] += entry.copy == 1
    first = entry.keys.id or f"{usual}-{counts[usual]}"
    _name(entry, copy_ids(first, entry.copy)[-1], first)
    if isinstance(entry, GroupSpec) and is_choice and "copies" not in entry.origins:
        for inner in entry.entries:
            if inner.keys.id or not entry.keys.id:
                _name_question(inner, counts)


def _name(entry: EntrySpec, id: str, copy_of: str) -> None:
    entry.id, entry.copy_of = id, copy_of
    if isinstance(entry, BankSpec):
        for inner in entry.entries:
            _name(inner, id, copy_of)
    elif isinstance(entry, GroupSpec):
        place = 0
        for inner in entry.entries:
            own = copy_ids(inner.keys.id, inner.copy)[-1] if inner.keys.id else ascii_lowercase[place]
            _name(inner, f"{id}.{own}", f"{copy_of}.{own}")
            place += len(inner.ids)
