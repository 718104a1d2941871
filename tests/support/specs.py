"""Solving and building specs as a user would, without leaving the test's process."""

import json
from textwrap import dedent

import pytest
from click.testing import CliRunner

from worked.cli import main
from worked.document.views import cut
from worked.errors import WorkedError
from worked.render import render
from worked.render.data import answers_json
from worked.spec.dealing.single import one_paper
from worked.spec.sheets import sheet_from_data, sheet_from_text


def document(spec, seed=None, *, explains=True):
    """`spec` is YAML or a dict."""
    sheet = sheet_from_text(dedent(spec), "spec.yaml") if isinstance(spec, str) else sheet_from_data(spec, "spec.yaml")
    return one_paper(sheet, seed, explains=explains)


def exact(data):
    """JSON answers with each number as its exact text, or its decimal as a float where it has none."""
    if isinstance(data, dict) and data.keys() == {"exact", "decimal"}:
        return data["exact"] or float(data["decimal"])
    if isinstance(data, dict):
        return {key: exact(value) for key, value in data.items()}
    return [exact(item) for item in data] if isinstance(data, list) else data


def answers(spec, seed=None):
    """The first problem's answers, as `worked solve --json` gives them."""
    return exact(json.loads(answers_json(document(spec, seed, explains=False)))["problems"][0]["answers"])


def page(spec, format="txt", view="solutions", seed=None):
    content = render(cut(document(spec, seed), view), format)
    return content if format in ("pdf", "docx") else content.decode()


def prose(spec, view="solutions", seed=None):
    """The terminal's page on one line, so that a sentence can be looked for."""
    return " ".join(page(spec, "txt", view, seed).split())


def refusal(spec):
    with pytest.raises(WorkedError) as raised:
        document(spec)
    return str(raised.value)


def worked(*arguments, fails=False):
    """Run the command line. The result has `stdout` and `stderr`."""
    result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
    assert (result.exit_code != 0) == fails, result.output
    return result
