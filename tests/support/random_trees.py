"""Small random trees in brackets, over few labels and words so that events recur."""

LABELS = ("S", "NP", "VP")
TAGS = ("N", "V")
WORDS = ("a", "b", "c")


def random_tree(rng, words=None):
    words = words or [rng.choice(WORDS) for _ in range(rng.randint(1, 5))]
    return f"({rng.choice(LABELS)} {' '.join(_child(rng, part) for part in _parts(rng, words))})"


def _parts(rng, words):
    cuts = sorted(rng.sample(range(1, len(words)), min(rng.randint(1, 2), len(words) - 1)))
    return [words[start:end] for start, end in zip([0, *cuts], [*cuts, len(words)], strict=True)]


def _child(rng, words):
    return f"({rng.choice(TAGS)} {words[0]})" if len(words) == 1 and rng.random() < 0.7 else random_tree(rng, words)


def unit_chain(levels, word="deep"):
    return "".join(f"(A{level} " for level in range(levels)) + word + ")" * levels
