"""The hall's tables are drawn as a grid, in the roomiest cells that fit."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from drawsheet.model.match import Match
from drawsheet.model.outcome import spell
from drawsheet.reports.words import one_of_round
from drawsheet.terminal.screen.short_names import name_within, shorter_matches
from drawsheet.terminal.screen.snapshot import Snapshot, Station
from drawsheet.terminal.screen.spans import (
    Span,
    Spans,
    aimed,
    clipped,
    first_fitting,
    joined,
    length,
    padded,
    spread,
)
from drawsheet.terminal.screen.targets import AtTable, OpenMatch, Target

# A competition's name may take what is left of a cell's row beside these.
_ROOM_FOR_A_PAIRING, _ROOM_FOR_A_TIME = 45, 13


class _Density(NamedTuple):
    draw: Callable[["_Tiles", Station, int], list[Spans]]
    height: int
    least_width: int
    between: Span


class _Tiles:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._digits = len(str(max(station.number or 0 for station in snapshot.stations)))
        numbered = enumerate(snapshot.proposed, 1)
        self._calls = {item.proposals[0].table: number for number, item in numbered if item.proposals[0].table}
        """The proposal with this number would call a match to each of these tables."""

    def target(self, station: Station) -> Target | None:
        usual: Target | None = None
        if station.on:
            usual = OpenMatch(station.on.competition.name, station.on.match.number)
        elif number := self._calls.get(station.number or 0):
            usual = self._snapshot.go(number)
        return AtTable(station.number, usual) if station.number else usual

    def boxed(self, station: Station, width: int) -> list[Spans]:
        edge = "warning" if station.is_slow else "line"
        left, right = self._heading(station, width - 7)
        top = (
            [Span("╭ ", edge), *left, Span(" ")],
            [*([Span(" "), *right, Span(" ")] if right else []), Span("╮", edge)],
        )
        inside = [
            [Span("│ ", edge), *padded(row, width - 3), Span("│", edge)] for row in self._inside(station, width - 3)
        ]
        bottom = [Span("╰", edge), *self._referee(station, width - 3)], [Span("╯", edge)]
        return [spread(*top, width, "─", edge), *inside, spread(*bottom, width, "─", edge)]

    def _referee(self, station: Station, width: int) -> Spans:
        if not (station.on and (referee := self._snapshot.event.rota.of(*station.on))):
            return []
        return clipped([Span(f" {station.on.competition.settings.referees.word} {referee.name} ", "dim")], width)

    def open(self, station: Station, width: int) -> list[Spans]:
        left, right = self._heading(station, width - 1)
        is_roomy = width - length([*left, *right]) > 3
        top = spread(left, right, width)
        if is_roomy:
            top = spread([*left, Span(" ")], [Span(" "), *right] if right else [], width, "─", "line")
        return [top, *(padded(row, width) for row in self._inside(station, width))]

    def single(self, station: Station, width: int) -> list[Spans]:
        if not station.on:
            call = [Span("  "), *self._call(station)]
            return [padded([*self._number(station), Span(station.state, "dim"), *call], width)]
        competition, match = station.on
        head = self._number(station) or [Span(f"{match.id} ", "accent bold")]
        head += self._snapshot.tag(competition, width - _ROOM_FOR_A_PAIRING) if station.number else []
        head += [Span(f"{match.where} ", "dim")] if match.table and not station.number else []
        time, between = _times(station)[-1], Span(" v " if len(match.seats) == 2 else ", ", "dim")
        ways = (joined(([Span(name)] for name in _labels(each)), between) for each in shorter_matches(*station.on))
        pairing = first_fitting(ways, width - length([*head, *time]) - bool(time))
        return [spread([*head, *pairing], time, width)]

    def _number(self, station: Station) -> Spans:
        style = "accent bold" if station.on else "bold"
        return [Span(f"{station.number:>{self._digits}} ", style)] if station.number else []

    def _heading(self, station: Station, width: int) -> tuple[Spans, Spans]:
        number = self._number(station)
        if not station.on:
            return [*number, Span(station.state, "dim")], []
        competition, match = station.on
        if not number:
            head = [Span(match.id, "accent bold")]
            lefts = [[*head, Span(f" {match.where or one_of_round(competition.round_name(match))}", "dim")], head]
        else:
            lefts = [[*number, *self._snapshot.tag(competition, width - _ROOM_FOR_A_TIME), Span(match.id, "dim")]]
        ways = [(left, time) for left in lefts for time in _times(station)]
        return next((way for way in ways if length(way[0]) + length(way[1]) <= width), ways[-1])

    def _call(self, station: Station) -> Spans:
        number = self._calls.get(station.number or 0)
        return [Span(f"go {number}", "good")] if number else []

    def _inside(self, station: Station, width: int) -> list[Spans]:
        if not station.on:
            return [self._call(station), [Span(self._snapshot.event.floor.spec(station.number or 0).name, "dim")]]
        names = _labels(station.on.match)
        half = -(-len(names) // 2)
        if len(names) == 2:
            return [name_within(name, width) for name in names]
        ways = [_labels(each) for each in shorter_matches(*station.on)]
        return [
            first_fitting(([Span(", ".join(way[part]))] for way in ways), width)
            for part in (slice(half), slice(half, None))
        ]


def _labels(match: Match) -> list[str]:
    if match.card:
        return [
            f"{spell(score)}  {side.name}" for side, score in zip(match.sides, match.card.score.numbers, strict=True)
        ]
    return [match.in_lane(seat, side.name) for seat, side in enumerate(match.sides)]


def _times(station: Station) -> list[Spans]:
    """List the ways to say how long the match has run, the longest first."""
    if station.minutes is None:
        return [[]]
    if station.is_slow:
        return [[Span(each, "warning")] for each in (f"slow {station.minutes} min", f"slow {station.minutes}m")]
    return [[Span(each, "dim")] for each in (f"{station.minutes} min", f"{station.minutes}m")]


_BAR = Span(" │ ", "line")
_DENSITIES = (
    _Density(_Tiles.boxed, 4, 27, Span(" ")),
    _Density(_Tiles.open, 3, 24, _BAR),
    _Density(_Tiles.open, 3, 17, _BAR),
    _Density(_Tiles.single, 1, 55, _BAR),
    _Density(_Tiles.single, 1, 36, _BAR),
)
_WIDEST = 60


def draw_tables(snapshot: Snapshot, width: int, height: int) -> list[Spans]:
    """Draw the grid. It has more rows than `height` only if even the densest cells need them."""
    if not snapshot.stations:
        return []
    rooms = [(room, list(stations)) for room, stations in groupby(snapshot.stations, lambda station: station.room)]
    for density in _DENSITIES:
        gap = len(density.between.text)
        across = max(min((width + gap) // (density.least_width + gap), max(len(stations) for _, stations in rooms)), 1)
        if sum(bool(room) + -(-len(stations) // across) * density.height for room, stations in rooms) <= height:
            break
    tiles, wide, rows = _Tiles(snapshot), min((width + gap) // across - gap, _WIDEST), list[Spans]()
    for room, stations in rooms:
        rows += [[Span(room, "bold")]] if room else []
        drawn = [
            [aimed(row, tiles.target(station)) for row in density.draw(tiles, station, wide)] for station in stations
        ]
        for first in range(0, len(drawn), across):
            rows += [joined(row, density.between) for row in zip(*drawn[first : first + across], strict=True)]
    return rows
