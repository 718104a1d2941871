"""The nine smoothings: against their definitions by brute force, and against NLTK."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from nltk import lm
from nltk.util import everygrams

from worked.topics.ngrams.algorithms.corpus import END, START, Event, events_of, padded
from worked.topics.ngrams.algorithms.counts import CorpusCounts, ListedCounts
from worked.topics.ngrams.algorithms.smoothing import LanguageModel, Method

DISTRIBUTIONS = (
    "none",
    "add-one",
    "add-k",
    "interpolation",
    "absolute-discounting",
    "kneser-ney",
    "witten-bell",
    "katz",
)
WEIGHTS = {1: (1,), 2: (Fraction(3, 10), Fraction(7, 10)), 3: (Fraction(1, 6), Fraction(1, 3), Fraction(1, 2))}
WEIGHTS[4] = (Fraction(1, 4),) * 4
D = Fraction(3, 4)


def corpus(seed, letters="abcd", size=6):
    rng = Random(seed)
    return [tuple(rng.choices(letters, k=rng.randint(2, 5))) for _ in range(rng.randint(size // 3, size))]


def model(counts, smoothing, order, size):
    added = Fraction(1, 5) if smoothing == "add-k" else Fraction(1)
    return LanguageModel(counts, Method(smoothing, order, size, added, WEIGHTS[order]))


def grams_of(sentences, order, markers="both"):
    """Every n-gram, of each order, that ends in a token which is predicted."""
    tops = [event.gram for words in sentences for event in events_of(padded(words, order, markers), order)]
    return Counter(gram[first:] for gram in tops for first in range(len(gram)))


@pytest.mark.parametrize("smoothing", DISTRIBUTIONS)
@pytest.mark.parametrize("markers", ["both", "start", "none"])
def test_a_distribution_sums_to_exactly_one(smoothing, markers):
    for seed in range(12):
        order, counts_start = 1 + seed % 4, seed % 3 == 0 and markers != "none"
        counts = CorpusCounts(corpus(seed, "abc"), order, markers, counts_start=counts_start)
        words = list(counts.row(()))
        fitted = model(counts, smoothing, order, len(words))
        for history in (h for length in range(order) for h in product([START, *counts.words], repeat=length)):
            if counts.total(history) or smoothing not in ("none", "interpolation"):
                assert sum(fitted.estimate(Event(history, word)).value for word in words) == 1, (seed, history)


def by_definition(smoothing, grams, order, history, word):
    words = [gram[0] for gram in grams if len(gram) == 1]

    def count(gram):
        if smoothing == "kneser-ney" and len(gram) < order:
            return sum(longer[1:] == gram for longer in grams)
        return grams[gram]

    def lower(other):
        return by_definition(smoothing, grams, order, history[1:], other)

    row = {other: count((*history, other)) for other in words}
    seen, total, types = row[word], sum(row.values()), sum(map(bool, row.values()))
    if not history:
        return Fraction(seen, total)
    if smoothing == "stupid-backoff":
        return Fraction(seen, total) if seen else Fraction(2, 5) * lower(word)
    if not total:
        return lower(word)
    if smoothing == "witten-bell":
        return (seen + types * lower(word)) / (total + types)
    if smoothing != "katz":
        return (max(seen - D, 0) + D * types * lower(word)) / total
    if not (unseen := sum(lower(other) for other in words if not row[other])):
        return Fraction(seen, total)
    return (seen - D) / total if seen else D * types / total * lower(word) / unseen


@pytest.mark.parametrize("smoothing", ["absolute-discounting", "kneser-ney", "witten-bell", "katz", "stupid-backoff"])
@pytest.mark.parametrize(("letters", "size"), [("ab", 12), ("abcd", 6), ("abcdefghij", 60)])
def test_it_is_the_definition(smoothing, letters, size):
    for seed, markers in enumerate(["both", "start", "none"]):
        sentences, rng = corpus(seed, letters, size), Random(seed)
        counts, grams = CorpusCounts(sentences, 3, markers), grams_of(sentences, 3, markers)
        fitted = model(counts, smoothing, 3, 0)
        for _ in range(8):
            event = Event(tuple(rng.choices(counts.words, k=2)), rng.choice(list(counts.row(()))))
            assert fitted.estimate(event).value == by_definition(smoothing, grams, 3, *event)


@pytest.mark.parametrize("smoothing", [*DISTRIBUTIONS, "stupid-backoff"])
def test_a_whole_table_of_counts_is_as_good_as_its_corpus(smoothing):
    sentences = corpus(5)
    listed = {**grams_of(sentences, 3), (START,): len(sentences)}
    table, counts = ListedCounts(listed, 3), CorpusCounts(sentences, 3, "both")
    events = [Event(h, word) for h in [(START, START), *product([START, *"abcd"], "abcd")] for word in (*"abcd", END)]
    from_table, from_corpus = (model(source, smoothing, 3, 5) for source in (table, counts))
    assert [from_table.estimate(e).value for e in events] == [from_corpus.estimate(e).value for e in events]


NLTK_MODELS = {
    "none": lambda: lm.MLE(2),
    "add-one": lambda: lm.Laplace(2),
    "add-k": lambda: lm.Lidstone(0.2, 2),
    "absolute-discounting": lambda: lm.AbsoluteDiscountingInterpolated(2, discount=0.75),
    "kneser-ney": lambda: lm.KneserNeyInterpolated(2, discount=0.75),
    "witten-bell": lambda: lm.WittenBellInterpolated(2),
    "stupid-backoff": lambda: lm.StupidBackoff(0.4, 2),
}


@pytest.mark.parametrize("smoothing", NLTK_MODELS)
@pytest.mark.parametrize("seed", range(4))
def test_bigrams_agree_with_nltk(smoothing, seed):
    """NLTK counts <s> as a token, and both markers and <UNK> in V."""
    sentences = corpus(seed)
    theirs, tokens = NLTK_MODELS[smoothing](), [padded(words, 2, "both") for words in sentences]
    theirs.fit([everygrams(words, max_len=2) for words in tokens], [word for words in tokens for word in words])
    counts = CorpusCounts(sentences, 2, "both", counts_start=True)
    ours = model(counts, smoothing, 2, len(counts.words) + 3)
    for before, word in product([START, *counts.words], [*counts.words, END]):
        assert float(ours.estimate(Event((before,), word)).value) == pytest.approx(theirs.score(word, [before]))
