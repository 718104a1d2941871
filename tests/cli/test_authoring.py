"""`worked kinds` and `worked new`."""

import re
from pathlib import Path

import pytest

from support.specs import answers, worked
from worked.spec.problems import file_inputs
from worked.topics import KINDS, kind_named

every_kind = pytest.mark.parametrize("name", KINDS)


def test_the_reference_is_current():
    written = (Path(__file__).parents[2] / "docs" / "kinds.md").read_text(encoding="utf-8")
    is_current = written == worked("kinds", "--markdown").stdout
    assert is_current, "docs/kinds.md is out of date; run `worked kinds --markdown > docs/kinds.md`"


def test_every_kind_is_listed():
    assert re.findall(r"(?m)^  (\S+) +\S", worked("kinds").stdout) == list(KINDS)


@every_kind
def test_a_kind_is_described_in_full_and_without_latex(name):
    kind, printed = kind_named(name), worked("kinds", name).stdout
    names = [*kind.inputs.model_fields, *file_inputs(kind.inputs), *kind.showing]
    names += [item.name for item in (*kind.goals, *kind.mistakes)]
    assert set(names) <= set(re.findall(r"[\w-]+", printed))
    assert not re.search(r"\\[a-z]{2,}|&#?\w+;", printed)


@every_kind
def test_a_starter_builds_as_it_is(name, folder):
    Path("spec.yaml").write_text(worked("new", name).stdout, encoding="utf-8")
    assert not worked("build", "spec.yaml", "-f", "html").stderr
    assert Path("out/spec/solutions.html").exists()


@every_kind
def test_a_starter_names_every_input_and_the_usual_answers(name):
    starter = worked("new", name).stdout
    assert set(kind_named(name).inputs.model_fields) <= set(re.findall(r"(?m)^(?:# )?(\w+):", starter))
    assert answers(re.sub(r"(?m)^# (?=find:|type:)", "", starter)) == answers(starter)


@pytest.mark.parametrize("command", ["new", "kinds"])
def test_a_misspelt_kind_gets_the_nearest(command):
    assert "did you mean 'perplexity'" in worked(command, "perplexty", fails=True).stderr
