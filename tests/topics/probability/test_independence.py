from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from support.specs import answers, document, prose, refusal

CELLS = [f"a={a}, b={b}, c={c}" for a, b, c in product("01", repeat=3)]


def spec(counts, **more):
    return {"kind": "independence", "counts": counts, "between": ["a", "b"], **more}


def by_definition(counts, between, given):
    """P(x | y, z) = P(x | z) wherever the condition occurs."""
    cases = [(dict(pair.split("=") for pair in cell.split(", ")), count) for cell, count in counts.items()]

    def share(case, name, fixed):
        among = [(other, count) for other, count in cases if all(other[each] == case[each] for each in fixed)]
        return Fraction(sum(count for other, count in among if other[name] == case[name]), sum(n for _, n in among))

    x, y = between
    return all(share(case, x, [y, *given]) == share(case, x, given) for case, count in cases if count)


def test_small_tables_against_the_definition():
    rng, seen = Random(0), Counter()
    for _ in range(150):
        counts = {cell: rng.choice([1, 1, 2]) for cell in rng.sample(CELLS, rng.randint(1, 8))}
        for given in ([], ["c"]):
            expected = by_definition(counts, "ab", given)
            assert answers(spec(counts, given=given)) == {"independent": expected}
            seen[expected] += 1
    assert min(seen.values()) > 50


@pytest.mark.parametrize(
    ("point", "outright", "conditionally"), [("only-conditionally", False, True), ("only-outright", True, False)]
)
def test_neither_form_implies_the_other(point, outright, conditionally):
    for problem in document({"kind": "independence", "random": True, "showing": point, "copies": 10}).problems:
        counts, between, given = (problem.inputs[key] for key in ("counts", "between", "given"))
        assert by_definition(counts, between, []) == outright
        assert by_definition(counts, between, given) == problem.answers[0].value == conditionally


def test_a_difference_too_small_to_print_still_counts():
    counts = {"a=0, b=0": 10**7 + 1, "a=0, b=1": 10**7, "a=1, b=0": 2 * 10**7, "a=1, b=1": 2 * 10**7}
    assert answers(spec(counts)) == {"independent": False}
    assert "not exactly" in prose(spec(counts))


def test_one_cell_can_refute_but_cannot_prove():
    assert answers(spec({"a=0": 10, "b=0": 40, "a=0, b=0": 7}, total=100)) == {"independent": False}
    assert "needs every cell" in refusal(spec({"a=0": 10, "b=0": 40, "a=0, b=0": 4}, total=100))


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"between": ["a"]}, "two variables"),
        ({"between": ["a", "a"]}, "named twice"),
        ({"given": ["b"]}, "named twice"),
        ({"given": ["d"]}, "no variable 'd'"),
    ],
)
def test_refusals(changed, said):
    assert said in refusal(spec(dict.fromkeys(CELLS, 1)) | changed)


def test_beside_a_probability_part_the_table_is_printed_once_and_either_answer_is_drawn():
    spec = {"problems": [{"random": True, "parts": [{"kind": "probability"}, {"kind": "independence"}]}]}
    schemes = [prose(spec, "scheme", str(seed)) for seed in range(10)]
    assert {"independent? Yes." in scheme for scheme in schemes} == {True, False}
    assert prose(spec, "questions", "1").count("The table gives the joint counts") == 1
