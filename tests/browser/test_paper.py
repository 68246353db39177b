import re
from pathlib import Path
from random import Random

import pytest

import drawsheet
from helpers import read, run, share_of, sweep, write
from made_up import evening
from playing import play_on

BOXES = ".score-card td, .fixture i, .seat i, .games span, .box i"


@pytest.fixture
def sheet(open_page):
    def sheet_(text, *options):
        write(text)
        assert run("sheet", "night.txt", *options).status == 0
        return open_page(Path("output/sheet.html").resolve().as_uri())

    return sheet_


def pages(page, size="A4"):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size)))


def real_matches(phase=1):
    matches = drawsheet.loads(read()).to_dict()["competitions"][0]["matches"]
    return [each["id"] for each in matches if each["phase"] == phase and each["state"] not in ("bye", "void")]


def overlaps(page, selector):
    return page.locator(selector).evaluate_all(
        """all => all.map((each) => each.getBoundingClientRect()).some((one, at, boxes) => boxes.slice(0, at).some(
            (other) => Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1
                && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1))"""
    )


@pytest.mark.parametrize(
    "settings", sweep(["Best of: 5"], ["", "Best of: 5", "Format: heats\nHeat size: 4\nAdvance: 2"])
)
def test_the_pairings_of_32_players_fit_one_page_and_can_be_printed_alone(sheet, settings):
    page = sheet(evening(32, settings=f"Tables: 8\n{settings}"), "--announce", "Round 1 begins at 20:30")
    page.get_by_label("Everything needed to finish on paper").uncheck()
    assert (page.locator(".next .name").count(), page.locator(".box i").count()) == (32, 32)
    assert (pages(page), pages(page, "Letter")) == (1, 1)


@pytest.mark.parametrize(
    ("players", "settings"),
    sweep(
        [(32, "Format: double elimination")],
        [
            (32, ""),
            (32, "Best of: 5\nThird place: yes"),
            (32, "Best of: 7"),
            (32, "Format: double elimination"),
            (13, "Format: placement"),
            (19, "Format: double elimination\nBest of: 3"),
        ],
    ),
)
def test_a_bracket_takes_two_pages_at_most_with_each_real_match_once(sheet, players, settings):
    page = sheet(evening(players, settings=settings))
    page.get_by_label("Pairings").uncheck()
    numbers = page.locator(".twig .about b").all_text_contents()
    assert sorted(numbers) == sorted(real_matches())
    assert set(re.findall(r"M\d+", page.locator(".papers").inner_text())) == set(numbers)
    assert "Bye" not in page.locator(".papers").inner_text()
    assert not overlaps(page, ".twig :is(.about, .seat, .games)")
    assert max(pages(page), pages(page, "Letter")) <= 2


def test_each_pool_has_a_card_with_its_whole_order_of_play_and_empty_boxes(sheet):
    page = sheet(evening(25, settings="Format: pools then knockout\nPools: 5\nBest of: 5"))
    cards = page.locator("article", has=page.locator(".score-card"))
    assert [each[:6] for each in cards.locator("h2").all_text_contents()] == [f"Pool {each}" for each in "ABCDE"]
    for card in cards.all():
        numbers = [int(each[1:]) for each in card.locator(".fixture b").all_text_contents()]
        assert (len(numbers), numbers) == (10, sorted(numbers))
        assert (card.locator(".games span").count(), card.locator("td:not(.self, .sum)").count()) == (50, 20)
    assert {re.sub(r"M\d+", "", each) for each in page.locator(BOXES).all_text_contents()} == {""}
    assert page.locator(".twig").count() == 9
    assert "Winner of pool A" in page.locator(".twig .hint").all_text_contents()


def test_a_league_has_its_whole_fixture_list_with_the_results_so_far(sheet):
    page = sheet(evening(11, settings="Format: round robin\nLegs: 2") + "M1 2-0\n")
    assert page.locator(".fixture b").all_text_contents() == real_matches()
    assert page.locator(".fixtures h3").count() == 22
    assert [each for each in page.locator(".fixture i").all_text_contents() if each] == ["2", "0"]


def test_swiss_has_who_met_whom_and_a_box_for_every_round(sheet):
    page = sheet("Format: swiss\nRounds: 3\nPlayers: Ana, Bo, Cy\npair M1 Ana v Bo\nbye Cy\nM1 1-0\n")
    rows = [each.locator("th, td").all_text_contents() for each in page.locator(".score-card tbody tr").all()]
    assert {row[1]: row[2:] for row in rows} == {
        "Ana": ["31–0", "", "", "1", "", ""],
        "Cy": ["Bye 1", "", "", "1", "", ""],
        "Bo": [f"{[row[1] for row in rows].index('Ana') + 1}0–1", "", "", "0", "", ""],
    }


def test_heats_have_a_card_each_to_the_final(sheet):
    page = sheet(evening(16, settings="Format: heats\nHeat size: 4\nAdvance: 2"))
    assert page.locator(".heat").count() == len(real_matches()) == 7
    assert page.locator("h2 small").all_text_contents()[0] == "The top 2 go through"
    assert page.locator("h2 small").all_text_contents()[1] in ("The top 2 go through", "Places in the next round: 4")


@pytest.mark.parametrize(
    "settings",
    share_of(
        [
            "Format: knockout\nConsolation: first match",
            "Format: knockout\nSeeding: random",
            "Format: lives",
            "Format: swiss then double elimination\nQualify: 4",
            "Format: pools then round robin",
            "Format: heats\nHeat size: 3\nAdvance: all, all\nPlace points: 3, 1",
        ],
        0,
        3,
    ),
)
def test_the_sheet_can_be_made_at_every_step(settings):
    text, lots, before = evening(7, settings=settings), Random(1), ""
    while text != before:
        write(text)
        assert run("sheet", "night.txt").status == 0
        before, text = text, play_on(text, lots, 1, 0.5)[0]


def test_every_page_has_the_title_and_the_time(sheet, open_page):
    """They are in the head of a table that holds all the rest, which is what browsers repeat."""
    page = sheet(evening(12, settings="Format: round robin"))
    heads = page.locator("body > table > thead").all_inner_texts()
    assert [("Riverside Winter Open" in each, "13 March 2026, 20:15" in each) for each in heads] == [(True, True)] * 2
    run("build", "night.txt")
    wall = open_page()
    assert not wall.locator("#made").is_visible()
    wall.emulate_media(media="print")
    assert wall.locator("#made").inner_text().split("\n")[0] == "Riverside Winter Open"
    assert "20:15" in wall.locator("#made").inner_text()
    assert wall.locator("#made").evaluate("head => getComputedStyle(head).display") == "table-header-group"


def test_the_printed_wall_has_no_box_filled_with_a_nought(open_page):
    write(evening(20, settings="Format: pools\nPools: 5"))
    run("build", "night.txt")
    wall = open_page()
    wall.pdf()
    wall.emulate_media(media="print")
    assert wall.locator("td.key").count() == 20
    assert "0" not in [each.strip() for each in wall.locator(".page td").all_inner_texts()]


def broken_words(page):
    """The words of names that the browser has set on more than one line."""
    return page.locator(".name, .rests, .stake").evaluate_all(
        """all => all.flatMap((each) => [each, ...each.children]).flatMap((each) => [...each.childNodes])
            .filter((node) => node.nodeType === Node.TEXT_NODE)
            .flatMap((node) => [...node.data.matchAll(/[^\\s-]+/g)].filter((word) => {
                const range = new Range();
                range.setStart(node, word.index);
                range.setEnd(node, word.index + word[0].length);
                return range.getClientRects().length > 1;
            }).map((word) => word[0]))"""
    )


@pytest.mark.parametrize(
    "settings",
    sweep(
        ["Format: pools then knockout\nPools: 3"],
        ["Format: pools then knockout\nPools: 3", "Format: round robin\nBest of: 5", "Format: knockout"],
    ),
)
def test_no_name_is_broken_inside_a_word(sheet, settings):
    towns = ["Mönchengladbach", "Wolverhampton", "Northamptonshire", "Kidderminster", "Middlesbrough", "Southampton"]
    write(
        evening([*towns, *(f"{each} B" for each in towns)], settings=f"{settings}\nPitches: 6\nStarts: 21:00\nSlot: 5")
    )
    assert run("do", "night.txt", "timetable").status == 0
    page = sheet(read())
    for box in page.locator("input").all():
        box.check()
    assert page.locator(".slots .name").count() >= 12
    assert broken_words(page) == []


@pytest.mark.parametrize(("nights", "columns"), sweep([(20, 8)], [(8, 8), (20, 8)]))
def test_every_row_of_the_printed_season_adds_up_within_the_page(open_page, nights, columns):
    Path("season").mkdir()
    for night in range(1, nights + 1):
        result = "Ana 1-0 Bo" if night % 3 else "Bo 1-0 Ana"
        lines = [f"Title: Club night {night}", f"Date: 2026-01-{night:02}", "Prizes: 10", "Players: Ana, Bo", result]
        write("\n".join([*lines, "close\n"]), f"season/{night}.txt")
    assert run("season", "season", "-o", "output").status == 0
    page = open_page(Path("output/season.html").resolve().as_uri())
    page.set_viewport_size({"width": 700, "height": 1000})
    page.emulate_media(media="print")
    for row in page.locator(".ranking tbody tr").all():
        total, *cells = row.locator("td:visible").all_inner_texts()
        assert sum(map(int, cells[-columns:])) == int(total)
    assert page.locator(".ranking .night:visible").count() == columns
    assert page.locator(".ranking table").bounding_box()["width"] <= 700
