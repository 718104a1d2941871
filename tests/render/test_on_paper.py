"""A printed paper holds all that its questions need, and nothing on it is cut or overprinted."""

import pypdfium2
import pytest

from support.specs import page, prose
from support.tools import pdf_pages, pdf_text
from worked.errors import WorkedError
from worked.testing.pages import assert_within_margins

WORDS = [f"word{number}" for number in range(24)]


def exam(problem):
    return {"type": "exam", "id": "q", **problem}


def corpus_of(size):
    return exam({"kind": "ngram-probability", "corpus": [f"a w{n}" for n in range(size)], "events": ["w0 | a"]})


def grammar_of(size):
    return exam({"kind": "cyk", "grammar": [f"S -> w{n}" for n in range(size)], "sentence": "w0"})


def table_of(size):
    return exam({"kind": "ngram-probability", "counts": {f"w{n}": 1 for n in range(size)}, "events": ["w0"]})


@pytest.mark.parametrize(
    ("spec", "held", "too_many"), [(corpus_of, 41, 101), (grammar_of, 301, 501), (table_of, 300, 401)]
)
def test_a_paper_holds_all_its_data_or_is_not_made(spec, held, too_many):
    assert {f"w{n}" for n in range(held)} <= set(
        pdf_text(page(spec(held), "pdf", "questions")).replace("(", " ").replace(")", " ").split()
    )
    with pytest.raises(WorkedError, match=r"spec.yaml:1: .*paper"):
        page(spec(too_many), "html", "questions")
    assert page(spec(too_many), "html", "solutions")


def test_a_paper_that_asks_for_all_the_trigrams_does_not_list_their_histories():
    spec = {"kind": "ngram-table", "corpus": ["owls hunt mice at night"], "order": 3, "find": "counts"}
    assert prose(spec, "questions").count("hunt mice") == 1


@pytest.mark.parametrize(
    ("type", "room", "is_left"), [("exam", None, False), ("exam", "auto", True), ("practice", None, True)]
)
def test_an_exam_leaves_no_room_and_no_empty_chart_unless_asked(type, room, is_left):
    spec = {"type": type, "id": "q", "kind": "cyk", "random": True, "room": room}
    html = page(spec, "html", "questions")
    assert ('class="space"' in html) == ('class="chart blank"' in html) == is_left


WIDE = {
    "table": {"kind": "ngram-table", "corpus": [" ".join(WORDS[:9])] * 64, "words": WORDS[:9], "smoothing": "add-one"},
    "tree": {"kind": "parseval", "gold": (tree := f"(S {' '.join(f'(N {w})' for w in WORDS)})"), "candidate": tree},
}


@pytest.mark.parametrize("name", WIDE)
def test_what_is_wide_is_whole_when_a_browser_prints_it(name, browser):
    with browser.new_context(viewport={"width": 680, "height": 900}) as context:  # A4 inside its margins
        (tab := context.new_page()).set_content(page(WIDE[name], "html"))
        tab.emulate_media(media="print")
        edges = "[...document.querySelectorAll('table, svg')].map(wide => wide.getBoundingClientRect().right)"
        assert 600 < max(tab.evaluate(edges)) <= 681
    assert_within_margins(page(WIDE[name], "pdf"))


def test_a_long_document_is_typeset_in_parts_that_lose_nothing(monkeypatch):
    spec = {"type": "practice", "kind": "cyk", "random": True, "copies": 4}
    whole = pdf_text(page(spec, "pdf"))
    monkeypatch.setattr("worked.render.pdf_parts.LONGEST_WHOLE", 15_000)
    monkeypatch.setattr("worked.render.pdf_parts.LONGEST_PART", 15_000)
    pdf = page(spec, "pdf")
    assert pdf == page(spec, "pdf") and pdf_text(pdf) != whole
    assert all(pdf_text(pdf).count(said) == whole.count(said) > 0 for said in ("Step ", "Final answer", "→"))
    assert all(text.rstrip().endswith(f"Page {number}") for number, text in enumerate(pdf_pages(pdf), 1))


def test_the_headings_of_a_long_and_wide_table_do_not_overprint():
    words = [f"international{number}" for number in range(28)]
    pdf = page({"kind": "ngram-table", "corpus": " ".join(words), "words": words, "find": "counts"}, "pdf")
    text = pypdfium2.PdfDocument(pdf)[2].get_textpage()
    start = text.search("\\").get_next()[0]
    edges = [text.get_charbox(at)[0] for at in range(start, start + 80) if text.get_text_range(at, 1) == "l"]
    firsts = [text.get_charbox(at)[0] for at in range(start, start + 80) if text.get_text_range(at, 3) == "int"]
    assert len(edges) > 3 and all(edge < first for edge, first in zip(edges, firsts[1:], strict=False))
