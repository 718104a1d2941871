"""Word files, as python-docx reads them and as LibreOffice prints them."""

from dataclasses import replace
from io import BytesIO
from xml.etree.ElementTree import fromstring

import docx
import pytest

from support.exams import EXAM, build, save
from support.specs import page
from support.tools import in_libreoffice, pdf_pages, pdf_text, text_of
from worked.bundled import PROBLEMS
from worked.document.blocks import Equation
from worked.document.sheet import Section
from worked.document.views import cut
from worked.render import render
from worked.render.word.equations import word_maths
from worked.spec.dealing.single import one_paper
from worked.spec.sheets import load_sheet
from worked.testing.pages import assert_within_margins

MATHS = "http://schemas.openxmlformats.org/officeDocument/2006/math"
SEEN = {"kind": "adjusted-count", "N": 20, "V": 5, "c": 10}


def shape(latex):
    """Each structure with its arguments, as in f(num(1)den(2))."""

    def of(element):
        tag = element.tag.rpartition("}")[2]
        inside = "".join(of(inner) for inner in element if not inner.tag.endswith("Pr"))
        return element.text if tag == "t" else inside if tag in ("r", "oMath", "all") else f"{tag}({inside})"

    return of(fromstring(f'<all xmlns:m="{MATHS}" xmlns:w="w">{word_maths(latex)}</all>'))


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\frac{c}{N + V}", "f(num(c)den(N+V))"),
        ("(a + b)^2", "sSup(e(d(e(a+b)))sup(2))"),
        (r"\sqrt[3]{x_i}", "rad(deg(3)e(sSub(e(x)sub(i))))"),
        (r"\sum_t P(t) + 1", "nary(sub(t)sup()e(P(t)))+1"),
        (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", "d(e(m(mr(e(1)e(2))mr(e(3)e(4)))))"),
        (r"\hat{y}", "acc(e(y))"),
    ],
)
def test_an_equation_has_words_own_structure(latex, expected):
    assert shape(latex) == expected


def test_it_has_real_styles_headings_lists_and_tables():
    content = page({**SEEN, "type": "practice", "title": "Quiz"}, "docx")
    opened = docx.Document(BytesIO(content))
    styles = {paragraph.text: paragraph.style.name for paragraph in opened.paragraphs}
    named = [styles[text] for text in ("Quiz", "Question 1", "Given", "Step 1. Enlarge the total")]
    assert named == ["Title", "Heading 2", "Heading 3", "Heading 4"]
    assert opened.element.xpath("//w:numPr") and opened.element.xpath("//m:oMathPara//m:f")
    assert "Final answer" in opened.tables[0].cell(0, 0).text


def test_users_text_stays_text(tmp_path):
    typed = "</w:t><item/> & <list numbers> \"a\" 'b' {{ 7 * 7 }}"
    spec = {"type": "exam", "title": typed, "details": {typed: "x"}, "question": f"`{typed}`", "tags": {"<b>": "&"}}
    content = page(spec, "docx", "questions")
    assert text_of(content, "docx").count(typed) == 3
    assert "<b>" in pdf_text(in_libreoffice(content, tmp_path))


def test_authors_maths_shows_no_error_mark(tmp_path):
    listed = [
        r"N_{1+}(\bullet\,w) \quad c^* \quad h' \quad -x \quad |V| \quad [0, 1) \quad \{a\} \quad 50\%",
        r"\argmax_w \prod_{i=1}^{n} P(w_i \mid \text{<s> \#}) \le \sum \quad \lVert v \rVert \cdot",
        r"f(x) = \begin{cases} 1 & x > 0 \\ 0 & \text{else} \end{cases} \quad \binom{n}{k} \quad \left( a \right.",
        r"\overline{x} \underbrace{a + b}_{c} \cancel{2} \boxed{3} \mathbf{v} \vec{w} ) ( = \times \int_0^1",
    ]
    spec = {"question": "\n\n".join(f"$${latex}$$" for latex in listed)}
    assert "¿" not in pdf_text(in_libreoffice(page(spec, "docx"), tmp_path))


def test_no_formula_of_the_library_shows_an_error_mark(tmp_path):
    """One of each shape, since LibreOffice is slow to open a formula."""
    made = [cut(one_paper(load_sheet(file)), "solutions") for file in sorted(PROBLEMS.rglob("*.yaml"))]
    equations = (block for own in made for block in own.blocks if isinstance(block, Equation))
    shapes = {frozenset(c for c in block.math.latex if not c.isalnum()): block for block in equations}
    assert len(shapes) > 50
    content = render(replace(made[0], intro=(), sections=(Section((), intro=tuple(shapes.values())),)), "docx")
    pdf = in_libreoffice(content, tmp_path)
    assert "¿" not in pdf_text(pdf)
    assert_within_margins(pdf)


def test_a_chart_is_a_table_and_a_tree_a_described_picture(tmp_path):
    spec = {"kind": "cyk", "grammar": "S -> NP VP\nNP -> Ann\nVP -> runs", "sentence": "Ann runs"}
    content = page(spec, "docx")
    opened = docx.Document(BytesIO(content))
    assert ["Ann", "runs"] in [[cell.text for cell in table.rows[0].cells] for table in opened.tables]
    assert opened.element.xpath("//wp:docPr/@descr") == ["Parse tree: (S (NP Ann) (VP runs))"]
    assert all("Page" in text for text in pdf_pages(in_libreoffice(content, tmp_path)))


def test_a_build_can_tell_an_outdated_word_file(folder):
    build(spec=save("exam.yaml", EXAM), formats="docx")
    assert not build(formats="json").stderr
    build("--redraw", "rare")
    assert "questions.docx" in build().stderr
