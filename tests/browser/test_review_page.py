from pathlib import Path

from browsers import PHONE
from helpers import ROOT, run

EXAMPLE = ROOT / "examples/backgammon"


def test_the_review_stands_alone_and_fits_a_phone(open_page):
    assert run("review", "Ana", EXAMPLE / "sunday.txt", EXAMPLE / "ana", "-o", "site").err == ""
    asked, address = [], Path("site/review.html").resolve().as_uri()
    page = open_page(address, PHONE, before=lambda page: page.on("request", lambda each: asked.append(each.url)))
    assert (asked, page.evaluate("document.documentElement.scrollWidth")) == ([address], PHONE["viewport"]["width"])
    # Ana's PR of 4.78 is drawn at that share of an axis that ends at 10.
    plot, dot = (page.locator(each).first.bounding_box() for each in (".headline .plot", ".headline .now.value"))
    assert round((dot["x"] + dot["width"] / 2 - plot["x"]) / plot["width"], 2) == 0.48
    assert page.locator(".board").first.bounding_box()["width"] > 300
