"""Random chains of variables, with the assumptions of a well-known model or with arbitrary ones."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from worked.kit import Draw
from worked.topics.probability.notation import listed_names

# The conditions that each well-known model keeps, out of the earlier variables.
SHAPES: dict[str, Callable[[list[str]], list[str]]] = {
    "markov": lambda earlier: earlier[-1:],
    "naive-bayes": lambda earlier: earlier[:1],
    "fully-independent": lambda earlier: [],
    "no-assumptions": lambda earlier: earlier,
}


def draw(given: Draw) -> dict[str, Any]:
    rng = given.rng
    shape = next(iter(given.showing), None) or rng.choice(["markov", "naive-bayes", "any", "any"])
    stated, assumed = given.stated.get("variables"), given.stated.get("depends_on")
    if isinstance(stated, Mapping):
        sizes = dict(stated)
    elif isinstance(assumed, Mapping):
        named = (name for child, parents in assumed.items() for name in (*listed_names(parents), child))
        sizes = {name: rng.randint(2, 9) for name in named}
    elif shape == "markov":
        letter = rng.choice("tw")
        sizes = dict.fromkeys((f"{letter}{place}" for place in (1, 2, 3, 4)), rng.randint(3, 20))
    else:
        sizes = {name: rng.randint(2, 9) for name in (["c", "f1", "f2", "f3"] if shape == "naive-bayes" else "ABCD")}
    names = list(sizes)
    kept = SHAPES.get(shape, lambda earlier: _some(rng, earlier))
    return {"variables": sizes, "depends_on": {name: kept(names[:place]) for place, name in enumerate(names) if place}}


def _some(rng: Random, earlier: list[str]) -> list[str]:
    chosen = rng.sample(earlier, min(2, len(earlier) - 1) or rng.randint(0, 1))
    return [name for name in earlier if name in chosen]
