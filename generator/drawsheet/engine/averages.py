"""Averages rank the people of the squads by their share of rubbers won."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.model.match import Match
from drawsheet.model.phrases import Phrase
from drawsheet.model.rubbers import Rubber
from drawsheet.model.sides import Player
from drawsheet.model.text import fold

LEAST_MATCHES = "Least matches"


class Average(NamedTuple):
    member: Player
    team: Player
    """They played most of these rubbers for this team."""
    won: int
    drawn: int
    lost: int
    rank: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def average(self) -> Fraction:
        return Fraction(2 * self.won + self.drawn, 2 * self.played)


class Averages(NamedTuple):
    name: str
    title: str
    rows: list[Average]
    least: int
    """Those who have played fewer rubbers than this come after the rest."""


def rubbers_of(competition: Competition) -> Iterator[tuple[Match, Rubber]]:
    return ((match, rubber) for match in competition.matches if match.card for rubber in match.card.in_order)


def averages(competition: Competition) -> list[Averages]:
    """Give the table of singles and that of doubles, each once a rubber has been played for it."""
    played = [each for each in rubbers_of(competition) if not each[1].outcome.ending.is_forfeit]
    kinds = (("averages", Phrase("Averages"), False), ("doubles averages", Phrase("Doubles averages"), True))
    tables = []
    for name, title, is_doubles in kinds:
        if rows := _records([each for each in played if each[1].is_doubles == is_doubles]):
            least = _least_matches(competition, rows)
            tables.append(Averages(name, title, _ranked(rows, least), least))
    return tables


def _records(played: list[tuple[Match, Rubber]]) -> list[Average]:
    results: dict[Player, list[int]] = defaultdict(lambda: [0, 0, 0])
    teams: dict[Player, Counter[Player]] = defaultdict(Counter)
    for match, rubber in played:
        winner = rubber.outcome.winner
        for seat, (team, side) in enumerate(zip(match.players, rubber.sides, strict=False)):
            for member in side:
                results[member][1 if winner is None else 0 if winner == seat else 2] += 1
                teams[member][team] += 1
    return [Average(member, teams[member].most_common(1)[0][0], *own) for member, own in results.items()]


def _least_matches(competition: Competition, rows: list[Average]) -> int:
    given = [each.value for each, _ in competition.phase_lines.lines if each.title == LEAST_MATCHES]
    return given[-1] if given and isinstance(given[-1], int) else (max(row.played for row in rows) + 1) // 2


def _ranked(rows: list[Average], least: int) -> list[Average]:
    merits = {row.member: (row.played < least, -row.average, -row.won) for row in rows}
    ranks: dict[object, int] = {}
    in_order = sorted(rows, key=lambda row: (merits[row.member], fold(row.member.name)))
    return [row._replace(rank=ranks.setdefault(merits[row.member], place)) for place, row in enumerate(in_order, 1)]
