"""A social keeps track of who plays and who rests in each round, and ranks each player alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import ClassVar

from drawsheet.formats.open_ended import OpenEnded
from drawsheet.formats.options import ROUNDS, scoring_of
from drawsheet.formats.seats import in_groups, side_of
from drawsheet.formats.social.settings import (
    BY_SCORE,
    BY_WINS,
    LEAST_MATCHES,
    MIXED,
    PAIRING,
    RANK_BY,
    SOCIAL_TIEBREAKS,
    TEAM_SIZE,
    TOTAL,
)
from drawsheet.formats.terms import Fault, Setup, Status
from drawsheet.model.entries import AboutPhase, Adjust, Bye, Entry, Pair, Round, Which
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.outcome import Ending, Number, Outcome, spell
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Refusal
from drawsheet.model.settings import Option
from drawsheet.model.sides import Player, Side, players_of
from drawsheet.model.text import fold, in_words
from drawsheet.model.values import Points
from drawsheet.ranking.levels import places_of
from drawsheet.ranking.series import RankBy
from drawsheet.ranking.standings import Ranking, Standings


class Social(OpenEnded):
    points: ClassVar[Option[Points]] = BY_SCORE

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.there: dict[int, set[Player]] = {}
        """These players could have played in each round, when its first match was paired."""
        self._adjustments: dict[Player, Number] = defaultdict(int)
        self._doubts: dict[Match, Fault] = {}

    @property
    def by_rounds(self) -> bool:
        return self.settings[PAIRING].by_rounds

    @property
    def last_round(self) -> int | None:
        rounds = self.settings[ROUNDS]
        return rounds and max(rounds, self.round)

    @property
    def coming_round(self) -> int:
        return self.round + bool(self._in_round.get(self.round))

    @property
    def side_size(self) -> int:
        return len(self.settings[MIXED]) or self.settings[TEAM_SIZE]

    @property
    def total(self) -> int | None:
        return self.settings[TOTAL]

    def _fits_a_side(self, side: Side) -> bool:
        return len(side.players) == self.side_size

    def category(self, player: Player) -> int | None:
        """Say which of the places on a mixed side a player takes."""
        own = {*map(fold, player.categories)}
        return next((index for index, each in enumerate(self.settings[MIXED]) if fold(each) in own), None)

    def as_substitute(self, new: Player, old: Player) -> Player:
        if (place := self.category(old)) is None or self.category(new) is not None:
            return new
        categories = ", ".join([*new.categories, self.settings[MIXED][place]])
        return replace(new, details={**new.details, "category": categories})

    # Rounds

    def in_round(self, number: int) -> list[Match]:
        theirs = (match for player in self._in_round.get(number, ()) for match in self.matches_of(player))
        return sorted({match for match in theirs if match.round == number}, key=lambda match: match.number)

    def resting(self, number: int) -> list[Player]:
        playing = self._in_round.get(number)
        if not playing:
            return []
        is_over = all(match.outcome for match in self.in_round(number))
        there = self.there[number] if is_over else self._here()
        return [each for each in self.seeds if each in there and each not in playing]

    def _here(self) -> set[Player]:
        return {each for each in self.seeds if self.is_in(each) and not self.is_absent(each)}

    def _has_reached(self, round_: int) -> bool:
        """Someone who is back for a round is paired in it, though it opens only with its first pairing."""
        return self.round + bool(self._in_round.get(self.round) and not self.running) >= round_

    def is_back_for(self, player: Player, round_: int) -> bool:
        until = self.setup.attendance.absent.get(player)
        return isinstance(until, int) and until <= round_

    def _round_for(self, which: Which) -> int:
        if not self.by_rounds:
            return super()._round_for(which)
        players = set(players_of(which.sides))
        # A match that was cancelled to mend it goes back into its own round.
        gaps = (gap.round for gap in self._gaps if players == set(gap.players))
        first = next((each for each in gaps if players.isdisjoint(self._in_round[each])), self.round)
        return first + (not players.isdisjoint(self._in_round.get(first, ())))

    def round_to_pair(self, first: Entry) -> int:
        if isinstance(first, Round):
            return first.number
        return self._round_for(first.match) if isinstance(first, Pair) else self.round

    def round_name(self, match: Match) -> str:
        return super().round_name(match) if self.by_rounds else Phrase("Matches")

    def _next_round(self, number: int) -> None:
        if number not in (self.round, self.round + 1):
            raise Refusal(f"Round {number} cannot open now: this is round {self.round}.", "Check the number.")
        self._begin_round(number)

    def _check_round(self, number: int) -> None:
        if number < 1:
            super()._check_round(number)

    def _step_back(self, match: Match) -> None:
        """Rounds that were paired ahead and cancelled are paired afresh."""
        while self.round > 1 and not self._in_round[self.round]:
            self.round -= 1

    @property
    def is_due_to_close(self) -> bool:
        rounds = self.settings[ROUNDS]
        return bool(rounds and not self.running and self.has_had(rounds))

    def has_had(self, rounds: int) -> bool:
        """Say whether so many rounds are paired or, without rounds, as many matches as they would hold."""
        if self.by_rounds:
            return self.round >= rounds and bool(self._in_round.get(rounds) or self.round > rounds)
        return len(self.matches) >= rounds * max(1, len(self._here()) // (2 * self.side_size))

    # Matches

    def pairing(self, which: Which, by_result: bool) -> Match:
        match = super().pairing(which, by_result)
        for player in match.players if by_result or not self.by_rounds else ():
            if coming := self.running.get(player):
                cause = f"{player.name} is already paired, in {coming.id} ({coming.pairing})."
                raise Refusal(cause, f'Enter its result first, or write "cancel {coming.id}".', player.name)
        return match

    def add(self, match: Match, line: Line) -> None:
        if self.by_rounds and match.round > self.round:
            self._begin_round(match.round)
        if not self._in_round[match.round]:
            self.there[match.round] = self._here()
        super().add(match, line)

    def record(self, match: Match, outcome: Outcome | None, line: Line) -> Iterable[Match]:
        self._doubts.pop(match, None)
        total, score = self.settings[TOTAL], outcome.total if outcome else None
        if total and score and outcome and outcome.ending is Ending.PLAYED and sum(score.numbers) != total:
            cause = f"The score of {match.id} ({match.pairing}) adds up to {spell(sum(score.numbers))}, not {total}."
            self._doubts[match] = Fault(line, cause, 'It counts as written. If it is a slip, use "correct".')
        elif outcome and match.paired is line and not all(map(self._fits_a_side, match.sides)):
            cause = f"{match.id} counts as {match.pairing}, though a side here has {self.side_size}."
            self._doubts[match] = Fault(
                line, cause, 'Name all the partners, like "Ana / Bo". If it is right, write its "pair" line first.'
            )
        return super().record(match, outcome, line)

    def walkover(self, match: Match) -> Outcome | None:
        """A walkover would take points from the leaver's partner, so the round is paired again instead."""
        return None

    def apply(self, entry: AboutPhase, line: Line) -> None:
        if isinstance(entry, Adjust):
            self._adjustments[entry.player] += entry.amount
        elif isinstance(entry, Bye) and entry.round is None:
            number = self.round_on + (entry.player in self._in_round[self.round_on])
            super().apply(Bye(entry.player, entry.points, number), line)
        else:
            super().apply(entry, line)

    def any_pairs(self) -> list[tuple[Side, ...]]:
        rounds, size = self.settings[ROUNDS], self.side_size
        if not rounds or self.has_had(rounds) or (self.by_rounds and self.running):
            return []
        free = [each for each in self.seeds if self.is_in(each) and each not in self.running]
        free.sort(key=lambda each: len(self.matches_of(each)))
        count = len(self.in_round(self.round)) if self.by_rounds else 0
        pairs = in_groups([side_of(free[top : top + size]) for top in range(0, len(free) - size + 1, size)])
        if self.by_rounds and self._in_round[self.round]:
            self._begin_round(self.round + 1)
        return pairs[: count or None]

    @property
    def can_pair(self) -> bool:
        rounds = self.settings[ROUNDS]
        if self.is_played_out or (rounds and self.has_had(rounds)) or (self.by_rounds and self.running):
            return False
        return len(self._here() - self.running.keys()) >= 2 * self.side_size

    def nothing_to_pair(self) -> Refusal:
        if self.is_due_to_close:
            return Refusal("Every round has been played.", 'Type "close" to end it, or raise "Rounds" to play on.')
        return Refusal("There are too few players, or no free court, for a match.", 'Add some, or check "Team size".')

    def waiting_for(self, player: Player) -> str:
        rounds = self.settings[ROUNDS]
        if rounds and self.has_had(rounds):
            return Phrase("the other results")
        return Phrase("round {number}", number=self.coming_round) if self.by_rounds else Phrase("the next match")

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from self._doubts.values()
        for player in () if self.is_played_out else self._withdrawn:
            if (match := self.running.get(player)) and match.paired and not match.started:
                cause = f"{player.name} has withdrawn, but is paired in {match.id} ({match.pairing})."
                yield Fault(match.paired, cause, f'Type "pair again" at the desk, or write "cancel {match.id}".')
        mixed = self.settings[MIXED]
        if mixed and (others := [each.name for each in self.seeds if self.is_in(each) and self.category(each) is None]):
            cause = f"{in_words(others)} will never be paired, without a category of {in_words(mixed, 'or')}."
            yield Fault((MIXED,), cause, f'Give one like "edit {others[0]}: {others[0]}; category={mixed[0]}".')

    # Standings

    def _ranked(self) -> tuple[Ranking, dict[Player, tuple[Number, Number]]]:
        """Rank the players, and give each one's total and average too."""
        scoring, figures = scoring_of(self.settings, self.points), dict[Player, tuple[Number, Number]]()
        games = {player: scoring.games(player, self.matches_of(player)) for player in self.seeds}
        extra = defaultdict[Player, Number](int, self._adjustments)
        for number, byes in self.byes.items():
            for player, bye in byes.items() if number <= self.round else ():
                extra[player] += bye.points or 0
        for player, own in games.items():
            total = extra[player] + sum(game.points for game in own)
            figures[player] = (total, Fraction(total, len(own) or 1))
            if self.settings[RANK_BY] is RankBy.AVERAGE:
                # The ranking adds this to the games' points, which leaves the average.
                extra[player] += figures[player][1] - total
        idle = {player for player in games if not games[player]}
        short = {player for player in games if len(games[player]) < self.least_matches}
        return Ranking(games, extra, self.settings[SOCIAL_TIEBREAKS], self._rulings, last=idle, short=short), figures

    @property
    def least_matches(self) -> int:
        """Those who have played fewer rank after the rest, so that one lucky match cannot top the averages."""
        if self.settings[RANK_BY] is not RankBy.AVERAGE:
            return 0
        if (least := self.settings[LEAST_MATCHES]) is not None:
            return least
        played = (sum(bool(match.outcome) for match in self.matches_of(player)) for player in self.seeds)
        return ceil(max(played, default=0) / 2)

    def _places(self) -> dict[Player, int]:
        return places_of(self._ranked()[0].levels)

    def standings(self) -> list[Standings]:
        ranking, figures = self._ranked()
        rows = ranking.rows()
        for row in rows:
            row.figures["points"], row.figures["average"] = figures[row.player]
        return [Standings("main", Phrase("Standings"), rows)]

    def _statuses(self) -> dict[Player, Status]:
        statuses = super()._statuses()
        now = self.round_on if self.running and self.by_rounds and not self.is_played_out else 0
        return statuses | dict.fromkeys(self.resting(now), Status.BYE)


class KingOfTheCourt(Social):
    points = BY_WINS


class Melee(Social):
    points = BY_WINS

    def _fits_a_side(self, side: Side) -> bool:
        return len(side.players) in (2, 3, self.side_size)
