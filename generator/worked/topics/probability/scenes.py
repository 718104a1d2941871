"""What random probability questions are about, and the random tables that they share."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise, product
from random import Random

from worked.kit import Draw, Refusal, read_count
from worked.topics.probability.algorithms.count_tables import CountTable
from worked.topics.probability.counts import read_table
from worked.topics.probability.notation import as_typed

Values = dict[str, list[str]]

NOUNS_AND_VERBS = ["books", "flies", "plays", "runs", "walks", "duck", "park", "watch", "plan", "fish", "cook", "train"]
# Of a scene's three variables, the first has three values.
SCENES: list[Values] = [
    {"NP": ["pronoun", "name", "noun"], "role": ["subject", "object"], "genre": ["news", "fiction"]},
    {"verb": ["eat", "read", "sing"], "object": ["yes", "no"], "tense": ["past", "present"]},
    {"length": ["short", "medium", "long"], "link": ["yes", "no"], "class": ["spam", "ham"]},
    {"prep": ["with", "on", "in"], "attach": ["noun", "verb"], "genre": ["news", "blog"]},
    {"topic": ["film", "food", "hotel"], "rating": ["good", "bad"], "emoji": ["yes", "no"]},
]
TOTALS = [40, 50, 80, 100, 200]  # so that shares of them are short decimals

# What is observed, the hypotheses about it, and the unit that a plausible likelihood comes in.
_COMMON, _RARE = Fraction(1, 20), Fraction(1, 100)
OBSERVATIONS = [
    *((f"a word is “{word}”", ["noun", "verb", "adjective"], _RARE) for word in ("light", "fine", "open", "calm")),
    *((f"a story has the word “{word}”", ["sport", "politics", "business"], _COMMON) for word in ("win", "deal")),
    *((f"a message has the word “{word}”", ["spam", "work", "personal"], _COMMON) for word in ("free", "urgent")),
    *((f"a review has the word “{word}”", ["positive", "neutral", "negative"], _COMMON) for word in ("long", "cheap")),
    ("“thw” was typed", ["the", "thaw", "two"], _RARE),
    ("“acress” was typed", ["actress", "across", "acres"], _RARE),
]


def split(rng: Random, whole: int, parts: int) -> list[int]:
    """Whole numbers that add up to `whole`. None is much under a third of an even share."""
    least = max(whole // (3 * parts), whole >= parts)
    spare = whole - least * parts
    cuts = sorted(rng.randint(0, spare) for _ in range(parts - 1))
    return [least + after - before for before, after in pairwise([0, *cuts, spare])]


def whole_table(values: Values, counts: Sequence[int]) -> CountTable:
    cells = product(*([(name, value) for value in listed] for name, listed in values.items()))
    return CountTable(dict(zip(map(frozenset, cells), counts, strict=True)), None, values)


def typed_counts(table: CountTable) -> dict[str, int]:
    return {as_typed(table, event): count for event, count in table.cells.items()}


def stated_total(given: Draw) -> int | None:
    total = given.number("total")
    return int(total) if total and total >= 1 else None


def stated_table(given: Draw) -> CountTable | None:
    """None if it cannot be read, which is reported when the problem is checked."""
    counts = given.stated["counts"]
    if isinstance(counts, dict) and all(isinstance(count, str) for count in counts.values()):
        with suppress(Refusal):
            return read_table({key: read_count(count) for key, count in counts.items()}, stated_total(given))
    return None
