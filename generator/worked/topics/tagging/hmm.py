"""A hidden Markov model and a sentence to tag, as a problem states them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from worked.kit import (
    FROM_FILE,
    Conditionals,
    Fault,
    Model,
    Numbers,
    NumberTable,
    Probability,
    Refusal,
    choice,
    nearest,
    quoted,
    reader,
    transposed,
)

START, END = "<s>", "</s>"
MOST_WORDS = 200
_CLOSING_MARKS = ".?!।॥。？！۔؟"

_IS_A_START = re.compile(r"<s>|<start>|start|bos|<bos>|\*|π", re.I).fullmatch
_IS_AN_END = re.compile(r"</s>|<e>|<end>|end|stop|<stop>|eos|<eos>|\*", re.I).fullmatch
_IS_A_MARKER = re.compile(r"</?[se]>", re.I).fullmatch
_TAGGED = re.compile(r"(.+)[/_]([^/_]+)").fullmatch

Tagged = list[list[tuple[str, str]]]


def _read_tagged(typed: str) -> Tagged:
    sentences = []
    for number, line in enumerate(typed.split("\n"), 1):
        tokens = [token for token in line.split() if not _IS_A_MARKER(token)]
        pairs = [(pair[1], pair[2]) for pair in map(_TAGGED, tokens) if pair]
        if len(pairs) < len(tokens):
            bare = next(token for token in tokens if not _TAGGED(token))
            raise Refusal(f"{quoted(bare)} has no tag; write each word like Mary/N", line=number)
        sentences += [pairs] if pairs else []
    if not sentences:
        raise Refusal("there is no tagged word; write a sentence a line, like Mary/N sings/V")
    return sentences


class Hmm(NamedTuple):
    """`transitions` has a row for START and for each tag, and `emissions` for each tag. What is absent is 0."""

    transitions: Numbers
    emissions: Numbers
    has_end: bool

    def move(self, earlier: str, tag: str) -> Fraction:
        return self.transitions.get(earlier, {}).get(tag, Fraction(0))

    def emit(self, tag: str, word: str) -> Fraction:
        return self.emissions[tag].get(word, Fraction(0))


class Counts(NamedTuple):
    moves: Mapping[str, Counter[str]]
    words: Mapping[str, Counter[str]]

    def total(self, tag: str) -> int:
        return (self.moves if tag == START else self.words)[tag].total()


class TaggedInputs(Model):
    tagged: Annotated[Tagged | None, reader(_read_tagged, lines=True), FROM_FILE] = Field(
        None, description="training sentences, one a line, such as Mary/N sings/V"
    )
    markers: Annotated[Literal["both", "start"], choice()] = Field(
        "both", description="whether the end of a sentence is scored, where the model has one (both), or not (start)"
    )
    lowercase: bool = Field(True, description="whether the words of tagged are put into lower case")

    @cached_property
    def counts(self) -> Counts:
        counts = Counts(defaultdict(Counter), defaultdict(Counter))
        for sentence in self.tagged or ():
            for earlier, tag in pairwise([START, *(tag for _, tag in sentence), END]):
                counts.moves[earlier][tag] += 1
            for word, tag in sentence:
                counts.words[tag][word.lower() if self.lowercase else word] += 1
        return counts

    def faults(self) -> Iterator[Fault]:
        if not self.tagged:
            yield Fault("tagged is missing; give a sentence a line, like Mary/N sings/V")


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
    sentence: str = Field(description="the words to tag")

    alternatives = ("tagged", "transitions")

    @cached_property
    def model(self) -> Hmm:
        if self.tagged:
            moves, words = (
                {
                    tag: {key: Fraction(count, self.counts.total(tag)) for key, count in row.items()}
                    for tag, row in rows.items()
                }
                for rows in self.counts
            )
            return Hmm(moves, words, self.markers == "both")
        moves, words = self.transitions or {}, self.emissions or {}
        named = {*moves, *transposed(moves)}
        if _share(transposed(words), named) > _share(words, named):
            if isinstance(words, Conditionals):
                raise Refusal("these are P(tag | word), but an HMM needs P(word | tag); give those", "emissions")
            words = transposed(words)
        moves = _respelt({earlier: _respelt(row, words) for earlier, row in moves.items()}, words)
        if strange := [tag for tag in words if tag not in {*moves, *transposed(moves)}]:
            raise Refusal(
                f"the rows or the columns of emissions must be tags, but transitions lacks {quoted(strange[0])}; add "
                "it, or mend it",
                "emissions",
            )
        moves = {
            _marker(earlier, words, START): {_marker(tag, words, END): p for tag, p in row.items()}
            for earlier, row in moves.items()
        }
        if (START in moves) == bool(self.start):
            raise Refusal(
                f"say how a sentence starts in one way: a row {START} in transitions, or start", "transitions"
            )
        if self.start:
            moves = {
                START: dict.fromkeys(words, Fraction(1, len(words)))
                if self.start == "uniform"
                else _respelt(self.start, words),
                **moves,
            }
        if strange := [tag for tag in moves[START] if tag not in (*words, END)]:
            raise Refusal(f"{quoted(strange[0])} is not a tag; {nearest(strange[0], words)}", "start")
        order = [tag for tag in {**moves, **transposed(moves)} if tag in words]
        return Hmm(moves, {tag: words[tag] for tag in order}, self.markers == "both" and END in transposed(moves))

    @cached_property
    def words(self) -> list[str]:
        """As the model spells them. A mark is parted from its word, and a closing one that it lacks is left out."""
        known = dict.fromkeys(word for row in self.model.emissions.values() for word in row)
        folded = Counter(map(str.casefold, known))
        spelt = {word.casefold(): word for word in known if folded[word.casefold()] == 1}
        typed = [word for word in self.sentence.split() if not _IS_A_MARKER(word)]
        typed = [part for word in typed for part in ([word] if word.casefold() in folded else _parted(word))]
        if typed and typed[-1] not in known and not typed[-1].strip(_CLOSING_MARKS):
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
        if not (bool(self.transitions) == bool(self.emissions) != bool(self.tagged)):
            yield Fault("give the model as tagged sentences, or else as both transitions and emissions")
            return
        for name, table in self.tables.items():
            if odd := [(row, column) for row, cells in table.items() for column, p in cells.items() if not 0 <= p <= 1]:
                yield Fault(
                    "row {}, column {} is not a probability; divide counts by their totals".format(
                        *map(quoted, odd[0])
                    ),
                    name,
                )
                return
        try:
            assert self.words
        except Refusal as refusal:
            yield from refusal.faults

    @property
    def tables(self) -> dict[str, Numbers]:
        return {"transitions": self.transitions or {}, "emissions": self.emissions or {}}

    def idle(self) -> Mapping[str, Any]:
        return {"start": "remove it, or give tables"} if self.tagged else {"lowercase": "remove it, or give tagged"}


def _parted(word: str) -> list[str]:
    bare = word.rstrip(_CLOSING_MARKS + ",;:")
    return [part for part in (bare, word[len(bare) :]) if part]


def _share(rows: Numbers, tags: set[str]) -> list[float]:
    """How many of the rows are tags: as they are spelt, and then in any letter case."""
    spellings = ((rows, tags), (map(str.casefold, rows), map(str.casefold, tags)))
    return [len({*names} & {*known}) / (len(rows) or 1) for names, known in spellings]


def _respelt(by_tag: Mapping[str, Any], tags: Numbers) -> dict[str, Any]:
    """With each tag in the letter case that `tags` has, unless case tells two apart."""
    spelt = {tag.casefold(): tag for tag in tags}
    if len(spelt) < len(tags) or len(set(map(str.casefold, by_tag))) < len(by_tag):
        return dict(by_tag)
    return {spelt.get(tag.casefold(), tag): value for tag, value in by_tag.items()}


def _marker(name: str, tags: Numbers, marker: str) -> str:
    """A tag that emits a word is a tag, whatever it is called."""
    if name in tags:
        return name
    if (_IS_A_START if marker == START else _IS_AN_END)(name):
        return marker
    if _IS_A_START(name) or _IS_AN_END(name):
        raise Refusal(
            f"{quoted(name)} is on the wrong side; give a row to each earlier tag, and a column to each next",
            "transitions",
        )
    raise Refusal(f"emissions lacks the tag {quoted(name)}; add it, or mend it ({nearest(name, tags)})", "transitions")
