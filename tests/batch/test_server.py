"""`worked serve`, run as a command and used through HTTP and a browser."""

import re
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from support.specs import worked

ADJUSTED = "kind: adjusted-count\nN: 20\nV: 5\nc: {}\n"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """A folder of specs, and the address at which it is served."""
    specs = tmp_path_factory.mktemp("served") / "specs"
    specs.mkdir()
    for name in ("one", "two"):
        (specs / f"{name}.yaml").write_text(ADJUSTED.format(10))
    (specs / "roster.csv").write_text("private")
    (specs.parent / "outside.yaml").write_text(ADJUSTED.format(10))
    command = [sys.executable, "-m", "worked", "serve", specs, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=specs) as server:
        yield specs, re.search(r"http://\S+", server.stdout.readline())[0]
        server.terminate()
    assert server.returncode == 0 or sys.platform == "win32"


def get(url, path, host=None):
    connection = HTTPConnection(urlsplit(url).netloc)
    connection.request("GET", path, headers={} if host is None else {"Host": host})
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def test_it_listens_on_loopback(served):
    assert urlsplit(served[1]).hostname == "127.0.0.1"


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:9000", 200), ("other.example", 403), ("localhost.other.example", 403), ("", 403)],
)
def test_it_answers_only_to_its_own_name(served, host, status):
    assert get(served[1], "/one/solutions.html", host)[0] == status


@pytest.mark.parametrize(
    "path",
    [
        "/one.yaml",
        "/roster.csv",
        "/../outside.yaml",
        "/../outside/solutions.html",
        "/%2e%2e/outside/version",
        "/%00%ff",
    ],
)
def test_it_serves_nothing_but_its_pages(served, path):
    assert get(served[1], path)[0] == 404


def test_an_exam_is_previewed_with_specimens_until_it_is_built_and_then_as_it_was_built(served, tmp_path):
    specs, url = served
    (specs / "exam.yaml").write_text("type: exam\nid: q\nkind: adjusted-count\nrandom: true\n")
    assert "specimens" in get(url, "/exam/questions.html")[1]
    assert not (specs / "exam.lock").exists()
    worked("build", specs / "exam.yaml", "-o", tmp_path, "-f", "html")
    built = (tmp_path / "exam" / "questions.html").read_text(encoding="utf-8")
    previewed = get(url, "/exam/questions.html")[1]
    assert re.search("(?s)<article.*</article>", built)[0] in previewed and "specimens" not in previewed


def test_a_port_in_use_is_named(served):
    specs, url = served
    assert "--port" in worked("serve", specs, "--port", urlsplit(url).port, fails=True).stderr


def test_an_empty_folder_is_refused(folder):
    assert "no .yaml file" in worked("serve", Path(), "--port", 0, fails=True).stderr


def test_a_save_reloads_the_page_and_an_error_shows_in_place(served, phone):
    specs, url = served
    spec = specs / "live.yaml"
    spec.write_text(ADJUSTED.format(10))
    phone.goto(url + "live/solutions.html")
    phone.locator(".final", has_text="8.8").wait_for()

    spec.write_text(ADJUSTED.format("<b>ten</b>"))
    phone.get_by_role("alert").get_by_text("live.yaml:4: c: '<b>ten</b>' is not a number").wait_for()
    assert "8.8" in phone.locator(".final").inner_text()

    # Many editors save by renaming a new file over the old one.
    (specs / "draft").write_text(ADJUSTED.format(2))
    (specs / "draft").replace(spec)
    phone.locator(".final", has_text="2.4").wait_for()
    assert not phone.get_by_role("alert").count()


def test_a_file_that_a_spec_names_is_watched_even_before_it_exists(served, phone):
    specs, url = served
    (specs / "parse.yaml").write_text("kind: cyk\ngrammar_file: data/rules.txt\nsentence: a\n")
    phone.goto(url + "parse/solutions.html")
    assert "rules.txt" in phone.get_by_role("alert").inner_text()
    (specs / "data").mkdir()
    for probability in ("0.25", "0.75"):
        (specs / "data" / "rules.txt").write_text(f"S -> a [{probability}] | b [0.5]\n")
        phone.locator(".final", has_text=probability).wait_for()
    assert "warning" in phone.locator(".preview").get_by_role("status").inner_text()


def test_the_index_finds_a_new_sheet_and_every_view_has_a_page(served, phone):
    specs, url = served
    phone.goto(url)
    (specs / "week 2").mkdir()
    (specs / "week 2" / "quiz #1.yaml").write_text("type: practice\n" + ADJUSTED.format(10))
    phone.get_by_role("link", name="week 2/quiz #1").click()
    for view in ("questions", "answers", "scheme", "solutions"):
        phone.get_by_role("link", name=view).click()
        phone.wait_for_url(f"**/{view}.html")
        assert ("8.8" in phone.locator("main").inner_text()) == (view != "questions")
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360
