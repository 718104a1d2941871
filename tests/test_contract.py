"""The contract on every kind, with the checks that need other programs."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from support.exports import Read, anki_collection, cards, import_deck, moodle_questions
from support.specs import document
from support.tools import pdf_pages, pdflatex, text_of
from worked.bundled import PROBLEMS
from worked.document.blanks import blanks
from worked.document.blocks import Table
from worked.document.views import cut
from worked.maths.numbers import plain_decimal
from worked.render import export, render
from worked.render.cloze import CODES
from worked.render.dialects import PLAIN
from worked.testing.contract import Contract
from worked.testing.pages import every
from worked.testing.samples import paper, sample
from worked.topics import KINDS, kind_named


def typed(value, digits):
    """As a student gives it to Moodle."""
    if isinstance(value, str | tuple):
        return value if isinstance(value, str) else " ".join(value)
    return CODES.get(value) or plain_decimal(value, digits)


class TestEveryKind(Contract):
    kinds = (*KINDS, str(Path(__file__).parent / "support" / "gate.yaml"))
    examples = sorted(PROBLEMS.rglob("*.yaml"))

    def test_word_has_no_python_in_it(self, name):
        said = text_of(render(cut(sample(name), "solutions"), "docx"), "docx")
        assert not re.search(r"\b(Text|Math|Fraction|Sym)\(|\sNone\b(?! of)|\snan\s", said)

    def test_the_latex_compiles(self, name, tmp_path):
        views = [cut(sample(name), view).sections[0] for view in ("solutions", "scheme", "questions")]
        source = render(replace(sample(name), sections=tuple(views)), "tex").decode()
        assert pdflatex(source, tmp_path).startswith(b"%PDF")

    def test_a_page_fits_a_phone(self, name, phone):
        phone.set_content(render(cut(sample(name), "solutions"), "html").decode())
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360

    def test_a_value_has_one_mark_and_moodle_gives_the_same(self, name):
        for problem in cut(paper(name), "scheme").problems:
            seen = [PLAIN.write(row[0]) for table in every(Table, problem.mistakes) for row in table.rows]
            assert len(seen) == len(set(seen))
        problems = list({(problem.copy_of, repr(problem.inputs)): problem for problem in paper(name).problems}.values())
        for problem, question in zip(problems, moodle_questions(export("moodle", "sheet", [paper(name)])), strict=True):
            if len(blanks(problem)) < len(problem.responses):
                continue
            for causes, earned in {
                slip.causes: slip.earned for part in problem.responses for slip in part.wrong_answers
            }.items():
                lost = 0
                for part, blank in zip(problem.responses, question.blanks, strict=True):
                    for slip in (slip for slip in part.wrong_answers if slip.causes == causes):
                        lost += blank.weight * (100 - blank.mark(typed(slip.value, 12))[0])
                share = 1 - lost / (100 * sum(blank.weight for blank in question.blanks))
                assert share == pytest.approx(float(earned / problem.marks), abs=0.006)

    def test_moodle_and_anki_take_every_kind(self, name, tmp_path):
        problems = list(
            {(problem.copy_of, repr(problem.inputs)): problem for problem in sample(name).problems}.values()
        )
        for problem, question in zip(
            problems, moodle_questions(export("moodle", "sheet", [sample(name)])), strict=True
        ):
            assert "Final answer" in Read(question.solution).text and "Final answer" not in Read(question.text).text
            assert not re.search(r"\{[^}]*<[^}]*\}", question.text + question.solution)
            for own, blank in zip(blanks(problem), question.blanks, strict=True):
                for expected in own.expected:
                    is_right, value = expected.result == "right", expected.value
                    digits = problem.digits if is_right and own.form == "number" and not value.is_Integer else 17
                    credit, feedback = blank.mark(
                        PLAIN.write(own.choices[value]) if own.choices else typed(value, digits)
                    )
                    assert (credit, feedback) == (100, "") if is_right else feedback
        with anki_collection(tmp_path) as collection:
            import_deck(collection, export("anki", "sheet", [sample(name)]), tmp_path)
            solved = ["Final answer" in Read(card.answer()).text for card in cards(collection, "-tag:formula")]
            assert solved == [True] * len(problems)
            assert bool(cards(collection, "tag:formula")) == (name in KINDS and bool(kind_named(name).formulas))

    def test_a_scheme_takes_about_a_quarter_of_a_page_for_ten_marks(self, kind):
        spec = {"type": "exam", "id": "q", "kind": kind.name, "random": True, "marks": 10, "copies": 8}
        assert len(pdf_pages(render(cut(document(spec), "scheme"), "pdf"))) <= 4
