"""PARSEVAL's question, and the brackets listed and matched."""

from typing import NamedTuple

from worked.kit import Refusal, Work, side_by_side, writes
from worked.kit.maths import Sym, chain, total
from worked.kit.page import Equation, Math, Table, Text, Verbatim, plain
from worked.topics.parsing.algorithms.grammar.rules import Word
from worked.topics.parsing.grammar.wording import is_drawable, symbol_text, trees_block
from worked.topics.treebanks.algorithms.brackets import Bracket, Pair, paired, punctuation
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
        work.ask("A parser's candidate tree is scored against the gold tree with PARSEVAL.")
    else:
        work.ask(
            "A parser's candidate trees for @n sentences are scored against the gold trees with PARSEVAL.", n=sentences
        )
    work.instruct("crossing_brackets", "How many candidate brackets cross a gold bracket?")
    for number, (gold, candidate) in enumerate(zip(inputs.gold, inputs.candidate, strict=True), 1):
        which = f", sentence {number}:" if sentences > 1 else ":"
        parsed = "(no tree was found)" if candidate == NO_PARSE else str(candidate)
        work.given("Gold" + which, Verbatim((str(gold),)), "Candidate" + which, Verbatim((parsed,)))
    # Neither the root nor a node over one word can cross another, whatever its label.
    if work.asks_for("precision", "recall", "f1"):
        work.assume("Brackets match on label and span." if inputs.labelled else "Brackets match on span alone.")
        work.assume("The root counts." if inputs.count_root else "The root does not count.")
        work.assume(
            "A node directly over one word, such as a tag, @counts.",
            counts="counts" if inputs.count_tags else "does not count",
        )
        if sentences > 1:
            work.assume("Add up the brackets of all the sentences before taking a score.")
    if any(map(punctuation, inputs.gold)):
        work.assume(
            "Punctuation marks " + ("are taken out first." if inputs.punctuation == "drop" else "count as words.")
        )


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
    if len(found) == 1:
        _show_totals(work, [Tally.of(found[0])])
    return found


@writes
def _show_match(work: Work[Inputs], number: int, words: list[str], pairs: list[Pair]) -> None:
    inputs = work.inputs
    work.begin(
        "Match sentence @n's brackets" if len(inputs.gold) > 1 else "List and match the brackets", weight=3, n=number
    )
    trees = {"Gold": inputs.gold[number - 1], "Candidate": inputs.candidate[number - 1]}
    if drawn := [(tree, plain(name)) for name, tree in trees.items() if tree != NO_PARSE and is_drawable(tree)]:
        work.show(trees_block(drawn), role="teaching")
    if trees["Candidate"] == NO_PARSE:
        work.say("The parser found no tree for this sentence. Its gold brackets still count.")
    if not pairs:
        work.say("Neither tree has a node that counts.")
        return
    if number == 1:
        work.say(
            "Number the words from 1, and write down the first and last under each node. Two brackets match when "
            "they have the same @what, and each can be matched only once.",
            what="label and the same span" if inputs.labelled else "span",
        )
    rows = [(_covered(p.bracket, words), *map(bracket_text, p), plain("yes" if all(p) else "no")) for p in pairs]
    tally = Tally.of(pairs)
    rows.append(tuple(map(plain, ("Total", str(tally.gold), str(tally.candidate), str(tally.matched)))))
    head = tuple(map(plain, ("Words", "Gold", "Candidate", "Match")))
    work.show(Table(head, tuple(rows), "wllc", groups=frozenset({len(pairs)})), role="working")


def counted(work: Work[Inputs]) -> Tally:
    tallies = list(map(Tally.of, work.need(matches)))
    tally = Tally(*map(sum, zip(*tallies, strict=True)))
    work.let({M: tally.matched, G: tally.gold, C: tally.candidate})
    if len(tallies) > 1:
        work.begin("Add up over the sentences")
        work.say("The counts are added before any score is taken, so a long sentence weighs more than a short one.")
        _show_totals(work, tallies)
    return tally


@writes
def _show_totals(work: Work[Inputs], tallies: list[Tally]) -> None:
    sums = dict(zip((M, G, C), zip(*tallies, strict=True), strict=True))
    work.show(Equation(side_by_side(Math.of(chain(name, total(sums[name]))) for name in (G, C, M))))
