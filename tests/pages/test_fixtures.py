"""The timetable on the wall, in Find me, on paper and in calendars."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from icalendar import Calendar

from drawsheet.engine.replay import replay
from drawsheet.live.folder import OutputFolder
from drawsheet.live.server import Shelf
from drawsheet.live.site import Trouble
from drawsheet.pages.news.find_me import stories
from drawsheet.pages.paper.sheet import render_sheet
from drawsheet.pages.render import render
from drawsheet.pages.wall import Walls
from socials import next_round
from timetables import MORNING, festival, league
from walls import pages, wall_of

DATED = "Date: 2026-09-05\nFormat: league\nPitches: 2\nSlot: 15\nPlayers: Ana, Bo, Cy, Dee\n"
TWO_PLANS = DATED + "plan Ana v Bo, 10:00, pitch 1\nplan Cy v Dee, 10:00, pitch 2\n"
CHESS = (
    "Format: swiss\nRules: FIDE\nRounds: 3\nPlayers:\n"
    "Ana; 2105; id=2200123; title=WFM; sex=w; born=1994-05-01\nBo; 2000; handicap=3\nCy; 1900\nDee; 1800\nResults:\n"
    "pair M1 Ana v Cy, board 1\npair M2 Dee v Bo, board 2\n"
)


def event_of(text):
    event = replay(text, "day")
    assert event.errors == []
    return event


def story_of(text, name):
    event = event_of(text)
    made = stories(Walls(event, MORNING), event.competitions, {})
    return next(each for each in made.stories if each.name == name)


def sheet_of(text):
    event = event_of(text)
    return render_sheet(event, event.competitions, MORNING, None)


def calendars_of(text):
    return {name: each for name, each in render(event_of(text), MORNING).files.items() if name.endswith(".ics")}


def appointments(text, name="team-ana.ics"):
    return Calendar.from_ical(calendars_of(text)[name]).walk("VEVENT")


def test_a_festival_is_one_grid_that_opens_the_wall_and_takes_results():
    wall = wall_of(festival(), now=MORNING)
    (page,) = pages(wall, "fixtures")
    (day,) = page.content.days
    assert (wall.rotation[0], day.heads, len(day.rows), len(day.cards)) == (page, ["Pitch 1", "Pitch 2"], 13, 25)
    by_stake = {cell.about: cell.card for row in day.rows for cell in row.cells if cell}
    assert [side.placeholder for side in by_stake["M21 · Final"].sides] == ["Winner of pool A", "Winner of pool B"]
    assert {"Pool A", "M25 · For 9th place"} < by_stake.keys()
    (after,) = pages(wall_of(festival(), f"{day.cards[0].id} 3-1", now=MORNING), "fixtures")
    assert [side.score for side in after.content.days[0].cards[0].sides] == ["3", "1"]


@pytest.mark.parametrize("pitches", [1, 3, 5])
def test_every_planned_match_is_on_the_wall_once(pitches):
    shown = pages(wall_of(festival(pitches), now=MORNING), "fixtures")
    numbers = [int(card.id[1:]) for page in shown for day in page.content.days for card in day.cards]
    assert sorted(numbers) == list(range(1, 26))


def test_two_matches_planned_for_one_pitch_at_once_both_show():
    text = DATED + "plan M1, 10:00, pitch 1\nplan M2, 10:00, pitch 1\nplan M3, 10:15, pitch 1"
    (page,) = pages(wall_of(text, now=MORNING), "fixtures")
    assert [row.head for row in page.content.days[0].rows] == ["10:00", "10:00", "10:15"]


def test_a_heat_takes_one_line_of_its_slot():
    (page,) = pages(wall_of("Format: heats\nPlayers: Ana, Bo, Cy, Dee\nplan M1, 10:00", now=MORNING), "fixtures")
    assert [side.placeholder for side in page.content.days[0].cards[0].sides] == ["Heat M1"]


def test_a_league_turns_to_the_next_date_what_is_postponed_and_the_last_date():
    wall = wall_of(league(), "postpone M12", now=datetime(2026, 9, 18, 12))
    up = [day for page in wall.rotation if page.view == "fixtures" for day in page.content.days]
    assert [day.title.partition(" September")[0] for day in up[:3]] == ["Monday 21", "Postponed", "Monday 14"]
    assert up[1].rows[0].cells[0].mark == "Postponed"
    assert all(row.cells[0].about.startswith("The ") for row in up[0].rows)


def test_an_event_over_days_has_no_estimated_end():
    def labels(text):
        return [each[0] for each in wall_of(text, now=MORNING, ends=MORNING + timedelta(hours=3)).figures]

    assert "Ends about" in labels(TWO_PLANS)
    assert "Ends about" not in labels(TWO_PLANS + "plan Ana v Cy, 2026-09-12 10:00")


def test_without_plans_there_are_no_fixtures_and_without_a_date_no_calendars():
    assert "fixtures" not in wall_of(DATED).tabs
    assert calendars_of(TWO_PLANS.partition("\n")[2]) == {}


def test_find_me_says_when_where_and_on_which_side():
    fox = story_of(league(), "Fox")
    assert (fox.words, fox.opponent, fox.plan) == ("away · v", "Bell A", "Mon 7 Sep 19:30 · The Bell")
    assert story_of(festival(), "Holt Town").later == "Next stage from 12:30"
    bo = story_of(CHESS, "Bo")
    assert (bo.call, bo.aside, story_of(CHESS, "Ana").aside) == ("Board 2 · Black · M2", "handicap 3", "WFM")


def test_the_chess_sheet_names_sides_and_boards_and_no_page_has_private_fields():
    sheet = sheet_of(CHESS)
    assert re.search(r">White</th>.*>Black</th>.*>Board</th>", sheet)
    assert "<small>3 W</small>" in sheet
    for page in (sheet, *render(event_of(CHESS), MORNING).files.values()):
        assert not re.search("2200123|1994", page)


def test_a_social_paired_ahead_prints_as_one_schedule_and_tells_who_sits_out():
    text = "Format: americano\nCourts: 1\nRounds: 5\nPlayers: Ana, Bo, Cy, Dee, Eve\nResults:\n"
    for _ in range(5):
        text += next_round(text, is_asked=True)
    resting = re.findall(r'<td class="rests">(\w+)', sheet_of(text))
    assert sorted(resting) == ["Ana", "Bo", "Cy", "Dee", "Eve"]
    story = story_of(text, resting[0])
    assert (story.badge, story.words, story.call) == ("Sits out", "next: Round 2 · Court 1", "")


def test_before_play_only_the_timetable_is_ticked_for_printing():
    def ticked(text):
        return re.findall(r'id="with-(\w+)" type="checkbox" checked', sheet_of(text))

    assert ticked(TWO_PLANS) == ["schedule"]
    assert ticked(TWO_PLANS + "Ana 1-0 Bo") == ["schedule", "pairings", "papers"]


def test_a_postponement_moves_the_same_appointment_or_cancels_it():
    (first,), (moved,), (off,) = (
        appointments("Time zone: UTC\n" + TWO_PLANS + more)
        for more in ("", "postpone Ana v Bo, 2026-10-05", "postpone Ana v Bo")
    )
    assert first["uid"] == moved["uid"] == off["uid"] != appointments(TWO_PLANS, "team-cy.ics")[0]["uid"]
    assert (first.start, first.end) == (datetime(2026, 9, 5, 10, tzinfo=UTC), datetime(2026, 9, 5, 10, 15, tzinfo=UTC))
    assert (moved.start, moved["sequence"] > first["sequence"]) == (datetime(2026, 10, 5, 10, tzinfo=UTC), True)
    assert (first["status"], first["location"], off["status"]) == ("CONFIRMED", "Pitch 1", "CANCELLED")


def test_next_seasons_file_of_the_same_name_makes_new_appointments():
    assert appointments(TWO_PLANS)[0]["uid"] != appointments(TWO_PLANS.replace("2026", "2027"))[0]["uid"]


def test_names_stay_text_and_give_safe_file_names():
    names = ["<b>A, B</b>", "..\\Zoë", "Zoe!", "東京"]
    text = "Date: 2026-09-05\nPlayers:\n" + "".join(f'"{name}"\n' for name in names)
    text += "Results:\nplan M1, 10:00\nplan M2, 10:00\n"
    files = calendars_of(text)
    assert len(files) == 4
    assert all(re.fullmatch(r"team-[a-z0-9_-]+\.ics", name) for name in files)
    summaries = {str(each["summary"]) for name in files for each in appointments(text, name)}
    assert summaries == {"<b>A, B</b> v 東京", "..\\Zoë v Zoe!"}
    assert "<b>A" not in sheet_of(text) + render(event_of(text), MORNING).files["index.html"]


def test_calendars_are_written_when_they_change_and_removed_when_stale(tmp_path):
    def write(text):
        files = calendars_of(text)
        with OutputFolder(tmp_path) as folder:
            folder.write(files)
            folder.remove_all_but(set(files))
        return {path.name: path.stat().st_ino for path in tmp_path.glob("*.ics")}

    before = write(TWO_PLANS)
    assert len(Calendar.from_ical((tmp_path / "team-ana.ics").read_bytes()).walk("VEVENT")) == 1
    (tmp_path / "mine.ics").write_bytes((tmp_path / "team-bo.ics").read_bytes())
    after = write(TWO_PLANS + "Cy 1-0 Dee\nedit Bo: Bob\n")
    assert {name for name in after if after[name] == before.get(name)} == {"team-cy.ics", "team-dee.ics"}
    assert (after.keys() - before.keys(), before.keys() - after.keys()) == (
        {"team-bob.ics", "mine.ics"},
        {"team-bo.ics"},
    )
    (tmp_path / "team-cy.ics").write_text("BEGIN:VCALENDAR\nEND:VCALENDAR\n")
    with pytest.raises(Trouble, match="not written by Drawsheet"):
        write(TWO_PLANS)


def test_a_calendar_is_linked_and_served_as_one():
    site, shelf = render(event_of(TWO_PLANS), MORNING), Shelf()
    shelf.put(site, {})
    assert '"calendar":"team-ana.ics"' in site.files["index.html"]
    assert shelf.get("team-ana.ics")[0].type == "text/calendar"
