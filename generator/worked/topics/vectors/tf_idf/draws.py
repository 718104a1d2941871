"""Three short documents of keywords on one subject, and a query of two words."""

from typing import Any

from worked.kit import Draw, Refusal
from worked.topics.vectors.tf_idf.inputs import Inputs

SUBJECTS = (
    "train ticket fare station delay platform",
    "rain storm wind flood river coast",
    "rice curry spice lentil onion recipe",
    "match goal team coach league final",
    "bank loan rate market profit tax",
    "moon orbit rocket launch crew planet",
    "film actor award script music review",
    "virus vaccine trial dose clinic fever",
)


def draw(given: Draw) -> dict[str, Any]:
    rng, stated = given.rng, given.stated
    drawn: dict[str, Any] = {}
    if "documents" in stated or "counts" in stated:
        try:
            vocabulary = list(Inputs.model_validate(stated).frequencies)
        except (ValueError, Refusal):  # it is reported, with its place, when the problem is read
            return {}
    else:
        subject = rng.sample(rng.choice(SUBJECTS).split(), 4)
        pool = list(dict.fromkeys([*str(stated.get("query", "")).split(), *subject]))[:4]
        bags = [rng.sample(pool, rng.randint(2, 3)) for _ in range(3)]
        for bag in rng.sample(bags, 2):
            bag += [bag[0]] * rng.randint(1, 2)
            rng.shuffle(bag)
        drawn["documents"] = {f"d{number}": " ".join(bag) for number, bag in enumerate(bags, 1)}
        vocabulary = list(dict.fromkeys(word for bag in bags for word in bag))
    if "query" not in stated and (not given.find or given.showing or {"scores", "ranking"} & {*given.find}):
        drawn["query"] = " ".join(rng.sample(vocabulary, min(2, len(vocabulary))))
    return drawn
