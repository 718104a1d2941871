"""CYK parsing, with or without probabilities, and the N best trees."""

from collections.abc import Sequence
from math import inf
from typing import Any

from worked.kit import (
    PROBABILITY,
    Found,
    Goal,
    Kind,
    Mistake,
    Quantity,
    Refusal,
    Setting,
    Work,
    cell,
    formulas,
    goal,
    stated,
    text,
    writes,
    yes_or_no,
)
from worked.kit.maths import INFINITE, Formula, Number, Sym, product, total
from worked.kit.page import NO_TEXT, Blocks, Entry, Paragraph, joined, math
from worked.topics.parsing import TOPIC
from worked.topics.parsing.algorithms.chart.cyk import Span
from worked.topics.parsing.algorithms.chart.forest import whole_forest
from worked.topics.parsing.algorithms.chart.ranking import Ranking
from worked.topics.parsing.algorithms.chart.totals import inside
from worked.topics.parsing.chart.draws import SHOWING, draw, is_fit
from worked.topics.parsing.chart.filling import BY_PAIR, BY_UNIT, chart_block
from worked.topics.parsing.chart.sums import show_sums
from worked.topics.parsing.cyk import empty_string
from worked.topics.parsing.cyk.inputs import UNITS_ABOVE_WORDS, Inputs, Parsed, best_derivations, best_probabilities
from worked.topics.parsing.cyk.question import (
    IS_ACCEPTED,
    conclude,
    pose,
    wording_of_probabilities,
    wording_of_shares,
    wording_of_trees,
)
from worked.topics.parsing.cyk.steps import filled, hides_how_many, traced, tree_name, weighs
from worked.topics.parsing.grammar.inputs import pass_on_warnings, refuse_doubts_of_rejection
from worked.topics.parsing.grammar.parts import role_of
from worked.topics.parsing.grammar.weights import MISWEIGHED, WEIGHT
from worked.topics.parsing.grammar.wording import trees_block

PARSES, P_s, P_t = Sym(r"\text{parses}"), Sym("P(s)"), Sym("P(t)")
RULES_USED, ALL_TREES = Sym(r"\prod_{r \in t} P(r)"), Sym(r"\sum_t P(t)")
TREE = Formula(P_t, RULES_USED)
SENTENCE = Formula(P_s, ALL_TREES)
SHARE = Formula(Sym(r"P(t \mid s)"), P_t / P_s)
SUMS_OVER_TREES = Setting(True)
MOST_PRODUCTS_SHOWN = 20


def prepare(work: Work[Inputs]) -> None:
    inputs = work.inputs
    pass_on_warnings(work)
    if not inputs.words:
        empty_string.prepare(work)
    elif not inputs.parsed.chart.accepted:
        refuse_doubts_of_rejection(inputs.as_read, inputs.words, inputs.parsed.chart.covering)


def _needs_probabilities(work: Work[Inputs], name: str) -> None:
    if not work.inputs.grammar.is_weighted:
        raise Refusal(f"{name} needs a grammar with probabilities; add them, or take it out of find", "find")


@goal("whether the sentence is in the language")
def accepted(work: Work[Inputs]) -> Found:
    if not work.inputs.words:
        return empty_string.accepted(work)
    inputs, chart = work.inputs, work.need(filled).chart
    verdict = yes_or_no(text(IS_ACCEPTED), chart.accepted)
    where: dict[str, Any] = {"start": chart.index.grammar.start, "whole": inputs.cell_name(chart.whole)}
    if chart.accepted:
        said = text("The sentence is **accepted**: cell @whole holds the start symbol @start.", **where)
    elif chart.covering:
        held = joined(sorted(chart.covering)[:20], last=" and ")
        said = text("The sentence is **rejected**: cell @whole holds @held, but not @start.", held=held, **where)
    else:
        said = text("The sentence is **rejected**: cell @whole is empty, so @start does not cover it.", **where)
    return Found(chart.accepted, [verdict], (Paragraph(said),))


@goal("the number of parses", PARSES, is_count=True, possible=(0, inf))
def parses(work: Work[Inputs]) -> Number:
    found = work.need(filled)
    if found.chart.accepted:
        _show_count(work, found)
    return INFINITE if found.parses is None else found.parses


@writes
def _show_count(work: Work[Inputs], found: Parsed) -> None:
    chart, counts, count = found.chart, found.counts, found.parses
    work.begin("Count the parses")
    if counts is None:
        work.say("A parse uses a cycle of unit rules, and every turn round it gives one more tree, without end.")
    elif count == 1:
        work.say("Every entry under the root was built in just one way, so there is one parse.")
    else:
        work.say(
            "Let $n$ be the number of trees under an entry. Each way to build it gives the product of its parts' "
            "numbers, and the ways add up. An entry not listed has $n = 1$."
        )
        show_sums(work, "n", found.in_parses, counts, chart.index.units, counting=True)


@goal("the trees, best first", reword=wording_of_trees)
def trees(work: Work[Inputs]) -> Found:
    listed = work.need(traced)
    if not listed:
        return Found(listed, blocks=(Paragraph(text("There is no parse tree.")),))
    captions = [math(tree_name(rank, 2)) if len(listed) > 1 else NO_TEXT for rank in range(1, len(listed) + 1)]
    return Found(listed, blocks=lambda: [trees_block(zip(listed, captions, strict=True))])


def _tree_symbols(count: int, given: str = "") -> list[Sym]:
    return [Sym(f"P({tree_name(rank, count)}{given})") for rank in range(1, count + 1)]


def _for_each_tree(work: Work[Inputs], names: Sequence[Sym], values: Sequence[Number]) -> Found:
    parts = list(map(Quantity, names, values))
    if len(parts) == len(names) or not hides_how_many(work):
        return Found(values, parts)
    padded = [*parts, *(Quantity(name, 0) for name in names[len(parts) :])]
    return Found(values, padded, lambda: [stated(parts or padded[:1], work.digits)])


@goal("their probabilities", reword=wording_of_probabilities, possible=PROBABILITY)
def probabilities(work: Work[Inputs]) -> Found:
    _needs_probabilities(work, "probabilities")
    work.need(traced)
    names = _tree_symbols(work.inputs.size)
    if work.need(best_derivations):
        _show_probabilities(work, names)
    values = work.need(best_probabilities)
    return _for_each_tree(work, names, values)


@writes
def _show_probabilities(work: Work[Inputs], names: Sequence[Sym]) -> None:
    roots, helpers = work.need(best_derivations), work.inputs.conversion.helpers
    work.begin("Read off the probability" if len(roots) == 1 else "Read off the probabilities")
    work.say(
        "The start symbol's entry over the whole sentence holds the answer. As a check, multiply the probabilities of "
        "the tree's rules, here from the top down."
    )
    role = role_of(work, "probabilities", idle=("accepted", "parses", "trees", "chart", "viterbi"))
    for name, root in zip(names[:MOST_PRODUCTS_SHOWN], roots, strict=False):
        rules = [p.way.rule for p in root.walk() if p.way.rule.left not in helpers or p.way.rule.probability != 1]
        factors = product(rule.probability or 0 for rule in rules)
        work.compute(TREE, {RULES_USED: factors}, {P_t: name}, numbers_only=True, brief=True, role=role)


@goal("the probability $P(s)$ of the sentence", P_s, possible=PROBABILITY)
def sentence_probability(work: Work[Inputs]) -> Number:
    _needs_probabilities(work, "sentence_probability")
    if not work.inputs.words:
        return empty_string.probability(work)
    found = work.need(filled)
    chart = found.chart
    if not chart.accepted:
        work.because("A sentence with no parse has probability 0.")
        return 0
    listed = []
    if work.asks_for("probabilities", "shares"):
        work.need(probabilities)
        listed = work.need(best_probabilities)
    work.begin("Add up the parses", weight=2 if weighs(work) else 8)  # or else all the products are worked here
    totals = inside(chart, found.in_parses, work.use(WEIGHT))
    value = totals[chart.whole][chart.index.grammar.start]
    if not work.use(SUMS_OVER_TREES):
        return work.need(best_probabilities)[0]
    values = dict(zip(_tree_symbols(work.inputs.size), listed, strict=False))
    if sum(values.values()) == value and len(values) <= MOST_PRODUCTS_SHOWN:
        work.say("The sentence can come from any of its trees, so add their probabilities.")
        work.compute(
            SENTENCE, {ALL_TREES: total(values.values())}, {ALL_TREES: Sym(" + ".join(n.latex for n in values))}
        )
    else:
        work.say(
            r"The inside probability $\beta$ of an entry is the total for all the trees under it. Work through the "
            "entries that lie in a parse as before, but add the products instead of keeping the best. A word's entry "
            "has its rule's probability."
        )
        show_sums(work, r"\beta", found.in_parses, totals, chart.index.units, counting=False)
        work.say("The start symbol's entry over the whole sentence is the sum over all parses.")
        work.compute(SENTENCE, {ALL_TREES: value}, role="working")
    return value


@goal(r"each tree's share $P(t \mid s)$ of the sentence's probability", reword=wording_of_shares, possible=PROBABILITY)
def shares(work: Work[Inputs]) -> Found:
    _needs_probabilities(work, "shares")
    work.need(probabilities)
    whole, own = work.need(sentence_probability), work.need(best_probabilities)
    names = _tree_symbols(work.inputs.size, r" \mid s")
    if own:
        work.begin("Find each tree's share")
        work.say("Given that this sentence was said, the chance of a tree is its part of the total.")
        if not whole:
            work.say("Here every tree uses a rule of probability 0, so there is no total to take a part of.")
    values = [
        work.compute(SHARE, {P_t: value, P_s: whole}, {P_t: joint, SHARE.left: name}, role="working")
        for value, joint, name in zip(own, _tree_symbols(work.inputs.size), names, strict=False)
    ]
    return _for_each_tree(work, names, values)


def _as_chart(work: Work[Inputs], entries: dict[Span, list[Entry]]) -> Blocks:
    return (chart_block(work.inputs, entries),) if entries else (Paragraph(text("Every cell is empty.")),)


@goal("the categories in each cell of the chart")
def chart(work: Work[Inputs]) -> Found:
    labels = {span: sorted(cell.labels) for span, cell in work.need(filled).chart.cells.items()}
    data = {work.inputs.cell_key(span): own for span, own in labels.items()}
    return Found(data, blocks=lambda: _as_chart(work, {span: list(map(Entry, own)) for span, own in labels.items()}))


@goal("the best probability of each category in each cell")
def viterbi(work: Work[Inputs]) -> Found:
    _needs_probabilities(work, "viterbi")
    lists = Ranking(whole_forest(work.need(filled).chart)).lists
    best = {span: {label: own[label][0].probability for label in sorted(own)} for span, own in lists.items()}

    def shown() -> Blocks:
        entries = {span: [Entry(k, cell(p, work.digits)) for k, p in own.items()] for span, own in best.items()}
        return _as_chart(work, entries)

    return Found({work.inputs.cell_key(span): own for span, own in best.items()}, blocks=shown)


def usual(inputs: Inputs) -> Sequence[Goal[Inputs, Any]]:
    if not inputs.words:
        return [accepted, sentence_probability] if inputs.grammar.is_weighted else [accepted]
    return [accepted, trees, probabilities] if inputs.grammar.is_weighted else [accepted, trees]


def _has_units_above_words(inputs: Inputs) -> bool:
    return any(cell.units and end - begin > 1 for (begin, end), cell in inputs.parsed.chart.cells.items())


KIND = Kind(
    "cyk",
    "CYK parsing",
    TOPIC,
    Inputs,
    goals=[accepted, parses, trees, probabilities, sentence_probability, shares, chart, viterbi],
    usual=usual,
    prepare=prepare,
    pose=lambda work: pose(work) if work.inputs.words else empty_string.pose(work),
    conclude=conclude,
    in_idea={"by_pair": formulas(BY_PAIR["words"])},
    formulas=[BY_PAIR["words"], BY_UNIT, TREE, SENTENCE, SHARE],
    example="""\
grammar: |
  S -> NP VP [1]
  VP -> V NP [0.7] | VP PP [0.3]
  NP -> NP PP [0.4] | astronomers [0.1] | ears [0.18] | saw [0.04] | stars [0.18] | telescopes [0.1]
  PP -> P NP [1]
  V -> saw [1]
  P -> with [1]
sentence: astronomers saw stars with ears
""",
    draw=draw,
    is_fit=is_fit,
    showing=SHOWING,
    mistakes=[
        *MISWEIGHED,
        Mistake(
            "max-for-sum",
            SUMS_OVER_TREES,
            False,
            "Taking the best tree's probability for $P(s)$",
            "The sentence's probability is the sum over all its trees.",
            applies=lambda inputs: inputs.parsed.parses != 1,
        ),
        Mistake("joint-for-share", SHARE, P_t, "Taking $P(t)$ for the share", "A share is $P(t)$ divided by $P(s)$."),
        Mistake(
            "units-skipped",
            UNITS_ABOVE_WORDS,
            False,
            "Applying unit rules to single words only",
            "Unit rules apply in every cell.",
            applies=_has_units_above_words,
        ),
    ],
)
