"""A hidden Markov model and a sentence to tag, as a problem states them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field

from worked.kit import (
    FROM_FILE,
    Conditionals,
    Count,
    Fault,
    Lines,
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
from worked.kit.maths import read_number

START, END = "<s>", "</s>"
MOST_WORDS = 200
_COUNT_KEYS = ("transition_counts", "emission_counts")
_CLOSING_MARKS = ".?!।॥。？！۔؟"

_IS_A_START = re.compile(r"<s>|<start>|start|bos|<bos>|\*|π", re.I).fullmatch
_IS_AN_END = re.compile(r"</s>|<e>|<end>|end|stop|<stop>|eos|<eos>|\*", re.I).fullmatch
_IS_A_MARKER = re.compile(r"</?[se]>", re.I).fullmatch
_IS_WEATHER = re.compile(r"hot|cold|warm|sun(ny)?|rainy?|cloudy|foggy|snowy|dry|wet|healthy|fever", re.I).fullmatch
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


def _read_added(typed: str) -> Fraction:
    if (number := read_number(typed)) < 0:
        raise Refusal(f"expected a number, 0 or more, not {quoted(typed)}")
    return number


class Hmm(NamedTuple):
    """`transitions` has a row for START and for each tag, and `emissions` for each tag. What is absent is 0."""

    transitions: Numbers
    emissions: Numbers
    has_end: bool

    def move(self, earlier: str, tag: str) -> Fraction:
        return self.transitions.get(earlier, {}).get(tag, Fraction(0))

    def emit(self, tag: str, word: str) -> Fraction:
        return self.emissions[tag].get(word, Fraction(0))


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
    k: Annotated[Fraction, reader(_read_added, numeric=True)] = Field(
        Fraction(0), description="what is added to every count; 1 gives add-one tables"
    )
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
            typed = [word for word in line.split() if not _IS_A_MARKER(word)]
            typed = [part for word in typed for part in ([word] if self._cased(word) in tags_of else _parted(word))]
            kept = [word for word in typed if word in tags_of or word.strip(_CLOSING_MARKS + ",;:")]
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
            tables = _tidied(self.transition_counts, self.emission_counts or {}, self.silent_tags, _COUNT_KEYS)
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
        stated = _respelt(self.tag_counts or {}, {tag: {} for tag in rows})
        stated = {START if tag not in rows and _IS_A_START(tag) else tag: n for tag, n in stated.items()}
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
            moves, words = _tidied(self.transitions or {}, self.emissions or {}, self.silent_tags)
        if (START in moves) == bool(self.start) and (self.start or self.needs_start):
            key = "transition_counts" if self.is_counted else "transitions"
            raise Refusal(f"say how a sentence starts in one way: a row {START} in {key}, or start", key)
        words = {**words, **{tag: {} for tag in {**moves, **transposed(moves)} if tag not in (*words, START, END)}}
        if self.start:
            moves = {
                START: dict.fromkeys(words, Fraction(1, len(words)))
                if self.start == "uniform"
                else _respelt(self.start, words),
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


def _tidied(
    moves: Numbers, words: Numbers, silent: list[str], keys: tuple[str, str] = ("transitions", "emissions")
) -> tuple[Numbers, Numbers]:
    """Both tables with a row for each tag, spelt alike, and the markers as START and END."""
    named = {*moves, *transposed(moves)}
    if _share(transposed(words), named) > _share(words, named):
        if isinstance(words, Conditionals):
            raise Refusal("these are P(tag | word), but an HMM needs P(word | tag); give those", keys[1])
        words = transposed(words)
    emitting = set(map(str.casefold, words))
    tags = {**words, **{tag: {} for tag in silent if tag.casefold() not in emitting}}
    moves = _respelt({earlier: _respelt(row, tags) for earlier, row in moves.items()}, tags)
    if strange := [tag for tag in words if tag not in {*moves, *transposed(moves)}]:
        raise Refusal(
            f"the rows or the columns of {keys[1]} must be tags, but {keys[0]} lacks {quoted(strange[0])}; add it, "
            "or mend it",
            keys[1],
        )
    marked = {
        _marker(earlier, tags, START, keys): {_marker(tag, tags, END, keys): p for tag, p in row.items()}
        for earlier, row in moves.items()
    }
    return marked, words


def states_of(moves: Numbers) -> list[str]:
    return [name for name in {**moves, **transposed(moves)} if not (_IS_A_START(name) or _IS_AN_END(name))]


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


def _marker(name: str, tags: Numbers, marker: str, keys: tuple[str, str]) -> str:
    """A tag that emits a word is a tag, whatever it is called."""
    if name in tags:
        return name
    if (_IS_A_START if marker == START else _IS_AN_END)(name):
        return marker
    if _IS_A_START(name) or _IS_AN_END(name):
        raise Refusal(
            f"{quoted(name)} is on the wrong side; give a row to each earlier tag, and a column to each next",
            keys[0],
        )
    raise Refusal(f"{keys[1]} lacks the tag {quoted(name)}; add it, or mend it ({nearest(name, tags)})", keys[0])
