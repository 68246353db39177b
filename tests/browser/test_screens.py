import re
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from browsers import PHONE, catch_up
from helpers import read, sweep, write
from made_up import evening, names
from playing import play_on

SIZES = sweep([(1024, 768)], [(1920, 1080), (1280, 720), (1024, 768), (1080, 1920)])
NOTICE = "Message: The kitchen closes at 21:30. Prize-giving follows the final.\nBest of: 5\nThird place: yes"


def part_played(settings, players, steps):
    return play_on(
        f"{settings}\nMessage: Hello\nPlayers:\n" + "\n".join(names(players)) + "\nResults:\n", Random(1), steps, 0.6
    )[0]


EVENTS = {
    "double": part_played("Format: double elimination\nLanguage: de\nTheme: light", 12, 7),
    "pools": part_played("Format: pools then knockout", 18, 2),
    "tables": evening(32, 3, f"{NOTICE}\nTables: 8\nTables 1-4: room A\nTables 5-8: room B\nBreaks: 21:00-21:30")
    + "19:00 start M4\n20:00 start M5\n20:05 start M6\n20:10 M6 3-0\n",
    "four figures": f"Date: 2026-03-13\nLanguage: es\nTables: 3\nFormat: pools\nPlayers: {', '.join(names(11))}\n"
    + "".join(f"19:30 M{number} 3-1\n" for number in range(1, 11)),
    "timed": "Date: 2026-03-13\nFormat: swiss\nTimer: 50\nPlayers: Ana, Bo\npair Ana v Bo\n20:00 start M1\n",
    "swiss": part_played("Format: swiss\nLanguage: fr", 21, 8),
    "heats": part_played("Format: heats\nHeat size: 6\nAdvance: 2", 16, 1),
    "byes": part_played("Format: double elimination", 19, 3),
    "league": part_played("Format: round robin", 8, 99),
    "two": evening(2),
    "sixteen": evening(16, 9, NOTICE),
    "finished": evening(12, 12, NOTICE),
    "sixty-four": evening(64, 20, NOTICE),
    "doubles": evening([f"{one} / {other}" for one, other in zip(names(12), names(24)[12:], strict=True)], 3, NOTICE),
    "scripts": evening(
        ["李明", "محمد عبد الرحمن", "Александр Щербаков", "Party 🎉", "Mw" * 40, "long name " * 7 + "x"], 1
    ),
}
FAULTS = """() => {
  const side = Math.min(innerWidth, innerHeight), faults = [];
  const inside = (a, b) => a.left >= b.left - 2 && a.right <= b.right + 2
    && a.top >= b.top - 2 && a.bottom <= b.bottom + 2;
  for (const text of document.querySelectorAll(".fit > *")) {
    if (!text.checkVisibility() || !text.textContent) continue;
    const box = text.getBoundingClientRect(), size = parseFloat(getComputedStyle(text).fontSize);
    if (size < side * (text.querySelector(".name") ? 0.022 : 0.015)) faults.push(`small: ${text.textContent}`);
    if (text.scrollWidth > text.clientWidth + 1 || !inside(box, text.parentElement.getBoundingClientRect()))
      faults.push(`overflows: ${text.textContent}`);
  }
  const stage = document.querySelector("main").getBoundingClientRect();
  const strip = document.querySelector("footer").getBoundingClientRect();
  const boxes = [...document.querySelectorAll(".shown :is(.sides, li, table), .strip dl div, .asides span, .timer")]
    .map((each) => each.getBoundingClientRect());
  boxes.forEach((a, index) => {
    if (!inside(a, stage) && !inside(a, strip)) faults.push("a box leaves the stage");
    const overlaps = (b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
      && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    if (boxes.slice(0, index).some(overlaps)) faults.push("boxes overlap");
  });
  if (strip.right > innerWidth + 1) faults.push("the strip is too wide");
  return faults;
}"""
# In one call, since the browser would paint each page between two.
FAULTS_BY_PAGE = f"""() => [...document.querySelectorAll(".page")].map(() => {{
  dispatchEvent(new KeyboardEvent("keydown", {{ key: "ArrowRight" }}));
  return [document.querySelector(".shown").id, ({FAULTS})()];
}})"""
WIDE_FONT = '* { font-family: "DejaVu Sans", Verdana, sans-serif !important }'


@pytest.mark.parametrize("event", sweep(["tables", "scripts"], EVENTS))
def test_every_page_fits_every_screen_in_a_wide_font(open_page, build, event):
    build(EVENTS[event])
    wall = open_page()
    wall.add_style_tag(content=WIDE_FONT)
    wall.keyboard.press("Space")
    for width, height in SIZES:
        wall.set_viewport_size({"width": width, "height": height})
        pages = wall.locator(".page").evaluate_all("all => all.map((page) => page.id)")
        assert dict(wall.evaluate(FAULTS_BY_PAGE)) == {page: [] for page in pages}, (width, height)


@pytest.mark.parametrize("event", sweep(["finished"], ["tables", "pools", "finished"]))
def test_without_has_or_container_units_the_wall_looks_the_same_and_has_its_links(open_page, build, event):
    build(EVENTS[event] + "[Plate]\nPlayers: Ana, Bo\n")
    write(re.sub(r"(?<=\d)cq|(?<=:)has(?=\()|container", "unknown", read("output/index.html")), "output/old.html")
    new, old = open_page(), open_page(Path("output/old.html").resolve().as_uri())
    sizes = '[...document.querySelectorAll(".shown .name")].map((name) => parseFloat(getComputedStyle(name).fontSize))'
    for _ in range(new.locator(".page").count()):
        for wall in (new, old):
            wall.keyboard.press("ArrowRight")
        assert old.evaluate(FAULTS) == []
        # Not exactly: a four-round bracket has ▲ for "upset" there, which leaves more room for names.
        assert sum(old.evaluate(sizes)) == pytest.approx(sum(new.evaluate(sizes)), rel=0.1)
    old.mouse.move(50, 50)
    expect(old.locator("#links a", has_text="Plate")).to_be_visible()


@pytest.mark.parametrize("view", sweep(["#bracket"], ["#bracket", "#now", "#players", "#pools", "#standings"]))
def test_a_page_kept_up_to_date_is_the_same_as_one_opened_afresh(open_page, build, view):
    form = {"#pools": "pools then knockout", "#standings": "swiss"}.get(view, "knockout")
    lines = part_played(f"Format: {form}", 8, 6).splitlines(keepends=True)
    build("".join(lines[:12]))
    wall, fresh = open_page(view), open_page(view)
    wall.keyboard.press("Space")
    shown = 'document.querySelector(".shown").outerHTML.replaceAll(/ (fresh|arriving|crowning)|\\s+(?=")| +/g, "")'
    for count in range(13, len(lines) + 1, sweep(5, 3)):
        build("".join(lines[:count]))
        catch_up(wall)
        fresh.reload()
        fresh.keyboard.press("Space")
        expect(wall.locator("html")).to_have_attribute("data-version", fresh.get_attribute("html", "data-version"))
        assert wall.evaluate(shown) == fresh.evaluate(shown)


def test_a_page_that_an_update_leaves_alone_is_fitted_to_the_room_that_a_notice_leaves(open_page, build):
    text = EVENTS["doubles"].replace("Message:", "# Message:")
    build(text)
    wall = open_page("#bracket")
    wall.add_style_tag(content=WIDE_FONT)
    wall.keyboard.press("Space")
    page, sizes = wall.query_selector(".shown"), '[...document.querySelectorAll(".fit > *")].map(t => t.style.cssText)'
    build(text + "Message: " + "The kitchen closes soon. " * 5)
    catch_up(wall)
    expect(wall.locator(".notice")).to_be_visible()
    updated = wall.evaluate(sizes)
    wall.evaluate("dispatchEvent(new Event('resize'))")
    assert (page.is_visible(), wall.evaluate(FAULTS), updated) == (True, [], wall.evaluate(sizes))


@pytest.mark.parametrize("event", sweep(["scripts"], ["sixteen", "finished", "scripts", "pools", "swiss"]))
def test_a_phone_has_big_tabs_and_never_scrolls_sideways(open_page, build, event):
    build(EVENTS[event])
    phone = open_page(screen=PHONE)
    for tab in phone.locator("#tabs a").all():
        tab.tap()
        expect(phone.locator(".shown").first).to_have_attribute("data-view", tab.get_attribute("href")[1:])
        assert tab.bounding_box()["height"] >= 44
        assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_it_rotates_and_the_keys_turn_and_pause(open_page, build):
    build(evening(8, 1, "Rotate: 600"))
    wall = open_page(before=lambda page: page.clock.install())
    root = wall.locator("html")
    wall.clock.fast_forward(601_000)
    expect(root).to_have_attribute("data-page", "2")
    for key in ("ArrowLeft", "ArrowLeft", "Space"):
        wall.keyboard.press(key)
    wall.clock.fast_forward(601_000)
    expect(root).to_have_attribute("data-page", "3")
    wall.keyboard.press("f")
    wall.wait_for_function("document.fullscreenElement")


def test_a_screen_can_be_pinned_to_one_view(open_page, build):
    build(evening(128))
    wall = open_page("#now")
    for _ in range(7):
        wall.keyboard.press("ArrowRight")
        assert wall.locator(".shown").get_attribute("data-view") == "now"
    assert wall.get_attribute("html", "data-pages") == "6"


def test_without_scripts_the_watchers_clock_picks_the_page(open_page, build):
    build(evening(8, 1, "Rotate: 600"))
    wall = open_page(java_script_enabled=False)
    for clock, title in ((10, "Bracket"), (610, "Now playing"), (3010, "Am I playing?")):
        write(f":root{{--clock:{clock}s}}", "output/turn.css")
        wall.reload()
        assert wall.locator("h2:visible").all_text_contents() == [title]
