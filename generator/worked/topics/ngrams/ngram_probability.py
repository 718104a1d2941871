"""The probability of a word after a history."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from pydantic import Field

from worked.kit import PROBABILITY, Fault, Found, Kind, Lines, Quantity, Refusal, Work, formulas, goal, quoted, roughly
from worked.kit.page import Text, math
from worked.topics.ngrams import TOPIC
from worked.topics.ngrams.algorithms.corpus import Event
from worked.topics.ngrams.algorithms.smoothing import ADD_K, RELATIVE, Estimate
from worked.topics.ngrams.model.bar_chart import show_mass
from worked.topics.ngrams.model.counting import set_up
from worked.topics.ngrams.model.doubts import prepare
from worked.topics.ngrams.model.draws import (
    Scene,
    draw_around,
    has_unknown_word,
    has_unseen,
    has_unseen_history,
)
from worked.topics.ngrams.model.fields import HIGHEST_ORDER, gram_name
from worked.topics.ngrams.model.givens import pose_model
from worked.topics.ngrams.model.inputs import ADDING, ModelInputs, each
from worked.topics.ngrams.model.mistakes import MISTAKES
from worked.topics.ngrams.model.notation import FORMULAS, letter, listing, measure, of_event, phrase, value
from worked.topics.ngrams.model.steps import conclude_on_scores, estimates_of, say_unknown, show_working


class Inputs(ModelInputs):
    events: Lines = Field(min_length=1, description="what to find, each a word and its history, such as am | I")

    @cached_property
    def typed(self) -> list[Event]:
        return each(self.tokeniser.event, {("events", index): event for index, event in enumerate(self.events)})

    @cached_property
    def seen(self) -> list[Event]:
        return each(self.seen_as, {("events", index): event for index, event in enumerate(self.typed)})

    def asked_words(self) -> Iterable[str]:
        return (word for event in self.typed for word in event.gram[-self.n :])

    def asked_events(self) -> Iterable[Event]:
        longest = max(self.typed, key=lambda event: len(event.history))
        if self.corpus and self.order is None and (size := len(longest.gram)) > self.n:
            remedy = f"add `order: {min(size, HIGHEST_ORDER)}` to use it all, or `order: 2` to use its last word"
            raise Refusal(f"the history of {quoted(longest)} is too long for a bigram model; {remedy}", "events")
        return self.seen

    def comma_doubts(self) -> Iterator[Fault]:
        for event, after in pairwise(self.typed):
            if 0 < len(event.history) < self.n - 1 and not after.history:
                remedy = "drop the comma if they are one, or quote each if they are two"
                yield Fault(f"{quoted(event)} and {quoted(after)} could be one event; {remedy}", "events")


def _wanted(work: Work[Inputs]) -> Text:
    names = dict.fromkeys(of_event(letter(work.inputs), event).latex for event in work.inputs.typed)
    return listing([*map(math, names)], len(names))


def estimated(work: Work[Inputs]) -> list[Estimate]:
    inputs = work.inputs
    estimates = estimates_of(work, inputs.seen)
    work.need(set_up)
    changed = {typed: seen for typed, seen in zip(inputs.typed, inputs.seen, strict=True) if typed != seen}
    is_cut = any(len(typed.history) >= inputs.n for typed in changed)
    if changed:
        work.begin("Fit the events to the model")
        if is_cut:
            kept = {1: "no history", 2: "only the last word of a history"}.get(inputs.n, "only the last @count words")
            work.say(f"A @name model looks at {kept}.", name=gram_name(inputs.n), count=inputs.n - 1)
        say_unknown(work)
        for typed, seen in changed.items():
            work.say("$@a = @b$", a=of_event(letter(inputs), typed), b=of_event(letter(inputs), seen))
    show_working(work, estimates, are_answers=True)
    show_mass(work, inputs.seen)
    return estimates


@goal("the probability of each event", reword=_wanted, possible=PROBABILITY)
def probabilities(work: Work[Inputs]) -> Found:
    values = list(map(value, work.need(estimated)))
    named = dict(zip(work.inputs.typed, values, strict=True))
    return Found(values, [Quantity(of_event(letter(work.inputs), event), number) for event, number in named.items()])


def conclude(work: Work[Inputs]) -> None:
    inputs, estimates = work.inputs, work.need(estimated)
    unseen = [e for e in estimates if not inputs.source.row(e.event.history).get(e.event.word)]
    if undefined := [e.event.history for e in unseen if e.value is None and e.event.history]:
        work.conclude("Nothing follows @h in the data, so the model has no answer there.", h=phrase(undefined[0]))
    if zero := [e.event.gram for e in unseen if e.value == 0]:
        work.conclude("Since @gram was never seen, the model gives it no chance at all.", gram=phrase(zero[0]))
    if rescued := [e.event.gram for e in unseen if e.value and not inputs.probabilities]:
        work.conclude("Though @gram was never seen, its @p is above 0.", gram=phrase(rescued[0]), p=measure(inputs))
    if not unseen and not inputs.probabilities:
        _compare_with_counts(work, estimates[0])
    conclude_on_scores(work)


def _compare_with_counts(work: Work[Inputs], estimate: Estimate) -> None:
    before, (history, word) = work.inputs.model.unsmoothed(estimate.event).value, estimate.event
    if before is None or estimate.value is None:
        return
    if before != estimate.value:
        change = "raises" if estimate.value > before else "lowers"
        name = of_event("P", estimate.event)
        a, b = roughly(before, work.digits), roughly(estimate.value, work.digits)
        work.conclude("Smoothing @change $@name$ from @a to @b.", change=change, name=name, a=a, b=b)
    elif history:
        count, total = work.inputs.model.counts.row(history)[word], work.inputs.model.counts.total(history)
        times = "every time" if count == total else f"{count} {'time' if count == 1 else 'times'} out of {total}"
        work.conclude("In the data, @h is followed by @w @times.", h=phrase(history), w=phrase([word]), times=times)


def draw_events(scene: Scene) -> list[str]:
    """Seen events whose history has a choice of words, and under smoothing an unseen one beside the first."""
    source, smoothing = scene.inputs.source, scene.inputs.smoothing
    met = dict.fromkeys(event for _ in range(8) for event in scene.events(scene.sample()))
    pool = [event for event in scene.rng.sample(list(met), len(met)) if len(event.history) == scene.inputs.n - 1]
    telling = [event for event in pool if len(source.row(event.history)) > 1]
    seen = [event for event in telling or pool if not scene.unseen([event])]
    seen = list({event.word: event for event in seen}.values())  # a different word each time
    events = seen[: 3 if smoothing == "none" else 2 if smoothing in ADDING else 1]
    if events and scene.wants_unseen and not scene.inputs.probabilities:
        history = events[0].history
        others = [e.word for e in pool if not source.row(history).get(e.word) and e.word not in history]
        events += [
            Event(history, word) for word in ([scene.stranger()] if "unknown-word" in scene.showing else others[:1])
        ]
    if "unseen-history" in scene.showing:
        events[-1:] = [event for event in pool if not source.row(event.history)][:1]
    return list(map(str, events))


def is_fit(work: Work[Inputs], showing: Sequence[str]) -> bool:
    return bool(showing) or all(estimate.value for estimate in work.need(estimated))


KIND = Kind(
    "ngram-probability",
    "N-gram probabilities",
    TOPIC,
    Inputs,
    goals=[probabilities],
    usual=lambda inputs: [probabilities],
    prepare=prepare,
    pose=pose_model,
    conclude=conclude,
    in_idea={"relative": formulas(RELATIVE), "add_k": formulas(ADD_K)},
    formulas=FORMULAS,
    example="corpus: |\n  I am Sam\n  Sam I am\n  I do not like green eggs and ham\n"
    "smoothing: add-one\nevents: [am | I, Sam | I]\n",
    draw=lambda given: draw_around(given, "events", draw_events, smoothed=True),
    is_fit=is_fit,
    showing={"unseen-bigram": has_unseen, "unseen-history": has_unseen_history, "unknown-word": has_unknown_word},
    mistakes=MISTAKES,
)
