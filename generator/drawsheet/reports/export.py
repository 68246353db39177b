"""The event is exported as JSON. Fields may be added here, never renamed or removed."""

from datetime import datetime
from typing import Any

from drawsheet.director.agenda import AgendaItem, agenda
from drawsheet.engine.averages import Averages, averages
from drawsheet.engine.club_points import club_table
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.links import links
from drawsheet.engine.placings import champion, placings
from drawsheet.engine.stats import leaderboards
from drawsheet.formats.contract import Phase
from drawsheet.model import limits
from drawsheet.model.entries import Heat
from drawsheet.model.match import Empty, Match
from drawsheet.model.outcome import Number
from drawsheet.model.rubbers import Rubber
from drawsheet.model.sides import Player, Side, people_in
from drawsheet.model.values import Planned, when_of
from drawsheet.ranking.standings import Standings

Json = dict[str, Any]


def to_dict(event: Event, now: datetime) -> Json:
    day, items = event.calendar.first_day, agenda(event, now)
    return {
        "version": limits.FORMAT_VERSION,
        "title": event.title,
        "date": day.isoformat() if day else None,
        "clubs": [row._asdict() | {"points": _number(row.points)} for row in club_table(event).rows],
        "problems": [
            {"line": each.line, "column": each.column, "severity": each.severity, "message": each.message}
            for each in event.problems
        ],
        "competitions": [_competition(event, each, items, now) | _stats(event, each) for each in event.competitions],
    }


def _competition(event: Event, competition: Competition, items: list[AgendaItem], now: datetime) -> Json:
    rows, files = placings(competition, when_of(now)), {each.number: each.file for each in links(event, competition)}
    has_teams = competition.settings.rubbers or any(map(event.squads.of, competition.roster))
    return {
        "name": competition.name,
        "state": "closed" if competition.closed_at else "running" if competition.has_opened else "preparing",
        "champion": _name(champion(rows)),
        "players": [
            {"name": player.name, "seed": seed, "club": player.club, "rating": _number(player.rating)}
            | ({"squad": [member.name for member in event.squads.of(player)]} if has_teams else {})
            for seed, player in enumerate(competition.seeds, 1)
        ],
        "matches": [
            _match(event, competition, phase, match) | {"file": files.get(match.number)}
            for phase in competition.phases
            for match in phase.matches
        ],
        "tables": [_table(phase, table) for phase in competition.reached for table in phase.standings()]
        + [_averages(each) for each in averages(competition)],
        "standings": [
            {
                "rank": row.place,
                "name": row.player.name,
                "status": str(row.status),
                "won": row.won,
                "drawn": row.drawn,
                "lost": row.lost,
                "prize": _number(row.prize),
            }
            | _move(competition, row.player)
            for row in rows
        ],
        "proposals": [
            {
                "line": each.line,
                "players": [side.name for side in each.sides],
                "table": each.table,
                "remark": each.remark,
                "lanes": [*each.entry.lanes] if isinstance(each.entry, Heat) and each.entry.lanes else None,
                "sides": [people_in(side.name) for side in each.sides],
            }
            for item in items
            if item.competition is competition
            for each in item.proposals
        ],
    }


def _move(competition: Competition, player: Player) -> Json:
    """Only a division's standings have this field."""
    if not (moves := competition.playing and competition.playing.promotion):
        return {}
    return {"move": "up" if player in moves.up else "down" if player in moves.down else None}


def _stats(event: Event, competition: Competition) -> Json:
    boards = [
        {"name": statistic.name, "rows": [{"name": row.name, "value": _number(row.value)} for row in rows]}
        for statistic, rows in leaderboards(event, competition)
    ]
    return {"stats": boards}


def _match(event: Event, competition: Competition, phase: Phase, match: Match) -> Json:
    planned = competition.planned(match)
    names = [None if isinstance(seat, Empty) else seat.name for seat in match.seats]
    return {
        "id": match.id,
        "phase": match.phase,
        "round": match.round,
        "section": str(match.branch),
        "players": names,
        "from": [str(source) if source else None for source in match.sources or [None] * len(match.seats)],
        "state": str(match.state),
        "winner": _name(match.winner),
        "scores": _scores(match),
        "upset": phase.is_upset(match),
        "table": match.table,
        "referee": _name(event.rota.of(competition, match)),
        "lanes": [*match.lanes] or None,
        "planned": _planned(planned) if planned else None,
        "sides": [people_in(name) if name else [] for name in names],
    } | ({"rubbers": _rubbers(match)} if competition.settings.rubbers or match.card else {})


def _rubbers(match: Match) -> list[Json]:
    return [_rubber(match, each) for each in match.card.in_order] if match.card else []


def _rubber(match: Match, rubber: Rubber) -> Json:
    winner, scores = rubber.outcome.winner, [_number(rubber.outcome.figure(seat)) for seat in (0, 1)]
    return {
        "number": rubber.number,
        "sides": [[member.name for member in side] for side in rubber.sides],
        "winner": None if winner is None else match.label(winner),
        "scores": None if None in scores else scores,
    }


def _averages(table: Averages) -> Json:
    rows = [
        {"rank": row.rank, "name": row.member.name, "team": row.team.name, "played": row.played}
        | {"won": row.won, "drawn": row.drawn, "lost": row.lost, "average": _number(row.average), "tiebreaks": {}}
        for row in table.rows
    ]
    return {"phase": 1, "name": table.name, "rows": rows}


def _planned(planned: Planned) -> Json | None:
    day, time = planned.day and str(planned.day), None if planned.time is None else f"{planned.time:%H:%M}"
    return {"date": day, "time": time, "table": planned.table} if day or time else None


def _scores(match: Match) -> list[int | float | None] | None:
    if not match.outcome:
        return [*map(_number, match.card.score.numbers)] if match.card else None
    figures = [_number(match.outcome.figure(seat)) for seat in range(len(match.seats))]
    return None if match.is_two_sided and None in figures else figures


def _table(phase: Phase, table: Standings) -> Json:
    rows = [
        {"rank": row.place, "name": row.player.name}
        | {name: _number(figure) for name, figure in row.figures.items()}
        | ({} if row.rounds is None else {"rounds": [*map(_number, row.rounds)]})
        | {"tiebreaks": {name: _number(figure) for name, figure in row.tiebreaks.items()}}
        for row in table.rows
    ]
    carried = dict.fromkeys(match.id for row in table.rows for match in phase.carried_of(row.player))
    named = {"phase": phase.setup.number, "name": str(table.name), "rows": rows}
    return named | {"carried": [*carried]} if carried else named


def _name(player: Side | None) -> str | None:
    return player.name if player else None


def _number(number: Number | None) -> int | float | None:
    if number is None or isinstance(number, int):
        return number
    return number.numerator if number.denominator == 1 else float(number)
