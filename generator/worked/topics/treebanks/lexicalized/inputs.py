"""The inputs of a lexicalized problem, and its Question and Given."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from worked.kit import FROM_FILE, Refusal, Work, choice, quoted
from worked.kit.page import Table, Text, joined, math, plain
from worked.topics.parsing.algorithms.grammar.rules import WRAPPERS, Rule, Word
from worked.topics.parsing.grammar.trees import ManyTrees, TreeInputs
from worked.topics.parsing.grammar.wording import right_text, symbol_text
from worked.topics.treebanks.algorithms.head_models import (
    Condition,
    EventCounts,
    Factor,
    HeadModel,
    Scored,
    count_events,
    score,
)
from worked.topics.treebanks.algorithms.heads import TOP, HeadRules, rule_at
from worked.topics.treebanks.algorithms.treebank import Site, count_rules, is_lexical
from worked.topics.treebanks.inputs import Heads, TypedTreebank, head_rules
from worked.topics.treebanks.wording import (
    assume_frequencies,
    bracketed,
    give_heads,
    give_treebank,
    is_printable,
    refuse_idle_heads,
    treebank_size,
)

MOST_NODES_SHOWN = 400
_MOST_OUTCOMES = 8
_OTHER_NAMES = {"plain": "pcfg", "head-parent": "head-and-parent", "head-and-mother": "head-and-parent"}


class Inputs(TreeInputs):
    treebank: Annotated[TypedTreebank, FROM_FILE] = Field(
        description="the trees to count in; one written after `3 x` counts three times"
    )
    trees: Annotated[ManyTrees, FROM_FILE] = Field(description="the trees whose probabilities are wanted")
    heads: Heads = Field(default_factory=dict)
    model: Annotated[HeadModel, choice(_OTHER_NAMES)] = Field(
        "head",
        description="what a head word depends on: its category and its parent's head word (head), or the parent's "
        "category too (head-and-parent); pcfg ignores heads",
    )

    @property
    def head_rules(self) -> HeadRules:
        return head_rules(self.heads)

    @property
    def counts(self) -> EventCounts:
        return count_events(self.treebank, self.head_rules, self.model)

    @property
    def shows_heads(self) -> bool:
        """Heads that are stated for a plain PCFG are drawn, to show what it passes over."""
        return self.model != "pcfg" or bool(self.heads)


def tree_latex(inputs: Inputs, number: int) -> str:
    return f"T_{{{number}}}" if len(inputs.trees) > 1 else "T"


def is_foregone(node: Scored) -> bool:
    """A tag that is a head child and whose head word, once known, leaves nothing to choose."""
    is_certain = 0 < node.rule.times == node.rule.out_of
    return bool(node.rule.event.condition.word) and not node.head and is_lexical(node.place.rule) and is_certain


def scored(work: Work[Inputs]) -> list[list[Scored]]:
    """The nodes of each tree."""
    inputs = work.inputs
    return [score(tree, inputs.treebank, inputs.head_rules, inputs.model) for tree in inputs.trees]


def prepare(work: Work[Inputs]) -> None:
    """Refuse what makes a probability 0 by a slip of typing."""
    inputs = work.inputs
    if inputs.heads:
        refuse_idle_heads((use.rule for use in count_rules(inputs.treebank).uses), inputs.head_rules)
    unseen = [node.place for nodes in work.need(scored) for node in nodes if not node.rule.out_of]
    if unseen:
        known = {condition.word for condition in inputs.counts.totals}
        spelt = {word.casefold(): word for word in sorted(known)}
        for word in dict.fromkeys(place.word for place in unseen if place.word not in known):
            if other := spelt.get(word.casefold()):
                raise Refusal(f"the treebank has {quoted(other)} but not {quoted(word)}; spell them alike", "trees")
    roots = {tree.label: None for tree, _ in inputs.treebank.entries}
    if inputs.model != "pcfg" and len(roots) == 1 and (others := {tree.label for tree in inputs.trees} - {*roots}):
        said = f"every tree of the treebank has the root {quoted(*roots)}, so a tree with another root gets 0"
        if not others.union(roots).isdisjoint(WRAPPERS):
            raise Refusal(f"{said}; give the trees the same root", "trees")
        work.warn(said, "trees")


def pose(work: Work[Inputs]) -> None:
    inputs, trees = work.inputs, work.need(scored)
    if (nodes := sum(map(len, trees))) > MOST_NODES_SHOWN:
        advice = "score fewer, or use `worked solve --json` for the answers alone"
        raise Refusal(
            f"the trees have {nodes:,} nodes, past the limit of {MOST_NODES_SHOWN} on a page; {advice}", "trees"
        )
    shown = list(inputs.trees)
    if is_printable(inputs.treebank):
        give_treebank(work, inputs.treebank)
        shown += [tree for tree, _ in inputs.treebank.entries]
    else:
        work.ask("A treebank has @size.", size=treebank_size(inputs.treebank))
        work.given("These counts come from the treebank:", *count_tables(work))
    model = "a plain PCFG" if inputs.model == "pcfg" else "a lexicalized model"
    work.ask("The treebank is used to estimate @model.", model=model)
    if inputs.model == "pcfg":
        work.restate_text("The model is a plain PCFG.")
    work.given(bracketed("Tree to score", ((math(tree_latex(inputs, n)), t) for n, t in enumerate(inputs.trees, 1))))
    if inputs.shows_heads:
        give_heads(work, (rule_at(node) for tree in shown for node in tree.nodes()), inputs.head_rules)
    if inputs.model != "pcfg":
        work.assume(
            "A node that is not a head child chooses its head word given its category and its parent's @known.",
            known="head word" if inputs.model == "head" else "head word and category",
        )
        work.assume("For the root, @top stands in for the parent.", top=TOP)
        work.assume("Every node chooses its rule given its category and head word.")
    assume_frequencies(work)


def count_tables(work: Work[Inputs]) -> list[Table]:
    """What was seen under each condition that the trees need."""
    inputs = work.inputs
    nodes = [node for nodes in work.need(scored) for node in nodes if not is_foregone(node)]
    rules = tuple(
        (plain(Site(given.category, given.word).name("head")), *seen)
        for given, seen in _rows(inputs.counts, (node.rule for node in nodes))
    )
    tables = [Table(tuple(map(plain, ("Node", "Rewritten as (times)", "Total"))), rules, "lwr")]
    if inputs.model != "pcfg":
        parent = ["Parent"] if inputs.model == "head-and-parent" else []
        head = tuple(map(plain, ("Category", "Parent's head", *parent, "Head word (times)", "Total")))
        heads = tuple(
            (plain(given.category), _outcome(given.parent_word), *[plain(given.parent)] * len(parent), *seen)
            for given, seen in _rows(inputs.counts, (node.head for node in nodes if node.head))
        )
        tables.insert(0, Table(head, heads, "l" * (len(head) - 2) + "wr"))
    return tables


def _outcome(outcome: Rule | str) -> Text:
    if isinstance(outcome, Rule):
        return right_text(outcome)
    return plain(TOP) if outcome == TOP else symbol_text(Word(outcome))


def _rows(counts: EventCounts, factors: Iterable[Factor]) -> list[tuple[Condition, tuple[Text, Text]]]:
    """Every outcome where they are few, and otherwise those that are needed."""
    needed: dict[Condition, dict[Rule | str, int]] = {}
    for (outcome, condition), times, _ in factors:
        needed.setdefault(condition, {})[outcome] = times
    rows = []
    for condition, listed in needed.items():
        seen = counts.outcomes.get(condition, Counter())
        listed = {**seen, **listed} if len(seen) <= _MOST_OUTCOMES else listed
        parts = [_outcome(outcome) + f"\u00a0({times})" for outcome, times in listed.items()]
        if others := counts.totals[condition] - sum(listed.values()):
            parts.append(plain(f"others\u00a0({others})"))
        rows.append((condition, (joined(parts), plain(str(counts.totals[condition])))))
    order = list(dict.fromkeys(condition.category for condition in needed))
    return sorted(rows, key=lambda row: order.index(row[0].category))
