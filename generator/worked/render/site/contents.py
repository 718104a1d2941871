"""The site's table of contents, and where each page lies."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import quote

from worked.document.blocks import Blocks, Equation
from worked.document.sheet import Document, View

_MOST_SUBJECTS = 6


@dataclass(frozen=True)
class Page:
    """A sheet's place in the site. `name` is its folder."""

    name: PurePosixPath
    title: str
    topic: str
    is_practice: bool

    @property
    def file(self) -> PurePosixPath:
        return self.name / "index.html"

    @property
    def url(self) -> str:
        return quote(str(self.file))

    @property
    def root(self) -> str:
        """The way up to the top of the site. Every link is relative, so the site works from any path."""
        return "../" * len(self.name.parts)

    @property
    def pdfs(self) -> dict[View, str]:
        """Named after the sheet, so that downloads do not overwrite each other."""
        views: Sequence[View] = ("questions", "solutions") if self.is_practice else ("solutions",)
        return {view: f"{self.name.name}-{view}.pdf" for view in views}


@dataclass(frozen=True)
class Card:
    """A page as the index lists it."""

    page: Page
    problems: int
    subjects: tuple[str, ...]

    @classmethod
    def of(cls, page: Page, document: Document) -> "Card":
        titles = (problem.title or problem.kind_title for problem in document.problems)
        subjects = [title for title in dict.fromkeys(titles) if title != page.title]
        more = ["…"] if len(subjects) > _MOST_SUBJECTS else []
        return cls(page, len(document.problems), (*subjects[:_MOST_SUBJECTS], *more))


@dataclass(frozen=True)
class Method:
    """One kind of problem on the formula sheet, with the pages that use it."""

    name: str
    title: str
    topic: str
    formulas: tuple[Equation, ...]
    idea: Blocks
    pages: tuple[Page, ...]


def topic_id(topic: str) -> str:
    return "topic-" + topic.replace("-", "--").replace(" ", "-")
