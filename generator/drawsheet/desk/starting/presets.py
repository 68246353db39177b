"""A new file starts from a preset, which is only a few setting lines."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from drawsheet.director.zone import computers_zone
from drawsheet.model import limits
from drawsheet.model.text import fold, masked, quote, without_accents

ANY_SPORT, WITHOUT_MATCHES = "any sport", "scores"


class Preset(NamedTuple):
    meaning: str
    settings: str
    """The setting lines stand in one string, with "; " between them."""
    sport: str = ANY_SPORT
    """The first question offers the preset under this sport. Several presets may share one."""
    played_on: str = "Tables"
    """This setting counts what matches are played on. It is empty if there is nothing to count."""
    is_for_teams: bool = False

    def value(self, key: str) -> str:
        return dict(line.split(": ") for line in self.settings.split("; ")).get(key, "")


DEFAULT = "knockout"
PRESETS = {
    "knockout": Preset("lose once and you are out", "Format: knockout"),
    "plate": Preset(
        "a knockout, and a plate for those who lose their first match", "Format: knockout; Consolation: first match"
    ),
    "double-elimination": Preset("lose twice and you are out", "Format: double elimination"),
    "pools": Preset("pools of four, then a knockout", "Format: pools then knockout; Pool size: 4; Qualify: 2"),
    "league": Preset("everyone meets everyone", "Format: round robin"),
    "football": Preset(
        "groups with three points for a win, then a knockout",
        "Format: pools then knockout; Points: 3, 1, 0; Tiebreaks: difference, scored, head-to-head; Third place: yes",
        "team sports",
        "Pitches",
        is_for_teams=True,
    ),
    "festival": Preset(
        "groups, then matches for every place, to a timetable",
        "Format: pools then placement; Pool size: 5; Qualify: 1; Points: 3, 1, 0; "
        "Tiebreaks: difference, scored, head-to-head; Starts: 10:00; Slot: 15",
        "team sports",
        "Pitches",
        is_for_teams=True,
    ),
    "darts-league": Preset(
        "home and away, one round a week",
        "Format: round robin; Home and away: yes; Every: week; Starts: 20:00; Points: win 2, draw 1; "
        "Tiebreaks: difference, scored, head-to-head",
        "leagues and ladders",
        "",
        is_for_teams=True,
    ),
    "team-league": Preset(
        "teams at home and away each week, with ten rubbers and averages",
        "Format: round robin; Home and away: yes; Every: week; Starts: 19:30; Points: scored 1; "
        "Rubbers: A-X, B-Y, C-Z, B-X, A-Z, C-Y, B-Z, C-X, A-Y, doubles",
        "leagues and ladders",
        "",
        is_for_teams=True,
    ),
    "ladder": Preset(
        "challenge someone above you, and take their rung", "Format: ladder; Reach: 3", "leagues and ladders", ""
    ),
    "boxes": Preset(
        "boxes of five, with one going up and one down",
        "Format: boxes; Pool size: 5; Promote: 1",
        "leagues and ladders",
        "",
    ),
    "americano": Preset(
        "a new partner every round, to 24 points", "Format: americano; Total: 24", "changing partners", "Courts"
    ),
    "mexicano": Preset(
        "partners by the standings, to 24 points", "Format: mexicano; Total: 24", "changing partners", "Courts"
    ),
    "petanque": Preset(
        "a melee of twos and threes, to 13",
        "Format: melee; Seeding: random; Rounds: 3; Length: 13; Pace: 4",
        "changing partners",
        "Pitches",
    ),
    "chess": Preset(
        "Swiss rounds by FIDE's rules",
        "Format: swiss; Rules: FIDE; Seeding: rating; Tiebreaks: buchholz cut 1, buchholz, sonneborn-berger",
        "board and card games",
        "Boards",
    ),
    "team-chess": Preset(
        "Swiss rounds for teams of four boards",
        "Format: swiss; Rubbers: 4; Points: win 2, draw 1, bye 1; Walkover score: 4-0; Tiebreaks: scored, buchholz",
        "board and card games",
        "",
        is_for_teams=True,
    ),
    "cards": Preset(
        "timed Swiss rounds, best of three",
        "Format: swiss; Seeding: random; Best of: 3; Timer: 50; Pace: 50; Points: 3, 1, 0; Walkover score: 2-0; "
        "Tiebreaks: omw, gw, ogw",
        "board and card games",
    ),
    "table-tennis": Preset(
        "pools, then a knockout, best of five",
        "Format: pools then knockout; Best of: 5; Length: 11; Pace: 2; Walkover score: 3-0; "
        "Points: win 2, loss 1, walkover loss 0, retired loss 0; "
        "Tiebreaks: head-to-head, head-to-head ratio, head-to-head games ratio",
        "racket sports",
    ),
    "monrad": Preset(
        "a knockout in which every place is played for",
        "Format: knockout; Consolation: all places",
        "racket sports",
        "Courts",
    ),
    "backgammon": Preset(
        "two lives, then a knockout, drawn by lot",
        "Format: lives then knockout; Seeding: random; Lives: 2; Switch: 8; Length: 7 or more",
        "board and card games",
        "Boards",
    ),
    "race": Preset(
        "heats of up to six, the fastest two going on",
        "Format: heats; Heat size: 6; Advance: 2; Better: low",
        "races",
        "",
    ),
    "quiz": Preset(
        "a score for each team in each of six rounds",
        "Format: scores; Rounds: 6",
        WITHOUT_MATCHES,
        "",
        is_for_teams=True,
    ),
    "archery": Preset(
        "a score for each player in each of six rounds", "Format: scores; Rounds: 6", WITHOUT_MATCHES, ""
    ),
    "golf": Preset(
        "stroke play over 18 holes, less handicaps",
        "Format: scores; Rounds: 18; Better: low; Handicap: subtract; Tiebreaks: countback",
        WITHOUT_MATCHES,
        "",
    ),
    "sailing": Preset(
        "six races for low points, with one discard",
        "Format: scores; Rounds: 6; Better: low; Count: all but 1; Missed score: entries + 1; "
        "Tiebreaks: best scores, last round",
        WITHOUT_MATCHES,
        "",
    ),
    "derby": Preset(
        "every car runs once in each lane, and its slowest run is dropped",
        "Format: heats; Lanes: 4; Seating: every lane; Seeding: random; Better: low; Rank by: average; "
        "Count: all but 1; Pace: 1",
        "races",
        "",
    ),
    "gala": Preset(
        "timed finals in lanes, with points for clubs or houses",
        "Format: heats; Lanes: 6; Better: low; Club points: 6, 4, 2, 1; Pace: 3",
        "races",
        "",
    ),
    "board-games": Preset(
        "tables of four, with new opponents every round",
        "Format: heats; Heat size: 4; Seating: new opponents; Rounds: 3; Seeding: random; Place points: 5, 3, 2, 1; "
        "Pace: 60",
        "board and card games",
    ),
    "classic": Preset(
        "a knockout for up to 16, with short names and scores up to 99",
        "Format: knockout; Most players: 16; Name letters: 12; Highest score: 99",
    ),
}

_SPORTS = {
    "knockout": "cup, tennis, snooker, darts, bowls",
    "double-elimination": "pool, billiards, 8 ball, 9 ball, table football, table soccer, foosball, video games, "
    "video game, esports",
    "table-tennis": "ping pong",
    "pools": "badminton, volleyball, groups",
    "football": "hockey, field hockey, soccer, futsal, five a side, 5 a side, handball",
    "festival": "junior festival",
    "darts-league": "pub league",
    "team-league": "table tennis league, pool league, badminton league, snooker league, squash league, tennis league",
    "team-chess": "chess league, chess teams, team swiss",
    "league": "round robin",
    "monrad": "squash",
    "boxes": "box league, box leagues",
    "americano": "padel, pickleball",
    "petanque": "boules",
    "quiz": "pub quiz, quiz night, trivia",
    "archery": "bowling, ten pin bowling, skittles, shooting",
    "golf": "stroke play, medal, disc golf, mini golf, crazy golf",
    "sailing": "regatta, dinghy racing, yachting",
    "cards": "trading card games, trading card game, trading cards, card games, tcg",
    "race": "swimming, running, karting, athletics",
    "derby": "pinewood derby, soapbox, slot cars, slot car racing",
    "gala": "swimming gala, swim meet, sports day",
    "board-games": "board game, catan, commander, mahjong",
}
"""These everyday names lead to each preset, beside its own."""
NAMES = {name.replace("-", " "): name for name in PRESETS} | {
    sport: name for name, sports in _SPORTS.items() for sport in sports.split(", ")
}


def preset_named(text: str) -> str | None:
    return NAMES.get(without_accents(fold(text)).replace("-", " ").removeprefix("a "))


def by_sport() -> dict[str, list[str]]:
    sports: dict[str, list[str]] = {}
    for name, preset in PRESETS.items():
        sports.setdefault(preset.sport, []).append(name)
    return sports


def starter(preset: str, day: date | None = None, title: str = "", more: Sequence[str] = ()) -> str:
    """Make the text of a new file. `more` are further setting lines, which win over the preset's."""
    kind = PRESETS[preset]
    given = [*zone_line(), *kind.settings.split("; "), *more]
    settings = {line.partition(":")[0]: line for line in given}
    lines = [
        *heading(day, title),
        *settings.values(),
        "",
        _how_to_fill_in(kind, is_drawn_by_lot=settings.get("Seeding") == "Seeding: random"),
        "Teams:" if kind.is_for_teams else "Players:",
    ]
    return "\n".join(lines) + "\n"


def _how_to_fill_in(kind: Preset, is_drawn_by_lot: bool) -> str:
    if kind.sport == WITHOUT_MATCHES:
        name = ', like "Ana; handicap=12"' if kind.value("Handicap") else ""
        return f'# One name to a line{name}. Figures follow the names, like "score round 1: Ana 7, Bo 9".'
    order = "" if is_drawn_by_lot else ", strongest first"
    result = "M1 Ana 31, Bo 32, Cy 35" if kind.value("Format") == "heats" else "Ana 3-1 Bo"
    return f'# One name to a line{order}. Results follow the names, like "{result}".'


def zone_line() -> list[str]:
    return [f"Time zone: {zone}"] if (zone := computers_zone()) else []


def heading(day: date | None, title: str) -> list[str]:
    needs_quotes = "#" in title or masked(title) != title
    return [
        f"Drawsheet: {limits.FORMAT_VERSION}",
        "# Edit this file in any editor: the wall follows each save. A line that begins with # is a comment.",
        f"Title: {quote(title) if needs_quotes else title}" if title else "# Title: Friday Club Night",
        f"Date: {day}" if day else "# Date: 2026-03-13",
    ]
