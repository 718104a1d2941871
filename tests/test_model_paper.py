"""A whole paper and its scheme, as an exam office and a marker get them."""

import re
from functools import cache

import pytest
import yaml

from support.tools import in_libreoffice, pdf_pages, pdflatex
from worked.bundled import PROBLEMS
from worked.document.views import cut
from worked.render import render
from worked.spec.dealing.single import one_paper
from worked.spec.sheets import sheet_from_data
from worked.testing.pages import assert_within_margins

FOLDER = PROBLEMS / "sheets"
MOST_PAGES = {"questions": 3, "answers": 2, "scheme": 4}


@cache
def paper(seed="0"):
    spec = yaml.load((FOLDER / "term-end-exam.yaml").read_text(encoding="utf-8"), yaml.BaseLoader)
    return one_paper(sheet_from_data(spec | {"logo_file": str(FOLDER / "crest.svg")}, allowed=[FOLDER]), seed)


@pytest.fixture
def printed(request, tmp_path):
    def as_pdf(document, format):
        content = render(document, format)
        if format == "html":
            with request.getfixturevalue("browser").new_context() as context:
                (tab := context.new_page()).set_content(content.decode())
                return tab.pdf(prefer_css_page_size=True)
        if format == "tex":
            return pdflatex(content.decode(), tmp_path)
        return in_libreoffice(content, tmp_path) if format == "docx" else content

    return as_pdf


@pytest.mark.parametrize("view", MOST_PAGES)
@pytest.mark.parametrize("format", ["pdf", "docx", "html", "tex"])
def test_it_is_short_and_every_page_has_its_number_and_the_code(printed, view, format):
    pdf = printed(cut(paper(), view), format)
    pages = pdf_pages(pdf)
    assert len(pages) <= MOST_PAGES[view] + (format in ("html", "tex"))
    assert all(str(paper().code) in text and f"Page {number}" in text for number, text in enumerate(pages, 1))
    assert_within_margins(pdf)


@pytest.mark.parametrize("format", ["pdf", "docx", "html", "tex"])
def test_a_question_stays_on_the_page_of_its_data_and_options(printed, format):
    corpus = [f"line {number}" for number in range(9)]
    problems = [
        {"question": f"Opening{n}", "corpus": corpus, "parts": [{"kind": "next-word", "history": "line"}, choice]}
        for n in range(9)
        for choice in [{"question": "Which?", "options": [f"Closing{n} {'long ' * 12}", "b"], "answer": "b"}]
    ]
    document = one_paper(sheet_from_data({"type": "exam", "problems": problems}), "0")
    pages = pdf_pages(printed(cut(document, "questions"), format))
    assert len(pages) > 2
    assert all(re.findall(r"Opening(\d)", text) == re.findall(r"Closing(\d)", text) for text in pages)


def test_the_head_has_its_details_and_the_rows_their_marks_and_tags():
    first, *_ = (" ".join(text.split()) for text in pdf_pages(render(cut(paper(), "questions"), "pdf")))
    assert "Programme B.Sc. Semester VI" in first and "Marks CO BL" in first
    assert re.search(r"What is its perplexity\? 2 2 L2 5\.", first)


@pytest.mark.parametrize("seed", "123")
def test_other_draws_are_as_short(seed):
    assert all(len(pdf_pages(render(cut(paper(seed), view), "pdf"))) <= most for view, most in MOST_PAGES.items())


def test_a_scheme_names_a_question_that_runs_on_to_the_next_page():
    points = [{"for": f"Point {number}", "marks": 1} for number in range(90)]
    document = one_paper(sheet_from_data({"type": "exam", "question": "Say all.", "points": points}))
    assert ["1, continued" in text for text in pdf_pages(render(cut(document, "scheme"), "pdf"))] == [False, True]
