"""This finds a folder's recent events, and starts the next of a series from the last one's settings and players."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import chain, count, islice
from pathlib import Path
from textwrap import fill
from typing import NamedTuple

from drawsheet.club.archive import is_results_file, remember
from drawsheet.club.opening import read_file
from drawsheet.desk.conversation import Cancelled, Dialogue
from drawsheet.desk.desk import Desk, section_line
from drawsheet.desk.replies import Styled
from drawsheet.desk.starting import evening, kinds, presets
from drawsheet.desk.starting.named_in_settings import with_todays_names
from drawsheet.engine.competition import Competition
from drawsheet.engine.divisions import next_season
from drawsheet.engine.event import Event
from drawsheet.engine.replay import replay_bytes
from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Phase
from drawsheet.journal.dates import MONTHS
from drawsheet.journal.disk.decoding import decode
from drawsheet.journal.grammar.rubbers import squad_lines
from drawsheet.journal.settings.keys import read_setting
from drawsheet.journal.settings.team_values import is_squad_key
from drawsheet.journal.writing import write_entry, write_player
from drawsheet.model.entries import Pool
from drawsheet.model.line import MAIN
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Roster, the_one
from drawsheet.model.settings import CompetitionSettings
from drawsheet.model.sides import Player
from drawsheet.model.squads import Squads
from drawsheet.model.text import fold, in_words, split_fields
from drawsheet.model.values import Seeding, When
from drawsheet.ranking.cut import Cut, Entrant

_MOST_RECENT, _MOST_LOOKED_AT = 5, 40
_SMALLEST_BOX, _MOST_GROWTH = 3, 2
_OF_ONE_DAY = ("title", "skip", "message", "out of service")
_COUNTS_EVENTS = (
    "week|wk|round|night|evening|day|matchday|month|season|session|event|edition|leg|meet|meeting|part|no|nr|"
    "woche|runde|spieltag|abend|semaine|journée|manche|soirée|semana|jornada|ronda"
)
# The numbers of "U14", "Division 2", "Night 9-ball", "Night 14 March" and "Night 501" count no events.
_COUNTER = re.compile(
    rf"(?i)(?:(?<![^\W_])(?:{_COUNTS_EVENTS})\.?[ _-]?(?=[0-9]{{1,2}}(?![0-9]))|#)(?P<count>[0-9]{{1,3}})"
    rf"(?![^\W_]|[.:/+-][0-9]|\+|[ -](?:ball|a[ -]side|{'|'.join(f'{each}|{each[:3]}' for each in MONTHS)})\b)"
)
_SEASON = re.compile(r"(?<![0-9])(?P<first>20[0-9]{2})(?P<mark>[-–/])(?P<second>(?:20)?[0-9]{2})(?![-/]?[0-9])")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


class Recent(NamedTuple):
    path: Path
    event: Event
    state: str

    @property
    def players(self) -> str:
        return evening.entrants_in(self.event) if any(each.roster for each in self.event.competitions) else ""


def newest_first(folder: Path, endings: Collection[str]) -> list[Path]:
    with suppress(OSError):
        files = (each for each in folder.iterdir() if each.suffix.lower() in endings and each.name[0] not in ".~#")
        return sorted(filter(Path.is_file, files), key=lambda each: each.stat().st_mtime, reverse=True)
    return []


def recent(folder: Path, but: Path | None = None) -> list[Recent]:
    """List the folder's latest events, newest first."""

    def events() -> Iterator[Recent]:
        for path in (each for each in newest_first(folder, [".txt"])[:_MOST_LOOKED_AT] if each != but):
            with suppress(Refusal):
                data = read_file(path)
                event, text = replay_bytes(data, path.stem), decode(data).text
                if not event.is_refused and is_results_file(event, text):
                    yield Recent(path, event, remember(event, text, str(path)).state)

    return list(islice(events(), _MOST_RECENT))


def next_name(last: Path, day: date) -> Path:
    """Find a free name for the next file: "Week 3" is followed by "Week 4", and any other name gets the day."""
    if _DATE.search(last.stem):
        stem = _DATE.sub(str(day), last.stem)
    else:
        stem = _counted_on(last.stem) or f"{last.stem.strip(' -_')} {day}".strip()
    names = (last.with_name(f"{stem} ({n}).txt" if n > 1 else f"{stem}.txt") for n in count(1))
    return next(name for name in names if not name.exists())


def start_after(desk: Desk, last: Event) -> Dialogue[None]:
    staying = {player.name: player for each in last.competitions for player in _staying(each)}
    missing = yield from ask_who_is_missing(desk, list(staying.values()))
    is_planned = any(each.settings.starts and each.plans for each in last.competitions)
    day = (yield from kinds.ask_for_day(desk)) if is_planned else desk.clock().date()
    desk.create(text_after(last, day, missing))
    desk.say(Styled(f"Wrote {desk.path}.", "good"), ' Enter anyone new like "add Gus".')
    if words := new_title_in_words(last):
        desk.say(words)
    evening.tell(desk)


def new_title_in_words(last: Event) -> str:
    old = _DATE.sub("", last.settings.title).strip(" ,-")
    new = _next_title(last, old)
    return f'"{old}" becomes "{new}". To change that, type "Title:" and another.' if new else ""


def text_after(last: Event, day: date | None, missing: Collection[str] = ()) -> str:
    """Make the next event's text, without those who withdrew and without what was only true of the last day."""
    title = _DATE.sub(str(day or ""), last.settings.title).strip(" ,-")
    lines = [*presets.heading(day, _next_title(last, title) or title), *_settings(last, MAIN, missing)]
    lines += [] if last.settings.time_zone else presets.zone_line()
    divisions = next_season(last)
    for each in last.competitions:
        if fold(each.name) != fold(MAIN):
            lines += ["", section_line(each.name), *_settings(last, each.name, missing)]
        if not each.settings.players_from:
            lines += _players(each, missing, divisions.get(each) or _staying(each), last.squads)
    return "\n".join(lines) + "\n"


def _carried_on(competition: Competition) -> list[list[Player]]:
    """Ask the format for the groups and the order in which the next event begins. Most formats give none."""
    phase = competition.playing
    carried_on = FORMATS[phase.setup.format].carried_on if phase else None
    return carried_on(phase) if carried_on else []


def _players(competition: Competition, missing: Collection[str], teams: list[Player], squads: Squads) -> list[str]:
    phase, staying = competition.playing, [each for each in teams if each.name not in missing]
    groups = [[each for each in group if each in staying] for group in _carried_on(competition)]
    order = dict.fromkeys([*chain(*groups), *staying])
    lines = ["", "Teams:" if competition.lists_teams else "Players:"]
    lines += [write_player(replace(each, start_number=None), competition.roster) for each in order]
    lines += squad_lines(squads, order)
    if phase and groups[1:] and _must_be_written(phase, [*map(len, groups)], len(order)):
        boxes = (Pool(str(number), tuple(group), "Box") for number, group in enumerate(groups, 1))
        lines += ["", "Results:", *(write_entry(box, competition.roster) for box in boxes)]
    return lines


def _must_be_written(phase: Phase, sizes: list[int], players: int) -> bool:
    """Say whether boxes of these sizes are to be kept, though a plain list would be dealt otherwise.

    They are dealt afresh once one of them has shrunk too far or grown too big.
    """
    before = [len(table.rows) for table in phase.standings()]
    are_fit = all(
        now == then or min(then, _SMALLEST_BOX) <= now <= min(before) + _MOST_GROWTH
        for then, now in zip(before, sizes, strict=False)
    )
    return bool(before) and are_fit and sum(sizes) == players and sizes != _dealt(phase, players)


def _dealt(phase: Phase, players: int) -> list[int]:
    """Give the sizes of the groups that a plain list of so many players would make."""
    setup = phase.setup._replace(
        entry=Cut([Entrant(Player("")) for _ in range(players)]),
        competition=CompetitionSettings(),
        settings=phase.settings,
    )
    return [len(table.rows) for table in type(phase)(setup).standings()]


def ask_who_is_missing(desk: Desk, players: Sequence[Player]) -> Dialogue[set[str]]:
    roster = Roster()
    roster.refresh(players)

    def accept(answer: str) -> set[str]:
        def one(typed: str) -> Player:
            begun = roster.beginning_with(typed)
            return begun[0] if len(begun) == 1 else the_one(typed, roster)

        return {one(typed).name for typed in split_fields(answer, ",") if typed}

    with suppress(Cancelled):
        if desk.is_terminal and players:
            desk.say(fill(f"Last time: {in_words((player.name for player in players), most=64)}.", 79))
            return (yield from desk.until_accepted("Who is not here? Names with commas (Enter if all are):", accept))
    return set()


def _staying(competition: Competition) -> list[Player]:
    own = () if competition.settings.players_from else competition.roster
    return [player for player in own if player not in competition.attendance.withdrawn]


def _settings(event: Event, competition: str, missing: Collection[str]) -> list[str]:
    """List a competition's setting lines as they stood at its end."""
    bad, lines = {each.line for each in event.errors}, dict[str, str]()
    for line in event.undoable.get(fold(competition), []):
        if line.key and line.number not in bad and fold(line.key) not in _OF_ONE_DAY and not is_squad_key(line.key):
            # Each family that is kept apart has a line of its own.
            key = line.text if fold(line.key) == "keep apart" and "," in line.value else fold(line.key)
            lines.pop(key, None)
            lines[key] = with_todays_names(event, line, missing)
    if starts := lines.pop("starts", None):
        # Its hour holds for the next event too, but not its day.
        due = read_setting("Starts", starts.partition(":")[2].strip()).value
        lines |= {"starts": f"Starts: {due.time:%H:%M}"} if isinstance(due, When) else {}
    if (own := event.competition(competition)) and own.settings.seeding is not Seeding.LISTED and _carried_on(own):
        lines["seeding"] = "Seeding: listed"
    return [each for each in lines.values() if each]


def _next_title(last: Event, title: str) -> str | None:
    """A league's file holds a whole season, so "2025-26" is followed by "2026-27". Other titles count their events."""
    found = _SEASON.search(title) if any(each.settings.every for each in last.competitions) else None
    if not (found and str(int(found["first"]) + 1).endswith(found["second"])):
        return _counted_on(title)
    first = int(found["first"]) + 1
    second = str(first + 1)[-len(found["second"]) :]
    return title.replace(found[0], f"{first}{found['mark']}{second}")


def _counted_on(name: str) -> str | None:
    """Put up the number that counts events, as in "Week 3", or give None if the name has none."""
    found = _COUNTER.search(name)
    if not found:
        return None
    return f"{name[: found.start('count')]}{int(found['count']) + 1:0{len(found['count'])}}{name[found.end() :]}"
