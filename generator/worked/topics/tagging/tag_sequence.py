"""The joint probability of a sentence and its tags, and the likeliest of some taggings."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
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
from worked.kit.page import Equation, Math, Paragraph, joined, math, plain
from worked.topics.tagging import TOPIC, hmm_draws
from worked.topics.tagging.hmm import END, START, HmmInputs
from worked.topics.tagging.hmm_tables import (
    EXAMPLE,
    MISREADINGS,
    READS_ROWS,
    emitted,
    estimate,
    give_model,
    warn_of_sums,
)

MOST_TAGGINGS = 20

JOINT = Formula(Sym("P(W, T)"), Sym(r"\prod_i P(t_i \mid t_{i-1})\,P(w_i \mid t_i)"))
HAS_START, HAS_END, HAS_EMISSIONS = Setting(True), Setting(True), Setting(True)


class Inputs(HmmInputs):
    taggings: Lines = Field(description="the tag sequences to score, such as [N V N, N N V]")

    @cached_property
    def sequences(self) -> list[list[str]]:
        """In the model's letter case, unless case tells two tags apart."""
        tags = self.model.emissions
        spelt = {tag.casefold(): tag for tag in tags}
        spelt = spelt if len(spelt) == len(tags) else {}
        typed = ([tag for tag in tagging.split() if tag not in (START, END)] for tagging in self.taggings)
        return [[spelt.get(tag.casefold(), tag) for tag in tagging] for tagging in typed]

    def faults(self) -> Iterator[Fault]:
        if faults := list(super().faults()):
            yield from faults
            return
        if not 0 < len(self.taggings) <= MOST_TAGGINGS:
            yield Fault(f"give 1 to {MOST_TAGGINGS} taggings; `kind: viterbi` finds the best of all", "taggings")
            return
        for at, tags in enumerate(self.sequences):
            if strange := [tag for tag in tags if tag not in self.model.emissions]:
                said = f"{quoted(strange[0])} is not a tag; {nearest(strange[0], self.model.emissions)}"
            elif len(tags) != len(self.words):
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
    return Sym(f"P(W, {_name(inputs, at)})")


def _factors(work: Work[Inputs], tags: list[str]) -> Iterator[tuple[str, str, Fraction]]:
    """Each as what is predicted, what is given, and its probability."""
    model = work.inputs.model
    for earlier, tag, word in zip([START, *tags], tags, work.inputs.words, strict=False):
        if earlier != START:
            yield tag, earlier, model.move(earlier, tag) if work.use(READS_ROWS) else model.move(tag, earlier)
        elif work.use(HAS_START):
            yield tag, START, model.move(START, tag)
        if work.use(HAS_EMISSIONS):
            yield word, tag, emitted(work, tag, word)
    if model.has_end and work.use(HAS_END):
        yield END, tags[-1], model.move(tags[-1], END)


@writes
def _show_product(work: Work[Inputs], at: int, factors: list[tuple[str, str, Fraction]]) -> None:
    named = [Sym(rf"P({words(outcome)} \mid {words(given)})") for outcome, given, _ in factors]
    numbers, name = product(p for *_, p in factors), _joint(work.inputs, at)
    if not at:
        work.say("Each word has two factors: the transition into its tag, and its emission from that tag.")
        work.show(formulas(Formula(name, product(named))), role="working")
    work.show(Equation(Math.of(chain(name, numbers, digits=work.digits, brief=True))))
    if zero := next((one for one, (*_, p) in zip(named, factors, strict=True) if not p), None):
        work.say("Since $@zero = 0$, this tagging is impossible.", zero=zero)


def scored(work: Work[Inputs]) -> list[Fraction]:
    work.because("A tag depends only on the tag before it, and a word only on its own tag, so their chances multiply.")
    work.need(estimate)
    scores = []
    for at, tags in enumerate(work.inputs.sequences):
        work.begin("Score @name", weight=3, name=Sym(_name(work.inputs, at)))
        work.cite(JOINT)
        factors = list(_factors(work, tags))
        _show_product(work, at, factors)
        scores.append(prod((p for *_, p in factors), start=Fraction(1)))
    return scores


@goal(
    "the probability of the sentence with each tagging",
    reword=lambda work: text(
        "the probability of the sentence with each tagging" if work.inputs.taggings[1:] else "the probability $P(W, T)$"
    ),
    possible=PROBABILITY,
)
def probabilities(work: Work[Inputs]) -> Found:
    scores = work.need(scored)
    return Found(scores, [Quantity(_joint(work.inputs, at), score) for at, score in enumerate(scores)])


@goal("the most likely of the taggings")
def most_likely(work: Work[Inputs]) -> Found:
    scores, sequences = work.need(scored), work.inputs.sequences
    work.begin("Compare them")
    if not max(scores):
        work.show(Paragraph(plain("Every product is 0.")))
        return Found([], blocks=(Paragraph(plain("None of the taggings is possible.")),))
    places = [at for at, score in enumerate(scores) if score == max(scores)]
    best, *ties = (sequences[at] for at in places)
    work.say("The words are the same in each, so the tagging with the greatest joint probability is the most likely.")
    greatest = joined((math(_joint(work.inputs, at).latex) for at in places), last=" and ")
    work.show(Paragraph(greatest + (" tie as the greatest." if ties else " is the greatest.")))
    if ties:
        work.accept("Any tagging that ties with it is right too, such as @tie.", tie=" ".join(ties[0]))
    listed = [" ".join(tags) for tags in (best, *ties)]
    return Found(listed, [Words(plain("the most likely tagging"), best, ties, sequences)])


def pose(work: Work[Inputs]) -> None:
    inputs = work.inputs
    listed = (math(_name(inputs, at)) + " = " + " ".join(tags) for at, tags in enumerate(inputs.sequences))
    values = {"words": " ".join(inputs.words), "tags": joined(listed, last=" or ")}
    work.ask("Under a hidden Markov model, the sentence $W$ = “*@words*” may be tagged @tags.", **values)
    work.restate_text("The sentence is $W$ = “*@words*”, and may be tagged @tags.", **values)
    work.instruct("most_likely", "Which tagging is most likely?")
    give_model(work)


def draw(given: Draw) -> dict[str, Any]:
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
    return (any if work.inputs.tagged else all)(scores) and len(set(scores)) == len(scores)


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
