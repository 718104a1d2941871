"""The question of a CYK problem, and what is said of its answer."""

from itertools import groupby

from worked.kit import Work, roughly, some_of
from worked.kit.page import Equation, Math, Text, plain
from worked.topics.parsing.algorithms.chart.totals import inside
from worked.topics.parsing.chart.filling import MOST_WORDS_IN_A_GRID, MOST_WORDS_IN_FULL, chart_block
from worked.topics.parsing.chart.given import pose_parse
from worked.topics.parsing.cyk.inputs import Inputs, best_derivations
from worked.topics.parsing.cyk.steps import (
    MOST_TREES_TRACED,
    MOST_UPDATES_SHOWN,
    hides_how_many,
    traced,
    weighs,
)

IS_ACCEPTED = "Is the sentence in the language?"


def _trees(work: Work[Inputs]) -> str:
    inputs = work.inputs
    size, owner = inputs.size, "its" if work.asks_for("accepted") else "the sentence's"
    if inputs.grammar.is_weighted:
        return f"{owner} most probable parse tree" if size == 1 else f"{owner} {size} most probable parse trees"
    if size == 1:
        return "a parse tree"
    count = inputs.parsed.parses
    return f"{owner} parse trees" + (f" (any {size}, if there are more)" if count is None or count > size else "")


def wording_of_trees(work: Work[Inputs]) -> Text:
    return plain(_trees(work))


def wording_of_probabilities(work: Work[Inputs]) -> Text:
    one = work.inputs.size == 1
    if work.asks_for("trees"):
        return plain("that tree's probability" if one else "their probabilities")
    return plain("the probability of " if one else "the probabilities of ") + _trees(work)


def wording_of_shares(work: Work[Inputs]) -> Text:
    size = work.inputs.size
    trees = "the most probable tree" if size == 1 else f"each of the {size} most probable trees"
    return work.text(r"the probability $P(t \mid s)$ of @trees, given the sentence", trees=trees)


def _instruct(work: Work[Inputs]) -> None:
    work.instruct("accepted", IS_ACCEPTED)
    work.instruct("parses", "How many parses does the sentence have?")
    work.instruct("chart", "Show the categories in each cell of the chart.")
    if work.asks_for("trees"):
        order = f"{IS_ACCEPTED} If so, draw" if work.asks_for("accepted") else "Draw"
        values = " and give its probability" if work.inputs.size == 1 else " and give their probabilities"
        values = values if work.asks_for("probabilities") else ""
        work.instruct("accepted trees probabilities", f"{order} {_trees(work)}{values}.")


def pose(work: Work[Inputs]) -> None:
    inputs = work.inputs
    order = "Parse the sentence “*@sentence*” with the CYK algorithm"
    pose_parse(work, order, "CYK", names_cells=work.asks_for("chart", "viterbi"), side=inputs.binarize)
    _instruct(work)
    if inputs.conversion.changes_trees and work.asks_for("parses", "trees", "probabilities", "shares"):
        work.assume("Parse trees are those of the converted grammar.")
    if inputs.size > 1 and work.asks_for("probabilities", "shares") and hides_how_many(work):
        work.assume("A tree that does not exist has probability 0.")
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
        if count != len(roots) and work.asks_for("trees"):
            work.accept("Any other parse tree of the sentence is right too.")
        return
    if count and chart.updates <= MOST_UPDATES_SHOWN and not work.asks_for("shares", "sentence_probability"):
        whole = inside(chart, found.in_parses)[chart.whole][start]
        if whole:
            work.conclude(
                "Their probabilities add up to $P(s) = @whole$, and the best tree's share of that is @share.",
                whole=whole,
                share=roughly(roots[0].probability / whole, work.digits),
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
        if work.asks_for("trees"):
            work.accept("Trees that tie may come in any order.")
    if len(ranked) > len(roots) and ranked[-1].probability == roots[-1].probability:
        shown = "this one" if len(roots) == 1 else "the last one shown"
        work.conclude("Another tree ties with @shown; the chart keeps the one that it finds first.", shown=shown)
        if work.asks_for("trees"):
            other = ranked[-1].tree(inputs.conversion.helpers, inputs.as_read.start)
            example = f", such as {other}" if len(inputs.words) <= MOST_WORDS_IN_FULL else ""
            work.accept("Any tree of the same probability is right too@example.", example=example)
