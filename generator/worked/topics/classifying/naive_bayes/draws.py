"""A few short labelled texts, and a new one that has words of both classes."""

from collections.abc import Mapping
from itertools import product
from typing import Any

from pydantic import TypeAdapter

from worked.kit import Draw, Numbers, NumberTable, transposed

# For each class, what can stand in each place of a text. Some words serve both, so that the evidence is mixed.
SCENES = (
    {
        "pos": ("great,funny,very funny,very good", "film,story,acting"),
        "neg": ("dull,very dull,not funny,not very good", "film,story,ending"),
    },
    {
        "spam": ("claim,win,get", "free,cash,free cash", "prize,tickets"),
        "ham": ("send,get,check", "meeting,train,free", "notes,tickets"),
    },
    {
        "sport": ("team,captain,home team", "wins,loses", "match,final,close race"),
        "politics": ("party,minister,home minister", "wins,loses", "vote,debate,close race"),
    },
    {
        "praise": ("fresh,hot,very fresh,good hot", "bread,soup,coffee"),
        "complaint": ("cold,stale,very cold,no hot", "bread,soup,rice"),
    },
)


def draw(given: Draw) -> dict[str, Any]:
    rng, stated = given.rng, given.stated
    if (training := stated.get("training")) and isinstance(training, Mapping):
        texts = (text for own in training.values() for text in (own if isinstance(own, list) else [own]))
        words = [word for text in texts for word in str(text).split()]
        return {"document": " ".join(rng.sample(words, min(len(words), 4)))}
    if table := stated.get("counts") or stated.get("likelihoods"):
        return {"document": " ".join(rng.choices(_words_in(table, stated.get("priors") or ()), k=3))}
    scene = rng.choice(SCENES)
    places = [[place.split(",") for place in own] for own in scene.values()]
    sizes = rng.choice([(2, 3), (3, 2), (3, 2), (2, 2)])
    drawn = {
        name: [" ".join(text) for text in rng.sample(list(product(*own)), size)]
        for name, own, size in zip(scene, places, sizes, strict=True)
    }
    document = " ".join(rng.choice(first + second) for first, second in zip(*places, strict=True))
    if rng.random() < 0.3:
        first, rest = document.split(" ", 1)
        document = f"{first} {first} {rest}" if first == "very" else document.replace("free", "free free")
    return {"training": drawn, "document": document}


def _words_in(typed: object, classes: Any) -> list[str]:
    table: Numbers = TypeAdapter(NumberTable).validate_python(typed)
    return [word for word in (*table, *transposed(table)) if word not in classes] or [""]
