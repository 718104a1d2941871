"""What `worked site` writes, and what it never does."""

import re
from html import unescape
from urllib.parse import unquote

import pytest

from support.exams import EXAM, build, save
from support.site import COUNTS, DRILL, SPECS, STARS, built_site, write_specs
from support.specs import worked
from support.tools import pdf_text

SECRET = "title: Zanzibar\ntype: {type}\nkind: bayes\nprior: {{quokka: 0.5, b: 0.5}}\nlikelihood: {{quokka: 1, b: 0.5}}"
PLAIN = "kind: adjusted-count\nN: 20\nV: 5\nc: 10\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return built_site(tmp_path_factory.mktemp("site"))


def contents(site):
    """Every file and folder."""
    return {str(path.relative_to(site)): path.is_file() and path.read_bytes() for path in site.rglob("*")}


def found(pattern, file):
    return [unescape(match) for match in re.findall(pattern, file.read_text(encoding="utf-8"))]


def test_an_exam_changes_nothing_in_the_site(site, tmp_path):
    write_specs(tmp_path / "specs", SPECS | {"finals/paper": SECRET.format(type="exam")})
    said = worked("site", tmp_path / "specs", "-o", tmp_path / "site").stdout
    assert contents(tmp_path / "site") == contents(site)
    assert "3 pages, leaving out 1 exam" in said and (tmp_path / "site/index.html").as_uri() in said
    assert [file.name for file in (tmp_path / "specs/finals").iterdir()] == ["paper.yaml"]


@pytest.mark.parametrize("others", [{"counts": PLAIN}, {}], ids=["among others", "alone"])
def test_a_page_that_becomes_an_exam_is_taken_down(tmp_path, others):
    site = built_site(tmp_path, others | {"finals/paper": SECRET.format(type="practice")})
    assert b"quokka" in contents(site)["assets/search.js"]
    built_site(tmp_path, {"finals/paper": SECRET.format(type="exam")})
    for name, content in contents(site).items():
        text = pdf_text(content) if name.endswith(".pdf") else str(content)
        assert not re.search("finals|Zanzibar|quokka|Bayes", name + text), name


def test_files_of_others_are_kept_and_named(folder):
    write_specs(folder, {"counts": PLAIN, "site/old/key": "", "site/.git/config": ""})
    (folder / "site/.worked-site.json").write_text('["../counts.yaml"]')
    warning = worked("site", "counts.yaml", "-o", "site").stderr
    assert "(old/key.yaml)" in warning and "would be published" in warning
    assert all((folder / f"{name}.yaml").exists() for name in ("counts", "site/old/key", "site/.git/config"))


def test_a_bad_spec_leaves_the_site_as_it_was(tmp_path):
    before = contents(built_site(tmp_path, {"counts": PLAIN}))
    write_specs(tmp_path / "specs", {"counts": PLAIN + "k: 2", "later": PLAIN + "note: '\U000f0000'"})
    assert "later.yaml:1: " in worked("site", tmp_path / "specs", "-o", tmp_path / "site", fails=True).stderr
    assert contents(tmp_path / "site") == before


def test_pages_come_in_teaching_order_and_link_to_their_neighbours(tmp_path):
    specs = {
        "z": PLAIN + "position: 1",
        "y": PLAIN + "position: 2",
        "week2": PLAIN,
        "week10": PLAIN,
        "drill": PLAIN + "type: practice\nposition: 1",
        "bayes": SECRET.format(type="page"),
        "a-mixture": "problems: [{kind: bayes, random: true}, {kind: adjusted-count, random: true}]",
    }
    site, names = built_site(tmp_path, specs), list(specs)
    assert found('<li><a href="(.+?)/index.html"', site / "index.html") == names
    assert found("<h2.*?>(.+)</h2>", site / "index.html") == ["Smoothing & perplexity", "Probability", "Mixed topics"]
    for place, name in enumerate(names):
        assert found('rel="prev" href="../(.+?)/', site / name / "index.html") == names[:place][-1:]
        assert found('rel="next" href="../(.+?)/', site / name / "index.html") == names[place + 1 :][:1]


def test_each_page_offers_its_pdfs(site):
    def pdfs(page):
        links = found('href="([^"]+)" download', site / page)
        return [pdf_text(((site / page).parent / unquote(link)).read_bytes()) for link in links]

    (solved,), (questions, solutions), (formulas,) = map(pdfs, [COUNTS, DRILL, "formulas.html"])
    assert "0.44" in solved and "0.44" in solutions
    assert "2. A corpus" in questions and "0.44" not in questions
    assert "Formula sheet" in formulas and "CYK parsing" in formulas


def test_the_formula_sheet_has_each_kind_once(site):
    assert found('class="method" id="(.+?)"', site / "formulas.html") == ["adjusted-count", "cyk"]
    assert r"P_L = \frac{c^*}{N}" in found('data-latex="(.+?)"', site / "formulas.html")


def test_assets_are_written_once(site):
    assert len(list(site.rglob("math.woff2"))) == 1
    for page in (COUNTS, STARS, DRILL):
        assert not found("base64|<style|<script>", site / page)


def test_a_template_can_be_replaced(folder):
    write_specs(folder, {"counts": PLAIN})
    (folder / "mine/site").mkdir(parents=True)
    (folder / "mine/site/index.html").write_text("{{ site.title }} of my own")
    worked("site", "counts.yaml", "--templates", "mine")
    assert (folder / "out/site/index.html").read_text() == "Worked examples of my own"


def test_an_exams_keys_and_a_site_never_share_a_folder(folder):
    write_specs(folder / "specs", SPECS)
    build("-o", "keys", spec=save("exam.yaml", EXAM))
    assert "may give away an exam" in worked("site", "specs", "-o", "keys", fails=True).stderr
    worked("site", "specs", "-o", "public")
    assert "would be published" in build("-o", "public/more", fails=True).stderr
