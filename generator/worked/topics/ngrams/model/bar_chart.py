"""The bar chart of one history's distribution, before and after smoothing."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from worked.kit import Work, roughly, text, writes
from worked.kit.page import Bars, Figure, Figures, Series
from worked.topics.ngrams.algorithms.corpus import END, Event, Gram
from worked.topics.ngrams.model.inputs import AnyModel, ModelInputs
from worked.topics.ngrams.model.notation import phrase

MOST_BARS = 5


@writes
def show_mass(work: Work[AnyModel], events: Sequence[Event]) -> None:
    """Chart the history that is asked most often, among those that have counts."""
    inputs = work.inputs
    if inputs.probabilities or inputs.smoothing in ("none", "stupid-backoff"):
        return
    counts = inputs.model.counts
    histories = [h for h, _ in events if len(h) == inputs.n - 1 and counts.total(h) and any(counts.row(h).values())]
    if not histories:
        return
    times = Counter(histories)
    history = max(times, key=lambda h: (times[h], counts.total(h)))
    asked = [event.word for event in events if event.history == history]
    words = _charted(inputs, history, asked)
    before = [inputs.model.unsmoothed(Event(history, word)).value or Fraction(0) for word in words]
    after = [inputs.model.estimate(Event(history, word)).value or Fraction(0) for word in words]
    if before == after:
        return
    work.begin("See where the mass went", weight=0)
    seen = [index for index, share in enumerate(before) if share]
    held, kept = (sum(shares[index] for index in seen) for shares in (before, after))
    work.say(
        "The seen words in the chart held @held of the probability, and now hold @kept."
        if held < 1
        else "The seen words held all of the probability. They keep @kept, and the rest goes to the unseen ones."
        if kept < 1
        else "Every word was seen, so mass only moves among them.",
        held=roughly(held),
        kept=roughly(kept),
    )
    # Where V leaves out the end marker, the row does not add up to 1 and there is no true remainder.
    if sum(after) < 1 and not (inputs.counts_V and counts.ends and END not in inputs.vocabulary):
        words, before, after = (
            [*words, "all others"],
            [*before, 1 - sum(before, Fraction(0))],
            [*after, 1 - sum(after, Fraction(0))],
        )
    caption = text("The next word after @history", history=phrase(history)) if history else text("Unigrams")
    bars = Bars(tuple(words), (Series("Unsmoothed", tuple(before)), Series("Smoothed", tuple(after))))
    work.show(Figures((Figure(bars, caption),)), role="teaching")


def _charted(inputs: ModelInputs, history: Gram, asked: Sequence[str]) -> list[str]:
    """The followers that were asked for, then the commonest, with room kept for an unseen word."""
    counts = inputs.model.counts
    row = counts.row(history)
    pool = dict.fromkeys([*asked, *row])
    seen = sorted((word for word in pool if row.get(word)), key=lambda word: (word not in asked, -row[word]))
    unseen = [word for word in pool if not row.get(word)]
    return [*seen[: MOST_BARS - bool(unseen)], *unseen][:MOST_BARS]
