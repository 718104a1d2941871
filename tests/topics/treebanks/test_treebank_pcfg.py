from random import Random

import pytest

from support.random_trees import random_tree, unit_chain
from support.specs import answers, document, page, prose, refusal
from worked.document.inline import Math
from worked.testing.arithmetic import assert_true
from worked.testing.pages import every

KIND = {"kind": "treebank-pcfg"}
# Collins's three trees.
COLLINS = [
    f"(S (NP {who}) (VP (V1 {said}) (SBAR (COMP that) (S (NP {other}) (VP (VP (V2 {did})) (ADVP {how}))))))"
    for who, said, other, did, how in map(
        str.split,
        ("John said Sally snored loudly", "Sally declared Bill ran quickly", "Fred pronounced Jeff swam elegantly"),
    )
]
PRONOUNS = ["3 x (S (NP (Pron he)) (VP (V likes) (NP (N Mary))))", "(S (NP (N John)) (VP (V sings)))"]
BY_PARENT = {"NP^S -> Pron": "3/4", "NP^S -> N": "1/4", "NP^VP -> Pron": "1/5", "NP^VP -> N": "4/5"}


def rules(**inputs):
    return answers(KIND | inputs)["rules"]


def test_the_textbook_treebank():
    found = rules(treebank=COLLINS)
    assert len(found) == 20
    assert [found[rule] for rule in ("S -> NP VP", "VP -> V1 SBAR", "NP -> 'Sally'")] == ["1", "1/3", "1/3"]


def test_by_parent_beside_the_plain_pcfg():
    assert answers(KIND | {"treebank": PRONOUNS, "context": "parent", "estimate": "NP"}) == {
        "rules": {"NP^S -> Pron": "3/4", "NP^S -> N": "1/4", "NP^VP -> N": "1"},
        "plain_rules": {"NP -> Pron": "3/7", "NP -> N": "4/7"},
        "independent": False,
    }


@pytest.mark.parametrize(
    ("estimate", "expected"),
    [
        ("VP(likes)", {"VP(likes) -> V NP": "1"}),
        ("VP → V", {"VP(likes) -> V": "0", "VP(sings) -> V": "1"}),
        ("N(Mary) -> Mary", {"N(Mary) -> 'Mary'": "1"}),
    ],
)
def test_estimate_names_a_category_or_a_rule(estimate, expected):
    assert rules(treebank=PRONOUNS, context="head", estimate=[estimate]) == expected


def test_function_tags_can_be_kept():
    treebank = "(S (NP-SBJ a) (NP b))"
    assert rules(treebank=treebank)["NP -> 'a'"] == "1/2"
    assert rules(treebank=treebank, function_tags="keep")["NP-SBJ -> 'a'"] == "1"


@pytest.mark.parametrize(
    "table",
    [
        "context: parent\ncounts: {NP -> Pron: {S: 6, VP: 1}, NP -> N: {S: 2, VP: 4}}",
        "context: parent\ncounts: {S: {NP -> Pron: 6, NP -> N: 2}, VP: {NP → Pron: 1, NP->N: 4}}",
        "counts: {NP^S -> Pron: 6, NP^S -> N: 2, NP^VP -> Pron: 1, NP^VP -> N: 4}",
        "context: parent\ntotals: {S: 8, NP^VP: 5}\n"
        "percentages: {NP -> Pron: {S: 75%, VP: 20}, NP -> N: {S: 25, VP: 80}}",
    ],
)
def test_a_table_however_it_is_laid_out(table):
    found = answers(f"kind: treebank-pcfg\n{table}")
    assert (found["rules"], found["plain_rules"]) == (BY_PARENT, {"NP -> Pron": "7/13", "NP -> N": "6/13"})


def test_a_table_tells_words_from_categories():
    found = rules(counts={f"NP -> {right}": "1" for right in ("Pron", "SBAR", "Mary", "I", "'N'", "the Thing")})
    assert list(found) == [f"NP -> {right}" for right in ("Pron", "SBAR", "'Mary'", "'I'", "'N'", "'the' Thing")]


def test_part_of_a_table_is_not_rescaled():
    spec = KIND | {"context": "head", "percentages": {"VP -> V SBAR": {"think": "73.0", "want": "0.2"}}}
    expected = {"VP(think) -> V SBAR": "73/100", "VP(want) -> V SBAR": "1/500"}
    assert answers(spec) == {"rules": expected, "independent": False}
    assert "add totals" in refusal(spec | {"find": ["plain_rules"]})
    assert rules(counts={"VP -> V": "5"}, totals={"VP": "20"}) == {"VP -> V": "1/4"}


def test_equal_shares_are_independent():
    assert answers(KIND | {"counts": {"A^B -> a": "2", "A^B -> b": "4", "A^C -> a": "1", "A^C -> b": "2"}})[
        "independent"
    ]


@pytest.mark.parametrize(
    ("inputs", "said"),
    [
        ("context: parent", "one of treebank, counts and percentages; add one"),
        ("treebank: (S a)\ncounts: {S -> a: 1}", "keep one"),
        ("treebank: (S a)\nheads: {S: [VP]}", "add `context: head`"),
        ("treebank: (S a)\nfind: [independent]", "no context to compare"),
        ("treebank: (NP a)\nestimate: [np]", "did you mean 'NP'"),
        ("treebank: (NP a)\nestimate: [NP^S]", "add `context: parent`"),
        ("treebank: (VP come)\ncontext: head\nestimate: [VP(came)]", "did you mean 'VP(come)'"),
        ("counts: {}", "the table is empty"),
        ("counts:\n  NP -> N: 1\n  NP: 3", "spec.yaml:4: counts: expected a rule"),
        ("counts: {NP -> N: 0.5}", "whole number"),
        ("counts: {NP -> N: 0}", "nothing to divide by"),
        ("counts: {NP -> N: 1, NP → N: 2}", "given twice"),
        ("counts: {NP -> N | Pron: 1}", "not one category or one rule"),
        ("counts: {NP -> N: 1, NP^S -> Pron: 2}", "same kind of context"),
        ("counts: {NP -> N: {S: 1}}", "say what the table's contexts are"),
        ("counts: {NP -> N: 1}\ncontext: head", "has no contexts"),
        ("counts: {NP^S -> N: 1}\ncontext: head", "use `context: parent`"),
        ("counts: {NP -> N: 9}\ntotals: {NP: 5}", "add up to 9, above its total of 5"),
        ("counts: {NP -> N: 9}\ntotals: {VP: 50}", "does not name one column"),
        ("percentages: {NP -> N: 70, NP -> Pron: 40}", "add up to 110"),
        ("percentages: {NP^S -> N: 70, NP^VP -> Pron: 40}", "has no entry for 'NP^S'"),
        ("percentages: {NP^S -> N: 70, NP^VP -> N: 40}\ntotals: {S: 10}", "give every column a total"),
    ],
)
def test_bad_input_is_refused_with_a_remedy(inputs, said):
    assert said in refusal(f"kind: treebank-pcfg\n{inputs}")


@pytest.mark.parametrize("context", ["none", "parent", "head"])
@pytest.mark.parametrize("size", [1, 4, 40, 300])
def test_a_treebank_of_any_size_gives_a_short_true_page(context, size):
    rng = Random(size)
    spec = KIND | {"context": context, "treebank": "\n".join(random_tree(rng) for _ in range(size))}
    made = document(spec)
    assert sum(assert_true(maths.latex) for maths in every(Math, made))
    assert len(made.problems[0].responses) <= 200


def test_a_page_works_the_commonest_rules_and_json_has_all():
    spec = KIND | {"treebank": [f"{number} x (N w{number})" for number in range(1, 201)]}
    assert len(answers(spec)["rules"]) == 200
    assert "N → w200 200 N → w199 199" in prose(spec, "questions")
    assert "These are 5 of the 200 rules" in prose(spec)
    assert "estimate" in document(spec).problems[0].warnings[0]


@pytest.mark.parametrize("context", ["none", "parent", "head"])
def test_a_very_deep_tree(context):
    spec = KIND | {"treebank": unit_chain(1000), "context": context}
    assert list(answers(spec)["rules"].values()) == ["1"] * 1000
    assert "of the 1,000 rules" in prose(spec)


def test_users_words_stay_text():
    spec = KIND | {"context": "head", "treebank": "(S (PRP$ <s>) (A 50%) (B @n) (C *x*) (D {{7*7}}) (E \\input))"}
    assert "&lt;s&gt;" in page(spec, "html")
    assert "P(B(@n) → @n)" in prose(spec)
    assert page(spec, "pdf").startswith(b"%PDF")


def test_what_each_mistake_gives():
    def slips(context, name="rules"):
        made = document(KIND | {"treebank": PRONOUNS, "context": context, "estimate": "NP -> N", "find": [name]})
        return {slip.name: str(slip.value) for slip in made.problems[0].responses[0].wrong_answers}

    assert slips("none") == {
        "divided-by-all-rules": "2/13",
        "counted-trees": "1",
        "ignored-repeats": "2/3",
        "equal-shares": "1/2",
    }
    assert slips("parent") == {"ignored-repeats": "1/2", "divided-by-category": "1/7"}
    assert slips("parent", "plain_rules")["averaged-contexts"] == "5/8"


def test_a_draw_asks_about_a_treebank_that_is_stated():
    found = answers(KIND | {"random": "true", "treebank": PRONOUNS}, "1")["rules"]
    assert found == {"NP -> Pron": "3/7", "NP -> N": "4/7", "VP -> V NP": "3/4", "VP -> V": "1/4"}
