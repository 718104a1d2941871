"""An Anki deck: a card for each variant of each problem, and one for each formula."""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from hashlib import sha256
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import genanki

from worked.document.blocks import Equation
from worked.document.inline import Math, plain
from worked.document.problem import Passage, Problem
from worked.document.sheet import Document
from worked.kit.wording import formulas
from worked.maths.expressions import Formula
from worked.render.embedded import fragment, printable, template
from worked.render.variants import Bank, gathered

# Anki updates a note only if its type has the same id and fields as before. Never change these.
_NOTE_TYPE = 1_740_512_983
_FIELDS = ("Topic", "Front", "Back")
_CARD = {
    "name": "Card",
    "qfmt": '<p class="topic">{{Topic}}</p>{{Front}}',
    "afmt": '{{FrontSide}}<hr id="answer">{{Back}}',
}


class _Card(NamedTuple):
    identity: tuple[str, ...]  # holds no number or wording, which a correction would change
    topic: str
    front: list[Passage]
    back: list[Passage]
    tags: list[str]


def export(name: str, documents: Iterable[Document], templates: Path | None = None) -> bytes:
    bank = gathered(documents)
    styles = "\n".join(template(sheet, templates) for sheet in ("blocks.css", "anki.css"))
    model = genanki.Model(_NOTE_TYPE, "Worked example", [{"name": field} for field in _FIELDS], [dict(_CARD)], styles)
    deck_id = int(_digest(bank.course, name)[:12], 16)
    deck = genanki.Deck(deck_id, printable("::".join(filter(None, [bank.course, bank.title]))))
    pictures: dict[str, bytes] = {}
    for place, card in enumerate([*_formula_cards(bank), *_problem_cards(bank, name)]):
        sides = [fragment("passages.html", templates, passages=side) for side in (card.front, card.back)]
        fields = [fragment("line.html", templates, text=plain(card.topic)).html, *(side.html for side in sides)]
        deck.add_note(genanki.Note(model, fields, tags=card.tags, guid=_digest(*card.identity)[:20], due=place))
        for side in sides:
            pictures |= side.pictures
    return _package(deck, pictures)


def _digest(*names: str) -> str:
    return sha256(json.dumps(names).encode()).hexdigest()


def _problem_cards(bank: Bank, sheet: str) -> Iterator[_Card]:
    for variants in bank.problems.values():
        for variant in variants:
            problem, solution = variant.problem, variant.passages("solutions")
            kind = "calculation" if problem.kind == "formula" else problem.kind  # formulas' own cards have that tag
            yield _Card(
                ("problem", bank.course, sheet, problem.id, variant.holder),
                problem.title or problem.kind_title,
                variant.passages("questions"),
                # On a card the answer is checked first, and the working is read if it was missed.
                sorted(solution, key=lambda passage: passage.role != "final"),
                [kind, *map(printable, variant.tags)],
            )


def _formula_cards(bank: Bank) -> Iterator[_Card]:
    """These are the same in every deck, so Anki keeps one of each."""
    kinds = {variants[0].problem.kind: variants[0].problem for variants in bank.problems.values()}
    for problem in kinds.values():
        for (left, when), alike in _by_left_side(problem).items():
            asked = Math.of(rf"{left} = {{?}}" + (rf" \quad ({when})" if when else ""))
            yield _Card(
                ("formula", problem.kind, left, when),
                problem.kind_title,
                [Passage("formula", "Give the formula" + ("s" if len(alike) > 1 else ""), (Equation(asked),))],
                [Passage("final", "", tuple(map(formulas, alike)))],
                [problem.kind, "formula"],
            )


def _by_left_side(problem: Problem) -> dict[tuple[str, str], list[Formula]]:
    """Formulas that would have the same front share a card."""
    grouped: dict[tuple[str, str], list[Formula]] = {}
    for formula in problem.kind_formulas:
        grouped.setdefault((formula.left.latex, formula.when), []).append(formula)
    return grouped


def _package(deck: Any, pictures: Mapping[str, bytes]) -> bytes:
    """Packed in memory: genanki's own writer leaves a copy of the solutions in the temporary folder."""
    now = time.time()  # Anki skips a correction that is no newer than the note it has
    content = BytesIO()
    with closing(sqlite3.connect(":memory:")) as collection, ZipFile(content, "w", ZIP_DEFLATED) as package:
        genanki.Package(deck).write_to_db(collection.cursor(), now, count(int(now * 1000)))
        collection.commit()
        package.writestr("collection.anki2", collection.serialize())
        package.writestr("media", json.dumps(dict(enumerate(pictures))))
        for number, picture in enumerate(pictures.values()):
            package.writestr(str(number), picture)
    return content.getvalue()
