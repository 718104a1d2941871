"""Events as people type them."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from worked.errors import Refusal
from worked.topics.probability.algorithms.events import Query, read_cell, read_query

VALUES = {"w": ["books", ",", "New York", "don't", "<s>", "'s", "and"], "t": ["noun", "PRP$", "-LRB-"]}
BOOKS, NOUN = frozenset({("w", "books")}), frozenset({("t", "noun")})


@pytest.mark.parametrize(
    "typed",
    [
        "w=books | t=noun",
        "w=books|t=noun",
        "  w = books   |  t == noun ",
        "P(w=books | t=noun)",
        "Pr[W=books ∣ T=noun]",
        "w=books given t=noun",
        "w='books' | t=“noun”",
        "books | noun",
    ],
)
def test_a_condition(typed):
    assert read_query(typed, VALUES) == Query(BOOKS, NOUN)


@pytest.mark.parametrize(
    "typed", ["w=books, t=noun", "t=noun,w=books", "w=books and t=noun", "w=books & t=noun", "#(w=books; t=noun)"]
)
def test_things_together(typed):
    assert frozenset(read_cell(typed)) == BOOKS | NOUN
    assert read_query(typed, VALUES) == Query(BOOKS | NOUN)


@pytest.mark.parametrize("word", VALUES["w"])
@pytest.mark.parametrize("tag", VALUES["t"])
def test_odd_words_stay_as_typed(word, tag):
    written = '","' if word == "," else word
    assert read_cell(f"w={written}, t={tag}") == [("w", word), ("t", tag)]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "not an event"),
        ("w=", "not an event"),
        ("w=books |", "not an event"),
        ("| t=noun", "not an event"),
        ("w=books t=noun", "not an event"),
        ("w=books | t=noun | w=and", "more than one |"),
        ("w=books, w=and", "two values"),
        ("x=books", "no variable 'x'"),
        ("w=Books", "did you mean 'books'"),
        ("t=nouns", "did you mean 'noun'"),
        ("t=noun or verb", "no count has"),
        ("t!=noun", "not an event"),
        ("cats", "name its variable"),
        ("w=" + "a" * 2000, "limit"),
    ],
)
def test_what_is_unclear_is_refused(typed, said):
    with pytest.raises(Refusal) as refusal:
        read_query(typed, VALUES)
    assert said in str(refusal.value)


PIECES = ["w", "t", "=", "books", "noun", " ", ",", "|", '"', "'", "“", "”", " and ", " given ", "P(", ")", "&", "\n"]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=12).map("".join))
def test_any_text_is_read_or_refused(typed):
    with suppress(Refusal):
        pairs = read_cell(typed)
        assert pairs and all(name and value.strip() for name, value in pairs)
    with suppress(Refusal):
        query = read_query(typed, VALUES)
        assert query.outcome and all(name in VALUES for name, _ in query.both)


@given(st.lists(st.text("ab=,;&| '$\\", min_size=1).map(lambda text: " ".join(text.split())).filter(bool), min_size=1))
def test_a_quoted_value_can_hold_any_separator(values):
    pairs = [(f"v{index}", value) for index, value in enumerate(values)]
    assert read_cell(", ".join(f'{name}="{value}"' for name, value in pairs)) == pairs
