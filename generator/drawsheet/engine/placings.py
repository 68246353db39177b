"""Everyone in a competition has a place, a status and a record, across all its phases."""

from collections.abc import Sequence
from fractions import Fraction
from operator import add
from typing import NamedTuple

from drawsheet.engine import categories, prizes
from drawsheet.engine.competition import Competition
from drawsheet.formats.contract import Phase
from drawsheet.formats.terms import Progress, Record, Status
from drawsheet.model.sides import Player
from drawsheet.model.values import When
from drawsheet.ranking.levels import levels_by, places_of
from drawsheet.ranking.standings import Row

_NO_RECORD = Record(0, 0, 0)


class Placing(NamedTuple):
    place: int
    player: Player
    status: Status
    won: int
    drawn: int
    lost: int
    prize: Fraction | None = None


def placings(competition: Competition, now: When | None = None) -> list[Placing]:
    """List everyone, best place first. Among equals, those still in come first, and then the better seed."""
    seeds, phases = competition.seeds, competition.reached
    if not phases:
        return [Placing(1, player, Status.WAITING, 0, 0, 0) for player in seeds]
    attendance, left_over = competition.attendance, competition.left_over
    progress = [phase.progress() for phase in phases]
    places, statuses = _places(progress, left_over or ()), _statuses(competition, phases[-1], progress[-1].statuses)
    for player in attendance.absent:
        if statuses.get(player) in (Status.READY, Status.BYE, Status.WAITING) and phases[-1].is_absent(player, now):
            statuses[player] = Status.ABSENT
    running = (match for match in phases[-1].matches if match.started and not match.outcome)
    statuses |= {player: Status.PLAYING for match in running for player in match.players}
    statuses |= dict.fromkeys(attendance.withdrawn, Status.WITHDRAWN)
    first = [player for player, place in places.items() if place == 1]
    if len(first) == 1 and competition.is_complete and left_over != []:
        statuses[first[0]] = Status.WINNER
    records = _records(progress)
    main, plate = prize_money(competition, {player: places[player] for player in seeds if player in places})
    rows = []
    for player in seeds:
        won, drawn, lost = records.get(player, _NO_RECORD)
        status = statuses.get(player, Status.ELIMINATED)
        prize = main.get(player, Fraction()) + plate.get(player, 0) or None if main or plate else None
        rows.append(Placing(places.get(player, len(places) + 1), player, status, won, drawn, lost, prize))
    return sorted(rows, key=lambda row: (row.place, row.status is Status.ELIMINATED))


def consolation(competition: Competition) -> list[Row]:
    phases = reversed(competition.reached)
    return next((table.rows for phase in phases if phase.is_bracket for table in phase.standings()), [])


def prize_money(competition: Competition, places: dict[Player, int]) -> tuple[dict[Player, Fraction], ...]:
    """Work out the prizes by place and by the consolation. Nothing is paid until play is complete or closed."""
    settings = competition.settings
    if not ((settings.prizes or settings.consolation_prizes or settings.category_prizes) and _is_paid(competition)):
        return {}, {}
    in_plate = {row.player: row.place for row in consolation(competition)}
    if settings.category_prizes:
        return categories.money(competition, _in_a_phase(competition, places), in_plate)
    main, plate = prizes.amounts(settings, len(competition.roster))
    return prizes.shared_out(main, places), prizes.shared_out(plate, in_plate)


def _is_paid(competition: Competition) -> bool:
    return bool(competition.closed_at or competition.is_complete)


def category_leaders(competition: Competition, rows: list[Placing]) -> dict[str, list[Player]]:
    """Find the best placed player of each category, or several if they are level."""
    return categories.leaders(competition, _in_a_phase(competition, {row.player: row.place for row in rows}))


def category_prizes(competition: Competition, rows: list[Placing]) -> list[categories.Award]:
    """List the category prizes in the order of their settings. `Placing.prize` includes them already."""
    if not (competition.settings.category_prizes and _is_paid(competition)):
        return []
    in_plate = {row.player: row.place for row in consolation(competition)}
    places = _in_a_phase(competition, {row.player: row.place for row in rows})
    return categories.awards(competition, places, in_plate)


def prize_sources(competition: Competition, rows: list[Placing]) -> dict[Player, list[categories.Source]]:
    """Say what each prize is for, unless only the places pay, since a place then says so itself."""
    settings = competition.settings
    if not ((settings.category_prizes or settings.consolation_prizes) and _is_paid(competition)):
        return {}
    in_plate = {row.player: row.place for row in consolation(competition)}
    return categories.sources(competition, _in_a_phase(competition, {row.player: row.place for row in rows}), in_plate)


def _in_a_phase(competition: Competition, places: dict[Player, int]) -> dict[Player, int]:
    """Leave out any latecomer who never got a place."""
    phases = competition.reached
    return {player: place for player, place in places.items() if any(player in phase.seeds for phase in phases)}


def champion(rows: list[Placing]) -> Player | None:
    return rows[0].player if rows and rows[0].status is Status.WINNER else None


def _places(phases: Sequence[Progress], left_over: Sequence[Player]) -> dict[Player, int]:
    """Whoever reached a later phase ranks ahead."""
    places = dict.fromkeys(left_over, 1) or phases[-1].places
    for phase in reversed(phases if left_over else phases[:-1]):
        own = {player: -place for player, place in phase.places.items() if player not in places}
        places |= places_of(levels_by(own, own.__getitem__), ahead=len(places))
    return places


def _records(phases: Sequence[Progress]) -> dict[Player, Record]:
    records = dict(phases[0].records)
    for phase in phases[1:]:
        for player, own in phase.records.items():
            records[player] = Record(*map(add, records.get(player, _NO_RECORD), own))
    return records


def _statuses(competition: Competition, phase: Phase, statuses: dict[Player, Status]) -> dict[Player, Status]:
    if competition.needs_draw and phase.setup.number > 1:
        return dict.fromkeys(statuses, Status.QUALIFIED)
    if cut := phase.cut():
        statuses |= dict.fromkeys(cut.out, Status.ELIMINATED) | dict.fromkeys(cut.players, Status.QUALIFIED)
    elif not phase.setup.is_last and phase.is_played_out:
        statuses = dict.fromkeys(statuses, Status.WAITING)
    return statuses | {player: Status.UNDECIDED for level in phase.undecided() for player in level}
