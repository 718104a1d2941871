"""Random strings to edit: two words that are somewhat alike, or a sentence and what a recogniser made of it."""

from difflib import get_close_matches
from random import Random
from typing import Any

from worked.kit import Draw

WORDS = """
    baker bread break bring brand chair chain chart cheap claim clean clear cloud coast crane cream dream drain drive
    earth flame float frame front glass grain grape grant heart horse house learn least light march mouse night north
    paint paper place plane plant plate price print reach scale shape share short snake speak stack stage stain start
    steam stone store storm table teach trace trade train trail water write
    answer banner castle change corner desert garden letter listen market master matter parent planet reason season
    silent singer spring stream street string winter
    """.split()  # noqa: SIM905
SENTENCES = [
    ["we", "they", "the students", "our friends"],
    ["read", "wrote", "found", "sent"],
    ["the letter", "a long report", "two short notes", "the new book"],
    ["today", "last night", "at home", "on the train"],
]
_MISHEARD = ["a", "and", "in", "red", "rode", "sand", "to", "wrong", "knight", "there"]
_RIVALS = 16


def draw(given: Draw) -> dict[str, Any]:
    rng, stated = given.rng, given.stated
    source = str(stated.get("source", stated.get("target", "")))
    if str(stated.get("unit", "")).casefold().startswith("word"):
        source = source or " ".join(map(rng.choice, SENTENCES))
        other = " ".join(_misheard(source.split(), rng))
    else:
        source = source or rng.choice(WORDS)
        other = rng.choice(get_close_matches(source, [word for word in WORDS if word != source], _RIVALS, 0))
        if "transposition" in stated:
            at = rng.randrange(len(other) - 1)
            other = other[:at] + other[at + 1] + other[at] + other[at + 2 :]
    return {"source": other if "target" in stated else source, "target": other, "substitution": rng.choice([1, 2])}


def _misheard(words: list[str], rng: Random) -> list[str]:
    """With two or three words replaced, added or lost."""
    for _ in range(rng.randint(2, 3)):
        at = rng.randrange(len(words) or 1)
        words[at : at + rng.randint(0, 1)] = rng.sample(_MISHEARD, rng.choice([0, 1, 1]))
    return words
