"""Inside and outside values against sums over the trees themselves."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from nltk import Tree

from support.grammars import all_trees, random_rules, string_probability, strings, typed
from worked.topics.parsing.algorithms.chart.cyk import parse
from worked.topics.parsing.algorithms.chart.forest import forest_of_parses, whole_forest
from worked.topics.parsing.algorithms.chart.outside import outside
from worked.topics.parsing.algorithms.chart.totals import inside
from worked.topics.parsing.algorithms.grammar.reader import read_grammar
from worked.topics.parsing.algorithms.normal_form.conversion import convert


def values(rules, words):
    """Inside and outside, by `(begin, end, label)`, for the grammar's own categories."""
    conversion = convert(read_grammar(typed(rules)), "extended")
    chart = parse(conversion.grammar, words)
    inner = inside(chart, whole_forest(chart))
    return [
        {(*span, k): v for span, own in table.items() for k, v in own.items() if k not in conversion.helpers}
        for table in (inner, outside(chart, forest_of_parses(chart), inner))
    ]


def nodes(tree, begin=0):
    yield begin, begin + len(tree.leaves()), tree.label()
    for child in tree:
        if isinstance(child, Tree):
            yield from nodes(child, begin)
        begin += len(child.leaves()) if isinstance(child, Tree) else 1


def test_inside_and_outside_are_sums_over_trees():
    checked = 0
    for seed in range(20):
        rng = Random(seed)
        rules = random_rules(rng)
        for words in rng.sample(strings(4, 2), 4):
            inner, outer = values(rules, words)
            spans = [(b, e, k) for b in range(len(words)) for e in range(b + 1, len(words) + 1) for k in "SABC"]
            sums = {(b, e, k): sum(all_trees(rules, words[b:e], k).values()) for b, e, k in spans}
            assert inner == {place: total for place, total in sums.items() if total}
            holding = Counter()
            for tree, probability in all_trees(rules, words).items():
                for place in nodes(Tree.fromstring(tree)):
                    holding[place] += probability
            assert outer == {place: total / sums[place] for place, total in holding.items()}
            checked += len(outer)
    assert checked > 250


def test_outside_values_go_round_unit_cycles():
    """An outside value is the probability of the sentence with a new word, which only that entry gives, put in."""
    checked = 0
    for seed in range(25):
        rng = Random(seed)
        rules, words = random_rules(rng, cycles=True), rng.choice(strings(3, 2))
        for (begin, end, label), value in values(rules, words)[1].items():
            holed = string_probability({**rules, (label, ("z",)): 1}, (*words[:begin], "z", *words[end:]))
            assert float(value) == pytest.approx(holed, rel=1e-9)
            checked += 1
    assert checked > 100


def test_a_loop_at_the_root_is_exact():
    rules = {("S", ("S",)): Fraction(1, 4), ("S", ("a",)): Fraction(3, 4)}
    assert values(rules, "a") == [{(0, 1, "S"): 1}, {(0, 1, "S"): Fraction(4, 3)}]
