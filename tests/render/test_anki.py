import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import pytest

from support.exports import Read, anki_collection, cards, import_deck
from support.specs import document, worked
from worked.render import export

SEEN = {"kind": "adjusted-count", "N": 20, "V": 5, "c": 10}
PARSE = {"kind": "cyk", "grammar": "S -> NP VP\nNP -> Mary\nVP -> sleeps", "sentence": "Mary sleeps"}


@pytest.fixture
def collection(tmp_path):
    with anki_collection(tmp_path) as opened:
        yield opened


def deck(*problems, name="sheet", **head):
    return export("anki", name, [document({"problems": list(problems), **head})])


def test_a_card_asks_on_its_front_and_solves_on_its_back(collection, tmp_path):
    import_deck(collection, deck(SEEN, course="NLP", title="Week 1"), tmp_path)
    (card,) = cards(collection, "-tag:formula")
    assert collection.decks.name(card.did) == "NLP::Week 1"
    assert "N = 20" in Read(card.question()).formulas and "8.8" not in card.question()
    back = Read(card.answer())
    assert back.text.index("Final answer") < back.text.index("Adjust the count")
    assert any("8.8" in formula for formula in back.formulas)


def test_a_formula_has_one_card_however_many_decks_teach_it(collection, tmp_path):
    import_deck(collection, deck(SEEN, {**SEEN, "c": 3}), tmp_path)
    import_deck(collection, deck(SEEN, name="another"), tmp_path)
    assert len(cards(collection, "-tag:formula")) == 3
    (card,) = [card for card in cards(collection, "tag:formula") if r"\displaystyle d = {?}" in card.question()]
    assert r"\frac{c^*}{c}" in card.answer() and r"\frac" not in card.question()


def test_a_tree_arrives_with_the_deck(collection, tmp_path):
    import_deck(collection, deck(PARSE), tmp_path)
    (card,) = cards(collection, "-tag:formula")
    (image,) = [attributes for tag, attributes in Read(card.answer()).tags if tag == "img"]
    assert ">sleeps</text>" in (Path(collection.media.dir()) / image["src"]).read_text()


def test_a_corrected_deck_updates_its_cards_and_keeps_their_history(collection, tmp_path):
    with patch("time.time", return_value=time.time() - 60):
        first = deck({**SEEN, "id": "rare"}, title="Week 1")
    import_deck(collection, first, tmp_path)
    (card,) = cards(collection, "-tag:formula")
    card.start_timer()
    collection.sched.answerCard(card, 4)
    card.load()
    count = collection.card_count()

    added = {**SEEN, "id": "added", "c": 1}
    log = import_deck(collection, deck(added, {**SEEN, "id": "rare", "c": 5}, title="Week one"), tmp_path)
    corrected = collection.get_card(card.id)
    assert (len(log.new), len(log.conflicting), collection.card_count()) == (1, 0, count + 1)
    assert "4.8" in corrected.answer() and "8.8" not in corrected.answer()
    assert (corrected.reps, corrected.ivl, corrected.due) == (1, card.ivl, card.due) and card.ivl > 0
    assert len(collection.get_review_logs(card.id)) == 1
    assert [model.name for model in collection.models.all_names_and_ids() if "Worked" in model.name] == [
        "Worked example"
    ]


def test_a_class_gives_each_variant_once_and_no_name(collection, folder):
    (folder / "quiz.yaml").write_text("""
type: practice
problems:
  - {kind: adjusted-count, random: true, copies: 2}
  - {kind: adjusted-count, N: 20, V: 5, c: 10}
""")
    for size in (3, 4):  # a student who joins adds cards, and disturbs none
        (folder / "class.csv").write_text("id,name\n" + "".join(f"roll77{n},Zebedee {n}\n" for n in range(size)))
        worked("build", "quiz.yaml", "--roster", "class.csv", "-f", "anki")
        import_deck(collection, (folder / "out/quiz/anki.apkg").read_bytes(), folder)
        assert len({card.question() for card in cards(collection, "-tag:formula")}) == 2 * size + 1
        assert len(cards(collection, "-tag:formula")) == 2 * size + 1
    held = str(collection.db.all("select guid, flds, tags from notes")) + str(collection.decks.all())
    assert "Zebedee" not in held and "roll77" not in held


def test_no_copy_of_the_solutions_is_left_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert deck(SEEN).startswith(b"PK")
    assert not list(tmp_path.iterdir())
