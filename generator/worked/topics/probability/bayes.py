"""Bayes' rule: from how likely each cause makes an observation to how likely the observation makes each cause."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from pydantic import Field

from worked.kit import (
    Draw,
    Fault,
    Found,
    Kind,
    Mistake,
    Model,
    Probability,
    Quantity,
    Work,
    formulas,
    goal,
    nearest,
    quoted,
    text,
)
from worked.kit.maths import (
    Expr,
    Formula,
    Sym,
    Term,
    Value,
    fraction_of,
    shown_in_full,
    total,
    value_of,
    whole_decimal,
    words,
)
from worked.kit.page import Bars, Figure, Figures, Series, Table, Text, joined, math, plain
from worked.topics.probability import TOPIC
from worked.topics.probability.algorithms.events import tidied
from worked.topics.probability.notation import probability_of
from worked.topics.probability.scenes import OBSERVATIONS, split

MOST_CAUSES = 200
MOST_BARS = 8

P_h, P_e, P_he, P_e_h, P_h_e = map(Sym, ["P(h)", "P(e)", "P(h, e)", r"P(e \mid h)", r"P(h \mid e)"])
JOINTS, LIKELIHOODS = Sym(r"\sum_h P(h, e)"), Sym(r"\sum_h P(e \mid h)")
JOINT = Formula(P_he, P_h * P_e_h)
EVIDENCE = Formula(P_e, JOINTS)
POSTERIOR = Formula(P_h_e, P_he / P_e)
BAYES = Formula(P_h_e, P_h * P_e_h / P_e)


class Inputs(Model):
    prior: dict[str, Probability] = Field(
        min_length=1, max_length=MOST_CAUSES, description="each cause's probability; they add up to 1"
    )
    likelihood: dict[str, Probability] = Field(description="the probability of the observation under each cause")
    observation: str = Field("", description="what was observed, in words that can follow “We observe that”")

    def faults(self) -> Iterator[Fault]:
        for cause in self.prior:
            if not tidied(cause):
                yield Fault("a cause in prior has no name; give it one", "prior")
            elif cause not in self.likelihood:
                yield Fault(
                    f"the likelihood of {quoted(cause)} is missing; add it, as 0 if it is ruled out", "likelihood"
                )
        if len(set(map(tidied, self.prior))) < len(self.prior):
            yield Fault("two causes in prior differ only in their spaces; rename one", "prior")
        for cause in list(self.likelihood)[: 2 * MOST_CAUSES]:
            if cause not in self.prior:
                yield Fault(
                    f"{quoted(cause)} has no prior; add one, or {nearest(cause, self.prior)}", ("likelihood", cause)
                )
        if (mass := sum(self.prior.values(), Fraction(0))) != 1:
            remedy = "list every cause, with any others together as one" if mass < 1 else "lower one"
            yield Fault(f"the priors add up to {_about(mass)}, not 1; {remedy}, and write a third as 1/3", "prior")


def _about(mass: Fraction) -> str:
    decimal = whole_decimal(value_of(mass), 20)
    return f"about {float(mass):.12g}" if decimal is None else f"{decimal:g}"


def _names(cause: str) -> dict[Sym, Sym]:
    h = words(cause)
    return {
        P_h: probability_of(h),
        P_he: probability_of(f"{h}, e"),
        P_e_h: probability_of("e", h),
        P_h_e: probability_of(h, "e"),
    }


def _numbers(inputs: Inputs, cause: str) -> dict[Expr, Term]:
    return {P_h: inputs.prior[cause], P_e_h: inputs.likelihood[cause]}


def prepare(work: Work[Inputs]) -> None:
    work.let({LIKELIHOODS: sum(work.inputs.likelihood.values(), Fraction(0))})


def pose(work: Work[Inputs]) -> None:
    inputs = work.inputs
    if seen := inputs.observation.strip().rstrip("."):
        work.ask("We observe that @seen; call this $e$.", seen=seen)
    else:
        work.ask("We observe an event $e$.")
    work.ask("Exactly one of the causes $h$ in the table lies behind it.")
    rows = tuple(
        (plain(cause), *(math(shown_in_full(value_of(column[cause]))) for column in (inputs.prior, inputs.likelihood)))
        for cause in inputs.prior
    )
    work.given(Table((text("Cause $h$"), text("Prior $P(h)$"), text(r"Likelihood $P(e \mid h)$")), rows, "lrr"))


def joints(work: Work[Inputs]) -> dict[str, Value]:
    work.because(
        "A cause accounts for $e$ only as far as it is both likely in itself and likely to produce $e$. Exactly one "
        "cause holds, so these joint probabilities add up to $P(e)$."
    )
    work.begin("Weigh each likelihood by its prior", weight=2)
    work.say("Each product is the probability that the cause holds and produces $e$.")
    return {cause: work.compute(JOINT, _numbers(work.inputs, cause), _names(cause)) for cause in work.inputs.prior}


@goal("the evidence $P(e)$", P_e)
def evidence(work: Work[Inputs]) -> Value:
    terms = work.need(joints).values()
    work.begin("Add up the evidence")
    work.say("These are all the ways in which $e$ can come about.")
    return work.compute(EVIDENCE, {JOINTS: total(terms)}, numbers_only=True)


@goal(r"the posterior $P(h \mid e)$ of each cause")
def posterior(work: Work[Inputs]) -> Found:
    inputs, whole, joint = work.inputs, work.need(evidence), work.need(joints)
    work.because("A cause's posterior is its share of that sum. This is Bayes' rule.")
    work.begin("Divide by the evidence", weight=2)
    work.say(
        "Now that $e$ is known, only these ways remain, so scale them to add up to 1."
        if whole
        else "No cause can produce $e$, so there is nothing to share out."
    )
    values = {
        cause: work.compute(POSTERIOR, _numbers(inputs, cause) | {P_he: joint[cause], P_e: whole}, _names(cause))
        for cause in inputs.prior
    }
    if whole and 1 < len(values) <= MOST_BARS:
        before, after = tuple(inputs.prior.values()), tuple(map(fraction_of, values.values()))
        work.show(
            Figures((Figure(Bars(tuple(values), (Series("Prior", before), Series("Posterior", after)))),)),
            role="teaching",
        )
    return Found(values, [Quantity(_names(cause)[P_h_e], value) for cause, value in values.items()])


def _best(values: Mapping[str, Any]) -> list[str]:
    highest = max(values.values())
    return [cause for cause, value in values.items() if value == highest]


def _winners(work: Work[Inputs]) -> list[str]:
    inputs = work.inputs
    return _best({cause: prior * inputs.likelihood[cause] for cause, prior in inputs.prior.items()})


def _listed(causes: Sequence[str]) -> Text:
    return joined((text("*@cause*", cause=cause) for cause in causes), last=" and ")


def _prior_wins(work: Work[Inputs]) -> bool:
    return not set(_winners(work)) & set(_best(work.inputs.likelihood))


def _prior_overturned(work: Work[Inputs]) -> bool:
    return not set(_winners(work)) & set(_best(work.inputs.prior))


def conclude(work: Work[Inputs]) -> None:
    inputs, winners = work.inputs, _winners(work)
    if not work.has(posterior):
        work.conclude("This is the probability of $e$ before anything is known of its cause.")
    elif not work.need(evidence):
        work.conclude("The posteriors are undefined, since they are conditioned on an event of probability 0.")
    elif len(winners) > 1:
        work.conclude("The causes @tied tie as the most probable.", tied=_listed(winners))
    else:
        ending = ": no other has a higher prior or a higher likelihood."
        rivals = _best(inputs.likelihood if _prior_wins(work) else inputs.prior)
        if _prior_wins(work):
            ending = ": $e$ is likelier under @rivals, but the priors outweigh that."
        elif _prior_overturned(work):
            ending = ": the priors favoured @rivals, but the observation outweighs them."
        work.conclude("The most probable cause is @best" + ending, best=_listed(winners), rivals=_listed(rivals))


def draw(given: Draw) -> dict[str, Any]:
    rng = given.rng
    seen, causes, unit = rng.choice(OBSERVATIONS)
    stated = given.stated.get("prior") or given.stated.get("likelihood")
    if stated and isinstance(stated, Mapping):
        causes = list(stated)
    elif "observation" in given.stated:
        causes = ["A", "B", "C"]
    parts = 10 if len(causes) <= 5 else 1000
    likelihoods = [unit * rng.randint(1, 12) for _ in causes]
    if "ruled-out" in given.showing:
        likelihoods[rng.randrange(len(causes))] *= 0
    drawn: dict[str, Any] = {
        "prior": {
            cause: Fraction(share, parts) for cause, share in zip(causes, split(rng, parts, len(causes)), strict=True)
        },
        "likelihood": dict(zip(causes, likelihoods, strict=True)),
    }
    return drawn if stated else drawn | {"observation": seen}


def is_fit(work: Work[Inputs], showing: Sequence[str]) -> bool:
    return len(_winners(work)) == 1


KIND = Kind(
    "bayes",
    "Bayes' rule",
    TOPIC,
    Inputs,
    goals=[evidence, posterior],
    usual=lambda inputs: [evidence, posterior],
    prepare=prepare,
    pose=pose,
    conclude=conclude,
    in_idea={"bayes": formulas(BAYES, JOINT, EVIDENCE)},
    formulas=[BAYES, JOINT, EVIDENCE],
    example="prior: {noun: 0.4, verb: 0.2, other: 0.4}\nlikelihood: {noun: 7/40, verb: 3/20, other: 0}\n",
    draw=draw,
    is_fit=is_fit,
    showing={
        "prior-wins": _prior_wins,
        "prior-overturned": _prior_overturned,
        "ruled-out": lambda work: 0 in work.inputs.likelihood.values(),
    },
    mistakes=[
        Mistake(
            "prior-left-out", JOINT, P_e_h, "Multiply each likelihood by its prior: the causes are not equally common."
        ),
        Mistake("reversed", POSTERIOR, P_e_h, r"The posterior $P(h \mid e)$ is not the likelihood $P(e \mid h)$."),
        Mistake("not-normalised", POSTERIOR, P_he, "Prior times likelihood is only $P(h, e)$; divide it by $P(e)$."),
        Mistake(
            "unweighted-evidence", EVIDENCE, LIKELIHOODS, "The evidence adds up the products, not the bare likelihoods."
        ),
    ],
)
