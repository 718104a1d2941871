"""A probability as one count out of another, and what several of them say when set side by side."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any, NamedTuple

from worked.kit import Refusal, Work, equals_product, roughly, writes
from worked.kit.maths import Expr, Formula, Sym, chain, product, ratio
from worked.kit.page import Equation, Math
from worked.topics.probability.algorithms.count_tables import CountTable, Tally
from worked.topics.probability.algorithms.events import Event, Query
from worked.topics.probability.counts import missing
from worked.topics.probability.notation import event_text, probability_name

PRODUCT = Formula(Sym("P(x, y)"), Sym("P(y)") * Sym(r"P(x \mid y)"))


class Share(NamedTuple):
    query: Query
    name: Sym
    hits: Tally
    among: Tally

    @property
    def fraction(self) -> Expr:
        return ratio(self.hits.count, self.among.count)


def share_of(table: CountTable, query: Query) -> Share:
    hits, among = table.tally(query.both), table.tally(query.condition)
    if hits is None or among is None:
        raise Refusal(missing(table, *(event for event in (query.both, query.condition) if not table.tally(event))))
    return Share(query, probability_name(table, *query), hits, among)


def _factorings(whole: Query, shares: Sequence[Share]) -> list[list[Share]]:
    """The longest runs of shares that lead from the condition of `whole` to its outcome, one for each last factor."""
    runs: dict[Event, list[Share]] = {whole.condition: []}
    complete = []
    for share in sorted(shares, key=lambda share: len(share.query.both)):
        start, end = share.query.condition, share.query.both
        if start in runs and start < end:
            run = [*runs[start], share]
            runs[end] = max(runs.get(end, []), run, key=len)
            complete += [run] if end == whole.both and len(run) > 1 else []
    return complete


@writes
def check_products(work: Work[Any], shares: Sequence[Share]) -> None:
    """Where some answers multiply to another, show that they do."""
    defined = [share for share in shares if share.among.count]
    checks = [(whole, factors) for whole in defined for factors in _factorings(whole.query, defined)]
    if not checks:
        return
    work.begin("Check with the product rule", weight=0)
    work.cite(PRODUCT)
    work.say("Each factor's denominator is the numerator of the one before, so the counts in between cancel.")
    for whole, factors in checks:
        fractions = product(each.fraction for each in factors)
        name, *numbers = chain(whole.name, fractions, whole.fraction, digits=work.digits, brief=True).links
        work.show(Equation(Math((name, equals_product(each.name for each in factors), *numbers))))


def reversed_pair(shares: Sequence[Share]) -> tuple[Share, Share] | None:
    """P(x | y) and P(y | x), if both are asked for and they differ."""
    for one, other in permutations(shares, 2):
        if one.query == other.query[::-1] and one.hits.count and one.among.count != other.among.count:
            return one, other
    return None


def interpret(work: Work[Any], shares: Sequence[Share]) -> None:
    """Say what the answers mean."""
    if pair := reversed_pair(shares):
        one, other = (share.name for share in pair)
        work.conclude("$@a$ is not $@b$: they count the same cases, but out of different totals.", a=one, b=other)
    elif conditional := [share for share in shares if share.query.condition and share.among.count]:
        _interpret_condition(work, conditional[-1])
    if not all(share.among.count for share in shares):
        work.conclude("A probability is undefined, not 0, when its condition never occurs.")
    if not any(share.query.condition for share in shares):
        work.conclude("With no condition, a probability is a share of all @N cases.", N=work.inputs.table.total)


def _interpret_condition(work: Work[Any], share: Share) -> None:
    table: CountTable = work.inputs.table
    outcome, condition = (event_text(table, event) for event in share.query)
    if not share.hits.count:
        work.conclude("A probability of 0 says only that this sample has no such case.")
        return
    if not (overall := table.tally(share.query.outcome)):
        work.conclude("Only the cases with @condition bear on $@name$.", condition=condition, name=share.name)
        return
    before, after = work.value(ratio(overall.count, table.total)), work.value(share.fraction)
    change = "raises @what from @a to @b" if after > before else "lowers @what from @a to @b"
    work.conclude(
        f"Knowing that @condition {'leaves @what at @a' if after == before else change}.",
        condition=condition,
        what=work.text("the probability of @x", x=outcome),
        a=roughly(before, work.digits),
        b=roughly(after, work.digits),
    )
