"""The model at work: its estimates, and the steps that reach them from the lowest order up."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from worked.kit import Refusal, Work, quoted, side_by_side, some_of, writes
from worked.kit.maths import Formula, Link
from worked.kit.page import Equation, Math
from worked.topics.ngrams.algorithms.corpus import END, UNKNOWN, Event
from worked.topics.ngrams.algorithms.counts import ListedCounts
from worked.topics.ngrams.algorithms.smoothing import (
    ADD_K,
    BACKED_OFF,
    DISCOUNTED,
    KATZ_ROOM,
    KATZ_SEEN,
    KATZ_SHARE,
    LISTED,
    LOWER_ORDER,
    NO_EVIDENCE,
    RELATIVE,
    RESERVED,
    WITTEN_BELL,
    Estimate,
    LanguageModel,
    T,
    c_h,
    c_hw,
    mixture,
    part,
    reserve,
    room,
)
from worked.topics.ngrams.model.counting import set_up, show_counts
from worked.topics.ngrams.model.fields import gram_name
from worked.topics.ngrams.model.givens import NUMBERS
from worked.topics.ngrams.model.inputs import ADDING, AnyModel, ModelInputs
from worked.topics.ngrams.model.mistakes import SMOOTHS_SEEN, WEIGHTS_IN_ORDER
from worked.topics.ngrams.model.notation import (
    general_form,
    listing,
    measure,
    name_of,
    phrase,
    stated,
    value,
    word_list,
    worked_out,
)

MOST_IN_FULL = 8

_WHY = {
    "none": "Without smoothing, a probability is a relative frequency: the word's share of all the cases.",
    "add-one": "Every type gains one count, seen or not, so the total grows by $V$ and nothing is impossible.",
    "add-k": "Every type gains $k$ counts, seen or not, so the total grows by $kV$ and nothing is impossible.",
    "interpolation": "A long history says more, but a short one has more data. A weighted average draws on both.",
    "absolute-discounting": "Each seen n-gram gives up $d$ of its count, and the lower order shares that mass out.",
    "kneser-ney": "Each seen n-gram gives up $d$ of its count. The lower order shares that mass out, "
    "favouring words that follow many different words over those that are merely frequent.",
    "witten-bell": "A history that has met many different words is likely to meet another, so it leans more on the "
    "lower order.",
    "katz": "Each seen n-gram gives up $d$ of its count, and only the unseen ones share that mass.",
    "stupid-backoff": "The longest n-gram that was seen decides, at a fixed penalty for each word of history given "
    "up. The results need not add up to 1, so they are scores $S$, not probabilities.",
}
_MEANINGS = {
    T: "$T(h)$ is the number of different words seen after $h$",
    reserve: r"$\lambda(h)$ is the mass handed to the lower order",
    room: "$U(h)$ is what that order gives to the unseen words",
    part(2): "$P_1$ is the unsmoothed unigram estimate, $P_2$ the bigram's and so on",
}
# The place of each formula among the steps of its order, that step's title, and why it is taken.
_STAGES: dict[Formula, tuple[int, str, str]] = {
    RESERVED: (1, "Find the spare @gram mass", "Each of a history's $T(h)$ followers gives up $d$."),
    DISCOUNTED: (2, "Find the @gram probabilities", "Discount the count, and add the word's share of that mass."),
    WITTEN_BELL: (2, "Find the @gram probabilities", "The lower order counts as $T(h)$ extra observations."),
    KATZ_SEEN: (0, "Discount the seen @grams", "A seen @gram keeps its count, less $d$."),
    KATZ_ROOM: (2, "Share it among unseen words", "First find what the lower order gives to all of them."),
    KATZ_SHARE: (2, "Share it among unseen words", "Each takes its own part of that."),
    BACKED_OFF: (2, "Score the @grams", r"An unseen @gram takes $\alpha$ times the score of the lower order."),
    LOWER_ORDER: (3, "Skip the unseen history", "A history with no counts leaves it all to the lower order."),
}


_SWAPPABLE = (RELATIVE, ADD_K, KATZ_SHARE, BACKED_OFF, DISCOUNTED, WITTEN_BELL)


def estimates_of(work: Work[AnyModel], events: Iterable[Event]) -> list[Estimate]:
    """What the model makes of each event, under the mistake that is being made."""
    model = work.inputs.model
    if swapped := {formula: work.peek(formula) for formula in _SWAPPABLE if work.peek(formula) is not formula.right}:
        model = LanguageModel(model.source, model.method, swapped)
    if work.peek(WEIGHTS_IN_ORDER) != WEIGHTS_IN_ORDER.right:
        model = LanguageModel(model.source, replace(model.method, weights=model.method.weights[::-1]))
    found = list(map(model.estimate, events))
    if work.peek(SMOOTHS_SEEN) != SMOOTHS_SEEN.right:
        return [model.unsmoothed(estimate.event) if estimate.terms[c_hw] else estimate for estimate in found]
    if isinstance(model.source, ListedCounts) and not work.is_rerun:
        _judge_gaps(work, model.source, _with_their_needs(found))
    return found


def _with_their_needs(estimates: Iterable[Estimate]) -> list[Estimate]:
    found: dict[tuple[Formula, Event], Estimate] = {}
    for estimate in dict.fromkeys(estimates):
        for needed in [*_with_their_needs(estimate.needs), estimate]:
            found.setdefault((needed.formula, needed.event), needed)
    return list(found.values())


def _judge_gaps(work: Work[AnyModel], table: ListedCounts, estimates: Sequence[Estimate]) -> None:
    counted = [e for e in estimates if not e.by_contexts and (c_hw in e.terms or e.formula is BACKED_OFF)]
    unlisted = [e.event for e in counted if table.is_open(e.event)]
    if "markers" not in work.inputs.model_fields_set and not table.ends and any(e.word == END for e in unlisted):
        remedy = "set markers: start or none to leave it out, or markers: both to take its counts as 0"
        raise Refusal(f"counts never lists {END}; {remedy}", "counts")
    if unlisted:
        named = ", ".join(some_of((quoted(" ".join(event.gram)) for event in unlisted), 3))
        work.warn(f"counts does not list {named}, taken here as 0; list each, even if it is 0", "counts")
    uses_total = any(not estimate.event.history for estimate in counted)
    if uses_total and not work.inputs.total and any((word,) not in table.listed for word in table.words):
        raise Refusal("some words have no count of their own, so the tokens cannot be added up; state total", "counts")


def show_working(
    work: Work[AnyModel], asked: Sequence[Estimate], *, are_answers: bool = False, has_rows: bool = False
) -> None:
    """The steps from the counts to these estimates. If they `are_answers`, a scheme has them already."""
    estimates = _with_their_needs(asked)
    _show_estimates(work, asked, estimates, are_answers, has_rows)
    note_uses(work, [estimate for estimate in estimates if not work.has_used(estimate.formula)])


def skip_working(work: Work[AnyModel], asked: Sequence[Estimate]) -> None:
    """Place the mistakes that can be made in these estimates in the current step."""
    note_uses(work, _with_their_needs(asked))


@writes
def _show_estimates(
    work: Work[AnyModel], asked: Sequence[Estimate], estimates: Sequence[Estimate], are_answers: bool, has_rows: bool
) -> None:
    inputs = work.inputs
    work.reserve(len(estimates))
    work.need(set_up)
    _say_why(work, estimates)
    # The formulas are listed from the answer down, though they are worked from the bottom up.
    for estimate in sorted(estimates, key=lambda e: (e not in asked, not e.event.history, not e.event.word)):
        if estimate.formula is not LISTED:
            work.cite(general_form(estimate, inputs)[0])
    show_counts(work, estimates, has_rows=has_rows)
    for (_, title), step in groupby(sorted(estimates, key=lambda e: _place(e, inputs)), lambda e: _place(e, inputs)):
        listed = list(step)
        name = gram_name(len(listed[0].event.history) + 1)
        work.begin(title, 1 + any(e in asked for e in listed), gram=name, grams=name + "s")
        note_uses(work, listed)
        for formula in sorted(dict.fromkeys(e.formula for e in listed), key=lambda f: f in _STAGES and f != KATZ_ROOM):
            alike = [estimate for estimate in listed if estimate.formula is formula]
            if why := _reason(alike[0], inputs):
                work.say(why, gram=name, k=inputs.model.method.k)
            _show_lines(work, alike, asked if are_answers else ())
        _remark(work, listed)


def note_uses(work: Work[AnyModel], estimates: Sequence[Estimate]) -> None:
    formulas = dict.fromkeys(estimate.formula for estimate in estimates)
    for formula in formulas:
        work.note_use(formula)
    work.note_use("smoothing")
    if ADD_K in formulas:
        work.note_use(SMOOTHS_SEEN)
    if mixture(work.inputs.n) in formulas:
        work.note_use(WEIGHTS_IN_ORDER)


def _say_why(work: Work[AnyModel], estimates: Sequence[Estimate]) -> None:
    inputs = work.inputs
    if inputs.n == 1:
        scope = "A unigram model takes no notice of the words before $w$."
    else:
        history = "the one word" if inputs.n == 2 else "the @count words"
        scope = f"A @name model predicts a word $w$ from its history $h$, {history} before it."
        if any(estimate.formula in _STAGES and estimate.formula is not KATZ_SEEN for estimate in estimates):
            scope += " The lower order uses $h'$, which is $h$ without its first word."
    why = "" if inputs.probabilities and inputs.smoothing == "none" else _WHY[inputs.smoothing]
    work.because(f"{scope} {why}".strip(), name=gram_name(inputs.n), count=NUMBERS[inputs.n - 1])
    if meanings := [meaning for symbol, meaning in _MEANINGS.items() if any(symbol in e.terms for e in estimates)]:
        work.because("Here @meanings.", meanings=listing([*map(work.text, meanings)], last=", and "))


def _place(estimate: Estimate, inputs: ModelInputs) -> tuple[tuple[int, int], str]:
    """Which step an estimate belongs to, and that step's title."""
    formula, level = estimate.formula, len(estimate.event.history)
    if inputs.smoothing == "interpolation":
        if formula is mixture(inputs.n):
            return (1, 0), "Mix the orders"
        return (0, 0), "Look up each order" if inputs.probabilities else "Estimate each order"
    if inputs.smoothing == "none":
        return (0, 0), "Look up the probabilities" if formula is LISTED else "Divide the counts"
    if formula is ADD_K:
        return (0, 0), "Smooth the counts and divide"
    if formula in _STAGES:
        return (level, _STAGES[formula][0]), _STAGES[formula][1]
    if inputs.smoothing == "stupid-backoff":
        return (level, 2), _STAGES[BACKED_OFF][1]
    title = "Find the continuation probabilities" if estimate.by_contexts else "Find the @gram probabilities"
    return (level, -1), title


def _reason(estimate: Estimate, inputs: ModelInputs) -> str:
    formula, has_history = estimate.formula, bool(estimate.event.history)
    if formula in _STAGES:
        return _STAGES[formula][2]
    if formula is ADD_K:
        return "The count gains @k, and the total gains @k for each of the $V$ types."
    if formula is NO_EVIDENCE:
        return "A history that never occurs has no estimate, so its term is taken as 0 and its weight is lost."
    if formula is mixture(inputs.n):
        return "Multiply each estimate by its weight, and add."
    if formula is RELATIVE and estimate.by_contexts:
        return "This is the share of the different bigrams that end in the word."
    if formula is RELATIVE and has_history and inputs.smoothing == "katz":
        return "No unseen word could take any mass after this history, so nothing is discounted."
    if formula is RELATIVE and has_history and inputs.smoothing == "stupid-backoff":
        return "A seen @gram scores its relative frequency."
    return ""


def _show_lines(work: Work[AnyModel], alike: Sequence[Estimate], answers: Sequence[Estimate]) -> None:
    formula = alike[0].formula
    if formula in (LISTED, NO_EVIDENCE):
        listed = side_by_side(stated(work, name_of(e, work.inputs), value(e)) for e in alike)
        work.show(Equation(listed), role="working")
        return
    is_short = formula in (RELATIVE, ADD_K, LOWER_ORDER, BACKED_OFF, KATZ_ROOM)
    for index, estimate in enumerate(alike):
        brief = index > 0 and len(alike) > MOST_IN_FULL and formula is not ADD_K
        line = Equation(Math.of(worked_out(work, estimate, numbers_only=index > 0 and not is_short, brief=brief)))
        if estimate in answers:
            work.show(line, role="working")
        elif label := _answered_in(work, line):
            result = stated(work, name_of(estimate, work.inputs), value(estimate))
            work.show(Equation(Math((*result.links, Link("", (rf"\quad\text{{from {label}}}",))))), role="working")
        else:
            work.show(line)


def _answered_in(work: Work[AnyModel], line: Equation) -> str:
    """The earlier part that has this line as an answer. The kit cites only lines that are results."""
    shown = ((part, own) for part in work.earlier if part.agrees for step in part.steps for own in step.lines)
    return next((part.label for part, own in shown if own.role == "working" and own.block == line), "")


def _remark(work: Work[AnyModel], estimates: Sequence[Estimate]) -> None:
    inputs = work.inputs
    empty = dict.fromkeys(e.event.history for e in estimates if e.terms.get(c_h) == 0 and e.event.history)
    if empty and inputs.smoothing in ("none", *ADDING):
        outcome = "there is nothing to divide by" if inputs.smoothing == "none" else "every word gets $1/V$"
        work.say(f"No word ever follows @empty, so {outcome}.", empty=listing([*map(phrase, empty)], last=" or "))


@writes
def say_unknown(work: Work[AnyModel]) -> None:
    """Name the words of the question that the model has never met."""
    inputs = work.inputs
    if not inputs.probabilities and (strangers := inputs.strangers):
        work.say(
            "The vocabulary lacks @words, so " + ("read @unknown there." if UNKNOWN in inputs.vocabulary else "@zero."),
            words=word_list(strangers),
            unknown=phrase([UNKNOWN]),
            zero="its count is 0" if len(strangers) == 1 else "their counts are 0",
        )


def conclude_on_scores(work: Work[AnyModel]) -> None:
    if measure(work.inputs) == "score":
        work.conclude("Scores rank words well, but they are not probabilities.")
