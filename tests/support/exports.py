"""Exports as their readers take them: a model of Moodle's importer and grader, and Anki itself."""

import re
from contextlib import closing, contextmanager
from dataclasses import dataclass
from html import unescape
from html.parser import HTMLParser
from xml.etree import ElementTree

from support.specs import document
from worked.render import export

# As in Moodle's question/type/multianswer/questiontype.php: a blank runs to the first brace that is not escaped.
_BLANK = re.compile(r"\{(\d*):(NUMERICAL|NM|MULTICHOICE|MC|SHORTANSWER|SA|MW):(.+?)(?<!\\)\}", re.DOTALL)
_ALTERNATIVE = re.compile(r"(=|%-?\d+%)?(.+?)(?:(?<!\\)#(.*))?", re.DOTALL)
_NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_SLACK = 1e-14  # what question/type/numerical/question.php adds to every tolerance


@dataclass
class Blank:
    weight: int
    type: str
    alternatives: list  # (credit in per cent, answer, feedback)

    def mark(self, typed):
        """The credit and the feedback of the first alternative that matches."""
        for credit, answer, feedback in self.alternatives:
            if self.type == "NUMERICAL":
                centre, tolerance = map(float, answer.split(":"))
                number = re.fullmatch(_NUMBER, typed)
                if number and abs(float(typed) - centre) <= tolerance + _SLACK * max(1, abs(centre)):
                    return credit, feedback
            elif re.fullmatch(
                ".*".join(re.escape(p.replace(r"\*", "*")) for p in re.split(r"(?<!\\)\*", answer)), typed, re.I
            ):
                return credit, feedback
        return 0, ""


def _decoded(text):
    return unescape(text or "").replace(r"\}", "}").replace(r"\#", "#")


def blanks_in(text):
    blanks = []
    for weight, type, body in _BLANK.findall(text):
        alternatives = []
        for alternative in re.split(r"(?<!\\)~", body):
            credit, answer, feedback = _ALTERNATIVE.fullmatch(alternative).groups()
            assert type != "NUMERICAL" or re.fullmatch(f"{_NUMBER}:{_NUMBER}", answer)
            per_cent = 100 if credit == "=" else int((credit or "0").strip("%"))
            alternatives.append((per_cent, _decoded(answer), _decoded(feedback)))
        assert any(credit == 100 for credit, *_ in alternatives)
        blanks.append(Blank(int(weight or 1), type, alternatives))
    return blanks


@dataclass
class Question:
    category: list
    xml: ElementTree.Element

    def __post_init__(self):
        self.type, self.name = self.xml.get("type"), self.xml.findtext("name/text")
        self.solution, source = self.xml.findtext("generalfeedback/text"), self.xml.findtext("questiontext/text")
        self.blanks = blanks_in(source) if self.type == "cloze" else []
        assert self.blanks or self.type != "cloze"
        self.text = _BLANK.sub("<input>", source) if self.blanks else source


def moodle_questions(content):
    questions, category = [], None
    for element in ElementTree.fromstring(content):
        if element.get("type") == "category":
            names = re.split("(?<!/)/(?!/)", element.findtext("category/text"))
            category = [name.replace("//", "/").strip() for name in names]
        else:
            questions.append(Question(category, element))
    return questions


def bank(spec):
    return moodle_questions(export("moodle", "sheet", [document(spec)]))


@contextmanager
def anki_collection(folder):
    from anki.collection import Collection

    with closing(Collection(str(folder / "collection.anki2"))) as collection:
        yield collection


def import_deck(collection, content, folder):
    """Anki's log of the notes that were new, updated and so on."""
    from anki.collection import ImportAnkiPackageRequest

    (folder / "deck.apkg").write_bytes(content)
    return collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(folder / "deck.apkg"))).log


def cards(collection, search=""):
    return [collection.get_card(card) for card in sorted(collection.find_cards(search))]


class Read(HTMLParser):
    """HTML as a browser with MathJax reads it: its tags, its formulas, and the text outside them."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.formulas, self.text = [], [], ""
        self.feed(re.sub("(?s)^<style>.*?</style>", "", html))
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        pieces = re.split(r"(?s)\\\((.*?)\\\)", data)
        assert not any(re.search(r"\\[([]|\$\$|\\begin", words) for words in pieces[::2]), data
        self.formulas += pieces[1::2]
        self.text += "".join(pieces[::2])
