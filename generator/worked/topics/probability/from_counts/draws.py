"""Random tables of counts, and probabilities to ask of them."""

from collections.abc import Sequence
from contextlib import suppress
from math import prod
from random import Random
from typing import Any

from worked.kit import Draw, Refusal
from worked.topics.probability import scenes
from worked.topics.probability.algorithms.count_tables import CountTable
from worked.topics.probability.algorithms.events import Event, Query, named_pairs
from worked.topics.probability.independence.draws import counts_to_test
from worked.topics.probability.notation import as_typed

MOST_CELLS_DRAWN = 200


def draw(given: Draw) -> dict[str, Any]:
    rng, showing = given.rng, given.showing
    if "counts" in given.stated:
        stated = scenes.stated_table(given)
        return {"events": _events(rng, stated, showing) if stated else ["w=books"]}
    total = scenes.stated_total(given) or rng.choice(scenes.TOTALS)
    values = _named_in_events(given) or _scene(rng, showing)
    zeros = [0] if "zero-count" in showing else []
    counts = scenes.split(rng, total, prod(map(len, values.values())) - len(zeros)) + zeros
    rng.shuffle(counts)
    if "independence" in given.beside and len(values) > 1 and not zeros:  # so that the answer is not always no
        counts = counts_to_test(rng, [len(listed) for listed in values.values()], (), total)
    table = scenes.whole_table(values, counts)
    if "partial-table" in showing:
        table = _withheld(table)
    drawn = {"counts": scenes.typed_counts(table), "events": _events(rng, table, showing)}
    return drawn if table.is_uniform else drawn | {"total": total}


def _scene(rng: Random, showing: Sequence[str]) -> scenes.Values:
    scene = rng.choice(scenes.SCENES)
    if "two-conditions" in showing:
        return {name: listed[:2] for name, listed in scene.items()}
    if rng.random() < 0.5:
        return {"word": rng.sample(scenes.NOUNS_AND_VERBS, 3), "tag": ["noun", "verb"]}
    return dict(list(scene.items())[:2])


def _named_in_events(given: Draw) -> scenes.Values:
    """The variables and values of the stated events, with one more value where there would be no choice."""
    events = given.stated.get("events", [])
    values: scenes.Values = {}
    for typed in events.splitlines() if isinstance(events, str) else events:
        with suppress(Refusal):
            for name, value in named_pairs(str(typed)):
                values[name] = list(dict.fromkeys([*values.get(name, []), value]))
    for listed in values.values():
        if len(listed) == 1:
            listed.append({"yes": "no", "no": "yes", "other": "rest"}.get(listed[0], "other"))
    return values if prod(map(len, values.values())) <= MOST_CELLS_DRAWN else {}


def _withheld(table: CountTable) -> CountTable:
    """Only the cells of one value of the first variable, and the marginals of the other variables."""
    first, *others = table.values
    row = (first, next(iter(table.values[first])))
    kept = [frozenset({(name, value)}) for name in others for value in table.values[name]]
    kept += [frozenset({row}), *(cell for cell in table.cells if row in cell)]
    counts = {event: tally.count for event in kept if (tally := table.tally(event))}
    return CountTable(counts, table.total, table.values)


def _events(rng: Random, table: CountTable, showing: Sequence[str]) -> list[str]:
    """A marginal, a joint and a conditional probability, as far as the table gives them."""
    widest = max(map(len, table.cells))
    cells = [cell for cell in table.cells if len(cell) == widest]
    empty = [cell for cell in cells if not table.cells[cell]] if "zero-count" in showing else []
    size = 3 if "two-conditions" in showing else 2

    def query(parts: int, before_the_bar: int, pool: Sequence[Event]) -> Query:
        pairs = rng.sample(table.in_order(rng.choice(pool)), min(parts, widest))
        return Query(frozenset(pairs[:before_the_bar]), frozenset(pairs[before_the_bar:]))

    conditional = query(size, 1, empty or cells)
    queries = [query(1, 1, cells), query(size, size, cells), conditional]
    if "both-directions" in showing and conditional.condition:
        queries = [Query(conditional.both), conditional, Query(conditional.condition, conditional.outcome)]
    known = [each for each in dict.fromkeys(queries) if table.tally(each.both) and table.tally(each.condition)]
    return [" | ".join(as_typed(table, part) for part in each if part) for each in known or [Query(cells[0])]]
