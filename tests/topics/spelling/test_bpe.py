from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from support.specs import answers, prose, refusal
from worked.topics.spelling.bpe.merging import every_run

TEXTBOOK = {"kind": "bpe", "counts": {"low": 5, "lowest": 2, "newer": 6, "wider": 3, "new": 2}, "merges": 8}


def test_jurafsky_and_martins_merges_and_segments():
    assert answers(TEXTBOOK | {"segment": ["newer", "lower"]}) == {
        "merged": ["e r", "er _", "n e", "ne w", "l o", "lo w", "new er_", "low _"],
        "vocabulary_size": "19",
        "segments": {"newer": ["newer_"], "lower": ["low", "er_"]},
    }


def apply(merge, word):
    spaced = " " + "  ".join(word) + " "
    return spaced.replace(" {}  {} ".format(*merge), " {}{} ".format(*merge)).split()


def test_it_agrees_with_counting_everything_again():
    rng = Random(1)
    for _ in range(150):
        new, *seen = ("".join(rng.choices("aab", k=rng.randint(1, 9))) for _ in range(rng.randint(2, 9)))
        counts, merges, cut = {word: rng.randint(1, 3) for word in seen}, [], [*new, "_"]
        words = {word: [*word, "_"] for word in counts}
        while pairs := Counter(pair for word in words for pair in list(pairwise(words[word])) * counts[word]):
            merges.append(best := max(pairs, key=pairs.get))
            words, cut = {word: apply(best, own) for word, own in words.items()}, apply(best, cut)
        assert answers({"kind": "bpe", "counts": counts, "merges": 99, "segment": [new]}) == {
            "merged": list(map(" ".join, merges)),
            "vocabulary_size": str(len({*"".join(seen), "_", *map("".join, merges)})),
            "segments": {new: cut},
        }


def test_every_tie_break_is_found():
    assert list(every_run([(("a", "b", "c"), 1)], 2)) == [(("a", "b"), ("ab", "c")), (("b", "c"), ("a", "bc"))]


def test_a_corpus_with_a_start_mark_stops_at_a_size():
    spec = {"kind": "bpe", "corpus": "Ab, ab b.", "lowercase": True, "start": "_", "vocabulary_size": 5}
    assert answers(spec) == {"merged": ["_ a", "_a b"]}


def test_a_letter_keeps_its_signs():
    assert answers({"kind": "bpe", "counts": {"किताब": 2}, "merges": 1})["merged"] == ["कि ता"]


def test_running_out_of_pairs_is_explained():
    assert "only 0 of the 2 merges" in prose({"kind": "bpe", "counts": {"a": 2}, "end": "none", "merges": 2})


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"counts": {"low_": 2}}, "holds the end mark"),
        ({"counts": {"l o w": 2}}, "not one word"),
        ({"corpus": "low"}, "corpus"),
        ({"vocabulary_size": 20}, "when to stop"),
        ({"find": "segments"}, "no word to segment"),
    ],
)
def test_doubtful_input_is_refused(change, said):
    assert said in refusal(TEXTBOOK | change)
