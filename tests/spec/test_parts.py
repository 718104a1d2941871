"""Parts and alternatives: their numbers, their one draw, their marks, and what a later part cites."""

import json
from fractions import Fraction

import pytest

from support.exams import build, papers, roster, save
from support.exports import Read, moodle_questions
from support.specs import document, page, prose, refusal, worked
from support.tools import text_of
from worked.document.views import VIEWS
from worked.render import PAGE_FORMATS

WORD = {"kind": "adjusted-count", "N": 20, "V": 5, "c": 10}
GRAMMAR = "S -> NP VP\nVP -> V NP | V NP NP\nNP -> Ann | Bo | tea\nV -> gave | saw"
MODEL = """\
type: exam
problems:
  - id: lm
    question: Stemwords.
    random: true
    smoothing: add-one
    parts:
      - {kind: ngram-probability, marks: 3}
      - {id: whole, kind: sentence-probability, marks: 5}
      - {kind: perplexity, marks: 5}
"""


def exam(*problems, **head):
    return {"type": "exam", "problems": list(problems), **head}


def essay(words, marks=1, **more):
    return {"question": words, "marks": marks, **more}


def test_parts_and_alternatives_are_numbered_as_examiners_do():
    inner = {"id": "q", "parts": [essay("a", 1), essay("b", 2, id="why")]}
    made = document(exam(essay("first"), {"either": [essay("c", 3, id="other"), inner]}, {"parts": [essay("d")] * 2}))
    assert [(problem.number, problem.id) for problem in made.problems] == [
        ("1", "essay-1"),
        ("2(a)", "other"),
        ("2(b)(i)", "q.a"),
        ("2(b)(ii)", "q.why"),
        ("3(a)", "question-2.a"),
        ("3(b)", "question-2.b"),
    ]
    assert made.marks == 1 + 3 + 2
    assert [row.labels for row in made.sections[0].rows[1]] == [("2.", "(a)"), ("2.", "(b)", "(i)"), ("", "", "(ii)")]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("format", [format for format in PAGE_FORMATS if format != "json"])
def test_a_stem_and_its_data_are_printed_once_with_or_between_alternatives(view, format):
    parts = [{"kind": "ngram-probability", "events": ["b | a"]}, {"kind": "next-word", "history": "a"}]
    first = {"question": "Stemwords.", "corpus": ["a b", "a c zebra"], "marks": 2, "parts": parts}
    text = text_of(page(exam({"either": [first, essay("Other.", 2)]}), format, view), format)
    assert text.count("Stemwords") == (view in ("questions", "solutions"))
    assert view != "questions" or text.count("zebra") == 1
    assert "OR" in text


@pytest.mark.parametrize("seed", range(8))
def test_parts_share_one_draw_that_suits_them_all(seed):
    first, second, third = document(MODEL, str(seed)).problems
    assert first.inputs["corpus"] == second.inputs["corpus"] == third.inputs["corpus"]
    assert second.inputs["sentences"] == third.inputs["sentences"]
    one, other = (Fraction(str(p)) for p in second.answers[0].value)
    size = sum(len(sentence.split()) + 1 for sentence in third.inputs["sentences"])
    assert float(third.answers[0].value) == pytest.approx(float(one * other) ** (-1 / size))


def test_a_range_on_the_stem_is_drawn_once_and_its_words_can_name_it():
    stem = {"id": "q", "kind": "adjusted-count", "N": {"from": 50, "to": 5000}, "V": 5, "question": "Of {{ N }}."}
    spec = exam(stem | {"parts": [{"c": 1}, {"c": 2}, essay("Why {{ N }}?", answer="So.")]})
    first, second, _ = document(spec).problems
    assert first.inputs["N"] == second.inputs["N"]
    assert f"Of {first.inputs['N']}." in prose(spec, "questions") and f"Why {first.inputs['N']}?" in prose(spec)


def test_a_stem_in_the_authors_words_hides_no_number_that_a_part_needs():
    spec = exam({**WORD, "N": 237, "question": "A corpus is given.", "parts": [{"c": 1}, {"c": 2}]})
    assert "237" in prose(spec, "questions")


def test_a_part_draws_with_an_earlier_one_if_it_lacks_its_data():
    parts = [{"random": True, "find": "distance"}, {"find": "alignment"}]
    first, second = document(exam({"id": "q", "kind": "edit-distance", "parts": parts})).problems
    assert first.inputs == second.inputs


def test_parts_that_ask_the_same_have_one_corpus_and_their_own_sentences():
    spec = exam({"id": "q", "random": True, "parts": [{"kind": "perplexity", "copies": 3}]})
    inputs = [problem.inputs for problem in document(spec).problems]
    assert len({str(own["corpus"]) for own in inputs}) == 1 and len({str(own["sentences"]) for own in inputs}) == 3


def test_parts_with_data_of_their_own_each_print_it():
    parts = [{"corpus": [f"a {word}"]} for word in ("zebra", "zebra", "yak", "yak")]
    spec = exam({"kind": "next-word", "history": "a", "parts": parts})
    assert prose(spec, "questions").count("zebra") == 1 and prose(spec, "questions").count("yak") == 2


def test_a_later_part_cites_a_result_and_earns_no_marks_for_it():
    spec = exam({**WORD, "parts": [{"find": "adjusted_count", "marks": 4}, {"find": "probability", "marks": 2}]})
    cited, worked_ = document(spec).problems[1].steps
    assert (cited.cites, cited.marks, worked_.marks) == (("(a)",), 0, 2)
    assert prose(spec).count("Adjust the count") == 1
    # Leaving V out gave c* = 220/21 in (a). Carried on, that is 11/21, and is not charged again.
    (marked,) = document(spec).problems[1].responses
    assert {str(wrong.value): wrong.earned for wrong in marked.wrong_answers} == {"11/21": 2, "11/20": 2, "44/125": 0}
    assert "Do not charge again for an error made in (a). Carried on, one may give P_L = 11/21" in prose(spec, "scheme")


def test_nothing_is_cited_from_an_alternative_or_from_other_data():
    finds = [{"find": "adjusted_count"}, {"find": "probability"}]
    others = [{"kind": "cyk", "grammar": GRAMMAR, "find": "parses", "sentence": s} for s in ("Ann saw Bo", "Bo saw Bo")]
    assert not any(step.cites for p in document(exam({**WORD, "either": finds})).problems for step in p.steps)
    assert prose(exam({"parts": others})).count("Count the parses") == 2


def test_a_parse_uses_the_normal_form_of_the_part_before():
    parts = [{"kind": "cnf"}, {"kind": "cyk", "sentence": "Ann runs"}]
    _, parse = document(exam({"grammar": "S -> NP VP\nVP -> V\nV -> runs\nNP -> Ann", "parts": parts})).problems
    assert str(parse.answers[1].value[0]) == "(S (NP Ann) (VP runs))"


@pytest.mark.parametrize("key", ["sentences", "sentence"])
def test_several_sentences_on_one_grammar_become_parts(key):
    spec = exam(
        {"id": "q", "kind": "cyk", "grammar": GRAMMAR, key: ["Ann saw Bo", "Ann Bo", "Ann gave Bo tea"], "marks": 9}
    )
    assert [(p.id, p.marks, p.answers[0].value) for p in document(spec).problems] == [
        ("q.a", 3, True),
        ("q.b", 3, False),
        ("q.c", 3, True),
    ]
    assert prose(spec, "questions").count("V NP NP") == 1


def test_a_stems_marks_are_those_of_the_whole_question():
    spec = exam({"marks": 10, "parts": [essay("a", 4), {"question": "b"}, {"either": [{"question": "c"}] * 2}]})
    assert [problem.marks for problem in document(spec).problems] == [4, 3, 3, 3]


def test_a_default_reaches_only_inputs_of_its_own_shape():
    problems = [{"kind": "cyk", "grammar": "A -> a\nB -> b", "sentence": "b"}, {"kind": "viterbi", "random": True}]
    parse, tagged = document({"defaults": {"start": "B"}, "problems": problems}).problems
    assert parse.answers[0].value and tagged.inputs.get("start") != "B"
    assert "start" in refusal({"defaults": {"start": "B"}, "problems": problems[1:]})


def test_a_corpus_that_is_drawn_under_defaults_is_not_drawn_twice_in_silence():
    defaults = {"kind": "next-word", "history": "a", "corpus": {"one_of": ["a b", "a c"]}}
    (warning,) = document({"defaults": defaults, "problems": [{}, {"find": "words"}]}).warnings
    assert "corpus is drawn separately" in warning and "`parts`" in warning
    assert not document({"defaults": defaults, "problems": [{"parts": [{}, {"history": "<s>"}]}]}).warnings


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ({"either": [essay("a", 13), essay("b", 12)]}, "alternatives must carry equal marks, but these have 13 and 12"),
        ({"either": [essay("a")]}, "either needs from 2"),
        ({"marks": 5, "parts": [essay("a", 2), essay("b", 2)]}, "the parts add up to 4 marks, not 5"),
        ({"parts": []}, "parts takes a list"),
        ({"parts": [essay("a")], "either": [essay("b")] * 2}, "not both"),
        ({"smothing": "none", "parts": [{"kind": "next-word", "corpus": "a b", "history": "a"}]}, "mean 'smoothing'"),
        ({"parts": [{"parts": [{"parts": [{"parts": [essay("a")]}]}]}]}, "limit of 3 levels"),
        ({"parts": [essay("a")] * 27}, "from 1 to 26"),
        ({"parts": [essay("a", id="x"), essay("b", id="x")]}, "is taken"),
        ({"random": True, "parts": [{"kind": "bayes"}]}, "needs an id"),
        ({"copies": 2, "parts": [essay("a")]}, "all alike"),
        (
            {
                **WORD,
                "id": "q",
                "c": {"from": 1, "to": 9},
                "parts": [{"showing": "count-rises"}, {"showing": "count-falls"}],
            },
            "no draw suits the part 'q.",
        ),
    ],
)
def test_what_is_refused(entry, said):
    assert said in refusal(exam(entry))


def test_a_class_gets_different_draws_that_the_lock_keeps(folder):
    save("exam.yaml", MODEL)
    build("--roster", roster(1, 2, 3))
    before = papers()
    assert len({str(own["lm.a"]["inputs"]) for own in before.values()}) == 3
    save("exam.yaml", MODEL + "      - {question: Why smooth?, marks: 2}\n")
    build("--roster", roster(1, 2, 3, 4))
    assert all(papers()[id]["lm.whole"] == own["lm.whole"] for id, own in before.items())
    save("exam.yaml", MODEL.replace("add-one", "witten-bell"))
    assert "--redraw lm " in build("--roster", "class.csv", fails=True).stderr
    assert "use --redraw lm" in build("--roster", "class.csv", "--redraw", "lm.a", fails=True).stderr
    build("--roster", "class.csv", "--redraw", "lm")
    assert papers()["1"]["lm.a"]["inputs"]["smoothing"] == "witten-bell"


def test_copies_of_a_question_in_parts_differ():
    stem = {**WORD, "id": "q", "c": {"from": 1, "to": 3}, "copies": 3, "parts": [{}, {"find": "original_probability"}]}
    counts = {problem.id: problem.inputs["c"] for problem in document(exam(stem)).problems}
    assert {counts[f"{id}.a"] for id in ("q", "q-2", "q-3")} == {1, 2, 3} and counts["q-2.a"] == counts["q-2.b"]


def test_in_json_and_moodle_each_part_stands_alone(folder):
    build(spec=save("exam.yaml", MODEL), formats="json,moodle")
    listed = json.loads((folder / "out/exam/questions.json").read_bytes())["problems"]
    assert [(own["id"], own["number"]) for own in listed] == [("lm.a", "1(a)"), ("lm.whole", "1(b)"), ("lm.c", "1(c)")]
    line = listed[0]["inputs"]["corpus"].splitlines()[0]
    assert all(line in json.dumps(own["question"]) for own in listed)
    for question in moodle_questions((folder / "out/exam/moodle.xml").read_bytes()):
        assert "Stemwords" in Read(question.text).text and line in Read(question.text).text
        assert "Count the vocabulary" in Read(question.solution).text


def test_check_reports_on_each_part(folder):
    report = worked("check", save("exam.yaml", MODEL), "-n", 3, "-j", 1).stdout
    assert "lm: 3 distinct variants" in report and "c perplexity: 3 different answers" in report


@pytest.mark.parametrize("seed", "012345")
def test_a_part_does_not_print_the_tree_that_another_asks_for(seed):
    spec = exam({"id": "q", "random": True, "parts": [{"kind": "cyk"}, {"kind": "tree-probability"}]})
    parse, weigh = document(spec, seed).problems
    assert parse.inputs["grammar"] == weigh.inputs["grammar"]
    assert str(parse.answers[1].value[0]) not in weigh.inputs["trees"]


def test_sentences_that_are_drawn_for_another_parts_corpus_are_as_natural_as_its_own():
    for seed in "01234567":
        inputs = document(MODEL, seed).problems[1].inputs
        lines = inputs["corpus"].splitlines()
        slots = [{line.split()[place] for line in lines} for place in (0, 1)]
        for first, verb, adjective, _ in map(str.split, inputs["sentences"]):
            assert first in slots[0] and verb in slots[1]
            assert not any(line.endswith(adjective) for line in lines)


def test_a_part_that_only_counts_the_tokens_leaves_the_factors_to_the_next():
    stem = {"kind": "perplexity", "corpus": ["a b", "a c"], "sentences": ["a b"]}
    said = prose(exam(stem | {"parts": [{"find": "N"}, {"find": "perplexity"}]}))
    assert "P(b | a) = c(a b)/c(a)" in said


def test_a_mistake_in_a_parts_own_working_is_not_taken_for_a_carried_one():
    parts = [
        {"kind": "sentence-probability", "smoothing": "add-one"},
        {"kind": "perplexity", "smoothing": "add-k", "k": 0.5},
    ]
    spec = exam({"corpus": ["a b c", "a c b", "b a"], "sentences": ["a b c"], "marks": 8, "parts": parts})
    (marked,) = document(spec).problems[1].responses
    assert [wrong.earned < 4 for wrong in marked.wrong_answers if "factor-dropped" in wrong.name] == [True, True]


def test_a_part_that_an_earlier_one_has_answered_is_warned_of():
    (warning,) = document(exam({**WORD, "parts": [{"find": "probability"}, {"find": "adjusted_count"}]})).warnings
    assert "earned twice" in warning


def test_wording_alternatives_keeps_their_draws_and_joining_their_draws_is_an_edit(folder):
    either = {"id": "e", "either": [{**WORD, "id": "a", "N": {"from": 20, "to": 900}}, {"question": "Why?"}]}
    build("--sets", 3, spec=save("exam.yaml", json.dumps(exam(either))))
    before = [own["a"]["inputs"] for own in papers().values()]
    build("--sets", 3, spec=save("exam.yaml", json.dumps(exam(either | {"question": "Answer one."}))))
    assert [own["a"]["inputs"] for own in papers().values()] == before
    save("exam.yaml", json.dumps(exam(either | {"k": 2})))
    assert "--redraw e " in build("--sets", 3, fails=True).stderr


def test_two_drawn_parts_never_come_out_the_same():
    stem = {**WORD, "id": "q", "c": {"from": 1, "to": 9}, "parts": [{}, {"k": 1}]}
    assert "the same as 'q.a'" in refusal(exam(stem))
