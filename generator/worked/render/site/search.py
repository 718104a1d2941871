"""What search looks through. It holds no working and no answers, so a result spoils nothing."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from worked.document.blocks import Block, Heading, Items, Paragraph, Table, Verbatim
from worked.document.inline import Text
from worked.document.sheet import Document
from worked.render.dialects import PLAIN
from worked.render.site.contents import Method, Page

_MOST_CHARACTERS = 5000


class Record(NamedTuple):
    url: str
    title: str
    place: str
    text: str  # a result quotes from it
    keywords: str  # found, but not shown


def page_records(page: Page, document: Document, other_names: Mapping[str, str]) -> list[Record]:
    """The page, and each problem on it. `other_names` leads from `cky` to the kind `cyk`."""
    kinds = sorted({problem.kind for problem in document.problems})
    names = [*kinds, *(name for name, kind in other_names.items() if kind in kinds)]
    intros = [*document.intro, *(block for section in document.sections for block in section.intro)]
    records = [Record(page.url, page.title, page.topic, _prose(intros), " ".join(names))]
    for problem in document.standing_alone:
        title = ": ".join(filter(None, [document.label(problem), problem.title]))
        titles = (Heading(step.title) for step in problem.steps if step.lines)
        words = _prose([*problem.formula, *titles, *problem.note]).split()
        asked = _prose([*problem.question, *problem.given])
        keywords = " ".join(dict.fromkeys([problem.kind, *words]))
        records.append(Record(f"{page.url}#{problem.anchor}", title, page.title, asked, keywords))
    return records


def method_record(method: Method) -> Record:
    return Record(f"formulas.html#{method.name}", method.title, "Formula sheet", "", _prose(method.idea))


def search_script(records: Iterable[Record]) -> str:
    """A script and not JSON, since a page opened from a file may not fetch."""
    listed = ",\n".join(json.dumps(record._asdict(), ensure_ascii=False) for record in records)
    return f"window.searchRecords = [\n{listed}\n];\n"


def _prose(blocks: Iterable[Block]) -> str:
    return " ".join(" ".join(map(PLAIN.write, _texts(blocks))).split())[:_MOST_CHARACTERS]


def _texts(blocks: Iterable[Block]) -> Iterator[Text | str]:
    for block in blocks:
        match block:
            case Paragraph(text) | Heading(text):
                yield text
            case Items(items):
                yield from _texts(inner for item in items for inner in item)
            case Verbatim(lines):
                yield from lines
            case Table(head, rows):
                yield from (text for row in (head, *rows) for text in row)
