"""Bayes' rule: from the likelihood of an observation under each hypothesis to the probability of each hypothesis."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from pydantic import Field

from worked.kit import (
    PROBABILITY,
    Draw,
    Fault,
    Found,
    Kind,
    Mistake,
    Model,
    Probability,
    Quantity,
    Refusal,
    Words,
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
from worked.kit.page import Bars, Figure, Figures, Paragraph, Series, Table, Text, joined, math, plain
from worked.topics.probability import TOPIC
from worked.topics.probability.algorithms.events import tidied
from worked.topics.probability.notation import probability_of
from worked.topics.probability.scenes import OBSERVATIONS, split

MOST_HYPOTHESES = 200
MOST_BARS = 8

P_h, P_e, P_he, P_e_h, P_h_e = map(Sym, ["P(h)", "P(e)", "P(h, e)", r"P(e \mid h)", r"P(h \mid e)"])
JOINTS, LIKELIHOODS = Sym(r"\sum_h P(h, e)"), Sym(r"\sum_h P(e \mid h)")
JOINT = Formula(P_he, P_h * P_e_h)
EVIDENCE = Formula(P_e, JOINTS)
POSTERIOR = Formula(P_h_e, P_he / P_e)
BAYES = Formula(P_h_e, P_h * P_e_h / P_e)


class Inputs(Model):
    prior: dict[str, Probability] = Field(
        min_length=1, max_length=MOST_HYPOTHESES, description="each hypothesis's probability; together 1 at most"
    )
    likelihood: dict[str, Probability] = Field(description="the probability of the observation under each hypothesis")
    observation: str = Field("", description="what was observed, in words that can follow “the event that”")

    @property
    def mass(self) -> Fraction:
        return sum(self.prior.values(), Fraction(0))

    def faults(self) -> Iterator[Fault]:
        for name in self.prior:
            if not tidied(name):
                yield Fault("a hypothesis in prior has no name; give it one", "prior")
            elif name not in self.likelihood:
                yield Fault(
                    f"the likelihood of {quoted(name)} is missing; add it, as 0 if it is ruled out", "likelihood"
                )
        if len(set(map(tidied, self.prior))) < len(self.prior):
            yield Fault("two hypotheses in prior differ only in their spaces; rename one", "prior")
        for name in list(self.likelihood)[: 2 * MOST_HYPOTHESES]:
            if name not in self.prior:
                yield Fault(
                    f"{quoted(name)} has no prior; add one, or {nearest(name, self.prior)}", ("likelihood", name)
                )
        if self.mass > 1:
            yield Fault(
                f"the priors add up to {_about(self.mass)}, not 1; lower one, and write a third as 1/3", "prior"
            )


def _about(mass: Fraction) -> str:
    decimal = whole_decimal(value_of(mass), 20)
    return f"about {float(mass):.12g}" if decimal is None else f"{decimal:g}"


def _names(name: str) -> dict[Sym, Sym]:
    h = words(name)
    return {
        P_h: probability_of(h),
        P_he: probability_of(f"{h}, e"),
        P_e_h: probability_of("e", h),
        P_h_e: probability_of(h, "e"),
    }


def _numbers(inputs: Inputs, name: str) -> dict[Expr, Term]:
    return {P_h: inputs.prior[name], P_e_h: inputs.likelihood[name]}


def prepare(work: Work[Inputs]) -> None:
    work.let({LIKELIHOODS: sum(work.inputs.likelihood.values(), Fraction(0))})


def pose(work: Work[Inputs]) -> None:
    inputs = work.inputs
    if seen := inputs.observation.strip().rstrip("."):
        work.ask("Let $e$ be the event that @seen.", seen=seen)
    work.ask(
        "The table gives the likelihood of @event under mutually exclusive hypotheses, and their priors.",
        event=text("$e$" if seen else "an event $e$"),
    )
    if inputs.mass < 1:
        work.assume("The priors add up to less than 1, so there are other hypotheses. Compare only those listed.")
    how_many = "Exactly one hypothesis" if inputs.mass == 1 else "At most one of these hypotheses"
    work.restate_text(how_many + " is true, and $e$ is the event that @seen.", seen=seen or "is observed")
    rows = tuple(
        (plain(name), *(math(shown_in_full(value_of(column[name]))) for column in (inputs.prior, inputs.likelihood)))
        for name in inputs.prior
    )
    work.given(Table((text("Hypothesis $h$"), text("Prior $P(h)$"), text(r"Likelihood $P(e \mid h)$")), rows, "lrr"))


def joints(work: Work[Inputs]) -> dict[str, Value]:
    work.because(
        "A hypothesis accounts for $e$ only as far as it is both likely in itself and likely to produce $e$."
        + (" Exactly one holds, so these joint probabilities add up to $P(e)$." if work.inputs.mass == 1 else "")
    )
    work.begin("Multiply prior by likelihood", weight=2)
    work.say("Each product is the probability that the hypothesis holds and $e$ occurs.")
    return {name: work.compute(JOINT, _numbers(work.inputs, name), _names(name)) for name in work.inputs.prior}


@goal("the joint probability $P(h, e)$ of each hypothesis", name="joint", possible=PROBABILITY)
def products(work: Work[Inputs]) -> Found:
    values = work.need(joints)
    return Found(values, [Quantity(_names(name)[P_he], value) for name, value in values.items()])


@goal("the most probable of the hypotheses, given $e$")
def most_likely(work: Work[Inputs]) -> Found:
    values = work.need(joints)
    first, *ties = winners = _best(values)
    work.begin("Compare the products")
    work.say("Each posterior is its product divided by the same $P(e)$, so the products alone decide.")
    verdict = "The products of @best tie as the greatest." if ties else "The greatest product is that of @best."
    work.show(Paragraph(text(verdict, best=_listed(winners))))
    if ties:
        work.accept("Any hypothesis that ties is right: @tied.", tied=_listed(winners))
    rivals = [[name] for name in values if name not in winners]
    label = text("the most probable hypothesis" if work.inputs.mass == 1 else "the best of the listed hypotheses")
    return Found(winners, [Words(label, [first], [[tie] for tie in ties], rivals)])


@goal("the evidence $P(e)$", P_e, reword=lambda work: text("$P(e)$"), possible=PROBABILITY)
def evidence(work: Work[Inputs]) -> Value:
    if (mass := work.inputs.mass) < 1:
        raise Refusal(
            f"the priors add up to {_about(mass)}, not 1, so the evidence and the posteriors are unknown; "
            "list every hypothesis, with any others together as one, and write a third as 1/3, "
            "or compare just these with find: [joint, most_likely]",
            "prior",
        )
    terms = work.need(joints).values()
    work.begin("Add up the evidence")
    work.say("These are all the ways in which $e$ can come about.")
    return work.compute(EVIDENCE, {JOINTS: total(terms)}, numbers_only=True)


@goal(r"the posterior $P(h \mid e)$ of each hypothesis", possible=PROBABILITY)
def posterior(work: Work[Inputs]) -> Found:
    inputs, whole, joint = work.inputs, work.need(evidence), work.need(joints)
    work.because("The posterior of a hypothesis is its share of that sum. This is Bayes' rule.")
    work.begin("Divide by the evidence", weight=2)
    work.say(
        "Now that $e$ is known, only these ways remain, so scale them to add up to 1."
        if whole
        else "No hypothesis can produce $e$, so there is nothing to share out."
    )
    values = {
        name: work.compute(
            POSTERIOR, _numbers(inputs, name) | {P_he: joint[name], P_e: whole}, _names(name), role="working"
        )
        for name in inputs.prior
    }
    if whole and 1 < len(values) <= MOST_BARS:
        before, after = tuple(inputs.prior.values()), tuple(map(fraction_of, values.values()))
        work.show(
            Figures((Figure(Bars(tuple(values), (Series("Prior", before), Series("Posterior", after)))),)),
            role="teaching",
        )
    return Found(values, [Quantity(_names(name)[P_h_e], value) for name, value in values.items()])


def _best(values: Mapping[str, Any]) -> list[str]:
    highest = max(values.values())
    return [name for name, value in values.items() if value == highest]


def _winners(work: Work[Inputs]) -> list[str]:
    inputs = work.inputs
    return _best({name: prior * inputs.likelihood[name] for name, prior in inputs.prior.items()})


def _listed(hypotheses: Sequence[str]) -> Text:
    return joined((text("*@name*", name=name) for name in hypotheses), last=" and ")


def _prior_wins(work: Work[Inputs]) -> bool:
    return not set(_winners(work)) & set(_best(work.inputs.likelihood))


def _prior_overturned(work: Work[Inputs]) -> bool:
    return not set(_winners(work)) & set(_best(work.inputs.prior))


def conclude(work: Work[Inputs]) -> None:
    inputs, winners = work.inputs, _winners(work)
    is_possible = any(prior * inputs.likelihood[name] for name, prior in inputs.prior.items())
    if not (work.has(posterior) or work.has(most_likely)):
        work.conclude(
            "Each product is the probability that its hypothesis is true and $e$ occurs."
            if work.has(products)
            else "This is the probability of $e$ when it is not known which hypothesis is true."
        )
    elif not (is_possible or work.has(posterior)):
        work.conclude("Every product is 0, so none of these hypotheses accounts for $e$.")
    elif not is_possible:
        work.conclude("The posteriors are undefined, since they are conditioned on an event of probability 0.")
    elif len(winners) > 1:
        work.conclude("The hypotheses @tied tie as the most probable.", tied=_listed(winners))
    else:
        ending = ": no other has a higher prior or a higher likelihood."
        rivals = _best(inputs.likelihood if _prior_wins(work) else inputs.prior)
        if _prior_wins(work):
            ending = ": $e$ is likelier under @rivals, but the priors outweigh that."
        elif _prior_overturned(work):
            ending = ": the priors favoured @rivals, but the observation outweighs them."
        opening = "The most probable hypothesis" if inputs.mass == 1 else "The most probable of those listed"
        work.conclude(opening + " is @best" + ending, best=_listed(winners), rivals=_listed(rivals))


def draw(given: Draw) -> dict[str, Any]:
    rng = given.rng
    seen, hypotheses, unit = rng.choice(OBSERVATIONS)
    stated = given.stated.get("prior") or given.stated.get("likelihood")
    if stated and isinstance(stated, Mapping):
        hypotheses = list(stated)
    elif "observation" in given.stated:
        hypotheses = ["A", "B", "C"]
    parts = 10 if len(hypotheses) <= 5 else 1000
    likelihoods = [unit * rng.randint(1, 12) for _ in hypotheses]
    if "ruled-out" in given.showing:
        likelihoods[rng.randrange(len(hypotheses))] *= 0
    drawn: dict[str, Any] = {
        "prior": {
            name: Fraction(share, parts)
            for name, share in zip(hypotheses, split(rng, parts, len(hypotheses)), strict=True)
        },
        "likelihood": dict(zip(hypotheses, likelihoods, strict=True)),
    }
    return drawn if stated else drawn | {"observation": seen}


def is_fit(work: Work[Inputs], showing: Sequence[str]) -> bool:
    return len(_winners(work)) == 1


KIND = Kind(
    "bayes",
    "Bayes' rule",
    TOPIC,
    Inputs,
    goals=[products, evidence, posterior, most_likely],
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
            "prior-left-out",
            JOINT,
            P_e_h,
            "Leaving out the priors",
            "Multiply each likelihood by its prior, since the hypotheses are not equally likely.",
        ),
        Mistake(
            "reversed",
            POSTERIOR,
            P_e_h,
            "Giving the likelihood as the posterior",
            r"$P(h \mid e)$ is not $P(e \mid h)$.",
        ),
        Mistake(
            "not-normalised",
            POSTERIOR,
            P_he,
            "Stopping at prior times likelihood",
            "That is only $P(h, e)$; divide it by $P(e)$.",
        ),
        Mistake(
            "unweighted-evidence",
            EVIDENCE,
            LIKELIHOODS,
            "Adding the bare likelihoods",
            "The evidence adds up the products of prior and likelihood.",
        ),
    ],
)
