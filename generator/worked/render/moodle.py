"""A Moodle XML question bank: a category for each problem, with its variants inside."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from pathlib import Path, PurePosixPath
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from markupsafe import Markup

from worked.document.blanks import blanks, is_all_marked
from worked.document.inline import NO_TEXT, Text
from worked.document.problem import Problem
from worked.document.sheet import Document
from worked.errors import Refusal
from worked.maths.numbers import INFINITE, UNDEFINED
from worked.render.cloze import CODES, cloze
from worked.render.embedded import Fragment, fragment, printable, template
from worked.render.inline_styles import with_styles
from worked.render.variants import BankItem, gathered

_LONGEST_NAME = 200


def export(name: str, documents: Iterable[Document], templates: Path | None = None) -> bytes:
    bank, writer = gathered(documents), _Writer(templates, template("blocks.css", templates))
    quiz = Element("quiz")
    for problem_id, variants in bank.problems.items():
        path = filter(None, [bank.course, *PurePosixPath(name).parts, problem_id])
        category = SubElement(SubElement(quiz, "question", type="category"), "category")
        SubElement(category, "text").text = "/".join(["$course$", "top", *map(_category_name, path)])
        for number, variant in enumerate(variants, 1):
            title = _name(variant.problem.title or problem_id)
            # Moodle lists questions by name, so the numbers are all of one length.
            suffix = f" ({number:0{len(str(len(variants)))}})" if len(variants) > 1 else ""
            quiz.append(writer.question(title + suffix, variant))
    indent(quiz)
    content: bytes = tostring(quiz, encoding="UTF-8", xml_declaration=True)
    return content + b"\n"


def _name(text: str) -> str:
    """Moodle strips from a name whatever looks like a tag."""
    return escape(printable(text), quote=False)[:_LONGEST_NAME]


def _category_name(text: str) -> str:
    """A slash is doubled and kept off the ends, and a category called `top` would be skipped."""
    name = "Top" if text == "top" else _name(text).replace("/", "//")
    return f" {name} " if name.strip("/") != name else name


@dataclass(frozen=True)
class _Writer:
    templates: Path | None
    styles: str

    def html(self, name: str, /, **context: Any) -> Fragment:
        html, pictures = fragment(name, self.templates, "@@PLUGINFILE@@/", **context)
        return Fragment(with_styles(html, self.styles), pictures)

    def line(self, text: Text) -> str:
        return self.html("line.html", text=text).html

    def question(self, name: str, variant: BankItem) -> Element:
        problem = variant.problem
        filled = [] if problem.options else blanks(problem)
        question = Element("question", type="multichoice" if problem.options else "cloze" if filled else "essay")
        SubElement(SubElement(question, "name"), "text").text = name
        asked = self.html(
            "moodle_question.html",
            passages=[passage for passage in variant.passages("questions") if passage.role != "options"],
            blanks=[(blank.label, blank.form, Markup(cloze(blank, problem.digits, self.line))) for blank in filled],
            digits=problem.digits,
            undefined_code=CODES[UNDEFINED],
            infinite_code=CODES[INFINITE],
            is_all_marked=is_all_marked(problem),
        )
        _add(question, "questiontext", asked)
        _add(question, "generalfeedback", self.html("passages.html", passages=variant.passages("solutions")))
        if tags := variant.tags:
            listed = SubElement(question, "tags")
            for tag in tags:
                SubElement(SubElement(listed, "tag"), "text").text = _name(tag)[:50]
        if problem.options:
            self.add_options(question, problem)
        elif not filled:
            # A tree or a chart is easier to hand in as a photograph than to type.
            _set(question, defaultgrade=_grade(problem), responseformat="editor", responserequired="0", attachments="1")
            _add(question, "graderinfo", self.html("passages.html", passages=variant.passages("scheme")))
        return question

    def add_options(self, question: Element, problem: Problem) -> None:
        # The solution names the options by letter, so Moodle must keep their order.
        right, wrong = len(problem.right_options), len(problem.options) - len(problem.right_options)
        single = "true" if right == 1 else "false"
        _set(question, defaultgrade=_grade(problem), single=single, shuffleanswers="false", answernumbering="abc")
        (blank,) = blanks(problem)
        feedback = {expected.value: expected.feedback for expected in blank.expected}
        for index, option in enumerate(blank.choices):
            answer = _add(question, "answer", Fragment(self.line(option), {}))
            # Ticking every option earns nothing.
            share = (
                _share(right) if index in problem.right_options else f"-{_share(min(wrong, 10))}" if right > 1 else "0"
            )
            answer.set("fraction", share)
            _add(answer, "feedback", Fragment(self.line(feedback.get(index, NO_TEXT)), {}))


def _share(count: int) -> str:
    """Moodle takes only the percentages on its list, which has each share down to a tenth."""
    if count > 10:
        raise Refusal("Moodle cannot share a question's marks among more than 10 right options; split the question")
    return f"{100 / count:.7g}"


def _grade(problem: Problem) -> str:
    return f"{float(problem.marks):g}"


def _set(question: Element, **settings: str) -> None:
    for tag, value in settings.items():
        SubElement(question, tag).text = value


def _add(parent: Element, tag: str, content: Fragment) -> Element:
    element = SubElement(parent, tag, format="html")
    SubElement(element, "text").text = content.html
    for name, picture in content.pictures.items():
        SubElement(element, "file", name=name, path="/", encoding="base64").text = b64encode(picture).decode()
    return element
