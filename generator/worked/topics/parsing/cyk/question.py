"""The question of a CYK problem, and what is said of its answer."""

from itertools import groupby

from worked.kit import Work, some_of
from worked.kit.page import Equation, Math, Text, plain
from worked.topics.parsing.algorithms.chart.totals import inside
from worked.topics.parsing.chart.filling import MOST_WORDS_IN_A_GRID, chart_block
from worked.topics.parsing.chart.given import give_sentence_and_grammar
from worked.topics.parsing.cyk.inputs import Inputs, best_derivations
from worked.topics.parsing.cyk.steps import (
    MOST_TREES_TRACED,
    MOST_UPDATES_SHOWN,
    hides_how_many,
    traced,
    weighs,
)


def wording_of_trees(work: Work[Inputs]) -> Text:
    size = work.inputs.size
    if work.inputs.grammar.is_weighted:
        return plain("its most probable tree" if size == 1 else f"its {size} most probable trees")
    return plain("a parse tree" if size == 1 else f"its parse trees (up to {size})")


def wording_of_probabilities(work: Work[Inputs]) -> Text:
    one = work.inputs.size == 1
    if work.asks_for("trees"):
        return plain("that tree's probability" if one else "their probabilities")
    return plain("the probability of " if one else "the probabilities of ") + wording_of_trees(work)


def pose(work: Work[Inputs]) -> None:
    inputs = work.inputs
    work.ask("Parse the sentence “*@sentence*” with the CYK algorithm.", sentence=" ".join(inputs.words))
    give_sentence_and_grammar(work, inputs.conversion, inputs.binarize)
    if weighs(work):
        units = " Unit rules come last in a cell, and are applied to its entries from the most probable down."
        work.given(
            "If two candidates tie, the one found first stays ahead: the earlier split, then the earlier rule."
            + (units if any(rule.is_unit for rule in inputs.conversion.grammar.rules) else "")
        )
    if inputs.size > 1 and work.asks_for("probabilities", "shares") and hides_how_many(work):
        work.given("A tree that does not exist has probability 0.")
    if len(inputs.words) <= MOST_WORDS_IN_A_GRID:
        work.leave(chart_block(inputs, {}))
    _give_reason(work)


def _give_reason(work: Work[Inputs]) -> None:
    inputs = work.inputs
    right = "m + 1" if inputs.indexing == "words" else "m"
    if not weighs(work):
        pieces = [
            r"A \in [b, e]",
            r"\quad \text{if } A \to B\,C,",
            r"\quad B \in [b, m]",
            rf"\quad \text{{and }} C \in [{right}, e]",
        ]
        work.because(Equation(Math.of(*pieces)))
        work.because(
            "A tree over a span is two smaller trees side by side, so short spans are settled before long ones."
        )
    elif inputs.size == 1:
        work.because(
            r"$\pi[b, e, A]$ is the probability of the best $A$ over a span: the greatest val of any split $m$ "
            "and rule. The best tree is made of best subtrees, so a cell need keep only one entry for each category."
        )
    else:
        work.because(
            r"Each entry $\pi[b, e, A]$ is a list of the @n best values, in order. A candidate joins the $i$-th of "
            r"one half to the $j$-th of the other. It can reach the list only if $i \times j \le @n$, so no other "
            "is tried.",
            n=inputs.size,
        )


def conclude(work: Work[Inputs]) -> None:
    inputs = work.inputs
    found, chart = inputs.parsed, inputs.parsed.chart
    if not (chart.accepted and work.has(traced)):
        if inputs.conversion.changes_trees and work.asks_for("parses"):
            work.conclude("Removing empty or unit rules can merge trees, so the count is the converted grammar's.")
        return
    roots, start = work.need(best_derivations), chart.index.grammar.start
    count = found.parses
    if count == 1:
        if inputs.conversion.changes_trees:  # the grammar as written may have more
            work.conclude("That grammar has no other parse of the sentence.")
        else:
            work.conclude("This is the only parse, so the sentence is unambiguous.")
        return
    listed = (
        "" if count == len(roots) or weighs(work) else f", of which {len(roots)} are shown" if len(roots) > 1 else ""
    )
    work.conclude(
        "The sentence is ambiguous: it has @count parses@listed.", count=count or "infinitely many", listed=listed
    )
    if not weighs(work):
        return
    if count and chart.updates <= MOST_UPDATES_SHOWN and not work.asks_for("shares", "sentence_probability"):
        whole = inside(chart, found.in_parses)[chart.whole][start]
        if whole:
            work.conclude(
                "Together they have $P(s) = @whole$, and the best tree's share of that is @share.",
                whole=whole,
                share=roots[0].probability / whole,
            )
    # One more tree than was asked for shows whether the last one was chosen by a tie.
    ranked = found.best(inputs.size + 1)
    runs = (list(run) for _, run in groupby(range(1, len(roots) + 1), lambda rank: roots[rank - 1].probability))
    if tied := [f"{run[0]} {'and' if len(run) == 2 else 'to'} {run[-1]}" for run in runs if len(run) > 1]:
        work.conclude(
            "Trees @first tie@others, and stand in the order in which they were found.",
            first=tied[0],
            others=f", as do {', '.join(some_of(tied[1:], MOST_TREES_TRACED - 1))}" if len(tied) > 1 else "",
        )
    if len(ranked) > len(roots) and ranked[-1].probability == roots[-1].probability:
        work.conclude("Another tree ties with the last one shown; the one found first was kept.")
