"""What Markdown and the terminal do in place of typesetting."""

from support.specs import worked
from worked import parse, solve

SPEC = """\
kind: cyk
grammar: |
  S -> NP VP [1]
  NP -> Mary [0.3] | John [0.7]
  VP -> sleeps [1]
  N -> Mary [1]
sentence: Mary sleeps
"""


def test_markdown_typesets_no_bare_number():
    text = solve(parse(SPEC)).render("md")
    assert r"*Mary* \[ 0.3 \]" in text and "$`0.3`$" not in text


def test_the_terminal_marks_the_best_tree_and_a_pipe_gets_no_escape(folder):
    (folder / "parse.yaml").write_text(SPEC, encoding="utf-8")
    text = worked("solve", "parse.yaml").stdout
    assert "*NP* 0.3" in text and "*N*" not in text and "\x1b" not in text
