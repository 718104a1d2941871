"""A model's counts, probabilities and adjusted counts, as tables of histories by words."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from worked.kit import PROBABILITY, Found, Goal, Kind, Quantity, Refusal, Work, cell, formulas, goal, roughly, text
from worked.kit.maths import UNDEFINED, Bindings, Formula, Sym, Value, leaves, value_of, whole_decimal
from worked.kit.page import Block, Paragraph, Text, joined, plain
from worked.topics.ngrams import TOPIC
from worked.topics.ngrams.algorithms.corpus import END, START, Event
from worked.topics.ngrams.algorithms.smoothing import ADD_K, RELATIVE, Estimate, P, c_h, c_hw, k
from worked.topics.ngrams.model.bar_chart import show_mass
from worked.topics.ngrams.model.counting import pad_corpus
from worked.topics.ngrams.model.doubts import prepare
from worked.topics.ngrams.model.draws import Scene, draw_around, has_unseen
from worked.topics.ngrams.model.fields import gram_name
from worked.topics.ngrams.model.givens import pose_model
from worked.topics.ngrams.model.inputs import ModelInputs
from worked.topics.ngrams.model.mistakes import MISTAKES, only_where
from worked.topics.ngrams.model.notation import (
    letter,
    listing,
    measure,
    of_event,
    of_words,
    phrase,
    stated,
    value,
    word_list,
)
from worked.topics.ngrams.model.steps import conclude_on_scores, estimates_of, note_uses, say_unknown, show_working
from worked.topics.ngrams.ngram_table.inputs import Inputs
from worked.topics.ngrams.ngram_table.layout import UNSEEN, listed, tables

MOST_MARKED, MOST_IN_LINE = 36, 5
ADJUSTED = Formula(Sym(r"c^*(h\,w)"), P * c_h)
ADJUSTED_UNIGRAM = Formula(Sym("c^*(w)"), Sym("P(w)") * Sym("N"))

Cells = Mapping[Event, Value]


def pose(work: Work[Inputs]) -> None:
    inputs = work.inputs
    pose_model(work, estimates=list(work.asked) != [counts])
    names, gram = " ".join(asked.name for asked in work.asked), gram_name(inputs.n)
    if not inputs.is_sparse:
        wanted = joined((_noun(inputs, asked.name, plural=True) for asked in work.asked), last=" and ")
        task = "Make a table" if len(work.asked) == 1 else "Make tables"
        work.instruct(names, task + " of the @gram @wanted.", gram=gram, wanted=wanted)
        work.assume(_shape(inputs))
        return
    wanted = joined((_noun(inputs, asked.name) for asked in work.asked), last=" and ")
    task = "List the @grams that occur, and give the @wanted of each."
    if not work.asks_for("counts"):
        task = "Find the @wanted of each @gram that occurs."
    work.instruct(names, task, gram=gram, grams=gram + "s", wanted=wanted)
    work.restate_text("Only the @grams that occur are wanted.", grams=gram + "s")


def _noun(inputs: Inputs, name: str, *, plural: bool = False) -> str:
    if name == "probabilities":
        return measure(inputs, plural=True) if plural else f"conditional {measure(inputs)}"
    return name.replace("_", " ").removesuffix("" if plural else "s")


def _reworded(name: str) -> Callable[[Work[Inputs]], Text]:
    def wording(work: Work[Inputs]) -> Text:
        inputs = work.inputs
        if not inputs.is_sparse:
            return plain(f"the table of {_noun(inputs, name, plural=True)}")
        which = f" of each {gram_name(inputs.n)} that occurs" if work.asked[-1].name == name else ""
        return plain(f"the {_noun(inputs, name)}{which}")

    return wording


def _shape(inputs: Inputs) -> Text:
    """It lists what the author chose. Which words and histories occur is for the student to find."""
    columns = word_list(inputs.columns, len(inputs.columns))
    if inputs.words is None:
        columns = plain("the words") + (plain(" and ") + phrase([END]) if END in inputs.columns else "")
    if inputs.n == 1:
        return text("Use a column for each of @columns.", columns=columns)
    if inputs.histories is None and inputs.rows == [(word,) for word in inputs.columns]:
        return text("Use a row (the history) and a column (the next word) for each of @all.", all=columns)
    if inputs.histories is not None or (inputs.n == 2 and inputs.words):
        rows = listing([*map(phrase, inputs.rows)], len(inputs.rows))
        return text("The rows are the histories @rows; the columns are @columns.", rows=rows, columns=columns)
    only = text(" and is made of @words", words=word_list(inputs.listed, len(inputs.listed))) if inputs.words else ""
    template = "Use a row for each history that occurs@only, and a column for each of @columns."
    return text(template, only=only, columns=columns)


def _found(work: Work[Inputs], answer: str, cells: Cells, name: Callable[[Event], Sym]) -> Found:
    inputs = work.inputs
    data = {" ".join(h): {word: cells[Event(h, word)] for word in inputs.columns} for h in inputs.rows}
    marked = inputs.wanted if is_small(inputs) else []
    parts = [Quantity(name(event), cells[event], answer == "counts") for event in marked]
    if inputs.is_sparse:
        return Found(data, parts, lambda: _as_list(work, answer))
    seen = [event for event in inputs.wanted if cells[event]]
    if answer == "counts" and len(work.asked) > 1 and 0 < len(seen) <= min(MOST_IN_LINE, len(cells) - 1):
        each = joined(Text((stated(work, name(event), cells[event]),)) for event in seen)
        return Found(data, parts, (Paragraph(each + "; the table's other counts are 0."),))
    caption = _noun(inputs, answer, plural=True).capitalize()
    return Found(data, parts, lambda: tables(inputs, lambda event: cell(cells[event], work.digits), caption))


def _as_list(work: Work[Inputs], answer: str) -> Iterator[Block]:
    """The first answer brings one table for them all, and each says what its other cells hold."""
    inputs = work.inputs
    columns: dict[str, tuple[str, Callable[[Event], Text]]] = {
        "counts": ("c", lambda event: cell(inputs.count(event))),
        "probabilities": (letter(inputs), lambda event: _short(work, value(work.need(estimated)[event]))),
        "adjusted_counts": ("c^*", lambda event: cell(work.need(rescaled)[event], work.digits)),
    }
    if work.asked[0].name == answer:
        yield listed(inputs, dict(columns[asked.name] for asked in work.asked))
    if answer == "probabilities":
        zero = "the count 0 and " if work.asked[0] is counts else ""
        other = f"After these histories, any other word has {zero}the @p {UNSEEN[inputs.smoothing]}."
    elif answer == "adjusted_counts":
        other = "The adjusted count of any other @gram is its @p times $c(h)$."
    elif work.asked[0] is counts and work.asks_for("probabilities"):
        return
    else:
        other = "Any other @gram has the count 0."
    yield Paragraph(text(other, gram=gram_name(inputs.n), p=measure(inputs)))


def is_small(inputs: ModelInputs) -> bool:
    return isinstance(inputs, Inputs) and len(inputs.wanted) <= MOST_MARKED


def counted(work: Work[Inputs]) -> Cells:
    inputs = work.inputs
    if inputs.probabilities:
        raise Refusal("probabilities do not show the counts; give a corpus or counts, or find: probabilities", "find")
    cells = {event: value_of(inputs.count(event)) for event in inputs.cells}
    work.need(pad_corpus)
    work.begin("Count the n-grams" if inputs.corpus else "Lay out the counts", weight=2 if inputs.corpus else 0)
    say_unknown(work)
    if inputs.is_sparse:
        work.say(
            "Note what follows each history $h$, and how often. The total $c(h)$ counts every word that follows it."
        )
    elif inputs.n > 1:
        work.say(
            "A cell counts the row's history followed by the column's word. The total $c(h)$ counts every word "
            "that follows the history, in the table or not."
        )
    work.show(lambda: tables(inputs, lambda event: cell(cells[event]), totals=True), role="working")
    return cells


@goal("the table of counts", reword=_reworded("counts"))
def counts(work: Work[Inputs]) -> Found:
    if len(work.asked) == 1:
        work.because("An n-gram's count is the number of places where its words stand together, in that order.")
    return _found(work, "counts", work.need(counted), lambda event: of_words("c", event.gram))


def _samples(inputs: Inputs) -> list[Event]:
    """The cells that are worked in full: the one with the highest count, and an unseen or rare one."""
    count = {e: inputs.source.row(inputs.cells[e].history).get(inputs.cells[e].word, 0) for e in inputs.wanted}
    top = max(count, key=lambda event: (count[event], sum(inputs.source.row(inputs.cells[event].history).values())))
    if inputs.is_sparse:
        return list(dict.fromkeys([top, min(count, key=lambda event: (count[event], event.history != top.history))]))
    unseen = [event for event in count if event.history == top.history and event != top and not count[event]]
    return [top, *sorted(unseen, key=lambda event: event.word in event.history)[:1]]


def estimated(work: Work[Inputs]) -> dict[Event, Estimate]:
    inputs = work.inputs
    if not inputs.probabilities:
        work.need(counted)
    estimates = dict(zip(inputs.cells, estimates_of(work, inputs.cells.values()), strict=True))
    show_working(work, [estimates[event] for event in _samples(inputs)], are_answers=True, has_rows=True)
    work.begin("Fill in the table", weight=3)
    note_uses(work, [estimates[event] for event in inputs.wanted])
    work.say("The others are found in the same way.")
    work.show(lambda: tables(inputs, lambda event: _as_met(work, estimates[event])), role="working")
    return estimates


def _as_met(work: Work[Inputs], estimate: Estimate) -> Text:
    """A fraction over its row's total, so that the pattern shows."""
    top, bottom = estimate.terms.get(c_hw), estimate.terms.get(c_h)
    if estimate.formula in (RELATIVE, ADD_K) and isinstance(top, int) and isinstance(bottom, int) and bottom:
        method = work.inputs.model.method
        added = method.k if estimate.formula is ADD_K else 0
        if top + added:
            return text("@top/@bottom", top=cell(top + added), bottom=cell(bottom + added * method.V))
    return _short(work, value(estimate))


def _short(work: Work[Inputs], number: Value) -> Text:
    is_fraction = number.is_Rational and 1 < number.q < 1000 and whole_decimal(number) is None
    return plain(str(number)) if is_fraction else cell(number, work.digits)


@goal("the table of probabilities", reword=_reworded("probabilities"), possible=PROBABILITY)
def probabilities(work: Work[Inputs]) -> Found:
    inputs = work.inputs
    cells = {event: value(estimate) for event, estimate in work.need(estimated).items()}
    if work.asked[-1] is probabilities:
        show_mass(work, [inputs.cells[event] for event in inputs.wanted])
    return _found(work, "probabilities", cells, lambda event: of_event(letter(inputs), event))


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
    for event in samples:
        seen = inputs.cells[event]
        names = {formula.left: of_words("c^*", seen.gram), chance: of_event(letter(inputs), seen)}
        names |= {total: of_words("c", seen.history)} if seen.history else {}
        numbers: Bindings = {chance: value(estimates[event]), total: inputs.model.counts.total(seen.history)}
        work.compute(formula, numbers, names, role="working")
    return cells


@goal("the table of adjusted counts", reword=_reworded("adjusted_counts"))
def adjusted_counts(work: Work[Inputs]) -> Found:
    cells = work.need(rescaled)
    if work.asked[-1] is adjusted_counts:
        show_mass(work, [work.inputs.cells[event] for event in work.inputs.wanted])
    return _found(work, "adjusted_counts", cells, lambda event: of_words("c^*", event.gram))


def usual(inputs: Inputs) -> Sequence[Goal[Inputs, Any]]:
    is_smoothed = inputs.smoothing not in ("none", "stupid-backoff") and not inputs.probabilities
    return [*([counts] if inputs.corpus else []), probabilities, *([adjusted_counts] if is_smoothed else [])]


def conclude(work: Work[Inputs]) -> None:
    if work.inputs.probabilities:
        return
    before = work.need(counted)
    if zeros := sum(not count for count in before.values()):
        is_filled = work.has(estimated) and all(estimate.value for estimate in work.need(estimated).values())
        ending = ", but smoothing leaves none empty." if is_filled else "."
        table = "In a full table, the" if work.inputs.is_sparse else "The"
        work.conclude(table + " count is 0 in @zeros of the @all cells" + ending, zeros=zeros, all=len(before))
    if work.has(rescaled):
        top = _samples(work.inputs)[0]
        if (after := work.need(rescaled)[top]) is not UNDEFINED and after < before[top]:
            work.conclude(
                "The count of @gram falls from @a to @b.",
                gram=phrase(top.gram),
                a=int(before[top]),
                b=roughly(after, work.digits),
            )
    conclude_on_scores(work)


def draw_words(scene: Scene) -> list[str]:
    sentence = list(dict.fromkeys(scene.sentence(0)))
    if "sentence-markers" in scene.showing:
        return [START, *sentence[:1], *sentence[1:][-1:], END]
    first = scene.rng.randint(0, max(len(sentence) - 3, 0))
    return sentence[first : first + 3]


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
    in_idea={"add_k": formulas(ADD_K, ADJUSTED, constants={k: 1})},
    formulas=[ADJUSTED],
    example="corpus: |\n  I am Sam\n  Sam I am\n  I do not like green eggs and ham\n"
    "smoothing: add-one\nwords: [I, am, Sam]\n",
    draw=lambda given: draw_around(given, "words", draw_words, smoothed=True),
    is_fit=lambda work, showing: len(work.inputs.cells) > 2,
    showing={
        "unseen-bigram": has_unseen,
        "count-halved": _is_halved,
        "sentence-markers": lambda work: {START, END} <= set(work.inputs.listed),
    },
    # A table's scheme has no room for one more line under add-k.
    mistakes=only_where(is_small, tuple(mistake for mistake in MISTAKES if mistake.name != "count-not-raised")),
)
