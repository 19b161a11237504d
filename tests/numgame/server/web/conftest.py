"""The browser table, in real browsers. The slow set repeats every test in two more ways."""

import os
import shutil

import pytest
from browser import Evening, Site
from playwright.sync_api import expect, sync_playwright

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
# The first that is on PATH. Chromium's headless shell costs far less than the whole browser.
PROGRAMS = {
    "chromium": ("chromium-headless-shell", "chromium"),
    "firefox": ("firefox-esr", "firefox"),
}


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site") / "matches.sqlite")
    yield site
    site.stop()


@pytest.fixture(scope="package")
def browser_named():
    def browser_named(name):
        variable = f"NUMGAME_{name.upper()}"
        path = os.environ.get(variable) or next(filter(None, map(shutil.which, PROGRAMS[name])), "")
        if not path:
            pytest.skip(f"this test of the browser table needs `{name}` on PATH, or {variable}")
        if name not in started:
            how = {"args": FLAGS} if name == "chromium" else {"channel": "moz-firefox"}
            started[name] = getattr(playwright, name).launch(executable_path=path, **how)
        return started[name]

    started = {}
    expect.set_options(timeout=8_000)
    with sync_playwright() as playwright:
        yield browser_named
        for browser in started.values():
            browser.close()


@pytest.fixture(
    params=["quick", *(pytest.param(way, marks=pytest.mark.slow) for way in ("axe", "firefox"))]
)
def evening(request, browser_named, site):
    browser = browser_named("firefox" if request.param == "firefox" else "chromium")
    evening = Evening(browser, site, is_thorough=request.param != "quick")
    yield evening
    errors = [error for visitor in evening.visitors for error in visitor.errors]
    for visitor in evening.visitors:
        visitor.context.close()
    assert not errors
