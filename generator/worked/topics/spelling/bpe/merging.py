"""Learning merges from counted words, and applying them to a new word."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

Pair = tuple[str, str]
Symbols = tuple[str, ...]
Corpus = Sequence[tuple[Symbols, int]]  # each different word with its count, in reading order


class Merge(NamedTuple):
    pair: Pair
    frequency: int

    @property
    def symbol(self) -> str:
        return "".join(self.pair)


def joined_in(word: Symbols, pair: Pair) -> Symbols:
    """From the left, so that a a a becomes aa a."""
    made: list[str] = []
    for symbol in word:
        if made and (made[-1], symbol) == pair:
            made[-1] += symbol
        else:
            made.append(symbol)
    return tuple(made)


def after(corpus: Corpus, pair: Pair) -> Corpus:
    return [(joined_in(word, pair), count) for word, count in corpus]


def pair_counts(corpus: Corpus) -> Counter[Pair]:
    """In the order in which the pairs are met."""
    counts: Counter[Pair] = Counter()
    for word, count in corpus:
        for pair in pairwise(word):
            counts[pair] += count
    return counts


def commonest(corpus: Corpus) -> list[Pair]:
    counts = pair_counts(corpus)
    most = max(counts.values(), default=0)
    return [pair for pair, count in counts.items() if count == most]


def every_run(corpus: Corpus, merges: int) -> Iterator[tuple[Pair, ...]]:
    """The merges under each way of breaking the ties."""
    if not (tied := commonest(corpus) if merges else []):
        yield ()
    for pair in tied:
        for rest in every_run(after(corpus, pair), merges - 1):
            yield pair, *rest


def learn(corpus: Corpus) -> Iterator[Merge]:
    """Merges until no pair is left. The pair that is met first wins a tie.

    Only the neighbours of a merge are recounted. A pair never gains a place after the merge that creates it, so an
    entry of the heap can only flatter its pair, and is renewed when it comes to the top.
    """
    words = [word for word, _ in corpus]
    counts: dict[Pair, int] = defaultdict(int)
    homes: dict[Pair, deque[int]] = defaultdict(deque)  # the words that have held a pair, in order
    heap: list[tuple[int, int, int, Pair]] = []
    fresh: set[Pair] = set()

    def add(pair: Pair, at: int) -> None:
        counts[pair] += corpus[at][1]
        homes[pair].append(at)
        fresh.add(pair)

    def queue(pair: Pair) -> None:
        while counts[pair]:
            at, offset = homes[pair][0], 0
            for met in pairwise(words[at]):
                if met == pair:
                    heappush(heap, (-counts[pair], at, offset, pair))
                    return
                offset += len(met[0])
            homes[pair].popleft()

    def rewrite(at: int, left: str, right: str) -> None:
        word, made = words[at], list[str]()
        for place, symbol in enumerate(word):
            if symbol != right or not made or made[-1] != left:
                made.append(symbol)
                continue
            made[-1] = both = left + right
            if len(made) > 1:
                counts[made[-2], left] -= corpus[at][1]
                add((made[-2], both), at)
            if place + 1 < len(word):
                counts[right, word[place + 1]] -= corpus[at][1]
                add((both, word[place + 1]), at)
        words[at] = tuple(made)

    for at, word in enumerate(words):
        for pair in pairwise(word):
            add(pair, at)
    while fresh or heap:
        while fresh:
            queue(fresh.pop())
        if not heap:
            return
        negated, _, _, pair = heappop(heap)
        if counts[pair] != -negated:
            queue(pair)
            continue
        yield Merge(pair, -negated)
        for at in dict.fromkeys(homes.pop(pair)):
            rewrite(at, *pair)
        counts[pair] = 0


def ranked(pairs: Sequence[Pair]) -> dict[Pair, int]:
    return {pair: number for number, pair in enumerate(pairs, 1)}


def replay(word: Symbols, ranks: Mapping[Pair, int]) -> list[tuple[int, Symbols]]:
    """The word as it starts, numbered 0, and after each merge that changes it."""
    stages = [(0, word)]
    while usable := [pair for pair in pairwise(word) if pair in ranks]:
        pair = min(usable, key=ranks.__getitem__)
        word = joined_in(word, pair)
        stages.append((ranks[pair], word))
    return stages
