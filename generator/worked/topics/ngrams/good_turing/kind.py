"""Good-Turing estimation: a count is re-estimated from how many items were seen once more."""

from collections.abc import Mapping, Sequence

from worked.kit import (
    PROBABILITY,
    Goal,
    Kind,
    Mistake,
    Refusal,
    Setting,
    Work,
    cell,
    formulas,
    goal,
    roughly,
    side_by_side,
    text,
    writes,
)
from worked.kit.maths import UNDEFINED, Bindings, Formula, Sym, Value, expression, total, value_of
from worked.kit.page import Equation, Math, Paragraph, Table, Text, joined, plain
from worked.topics.ngrams import TOPIC
from worked.topics.ngrams.good_turing.draws import draw
from worked.topics.ngrams.good_turing.inputs import Inputs

MOST_COLUMNS = 6
MOST_NAMED = 12

c, N, N_1, N_c, N_next = map(Sym, ["c", "N", "N_1", "N_c", "N_{c+1}"])
c_star, P, P_unseen = Sym("c^*"), Sym(r"P_{\text{GT}}"), Sym(r"P_{\text{unseen}}")
ALL_TOKENS, ALL_ITEMS = Sym(r"\sum_r r\,N_r"), Sym(r"\sum_r N_r")

TOTAL = Formula(N, ALL_TOKENS)
ADJUSTED = Formula(c_star, (c + 1) * (N_next / N_c))
SMOOTHED = Formula(P, c_star / N)
UNSEEN = Formula(P_unseen, N_1 / N)
KEEPS_COUNT = Setting(True)


def prepare(work: Work[Inputs]) -> None:
    inputs = work.inputs
    if inputs.counts and inputs.unlisted:
        work.warn(f"counts holds only {inputs.listed} of the {inputs.N} tokens; the rest are taken to be frequent", "N")


def pose(work: Work[Inputs]) -> None:
    inputs = work.inputs
    sample = "a sample of $N = @N$ tokens" if inputs.N else "a sample"
    if inputs.counts:
        work.ask(f"The items in {sample} have the given counts.", N=inputs.N)
        work.given(Paragraph(plain("The counts: ") + joined(f"{item}\u00a0({n})" for item, n in inputs.counts.items())))
    else:
        work.ask(f"In {sample}, $N_r$ different items occur exactly $r$ times each.", N=inputs.N)
        work.given(_frequency_table(inputs.items))
    if inputs.N:
        work.restate_text("The sample has $N = @N$ tokens.", N=inputs.N)
    if inputs.unlisted:
        work.assume("The tokens that are not listed belong to items with other counts.")
    if inputs.c is not None and work.asks_for("adjusted_count", "probability"):
        item = "Consider an item with the count $c = @c$." if inputs.c else "Consider an unseen item, with $c = 0$."
        work.ask(item, c=inputs.c)
        work.restate_text(item, c=inputs.c)
        work.assume("Use each $N_r$ as it stands, with no curve fitted.")
        if not inputs.items.get(inputs.c + 1):
            work.assume("If no item has the count $c + 1$, keep $c$.")
    work.ask("Use Good-Turing estimation.")
    work.restate_text("Use Good-Turing estimation.")


def _frequency_table(items: Mapping[int, int]) -> Table:
    """A short one lies on its side."""
    rows = [(text("Count $r$"), text("Items $N_r$")), *((cell(count), cell(n)) for count, n in items.items())]
    if len(items) > MOST_COLUMNS:
        return Table(rows[0], tuple(rows[1:]), "rr")
    head, body = zip(*rows, strict=True)
    return Table(head, (body,), "l" + "r" * len(items))


def _named(inputs: Inputs, count: int) -> Text:
    names = [item for item, its in inputs.counts.items() if its == count]
    return joined(names if len(names) <= MOST_NAMED else [*names[:MOST_NAMED], "…"])


@writes
def frequencies(work: Work[Inputs]) -> None:
    inputs = work.inputs
    if inputs.counts:
        work.begin("Count the counts")
        work.say("Group the items by their count $r$. $N_r$ is the number of items in each group.")
        rows = tuple((cell(count), _named(inputs, count), cell(items)) for count, items in inputs.items.items())
        work.show(Table((text("Count $r$"), plain("Items"), text("$N_r$")), rows, "rwr"), role="working")
        lowest = list(inputs.items.items())[:MOST_COLUMNS]
        work.show(Equation(side_by_side(Math.of(f"N_{{{count}}} = {items}") for count, items in lowest)))


def tokens(work: Work[Inputs]) -> None:
    inputs = work.inputs
    work.need(frequencies)
    if inputs.N:
        work.let({N: inputs.N})
        return
    work.begin("Add up the tokens")
    work.say("$N$ counts tokens, not items: each of the $N_r$ items stands for $r$ of them.")
    seen = {count: items for count, items in inputs.items.items() if count and items}
    work.reserve(len(seen))
    sums: Bindings = {
        ALL_TOKENS: total(expression(count) * items for count, items in seen.items()),
        ALL_ITEMS: sum(seen.values()),
    }
    work.let({N: work.compute(TOTAL, sums, numbers_only=True)})


@goal("the adjusted count $c^*$", c_star)
def adjusted_count(work: Work[Inputs]) -> Value:
    inputs = work.inputs
    if (count := inputs.c) is None:
        raise Refusal("c is missing; add the count to adjust, or find only unseen_mass", "c")
    same, higher = inputs.seen(count), inputs.seen(count + 1)
    if not same:
        work.warn(f"no item has the count {count}", "c")
    work.need(frequencies)
    work.because(
        "The items seen $c + 1$ times hold $(c + 1)\\,N_{c+1}$ tokens. Good-Turing takes that as the number of "
        "tokens that the items seen $c$ times would have in a new sample, and shares it evenly among them."
    )
    work.begin("Adjust the count", weight=2)
    work.say(
        "The formula needs $N_{@c} = @same$ and $N_{@d} = @higher$.", c=count, d=count + 1, same=same, higher=higher
    )
    if higher:
        names = {N_c: Sym(f"N_{{{count}}}"), N_next: Sym(f"N_{{{count + 1}}}")}
        adjusted = work.compute(ADJUSTED, {c: count, N_c: same, N_next: higher}, names)
    else:
        work.cite(ADJUSTED)
        work.say("No item has the next count, so the formula cannot be used. Keep the count that was seen.")
        adjusted = work.compute(c_star, {c_star: count}) if work.use(KEEPS_COUNT) else value_of(0)
    work.let({c_star: adjusted, c: count, N_c: same})
    return adjusted


@goal(r"the probability $P_{\text{GT}}$ of one such item", P, possible=PROBABILITY)
def probability(work: Work[Inputs]) -> Value:
    work.need(tokens)
    work.need(adjusted_count)
    return work.step("Find the probability", SMOOTHED, "The adjusted count takes the place of the count in $c/N$.")


@goal(r"the total probability $P_{\text{unseen}}$ of all unseen items", P_unseen, possible=PROBABILITY)
def unseen_mass(work: Work[Inputs]) -> Value:
    work.need(tokens)
    work.let({N_1: work.inputs.seen(1)})
    work.because("The items seen only once show how often something new turns up.")
    return work.step("Find the unseen mass", UNSEEN, "The unseen items share the mass of those seen once.")


def usual(inputs: Inputs) -> Sequence[Goal[Inputs, Value]]:
    can_adjust = inputs.c or (inputs.c == 0 and 0 in inputs.items)
    return [adjusted_count, probability, unseen_mass] if can_adjust else [unseen_mass]


def conclude(work: Work[Inputs]) -> None:
    if work.has(adjusted_count):
        new = work.need(adjusted_count)
        work.conclude(_change(work), c=work.value(c), new=new if new is UNDEFINED else roughly(new, work.digits))
    if work.has(unseen_mass):
        mass = work.need(unseen_mass)
        some = "The chance that the next token is something new is @mass."
        none = "No item was seen just once, so nothing is set aside for new ones."
        work.conclude(some if mass else none, mass=roughly(mass, work.digits))


def _change(work: Work[Inputs]) -> str:
    before, after = work.value(c), work.need(adjusted_count)
    if after is UNDEFINED:
        return "No item has the count @c, so there is nothing to adjust."
    if _is_kept(work):
        return "The count stays at @c, since no item has the next count."
    if not before:
        return "Each unseen item is treated as if its count were @new."
    if after < before:
        return "The count falls from @c to @new: it gives up mass to rarer items."
    if after > before:
        return "The count rises from @c to @new, a sign that these $N_r$ are too few to trust without smoothing them."
    return "The count happens to stay at @c."


def _is_kept(work: Work[Inputs]) -> bool:
    return work.has_used(KEEPS_COUNT)


def _falls(work: Work[Inputs]) -> bool:
    return work.has(adjusted_count) and bool(work.value(c - c_star).is_positive)


def is_fit(work: Work[Inputs], showing: Sequence[str]) -> bool:
    """A count that rises would teach the wrong lesson."""
    is_adjusted = work.inputs.c and work.has(adjusted_count)
    return bool(showing) or not is_adjusted or _falls(work) or _is_kept(work)


KIND = Kind(
    "good-turing",
    "Good-Turing estimation",
    TOPIC,
    Inputs,
    goals=[adjusted_count, probability, unseen_mass],
    usual=usual,
    prepare=prepare,
    pose=pose,
    conclude=conclude,
    in_idea={"unseen": formulas(UNSEEN, ADJUSTED, SMOOTHED)},
    formulas=[ADJUSTED, SMOOTHED, UNSEEN],
    example="counts: {carp: 10, perch: 3, whitefish: 2, trout: 1, salmon: 1, eel: 1}\nc: 1\n",
    draw=draw,
    is_fit=is_fit,
    showing={
        "count-falls": _falls,
        "count-kept": _is_kept,
        "unseen-item": lambda work: work.inputs.c == 0 and work.has(adjusted_count),
        "partial-table": lambda work: work.inputs.unlisted > 0,
    },
    mistakes=[
        Mistake(
            "ratio-inverted",
            ADJUSTED,
            (c + 1) * (N_c / N_next),
            "Dividing $N_c$ by $N_{c+1}$",
            "The higher count's $N_{c+1}$ goes on top.",
        ),
        Mistake("not-raised", ADJUSTED, c * (N_next / N_c), "Multiplying the ratio by $c$", "Multiply it by $c + 1$."),
        Mistake(
            "not-shared",
            ADJUSTED,
            (c + 1) * N_next,
            "Leaving out $N_c$",
            "Divide by it, since that many items share these tokens.",
        ),
        Mistake(
            "not-kept",
            KEEPS_COUNT,
            False,
            "Putting $N_{c+1} = 0$ into the formula",
            "Keep $c$, since an item that was seen is possible.",
        ),
        Mistake(
            "items-for-tokens",
            TOTAL,
            ALL_ITEMS,
            "Taking the number of items for $N$",
            "$N$ counts tokens, so an item counts each time it occurs.",
        ),
        Mistake("not-adjusted", SMOOTHED, c / N, "Dividing $c$ by $N$", "Use the adjusted count $c^*$."),
    ],
)
