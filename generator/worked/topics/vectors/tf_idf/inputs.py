"""A collection of documents, a query, and the way to weight them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from worked.kit import FROM_FILE, Fault, NumberTable, Positive, Refusal, choice, quoted, reader, transposed
from worked.topics.ngrams.texts import TextInputs

MOST_DOCUMENTS, MOST_TOKENS = 2_000, 100_000
DOCUMENTS_ON_A_PAGE, WORDS_ON_A_PAGE = 12, 40


def _named(typed: object) -> object:
    if isinstance(typed, str):
        typed = [line.strip() for line in typed.splitlines() if line.strip()]
    return {f"d{number}": own for number, own in enumerate(typed, 1)} if isinstance(typed, list) else typed


def _read_base(typed: str) -> str:
    if typed not in ("10", "2", "e"):
        raise Refusal(f"expected 10, 2 or e, not {quoted(typed)}")
    return typed


class Inputs(TextInputs):
    alternatives = ("documents", "counts")

    documents: Annotated[
        dict[str, str], BeforeValidator(_named, json_schema_input_type=dict[str, str] | list[str] | str), FROM_FILE
    ] = Field({}, description="each document's name and text; or a list or lines of texts, named d1, d2 and so on")
    counts: Annotated[NumberTable, FROM_FILE] = Field(
        {}, description="in place of `documents`, a table with a row for each word and a column for each document"
    )
    query: str = Field("", description="the words to search for")
    tf: Annotated[Literal["raw", "log", "log-plus-one", "relative", "binary", "max"], choice()] = Field(
        "raw",
        description="for a count c: c, 1 + log c, log (1 + c), c over the length, 1, or c over the greatest count",
    )
    idf: Annotated[Literal["plain", "smooth", "none"], choice()] = Field(
        "plain", description="log (N/df), log ((1 + N)/(1 + df)) + 1, or 1"
    )
    log_base: Annotated[str, reader(_read_base, numeric=True)] = Field("10", description="10, 2 or `e`, for tf and idf")
    score: Annotated[Literal["cosine", "dot"], choice()] = Field(
        "cosine", description="how a document is compared with the query"
    )
    query_weights: Annotated[Literal["alike", "counts", "binary"], choice()] = Field(
        "alike", description="the query's vector: weighted as a document is, its counts, or 1 for each of its words"
    )
    N: Positive | None = Field(None, description="with `df`, the size of the collection that the documents come from")
    df: dict[str, Positive] = Field({}, description="for each word, how many of the N documents hold it")
    lengths: dict[str, Positive] = Field(
        {}, description="for `tf: relative`, the tokens in each document, if `counts` lists only some words"
    )

    def _word(self, typed: str) -> str:
        return typed.lower() if self.lowercase else typed

    @cached_property
    def rows(self) -> list[str]:
        return [self._word(word) for word in self.counts if word.casefold() not in self.stopped]

    @cached_property
    def bags(self) -> dict[str, Counter[str]]:
        """For each document, the counts that are above 0."""
        if self.documents:
            return {name: Counter(self.words_of(own)) for name, own in self.documents.items()}
        return {
            name: Counter({self._word(w): int(c) for w, c in own.items() if c and w.casefold() not in self.stopped})
            for name, own in transposed(self.counts).items()
        }

    @cached_property
    def holders(self) -> Counter[str]:
        return Counter(word for bag in self.bags.values() for word in bag)

    @cached_property
    def frequencies(self) -> dict[str, int]:
        """The df of each word of the vocabulary, in the order met."""
        stated = {self._word(word): number for word, number in self.df.items() if word.casefold() not in self.stopped}
        return {word: (stated or self.holders).get(word, 0) for word in [*self.rows, *self.holders, *stated]}

    @cached_property
    def sought(self) -> Counter[str]:
        return Counter(word for word in self.words_of(self.query) if word in self.frequencies)

    @cached_property
    def dropped(self) -> list[str]:
        return [word for word in dict.fromkeys(self.words_of(self.query)) if word not in self.frequencies]

    @property
    def size(self) -> int:
        return self.N or len(self.bags)

    @property
    def fits(self) -> bool:
        return len(self.bags) <= DOCUMENTS_ON_A_PAGE and len(self.frequencies) <= WORDS_ON_A_PAGE

    @property
    def source(self) -> str:
        return "documents" if self.documents else "counts"

    def faults(self) -> Iterator[Fault]:
        """Each check relies on those before it."""
        for check in (self._source_faults, self._frequency_faults, self._length_faults, self._query_faults):
            if fault := next(check(), None):
                yield fault
                return

    def _source_faults(self) -> Iterator[Fault]:
        if bool(self.documents) == bool(self.counts):
            yield Fault("give either documents or a table of counts", "documents")
        for name, own in self.documents.items():
            if not own.strip():
                yield Fault(f"{quoted(name)} has no text; put a text that holds a comma in quotes", "documents")
        for word, row in self.counts.items():
            if any(count < 0 or count.denominator != 1 for count in row.values()):
                yield Fault(f"the counts of {quoted(word)} must be whole numbers, 0 or more", "counts")
        for key, names in (("counts", self.counts), ("df", self.df)):
            if len(set(map(self._word, names))) < len(names):
                yield Fault("two words differ only in letter case; merge them, or leave out lowercase", key)
        if len(self.bags) > MOST_DOCUMENTS:
            yield Fault(f"this is past the limit of {MOST_DOCUMENTS:,} documents; use a part", self.source)
        if self.documents and sum(bag.total() for bag in self.bags.values()) > MOST_TOKENS:
            yield Fault(f"this is past the limit of {MOST_TOKENS:,} tokens; use a part", self.source)
        if not self.holders:
            yield Fault("no document has a word to count; check them, and any stop_words", self.source)
        named = {*self.words_of(self.query), *self.df}
        if self.counts and named & self.bags.keys() and not named & set(self.rows):
            yield Fault("the words seem to be the columns; give each word a row, and each document a column", "counts")

    def _frequency_faults(self) -> Iterator[Fault]:
        if bool(self.df) != bool(self.N):
            yield Fault(
                "N and df describe the whole collection together; give both or neither", "N" if self.N else "df"
            )
        if self.size < len(self.bags):
            yield Fault(f"there are {len(self.bags)} documents here; raise N", "N")
        for word, df in self.frequencies.items():
            least, most = self.holders[word], self.size - len(self.bags) + self.holders[word]
            if not df and self.df:
                yield Fault(f"{quoted(word)} has no df; add it", "df")
            if not df:
                yield Fault(f"{quoted(word)} is in no document; remove its row, or give df and N", "counts")
            if not least <= df <= most:
                yield Fault(f"by these documents and N, the df of {quoted(word)} must be from {least} to {most}", "df")

    def _length_faults(self) -> Iterator[Fault]:
        if self.lengths and self.documents:
            yield Fault("the texts have their own lengths; leave this out, or give counts", "lengths")
        if self.lengths and self.lengths.keys() != self.bags.keys():
            yield Fault("give one length for each column of counts, under its name", "lengths")
        for name, length in self.lengths.items():
            if length < self.bags[name].total():
                yield Fault(f"the counts of {quoted(name)} add up to more than {length}; raise its length", "lengths")

    def _query_faults(self) -> Iterator[Fault]:
        known = {word.lower(): word for word in self.frequencies}
        for word in self.dropped:
            if word.lower() in known:
                found = f"the documents have {quoted(known[word.lower()])} but not {quoted(word)}"
                yield Fault(f"{found}; write it as they do, or set lowercase: true", "query")
        for row in self.rows if self.query else ():
            if row not in self.sought and self.words_of(row) != [row] and f" {row} " in f" {self._word(self.query)} ":
                yield Fault(f"{quoted(row)} is not read as one word; rename it here and in counts", "query")
        if self.query and not self.sought:
            yield Fault("no word of the query is in a document, so nothing can be ranked; change it", "query")

    def idle(self) -> Mapping[str, str]:
        idle = {} if self.query else dict.fromkeys(("score", "query_weights"), "a query")
        return idle if self.tf == "relative" else idle | {"lengths": "tf: relative"}
