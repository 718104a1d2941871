from contextlib import suppress
from fractions import Fraction
from random import Random

import nltk
import pytest

from support.grammars import random_rules, typed
from worked.engines.grammar_reader import read_grammar
from worked.errors import Refusal


def rules(text):
    return {str(rule): rule.probability for rule in read_grammar(text).rules}


@pytest.mark.parametrize(
    "text",
    [
        "S -> N V [1]\nN -> 'I' [0.5] | 'we' [0.5]\nV -> 'go' [1]",
        "S→N V (1.0)\nN→I (.5) | we (1/2)\nV→go (1)",
        "S --> N V 1\nN --> I 0,5\n  | we 0,5\nV --> go 1",
        "1.0 S => N V\n0.5 N => “I”\n0.5 N => ‘we’\n1.0 V => go  # the only verb",
        "<S> ::= <N> <V> [1]\n<N> ::= I [50%] |\n we [50%]\n<V> ::= go [1]",
        "Grammar:\n1. S -> N V [1]\n\nLexicon\n2. N -> I [0.5] | we [0.5]\n3. V -> go [1]",
        "S -> N V [1]; N -> I [0.5]; N -> we [0.5]\tV -> go [1]",
        "P(S → N V) = 1.0\nP(N → I) = 0.5, P(N → we) = 0.5\nq(V → go) = 1",
        "S → N V : 1.0\nN → I : 0.5\nN → we: 0.5\nV → go : 1",
        "S → N V, 1.0\nN → I, 0.5\nN → we, 0.5\nV → go, 1",
        "(a) S → N V 100 %\n(b) N → I 50 % ∣ we 50 %\n(c) V → go 100 %",
        "(1) S → N V [1];\n(2) N → I [.5] | we [.5];\n(4) V → go [1].",
        "P = {𝑆 → 𝑁 𝑉 [1], 𝑁 → I [0.5] │ we [0.5],\n V → go [1]}",
    ],
)
def test_every_way_of_typing_gives_the_same_grammar(text):
    half = Fraction(1, 2)
    assert rules(text) == {"S -> N V": 1, "N -> 'I'": half, "N -> 'we'": half, "V -> 'go'": 1}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("S -> AB | a\nA -> a\nB -> aSb", ["S -> A B", "S -> 'a'", "A -> 'a'", "B -> 'a' S 'b'"]),
        (
            "S0 -> S\nS -> AA1 | ∅\nA1 -> aS'\nA -> Λ\nS' -> b",
            ["S0 -> S", "S -> A A1", "S -> ε", "A1 -> 'a' S'", "A -> ε", "S' -> 'b'"],
        ),
        ("S → AB, A → a, B → b.", ["S -> A B", "A -> 'a'", "B -> 'b'"]),
        ("E -> λ x E | x", ["E -> 'λ' 'x' E", "E -> 'x'"]),
        ("POS -> 's | '", ['POS -> "\'s"', 'POS -> "\'"']),
        ("Num -> 0.5 | 1.5 | 2", ["Num -> '0.5'", "Num -> '1.5'", "Num -> '2'"]),
        ("S -> 0 S 1 | 0 1", ["S -> '0' S '1'", "S -> '0' '1'"]),
        ("S -> a S | ε\nT -> λ\nU -> epsilon", ["S -> 'a' S", "S -> ε", "T -> ε", "U -> ε"]),
        ("S' -> PRP$ -LRB-\nPRP$ -> my\n-LRB- -> (", ["S' -> PRP$ -LRB-", "PRP$ -> 'my'", "-LRB- -> '('"]),
        ("np -> det BOB | BOB\ndet -> don't", ["np -> det BOB", "np -> 'BOB'", 'det -> "don\'t"']),
        ("S -> N .\nN -> I\n. -> '.'", ["S -> N .", "N -> 'I'", ". -> '.'"]),
    ],
)
def test_words_are_told_from_categories(text, expected):
    assert list(rules(text)) == expected


@pytest.mark.parametrize("seed", range(10))
def test_it_agrees_with_nltk_on_its_notation(seed):
    text = typed(random_rules(Random(seed), cycles=True), weighted=False)
    assert list(rules(text)) == list(map(str, nltk.CFG.fromstring(text).productions()))


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("S -> a [0.5]\nS -> b", 2, "no probability"),
        ("S -> a\nS -> b | a", 2, "given twice"),
        ("S -> a [1.2]", 1, "from 0 to 1"),
        ("S -> a\nNP VP", 2, "not a rule"),
        ("S -> A 1\nA -> a 1", 1, "a probability or a word"),
        ("S -> A | 1.0\nA -> a | 0.5", 1, "a probability or a word"),
        ("S -> a {0.5}", 1, "seems to hold a probability"),
        ("S -> 0.5 a S | 0.5 b", 1, "seems to hold a probability"),
        ("S -> a (0.5) b (0.5)", 1, "'b' follows the probability"),
        ("S -> a [0.5] b [0.5]", 1, "seems to hold a probability"),
        ("S -> a 0.5 b 0.5", 1, "seems to hold a probability"),
        ("NP -> (Det) N\nDet -> a", 1, "optional or repeated"),
        ("NP -> Adj* N\nAdj -> old", 1, "optional or repeated"),
        ("S -> N [.9]   N -> a [.5]\nS -> b [.1]    | c [.5]", 2, "either column"),
        ("%start X\nS -> a", 1, "'X' has no rule"),
        ("S -> " + "a " * 65, 1, "limit of 64"),
    ],
)
def test_a_fault_is_named_with_its_line(text, line, said):
    with pytest.raises(Refusal, match=said) as raised:
        read_grammar(text)
    assert raised.value.faults[0].line == line


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("S -> NPVP\nNP -> he\nVP -> ran", "put spaces"),
        ("S -> aSb | a b", "put spaces"),
        ("VP -> ate np\nNP -> fish", "spell it NP"),
        ("NP -> ProperNoun\nProper-Noun -> Oslo", "spell it Proper-Noun"),
        ("NP -> e | fish", "write ε"),
        ("N -> cat | dog |\nV -> ran", "blank"),
        ("N -> cat / dog", "put | between"),
    ],
)
def test_what_may_have_been_meant_otherwise_is_warned_of(text, said):
    (warning,) = read_grammar(text).warnings
    assert said in warning.message


def test_an_ordinary_lexicon_gets_no_warning():
    assert not read_grammar("S -> N V\nN -> Sam | I | NASA | name | Name\nName -> Val\nV -> v | e\nN -> d").warnings


@pytest.mark.parametrize("typed", ["“B a.”", '"b a"', "𝑏𝑎", "ba"])
def test_a_pasted_sentence(typed):
    assert read_grammar("S -> b a").read_sentence(typed) == ("b", "a")


def test_a_partial_grammar_stays_as_it_is_and_a_sum_above_one_is_warned_of():
    assert not read_grammar("S -> a [0.2]").warnings and rules("S -> a [0.2]") == {"S -> 'a'": Fraction(1, 5)}
    assert "add up to 1.2" in read_grammar("S -> a [0.6] | b [0.6]").warnings[0].message


def test_any_text_is_read_or_refused():
    rng = Random(0)
    pieces = [*"SAab01.,;|#[]()'\"“<>εp-/%\n\n\t  ", " -> ", "\nS -> ", "→", "::=", "0.5", "[0.5]", "%start ", "1e9"]
    read = 0
    for _ in range(5000):
        with suppress(Refusal):
            read += bool(read_grammar(rng.choice(["S -> ", ""]) + "".join(rng.choices(pieces, k=rng.randrange(14)))))
    assert read > 500


@pytest.mark.parametrize("mark", ["% the", "//the"])
def test_another_languages_comment_is_warned_of(mark):
    assert "put # before a comment" in read_grammar(f"S -> dogs bark {mark} start").warnings[0].message
