"""What the study site holds, in the order it is taught."""

import re
from collections.abc import Iterable, Sequence
from math import inf
from pathlib import PurePosixPath

from worked.batch.build import Sheets
from worked.kit.wording import formulas
from worked.render.site.contents import Method, Page
from worked.spec.ideas import idea_of
from worked.spec.papers import title_of, topic_of
from worked.spec.sheets import Sheet
from worked.topics import KINDS, kind_named

MIXED = "Mixed topics"
_ORDER = {name: place for place, name in enumerate(KINDS)}


def site_title(sheets: Iterable[Sheet]) -> str:
    courses = {sheet.head.course for sheet in sheets} - {""}
    return courses.pop() if len(courses) == 1 else "Worked examples"


def pages_of(sheets: Sheets) -> list[Page]:
    """Topic by topic, each with its study pages and then its practice sheets."""
    pages = [
        Page(name, title_of(sheet), topic_of(sheet) or MIXED, sheet.head.type == "practice")
        for name, sheet in sorted(sheets.items(), key=lambda item: _teaching_order(*item))
    ]
    topics = {topic: rank for rank, topic in enumerate(dict.fromkeys(page.topic for page in pages))}
    return sorted(pages, key=lambda page: (page.topic == MIXED, topics[page.topic]))


def _teaching_order(name: PurePosixPath, sheet: Sheet) -> tuple[bool, float, int, str]:
    latest_kind = max((_ORDER.get(problem.kind.name, len(KINDS)) for problem in sheet.problems), default=len(KINDS))
    by_number = re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(name).casefold())  # week2 before week10
    return sheet.head.type == "practice", sheet.head.position or inf, latest_kind, by_number


def methods_of(pages: Sequence[Page], sheets: Sheets) -> list[Method]:
    """The kinds that these pages use, in the order that a reader meets them. No formula is listed twice."""
    users: dict[str, list[Page]] = {}
    for page in pages:
        for name in dict.fromkeys(p.kind.name for p in sheets[page.name].problems if p.kind.formulas):
            users.setdefault(name, []).append(page)
    methods: list[Method] = []
    for name, used_by in users.items():
        kind, listed = kind_named(name), {formula for method in methods for formula in method.formulas}
        if new := tuple(formula for formula in map(formulas, kind.formulas) if formula not in listed):
            methods.append(Method(name, kind.title, kind.topic, new, idea_of(kind), tuple(used_by)))
    return methods
