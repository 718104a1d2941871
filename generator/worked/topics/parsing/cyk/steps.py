"""The stages of a CYK solution that several answers share: the chart, and the way back from it to the trees."""

from collections import defaultdict
from collections.abc import Sequence

from worked.kit import Work, writes
from worked.kit.maths import Tree
from worked.kit.page import RuleLine, Rules, Text, math, plain
from worked.topics.parsing.algorithms.chart.cyk import Chart, Span
from worked.topics.parsing.algorithms.chart.forest import size_of, whole_forest
from worked.topics.parsing.algorithms.chart.ranking import Derivation, Ranking, as_written
from worked.topics.parsing.chart.filling import MOST_WORDS_IN_FULL, Filling, chart_block, entry_name, parts_text
from worked.topics.parsing.cyk.inputs import Inputs, Parsed, best_derivations, parsed
from worked.topics.parsing.grammar.conversion import listed_names, show_conversion
from worked.topics.parsing.grammar.parts import asked_so_far, role_of
from worked.topics.parsing.grammar.weights import WEIGHT
from worked.topics.parsing.grammar.wording import trees_block

MOST_UPDATES_SHOWN = 2000  # past this, the cells that play no part are shown only if the chart is asked for
MOST_TREES_TRACED = 5


def _fills_for(work: Work[Inputs], *names: str) -> bool:
    return any(name in asked for asked in asked_so_far(work) for name in names)


def weighs(work: Work[Inputs]) -> bool:
    return work.inputs.grammar.is_weighted and _fills_for(work, "trees", "probabilities", "viterbi", "shares")


def hides_how_many(work: Work[Inputs]) -> bool:
    """Whether every tree asked for has a blank, though it may not exist: the number of blanks would be an answer."""
    return work.asks_for("accepted", "parses") and work.inputs.size <= MOST_TREES_TRACED


def tree_name(rank: int, count: int) -> str:
    return f"t_{{{rank}}}" if count > 1 else "t"


def filled(work: Work[Inputs]) -> Parsed:
    inputs = work.inputs
    if not inputs.conversion_in:
        show_conversion(work, inputs.conversion)
    _show_filling(work, found := work.need(parsed))
    return found


@writes
def _show_filling(work: Work[Inputs], found: Parsed) -> None:
    inputs = work.inputs
    chart, is_weighed = found.chart, weighs(work)
    size = inputs.size if is_weighed else 1
    is_long = chart.updates * size > MOST_UPDATES_SHOWN
    is_short = inputs.working == "short" and chart.accepted  # a rejection rests on the whole chart
    is_whole = not (is_long or is_short) or _fills_for(work, "chart", "viterbi")
    work.reserve(chart.updates * is_whole)
    roots = []
    if _fills_for(work, "trees", "probabilities", "shares"):
        found.best(inputs.size + 1)  # the page also says whether the next tree ties, and one ranking serves both
        roots = work.need(best_derivations)
    if is_whole:
        forest = whole_forest(chart)
        work.reserve(size_of(forest) * size // 2)
        ranking = Ranking(forest, size, as_written if is_weighed else lambda _: None)
        tried = {span: ranking.candidates(span) for span in forest}
    else:
        tried = _parts_of(roots or found.best(1), is_weighed)
        _say_narrowed(work, chart, len(roots))
    best = {(part.span, part.way.rule.left) for root in roots[:1] or found.best(1) for part in root.walk()}
    filling = Filling(work, tried, size, is_weighed, is_whole, best)
    filling.fill(by_column=inputs.fill == "column")
    if filling.entries:
        work.begin("Set out the finished chart" if is_whole else "Set the entries in the chart")
        if is_weighed:
            work.note_use(WEIGHT)
        work.say(_legend(work, filling))
        role = role_of(work, "viterbi" if is_weighed else "chart")
        work.show(chart_block(inputs, filling.entries, filling.moves), role=role)


def _parts_of(roots: Sequence[Derivation], is_weighed: bool) -> dict[Span, list[Derivation]]:
    """The candidates that these trees are made of, each after those that it is built from."""
    parts = sorted({part for root in roots for part in root.walk()}, key=lambda part: part.order)
    tried: dict[Span, dict[object, Derivation]] = defaultdict(dict)
    for part in parts:
        tried[part.span].setdefault(part if is_weighed else part.way, part)
    return {span: list(own.values()) for span, own in tried.items()}


def _say_narrowed(work: Work[Inputs], chart: Chart, trees: int) -> None:
    if not chart.accepted:
        work.begin("Fill the chart")
        outcome = "None of them puts the start symbol over all the words."
    else:
        work.begin("Narrow the chart", weight=0)
        built = "one parse" if not trees else "the tree found" if trees == 1 else "the trees found"
        outcome = f"The steps show only those that build {built}."
    work.say("The whole chart takes @count updates. " + outcome, count=f"{chart.updates:,}")


def _legend(work: Work[Inputs], filling: Filling) -> Text:
    pointer = (
        "$(m, B, C, i, j)$ gives the split, the two halves and their ranks"
        if filling.is_ranked
        else "$(m, B, C)$ gives the split and the two halves"
    )
    sentences = [f"Each entry has {('its probability and ' if filling.weighs else '')}a back-pointer: {pointer}."]
    if any(one.way.rule.is_unit for own in filling.tried.values() for one in own):
        sentences.append("One without a split is a unit rule.")
    if filling.best:
        sentences.append(f"The entries of {'the best' if filling.weighs else 'one'} tree are in bold.")
    return work.text(" ".join(sentences))


def traced(work: Work[Inputs]) -> list[Tree]:
    inputs = work.inputs
    work.need(filled)
    roots, conversion = work.need(best_derivations), inputs.conversion
    trees = [root.tree(conversion.helpers, inputs.as_read.start) for root in roots]
    if roots:
        _show_trace(work, roots)
    return trees


@writes
def _show_trace(work: Work[Inputs], roots: list[Derivation]) -> None:
    inputs, conversion = work.inputs, work.inputs.conversion
    work.begin("Trace back to the tree" + ("s" if roots[1:] else ""), weight=2 if work.asks_for("trees") else 0)
    if weighs(work):
        work.note_use(WEIGHT)  # the probabilities choose the pointers
    work.say(
        "Follow the back-pointers from @root: replace each entry by its parts, down to the words. "
        "This gives the tree @name:",
        root=entry_name(inputs, roots[0]),
        name=math(tree_name(1, inputs.size if weighs(work) else len(roots))),
    )
    in_first = {(part.span, part.way) for part in roots[0].walk()}
    for rank, root in enumerate(roots[:MOST_TREES_TRACED], 1):
        parts = [part for part in root.walk() if (part.parts if rank == 1 else (part.span, part.way) not in in_first)]
        if rank > 1:
            work.say("The tree @name differs from the first in these choices:", name=math(tree_name(rank, 2)))
        work.show(Rules(tuple(_pointer(inputs, part) for part in parts or [root])), role="working")
    helpers = dict.fromkeys(
        p.way.rule.left for root in roots for p in root.walk() if p.way.rule.left in conversion.helpers
    )
    if helpers:
        _take_out_helpers(work, roots, list(helpers))
    if conversion.changes_trees:
        work.conclude("Removing empty or unit rules reshapes trees, so the answer is for the converted grammar.")


def _pointer(inputs: Inputs, derivation: Derivation) -> RuleLine:
    return RuleLine(plain(entry_name(inputs, derivation)), parts_text(inputs, derivation))


def _take_out_helpers(work: Work[Inputs], roots: list[Derivation], helpers: list[str]) -> None:
    conversion = work.inputs.conversion
    work.begin("Take out the helper symbols", weight=0)
    if work.asks_for("trees"):
        work.accept("A tree that keeps its helper symbols is right too.")
    if inner := [name for name in helpers if name != conversion.grammar.start]:
        work.say(
            "The conversion brought in @names. Delete each such node and attach its children to its parent.",
            names=listed_names(inner),
        )
    if len(inner) < len(helpers):
        work.say("The root @new gives way to the old start symbol.", new=conversion.grammar.start)
    root = next(root for root in roots if any(part.way.rule.left in helpers for part in root.walk()))
    after = root.tree(conversion.helpers, work.inputs.as_read.start)
    both = [(root.tree(), plain("As the chart has it")), (after, plain("Without helpers"))]
    work.show(trees_block(both if len(work.inputs.words) <= MOST_WORDS_IN_FULL else both[:1]), role="working")
