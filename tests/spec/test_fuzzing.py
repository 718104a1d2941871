"""A damaged spec is solved, or refused with a place. It never ends in a traceback."""

import re
from random import Random

import pytest
import yaml

import worked
from worked.spec.starter import example
from worked.topics import KINDS, kind_named

SHEET = """\
title: Test
type: exam
intro: Answer **all**. Leave $c^*$ as a decimal.
defaults: &usual {V: {one_of: [5, 10]}, marks: 2}
sections:
  - title: A
    answer_any: 1
    problems:
      - {<<: *usual, id: a, kind: adjusted-count, N: {from: 20, to: 30, step: 5}, c: 1, find: [probability]}
      - kind: cyk
        question: "Parse {{ sentence }}."
        grammar: |
          S -> a S [0.5] | a [1/2]
        sentence: a a
"""
MARKS = [*"\n\t :,-?[]{}'\"\\&*!|>#%@`$0é“”–\0\ud800", ": ", "- ", "\n  ", "---\n", "<<: ", "*usual", "{{", "? "]
VALUES = ["", "0", "-1", "1e99", "x", "true", [], {}, [[]], [""], [{}], {"": ""}, {"a": ["b"]}, {"one_of": [[], "1"]}]
PROSE = [*"$*_`[]()|\\{}^#>&~%\n", "$$", "x", "2", " ", "\n\n", "- ", "|-|", "{{ N }}", r"\frac", r"\text{", r"\\", "="]
ROUNDS = 300


def survives(load, spec, format="txt"):
    """Whether it is solved."""
    try:
        return bool(worked.solve(load(spec)).render(format))
    except worked.WorkedError as error:
        assert all(re.match(r"spec(:\d+|\[.*\]): \S", message) for message in error.messages), spec
        return False


def test_damaged_text():
    rng = Random(1)

    def damaged():
        text = SHEET
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(["", *MARKS]) + text[at + rng.choice([0, 1, 1, 8]) :]
        return text

    assert {survives(worked.parse, damaged()) for _ in range(ROUNDS)} == {True, False}


def reshaped(data, keys=()):
    """The data with each value in turn, at any depth, replaced by each of VALUES."""
    for key in dict.fromkeys([*data, *keys]) if isinstance(data, dict) else range(len(data)):
        inner = data.get(key) if isinstance(data, dict) else data[key]
        for value in [*VALUES, *(reshaped(inner) if isinstance(inner, dict | list) else ())]:
            changed = data.copy()
            changed[key] = value
            yield changed


@pytest.mark.parametrize("name", ["sheet", *KINDS])
def test_values_of_the_wrong_shape(name):
    if name == "sheet":
        specs = list(reshaped(yaml.safe_load(SHEET)))
    else:
        kind = kind_named(name)
        specs = list(reshaped(yaml.load(example(kind), yaml.BaseLoader), kind.inputs.model_fields))
    assert False in {survives(worked.load, spec) for spec in Random(2).sample(specs, min(len(specs), ROUNDS // 3))}


def test_random_prose():
    rng = Random(3)
    spec = {"kind": "adjusted-count", "N": 20, "V": 5, "c": 10, "find": "original_probability"}
    questions = ("".join(rng.choices(PROSE, k=rng.randint(1, 12))) for _ in range(ROUNDS))
    formats = ["html", "md", "tex", "typ", "json", "txt"]
    outcomes = {
        survives(worked.load, spec | {"question": rng.choice(["{}", "${}$"]).format(q)}, rng.choice(formats))
        for q in questions
    }
    assert outcomes == {True, False}
