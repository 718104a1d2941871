"""`pick`: each paper gets some of a bank's questions, evenly, and keeps them when the bank is edited."""

import json
from collections import Counter

import pytest

from support.exams import build, files, papers, roster, save
from support.exports import Read, moodle_questions
from support.specs import document, refusal, worked

EXAM = "type: exam\nproblems:\n  - {id: terms, pick: 2, from_file: bank.yaml, marks: 2}\n"


def bank(*words):
    return save("bank.yaml", "".join(f"- question: Define {word}.\n  answer: Key{word}\n" for word in words))


def held():
    return {who: [own["question"][0]["text"] for own in paper.values()] for who, paper in papers().items()}


@pytest.fixture
def handed_out(folder):
    save("exam.yaml", EXAM)
    bank(*"abcde")
    build("--roster", roster(*range(10)))
    return held()


def test_the_class_shares_the_bank_evenly_and_no_paper_has_a_question_twice(handed_out):
    assert set(Counter(text for own in handed_out.values() for text in own).values()) == {4}
    assert all(len(set(own)) == 2 for own in handed_out.values())
    assert list(papers()["0"]) == ["terms", "terms-2"]


def test_adding_or_moving_questions_swaps_nothing(handed_out):
    before = files("out/exam/questions")
    bank(*"fedcba")
    assert not build("--roster", roster(*range(11))).stderr
    assert files("out/exam/questions").items() > before.items() and "Define f." in held()["10"]


def test_a_question_that_is_gone_stops_the_build_and_one_that_is_reworded_can_be_named(handed_out, folder):
    bank(*"abcdz")
    message = build("--roster", "class.csv", fails=True).stderr
    assert "'Define e.' is on a paper" in message and "--redraw terms" in message
    with (folder / "bank.yaml").open("a") as file:
        file.write(f"  {message.split('`')[1]}\n")
    assert "print again" in build("--roster", "class.csv").stderr
    assert held() == {who: [text.replace(" e.", " z.") for text in own] for who, own in handed_out.items()}


def test_a_question_that_is_given_an_id_can_then_be_reworded(handed_out, folder):
    for old, new in [("- question: Define a.", "- id: first\n  question: Define a."), ("Define a.", "Explain a.")]:
        save("bank.yaml", (folder / "bank.yaml").read_text().replace(old, new))
        build("--roster", "class.csv")
    assert held() == {who: [text.replace("Define a", "Explain a") for text in own] for who, own in handed_out.items()}


def test_a_bank_is_never_built_or_published_as_a_sheet(handed_out):
    save("page.yaml", "question: Public?")
    assert "2 sheets" in build(spec=".").stdout
    worked("site", ".", "-o", "site", "-j", 1)
    assert not [name for name, content in files("site").items() if b"Keya" in content or "bank" in name]
    assert "is a bank" in build(spec="bank.yaml", fails=True).stderr


def test_two_picks_from_one_file_put_no_question_on_a_paper_twice(folder):
    bank(*"abcd")
    build("--sets", 12, spec=save("exam.yaml", EXAM + "  - {id: more, pick: 2, from_file: bank.yaml, marks: 2}\n"))
    assert all(len(set(own)) == 4 for own in held().values())


def test_a_bank_may_hold_drawn_problems_choices_and_parts_and_stand_among_parts(folder):
    drawn = {"kind": "adjusted-count", "random": True}
    listed = [
        {**drawn, "marks": 2},
        {"question": "Which?", "options": ["a", "b", "c"], "answer": "a", "marks": 2},
        {"parts": [drawn, {"question": "Why?"}]},
    ]
    spec = {"type": "exam", "problems": [{"id": "q", "parts": [{"question": "First?"}, {"pick": 2, "from": listed}]}]}
    build("--sets", 6, "--seed", "bank", spec=save("exam.yaml", json.dumps(spec)))
    before = files("out")
    assert {own["number"] for paper in papers().values() for own in paper.values()} >= {"1(b)", "1(c)", "1(c)(ii)"}
    inputs = [str(own["inputs"]) for paper in papers().values() for own in paper.values() if own["inputs"]]
    assert len(set(inputs)) >= 7
    assert not build("--sets", 6).stderr and files("out") == before
    drawn["V"] = 10
    listed[0] |= {"id": "new"}
    save("exam.yaml", json.dumps(spec))
    assert "--redraw q.b" in build("--sets", 6, fails=True).stderr


def test_moodle_gets_the_whole_bank_in_one_category(folder):
    bank(*"abcde")
    build(spec=save("exam.yaml", EXAM), formats="moodle")
    content = (folder / "out/exam/moodle.xml").read_bytes()
    assert sorted(Read(q.text).text.strip() for q in moodle_questions(content)) == [f"Define {x}." for x in "abcde"]
    assert content.count(b'type="category"') == 1


def test_a_fault_in_a_banks_file_is_told_at_its_own_line(folder):
    save("bank.yaml", "- question: Fine\n- question: Not\n  anser: x\n")
    assert "bank.yaml:3: " in build(spec=save("exam.yaml", EXAM), fails=True).stderr


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ({"pick": 2, "from": [{"question": "a"}]}, "only 1 to pick from"),
        ({"pick": 1, "from": [{"question": "a", "marks": 2}, {"question": "b"}]}, "must carry equal marks"),
        ({"pick": 1, "from": [{"question": "a"}, {"question": "a "}]}, "in the bank twice"),
        ({"pick": 1}, "either a list under `from` or a `from_file`"),
        ({"pick": 1, "from": [{"pick": 1, "from": [{"question": "a"}]}]}, "cannot hold another bank"),
        ({"pick": 1, "from_file": "/etc/hostname"}, "leads outside"),
        (
            {"kind": "adjusted-count", "N": {"from": 9, "to": 99}, "V": 2, "parts": [{"pick": 1, "from": [{"c": 1}]}]},
            "a bank among the parts cannot share it",
        ),
    ],
)
def test_what_is_refused(entry, said):
    assert said in refusal({"type": "practice", "problems": [entry]})


def test_a_pick_counts_in_the_total_and_in_a_choice_of_questions():
    section = {"answer_any": 1, "problems": [{"pick": 2, "marks": 5, "from": [{"question": x} for x in "abc"]}]}
    made = document({"type": "exam", "total_marks": 5, "sections": [section]})
    assert (len(made.problems), made.sections[0].instruction) == (2, "Answer any one question.")


def test_banks_without_ids_are_known_by_what_they_hold(folder):
    def pick(letter):
        return {"pick": 1, "from": [{"id": f"q{n}", "question": f"{letter}{n}"} for n in range(4)]}

    def texts(*problems):
        build("--sets", 8, spec=save("exam.yaml", json.dumps({"type": "exam", "problems": problems})))
        return {who: {text for text in own if text.startswith("A")} for who, own in held().items()}

    assert texts(pick("A")) == texts(pick("B"), pick("A")) == texts(pick("A"), pick("B")) == texts(pick("A"))


def test_two_picks_that_could_repeat_a_question_are_refused():
    listed = [{"question": letter} for letter in "abcd"]
    assert "could get one twice" in refusal({"problems": [{"pick": 2, "from": listed}, {"pick": 3, "from": listed}]})
