import re
from datetime import datetime
from pathlib import Path

from playwright.sync_api import expect

from browsers import catch_up
from helpers import read, run, write
from made_up import evening

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10"><rect width="20" height="10"/>{}</svg>'


def save(*lines, seen_on=()):
    write((read() if Path("night.txt").exists() else "") + "\n".join([*lines, ""]))
    assert run("build", "night.txt").status == 0
    catch_up(*seen_on)


def test_calls_and_results_are_announced_in_turn_and_an_undo_brings_no_old_news(open_page):
    save("Tables: 2", "Rotate: 600", "Players: Ana, Bo, Cy, Dee, Eve, Fay, Gus, Hal", "M1 3-0", "M2 3-0", "M3 3-0")
    wall = open_page(before=lambda page: page.clock.install())
    expect(wall.locator(".moment")).to_have_count(0)
    save("M4 1-3", "start M5, table 2", seen_on=[wall])
    expect(wall.locator(".moment")).to_have_text("Table 2Ana v DeeSemi-final")
    wall.clock.fast_forward(3600)
    expect(wall.locator(".moment")).to_have_text("upsetFay 3–1 CyQuarter-final")
    save("move M5, table 1", seen_on=[wall])
    wall.wait_for_function("document.getElementById('moments').textContent.includes('Table 1')")
    wall.clock.fast_forward(6100)
    expect(wall.locator(".moment")).to_have_text("Table 1Ana v DeeSemi-final")
    save("undo move M5, table 1", "undo start M5, table 2", "undo M4 1-3", seen_on=[wall])
    expect(wall.locator("#strip")).to_contain_text("3 of 7")
    expect(wall.locator(".moment")).to_contain_text("Undone")
    for _ in range(3):
        assert "change" in wall.get_attribute(".moment", "class")
        wall.clock.fast_forward(6100)
    assert wall.locator(".moment").count() == 0


def test_a_correction_a_cancelled_result_and_an_undo_are_announced_as_what_they_are(open_page):
    save("Rotate: 600", "Players: Ana, Bo, Cy, Dee", "M1 3-0")
    wall = open_page(before=lambda page: page.clock.install())
    for line, announced in (
        ("correct M1 3-2", "CorrectionAna 3–2 DeeSemi-final"),
        ("undo correct M1 3-2", "UndoneAna 3–2 DeeSemi-final"),
        ("cancel M1", "Result cancelledAna v DeeM1"),
    ):
        save(line, seen_on=[wall])
        expect(wall.locator(".moment")).to_have_text(announced)
        wall.clock.fast_forward(6100)
        expect(wall.locator(".moment")).to_have_count(0)


def test_the_wall_turns_to_a_new_champion_and_moves_only_where_motion_is_welcome(open_page):
    save("Rotate: 600", "Players: Ana, Bo")
    walls, pinned = [open_page(reduced_motion=each) for each in ("no-preference", "reduce")], open_page("#bracket")
    for wall in walls:
        wall.evaluate("addEventListener('animationstart', () => (window.hasMoved = true))")
    save("Bo 3-1 Ana", seen_on=[*walls, pinned])
    expect(pinned.locator(".shown .won .name")).to_have_text("Bo")
    for wall in walls:
        expect(wall.locator(".shown .champion .name")).to_have_text("Bo")
        wall.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert [wall.evaluate("Boolean(window.hasMoved)") for wall in walls] == [True, False]


def test_the_look_changes_in_place_and_a_logo_runs_and_loads_nothing(open_page):
    write(SVG.format('<script>top.ran = 1</script><image href="other.png" width="5" height="5"/>'), "club.svg")
    save("Players: Ana, Bo")
    asked = []
    wall = open_page(before=lambda page: page.on("request", lambda request: asked.append(request.url)))
    save("Theme: light", "Accent: #004400", "Logo: club.svg", "Language: fr", seen_on=[wall])
    expect(wall.locator(".clock")).to_have_css("background-color", "rgb(0, 68, 0)")
    expect(wall.locator("html")).to_have_attribute("lang", "fr")
    wall.wait_for_function(
        "document.querySelector('.logo').offsetWidth > 1.5 * document.querySelector('.logo').offsetHeight"
    )
    assert (wall.evaluate("window.ran"), [url for url in asked if url.endswith("other.png")]) == (None, [])


def test_paper_has_every_view_in_black_on_white(open_page):
    save(evening(32, 20, "Accent: #ff8800"))
    wall = open_page()
    wall.emulate_media(media="print")
    assert wall.locator(".page:visible").count() == wall.locator(".page").count()
    styles = wall.locator("body *:visible").evaluate_all(
        "all => all.map(getComputedStyle).map((style) => `${style.color} ${style.backgroundColor}`)"
    )
    assert {re.sub(r"rgba\(0, 0, 0, 0\)$", "rgb(255, 255, 255)", style) for style in styles} == {
        "rgb(0, 0, 0) rgb(255, 255, 255)",
        "rgb(51, 51, 51) rgb(255, 255, 255)",
    }


def test_a_timed_round_counts_down_by_itself_and_says_when_time_is_up(open_page):
    save("Date: 2026-03-13", "Format: swiss", "Timer: 50", "Players: Ana, Bo", "pair Ana v Bo", "20:00 start M1")
    wall = open_page(timezone_id="Pacific/Chatham")
    for moment, text in ((datetime(2026, 3, 13, 20, 42, 55), "7:05"), (datetime(2026, 3, 13, 20, 50), "Time is up")):
        wall.clock.set_fixed_time(moment)
        expect(wall.locator(".timer b")).to_have_text(text)
