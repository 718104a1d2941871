"""The counts that a hidden Markov model is estimated from, as a problem states them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Field

from worked.kit import (
    FROM_FILE,
    Count,
    Fault,
    Lines,
    Model,
    Numbers,
    NumberTable,
    Refusal,
    ZeroOrMore,
    choice,
    nearest,
    quoted,
    reader,
)
from worked.topics.tagging.hmm_names import CLOSING_MARKS, END, IS_A_MARKER, IS_A_START, START, parted, respelt, tidied

_COUNT_KEYS = ("transition_counts", "emission_counts")
_IS_WEATHER = re.compile(r"hot|cold|warm|sun(ny)?|rainy?|cloudy|foggy|snowy|dry|wet|healthy|fever", re.I).fullmatch
_TAGGED = re.compile(r"(.+)[/_]([^/_]+)").fullmatch

Tagged = list[list[tuple[str, str]]]


def _read_tagged(typed: str) -> Tagged:
    sentences = []
    for number, line in enumerate(typed.split("\n"), 1):
        tokens = [token for token in line.split() if not IS_A_MARKER(token)]
        pairs = [(pair[1], pair[2]) for pair in map(_TAGGED, tokens) if pair]
        if len(pairs) < len(tokens):
            bare = next(token for token in tokens if not _TAGGED(token))
            raise Refusal(f"{quoted(bare)} has no tag; write each word like Mary/N", line=number)
        sentences += [pairs] if pairs else []
    if not sentences:
        raise Refusal("there is no tagged word; write a sentence a line, like Mary/N sings/V")
    return sentences


class Counted(NamedTuple):
    """A table of counts, with what each row is divided by."""

    rows: Mapping[str, Counter[str]]
    totals: Mapping[str, int]
    columns: list[str]
    k: Fraction

    def outcomes(self, row: str) -> list[str]:
        """No sentence is empty, so its end cannot follow its start."""
        return [column for column in self.columns if (row, column) != (START, END)]

    def below(self, row: str) -> Fraction:
        return self.totals[row] + self.k * len(self.outcomes(row))

    def divided(self) -> Numbers:
        table = {}
        for row, counts in self.rows.items():
            below = self.below(row)
            unseen = dict.fromkeys(self.outcomes(row), self.k / below) if self.k else {}
            table[row] = unseen | {
                key: (n + self.k) / below for key, n in counts.items() if key in unseen or not self.k
            }
        return table


class Counts(NamedTuple):
    moves: Counted
    words: Counted


class TaggedInputs(Model):
    tagged: Annotated[Tagged | None, reader(_read_tagged, lines=True), FROM_FILE] = Field(
        None, description="training sentences, one a line, such as Mary/N sings/V"
    )
    untagged: Annotated[Lines | None, FROM_FILE] = Field(
        None, description="or else plain sentences, one a line, which word_lists tags"
    )
    word_lists: dict[str, list[str] | str] | None = Field(None, description="the words of each tag, for untagged")
    transition_counts: Annotated[NumberTable | None, FROM_FILE] = Field(
        None, description="or else how often each tag (column) follows each tag (row)"
    )
    emission_counts: Annotated[NumberTable | None, FROM_FILE] = Field(
        None, description="how often each tag has each word, either way round"
    )
    tag_counts: dict[str, Count] | None = Field(
        None, description="how often each tag occurs, if the tables of counts are only a part of the whole"
    )
    k: ZeroOrMore = Field(Fraction(0), description="what is added to every count; 1 gives add-one tables")
    markers: Annotated[Literal["both", "start"], choice()] = Field(
        "both", description="whether the end of a sentence is scored, where the model has one (both), or not (start)"
    )
    lowercase: bool = Field(True, description="whether the words of tagged are put into lower case")

    terms: Annotated[Literal["auto", "words", "observations"], choice()] = Field(
        "auto", description="whether the page speaks of words and tags, or of observations and states"
    )

    alternatives: ClassVar[tuple[str, ...]] = ("tagged", "untagged", "transition_counts")

    @property
    def source(self) -> str:
        """The key that the counts come from."""
        return "untagged" if self.untagged else "transition_counts" if self.transition_counts else "tagged"

    @property
    def is_counted(self) -> bool:
        return bool(self.tagged or self.untagged or self.transition_counts)

    @cached_property
    def is_of_words(self) -> bool:
        return self._are_words(self.counts.words.columns, self.counts.words.rows)

    def _are_words(self, given: Iterable[str], tags: Iterable[str]) -> bool:
        if self.terms != "auto":
            return self.terms == "words"
        return not (all(map(str.isdecimal, given)) or all(map(_IS_WEATHER, tags)))

    def _cased(self, word: str) -> str:
        return word.lower() if self.lowercase else word

    @cached_property
    def lists(self) -> dict[str, list[str]]:
        return {
            tag: own.replace(",", " ").split() if isinstance(own, str) else own
            for tag, own in (self.word_lists or {}).items()
        }

    @cached_property
    def corpus(self) -> Tagged:
        """A word of untagged that is in several lists carries its own tag, as will/M."""
        tags_of: dict[str, dict[str, None]] = defaultdict(dict)
        for tag, listed in self.lists.items():
            for word in listed:
                tags_of[self._cased(word)][tag] = None

        def tagged(word: str) -> tuple[str, str]:
            tags = list(tags_of.get(self._cased(word), ()))
            if len(tags) == 1:
                return word, tags[0]
            if (pair := _TAGGED(word)) and pair[2] in self.lists:
                return pair[1], pair[2]
            if tags:
                said = f"is listed under {' and '.join(tags)}; write its tag at each place, like {word}/{tags[0]}"
            else:
                said = f"is in no word list; add it, or mend it ({nearest(word, tags_of)})"
            raise Refusal(f"{quoted(word)} {said}", "untagged")

        sentences = []
        for line in self.untagged or ():
            typed = [word for word in line.split() if not IS_A_MARKER(word)]
            typed = [part for word in typed for part in ([word] if self._cased(word) in tags_of else parted(word))]
            kept = [word for word in typed if word in tags_of or word.strip(CLOSING_MARKS + ",;:")]
            sentences += [list(map(tagged, kept))] if kept else []
        if self.untagged and not sentences:
            raise Refusal("there is no word; write a sentence a line", "untagged")
        return self.tagged or sentences

    @property
    def silent_tags(self) -> list[str]:
        """Those that need no emissions."""
        return []

    @cached_property
    def counts(self) -> Counts:
        moves: dict[str, Counter[str]] = defaultdict(Counter)
        words: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in self.corpus:
            for earlier, tag in pairwise([START, *(tag for _, tag in sentence), END]):
                moves[earlier][tag] += 1
            for word, tag in sentence:
                words[tag][self._cased(word)] += 1
        if self.transition_counts:
            tables = tidied(self.transition_counts, self.emission_counts or {}, self.silent_tags, _COUNT_KEYS)
            moves, words = (
                {tag: Counter({key: int(n) for key, n in row.items()}) for tag, row in table.items()}
                for table in tables
            )
        ends = [END] if self.markers == "both" and any(END in row for row in moves.values()) else []
        tags = dict.fromkeys([*words, *(tag for row in moves.values() for tag in row if tag != END)])
        spoken = dict.fromkeys(word for row in words.values() for word in row)
        if self.k:
            moves = {**moves, **{tag: Counter() for tag in tags if tag not in moves}}
        return Counts(
            Counted(moves, self._totals(moves), [*tags, *ends], self.k),
            Counted(words, self._totals(words), list(spoken), self.k),
        )

    def _totals(self, rows: Mapping[str, Counter[str]]) -> dict[str, int]:
        stated = respelt(self.tag_counts or {}, {tag: {} for tag in rows})
        stated = {START if tag not in rows and IS_A_START(tag) else tag: n for tag, n in stated.items()}
        totals = {tag: stated.get(tag, row.total()) for tag, row in rows.items()}
        for tag, row in rows.items():
            if stated and tag not in stated:
                raise Refusal(f"the count of {quoted(tag)} is missing; add it", "tag_counts")
            if totals[tag] < row.total():
                raise Refusal(
                    f"the row {quoted(tag)} adds up to {row.total()}, above its count; mend one", "tag_counts"
                )
            if not totals[tag] and not self.k:
                raise Refusal(f"a row of {quoted(tag)} has only zeros; remove it, or set k", "transition_counts")
        return totals

    def _count_faults(self) -> Iterator[Fault]:
        if sum(map(bool, (self.tagged, self.untagged, self.transition_counts))) > 1:
            yield Fault("give only one of tagged, untagged and transition_counts")
        elif bool(self.untagged) != bool(self.word_lists):
            yield Fault("untagged and word_lists go together; give both, or neither")
        elif bool(self.transition_counts) != bool(self.emission_counts):
            yield Fault("transition_counts and emission_counts go together; give both, or neither")
        elif self.tag_counts and not self.transition_counts:
            yield Fault("tag_counts goes with tables of counts; remove it, or give those", "tag_counts")
        elif self.tag_counts and self.k:
            yield Fault("smoothing needs whole tables, to count their columns; remove k or tag_counts", "k")
        for name, table in zip(_COUNT_KEYS, (self.transition_counts, self.emission_counts), strict=True):
            odd = [(a, b) for a, row in (table or {}).items() for b, n in row.items() if n < 0 or n.denominator != 1]
            if odd:
                yield Fault("row {}, column {} is not a count; give a whole number".format(*map(quoted, odd[0])), name)

    def faults(self) -> Iterator[Fault]:
        if faults := list(self._count_faults()):
            yield from faults
        elif not self.is_counted:
            yield Fault("tagged is missing; give a sentence a line, like Mary/N sings/V")
        else:
            try:
                assert self.counts
            except Refusal as refusal:
                yield from refusal.faults
