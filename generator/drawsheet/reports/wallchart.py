"""A wallchart has each player's opponent, side and points in every round, so that a row adds up to its total."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from drawsheet.formats.contract import Phase
from drawsheet.formats.views import StandingsView
from drawsheet.model.sides import Player, players_of
from drawsheet.ranking.points import Game
from drawsheet.ranking.standings import Row, Standings
from drawsheet.reports.columns import Column, figure, round_head
from drawsheet.reports.language import _, said

_WALKOVER, _MISSED, _SPACE = "*", "–", "\N{NO-BREAK SPACE}"


class Wallchart(NamedTuple):
    """The chart has the rows of the table, and gives an opponent by the number of their row."""

    rounds: list[Column]
    totals: list[Column]
    key: str


def wallchart(phase: Phase, view: StandingsView, table: Standings) -> Wallchart | None:
    """A table without points, or without a result yet, has no wallchart."""
    if not any(game.opponents for row in table.rows for game in row.games):
        return None
    numbers = {row.player: number for number, row in enumerate(table.rows, 1)}
    begun = {game.round for row in table.rows for game in row.games}
    begun |= {match.round for match in phase.matches if match.paired}
    sides = side_marks(phase)
    byes = {(player, each.matches[0].round) for each in view.rounds for player in each.resting}
    cells = [_cells(phase, row, numbers, [*sides], byes) for row in table.rows]
    heads = {number: round_head(number) if number else _("Carried over") for number in begun}
    rounds = [Column(heads[number], [own.get(number, _MISSED) for own in cells]) for number in sorted(begun)]
    return Wallchart(rounds, _totals(table.rows), _key(table.rows, sides))


def side_marks(phase: Phase) -> dict[str, str]:
    """Shorten each side's name to its first letter, unless the sides begin alike or not with a letter."""
    names = [said(each) for each in phase.side_names or ()]
    are_distinct = len({each[0].upper() for each in names if each[0].isalpha()}) > 1
    return {(each[0].upper() if are_distinct else f"({each})"): each for each in names}


def _cells(
    phase: Phase, row: Row, numbers: Mapping[Player, int], marks: list[str], byes: set[tuple[Player, int]]
) -> dict[int, str]:
    """Give a player's cell for each round. `byes` holds everyone who rested, with the round."""

    def against(opponents: Sequence[Player], mark: str) -> str:
        return "/".join([str(numbers.get(each, "?")) for each in opponents]) + mark

    def played(game: Game) -> str:
        if not game.opponents:
            is_bye = game.points or (row.player, game.round) in byes
            return f"{_('Bye')}:{_SPACE}{figure(game.points)}" if is_bye else _MISSED
        side = marks[game.seat] if marks else ""
        return f"{against(game.opponents, side if game.was_played else _WALKOVER)}:{_SPACE}{figure(game.points)}"

    cells: dict[int, list[str]] = {}
    for game in row.games:
        cells.setdefault(game.round, []).append(played(game))
    for match in phase.matches_to_come(row.player):
        side = marks[match.seat_of(row.player)] if marks else ""
        cells.setdefault(match.round, []).append(against(players_of(match.opponents(row.player)), side) + ":")
    return {number: ", ".join(own) for number, own in cells.items()}


def _totals(rows: Sequence[Row]) -> list[Column]:
    """Points that no round gave, such as those from `adjust`, get a column of their own."""
    others = [row.figures["points"] - sum(game.points for game in row.games) for row in rows]
    total = Column(_("Pts"), [figure(row.figures["points"]) for row in rows], True)
    return [Column(_("Other"), [figure(each) if each else "" for each in others]), total] if any(others) else [total]


def _key(rows: Sequence[Row], marks: Mapping[str, str]) -> str:
    parts = [_("Opponent's row: points")]
    parts += [f"{mark}{_SPACE}{name}" for mark, name in marks.items() if len(mark) == 1]
    if any(game.opponents and not game.was_played for row in rows for game in row.games):
        parts.append(f"{_WALKOVER}{_SPACE}{_('walkover')}")
    return " · ".join(parts)
