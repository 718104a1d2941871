from itertools import product
from random import Random

import pytest

from support.specs import answers, document, page, prose, refusal

TAGS = {"kind": "chain-rule", "variables": {"t1": 10, "t2": 10, "t3": 10}}


def test_a_bigram_assumption():
    spec = TAGS | {"depends_on": {"t3": ["t2"]}}
    assert answers(spec) == {"parameters": "189", "parameters_without_assumptions": "999"}
    assert r"P(t_{2} \mid t_{1}) \times P(t_{3} \mid t_{2})" in page(spec, "md")
    assert "save 810 of the 999" in prose(spec)


@pytest.mark.parametrize("seed", range(15))
def test_it_agrees_with_listing_the_free_entries(seed):
    rng = Random(seed)
    sizes = {name: rng.randint(1, 3) for name in "abcde"}
    parents = {name: rng.sample("abcde"[:place], rng.randint(0, place)) for place, name in enumerate(sizes)}
    cases = [dict(zip(sizes, values, strict=True)) for values in product(*map(range, sizes.values()))]
    # Value 0 is the one whose probability the others determine.
    free = {(name, *(case[n] for n in (name, *parents[name]))) for case in cases for name in sizes if case[name]}
    spec, full = {"kind": "chain-rule", "variables": sizes}, str(len(cases) - 1)
    assert answers(spec | {"depends_on": parents}) == {
        "parameters": str(len(free)),
        "parameters_without_assumptions": full,
    }
    assert answers(spec)["parameters"] == full


def test_counting_every_entry_is_another_convention():
    part, _ = document(TAGS | {"depends_on": {"t3": "t2"}}).problems[0].responses
    assert [slip.value for slip in part.wrong_answers if slip.is_convention] == [210]


def test_a_long_chain_is_exact():
    spec = {"kind": "chain-rule", "variables": {f"w{place}": "50,000" for place in range(1, 21)}}
    assert answers(spec)["parameters"] == str(50_000**20 - 1)
    assert r"\dots" in page(spec, "md")


@pytest.mark.parametrize(
    ("depends_on", "said"),
    [
        ({"t2": ["t3"]}, "only on variables before it"),
        ({"t2": ["t2"]}, "only on variables before it"),
        ({"t4": ["t1"]}, "no variable 't4'"),
        ({"t3": "none"}, "write []"),
    ],
)
def test_refusals(depends_on, said):
    assert said in refusal(TAGS | {"depends_on": depends_on})
