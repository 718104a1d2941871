"""PARSEVAL's question, and the brackets listed and matched."""

from typing import NamedTuple

from worked.kit import Refusal, Work, side_by_side, writes
from worked.kit.maths import Sym, chain, total
from worked.kit.page import NO_TEXT, Equation, Math, Table, Text, plain
from worked.topics.parsing.algorithms.grammar.rules import Word
from worked.topics.parsing.grammar.wording import is_drawable, symbol_text, trees_block
from worked.topics.treebanks.algorithms.brackets import Bracket, Pair, paired
from worked.topics.treebanks.parseval.inputs import NO_PARSE, Inputs

MOST_SENTENCES_SHOWN = 10

M, G, C = map(Sym, "MGC")


class Tally(NamedTuple):
    matched: int
    gold: int
    candidate: int

    @classmethod
    def of(cls, pairs: list[Pair]) -> "Tally":
        return cls(sum(map(all, pairs)), sum(bool(p.gold) for p in pairs), sum(bool(p.candidate) for p in pairs))


def pose(work: Work[Inputs]) -> None:
    inputs, sentences = work.inputs, len(work.inputs.gold)
    if sentences > MOST_SENTENCES_SHOWN:
        raise Refusal(
            f"{sentences:,} sentences are past the limit of {MOST_SENTENCES_SHOWN} on a page; "
            "use fewer, or `worked solve --json` for the scores alone",
            "gold",
        )
    if sentences == 1:
        work.ask(
            "A parser returns the candidate tree below for “@words”. Score it against the gold tree with PARSEVAL.",
            words=" ".join(inputs.gold[0].words()),
        )
    else:
        work.ask("Score a parser's candidate trees for @n sentences against the gold trees with PARSEVAL.", n=sentences)
    for number, trees in enumerate(zip(inputs.gold, inputs.candidate, strict=True), 1):
        for_sentence = f", sentence {number}" if sentences > 1 else ""
        captioned = [
            (tree, plain(name + for_sentence)) for tree, name in zip(trees, ("Gold", "Candidate"), strict=True)
        ]
        captioned = [(tree, caption) for tree, caption in captioned if tree != NO_PARSE]
        if all(is_drawable(tree) for tree, _ in captioned):
            work.given(trees_block(captioned))
        else:
            for tree, caption in captioned:
                work.given(caption + ":")
                work.given(trees_block([(tree, NO_TEXT)]))
        if trees[1] == NO_PARSE:
            work.given("The parser found no tree for this sentence. Its gold brackets still count.")
    work.given(
        "A bracket is a node's @what, with the words numbered from 1. The root @root. A node directly over one word, "
        "such as a part-of-speech tag, @tags.",
        what="label and span" if inputs.labelled else "span, whatever its label",
        root="counts" if inputs.count_root else "does not count",
        tags="counts" if inputs.count_tags else "does not count",
    )
    if inputs.punctuation == "drop":
        work.given("Punctuation marks are taken out before the words are numbered.")


def bracket_text(bracket: Bracket | None) -> Text:
    return plain(f"{bracket.label} [{bracket.first}, {bracket.last}]" if bracket else "–")


def _covered(bracket: Bracket, words: list[str]) -> Text:
    span = words[bracket.first - 1 : bracket.last]
    return symbol_text(Word(" ".join(span if len(span) <= 9 else [*span[:4], "…", *span[-3:]])))


def matches(work: Work[Inputs]) -> list[list[Pair]]:
    """Each sentence's brackets."""
    inputs, found = work.inputs, []
    for number, (words, gold, candidate) in enumerate(inputs.sentences(), 1):
        found.append(pairs := paired(gold, candidate, labelled=inputs.labelled))
        _show_match(work, number, words, pairs)
    return found


@writes
def _show_match(work: Work[Inputs], number: int, words: list[str], pairs: list[Pair]) -> None:
    inputs = work.inputs
    work.begin("List and match the brackets" + (" of sentence @n" if len(inputs.gold) > 1 else ""), weight=3, n=number)
    if not pairs:
        work.say("Neither tree has a node that counts.")
        return
    if number == 1:
        work.say(
            "Write down the first and last word under each node. Two brackets match when they have the same "
            "@what, and each can be matched only once.",
            what="label and the same span" if inputs.labelled else "span",
        )
    rows = [(_covered(p.bracket, words), *map(bracket_text, p), plain("yes" if all(p) else "no")) for p in pairs]
    tally = Tally.of(pairs)
    rows.append(tuple(map(plain, ("Total", str(tally.gold), str(tally.candidate), str(tally.matched)))))
    head = tuple(map(plain, ("Words", "Gold", "Candidate", "Match")))
    work.show(Table(head, tuple(rows), "wllc", groups=frozenset({len(pairs)})))


def counted(work: Work[Inputs]) -> Tally:
    tallies = list(map(Tally.of, work.need(matches)))
    tally = Tally(*map(sum, zip(*tallies, strict=True)))
    work.let({M: tally.matched, G: tally.gold, C: tally.candidate})
    _show_totals(work, tallies)
    return tally


@writes
def _show_totals(work: Work[Inputs], tallies: list[Tally]) -> None:
    if len(tallies) > 1:
        work.begin("Add up over the sentences")
        work.say("The counts are added before any score is taken, so a long sentence weighs more than a short one.")
    sums = dict(zip((M, G, C), zip(*tallies, strict=True), strict=True))
    work.show(Equation(side_by_side(Math.of(chain(name, total(sums[name]))) for name in (G, C, M))))
