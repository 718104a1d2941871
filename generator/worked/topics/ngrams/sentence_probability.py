"""The probability of whole sentences, and which of them is likeliest."""

from collections.abc import Sequence
from itertools import pairwise

from worked.kit import PROBABILITY, Found, Kind, Quantity, Work, cell, formulas, goal, roughly, text
from worked.kit.maths import UNDEFINED, Link
from worked.kit.page import Equation, Math, Paragraph, Table, Text, plain
from worked.topics.ngrams import TOPIC
from worked.topics.ngrams.model.doubts import prepare
from worked.topics.ngrams.model.draws import Scene, draw_around, has_unknown_word, has_unseen
from worked.topics.ngrams.model.mistakes import only_where
from worked.topics.ngrams.model.notation import listing, measure, phrase
from worked.topics.ngrams.model.steps import conclude_on_scores
from worked.topics.ngrams.sentences.inputs import SentenceInputs
from worked.topics.ngrams.sentences.scoring import (
    CHAIN_RULE,
    MOST_LISTED,
    SENTENCE_MISTAKES,
    culprits,
    factors,
    is_short,
    pose_sentences,
    products,
    sentence_name,
)


def pose(work: Work[SentenceInputs]) -> None:
    pose_sentences(work)
    if len(work.inputs.tests) > 1:
        degree = "more" if len(work.inputs.tests) == 2 else "most"
        work.instruct("most_likely", f"Which test sentence is {degree} likely?")


def _each(work: Work[SentenceInputs]) -> Text:
    which = "the test sentence" if len(work.inputs.tests) == 1 else "each test sentence"
    return text(f"the @measure of {which}", measure=measure(work.inputs))


@goal("the probability of each sentence", reword=_each, possible=PROBABILITY)
def probabilities(work: Work[SentenceInputs]) -> Found:
    inputs, values = work.inputs, work.need(products)
    if len(values) <= MOST_LISTED:
        return Found(values, [Quantity(sentence_name(inputs, index), p) for index, p in enumerate(values)])
    work.reserve(len(values))
    rows = ((_opening(test.words), cell(p, work.digits)) for test, p in zip(inputs.tests, values, strict=True))
    return Found(
        values, blocks=lambda: [Table((plain("Sentence"), plain(measure(inputs).capitalize())), tuple(rows), "wr")]
    )


def _opening(words: Sequence[str]) -> Text:
    return phrase([*words[:20], *(["…"] if len(words) > 20 else [])])


def winners(work: Work[SentenceInputs]) -> list[int]:
    defined = {index: p for index, p in enumerate(work.need(products)) if p is not UNDEFINED}
    best = max(defined.values(), default=None)
    return [index for index, p in defined.items() if p == best]


@goal("the most likely sentence")
def most_likely(work: Work[SentenceInputs]) -> Found:
    inputs, values, best = work.inputs, work.need(products), work.need(winners)
    work.begin("Compare the sentences")
    ranked = sorted((i for i, p in enumerate(values) if p is not UNDEFINED), key=lambda i: -values[i])[:MOST_LISTED]
    if len(ranked) > 1:
        signs = ["", *("=" if values[a] == values[b] else ">" for a, b in pairwise(ranked))]
        links = (Link(sign, (sentence_name(inputs, i).latex,)) for sign, i in zip(signs, ranked, strict=True))
        work.show(Equation(Math(tuple(links))), role="working")
    if UNDEFINED in values or len(values) == 1:
        work.say(
            "There is only one." if len(values) == 1 else "A sentence whose product is undefined cannot be ranked."
        )
    named = listing([_opening(inputs.tests[index].words) for index in best], MOST_LISTED)
    verdict = {0: "No sentence can be ranked.", 1: "The most likely sentence is @named."}.get(
        len(best), "There is a tie: @named."
    )
    typed = list(dict.fromkeys(inputs.tests[index].typed for index in best))
    return Found(typed, blocks=(Paragraph(text(verdict, named=named)),))


def conclude(work: Work[SentenceInputs]) -> None:
    inputs, values, estimates = work.inputs, work.need(products), work.need(factors)
    ranked = sorted((p for p in values if p is not UNDEFINED), reverse=True)
    if zero := culprits((estimate for each in estimates for estimate in each), " or "):
        work.conclude("A sentence that contains @zero is ruled out, however natural the rest of it is.", zero=zero)
    elif len(ranked) == 2 and ranked[0] != ranked[1]:
        first = values.index(ranked[0])
        work.conclude(
            "$W_{@n}$ is @times times as likely as $W_{@m}$.",
            n=first + 1,
            m=2 - first,
            times=roughly(ranked[0] / ranked[1]),
        )
        if len(inputs.tests[first].words) < len(inputs.tests[1 - first].words):
            work.conclude("It is also shorter, which helps: no factor is above 1.")
    elif len(values) == 1 and ranked and estimates[0]:
        weakest = min(estimates[0], key=lambda estimate: estimate.value or 0)
        if sum(estimate.value == weakest.value for estimate in estimates[0]) == 1:
            work.conclude("The least likely part of the sentence is @gram.", gram=phrase(weakest.event.gram))
    conclude_on_scores(work)


def draw_pair(scene: Scene) -> list[str]:
    """Two sentences that differ in one word, and so share most of their factors."""
    first = scene.sentence(0)
    if "unknown-word" in scene.showing:
        second = (*first[:-1], scene.stranger())
    else:
        second = scene.sentence(scene.wants_unseen, lambda words: 0 < len(set(words) ^ set(first)) <= 2)
    return list(dict.fromkeys(map(" ".join, scene.rng.sample([first, second], 2))))


def is_fit(work: Work[SentenceInputs], showing: Sequence[str]) -> bool:
    values = work.need(products)
    is_plain = UNDEFINED not in values and (all(values) or (bool(showing) and any(values)))
    return is_plain and len(set(values)) == len(values)


KIND = Kind(
    "sentence-probability",
    "The probability of a sentence",
    TOPIC,
    SentenceInputs,
    goals=[probabilities, most_likely],
    usual=lambda inputs: [probabilities, most_likely] if len(inputs.tests) > 1 else [probabilities],
    prepare=prepare,
    pose=pose,
    conclude=conclude,
    in_idea={"chain_rule": formulas(CHAIN_RULE)},
    formulas=[CHAIN_RULE],
    example="corpus: |\n  John read Moby Dick\n  Mary read a different book\n  She read a book by Cher\n"
    "sentences: [John read a book, Cher read a book]\n",
    draw=lambda given: draw_around(given, "sentences", draw_pair),
    is_fit=is_fit,
    showing={
        "unseen-bigram": has_unseen,
        "zero-probability": lambda work: 0 in work.need(products),
        "unknown-word": has_unknown_word,
    },
    mistakes=only_where(is_short, SENTENCE_MISTAKES),
)
