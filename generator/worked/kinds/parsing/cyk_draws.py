"""Random CYK problems."""

from collections.abc import Callable, Sequence
from typing import Any

from worked.kinds.parsing.cyk_inputs import Inputs
from worked.kit import Draw, Work


def draw(given: Draw) -> dict[str, Any]:
    rng = given.rng
    attach, nouns = (
        rng.choice([1, 2, 3, 4]),
        rng.sample(["children", "farmers", "sailors", "maps", "boats", "kites"], 3),
    )
    modify = rng.choice([tenths for tenths in (1, 2, 3, 4) if tenths != attach])
    verb, preposition = rng.choice(["saw", "found", "drew"]), rng.choice(["with", "near"])
    rules = [
        "S -> NP VP [1]",
        f"VP -> V NP [0.{10 - attach}] | VP PP [0.{attach}]",
        f"NP -> NP PP [0.{modify}] | {nouns[0]} [0.{7 - modify}] | {nouns[1]} [0.2] | {nouns[2]} [0.1]",
        "PP -> P NP [1]",
        f"V -> {verb} [1]",
        f"P -> {preposition} [1]",
    ]
    return {"grammar": "\n".join(rules), "sentence": f"{nouns[0]} {verb} {nouns[1]} {preposition} {nouns[2]}"}


def is_fit(work: Work[Inputs], showing: Sequence[str]) -> bool:
    return work.inputs.parsed.chart.accepted


SHOWING: dict[str, Callable[[Work[Inputs]], bool]] = {}
