"""Random tagging problems: a short sentence whose words can be nouns or verbs, and a model in tenths."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import Any

from worked.kit import Draw, Fault
from worked.topics.tagging.hmm import Hmm, HmmInputs
from worked.topics.tagging.hmm_names import START

SUBJECTS = ["cooks", "guards", "guides", "judges", "nurses", "pilots", "scouts", "coaches"]
VERBS = ["watch", "check", "paint", "answer", "pack", "order"]
OBJECTS = {
    "watch": "shows plays",
    "check": "reports maps",
    "paint": "signs boats",
    "answer": "calls questions",
    "pack": "boxes lunches",
    "order": "drinks books",
}


def _tenths(rng: Random, size: int) -> list[Fraction]:
    """Shares above 0 that add up to 1, the greatest first."""
    cuts = [0, *sorted(rng.sample(range(1, 10), size - 1)), 10]
    return sorted((Fraction(after - before, 10) for before, after in pairwise(cuts)), reverse=True)


def tagged_sentences(rng: Random) -> str:
    """Four of them, in which a verb of one is a noun in another."""
    subjects, (verb, other) = rng.sample(SUBJECTS, 2), rng.sample(VERBS, 2)
    thing = rng.choice(OBJECTS[verb].split())
    lines = [
        f"{subjects[0]}/N {verb}/V {rng.choice(['', 'the/D '])}{thing}/N",
        f"{rng.choice(['', 'the/D '])}{subjects[1]}/N {rng.choice([verb, other])}/V",
        f"{rng.choice(subjects)}/N {other}/V the/D {verb}/N",
        rng.choice([f"{verb}/V the/D {thing}/N", f"the/D {rng.choice(subjects)}/N {verb}/V {thing}/N"]),
    ]
    return "\n".join(rng.sample(lines, len(lines)))


def draw(given: Draw) -> dict[str, Any]:
    rng, stated = given.rng, given.stated
    if stated.keys() & {"tagged", "untagged", "transition_counts", "transitions", "emissions"}:
        return {"sentence": _sampled(stated, rng)}
    if "hmm-tables" in given.beside:
        tagged = tagged_sentences(rng)
        return {"tagged": tagged, "sentence": _sampled({**stated, "tagged": tagged}, rng)}
    verb = rng.choice(VERBS)
    words = str(stated.get("sentence", f"{rng.choice(SUBJECTS)} {verb} {rng.choice(OBJECTS[verb].split())}")).split()
    likeliest = {START: "NV", "N": rng.choice(["VN", "VN", "NV"]), "V": "NV"}
    transitions = {tag: dict(sorted(zip(order, _tenths(rng, 2), strict=True))) for tag, order in likeliest.items()}
    # The words take only a part of each tag's probability, in tenths if they are few.
    unit = 10 if len(words) <= 3 else 10 * len(words)
    emissions = {tag: dict(zip(words, _shares(rng, len(words), unit), strict=True)) for tag in "NV"}
    return {"transitions": transitions, "emissions": emissions, "sentence": " ".join(words)}


class _ModelAlone(HmmInputs):
    def faults(self) -> Iterator[Fault]:
        yield from ()


def _typed(value: Any) -> Any:
    """A draw holds fractions, where a spec has text."""
    if isinstance(value, dict):
        return {key: _typed(own) for key, own in value.items()}
    return str(value) if isinstance(value, Fraction) else value


def model_of(stated: Mapping[str, Any]) -> Hmm | None:
    own = {name: _typed(value) for name, value in stated.items() if name in HmmInputs.model_fields}
    try:
        return _ModelAlone.model_validate({**own, "sentence": ""}).model
    except ValueError:  # which the inputs will report, at its place
        return None


def _sampled(stated: Mapping[str, Any], rng: Random) -> str:
    """A few words that a stated model could give."""
    if not (model := model_of(stated)):
        return ""
    tag, words = START, []
    for _ in range(rng.randint(3, 5)):
        following = [
            next_tag for next_tag, row in model.emissions.items() if model.move(tag, next_tag) and any(row.values())
        ]
        if not following:
            break
        tag = rng.choice(following)
        words.append(rng.choice([word for word, p in model.emissions[tag].items() if p]))
    return " ".join(words)


def _shares(rng: Random, size: int, unit: int) -> list[Fraction]:
    while sum(shares := [Fraction(rng.randint(1, 5), unit) for _ in range(size)]) > 1:
        pass
    return shares
