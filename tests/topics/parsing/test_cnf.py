"""Conversion keeps the language and every string's probability."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from support.grammars import random_rules, string_probability, strings, typed
from worked.errors import Refusal
from worked.topics.parsing.algorithms.chart.cyk import parse
from worked.topics.parsing.algorithms.chart.forest import forest_of_parses
from worked.topics.parsing.algorithms.chart.totals import inside
from worked.topics.parsing.algorithms.grammar.reader import read_grammar
from worked.topics.parsing.algorithms.grammar.rules import Word
from worked.topics.parsing.algorithms.grammar.writer import grammar_lines
from worked.topics.parsing.algorithms.normal_form.conversion import convert

FORMS = ("strict", "epsilon-free", "extended")


def probability_of(grammar, words):
    if not words:
        return sum(rule.probability for rule in grammar.rules if not rule.right)
    chart = parse(grammar, words)
    return inside(chart, forest_of_parses(chart))[chart.whole][grammar.start] if chart.accepted else 0


def accepts(grammar, words):
    return parse(grammar, words).accepted if words else any(not rule.right for rule in grammar.rules)


def assert_in_form(grammar, form):
    for rule in grammar.rules:
        shape = [isinstance(symbol, Word) for symbol in rule.right]
        is_allowed = shape in ([True], [False, False]) or (shape == [False] and form == "extended")
        assert is_allowed or (form == "strict" and rule.sides == (grammar.start, ())), str(rule)
        assert form != "strict" or grammar.start not in rule.right


def assert_reads_back(grammar):
    if grammar.start in grammar.categories:
        again = read_grammar("\n".join(grammar_lines(grammar, "→", 30)))
        assert (again.start, {rule[:3] for rule in again.rules}) == (grammar.start, {r[:3] for r in grammar.rules})


def table(text, form="epsilon-free", side="right"):
    return {str(rule): rule.probability for rule in convert(read_grammar(text), form, side).grammar.rules}


def test_random_grammars_keep_their_language_and_probabilities():
    seen = Counter()
    for seed in range(30):
        rules = random_rules(Random(seed), longest=4, cycles=seed % 2, empty=seed % 3)
        expected = {words: string_probability(rules, words) for words in strings(3, 0)}
        for form in FORMS:
            side = "left" if seed % 5 == 0 else "right"
            wanted = expected | ({} if form == "strict" else {(): 0})
            plain = convert(read_grammar(typed(rules, weighted=False)), form, side).grammar
            assert_in_form(plain, form)
            assert_reads_back(plain)
            assert {words for words in wanted if accepts(plain, words)} == {w for w in wanted if wanted[w]}
            try:
                conversion = convert(read_grammar(typed(rules)), form, side)
            except Refusal as refusal:
                assert "no rational root" in str(refusal)
                continue
            assert_in_form(conversion.grammar, form)
            assert_reads_back(conversion.grammar)
            assert {w: float(probability_of(conversion.grammar, w)) for w in wanted} == pytest.approx(wanted, rel=1e-9)
            seen["empty" if conversion.nullable else "plain"] += 1
    assert min(seen["empty"], seen["plain"]) > 15


@pytest.mark.parametrize(
    ("side", "expected"),
    [
        ("right", {"VP -> V X1": Fraction(1, 10), "X1 -> NP X2": 1, "X2 -> PP PP": 1}),
        ("left", {"VP -> X1 PP": Fraction(1, 10), "X1 -> X2 PP": 1, "X2 -> V NP": 1}),
    ],
)
def test_a_long_rule_keeps_its_probability_on_the_first_part(side, expected):
    assert table("VP -> V NP PP PP 0.1", "extended", side) == expected


def test_helpers_avoid_the_grammars_own_names():
    grammar = read_grammar("S -> X1 a S0 | T_a\nX1 -> b\nS0 -> c\nT_a -> d")
    assert convert(grammar, "strict").helpers == {"S00", "T1", "X2"}


def test_a_unit_loop_is_summed():
    assert table("S -> S [0.5] | a [0.2] | b [0.3]") == {"S -> 'a'": Fraction(2, 5), "S -> 'b'": Fraction(3, 5)}


def test_many_optional_symbols_do_not_give_a_rule_for_each_subset():
    grammar = convert(read_grammar("S -> " + "A " * 30 + "[1]\nA -> a [0.5] | ε [0.5]")).grammar
    assert len(grammar.rules) < 1000
    assert probability_of(grammar, ["a", "a"]) == Fraction(30 * 29 // 2, 2**30)


def test_a_rational_root_of_a_quadratic_is_found():
    # e = 0.6 e² + 0.2666... has the roots 1/3 and 4/3.
    conversion = convert(read_grammar("S -> S S [0.6] | a [2/15] | ε [4/15]"))
    assert conversion.nullable["S"] == Fraction(1, 3)


def test_a_category_that_is_only_ever_empty_goes():
    assert table("S -> a B [1]\nB -> B B [0.5] | ε [0.5]") == {"S -> 'a'": 1}


def test_an_irrational_root_is_refused_with_its_equation():
    with pytest.raises(Refusal, match=r"e\(S\) = 0.3 e\(S\)\^2 \+ 0.2"):
        table("S -> S S [0.3] | a [0.5] | ε [0.2]")


def test_a_long_chain_of_unit_rules_needs_no_recursion():
    chain = "\n".join(f"A{n} -> A{n + 1}" for n in range(2000)) + "\nA2000 -> a"
    assert "A0 -> 'a'" in table(chain)


def test_awkward_words_and_labels_read_back():
    text = """S -> PRP$ "'s" '|' -LRB- [1/3] | . 'ε' '#' '0.5' [2/3]\nPRP$ -> 'S' [1]\n-LRB- -> '(' [1]\n. -> '.' [1]"""
    assert_reads_back(convert(read_grammar(text), "strict").grammar)
