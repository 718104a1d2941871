"""Random typos, with real words one edit away and numbers that can be multiplied by hand."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from worked.kit import Draw, Refusal, quoted

# The commoner words come first.
TYPOS = {
    "acress": "across access actress acres caress",
    "baer": "bar bear beer bare baker",
    "brane": "brand brave brake crane bran",
    "caost": "cost coast cast",
    "frm": "from form firm arm farm",
    "graet": "great grant greet grate",
    "lern": "learn lean fern tern",
    "ligt": "light list lift lit",
    "realy": "really real ready relay realm",
    "stoer": "store steer stoker",
    "teh": "the ten tea tech",
    "thier": "their thief tier",
    "trian": "train trial triad",
    "wrod": "word wood rod prod",
}
# In each of these, a letter of the candidate is doubled, which two different insertions can do.
DOUBLED = {"acress": "acres", "bett": "bet", "catt": "cat", "dinn": "din", "stopp": "stop"}
BESIDE_DOUBLED = {"bett": "best beat belt", "catt": "cast cats cart", "dinn": "inn dine dint", "stopp": "stops stoop"}
REAL_WORDS = {"fro": "for from fry", "wold": "would world old wild", "thew": "the they thaw", "cant": "can want cat"}


def _candidates(given: Draw) -> tuple[str, list[str]]:
    known = TYPOS | {typo: f"{DOUBLED[typo]} {others}" for typo, others in BESIDE_DOUBLED.items()} | REAL_WORDS
    usual = REAL_WORDS if "real-word" in given.showing else DOUBLED if "two-edits" in given.showing else known
    typo = str(given.stated.get("typo", given.rng.choice(list(usual))))
    for name in ("prior", "counts", "channel"):
        if isinstance(stated := given.stated.get(name), Mapping):
            if "typo" not in given.stated:
                raise Refusal("a typo cannot be drawn for your candidates; add typo", name)
            return typo, list(stated)
    if typo not in known:
        raise Refusal(f"no candidates are known for {quoted(typo)}; list them in prior or counts", "typo")
    words = known[typo].split()
    needed = [typo] if typo in REAL_WORDS else [DOUBLED[typo]] if typo in DOUBLED else []
    others = [word for word in words if word not in needed]
    chosen = needed + given.rng.sample(others, min(len(others), given.rng.randint(3, 4) - len(needed)))
    return typo, sorted(chosen, key=[*words, typo].index)


def draw(given: Draw) -> dict[str, Any]:
    rng, (typo, words) = given.rng, _candidates(given)
    channel: dict[str, Any] = {word: Fraction(rng.randint(1, 9), 1000) for word in words}
    sizes = sorted((10 * rng.randint(1, 30) for _ in words), reverse=True)
    counts = dict(sorted(zip(words, sizes, strict=True)))
    if DOUBLED.get(typo) in channel:
        channel[DOUBLED[typo]] = [Fraction(rng.randint(1, 5), 1000) for _ in range(2)]
    if typo in channel:
        channel[typo], counts[typo] = Fraction(rng.choice([90, 95]), 100), rng.randint(1, 4)
    drawn = {"typo": typo, "channel": channel}
    if "prior" in given.stated:
        return drawn
    if {"counts", "N"} & given.stated.keys() or rng.random() < 0.5:
        return drawn | {"counts": counts, "N": rng.choice([10_000, 100_000])}
    return drawn | {"prior": {word: Fraction(count, 10_000) for word, count in counts.items()}}
