from fractions import Fraction
from random import Random

import nltk
import pytest

from support.random_trees import random_tree
from worked.topics.parsing.algorithms.tree_reader import read_trees
from worked.topics.treebanks.algorithms.treebank import Site, Treebank, count_rules, count_trees, treebank_grammar


def induced(productions):
    grammar = nltk.induce_pcfg(nltk.Nonterminal("S"), productions)
    return {str(nltk.Production(rule.lhs(), rule.rhs())): rule.prob() for rule in grammar.productions()}


def with_parents(tree, parent="TOP"):
    for child in tree:
        if isinstance(child, nltk.Tree):
            yield from with_parents(child, tree.label())
    yield nltk.Production(nltk.Nonterminal(f"{tree.label()}^{parent}"), tree.productions()[0].rhs())


@pytest.fixture(params=range(10))
def typed(request):
    rng = Random(request.param)
    return [random_tree(rng) for _ in range(rng.randint(1, 15))]


def test_the_grammar_is_nltks(typed):
    expected = induced([rule for tree in typed for rule in nltk.Tree.fromstring(tree).productions()])
    grammar = treebank_grammar(read_trees("\n".join(typed)))
    assert {str(rule): float(rule.probability) for rule in grammar.rules} == pytest.approx(expected)


def test_by_parent_it_is_nltks_on_relabelled_rules(typed):
    counts = count_rules(Treebank(read_trees("\n".join(typed))), "parent")
    expected = induced([rule for tree in typed for rule in with_parents(nltk.Tree.fromstring(tree))])
    assert {str(use.named("parent")): float(counts.probability(use)) for use in counts.uses} == pytest.approx(expected)


@pytest.mark.parametrize("by", ["parent", "head"])
def test_pooling_the_contexts_gives_the_plain_counts(typed, by):
    treebank = Treebank(read_trees("\n".join(typed)))
    pooled, plain = count_rules(treebank, by).pooled, count_rules(treebank)
    assert (pooled.rows, dict(pooled.totals)) == (plain.rows, plain.totals)


def test_the_grammar_starts_from_the_commonest_root():
    assert treebank_grammar(read_trees("(NP a) 2 x (VP b)")).start == "VP"


def test_counting_trees_is_not_counting_nodes():
    treebank = Treebank(read_trees("3 x (S (NP a) (NP b)) (S (NP a))"))
    for count, expected in ((count_rules, Fraction(4, 7)), (count_trees, Fraction(4, 4))):
        counts = count(treebank, "none", ())
        assert counts.probability(next(use for use in counts.uses if use.site == Site("NP"))) == expected
