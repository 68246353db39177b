from pathlib import Path

import pytest

from browsers import PHONE, WALL
from helpers import ROOT, run, sweep, write

LONG = "Alexandra Richardson-Montgomery de la Fuente y Villanueva"


@pytest.mark.parametrize("screen", sweep([PHONE], [WALL, PHONE]), ids=lambda each: each["viewport"]["width"])
def test_the_season_page_stands_alone_and_fits_the_screen(open_page, screen):
    write(f"Title: {LONG}\nDate: 2026-03-06\nPlayers:\n{LONG}; {LONG}\nBo\nM1 1-0\nclose")
    run("season", ROOT / "examples/season", "night.txt", "-o", "site")
    asked = []
    address = Path("site/season.html").resolve().as_uri()
    page = open_page(address, screen, before=lambda page: page.on("request", lambda each: asked.append(each.url)))
    assert asked == [address]
    assert page.locator(".leaders h2").first.inner_text() == "Marta Kowalska"
    assert page.locator("tbody tr").count() == page.locator("tbody .chart").count() == 16
    assert page.evaluate("document.documentElement.scrollWidth") == screen["viewport"]["width"]
    chart = page.locator("tbody .chart").first.bounding_box()
    assert chart["x"] + chart["width"] < screen["viewport"]["width"]
    page.evaluate("document.querySelector('.ranking').scrollLeft = 9999")
    assert page.locator("tbody th").first.bounding_box()["x"] >= 0
