"""The inputs of a treebank-pcfg problem, and the rules that they ask about."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field

from worked.kit import FROM_FILE, Fault, Lines, Positive, Refusal, choice, quoted
from worked.topics.parsing.grammar.trees import TreeInputs
from worked.topics.treebanks.algorithms.heads import HeadRules
from worked.topics.treebanks.algorithms.rule_tables import RuleTable, named_uses, read_table, site_totals, table_counts
from worked.topics.treebanks.algorithms.treebank import Context, RuleCounts, Site, Use, count_rules, is_lexical
from worked.topics.treebanks.inputs import Heads, TypedTreebank, head_rules
from worked.topics.treebanks.wording import is_printable

MOST_WORKED = 100
_COMMONEST_CATEGORIES, _COMMONEST_CONTEXTS, _COMMONEST_RULES = 3, 3, 5


@contextmanager
def _reading(*path: str | int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(Fault(f"{path[0]}: {f.message}", (*path, *f.path)) for f in refusal.faults) from None


class Inputs(TreeInputs):
    treebank: Annotated[TypedTreebank | None, FROM_FILE] = Field(
        None, description="the trees to count in; one written after `3 x` counts three times"
    )
    counts: dict[str, Any] | None = Field(
        None,
        description="in place of a treebank, each rule's count, such as {NP -> Pron: 20}, or its count in each "
        "context, such as {NP -> Pron: {S: 15, VP: 5}}",
    )
    percentages: dict[str, Any] | None = Field(
        None, description="the same table, with each rule as a percentage of its category's nodes in that context"
    )
    totals: dict[str, Positive] = Field(
        default_factory=dict,
        description="the number of nodes in each column of a table that has percentages or leaves rules out, "
        "such as {S: 400, VP: 250}",
    )
    context: Annotated[Context | None, choice({"plain": "none", "heads": "head", "head-word": "head"})] = Field(
        None,
        description="what a rule depends on beside its category: none (the default), the parent's category "
        "(NP^S -> Pron), or the head word (VP(come) -> V PP)",
    )
    heads: Heads = Field(default_factory=dict)
    estimate: Lines = Field(
        default_factory=list,
        description="the categories or rules to ask about, such as [NP, VP(come), VP -> V NP]; all if left out",
    )

    alternatives = ("treebank", "counts", "percentages")

    def faults(self) -> Iterator[Fault]:
        stated = [name for name in self.alternatives if getattr(self, name) is not None]
        if len(stated) != 1:
            advice = "keep one" if stated else "add one"
            yield Fault(f"the rules come from one of treebank, counts and percentages; {advice}", tuple(stated[1:2]))
            return
        try:
            assert self.asked
        except Refusal as refusal:
            yield from refusal.faults

    def idle(self) -> Mapping[str, str]:
        if not self.treebank:
            return dict.fromkeys(("heads", "function_tags"), "it goes with a treebank")
        idle = {"totals": "it goes with counts or percentages"}
        return idle if self.by == "head" else idle | {"heads": "add `context: head`"}

    @property
    def source(self) -> str:
        return next(name for name in self.alternatives if getattr(self, name) is not None)

    @cached_property
    def table(self) -> RuleTable:
        with _reading(self.source):
            return read_table(getattr(self, self.source), is_percentage=self.percentages is not None)

    @cached_property
    def by(self) -> Context:
        if self.treebank:
            return self.context or "none"
        has_contexts, named = self.table.has_contexts, self.table.by
        if self.context is None and has_contexts and named == "none":
            raise Refusal("say what the table's contexts are: add `context: parent` or `context: head`", self.source)
        if self.context and has_contexts == (self.context == "none"):
            advice = "use parent or head" if has_contexts else "give each rule a count for each, like {S: 3, VP: 1}"
            raise Refusal(f"the table has {'' if has_contexts else 'no '}contexts; {advice}", "context")
        if self.context and named not in ("none", self.context):
            raise Refusal(f"the table's rules are written by {named}; use `context: {named}`", "context")
        return self.context or named

    @property
    def head_rules(self) -> HeadRules:
        return head_rules(self.heads) if self.by == "head" else ()

    @cached_property
    def stated_totals(self) -> dict[Site, int]:
        if self.treebank:
            return {}
        table, by = self.table, self.by
        with _reading("totals"):
            totals = site_totals(table, self.totals, by)
            if self.percentages and totals and (missing := [site for site in table.rows if site not in totals]):
                raise Refusal(f"{quoted(missing[0].name(by))} has none; give every column a total, or none")
        return totals

    @cached_property
    def tally(self) -> RuleCounts:
        if self.treebank:
            return count_rules(self.treebank, self.by, self.head_rules)
        table, by, totals = self.table, self.by, self.stated_totals
        with _reading(self.source):
            return table_counts(table, totals, by, is_percentage=self.percentages is not None)

    @property
    def can_pool(self) -> bool:
        """Percentages cannot be added up without the size of each column."""
        return not self.percentages or bool(self.totals) or self.by == "none"

    @cached_property
    def asked(self) -> list[Use]:
        tally, uses = self.tally, []
        for index, name in enumerate(self.estimate):
            with _reading("estimate", index):
                uses += named_uses(name, tally, self.by)
        rank = {site: rank for rank, site in enumerate(tally.rows)}
        return sorted(dict.fromkeys(uses), key=lambda use: rank[use.site]) if uses else tally.uses

    @cached_property
    def worked(self) -> list[Use]:
        """The rules that a page works out."""
        return self.asked if len(self.asked) <= MOST_WORKED else _commonest(self.asked, self.tally)

    @cached_property
    def is_printed(self) -> bool:
        """Whether Given holds the whole treebank or table, and not just the counts that are needed."""
        return is_printable(self.treebank) if self.treebank else len(self.tally.uses) <= MOST_WORKED


def _commonest(uses: Sequence[Use], counts: RuleCounts) -> list[Use]:
    """The commonest rules in the commonest contexts of the commonest categories, phrases before the lexicon."""
    grouped: dict[str, list[Use]] = {}
    for use in uses:
        grouped.setdefault(use.site.category, []).append(use)

    def weight(own: list[Use]) -> tuple[bool, int]:
        return not all(is_lexical(use.rule) for use in own), counts.pooled.totals[own[0].anywhere.site]

    chosen = []
    for own in sorted(grouped.values(), key=weight, reverse=True)[:_COMMONEST_CATEGORIES]:
        sites = dict(Counter({use.site: counts.totals[use.site] for use in own}).most_common(_COMMONEST_CONTEXTS))
        own = [use for use in own if use.site in sites]
        rules = sorted(
            dict.fromkeys(use.rule for use in own), key=lambda rule: -sum(counts.count(Use(s, rule)) for s in sites)
        )
        kept = set(own)
        chosen += [Use(site, rule) for site in sites for rule in rules[:_COMMONEST_RULES] if Use(site, rule) in kept]
    return chosen
