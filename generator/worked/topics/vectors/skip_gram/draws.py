"""Short sentences, and vectors in tenths."""

from typing import Any

from worked.kit import Draw

WHO = ("farmers", "children", "sailors", "students", "visitors", "neighbours", "painters", "cooks")
DO = ("buy", "carry", "sell", "share", "find", "bring")
SORT = ("fresh", "ripe", "cheap", "green", "sweet", "small")
WHAT = ("apples", "pears", "grapes", "melons", "plums", "peas")
WHEN = ("", "daily", "today", "every morning", "at noon")


def draw(given: Draw) -> dict[str, Any]:
    rng, stated = given.rng, given.stated
    if "sentence" in stated or "window" in stated or "pairs" in given.find:
        is_text = True
    elif given.find or given.showing or stated.keys() & {"word", "context", "negatives", "learning_rate"}:
        is_text = False
    else:
        is_text = rng.random() < 0.3
    if is_text:
        sentence = " ".join(rng.choice(words) for words in (WHO, DO, SORT, WHAT, WHEN))
        return {"sentence": sentence.strip(), "window": rng.choice([1, 2, 2])}
    size = _size(given) or rng.choice([2, 2, 3])

    def row() -> list[str]:
        return [str(rng.choice([-1, 1]) * rng.randint(1, 9) / 10) for _ in range(size)]

    return {
        "word": row(),
        "context": row(),
        "negatives": [row() for _ in range(rng.randint(1, 2))],
        "learning_rate": rng.choice(["0.1", "0.2", "0.5"]),
    }


def _size(given: Draw) -> int:
    """That of a vector which is stated, or 0."""
    typed = given.stated.get("word") or given.stated.get("context")
    if typed:
        return len(typed) if isinstance(typed, list) else 1
    rows = given.stated.get("negatives")
    if isinstance(rows, str):
        return len(rows.strip().split("\n")[0].split())
    if isinstance(rows, list) and rows:
        return len(rows[0] if isinstance(rows[0], list) else rows)
    return 0
