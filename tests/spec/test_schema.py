"""The JSON Schema accepts what `worked` does, as an editor would read it, and catches slips of name and shape."""

import json
from functools import cache

import pytest
import yaml
from jsonschema import Draft7Validator

from support.specs import worked
from worked.bundled import PROBLEMS
from worked.spec.draws import VariantPool
from worked.spec.sheets import sheet_from_data, sheet_from_text
from worked.spec.starter import example
from worked.topics import KINDS, kind_named


@cache
def validator():
    return Draft7Validator(json.loads(worked("schema").stdout))


def as_an_editor_reads(text):
    return json.loads(json.dumps(yaml.safe_load(text), default=str))


def test_it_is_a_schema():
    Draft7Validator.check_schema(validator().schema)


@pytest.mark.parametrize("file", sorted(PROBLEMS.rglob("*.yaml")), ids=lambda file: file.stem)
def test_it_accepts_the_library(file):
    validator().validate(as_an_editor_reads(file.read_text(encoding="utf-8")))


@pytest.mark.parametrize("name", KINDS)
def test_it_accepts_each_example_and_what_each_kind_draws(name):
    validator().validate(as_an_editor_reads(example(kind_named(name))))
    for point in ["", *kind_named(name).showing]:
        drawn = (
            VariantPool(sheet_from_data({"kind": name, "random": True, "showing": point}).problems[0]).deal("").drawn
        )
        validator().validate({"problems": [{"kind": name, "showing": point, **drawn}]})


@pytest.mark.parametrize(
    "text",
    [
        "{kind: adjusted-count, N: {from: 20, to: 200, step: 5}, V: {one of: [5, {from: 6, to: 9}]}, c: 1, k: 10%}",
        "{Kind: Adjusted Count, n: 20, v: 5, c: 1, Type: Exam, date: 2027-03-01, marks: 2½}",
        "{kind: adjusted-count, random: yes, find: 'probability, Adjusted Count', style: MCQ, title: 2027}",
        "{kind: CKY, grammar_file: rules.txt, sentence: no, form: 2, indexing: {one_of: [words, fenceposts]}}",
        "{kind: ngram-probability, corpus: [no, null, 007], events: no, smoothing: Laplace, V includes: [</s>]}",
        "{kind: ngram-probability, counts: {from: 9, to: 8, from to: {from: 1, to: 3}}, events: [to | from]}",
        "{defaults: {kind: adjusted-count, V: 5}, problems: [&a {N: 20, c: 1}, {<<: *a, c: 2}]}",
        "{sections: [{title: A, answer any: 1, problems: [{kind: cyk, random: true, copies: 2}]}]}",
        "{type: exam, question: Why, points: [{for: a reason, marks: 1}], tags: {CO: [1, 2]}, details: {Term: 5}}",
        "{either: [{kind: mcq, question: a, options: [1, 2], answer: 1}, {pick: 1, from: [{question: b}]}]}",
        "{kind: adjusted-count, N: 9, V: 5, room: 2, parts: [{c: 1, step_marks: {1: 1}}, {answer: b, question: a}]}",
        "{kind: cyk, grammar_file: rules.txt, sentences: [no, no], penalties: {words-left-out: 1}}",
    ],
)
def test_it_accepts_specs_as_people_type_them(text, folder):
    (folder / "rules.txt").write_text("S -> no")
    sheet_from_text(text)
    validator().validate(as_an_editor_reads(text))


@pytest.mark.parametrize(
    "text",
    [
        "{kind: adjusted-cuont}",
        "{kind: cyk, sentense: a}",
        "{kind: cyk, N: 20}",
        "{kind: cyk, form: chomsky}",
        "{kind: cyk, find: [tres]}",
        "{kind: adjusted-count, N: [20]}",
        "{kind: adjusted-count, N: {from: 1, till: 9}}",
        "{title: No problems}",
        "{problems: [{parts: [{kind: cyk, sentense: a}]}]}",
        "{problems: [{kind: essay, question: Why, options: [a, b]}]}",
        "{type: quiz, problems: [{kind: cyk}]}",
        "{problems: [{kind: cyk, course: NLP}]}",
        "{defaults: {smothing: none}, problems: [{kind: cyk}]}",
        "{sections: [{problems: [{kind: bayes, prior: 0.5}]}]}",
    ],
)
def test_it_catches(text):
    assert not validator().is_valid(as_an_editor_reads(text))
