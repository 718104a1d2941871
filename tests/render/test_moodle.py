import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

from support.exports import Read, bank, blanks_in, moodle_questions
from support.specs import document, worked
from worked.render import export
from worked.render.cloze import quoted_in_blank

SEEN = {"kind": "adjusted-count", "N": 20, "V": 5, "c": 10}  # c* = 8.8, P = 0.44, d = 0.88
GRAMMAR = "S -> NP VP [1]\nNP -> Mary [0.5] | Sam [0.5]\nVP -> V NP [1]\nV -> saw [1]"
PARSE = {"kind": "cyk", "grammar": GRAMMAR, "sentence": "Mary saw Sam"}


def marked(problem, marks, **more):
    return {"type": "practice", "problems": [{**problem, "marks": marks, **more}]}


def test_each_number_has_a_blank_and_the_solution_is_general_feedback():
    (question,) = bank(SEEN)
    assert [blank.mark(typed)[0] for blank, typed in zip(question.blanks, ["8.8", ".44", "8.8e-1"], strict=True)] == [
        100
    ] * 3
    assert [blank.mark("0.5") for blank in question.blanks] == [(0, "")] * 3
    assert "Adjust the count" in question.solution and "Common mistakes" in question.solution
    assert "8.8" not in question.text and "Step" not in question.text


@pytest.mark.parametrize(("marks", "weights"), [("0.5", [1, 1, 1]), ("4.5", [2, 1, 1]), (6, [2, 2, 2])])
def test_weights_are_whole_whatever_the_marks(marks, weights):
    assert [blank.weight for blank in bank(marked(SEEN, marks))[0].blanks] == weights


def test_a_mistake_gets_its_feedback_and_the_marks_of_the_scheme():
    (question,) = bank(marked(SEEN, 4))
    # The first changes every answer, and loses half. The second loses its one step.
    for typed, cause, marks in [(["11", "0.55", "1.1"], "Scale it back", 2), (["8.8", "0.44", "1.136"], "on top", 3)]:
        results = [blank.mark(number) for blank, number in zip(question.blanks, typed, strict=True)]
        assert cause in results[-1][1]
        earned = sum(blank.weight * credit for blank, (credit, _) in zip(question.blanks, results, strict=True))
        assert earned / 100 == pytest.approx(marks, abs=0.02)


def test_another_convention_is_named_and_not_marked_wrong():
    (question,) = bank({"kind": "chain-rule", "variables": {"a": 2, "b": 3}, "find": "parameters_without_assumptions"})
    assert question.blanks[0].mark("5") == (100, "")
    credit, feedback = question.blanks[0].mark("6")
    assert credit == 100 and "convention" in feedback
    assert question.blanks[0].mark("5.01")[0] == 0


@pytest.mark.parametrize("html", [r"\(\frac{a}{b}\) }} # ~ end", "&lt;s&gt; &#123; &amp;", r"<em>a</em> \(\{\#\}\)"])
def test_feedback_comes_out_of_a_blank_as_it_went_in(html):
    (blank,) = blanks_in(f"{{1:NUMERICAL:=1:0~%0%2:0#{quoted_in_blank(html)}~%50%3:0#next}}")
    assert blank.mark("2") == (0, html.replace("~", "&#126;"))
    assert blank.mark("3") == (50, "next")
    assert "&#" not in quoted_in_blank(html)


def test_the_tolerance_is_absolute_and_holds_for_a_tiny_answer():
    (question,) = bank({"kind": "adjusted-count", "N": 700_000_000_000, "V": 5, "c": 1, "find": "original_probability"})
    credits = [question.blanks[0].mark(typed)[0] for typed in ["1.429e-12", "1.42857e-12", "1.5e-12", "0"]]
    assert credits == [100, 100, 0, 0]


def test_students_are_told_not_to_type_fractions():
    (question,) = bank({**SEEN, "digits": 3})
    assert "not fractions, with at least 3 significant digits" in question.text


def test_an_undefined_answer_has_a_blank_like_any_other():
    (unseen,), (seen,) = bank({**SEEN, "c": 0}), bank(SEEN)
    assert [unseen.blanks[-1].mark(typed)[0] for typed in ["-999", "0.8", "anything"]] == [100, 0, 0]
    assert "-999" in seen.text and {blank.type for blank in unseen.blanks} == {"NUMERICAL"}
    assert unseen.text.partition("Your answer")[2] == seen.text.partition("Your answer")[2]


def test_a_blank_is_as_wide_whatever_its_answer():
    """Moodle sizes a box by the longest answer that it lists."""
    questions = [*bank(PARSE), *bank({**PARSE, "sentence": "saw Mary Sam"}), *bank(SEEN), *bank({**SEEN, "c": 0})]
    boxes = [blank for question in questions for blank in question.blanks if blank.type != "MULTICHOICE"]
    assert len({max(len(answer.partition(":")[0]) for _, answer, _ in box.alternatives) for box in boxes}) == 1


@pytest.mark.parametrize(("sentence", "right"), [("Mary saw Sam", "Yes"), ("saw Mary Sam", "No")])
def test_yes_or_no_is_a_choice_in_a_fixed_order(sentence, right):
    (blank,) = bank({**PARSE, "sentence": sentence, "find": "accepted"})[0].blanks
    assert blank.type == "MULTICHOICE"
    assert [(answer, credit) for credit, answer, _ in blank.alternatives] == [
        (a, 100 * (a == right)) for a in ["Yes", "No"]
    ]


def test_a_yes_or_no_weighs_less_than_a_number_and_unmarked_answers_are_owned_up_to():
    (question,) = bank(marked(PARSE, 5))
    assert [blank.weight for blank in question.blanks] == [1, 4]
    assert "only these answers are marked" in question.text
    assert "only these" not in bank(SEEN)[0].text


def test_a_tree_is_an_essay_with_the_scheme_for_its_marker():
    (question,) = bank(marked(PARSE, "2.5", find="trees"))
    assert (question.type, question.xml.findtext("defaultgrade")) == ("essay", "2.5")
    assert "½" in question.xml.findtext("graderinfo/text")


def test_a_choice_has_only_credits_on_moodles_list_and_feedback_for_each_mistake():
    spec = marked(SEEN, 3, style="choice", find="probability")
    (question,) = bank(spec)
    answers = question.xml.findall("answer")
    assert (question.type, question.xml.findtext("shuffleanswers")) == ("multichoice", "false")
    assert sorted(answer.get("fraction") for answer in answers) == ["0", "0", "0", "100"]
    (problem,) = document(spec).problems
    explained = [index for index, answer in enumerate(answers) if answer.findtext("feedback/text")]
    assert explained and explained == [slip.option for slip in problem.mistaken_options]
    right = answers[problem.right_options[0]]
    assert right.get("fraction") == "100" and "0.44" in right.findtext("text")


def test_maths_is_between_mathjax_delimiters():
    (question,) = bank(SEEN)
    assert "N = 20" in Read(question.text).formulas
    assert any(r"\frac{20}{25}" in formula for formula in Read(question.solution).formulas)
    assert "<math" not in question.solution and "$" not in question.solution


def test_a_tree_is_a_file_of_the_text_that_shows_it():
    (question,) = bank(PARSE)
    (image,) = [attributes for tag, attributes in Read(question.solution).tags if tag == "img"]
    (file,) = question.xml.findall("generalfeedback/file")
    assert (image["src"], file.get("encoding")) == ("@@PLUGINFILE@@/" + file.get("name"), "base64")
    assert "(S (NP Mary) (VP (V saw) (NP Sam)))" in image["alt"]
    assert {"Mary", "VP"} <= set(ElementTree.fromstring(b64decode(file.text)).itertext())


def test_a_chart_and_its_tables_read_well_with_no_style_sheet(phone):
    (question,) = bank(PARSE)
    assert not re.search("<(style|script|svg|link)| class=", question.text + question.solution)
    phone.set_content(re.sub('src="[^"]*"', "", question.solution))
    ruled = "[...document.querySelectorAll('td')].filter(td => getComputedStyle(td).borderLeftWidth == '1px').length"
    assert phone.evaluate(ruled) == 6  # the triangle over three words
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360


def test_new_and_old_rules_differ_with_no_style_sheet():
    (question,) = bank({"kind": "cnf", "grammar": "S -> A A A\nA -> a"})
    assert question.type == "essay"
    assert "+ S → A X1" in Read(question.solution).text and re.search("<del[^>]*>S → A A A", question.solution)


def test_variants_share_their_problems_category_and_appear_once(folder):
    (folder / "quiz.yaml").write_text("""
type: exam
course: NLP
problems:
  - {id: rare-word, kind: adjusted-count, random: true, copies: 2}
  - {id: few, kind: adjusted-count, N: 20, V: 5, c: {one_of: [1, 2]}}
  - {id: few-2, kind: adjusted-count, N: 20, V: 5, c: 10, style: choice}
""")
    (folder / "class.csv").write_text("id,name\n" + "".join(f"roll77{n},Zebedee {n}\n" for n in range(5)))
    worked("build", "quiz.yaml", "--roster", "class.csv", "-f", "moodle")
    content = (folder / "out/quiz/moodle.xml").read_bytes()
    questions = moodle_questions(content)
    assert [q.category for q in questions] == [
        ["$course$", "top", "NLP", "quiz", name] for name in ["rare-word"] * 10 + ["few"] * 2 + ["few-2"]
    ]
    assert len({question.text for question in questions}) == len({question.name for question in questions}) == 13
    assert b"Zebedee" not in content and b"roll77" not in content

    lines = (folder / "class.csv").read_text().splitlines()
    (folder / "class.csv").write_text("\n".join([lines[0], *reversed(lines[1:])]))
    worked("build", "quiz.yaml", "--roster", "class.csv", "-f", "moodle")
    assert (folder / "out/quiz/moodle.xml").read_bytes() == content


@pytest.mark.parametrize(("typed", "read"), [("AI/ML", "AI/ML"), ("/x/", "/x/"), ("<s>", "&lt;s&gt;"), ("top", "Top")])
def test_a_course_is_one_category_whatever_its_name(typed, read):
    assert bank({**SEEN, "course": typed})[0].category == ["$course$", "top", read, "sheet", "adjusted-count-1"]


def test_a_template_of_ones_own_is_used(tmp_path):
    (tmp_path / "export").mkdir()
    (tmp_path / "export" / "blocks.css").write_text(".final h3 { color: red; }")
    (question,) = moodle_questions(export("moodle", "sheet", [document(SEEN)], tmp_path))
    assert '<h3 style="color:red;">Final answer' in question.solution and "<h3>Solution" in question.solution
