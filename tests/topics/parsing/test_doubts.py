"""A grammar that can be read two ways never gives a confident answer by the wrong one."""

import pytest

from support.specs import answers, document, prose, refusal

FRAGMENT = "S -> NP VP [1]\nNP -> owls [1]\nVP -> hunt [0.6] | VP PP [0.4]"
SUMS = "E -> E + T | T\nT -> T * F | F\nF -> (E) | a | b"
VANISHING = "S -> A B [0.6] | a [0.4]\nA -> ε [0.5] | a [0.5]\nB -> A A [0.3] | b [0.7]"


def cyk(grammar, sentence, **more):
    return {"kind": "cyk", "grammar": grammar, "sentence": sentence, **more}


@pytest.mark.parametrize("kind", ["cyk", "inside-outside"])
def test_a_category_with_no_rule_is_an_error_once_the_sentence_is_rejected(kind):
    assert "'PP' is read as a category" in document(cyk(FRAGMENT, "owls hunt", kind=kind)).warnings[0]
    assert "no parse, and 'PP' is read as a category" in refusal(cyk(FRAGMENT, "hunt owls", kind=kind))


def test_a_word_that_could_name_an_empty_rule_is_an_error_once_the_sentence_is_rejected():
    grammar = "S -> Adj N\nAdj -> full | empty\nN -> box"
    assert not document(cyk(grammar, "full box")).warnings
    assert "write ε" in refusal(cyk(grammar, "box"))
    assert not answers(cyk(grammar.replace("empty", "'empty'"), "box"))["accepted"]


@pytest.mark.parametrize(
    "grammar",
    [
        "S -> NP VP\nNP -> owls\nVP -> V\nVerb -> hunt",
        "S -> NP VP ;\nNP -> owls | mice ;\nVP -> hunt ;",
        "S -> NP + VP\nNP -> owls\nVP -> hunt",
        "S -> NP VP @ 1.0\nNP -> owls @ 1.0\nVP -> hunt @ 1.0",
    ],
)
def test_so_is_a_word_that_could_be_a_category_or_notation(grammar):
    assert "may not be meant as a word" in refusal(cyk(grammar, "owls hunt"))


def test_a_sentence_with_marks_of_its_own_is_rejected_plainly():
    assert not answers(cyk("Sum -> Sum + Term | Term\nTerm -> Term * id | id", "id * * id"))["accepted"]


@pytest.mark.parametrize(
    ("grammar", "other"),
    [("NP -> owls\nVP -> hunt\nSent -> NP VP", "Sent"), ("TOP -> S '.'\nS -> owls hunt", "S")],
)
def test_a_guessed_start_symbol_rejects_no_sentence_that_another_top_covers(grammar, other):
    assert f"`start: {other}`" in refusal(cyk(grammar, "owls hunt"))
    assert answers(cyk(grammar, "owls hunt", start=other))["accepted"]
    assert not answers(cyk(grammar, "hunt owls"))["accepted"]


@pytest.mark.parametrize("sentence", ["( a + b ) * a", "(a + b) * a", "(a+b)*a"])
def test_brackets_are_words_if_the_sentence_has_some(sentence):
    assert answers(cyk(SUMS, sentence, find="parses")) == {"parses": "1"}


@pytest.mark.parametrize(
    "spec",
    [
        cyk("NP -> (Det) N\nDet -> the\nN -> owl", "owl"),
        cyk(SUMS, None, random=True),
        {"kind": "cnf", "grammar": SUMS},
        {"kind": "tree-probability", "grammar": "NP -> (Det) N [1]\nDet -> a [1]\nN -> b [1]", "trees": "(NP (N b))"},
    ],
)
def test_otherwise_they_could_make_a_category_optional(spec):
    assert "optional or repeated" in refusal(spec)


def test_a_tree_writes_a_bracket_as_the_treebank_does():
    spec = {"kind": "tree-probability", "grammar": "S -> '(' S ')' [0.5] | x [0.5]", "trees": "(S -LRB- (S x) -RRB-)"}
    assert answers(spec)["probabilities"] == ["1/4"]


def test_a_label_in_another_letter_case_does_not_make_a_tree_impossible():
    spec = {"kind": "tree-probability", "grammar": FRAGMENT, "trees": "(S (np owls) (VP hunt))"}
    assert "spell them alike" in refusal(spec)


@pytest.mark.parametrize("empty", ['""', "ε", "epsilon"])
def test_the_empty_string_can_be_asked_about(empty):
    spec = "kind: cyk\ngrammar: |\n  " + VANISHING.replace("\n", "\n  ") + f"\nsentence: {empty}"
    assert answers(spec) == {"accepted": True, "sentence_probability": "9/400"}  # 0.6 × 0.5 × (0.3 × 0.5 × 0.5)
    assert "the start symbol S is nullable" in prose(spec) and "0.0225" not in prose(spec, "questions")


def test_the_empty_string_is_rejected_unless_the_start_is_nullable():
    assert answers(cyk("S -> A b\nA -> ε | a", "")) == {"accepted": False}
    assert "No rule is empty" in prose(cyk("S -> a", ""))


def test_a_sentence_left_blank_is_not_the_empty_string():
    assert "has no value" in refusal("kind: cyk\ngrammar: S -> a S | ε\nsentence:")
    assert "fills no chart" in refusal(cyk(VANISHING, "", find="trees"))
    assert "fills no chart" in refusal(cyk(VANISHING, "", kind="inside-outside"))
