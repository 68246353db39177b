"""The Players tab lists those of the competition in use, or whatever fits a search in any competition."""

from drawsheet.engine.competition import Competition
from drawsheet.engine.placings import Placing, placings
from drawsheet.formats.terms import Status
from drawsheet.journal.grammar.shapes import MATCH_NUMBER
from drawsheet.model.match import Match
from drawsheet.model.sides import Player, words_of
from drawsheet.model.text import counted, fold
from drawsheet.model.values import when_of
from drawsheet.terminal.screen.cards import match_named
from drawsheet.terminal.screen.draw_tab import match_rows
from drawsheet.terminal.screen.panes import Listing, heading
from drawsheet.terminal.screen.snapshot import Snapshot
from drawsheet.terminal.screen.spans import Span, Spans, aimed, in_columns, padded
from drawsheet.terminal.screen.targets import OpenPlayer

_STYLES = {Status.PLAYING: "good", Status.WINNER: "good", Status.ABSENT: "warning", Status.WITHDRAWN: "warning"}


def the_players(snapshot: Snapshot, wanted: str, width: int) -> Listing:
    found = [
        (competition, row)
        for competition in (snapshot.event.competitions if wanted else [snapshot.using])
        for row in placings(competition, when_of(snapshot.now))
        if not wanted or _fits(row.player, wanted)
    ]
    found.sort(key=lambda each: words_of(each[1].player.name))
    cells = [_cells(snapshot, competition, row, bool(wanted)) for competition, row in found]
    rows = [
        aimed(padded(spans, width), OpenPlayer(competition.name, row.player.name))
        for spans, (competition, row) in zip(in_columns(cells, width), found, strict=True)
    ]
    if not wanted:
        title = f"{counted(len(rows), snapshot.using.entrant)} · a click marks one absent or withdrawn · / searches"
        return Listing([heading(title, width), *rows])
    rows = _matches(snapshot, wanted, width) + rows
    nothing = [Span("  Nothing fits. Give a name, a club, a match or a table.")]
    return Listing([heading(f'Found for "{wanted}"', width), *(rows or [nothing])])


def _begins(text: str, wanted: str) -> bool:
    words, starts = words_of(text), words_of(wanted)
    return bool(starts) and all(any(word.startswith(start) for word in words) for start in starts)


def _fits(player: Player, wanted: str) -> bool:
    return wanted == player.start_number or _begins(" ".join([player.name, player.club or "", *player.aliases]), wanted)


def _cells(snapshot: Snapshot, competition: Competition, row: Placing, is_search: bool) -> list[Span]:
    player = row.player
    return [
        Span(player.name, "bold"),
        Span(player.club or "", "dim"),
        Span(competition.name if is_search and snapshot.is_several else "", "dim"),
        Span(row.status, _STYLES.get(row.status, "dim")),
        Span(snapshot.coming_in_words(player)),
    ]


def _matches(snapshot: Snapshot, wanted: str, width: int) -> list[Spans]:
    event, named, number = snapshot.event, match_named(snapshot, wanted), MATCH_NUMBER.fullmatch(wanted)
    found: dict[Competition, list[Match]] = {each: [] for each in event.competitions}
    rows: list[Spans] = []
    for station in (each for each in snapshot.stations if each.number):
        name, digits = event.floor.name(station.number or 0), str(station.number)
        is_called = fold(wanted).replace(" ", "") in (digits, f"t{digits}", f"{name[0]}{digits}", name.replace(" ", ""))
        if is_called or _begins(f"{station.room} {event.floor.spec(station.number or 0).name}", wanted):
            if station.on:
                found[station.on.competition].append(station.on.match)
            else:
                rows.append([Span(f"  {name.capitalize()}: {station.state}")])
    for competition, matches in found.items():
        own = int(number[1]) if number else named.number if named and named.competition == competition.name else 0
        if (match := competition.match(own) if own else None) and match not in matches:
            matches.append(match)
        rows += [[Span(f"  {competition.name}", "dim")]] if matches and snapshot.is_several else []
        rows += [row for drawn in match_rows(competition, matches, width) for row in drawn]
    return rows
