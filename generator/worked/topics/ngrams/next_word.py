"""The word that a model expects next."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property

from pydantic import Field

from worked.kit import (
    PROBABILITY,
    Found,
    Kind,
    Quantity,
    Refusal,
    Words,
    Work,
    cell,
    formulas,
    goal,
    quoted,
    roughly,
    text,
    writes,
)
from worked.kit.maths import UNDEFINED, Sym
from worked.kit.page import Paragraph, Table, Text, plain
from worked.topics.ngrams import TOPIC
from worked.topics.ngrams.algorithms.corpus import END, START, Event, Gram
from worked.topics.ngrams.algorithms.counts import ListedCounts
from worked.topics.ngrams.algorithms.smoothing import RELATIVE, Estimate
from worked.topics.ngrams.model.counting import set_up
from worked.topics.ngrams.model.doubts import prepare
from worked.topics.ngrams.model.draws import Scene, draw_around, has_unseen_history
from worked.topics.ngrams.model.fields import gram_name
from worked.topics.ngrams.model.givens import pose_model
from worked.topics.ngrams.model.inputs import ADDING, ModelInputs, each
from worked.topics.ngrams.model.mistakes import MISTAKES, only_where
from worked.topics.ngrams.model.notation import FORMULAS, letter, measure, phrase, value, word_list
from worked.topics.ngrams.model.steps import conclude_on_scores, estimates_of, say_unknown, show_working

MOST_RIVALS, MOST_FOR_MISTAKES = 5, 500


class Inputs(ModelInputs):
    history: str = Field("", description="the words so far; <s> for the start of a sentence")

    @cached_property
    def typed(self) -> Gram:
        words = self.tokeniser.words(self.history)
        has_blank = words and not words[-1].strip("_.…?-") and words[-1] not in self.vocabulary and words[-1] != "."
        return words[:-1] if has_blank else words

    @cached_property
    def seen(self) -> Gram:
        if self.n > 1 and not self.typed:
            raise Refusal(f"history is missing; give the words so far, or {START} to start a sentence", "history")
        # One start marker or several, it is the same place in a sentence.
        padding = (START,) * (self.n - 1 - len(self.typed)) * (self.typed[:1] == (START,))
        return each(self.context, {("history",): padding + self.typed})[0]

    @cached_property
    def candidates(self) -> list[Event]:
        """Every word that could come next. A table speaks only for those that it lists."""
        words = [*self.vocabulary, *([END] if self.source.ends else [])]
        if self.probabilities or (self.counts and self.smoothing in ("none", *ADDING)):
            words = list(self.source.row(self.seen)) or ([] if self.probabilities else words)
        if not (events := [Event(self.seen, word) for word in dict.fromkeys(words) if word != START]):
            raise Refusal(f"the table lists no word after {quoted(' '.join(self.seen))}; add some", "history")
        return events

    def asked_words(self) -> Iterable[str]:
        return self.typed[max(len(self.typed) - len(self.seen), 0) :]

    def asked_events(self) -> Iterable[Event]:
        return self.candidates


def pose(work: Work[Inputs]) -> None:
    inputs = work.inputs
    pose_model(work)
    if not inputs.corpus:
        work.assume("Compare only the words that are listed.")
    work.instruct("words", "Which word is most likely@where?", where=_where(inputs))
    if work.asked[0] is words:
        work.instruct("probability", "Give its @measure.", measure=measure(inputs))
    if inputs.typed:
        work.restate_text("Predict the word that comes@where.", where=_where(inputs))


def _where(inputs: Inputs) -> Text:
    if set(inputs.typed) == {START}:
        return plain(" at the start of a sentence")
    return plain(" after ") + phrase(inputs.typed) if inputs.typed else Text()


def ranked(work: Work[Inputs]) -> list[Estimate]:
    """The candidates that have a value, best first."""
    inputs = work.inputs
    estimates = estimates_of(work, inputs.candidates)
    ranking = sorted((e for e in estimates if e.value is not None), key=lambda estimate: -(estimate.value or 0))
    work.need(set_up)
    if inputs.typed != inputs.seen:
        work.begin("Find the history")
        say_unknown(work)
        only = "only " if len(inputs.seen) < len(inputs.typed) else ""
        kept = only + "at @history" if inputs.seen else "at none of the words so far"
        work.say(f"A @name model looks {kept}.", name=gram_name(inputs.n), history=phrase(inputs.seen))
    rivals = _rivals(inputs, ranking) or estimates[:1]
    show_working(work, rivals)
    work.because("The prediction is the word with the highest @measure.", measure=measure(inputs))
    if ranking:
        _compare(work, rivals, ranking)
    if isinstance(table := inputs.source, ListedCounts) and inputs.seen in table.listed:
        unlisted = table.total(inputs.seen) - table.listed_total(inputs.seen)
        if unlisted >= max([1, *table.row(inputs.seen).values()]):
            work.warn("a word that counts does not list could be likelier; only those listed are compared", "counts")
    return ranking


def _rivals(inputs: Inputs, ranking: Sequence[Estimate]) -> list[Estimate]:
    """The best of the words that were seen after the history, and the best of the rest."""
    row = inputs.source.row(inputs.seen)
    seen = [estimate for estimate in ranking if row.get(estimate.event.word)][:MOST_RIVALS]
    unseen = [estimate for estimate in ranking if estimate.value and not row.get(estimate.event.word)]
    kept = {*ranking[:1], *seen, *unseen[: 1 if seen or inputs.smoothing in ADDING else 3]}
    return [estimate for estimate in ranking if estimate in kept]


@writes
def _compare(work: Work[Inputs], rivals: Sequence[Estimate], ranking: Sequence[Estimate]) -> None:
    work.begin("Compare the candidates")
    rows = [(phrase([estimate.event.word]), cell(value(estimate), work.digits)) for estimate in rivals]
    head = (plain("Next word"), plain(measure(work.inputs).capitalize()))
    work.show(Table(head, tuple(rows), "lr"), role="working")
    if rest := [estimate for estimate in ranking if estimate not in rivals]:
        are_alike = rest[0].value == rest[-1].value
        bound = "Every other word gets @p." if are_alike else "No other word gets more than @p."
        work.say(bound, p=roughly(value(rest[0]), work.digits))
    elif not work.inputs.corpus:
        work.say("Only the words that are listed can be compared.")


def best(work: Work[Inputs]) -> list[Estimate]:
    ranking = work.need(ranked)
    return [estimate for estimate in ranking if estimate.value == ranking[0].value]


@goal("the most likely next word")
def words(work: Work[Inputs]) -> Found:
    tied = [estimate.event.word for estimate in work.need(best)]
    verdicts = {0: "The model cannot predict a word.", 1: "The most likely next word is @words."}
    verdict = text(verdicts.get(len(tied), "There is a tie: @words."), words=word_list(tied))
    rivals = [[estimate.event.word] for estimate in work.need(ranked)[: len(tied) + MOST_RIVALS]]
    if len(tied) > 1:
        work.accept("Any one of these words is right.")
    label = plain("the likeliest word") + _where(work.inputs)
    return Found(tied, [Words(label, tied[:1], [[word] for word in tied], rivals)], (Paragraph(verdict),))


def _its(work: Work[Inputs]) -> Text:
    template = "its @measure" if work.asked[0] is words else "the @measure of the most likely word@where"
    return text(template, measure=measure(work.inputs), where=_where(work.inputs))


@goal("the probability of that word", reword=_its, possible=PROBABILITY)
def probability(work: Work[Inputs]) -> Found:
    top = work.need(best)
    number = value(top[0]) if top else UNDEFINED
    # A blank is labelled with this name, so it must not give the word away.
    return Found(number, [Quantity(Sym(rf"{letter(work.inputs)}_{{\text{{max}}}}"), number)])


def conclude(work: Work[Inputs]) -> None:
    inputs, top = work.inputs, work.need(best)
    if not any(inputs.source.row(inputs.seen).values()):
        outcome = "there are no counts to go on" if inputs.smoothing in ("none", *ADDING) else "a lower order decides"
        work.conclude(f"No word ever follows @history, so {outcome}.", history=phrase(inputs.seen))
    elif len(top) > 1:
        work.conclude("The model has no reason to prefer one of the tied words.")
    elif top and top[0].event.word == END:
        work.conclude("The model expects the sentence to end here.")
    elif top and (top[0].value or 0) < Fraction(1, 2) and letter(inputs) == "P":
        work.conclude("This is the best single guess, but the other words together are more likely.")
    conclude_on_scores(work)


def draw_history(scene: Scene) -> str:
    inputs, sentence = scene.inputs, scene.sample()
    cut = len(sentence) if "sentence-ends" in scene.showing else scene.rng.randint(1, max(len(sentence) - 1, 1))
    start = (START,) * (inputs.n - 1 - cut) * (inputs.markers != "none")
    return " ".join(start + sentence[:cut])


def is_fit(work: Work[Inputs], showing: Sequence[str]) -> bool:
    has_choice = len(work.inputs.source.row(work.inputs.seen)) > 1 or "unseen-history" in showing
    return has_choice and (len(work.need(best)) == 1 or "tie" in showing)


KIND = Kind(
    "next-word",
    "Predicting the next word",
    TOPIC,
    Inputs,
    goals=[words, probability],
    usual=lambda inputs: [words, probability],
    prepare=prepare,
    pose=pose,
    conclude=conclude,
    in_idea={"relative": formulas(RELATIVE)},
    formulas=FORMULAS[:1],
    example="corpus: |\n  I am Sam\n  Sam I am\n  Sam I like\n  Sam I do like\n  do I like Sam\nhistory: Sam\n",
    draw=lambda given: draw_around(given, "history", draw_history),
    is_fit=is_fit,
    showing={
        "tie": lambda work: 1 < len(work.need(best)) <= MOST_RIVALS,
        "unseen-history": has_unseen_history,
        "sentence-ends": lambda work: [estimate.event.word for estimate in work.need(best)] == [END],
    },
    mistakes=only_where(lambda inputs: len(inputs.vocabulary) <= MOST_FOR_MISTAKES, MISTAKES),
)
