"""Small vectors and short texts that can be compared by hand."""

from random import Random
from typing import Any

from worked.kit import Draw, normal_name, split_names

# Words, and contexts that any of them might be seen in.
FIELDS = (
    ("tea coffee milk soup juice", "hot cup drink"),
    ("bus train tram ferry taxi", "ticket driver late"),
    ("cat dog horse rabbit goat", "feed pet farm"),
    ("novel poem essay letter play", "write read long"),
    ("apple mango lemon plum pear", "sweet tree ripe"),
)
WHOLE_LENGTHS = ((1, 2, 2), (0, 3, 4), (2, 4, 4), (2, 3, 6), (1, 4, 8), (4, 4, 7), (3, 6, 6), (0, 6, 8), (2, 6, 9))
# An analogy's three words, its answer, and two rivals.
ANALOGIES = (
    "man king woman queen prince girl",
    "France Paris Italy Rome Lyon Spain",
    "walk walked swim swam swims ran",
    "big bigger small smaller smallest tiny",
    "dog puppy cat kitten lion calf",
)
ANSWERS = {tuple(line.split()[:3]): line.split()[3] for line in ANALOGIES}
ANIMALS, VERBS = ("cat", "dog", "fox", "hen"), ("saw", "chased", "followed")


def _text(rng: Random) -> str:
    one, other = rng.sample(ANIMALS, 2)
    return f"the {rng.choice(['', 'old ', 'small '])}{one} {rng.choice(VERBS)} {rng.choice(['the', 'a'])} {other}"


def _analogy(rng: Random, stated: object) -> dict[str, Any]:
    names = rng.choice(ANALOGIES).split()
    if isinstance(stated, list):
        names = [*map(str, stated[:3]), *(f"word {number}" for number in range(1, 7))][:6]
    a, b, c, *rivals = ([rng.randint(0, 5) for _ in range(3)] for _ in range(5))
    answer = [y - x + z + rng.randint(-1, 1) for x, y, z in zip(a, b, c, strict=True)]
    rows = list(zip(names, [a, b, c, answer, *rivals], strict=True))
    return {"vectors": dict(rows[:3] + rng.sample(rows[3:], 3)), "analogy": names[:3]}


def draw(given: Draw) -> dict[str, Any]:
    rng, stated = given.rng, given.stated
    if rows := stated.get("vectors") or stated.get("texts"):
        is_free = isinstance(rows, dict) and not stated.keys() & {"to", "analogy"}
        return {"to": rng.choice(list(rows))} if is_free else {}
    if "analogy" in stated or "analogy" in given.showing:
        return _analogy(rng, split_names(stated.get("analogy")))
    to = [str(stated["to"])] if "to" in stated else []
    is_on_sets = normal_name(str(stated.get("measure"))) in ("jaccard", "dice")
    if is_on_sets or "vector" in given.find or stated.keys() & {"lowercase", "punctuation", "stop_words"}:
        return {"texts": {name: _text(rng) for name in list(dict.fromkeys([*to, "A", "B", "C"]))[:3]}}
    words, contexts = map(str.split, rng.choice(FIELDS))
    names = list(dict.fromkeys([*to, *rng.sample(words, 3)]))[:3]
    counts = (rng.sample(entries, 3) for entries in rng.sample(WHOLE_LENGTHS, 3))
    return {"vectors": {name: dict(zip(contexts, row, strict=True)) for name, row in zip(names, counts, strict=True)}}
