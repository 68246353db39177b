"""In "Find me", a squad's member has their teams' stories, and one of their own for each competition they played in."""

from collections import defaultdict
from typing import NamedTuple

from drawsheet.engine.averages import Average, Averages, averages, rubbers_of
from drawsheet.engine.competition import Competition
from drawsheet.model.sides import Player
from drawsheet.pages.cards import round_of
from drawsheet.pages.news.routes import Routes, verdicts
from drawsheet.pages.words import dotted
from drawsheet.reports.language import _, said
from drawsheet.reports.merits import place_in_table
from drawsheet.reports.rubbers import percent


class OwnRecord(NamedTuple):
    member: Player
    figure: str
    words: str
    standing: str
    other_table: str
    """Someone who has played both singles and doubles has the record of the doubles here."""


def records(competition: Competition, routes: Routes, first_story: int) -> list[OwnRecord]:
    """Give each member's record, whose stories are numbered from `first_story`, and add their rubbers to the routes."""
    rows: dict[Player, list[tuple[Averages, Average]]] = defaultdict(list)
    for table in averages(competition):
        for row in table.rows:
            rows[row.member].append((table, row))
    if rows:
        _add_rubbers(competition, routes, {member: number for number, member in enumerate(rows, first_story)})
    return [_record(member, own) for member, own in rows.items()]


def _record(member: Player, own: list[tuple[Averages, Average]]) -> OwnRecord:
    (table, row), *others = own
    other = dotted(*(f"{_place(*each)} · {_won(each[1])}" for each in others))
    return OwnRecord(member, percent(row), _won(row), _place(table, row), other)


def _place(table: Averages, row: Average) -> str:
    return place_in_table(said(table.title), row.rank, len(table.rows))


def _won(row: Average) -> str:
    won = _("Won {won} of {played}", won=row.won, played=row.played)
    return dotted(won, _("{count} drawn", count=row.drawn) if row.drawn else "")


def _add_rubbers(competition: Competition, routes: Routes, stories: dict[Player, int]) -> None:
    for match, rubber in rubbers_of(competition):
        row: list[object] = [routes.rounds.setdefault(round_of(competition, match), len(routes.rounds)), ""]
        for seat, (side, verdict) in enumerate(zip(rubber.sides, verdicts(rubber.outcome), strict=True)):
            row += [stories.get(each, each.name) for each in side] or match.label(seat), routes.number_of(verdict)
        routes.matches.append(row)
