"""The merges that byte-pair encoding learns, and the pieces that they cut a new word into."""

from itertools import islice
from math import inf

from worked.kit import Found, Kind, Mistake, Refusal, Setting, Words, Work, formulas, goal, text
from worked.kit.maths import Formula, Sym, Value
from worked.kit.page import Paragraph, plain
from worked.topics.spelling import TOPIC
from worked.topics.spelling.bpe import steps
from worked.topics.spelling.bpe.inputs import MOST_BY_HAND, Inputs, draw
from worked.topics.spelling.bpe.merging import (
    Merge,
    Pair,
    Symbols,
    after,
    commonest,
    every_run,
    learn,
    pair_counts,
    ranked,
    replay,
)

MOST_TIES = 200

FIRST_SIZE, k = Sym("V_0"), Sym("k")
SIZE = Formula(Sym("V"), FIRST_SIZE + k)
RECOUNTS, WEIGHS_WORDS = Setting(True), Setting(True)


def _computed(work: Work[Inputs]) -> list[Merge]:
    inputs = work.inputs
    corpus = inputs.words if work.peek(WEIGHS_WORDS) else [(word, 1) for word, _ in inputs.words]
    if work.peek(RECOUNTS):
        return list(islice(learn(corpus), inputs.wanted))
    return [Merge(*counted) for counted in pair_counts(corpus).most_common(inputs.wanted)]


def _other_runs(work: Work[Inputs]) -> list[tuple[Pair, ...]]:
    """What other tie-breaks give, unless they are too many to list."""
    if work.is_rerun or not work.inputs.is_small:
        return []
    runs = list(islice(every_run(work.inputs.words, work.inputs.wanted), 1, MOST_TIES + 2))
    return runs if len(runs) <= MOST_TIES else []


def _tied_rounds(work: Work[Inputs]) -> int:
    corpus, rounds = work.inputs.words, 0
    for merge in work.need(_computed):
        rounds += len(commonest(corpus)) > 1
        corpus = after(corpus, merge.pair)
    return rounds


def learnt(work: Work[Inputs]) -> list[Merge]:
    inputs, merges = work.inputs, work.need(_computed)
    work.because(
        "The word $w$ occurs $c(w)$ times, and has $a$ just before $b$ in $n_w(a, b)$ places. Each merge joins the "
        "pair with the greatest count, and the pairs are then counted again."
    )
    work.begin("Split the words into letters")
    steps.show_start(work)
    work.begin("Count the pairs, and merge the commonest", weight=2)
    work.cite(steps.PAIR_COUNT)
    work.note_use(WEIGHS_WORDS)
    if merges:
        steps.show_first(work, merges[0])
    if merges[1:]:
        work.begin("Count again before each merge", weight=3)
        work.note_use(RECOUNTS)
        steps.show_later(work, merges)
    if len(merges) < inputs.wanted:
        said = f"only {len(merges)} of the {inputs.wanted} merges can be made"
        work.show(Paragraph(text("Every word is now one symbol, so @said.", said=said)))
        work.warn(f"{said}, since every word is then one symbol", "merges" if inputs.merges else "vocabulary_size")
    return merges


@goal("the list of merges")
def merged(work: Work[Inputs]) -> Found:
    merges = work.need(learnt)
    made = [merge.symbol for merge in merges]
    ties = [list(map("".join, run)) for run in work.need(_other_runs)]
    rivals = [[*made[:at], made[at + 1], made[at], *made[at + 2 :]] for at in range(len(made[:MOST_BY_HAND]) - 1)]
    return Found(
        [" ".join(merge.pair) for merge in merges],
        [Words(plain("the list of new symbols"), made, ties, rivals)] if 0 < len(made) <= MOST_BY_HAND else [],
        (Paragraph(plain(f"Merge {steps.rules(merges)}." if merges else "No merge can be made.")),),
    )


@goal("the size of the final vocabulary", SIZE.left, is_count=True, possible=(1, inf))
def vocabulary_size(work: Work[Inputs]) -> Value:
    work.let({FIRST_SIZE: len(work.inputs.alphabet), k: len(work.need(learnt))})
    return work.step("Count the vocabulary", SIZE, "It keeps its first $V_0$ symbols, and each of $k$ merges adds one.")


def _stages(work: Work[Inputs]) -> dict[str, list[tuple[int, Symbols]]]:
    ranks = ranked([merge.pair for merge in work.need(_computed)])
    return {word: replay(work.inputs.spelt(word), ranks) for word in work.inputs.new_words}


@goal("the pieces of each word of `segment`", reword=lambda work: plain("the pieces of each new word"))
def segments(work: Work[Inputs]) -> Found:
    if not work.inputs.new_words:
        raise Refusal("there is no word to segment; list some, as in segment: [lower]", "find")
    merges, stages = work.need(learnt), work.need(_stages)
    work.begin("Apply the merges in order", weight=2)
    steps.show_segments(work, stages, merges)
    others = list(map(ranked, work.need(_other_runs)))
    responses = []
    for word, own in islice(stages.items(), MOST_BY_HAND):
        ties = list(dict.fromkeys(replay(own[0][1], ranks)[-1][1] for ranks in others))
        rivals = [*(symbols for _, symbols in reversed(own[:-1])), ["".join(own[0][1])]]
        responses.append(Words(text("the segmentation of *@word*", word=word), own[-1][1], ties, rivals))
    cuts = {word: list(own[-1][1]) for word, own in stages.items()}
    return Found(
        cuts, responses, lambda: [Paragraph(text("*@w* becomes @cut.", w=w, cut=" · ".join(cuts[w]))) for w in cuts]
    )


def conclude(work: Work[Inputs]) -> None:
    if work.inputs.is_small and work.need(_tied_rounds):
        work.accept("Another choice among pairs that tie is right too, with whatever follows from it.")
    if work.has(segments) and any(word not in work.inputs.counted for word in work.inputs.new_words):
        work.conclude("A word that is not in the corpus is spelt in pieces, and is not lost as unknown.")


def _is_fit(work: Work[Inputs]) -> bool:
    """Every merge can be made, one builds on another, and each new word is changed and has only known letters."""
    inputs, merges = work.inputs, work.need(_computed)
    if inputs.corpus or not inputs.is_small:
        return True
    known = set(inputs.alphabet)
    return (
        len(merges) == inputs.wanted
        and (len(merges) < 3 or not all(known.issuperset(merge.pair) for merge in merges))
        and all(own[1:] and known.issuperset(own[0][1]) for own in work.need(_stages).values())
    )


MISTAKES = [
    Mistake(
        "counts-not-renewed",
        RECOUNTS,
        False,
        "Taking every merge from the first count of the pairs",
        "A merge makes new pairs and uses up old ones, so count again after each.",
    ),
    Mistake(
        "word-counts-ignored",
        WEIGHS_WORDS,
        False,
        "Counting each different word once",
        "A pair counts as often as its word occurs.",
    ),
]

KIND = Kind(
    "bpe",
    "Byte-pair encoding",
    TOPIC,
    Inputs,
    goals=[merged, vocabulary_size, segments],
    usual=lambda inputs: [merged, *[vocabulary_size] * bool(inputs.merges), *[segments] * bool(inputs.segment)],
    pose=steps.pose,
    conclude=conclude,
    formulas=[steps.PAIR_COUNT, SIZE],
    in_idea={"count": formulas(steps.PAIR_COUNT)},
    example="counts: {low: 5, lowest: 2, newer: 6, wider: 3, new: 2}\nmerges: 8\nsegment: [newer, lower]\n",
    draw=draw,
    is_fit=lambda work, showing: _is_fit(work),
    showing={
        "one-tie": lambda work: work.need(_tied_rounds) == 1,
        "whole-word": lambda work: any(
            "".join(word) == merge.symbol for word, _ in work.inputs.words for merge in work.need(_computed)
        ),
    },
    # Each mistake learns the merges again, and nobody learns many by hand.
    mistakes=[one.only_if(lambda inputs: inputs.is_small) for one in MISTAKES],
)
