"""Small tables in which each word has a context of its own."""

from typing import Any

from worked.kit import Draw
from worked.topics.vectors.ppmi.inputs import ONE_PAIR

SUBJECTS = (
    (("tea", "coffee", "soup"), ("cup", "drink", "pour")),
    (("bus", "train", "taxi"), ("ticket", "driver", "fare")),
    (("guitar", "piano", "violin"), ("music", "tune", "concert")),
    (("rose", "tulip", "fern"), ("garden", "grow", "soil")),
    (("novel", "poem", "essay"), ("read", "author", "page")),
)


def draw(given: Draw) -> dict[str, Any]:
    rng = given.rng
    if given.stated.keys() & {"counts", "corpus"}:
        return {}
    if given.stated.keys() & set(ONE_PAIR):
        word, context = (50 * rng.randint(2, 20) for _ in range(2))
        pair = 5 * rng.randint(1, min(word, context) // 10)
        return {"pair_count": pair, "word_count": word, "context_count": context, "N": rng.choice([10_000, 100_000])}
    words, contexts = zip(*(map(rng.choice, subject) for subject in rng.sample(SUBJECTS, 3)), strict=True)
    table = [[rng.randint(6, 14) if row == column else rng.randint(0, 5) for column in range(3)] for row in range(3)]
    own, other = rng.sample(range(3), 2)
    table[own][own] += -sum(map(sum, table)) % 10  # a round total
    return {
        "counts": {word: dict(zip(contexts, row, strict=True)) for word, row in zip(words, table, strict=True)},
        "pairs": [f"{words[own]} {contexts[own]}", f"{words[other]} {contexts[own]}"],
    }
