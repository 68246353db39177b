"""A phase of scores keeps a scorebook, and is played out once every card in it is full."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from drawsheet.formats import options
from drawsheet.formats.contract import Phase
from drawsheet.formats.options import BETTER, ROUNDS
from drawsheet.formats.scores.ranking import CardRanking
from drawsheet.formats.series_settings import MISSED_SCORE, TIEBREAKS_OF_A_SERIES, series_of
from drawsheet.formats.terms import Setup, Status
from drawsheet.model.entries import AboutPhase, Absent, Add, Adjust, Reinstate, Withdraw
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.outcome import HIGH, Number, Outcome
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Refusal
from drawsheet.model.scorebook import Scorebook, no_matches
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.sides import Player
from drawsheet.model.text import counted
from drawsheet.ranking.levels import Level, places_of
from drawsheet.ranking.series import COUNTBACK, RankBy, Series, Tally
from drawsheet.ranking.standings import Row, Standings

RANK_BY = replace(options.RANK_BY, default=RankBy.TOTAL, only=(RankBy.TOTAL, RankBy.AVERAGE, RankBy.BEST))
_HOLES_OF_A_COURSE = (9, 18)


def word_for_a_round(settings: PhaseSettings) -> str:
    """A file does not name its sport, but only sailing and golf have these rules."""
    if settings[BETTER] == HIGH:
        return "round"
    if (missed := settings[MISSED_SCORE]) and missed.adds_entries:
        return "race"
    is_golf = settings[ROUNDS] in _HOLES_OF_A_COURSE and COUNTBACK in settings[TIEBREAKS_OF_A_SERIES]
    return "hole" if is_golf else "round"


class Scores(Phase):
    scorebook: Scorebook

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.scorebook = Scorebook(self.seeds, self.settings[ROUNDS] or 1, word_for_a_round(self.settings))
        self.adjustments: dict[Player, Number] = {}
        self._left = set(setup.attendance.withdrawn)
        """These players left during this phase, which must stay played out if they come back in a later one."""

    @property
    def matches(self) -> Sequence[Match]:
        return ()

    def matches_of(self, player: Player) -> Sequence[Match]:
        return ()

    def record(self, match: Match, outcome: Outcome | None, line: Line) -> Iterable[Match]:
        raise no_matches()

    def is_awaited(self, player: Player) -> bool:
        """Say whether the player is still there, and has a round without a figure."""
        book = self.scorebook
        has_room = len(book.cards[player]) < book.rounds
        return has_room and player not in self._left and player not in self.setup.attendance.withdrawn

    @property
    def is_played_out(self) -> bool:
        if self.setup.attendance.is_closed and self.setup.is_last:
            return self.scorebook.latest > 0
        # Cards tend to fill from the top of the list, so one with room is found soonest from the bottom.
        return not any(map(self.is_awaited, reversed(self.seeds))) and self.scorebook.latest > 0

    @property
    def is_over(self) -> bool:
        """A round may be added, or the ranking changed, after the last figure."""
        return False

    @property
    def is_due_to_close(self) -> bool:
        book = self.scorebook
        return self.setup.is_last and book.latest > 0 and not book.lacking(book.rounds, self._gone)

    def change_settings(self, settings: PhaseSettings, is_last: bool) -> None:
        rounds, latest = settings[ROUNDS] or 1, self.scorebook.latest
        if rounds < latest:
            word = self.scorebook.word
            raise Refusal(f"{word.title()} {latest} has figures already.", f"Give at least {counted(latest, word)}.")
        super().change_settings(settings, is_last)
        self.scorebook.rounds, self.scorebook.word = rounds, word_for_a_round(settings)

    def apply(self, entry: AboutPhase, line: Line) -> None:
        if isinstance(entry, Adjust):
            self.adjustments[entry.player] = self.adjustments.get(entry.player, 0) + entry.amount
        else:
            super().apply(entry, line)

    def admit(self, entry: Add, line: Line) -> Add | None:
        self._check_no_choice(entry)
        self._enrol(entry.player)
        self.scorebook.cards[entry.player] = {}
        return entry

    def strike(self, player: Player, line: Line) -> None:
        if self.has_played(player):
            raise Refusal(f"{player.name} has a figure already.", f'Write "withdraw {player.name}" instead.')
        super().strike(player, line)
        del self.scorebook.cards[player]

    def exchange(self, first: Player, second: Player) -> None:
        """Nobody has a seat, so there is nothing to exchange."""

    def has_played(self, player: Player) -> bool:
        return bool(self.scorebook.cards.get(player))

    def attend(self, entry: Withdraw | Reinstate | Absent) -> Iterable[Match]:
        if isinstance(entry, Withdraw):
            self._left.add(entry.player)
        elif isinstance(entry, Reinstate):
            self._left.discard(entry.player)
        return ()

    def _has_reached(self, round_: int) -> bool:
        book = self.scorebook
        away = {*self._left, *self.setup.attendance.absent}
        return round_ <= max(book.latest, 1) or not book.lacking(round_ - 1, away)

    @property
    def series(self) -> Series:
        return series_of(self.settings, len(self.seeds), RANK_BY)

    def ranking(self, last: int | None = None) -> CardRanking:
        """Rank the players as things stand, or as they stood after that round."""
        last = self.scorebook.latest if last is None else last
        return CardRanking(self.scorebook, last, self.series, self.adjustments, self._rulings)

    def _levels(self) -> list[Level]:
        return self.ranking().levels

    def _places(self) -> dict[Player, int]:
        return places_of(self._levels())

    def without_a_finish(self) -> set[Player]:
        series, tallies = self.series, self.ranking().tallies
        return {player for player, tally in tallies.items() if not self._has_finished(player, tally, series)}

    def _has_finished(self, player: Player, tally: Tally, series: Series) -> bool:
        """A round that is dropped, or for which the settings give a score, does not keep anyone from finishing."""
        last = self.scorebook.cards[player].get(self.scorebook.latest)
        if not tally.has_figure or (last is None and player in self._left):
            return False
        if series.rank_by is RankBy.BEST or series.place_points or series.missed is not None:
            return True
        gave_up = last is not None and last.value is None and self.scorebook.latest - 1 in tally.counted
        return not (gave_up or series.falls_short(tally))

    def _statuses(self) -> dict[Player, Status]:
        if self.is_played_out:
            return dict.fromkeys(self.seeds, Status.ELIMINATED)
        return {player: Status.READY if self.is_awaited(player) else Status.WAITING for player in self.seeds}

    def standings(self) -> list[Standings]:
        return [self.table_of(self.ranking().rows())]

    def table_of(self, rows: list[Row]) -> Standings:
        return Standings("main", Phrase("Standings"), rows, self._qualifiers)
