"""Random treebanks of five short trees, small enough to count by hand."""

from random import Random
from typing import Any

from worked.kit import Draw
from worked.topics.treebanks import phrases as say
from worked.topics.treebanks.algorithms.treebank import Treebank, count_rules, is_lexical

_CONTEXTS = {"structural-dependence": "parent", "lexical-dependence": "head"}
_TIMES = (1, 1, 1, 2, 3)


def draw(given: Draw) -> dict[str, Any]:
    rng, stated = given.rng, given.stated
    if stated.keys() & {"counts", "percentages"}:
        return {}
    shown = [_CONTEXTS[point] for point in given.showing if point in _CONTEXTS]
    if {"plain_rules", "independent"} & set(given.find) and "heads" not in stated:
        shown.append("parent")
    context = str(stated.get("context") or (shown[0] if shown else "head" if "heads" in stated else "none")).casefold()
    if "treebank" in stated:
        return {"context": context, "estimate": _some_categories(rng, Treebank(say.stated_trees(given, "treebank")))}
    scenes = rng.sample(say.SCENES, 2)
    frames = rng.sample(["", "object", "object", rng.choice(["tool", "both"]), rng.choice(["object", "both"])], 5)
    trees = [_sentence(rng, scenes[index % 2], frame) for index, frame in enumerate(frames)]
    estimate = ["NP"] if context == "parent" else ["VP"] if context.startswith("head") else ["NP", "VP"]
    if "unseen-rule" in given.showing:
        estimate.append("VP -> V NP NP" if context != "parent" else "NP -> NP PP")
    treebank = [say.repeated(tree, times) for tree, times in zip(trees, rng.sample(_TIMES, 5), strict=True)]
    return {"treebank": treebank, "context": context, "estimate": estimate}


def _sentence(rng: Random, scene: say.Scene, frame: str) -> str:
    thing = rng.choice(scene.objects)
    parts = [rng.choice([say.noun(thing), say.definite(thing), say.definite(thing), say.pronoun("them")])]
    tool = say.phrase("with", say.noun(rng.choice(scene.tools)))
    rest = {"": [], "object": parts, "tool": [tool], "both": [*parts, tool]}[frame]
    return say.clause(say.any_subject(rng), scene.verb, *rest)


def _some_categories(rng: Random, treebank: Treebank) -> list[str]:
    """Two with a choice of rules, phrases if there are any."""
    rows = count_rules(treebank).rows
    varied = [site for site, row in rows.items() if len(row) > 1] or list(rows)
    phrases = [site for site in varied if not all(map(is_lexical, rows[site]))] or varied
    return sorted(site.category for site in rng.sample(phrases, min(2, len(phrases))))
