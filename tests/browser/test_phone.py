import pytest
from playwright.sync_api import expect

from browsers import PHONE
from helpers import read, run, session, write
from made_up import evening

SERVING = ("run", "night.txt", "--serve", "--host", "127.0.0.1", "--port", "0")


@pytest.fixture
def build():
    def build_(text):
        write(text)
        assert run("build", "night.txt").status == 0

    return build_


def test_find_me_keeps_typed_text_is_remembered_and_signals_a_call(open_page):
    write("Tables: 2\nPlayers: Ana, Bo, Chloé, Dee\n")
    with session(*SERVING) as desk:
        phone = open_page(desk.wait_for("Phones: ").strip(), PHONE)
        phone.get_by_label("Find me").last.press_sequentially("chloe")
        desk.type("start M1, table 1")
        expect(phone.locator("#strip")).to_contain_text("Running1")
        expect(phone.locator("#my-name")).to_be_focused()
        expect(phone.locator("#my-name")).to_have_value("chloe")
        phone.keyboard.press("Enter")
        phone.reload()
        expect(phone.locator(".story .headline")).to_have_text("v Bo")
        expect(phone.locator(".call")).to_be_hidden()
        phone.evaluate("navigator.vibrate = () => (window.hasBuzzed = true); 0")
        phone.locator("#tabs a").last.tap()
        desk.type("start M2, table 2")
        expect(phone.get_by_role("alert")).to_contain_text("Table 2")
        assert phone.evaluate("window.hasBuzzed")
        desk.type("edit chloe: Chloé O'Sørensen", "chloe 3-1")
        expect(phone.locator(".call")).to_be_hidden()
        expect(phone.locator(".route li")).to_have_text(["Semi-finalBoWon 3–1", "FinalWinner of M1"])
        phone.get_by_role("button", name="Not me").tap()
        expect(phone.locator(".choices button")).to_have_count(4)
        phone.keyboard.type("o’soren")
        expect(phone.locator(".choices button")).to_have_text(["Chloé O'Sørensen"])


def test_a_bracket_opens_at_the_live_round_closed_up_with_finished_sections_folded(open_page, build):
    build(evening(32, 22))
    phone = open_page(screen=PHONE)
    folded, live = phone.locator(".shown").nth(0), phone.locator(".shown").nth(1)
    expect(folded.locator(".frame")).to_be_hidden()
    assert 0 < live.locator(".card.ready").first.bounding_box()["x"] < 40
    closed_up = live.bounding_box()["height"]
    live.locator(".frame").evaluate("frame => frame.scrollTo(0, 0)")
    expect(live.locator(".behind")).to_have_count(0)
    assert live.bounding_box()["height"] > 1.5 * closed_up
    folded.get_by_role("button").tap()
    folded.locator(".won").first.tap()
    assert len(set(phone.locator(".is-traced .name").all_text_contents())) == 1
    assert phone.locator(".is-traced").count() > 1


def test_a_phone_that_wakes_catches_up_at_once(open_page, build):
    build(evening(4))
    phone = open_page(screen=PHONE, before=lambda page: page.clock.install(time=1000))
    phone.clock.pause_at(2000)
    phone.wait_for_load_state("networkidle")
    build(read() + "M1 3-0\n")
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.locator("#strip")).to_contain_text("1 of 3")


def test_find_me_needs_no_special_letters_and_forgives_them(open_page, build):
    found_by = {"thora": "Þóra", "strauss": "Strauß", "lukasz": "Łukasz", "hili": "Ħili", "søren": "Soren"}
    build(evening(list(found_by.values())))
    phone = open_page(screen=PHONE)
    for typed, name in found_by.items():
        phone.locator("#my-name").fill(typed)
        expect(phone.locator(".choices button")).to_have_text([name])


def test_names_stay_text_in_find_me(open_page, build):
    name = "</script><img src=x onerror=window.ran=1>"
    build(evening([name, "<!--<script>"]))
    phone = open_page(screen=PHONE)
    phone.locator("#my-name").fill("img")
    phone.locator(".choices button").tap()
    expect(phone.locator(".greeting h2")).to_have_text(name)
    expect(phone.locator(".story .headline")).to_have_text("v <!--<script>")
    assert phone.evaluate("window.ran") is None
