"""Texts as lists of words, for the kinds that count words and model no sentence."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field

from worked.kit import Model, Work, choice
from worked.topics.ngrams.algorithms.corpus import END, START, Tokeniser
from worked.topics.ngrams.model.fields import WordList

# Negations are left in, since they change what a text says.
ENGLISH = (
    "a an and are as at be been but by for from had has have he her his i in is it its of on or our she that the their "
    "they this to was we were will with you"
)


class TextInputs(Model):
    lowercase: bool = Field(False, description="put every word into lower case")
    punctuation: Annotated[Literal["drop", "keep"], choice()] = Field(
        "drop", description="whether a mark attached to a word is dropped, or kept as a word of its own"
    )
    stop_words: WordList = Field([], description="words to leave out in any letter case, or `english`")

    @cached_property
    def tokeniser(self) -> Tokeniser:
        return Tokeniser(lowercase=self.lowercase, keeps_marks=self.punctuation == "keep")

    @cached_property
    def stopped(self) -> Collection[str]:
        typed = [word.casefold().replace("’", "'") for word in self.stop_words]
        return frozenset(ENGLISH.split() if typed == ["english"] else typed)

    def words_of(self, text: str) -> list[str]:
        words = self.tokeniser.words(text)
        return [word for word in words if word not in (START, END) and word.casefold() not in self.stopped]


def state_splitting(work: Work[Any], texts: Iterable[str]) -> None:
    """Only the conventions that matter for these texts."""
    inputs: TextInputs = work.inputs
    typed = dict.fromkeys(token for text in texts for token in text.split())
    bare, marked = Tokeniser(), Tokeniser(keeps_marks=True)
    words = dict.fromkeys(word for token in typed for word in bare[token])
    if len({word.lower() for word in words}) < len(words):
        work.assume("Letter case is ignored." if inputs.lowercase else "Letter case counts.")
    if any(bare[token] != marked[token] for token in typed):
        is_kept = inputs.punctuation == "keep"
        work.assume(
            "A punctuation mark is a word." if is_kept else "Punctuation that is attached to a word is dropped."
        )
    if met := dict.fromkeys(word.casefold() for word in words if word.casefold() in inputs.stopped):
        work.assume("Leave out these stop words: *@words*.", words=", ".join(met))
