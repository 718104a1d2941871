"""The library's formula pages give the answers that plain Python does."""

import json
from fractions import Fraction
from math import cos, exp, log, log2, log10, sin, tanh

import pytest
import sympy

from support.specs import exact, worked
from worked.bundled import PROBLEMS


def bm25(length, *terms):
    """Each term is the number of documents that hold it, and its count in this one."""
    return sum(log10(1000 / n) * f * 2.2 / (f + 1.2 * (0.25 + 0.75 * length / 100)) for n, f in terms)


def pagerank(links, old, damping):
    ranks = dict.fromkeys(links, (1 - damping) / len(links))
    for targets, rank in zip(links.values(), old, strict=True):
        for target in targets:
            ranks[target] += damping * rank / len(targets)
    return list(ranks.values())


def cross_entropy(p, q):
    return -sum(true * log2(model) for true, model in zip(p, q, strict=True))


def divergence(p, q):
    return cross_entropy(p, q) - cross_entropy(p, p)


def linear(inputs, outputs):
    return (inputs + 1) * outputs


def sigmoid(z):
    return 1 / (1 + exp(-z))


def encoding(position, width):
    return [(cos if k % 2 else sin)(position / 10000 ** ((k - k % 2) / width)) for k in range(width)]


def softmax(logits, temperature):
    return [1 / sum(exp((other - own) / temperature) for other in logits) for own in logits]


P, Q = (1 / 2, 1 / 4, 1 / 8, 1 / 8), (1 / 8, 1 / 2, 1 / 4, 1 / 8)
CELL = 2 * sigmoid(2) + sigmoid(0) * tanh(-1)
# The answers of each example, page by page.
PAGES = {
    "corpora/zipfs-law": [{"f_2": 1500 * 4 / 20}, {"r": 6000 / 40}, {"s": log(800 / 100, 8 / 2)}],
    "corpora/heaps-law": [
        {"V": 30 * 40000**0.5},
        {"N": (12000 / 30) ** 2},
        {"b": log(8, 16), "k": 16000 / 160000 ** log(8, 16)},
    ],
    "corpora/bm25": [{"S": bm25(200, (10, 3))}, {"S": bm25(100, (10, 1), (100, 6))}],
    "corpora/pagerank": [
        {"r_new": 0.15 / 5 + 0.85 * (0.3 / 3 + 0.4 / 2)},
        {"r_new": pagerank({"A": "BC", "B": "C", "C": "A"}, (0.5, 0.3, 0.2), 0.85)},
    ],
    "corpora/kl-divergence": [
        {"D": divergence(P, Q)},
        {"R": divergence(Q, P)},
        {"H": cross_entropy(P, P), "X": cross_entropy(P, Q), "D": divergence(P, Q)},
    ],
    "smoothing/kneser-ney-from-totals": [{"P": (5 - 0.75 + 8 * 0.75 * 10 / 500) / 20}, {"P": 8 * 0.75 * 25 / 500 / 20}],
    "networks/parameter-counts": [
        {"P_emb": 1000 * 10, "P_RNN": linear(10 + 20, 20), "P_LSTM": linear(10 + 20, 4 * 20)},
        {"P": 3 * 2 * linear(8, 4) + linear(8, 8) + linear(8, 32) + linear(32, 8) + 2 * 2 * 8},
        {"P": linear(10 + sympy.Symbol("h"), 4 * sympy.Symbol("h"))},
    ],
    "networks/lstm-gates": [
        {"f": sigmoid(0.5 * 2 + 1 * 0.5 + 0.5)},
        {"c": CELL, "h": sigmoid(1) * tanh(CELL)},
        {"c": [0.9 * 2 + 0.2 * 0.5, 0.1 * 2 - 0.8 * 0.5]},
    ],
    "networks/positional-encoding": [
        {"PE_2": encoding(5, 8)[2], "PE_3": encoding(5, 8)[3]},
        {"z": [x + added for x, added in zip((0.5, 1, -0.5, 0), encoding(2, 4), strict=True)]},
    ],
    "networks/softmax-temperature": [{"p": softmax((2, 1, 0), 0.5)}, {"p": softmax((2, 1, 0), 2)}, {"T": 2 / log(4)}],
    "other-courses/compound-interest": [{"A": 8000 * 1.05**3, "I": 8000 * (1.05**3 - 1)}, {"t": log(2, 1.08)}],
}


def assert_same(found, expected):
    if isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            assert_same(*pair)
    elif isinstance(expected, sympy.Expr):
        assert sympy.expand(sympy.sympify(found) - expected) == 0
    else:
        assert float(Fraction(found)) == pytest.approx(expected)


@pytest.mark.parametrize("name", PAGES)
def test_a_page_has_the_right_answers(name):
    problems = json.loads(worked("solve", PROBLEMS / f"{name}.yaml", "--json").stdout)["problems"]
    for problem, expected in zip(problems, PAGES[name], strict=True):
        found = exact(problem["answers"])
        assert found.keys() == expected.keys()
        for key in expected:
            assert_same(found[key], expected[key])
