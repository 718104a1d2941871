"""Random tables whose variables are independent, or are not."""

from collections.abc import Collection, Sequence
from math import prod
from random import Random
from typing import Any

from worked.kit import Draw
from worked.topics.probability import scenes
from worked.topics.probability.notation import listed_names

MOST_CONDITIONS_DRAWN = 4


def draw(given: Draw) -> dict[str, Any]:
    rng, showing = given.rng, set(given.showing)
    pair, fixed = (listed_names(given.stated.get(key)) for key in ("between", "given"))
    adds_condition = bool(showing & {"only-conditionally", "only-outright"}) and "given" not in given.stated
    if "counts" in given.stated:
        table = scenes.stated_table(given)
        free = [name for name in (table.values if table else "ab") if name not in pair + fixed]
        rng.shuffle(free)
        if not pair:
            pair, free = free[:2], free[2:]
        return {"between": pair} | ({"given": free[:1]} if adds_condition else {})
    scene = rng.choice(scenes.SCENES)
    free = [name for name in ("abcd" if pair or fixed else scene) if name not in pair + fixed]
    pair, fixed = pair or free[:2], free[-1:] if adds_condition else fixed
    # A condition doubles the work, so each variable then has two values.
    names = (*fixed[:MOST_CONDITIONS_DRAWN], *pair[:2])
    values = {name: scene.get(name, ["yes", "no"])[: 2 if fixed else 3] for name in names}
    if "some-cells-agree" in showing and not fixed and pair[0] not in scene:
        values[pair[0]] = ["low", "medium", "high"]
    counts = counts_to_test(rng, [len(listed) for listed in values.values()], showing, scenes.stated_total(given))
    drawn = {"counts": scenes.typed_counts(scenes.whole_table(values, counts)), "between": pair}
    return drawn | ({"given": fixed} if fixed else {})


def counts_to_test(rng: Random, sizes: Sequence[int], showing: Collection[str], total: int | None) -> list[int]:
    """For each group a table of products, in which cases are then moved about unless it is to be independent."""
    *_, rows, columns = 1, *sizes
    groups = prod(sizes[:-2])
    totals = (
        [total // groups + (index < total % groups) for index in range(groups)]
        if total
        else [rng.choice(scenes.TOTALS) for _ in range(groups)]
    )
    tables = [_products(rng, size, rows, columns) for size in totals]
    holds = "independent" in showing or "only-conditionally" in showing or (not showing and rng.random() < 0.5)
    if "only-outright" in showing and groups > 1:
        # Two like groups, disturbed in opposite ways, add up to a table of products again.
        tables = [list(tables[0]) for _ in tables]
        _disturb(rng, tables[:2], columns)
    elif not holds and rows > 1:
        _disturb(rng, [rng.choice(tables)], columns)
    return [count for table in tables for count in table]


def _products(rng: Random, size: int, rows: int, columns: int) -> list[int]:
    """`size` cases in a table whose rows and columns are independent."""
    divisors = [each for each in range(columns, 21) if size % each == 0 and size // each >= rows]
    width = rng.choice([each for each in divisors if each >= 2 * columns] or divisors or [1])
    across = scenes.split(rng, width, columns)
    return [down * each for down in scenes.split(rng, size // width, rows) for each in across]


def _disturb(rng: Random, tables: Sequence[list[int]], columns: int) -> None:
    """Move cases round the corners of a rectangle, which keeps every marginal as it was."""
    top, bottom = rng.sample(range(0, len(tables[0]), columns), 2)
    corners = {top: 1, top + 1: -1, bottom: -1, bottom + 1: 1}
    moved = rng.randint(1, max(1, min(tables[0][index] for index in corners) - 1))
    for direction, table in zip((1, -1), tables, strict=False):
        for index, sign in corners.items():
            table[index] += direction * sign * moved
