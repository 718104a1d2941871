"""Text, events and n-grams as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from worked.errors import Refusal
from worked.topics.ngrams.algorithms.corpus import Event, Tokeniser, events_of, padded, typed_sentences


def read(text, **settings):
    return [" ".join(words) for words in Tokeniser(**settings).sentences(typed_sentences(text))]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("I am Sam\n\n  Sam\tI am\r\n", ["I am Sam", "Sam I am"]),
        ("<s> I am Sam </s>\n<s>Sam I am</s>", ["I am Sam", "Sam I am"]),
        ("<S><S> I am Sam <\\s> <s> Sam I am </S>", ["I am Sam", "Sam I am"]),
        ("I am Sam. Am I? “Yes!” Sam", ["I am Sam", "Am I", "Yes", "Sam"]),
        ("I am Sam . Sam I am .", ["I am Sam .", "Sam I am ."]),
        ("Dr. Who left the U.S. today. He paid 3.5", ["Dr Who left the U.S today", "He paid 3.5"]),
        ("I am. Sam\nSam I am", ["I am Sam", "Sam I am"]),
        ("<s> I am. Sam </s> <s> Sam </s>", ["I am Sam", "Sam"]),
        ("राम आया। सीता गई।", ["राम आया", "सीता गई"]),
        ("isn't well-known PRP$ 50% f(x), (aside) he 's <unk>", ["isn't well-known PRP$ 50% f(x) aside he 's <UNK>"]),
        ("< s > I am </ s >\n⟨s⟩ Sam ⟨/s⟩\n<BOS> am <EOS>\n&lt;s&gt; I &lt;/s&gt;", ["I am", "Sam", "am", "I"]),
        ("1. I am\n2) Sam\n(3) am\nS4: <s> I </s>", ["I am", "Sam", "am", "I"]),
        ("• I am\n• Sam", ["I am", "Sam"]),
        ("1. FC won\n3. place", ["1 FC won", "3 place"]),
        ("1 2 3\n2 3 4\n[s] [e]", ["1 2 3", "2 3 4", "s e"]),
        ("<s> I am </s> <s> Sam\nI am </s>", ["I am", "Sam I am"]),
        ("“<s> I am </s>”, <s> Sam . </s>.", ["I am", "Sam ."]),
        ("don’t don't", ["don't don't"]),
        ("\ufeffcafe\u0301 caf\u00e9", ["caf\u00e9 caf\u00e9"]),
    ],
)
def test_a_text_is_cut_into_sentences_and_words(text, sentences):
    assert read(text) == sentences


def test_marks_can_be_kept_and_capitals_folded():
    assert read('"Well," Sam said...\n<UNK>!', keeps_marks=True, lowercase=True) == [
        '" well , " sam said ...',
        "<UNK> !",
    ]


@pytest.mark.parametrize(
    "typed",
    [
        *("Sam | I am", "Sam|I am", "P(Sam|I,am)", "p( Sam | I, am )", "Pr(Sam ∣ I am)", "Sam given I am"),
        *("P(Sam|I am) = ?", "P[Sam|I am]", "P_Laplace(Sam|I am)", "P*(Sam|I am).", "S(Sam|I am)"),
    ],
)
def test_an_event_is_read_however_it_is_written(typed):
    assert Tokeniser().event(typed) == Event(("I", "am"), "Sam")


@pytest.mark.parametrize(
    ("typed", "gram"),
    [("c(I, am)", ("I", "am")), ("am | I", ("I", "am")), ("<s>I", ("<s>", "I")), ("1,000 , a", ("1,000", ",", "a"))],
)
def test_an_ngram_is_read_however_it_is_written(typed, gram):
    assert Tokeniser().gram(typed) == gram


@pytest.mark.parametrize(
    ("typed", "remedy"),
    [("I am", "'am | I'"), ("a | b | c", "a bar"), ("a |", "a bar"), ("", "a bar"), ("P(Sam|I", "quotes")],
)
def test_an_unclear_event_is_refused(typed, remedy):
    with pytest.raises(Refusal) as refusal:
        Tokeniser().event(typed)
    assert remedy in str(refusal.value)


@pytest.mark.parametrize(
    ("markers", "events"),
    [
        ("both", ["a | <s> <s>", "b | <s> a", "</s> | a b"]),
        ("start", ["a | <s> <s>", "b | <s> a"]),
        ("none", ["a", "b | a"]),
    ],
)
def test_padding_decides_the_factors(markers, events):
    assert list(map(str, events_of(padded(("a", "b"), 3, markers), 3))) == events


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="5,000,000 tokens"):
        typed_sentences("a " * 5_000_001)
    assert typed_sentences("ab " * 5_000_000)


PIECES = st.sampled_from(["<s>", "</s>", "a", "B", " ", "\n", ".", ",", "'", '"', "(", ")", "|", "P(", "।", "\u200b"])
TEXTS = st.one_of(st.text(max_size=20), st.lists(PIECES, max_size=14).map("".join))


@given(TEXTS, st.booleans())
def test_any_text_gives_words_without_space_or_markers(text, keeps_marks):
    for words in Tokeniser(keeps_marks=keeps_marks).sentences(typed_sentences(text)):
        assert words
        assert all(word.split() == [word] and word not in ("<s>", "</s>") for word in words)


@given(TEXTS)
def test_any_event_is_read_or_refused_with_a_remedy(text):
    try:
        assert all(Tokeniser().event(text).gram)
    except Refusal as refusal:
        assert ";" in str(refusal)
