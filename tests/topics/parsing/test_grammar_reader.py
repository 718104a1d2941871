from contextlib import suppress
from fractions import Fraction
from random import Random

import nltk
import pytest

from support.grammars import random_rules, typed
from worked.errors import Refusal
from worked.topics.parsing.algorithms.grammar.reader import read_grammar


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
        "S -> N V ; 1.0\nN -> I ; 0.5\nN -> we ; 0.5\nV -> go ; 1",
        "S -> N V : [1]\nN -> I : [0.5]\nN -> we : [0.5]\nV -> go : [1]",
        "# weight, left, right\n1\tS\tN V\n0.5\tN\tI\n0.5 N we\n1\tV\tgo",
        "S\tN V\t1.0\nN\tI\t0.5\nN\twe\t0.5\nV\tgo\t1",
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
        (r"""S -> "\"" 'it\'s' "\" """, ["S -> '\"' \"it's\" '\\'"]),
        ("S -> D 'owls'\nD -> 'the' |", ["S -> D 'owls'", "D -> 'the'", "D -> ε"]),
        ("NP -> a N | nothing\nN -> b", ["NP -> 'a' N", "NP -> 'nothing'", "N -> 'b'"]),
        ("S -> 'a' S |", ["S -> 'a' S", "S -> ε"]),
        ("S -> N V\nN -> NASA\nV -> ran", ["S -> N V", "N -> 'NASA'", "V -> 'ran'"]),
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
        ("S -> a # 0.1\nS -> b # 0.9", 1, "could be a probability"),
        ("S -> NPVP\nNP -> he\nVP -> ran", 1, "put spaces"),
        ("S -> aSb | a b", 1, "put spaces"),
        ("S -> A B\nA -> a\nB -> CC | b\nC -> a", 3, "put spaces"),
        ("VP -> ate np\nNP -> fish", 1, "spell it NP"),
        ("NP -> ProperNoun\nProper-Noun -> Oslo", 1, "spell it Proper-Noun"),
        ("NP -> e | fish", 1, "write ε"),
        ("S -> (S)S | empty", 1, "write ε"),
        *((f"S -> a S | {empty}", 1, "write ε") for empty in ("null", "<eps>", "EPS", r"$\epsilon$", "empty string")),
        ("S -> a S b | ab", 1, "put spaces"),
        ("N -> cat | dog |\nV -> ran", 1, "blank"),
        ("N -> cat / dog", 1, "between alternatives"),
        ("S -> dogs bark % the start", 1, "put # before a comment"),
        ("S -> dogs bark //the start", 1, "put # before a comment"),
        ("S -> Np VP\nNP -> he\nVP -> ran", 1, "may be meant as 'NP'"),
        ("S -> NP PV | NP VP\nNP -> he\nVP -> ran", 1, "may be meant as 'VP'"),
        ("S -> Det N\nDet -> a\nNoun -> cat", 1, "may be meant as 'Noun'"),
        ("S -> Nominl Verb | Nominal\nNominal -> cats\nVerb -> ran", 1, "may be meant as 'Nominal'"),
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


@pytest.mark.parametrize("category", ["PP", "SBAR", "Adv", "X2"])
def test_a_fragment_may_name_a_category_that_it_gives_no_rule(category):
    (warning,) = read_grammar(
        f"S -> NP VP | NP VP {category}\nNP -> Adj X1\nVP -> ran\nAdj -> a\nX1 -> b\nP -> in"
    ).warnings
    assert f"'{category}' is read as a category" in warning.message


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("TOP -> S P\nS -> a\nP -> '.'", "TOP"),
        ("NP -> a\nROOT -> S | NP\nS -> NP b", "ROOT"),
        ("S0 -> S | ε\nS -> a S | a", "S0"),
        ("SBAR -> that S | S\nS -> yes", "S"),
        ("VP -> said S\nS -> he VP | yes", "S"),
        ("NP -> he\nS -> NP ran", "S"),
        ("E -> E + T | T\nT -> a", "E"),
    ],
)
def test_the_start_is_s_unless_a_symbol_stands_above_it(text, start):
    assert read_grammar(text).start == start


def test_an_ordinary_lexicon_gets_no_warning():
    assert not read_grammar("S -> N V\nN -> Sam | I | NASA | name | Name\nName -> Val\nV -> v | e\nN -> d").warnings


@pytest.mark.parametrize("typed", ["“B a.”", '"b a"', "𝑏𝑎", "ba"])
def test_a_pasted_sentence(typed):
    assert read_grammar("S -> b a").lexicon.read_sentence(typed) == ("b", "a")


@pytest.mark.parametrize("typed", ["Today, Sam's (big) owl hunts.", "Today , Sam 's -LRB- big -RRB- owl hunts ."])
def test_a_mark_that_is_a_word_of_the_grammar_is_set_apart(typed):
    words = ("Today", ",", "Sam", "'s", "(", "big", ")", "owl", "hunts", ".")
    assert read_grammar("S -> " + " ".join(f'"{word}"' for word in words)).lexicon.read_sentence(typed) == words


def test_a_partial_grammar_stays_as_it_is_and_a_sum_above_one_is_warned_of():
    assert not read_grammar("S -> a [0.2]").warnings and rules("S -> a [0.2]") == {"S -> 'a'": Fraction(1, 5)}
    assert "add up to 1.1" in read_grammar("S -> a [0.6] | b [0.5]").warnings[0].message
    assert "add up to 1.03" in read_grammar("S -> a [0.36] | b [0.67]").warnings[0].message


@pytest.mark.parametrize(("sixth", "two_thirds"), [("0.17", "0.67"), ("0.166666666667", "0.666666666667")])
def test_a_sum_that_only_rounding_puts_above_one_is_not(sixth, two_thirds):
    assert not read_grammar(f"S -> x [{sixth}] | y [{sixth}] | z [{two_thirds}]").warnings


def test_any_text_is_read_or_refused():
    rng = Random(0)
    pieces = [*"SAab01.,;|#[]()'\"“<>εp-/%\n\n\t  ", " -> ", "\nS -> ", "→", "::=", "0.5", "[0.5]", "%start ", "1e9"]
    read = 0
    for _ in range(5000):
        with suppress(Refusal):
            read += bool(read_grammar(rng.choice(["S -> ", ""]) + "".join(rng.choices(pieces, k=rng.randrange(14)))))
    assert read > 500
