"""What has left the rotation is still within reach, and the screen stays on."""

from random import Random

import pytest
from playwright.sync_api import expect

from browsers import PHONE, catch_up
from helpers import run, sweep, write
from playing import field, play_on

COUNT_WAKE_LOCKS = """window.locks = 0;
Object.defineProperty(navigator, "wakeLock", { value: { request: async () => (locks++, { release() {} }) } });"""


def build(settings, players, steps=10_000):
    text, played = play_on(f"{settings}\nRotate: 600\n{field(players)}Results:\n", Random(2), steps)
    assert run("build", write(text)).status == 0
    return played


def seen(wall, selector, turns):
    found = set()
    for _ in range(turns):
        found.update(wall.locator(f".shown {selector}").all_text_contents())
        wall.keyboard.press("ArrowRight")
    return found


@pytest.mark.parametrize(
    ("settings", "players", "view"),
    sweep(
        [("Format: swiss", 6, "standings")],
        [
            ("Format: double elimination", 13, "bracket"),
            ("Format: swiss", 9, "standings"),
            ("Format: round robin", 12, "pools"),
        ],
    ),
)
def test_every_match_is_reached_when_pinned_by_the_keys_on_a_phone_and_in_print(open_page, settings, players, view):
    matches = {each["id"] for each in build(settings, players)["matches"] if each["state"] == "done"}
    pinned, wall, phone = open_page(f"#{view}"), open_page(), open_page(f"#{view}", PHONE)
    assert seen(pinned, ".about b", int(pinned.get_attribute("html", "data-pages"))) - {""} == matches
    assert seen(wall, ".about b", wall.locator(".page").count()) - {""} == matches
    while (folds := phone.locator(".shown.folded .fold")).count():
        assert not phone.locator(".shown.folded .card").first.is_visible()
        folds.first.tap()
    assert set(phone.locator(".about b:visible").all_text_contents()) - {""} == matches
    wall.emulate_media(media="print")
    assert set(wall.locator(".about b:visible").all_text_contents()) - {""} == matches


def test_earlier_heats_are_reached_when_pinned(open_page):
    heats = {f"Heat {each['id']}" for each in build("Format: heats\nHeat size: 4\nAdvance: 2", 16)["matches"]}
    wall = open_page("#standings")
    assert seen(wall, ".title", int(wall.get_attribute("html", "data-pages"))) == heats


def test_the_wall_goes_back_to_its_rotation_after_a_page_was_looked_up(open_page):
    build("Format: swiss", 8, 4)
    wall = open_page(before=lambda page: page.clock.install())
    turns = wall.get_attribute("html", "data-pages")
    wall.keyboard.press("ArrowLeft")
    expect(wall.locator(".shown")).to_have_attribute("data-turn", "pinned")
    wall.clock.fast_forward(601_000)
    expect(wall.locator("html")).to_have_attribute("data-page", "1")
    assert wall.get_attribute("html", "data-pages") == turns


@pytest.mark.parametrize(
    ("format_", "view"),
    sweep([("swiss", "standings")], [("swiss", "standings"), ("round robin", "pools"), ("knockout", "players")]),
)
def test_a_screen_pinned_to_the_podium_stays_on_the_standings_until_the_end(open_page, format_, view):
    build(f"Format: {format_}", 4, 0)
    wall = open_page("#podium")
    expect(open_page("#podium", PHONE).locator("#tabs [aria-current]")).to_have_attribute("href", f"#{view}")
    for _ in range(3):
        assert wall.get_attribute(".shown", "data-view") == view
        wall.keyboard.press("ArrowRight")
    build(f"Format: {format_}", 4)
    catch_up(wall)
    expect(wall.locator(".shown")).to_have_attribute("data-view", "podium")


def test_the_wall_asks_to_stay_awake_again_whenever_it_is_shown_and_a_phone_never(open_page):
    build("Format: knockout", 4, 0)
    wall, phone = (
        open_page(before=lambda page: page.add_init_script(COUNT_WAKE_LOCKS), **screen)
        for screen in ({}, {"screen": PHONE})
    )
    assert wall.evaluate("locks") == 1
    catch_up(wall, phone)
    assert (wall.evaluate("locks"), phone.evaluate("locks")) == (2, 0)


def test_each_line_of_a_bracket_with_byes_ends_at_the_match_that_it_leads_to(open_page):
    build("Format: double elimination", 27, 0)
    wall = open_page("#bracket")
    astray = """() => [...document.querySelectorAll(".shown .slot:is(.up, .down, .across)")].filter((slot) => {
      const middle = (each) => (({ top, bottom }) => (top + bottom) / 2)(each.getBoundingClientRect());
      const rise = slot.matches(".across") ? 0 : parseFloat(getComputedStyle(slot, "::after").height);
      const end = middle(slot.querySelector(".sides")) + (slot.matches(".up") ? -rise : rise);
      const next = slot.parentElement.nextElementSibling.querySelectorAll(".fed .sides");
      return ![...next].some((each) => Math.abs(middle(each) - end) < 2);
    }).length"""
    for _ in range(int(wall.get_attribute("html", "data-pages"))):
        assert wall.evaluate(astray) == 0
        wall.keyboard.press("ArrowRight")
