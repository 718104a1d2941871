"""The site's scripts, driven in chromium from file://."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from support.site import COUNTS, DRILL, SPECS, STARS, built_site
from support.specs import page
from support.tools import pdf_text

MORE = {
    "long": """
        kind: cyk
        type: practice
        layout: pyramid
        grammar: |
          S -> S W [0.37] | word [0.63]
          W -> more [1]
        sentence: word more more more more more more more more more more
    """,
    "exact": "kind: chain-rule\nvariables: {a: 100000, b: 100000, c: 100000, d: 100000}\nfind: parameters",
    "sam": """
        kind: ngram-probability
        corpus: [I am Sam, Sam I am, I do not like green eggs and ham]
        smoothing: add-one
        events: ["am | I"]
    """,
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return built_site(tmp_path_factory.mktemp("site"), SPECS | MORE)


@pytest.fixture
def visit(browser, site):
    errors = []
    with ExitStack() as stack:

        def opened(name, **settings):
            tab = stack.enter_context(browser.new_context(offline=True, **settings)).new_page()
            tab.on("pageerror", lambda error: errors.append(error))
            tab.goto((site / name).as_uri())
            return tab

        yield opened
    assert not errors


def headings(article):
    return [text.split(".")[0] for text in article.locator("h3:visible, h4:visible").all_inner_texts()]


ASKED = ["Question", "Given", "To find"]
HINT = [*ASKED, "Formula and why it applies"]
WHOLE = [*HINT, "Solution", "Step 1", "Step 2", "Step 3", "Step 4", "Final answer", "Common mistakes"]


def test_the_keyboard_steps_from_question_to_hint_to_answer(visit):
    tab = visit(COUNTS)
    first = tab.locator("#problem-1")
    assert headings(first) == ASKED and "8.8" not in first.inner_text()
    first.get_by_role("button", name="Show a hint").focus()
    for shown in (4, 6, 7, 8, 9, 11):
        tab.keyboard.press("Enter")
        assert headings(first) == WHOLE[:shown]
    expect(first.locator(".final")).to_be_in_viewport()
    assert headings(tab.locator("#problem-2")) == ASKED
    tab.keyboard.press("Enter")  # the focus has passed to the button that hides it again
    assert headings(first) == ASKED
    first.get_by_role("button", name="Show all").click()
    first.get_by_role("button", name="Back").click()
    assert headings(first) == WHOLE[:9]


def test_showing_all_solutions_is_remembered(visit):
    tab = visit(COUNTS)
    tab.get_by_label("Show all solutions").check()
    assert headings(tab.locator("#problem-1")) == WHOLE
    tab.locator("[rel=next]").click()
    expect(tab.locator(".final").first).to_be_visible()


def test_without_scripts_the_whole_solution_is_there(visit):
    tab = visit(COUNTS, java_script_enabled=False)
    assert headings(tab.locator("#problem-1")) == WHOLE
    assert tab.locator("button:visible, input:visible").count() == 0


def test_print_has_the_whole_solution_wherever_the_reader_was(visit):
    tab = visit(STARS)
    tab.get_by_role("button", name="Show all", exact=True).click()
    tab.get_by_role("button", name="Replay").click()
    tab.get_by_role("button", name="Hide the solution").click()
    printed = pdf_text(tab.pdf())
    assert "Final answer" in printed and "(3,NP,PP)" in printed
    assert not any(control in printed for control in ("Replay", "Your answer", "Show a hint", "Contents"))


@pytest.fixture
def chart(visit):
    tab = visit(STARS)
    tab.get_by_label("Show all solutions").check()
    return tab


def cells(tab, selector):
    return sorted(tab.locator(f"td{selector} .name").all_inner_texts())


def test_the_chart_plays_forward_and_back(chart):
    finished, size = chart.locator(".chart").inner_text(), chart.locator(".chart").bounding_box()["height"]
    says, verb_phrase = chart.locator(".says"), chart.locator("td[data-key='1-5']")
    chart.get_by_role("button", name="Replay").click()
    assert chart.locator(".entry:visible").count() == 0
    assert chart.locator(".chart").bounding_box()["height"] == size
    chart.get_by_role("button", name="Next").click()
    assert cells(chart, ".filling") == cells(chart, ":has(.entry:visible)") == ["[1,1]"]
    moves = {}
    for _ in range(40):
        chart.keyboard.press("ArrowRight")
        if cells(chart, ".filling") == ["[2,5]"]:
            moves[tuple(cells(chart, ".source"))] = "".join(says.text_content().split()), verb_phrase.inner_text()
    # Manning and Schütze's two ways to build the verb phrase: the second is less likely, and so is dropped.
    kept, dropped = moves["[2,2]", "[3,5]"], moves["[2,3]", "[4,5]"]
    assert "1×0.01296×0.7=0.009072" in kept[0] and "0.126×0.18×0.3=0.006804" in dropped[0]
    assert "0.009072" in kept[1] and dropped[1] == kept[1]
    assert chart.locator(".chart").inner_text() == finished and not cells(chart, ".filling")
    chart.keyboard.press("ArrowLeft")
    assert cells(chart, ".filling") == ["[1,5]"]
    chart.get_by_role("slider").fill("1")
    chart.locator(".player").get_by_role("button", name="Back").click()
    assert chart.locator(".entry:visible").count() == 0


def test_a_tall_chart_keeps_its_controls_in_sight_and_its_entries_in_their_cells(visit):
    tab = visit("long/index.html", viewport={"width": 360, "height": 600})
    tab.get_by_label("Show all solutions").check()
    assert tab.locator(".cell").evaluate_all("(cells) => cells.every((cell) => cell.scrollWidth <= cell.offsetWidth)")
    tab.get_by_role("button", name="Replay").click()
    tab.keyboard.press("ArrowRight")
    for part in (".says", "td.filling"):
        expect(tab.locator(part)).to_be_in_viewport(ratio=0.9)


def test_choosing_an_entry_draws_its_subtree(chart):
    entry = chart.locator("td[data-key='2-5']").get_by_role("button")
    entry.press("Enter")
    tree = chart.locator(".subtree").get_by_role("img")
    expect(tree).to_have_accessible_name("Parse tree: (NP (NP stars) (PP (P with) (NP ears)))")
    entry.click()
    expect(tree).to_have_count(0)


def checked(article, typed, blank=0):
    box = article.get_by_role("textbox").nth(blank)
    box.fill(typed)
    box.press("Enter")
    return article.locator("div.blank").nth(blank).locator(".response p").get_attribute("class")


@pytest.mark.parametrize(
    ("name", "problem", "blank", "results"),
    [
        (COUNTS, 1, 1, {"right": ["0.44", "11/25", "4.4e-1", " .44 ", "0,44", "44%", "8.8 / 20", "4.4 x 10^-1"]}),
        (COUNTS, 1, 1, {"right": ["4.4×10⁻¹", "= 0.44"], "wrong": ["0.45", "-0.44", "0", "undefined", "1e999"]}),
        (COUNTS, 1, 1, {"mistake": ["0.352", "11/21"], "unread": ["abc", "1/0", "1/2/3", ".", "0.4.4", "1e9999"]}),
        (COUNTS, 2, 2, {"right": ["undefined", "Not defined"], "wrong": ["0.8", "infinite"]}),
        (COUNTS, 3, 0, {"right": ["3.333e-13", "1/3,000,000,000,000"], "wrong": ["0", "3.4e-13", "3.333e-12"]}),
        ("exact/index.html", 1, 0, {"right": ["9" * 20], "mistake": ["399996"], "wrong": ["10^20", "9" * 19]}),
        ("sam/index.html", 1, 0, {"right": ["3/14", "0.2143", "0.2142857"], "convention": ["3/13", "0.2"]}),
    ],
)
def test_the_answer_box_reads_and_judges(visit, name, problem, blank, results):
    article = visit(name).locator(f"#problem-{problem}")
    expected = {typed: result for result, listed in results.items() for typed in listed}
    assert {typed: checked(article, typed, blank) for typed in expected} == expected


def test_the_answer_box_names_the_mistake_and_keeps_the_answer(visit):
    article = visit(COUNTS).locator("#problem-1")
    checked(article, "11")
    assert "Scale it back" in article.locator(".answer").inner_text() and "8.8" not in article.inner_text()
    assert article.locator(".response p").count() == 1
    article.get_by_role("textbox").first.fill("8")
    assert article.locator(".response p").count() == 0


@pytest.mark.parametrize(
    ("name", "choice", "response"),
    [(DRILL, "8.8", "Right."), (DRILL, "11", "Scale it back"), (STARS, "Yes", "Right."), (STARS, "No", "Not right.")],
)
def test_a_choice_is_judged(visit, name, choice, response):
    article = visit(name).locator("#problem-1")
    article.get_by_role("radio", name=choice).check()
    article.get_by_role("button", name="Check").click()
    expect(article.locator(".response p")).to_contain_text(response)


def test_search_finds_pages_and_examples_but_no_answers(visit):
    tab = visit(COUNTS)
    tab.keyboard.press("/")
    box, titles = tab.get_by_role("searchbox"), tab.locator(".results strong")
    expect(box).to_be_focused()
    for typed, first in [
        ("NAIVE", "Parsing with a chart"),
        ("unseen word", "Example 2: An unseen word"),
        ("backpointer", "Parsing with a chart"),
        ("<s> drill", "Drill on <s> & counts"),
        ("cky", "Parsing with a chart"),
        ("astronom", "Worked example"),
    ]:
        box.fill(typed)
        expect(titles.first).to_have_text(first)
    box.fill("0.0009072")
    expect(tab.locator(".results")).to_contain_text("Nothing found")
    box.press("Escape")
    expect(tab.locator(".results")).to_be_hidden()


def test_search_leads_to_its_results_by_keyboard(visit, site):
    tab = visit("index.html")
    tab.get_by_role("searchbox").fill("drill")
    tab.keyboard.press("Enter")
    expect(tab).to_have_url((site / DRILL).as_uri())
    tab.get_by_role("searchbox").fill("huge")
    expect(tab.locator(".results mark, .results a")).to_have_count(1)
    tab.keyboard.press("ArrowDown")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("heading", name="A huge corpus")).to_be_in_viewport()


@pytest.mark.parametrize("is_single_file", [False, True])
def test_a_formula_copies_its_latex(visit, site, is_single_file):
    (site / "single.html").write_text(page(SPECS["smoothing/counts"], "html"), encoding="utf-8")
    tab = visit("single.html" if is_single_file else COUNTS, permissions=["clipboard-read", "clipboard-write"])
    tab.locator(".math[data-latex='N + V']").first.click()
    expect(tab.locator(".copied")).to_have_text("LaTeX copied")
    assert tab.evaluate("navigator.clipboard.readText()") == "N + V"
    tab.get_by_role("button", name="Copy this formula").first.press("Enter")
    assert r"\frac{N}{N + V}" in tab.evaluate("navigator.clipboard.readText()")


def test_a_trellis_is_replayed_and_its_tags_are_marked(tmp_path, phone):
    spec = "{kind: viterbi, tagged: [a/N b/V, a/V b/N, a/N], markers: start, sentence: a b}"
    phone.goto((built_site(tmp_path, {"tags": spec}) / "tags/index.html").as_uri())
    box = phone.locator(".blank[data-form=sequence]")
    for typed, said in [("n, v", "Right."), ("N N", "Not right.")]:
        box.locator("input").fill(typed)
        box.locator("input").press("Enter")
        assert box.locator(".response").inner_text().startswith(said)
    phone.get_by_label("Show all solutions").check()
    phone.get_by_role("button", name="Replay").click()
    for _ in range(3):
        phone.get_by_role("button", name="Next →").click()
    assert phone.locator("td.filling").get_attribute("data-key") == "0-1"
    assert phone.locator("td.source").get_attribute("data-key") == "1-0"
    assert phone.locator("th.covered").inner_text() == "b"
