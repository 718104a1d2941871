"""A PCFG from a treebank: plain, by parent, or by head word."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from worked.kit import PROBABILITY, Found, Goal, Kind, Mistake, Quantity, Work, formulas, goal, writes, yes_or_no
from worked.kit.page import Blocks, Paragraph, RuleLine, Rules, Text, plain
from worked.topics.parsing import TOPIC
from worked.topics.parsing.grammar.wording import right_text
from worked.topics.treebanks.algorithms.heads import HeadRules
from worked.topics.treebanks.algorithms.treebank import Context, RuleCounts, Treebank, Use, count_rules, count_trees
from worked.topics.treebanks.pcfg.contexts import (
    WEIGHTING,
    conclude,
    evenly_weighted,
    is_independent,
    plain_estimates,
    spreads,
)
from worked.topics.treebanks.pcfg.draws import draw
from worked.topics.treebanks.pcfg.inputs import MOST_WORKED, Inputs
from worked.topics.treebanks.pcfg.question import CONTEXTS, pooled_uses, pose, rules_wanted
from worked.topics.treebanks.pcfg.steps import (
    COUNTER,
    IN_CONTEXT,
    all_rules,
    briefly,
    c_rule_here,
    different_rules,
    estimates,
)
from worked.topics.treebanks.wording import RULE_FREQUENCY, c_category, c_rule, refuse_idle_heads


def prepare(work: Work[Inputs]) -> None:
    inputs = work.inputs
    if inputs.treebank:
        refuse_idle_heads((use.rule for use in inputs.tally.uses), inputs.head_rules)
    if len(inputs.worked) < len(inputs.asked):
        _warn_of_the_limit(work)


@writes
def _warn_of_the_limit(work: Work[Inputs]) -> None:
    inputs = work.inputs
    work.warn(
        f"{len(inputs.asked):,} rules are past the limit of {MOST_WORKED} on a page, so it works only the "
        "commonest; name others in estimate, or use `worked solve --json` for them all",
        "estimate" if inputs.estimate else inputs.source,
    )


def _every_rule(uses: Sequence[Use], counts: RuleCounts, by: Context) -> dict[str, Fraction]:
    return {str(use.named(by)): counts.probability(use) for use in uses}


def _grammar(work: Work[Inputs], uses: Sequence[Use], worked: Sequence[Quantity]) -> Blocks:
    values = (briefly(quantity.value, work.digits) for quantity in worked)
    sides = ((plain(use.site.name(work.inputs.by)), right_text(use.rule)) for use in uses)
    return (Rules(tuple(RuleLine(*side, value) for side, value in zip(sides, values, strict=True))),)


@goal("the probability of each rule", reword=rules_wanted, possible=PROBABILITY)
def rules(work: Work[Inputs]) -> Found:
    inputs, worked = work.inputs, work.need(estimates)
    return Found(
        _every_rule(inputs.asked, inputs.tally, inputs.by), worked, lambda: _grammar(work, inputs.worked, worked)
    )


def _plain_wanted(work: Work[Inputs]) -> Text:
    return plain("the estimates of a plain PCFG") if rules in work.asked else rules_wanted(work) + " in a plain PCFG"


@goal(
    "the probabilities of the same rules in a plain PCFG, when there is a context",
    reword=_plain_wanted,
    possible=PROBABILITY,
)
def plain_rules(work: Work[Inputs]) -> Found:
    inputs, worked = work.inputs, work.need(plain_estimates)

    def blocks() -> Blocks:
        return Paragraph(plain("In the plain PCFG:")), *_grammar(work, pooled_uses(inputs.worked), worked)

    return Found(_every_rule(pooled_uses(inputs.asked), inputs.tally.pooled, "none"), worked, blocks)


def _independence_wanted(work: Work[Inputs]) -> Text:
    return plain(f"whether the choice of rule is independent of the {CONTEXTS[work.inputs.by]}")


@goal("whether the choice of rule is independent of its context", reword=_independence_wanted)
def independent(work: Work[Inputs]) -> Found:
    holds = work.need(is_independent)
    return Found(
        holds, [yes_or_no(plain(f"Is the choice of rule independent of the {CONTEXTS[work.inputs.by]}?"), holds)]
    )


def usual(inputs: Inputs) -> Sequence[Goal[Inputs, Any]]:
    return [rules] if inputs.by == "none" else [rules, *([plain_rules] if inputs.can_pool else []), independent]


def _depends_on(context: Context, work: Work[Inputs]) -> bool:
    return work.inputs.by == context and any(spread.gap >= Fraction(1, 4) for spread in spreads(work.inputs))


def is_fit(work: Work[Inputs], showing: Sequence[str]) -> bool:
    """A real choice for each category asked about."""
    inputs = work.inputs
    return len({use.rule for use in inputs.worked}) > 1 or bool(inputs.estimate and len(inputs.worked) == 1)


def _repeats_a_site(inputs: Inputs) -> bool:
    """Whether some tree has two nodes that an asked rule could rewrite."""
    assert inputs.treebank is not None
    trees = count_trees(inputs.treebank, inputs.by, inputs.head_rules).totals
    return any(trees[use.site] < inputs.tally.totals[use.site] for use in inputs.worked)


def _each_tree_once(treebank: Treebank, by: Context, heads: HeadRules) -> RuleCounts:
    return count_rules(Treebank([tree for tree, _ in treebank.entries]), by, heads)


KIND = Kind(
    "treebank-pcfg",
    "Estimating a PCFG from a treebank",
    TOPIC,
    Inputs,
    goals=[rules, plain_rules, independent],
    usual=usual,
    prepare=prepare,
    pose=pose,
    conclude=conclude,
    in_idea={"rule_frequency": formulas(RULE_FREQUENCY), "in_context": formulas(IN_CONTEXT)},
    formulas=[RULE_FREQUENCY, IN_CONTEXT],
    example=(
        "treebank:\n"
        "  - 2 x (S (NP (Pron she)) (VP (V reads) (NP (N novels))))\n"
        "  - (S (NP (N Omar)) (VP (V reads)))\n"
        "  - (S (NP (N Omar)) (VP (V writes) (NP (N novels))))\n"
    ),
    draw=draw,
    is_fit=is_fit,
    showing={
        "structural-dependence": lambda work: _depends_on("parent", work),
        "lexical-dependence": lambda work: _depends_on("head", work),
        "unseen-rule": lambda work: not all(map(work.inputs.tally.count, work.inputs.worked)),
    },
    mistakes=[
        Mistake(
            "divided-by-all-rules",
            RULE_FREQUENCY,
            c_rule / all_rules,
            "Dividing by the count of all rules",
            "Divide by the count of the rule's own left side.",
            applies=lambda inputs: inputs.is_printed and not inputs.percentages,
        ),
        Mistake(
            "counted-trees",
            COUNTER,
            count_trees,
            "Counting trees in place of nodes",
            "A tree with two nodes of a category adds 2 to its count.",
            applies=_repeats_a_site,
        ),
        Mistake(
            "ignored-repeats",
            COUNTER,
            _each_tree_once,
            "Counting a repeated tree once",
            "A tree counts as many times as it was seen.",
        ),
        Mistake(
            "equal-shares",
            RULE_FREQUENCY,
            1 / different_rules,
            "Giving a category's rules equal shares",
            "A rule counts every time that it is used.",
            applies=lambda inputs: inputs.by == "none" and all(map(inputs.tally.count, inputs.worked)),
        ),
        Mistake(
            "divided-by-category",
            IN_CONTEXT,
            c_rule_here / c_category,
            "Dividing by the count in all contexts",
            "Divide by the category's count in this context alone.",
        ),
        Mistake(
            "condition-reversed",
            IN_CONTEXT,
            c_rule_here / c_rule,
            "Dividing by the rule's own count",
            "The context is the condition, so divide by the category's count in it.",
        ),
        Mistake(
            "averaged-contexts",
            WEIGHTING,
            evenly_weighted,
            "Averaging the contexts' probabilities",
            "Add the counts, since a common context weighs more than a rare one.",
        ),
    ],
)
