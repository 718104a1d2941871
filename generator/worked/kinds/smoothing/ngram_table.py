"""A model's counts, probabilities and adjusted counts, as tables of histories by words."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import Any

from pydantic import Field

from worked.document.blocks import Blocks, Paragraph, Table
from worked.document.inline import Text, math, plain
from worked.engines.corpus import END, START, Event, Gram
from worked.engines.smoothing import ADD_K, RELATIVE, Estimate, P, c_h, c_hw, k
from worked.errors import Refusal, quoted
from worked.kinds.smoothing import TOPIC
from worked.kinds.smoothing.model_chart import show_mass
from worked.kinds.smoothing.model_counting import set_up
from worked.kinds.smoothing.model_draws import has_unseen, scene_for
from worked.kinds.smoothing.model_fields import WordList
from worked.kinds.smoothing.model_givens import MOST_COLUMNS, grid_head, pose_model, prepare
from worked.kinds.smoothing.model_inputs import ModelInputs, each
from worked.kinds.smoothing.model_mistakes import MISTAKES, only_where
from worked.kinds.smoothing.model_notation import letter, listing, measure, of_event, of_words, phrase, value, word_list
from worked.kinds.smoothing.model_steps import conclude_on_scores, estimates_of, say_unknown, show_working
from worked.kit import Draw, Found, Goal, Kind, Lines, Quantity, Work, cell, formulas, goal, text
from worked.maths.expressions import Formula, Sym, as_fraction, expression, leaves
from worked.maths.latex import latex
from worked.maths.numbers import UNDEFINED, Value, is_short, value_of

MOST_CELLS, MOST_LISTED, MOST_MARKED, MOST_BY_DEFAULT = 10_000, 200, 36, 30
ADJUSTED = Formula(Sym(r"c^*(h\,w)"), P * c_h)
ADJUSTED_UNIGRAM = Formula(Sym("c^*(w)"), Sym("P(w)") * Sym("N"))

Cells = Mapping[Event, Value]


class Inputs(ModelInputs):
    words: WordList | None = Field(None, description="the table's columns, and its rows too; by default all words")
    histories: Lines | None = Field(None, description="the rows, if they are not to be made from words")

    @cached_property
    def listed(self) -> Gram:
        if self.words is not None:
            return tuple(dict.fromkeys(self.tokeniser.words(" ".join(self.words))))
        if len(self.source.words) > MOST_BY_DEFAULT:
            raise Refusal(f"the model has {len(self.source.words):,} words; choose some with words: [a, b]", "words")
        start = [START] * (self.n > 1 and bool(self.source.row((START,) * (self.n - 1))))
        return (*start, *self.source.words, *[END] * bool(self.source.ends))

    @cached_property
    def columns(self) -> list[str]:
        return [word for word in self.listed if word != START or START in self.vocabulary]

    @cached_property
    def rows(self) -> list[Gram]:
        """Above bigrams, only the histories that occur, since most do not."""
        if self.histories is not None:
            return list(dict.fromkeys(map(self.tokeniser.words, self.histories)))
        words = [word for word in self.listed if word != END]
        if self.n <= 2:
            return list(product(words, repeat=self.n - 1))
        rows: list[Gram] = [(word,) for word in words]
        for _ in range(self.n - 2):
            longer = ((word, *row) for row in rows for word in words)
            rows = [row for row in longer if self.source.row(row) or not self.corpus][:MOST_CELLS]
        return sorted((row for row in rows if self.source.row(row)), key=lambda row: [*map(words.index, row)])

    @cached_property
    def cells(self) -> dict[Event, Event]:
        """Each as it is labelled, and as the model sees it."""
        if len(self.columns) > MOST_LISTED or len(self.rows) * len(self.columns) > MOST_CELLS:
            raise Refusal(
                f"the table is past the limit of {MOST_CELLS:,} cells or {MOST_LISTED} words; list fewer words", "words"
            )
        if not (self.rows and self.columns):
            raise Refusal("these words make no row and column; list more words, or state histories", "words")
        if wrong := [row for row in self.rows if len(row) != self.n - 1]:
            raise Refusal(f"{quoted(' '.join(wrong[0]))} is no history of order {self.n}; check both", "histories")
        typed = [Event(row, word) for row in self.rows for word in self.columns]
        return each(lambda events: {event: self.seen_as(event) for event in events}, {("words",): typed})[0]

    def asked_words(self) -> Iterable[str]:
        return (*self.listed, *(word for row in self.rows for word in row))

    def asked_events(self) -> Iterable[Event]:
        return self.cells.values()


def pose(work: Work[Inputs]) -> None:
    inputs = work.inputs
    pose_model(work)
    columns, rows = word_list(inputs.columns, 40), listing([*map(phrase, inputs.rows)], 40)
    if inputs.n == 1:
        work.given("A table has a column for each of @columns.", columns=columns)
    elif inputs.rows == [(word,) for word in inputs.columns]:
        work.given("A table has a row (the history) and a column (the next word) for each of @all.", all=columns)
    else:
        work.given("A table's rows are the histories @rows; its columns are @columns.", rows=rows, columns=columns)


def _tables(
    inputs: Inputs, entry: Callable[[Event], Text], caption: str = "", *, totals: bool = False
) -> Iterator[Table]:
    """A wide table is cut into several."""
    pieces = -(-len(inputs.columns) // MOST_COLUMNS)
    width = -(-len(inputs.columns) // pieces)
    for first in range(0, len(inputs.columns), width):
        columns = inputs.columns[first : first + width]
        head, body = grid_head(columns), [(phrase(h), *(entry(Event(h, w)) for w in columns)) for h in inputs.rows]
        if totals and columns[-1] == inputs.columns[-1]:
            sizes = (inputs.model.counts.total(inputs.context(history)) for history in inputs.rows)
            head = (*head, math(c_h.latex if inputs.n > 1 else "N"))
            body = [(*row, cell(size)) for row, size in zip(body, sizes, strict=True)]
        skip = int(inputs.n == 1)
        align = ("l" + "r" * (len(head) - 1))[skip:]
        yield Table(head[skip:], tuple(row[skip:] for row in body), align, text("" if first else caption))


def _found(
    work: Work[Inputs], cells: Cells, name: Callable[[Event], Sym], caption: str, *, is_count: bool = False
) -> Found:
    inputs = work.inputs
    data = {" ".join(h): {word: cells[Event(h, word)] for word in inputs.columns} for h in inputs.rows}
    parts = [Quantity(name(event), number, is_count) for event, number in cells.items()] if is_small(inputs) else []
    blocks = _tables(inputs, lambda event: cell(cells[event], work.digits), caption) if work.explains else ()
    return Found(data, parts, tuple(blocks))


def is_small(inputs: ModelInputs) -> bool:
    return isinstance(inputs, Inputs) and len(inputs.cells) <= MOST_MARKED


def counted(work: Work[Inputs]) -> Cells:
    inputs = work.inputs
    if inputs.probabilities:
        raise Refusal("probabilities do not show the counts; give a corpus or counts, or find: probabilities", "find")
    cells = {typed: value_of(inputs.source.row(h).get(word, 0)) for typed, (h, word) in inputs.cells.items()}
    work.need(set_up)
    if work.explains:
        work.begin("Count the n-grams" if inputs.corpus else "Lay out the counts", weight=2 if inputs.corpus else 0)
        say_unknown(work)
        if inputs.n > 1:
            work.say("A cell counts the row's history followed by the column's word. The total $c(h)$ counts every "
                     "word that follows the history, in the table or not.")  # fmt: skip
        work.show(*_tables(inputs, lambda event: cell(cells[event]), totals=True))
    return cells


@goal("the table of counts")
def counts(work: Work[Inputs]) -> Found:
    if len(work.asked) == 1:
        work.because("An n-gram's count is the number of places where its words stand together, in that order.")
    return _found(work, work.need(counted), lambda event: of_words("c", event.gram), "Counts", is_count=True)


def _samples(inputs: Inputs) -> list[Event]:
    """The cells that are worked in full: the one with the highest count, and an unseen one beside it."""
    count = {typed: inputs.source.row(h).get(word, 0) for typed, (h, word) in inputs.cells.items()}
    top = max(count, key=count.__getitem__)
    return [top, *[event for event in count if event.history == top.history and event != top and not count[event]][:1]]


def estimated(work: Work[Inputs]) -> dict[Event, Estimate]:
    inputs = work.inputs
    if not inputs.probabilities:
        work.need(counted)
    estimates = dict(zip(inputs.cells, estimates_of(work, inputs.cells.values()), strict=True))
    show_working(work, [estimates[event] for event in _samples(inputs)], has_rows=True)
    if work.explains:
        work.begin("Fill in the table", weight=2)
        work.say("Every other cell is found in the same way.")
        work.show(*_tables(inputs, lambda event: _as_met(work, estimates[event])))
    return estimates


def _as_met(work: Work[Inputs], estimate: Estimate) -> Text:
    """A fraction over its row's total, so that the pattern shows."""
    top, bottom = estimate.terms.get(c_hw), estimate.terms.get(c_h)
    if estimate.formula in (RELATIVE, ADD_K) and isinstance(top, int) and isinstance(bottom, int) and bottom:
        method = work.inputs.model.method
        added = method.k if estimate.formula is ADD_K else 0
        if top + added:
            return text("@top/@bottom", top=cell(top + added), bottom=cell(bottom + added * method.V))
    number = value(estimate)
    return (
        math(latex(expression(number), work.digits))
        if number.is_Rational and is_short(number.p, number.q)
        else cell(number, work.digits)
    )


@goal("the table of probabilities", reword=lambda work: plain(f"the table of {measure(work.inputs, plural=True)}"))
def probabilities(work: Work[Inputs]) -> Found:
    inputs = work.inputs
    cells = {event: value(estimate) for event, estimate in work.need(estimated).items()}
    if work.asked[-1] is probabilities:
        show_mass(work, [*inputs.cells.values()])
    return _found(work, cells, lambda e: of_event(letter(inputs), e), measure(inputs, plural=True).capitalize())


def rescaled(work: Work[Inputs]) -> Cells:
    inputs = work.inputs
    work.need(counted)
    estimates, samples = work.need(estimated), _samples(inputs)
    work.because("An adjusted count is the count that would give the smoothed estimate without any smoothing.")
    work.begin("Turn them back into counts", weight=2)
    work.say("Multiply each cell by its row's total. For example:")
    cells = {}
    for event, estimate in estimates.items():
        size = inputs.model.counts.total(estimate.event.history)
        cells[event] = UNDEFINED if estimate.value is None else value_of(estimate.value * size)
    formula = ADJUSTED if inputs.n > 1 else ADJUSTED_UNIGRAM
    chance, total = (leaf for leaf in leaves(formula.right) if isinstance(leaf, Sym))
    for event in samples if work.explains else ():
        seen = inputs.cells[event]
        names = {formula.left: of_words("c^*", seen.gram), chance: of_event(letter(inputs), seen)}
        names |= {total: of_words("c", seen.history)} if seen.history else {}
        number = value(estimates[event])
        factor = as_fraction(number) if number.is_Rational and is_short(number.p, number.q) else number
        work.compute(formula, {chance: factor, total: inputs.model.counts.total(seen.history)}, names)
    return cells


@goal("the table of adjusted counts")
def adjusted_counts(work: Work[Inputs]) -> Found:
    cells = work.need(rescaled)
    if work.asked[-1] is adjusted_counts:
        show_mass(work, [*work.inputs.cells.values()])
    return _found(work, cells, lambda event: of_words("c^*", event.gram), "Adjusted counts")


def usual(inputs: Inputs) -> Sequence[Goal[Inputs, Any]]:
    is_smoothed = inputs.smoothing not in ("none", "stupid-backoff") and not inputs.probabilities
    return [*[counts] * bool(inputs.corpus), probabilities, *[adjusted_counts] * is_smoothed]


def conclude(work: Work[Inputs]) -> None:
    if work.inputs.probabilities:
        return
    before = work.need(counted)
    if zeros := sum(not count for count in before.values()):
        is_filled = work.has(estimated) and all(estimate.value for estimate in work.need(estimated).values())
        ending = ", but smoothing leaves none empty." if is_filled else "."
        work.conclude("The count is 0 in @zeros of the @all cells" + ending, zeros=zeros, all=len(before))
    if work.has(rescaled):
        top = _samples(work.inputs)[0]
        if (after := work.need(rescaled)[top]) is not UNDEFINED and after < before[top]:
            work.conclude(
                "The count of @gram falls from @a to @b.", gram=phrase(top.gram), a=int(before[top]), b=after.evalf(20)
            )
    conclude_on_scores(work)


def idea() -> Blocks:
    return (
        Paragraph(
            text(
                "A whole model can be laid out as a table, with a row for each history $h$ and a column for each "
                "next word $w$. Each row is a distribution of its own. Most cells of the table of counts are 0, and "
                "smoothing fills them at the cost of the others."
            )
        ),
        formulas(ADD_K, ADJUSTED, constants={k: 1}),
        Paragraph(
            text(
                "To see that cost, multiply each smoothed probability by its row's total. The **adjusted count** "
                "$c^*$ that results can be set beside the count that was seen."
            )
        ),
    )


def draw(given: Draw) -> dict[str, Any]:
    if not (scene := scene_for(given, "words", smoothed=True)):
        return {}
    sentence = list(dict.fromkeys(scene.sentence(0)))
    if "sentence-markers" in given.showing:
        return scene.drawn | {"words": [START, *sentence[:1], *sentence[1:][-1:], END]}
    first = given.rng.randint(0, max(len(sentence) - 3, 0))
    return scene.drawn | {"words": sentence[first : first + 3]}


def _is_halved(work: Work[Inputs]) -> bool:
    after = work.need(rescaled)
    return any(count > 1 and 2 * after[event] <= count for event, count in work.need(counted).items())


KIND = Kind(
    "ngram-table",
    "Tables of counts and probabilities",
    TOPIC,
    Inputs,
    goals=[counts, probabilities, adjusted_counts],
    usual=usual,
    prepare=prepare,
    pose=pose,
    conclude=conclude,
    idea=idea,
    formulas=[ADJUSTED],
    example="corpus: |\n  I am Sam\n  Sam I am\n  I do not like green eggs and ham\n"
    "smoothing: add-one\nwords: [I, am, Sam]\n",
    draw=draw,
    is_fit=lambda work, showing: len(work.inputs.cells) > 2,
    showing={
        "unseen-bigram": has_unseen,
        "count-halved": _is_halved,
        "sentence-markers": lambda work: {START, END} <= set(work.inputs.listed),
    },
    mistakes=only_where(is_small, MISTAKES),
)
