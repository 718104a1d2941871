"""Essays, multiple-choice questions and short answers, which their authors answer themselves."""

import json
from collections import Counter
from xml.etree.ElementTree import fromstring

import pytest

from support.exams import build, files, papers, save
from support.exports import Read, anki_collection, cards, import_deck, moodle_questions
from support.specs import answers, document, page, prose, refusal, worked
from support.tools import text_of
from worked.render import PAGE_FORMATS, export
from worked.spec.own_keys import OWN_KINDS

ESSAY = {
    "question": "Why smooth?",
    "answer": "Keyanswer.",
    "points": [{"for": "Keypoint", "marks": 1.5}, {"for": "an example", "marks": 0.5}],
    "tags": {"CO": [1, 2], "Bloom level": "L2"},
}
CHOICE = {"kind": "multiple-choice", "question": "Which?", "options": ["ant", "bee", "cat", "None of these"]}
CHOICE |= {"answer": "bee", "why": "Keyreason."}
SEVERAL = {**CHOICE, "answer": ["ant", "CAT"], "shuffle": False}
SHORT = {"kind": "short-answer", "question": "What?", "answer": ["Keyword", "key phrase"], "marks": 3}
NUMBER = {"kind": "short-answer", "question": "How much?", "answer": ["1/3", "7"]}
ALL = {"type": "exam", "problems": [ESSAY, CHOICE, SEVERAL, SHORT, NUMBER]}


def exam(problem):
    return {"type": "exam", "problems": [problem]}


@pytest.mark.parametrize("format", PAGE_FORMATS)
def test_the_key_is_in_every_view_but_the_paper(format):
    assert "Key" not in text_of(page(ALL, format, "questions"), format)
    for view, held in {
        "answers": ["Keyanswer", "Keyword"],
        "scheme": ["Keyanswer", "Keypoint", "Keyword", "key phrase"],
        "solutions": ["Keyanswer", "Keypoint", "Keyreason", "Keyword"],
    }.items():
        text = text_of(page(ALL, format, view), format)
        assert [word for word in held if word in text] == held, view


def test_a_paper_in_json_names_no_right_option():
    for problem in json.loads(page(ALL, "json", "questions"))["problems"]:
        assert problem.keys() <= {"id", "number", "kind", "marks", "tags", "inputs", "question", "options"}
        assert not problem["inputs"]


def test_an_essay_is_worth_its_points_and_a_scheme_ends_with_the_marks_by_tag():
    other = {"question": "Or?", "marks": 2, "tags": {"co": 1}}
    spec = {"type": "exam", "problems": [{"either": [ESSAY, other]}, {**SHORT, "tags": {"CO": 10}}]}
    assert document(spec).marks == 5
    scheme = prose(spec, "scheme").replace("─", "")
    assert "[1½] Keypoint" in scheme
    assert "CO 1 2 10 In all the questions 4 2 3 Most in one script 2 2 3" in " ".join(scheme.split())


def test_options_are_shuffled_evenly_but_none_of_these_stays_last():
    problems = [document(exam(CHOICE), str(seed)).problems[0] for seed in range(150)]
    assert all(p.options[p.right_options[0]].words == "bee" and p.options[3].words == "None of these" for p in problems)
    assert all(30 < count < 70 for count in Counter(p.right_options for p in problems).values())


@pytest.mark.parametrize("third", ["Both (a) and (b)", "Both 1 and 2", "(i) or (ii)", "A and B", "Both of the above"])
def test_options_that_point_at_others_keep_their_order(third):
    spec = exam({**CHOICE, "options": ["ant", "bee", third, "cat"]})
    assert {document(spec, str(seed)).problems[0].right_options for seed in range(10)} == {(1,)}


def test_a_new_question_with_the_same_options_leaves_the_order_of_the_others(folder):
    def orders(*words):
        problems = [{**CHOICE, "question": word} for word in words]
        build("--sets", 6, spec=save("exam.yaml", json.dumps({"type": "exam", "problems": problems})))
        return [list(paper.values())[-1]["options"] for _, paper in sorted(papers().items())]

    assert orders("Old?") == orders("New?", "Old?")


def test_a_second_right_option_changes_the_paper_and_so_its_revision(folder):
    build(spec=save("exam.yaml", json.dumps(exam(CHOICE))))
    assert "print again" in build(spec=save("exam.yaml", json.dumps(exam({**CHOICE, "answer": ["ant", "bee"]})))).stderr


def test_answers_in_json():
    assert [answers(exam(one))["answer"] for one in (CHOICE, SEVERAL, NUMBER, {**SHORT, "answer": "007"})] == [
        "bee",
        ["ant", "cat"],
        ["1/3", "7"],
        "007",
    ]


def test_an_option_is_a_line_and_never_a_list():
    spec = exam({**CHOICE, "options": ["1. first", "- $x^2$", "# hash"], "answer": "# hash", "shuffle": False})
    assert "(a) 1. first (b) - x² (c) # hash" in prose(spec, "questions")


@pytest.mark.parametrize(
    ("problem", "said"),
    [
        ({**ESSAY, "marks": 3}, "the points add up to 2 marks, but the question has 3 marks"),
        ({**ESSAY, "points": ["names both"]}, "each point is written like"),
        ({**ESSAY, "points": [{"for": "a"}]}, "marks is missing"),
        ({**ESSAY, "answer": r"$\frac{a$"}, "cannot be read"),
        ({"question": "Find c*.", "N": 20}, "a question with no kind has no key 'N'"),
        ({**CHOICE, "answer": "be"}, "did you mean 'bee'"),
        ({**CHOICE, "answer": "b"}, "give its text"),
        ({**CHOICE, "options": ["bee", "bee"]}, "listed twice"),
        ({**CHOICE, "options": ["A) ant", "B) bee"], "answer": "B) bee"}, "take away your own labels"),
        ({**CHOICE, "options": ["bee"]}, "from 2 to 26 options"),
        ({"kind": "short-answer", "question": "What?"}, "answer is missing"),
        ({"kind": "esay", "question": "What?"}, "did you mean 'essay'"),
        ({**ESSAY, "tags": dict.fromkeys("abcde", 1)}, "room for 4 tags"),
    ],
)
def test_what_is_refused(problem, said):
    assert said in refusal(exam(problem))


def test_points_are_marks_so_their_sheet_must_state_its_type():
    assert "must state its type" in refusal(ESSAY)


def test_a_hash_cannot_cut_a_model_answer_short():
    assert "spec.yaml:2: YAML drops the rest" in refusal("question: Why?\nanswer: Count the # of types")


def test_mending_the_key_redraws_nothing(folder):
    save("exam.yaml", json.dumps(ALL))
    build("--sets", 6)
    before = files("out/exam/questions")
    save("exam.yaml", json.dumps(ALL).replace('"answer": "bee"', '"answer": "cat"').replace("Key", "New"))
    assert not build("--sets", 6).stderr
    assert files("out/exam/questions") == before
    for own in papers("out/exam/scheme").values():
        assert own["multiple-choice-1"]["answers"] == {"answer": "cat"}


def test_moodle_marks_them():
    content = export("moodle", "sheet", [document(ALL)])
    essay, choice, several, _, _ = (q for q in fromstring(content) if q.get("type") != "category")
    assert essay.get("type") == "essay" and "Keypoint" in essay.findtext("graderinfo/text")
    assert [tag.text for tag in essay.findall("tags/tag/text")] == ["CO-1", "CO-2", "Bloom-level-L2"]
    assert [a.findtext("text") for a in choice.findall("answer") if a.get("fraction") == "100"] == ["bee"]
    assert several.findtext("single") == "false"
    assert [answer.get("fraction") for answer in several.findall("answer")] == ["50", "-50", "50", "-50"]
    *_, short, number = moodle_questions(content)
    assert [short.blanks[0].mark(typed)[0] for typed in ("keyword", "key phrase", "key")] == [100, 100, 0]
    assert [number.blanks[0].mark(typed)[0] for typed in ("0.3333", "7", "0.3")] == [100, 100, 0]


def test_anki_has_a_tagged_card_for_each(tmp_path):
    with anki_collection(tmp_path) as collection:
        import_deck(collection, export("anki", "sheet", [document(ALL)]), tmp_path)
        (card,) = cards(collection, "tag:CO-2")
        assert "Key" not in Read(card.question()).text and "Keypoint" in Read(card.answer()).text
        assert len(cards(collection, "")) == 5


@pytest.mark.parametrize("name", OWN_KINDS)
def test_a_starter_builds_as_it_is(name, folder):
    assert not worked("build", save("spec.yaml", worked("new", name).stdout), "-f", "html").stderr
    assert "answer:" in worked("kinds", name).stdout


def test_the_site_checks_them_and_steps_through_parts(folder, browser):
    parts = [{"find": "adjusted_count"}, {"find": "probability"}]
    stem = {"kind": "adjusted-count", "N": 20, "V": 5, "c": 10, "parts": parts}
    save(
        "quiz.yaml", json.dumps({"type": "practice", "problems": [SEVERAL, SHORT, ESSAY, {"question": "Bare?"}, stem]})
    )
    worked("site", "quiz.yaml", "-o", "site", "-j", 1)
    with browser.new_context() as context:
        tab, errors = context.new_page(), []
        tab.on("pageerror", errors.append)
        tab.goto((folder / "site/quiz/index.html").as_uri())

        def verdict(anchor):
            tab.click(f"{anchor} .check button")
            return tab.inner_text(f"{anchor} .response")

        tab.check("#problem-1 [value='0']")
        assert verdict("#problem-1").startswith("Not right")
        tab.check("#problem-1 [value='2']")
        assert verdict("#problem-1").startswith("Right")
        for anchor, typed in [("#problem-2", "Key Phrase"), ("#problem-5-b", "11/25")]:
            tab.fill(f"{anchor} [type=text]", typed)
            assert verdict(anchor).startswith("Right")
        assert not tab.is_visible("text=Keyanswer")
        tab.click("#problem-3 .next")
        assert tab.is_visible("text=Keyanswer") and not errors
