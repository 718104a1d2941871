"""The question and the working of byte-pair encoding."""

import re
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import groupby, pairwise
from operator import add

from worked.kit import Work, over, text, writes
from worked.kit.maths import Expr, Formula, Sym, chain, expression, words
from worked.kit.page import Equation, Math, Paragraph, Verbatim, joined
from worked.topics.ngrams.texts import state_splitting
from worked.topics.spelling.bpe.inputs import MOST_BY_HAND, Inputs
from worked.topics.spelling.bpe.merging import Merge, Pair, Symbols, after, commonest, pair_counts
from worked.topics.spelling.plain_table import plain_table

MOST_WORDS_PRINTED, MOST_TOKENS_PRINTED, MOST_SYMBOLS_PRINTED = 40, 300, 100

PAIR_COUNT = Formula(Sym("C(a, b)"), over("sum", "w", Sym("c(w)") * Sym("n_w(a, b)")))


def listed(items: Sequence[str], most: int = MOST_SYMBOLS_PRINTED) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def _pairs(pairs: Iterable[Pair]) -> str:
    return ", ".join(f"({left}, {right})" for left, right in pairs)


def rules(merges: Sequence[Merge]) -> str:
    return listed([f"{_pairs([merge.pair])} → {merge.symbol}" for merge in merges], 2 * MOST_BY_HAND)


def _give_words(work: Work[Inputs]) -> None:
    inputs = work.inputs
    if inputs.corpus and len(inputs.corpus.split()) <= MOST_TOKENS_PRINTED:
        work.given("The corpus:", Verbatim(tuple(filter(None, map(str.strip, inputs.corpus.splitlines())))))
    elif len(inputs.counted) <= MOST_WORDS_PRINTED:
        work.given("The words of the corpus:", plain_table(("Word", "Count"), inputs.counted.items(), "wr"))
    else:
        work.given("The corpus has @n tokens of @v words.", n=inputs.counted.total(), v=len(inputs.counted))
        if inputs.corpus:
            work.omit("corpus", f"{MOST_TOKENS_PRINTED} tokens")
        else:
            work.omit("counts", f"{MOST_WORDS_PRINTED} words")
    if inputs.corpus:
        state_splitting(work, [inputs.corpus, *inputs.segment])
    elif any(word != word.lower() for word in (*(inputs.counts or ()), *inputs.segment)):
        work.assume("Letter case is ignored." if inputs.lowercase else "Letter case counts.")


def pose(work: Work[Inputs]) -> None:
    inputs = work.inputs
    length = f"for {inputs.wanted} merge{'s' * (inputs.wanted > 1)}"
    length = length if inputs.merges else f"until its vocabulary has {inputs.vocabulary_size} symbols"
    work.ask("A byte-pair encoding (BPE) tokeniser is trained on a corpus @length.", length=length)
    work.restate_text("Training goes on @length.", length=length)
    work.instruct("merged", "List the merges in order, with the new symbol that each makes.")
    work.instruct("vocabulary_size", "How many symbols are in the final vocabulary?")
    _give_words(work)
    if work.asks_for("segments"):
        new = joined(inputs.new_words, last=" and ")
        work.instruct("segments", "Use the learnt merges to segment *@new*.", new=new)
        work.restate_text("Segment *@new*.", new=new)
    for place, mark in zip(("starts", "ends"), inputs.marks, strict=True):
        if mark:
            work.assume("Each word @place with the mark “@mark”, which is a symbol of its own.", place=place, mark=mark)
    if not any(inputs.marks):
        work.assume("No mark is added to a word.")
    if signed := next((one for one in inputs.alphabet if len(one) > 1 and one not in inputs.marks), None):
        work.assume("A letter with its signs, such as @letter, is one symbol.", letter=signed)
    work.assume("Of pairs that tie, merge the one met first, reading the words in order and each from its start.")
    if any(_repeats(word) for word, _ in inputs.words):
        work.assume("Pairs that overlap are all counted, and are merged from the start of the word.")
    if work.asks_for("vocabulary_size") or inputs.vocabulary_size:
        work.assume("The vocabulary starts as the symbols that occur in the corpus, and never loses one.")


def _repeats(word: Symbols) -> bool:
    """Whether something comes three times running, as it must for a pair to overlap itself."""
    return bool(re.search(r"(.+)\1\1", "".join(word)))


@writes
def show_start(work: Work[Inputs]) -> None:
    inputs = work.inputs
    work.say("No pair crosses from one word to the next, so each different word is written once, with its count.")
    if len(inputs.words) > MOST_BY_HAND:
        work.say("These are the first @some of the @all words.", some=MOST_BY_HAND, all=len(inputs.words))
    rows = ((" ".join(word), count) for word, count in inputs.words[:MOST_BY_HAND])
    work.show(plain_table(("Symbols", "Count"), rows, "wr"), role="working")
    work.show(Paragraph(text("The vocabulary starts as {@symbols}.", symbols=listed(inputs.alphabet))))


@writes
def show_first(work: Work[Inputs], merge: Merge) -> None:
    inputs, pair = work.inputs, _pairs([merge.pair])
    if inputs.is_small:
        places = [(word, count, n) for word, count in inputs.words if (n := list(pairwise(word)).count(merge.pair))]
        terms: list[Expr] = [expression(count) * n for _, count, n in places]
        work.say(
            "Multiply the count of each word by the number of places that hold the pair. @pair is in *@words*:",
            pair=pair,
            words=", ".join("".join(word) for word, _, _ in places),
        )
        name = Sym("C({}, {})".format(*map(words, merge.pair)))
        work.show(Equation(Math.of(chain(name, reduce(add, terms), digits=work.digits, brief=True))), role="working")
    counts = pair_counts(inputs.words).most_common(None if inputs.is_small else MOST_BY_HAND)
    work.say("Count the other pairs in the same way." if inputs.is_small else "These are the commonest pairs.")
    rows = ((count, _pairs(one for one, _ in alike)) for count, alike in groupby(counts, key=lambda item: item[1]))
    work.show(plain_table(("Count", "Pairs"), rows, "rw"), role="working")
    if tied := commonest(inputs.words)[1:]:
        work.say("@pair ties with @tied, and is met first.", pair=pair, tied=listed([_pairs([one]) for one in tied]))
    work.show(Paragraph(text("Merge @rule, with count @count.", rule=rules([merge]), count=merge.frequency)))


@writes
def show_later(work: Work[Inputs], merges: Sequence[Merge]) -> None:
    inputs = work.inputs
    work.say("A merge makes new pairs and uses up old ones, so rewrite the words and count again before the next.")
    if not inputs.is_small:
        if len(merges) > MOST_BY_HAND:
            work.say("These are the first @some merges, and the last.", some=MOST_BY_HAND)
        numbered = [(number, rules([one]), one.frequency) for number, one in enumerate(merges, 1)]
        work.show(
            plain_table(("Merge", "Pair", "Count"), numbered[:MOST_BY_HAND] + numbered[MOST_BY_HAND:][-1:], "rwr")
        )
        return
    corpus, rows = inputs.words, []
    for number, merge in enumerate(merges, 1):
        later = after(corpus, merge.pair)
        changed = ", ".join(" ".join(new[0]) for old, new in zip(corpus, later, strict=True) if old != new)
        rows.append((number, _pairs([merge.pair]), merge.frequency, _pairs(commonest(corpus)[1:]) or "–", changed))
        corpus = later
    work.show(plain_table(("Merge", "Pair", "Count", "Ties with", "Words that change"), rows, "rlrww"), role="working")
    work.show(Paragraph(text("Then merge @rules.", rules=rules(merges[1:]))))


@writes
def show_segments(work: Work[Inputs], stages: dict[str, list[tuple[int, Symbols]]], merges: Sequence[Merge]) -> None:
    work.say("Nothing is counted now. Try the merges in the order in which they were learnt, and skip any that fails.")
    if len(stages) > MOST_BY_HAND:
        work.say("These are the first @some words.", some=MOST_BY_HAND)
    for word, own in list(stages.items())[:MOST_BY_HAND]:
        rows = ((f"{n}: {_pairs([merges[n - 1].pair])}" if n else "At the start", " ".join(now)) for n, now in own)
        if own[1:]:
            work.show(plain_table(("Merge", f"Symbols of {word}"), rows, "lw"), role="working")
        else:
            work.say("No merge applies to *@word*.", word=word)
        if unknown := sorted(set(own[0][1]).difference(work.inputs.alphabet)):
            work.say("A letter that the corpus lacks stands alone, outside the vocabulary: @x.", x=listed(unknown))
        work.show(Paragraph(text("*@word* becomes @cut.", word=word, cut=" · ".join(own[-1][1]))))
