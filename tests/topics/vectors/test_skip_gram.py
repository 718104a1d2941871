from fractions import Fraction
from random import Random

import numpy as np
import pytest
from sklearn.metrics import log_loss

from support.specs import answers, document, refusal

VECTORS = {"kind": "skip-gram", "word": [1, 0], "context": [0, 1], "negatives": [[0, 2]]}


def numbers(value):
    return [numbers(one) for one in value] if isinstance(value, list) else float(Fraction(value))


def loss_of(rows):
    return log_loss([1] + [0] * (len(rows) - 2), 1 / (1 + np.exp(-rows[1:] @ rows[0])), normalize=False)


@pytest.mark.parametrize(("size", "noise"), [(1, 1), (2, 2), (3, 1), (5, 5), (12, 7)])
def test_the_step_follows_the_numerical_gradient_of_the_log_loss(size, noise):
    rng = Random(size)
    rows = np.array([[rng.randint(-9, 9) / 10 for _ in range(size)] for _ in range(noise + 2)])
    expected = rows.copy()
    for at in np.ndindex(rows.shape):
        nudge = np.zeros(rows.shape)
        nudge[at] = 1e-6
        expected[at] -= 0.5 * (loss_of(rows + nudge) - loss_of(rows - nudge)) / 2e-6
    word, context, *negatives = rows.tolist()
    spec = {"kind": "skip-gram", "word": word, "context": context, "negatives": negatives, "learning_rate": 0.5}
    found = answers(spec)
    assert numbers(found["loss"]) == pytest.approx(loss_of(rows))
    moved = numbers([found["new_word"], found["new_context"], *found["new_negatives"]])
    assert np.array(moved) == pytest.approx(expected, abs=1e-6)
    assert document(spec)


@pytest.mark.parametrize(("length", "window"), [(2, 1), (5, 2), (4, 9), (30, 25), (60, 3)])
def test_pairs_against_brute_force(length, window):
    words = Random(length).choices(["red", "fox", "ran", "far"], k=length)
    spec = {"kind": "skip-gram", "sentence": " ".join(words), "window": window}
    expected = [f"{a} {b}" for i, a in enumerate(words) for j, b in enumerate(words) if 0 < abs(i - j) <= window]
    assert answers(spec)["pairs"] == expected
    assert document(spec)


@pytest.mark.parametrize(
    ("spec", "said"),
    [
        (VECTORS | {"context": [1]}, "size 1"),
        (VECTORS | {"context": [61, 0]}, "limit"),
        (VECTORS | {"find": "new_word"}, "learning_rate"),
        (VECTORS | {"find": "pairs"}, "give a sentence"),
        ({"kind": "skip-gram", "sentence": "red fox"}, "window"),
        ({"kind": "skip-gram", "sentence": "fox", "window": 1}, "two words"),
        ({"kind": "skip-gram", "sentence": "red fox", "window": 1, "find": "loss"}, "needs vectors"),
    ],
)
def test_refusals(spec, said):
    assert said in str(refusal(spec))
