"""The papers on which a kind is tested."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from worked.document.sheet import Document
from worked.spec.dealing.single import one_paper
from worked.spec.files import is_a_path
from worked.spec.ideas import idea_of
from worked.spec.sheets import Sheet, sheet_from_data
from worked.topics import kind_named

DRAWS = 12


def sheet_of(name: str) -> Sheet:
    """The starter example, many random draws, and a draw for each teaching point."""
    problems: list[dict[str, Any]] = [{"id": "example"}, {"id": "drawn", "random": True, "copies": DRAWS}]
    if not is_a_path(name):
        kind = kind_named(name)
        problems[0] |= yaml.load(kind.example, yaml.BaseLoader)
        problems += ({"id": point, "random": True, "showing": point} for point in kind.showing)
    spec = {"type": "exam", "defaults": {"kind": name, "marks": "4.5"}, "problems": problems}
    return sheet_from_data(spec, "spec.yaml", allowed=[Path(name).parent])


@cache
def paper(name: str) -> Document:
    return one_paper(sheet_of(name))


@cache
def sample(name: str) -> Document:
    """The paper with fewer of its random draws, for the formats that are slow to make."""
    (section,) = paper(name).sections
    kept = section.questions[:3] + section.questions[1 + DRAWS :]
    idea = idea_of(sheet_of(name).problems[0].kind)
    return replace(paper(name), sections=(replace(section, questions=kept),), intro=idea)
