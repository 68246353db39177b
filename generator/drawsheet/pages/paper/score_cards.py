"""Scores are kept by hand in a pool's cross table, or in a box for each player and round."""

from collections.abc import Sequence
from typing import NamedTuple

from drawsheet.formats.contract import Phase
from drawsheet.formats.views import RoundView, StandingsView
from drawsheet.model.match import Match
from drawsheet.model.outcome import Ending
from drawsheet.model.sides import Player, players_of
from drawsheet.pages.cards import result_of
from drawsheet.pages.look.fitting import width
from drawsheet.pages.paper.rules import tiebreaks_of
from drawsheet.pages.paper.slips import SlipSeat, seat_of
from drawsheet.pages.paper.stages import Stage
from drawsheet.ranking.standings import Standings
from drawsheet.reports.carried import CARRIED, carried_in_words
from drawsheet.reports.columns import columns, figure, round_head, rule_in_words
from drawsheet.reports.language import _, capitalised
from drawsheet.reports.wallchart import side_marks
from drawsheet.reports.words import finish_in_words

_MOST_BOXES, _SPARE_BOXES = 12, 5
# These are in millimetres, and follow styles/papers.css.
_BOX, _SO_FAR, _HEAD_SIZE, _BESIDE_NAMES, _BESIDE_NARROW_NAMES = 9, 13, 2.2, 135, 149


class Box(NamedTuple):
    corner: str = ""
    """The match number, or the opponent's row, stands in small print in the corner."""
    text: str = ""


class ScoreRow(NamedTuple):
    seat: SlipSeat
    club: str
    boxes: list[Box | None]
    """There is no box against oneself."""
    so_far: str


class ScoreCard(NamedTuple):
    heads: list[str]
    rows: list[ScoreRow]
    so_far: str
    """This heads the figure that ranks the players. It is empty before play, when all would be noughts."""
    key: str = ""
    """This sentence says how to read the card."""
    sums: Sequence[str] = ()
    """The columns with these headings are to be worked out by hand."""
    shows_clubs: bool = False

    @property
    def widths(self) -> list[float]:
        """Each of the sums is as wide as the longest word of its heading."""
        words = (max(map(width, head.replace("-", "- ").split())) for head in self.sums)
        return [round(max(_BOX, 1.5 + _HEAD_SIZE * each), 1) for each in words]

    @property
    def needed(self) -> float:
        """Add up the width of all that stands beside the names."""
        return _BOX * len(self.heads) + sum(self.widths) + (_SO_FAR if self.so_far else 0)

    @property
    def is_wide(self) -> bool:
        """The names must make do with a narrow column."""
        return self.needed > _BESIDE_NAMES


def cross_table(stage: Stage, view: StandingsView, table: Standings) -> list[ScoreCard]:
    """List a pool in seed order, which results do not change. A large league gets only the totals.

    The points and each tie-break have a column, on a card of their own where they do not fit beside the results.
    """
    phase = stage.phase
    players = sorted((row.player for row in table.rows), key=phase.seeds.__getitem__)
    crossed = players if len(players) <= _MOST_BOXES else []
    boxes = {one: [None if one is other else _between(stage, one, other) for other in crossed] for one in players}
    card = _card(phase, view, table, [str(number) for number in range(1, len(crossed) + 1)], boxes)
    card = card._replace(key=carried_in_words(phase, table, bool(crossed)))
    sums = [_("Points"), *(capitalised(rule_in_words(name)) for name in tiebreaks_of(phase)), _("Place")]
    if not crossed or card._replace(sums=sums).needed <= _BESIDE_NARROW_NAMES:
        return [card._replace(sums=sums)]
    totals = card._replace(heads=[], rows=[row._replace(boxes=[]) for row in card.rows], sums=sums)
    return [card._replace(so_far=""), totals]


def round_by_round(stage: Stage, view: StandingsView, table: Standings, rounds: Sequence[RoundView]) -> ScoreCard:
    """Give each player a box for each round, or each match, showing whom they met, as pairing by hand needs."""
    phase = stage.phase
    numbers = {row.player: number for number, row in enumerate(table.rows, 1)}
    has_rounds = phase.by_rounds
    names = side_marks(phase)
    marks = [*names]
    filled: dict[Player, dict[int, Box]] = {player: {} for player in numbers}
    for player, own in filled.items():
        for turn, match in enumerate(phase.matches_of(player), 1):
            side = f" {marks[match.seat_of(player)]}" if marks and not match.was_forfeited else ""
            own[match.round if has_rounds else turn] = Box(_whom(match, player, numbers) + side, _result(match, player))
    worth = {(row.player, game.round): figure(game.points) for row in table.rows for game in row.games}
    for round_ in rounds:
        number = round_.matches[0].round
        for player in filled.keys() & round_.resting:
            bye = f"{_('Bye')} {worth.get((player, number), '')}".strip()
            filled[player][number] = Box(text=bye if round_.has_byes else "–")
    used = max((turn for own in filled.values() for turn in own), default=0)
    planned = phase.last_round if phase.is_paired else len(rounds)
    last = min(max(planned or used + _SPARE_BOXES, used), max(used + _SPARE_BOXES, _MOST_BOXES))
    turns = range(1, last + 1)[-_MOST_BOXES:]
    boxes: dict[Player, list[Box | None]] = {
        player: [own.get(turn, Box()) for turn in turns] for player, own in filled.items()
    }
    card = _card(phase, view, table, [round_head(turn) if has_rounds else str(turn) for turn in turns], boxes)
    key = ", ".join(f"{mark}: {name}" for mark, name in names.items() if len(mark) == 1)
    key = f"""{_("A small number is the opponent's row.")} {key}""".strip()
    has_opponents = phase.is_paired and all(match.is_two_sided for match in phase.matches[:1])
    return card._replace(key=key if has_opponents else "", sums=[_("Total"), _("Place")])


def _card(
    phase: Phase, view: StandingsView, table: Standings, heads: list[str], boxes: dict[Player, list[Box | None]]
) -> ScoreCard:
    begun = {player for player in boxes if any(match.outcome for match in phase.counted_for(player))}
    key = next((column for column in columns(table, view) if column.is_key), None) if begun else None
    figures = {row.player: cell for row, cell in zip(table.rows, key.cells, strict=True)} if key else {}
    # A bye scores before any match is played.
    shown = {player: cell for player, cell in figures.items() if player in begun or cell != "0"}
    rows = [ScoreRow(seat_of(player), player.club or "", own, shown.get(player, "")) for player, own in boxes.items()]
    return ScoreCard(heads, rows, key.head if key else "")


def _between(stage: Stage, player: Player, other: Player) -> Box:
    matches = [match for match in stage.phase.counted_for(player) if other in players_of(match.opponents(player))]
    results = (
        _result(each, player) + CARRIED * (each.phase < stage.phase.setup.number) for each in matches if each.outcome
    )
    # The numbers of several legs would leave no room to write.
    return Box(stage.id(matches[0]) if len(matches) == 1 and not matches[0].outcome else "", "\n".join(results))


def _whom(match: Match, player: Player, numbers: dict[Player, int]) -> str:
    opponents = match.opponents(player)
    if len(opponents) != 1:
        return match.id
    return "+".join(str(numbers.get(each, "?")) for each in opponents[0].players)


def _result(match: Match, player: Player) -> str:
    if not match.outcome:
        return ""
    outcome, side = match.duel, match.seat_of(player)
    if not outcome:
        return result_of(match, side)[0]
    if outcome.total and outcome.ending is Ending.PLAYED and not outcome.decider:
        return "–".join(result_of(match, each)[0] for each in (side, 1 - side))
    # A sign, unlike the W of a win, cannot be taken for White.
    worth = "=" if outcome.is_draw else "✓" if outcome.winner == side else "✗"
    return f"{worth} {finish_in_words('w/o')}" if match.was_forfeited else worth
