"""From a treebank or a table to the probabilities of rules."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from worked.document.blocks import Equation, Table
from worked.document.inline import NO_TEXT, Math, Text, math, plain
from worked.engines.heads import HeadRules
from worked.engines.treebank import Context, RuleCounts, Site, Treebank, Use, count_rules, uses_in
from worked.kinds.parsing.grammars import rule_text
from worked.kinds.parsing.treebank_inputs import Inputs
from worked.kinds.parsing.treebank_question import CONTEXTS, by_category, group_starts, rule_tables
from worked.kinds.parsing.treebanks import (
    RULE_FREQUENCY,
    c_category,
    c_rule,
    entry_name,
    rule_latex,
    treebank_block,
    with_heads,
    with_parents,
)
from worked.kit import Quantity, Setting, Work
from worked.kit.wording import side_by_side
from worked.maths.chains import Chain, chain
from worked.maths.expressions import Bindings, Formula, Sym, total
from worked.maths.latex import words

c_rule_here, c_category_here = Sym(r"c(A_x \to \beta)"), Sym("c(A_x)")
all_rules, different_rules, percentage = Sym("N"), Sym("n"), Sym(r"\text{percentage}")

IN_CONTEXT = Formula(Sym(r"P(A_x \to \beta)"), c_rule_here / c_category_here)
FROM_PERCENTAGE = Formula(Sym(r"P(\text{rule})"), percentage / 100)

COUNTER: Setting[Callable[[Treebank, Context, HeadRules], RuleCounts]] = Setting(count_rules)


def probability_of(use: Use, by: Context) -> Sym:
    return Sym(f"P({rule_latex(use.named(by))})")


def without_name(worked: Chain) -> Text:
    """The working alone, for a table whose row names the rule."""
    _, first, *rest = worked.links
    return math(replace(worked, links=(first._replace(relation=""), *rest)))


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
        if work.explains and inputs.counts and inputs.is_printed and not inputs.totals:
            _add_up(work)
        return inputs.tally
    if work.explains:
        _relabel(work, inputs.treebank)
        _count_in_trees(work, inputs.treebank)
    return work.use(COUNTER)(inputs.treebank, inputs.by, inputs.head_rules)


def _relabel(work: Work[Inputs], treebank: Treebank) -> None:
    if work.inputs.by == "parent":
        work.begin("Add each node's parent to its label")
        work.say("A category under one parent is now counted apart from the same category under another.")
        work.show(treebank_block(treebank, with_parents))
    elif work.inputs.by == "head":
        work.begin("Add each node's head word to its label")
        work.say("Start at the words, and pass each head word up the heavy lines, from head child to parent.")
        work.show(treebank_block(treebank, lambda tree: with_heads(tree, work.inputs.head_rules)))


def _count_in_trees(work: Work[Inputs], treebank: Treebank) -> None:
    inputs, counts = work.inputs, work.inputs.tally
    work.begin("Count the rules", weight=2)
    work.say(
        "A node with its children is one use of a rule, so a tree may use a rule more than once."
        + " A tree that was seen several times counts that many times." * (len(treebank.entries) < len(treebank.trees))
        + " The last column adds up the rules with the same left side."
    )
    in_trees = [(Counter(uses_in(tree, inputs.by, inputs.head_rules)), times) for tree, times in treebank.entries]
    sites = _sites_needed(inputs)
    uses = [Use(site, rule) for site in sites for rule in counts.rows[site]]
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
    work.show(Table(head, rows, "l" + "c" * len(in_trees) + "rr", groups=starts))


def _sites_needed(inputs: Inputs) -> list[Site]:
    """Every context of the categories asked about, since the plain PCFG adds them up."""
    return [site for category in by_category(inputs.worked) for site in inputs.tally.sites[category]]


def _uses(in_one: int, times: int) -> Text:
    return plain(f"{times} × {in_one}" if times > 1 and in_one else str(in_one or "–"))


def _add_up(work: Work[Inputs]) -> None:
    work.begin("Count the nodes")
    work.say("Every node is rewritten by one rule, so add up the counts of the rules with the same left side.")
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

    def estimate(use: Use) -> Chain:
        if inputs.percentages:
            return work.chain(FROM_PERCENTAGE, {percentage: 100 * counts.probability(use)}, numbers_only=True)
        return work.chain(RULE_FREQUENCY if by == "none" else IN_CONTEXT, numbers_of(use, counts), numbers_only=True)

    work.begin("Turn the percentages into probabilities" if inputs.percentages else "Divide each count", weight=2)
    if work.explains:
        is_whole = all(sum(counts.rows[use.site].values()) == counts.totals[use.site] for use in inputs.worked)
        if inputs.percentages:
            work.say(
                "Divide by 100." + " Rules that are not listed take up the rest, so do not rescale." * (not is_whole)
            )
        else:
            work.say("Divide by the number of nodes of the rule's left side, so that all its rules add up to 1.")
        work.show(*rule_tables(inputs.worked, by, "Probability", lambda use: without_name(estimate(use))))
    return [Quantity(probability_of(use, by), estimate(use).value) for use in inputs.worked]
