"""Replay turns text into an event, top to bottom. A bad line is set aside and the rest is played."""

import datetime
from collections.abc import Iterable
from contextlib import suppress

from drawsheet.engine import categories, checks, club_points, stalls
from drawsheet.engine.applying import as_played, plans, referees, rubber_lines, rubbers
from drawsheet.engine.applying.drawing import DrawLines
from drawsheet.engine.competition import Competition
from drawsheet.engine.cups import new_follower
from drawsheet.engine.divisions import mark_moves
from drawsheet.engine.event import Event, Happening, Undone
from drawsheet.engine.match_limit import MatchLimit
from drawsheet.engine.old_names import keeping_old_names
from drawsheet.engine.phase_lines import slot_of
from drawsheet.engine.slips import Slips
from drawsheet.engine.withholding import withhold_private_details
from drawsheet.journal.disk.decoding import check_size, decode
from drawsheet.journal.grammar.lists import POOL, draw_line_kind
from drawsheet.journal.grammar.rewording import time_in_report
from drawsheet.journal.grammar.rubbers import rubber_line
from drawsheet.journal.outline import Listed, Title, mostly_junk, outline
from drawsheet.journal.settings.keys import read_setting
from drawsheet.journal.settings.team_values import Squad
from drawsheet.journal.undo import drop_undone
from drawsheet.model import entries, limits
from drawsheet.model.entries import AboutPlayer, DrawLine, named_in
from drawsheet.model.line import MAIN, Kind, Line
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.referees import Referees
from drawsheet.model.settings import Scope, Setting
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, nearest
from drawsheet.model.values import Money, PlayersFrom, When


def replay_bytes(data: bytes, file_title: str) -> Event:
    try:
        return replay(decode(data).text, file_title)
    except Refusal as refusal:
        return _refused(file_title, Line(1, "").error(refusal))


def replay(text: str, file_title: str) -> Event:
    try:
        check_size(len(text))
        return keeping_old_names(text.removeprefix("\ufeff"), lambda lines: _replay(lines, file_title))
    except Refusal as refusal:
        return _refused(file_title, Line(1, "").error(refusal))


def _replay(lines: list[Line], file_title: str) -> Event:
    if newer := _newer_version(lines):
        return _refused(file_title, newer)
    standing = drop_undone(lines)
    event = Event(file_title, undoable=standing.undoable)
    event.undone = [Undone(undo, competition, line) for competition, undo, line in standing.undos]
    reader = _Replay(event)
    for item in outline(standing.lines, reader.known):
        reader.take(item)
        if len(event.problems) > limits.BAD_LINES and len(event.problems) > len(event.history):
            raise mostly_junk()
    reader.finish()
    return event


def _refused(file_title: str, problem: Problem) -> Event:
    return Event(file_title, problems=[problem], is_refused=True)


def _newer_version(lines: list[Line]) -> Problem | None:
    for line in lines:
        if line.key and line.sets("drawsheet"):
            with suppress(Refusal):
                if (version := read_setting(line.key, line.value).value) != limits.FORMAT_VERSION:
                    cause = f"This file is in version {version} of the format, which is newer than this program reads."
                    return line.error(Refusal(cause, "Update Drawsheet to open it.", line.value))
    return None


class _Replay:
    def __init__(self, event: Event) -> None:
        self._event = event
        self._slips = Slips(event)
        self._competition = Competition(MAIN, Line(1, ""), event.people)
        self._competitions = {fold(MAIN): self._competition}
        event.competitions.append(self._competition)
        self._own_settings: set[tuple[Competition, str]] = set()
        self._sections: set[str] = set()
        self._defaults: dict[tuple[object, ...], tuple[Setting, Line]] = {}
        self._limit = MatchLimit()
        self._draw: DrawLines | None = None

    def known(self, competition: str) -> Iterable[Player]:
        found = self._competitions.get(fold(competition)) if competition else self._competition
        return found.roster if found else ()

    def take(self, item: Line | Title | Listed | Problem) -> None:
        if isinstance(item, Problem):
            self._event.problems.append(item)
            return
        line = item if isinstance(item, Line) else item.line
        try:
            if item is line and line.kind is Kind.TEXT:
                self._entry(line)
                return
            # A pool's line may list its players too.
            if not (isinstance(item, Listed) and POOL.match(line.text)):
                self._close_draw()
            if isinstance(item, Title):
                self._setting(Setting("Title", Scope.EVENT, item.text), line)
            elif isinstance(item, Listed):
                self._player(item.player, line)
                if item.doubt:
                    self._competition.doubts[item.player] = (item.player.name, item.doubt)
            else:
                self._structure(line)
        except Refusal as refusal:
            self._event.problems.append(line.error(refusal))

    def finish(self) -> None:
        self._close_draw()
        event, main = self._event, self._competitions[fold(MAIN)]
        only_defaults = self._sections and fold(MAIN) not in self._sections and not main.roster
        event.competitions = [each for each in self._competitions.values() if not (each is main and only_defaults)]
        event.last_section = self._competition.name
        defaults = {line for _, line in self._defaults.values() if self._sections}
        for competition in event.competitions:
            competition.finish()
        event.problems += rubber_lines.squads_without_a_team(event)
        event.problems += withhold_private_details(event)
        for competition in event.competitions:
            event.problems += checks.problems(competition, defaults)
            event.problems += rubbers.warnings(competition)
        event.problems += mark_moves(event, defaults)
        event.problems += checks.unknown_names(event.competitions)
        event.problems += event.floor.warnings(event.competitions)
        event.problems += self._slips.warnings()
        event.problems += plans.clashes(event)
        event.problems += referees.warnings(event)
        event.problems += club_points.warnings(event)
        event.problems += stalls.warnings(event)
        event.problems += categories.warnings(event.competitions)
        event.problems = sorted(set(event.problems))

    def _structure(self, line: Line) -> None:
        if line.refusal:
            self._event.problems.append(line.error(line.refusal))
        elif line.kind is Kind.SETTING:
            self._setting(read_setting(line.key, line.value), line)
        elif line.kind is Kind.SECTION:
            self._section(line)
        elif line.kind is Kind.RESULTS:
            self._competition.results_begin = self._competition.results_begin or line.number
            if line.value:
                raise Refusal('"Results:" stands alone on its line.', "Move the rest to the next line.", line.value)
        else:
            self._competition.lists_teams |= fold(line.text).startswith("teams")
            if not self._competition.heading.source:
                self._competition.heading = line

    def _section(self, line: Line) -> None:
        key = fold(line.value)
        self._sections.add(key)
        if key not in self._competitions:
            self._competitions[key] = Competition(line.value, line, self._event.people)
            self._event.competitions.append(self._competitions[key])
            for setting, at in self._defaults.values():
                self._competitions[key].change(setting, at)
        self._competition = self._competitions[key]

    def _setting(self, setting: Setting, line: Line) -> None:
        if isinstance(setting.value, datetime.date):
            self._event.calendar.set_day(setting.value, line)
        elif setting.scope is Scope.FLOOR:
            self._event.floor.change(setting, line)
        elif isinstance(setting.value, Squad):
            rubber_lines.add_squad(self._event, self._competition, setting.value, line)
        elif isinstance(setting.value, PlayersFrom):
            self._players_from(setting, setting.value, line)
        elif setting.scope is not Scope.EVENT:
            count = self._competition.most_matches(setting=setting)
            self._limit.check(self._competition, count, f"this {setting.title}")
            earlier = self._competition.settings.referees
            self._event.problems += filter(None, [self._competition.change(setting, line)])
            self._limit.count(self._competition, count)
            if isinstance(setting.value, Referees):
                referees.declare(self._event, self._competition, earlier, line)
            if setting.field == "starts":
                self._competition.starts_on = self._event.calendar.day
            self._own_settings.add((self._competition, setting.title))
            self._event.settle(self._competition, line)
            if not self._sections:
                # Their order counts, since "Pools" and "Pool size" overrule each other.
                self._defaults.pop(slot_of(setting), None)
                self._defaults[slot_of(setting)] = (setting, line)
        elif setting.title != "Drawsheet":
            self._event.settings = self._event.settings.changed(setting)
            if setting.field == "logo":
                self._event.logo_line = line

    def _players_from(self, setting: Setting, wanted: PlayersFrom, line: Line) -> None:
        event, competition = self._event, self._competition
        earlier = event.competitions[: event.competitions.index(competition)]
        source = next((each for each in earlier if fold(each.name) == fold(wanted.competition)), None)
        if not source:
            close = nearest(wanted.competition, tuple(each.name for each in earlier))
            remedy = f"Did you mean {close}?" if close else "Name a [section] that stands above this one."
            raise Refusal(f'No earlier competition is called "{wanted.competition}".', remedy, wanted.competition)
        competition.change(setting, line)
        for title, nothing in (("Fee", Money()), ("Season", False)):
            if (competition, title) not in self._own_settings:
                competition.change(Setting(title, Scope.COMPETITION, nothing), line)
        if not competition.has_opened:
            for follower in (each for each in event.followers if each.competition is competition):
                follower.clear()
            event.followers[:] = [each for each in event.followers if each.competition is not competition]
            competition.given_seats = None
            event.followers.append(new_follower(competition, source, wanted, line, event.followers))
            event.followers[-1].follow()
            event.refill(competition)

    def _player(self, player: Player, line: Line) -> None:
        count = self._competition.most_matches(more_players=1)
        self._limit.check(self._competition, count, player.name)
        self._competition.enter(player, line)
        self._event.refill(self._competition)
        self._limit.count(self._competition, count)

    def _entry(self, line: Line) -> None:
        competition = self._competition
        competition.results_begin = competition.results_begin or line.number
        self._date(line)
        try:
            if line.refusal:
                raise line.refusal
            if self._draw and competition.settings.rubbers and rubber_line(line.text):
                # A rubber is read against the teams of its match, whom the draw lines above it may only now seat.
                self._close_draw()
            entry = as_played.read(self._event, competition, line)
            if competition.closed_at and not isinstance(entry, entries.Reopen | entries.AboutRecord):
                competition.check_not_closed()
            if isinstance(entry, DrawLine):
                self._draw_lines(type(entry)).add(entry, line)
                return
        except Refusal as refusal:
            if kind := draw_line_kind(line.text):
                self._draw_lines(kind).errors.append(line.error(refusal))
                return
            raise
        if self._draw:
            self._close_draw()
        self._limit.check_entry(competition, entry)
        happening, touched = as_played.apply(self._event, competition, entry, line)
        if isinstance(entry, (entries.Result, entries.Correct)):
            self._slips.look_at(entry, happening)
        elif isinstance(entry, AboutPlayer):
            self._limit.count(competition, competition.most_matches())
        self._limit.paired += bool(happening.about and happening.about.paired is line)
        self._event.history.append(happening)
        self._event.settle(competition, line, touched)
        referees.follow(self._event, happening)

    def _date(self, line: Line) -> None:
        """Give an entry its day, and the time that a pasted report may hold."""
        competition, calendar = self._competition, self._event.calendar
        if line.time is None and not line.text[:1].isalpha():
            line.time = time_in_report(line.text, competition.roster)
        if line.time is None:
            line.day = calendar.day
        else:
            line.day = calendar.place(line.time)
            competition.attendance.latest = When(line.day, line.time)

    def _draw_lines(self, kind: type[DrawLine]) -> DrawLines:
        if self._draw and self._draw.entries and not isinstance(self._draw.entries[0], kind):
            self._close_draw()
        self._draw = self._draw or DrawLines(self._competition, self._event.follower(self._competition))
        return self._draw

    def _close_draw(self) -> None:
        draw, self._draw = self._draw, None
        if draw:
            errors = list(draw.close())
            self._event.problems += errors
            if not draw.competition.playing or draw.competition.coming_phase or draw.is_applied:
                draw.competition.waiting_draw = None if draw.is_applied else errors[0]
            if draw.is_applied:
                for line, entry in zip(draw.lines, draw.entries, strict=True):
                    self._event.history.append(Happening(line, draw.competition, entry, named_in(entry)))
                self._event.settle(draw.competition, draw.lines[-1])
