"""Add-k smoothing as an adjusted count c* and a relative discount d."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from pydantic import Field

from worked.kit import (
    PROBABILITY,
    Draw,
    Fault,
    Kind,
    Mistake,
    Model,
    Work,
    as_given,
    formulas,
    goal,
    roughly,
)
from worked.kit.maths import UNDEFINED, Formula, Sym, Term, Value
from worked.topics.ngrams import TOPIC
from worked.topics.ngrams.adjusted_count import algebra

N, V, c, k = map(Sym, "NVck")
c_star, d, P, P_L = Sym("c^*"), Sym("d"), Sym("P"), Sym("P_L")

ORIGINAL = Formula(P, c / N)
ADJUSTED = Formula(c_star, (c + k) * (N / (N + k * V)))
SMOOTHED = Formula(P_L, c_star / N)
DISCOUNT = Formula(d, c_star / c, when="c > 0")

# The formulas that lead to each answer that `such_that` can state.
ROUTES = {
    "adjusted_count": [ADJUSTED],
    "probability": [ADJUSTED, SMOOTHED],
    "relative_discount": [ADJUSTED, DISCOUNT],
    "original_probability": [ORIGINAL],
}


class Inputs(Model):
    N: algebra.Tokens = Field(description="tokens in the corpus")
    V: algebra.Types = Field(description="word types in the vocabulary")
    c: algebra.Occurrences = Field(description="times that the word occurs")
    k: algebra.Added = Field(Fraction(1), description="what is added to every count")
    such_that: algebra.Condition = Field(
        {}, description="an answer and its value, from which to find the one input that is given as `unknown`"
    )

    @property
    def values(self) -> dict[Sym, Term]:
        return {N: self.N, V: self.V, c: self.c, k: self.k}

    @property
    def unknowns(self) -> list[Sym]:
        return [symbol for symbol, value in self.values.items() if value == symbol]

    def faults(self) -> Iterator[Fault]:
        if isinstance(self.c, int) and isinstance(self.N, int) and self.c > self.N:
            yield Fault(f"a word cannot occur {self.c} times in {self.N} tokens; lower c or raise N", "c")
        yield from algebra.faults(self.such_that, self.unknowns, ROUTES)

    def idle(self) -> Mapping[str, str]:
        return {} if self.unknowns else {"such_that": "give the input to solve for as unknown, such as V: unknown"}


def prepare(work: Work[Inputs]) -> None:
    work.let(dict(work.inputs.values.items()))
    if work.inputs.k == 1:
        work.fix({k: 1})
    algebra.settle_unknown(work, ROUTES)


def pose(work: Work[Inputs]) -> None:
    inputs = work.inputs
    given = {symbol.latex: as_given(symbol, value) for symbol, value in inputs.values.items()}
    work.ask("A corpus has @N tokens and a vocabulary of @V types.", **given)
    work.ask("One word has the count @c." if inputs.c else "A word of the vocabulary never occurs, so @c.", **given)
    if inputs.k == 1:
        work.ask("Apply add-one smoothing.")
    else:
        work.ask("Apply add-$k$ smoothing." if inputs.k == k else "Apply add-$k$ smoothing with @k.", **given)
    algebra.pose_numbers(work, ROUTES)


@goal("the unsmoothed probability $P$", P, possible=PROBABILITY)
def original_probability(work: Work[Inputs]) -> Value:
    return work.step("Find the unsmoothed probability", ORIGINAL, "This is the word's share of the corpus.")


@goal("the adjusted count $c^*$", c_star)
def adjusted_count(work: Work[Inputs]) -> Value:
    work.because(
        "Smoothing adds @k to the count of every type. The adjusted count scales the result back to a corpus "
        "of $N$ tokens, so that it can be set beside the count that was seen.",
        k=work.inputs.k,
    )
    if not work.inputs.unknowns:
        work.begin("Enlarge the total")
        work.say("Each of the @V types gains @k, and the total grows with them.", V=work.inputs.V, k=work.inputs.k)
        work.compute(N + k * V)
    return work.step("Adjust the count", ADJUSTED, "Raise the count, then scale it by the old total over the new.")


@goal("the smoothed probability $P_L$", P_L, possible=PROBABILITY)
def probability(work: Work[Inputs]) -> Value:
    work.need(adjusted_count)
    return work.step("Find the smoothed probability", SMOOTHED, "Adjusted counts add up to $N$, so divide by $N$.")


@goal("the relative discount $d$", d)
def relative_discount(work: Work[Inputs]) -> Value:
    work.need(adjusted_count)
    discount = work.step("Compare the two counts", DISCOUNT, "The discount is the new count over the old one.")
    if discount is UNDEFINED:
        work.say("Nothing can be divided by zero, so an unseen word has no relative discount.")
    return discount


def conclude(work: Work[Inputs]) -> None:
    before, after = work.value(ORIGINAL.right), work.value(SMOOTHED.right, {c_star: work.value(ADJUSTED.right)})
    if after.free_symbols:
        algebra.conclude(work, ADJUSTED)
    else:
        work.conclude(_change(before, after), a=roughly(before, work.digits), b=roughly(after, work.digits))
    if work.has(relative_discount) and not before:
        work.conclude("The discount is undefined because $c = 0$.")


def _change(before: Value, after: Value) -> str:
    if not before:
        return "The probability rises from 0 to @b: an unseen word is no longer impossible."
    if after > before:
        return "The probability rises from @a to @b: the word is rarer than average."
    if after < before:
        return "The probability falls from @a to @b: the word gives mass to rarer ones."
    return "The probability stays at @a, since the word has just the average count."


def draw(given: Draw) -> dict[str, Any]:
    rng, added = given.rng, given.number("k") or 1
    total = rng.choice([20, 25, 40, 50, 80, 100, 125, 200, 250, 400, 500, 1000])  # so c* is a short decimal
    types = int(given.number("V") or rng.randint(4, total // 4))
    tokens = int(given.number("N") or max(total - added * types, types))
    count = rng.randint(0, min(tokens // 2, 30))
    drawn = {"N": tokens, "V": types, "c": count}
    sought = ["V"] if "solve-for-v" in given.showing else [name for name in given.find if name in ("N", "V", "c", "k")]
    if not sought:
        return drawn
    count = count if (fixed := given.number("c")) is None else int(fixed)
    added = rng.choice([Fraction(1, 2), Fraction(1, 5), Fraction(2)]) if sought[0] == "k" else added
    return drawn | {sought[0]: "unknown", "such_that": {"probability": Fraction(count + added, tokens + added * types)}}


def is_fit(work: Work[Inputs], showing: Sequence[str]) -> bool:
    is_plain = work.inputs.c != 0 and work.value(c * V - N) != 0
    is_odd = work.value(V - 3).is_negative or work.value(N - V).is_negative
    return (is_plain or any(point != "solve-for-v" for point in showing)) and not is_odd


KIND = Kind(
    "adjusted-count",
    "Adjusted counts and relative discounting",
    TOPIC,
    Inputs,
    goals=[adjusted_count, probability, relative_discount, original_probability, *algebra.GOALS.values()],
    usual=lambda inputs: algebra.sought(inputs) or [adjusted_count, probability, relative_discount],
    prepare=prepare,
    pose=pose,
    conclude=conclude,
    in_idea={
        "adjusted": formulas(ADJUSTED, SMOOTHED, DISCOUNT, constants={k: 1}),
        "proofs": lambda: algebra.proofs(ADJUSTED, SMOOTHED),
    },
    formulas=[ADJUSTED, SMOOTHED, DISCOUNT],
    example="N: 20\nV: 5\nc: 10\n",
    draw=draw,
    is_fit=is_fit,
    showing={
        "count-rises": lambda work: work.inputs.c != 0 and bool(work.value(N - c * V).is_positive),
        "count-falls": lambda work: bool(work.value(N - c * V).is_negative),
        "discount-undefined": lambda work: work.inputs.c == 0,
        "solve-for-v": lambda work: algebra.sought(work.inputs) == [algebra.GOALS[V]],
    },
    mistakes=[
        Mistake(
            "forgot-v",
            ADJUSTED,
            (c + k) * (N / (N + k)),
            "Raising the total for one type only",
            "All $V$ types are raised, and the total grows with each.",
        ),
        Mistake(
            "not-rescaled",
            ADJUSTED,
            c + k,
            "Stopping at the raised count",
            "Scale it back to a total of $N$ tokens.",
        ),
        Mistake(
            "forgot-k",
            ADJUSTED,
            (c + k) * (N / (N + V)),
            "Adding $V$ to the total",
            "Every type gains $k$, so add $kV$.",
            applies=lambda inputs: inputs.k != 1,
        ),
        *algebra.mistakes(ADJUSTED),
        Mistake(
            "divided-twice",
            SMOOTHED,
            c_star / (N + k * V),
            "Dividing $c^*$ by the enlarged total",
            "Adjusted counts add up to $N$, so divide by $N$.",
        ),
        Mistake("discount-inverted", DISCOUNT, c / c_star, "Dividing $c$ by $c^*$", "The new count goes on top."),
    ],
)
