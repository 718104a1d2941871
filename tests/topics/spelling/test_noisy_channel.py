from fractions import Fraction
from itertools import product
from random import Random

import pytest
from rapidfuzz.distance import OSA

from support.specs import answers, prose, refusal
from worked.render.dialects import PLAIN
from worked.topics.spelling.noisy_channel.draws import BESIDE_DOUBLED, DOUBLED, REAL_WORDS, TYPOS
from worked.topics.spelling.noisy_channel.edits import edit_named

ASKED = {"kind": "noisy-channel", "typo": "teh", "find": ["scores", "posteriors", "best"]}
SMALL = ASKED | {"prior": {"the": "0.2", "ten": "0.1"}, "channel": {"the": "0.1", "ten": "0.2"}}


def test_jurafsky_and_martins_acress():
    prior = {"actress": "2.31e-5", "across": "2.99e-4", "acres": "3.18e-5"}
    channel = {"actress": "1.17e-4", "across": "9.3e-6", "acres": ["3.21e-5", "3.42e-5"]}
    found = answers(ASKED | {"typo": "acress", "prior": prior, "channel": channel})
    assert [round(float(Fraction(found["scores"][word])) * 1e9, 1) for word in prior] == [2.7, 2.8, 2.1]
    assert found["best"] == ["across"]


@pytest.mark.parametrize("seed", range(10))
def test_a_posterior_is_a_share_of_the_ways_to_type_the_typo(seed):
    rng = Random(seed)
    counts, faces = ({word: rng.randint(1, 5) for word in ("the", "ten", "tea")} for _ in range(2))
    ways = [word for word in counts for _ in range(counts[word]) for face in range(10) if face < faces[word]]
    found = answers(ASKED | {"counts": counts, "N": 20, "channel": {word: f"{faces[word]}/10" for word in faces}})
    for word in counts:
        assert Fraction(found["scores"][word]) == Fraction(ways.count(word), 200)
        assert Fraction(found["posteriors"][word]) == Fraction(ways.count(word), len(ways))
        assert (word in found["best"]) == (ways.count(word) == max(map(ways.count, counts)))


def test_a_tie_lists_both():
    assert answers(SMALL)["best"] == ["the", "ten"]
    assert "tie as the most probable" in prose(SMALL)


@pytest.mark.parametrize(
    ("word", "typo", "name"),
    [
        ("actress", "acress", "t deleted"),
        ("cress", "acress", "a inserted"),
        ("caress", "acress", "ca swapped to ac"),
        ("across", "acress", "o replaced by e"),
        ("thew", "thew", "none"),
        ("किताब", "कीताब", "कि replaced by की"),
    ],
)
def test_the_edit_is_named(word, typo, name):
    assert PLAIN.write(edit_named(word, typo)).replace("*", "") == name


def test_an_edit_is_named_whenever_one_is_enough():
    strings = ["".join(letters) for size in range(1, 5) for letters in product("ab", repeat=size)]
    for word, typo in product(strings, repeat=2):
        assert (PLAIN.write(edit_named(word, typo)) == "more than one") == (OSA.distance(word, typo) > 1)


def test_drawn_candidates_are_one_edit_away():
    for listed in (TYPOS, DOUBLED, BESIDE_DOUBLED, REAL_WORDS):
        assert all(OSA.distance(word, typo) == 1 for typo, words in listed.items() for word in words.split())


def test_many_candidates_are_summarised():
    counts = {f"w{number}": number for number in range(1, 501)}
    spec = ASKED | {"counts": counts, "N": 10**6, "channel": dict.fromkeys(counts, "0.1")}
    assert Fraction(answers(spec)["posteriors"]["w1"]) == Fraction(2, 500 * 501)
    assert "the 20 that score highest" in prose(spec)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"channel": {"the": "0.1"}}, "missing from channel"),
        ({"channel": {"the": "0.1", "ten": "0.1", "tea": "0.1"}}, "missing from prior"),
        ({"channel": {"the": 0, "ten": 0}}, "every candidate scores 0"),
        ({"channel": {"the": ["0.6", "0.6"], "ten": 0}}, "more than 1"),
        ({"channel": {"the": 2, "ten": 0}}, "from 0 to 1"),
        ({"prior": {"the": "0.9", "ten": "0.9"}}, "add up to 1.8"),
        ({"counts": {"the": 1, "ten": 1}, "N": 5}, "keep one"),
    ],
)
def test_refusals(change, message):
    assert message in str(refusal(SMALL | change))


@pytest.mark.parametrize(("size", "message"), [({}, "add N"), ({"N": 3}, "raise N")])
def test_counts_need_a_corpus_that_holds_them(size, message):
    assert message in str(refusal(ASKED | {"counts": {"the": 3, "ten": 1}, "channel": SMALL["channel"]} | size))
