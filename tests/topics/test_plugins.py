"""Kinds that other packages add."""

import json
import subprocess
import sys

import pytest

from support.exams import save
from support.specs import answers, refusal, worked

DOUBLE = """
from dataclasses import replace
from worked.topics.ngrams.adjusted_count.kind import KIND as THEIRS
KIND = replace(THEIRS, name="counts-again")
"""
WORD = {"N": 20, "V": 5, "c": 10, "find": "adjusted_count"}


def offering(name, **kinds):
    return {"name": name, "entry-points": {"worked.kinds": {k.replace("_", "-"): v for k, v in kinds.items()}}}


@pytest.fixture
def plugin(install):
    save("worked_good.py", DOUBLE)
    install(offering("worked-good", counts_again="worked_good:KIND"))


def test_its_kind_is_solved_listed_and_in_the_schema(plugin):
    assert answers({"kind": "Counts again", **WORD}) == {"adjusted_count": "44/5"}
    assert "counts-again" in worked("kinds").stdout
    assert "counts-again" in json.loads(worked("schema").stdout)["definitions"]
    assert "counts-again" in refusal({"kind": "counts-agian"})


@pytest.mark.parametrize("source", ["import no_such_module", "def (", "raise SystemExit(3)", "KIND = 5", DOUBLE])
def test_a_broken_one_stops_only_its_own_kind(plugin, install, source):
    save("worked_bad.py", source)
    install(offering("worked-bad", broken="worked_bad:KIND"))
    listed = worked("kinds")
    assert "counts-again" in listed.stdout and "cyk" in listed.stdout and "worked-bad" in listed.stderr
    assert "counts-again" in worked("schema").stdout
    assert "the kind 'broken' of the plug-in worked-bad" in refusal({"kind": "broken"})
    assert answers({"kind": "counts-again", **WORD})


def test_it_cannot_replace_our_kind_or_another_s(plugin, install):
    install(offering("worked-rival", cyk="worked_good:KIND", counts_again="worked_good:KIND"))
    assert "cannot replace the kind cyk" in worked("kinds").stderr
    assert answers({"kind": "cyk", "grammar": "S -> a", "sentence": "a"})["accepted"]
    assert "uninstall one of them" in refusal({"kind": "counts-again", **WORD})


@pytest.mark.parametrize("kind", ["worked_own", "worked_own:KIND", "./worked_own.py", "worked_own.KIND"])
def test_a_spec_cannot_load_python(plugin, kind):
    save("worked_own.py", DOUBLE)
    assert refusal({"kind": kind, **WORD}) and "worked_own" not in sys.modules


def test_the_contract_fails_a_kind_that_prints_a_false_sign(plugin):
    false = 'KIND = replace(KIND, conclude=lambda work: work.conclude("So $2 + 2 = 5$."))'
    save("worked_good.py", DOUBLE + false)
    save("test_it.py", "from worked.testing.contract import Contract\nclass TestIt(Contract): kinds = ['counts-again']")
    command = [sys.executable, "-m", "pytest", "-q", "-k", "sign or section", "test_it.py"]
    assert "1 failed, 1 passed" in subprocess.run(command, capture_output=True, text=True).stdout
