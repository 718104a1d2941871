"""The joint probability of a sentence and its tags, and the likeliest of some taggings."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import prod
from typing import Any

from pydantic import Field

from worked.kit import (
    PROBABILITY,
    Draw,
    Fault,
    Found,
    Kind,
    Lines,
    Mistake,
    Quantity,
    Setting,
    Words,
    Work,
    formulas,
    goal,
    nearest,
    quoted,
    text,
    writes,
)
from worked.kit.maths import Formula, Sym, chain, product, words
from worked.kit.page import Equation, Math, Paragraph, Text, joined, math, plain
from worked.topics.tagging import TOPIC, hmm_draws
from worked.topics.tagging.hmm import MOST_WORDS, HmmInputs
from worked.topics.tagging.hmm_names import END, START, states_of
from worked.topics.tagging.hmm_tables import (
    EXAMPLE,
    MISREADINGS,
    READS_ROWS,
    emitted,
    estimate,
    give_model,
    warn_of_sums,
)
from worked.topics.tagging.hmm_terms import retold, told

MOST_TAGGINGS = 20

JOINT = Formula(Sym("P(W, T)"), Sym(r"\prod_i P(t_i \mid t_{i-1})\,P(w_i \mid t_i)"))
CHAIN = Formula(Sym("P(T)"), Sym(r"\prod_i P(t_i \mid t_{i-1})"))
BETWEEN = Formula(Sym("P(W, T)"), Sym(r"P(t_{n+1} \mid t_n) \prod_i P(t_i \mid t_{i-1})\,P(w_i \mid t_i)"))
HAS_START, HAS_END, HAS_EMISSIONS = Setting(True), Setting(True), Setting(True)


class Inputs(HmmInputs):
    taggings: Lines = Field(description="the tag sequences to score, such as [N V N, N N V]")

    before: str | None = Field(None, description="the known tag just before the words, in place of the start")
    after: str | None = Field(None, description="the known tag just after the words, in place of the end")

    @property
    def is_chain(self) -> bool:
        return bool(self.transitions) and not self.emissions and self.sentence.casefold() == "none"

    @property
    def needs_start(self) -> bool:
        return not self.before

    @property
    def silent_tags(self) -> list[str]:
        states = states_of(self.transitions or self.transition_counts or {})
        known = {tag.casefold() for tag in (self.before, self.after) if tag}
        return [tag for tag in states if self.is_chain or tag.casefold() in known]

    @cached_property
    def words(self) -> list[str]:
        return [] if self.is_chain else super().words

    @cached_property
    def edges(self) -> tuple[str, str | None]:
        def spelt(tag: str) -> str:
            tags = self.model.emissions
            return tag if tag in tags else next((own for own in tags if own.casefold() == tag.casefold()), tag)

        return spelt(self.before or START), spelt(self.after) if self.after else super().edges[1]

    @cached_property
    def sequences(self) -> list[list[str]]:
        """In the model's letter case, unless case tells two tags apart."""
        tags = self.model.emissions
        spelt = {tag.casefold(): tag for tag in tags}
        spelt = spelt if len(spelt) == len(tags) else {}
        typed = ([tag for tag in tagging.split() if tag not in (START, END)] for tagging in self.taggings)
        return [[spelt.get(tag.casefold(), tag) for tag in tagging] for tagging in typed]

    def faults(self) -> Iterator[Fault]:
        if self.transitions and not (self.emissions or self.is_counted or self.is_chain):
            yield Fault("emissions is missing; add it, or write `sentence: none` for a Markov chain")
            return
        if faults := list(super().faults()):
            yield from faults
            return
        if not 0 < len(self.taggings) <= MOST_TAGGINGS:
            yield Fault(f"give 1 to {MOST_TAGGINGS} taggings; `kind: viterbi` finds the best of all", "taggings")
            return
        for key, tag in zip(("before", "after"), self.edges, strict=True):
            if tag and getattr(self, key) and tag not in self.model.emissions:
                yield Fault(f"{quoted(tag)} is not a tag; {nearest(tag, self.model.emissions)}", key)
                return
        for at, tags in enumerate(self.sequences):
            if strange := [tag for tag in tags if tag not in self.model.emissions]:
                said = f"{quoted(strange[0])} is not a tag; {nearest(strange[0], self.model.emissions)}"
            elif self.is_chain and not 0 < len(tags) <= MOST_WORDS:
                said = f"a sequence needs 1 to {MOST_WORDS} states, and this has {len(tags):,}"
            elif not self.is_chain and len(tags) != len(self.words):
                said = f"{quoted(self.taggings[at])} needs {len(self.words)} tags, one for each word"
            elif tags in self.sequences[:at]:
                said = f"{quoted(self.taggings[at])} is listed twice; remove one"
            else:
                continue
            yield Fault(said, ("taggings", at))
            return


def _name(inputs: Inputs, at: int) -> str:
    return f"T_{{{at + 1}}}" if inputs.taggings[1:] else "T"


def _joint(inputs: Inputs, at: int) -> Sym:
    return Sym(f"P({_name(inputs, at)})" if inputs.is_chain else f"P(W, {_name(inputs, at)})")


def _factors(work: Work[Inputs], tags: list[str]) -> Iterator[tuple[str, str, Fraction]]:
    """Each as what is predicted, what is given, and its probability."""
    inputs, model = work.inputs, work.inputs.model
    opening, closing = inputs.edges
    for at, (earlier, tag) in enumerate(pairwise([opening, *tags])):
        if earlier != START:
            yield tag, earlier, model.move(earlier, tag) if work.use(READS_ROWS) else model.move(tag, earlier)
        elif work.use(HAS_START):
            yield tag, START, model.move(START, tag)
        if not inputs.is_chain and work.use(HAS_EMISSIONS):
            yield inputs.words[at], tag, emitted(work, tag, inputs.words[at])
    if closing and (closing != END or work.use(HAS_END)):
        yield closing, tags[-1], model.move(tags[-1], closing)


@writes
def _show_product(work: Work[Inputs], at: int, factors: list[tuple[str, str, Fraction]]) -> None:
    named = [Sym(rf"P({words(outcome)} \mid {words(given)})") for outcome, given, _ in factors]
    numbers, name = product(p for *_, p in factors), _joint(work.inputs, at)
    if not at:
        if work.inputs.is_chain:
            work.say("Each state has one factor: the transition into it.")
        else:
            work.say(
                told(work, "Each word has two factors: the transition into its tag, and its emission from that tag.")
            )
        if work.inputs.after:
            work.say(
                told(work, "The last factor leads into the known tag. Its emission is common to all, and left out.")
            )
        work.show(formulas(Formula(name, product(named))), role="working")
    work.show(Equation(Math.of(chain(name, numbers, digits=work.digits, brief=True))))
    if zero := next((one for one, (*_, p) in zip(named, factors, strict=True) if not p), None):
        work.say(told(work, "Since $@zero = 0$, this tagging is impossible."), zero=zero)


def scored(work: Work[Inputs]) -> list[Fraction]:
    inputs = work.inputs
    own = "" if inputs.is_chain else ", and a word only on its own tag"
    work.because(told(work, f"A tag depends only on the tag before it{own}, so their chances multiply."))
    work.need(estimate)
    scores = []
    for at, tags in enumerate(work.inputs.sequences):
        work.begin("Score @name", weight=3, name=Sym(_name(work.inputs, at)))
        work.cite(CHAIN if inputs.is_chain else BETWEEN if inputs.after else JOINT)
        factors = list(_factors(work, tags))
        _show_product(work, at, factors)
        scores.append(prod((p for *_, p in factors), start=Fraction(1)))
    return scores


def _wanted(work: Work[Inputs]) -> Text:
    several = work.inputs.taggings[1:]
    if work.inputs.is_chain:
        return text("the probability of each sequence" if several else "the probability $P(T)$")
    return text(
        told(work, "the probability of the sentence with each tagging" if several else "the probability $P(W, T)$")
    )


@goal(
    "the probability of the sentence with each tagging",
    reword=_wanted,
    possible=PROBABILITY,
)
def probabilities(work: Work[Inputs]) -> Found:
    scores = work.need(scored)
    return Found(scores, [Quantity(_joint(work.inputs, at), score) for at, score in enumerate(scores)])


@goal("the most likely of the taggings", reword=retold("the most likely of the taggings"))
def most_likely(work: Work[Inputs]) -> Found:
    scores, sequences = work.need(scored), work.inputs.sequences
    work.begin("Compare them")
    if not max(scores):
        work.show(Paragraph(plain("Every product is 0.")))
        return Found([], blocks=(Paragraph(plain(told(work, "None of the taggings is possible."))),))
    places = [at for at, score in enumerate(scores) if score == max(scores)]
    best, *ties = (sequences[at] for at in places)
    if not work.inputs.is_chain:
        work.say(
            told(
                work,
                "The words are the same in each, so the tagging with the greatest joint probability is the most "
                "likely.",
            )
        )
    greatest = joined((math(_joint(work.inputs, at).latex) for at in places), last=" and ")
    work.show(Paragraph(greatest + (" tie as the greatest." if ties else " is the greatest.")))
    if ties:
        work.accept("Any tagging that ties with it is right too, such as @tie.", tie=" ".join(ties[0]))
    listed = [" ".join(tags) for tags in (best, *ties)]
    return Found(listed, [Words(plain(told(work, "the most likely tagging")), best, ties, sequences)])


def pose(work: Work[Inputs]) -> None:
    inputs = work.inputs
    listed = (math(_name(inputs, at)) + " = " + " ".join(tags) for at, tags in enumerate(inputs.sequences))
    values = {"words": " ".join(inputs.words), "tags": joined(listed, last=" or ")}
    if inputs.is_chain:
        work.ask("A Markov chain may pass through the states @tags.", **values)
        work.restate_text("The states are @tags.", **values)
    elif inputs.before or inputs.after:
        work.ask(told(work, "Under a hidden Markov model, $W$ = “*@words*” may be tagged @tags."), **values)
        work.restate_text(told(work, "$W$ = “*@words*” may be tagged @tags."), **values)
    else:
        work.ask(
            told(work, "Under a hidden Markov model, the sentence $W$ = “*@words*” may be tagged @tags."), **values
        )
        work.restate_text(told(work, "The sentence is $W$ = “*@words*”, and may be tagged @tags."), **values)
    for side, tag in zip(("before", "after"), inputs.edges, strict=True):
        if getattr(inputs, side):
            work.ask(told(work, "The tag just @side is known to be @tag."), side=side, tag=tag)
    work.instruct("most_likely", told(work, "Which tagging is most likely?"))
    give_model(work)


def draw(given: Draw) -> dict[str, Any]:
    if "transitions" in given.stated and "emissions" not in given.stated and "sentence" in given.stated:
        return {}
    drawn = hmm_draws.draw(given)
    stated = {**drawn, **given.stated}
    if not (model := hmm_draws.model_of(stated)):
        return drawn
    spelt = {word.casefold(): word for row in model.emissions.values() for word in row}
    words = [spelt.get(word.casefold(), word) for word in str(stated["sentence"]).split()]
    possible = [[tag for tag in model.emissions if model.emit(tag, word)] or [*model.emissions] for word in words]
    picked = [[given.rng.choice(tags) for tags in possible] for _ in range(2)]
    return drawn | {"taggings": [" ".join(tags) for tags in picked]}


def is_fit(work: Work[Inputs], showing: Any) -> bool:
    """Counted tables are mostly zeros, so there one tagging may be impossible."""
    scores = work.need(scored)
    return (any if work.inputs.is_counted else all)(scores) and len(set(scores)) == len(scores)


KIND = Kind(
    "tag-sequence",
    "The probability of a tag sequence",
    TOPIC,
    Inputs,
    goals=[probabilities, most_likely],
    usual=lambda inputs: [probabilities, most_likely] if inputs.taggings[1:] else [probabilities],
    prepare=warn_of_sums,
    pose=pose,
    formulas=[JOINT],
    in_idea={"joint": formulas(JOINT)},
    example=EXAMPLE + "taggings: [N V N, N N V]\n",
    draw=draw,
    is_fit=is_fit,
    mistakes=[
        Mistake(
            "start-dropped",
            HAS_START,
            False,
            "Leaving out the start probability",
            "The first tag has a transition too.",
        ),
        Mistake(
            "end-dropped", HAS_END, False, "Leaving out the end probability", "The last factor is the chance of ending."
        ),
        Mistake(
            "emission-dropped",
            HAS_EMISSIONS,
            False,
            "Multiplying only the transitions",
            "Each word also has its emission.",
        ),
        *MISREADINGS,
    ],
)
