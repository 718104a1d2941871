"""The site's pages and shared assets, from templates/site."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from worked.bundled import TEMPLATES
from worked.document.blanks import blanks
from worked.document.blocks import Block, Equation, Heading
from worked.document.inline import plain
from worked.document.sheet import Document, Section
from worked.document.views import cut
from worked.kit.wording import side_by_side
from worked.render import render
from worked.render.site.bounds import bounds
from worked.render.site.contents import Card, Method, Page, topic_id
from worked.render.site.playback import playback
from worked.render.site.search import Record, method_record, search_script
from worked.render.templating import environment, filled

Files = Iterator[tuple[PurePosixPath, bytes]]
T = TypeVar("T")


@dataclass(frozen=True)
class Site:
    title: str
    templates: Path | None = None

    def page(self, page: Page, document: Document, previous: Page | None, following: Page | None) -> Files:
        neighbours = {"previous": previous, "following": following}
        solutions = cut(document, "solutions")
        yield page.file, self._filled("lesson.html", root=page.root, document=solutions, page=page, **neighbours)
        for view, name in page.pdfs.items():
            yield page.name / name, render(cut(document, view), "pdf", self.templates)

    def index(self, cards: Sequence[Card]) -> Files:
        topics = _by_topic((card.page.topic, card) for card in cards)
        yield PurePosixPath("index.html"), self._filled("index.html", document=Document(self.title, ()), topics=topics)

    def formula_sheet(self, methods: Sequence[Method]) -> Files:
        topics = _by_topic((method.topic, method) for method in methods)
        sections = tuple(Section((), topic, tuple(_in_print(own))) for topic, own in topics.items())
        document = Document("Formula sheet", sections, course=self.title)
        yield PurePosixPath("formulas.html"), self._filled("formulas.html", document=document, topics=topics)
        yield PurePosixPath("formulas.pdf"), render(document, "pdf", self.templates)

    def assets(self, records: Iterable[Record], methods: Iterable[Method]) -> Files:
        folder = PurePosixPath("assets")
        yield folder / "site.css", self._filled("site.css")
        yield folder / "site.js", self._filled("site.js")
        yield folder / "search.js", search_script([*records, *map(method_record, methods)]).encode()
        for font in (TEMPLATES / "html" / "fonts").iterdir():
            yield folder / font.name, font.read_bytes()

    def _filled(self, name: str, root: str = "", **context: Any) -> bytes:
        jinja = environment("html", self.templates, first="site")
        jinja.filters |= {"blanks": blanks, "bounds": bounds, "playback": playback, "topic_id": topic_id}
        return filled(jinja, name, site=self, root=root, **context).encode()


def _in_print(methods: Iterable[Method]) -> Iterator[Block]:
    for method in methods:
        yield Heading(plain(method.title))
        yield Equation(side_by_side(formula.math for formula in method.formulas))


def _by_topic(listed: Iterable[tuple[str, T]]) -> dict[str, list[T]]:
    topics = defaultdict(list)
    for topic, item in listed:
        topics[topic].append(item)
    return dict(topics)
