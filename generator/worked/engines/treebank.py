"""Rules counted in a treebank, and their relative frequencies."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from worked.engines.grammar import Grammar, Rule, Word
from worked.engines.trees import Tree


def rule_at(node: Tree) -> Rule:
    return Rule(node.label, tuple(Word(child) if isinstance(child, str) else child.label for child in node.children))


def treebank_grammar(trees: Sequence[Tree]) -> Grammar:
    """The relative-frequency PCFG. It starts from the commonest root."""
    counts = Counter(rule_at(node) for tree in trees for node in tree.nodes())
    totals = Counter(node.label for tree in trees for node in tree.nodes())
    rules = (rule._replace(probability=Fraction(count, totals[rule.left])) for rule, count in counts.items())
    return Grammar(tuple(rules), Counter(tree.label for tree in trees).most_common(1)[0][0])
