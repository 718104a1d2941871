"""The two passes of an inside-outside solution: up the chart from the words, and down it from the root."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import groupby, starmap

from worked.kit import Fault, Setting, Work, side_by_side, writes
from worked.kit.maths import Formula, Sym, statement, value_of
from worked.kit.page import Equation, Math
from worked.topics.parsing.algorithms.chart.cyk import Chart, Span, parse
from worked.topics.parsing.algorithms.chart.forest import Forest, forest_of_parses, halves, whole_forest
from worked.topics.parsing.algorithms.chart.outside import Place, Values, outside, parents
from worked.topics.parsing.algorithms.chart.ranking import Ranking
from worked.topics.parsing.algorithms.chart.totals import inside
from worked.topics.parsing.algorithms.normal_form.conversion import Conversion, convert
from worked.topics.parsing.chart.sums import (
    MOST_SUMS_SHOWN,
    MOST_TERMS_SHOWN,
    Factor,
    Sum,
    entry_factor,
    entry_sum,
    in_working_order,
    rule_factor,
    show_in_turn,
)
from worked.topics.parsing.grammar.conversion import show_conversion
from worked.topics.parsing.grammar.inputs import SentenceInputs
from worked.topics.parsing.grammar.parts import role_of
from worked.topics.parsing.grammar.weights import WEIGHT

ALPHA, BETA = r"\alpha", r"\beta"
SAMPLES_A_STEP = 2  # of a chart with too many sums to show them all

ADDS_THE_WAYS = Setting(True)
COUNTS_THE_SISTER = Setting(True)


def _sum(over: str, *factors: str) -> Sym:
    return Sym(rf"\sum_{{{over}}} " + r"\,".join(factors))


def _inside_formula(after: str) -> Formula:
    parts = r"\beta(B, b, m)", rf"\beta(C, {after}, e)", r"P(A \to B\,C)"
    return Formula(Sym(r"\beta(A, b, e)"), _sum("m, B, C", *parts))


def _outside_formula(before: str, after: str) -> Formula:
    as_left = _sum("A, C, k", r"\alpha(A, b, k)", rf"\beta(C, {after}, k)", r"P(A \to B\,C)")
    as_right = _sum("A, C, k", r"\alpha(A, k, e)", rf"\beta(C, k, {before})", r"P(A \to C\,B)")
    return Formula(Sym(r"\alpha(B, b, e)"), as_left + as_right)


INSIDE = {"words": _inside_formula("m + 1"), "fenceposts": _inside_formula("m")}
OUTSIDE = {"words": _outside_formula("b - 1", "e + 1"), "fenceposts": _outside_formula("b", "e")}


class Inputs(SentenceInputs):
    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if not self.grammar.is_weighted:
            yield Fault("inside and outside values need probabilities; give every rule one, like [0.5]", "grammar")

    @cached_property
    def conversion(self) -> Conversion:
        return convert(self.as_read, "extended", "right")

    @cached_property
    def chart(self) -> Chart:
        return parse(self.conversion.grammar, self.words)

    @cached_property
    def in_parses(self) -> Forest:
        return forest_of_parses(self.chart)

    @property
    def root(self) -> Place:
        return self.chart.whole, self.conversion.grammar.start


def _by_length(spans: Mapping[Span, object]) -> Iterator[tuple[int, list[Span]]]:
    return ((length, sorted(same)) for length, same in groupby(spans, lambda span: span[1] - span[0]))


def _show_some(
    work: Work[Inputs], name: str, places: list[Place], values: Values, worked: Callable[[Span, str], Sum]
) -> None:
    """All of a step's entries, or a sample if the chart is very large."""
    is_large = sum(map(len, values.values())) > 2 * MOST_SUMS_SHOWN
    shown = places[:SAMPLES_A_STEP] if is_large else places
    role = role_of(work, name, idle=("inside", "sentence_probability") if name == "outside" else ())
    show_in_turn(work, starmap(worked, shown), work.inputs.chart.index.units, role)
    if others := len(places) - len(shown):
        work.say("The other @count entries are worked in the same way.", count=others)


def listed_values(work: Work[Inputs], named: Iterable[Factor]) -> Equation:
    return Equation(side_by_side(Math.of(statement(name, value_of(value), work.digits)) for name, value in named))


def _spans_of(work: Work[Inputs], length: int) -> str:
    is_all = length == len(work.inputs.words) > 1
    return "the whole sentence" if is_all else "single words" if length == 1 else f"spans of {length} words"


def inner(work: Work[Inputs]) -> Values:
    inputs, chart = work.inputs, work.inputs.chart
    if not inputs.conversion_in:
        show_conversion(work, inputs.conversion)
    is_small = chart.updates <= MOST_SUMS_SHOWN
    is_whole = is_small or not chart.accepted or work.asks_for("inside")
    forest = whole_forest(chart) if is_whole else inputs.in_parses
    work.begin("Inside: single words")
    values: Values = inside(chart, forest, work.use(WEIGHT))
    for length, spans in _by_length(forest):
        _show_inside(work, length, spans, forest, values)
    if not forest:
        work.say("No rule is left for any of the words.")
    if work.use(ADDS_THE_WAYS):
        return values
    best = Ranking(forest).lists
    return {span: {label: own[0].probability for label, own in entries.items()} for span, entries in best.items()}


@writes
def _show_inside(work: Work[Inputs], length: int, spans: list[Span], forest: Forest, values: Values) -> None:
    units = work.inputs.chart.index.units
    places = [(span, label) for span in spans for label in in_working_order(forest[span], units)]
    built = [(span, label) for span, label in places if any(halves(span, way) for way in forest[span][label])]
    work.cite(INSIDE[work.inputs.indexing])
    if length == 1:
        work.say("Over one word, the inside probability is that of the word's rule.")
        if lookups := [entry_factor(work, BETA, values, *place) for place in places if place not in built]:
            work.show(listed_values(work, lookups), role="working")
        if built:
            work.say("Unit rules then build on what the cell holds.")
    else:
        has_sum = any(len(forest[span][label]) > 1 for span, label in places)
        work.begin("Inside: @spans", 1 + len(places) // 3 + 2 * has_sum, spans=_spans_of(work, length))
        work.note_use(WEIGHT)
        if length == min(end - begin for begin, end in forest if end - begin > 1):
            work.say("Each split and each rule that joins the two halves gives one product. Empty cells are left out.")
        if has_sum:
            work.say_once("Where an entry can be built in more than one way, add the products.")
            work.use(ADDS_THE_WAYS)
    _show_some(
        work, "inside", built, values, lambda span, label: entry_sum(work, BETA, values, span, forest[span][label])
    )


def outer(work: Work[Inputs]) -> Values:
    inputs = work.inputs
    within, chart, forest = work.need(inner), inputs.chart, inputs.in_parses
    work.begin("Outside: the whole sentence")
    if not chart.accepted:
        work.say("The sentence has no parse, so there is no tree for an entry to be a part of.")
        return {}
    ones = {span: dict.fromkeys(entries, Fraction(1)) for span, entries in forest.items()}
    values = outside(chart, forest, within if work.use(COUNTS_THE_SISTER) else ones, work.use(WEIGHT))
    _show_outside(work, within, values)
    return values


@writes
def _show_outside(work: Work[Inputs], within: Values, values: Values) -> None:
    inputs = work.inputs
    above = parents(inputs.in_parses)

    def worked(span: Span, label: str) -> Sum:
        place = span, label
        at_root: list[list[Factor]] = [[]] if place == inputs.root else []
        terms = at_root + [
            [
                entry_factor(work, ALPHA, values, *use.parent),
                *(entry_factor(work, BETA, within, *sister) for sister in sisters),
                rule_factor(use.way),
            ]
            for use, sisters in above[place][: MOST_TERMS_SHOWN + 1]
        ]
        return Sum(span, label, entry_factor(work, ALPHA, values, *place), terms)

    work.say("Nothing lies outside the root, so the start symbol begins with 1. The rest follows from the top down.")
    has_added = False
    for number, (length, spans) in enumerate(_by_length(values)):
        places = [(span, label) for span in spans for label in values[span]]
        if number:
            work.begin("Outside: @spans", 1 + len(places) // 3, spans=_spans_of(work, length))
            work.note_use(COUNTS_THE_SISTER)
        if number == 1:
            work.say(
                "Multiply the parent's outside value by the sister's inside value and by the rule that joins them. "
                "An entry that is in no parse has $@alpha = 0$, and is left out.",
                alpha=Sym(ALPHA),
            )
        if not has_added and (has_added := any(len(above[place]) > 1 for place in places)):
            work.say("An entry with several possible parents gets a product from each.")
        _show_some(work, "outside", places, values, worked)
