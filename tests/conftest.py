import pytest
from hypothesis import settings

from support.tools import CHROMIUM, QUIET, need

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
