"""Rules in context, set beside the plain PCFG that ignores it."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from worked.kit import Quantity, Refusal, Setting, Work, cell, roughly
from worked.kit.maths import Chain, Term, expression, total
from worked.kit.page import Bars, Figure, Figures, Paragraph, Series, Table, Text, joined, plain
from worked.topics.parsing.algorithms.grammar.rules import Rule, spelling
from worked.topics.parsing.grammar.wording import rule_text
from worked.topics.treebanks.algorithms.treebank import RuleCounts, Site, Use, is_lexical
from worked.topics.treebanks.pcfg.inputs import Inputs
from worked.topics.treebanks.pcfg.question import (
    CONTEXTS,
    MOST_COLUMNS,
    by_category,
    group_starts,
    matrix,
    pooled_uses,
)
from worked.topics.treebanks.pcfg.steps import counted, estimates, numbers_of, probability_of, show_by_site
from worked.topics.treebanks.wording import RULE_FREQUENCY, c_category, c_rule

_MOST_BARS = 6


def evenly_weighted(counts: RuleCounts) -> RuleCounts:
    """Every context as if it were as common as the others."""
    rows = {site: {rule: counts.probability(Use(site, rule)) for rule in row} for site, row in counts.rows.items()}
    return RuleCounts(rows, dict.fromkeys(rows, 1))


WEIGHTING: Setting[Callable[[RuleCounts], RuleCounts]] = Setting(lambda counts: counts)


def _needs_contexts(inputs: Inputs) -> None:
    if inputs.by == "none":
        raise Refusal("there is no context to compare with; add `context: parent` or `head`, or find rules", "find")


def plain_estimates(work: Work[Inputs]) -> Sequence[Quantity]:
    inputs = work.inputs
    _needs_contexts(inputs)
    if not inputs.can_pool:
        raise Refusal("percentages can be pooled only if the size of each column is known; add totals", "find")
    work.because("A plain PCFG ignores the context, so it adds up the counts of all contexts before it divides.")
    counts = work.need(counted)
    is_asked = work.asks_for("plain_rules")
    work.begin("Pool the contexts", weight=1 if is_asked else 0)
    counts = work.use(WEIGHTING)(counts)

    def term(use: Use) -> Term:
        return (
            expression(counts.probability(use)) * counts.totals[use.site] if inputs.percentages else counts.count(use)
        )

    def estimate(use: Use) -> Chain:
        sites = counts.sites[use.site.category]
        numbers = dict(numbers_of(Use(sites[0], use.rule), counts))
        if inputs.is_printed and len(sites) <= MOST_COLUMNS:
            numbers[c_rule] = total(term(Use(site, use.rule)) for site in sites)
            numbers[c_category] = total(counts.totals[site] for site in sites)
        return work.chain(
            RULE_FREQUENCY, numbers, {RULE_FREQUENCY.left: probability_of(use, "none")}, numbers_only=True
        )

    work.say(
        (
            "A rule's count in a context is its probability there times that context's total. "
            if inputs.percentages
            else ""
        )
        + "Divide the rule's count in all contexts by its category's count in all contexts."
    )
    show_by_site(work, chains := {use: estimate(use) for use in pooled_uses(inputs.worked)})
    return [Quantity(probability_of(use, "none"), worked.value) for use, worked in chains.items()]


class Spread(NamedTuple):
    """How far a rule's probability moves with the context."""

    rule: Rule
    lowest: tuple[Fraction, Site]
    highest: tuple[Fraction, Site]
    pooled: Fraction | None

    @property
    def gap(self) -> Fraction:
        values = [self.lowest[0], self.highest[0], *([] if self.pooled is None else [self.pooled])]
        return max(values) - min(values)


def spreads(inputs: Inputs) -> list[Spread]:
    """A rule that gives the head word itself depends on it trivially, and is left out."""
    counts, found = inputs.tally, []
    for category, (sites, rules) in by_category(inputs.worked).items():
        if len(sites) == 1 and not inputs.can_pool:
            sites = counts.sites[category]
        for rule in rules:
            if len(counts.sites[category]) > 1 and not (inputs.by == "head" and is_lexical(rule)):
                values = [(counts.probability(Use(site, rule)), site) for site in sites]
                pooled = counts.pooled.probability(Use(Site(category), rule)) if inputs.can_pool else None
                found.append(Spread(rule, min(values), max(values), pooled))
    return found


def is_independent(work: Work[Inputs]) -> bool:
    inputs = work.inputs
    _needs_contexts(inputs)
    work.need(estimates)
    if inputs.can_pool:
        work.need(plain_estimates)
    work.because(
        "@name independence holds only if every rule has the same probability whatever the @context.",
        name="Structural" if inputs.by == "parent" else "Lexical",
        context=CONTEXTS[inputs.by],
    )
    work.begin("Compare the contexts")
    found = spreads(inputs)
    if not found:
        work.say("No phrase here is seen in two contexts, so these counts cannot tell against the assumption.")
    else:
        work.say(
            "If the context made no difference, the numbers in each row would be equal."
            + (
                " A plain PCFG would use one number between them, which depends on how common each context is."
                if not inputs.can_pool
                else ""
            )
        )
        work.show(lambda: _side_by_side(work, found) or [_spread_table(work, found)], role="working")
        work.show(lambda: _bars(inputs), role="teaching")
        _show_verdict(work, found)
    return not any(spread.gap for spread in found)


def _show_verdict(work: Work[Inputs], found: Sequence[Spread]) -> None:
    widest = max(found, key=lambda spread: spread.gap)
    if not widest.gap:
        work.show(Paragraph(plain("Each rule has one probability in all its contexts.")))
        return
    ends = {site.name(work.inputs.by): roughly(value, work.digits) for value, site in (widest.highest, widest.lowest)}
    said = work.text(
        "The gap is widest for @rule: @values"
        + ("." if widest.pooled is None else ", against @pooled in the plain PCFG."),
        rule=rule_text(widest.rule),
        values=joined((value + f" for {site}" for site, value in ends.items()), " and "),
        pooled=roughly(widest.pooled or 0, work.digits),
    )
    work.show(Paragraph(said))
    if sum(bool(spread.gap) for spread in found) > 1:
        work.accept("Any one rule whose probability changes with the context is reason enough.")


def _side_by_side(work: Work[Inputs], found: Sequence[Spread]) -> list[Table]:
    """Every context beside the plain PCFG, if there is one and they fit."""
    inputs, compared = work.inputs, {spread.rule for spread in found}
    grouped = by_category(use for use in inputs.worked if use.rule in compared)
    if not inputs.can_pool or any(len(sites) > MOST_COLUMNS for sites, _ in grouped.values()):
        return []

    def probability(use: Use) -> Text:
        return cell((inputs.tally if use.site.context else inputs.tally.pooled).probability(use), work.digits)

    return [matrix([*sites, Site(name)], rules, inputs.by, probability) for name, (sites, rules) in grouped.items()]


def _spread_table(work: Work[Inputs], found: Sequence[Spread]) -> Table:
    def at(value: Fraction, site: Site) -> Text:
        return cell(value, work.digits) + f" for {site.name(work.inputs.by)}"

    rows = tuple(
        (rule_text(rule), at(*lowest), *([] if pooled is None else [cell(pooled, work.digits)]), at(*highest))
        for rule, lowest, highest, pooled in found
    )
    head = tuple(map(plain, ("Rule", "Lowest", *(["Plain PCFG"] if work.inputs.can_pool else []), "Highest")))
    return Table(head, rows, "l" * len(head), groups=group_starts([spread.rule.left for spread in found]))


def _bars(inputs: Inputs) -> list[Figures]:
    """A picture, when one category is seen in just two contexts."""
    (sites, rules), *others = by_category(inputs.worked).values()
    if others or len(sites) != 2 or not 1 < len(rules) <= _MOST_BARS:
        return []
    series = (Series(s.name(inputs.by), tuple(inputs.tally.probability(Use(s, r)) for r in rules)) for s in sites)
    return [Figures((Figure(Bars(tuple(spelling(rule) or "ε" for rule in rules), tuple(series))),))]


def conclude(work: Work[Inputs]) -> None:
    inputs = work.inputs
    if len(inputs.worked) < len(inputs.asked):
        work.conclude("These are @shown of the @all rules.", shown=len(inputs.worked), all=f"{len(inputs.asked):,}")
    if not work.has(is_independent):
        if work.has(estimates) and any(not inputs.tally.count(use) for use in inputs.worked):
            work.conclude("A rule that was never seen gets 0, and so does every tree that uses it.")
        return
    widest = max(spreads(inputs), key=lambda spread: spread.gap, default=None)
    if widest and widest.gap:
        work.conclude(
            "A plain PCFG gives @rule one probability whatever the @context, and so misses this difference.",
            rule=rule_text(widest.rule),
            context=CONTEXTS[inputs.by],
        )
    elif widest:
        work.conclude("Each rule is as likely in one context as in another, so the plain PCFG loses nothing here.")
