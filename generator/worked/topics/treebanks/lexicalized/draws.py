"""Random lexicalized problems: a treebank in which few words recur, and two trees to set against each other."""

from random import Random
from typing import Any

from worked.kit import Draw
from worked.topics.parsing.grammar.wording import is_drawable
from worked.topics.treebanks import phrases as say

_VERBS = ("helped", "called", "answered", "phoned", "visited", "followed", "cheered", "paid")  # the object is optional


def draw(given: Draw) -> dict[str, Any]:
    rng = given.rng
    if "treebank" in given.stated:
        trees = say.stated_trees(given, "treebank")
        short = [tree for tree in rng.sample(trees, min(len(trees), 50)) if is_drawable(tree)] or list(trees[:1])
        return {"trees": list(dict.fromkeys(map(str, sorted(short[:10], key=lambda tree: len(tree.words()) > 8))))[:2]}
    if "trees" in given.stated:
        return {"treebank": [say.repeated(tree, rng.randint(1, 9)) for tree in say.stated_trees(given, "trees")]}
    treebank, wanted = _attachment(rng) if "attachment" in given.showing else _who_did_what(given)
    drawn = {"treebank": [say.repeated(tree, rng.choice((1, 1, 2, 3))) for tree in treebank], "trees": wanted}
    return drawn | ({"model": "head-and-parent"} if "tie-broken" in given.showing else {})


def _who_did_what(given: Draw) -> tuple[list[str], list[str]]:
    rng = given.rng
    verb, other_verb = rng.sample(_VERBS, 2)
    one, other = map(say.noun, rng.sample(say.NAMES, 2))
    subject, object_ = map(say.pronoun, (rng.choice(list(forms)) for forms in (say.PRONOUNS, say.PRONOUNS.values())))
    treebank = [
        say.clause(one, verb, other),
        say.clause(subject, verb, rng.choice([one, other])),
        say.clause(other, verb, rng.choice([one, object_])),
        say.clause(rng.choice([one, subject]), other_verb, object_),
        say.clause(rng.choice([one, other, subject]), verb),
    ]
    rng.shuffle(treebank)
    if {"tie", "tie-broken"} & set(given.showing):
        return treebank, [say.clause(one, verb, other), say.clause(other, verb, one)]
    pairs = [(a, b) for a in (one, other, subject) for b in (one, other, object_) if a != b]
    verbs = [verb, other_verb if "unseen-event" in given.showing else verb]
    return treebank, [say.clause(a, v, b) for (a, b), v in zip(rng.sample(pairs, 2), verbs, strict=True)]


def _attachment(rng: Random) -> tuple[list[str], list[str]]:
    scene, elsewhere = rng.sample(say.SCENES, 2)
    subject = say.noun(rng.choice(say.NAMES))
    thing, other = map(say.noun, rng.sample(scene.objects, 2))
    tool, part = (say.phrase("with", say.noun(rng.choice(words))) for words in (scene.tools, scene.parts))
    treebank = [
        say.attached(subject, scene.verb, other, tool, "flat"),
        say.attached(subject, scene.verb, thing, part, "noun"),
        say.clause(subject, scene.verb, thing),
        say.clause(subject, elsewhere.verb),
    ]
    return treebank, [say.attached(subject, scene.verb, thing, tool, to) for to in ("flat", "noun")]
