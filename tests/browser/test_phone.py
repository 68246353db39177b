import re
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from browsers import PHONE, catch_up, keep_asking
from helpers import ROOT, SERVING, read, session, share_of, sweep, write
from made_up import evening, names
from playing import play_on


@pytest.fixture(params=sweep([320], [320, 390]))
def narrow(request):
    return PHONE | {"viewport": {"width": request.param, "height": 700}}


def played(format_, players, steps, settings=""):
    text = f"Format: {format_}\n{settings}\nPlayers:\n" + "\n".join(names(players)) + "\nResults:\n"
    return play_on(text, Random(1), steps)[0]


def pick(phone, name):
    phone.locator("#my-name").fill(name)
    phone.locator(".choices").get_by_role("button", name=name, exact=True).tap()


def wake(phone):
    """Catches up at once, and waits until it has."""
    version = re.search(r'data-version="(\w+)"', read("output/index.html"))[1]
    catch_up(phone)
    expect(phone.locator("html")).to_have_attribute("data-version", version)


def route_of(phone, name):
    phone.locator(".shown .name", has_text=re.compile(f"^{name}$")).locator("visible=true").first.tap()
    expect(phone.locator("#player h2")).to_have_text(name)
    return phone.locator("#player .route li").evaluate_all(
        "steps => steps.map((step) => [...step.children].map((part) => part.textContent).join(' | '))"
    )


def test_find_me_keeps_typed_text_is_remembered_and_signals_a_call(open_page):
    write("Tables: 2\nPlayers: Ana, Bo, Chloé, Dee\n")
    with session(*SERVING) as desk:
        phone = open_page(desk.wait_for("Phones: ").strip(), PHONE)
        phone.get_by_label("Find me").last.press_sequentially("chloe")
        keep_asking(phone)
        desk.type("start M1, table 1")
        expect(phone.locator("#strip")).to_contain_text("Running1")
        expect(phone.locator("#my-name")).to_be_focused()
        expect(phone.locator("#my-name")).to_have_value("chloe")
        phone.keyboard.press("Enter")
        phone.reload()
        expect(phone.locator(".story .headline")).to_contain_text("v Bo")
        expect(phone.locator(".call")).to_be_hidden()
        phone.evaluate("navigator.vibrate = () => (window.hasBuzzed = true); 0")
        phone.locator("#tabs a").last.tap()
        keep_asking(phone)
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
    phone.go_back()
    expect(phone.locator("#player")).to_be_hidden()
    assert len(set(phone.locator(".is-traced .name").all_text_contents())) == 1
    assert phone.locator(".is-traced").count() > 1


def test_a_phone_that_wakes_catches_up_at_once(open_page, build):
    build(evening(4))
    phone = open_page(screen=PHONE, before=lambda page: page.clock.install(time=1000))
    phone.clock.pause_at(2000)
    phone.wait_for_load_state("networkidle")
    build(read() + "M1 3-0\n")
    catch_up(phone)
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
    expect(phone.locator("#me h2")).to_have_text(name)
    expect(phone.locator(".story .headline")).to_have_text("v <!--<script>")
    assert phone.evaluate("window.ran") is None


def test_a_name_opens_that_players_page_and_back_finds_everything_as_it_was(open_page, build, narrow):
    build(evening(32, 3, "Best of: 5"))
    phone = open_page("#players", narrow)
    pick(phone, "Aaron Andersson")
    name = phone.locator(".shown .name", has_text="Yusuf Demir").last
    name.scroll_into_view_if_needed()
    place = phone.evaluate("scrollY")
    name.tap()
    expect(phone.locator("#player h2")).to_have_text("Yusuf Demir")
    expect(phone.locator("#player .route li")).to_have_text(["Round of 32Clara NovakLost 1–33-11 6-11 11-3 9-11"])
    phone.locator("#player .route .name").tap()
    expect(phone.locator("#player .route li").first).to_have_text("Round of 32Yusuf DemirWon 3–111-3 11-6 3-11 11-9")
    assert phone.locator("#player").evaluate("page => page.scrollWidth") == narrow["viewport"]["width"]
    build(read() + "M17 0-3\n")
    wake(phone)
    expect(phone.locator("#player .route .won")).to_have_count(2)
    phone.go_back()
    expect(phone.locator("#player h2")).to_have_text("Yusuf Demir")
    phone.get_by_role("button", name="Back").tap()
    expect(phone.locator("#player")).to_be_hidden()
    expect(phone.locator("#me h2")).to_have_text("Aaron Andersson")
    assert place > 0
    assert abs(phone.evaluate("scrollY") - place) < 60


ROUTES = {
    "knockout": (
        "Players: Ana, Bo, Cy, Dee, Eve, Fay\nDee 1-3 Eve\n",
        "Ana",
        ["Quarter-final | Bye", "Semi-final | Eve", "Final | Winner of M6"],
    ),
    "double elimination": (
        "Format: double elimination\nPlayers: Ana, Bo, Cy, Dee\nAna beat Dee, walkover\n",
        "Dee",
        [
            "Winners semi-final | Ana | Lost · w/o",
            "Losers round 1 | Loser of M2",
            "Losers final | Loser of M3",
            "Grand final | Winner of M3",
        ],
    ),
    "swiss": (
        "Format: swiss\nPlayers: Ana, Bo, Cy\npair M1 Ana v Bo\nbye Cy\nM1 1-0\npair M2 Cy v Ana\nbye Bo\n",
        "Cy",
        ["Round 1 | Bye", "Round 2 | Ana"],
    ),
    "heats": (
        "Language: fr\nFormat: heats\nHeat size: 3\nAdvance: 1\nPlayers: Ana, Bo, Cy, Dee, Eve, Fay\n"
        "M1 Ana 13.5, Cy 13.5, Fay dnf\nruling Cy, Ana\n",
        "Ana",
        ["Tour 1 | Cy, Fay | 2e · 13,5"],
    ),
}


@pytest.mark.parametrize("format_", sweep(["knockout", "heats"], ROUTES))
def test_a_players_page_has_every_result_byes_included_and_the_way_on(open_page, build, format_):
    text, name, route = ROUTES[format_]
    build(text)
    assert route_of(open_page("#players", PHONE), name) == route


def test_a_players_page_has_a_whole_league_with_the_place_and_points(open_page, build):
    build(played("round robin", 12, 1, "Legs: 2"))
    phone = open_page("#standings", PHONE)
    assert len(route_of(phone, "Marta Kowalska")) == 22
    expect(phone.locator("#player .lines")).to_contain_text(re.compile(r"\d+\w\w of 12 · Pts \d"))


def test_each_of_a_pair_has_a_page_and_the_keyboard_opens_it(open_page, build):
    build("Players: Ana / Bo, Cy / Dee\n")
    phone = open_page("#bracket", PHONE)
    phone.locator(".shown .name").get_by_text("Dee").tap()
    expect(phone.locator("#player h2")).to_have_text("Dee")
    phone.keyboard.press("Escape")
    expect(phone.get_by_role("link", name="Cy / Dee")).to_be_focused()
    phone.keyboard.press("Enter")
    expect(phone.locator("#player h2")).to_have_text("Cy")


def test_find_me_names_partners_who_change(open_page, build):
    build("Format: americano\nPlayers: Ana, Bo, Cy, Dee\npair Ana / Bo v Cy / Dee\nM1 6-3\npair Ana / Cy v Bo / Dee")
    phone = open_page(screen=PHONE)
    pick(phone, "Ana")
    expect(phone.locator("#me .lines")).to_contain_text("with Cy")
    expect(phone.locator("#me .route li")).to_have_text(["Round 1Cy / Deewith BoWon 6–3", "Round 2Bo / Deewith Cy"])


LIST = "Tables: 2\nPlayers: Peter Mcdonald, Peter Macdonald, Cy, Dee\nResults:\n"


def test_find_me_follows_new_capitals_an_edit_an_undo_and_a_mended_spelling(open_page, build, narrow):
    build(LIST)
    phone = open_page(screen=narrow)
    pick(phone, "Peter Mcdonald")
    for text, name in [
        (LIST + "edit Peter Mcdonald: Peter McDonald\n", "Peter McDonald"),
        (LIST + "edit Peter Mcdonald: Big Mac\n", "Big Mac"),
        (LIST + "edit Peter Mcdonald: Big Mac\nundo edit Peter Mcdonald: Big Mac\n", "Peter Mcdonald"),
        (LIST.replace("Peter Mcdonald", "Pieter McDonnald") + "start M1, table 2\n", "Pieter McDonnald"),
    ]:
        build(text)
        wake(phone)
        expect(phone.locator("#me .mine h2")).to_have_text(name)
        expect(phone.locator("#me .mine")).to_be_visible()
    expect(phone.get_by_role("alert")).to_contain_text("Table 2")


def test_find_me_follows_an_undo_of_an_edit_that_it_never_saw_while_the_page_is_closed(open_page, build):
    build(LIST + "edit Cy: Zoe\n")
    phone = open_page(screen=PHONE)
    pick(phone, "Zoe")
    phone.goto("about:blank")
    build(LIST)
    phone.go_back()
    expect(phone.locator("#me .mine h2")).to_have_text("Cy")


@pytest.mark.parametrize(
    "players", share_of(["Ana, Bo, Cy, Dee, Eve", "Ana / Fay, Bo / Gus, Hal / Cy, Dee / Ida, Eve / Jo"], 1, 2)
)
def test_find_me_follows_its_own_player_through_several_edits_that_it_never_saw(open_page, build, players):
    text = f"Players: {players}\nResults:\n"
    build(text)
    phone = open_page(screen=PHONE)
    pick(phone, "Cy")
    phone.goto("about:blank")
    build(text + "remove Ana\nedit Bo: Zoe\nedit Cy: Xu\nedit Dee: Wim\nedit Xu: Mei\n")
    phone.go_back()
    expect(phone.locator("#me .mine h2")).to_have_text("Mei")


def test_find_me_tells_a_leaver_that_they_were_replaced_and_does_not_follow_the_substitute(open_page, build):
    text = "Players: Ana Berg, Bo, Cy, Dee\nResults:\n"
    build(text)
    phone = open_page(screen=PHONE)
    pick(phone, "Ana Berg")
    build(text + "replace Ana Berg: Ada Berg\n")
    wake(phone)
    expect(phone.locator(".replaced")).to_have_text("Ana Berg was replaced by a substitute.")
    expect(phone.locator("#me .mine")).to_be_hidden()
    build(text)
    wake(phone)
    expect(phone.locator("#me .mine")).to_be_visible()
    expect(phone.locator(".replaced")).to_be_hidden()


def test_find_me_names_the_one_competition_in_which_a_partner_was_replaced(open_page, build):
    text = "[Singles]\nPlayers: Ana, Bo\n[Doubles]\nPlayers: Cy / Ana, Dee / Eve\nResults:\n"
    build(text)
    phone = open_page(screen=PHONE)
    pick(phone, "Ana")
    build(text + "replace Ana: Zoe\n")
    wake(phone)
    expect(phone.locator(".replaced")).to_have_text("Ana was replaced by a substitute. Doubles")
    expect(phone.locator("#me .story")).to_have_count(1)


@pytest.mark.parametrize(
    "instead", share_of(["", "Zoe Kimani, "], 1, 2), ids=lambda instead: "replaced" if instead else "removed"
)
def test_find_me_says_when_the_name_is_gone_and_does_not_take_a_namesake(open_page, build, narrow, instead):
    build(LIST)
    phone = open_page(screen=narrow)
    pick(phone, "Peter Mcdonald")
    build(LIST.replace("Peter Mcdonald, ", instead))
    wake(phone)
    expect(phone.locator(".gone")).to_be_visible()
    expect(phone.locator(".gone")).to_contain_text("Peter Mcdonald is no longer on the list.")
    expect(phone.locator(".choices button").first).to_have_text("Peter Macdonald")
    build(LIST)
    wake(phone)
    expect(phone.locator("#me .mine")).to_be_visible()
    expect(phone.locator("#me .mine h2")).to_have_text("Peter Mcdonald")


def test_find_me_keeps_the_results_of_a_competition_that_the_player_is_out_of(open_page, build):
    build("[Cup]\nPlayers: Ana, Bo, Cy, Dee\nAna 1-3 Dee\n[Plate]\nPlayers: Ana, Eve\n")
    phone = open_page(screen=PHONE)
    pick(phone, "Ana")
    expect(phone.locator("#me .route li")).to_have_text(["FinalEve", "Semi-finalDeeLost 1–3"])


@pytest.mark.parametrize(
    ("format_", "view"),
    sweep([("swiss", "standings")], [("swiss", "standings"), ("round robin", "pools"), ("pools", "pools")]),
)
def test_the_name_and_the_ranking_figure_stay_in_view_while_the_rest_scrolls(open_page, build, narrow, format_, view):
    build(played(format_, 12, 4, "Language: de"))
    phone, width = open_page(f"#{view}", narrow), narrow["viewport"]["width"]
    row = phone.locator(".shown tr", has=phone.locator("td.key")).first
    row.scroll_into_view_if_needed()
    lefts = set()
    for scroll in (0, 9999):
        row.evaluate("(row, left) => row.closest('.frame').scrollTo(left, 0)", scroll)
        name, key = (row.locator(each).bounding_box() for each in (".name", ".key"))
        assert 0 < name["x"] < name["x"] + name["width"] <= key["x"] < key["x"] + key["width"] <= width
        lefts.add(round(name["x"]))
    assert (len(lefts), phone.evaluate("document.documentElement.scrollWidth")) == (1, width)


@pytest.mark.parametrize("language", sweep(["de"], ["en", "de", "fr", "es"]))
def test_tabs_and_badges_are_whole(open_page, build, narrow, language):
    level = "[B]\nFormat: pools then knockout\nPools: 1\nQualify: 2\nPlayers: Ed, Fy, Gi\nM1 1-1\nM2 1-1\nM3 1-1\n"
    build(f"Language: {language}\n[A]\nPlayers: Ana, Bo\nM1 1-0\n{level}")
    phone = open_page("#players", narrow)
    assert phone.locator("#tabs a").count() >= 5
    is_whole = "each => each.scrollWidth <= each.clientWidth + 1 && each.getBoundingClientRect().right <= innerWidth"
    assert phone.locator("#tabs, #tabs a, .shown .badge, .shown .word").evaluate_all(f"all => all.every({is_whole})")


def test_an_iphone_hears_taps_and_chimes_in_silent_mode(open_page, build):
    build("Players: Ana, Bo\n")
    like_ios = """
        navigator.audioSession = { type: "auto" };
        document.addEventListener("click", (event) => event.stopPropagation());
    """
    phone = open_page(screen=PHONE, before=lambda page: page.add_init_script(like_ios))
    pick(phone, "Ana")
    assert phone.evaluate("navigator.audioSession.type") == "playback"
    assert route_of(phone, "Bo") == ["Final | Ana"]
    assert "-webkit-text-size-adjust" in read("output/index.html")


def test_phones_and_paper_need_no_has_or_container_units():
    for name in ("phone", "find-me", "player", "print", "sheet", "papers", "season"):
        assert re.findall(r":has\(|\dcq[whib]|@container", read(Path(ROOT, f"templates/styles/{name}.css"))) == []
