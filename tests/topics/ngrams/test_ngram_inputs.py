"""What the n-gram kinds refuse, and what they warn of."""

import pytest

from support.specs import answers, document, refusal

ONE = "kind: ngram-probability\n"
CORPUS = ONE + "corpus: [a b, b a]\n"
TABLE = ONE + "counts: {a: 5, b: 3, a b: 2}\nevents: [b | a]\n"


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        (ONE + "events: [a]", ["one of corpus"]),
        (CORPUS + "counts: {a: 1}\nevents: [a]", [":3:", "just one"]),
        (ONE + "corpus: <s> </s>\nevents: [a]", [":2:", "no words"]),
        (CORPUS + "events:\n- a | b\n- a b\n- <s> | a", [":5:", "'b | a'"]),
        (CORPUS + "events: [<s> | a]", ["never predicted"]),
        (CORPUS + "markers: none\nevents: [a | <s>]", ["markers: both"]),
        (CORPUS + "order: 7\nevents: [a]", [":3:", "limit of 6"]),
        (CORPUS + "k: 0.5\nevents: [a]", [":3:", "add-k"]),
        (CORPUS + "V: 9\nevents: [a]", [":3:", "add-one"]),
        (CORPUS + "smoothing: add-k\nevents: [a]", [":3:", "needs k"]),
        (CORPUS + "smoothing: kneser-nay\nevents: [a]", ["kneser-ney"]),
        (CORPUS + "smoothing: katz\ndiscount: 1.5\nevents: [a]", [":4:", "0 to 1"]),
        (CORPUS + "smoothing: add-one\nevents: [zebra | a]", [":4:", "zebra", "<UNK>", "state V"]),
        (CORPUS + "smoothing: add-one\nevents: [A | b]", ["lowercase: true"]),
        (CORPUS + "smoothing: interpolation\nweights: {unigram: 0.5, bigram: 0.6}\nevents: [a]", [":4:", "1.1"]),
        (CORPUS + "smoothing: interpolation\nweights: [0.3, 0.7]\nevents: [a]", ["name them"]),
        (CORPUS + "smoothing: interpolation\nweights: {1: 0.2, 2: 0.3, 3: 0.5}\nevents: [a]", ["order: 3"]),
        (CORPUS + "smoothing: interpolation\nweights: {unigram: 2, bigram: 0}\nevents: [a]", [":4:", "0 to 1"]),
        (TABLE + "smoothing: add-one", ["state V"]),
        (TABLE + "smoothing: witten-bell", [":2:", "add up to 2, not 5"]),
        (TABLE + "order: 3", ["no trigrams"]),
        (TABLE + "total: 7", ["8 tokens"]),
        (ONE + "counts: {a b: 2}\nevents: [b | a]", ["history 'a'"]),
        (ONE + "counts:\n  a: 1\n  a b: 2\nevents: [b | a]", [":4:", "cannot occur 2 times"]),
        (ONE + "counts: {a b: 2, b | a: 2}\nevents: [b | a]", ["same n-gram"]),
        (ONE + "probabilities: {b | a: 0.5}\nevents: [a | b]", ["does not list 'a | b'"]),
        (ONE + "probabilities: {b | a: 0.5}\nevents: [B | a]", ["lowercase: true"]),
        (ONE + "probabilities: {b | a: 0.5}\nsmoothing: katz\nevents: [b | a]", ["works on counts"]),
        ("kind: perplexity\nprobabilities: {a: 1}\nmarkers: both\nsentences: [a]", ["</s>", "markers"]),
        ("kind: perplexity\ncorpus: a b\nsmoothing: add-one\nsentences: |\n  a b\n  a zebra", ["zebra"]),
        ("kind: perplexity\ncorpus: a b\nscore_first_word: false\nsentences: [a]", ["markers: none"]),
        ("kind: perplexity\ncorpus: a b\nmarkers: none\nscore_first_word: false\nsentences: [a]", ["no word"]),
        ("kind: perplexity\nrandom: true\nsentences: [a]", ["state the corpus"]),
        ("kind: perplexity\nrandom: true\norder: 9", [":3:", "limit of 6"]),
        ("kind: perplexity\nrandom: true\nweights: {1: 0.5, 2: 0.6}", [":3:", "1.1"]),
        ("kind: next-word\ncorpus: a b", ["history is missing"]),
        ("kind: ngram-table\nprobabilities: {a | a: 1}\nfind: counts", [":3:", "give a corpus"]),
        ("kind: ngram-table\ncorpus: a b\nhistories: [a b]", [":3:", "order 2"]),
        ("kind: ngram-table\ncorpus: a\nwords: " + " ".join(map(str, range(101))), ["10,000 cells"]),
    ],
)
def test_a_fault_is_named_with_its_remedy(spec, words):
    message = refusal(spec)
    assert all(word in message for word in words), message


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        (ONE + "counts: {a: 5, b: 3, a b: 2}\nevents: [a | a]", "'a a', taken here as 0"),
        (ONE + "counts: {a: 2, a a: 1, a b: 2}\nevents: [a | a]", "more than its own"),
        (ONE + "probabilities: {a | a: 0.7, b | a: 0.4}\nevents: [a | a]", "1.1"),
        ("kind: next-word\ncounts: {a: 9, a b: 2}\nhistory: a", "could be likelier"),
        (ONE + "corpus: [a b STOP, b STOP]\nmarkers: both\nevents: [b | a]", "'STOP' is counted as a word"),
    ],
)
def test_an_odd_input_that_has_one_reading_is_warned_of(spec, words):
    assert words in " ".join(document(spec).problems[0].warnings)


@pytest.mark.parametrize(
    ("spec", "said"),
    [
        (CORPUS + "events: [a | a b]", "`order: 3`"),
        (CORPUS + "events: [A | b]", "`lowercase: false`"),
        (CORPUS + "smoothing: add-one\nV: 1\nevents: [a | b]", ":4: V is 1"),
        (CORPUS + "smoothing: katz\norder: 1\nevents: [a]", "needs a lower order"),
        (ONE + "corpus: <s> a b </s>\nmarkers: start\nevents: [b | a]", "would drop"),
        (ONE + "counts: {a: 2, a a: 1, a b: 1}\nsmoothing: katz\nevents: [a]", "state total"),
        (ONE + "corpus: [a b STOP, b STOP]\nevents: [b | a]", "a marker or a word"),
        (ONE + "corpus: [I am. Sam I, am]\nevents: [am | I]", "one sentence or more"),
        (ONE + "corpus: [" + "I am. Sam is, " * 300 + "am]\nevents: [am | I]", "one sentence or more"),
        ("kind: perplexity\ncorpus: A b\nsentences: [A b. A b.]", "one sentence or more"),
        (ONE + "corpus: [i am. sam is, am]\nevents: [am | i]", "one sentence or more"),
        ("kind: perplexity\ncorpus: [a b ., b a .]\nsentences: [a b.]", "`punctuation: keep`"),
        (CORPUS + "events: [P(a/b)]", "looks like notation"),
        (CORPUS + "order: 3\nevents: [a | a, b]", "drop the comma"),
        (CORPUS + "smoothing: add-one\nV_includes: none\nevents: [a | b]", "write []"),
        ("kind: perplexity\ncounts: {<s>: 2, a: 2, <s> a: 2}\nsentences: a", "never lists </s>"),
    ],
    ids=range(16),
)
def test_a_doubt_that_changes_an_answer_is_refused(spec, said):
    assert said in refusal(spec)


SAM = ONE + "corpus: [I am Sam. Sam I am., I do not like ham.]\nevents: [Sam | <s>]\n"


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        (SAM + "split: marks", ["1/3"]),
        (SAM + "split: lines", ["0"]),
        (ONE + "corpus: [I am Sam ., Sam I am ., I like Sam.]\nevents: [Sam | like]", ["1"]),
        (CORPUS + "order: 2\nevents: [a | a b]", ["1/2"]),
        (CORPUS + "lowercase: false\nevents: [A | b]", ["0"]),
        (CORPUS + "order: 3\nevents: ['a | a', 'b']", ["0", "1/3"]),
        (ONE + "corpus: [it is 3 in. wide ., it is in here .]\nevents: [here | in, wide | in.]", ["1", "1"]),
        (ONE + "corpus: it is 3 in. wide . it is in here .\nevents: [it | <s>]", ["1"]),
    ],
)
def test_either_reading_can_be_chosen(spec, expected):
    assert answers(spec)["probabilities"] == expected


def test_a_table_of_single_words_has_no_markers_unless_it_lists_one():
    spec = "kind: sentence-probability\nsentences: 0 3\ncounts: "
    assert answers(spec + "{0: 91, 3: 9}")["probabilities"] == ["819/10000"]
    assert answers(spec + "{0: 2, 3: 1, </s>: 1}")["probabilities"] == ["1/32"]


@pytest.mark.parametrize("history", ["<s>", "<s> <s>", "<s> ___", "<s> ...", "<s> ?"])
def test_the_start_of_a_sentence_is_one_history_however_it_is_typed(history):
    spec = f"kind: next-word\ncorpus: [a b, a, b]\norder: 3\nsmoothing: witten-bell\nhistory: {history}"
    # Unigram 2/7; bigram (2 + 2 * 2/7) / 5 = 18/35; trigram (2 + 2 * 18/35) / 5.
    assert answers(spec) == {"words": ["a"], "probability": "106/175"}


def test_a_row_that_adds_up_shows_its_zeros():
    assert not document(ONE + "counts: {a: 2, b: 3, a b: 2}\nevents: [a | a]").problems[0].warnings


def test_a_sheet_sets_the_conventions_once():
    spec = """
        defaults: {kind: ngram-probability, corpus: [a b], V_includes: [], k: 0.5}
        problems:
          - {smoothing: add-one, events: [b | a]}
          - {probabilities: {b | a: 0.25}, events: [b | a]}
    """
    assert [str(problem.responses[0].value) for problem in document(spec).problems] == ["2/3", "1/4"]
