from pathlib import Path

import pytest

from support.exams import build, files, save
from support.specs import page

SPEC = "title: A <b> title\nkind: adjusted-count\nN: 20\nV: 5\nc: 10\n"


@pytest.mark.parametrize("place", ["mine/head.html", "mine/html/head.html"])
def test_one_template_can_be_replaced_and_still_escapes(folder, place):
    save(place, "<h1>Our college: {{ document.title }}</h1>")
    build("--templates", folder / "mine", spec=save("a.yaml", SPEC), formats="html")
    built = Path("out/a/solutions.html").read_text(encoding="utf-8")
    assert "Our college: A &lt;b&gt; title" in built and "Final answer" in built


def test_a_template_cannot_read_a_file_into_a_pdf(folder):
    save("mine/head.typ", '#read("/a.yaml")')
    assert (
        "typeset" in build("--templates", folder / "mine", spec=save("a.yaml", SPEC), formats="pdf", fails=True).stderr
    )


def test_the_same_input_gives_the_same_bytes(folder):
    for out in ("one", "two"):
        build("-o", out, spec=save("a.yaml", SPEC), formats="html,pdf,md,tex,typ,json")
    assert len(files("one")) == 6 and files("one") == files("two")


def test_a_page_needs_no_other_file(phone):
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    phone.set_content(page(SPEC, "html"))
    assert phone.locator("math").count() and all(url.startswith("data:") for url in asked)
