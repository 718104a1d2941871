from dataclasses import replace

import pytest

from support.exports import Read, moodle_questions
from support.specs import document
from support.tools import pdf_text
from worked.document.blocks import Paragraph
from worked.document.inline import plain
from worked.document.question import Question
from worked.document.sheet import Section
from worked.document.views import VIEWS, cut
from worked.render import PAGE_FORMATS, export, render


@pytest.fixture(scope="module")
def paper():
    problems = [{"id": f"c{c}", "kind": "adjusted-count", "N": 20, "V": 5, "c": c, "marks": c} for c in (1, 2, 3)]
    flat = document({"type": "exam", "problems": problems})
    a, b, c = (replace(problem, number=1) for problem in flat.problems)
    inner = Question((b, c), (Paragraph(plain("Innerdata")),))
    return replace(flat, sections=(Section((Question((a, inner), (Paragraph(plain("Outerdata")),)),)),))


def test_parts_are_lettered_and_their_marks_add_up(paper):
    assert list(map(paper.label, paper.problems)) == ["Question 1(a)", "Question 1(b)(i)", "Question 1(b)(ii)"]
    assert paper.marks == 6


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("format", PAGE_FORMATS)
def test_their_data_is_printed_once(paper, view, format):
    content = render(cut(paper, view), format)
    text = pdf_text(content) if format == "pdf" else content.decode()
    assert text.count("Outerdata") == text.count("Innerdata") == (view != "answers")


def test_an_exported_part_has_all_the_data_that_it_needs(paper):
    texts = [Read(question.text).text for question in moodle_questions(export("moodle", "sheet", [paper]))]
    assert [(text.count("Outerdata"), text.count("Innerdata")) for text in texts] == [(1, 0), (1, 1), (1, 1)]
