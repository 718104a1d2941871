"""Specs and `_file` inputs as Windows, a Mac, a web page or a PDF leaves them."""

import unicodedata
from fractions import Fraction
from pathlib import Path

import pytest

import worked

SPEC = "kind: cyk\ngrammar_file: data/rules.txt\nsentence: café flies\nfind: [probabilities]\n"
RULES = "S -> NP VP [1]\nNP -> café [0.25] | office [0.75]\nVP -> flies [1]\n"
SAVED = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n").replace("/", "\\"),
    "classic mac": lambda text: text.replace("\n", "\r"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "web page": lambda text: text.replace(" ", "\xa0").replace("\n", "\u200b\u200e \n\n"),
    "pdf": lambda text: text.replace("fl", "ﬂ").replace("fi", "ﬁ").replace("\n", "\n\f").replace("-", "\u2010"),
    "word": lambda text: text.replace("\n", "\v").replace("ie", "i\xade"),
    "indented": lambda text: "".join("    " + line for line in text.splitlines(keepends=True)).rstrip(),
}


@pytest.fixture
def files(tmp_path):
    (tmp_path / "data").mkdir()
    spec, rules = tmp_path / "spec.yaml", tmp_path / "data" / "rules.txt"
    spec.write_bytes(SPEC.encode())
    rules.write_bytes(RULES.encode())
    return spec, rules


def messages(spec):
    with pytest.raises(worked.WorkedError) as raised:
        worked.solve(spec)
    return str(raised.value)


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("changed", [0, 1], ids=["spec", "grammar"])
def test_the_answer_is_the_same(files, way, changed):
    files[changed].write_bytes(SAVED[way]((SPEC, RULES)[changed]).encode())
    assert worked.solve(files[0]).answers == {"probabilities": [Fraction(1, 4)]}


@pytest.mark.parametrize("way", ["windows", "classic mac", "pdf"])
def test_a_fault_in_a_named_file_is_at_its_own_line(files, way):
    files[1].write_bytes(SAVED[way](RULES.replace("VP ->", "VP")).encode())
    assert messages(files[0]).startswith(f"{files[1]}:3: ")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252", "mac-roman"])
@pytest.mark.parametrize("changed", [0, 1], ids=["spec", "grammar"])
def test_another_encoding_is_named(files, encoding, changed):
    files[changed].write_bytes((SPEC, RULES)[changed].encode(encoding))
    assert f"{files[changed].name} is not UTF-8" in messages(files[0])


@pytest.mark.parametrize(
    ("path", "remedy"),
    [
        ("data/rule.txt", "check the path"),
        ("data", "check the path"),
        ("x" * 5000, "check the path"),
        ("", "path of one file"),
        ("[a, b]", "path of one file"),
        ("data/rules.txt\ngrammar: S -> a", "keep one"),
    ],
    ids=range(6),
)
def test_a_path_that_cannot_be_used_is_one_fault_at_its_line(files, path, remedy):
    files[0].write_bytes(SPEC.replace("data/rules.txt", path).encode())
    fault, *_ = messages(files[0]).splitlines()
    assert fault.startswith(f"{files[0]}:2: ") and remedy in fault
    assert "is missing" not in messages(files[0])


def test_a_huge_file_is_refused_unread(files, monkeypatch):
    monkeypatch.setattr("worked.spec.source.MOST_BYTES", 1000)
    files[1].write_bytes(b"\xff" * 1001)
    assert "limit" in messages(files[0])


def test_a_file_among_the_defaults_is_relative_to_the_spec(files, folder):
    sheet = Path("data/sheet.yaml")
    sheet.write_text("defaults: {grammar file: rules.txt}\nproblems: [{kind: cyk, sentence: office flies}]")
    assert worked.solve(sheet).answers["probabilities"] == [Fraction(3, 4)]
