"""The Question and Given of a treebank-pcfg problem, and its tables of rules by context."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from worked.kit import Work, cell
from worked.kit.maths import plain_decimal, value_of
from worked.kit.page import Table, Text, joined, plain
from worked.topics.parsing.algorithms.grammar.rules import Rule, Word
from worked.topics.parsing.grammar.wording import rule_text, symbol_text
from worked.topics.treebanks.algorithms.heads import TOP
from worked.topics.treebanks.algorithms.rule_tables import named_uses, read_name
from worked.topics.treebanks.algorithms.treebank import Context, RuleCounts, Site, Use
from worked.topics.treebanks.pcfg.inputs import Inputs
from worked.topics.treebanks.wording import assume_frequencies, give_heads, give_treebank, treebank_size

MOST_COLUMNS = 5
CONTEXTS = {"parent": "parent", "head": "head word"}


def by_category(uses: Iterable[Use]) -> dict[str, tuple[list[Site], list[Rule]]]:
    grouped: dict[str, tuple[dict[Site, None], dict[Rule, None]]] = {}
    for site, rule in uses:
        sites, rules = grouped.setdefault(site.category, ({}, {}))
        sites[site] = rules[rule] = None
    return {category: (list(sites), list(rules)) for category, (sites, rules) in grouped.items()}


def group_starts(keys: Sequence[object]) -> frozenset[int]:
    return frozenset(index for index in range(1, len(keys)) if keys[index] != keys[index - 1])


def matrix(sites: Sequence[Site], rules: Sequence[Rule], by: Context, entry: Callable[[Use], Text]) -> Table:
    """A column for each site. One without a context stands for the plain PCFG."""
    head = (plain("Rule"), *(plain(site.name(by) if site.context else "Plain PCFG") for site in sites))
    rows = tuple((rule_text(rule), *(entry(Use(site, rule)) for site in sites)) for rule in rules)
    return Table(head, rows, "l" + "r" * len(sites))


def rule_tables(
    uses: Sequence[Use], by: Context, heading: str, entry: Callable[[Use], Text], totals: Mapping[Site, int]
) -> list[Table]:
    """A matrix for each category that has a few contexts, and one list for all the other rules."""

    def with_totals(table: Table, label: str, sites: Sequence[Site]) -> Table:
        if not totals:
            return table
        last = (plain(label), *(plain(str(totals[site])) for site in sites))
        return replace(table, rows=(*table.rows, last), groups=frozenset({len(table.rows)}))

    crossed = {
        category: with_totals(matrix(sites, rules, by, entry), f"All {category} nodes", sites)
        for category, (sites, rules) in by_category(uses).items()
        if 1 < len(sites) <= MOST_COLUMNS
    }
    rows: list[tuple[Text, Text]] = []
    starts = set()
    for site, own in groupby((use for use in uses if use.site.category not in crossed), lambda use: use.site):
        starts.add(len(rows))
        rows += [(rule_text(use.named(by)), entry(use)) for use in own]
        rows += [(plain(f"All {site.name(by)} nodes"), plain(str(totals[site])))] if totals else []
    listed = Table((plain("Rule"), plain(heading)), tuple(rows), "lr", groups=frozenset(starts - {0}))
    return [*crossed.values(), *([listed] if rows else [])]


def pooled_uses(uses: Iterable[Use]) -> list[Use]:
    return list(dict.fromkeys(use.anywhere for use in uses))


def _counted(uses: Sequence[Use], counts: RuleCounts, by: Context) -> list[Table]:
    return rule_tables(uses, by, "Count", lambda use: cell(counts.count(use)), counts.totals)


def _typed_table(inputs: Inputs) -> list[Table]:
    def typed(use: Use) -> Text:
        return plain(plain_decimal(value_of(inputs.table.rows[use.site].get(use.rule, 0)), 100) + sign)

    heading, sign = ("Share", "%") if inputs.percentages else ("Count", "")
    uses = inputs.tally.uses if inputs.is_printed else inputs.worked
    return rule_tables(uses, inputs.by, heading, typed, inputs.tally.totals if inputs.totals else {})


def pose(work: Work[Inputs]) -> None:
    inputs, by = work.inputs, work.inputs.by
    if inputs.treebank and inputs.is_printed:
        give_treebank(work, inputs.treebank)
        if by == "head":
            give_heads(work, (use.rule for use in inputs.tally.uses), inputs.head_rules)
    else:
        _give_numbers(work)
    if not inputs.percentages:
        assume_frequencies(work)
    if by == "none":
        work.instruct("rules", "For a PCFG, estimate @wanted.", wanted=rules_wanted(work))
        return
    site, what = inputs.worked[0].site, CONTEXTS[by]
    work.assume(
        "@name stands for the category @category with the @what @context.",
        name=site.name(by),
        category=site.category,
        what=what,
        context=symbol_text(Word(site.context) if by == "head" else site.context),
    )
    if by == "parent" and any(use.site.context == TOP for use in inputs.worked):
        work.assume("The parent of the root is @top.", top=TOP)
    work.instruct("rules", "Estimate @wanted, conditioned on the @what.", wanted=rules_wanted(work), what=what)
    work.instruct(
        "plain_rules",
        "Estimate @wanted in a plain PCFG, which ignores the @what.",
        wanted="the same rules" if work.asks_for("rules") else rules_wanted(work),
        what=what,
    )
    work.instruct("independent", "Is the choice of rule independent of the @what?", what=what)


def _give_numbers(work: Work[Inputs]) -> None:
    inputs, by = work.inputs, work.inputs.by
    size = f" of {treebank_size(inputs.treebank)}" if inputs.treebank else ""
    work.ask("The rules of a treebank@size have been counted.", size=size)
    if inputs.percentages:
        label = "Each rule as a percentage of the nodes of its category" + (
            ":" if by == "none" else " in that context:"
        )
    elif inputs.is_printed and not inputs.totals:
        label = "The times that each rule is used, in categories that have no other rules:"
    else:
        label = "The times that each rule is used, with totals that take in any rules not listed:"
    is_typed = inputs.percentages or inputs.is_printed
    work.given(label, *(_typed_table(inputs) if is_typed else _counted(inputs.worked, inputs.tally, by)))
    if by == "none" or not inputs.can_pool:
        return
    if not inputs.is_printed:
        pooled = _counted(pooled_uses(inputs.worked), inputs.tally.pooled, "none")
        work.given("The counts in all contexts together:", *pooled)
    elif work.asks_for("plain_rules", "independent"):
        work.assume("Take the contexts that are listed to be the only ones.")


def rules_wanted(work: Work[Inputs]) -> Text:
    inputs = work.inputs
    if len(inputs.worked) < len(inputs.asked):
        return work.text("the probabilities of the commonest rules of @them", them=_listed(by_category(inputs.worked)))
    if not inputs.estimate:
        return plain("the probability of every rule")
    named = [(name, name in inputs.tally.sites or read_name(name).right is None) for name in inputs.estimate]
    wanted = []
    if categories := [name for name, is_category in named if is_category]:
        wanted.append(plain("every ") + _listed(categories) + " rule")
    for name in (name for name, is_category in named if not is_category):
        first, *others = named_uses(name, inputs.tally, inputs.by)
        wanted.append(rule_text(first.rule) + " in each context" if others else rule_text(first.named(inputs.by)))
    return plain("the probability of ") + joined(wanted, last=", and of " if categories else " and ")


def _listed(names: Iterable[str]) -> Text:
    return joined(names, last=" and ")
