import re
from fractions import Fraction
from random import Random

import pytest

from support.grammars import CATEGORIES, all_trees, random_rules, string_probability, typed
from support.specs import answers, document
from worked.document.inline import Math
from worked.errors import WorkedError
from worked.testing.arithmetic import assert_true
from worked.testing.pages import every

every_seed = pytest.mark.parametrize("seed", range(60))


def problem(seed, *, weighted=True, longest_sentence=5, **shape):
    rng = Random(seed)
    rules = random_rules(rng, **shape)
    words = rng.choices("ab", k=rng.randint(1, longest_sentence))
    spec = {"kind": "cyk", "grammar": typed(rules, weighted=weighted), "sentence": " ".join(words)}
    if any(len(right) > 2 for _, right in rules):
        spec["binarize"] = rng.choice(["left", "right"])
    return rules, words, spec


@every_seed
def test_the_n_best_the_count_and_the_total(seed):
    rules, words, spec = problem(seed, longest=4)
    expected, size = all_trees(rules, words), 1 + seed % 7
    found = answers(
        {**spec, "n_best": size, "find": ["accepted", "parses", "trees", "probabilities", "sentence_probability"]}
    )
    assert found["accepted"] == bool(expected)
    assert int(found["parses"]) == len(expected)
    assert Fraction(found["sentence_probability"]) == sum(expected.values())
    best = sorted(expected.values(), reverse=True)[:size]
    assert list(map(Fraction, found["probabilities"])) == best == [expected[tree] for tree in found["trees"]]
    assert len(set(found["trees"])) == len(best)


@every_seed
def test_without_probabilities_every_tree_is_found(seed):
    rules, words, spec = problem(seed, weighted=False, longest_sentence=4)
    expected = all_trees(rules, words)
    found = answers({**spec, "n_best": 1000})["trees"]
    assert set(found) <= set(expected) and len(set(found)) == min(len(expected), 1000)


@every_seed
def test_every_cell(seed):
    rules, words, spec = problem(seed, longest=2, longest_sentence=4)
    found = answers({**spec, "indexing": "fenceposts", "find": ["chart", "viterbi"]})
    for begin in range(len(words)):
        for end in range(begin + 1, len(words) + 1):
            trees = {label: all_trees(rules, words[begin:end], label) for label in CATEGORIES}
            best = {label: str(max(own.values())) for label, own in trees.items() if own}
            cell = f"{begin},{end}"
            assert {label for label in found["chart"].get(cell, ()) if label in CATEGORIES} == set(best)
            assert best.items() <= found["viterbi"].get(cell, {}).items()


@every_seed
def test_unit_cycles_leave_the_best_trees_finite(seed):
    rules, words, spec = problem(seed, cycles=True, longest_sentence=2)
    found = answers({**spec, "n_best": 2, "find": ["parses", "probabilities"]})
    some, more = (all_trees(rules, words, longest_chain=chain) for chain in (3, 6))
    assert found["parses"] == ("infinite" if len(more) > len(some) else str(len(some)))
    assert list(map(Fraction, found["probabilities"])) == sorted(more.values(), reverse=True)[:2]


@every_seed
def test_no_form_changes_the_probability_of_a_sentence(seed):
    rules, words, spec = problem(seed, cycles=True, empty=True, longest_sentence=3)
    expected = string_probability(rules, words)
    for form in ("strict", "epsilon-free", "extended"):
        try:
            found = answers({**spec, "form": form, "find": ["accepted", "sentence_probability"]})
        except WorkedError as error:
            assert "no rational root" in str(error)
        else:
            assert found["accepted"] == (expected > 0)
            assert float(Fraction(found["sentence_probability"])) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("form", ["strict", "epsilon-free"])
def test_with_empty_rules_trees_and_counts_are_the_converted_grammars(seed, form):
    _, words, spec = problem(seed, empty=True, longest_sentence=3)
    spec |= {"form": form, "start": CATEGORIES[seed % 2]}
    try:
        converted = answers({key: value for key, value in spec.items() if key != "sentence"} | {"kind": "cnf"})
    except WorkedError as error:
        assert "no rational root" in str(error)
        return
    rules = {}
    for rule, probability in converted["rules"].items():
        left, _, *right = rule.replace("T_a", "TA").replace("T_b", "TB").replace("'", "").split()
        rules[left, tuple(right)] = Fraction(probability)
    expected = all_trees(rules, words, converted["start"])
    found = answers(spec | {"n_best": 3, "find": ["parses", "probabilities", "trees"]})
    assert int(found["parses"]) == len(expected)
    assert list(map(Fraction, found["probabilities"])) == sorted(expected.values(), reverse=True)[:3]
    assert all(tree.startswith(f"({spec['start']} ") and not re.search("X|T_|S0", tree) for tree in found["trees"])


@every_seed
def test_rules_of_probability_0_and_another_start(seed):
    rules, words, spec = problem(seed, longest_sentence=4)
    rules = {rule: probability * (place % 3 > 0) for place, (rule, probability) in enumerate(rules.items())}
    expected = all_trees(rules, words, "A")
    found = answers(spec | {"grammar": typed(rules), "start": "A", "n_best": 4, "find": ["parses", "trees"]})
    assert int(found["parses"]) == len(expected) and len(set(found["trees"])) == len(found["trees"])
    assert [expected[tree] for tree in found["trees"]] == sorted(expected.values(), reverse=True)[:4]


@pytest.mark.parametrize("seed", range(30))
def test_the_steps_are_true_and_reach_the_same_trees(seed):
    _, _, spec = problem(seed, cycles=seed % 2, longest_sentence=4)
    spec |= {"n_best": 1 + seed % 3, "find": ["trees", "probabilities", "parses", "sentence_probability", "shares"]}
    spec["working"] = "short" if seed % 5 < 2 else "full"
    (solved,) = document(spec).problems
    for maths in every(Math, solved):
        assert_true(maths.latex)
    assert list(map(str, solved.answers[0].value)) == answers(spec)["trees"]
