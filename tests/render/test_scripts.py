"""Hindi, Tamil, Chinese and Arabic words, in a page and in a PDF."""

import ctypes
import os
import subprocess
import sys
from itertools import pairwise

import pypdfium2
import pytest
import typst

from support.specs import page
from support.tools import need
from worked.errors import Refusal
from worked.testing.pages import assert_within_margins

# The Tamil words open with letters that a Grantha font also has, which a browser may fall back on.
WORDS = {
    "Noto Serif Devanagari": ("विद्यार्थी", "पढ़ती"),
    "Noto Serif Tamil": ("பெண்கள்", "விளையாடினார்கள்"),
    "Noto Serif CJK": ("我们", "学习"),
    "Noto Naskh Arabic": ("الولد", "يكتب"),
}


def spec(first, second):
    """The words in a title, in prose, in a chart, in a tree, in a table and in maths."""
    causes = {first: "0.2", second: "0.8"}
    parsing = {"kind": "cyk", "grammar": f"S -> N V\nN -> {first}\nV -> {second}", "sentence": f"{first} {second}"}
    return {"title": first, "problems": [parsing, {"kind": "bayes", "prior": causes, "likelihood": causes}]}


@pytest.fixture(params=WORDS)
def font(request):
    need(any(family.startswith(request.param) for family in typst.Fonts().families()), f"the font {request.param}")
    return request.param


def fonts_of(letters, pdf):
    fonts, name = set(), ctypes.create_string_buffer(200)
    for sheet in pypdfium2.PdfDocument(pdf):
        text = sheet.get_textpage()
        for index in range(text.count_chars()):
            if chr(pypdfium2.raw.FPDFText_GetUnicode(text, index)) in letters:
                pypdfium2.raw.FPDFText_GetFontInfo(text, index, name, len(name), None)
                fonts.add(name.value.decode())
    return fonts


def test_a_pdf_sets_every_letter_in_the_font_of_its_script(font):
    pdf = page(spec(*WORDS[font]), "pdf")
    fonts = fonts_of("".join(WORDS[font]), pdf)
    assert fonts and all(font.replace(" ", "") in name for name in fonts), fonts
    assert_within_margins(pdf)


def test_a_browser_sets_each_word_whole_in_one_font(font, phone):
    phone.set_content(page(spec(*WORDS[font]), "html"))
    phone.evaluate("document.fonts.ready")
    tools = phone.context.new_cdp_session(phone)
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    tools.send("CSS.enable")
    for selector in ("h1", ".rules em", ".chart th", "svg [font-style]", f"[data-latex*='{WORDS[font][0]}'] mtext"):
        node = tools.send("DOM.querySelector", {"nodeId": root, "selector": selector})["nodeId"]
        (used,) = tools.send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"]
        assert font.split()[-1] in used["familyName"], selector
    tree = phone.get_by_role("img", name="Parse tree").first
    frame, words = tree.bounding_box(), [word.bounding_box() for word in tree.locator("[font-style]").all()]
    edges = [edge for word in words for edge in (word["x"], word["x"] + word["width"])]
    assert all(left <= right for left, right in pairwise([frame["x"], *edges, frame["x"] + frame["width"]]))


def test_an_arabic_sentence_begins_at_its_start_marker(phone):
    first, second = WORDS["Noto Naskh Arabic"]
    sentences = {"kind": "sentence-probability", "corpus": f"{first} {second}", "sentences": [f"{first} {second}"]}
    phone.set_content(page(sentences, "html"))
    left_edges = phone.locator(".verbatim p", has_text="<s>").first.evaluate(
        """(line) => [...line.textContent.matchAll(/\\S+/g)].map(({ index }) => {
            const range = new Range();
            range.setStart(line.firstChild, index);
            range.setEnd(line.firstChild, index + 1);
            return range.getBoundingClientRect().left;
        })"""
    )
    assert len(left_edges) == 4 and left_edges == sorted(left_edges)
    assert page(sentences, "pdf").startswith(b"%PDF")


@pytest.mark.parametrize(("command", "missing"), [("build", "Noto Serif Devanagari"), ("site", "Noto Serif CJK")])
def test_a_missing_font_stops_the_build_and_is_named(folder, command, missing):
    need(sys.platform == "linux", "fontconfig, to hide the installed fonts")
    (folder / "fonts.conf").write_text(f"<fontconfig><dir>{folder}</dir></fontconfig>")
    (folder / "spec.yaml").write_text(f"title: {WORDS[missing][0]}\nkind: cyk\nrandom: true", encoding="utf-8")
    hidden = os.environ | {"FONTCONFIG_FILE": str(folder / "fonts.conf")}
    run = subprocess.run([sys.executable, "-m", "worked", command, "spec.yaml"], env=hidden, capture_output=True)
    assert run.returncode == 1 and run.stderr.decode().startswith("spec.yaml:1: ")
    assert f"install {missing}" in run.stderr.decode()
    assert not [file for file in folder.glob("out/**/*") if file.is_file()]


def test_a_character_that_no_font_has_is_refused():
    with pytest.raises(Refusal, match="no installed font has"):
        page({"title": "a \U000f0000", "kind": "cyk", "random": True}, "pdf")
