"""Specs and `_file` inputs as Windows, a Mac, a web page or a PDF leaves them."""

import unicodedata
from fractions import Fraction
from pathlib import Path

import pytest

import worked
from support.specs import worked as command_line
from worked.spec.source import read_text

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


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "latin-1"])
@pytest.mark.parametrize("changed", [0, 1], ids=["spec", "grammar"])
def test_the_encodings_of_windows_are_read(files, encoding, changed):
    files[changed].write_bytes((SPEC, RULES)[changed].encode(encoding))
    assert worked.solve(files[0]).answers == {"probabilities": [Fraction(1, 4)]}


@pytest.mark.parametrize("text", ["S -> A x\nA -> B B\nB -> ε\n", "ε", "1,Łukasz", "é", "x × y", "# ½ λ"])
def test_utf8_is_never_taken_for_another_encoding(tmp_path, text):
    (tmp_path / "file").write_bytes(text.encode())
    assert read_text(tmp_path / "file") == text


@pytest.mark.parametrize("text", ["não é\nvocê é", "ça a été\noù est l’été", "Müller, „groß“"])
def test_a_short_text_with_many_accents_is_read(tmp_path, text):
    (tmp_path / "file").write_bytes(text.encode("cp1252"))
    assert read_text(tmp_path / "file") == text


@pytest.mark.parametrize("content", ["S -> Иван читает".encode("cp1251"), "S -> a | ε\n".encode() + b"# M\xfcller"])
def test_an_encoding_that_would_be_garbled_is_refused(files, content):
    files[1].write_bytes(content)
    assert "save it again" in messages(files[0])


@pytest.mark.parametrize("way", ["../private.txt", "{}/private.txt", "link.txt", "linked/private.txt"])
def test_a_spec_reads_no_file_outside_its_folder_and_the_working_one(tmp_path, monkeypatch, way):
    (specs := tmp_path / "specs").mkdir()
    monkeypatch.chdir(specs)
    (tmp_path / "private.txt").write_text("secret words")
    (specs / "link.txt").symlink_to(tmp_path / "private.txt")
    (specs / "linked").symlink_to(tmp_path)
    Path("spec.yaml").write_text(f"kind: next-word\ncorpus_file: {way.format(tmp_path)}\nhistory: secret")
    for command in ("solve", "build", "check", "site"):
        assert "--allow-files" in command_line(command, "spec.yaml", fails=True).stderr
    assert "words" in command_line("solve", "spec.yaml", "--allow-files", tmp_path).stdout
    assert worked.solve(worked.load("spec.yaml", allow_files=[tmp_path])).answers["words"] == ["words"]


def test_a_file_under_the_working_folder_is_read_from_any_spec(files, folder):
    sheet = Path("data/sheet.yaml")
    Path("rules.txt").write_bytes(RULES.encode())
    sheet.write_text("{kind: cyk, grammar_file: ../rules.txt, sentence: office flies}")
    assert worked.solve(sheet).answers["accepted"]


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
