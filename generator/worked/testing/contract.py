"""What every kind promises, in every view and format."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

import pytest

from worked.document.inline import Math
from worked.document.responses import Quantity
from worked.document.sheet import View
from worked.document.views import VIEWS, cut
from worked.kit.kind import Kind
from worked.render import FORMATS, export, render
from worked.render.data import answer_data
from worked.render.dialects import PLAIN
from worked.spec.dealing.single import one_paper
from worked.spec.draws import VariantPool
from worked.spec.files import is_a_path
from worked.spec.sheets import load_sheet, sheet_from_data
from worked.testing.arithmetic import assert_true
from worked.testing.pages import assert_within_margins, every
from worked.testing.samples import paper, sample, sheet_of
from worked.topics import kind_named


class Contract:
    """pytest runs a subclass whose name starts with Test."""

    kinds: ClassVar[Sequence[str]]  # each a name, or the path of a formula spec with ranges
    examples: ClassVar[Sequence[Path]] = ()  # specs that show mistakes which no draw does

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        """A test of a `kind` is for those written in Python."""
        if "name" in metafunc.fixturenames:
            metafunc.parametrize("name", self.kinds, ids=lambda name: Path(name).name)
        if "kind" in metafunc.fixturenames:
            names = [name for name in self.kinds if not is_a_path(name)]
            metafunc.parametrize("kind", list(map(kind_named, names)), ids=names)

    def test_a_solution_has_every_section(self, name: str) -> None:
        for problem in paper(name).problems:
            roles = {passage.role for passage in problem.passages}
            assert roles >= {"question", "given", "find", "formula", "solution", "final"}
            assert all(step.title and step.blocks for step in problem.steps)

    def test_every_printed_sign_is_true(self, name: str) -> None:
        assert {maths.latex for maths in every(Math, paper(name))}
        for view in VIEWS:
            for maths in every(Math, cut(paper(name), view)):
                assert_true(maths.latex)

    def test_the_answers_are_the_same_with_and_without_steps(self, name: str) -> None:
        solved = one_paper(sheet_of(name), explains=False), paper(name)
        bare, whole = ([{a.name: answer_data(a.value) for a in own.answers} for own in one.problems] for one in solved)
        assert bare == whole

    def test_the_scheme_gives_every_mark_in_halves(self, name: str) -> None:
        for problem in cut(paper(name), "scheme").problems:
            marks = [step.marks for step in problem.steps if step.marks is not None]
            assert sum(marks) == problem.marks and len(marks) == len(problem.steps)
            assert all((2 * own).denominator == 1 for own in marks)

    @pytest.mark.parametrize("format", ["moodle", "anki"])
    def test_it_can_be_exported(self, name: str, format: str) -> None:
        assert export(format, "sample", [sample(name)])

    def test_a_question_paper_holds_no_answer(self, name: str) -> None:
        questions = cut(paper(name), "questions")
        for problem in questions.problems:
            assert {passage.role for passage in problem.passages} <= {"question", "given", "room"}
            assert not problem.answers
        for problem in json.loads(render(questions, "json"))["problems"]:
            assert problem.keys() <= {"id", "number", "kind", "marks", "inputs", "question", "given"}

    @pytest.mark.parametrize("view", VIEWS)
    def test_every_format_prints_every_view(self, name: str, view: View) -> None:
        for format in (*FORMATS, "txt"):
            shown = cut(sample(name) if format in ("pdf", "docx") else paper(name), view)
            content = render(shown, format)
            assert content == render(shown, format)
            if format == "pdf":
                assert_within_margins(content)
            elif format != "docx":
                assert not re.search(r"\b(Text|Math|Fraction|Sym)\(|\sNone\b(?! of)|\snan\s", content.decode())
        assert not re.search(r"\\[a-z]{2,}|\^\{", render(cut(paper(name), view), "txt").decode())

    def test_a_thousand_students_can_each_have_their_own_variant(self, kind: Kind[Any]) -> None:
        pool = VariantPool(sheet_from_data({"kind": kind.name, "random": True}).problems[0])
        assert len({pool.deal(str(student)).key for student in range(1000)}) == 1000

    def test_every_answer_can_be_drawn_alone(self, kind: Kind[Any]) -> None:
        for goal in kind.goals:
            spec = {"type": "exam", "id": "q", "kind": kind.name, "random": True, "find": goal.name, "marks": 4}
            (problem,) = one_paper(sheet_from_data(spec)).problems
            assert [answer.name for answer in problem.answers] == [goal.name]

    def test_a_check_that_was_not_asked_for_has_no_marks(self, name: str) -> None:
        steps = (step for problem in cut(paper(name), "scheme").problems for step in problem.steps)
        assert not [
            step for step in steps if step.marks and re.match("Check (against|at|that)", PLAIN.write(step.title))
        ]

    def test_every_mistake_changes_some_answer(self, kind: Kind[Any]) -> None:
        """On a random draw, a teaching point, or one of the examples. Kinds may share a mistake."""
        unseen = {(mistake.name, mistake.done) for mistake in kind.mistakes}
        sheets = [sheet_of(kind.name), *map(load_sheet, self.examples)]
        for problem in (problem for sheet in sheets for problem in sheet.problems):
            if not unseen & {(mistake.name, mistake.done) for mistake in problem.kind.mistakes}:
                continue
            pool = VariantPool(problem)
            for attempt in range(20 if problem.is_drawn and unseen else 1):
                task = problem.task(pool.deal(str(attempt)).drawn)
                unseen -= {(o.mistake.name, o.mistake.done) for o in task.outcomes(task.run()) if not o.is_hidden}
        assert not unseen

    def test_a_mistake_is_told_as_what_was_done_and_then_the_rule(self, kind: Kind[Any]) -> None:
        for mistake in kind.mistakes:
            assert isinstance(mistake.done, str) and isinstance(mistake.rule, str)
            assert re.fullmatch(r"(Not [a-z]|[A-Z])[a-z]*ing\b.{3,75}[^.]", mistake.done), mistake.name
            assert mistake.rule.endswith(".") != mistake.is_convention, mistake.name

    def test_a_probability_above_1_is_known_to_be_impossible(self, name: str) -> None:
        for marked in (marked for problem in paper(name).problems for marked in problem.responses):
            if re.match(r"P(?![A-Z])", PLAIN.write(marked.response.label)) and isinstance(marked.response, Quantity):
                above_1 = [wrong for wrong in marked.wrong_answers if wrong.value.is_finite and wrong.value > 1]
                assert all(wrong.is_impossible for wrong in above_1)

    def test_a_question_stands_alone_wherever_its_data_is_printed(self, name: str) -> None:
        said = render(cut(paper(name), "questions"), "txt").decode()
        assert not re.search(r"\b(below|above)[.,]|Definition \d|Find whether|\(up to", said)

    def test_every_input_is_described(self, kind: Kind[Any]) -> None:
        assert all(field.description for field in kind.inputs.model_fields.values())
