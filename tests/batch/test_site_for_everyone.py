"""The library's site on a phone, from any path, and under axe-core."""

from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe

from support.site import COUNTS, DRILL, SPECS, STARS, built_site, write_specs
from support.specs import page, worked
from worked.bundled import PROBLEMS


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    write_specs(folder / "specs", {"deep/er/वर्ग 100%": "topic: 'A & b #2 हिंदी'\nkind: cyk\nrandom: true"})
    worked("site", PROBLEMS, folder / "specs", "-o", folder / "a sub path", "-j", 1)
    return folder / "a sub path"


class Links(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.ids, self.addresses = [], []
        self.feed(file.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.ids += [value for name, value in attributes if name == "id"]
        self.addresses += [value for name, value in attributes if name in ("href", "src") and value != "data:,"]


def test_no_link_is_broken_or_leaves_the_site(library):
    pages = {file: Links(file) for file in library.rglob("*.html")}
    reached = set()
    for file, links in pages.items():
        assert len(set(links.ids)) == len(links.ids), file
        for address in map(urlsplit, links.addresses):
            target = (file.parent / unquote(address.path)).resolve() if address.path else file
            assert not address.scheme and target.is_file() and target.is_relative_to(library), (file, address)
            assert not address.fragment or unquote(address.fragment) in pages[target].ids, (file, address)
            reached.add(target)
    assert reached >= {*pages, *library.rglob("*.pdf")}


def test_every_page_fits_a_phone(library, phone):
    faults = []
    phone.on("pageerror", lambda error: faults.append(error))
    phone.on("requestfailed", lambda request: faults.append(request.url))
    phone.add_init_script("localStorage.setItem('worked-show-all', true)")
    for file in sorted(library.rglob("*.html")):
        phone.goto(file.as_uri())
        phone.evaluate("document.querySelectorAll('details').forEach((box) => (box.open = true))")
        phone.evaluate("document.fonts.ready")
        assert phone.locator(".final:visible").count() == phone.locator("article").count()
        faults += [file] * (phone.evaluate("document.documentElement.scrollWidth") > 360)
    assert not faults


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    built = built_site(tmp_path_factory.mktemp("site"))
    (built / "single.html").write_text(page(SPECS["parsing/stars"], "html"), encoding="utf-8")
    return built


@pytest.mark.parametrize(
    ("name", "scheme"),
    [
        *((name, "light") for name in ("index.html", "single.html", COUNTS, STARS)),
        *((name, "dark") for name in ("formulas.html", DRILL, STARS)),
    ],
)
def test_axe_finds_nothing(site, phone, name, scheme):
    phone.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    phone.goto((site / name).as_uri())
    if name in (COUNTS, STARS, DRILL):
        phone.get_by_label("Show all solutions").check()
        phone.get_by_role("textbox").first.fill("0.44")
        phone.keyboard.press("Enter")
    if name == STARS:
        phone.get_by_role("slider").fill("20")
        phone.locator(".now button").first.click()
    if name == "index.html":
        phone.get_by_role("searchbox").fill("corpus")
        phone.wait_for_selector(".results mark")
    results = Axe().run(phone)
    assert not results.violations_count, results.generate_report()
