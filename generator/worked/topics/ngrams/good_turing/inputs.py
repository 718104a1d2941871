"""A sample for Good-Turing estimation, as counts or as frequencies of frequencies."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from pydantic import Field, field_validator

from worked.kit import Count, Fault, Model, Positive, Refusal


class Inputs(Model):
    alternatives = ("counts", "frequencies")

    counts: dict[str, Count] = Field({}, description="how often each item was seen")
    frequencies: dict[Count, Count] = Field({}, description="for each count, how many items were seen that often")
    c: Count | None = Field(None, description="the count to adjust")
    N: Positive | None = Field(None, description="tokens in all; state it if the table lists only some of them")

    @field_validator("frequencies", mode="wrap")
    @classmethod
    def _each_once(cls, typed: Any, read: Any) -> Any:
        counts = {re.sub(r"^N_?", "", r): n for r, n in typed.items()} if isinstance(typed, dict) else typed  # N1, N_1
        if len(frequencies := read(counts)) < len(typed):
            raise Refusal("one count is listed twice; keep one line for it")
        return frequencies

    @cached_property
    def items(self) -> dict[int, int]:
        """How many items have each count."""
        return dict(sorted((self.frequencies or Counter(self.counts.values())).items()))

    @cached_property
    def listed(self) -> int:
        return sum(count * items for count, items in self.items.items())

    @property
    def unlisted(self) -> int:
        """The tokens that the table leaves out."""
        return self.N - self.listed if self.N else 0

    def seen(self, count: int) -> int:
        """N_r. One that is not listed is 0 only where the table leaves no room for it."""
        if count not in self.items and count <= self.unlisted:
            remedy = "add it to frequencies, as 0 if there are none" if self.frequencies else "list them in counts"
            remedy += "" if count else "; or find unseen_mass, which all of them share"
            raise Refusal(f"N_{count} is missing, the number of items with the count {count}; {remedy}", "c")
        return self.items.get(count, 0)

    def faults(self) -> Iterator[Fault]:
        if bool(self.counts) == bool(self.frequencies):
            yield Fault("give either counts, such as {carp: 10, eel: 1}, or frequencies, such as {1: 30, 2: 10}")
        elif self.unlisted < 0:
            yield Fault(f"N is {self.N}, but the table holds {self.listed} tokens; raise N or leave it out", "N")
        elif not (self.N or self.listed):
            yield Fault("nothing was seen; raise a count above 0", "counts" if self.counts else "frequencies")
        elif self.c and self.c > (tokens := self.N or self.listed):
            yield Fault(f"an item cannot occur {self.c} times in {tokens} tokens; lower c", "c")
