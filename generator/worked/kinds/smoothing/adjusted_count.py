"""Add-k smoothing as an adjusted count c* and a relative discount d."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from pydantic import Field

from worked.document.blocks import Blocks, Paragraph
from worked.errors import Fault
from worked.kinds.smoothing import TOPIC
from worked.kit import Amount, Count, Draw, Kind, Mistake, Model, Positive, Work, formulas, goal, text
from worked.maths.expressions import Formula, Sym
from worked.maths.numbers import UNDEFINED, Value

N, V, c, k = map(Sym, "NVck")
c_star, d, P, P_L = Sym("c^*"), Sym("d"), Sym("P"), Sym("P_L")

ORIGINAL = Formula(P, c / N)
ADJUSTED = Formula(c_star, (c + k) * (N / (N + k * V)))
SMOOTHED = Formula(P_L, c_star / N)
DISCOUNT = Formula(d, c_star / c, when="c > 0")


class Inputs(Model):
    N: Positive = Field(description="tokens in the corpus")
    V: Positive = Field(description="word types in the vocabulary")
    c: Count = Field(description="times that the word occurs")
    k: Amount = Field(Fraction(1), description="what is added to every count")

    def faults(self) -> Iterator[Fault]:
        if self.c > self.N:
            yield Fault(f"a word cannot occur {self.c} times in {self.N} tokens; lower c or raise N", "c")


def prepare(work: Work[Inputs]) -> None:
    inputs = work.inputs
    work.let({N: inputs.N, V: inputs.V, c: inputs.c, k: inputs.k})
    if inputs.k == 1:
        work.fix({k: 1})


def pose(work: Work[Inputs]) -> None:
    inputs = work.inputs
    work.ask("A corpus has $N = @N$ tokens and a vocabulary of $V = @V$ types.", N=inputs.N, V=inputs.V)
    if inputs.c:
        work.ask("One word has the count $c = @c$.", c=inputs.c)
    else:
        work.ask("One word of the vocabulary never occurs, so $c = 0$.")
    work.ask("Apply add-one smoothing." if inputs.k == 1 else "Apply add-$k$ smoothing with $k = @k$.", k=inputs.k)
    work.restate({N: inputs.N, V: inputs.V, c: inputs.c} | ({} if inputs.k == 1 else {k: inputs.k}))


@goal("the unsmoothed probability $P$", P)
def original_probability(work: Work[Inputs]) -> Value:
    return work.step("Find the unsmoothed probability", ORIGINAL, "This is the word's share of the corpus.")


@goal("the adjusted count $c^*$", c_star)
def adjusted_count(work: Work[Inputs]) -> Value:
    work.because(
        "Smoothing adds @k to the count of every type. The adjusted count scales the result back to a corpus "
        "of $N$ tokens, so that it can be set beside the count that was seen.",
        k=work.inputs.k,
    )
    work.begin("Enlarge the total")
    work.say("Each of the @V types gains @k, and the total grows with them.", V=work.inputs.V, k=work.inputs.k)
    work.compute(N + k * V)
    return work.step("Adjust the count", ADJUSTED, "Raise the count, then scale it by the old total over the new.")


@goal("the smoothed probability $P_L$", P_L)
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
    if not work.has(adjusted_count):
        return
    before, after = work.value(ORIGINAL.right), work.value(SMOOTHED.right)
    if not before:
        work.conclude("The probability rises from 0 to @after: an unseen word is no longer impossible.", after=after)
    elif after > before:
        work.conclude("The probability rises from @a to @b: the word is rarer than average.", a=before, b=after)
    elif after < before:
        work.conclude("The probability falls from @a to @b: the word gives mass to rarer ones.", a=before, b=after)
    else:
        work.conclude("The probability stays at @before, since the word has just the average count.", before=before)
    if work.has(relative_discount) and not before:
        work.conclude("The discount is undefined because $c = 0$.")


def idea() -> Blocks:
    return (
        Paragraph(
            text(
                "Add-one smoothing gives each of the $V$ word types one extra count, so a corpus of $N$ tokens "
                "seems to hold $N + V$. To see what this does to a word that occurs $c$ times, scale its new count "
                "back to the old total. The result is the **adjusted count** $c^*$, and dividing it by $N$ gives "
                "the smoothed (Laplace) probability."
            )
        ),
        formulas(ADJUSTED, SMOOTHED, DISCOUNT, constants={k: 1}),
        Paragraph(
            text(
                "The **relative discount** $d$ says how much of its count the word keeps. An unseen word has "
                "none, since $d$ would divide by zero. Smoothing pulls every count towards the average $N/V$: "
                "frequent words lose, and rare words gain, even ones that were seen. Add-$k$ smoothing does the "
                "same with $k$ in place of 1, and $kV$ in place of $V$."
            )
        ),
    )


def draw(given: Draw) -> dict[str, int]:
    rng, added = given.rng, given.number("k") or 1
    total = rng.choice([20, 25, 40, 50, 80, 100, 125, 200, 250, 400, 500, 1000])  # so c* is a short decimal
    types = int(given.number("V") or rng.randint(4, total // 4))
    tokens = int(given.number("N") or max(total - added * types, types))
    return {"N": tokens, "V": types, "c": rng.randint(0, min(tokens // 2, 30))}


def is_fit(work: Work[Inputs], showing: Sequence[str]) -> bool:
    inputs = work.inputs
    is_plain = inputs.c > 0 and inputs.c * inputs.V != inputs.N
    return (is_plain or bool(showing)) and 2 < inputs.V <= inputs.N


KIND = Kind(
    "adjusted-count",
    "Adjusted counts and relative discounting",
    TOPIC,
    Inputs,
    goals=[adjusted_count, probability, relative_discount, original_probability],
    usual=lambda inputs: [adjusted_count, probability, relative_discount],
    prepare=prepare,
    pose=pose,
    conclude=conclude,
    idea=idea,
    formulas=[ADJUSTED, SMOOTHED, DISCOUNT],
    example="N: 20\nV: 5\nc: 10\n",
    draw=draw,
    is_fit=is_fit,
    showing={
        "count-rises": lambda work: 0 < work.inputs.c * work.inputs.V < work.inputs.N,
        "count-falls": lambda work: work.inputs.c * work.inputs.V > work.inputs.N,
        "discount-undefined": lambda work: work.inputs.c == 0,
    },
    mistakes=[
        Mistake("forgot-v", ADJUSTED, (c + k) * (N / (N + k)), "The total grows for all $V$ types, not for one."),
        Mistake("not-rescaled", ADJUSTED, c + k, "The raised count must be scaled back to a total of $N$."),
        Mistake(
            "forgot-k",
            ADJUSTED,
            (c + k) * (N / (N + V)),
            "Each type gains $k$, so the total grows by $kV$, not by $V$.",
            applies=lambda inputs: inputs.k != 1,
        ),
        Mistake("divided-twice", SMOOTHED, c_star / (N + k * V), "Divide $c^*$ by $N$, not by the enlarged total."),
        Mistake("discount-inverted", DISCOUNT, c / c_star, "The new count goes on top: $d$ is $c^*/c$, not $c/c^*$."),
    ],
)
