"""Partial tables, against the samples that they could have come from."""

from collections import Counter
from itertools import combinations, combinations_with_replacement, product
from random import Random

import pytest

from worked.topics.probability.algorithms.count_tables import CountTable
from worked.topics.probability.algorithms.events import read_cell

VALUES = {"a": "01", "b": "01", "c": "01"}


def events_over(values):
    choices = [[(name, value) for value in listed] for name, listed in values.items()]
    return [
        frozenset(pairs)
        for size in range(1, len(values) + 1)
        for some in combinations(choices, size)
        for pairs in product(*some)
    ]


EVENTS = events_over(VALUES)
CASES = [event for event in EVENTS if len(event) == len(VALUES)]


def count(event, sample):
    return sum(event <= case for case in sample)


def table(counts, total):
    cells = {frozenset(read_cell(typed)): number for typed, number in counts.items()}
    return CountTable(cells, total, {name: [] for cell in cells for name, _ in cell})


def tally(counts, total, typed):
    found = table(counts, total).tally(frozenset(read_cell(typed)))
    return found and found.count


def test_a_whole_table_gives_every_count():
    rng = Random(1)
    for _ in range(50):
        sample = rng.choices(CASES, k=rng.randint(1, 12))
        whole = CountTable(Counter(sample), rng.choice([None, len(sample)]), VALUES)
        assert not whole.contradiction()
        assert [whole.tally(event).count for event in EVENTS] == [count(event, sample) for event in EVENTS]


def test_part_of_a_real_sample_is_never_refused_and_never_gives_a_wrong_count():
    rng, derived = Random(2), 0
    for _ in range(1500):
        sample = rng.choices(CASES, k=rng.randint(1, 5))
        stated = {event: count(event, sample) for event in rng.sample(EVENTS, rng.randint(1, 10))}
        partial = CountTable(stated, len(sample), VALUES)
        assert not partial.contradiction()
        for found in filter(None, map(partial.tally, EVENTS)):
            assert found.count == count(found.event, sample)
            assert all(found.event <= cell for cell in found.cells)
            derived += len(found.cells) > 1
    assert derived > 100


def test_counts_that_are_accepted_never_make_a_part_larger_than_its_whole():
    rng, accepted = Random(3), 0
    for _ in range(4000):
        stated = {event: rng.randint(0, 6 // len(event)) for event in rng.sample(EVENTS, rng.randint(2, 7))}
        made_up = CountTable(stated, 6, VALUES)
        if not made_up.contradiction():
            accepted += 1
            known = list(filter(None, map(made_up.tally, [frozenset(), *EVENTS])))
            assert all(part.count <= whole.count for whole, part in product(known, known) if whole.event < part.event)
    assert accepted > 500


def test_two_events_and_their_overlap_are_refused_exactly_when_no_sample_has_them():
    events = [frozenset(read_cell(typed)) for typed in ("a=0", "b=0", "a=0, b=0")]
    possible = {tuple(count(event, sample) for event in events) for sample in combinations_with_replacement(CASES, 4)}
    for counts in product(range(6), repeat=3):
        made_up = CountTable(dict(zip(events, counts, strict=True)), 4, VALUES)
        assert (made_up.contradiction() is None) == (counts in possible)


BOOKS = {"t=noun": 40, "t=verb": 20, "w=books": 10, "w=books, t=verb": 3, "w=books, t=noun": 7}
TWO_CELLS = {"w=books, t=verb": 3, "w=books, t=noun": 7}


@pytest.mark.parametrize(
    ("counts", "total", "event", "expected"),
    [
        (BOOKS, 100, "w=books, t=adj", 0),  # the two tags use up the word
        (BOOKS, 100, "t=adj", None),
        (BOOKS, 100, "w=flies, t=noun", None),
        (TWO_CELLS, 100, "w=books", None),  # it may have a third tag
        (TWO_CELLS, 10, "w=books", 10),
        (TWO_CELLS | {"w=other": 90, "t=adj": 5}, 100, "w=books", 10),
        (TWO_CELLS | {"w=other": 90}, 100, "t=noun", None),  # some of the other words may be nouns
        ({"a=0": 5, "a=0, b=0, c=0": 2, "a=0, b=0, c=1": 1, "a=0, b=1": 2}, 9, "a=0, b=0", 3),
    ],
)
def test_cells_are_added_only_when_they_cover_the_event(counts, total, event, expected):
    assert tally(counts, total, event) == expected


def test_a_count_must_agree_with_a_table_that_is_whole():
    assert table(TWO_CELLS | {"t=noun": 8}, 10).contradiction()
    assert not table(TWO_CELLS | {"t=noun": 8}, 11).contradiction()
