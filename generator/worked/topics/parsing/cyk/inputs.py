"""What a CYK problem states, and the engine's results for it."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from worked.kit import Setting, Work, choice, up_to
from worked.topics.parsing.algorithms.chart.cyk import Chart, Span, parse
from worked.topics.parsing.algorithms.chart.forest import Forest, forest_of_parses
from worked.topics.parsing.algorithms.chart.ranking import Derivation, Ranking
from worked.topics.parsing.algorithms.chart.shortlist import shortlist
from worked.topics.parsing.algorithms.chart.totals import parse_counts
from worked.topics.parsing.algorithms.normal_form.conversion import Conversion, convert
from worked.topics.parsing.grammar.inputs import FormName, SentenceInputs, SideName
from worked.topics.parsing.grammar.weights import WEIGHT

MOST_TREES = 1000

UNITS_ABOVE_WORDS = Setting(True)


class Inputs(SentenceInputs):
    n_best: Annotated[int, up_to(MOST_TREES)] | None = Field(
        None, description="how many trees to give: 1 with probabilities, and 5 without"
    )
    form: FormName = Field("extended", description="the normal form that the grammar is put into first")
    binarize: SideName = Field("right", description="which end of a long rule the helper symbols stand for")
    fill: Annotated[Literal["span", "column"], choice({"spans": "span", "columns": "column"})] = Field(
        "span", description="fill the chart by the length of the span, or a word's column at a time"
    )
    working: Annotated[Literal["full", "short"], choice()] = Field(
        "full", description="every candidate that is tried, or only those that build the trees found"
    )

    def idle(self) -> Mapping[str, str]:
        return self.idle_binarize()

    @property
    def size(self) -> int:
        return self.n_best or (1 if self.grammar.is_weighted else 5)

    @cached_property
    def conversion(self) -> Conversion:
        return convert(self.as_read, self.form, self.binarize)

    @cached_property
    def parsed(self) -> "Parsed":
        """Kept, since the solution is run again for each mistake."""
        return Parsed(parse(self.conversion.grammar, self.words))


class Parsed:
    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self._rankings: dict[int, Ranking] = {}

    @cached_property
    def in_parses(self) -> Forest:
        return forest_of_parses(self.chart)

    @cached_property
    def counts(self) -> dict[Span, dict[str, int]] | None:
        return parse_counts(self.chart, self.in_parses)

    @property
    def parses(self) -> int | None:
        """None if there is no end of them."""
        if self.counts is None:
            return None
        return self.counts[self.chart.whole][self.chart.index.grammar.start] if self.chart.accepted else 0

    def best(self, size: int) -> list[Derivation]:
        chart = self.chart
        if not chart.accepted:
            return []
        if (enough := max([size, *self._rankings])) not in self._rankings:
            self._rankings[size] = Ranking(forest_of_parses(chart, shortlist(chart, size)), size)
        return self._rankings[enough].lists[chart.whole][chart.index.grammar.start][:size]


def parsed(work: Work[Inputs]) -> Parsed:
    inputs = work.inputs
    if work.use(UNITS_ABOVE_WORDS):
        return inputs.parsed
    return Parsed(parse(inputs.conversion.grammar, inputs.words, units_above_words=False))


def best_derivations(work: Work[Inputs]) -> list[Derivation]:
    return work.need(parsed).best(work.inputs.size)


def best_probabilities(work: Work[Inputs]) -> list[Fraction]:
    roots, weight = work.need(best_derivations), work.use(WEIGHT)
    return [root.probability if weight is WEIGHT.right else root.weighed(weight) for root in roots]
