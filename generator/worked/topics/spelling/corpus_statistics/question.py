"""The question, and random corpora to ask it of."""

from typing import Any, cast

from worked.kit import Draw, Work
from worked.topics.ngrams.algorithms.corpus import END, START, abbreviations
from worked.topics.ngrams.model.draws import SHAPES, THEMES
from worked.topics.ngrams.model.givens import NUMBERS, give_text
from worked.topics.ngrams.model.notation import phrase, word_list
from worked.topics.ngrams.texts import state_splitting
from worked.topics.spelling.corpus_statistics.inputs import Inputs


def pose(work: Work[Inputs]) -> None:
    inputs = work.inputs
    work.ask("A corpus is split into @units.", units=f"{inputs.unit}s")
    work.restate_text("Tokens and types are @units.", units=f"{inputs.unit}s")
    work.instruct("ngrams", "List each different @unit with its count.", unit=inputs.unit)
    give_text(cast("Work[Any]", work), "The corpus", "corpus", [tuple(line.split()) for line in inputs.typed])
    _state_words(work)
    starts = inputs.order - 1 if inputs.markers != "none" else 0
    added = [f"{NUMBERS[starts]} @start before it"] * bool(starts) + ["one @end after it"] * (inputs.markers == "both")
    if added:
        sentence = f"Each sentence has {' and '.join(added)}, and a marker counts as a word."
        work.assume(sentence, start=phrase([START]), end=phrase([END]))
    else:
        work.assume("No sentence markers are added.")
    if inputs.order > 1 and len(inputs.sentences) > 1:
        work.assume("Each line is a sentence, and no @unit runs into the next one.", unit=inputs.unit)


def _state_words(work: Work[Inputs]) -> None:
    inputs = work.inputs
    typed = dict.fromkeys(token for line in inputs.typed for token in line.split())
    whole = abbreviations(inputs.corpus)
    state_splitting(work, (token for token in typed if token not in whole))
    if kept := [token for token in typed if token in whole]:
        work.assume("The full stop is part of the word in @words.", words=word_list(kept))
    if inputs.punctuation == "drop" and any(not any(map(str.isalnum, token)) for token in typed):
        work.assume("A mark that stands alone is a word.")
    words = [word for token in typed for word in inputs.tokeniser[token]]
    if joined := next((word for word in words if {*word} & {*"'-"} and any(map(str.isalpha, word))), None):
        work.assume("A form such as *@word* is one word.", word=joined)
    if inputs.order > 1 and any(word.casefold() in inputs.stopped for word in words):
        work.assume("Stop words are removed before the @units are formed.", units=f"{inputs.unit}s")


def draw(given: Draw) -> dict[str, Any]:
    rng = given.rng
    drawn: dict[str, Any] = {"order": 2} if "repeated-bigram" in given.showing else {}
    if "corpus" in given.stated:
        return drawn
    slots = [rng.sample(slot, size) for slot, size in zip(rng.choice(THEMES), (3, 2, 3, 3, 2), strict=True)]
    shapes = [*rng.sample(SHAPES, 3), SHAPES[3]]
    return drawn | {"corpus": [" ".join(rng.choice(slots[place]) for place in shape) for shape in shapes]}
