"""A phase is set out here round by round, in the codes and columns of FIDE's tournament report (TRF)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from drawsheet.formats.berger import berger
from drawsheet.formats.contract import Phase
from drawsheet.formats.options import BLACK_FIRST, scoring_of
from drawsheet.model.match import Match
from drawsheet.model.outcome import HALF, Number, spell
from drawsheet.model.sides import Player
from drawsheet.model.values import Points
from drawsheet.ranking.points import Scoring

UNFINISHED = " "


class Cell(NamedTuple):
    """A cell holds one player's round. With its defaults, it is a round that they missed."""

    opponent: int = 0
    colour: str = "-"
    result: str = "Z"

    def __str__(self) -> str:
        return f"{self.opponent or '0000':>4} {self.colour} {self.result}"


def numbers_of(phase: Phase) -> dict[Player, int]:
    """Pairing numbers follow the seeds, without the gap that a removed player leaves."""
    return {player: number for number, player in enumerate(phase.seeds, 1)}


def crosstable(phase: Phase, rounds: int) -> dict[Player, list[Cell]]:
    numbers, scoring = numbers_of(phase), scoring_of(phase.settings)
    rows = {player: [Cell()] * rounds for player in numbers}
    for match in (match for match in phase.matches if match.round <= rounds and len(match.players) == 2):
        for seat, player in enumerate(match.players):
            rows[player][match.round - 1] = Cell(numbers[match.players[1 - seat]], "wb"[seat], _result(match, seat))
    for number, byes in phase.byes.items():
        for player, bye in byes.items() if number <= rounds else ():
            rows[player][number - 1] = Cell(result="U" if bye.points is None else requested_bye(bye.points, scoring))
    return rows


def requested_bye(given: Number, scoring: Scoring) -> str:
    """A report knows byes that are worth a win, a draw or an absence, so any other gets the nearest code."""
    exact = (code for code in "FHZ" if worth([Cell(result=code)], scoring.points) == given)
    return next(exact, {1: "F", HALF: "H", 0: "Z"}[scoring.bye(given).share])


def round_robin_games(players: int, legs: int) -> Iterator[tuple[int, int, int]]:
    """Give the round, White and Black of each match in order, with the players counted from 0 as they are drawn."""
    rounds = ((leg, pairs) for leg in range(legs) for pairs in berger(players))
    for round_, (leg, pairs) in enumerate(rounds, 1):
        yield from ((round_, pair[leg % 2], pair[1 - leg % 2]) for pair in pairs)


def _result(match: Match, seat: int) -> str:
    if not (outcome := match.outcome):
        return UNFINISHED
    if match.was_forfeited:
        return "+" if outcome.winner == seat else "-"
    return {1: "1", HALF: "=", 0: "0"}[outcome.share(seat)]


def worth(cells: Sequence[Cell], points: Points) -> Number:
    bye = points.win if points.bye is None else points.bye
    # A report has one figure for a lost forfeit and a missed round.
    absent = min(points.walkover_loss, points.absence) if points.absence else 0
    values = {"1W+F": points.win, "=DH?": points.draw, "0L": points.loss, "U": bye, "-Z": absent}
    return sum(value for cell in cells for codes, value in values.items() if cell.result in codes)


def first_colour(phase: Phase) -> str:
    """Give the top seed's colour in round 1, from the pairings or else the settings. It alternates down the list."""
    waiting = set(phase.free) if phase.round == 1 else set()
    rows = crosstable(phase, 1).items()
    taking_part = (cell for player, (cell,) in rows if cell.opponent or cell.result == "U" or player in waiting)
    shown = ("WB"[(index + (cell.colour == "b")) % 2] for index, cell in enumerate(taking_part) if cell.opponent)
    return next(shown, "B" if phase.is_paired and phase.settings[BLACK_FIRST] else "W")


def rule_records(phase: Phase, rounds: int) -> Iterator[str]:
    """Write the records for the number of rounds, the first colour, and the points if they are unusual."""
    yield from (f"142 {rounds}", f"152 {first_colour(phase)}")
    points = scoring_of(phase.settings).points
    values = {letter: worth([Cell(result=code)], points) for letter, code in zip("WDLAP", "1=0ZU", strict=True)}
    if [*values.values()] != [1, HALF, 0, 0, 1]:
        # Some releases of bbpPairings refuse the letter A, so it is left out where it says nothing.
        said = {letter: value for letter, value in values.items() if value or letter != "A"}
        yield "162  " + "    ".join(f"{letter}{_figure(value):>4}" for letter, value in said.items())


def player_record(number: int, cells: Sequence[Cell], points: Points, about: Mapping[str, str]) -> str:
    """Write one player's line. `about` holds the columns that describe them, already cut to length."""
    sex, title, name, rating, fed, id_, born, rank = (
        about.get(key, "") for key in ("sex", "title", "name", "rating", "fed", "id", "born", "rank")
    )
    # Readers of reports count a column for each byte.
    name += " " * (33 - len(name.encode()))
    return (
        f"001 {number:4} {sex:1}{title:>3} {name} {rating:>4} {fed:3} {id_:>11} {born:10} "
        f"{_figure(worth(cells, points)):>4} {rank:>4}" + "".join(f"  {cell}" for cell in cells)
    )


def _figure(number: Number) -> str:
    return spell(number) + (".0" if number % 1 == 0 and number < 100 else "")
