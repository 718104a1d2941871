"""Every example in the manual works."""

import re
import shlex
import tomllib
from ast import literal_eval
from pathlib import Path

import pytest

from support.exams import save
from support.specs import page, worked
from worked.topics import KINDS, ngrams
from worked.topics.ngrams.texts import ENGLISH

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:[Ss]ave this as\s`(?P<name>[^`]+)`(?:(?!```).)*)?```(?P<language>\w+)\n(?P<text>.*?)```", re.S)
every_page = pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)


@every_page
def test_a_reader_can_follow_it_from_the_top(file, folder, install):
    """Each named block is saved, each spec is solved, and each `worked` command is run."""
    for block in BLOCK.finditer(file.read_text(encoding="utf-8")):
        if block["name"]:
            save(block["name"], block["text"])
        if block["language"] == "yaml":
            assert re.search("(Final|Model) answer", page(block["text"]))
        for line in block["text"].splitlines() if block["language"] == "sh" else ():
            command, _, target = line.partition(" > ")
            program, *arguments = shlex.split(command, comments=True) or [""]
            if command.startswith("pip install -e ."):
                install(tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"])
            if program == "worked" and arguments[0] != "serve":
                printed = worked(*(ROOT / a if a.split("/")[0] == "problems" else a for a in arguments)).stdout
                assert printed
                if target:
                    save(target.split()[0], printed)


@every_page
def test_its_links_lead_somewhere(file):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", re.sub(r"`[^`]*`", "", file.read_text(encoding="utf-8")))
    assert not [target for target in targets if not (file.parent / target).exists()]


def test_a_kind_takes_one_file_and_one_line(folder, monkeypatch):
    guide = (ROOT / "docs" / "adding-a-kind.md").read_text("utf-8")
    source, idea, _, _, _, line, *_ = (block["text"] for block in BLOCK.finditer(guide))
    ((name, module),) = literal_eval(f"{{{line}}}").items()
    save(f"{module.split('.')[-1]}.py", source)
    save(f"{module.split('.')[-1]}.md", idea)
    monkeypatch.setattr(ngrams, "__path__", [*ngrams.__path__, str(folder)])
    monkeypatch.setitem(KINDS, name, module)
    save("new.yaml", worked("new", name).stdout)
    assert "= 80/200 = 0.4" in worked("solve", "new.yaml").stdout
    assert "Built" in worked("practice", name, "-f", "html,pdf,docx,md,tex,typ,json,moodle,anki").stdout


def test_the_manual_lists_the_stop_words():
    assert ENGLISH in " ".join((ROOT / "docs" / "specs.md").read_text("utf-8").replace("> ", "").split())
