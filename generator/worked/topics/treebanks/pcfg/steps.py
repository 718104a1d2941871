"""From a treebank or a table to the probabilities of rules."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from worked.kit import Quantity, Setting, Work, cell, side_by_side, writes
from worked.kit.maths import Bindings, Chain, Formula, Number, Sym, chain, shown_as_decimal, total, value_of, words
from worked.kit.page import NO_TEXT, Equation, Math, Table, Text, math, plain
from worked.topics.parsing.grammar.wording import rule_symbol, rule_text
from worked.topics.treebanks.algorithms.heads import TOP, HeadRules
from worked.topics.treebanks.algorithms.treebank import Context, RuleCounts, Site, Treebank, Use, count_rules, uses_in
from worked.topics.treebanks.pcfg.inputs import Inputs
from worked.topics.treebanks.pcfg.question import CONTEXTS, by_category, group_starts, rule_tables
from worked.topics.treebanks.wording import (
    RULE_FREQUENCY,
    c_category,
    c_rule,
    entry_name,
    mark_treebank_heads,
    treebank_block,
    with_parents,
)

_MOST_LINES = 8

c_rule_here, c_category_here = Sym(r"c(A_x \to \beta)"), Sym("c(A_x)")
all_rules, different_rules, percentage = Sym("N"), Sym("n"), Sym(r"\text{percentage}")

IN_CONTEXT = Formula(Sym(r"P(A_x \to \beta)"), c_rule_here / c_category_here)
FROM_PERCENTAGE = Formula(Sym(r"P(\text{rule})"), percentage / 100)

COUNTER: Setting[Callable[[Treebank, Context, HeadRules], RuleCounts]] = Setting(count_rules)


def probability_of(use: Use, by: Context) -> Sym:
    return rule_symbol(use.named(by))


@writes
def show_by_site(work: Work[Inputs], chains: Mapping[Use, Chain]) -> None:
    """A line for each rule; or, where they are many, for each set of rules that compete."""
    is_long = len(chains) > _MOST_LINES
    for _, own in groupby(chains, lambda use: use.site if is_long else use):
        work.show(Equation(side_by_side(Math.of(chains[use]) for use in own)), role="working")


def briefly(value: Number, digits: int) -> Text:
    """A fraction such as 607/1699 tells the reader nothing that its decimal does not."""
    exact = value_of(value)
    decimal = shown_as_decimal(exact, digits)
    if decimal.exact or exact.q >= 100:
        return cell(value, digits)
    return math(rf"{exact.p}/{exact.q} \approx {decimal.latex}")


def numbers_of(use: Use, counts: RuleCounts) -> Bindings:
    """All that the right formulas use, and the mistaken ones."""
    return {
        c_rule_here: counts.count(use),
        c_category_here: counts.totals[use.site],
        c_rule: counts.pooled.count(use.anywhere),
        c_category: counts.pooled.totals[use.anywhere.site],
        all_rules: counts.size,
        different_rules: len(counts.rows[use.site]),
    }


def counted(work: Work[Inputs]) -> RuleCounts:
    inputs = work.inputs
    if not (inputs.treebank and inputs.is_printed):
        if inputs.counts and inputs.is_printed and not inputs.totals:
            work.begin("Count the nodes")
            work.say("Every node is rewritten by one rule, so add up the counts of the rules with the same left side.")
            _add_up(work)
        return inputs.tally
    _relabel(work, inputs.treebank)
    _count_in_trees(work, inputs.treebank)
    return work.use(COUNTER)(inputs.treebank, inputs.by, inputs.head_rules)


@writes
def _relabel(work: Work[Inputs], treebank: Treebank) -> None:
    if work.inputs.by == "parent":
        work.begin("Label nodes with their parents")
        work.say(
            "A category under one parent is now counted apart from the same category under another. "
            + f"The root's parent is {TOP}."
        )
        work.show(treebank_block(treebank, with_parents), role="working")
    elif work.inputs.by == "head":
        mark_treebank_heads(work, treebank, work.inputs.head_rules)


@writes
def _count_in_trees(work: Work[Inputs], treebank: Treebank) -> None:
    inputs, counts = work.inputs, work.inputs.tally
    work.begin("Count the rules", weight=2)
    if inputs.by == "none":
        work.show(treebank_block(treebank), role="teaching")
    work.say(
        "A node with its children is one use of a rule, so a tree may use a rule more than once."
        + (
            " A tree that was seen several times counts that many times."
            if len(treebank.entries) < len(treebank.trees)
            else ""
        )
        + " Adding up the rules with the same left side counts its nodes."
    )
    in_trees = [(Counter(uses_in(tree, inputs.by, inputs.head_rules)), times) for tree, times in treebank.entries]
    unseen = [use for use in inputs.worked if not counts.count(use)]
    uses = [
        use
        for site in _sites_needed(inputs)
        for use in (*(Use(site, rule) for rule in counts.rows[site]), *(use for use in unseen if use.site == site))
    ]
    starts = group_starts([use.site for use in uses])
    rows = tuple(
        (
            rule_text(use.named(inputs.by)),
            *(_uses(own[use], times) for own, times in in_trees),
            plain(str(counts.count(use))),
            plain(str(counts.totals[use.site])) if not index or index in starts else NO_TEXT,
        )
        for index, use in enumerate(uses)
    )
    head = (plain("Rule"), *(entry_name(n + 1) for n in range(len(in_trees))), plain("Count"), plain("Out of"))
    work.show(Table(head, rows, "l" + "c" * len(in_trees) + "rr", groups=starts), role="working")
    _add_up(work)


def _sites_needed(inputs: Inputs) -> list[Site]:
    """Every context of the categories asked about, since the plain PCFG adds them up."""
    return [site for category in by_category(inputs.worked) for site in inputs.tally.sites[category]]


def _uses(in_one: int, times: int) -> Text:
    return plain(f"{times} × {in_one}" if times > 1 and in_one else str(in_one or "–"))


@writes
def _add_up(work: Work[Inputs]) -> None:
    rows, by = work.inputs.tally.rows, work.inputs.by
    sums = (chain(Sym(f"c({words(site.name(by))})"), total(rows[site].values())) for site in _sites_needed(work.inputs))
    work.show(Equation(side_by_side(map(Math.of, sums))))


def _explain(work: Work[Inputs]) -> None:
    inputs = work.inputs
    if inputs.percentages:
        work.because(
            "A rule's probability is its share of the nodes at which it could have been chosen. The table already "
            "gives that share, out of 100."
        )
    elif inputs.by == "none":
        work.because(
            r"The rules of a category $A$ compete only with one another. So the count of $A \to \beta$ is divided by "
            "$c(A)$, the number of nodes labelled $A$. No other probabilities make the treebank more likely."
        )
    else:
        work.because(
            "$A_x$ is the category $A$ with the @context $x$, and $c$ counts its nodes or its rules. A rule competes "
            "only with the rules of the same category in the same context.",
            context=CONTEXTS[inputs.by],
        )


def estimates(work: Work[Inputs]) -> Sequence[Quantity]:
    inputs, by = work.inputs, work.inputs.by
    _explain(work)
    counts = work.need(counted)

    if inputs.percentages:
        return _from_percentages(work)
    work.begin("Divide each count", weight=2)
    work.say("Divide by the number of nodes of the rule's left side, so that all its rules add up to 1.")
    formula = RULE_FREQUENCY if by == "none" else IN_CONTEXT
    names = {use: probability_of(use, by) for use in inputs.worked}
    chains = {
        use: work.chain(formula, numbers_of(use, counts), {formula.left: name}, numbers_only=True)
        for use, name in names.items()
    }
    show_by_site(work, chains)
    return [Quantity(name, chains[use].value) for use, name in names.items()]


def _from_percentages(work: Work[Inputs]) -> list[Quantity]:
    inputs, counts = work.inputs, work.inputs.tally

    def numbers(use: Use) -> Bindings:
        return {percentage: 100 * counts.probability(use)}

    work.begin("Convert the percentages")
    _show_percentages(work, numbers)
    return [Quantity(probability_of(u, inputs.by), work.value(FROM_PERCENTAGE, numbers(u))) for u in inputs.worked]


@writes
def _show_percentages(work: Work[Inputs], numbers: Callable[[Use], Bindings]) -> None:
    inputs, counts = work.inputs, work.inputs.tally
    first, *others = inputs.worked
    is_whole = all(sum(counts.rows[use.site].values()) >= counts.totals[use.site] for use in inputs.worked)
    work.say(
        "Divide by 100." + (" Rules that are not listed take up the rest, so do not rescale." if not is_whole else "")
    )
    name = probability_of(first, inputs.by)
    work.compute(FROM_PERCENTAGE, numbers(first), {FROM_PERCENTAGE.left: name}, numbers_only=True, role="working")
    if others:
        work.show(
            *rule_tables(
                inputs.worked, inputs.by, "Probability", lambda u: cell(counts.probability(u), work.digits), {}
            ),
            role="working",
        )
