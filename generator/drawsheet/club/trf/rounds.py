"""Turns a chess report's games and byes into the entries of a Swiss or a round robin."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from drawsheet.club.trf.report import NOT_RATED, OUTCOMES, Game, Report
from drawsheet.formats.crosstable import UNFINISHED, Cell, round_robin_games, worth
from drawsheet.model import limits
from drawsheet.model.entries import Bye, Entry, Pair, Postpone, Result, Which
from drawsheet.model.outcome import Number
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player
from drawsheet.model.text import in_words


class Step(NamedTuple):
    round: int
    number: int
    """The entry comes from the line of the player with this starting number."""
    entry: Entry
    remark: str = ""


def _result(game: Game, which: Which) -> Step:
    # The letters W, D and L are the results of a game that is not rated.
    remark = NOT_RATED if game.results.isalpha() else ""
    return Step(game.round, game.white, Result(which, OUTCOMES[game.results]), remark)


def swiss_steps(report: Report, players: dict[int, Player]) -> Iterator[Step]:
    """Give the entries of a Swiss. A report keeps no boards, so they are numbered afresh, leaders first."""
    matches, paired, games = count(1), report.paired, defaultdict(list)
    points: dict[int, Number] = dict.fromkeys(players, 0)
    for game in report.games:
        games[game.round].append(game)

    def board_order(game: Game) -> tuple[Number, ...]:
        both = points[game.white], points[game.black]
        return -max(both), -sum(both), min(game.white, game.black)

    for round_ in range(1, 1 + report.longest):
        yield from _byes(report, players, round_, round_ <= paired)
        boards = {
            game: Which(next(matches), (players[game.white], players[game.black]))
            for game in sorted(games[round_], key=board_order)
        }
        for board, (game, which) in enumerate(boards.items(), 1):
            yield Step(round_, game.white, Pair(which, board))
        for game, which in boards.items():
            if UNFINISHED not in game.results:
                yield _result(game, which)
            elif round_ < paired:
                yield Step(round_, game.white, Postpone(which, None))
        for number in points:
            points[number] += worth([report.players[number].cell(round_)], report.points)


def _byes(report: Report, players: dict[int, Player], round_: int, is_paired: bool) -> Iterator[Step]:
    cells = {number: each.cell(round_) for number, each in report.players.items() if is_paired or round_ in each.cells}
    # Some programs fill the rounds that are still to come with absences.
    is_filled = not is_paired and len(cells) == len(players)
    for number, cell in cells.items():
        if not cell.opponent and not (is_filled and cell == Cell()):
            given = None if cell.result == "U" else worth([cell], report.points)
            yield Step(round_, number, Bye(players[number], given, round_))


class RoundRobin:
    """Finds the draw under which the Berger tables, by which Drawsheet plays, give the report's rounds."""

    def __init__(self, report: Report) -> None:
        self._report, self._games = report, report.games
        size = len(report.players)
        self._rounds_a_leg = size - 1 + size % 2
        self.legs = self._legs()
        if self.legs * size * (size - 1) // 2 > limits.MATCHES:
            cause = f"A round robin of {size:,} players passes the limit of {limits.MATCHES:,} matches."
            raise Refusal(cause, "Check that it is the right file.")
        self._table = [*round_robin_games(size, self.legs)]
        self.draw = max([[*report.players], *self._draws_shown()], key=self._agreement)
        """These are the starting numbers, in the order of the Berger tables."""
        self._seats = self._seated(self.draw)

    def _legs(self) -> int:
        report = self._report
        if report.rounds and report.rounds < self._rounds_a_leg:
            raise Refusal(
                f"It is called a round robin, but its players cannot all meet in {report.rounds} rounds.",
                "Report each group by itself. If it is a Swiss, remove the lines that begin with 092 and 192.",
            )
        meetings = Counter(frozenset((game.white, game.black)) for game in self._games)
        planned = report.rounds // self._rounds_a_leg if report.rounds and report.rounds > report.paired else 1
        return max(report.system.legs, planned, *meetings.values())

    def _draws_shown(self) -> Iterator[list[int]]:
        """Offer possible draws. The round in which each player meets the last one, or rests, tells their number."""
        players, rounds = self._report.players, range(1, self._rounds_a_leg + 1)
        places = {round_: (round_ - 1) * (len(rounds) + 1) // 2 % len(rounds) for round_ in rounds}
        for last in (0,) if len(players) % 2 else players:
            met = {
                places[round_]: number
                for number, each in players.items()
                for round_ in rounds
                if each.cell(round_).opponent == last
            }
            draw = [*(met[place] for place in sorted(met)), *([last] if last else [])]
            if sorted(draw) == sorted(players):
                yield draw
        # Until every round is listed, the first one alone gives a draw: its White players stand in the top half.
        first = [game for game in self._games if game.round == 1]
        resting = [number for number, each in players.items() if not each.cell(1).opponent]
        if len(resting) == len(players) % 2:
            yield [*resting, *(game.white for game in first), *(game.black for game in reversed(first))]

    def _seated(self, draw: list[int]) -> dict[Game, tuple[int, int, int]]:
        """Give each game the number, the round and the White player of its match. The same colours are preferred."""
        free = defaultdict(list)
        for number, (round_, white, black) in enumerate(self._table, 1):
            free[frozenset((draw[white], draw[black]))].append((number, round_, draw[white]))
        seats = {}
        for game in self._games:
            matches = free[frozenset((game.white, game.black))]
            seats[game] = next((each for each in matches if each[2] == game.white), matches[0])
            matches.remove(seats[game])
        return seats

    def _agreement(self, draw: list[int]) -> int:
        """Count how well a draw agrees with the first few rounds, which are enough to tell one draw from another."""
        agreed = 0
        for round_, white, black in self._table[: 2 * len(draw)]:
            cell = self._report.players[draw[white]].cell(round_)
            agreed += (cell.opponent == draw[black]) + (cell[:2] == (draw[black], "w"))
        return agreed

    @property
    def keeps_colours(self) -> bool:
        """Say whether every game has the colours of the Berger tables. A forfeit may be reported without any."""
        return all(
            white == game.white or self._report.players[game.white].cell(game.round).colour == "-"
            for game, (_, _, white) in self._seats.items()
        )

    def notes(self) -> Iterator[str]:
        if any(round_ != game.round for game, (_, round_, _) in self._seats.items()):
            yield "The rounds do not follow the Berger tables. Every result is kept, but some are in other rounds now."
        if not self.keeps_colours:
            yield "The colours do not follow the Berger tables, so only the result lines keep them, with White first."
        report = self._report
        byes = {
            each.about["name"]: [cell for cell in each.cells.values() if not cell.opponent]
            for each in report.players.values()
        }
        if names := [name for name, cells in byes.items() if any(cell.result != "Z" for cell in cells)]:
            yield f"A round robin has no byes, so the points for those of {in_words(names)} are left out."

    def steps(self, players: dict[int, Player]) -> Iterator[Step]:
        for game, (number, _, _) in sorted(self._seats.items(), key=lambda each: (each[0].round, each[1])):
            if UNFINISHED not in game.results:
                yield _result(game, Which(number, (players[game.white], players[game.black])))
