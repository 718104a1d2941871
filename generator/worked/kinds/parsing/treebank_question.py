"""The Question and Given of a treebank-pcfg problem, and its tables of rules by context."""

from collections.abc import Callable, Iterable, Sequence

from worked.document.blocks import Table
from worked.document.inline import NO_TEXT, Text, joined, plain
from worked.engines.grammar import Rule, Word
from worked.engines.heads import TOP, places
from worked.engines.rule_tables import named_uses, read_name
from worked.engines.treebank import Context, RuleCounts, Site, Use, is_lexical
from worked.kinds.parsing.grammars import rule_text, symbol_text
from worked.kinds.parsing.treebank_inputs import Inputs
from worked.kinds.parsing.treebanks import give_heads, treebank_block, treebank_size
from worked.kit import Work
from worked.maths.numbers import plain_decimal, value_of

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


def rule_tables(
    uses: Sequence[Use],
    by: Context,
    heading: str,
    cell: Callable[[Use], Text],
    total: Callable[[Site], int] | None = None,
) -> list[Table]:
    """A column for each context where a category has a few, and one list for all the other rules."""
    tables, crossed = [], set()
    for category, (sites, rules) in by_category(uses).items():
        if 1 < len(sites) <= MOST_COLUMNS and not all(map(is_lexical, rules)):
            crossed.add(category)
            rows = [(rule_text(rule), *(cell(Use(site, rule)) for site in sites)) for rule in rules]
            rows += [(plain(f"All {category} nodes"), *(plain(str(total(site))) for site in sites))] if total else []
            head = (plain("Rule"), *(plain(site.name(by)) for site in sites))
            align = "l" + ("l" if heading == "Probability" else "r") * len(sites)
            tables.append(Table(head, tuple(rows), align, groups=frozenset({len(rules)})))
    if listed := [use for use in uses if use.site.category not in crossed]:
        starts = group_starts([use.site for use in listed])
        rows = [(rule_text(use.named(by)), cell(use)) for use in listed]
        if total:
            firsts = (plain(str(total(u.site))) if i in {0, *starts} else NO_TEXT for i, u in enumerate(listed))
            rows = [(*row, first) for row, first in zip(rows, firsts, strict=True)]
        head = tuple(map(plain, ("Rule", heading, *["Nodes of its left side"] * bool(total))))
        align = "l" + ("l" if heading == "Probability" else "r") + "r" * bool(total)
        tables.append(Table(head, tuple(rows), align, groups=starts))
    return tables


def pooled_uses(uses: Iterable[Use]) -> list[Use]:
    return list(dict.fromkeys(use.anywhere for use in uses))


def _counted(uses: Sequence[Use], counts: RuleCounts, by: Context) -> list[Table]:
    return rule_tables(uses, by, "Count", lambda use: plain(str(counts.count(use))), counts.totals.__getitem__)


def _typed_table(inputs: Inputs) -> list[Table]:
    def typed(use: Use) -> Text:
        return plain(plain_decimal(value_of(inputs.table.rows[use.site].get(use.rule, 0)), 100) + sign)

    heading, sign = ("Share", "%") if inputs.percentages else ("Count", "")
    uses = inputs.tally.uses if inputs.is_printed else inputs.worked
    return rule_tables(uses, inputs.by, heading, typed, inputs.tally.totals.__getitem__ if inputs.totals else None)


def pose(work: Work[Inputs]) -> None:
    inputs, by = work.inputs, work.inputs.by
    if inputs.treebank:
        work.ask("Estimate a PCFG by relative frequency from a treebank of @size.", size=treebank_size(inputs.treebank))
    else:
        work.ask("Estimate a PCFG from the @numbers below, which come from a treebank.", numbers=inputs.source)
    if by != "none":
        work.ask("Let each rule depend on its node's @context.", context=CONTEXTS[by])
    if inputs.treebank and inputs.is_printed:
        work.given(treebank_block(inputs.treebank))
        if by == "head":
            rules = (place.rule for tree, _ in inputs.treebank.entries for place in places(tree))
            give_heads(work, rules, inputs.head_rules)
    else:
        _give_numbers(work)
    if by != "none":
        site = inputs.worked[0].site
        work.given(
            "@name stands for the category @category with the @what @context."
            + f" The parent of the root is {TOP}."
            * (by == "parent" and any(u.site.context == TOP for u in inputs.worked)),
            name=site.name(by),
            category=site.category,
            what=CONTEXTS[by],
            context=context_text(site, by),
        )


def context_text(site: Site, by: Context) -> Text:
    return symbol_text(Word(site.context) if by == "head" else site.context)


def _give_numbers(work: Work[Inputs]) -> None:
    inputs, by = work.inputs, work.inputs.by
    if inputs.percentages:
        work.given("Each rule as a percentage of the nodes of its category" + " in that context" * (by != "none") + ":")
    elif inputs.is_printed and not inputs.totals:
        work.given("The times that each rule is used. These categories have no other rules.")
    else:
        work.given("The times that each rule is used. The totals take in any rules that are not listed.")
    whole = inputs.percentages or inputs.is_printed
    for table in _typed_table(inputs) if whole else _counted(inputs.worked, inputs.tally, by):
        work.given(table)
    if by == "none" or not inputs.can_pool:
        return
    if inputs.is_printed:
        work.given("Take these contexts to be the only ones.")
    else:
        work.given("In all contexts together:")
        for table in _counted(pooled_uses(inputs.worked), inputs.tally.pooled, "none"):
            work.given(table)


def rules_wanted(work: Work[Inputs]) -> Text:
    inputs = work.inputs
    if len(inputs.worked) < len(inputs.asked):
        return work.text("the probabilities of the commonest rules of @them", them=_listed(by_category(inputs.worked)))
    if not inputs.estimate:
        return plain("the probability of every rule")
    named = [(name, read_name(name).right is None) for name in inputs.estimate]
    wanted = []
    if categories := [name for name, is_category in named if is_category]:
        wanted.append(plain("every rule of ") + _listed(categories))
    for name in (name for name, is_category in named if not is_category):
        first, *others = named_uses(name, inputs.tally, inputs.by)
        wanted.append(rule_text(first.rule) + " in each context" if others else rule_text(first.named(inputs.by)))
    return plain("the probability of ") + joined(wanted, ", of ", " and of ")


def _listed(names: Iterable[str]) -> Text:
    return joined(names, last=" and ")
