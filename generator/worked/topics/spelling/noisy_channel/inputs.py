"""A typo and its candidate corrections, each with a prior and a channel probability."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Annotated
from unicodedata import normalize

import regex
from pydantic import BeforeValidator, Field

from worked.kit import Count, Fault, Model, Positive, Probability, Refusal, nearest, quoted
from worked.kit.maths import plain_decimal, value_of

MOST_CANDIDATES, MOST_LETTERS, MOST_ROUTES, MOST_ON_A_PAGE = 2000, 40, 4, 20
MOST_PRIOR_MASS = Fraction(105, 100)  # rounded priors may pass 1 by a little


def _as_list(typed: object) -> object:
    if isinstance(typed, dict) or typed == []:
        raise Refusal("expected a probability, or a list with one for each edit that gives the typo")
    return typed if isinstance(typed, list) else [typed]


Routes = Annotated[list[Probability], BeforeValidator(_as_list, json_schema_input_type=list[Probability] | Probability)]


def letters(word: str) -> list[str]:
    return regex.findall(r"\X", normalize("NFC", word.strip()))


class Inputs(Model):
    alternatives = ("prior", "counts")

    typo: str = Field(description="the word as it was typed")
    prior: dict[str, Probability] | None = Field(None, description="each candidate's probability as a word")
    counts: dict[str, Count] | None = Field(None, description="each candidate's count in a corpus, in place of prior")
    N: Positive | None = Field(None, description="tokens in the corpus that the counts come from")
    channel: dict[str, Routes] = Field(
        description="the probability of the typo given each candidate; a list is added up, for several edits"
    )

    @cached_property
    def priors(self) -> dict[str, Fraction]:
        return self.prior or {word: Fraction(count, self.N or 1) for word, count in (self.counts or {}).items()}

    @cached_property
    def likelihoods(self) -> dict[str, Fraction]:
        return {word: sum(self.channel[word], Fraction(0)) for word in self.priors}

    @property
    def is_small(self) -> bool:
        return len(self.priors) <= MOST_ON_A_PAGE

    @cached_property
    def listed(self) -> list[str]:
        """The candidates that a page shows: all of them, or else those that score highest."""
        if self.is_small:
            return list(self.priors)
        return sorted(self.priors, key=lambda word: -self.priors[word] * self.likelihoods[word])[:MOST_ON_A_PAGE]

    def idle(self) -> dict[str, str]:
        return {} if self.counts else {"N": "it goes with counts"}

    def faults(self) -> Iterator[Fault]:
        if not 0 < len(letters(self.typo)) <= MOST_LETTERS:
            yield Fault(f"the typo needs from 1 to {MOST_LETTERS} letters; give one word", "typo")
        if faults := list(self._prior_faults()) or list(self._candidate_faults()):
            yield from faults
        elif not any(prior and self.likelihoods[word] for word, prior in self.priors.items()):
            yield Fault(
                "every candidate scores 0, so none can be chosen; give one a prior and a channel probability above 0",
                "channel",
            )

    def _prior_faults(self) -> Iterator[Fault]:
        if self.prior and self.counts:
            yield Fault("prior and counts both give the priors; keep one", "counts")
        elif not self.priors:
            yield Fault("the candidates have no priors; give prior, or counts and N", "prior")
        elif len(self.priors) > MOST_CANDIDATES:
            yield Fault(
                f"{len(self.priors):,} candidates are past the limit of {MOST_CANDIDATES:,}; keep the likeliest",
                "counts" if self.counts else "prior",
            )
        elif self.counts and not self.N:
            yield Fault("counts need the size of their corpus; add N, the number of its tokens", "counts")
        elif self.counts and self.N and (counted := sum(self.counts.values())) > self.N:
            yield Fault(f"the counts add up to {counted:,}, more than the corpus holds; raise N", "N")
        elif (mass := sum(self.priors.values(), Fraction(0))) > MOST_PRIOR_MASS:
            yield Fault(f"the priors add up to {plain_decimal(value_of(mass), 4)}, more than 1; lower one", "prior")

    def _candidate_faults(self) -> Iterator[Fault]:
        source, seen = "counts" if self.counts else "prior", set()
        for word in self.priors:
            if not 0 < len(spelling := tuple(letters(word))) <= MOST_LETTERS:
                yield Fault(f"a candidate needs from 1 to {MOST_LETTERS} letters; give one word", (source, word))
            elif spelling in seen:
                yield Fault(f"{quoted(word)} is listed twice; keep one", (source, word))
            elif word not in self.channel:
                yield Fault(f"{quoted(word)} is missing from channel; add it, as 0 if it is ruled out", "channel")
            elif len(self.channel[word]) > MOST_ROUTES:
                yield Fault(f"the list is past the limit of {MOST_ROUTES} edits; give its sum", ("channel", word))
            elif sum(self.channel[word]) > 1:
                yield Fault(f"the edits of {quoted(word)} add up to more than 1; lower one", ("channel", word))
            seen.add(spelling)
        if stray := next((word for word in self.channel if word not in self.priors), None):
            yield Fault(
                f"{quoted(stray)} is missing from {source}; add it, or {nearest(stray, self.priors)}",
                ("channel", stray),
            )
