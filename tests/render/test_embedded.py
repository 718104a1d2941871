"""Users' text stays text in both exports."""

import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

from support.exports import Read, anki_collection, cards, import_deck, moodle_questions
from support.specs import document
from worked.maths.latex import words
from worked.render import export
from worked.render.dialects import for_mathjax

WORDS = [
    *("<script>", "<s>", "PRP$", "{{7*7}}", "}}", "~", "#", "]]>", "{1:SA:=x}", r"\(", r"\(x\)", r"\[x\]", "$$x$$"),
    *("{#1}", "{{c1::x}}", "[sound:x.mp3]", "[latex]x[/latex]", "@@PLUGINFILE@@/x", "&lt;", "a\\"),
]
TITLE = "{{ 7*7 }} {{Front}} " + " ".join(WORDS)
OWN_TAGS = "section|p|h3|h4|div|span|wbr|em|strong|code|ul|li|table|thead|tbody|tr|th|td|figure|img|hr|input"


@pytest.fixture(scope="module")
def paper():
    """Each word in a grammar, a chart, a tree, a formula, an author's question and a title."""
    problems = [
        {
            "kind": "cyk",
            "grammar": f"S -> A B [1]\nA -> '{word}' [0.5]\nB -> b [1]",
            "sentence": f"{word} b",
            "question": f"Parse `{word}`, or ${words(word)}$.",
            "title": TITLE,
        }
        for word in WORDS
    ]
    return document({"title": TITLE, "course": TITLE, "problems": problems})


def assert_is_text(word, front, back):
    assert f"Parse {word}, or" in Read(front).text and f"A → {word}" in Read(front).text
    assert for_mathjax(words(word)) in Read(front).formulas
    assert f"A → {word}" in Read(back).text
    tags = Read(front).tags + Read(back).tags
    assert all(re.fullmatch(OWN_TAGS, tag) for tag, _ in tags)
    assert all(word in attributes["alt"] for tag, attributes in tags if tag == "img")


def test_in_moodle(paper):
    for word, question in zip(WORDS, moodle_questions(export("moodle", "sheet", [paper])), strict=True):
        assert_is_text(word, question.text, question.solution)
        assert [blank.type for blank in question.blanks] == ["MULTICHOICE", "NUMERICAL"]
        assert word in ElementTree.fromstring(b64decode(question.xml.findtext("generalfeedback/file"))).itertext()
        assert len(question.category) == 5 and "<" not in question.name + "".join(question.category)
        assert not re.search(r"\{#\d+\}|@@PLUGINFILE", question.text)
        # Moodle's MathJax filter turns any tag that it finds between braces into text.
        assert not re.search(r"\{[^}]*<[^}]*\}", question.text + question.solution)


def test_in_anki(paper, tmp_path):
    with anki_collection(tmp_path) as collection:
        import_deck(collection, export("anki", "sheet", [paper]), tmp_path)
        for word, card in zip(WORDS, cards(collection, "-tag:formula"), strict=True):
            assert_is_text(word, card.question(), card.answer())
            assert Read(card.question()).text.startswith(TITLE)
            assert not card.question_av_tags() and not card.answer_av_tags()


def test_a_control_character_breaks_neither_file(tmp_path):
    paper = document({"kind": "adjusted-count", "N": 20, "V": 5, "c": 10, "title": "a\x01b", "note": "c\x1fd\x02e"})
    assert "d e" in moodle_questions(export("moodle", "sheet", [paper]))[0].solution
    with anki_collection(tmp_path) as collection:
        import_deck(collection, export("anki", "sheet", [paper]), tmp_path)
        assert "d e" in cards(collection, "-tag:formula")[0].answer()


def test_mathjax_gets_outside_text_the_signs_that_it_cannot_read_inside():
    assert for_mathjax(words("a_b 5%") + r" + 5\%") == r"\text{a}\_\text{b 5}\%\text{} + 5\%"
