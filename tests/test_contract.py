"""What every kind promises, in every view and format."""

import json
import re
from dataclasses import replace
from functools import cache

import pytest
import yaml

from support.exports import Read, anki_collection, cards, import_deck, moodle_questions
from support.specs import document, every
from support.tools import assert_within_margins, pdf_pages, pdflatex, text_of
from worked.bundled import PROBLEMS
from worked.document.blanks import blanks
from worked.document.blocks import Table
from worked.document.inline import Math
from worked.document.responses import Quantity
from worked.document.views import VIEWS, cut
from worked.maths.numbers import plain_decimal
from worked.render import FORMATS, export, render
from worked.render.cloze import CODES
from worked.render.data import answer_data
from worked.render.dialects import PLAIN
from worked.spec.draws import VariantPool
from worked.spec.ideas import idea_of
from worked.spec.sheets import load_sheet, sheet_from_data
from worked.testing.arithmetic import assert_true
from worked.topics import KINDS, kind_named

DRAWS = 12
every_kind = pytest.mark.parametrize("name", KINDS)


def typed(value, digits):
    """As a student gives it to Moodle."""
    if isinstance(value, str | tuple):
        return value if isinstance(value, str) else " ".join(value)
    return CODES.get(value) or plain_decimal(value, digits)


def spec_of(name):
    """The starter example, many random draws, and a draw for each teaching point."""
    kind = kind_named(name)
    problems = [
        {"id": "example", **yaml.load(kind.example, yaml.BaseLoader)},
        {"id": "drawn", "random": True, "copies": DRAWS},
        *({"id": point, "random": True, "showing": point} for point in kind.showing),
    ]
    return {"type": "exam", "defaults": {"kind": name, "marks": "4.5"}, "problems": problems}


@cache
def paper(name):
    return document(spec_of(name))


@cache
def sample(name):
    """The paper with fewer of its random draws, for the formats that are slow to make."""
    (section,) = paper(name).sections
    kept = section.questions[:3] + section.questions[1 + DRAWS :]
    return replace(paper(name), sections=(replace(section, questions=kept),), intro=idea_of(kind_named(name)))


@every_kind
def test_a_solution_has_every_section(name):
    for problem in paper(name).problems:
        roles = {passage.role for passage in problem.passages}
        assert roles >= {"question", "given", "find", "formula", "solution", "final"}
        assert all(step.title and step.blocks for step in problem.steps)


@every_kind
def test_every_printed_sign_is_true(name):
    assert {maths.latex for maths in every(Math, paper(name))}
    for view in VIEWS:
        for maths in every(Math, cut(paper(name), view)):
            assert_true(maths.latex)


@every_kind
def test_the_answers_are_the_same_with_and_without_steps(name):
    def answers(made):
        return [{answer.name: answer_data(answer.value) for answer in problem.answers} for problem in made.problems]

    assert answers(document(spec_of(name), explains=False)) == answers(paper(name))


@every_kind
def test_the_scheme_gives_every_mark_in_halves(name):
    for problem in cut(paper(name), "scheme").problems:
        assert sum(step.marks for step in problem.steps) == problem.marks
        assert all((2 * step.marks).denominator == 1 for step in problem.steps)


@every_kind
def test_a_question_paper_holds_no_answer(name):
    questions = cut(paper(name), "questions")
    for problem in questions.problems:
        assert {passage.role for passage in problem.passages} <= {"question", "given", "room"}
        assert not problem.answers
    for problem in json.loads(render(questions, "json"))["problems"]:
        assert problem.keys() <= {"id", "number", "kind", "marks", "inputs", "question", "given"}


@every_kind
@pytest.mark.parametrize("view", VIEWS)
def test_every_format_prints_every_view(name, view):
    for format in (*FORMATS, "txt"):
        shown = cut(sample(name) if format in ("pdf", "docx") else paper(name), view)
        content = render(shown, format)
        assert content == render(shown, format)
        if format == "pdf":
            assert_within_margins(content)
        else:
            assert not re.search(r"\b(Text|Math|Fraction|Sym)\(|\sNone\b(?! of)|\snan\s", text_of(content, format))
    assert not re.search(r"\\[a-z]{2,}|\^\{", render(cut(paper(name), view), "txt").decode())


@every_kind
def test_the_latex_compiles(name, tmp_path):
    views = [cut(sample(name), view).sections[0] for view in ("solutions", "scheme", "questions")]
    source = render(replace(sample(name), sections=tuple(views)), "tex").decode()
    assert pdflatex(source, tmp_path).startswith(b"%PDF")


@every_kind
def test_a_page_fits_a_phone(name, phone):
    phone.set_content(render(cut(sample(name), "solutions"), "html").decode())
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360


@every_kind
def test_a_thousand_students_can_each_have_their_own_variant(name):
    pool = VariantPool(sheet_from_data({"kind": name, "random": True}).problems[0])
    assert len({pool.deal(str(student)).key for student in range(1000)}) == 1000


@every_kind
def test_every_answer_can_be_drawn_alone(name):
    for goal in kind_named(name).goals:
        spec = {"type": "exam", "id": "q", "kind": name, "random": True, "find": goal.name, "marks": 4}
        (problem,) = document(spec).problems
        assert [answer.name for answer in problem.answers] == [goal.name]


@every_kind
def test_a_check_that_was_not_asked_for_has_no_marks(name):
    steps = (step for problem in cut(paper(name), "scheme").problems for step in problem.steps)
    assert not [step for step in steps if step.marks and re.match("Check (against|at|that)", PLAIN.write(step.title))]


@every_kind
def test_a_value_has_one_mark_and_moodle_gives_the_same(name):
    for problem in cut(paper(name), "scheme").problems:
        seen = [PLAIN.write(row[0]) for table in every(Table, problem.mistakes) for row in table.rows]
        assert len(seen) == len(set(seen))
    problems = list({(problem.copy_of, repr(problem.inputs)): problem for problem in paper(name).problems}.values())
    for problem, question in zip(problems, moodle_questions(export("moodle", name, [paper(name)])), strict=True):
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


@every_kind
def test_every_mistake_changes_some_answer(name):
    """On a random draw, a teaching point, or a problem of the example library. Kinds may share a mistake."""
    unseen = {(mistake.name, mistake.done) for mistake in kind_named(name).mistakes}
    sheets = [sheet_from_data(spec_of(name)), *map(load_sheet, sorted(PROBLEMS.rglob("*.yaml")))]
    for problem in (problem for sheet in sheets for problem in sheet.problems):
        if not unseen & {(mistake.name, mistake.done) for mistake in problem.kind.mistakes}:
            continue
        pool = VariantPool(problem)
        for attempt in range(20 if problem.is_drawn and unseen else 1):
            task = problem.task(pool.deal(str(attempt)).drawn)
            unseen -= {(o.mistake.name, o.mistake.done) for o in task.outcomes(task.run()) if not o.is_hidden}
    assert not unseen


@every_kind
def test_a_mistake_is_told_as_what_was_done_and_then_the_rule(name):
    for mistake in kind_named(name).mistakes:
        assert re.fullmatch(r"(Not [a-z]|[A-Z])[a-z]*ing\b.{3,75}[^.]", mistake.done), mistake.name
        assert mistake.rule.endswith(".") != mistake.is_convention, mistake.name


@every_kind
def test_a_probability_above_1_is_known_to_be_impossible(name):
    for marked in (marked for problem in paper(name).problems for marked in problem.responses):
        if re.match(r"P(?![A-Z])", PLAIN.write(marked.response.label)) and isinstance(marked.response, Quantity):
            above_1 = [wrong for wrong in marked.wrong_answers if wrong.value.is_finite and wrong.value > 1]
            assert all(wrong.is_impossible for wrong in above_1)


@every_kind
def test_a_question_stands_alone_wherever_its_data_is_printed(name):
    said = render(cut(paper(name), "questions"), "txt").decode()
    assert not re.search(r"\b(below|above)[.,]|Definition \d|Find whether|\(up to", said)


@every_kind
def test_a_scheme_takes_about_a_quarter_of_a_page_for_ten_marks(name):
    spec = {"type": "exam", "id": "q", "kind": name, "random": True, "marks": 10, "copies": 8}
    assert len(pdf_pages(render(cut(document(spec), "scheme"), "pdf"))) <= 4


@every_kind
def test_every_input_is_described(name):
    assert all(field.description for field in kind_named(name).inputs.model_fields.values())


@every_kind
def test_moodle_and_anki_take_every_kind(name, tmp_path):
    problems = list({(problem.copy_of, repr(problem.inputs)): problem for problem in sample(name).problems}.values())
    for problem, question in zip(problems, moodle_questions(export("moodle", name, [sample(name)])), strict=True):
        assert "Final answer" in Read(question.solution).text and "Final answer" not in Read(question.text).text
        assert not re.search(r"\{[^}]*<[^}]*\}", question.text + question.solution)
        for own, blank in zip(blanks(problem), question.blanks, strict=True):
            for expected in own.expected:
                is_right, value = expected.result == "right", expected.value
                digits = problem.digits if is_right and own.form == "number" and not value.is_Integer else 17
                credit, feedback = blank.mark(PLAIN.write(own.choices[value]) if own.choices else typed(value, digits))
                assert (credit, feedback) == (100, "") if is_right else feedback
    with anki_collection(tmp_path) as collection:
        import_deck(collection, export("anki", name, [sample(name)]), tmp_path)
        solved = ["Final answer" in Read(card.answer()).text for card in cards(collection, "-tag:formula")]
        assert solved == [True] * len(problems)
        assert bool(cards(collection, "tag:formula")) == bool(kind_named(name).formulas)
