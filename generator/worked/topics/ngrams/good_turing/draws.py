"""Random samples for Good-Turing estimation, in which rarer items are more numerous."""

from collections.abc import Mapping
from random import Random
from typing import Any

from worked.kit import Draw

ITEMS = [
    "sparrow pigeon crow robin wren finch heron swift owl kite magpie lark thrush stork plover tern gull rook jay swan "
    "hawk dove crane raven snipe egret quail ibis",
    "carp perch trout salmon eel pike bream cod bass roach tench sole hake ray chub dace ling rudd shad smelt "
    "tuna mullet plaice marlin barbel herring pollock sprat",
    "said went made took came gave knew found told left kept held stood wrote sang flew ran sat met paid "
    "saw got put read sold spoke won lost",
]
SMALL_TOTALS = [30, 40, 50]
MOST_LISTED_TOKENS = 60
LARGE_TOTALS = [1000, 2000, 2500, 4000, 5000, 10_000]
ROWS = 4


def draw(given: Draw) -> dict[str, Any]:
    rng, showing = given.rng, given.showing
    stated, total = given.number("c"), given.number("N")
    count = int(stated) if stated is not None else 0 if "unseen-item" in showing else rng.randint(1, 2)
    if (table := given.stated.get("frequencies", given.stated.get("counts"))) is not None:
        seen = table if "frequencies" in given.stated else table.values() if isinstance(table, Mapping) else ()
        return {"c": rng.choice(sorted(map(str, seen)) or ["1"])}
    if "partial-table" in showing or count > 2 or (total and total > MOST_LISTED_TOKENS):
        tokens = int(total or rng.choice(LARGE_TOTALS))
        frequencies = _frequencies(rng, tokens, count) | ({count + 1: 0} if "count-kept" in showing else {})
        return {"frequencies": frequencies, "N": tokens, "c": count}
    tokens = int(total or rng.choice(SMALL_TOTALS))
    unseen = [0] * rng.randint(2, 4) * (not count)
    rare = [1] * rng.randint(5, 9) + [2] * rng.randint(2, 4) + [3] * rng.randint(1, 2)
    while sum(rare) > tokens:
        rare.pop(rng.randrange(len(rare)))
    counts = unseen + rare + _frequent(rng, tokens - sum(rare))
    count = rng.choice([3, max(counts)]) if "count-kept" in showing else count
    rng.shuffle(counts)
    items = sorted(rng.sample(rng.choice(ITEMS).split(), len(counts)))
    return {"counts": dict(zip(items, counts, strict=True)), "c": count}


def _frequent(rng: Random, tokens: int) -> list[int]:
    """The counts of the few common items that hold the rest of the tokens."""
    if tokens < 12:
        return [tokens] if tokens > 0 else []
    count = rng.randint(5, min(tokens - 5, 12))
    return [count, *_frequent(rng, tokens - count)]


def _frequencies(rng: Random, tokens: int, count: int) -> dict[int, int]:
    """A few rows around the count, which fall off roughly as Zipf's law has it."""
    once, first = tokens * rng.randint(10, 25) // 100, max(count + 2 - ROWS, min(count, 1))
    items = {
        seen: once * rng.randint(80, 120) // (50 * seen * (seen + 1)) if seen else once * rng.randint(2, 9)
        for seen in range(first, first + ROWS)
    }
    return {seen: round(number, -1) if number > 20 else max(number, 1) for seen, number in items.items()}
