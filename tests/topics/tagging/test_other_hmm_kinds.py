"""Tables, single taggings and sums over all of them, against brute force, NLTK and hmmlearn."""

from fractions import Fraction
from itertools import pairwise, product
from math import exp, prod
from random import Random

import pytest
from hmmlearn.hmm import CategoricalHMM
from nltk import ConditionalFreqDist

from support.specs import answers, document, prose, refusal
from worked.document.views import cut

TAGS = "ABC"
SMALL = {
    "transitions": {"<s>": {"N": "0.5", "V": "0.5"}, "N": {"V": "1"}, "V": {"N": "1"}},
    "emissions": {"N": {"fish": "1"}, "V": {"fish": "1", "swim": "0"}},
    "sentence": "fish fish",
}


def some_model(seed):
    rng, ends = Random(seed), ["</s>"] * (seed % 2)
    words = rng.choices("xy", k=rng.randint(1, 4))
    moves = {a: {b: Fraction(rng.randint(0, 2), 8) for b in [*TAGS, *ends]} for a in ["<s>", *TAGS]}
    emits = {tag: {word: Fraction(rng.randint(0, 3), 6) for word in "xy"} for tag in TAGS}

    def chance(path):
        steps = (moves[a][b] for a, b in pairwise(["<s>", *path, *ends]))
        return prod(steps) * prod(emits[tag][word] for tag, word in zip(path, words, strict=True))

    joint = {path: chance(path) for path in product(TAGS, repeat=len(words))}
    return {"transitions": moves, "emissions": emits, "sentence": " ".join(words)}, joint


@pytest.mark.parametrize("seed", range(20))
def test_sums_agree_with_every_sequence(seed):
    model, joint = some_model(seed)
    spec = {"kind": "forward-backward", **model, "find": ["probability", "forward", "backward", "posteriors"]}
    found, whole = answers(spec), sum(joint.values())
    assert Fraction(found["probability"]) == whole and "Final answer" in prose(spec)
    for at, tag in product(range(len(found["forward"])), TAGS):
        through = sum(p for path, p in joint.items() if path[at] == tag)
        assert Fraction(found["forward"][at][tag]) * Fraction(found["backward"][at][tag]) == through
        assert found["posteriors"][at][tag] == (str(through / whole) if whole else "undefined")


@pytest.mark.parametrize("seed", range(20))
def test_taggings_agree_with_their_products(seed):
    model, joint = some_model(seed)
    paths = Random(seed).sample(sorted(joint), 3)
    found = answers({"kind": "tag-sequence", **model, "taggings": [" ".join(path).lower() for path in paths]})
    best = max(joint[path] for path in paths)
    assert list(map(Fraction, found["probabilities"])) == [joint[path] for path in paths]
    assert found["most_likely"] == [" ".join(path) for path in paths if joint[path] == best > 0]


@pytest.mark.parametrize("seed", range(3))
def test_a_long_sentence_agrees_with_hmmlearn(seed):
    rng, tags = Random(seed), [f"T{n}" for n in range(6)]

    def row(names):
        counts = [rng.randint(1, 9) for _ in names]
        return {name: Fraction(count, sum(counts)) for name, count in zip(names, counts, strict=True)}

    moves, emits = {tag: row(tags) for tag in ["<s>", *tags]}, {tag: row("wxyz") for tag in tags}
    words, theirs = rng.choices("wxyz", k=20), CategoricalHMM(n_components=6, n_features=4)
    theirs.startprob_, *theirs.transmat_ = ([float(p) for p in own.values()] for own in moves.values())
    theirs.emissionprob_ = [[float(p) for p in own.values()] for own in emits.values()]
    score, posteriors = theirs.score_samples([["wxyz".index(word)] for word in words])
    spec = {"kind": "forward-backward", "transitions": moves, "emissions": emits, "sentence": " ".join(words)}
    found = answers(spec | {"find": ["probability", "posteriors"]})
    assert float(Fraction(found["probability"])) == pytest.approx(exp(score), rel=1e-9, abs=0)
    assert [float(Fraction(p)) for own in found["posteriors"] for p in own.values()] == pytest.approx(
        posteriors.ravel()
    )
    assert "found in the same way" in prose(spec)


@pytest.mark.parametrize("seed", range(5))
def test_tables_agree_with_nltk(seed):
    rng = Random(seed)
    corpus = [[(rng.choice("wxyz"), rng.choice(TAGS)) for _ in range(rng.randint(1, 5))] for _ in range(4)]
    counted = {
        "transitions": ConditionalFreqDist(p for s in corpus for p in pairwise(["<s>", *(t for _, t in s), "</s>"])),
        "emissions": ConditionalFreqDist((tag, word) for sentence in corpus for word, tag in sentence),
    }
    assert answers({"kind": "hmm-tables", "tagged": [" ".join(map("/".join, own)) for own in corpus]}) == {
        name: {row: {key: str(Fraction(n, own.N())) for key, n in own.items()} for row, own in table.items()}
        for name, table in counted.items()
    }


def test_taggings_that_tie_are_both_right():
    (problem,) = document({"kind": "tag-sequence", **SMALL, "taggings": ["N V", "V N"]}).problems
    assert problem.responses[-1].response.accepted == [("N", "V"), ("V", "N")]


@pytest.mark.parametrize(
    ("taggings", "said"),
    [
        (["N"], "needs 2 tags"),
        (["N X"], "'X' is not a tag"),
        (["N V", "n v"], "listed twice"),
        (["N V"] * 21, "1 to 20"),
    ],
)
def test_a_tagging_that_does_not_fit_is_refused(taggings, said):
    assert said in refusal({"kind": "tag-sequence", **SMALL, "taggings": taggings})


@pytest.mark.parametrize("kind", ["viterbi", "tag-sequence", "forward-backward"])
def test_a_later_part_works_on_the_tables_and_earns_nothing_for_them(kind):
    parts = [{"kind": "hmm-tables", "marks": 4}, {"kind": kind, "marks": 6}]
    spec = {"type": "exam", "id": "q", "random": True, "parts": parts}
    assert prose(spec, "questions").count("The training sentences") == 1
    _, later = cut(document(spec), "scheme").problems
    assert not [step for step in later.steps if step.marks and "Estimate" in step.title.words]
