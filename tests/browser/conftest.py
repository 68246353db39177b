from collections import defaultdict
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

from browsers import WALL, installed_browser
from helpers import run, write

expect.set_options(timeout=60_000)

# What these do to a page outlasts the next address.
LASTING = "add_init_script clock close context expose_function mouse route".split()
# A corner of the page must show below the toolbar, or the page gets only one frame a second.
WINDOW = {"width": 50, "height": 180}


@pytest.fixture(scope="package")
def browser():
    with installed_browser() as found:
        if not found:
            pytest.skip("no Chromium, Chrome or Edge is installed")
        yield found


@pytest.fixture(scope="package")
def spare_pages():
    """By their options. A new page costs several times as much as a new address in an old one."""
    return defaultdict(list)


@pytest.fixture(scope="session")
def blank(tmp_path_factory):
    """All files share one store, which this one empties."""
    path = tmp_path_factory.mktemp("blank") / "blank.html"
    path.write_text("<script>localStorage.clear(); sessionStorage.clear()</script>")
    return path.as_uri()


@pytest.fixture
def build():
    def build_(text):
        write(text)
        assert run("build", "night.txt").status == 0

    return build_


@pytest.fixture
def spoiled(monkeypatch):
    """The pages that no other test may be given."""
    pages = set()
    for name in LASTING:
        real = getattr(Page, name)
        monkeypatch.setattr(Page, name, property(lambda page, real=real: pages.add(page) or real.__get__(page)))
    return pages


def shrink_window(devtools):
    """The page keeps its size, and the browser is spared painting all of it to a window that nobody sees."""
    window = devtools.send("Browser.getWindowForTarget")["windowId"]
    devtools.send("Browser.setWindowBounds", {"windowId": window, "bounds": WINDOW})


@pytest.fixture
def open_page(browser, spare_pages, blank, spoiled):
    """Opens the built wall, or an address, with animations off unless asked for. Any script error fails the test."""
    opened = []

    def new_page(**options):
        context = browser.new_context(**options)
        page = context.new_page()
        page.devtools = context.new_cdp_session(page)
        page.set_default_timeout(60_000)
        page.errors = []
        page.on("pageerror", lambda error: page.errors.append(error))
        page.on("console", lambda said: "Content Security Policy" in said.text and page.errors.append(said.text))
        return page

    def open_(address="", screen=WALL, before=None, **options):
        options = {"reduced_motion": "reduce", **screen, **options}
        spares = spare_pages[repr(options | {"viewport": None})]
        page = spares.pop() if spares else new_page(**options)
        opened.append((page, spares))
        if page.viewport_size != options["viewport"]:
            page.set_viewport_size(options["viewport"])
        shrink_window(page.devtools)
        if before:
            before(page)
        if not address.startswith(("http", "file")):
            address = Path("output/index.html").resolve().as_uri() + address
        page.goto(address)
        return page

    yield open_
    for page, spares in opened:
        if page in spoiled or page.errors:
            page.context.close()
        else:
            if page.url.startswith("http"):
                page.evaluate("localStorage.clear()")
            page.goto(blank)
            page.emulate_media(media="null")
            spares.append(page)
    assert [page.errors.pop() for page, _ in opened if page.errors] == []
