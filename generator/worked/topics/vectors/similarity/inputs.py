"""The vectors, as lists, a table or texts, and which of them are compared."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field, WrapValidator

from worked.kit import FROM_FILE, Fault, Names, Numbers, NumberTable, Refusal, choice, nearest, quoted
from worked.kit.maths import read_number
from worked.topics.ngrams.texts import TextInputs

MOST_VECTORS, MOST_NUMBERS = 2_000, 200_000
MOST_VECTORS_SHOWN, MOST_ENTRIES_SHOWN, MOST_WORDS_SHOWN = 12, 40, 400

Vector = list[Fraction]
Measure = Literal["cosine", "dot", "euclidean", "jaccard", "dice"]
OTHER_NAMES = {"cos": "cosine", "dot-product": "dot", "euclidean-distance": "euclidean"}


class Lists(Numbers):
    """Vectors that were typed as lists, so their columns have no names."""


def _entry(typed: object, name: str, place: int) -> Fraction:
    if not isinstance(typed, str):
        raise Refusal("expected one number here", (name, place))
    try:
        return read_number(typed)
    except Refusal as refusal:
        raise Refusal(str(refusal), (name, place)) from None


def _lists_or_table(typed: object, read_table: Callable[[object], Numbers]) -> Numbers:
    if not isinstance(typed, dict) or all(isinstance(row, dict) for row in typed.values()):
        return read_table(typed)
    lists, first = Lists(), next(iter(typed))
    for name, row in typed.items():
        if not isinstance(row, list) or not row:
            raise Refusal("expected a list of numbers, such as [1, 0, 2]", (name,))
        if len(row) != len(typed[first]):
            sizes = f"this vector has size {len(row)}, but {quoted(first)} has size {len(typed[first])}"
            raise Refusal(f"{sizes}; write 0 in a gap, and no comma inside a number", (name,))
        lists[name] = {str(place + 1): _entry(entry, name, place) for place, entry in enumerate(row)}
    return lists


class Inputs(TextInputs):
    alternatives = ("vectors", "texts")

    vectors: Annotated[Annotated[NumberTable, WrapValidator(_lists_or_table)] | None, FROM_FILE] = Field(
        None, description="each name with its list of numbers, or a table with a row for each vector"
    )
    texts: dict[str, str] | None = Field(None, description="each name with its text, whose vector is its word counts")
    to: str | None = Field(None, description="the one that the others are compared with; the first, if left out")
    analogy: Names | None = Field(None, description="`[a, b, c]`, to compare the others with b − a + c")
    measure: Annotated[Measure, choice(OTHER_NAMES)] = Field(
        "cosine", description="how two vectors are compared; `jaccard` and `dice` ask only which entries are present"
    )

    @property
    def source(self) -> str:
        return "texts" if self.texts else "vectors"

    @property
    def names(self) -> list[str]:
        return list(self.texts or self.vectors or ())

    @property
    def is_on_sets(self) -> bool:
        return self.measure in ("jaccard", "dice")

    @cached_property
    def counts(self) -> dict[str, Counter[str]]:
        return {name: Counter(self.words_of(text)) for name, text in (self.texts or {}).items()}

    @cached_property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for row in (self.vectors or self.counts).values() for column in row))

    @cached_property
    def rows(self) -> dict[str, Vector]:
        if self.vectors:
            return {name: [row[column] for column in self.columns] for name, row in self.vectors.items()}
        return {name: [Fraction(row[word]) for word in self.columns] for name, row in self.counts.items()}

    @cached_property
    def target(self) -> str:
        return self.to or self.names[0]

    @cached_property
    def others(self) -> list[str]:
        return [name for name in self.names if name not in (self.analogy or [self.target])]

    @property
    def is_small(self) -> bool:
        return len(self.names) <= MOST_VECTORS_SHOWN and len(self.columns) <= MOST_ENTRIES_SHOWN

    def idle(self) -> Mapping[str, str]:
        return {} if self.texts else dict.fromkeys(TextInputs.model_fields, "it goes with texts")

    def faults(self) -> Iterator[Fault]:
        if bool(self.vectors) == bool(self.texts):
            yield Fault("give either vectors, such as {tea: [1, 2], milk: [2, 0]}, or texts", self.source)
        elif len(self.names) < 2:
            yield Fault("there is nothing to compare this with; give two or more", self.source)
        elif len(self.names) > MOST_VECTORS or len(self.names) * len(self.columns) > MOST_NUMBERS:
            limit = f"{MOST_VECTORS:,} vectors and {MOST_NUMBERS:,} numbers in all"
            yield Fault(f"this is past the limit of {limit}; use a part of it", self.source)
        elif not self.columns:
            yield Fault("there is nothing to count; add words, or use fewer stop_words", self.source)
        else:
            yield from self._faults_of_comparison()

    def _faults_of_comparison(self) -> Iterator[Fault]:
        for key, names in (("to", [] if self.to is None else [self.to]), ("analogy", self.analogy or [])):
            for name in names:
                if name not in self.names:
                    yield Fault(f"{quoted(name)} is not among the {self.source}; {nearest(name, self.names)}", key)
        if self.analogy is not None:
            if len(self.analogy) != 3:
                yield Fault("an analogy has three names; write [a, b, c] for “a is to b as c is to what?”", "analogy")
            if self.to:
                yield Fault("an analogy compares the others with b − a + c; remove to, or analogy", "to")
            if self.is_on_sets:
                yield Fault("an analogy's vector is not a set; use cosine, dot or euclidean", "measure")
        elif self.is_on_sets and any(entry < 0 for row in self.rows.values() for entry in row):
            yield Fault("a negative entry is neither present nor absent; use cosine, dot or euclidean", "measure")
