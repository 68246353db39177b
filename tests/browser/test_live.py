import io
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from browsers import PHONE, catch_up, keep_asking
from helpers import NOW, SERVING, eventually, read, run, session, sweep, write
from made_up import evening


def test_a_result_typed_at_the_prompt_reaches_the_wall_and_a_phone_in_place(open_page):
    write("Players: Ana, Bo, Cy, Dee, Eve, Fay\n")
    with session(*SERVING) as desk:
        address = desk.wait_for("Phones: ").strip()
        wall, phone = open_page("#bracket"), open_page(address, PHONE)
        for page in (wall, phone):
            page.evaluate("window.neverReloaded = true")
        desk.type("dee 1-3 ev")
        for page in (wall, phone):
            expect(page.locator(".shown .card.fresh .won")).to_have_text("5Eveupset3")
            assert page.evaluate("window.neverReloaded")


@pytest.mark.parametrize("size", sweep([(1280, 720)], [(1280, 720), (1920, 1080), (1080, 1920)]))
def test_the_code_on_the_wall_scans_to_the_address(open_page, size):
    write(evening(16))
    with session(*SERVING) as desk:
        address = desk.wait_for("Phones: ").strip()
        wall = open_page(screen={"viewport": {"width": size[0], "height": size[1]}})
        expect(wall.locator(".address")).to_have_text(address.removeprefix("http://").rstrip("/"))
        assert zxingcpp.read_barcode(Image.open(io.BytesIO(wall.screenshot()))).text == address


def test_an_update_keeps_the_walls_place_and_a_phones_tab_and_scroll(open_page):
    write(evening(32))
    # On any other day the first result changes the date in the heading, which may then take another line.
    with session(*SERVING, "--now", NOW) as desk:
        address = desk.wait_for("Phones: ").strip()
        wall, phone = open_page(), open_page(address, PHONE)
        wall.keyboard.press("Space")
        wall.keyboard.press("ArrowRight")
        phone.evaluate("scrollTo(0, 300); document.querySelector('.frame').scrollLeft = 120")
        keep_asking(phone)
        desk.type("M1 3-0")
        for page in (wall, phone):
            expect(page.locator("#strip")).to_contain_text("1 of 31")
        expect(wall.locator(".shown h2")).to_have_text("Bottom half")
        assert phone.evaluate("[scrollY, document.querySelector('.frame').scrollLeft]") == [300, 120]


def test_the_wall_says_when_updates_stop_and_recovers(open_page):
    write("Players: Ana, Bo\n")
    with session("watch", "night.txt", "--now", "2026-03-13 20:44") as watcher:
        watcher.wait_for("Watching")
        wall = open_page(before=lambda page: page.clock.install())
        expect(wall.locator(".stale")).to_be_hidden()
    watcher.process.wait()
    wall.clock.run_for(3000)
    wall.clock.fast_forward(16_000)
    expect(wall.locator(".stale")).to_be_visible()
    expect(wall.locator(".stale")).to_contain_text("20:44")
    with session("watch", "night.txt"):
        expect(wall.locator(".stale")).to_be_hidden()


def test_the_page_survives_its_files_going_missing_for_a_while(open_page):
    write("Players: Ana, Bo\n")
    run("build", "night.txt")
    wall = open_page()
    for path in Path("output").glob("*.*"):
        path.unlink()
    wall.wait_for_event("requestfailed")
    write("Players: Ana, Bo\nBo beat Ana\n")
    run("build", "night.txt")
    expect(wall.locator(".champion .name")).to_have_text("Bo")


def test_markup_in_names_stays_text_on_load_and_through_updates(open_page):
    names = ["<img src=x onerror=window.ran=1>", "</script><script>window.ran=1</script>", "'\\\"{{7*7}}", "</style>"]
    write(evening(names, settings="Message: <b>hi</b>"))
    run("build", "night.txt")
    wall = open_page()
    assert set(wall.locator(".name").all_text_contents()) == set(names)
    write(read() + "M1 1-0\nTitle: </title><i>\n")
    run("build", "night.txt")
    catch_up(wall)
    expect(wall).to_have_title("</title><i>")
    assert (set(wall.locator(".name").all_text_contents()), wall.evaluate("window.ran")) == (set(names), None)


TWO = "[Singles]\nPlayers: Ana, Bo\n[Doubles]\nPlayers: Cy, Dee\n"


@pytest.mark.parametrize("is_full_screen", [False, True])
def test_a_screen_on_a_renamed_competition_finds_its_way_to_the_index(open_page, is_full_screen):
    write(TWO)
    run("build", "night.txt")
    wall = open_page(Path("output/doubles.html").resolve().as_uri() + "#bracket")
    if is_full_screen:
        wall.keyboard.press("f")
        wall.wait_for_function("document.fullscreenElement")
    write(TWO.replace("Doubles", "Pairs"))
    run("build", "night.txt")
    catch_up(wall)
    expect(wall.locator("#links a")).to_have_text(["Everything", "Singles", "Pairs"])
    expect(wall.locator("#links [aria-current]")).to_have_text("Everything")
    assert wall.url.endswith("doubles.html#bracket" if is_full_screen else "index.html#bracket")
    assert wall.evaluate("Boolean(document.fullscreenElement)") == is_full_screen


def test_a_phone_reloads_by_the_etag_and_is_sent_on_from_a_page_that_is_gone(open_page):
    write(TWO)
    with session(*SERVING, "--now", "2026-03-13 20:44") as desk:
        address = desk.wait_for("Phones: ").strip()
        phone = open_page(address + "doubles.html", PHONE)
        expect(phone.locator(".address")).to_have_count(1)
        phone.reload()
        phone.reload()
        assert phone.evaluate("performance.getEntriesByType('navigation')[0].transferSize") < 1000
        phone.goto("about:blank")
        write(TWO.replace("Doubles", "Mixed doubles"))
        eventually(Path("output/mixed-doubles.html").exists)
        phone.goto(address + "doubles.html")
        expect(phone.locator("#links [aria-current]")).to_have_text("Everything")
