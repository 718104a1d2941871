"""Counting n-grams and scoring a text with Kneser-Ney, against nltk.lm.

    python benchmarks/ngrams.py [CORPUS]

CORPUS has a sentence a line, and is cut to each size. Without it the text is random, with Zipf's word frequencies.
"""

import sys
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate, takewhile
from pathlib import Path
from random import Random
from typing import TypeVar

from nltk.lm import KneserNeyInterpolated
from nltk.lm.preprocessing import padded_everygram_pipeline

from timing import faster, report
from worked.topics.ngrams.algorithms.corpus import START, Event, Tokeniser, events_of, padded, typed_sentences
from worked.topics.ngrams.algorithms.counts import CorpusCounts
from worked.topics.ngrams.algorithms.likelihood import Likelihood
from worked.topics.ngrams.algorithms.smoothing import LanguageModel, Method

T = TypeVar("T")
ORDER, SIZES, TEST_TOKENS, TYPES = 3, (100_000, 1_000_000), 10_000, 30_000
NLTK_STRIDE = 200  # NLTK scores every 200th token, or it would take half an hour; it keeps nothing between tokens


def timed(work: Callable[[], T]) -> tuple[T, float]:
    began = time.process_time()
    return work(), time.process_time() - began


def zipf_lines() -> Iterator[str]:
    rng = Random(0)
    words, weights = [f"w{rank}" for rank in range(TYPES)], list(accumulate(1 / n for n in range(1, TYPES + 1)))
    while True:
        yield " ".join(rng.choices(words, cum_weights=weights, k=rng.randint(5, 35)))


def take(lines: Iterator[str], tokens: int) -> list[str]:
    sized = accumulate(((line, len(line.split())) for line in lines), lambda a, b: (b[0], a[1] + b[1]))
    return [line for line, _ in takewhile(lambda pair: pair[1] <= tokens, sized)]


def read(text: str) -> CorpusCounts:
    return CorpusCounts(Tokeniser().sentences(typed_sentences(text)), ORDER, "both")


def count_all(text: str) -> CorpusCounts:
    """Every row of every order, as NLTK does. A problem counts only the rows that it needs."""
    counts = read(text)
    counts.longer_rows(())
    for word in (START, *counts.words):
        counts.longer_rows((word,))
    return counts


def score(counts: CorpusCounts, events: list[Event]) -> float:
    model = LanguageModel(counts, Method("kneser-ney", ORDER))
    factors = Likelihood((model.estimate(event).value, times) for event, times in Counter(events).items())
    return float(factors.probability() ** (-1 / factors.size))


def fit(lines: list[str]) -> KneserNeyInterpolated:
    model = KneserNeyInterpolated(ORDER, discount=0.75)
    model.fit(*padded_everygram_pipeline(ORDER, [line.split() for line in lines]))
    return model


def compare(lines: list[str], test: list[str]) -> None:
    text = "\n".join(lines)
    size = f"{len(text.split()):,} tokens"
    counts, ours = timed(lambda: count_all(text))
    known = set(counts.words)
    sentences = (tuple(word for word in words if word in known) for words in Tokeniser().sentences(test))
    events = [event for words in sentences for event in events_of(padded(words, ORDER, "both"), ORDER)]
    _, our_score = timed(lambda counts=counts: score(counts, events))
    del counts

    model, theirs = timed(lambda: fit(lines))
    sample = [event.gram for event in events[::NLTK_STRIDE]]
    their_score = timed(lambda model=model: model.perplexity(sample))[1] * len(events) / len(sample)
    del model

    tracemalloc.start()
    score(read(text), events)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    faster(f"Count the trigrams of {size}", ours, "nltk.lm", theirs, "4×")
    report(
        f"Kneser-Ney perplexity of {len(events):,} tokens, trained on those",
        f"{our_score:.2f} s, {peak:.0f} MB with the corpus",
        f"nltk.lm, {their_score:,.0f} s, scaled from {len(sample)} tokens",
        f"{their_score / our_score:,.0f}× faster",
        "100×",
    )


def main() -> None:
    for size in SIZES:
        lines = iter(Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()) if sys.argv[1:] else zipf_lines()
        test = take(lines, TEST_TOKENS)
        compare(take(lines, size), test)


if __name__ == "__main__":
    main()
