"""A tree's probability as a product of head-head and head-rule factors."""

from collections.abc import Callable
from typing import NamedTuple

from worked.kit import Quantity, Setting, Work, writes
from worked.kit.maths import Expr, Formula, Op, Sym, expression, product, substitute, words
from worked.kit.page import Figure, Figures, Node, Paragraph, Table, Text, joined, math, plain
from worked.topics.parsing.algorithms.grammar.rules import Rule
from worked.topics.parsing.grammar.wording import is_drawable, rule_latex
from worked.topics.treebanks.algorithms.head_models import Event, EventCounts, Factor, Scored
from worked.topics.treebanks.algorithms.treebank import Site
from worked.topics.treebanks.lexicalized.inputs import Inputs, count_tables, is_foregone, scored, tree_latex
from worked.topics.treebanks.wording import (
    PASS_HEADS_UP,
    RULE_FREQUENCY,
    is_printable,
    mark_treebank_heads,
    treebank_block,
    with_heads,
)

P_T = Sym("P(T)")
HEAD_RULE = Formula(Sym(r"P(A \to \beta \mid A, h)"), Sym(r"c(A \to \beta, h)") / Sym("c(A, h)"))
HEAD_HEAD = Formula(Sym(r"P(h \mid A, g)"), Sym("c(h, A, g)") / Sym("c(A, g)"))
HEAD_HEAD_AND_PARENT = Formula(Sym(r"P(h \mid A, g, B)"), Sym("c(h, A, g, B)") / Sym("c(A, g, B)"))

FACTORS: Setting[Callable[[Scored], list[Factor | None]]] = Setting(lambda node: [node.head, node.rule])
DIVISOR: Setting[Callable[[Factor, EventCounts], int]] = Setting(lambda factor, counts: factor.out_of)


class Formulas(NamedTuple):
    tree: Formula
    rule: Formula
    head: Formula | None = None


def _over_nodes(rule: Formula, head: Formula | None = None) -> Formulas:
    factors = r"\,".join(formula.left.latex for formula in (head, rule) if formula)
    return Formulas(Formula(P_T, Sym(rf"\prod_{{\text{{nodes}}}} {factors}")), rule, head)


MODELS = {
    "head": _over_nodes(HEAD_RULE, HEAD_HEAD),
    "head-and-parent": _over_nodes(HEAD_RULE, HEAD_HEAD_AND_PARENT),
    "pcfg": _over_nodes(RULE_FREQUENCY),
}


def event_latex(event: Event) -> str:
    outcome, condition = event
    given = r",\, ".join(words(part) for part in condition if part)
    if not isinstance(outcome, Rule):
        return rf"P({words(outcome)} \mid {given})"
    return rf"P({rule_latex(outcome)} \mid {given})" if condition.word else f"P({rule_latex(outcome)})"


@writes
def explain_model(work: Work[Inputs]) -> None:
    model = work.inputs.model
    tree, rule, head = MODELS[model]
    for formula in (tree, head, rule):
        if formula:
            work.cite(formula)
    if model == "pcfg":
        work.because(
            r"A plain PCFG chooses each rule $A \to \beta$ from the category $A$ alone, so every node gives one "
            "factor. Each $c$ is a count of nodes in the treebank."
        )
        return
    work.because(
        r"A node has the category $A$, the head word $h$ and the rule $A \to \beta$; its parent has the head word $g$"
        + (" and the category $B$" if model == "head-and-parent" else "")
        + ". The **head-head** factor is the chance of $h$, and the **head-rule** factor that of the rule. "
        "A head child shares its parent's head word, so its head-head factor is 1. Each $c$ counts nodes in the "
        "treebank."
    )


def _drawn(inputs: Inputs) -> list[Figure]:
    return [
        Figure(
            with_heads(tree, inputs.head_rules) if inputs.shows_heads else Node.of(tree), math(tree_latex(inputs, n))
        )
        for n, tree in enumerate(inputs.trees, 1)
        if is_drawable(tree)
    ]


@writes
def mark_heads(work: Work[Inputs]) -> None:
    inputs = work.inputs
    is_plain, is_counted = inputs.model == "pcfg", is_printable(inputs.treebank)
    if is_counted and not is_plain:
        mark_treebank_heads(work, inputs.treebank, inputs.head_rules)
    if not (drawn := _drawn(inputs)):
        return
    trees = "trees" if len(drawn) > 1 else "tree"
    if not inputs.shows_heads:
        work.begin(f"Draw the {trees} to score", weight=0)
    elif is_plain:
        work.begin("Mark the heads", weight=0)
        work.say(PASS_HEADS_UP + " A plain PCFG makes no use of them.")
    else:
        is_new = not is_counted or any(tree not in inputs.treebank.trees for tree in inputs.trees)
        work.begin(f"Mark the {trees} to score", weight=int(is_new))
        work.say("Pass the head words up in the same way." if is_counted else PASS_HEADS_UP)
    work.show(Figures(tuple(drawn)), role="working")


def collect_counts(work: Work[Inputs]) -> None:
    if not is_printable(work.inputs.treebank):
        return
    work.begin("Collect the counts", weight=2)
    work.use(DIVISOR)
    *heads, rules = count_tables(work)
    if heads:
        work.say("A head word is chosen at the root and at each child that is not a head, so count only those nodes.")
        work.show(*heads, role="working")
        work.say("A rule is chosen at every node. Count the rules of each category and head word that will be needed.")
    else:
        work.say("For each category that will be needed, count the rules that rewrite it in the treebank.")
        work.show(lambda: [treebank_block(work.inputs.treebank)], role="teaching")
    work.show(rules, role="working")


def _frequency(work: Work[Inputs], factor: Factor) -> Expr:
    model = MODELS[work.inputs.model]
    formula = model.rule if isinstance(factor.event.outcome, Rule) else model.head
    assert formula is not None and isinstance(formula.right, Op)
    counts = factor.times, work.use(DIVISOR)(factor, work.inputs.counts)
    return (
        substitute(formula.right, dict(zip(formula.right.operands, counts, strict=True)))
        if counts[1]
        else expression(0)
    )


def _fraction(factor: Factor) -> str:
    return f"{factor.times}/{factor.out_of}" if factor.out_of else "0"


def _cell(work: Work[Inputs], factor: Factor | None) -> Text:
    if factor is None:
        return plain("1 (head child)")
    return math(f"{event_latex(factor.event)} = {_fraction(factor)}")


def _factor_table(work: Work[Inputs], nodes: list[Scored]) -> Table:
    if work.inputs.model == "pcfg":
        rows = tuple((plain(node.place.rule.left), _cell(work, node.rule)) for node in nodes)
        return Table((plain("Node"), plain("Factor")), rows, "ll")
    return Table(
        tuple(map(plain, ("Node", "Head-head factor", "Head-rule factor"))),
        tuple(
            (plain(Site(place.rule.left, place.word).name("head")), _cell(work, head), _cell(work, rule))
            for place, rule, head in nodes
        ),
        "lll",
    )


def score_tree(work: Work[Inputs], number: int) -> Quantity:
    inputs, nodes = work.inputs, work.need(scored)[number - 1]
    name = tree_latex(inputs, number)
    work.begin("Multiply the factors of @tree", weight=2, tree=math(name))
    factors = [factor for node in nodes for factor in work.use(FACTORS)(node) if factor]
    fractions = [_frequency(work, factor) for factor in factors]
    uncertain = [fraction for fraction in fractions if work.value(fraction) != 1]
    _show_factors(work, number, factors)
    formula, asked = MODELS[inputs.model].tree, Sym(f"P({name})")
    value = work.compute(formula, {formula.right: product(uncertain)}, {P_T: asked}, numbers_only=True, role="working")
    return Quantity(asked, value)


@writes
def _show_factors(work: Work[Inputs], number: int, factors: list[Factor]) -> None:
    nodes = work.need(scored)[number - 1]
    listed = [node for node in nodes if not is_foregone(node)]
    if number == 1:
        work.say(
            "Go through the nodes from the top down."
            + (
                " A tag that is a head child can only give its head word, so it needs no row."
                if listed != nodes
                else ""
            )
        )
    work.show(_factor_table(work, listed), role="working")
    if not all(factor.out_of for factor in factors):
        work.say("A factor without a fraction is 0 because even its condition was never seen.")
    below_one = [_fraction(factor) for factor in factors if not 0 < factor.times == factor.out_of]
    if len(below_one) < len(factors) and number == 1:
        work.say("Factors of 1 change nothing, so leave them out.")
    if below_one:
        name = math(tree_latex(work.inputs, number))
        work.show(
            Paragraph(work.text("Apart from 1s, @name has the factors @listed.", name=name, listed=joined(below_one)))
        )
