"""Tables to keep score in by hand: a pool's cross table, or a box for each player and round."""

from collections.abc import Sequence
from typing import NamedTuple

from drawsheet.formats.contract import Phase
from drawsheet.formats.duels import side_names
from drawsheet.formats.paired import Paired
from drawsheet.formats.views import RoundView, StandingsView
from drawsheet.model.match import Match
from drawsheet.model.outcome import Ending, HeatResult
from drawsheet.model.sides import Player, players_of
from drawsheet.pages.cards import Name, name_of, result_of
from drawsheet.pages.words import verdict
from drawsheet.ranking.standings import Standings
from drawsheet.reports.columns import columns, round_head
from drawsheet.reports.language import _, ordinal, said
from drawsheet.reports.words import finish_in_words

_MOST_BOXES, _SPARE_BOXES = 12, 5


class Box(NamedTuple):
    corner: str = ""
    """In small print: the match, or the opponent's row."""
    text: str = ""


class ScoreRow(NamedTuple):
    name: Name
    boxes: list[Box | None]
    """None against oneself."""
    so_far: str


class ScoreCard(NamedTuple):
    heads: list[str]
    rows: list[ScoreRow]
    so_far: str
    """The heading of the figure that ranks them. Empty before play, when it would be a column of noughts."""
    key: str = ""
    """How to read it."""


def cross_table(phase: Phase, view: StandingsView, table: Standings) -> ScoreCard:
    """In the order of the draw, which results do not change. A large league gets only the totals."""
    players = sorted((row.player for row in table.rows), key=phase.seeds.__getitem__)
    crossed = players if len(players) <= _MOST_BOXES else []
    boxes = {one: [None if one is other else _between(phase, one, other) for other in crossed] for one in players}
    return _card(phase, view, table, [str(number) for number in range(1, len(crossed) + 1)], boxes)


def round_by_round(phase: Phase, view: StandingsView, table: Standings, rounds: Sequence[RoundView]) -> ScoreCard:
    """With who has met whom, which pairing by hand needs. Without rounds, a box for each match in turn."""
    numbers = {row.player: number for number, row in enumerate(table.rows, 1)}
    has_rounds = not isinstance(phase, Paired) or phase.by_rounds
    names = [said(each) for each in side_names(phase) or ()]
    # Sides that begin alike need their whole names.
    marks = [each[0] for each in names] if len({each[0] for each in names}) > 1 else names
    filled: dict[Player, dict[int, Box]] = {player: {} for player in numbers}
    for player, own in filled.items():
        for turn, match in enumerate(phase.matches_of(player), 1):
            side = f" {marks[match.seat_of(player)]}" if marks and not match.was_forfeited else ""
            own[match.round if has_rounds else turn] = Box(_whom(match, player, numbers) + side, _result(match, player))
    for round_ in rounds:
        for player in filled.keys() & round_.resting:
            filled[player][round_.matches[0].round] = Box(text=_("Bye") if round_.has_byes else "–")
    used = max((turn for own in filled.values() for turn in own), default=0)
    planned = phase.last_round if isinstance(phase, Paired) else len(rounds)
    last = min(max(planned or used + _SPARE_BOXES, used), max(used + _SPARE_BOXES, _MOST_BOXES))
    turns = range(1, last + 1)[-_MOST_BOXES:]
    boxes: dict[Player, list[Box | None]] = {
        player: [own.get(turn, Box()) for turn in turns] for player, own in filled.items()
    }
    card = _card(phase, view, table, [round_head(turn) if has_rounds else str(turn) for turn in turns], boxes)
    key = ", ".join(f"{mark}: {name}" for mark, name in zip(marks, names, strict=True) if mark != name)
    key = f"""{_("A small number is the opponent's row.")} {key}""".strip()
    return card._replace(key=key if isinstance(phase, Paired) else "")


def _card(
    phase: Phase, view: StandingsView, table: Standings, heads: list[str], boxes: dict[Player, list[Box | None]]
) -> ScoreCard:
    begun = {player for player in boxes if any(match.outcome for match in phase.matches_of(player))}
    key = next((column for column in columns(table, view) if column.is_key), None) if begun else None
    figures = {row.player: cell for row, cell in zip(table.rows, key.cells, strict=True)} if key else {}
    # A bye scores before any match is played.
    shown = {player: cell for player, cell in figures.items() if player in begun or cell != "0"}
    rows = [ScoreRow(name_of(player), own, shown.get(player, "")) for player, own in boxes.items()]
    return ScoreCard(heads, rows, key.head if key else "")


def _between(phase: Phase, player: Player, other: Player) -> Box:
    matches = [match for match in phase.matches_of(player) if other in players_of(match.opponents(player))]
    results = (_result(match, player) for match in matches if match.outcome)
    # The numbers of several legs would leave no room to write.
    return Box(matches[0].id if len(matches) == 1 and not matches[0].outcome else "", "\n".join(results))


def _whom(match: Match, player: Player, numbers: dict[Player, int]) -> str:
    opponents = match.opponents(player)
    if len(opponents) != 1:
        return match.id
    return "+".join(str(numbers.get(each, "?")) for each in opponents[0].players)


def _result(match: Match, player: Player) -> str:
    outcome, side = match.outcome, match.seat_of(player)
    if not outcome:
        return ""
    if isinstance(outcome, HeatResult):
        finish = outcome.finishes[side]
        return finish_in_words(finish.text) or ordinal(finish.place)
    if outcome.total and outcome.ending is Ending.PLAYED and not outcome.decider:
        return "–".join(result_of(outcome, each)[0] for each in (side, 1 - side))
    return verdict(outcome, side)
