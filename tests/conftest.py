import sys

import pytest
from hypothesis import settings

from support.tools import CHROMIUM, QUIET, need
from worked.topics import plugins

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def browser():
    need(CHROMIUM, "chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def phone(browser):
    """A browser tab 360 px wide."""
    with browser.new_context(viewport={"width": 360, "height": 700}) as context:
        yield context.new_page()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def install(folder, monkeypatch):
    """Leaves in the working folder what pip would for a plug-in there, given the `project` of its pyproject.toml."""

    def forget():
        plugins.offered.cache_clear()
        plugins.loaded.cache_clear()

    def installed(project):
        info = folder / f"{project['name'].replace('-', '_')}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1.0\n")
        lines = (f"{name} = {value}\n" for name, value in project["entry-points"]["worked.kinds"].items())
        (info / "entry_points.txt").write_text("[worked.kinds]\n" + "".join(lines))
        monkeypatch.syspath_prepend(folder)
        forget()

    yield installed
    forget()
    for name in [name for name in sys.modules if name.startswith("worked_")]:
        del sys.modules[name]
