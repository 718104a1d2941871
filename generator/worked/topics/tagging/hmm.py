"""A hidden Markov model and a sentence to tag, as a problem states them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from worked.kit import (
    FROM_FILE,
    Fault,
    Numbers,
    NumberTable,
    Probability,
    Refusal,
    choice,
    nearest,
    quoted,
    transposed,
)
from worked.topics.tagging.hmm_counts import TaggedInputs
from worked.topics.tagging.hmm_names import CLOSING_MARKS, END, IS_A_MARKER, START, parted, respelt, tidied

MOST_WORDS = 200


class Hmm(NamedTuple):
    """`transitions` has a row for START and for each tag, and `emissions` for each tag. What is absent is 0."""

    transitions: Numbers
    emissions: Numbers
    has_end: bool

    def move(self, earlier: str, tag: str) -> Fraction:
        return self.transitions.get(earlier, {}).get(tag, Fraction(0))

    def emit(self, tag: str, word: str) -> Fraction:
        return self.emissions[tag].get(word, Fraction(0))


class HmmInputs(TaggedInputs):
    transitions: Annotated[NumberTable | None, FROM_FILE] = Field(
        None,
        description="or else a table with a row for each earlier tag and for <s>, and perhaps a column </s>",
    )
    emissions: Annotated[NumberTable | None, FROM_FILE] = Field(
        None, description="a table of P(word | tag), either way round"
    )
    start: Annotated[dict[str, Probability] | Literal["uniform"] | None, choice()] = Field(
        None, description="the first tag's probabilities, or uniform, if transitions has no row <s>"
    )
    sentence: str = Field(description="the words to tag; in tag-sequence, none for a Markov chain")

    alternatives = (*TaggedInputs.alternatives, "transitions")

    @cached_property
    def is_of_words(self) -> bool:
        return self._are_words(self.words, self.model.emissions)

    @property
    def edges(self) -> tuple[str, str | None]:
        """What stands before the first tag, and what is scored after the last."""
        return START, END if self.model.has_end else None

    @property
    def needs_start(self) -> bool:
        return True

    @property
    def is_chain(self) -> bool:
        """Whether the states are seen, so that nothing is emitted."""
        return False

    @cached_property
    def model(self) -> Hmm:
        if self.is_counted:
            moves, words = (table.divided() for table in self.counts)
            if self.corpus:
                return Hmm(moves, words, self.markers == "both")
        else:
            moves, words = tidied(self.transitions or {}, self.emissions or {}, self.silent_tags)
        if (START in moves) == bool(self.start) and (self.start or self.needs_start):
            key = "transition_counts" if self.is_counted else "transitions"
            raise Refusal(f"say how a sentence starts in one way: a row {START} in {key}, or start", key)
        words = {**words, **{tag: {} for tag in {**moves, **transposed(moves)} if tag not in (*words, START, END)}}
        if self.start:
            moves = {
                START: dict.fromkeys(words, Fraction(1, len(words)))
                if self.start == "uniform"
                else respelt(self.start, words),
                **moves,
            }
        if strange := [tag for tag in moves.get(START, ()) if tag not in (*words, END)]:
            raise Refusal(f"{quoted(strange[0])} is not a tag; {nearest(strange[0], words)}", "start")
        order = [tag for tag in {**moves, **transposed(moves)} if tag in words]
        return Hmm(moves, {tag: words[tag] for tag in order}, self.markers == "both" and END in transposed(moves))

    @cached_property
    def words(self) -> list[str]:
        """As the model spells them. A mark is parted from its word, and a closing one that it lacks is left out."""
        known = dict.fromkeys(word for row in self.model.emissions.values() for word in row)
        folded = Counter(map(str.casefold, known))
        spelt = {word.casefold(): word for word in known if folded[word.casefold()] == 1}
        typed = [word for word in self.sentence.split() if not IS_A_MARKER(word)]
        typed = [part for word in typed for part in ([word] if word.casefold() in folded else parted(word))]
        if typed and typed[-1] not in known and not typed[-1].strip(CLOSING_MARKS):
            typed.pop()
        if not 0 < len(typed) <= MOST_WORDS:
            raise Refusal(f"the sentence needs 1 to {MOST_WORDS} words, and has {len(typed):,}", "sentence")
        for word in typed:
            if word not in known and word.casefold() not in spelt:
                raise Refusal(
                    f"no tag gives the word {quoted(word)}; add it, or mend it ({nearest(word, known)})", "sentence"
                )
        return [word if word in known else spelt[word.casefold()] for word in typed]

    def faults(self) -> Iterator[Fault]:
        if faults := list(self._count_faults()):
            yield from faults
            return
        if not (bool(self.transitions) == bool(self.emissions or self.is_chain) != self.is_counted):
            yield Fault("give the model as tagged sentences, or else as both transitions and emissions")
            return
        for name, table in self.tables.items():
            if odd := [(row, column) for row, cells in table.items() for column, p in cells.items() if not 0 <= p <= 1]:
                yield Fault(
                    "row {}, column {} is not a probability; give counts as transition_counts and "
                    "emission_counts".format(*map(quoted, odd[0])),
                    name,
                )
                return
        try:
            assert self.model if self.is_chain else self.words
        except Refusal as refusal:
            yield from refusal.faults

    @property
    def tables(self) -> dict[str, Numbers]:
        return {"transitions": self.transitions or {}, "emissions": self.emissions or {}}

    def idle(self) -> Mapping[str, Any]:
        if self.corpus:
            return {"start": "remove it, or give tables"}
        return {"lowercase": "remove it, or give tagged"} | (
            {} if self.is_counted else {"k": "remove it, or give tagged sentences or counts"}
        )
