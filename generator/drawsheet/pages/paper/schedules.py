"""Timetables are printed for the whole event, for a social's rounds, and for each team."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from drawsheet.director.sure_seats import label
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.formats import FORMATS
from drawsheet.formats.views import RoundView
from drawsheet.model.sides import Player
from drawsheet.model.text import fold
from drawsheet.pages import words
from drawsheet.pages.cards import Name, card, name_of, result_of
from drawsheet.pages.look.fitting import width
from drawsheet.pages.news.duties import pairing, role
from drawsheet.pages.paper.draws import with_lines
from drawsheet.pages.paper.slips import is_real, slip
from drawsheet.pages.paper.stages import Stage, seating
from drawsheet.pages.plans import Fixture, by_team, later_phases, runs_over_days, seat_names
from drawsheet.pages.timetable import Day, FixtureCell, FixtureRow, days, postponed
from drawsheet.reports.language import _, said
from drawsheet.reports.merits import views_of

_MOST_ACROSS = 6
# These are in millimetres, and follow styles/schedules.css.
_GRID_WIDTH, _RESTS_WIDTH, _BESIDE_NAME, _SMALLEST_NAME = 169, 28, 10, 2.15


class TeamLine(NamedTuple):
    when: str
    against: str
    side: str
    where: list[str]
    score: str
    is_duty: bool = False


class TeamList(NamedTuple):
    name: Name
    lines: list[TeamLine]
    later: str


def schedule(event: Event, competitions: Sequence[Competition], planned: Sequence[Fixture]) -> list[Day]:
    socials = [day for each in competitions if not (each.plans or each.closed_at) for day in _rounds(event, each)]
    return [piece for day in (*days(event, planned), *postponed(event, planned), *socials) for piece in _narrow(day)]


def as_drawn(planned: Sequence[Fixture], staged: Mapping[Competition, Sequence[Stage]]) -> list[Fixture]:
    """A bracket that awaits its draw has the seats of the printed bracket, and no fixture where that has a bye."""
    ahead = {
        (competition, match.number): (stage, match)
        for competition, own in staged.items()
        for stage in map(with_lines, own if competition.plans else ())
        if stage.has_numbers and seating(stage.phase) and _awaits_draw(competition, stage)
        for match in stage.phase.matches
    }
    made = []
    for fixture in planned:
        stage, match = ahead.get((fixture.competition, fixture.match.number), (None, fixture.match))
        if not stage:
            made.append(fixture)
        elif is_real(match):
            hints = tuple(each.name.text if each.name else each.hint for each in slip(stage, match).seats)
            made.append(fixture._replace(match=replace(fixture.match, sources=(), hints=hints)))
    return made


def _awaits_draw(competition: Competition, stage: Stage) -> bool:
    """The competition's own bracket is blank for as long as no fixed rule gives its seats."""
    own = competition.phases[stage.phase.setup.number - 1 :]
    return any(not (match.sides or match.hints) for phase in own[:1] for match in phase.matches[:1])


def team_lists(event: Event, planned: Sequence[Fixture]) -> list[TeamList]:
    with_day, later = runs_over_days(planned), later_phases(planned)
    teams, order = by_team(planned), {each.match: turn for turn, each in enumerate(planned)}
    for fixture in planned:
        if referee := event.rota.of(fixture.competition, fixture.match):
            teams.setdefault(fold(referee.name), []).append((referee, fixture))
    return [
        TeamList(
            name_of(own[0][0]),
            [
                _line(event, player, fixture, with_day)
                for player, fixture in sorted(own, key=lambda each: order[each[1].match])
            ],
            later.get(own[-1][1].competition, ""),
        )
        for _, own in sorted(teams.items())
    ]


def _line(event: Event, player: Player, fixture: Fixture, with_day: bool) -> TeamLine:
    competition, match, _planned = fixture
    where = [*filter(None, (words.which(event, competition), *fixture.where(event.floor.word)))]
    if player not in match.players:
        duty = _("{role}: {name}", role=role(competition), name=pairing(match))
        return TeamLine(fixture.when(with_day), duty, "", where, "", is_duty=True)
    seat, names = match.seat_of(player), seat_names(competition, match)
    is_duel = len(match.seats) == 2
    scores = [result_of(match, side)[0] for side in ((seat, 1 - seat) if is_duel else (seat,))]
    return TeamLine(
        fixture.when(with_day),
        said(label(match, 1 - seat)) if is_duel else fixture.stake,
        names[seat] if names else "",
        where,
        "–".join(scores) if all(scores) else "".join(scores),
    )


def _rounds(event: Event, competition: Competition) -> Iterator[Day]:
    """Make a grid of rounds by courts, for a social that is paired ahead."""
    phase = competition.playing
    if not (phase and FORMATS[phase.setup.format].partners_change):
        return
    rounds = [each for each in views_of(phase) if isinstance(each, RoundView)]
    if sum(any(match.is_to_come for match in each.matches) for each in rounds) < 2:
        return
    courts = [{match.table or turn: match for turn, match in enumerate(each.matches, 1)} for each in rounds]
    if any(len(own) < len(each.matches) for own, each in zip(courts, rounds, strict=True)):
        courts = [dict(enumerate(each.matches, 1)) for each in rounds]
    numbers = sorted({number for own in courts for number in own})
    rows = []
    for own, each in zip(courts, rounds, strict=True):
        cells = {number: FixtureCell(card(competition, match), match.id) for number, match in own.items()}
        resting = ", ".join(player.name for player in each.resting)
        rows.append(FixtureRow(said(each.title), [*map(cells.get, numbers)], resting))
    heads = [words.table_name(event.floor.word, number) for number in numbers]
    yield Day(None, words.which(event, competition), heads, rows)


def _narrow(day: Day) -> Iterator[Day]:
    """A hall of many tables takes several grids, and more of them where a name would be broken inside a word."""
    names = (side.name.text for each in day.cards for side in each.sides if side.name)
    longest = max((width(word) for name in names for word in name.split()), default=0)
    room = _GRID_WIDTH - _RESTS_WIDTH * any(row.resting for row in day.rows)
    return day.narrowed(max(1, min(_MOST_ACROSS, int(room / (_SMALLEST_NAME * longest + _BESIDE_NAME)))))
