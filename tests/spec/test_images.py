"""A logo, and images in prose."""

import json
from io import BytesIO
from zipfile import ZipFile

import PIL.Image
import pypdfium2
import pytest

from support.exams import build, papers, save
from support.specs import document, page, prose, refusal
from support.tools import in_libreoffice, pdflatex
from worked.render import export

RED, BLUE = (220, 0, 0), (0, 0, 220)
SPEC = {"type": "exam", "logo_file": "logo.svg", "question": "Name it.\n\n![A red square](my%20square.png)"}


@pytest.fixture(autouse=True)
def pictures(folder):
    PIL.Image.new("RGB", (200, 100), RED).save("my square.png")
    save(
        "logo.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9H0z" fill="#0000dc"/></svg>',
    )


def area_of(colour, pdf):
    """In square centimetres, on the first page."""
    shown = pypdfium2.PdfDocument(pdf)[0].render(scale=20 * 2.54 / 72).to_pil().convert("RGB")
    near = (
        count for count, own in shown.getcolors(10**6) if all(abs(a - b) < 40 for a, b in zip(own, colour, strict=True))
    )
    return sum(near) / (20 * 2.54) ** 2 * 2.54**2


@pytest.mark.parametrize("format", ["pdf", "tex", "docx", "html"])
def test_both_are_printed_at_their_size_by_a_file_that_stands_alone(format, tmp_path_factory, request):
    content, elsewhere = page(SPEC, format, "questions"), tmp_path_factory.mktemp("alone")
    if format == "html":
        with request.getfixturevalue("browser").new_context() as context:
            (tab := context.new_page()).set_content(content)
            pdf = tab.pdf(prefer_css_page_size=True)
    else:
        pdf = {"tex": pdflatex, "docx": in_libreoffice}.get(format, lambda pdf, _: pdf)(content, elsewhere)
    assert area_of(RED, pdf) == pytest.approx(200 * 100 * (2.54 / 96) ** 2, rel=0.1)
    assert area_of(BLUE, pdf) == pytest.approx(1.8**2, rel=0.15)


def test_the_other_formats_hold_it_or_describe_it():
    assert "[Picture: A red square]" in prose(SPEC, "questions")
    assert "![A red square](data:image/png;base64," in page(SPEC, "md", "questions")
    assert b'encoding="base64"' in export("moodle", "sheet", [document(SPEC)])
    assert b".png" in ZipFile(BytesIO(export("anki", "sheet", [document(SPEC)]))).read("media")


def test_an_image_in_a_model_answer_is_in_no_question_file():
    spec = {"type": "exam", "question": "Draw it.", "answer": "![](<my square.png>)"}
    for view, count in [("questions", 0), ("scheme", 1)]:
        assert page(spec, "typ", view).count("data:image") == page(spec, "html", view).count("data:image") == count
        assert sum("media" in name for name in ZipFile(BytesIO(page(spec, "docx", view))).namelist()) == count


def test_a_photograph_is_turned_upright_and_made_small():
    turned = PIL.Image.Exif()
    turned[0x0112] = 6
    PIL.Image.effect_noise((4000, 3000), 60).convert("RGB").save("photo.jpg", exif=turned)
    (image,) = document({"question": "![](photo.jpg)"}).images
    assert (image.width, image.height) == (6.75, 9) and len(image.content) < 400_000


def test_another_picture_is_another_revision_of_the_paper(folder):
    build("--sets", 1, spec=save("exam.yaml", json.dumps(SPEC)))
    PIL.Image.new("RGB", (200, 100), BLUE).save("my square.png")
    assert "print again" in build("--sets", 1).stderr and papers()
    assert json.loads((folder / "out/exam/scheme/A.json").read_bytes())["revision"] == 1


def test_a_picture_from_the_web_is_only_a_link():
    assert "<img" not in page({"question": "![chart](https://example.org/a.png)"}, "html")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("![](missing.png)", "there is no file missing.png"),
        ("![](/etc/hostname)", "leads outside"),
        ("![](words.png)", "cannot be read as a picture"),
        ("![](words.svg)", "cannot be read as a picture"),
        ("# ![](logo.svg)", "stands in a paragraph"),
    ],
)
def test_what_is_refused(typed, said):
    for name in ("words.png", "words.svg"):
        save(name, "not a picture")
    assert said in refusal({"question": typed})
