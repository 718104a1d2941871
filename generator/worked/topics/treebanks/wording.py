"""Treebanks and heads as the kinds that count in them print them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from worked.kit import Refusal, Work, quoted, writes
from worked.kit.maths import Formula, Sym, Tree
from worked.kit.page import Figure, Figures, Node, RuleLine, Rules, Styled, Table, Text, joined, math, plain
from worked.topics.parsing.algorithms.grammar.rules import Rule, spelling
from worked.topics.parsing.algorithms.tree_reader import bare_label
from worked.topics.parsing.grammar.wording import is_drawable, symbol_text
from worked.topics.treebanks.algorithms.heads import HeadRules, head_child, names_of, places
from worked.topics.treebanks.algorithms.treebank import Site, Treebank

MOST_PRINTED_TREES = 12
MOST_PRINTED_NODES = 300
PASS_HEADS_UP = "Start at the words, and pass each head word up the heavy lines, from head child to parent."

c_rule, c_category = Sym(r"c(A \to \beta)"), Sym("c(A)")
RULE_FREQUENCY = Formula(Sym(r"P(A \to \beta)"), c_rule / c_category)


def is_printable(treebank: Treebank) -> bool:
    """Whether it can be counted by hand. If not, a page gives its counts."""
    trees = [tree for tree, _ in treebank.entries]
    if len(trees) > MOST_PRINTED_TREES or not all(map(is_drawable, trees)):
        return False
    return sum(1 for tree in trees for _ in tree.nodes()) <= MOST_PRINTED_NODES


def treebank_size(treebank: Treebank) -> str:
    return "one tree" if len(treebank.trees) == 1 else f"{len(treebank.trees):,} trees"


def entry_name(number: int) -> Text:
    return math(f"t_{{{number}}}")


def bracketed(heading: str, named: Iterable[tuple[Text, Tree]], times: Sequence[int] = ()) -> Table:
    """Trees as a paper gives them, a row each."""
    head, rows = (plain("Name"), plain(heading)), tuple((name, plain(str(tree))) for name, tree in named)
    if max(times, default=1) == 1:
        return Table(head, rows, "lw")
    return Table(
        (*head, plain("Times")), tuple((*row, plain(f"{n:,}")) for row, n in zip(rows, times, strict=True)), "lwr"
    )


def give_treebank(work: Work[Any], treebank: Treebank) -> None:
    trees, times = zip(*treebank.entries, strict=True)
    work.ask(
        "The table lists the trees of a treebank" + (", with the times that each occurs." if max(times) > 1 else ".")
    )
    work.given(bracketed("Tree in the treebank", ((entry_name(n), tree) for n, tree in enumerate(trees, 1)), times))


def assume_frequencies(work: Work[Any]) -> None:
    work.assume("Use relative frequencies, with no smoothing.")


def treebank_block(treebank: Treebank, drawn: Callable[[Tree], Node] = Node.of) -> Figures:
    return Figures(
        tuple(
            Figure(drawn(tree), entry_name(number) + (f", seen {times:,} times" if times > 1 else ""))
            for number, (tree, times) in enumerate(treebank.entries, 1)
        )
    )


def _relabelled(tree: Tree, labels: Iterator[tuple[str, bool]]) -> Node:
    label, marked = next(labels)
    children = tuple(Node(child) if isinstance(child, str) else _relabelled(child, labels) for child in tree.children)
    return Node(label, children or (Node("ε"),), marked)


def with_heads(tree: Tree, heads: HeadRules) -> Node:
    """Each node with its head word, and a heavy line to its head child."""
    labels = ((Site(p.rule.left, p.word).name("head"), p.is_head_child) for p in places(tree, heads))
    return _relabelled(tree, labels)


def with_parents(tree: Tree) -> Node:
    return _relabelled(tree, ((Site(p.rule.left, p.parent).name("parent"), False) for p in places(tree)))


@writes
def mark_treebank_heads(work: Work[Any], treebank: Treebank, heads: HeadRules) -> None:
    work.begin("Mark the treebank's heads")
    work.say(PASS_HEADS_UP)
    work.show(treebank_block(treebank, lambda tree: with_heads(tree, heads)), role="working")


def give_heads(work: Work[Any], rules: Iterable[Rule], heads: HeadRules) -> None:
    """State the head child of each rule that has a choice."""

    def line(rule: Rule) -> RuleLine:
        right, head = list(map(symbol_text, rule.right)), head_child(rule, heads)
        right[head] = Text((Styled("strong", right[head]),))
        return RuleLine(plain(rule.left), joined(right, " "))

    if branching := [rule for rule in dict.fromkeys(rules) if len(rule.right) > 1]:
        work.given(
            "A node takes its head word from its only child, or else from the child in bold:",
            Rules(tuple(map(line, sorted(branching, key=lambda rule: (rule.left, spelling(rule)))))),
        )


def refuse_idle_heads(rules: Iterable[Rule], heads: HeadRules) -> None:
    """A misspelt label would leave the choice to the built-in table without a word."""
    children: dict[str, set[str]] = {}
    for rule in rules if heads else ():
        for category in {rule.left, bare_label(rule.left)}:
            children.setdefault(category, set()).update(*map(names_of, rule.right))
    for category, labels in heads:
        alike = [other for other in children if other.casefold() == category.casefold()]
        if category not in children and alike:
            raise Refusal(
                f"no node is labelled {quoted(category)}; did you mean {quoted(alike[0])}?", ("heads", category)
            )
        if category in children and children[category].isdisjoint(labels):
            advice = "check the labels, or leave it out for the built-in table to decide"
            raise Refusal(f"no {category} has a child that is listed here; {advice}", ("heads", category))
