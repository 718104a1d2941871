"""Whatever a user types appears as typed, in every format."""

import json
import re
from html import unescape

import pytest
from markdown_it import MarkdownIt

from support.specs import page
from support.tools import pdf_text, pdflatex
from worked.testing.pages import assert_within_margins

TYPED = ["<script>", "<s>", '#read("x")', r"\input{x}", "PRP$", "50%", "{{ 7*7 }}", "a_b&c~d^e", "<%x%>@y", "--[1]"]


def read_back(spec, format, folder):
    content = page(spec, format)
    if format in ("html", "md"):
        html = MarkdownIt("gfm-like", {"linkify": False}).render(content) if format == "md" else content
        return unescape(re.sub("<[^>]*>", "", html))
    if format == "json":
        return str(json.loads(content)).replace("\\\\", "\\")
    return pdf_text(pdflatex(content, folder) if format == "tex" else content) if format != "txt" else content


@pytest.mark.parametrize("format", ["html", "md", "pdf", "tex", "json", "txt"])
def test_in_a_title_a_note_and_a_word(format, tmp_path):
    def problem(typed):
        word = typed.replace(" ", "")
        inputs = {"grammar": f"S -> W W [1]\nW -> '{word}' [1]", "sentence": f"{word} {word}"}
        return {"kind": "cyk", "title": f"T{typed}T", "note": f"N {typed} N", "find": ["trees", "chart"], **inputs}

    spec = {"title": " ".join(TYPED), "problems": list(map(problem, TYPED))}
    text = "".join(read_back(spec, format, tmp_path).split())
    for typed in (typed.replace(" ", "") for typed in TYPED):
        assert f"T{typed}T" in text and f"N{typed}N" in text and typed * 2 in text, typed


def test_a_number_of_a_hundred_digits_stays_on_the_page():
    assert_within_margins(page({"kind": "adjusted-count", "N": 10**99 + 7, "V": 10**40 + 3, "c": 10**50}, "pdf"))
