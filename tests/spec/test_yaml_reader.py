"""YAML's traps and limits."""

import json
import re

import pytest

from worked.errors import WorkedError
from worked.spec import yaml_reader
from worked.spec.source import tidy
from worked.spec.yaml_reader import read_yaml


def read(text):
    source, faults = read_yaml(tidy(text), "spec.yaml")
    if faults:
        raise WorkedError(*faults)
    return source.data


@pytest.mark.parametrize(
    ("text", "data"),
    [
        (
            "[no, on, null, ~, 007, 1e3, 12:30, 2027-03-01]",
            ["no", "on", "null", "~", "007", "1e3", "12:30", "2027-03-01"],
        ),
        ("[5,10,20]", ["5", "10", "20"]),
        ("[no,007]", ["no", "007"]),
        ("['5,000', '20,000']", ["5,000", "20,000"]),
        ("{a: 1,b: , c: [<s>, </s>]}", {"a": "1", "b": "", "c": ["<s>", "</s>"]}),
        ("---\na: !!str 1\n...\n---\n", {"a": "1"}),
        (
            "[&a {x: 1, y: 1}, &b {y: 2, z: 2}, {<<: [*a, *b], x: 3}]",
            [{"x": "1", "y": "1"}, {"y": "2", "z": "2"}, {"x": "3", "y": "1", "z": "2"}],
        ),
        (r"note: '$\frac{a}{b}$'", {"note": r"$\frac{a}{b}$"}),
        (r'note: "$\\times$\nnext"', {"note": "$\\times$\nnext"}),
        ("title: Quiz  # the third\nN: 2 #1 of 3", {"title": "Quiz", "N": "2"}),
        ("[“am | I”, ‘isn’t’, “a” or “b”, '“kept”']", ["am | I", "isn’t", "“a” or “b”", "“kept”"]),
    ],
)
def test_it_reads(text, data):
    assert read(text) == data


def test_json_is_yaml():
    data = {"grammar": "NP -> PRP$ NN\nPRP$ -> my\n$ -> a\nnu ->\tb", "sentence": "café"}
    assert read(json.dumps(data)) == data


@pytest.mark.parametrize(
    ("text", "line", "remedy"),
    [
        ("c: 1\nN: 2\nc: 2", 3, "also on line 1"),
        *((f'a: 1\nnote: "So ${latex}$"', 2, "single quotes") for latex in [r"\frac12", r"a\times b", r"a \neq b"]),
        *(
            (f'a: 1\nnote: "So ${latex}$"', 2, "single quotes")
            for latex in [r"\sum", r"\tau", r"\rho", r"\Pr", r"a\_b", r"\xi"]
        ),
        ("a: 1\nN: [5,000, 20,000]", 2, "comma"),
        ("N: [5,000]", 1, "comma"),
        ("N: [5,500,\n  20,500]", 1, "comma"),
        ("counts: {i: 2,533, want: 927}", 1, "comma"),
        ("counts: {w=books, t=noun: 7}", 1, "comma"),
        ("N: {from:1, to:9}", 1, "'from:1' needs a space"),
        ("kind: cyk\nN:20\nV: 5", 2, "space"),
        ("N:20\nV: 5", 1, "space"),
        ("problems:\n\t- kind: cyk", 2, "tab"),
        ("a: 1\ntitle: Part 1: Smoothing", 2, "quote"),
        ("a: 1\ntitle: “Part 1: Smoothing”", 2, "straight"),
        ("events: [“a, b”]", 1, "straight"),
        ("a: 1\nnote: 'The word's count'\nb: 2", 2, "apostrophe"),
        ("a: 1\nnote: 'never closed\nb: 2", 2, "quotes"),
        ("a: 1\nN: [1, 2\nb: 2", 2, "YAML"),
        ("a: 1\nquestion: {{ N }} tokens", 2, "single quotes"),
        ("a: 1\nquestion: {{ N }}", 2, "single quotes"),
        ("a: 1\nnote: **Hard**", 2, "quotes"),
        ("a: 1\nnote: *hard", 2, "quotes"),
        ("a: 1\nnote: !!python/name:len", 2, "quotes"),
        ("a: 1\ntitle: Quiz #3", 2, "single quotes"),
        ('title: #read("x")', 1, "single quotes"),
        ("problems:\n  – kind: cyk\n    N: 2", 2, "hyphen"),
        ("problems:\n  • kind: cyk", 2, "hyphen"),
        ("```yaml\nkind: cyk\n```", 1, "fence"),
        ("{\\rtf1\\ansi\n{\\fonttbl}\nkind: cyk\\\n}", 1, "plain text"),
        ("a: é\nb: \x07", 2, "control character"),
        ("kind: cyk\n---\nkind: cnf", 3, "under problems"),
        ("problems: &a [*a]", 1, "anchor"),
        ("[" * 10_000, 1, "limit of 50 levels"),
    ],
)
def test_it_names_the_line_and_the_remedy(text, line, remedy):
    with pytest.raises(WorkedError, match=rf"^spec.yaml:{line}: .*{re.escape(remedy)}"):
        read(text)


def aliases(first, repeats, levels):
    lines = [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * repeats)}]" for n in range(levels)]
    return "\n".join([f"a0: &a0 {first}", *lines])


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (aliases("x", 10, 12), "1,000,000 values"),
        (aliases("x" * 100_000, 10, 4), "1,000,000 values"),
        (aliases("x", 1, 60), "50 levels"),
    ],
    ids=["wide", "long text", "deep"],
)
def test_aliases_cannot_blow_up(text, limit):
    with pytest.raises(WorkedError, match=f"limit of {limit}"):
        read(text)


def test_just_inside_a_limit_is_read(monkeypatch):
    assert str(read("[" * 50 + "]" * 50)) == "[" * 50 + "]" * 50
    monkeypatch.setattr(yaml_reader, "MOST_NODES", 100)
    assert len(read("- a\n" * 99)) == 99
    with pytest.raises(WorkedError, match="limit"):
        read("- a\n" * 100)
