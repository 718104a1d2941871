"""The n-gram kinds' steps, charts, mistakes and draws."""

import re
from fractions import Fraction
from random import Random
from typing import get_args

import pytest
import sympy

from support.specs import document, prose
from worked.bundled import PROBLEMS
from worked.document.bar_picture import Bars
from worked.document.inline import Math
from worked.errors import WorkedError
from worked.kit import Quantity
from worked.render import render
from worked.spec.draws import VariantPool
from worked.spec.sheets import sheet_from_data
from worked.testing.arithmetic import assert_true, value_of
from worked.testing.pages import every
from worked.topics import kind_named
from worked.topics.ngrams.algorithms.smoothing import Smoothing

KINDS = ("ngram-probability", "ngram-table", "next-word", "sentence-probability", "perplexity")
SMOOTHINGS = get_args(Smoothing)
SAM = ["I am Sam", "Sam I am", "I do not like green eggs and ham"]
EXAMPLE = {"kind": "ngram-probability", "corpus": SAM, "smoothing": "add-one", "events": ["am | I", "Sam | I"]}


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
def test_the_working_ends_at_the_answer(smoothing):
    spec = EXAMPLE | {"smoothing": smoothing, "order": 3, "events": ["Sam | I am", "do | Sam I", "ham | <s> I"]}
    spec |= {"add-k": {"k": "0.1"}, "interpolation": {"weights": {1: "0.2", 2: "0.3", 3: "0.5"}}}.get(smoothing, {})
    (problem,) = document(spec).problems
    chains = {maths.links[0].pieces[0]: maths for maths in every(Math, problem.steps)}
    for part in problem.responses:
        links = chains[part.response.label.spans[0].latex].links
        assert value_of(" ".join([link for link in links if link.relation == "="][-1].pieces)) == part.value


def test_given_states_the_conventions_and_the_steps_list_v():
    assert "V counts the different words of the corpus, and also </s>." in prose(EXAMPLE, "questions")
    assert "11" not in prose(EXAMPLE, "questions")
    assert "I, am, Sam, do, not, like, green, eggs, and, ham. To these 10 add </s>. V = 10 + 1 = 11" in prose(EXAMPLE)


def test_the_chart_shows_both_distributions_whole():
    (bars,) = every(Bars, document(EXAMPLE))
    assert bars.labels == ("am", "do", "Sam", "all others")
    assert [series.values for series in bars.series] == [
        tuple(Fraction(n, 3) for n in (2, 1, 0, 0)),
        tuple(Fraction(n, 14) for n in (3, 2, 1, 8)),
    ]


def test_each_mistake_and_convention_has_its_value():
    slips = {
        slip.name: (str(slip.value), slip.is_convention)
        for slip in document(EXAMPLE).problems[0].responses[0].wrong_answers
    }
    assert slips == {
        "forgot-v": ("1", False),
        "added-once": ("3/4", False),
        "tokens-for-v": ("3/20", False),
        "tokens-for-history": ("3/28", False),
        "count-not-raised": ("1/7", False),  # 2 / (3 + 11)
        "seen-unsmoothed": ("2/3", False),
        "v-words-only": ("3/13", True),
        "v-both-markers": ("1/5", True),
        "v-as-nltk": ("3/16", True),
    }


@pytest.mark.parametrize("name", KINDS)
def test_every_mistake_changes_an_answer_of_this_very_kind(name):
    settings = [
        *({"smoothing": smoothing} for smoothing in SMOOTHINGS),
        {"smoothing": "add-one", "V_includes": []},
        {"smoothing": "witten-bell", "V_includes": ["<s>", "</s>"]},
        {"smoothing": "katz", "discount": 1},
        {"smoothing": "stupid-backoff", "showing": "unseen-history"} if name == "next-word" else {"markers": "none"},
        {"find": "cross_entropy"} if name == "perplexity" else {},
    ]
    unseen = {mistake.name for mistake in kind_named(name).mistakes}
    for setting in settings:
        (problem,) = sheet_from_data({"kind": name, "random": True, **setting}).problems
        for seed in "abcd":
            task = problem.task(VariantPool(problem).deal(seed).drawn)
            unseen -= {outcome.mistake.name for outcome in task.outcomes(task.run()) if not outcome.is_hidden}
    assert not unseen


TABLE = {
    "<s>": 3,
    "a": 4,
    "b": 3,
    "</s>": 3,
    "<s> a": 2,
    "<s> b": 1,
    "a a": 1,
    "a b": 2,
    "a </s>": 1,
    "b a": 1,
    "b </s>": 2,
}
CHANCES = {"a | <s>": "0.6", "b | <s>": "0.4", "a | a": "0.1", "b | a": "0.7", "</s> | a": "0.2", "a | b": "0.3"}
CHANCES |= {"b | b": "0.1", "</s> | b": "0.6"}


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("model", [{"corpus": SAM}, {"counts": TABLE}, {"probabilities": CHANCES}], ids=list("abc"))
def test_a_question_is_drawn_around_a_stated_model(name, model):
    (problem,) = document({"kind": name, "random": True, **model}).problems
    (asked,) = problem.inputs.keys() - model.keys()
    words = set(re.findall(r"[\w</>]+", str(problem.inputs[asked])))
    assert words and words <= {*" ".join(SAM).split(), "a", "b", "<s>", "</s>"}
    assert any(part.value > 0 for part in problem.responses if isinstance(part.response, Quantity))


def messy_spec(rng):
    words = rng.sample(["a", "b", "A", "PRP$", "50%", "\\input{x}", '#read("x")', "{{7*7}}", "@w", "<UNK>", "."], 3)

    def phrase(least, most):
        return " ".join(rng.choices([*words, *words, *words, "<s>", "</s>", "new"], k=rng.randint(least, most)))

    def event():
        return f"{phrase(1, 1)} | {phrase(0, 2)}".strip("| ")

    name = rng.choice(KINDS)
    spec = {"kind": name, "smoothing": rng.choice(SMOOTHINGS), "markers": rng.choice(["both", "start", "none"])}
    spec |= rng.choice(
        [
            *[{"corpus": [phrase(1, 5) for _ in range(3)], "order": rng.randint(1, 4)}] * 4,
            {"counts": dict.fromkeys(words, 9) | {phrase(2, 2): rng.randint(0, 9) for _ in range(3)}},
            {"counts": {phrase(1, 1): rng.randint(0, 2) for _ in range(4)}},
            {"probabilities": {event(): rng.choice(["0", "0.3", "1"]) for _ in range(12)}},
        ]
    )
    spec |= {"k": "1/3"} if spec["smoothing"] == "add-k" else {}
    spec |= {"discount": rng.choice([0, 1, "0.5"])} if spec["smoothing"] in ("katz", "kneser-ney") else {}
    spec |= {"V_includes": rng.sample(["<s>", "</s>", "<UNK>"], 2)} if "corpus" in spec and rng.random() < 0.5 else {}
    spec |= {"V": 9} if spec["smoothing"].startswith("add") and rng.random() < 0.5 else {}
    asked = {"ngram-probability": {"events": [event(), event()]}, "ngram-table": {"words": phrase(2, 3)}}
    asked["next-word"] = {"history": phrase(1, 3)}
    spec |= asked.get(name, {"sentences": [phrase(1, rng.choice([3, 3, 40])), phrase(1, 3)]})
    goals = [goal.name for goal in kind_named(name).goals]
    return spec | {"find": rng.sample(goals, rng.randint(1, len(goals)))}


def test_messy_input_gives_a_true_page_or_a_remedy():
    solved = 0
    for seed in range(150):
        try:
            made = document(messy_spec(Random(seed)))
        except WorkedError as error:
            assert all(";" in message or "give the model" in message for message in error.messages), seed
            continue
        solved += 1
        assert all(step.blocks for step in made.problems[0].steps), seed
        for maths in every(Math, made):
            assert_true(maths.latex)
        assert render(made, "html")
    assert solved > 35


def test_the_table_that_compares_the_methods_is_what_each_finds():
    source = (PROBLEMS / "smoothing" / "comparing-methods.yaml").read_text(encoding="utf-8")
    printed = re.findall(r"\| ([\d.]+) \| ([\d.]+) \| \$(.+)\$ \|", source)
    defaults = source[source.index("defaults:") : source.index("problems:")]
    methods = "none add-one add-k interpolation absolute-discounting kneser-ney witten-bell katz stupid-backoff"
    for method, (*rounded, working) in zip(methods.split(), printed, strict=True):
        spec = f"{defaults}  k: 0.1\nproblems: [{{smoothing: {method}}}]"
        tea, coffee = (part.value for part in document(spec).problems[0].responses)
        assert rounded == [f"{float(tea):.3f}", f"{float(coffee):.3f}"]
        assert sympy.sympify(working.replace(r"\times", "*"), rational=True) == coffee


def test_a_wrong_formula_costs_the_table_that_it_fills():
    spec = "type: exam\nkind: ngram-table\nmarks: 8\ncorpus: [a b, b a a]\nsmoothing: add-one\nwords: [a, b]"
    slips = [
        slip
        for part in document(spec).problems[0].responses
        for slip in part.wrong_answers
        if "their total" in str(slip.feedback)
    ]
    assert 0 < max(slip.earned for slip in slips) < 6


@pytest.mark.parametrize(
    ("settings", "rule"),
    [
        ("smoothing: interpolation\nevents: [a | z]", "never occurs adds 0"),
        ("smoothing: interpolation\nevents: [a]", "too short for an order"),
        ("smoothing: kneser-ney\nevents: [a]", "the model's lower order"),
    ],
)
def test_the_paper_says_what_to_do_without_a_history(settings, rule):
    assert rule in prose(f"kind: ngram-probability\ncorpus: [a b, b a]\n{settings}", "questions")
