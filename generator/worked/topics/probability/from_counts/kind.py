"""Joint, conditional and marginal probabilities from counts."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from pydantic import Field

from worked.kit import (
    PROBABILITY,
    Fault,
    Found,
    Kind,
    Lines,
    Mistake,
    Quantity,
    Refusal,
    Work,
    formulas,
    goal,
    quoted,
    writes,
)
from worked.kit.maths import Expr, Formula, Sym, Value
from worked.kit.page import Text, joined, math
from worked.topics.probability import TOPIC
from worked.topics.probability.algorithms.events import CERTAIN, Event, Query, read_query
from worked.topics.probability.counts import (
    CELLS_ADDED,
    SUMMED,
    Counts,
    c_x,
    c_xy,
    c_y,
    count_of,
    pose_counts,
    show_sums,
)
from worked.topics.probability.from_counts.draws import draw
from worked.topics.probability.from_counts.shares import (
    PRODUCT,
    Share,
    check_products,
    interpret,
    reversed_pair,
    share_of,
)
from worked.topics.probability.notation import N, count_name, event_text

MOST_EVENTS = 200

MARGINAL = Formula(Sym("P(x)"), c_x / N)
JOINT = Formula(Sym("P(x, y)"), c_xy / N)
CONDITIONAL = Formula(Sym(r"P(x \mid y)"), c_xy / c_y, when="c(y) > 0")

_TITLES = {MARGINAL: "Find the marginal", JOINT: "Find the joint probability", CONDITIONAL: "Find the conditional"}
_REASONS = {
    MARGINAL: "A marginal probability looks at one variable, whatever the others are.",
    JOINT: "A joint probability is the share of all $N$ cases in which several things hold together.",
    CONDITIONAL: "A condition narrows the sample to the cases where it holds, so its count takes the place of $N$.",
}


class Inputs(Counts):
    events: Lines = Field(
        min_length=1, max_length=MOST_EVENTS, description="the probabilities to find, such as `w=books | t=noun`"
    )

    @cached_property
    def queries(self) -> list[Query]:
        return [read_query(typed, self.table.values) for typed in self.events]

    @cached_property
    def shares(self) -> list[Share]:
        """One for each different query."""
        return [share_of(self.table, query) for query in dict.fromkeys(self.queries)]

    def faults(self) -> Iterator[Fault]:
        table = self.table
        for index, typed in enumerate(self.events):
            try:
                share_of(table, read_query(typed, table.values))
            except Refusal as refusal:
                yield Fault(str(refusal), ("events", index))


def _formula(query: Query) -> Formula:
    return CONDITIONAL if query.condition else JOINT if len(query.outcome) > 1 else MARGINAL


def _events(work: Work[Inputs], query: Query) -> dict[Sym, Event]:
    """The event behind each count that a formula, right or wrong, can name."""
    x, y = query
    if not y:
        first = frozenset(work.inputs.table.in_order(x)[:1])
        x, y = first, x - first
    return {c_xy: query.both, c_x: x, c_y: y, N: CERTAIN}


def _wording(work: Work[Inputs]) -> Text:
    return joined((math(share.name.latex) for share in work.inputs.shares), last=" and ")


def pose(work: Work[Inputs]) -> None:
    pose_counts(work)
    work.instruct("probabilities", "Estimate @wanted by relative frequency.", wanted=_wording(work))


def prepare(work: Work[Inputs]) -> None:
    values = work.inputs.table.values
    for index, query in enumerate(work.inputs.queries):
        for name, value in sorted(query.both):
            if value not in values[name]:
                work.warn(f"no count has {quoted(f'{name}={value}')}, so it never occurs", ("events", index))


@goal("the probability of each event", reword=_wording, possible=PROBABILITY)
def probabilities(work: Work[Inputs]) -> Found:
    shares = work.inputs.shares
    work.because(" ".join(dict.fromkeys(_REASONS[_formula(share.query)] for share in shares)))
    _add_up(work)
    values = {share.query: _divide(work, share) for share in shares}
    check_products(work, shares)
    # A wrong method may call for a count that the table lacks.
    parts = [Quantity(share.name, values[share.query]) for share in shares if not values[share.query].free_symbols]
    return Found([values[query] for query in work.inputs.queries], parts)


def _add_up(work: Work[Inputs]) -> None:
    tallies = dict.fromkeys(tally for share in work.inputs.shares for tally in (share.among, share.hits))
    sums = sorted((tally for tally in tallies if not tally.is_stated), key=lambda tally: len(tally.event))
    if not sums:
        return
    work.begin("Add up the counts")
    for tally in sums:
        count_of(work, tally)  # so that a slip in adding is marked in this step
    if any(tally.cells for tally in sums):
        work.say(
            "The table holds every case, so a count is the sum of the cells that agree with it."
            if work.inputs.table.is_whole
            else "The stated counts leave no room for a case outside the cells below, so these can be added."
        )
    show_sums(work, sums)


def _divide(work: Work[Inputs], share: Share) -> Value:
    table, query = work.inputs.table, share.query
    formula, events = _formula(query), _events(work, query)
    work.begin(_TITLES[formula])
    needed = events.values() if work.is_rerun else (query.both, query.condition)
    counts: dict[Expr, int] = {
        symbol: count_of(work, tally)
        for symbol, event in events.items()
        if event in needed and (tally := table.tally(event))
    }
    _say_counts(work, share)
    names = {symbol: count_name(table, event) for symbol, event in events.items()}
    return work.compute(formula, counts, names | {formula.left: share.name})


@writes
def _say_counts(work: Work[Inputs], share: Share) -> None:
    query, _, hits, among = share
    outcome, condition = (event_text(work.inputs.table, event) for event in query)
    if not among.count:
        work.say("No case has @condition, so there is nothing to take a share of.", condition=condition)
        return
    scope = "Of the @among with @condition" if query.condition else "Of all @among"
    work.say(
        scope + (", @hits @have @outcome." if hits.count else ", none has @outcome."),
        among=f"{among.count} case{('s' if among.count > 1 else '')}",
        condition=condition,
        hits=hits.count,
        have="has" if hits.count == 1 else "have",
        outcome=outcome,
    )


def conclude(work: Work[Inputs]) -> None:
    interpret(work, work.inputs.shares)


def is_fit(work: Work[Inputs], showing: Sequence[str]) -> bool:
    return bool(showing) or all(0 < share.hits.count < share.among.count for share in work.inputs.shares)


KIND = Kind(
    "probability",
    "Joint, conditional and marginal probability",
    TOPIC,
    Inputs,
    goals=[probabilities],
    usual=lambda inputs: [probabilities],
    prepare=prepare,
    pose=pose,
    conclude=conclude,
    in_idea={"joint": formulas(JOINT, MARGINAL, CONDITIONAL)},
    formulas=[JOINT, MARGINAL, CONDITIONAL, SUMMED, PRODUCT],
    example=(
        "total: 100\n"
        "counts:\n  w=books: 10\n  t=noun: 40\n  w=books, t=noun: 7\n"
        "events:\n  - w=books, t=noun\n  - t=noun | w=books\n  - w=books | t=noun\n"
    ),
    draw=draw,
    is_fit=is_fit,
    showing={
        "both-directions": lambda work: reversed_pair(work.inputs.shares) is not None,
        "summed-out": lambda work: work.has_used(CELLS_ADDED),
        "partial-table": lambda work: not work.inputs.table.is_whole,
        "two-conditions": lambda work: any(len(query.condition) > 1 for query in work.inputs.queries),
        "zero-count": lambda work: any(each.among.count and not each.hits.count for each in work.inputs.shares),
    },
    mistakes=[
        Mistake(
            "reversed",
            CONDITIONAL,
            c_xy / c_x,
            "Reversing the condition",
            "Divide by the count of what stands after the bar.",
        ),
        Mistake(
            "joint-for-conditional",
            CONDITIONAL,
            c_xy / N,
            "Dividing a conditional by $N$",
            "Divide by the count of the condition.",
        ),
        Mistake(
            "not-restricted",
            CONDITIONAL,
            c_x / c_y,
            "Ignoring the condition in the numerator",
            "Count only the cases where the condition holds too.",
        ),
        Mistake(
            "assumed-independent",
            JOINT,
            (c_x / N) * (c_y / N),
            "Multiplying the marginals",
            "Use the joint count, since the events need not be independent.",
        ),
        Mistake(
            "conditional-for-joint",
            JOINT,
            c_xy / c_y,
            "Giving a conditional for the joint",
            "A joint probability has no condition, so divide by $N$.",
        ),
        Mistake(
            "one-cell",
            CELLS_ADDED,
            slice(1),
            "Taking one cell for a total",
            "Add every cell that agrees with the event.",
        ),
    ],
)
