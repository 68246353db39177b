"""A Swiss ranks its players by the points of their games and byes, and warns of rematches."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from drawsheet.formats import options
from drawsheet.formats.conceding import table_scoring
from drawsheet.formats.options import FIDE_RULES, ROUNDS, tiebreaks
from drawsheet.formats.paired import Paired
from drawsheet.formats.terms import Fault, Setup
from drawsheet.model.entries import AboutPhase, Adjust
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.outcome import Number
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Refusal
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, in_words, without_accents
from drawsheet.ranking.fide import FideField
from drawsheet.ranking.levels import places_of
from drawsheet.ranking.points import Game, Scoring
from drawsheet.ranking.scorecard import Field
from drawsheet.ranking.standings import Ranking, Standings

SWISS_TIEBREAKS = tiebreaks("wins", "fewest losses", "buchholz", "sonneborn-berger")
_SCORING = (options.POINTS, SWISS_TIEBREAKS, options.WALKOVER_SCORE)
_PAIRING = (FIDE_RULES, options.SIDES, options.BLACK_FIRST, options.TIMER, options.KEPT_APART)
SETTINGS = (*options.USUAL, ROUNDS, *_SCORING, *_PAIRING)
_TITLES = ("gm g", "im m", "wgm wg gf", "fm f", "wim wm mf", "cm c", "wfm wf ff", "wcm wc cf")
"""The titles are listed from the highest, each with the short forms that older reports use."""
_TITLE_ORDER = {form: order for order, forms in enumerate(_TITLES) for form in forms.split()}


def round_count(players: int, settings: PhaseSettings) -> int:
    return settings[ROUNDS] or max(players - 1, 1).bit_length()


def seed_order_of_equals(settings: PhaseSettings, player: Player) -> tuple[int | str, ...]:
    """FIDE orders equal ratings by title, and then by name (C.04.2)."""
    if not settings[FIDE_RULES]:
        return ()
    return _TITLE_ORDER.get(fold(player.details.get("title", "")), len(_TITLES)), without_accents(fold(player.name))


class Swiss(Paired):
    shows_seeds = _allows_draws = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._adjustments: dict[Player, Number] = defaultdict(int)
        self._rematches: dict[Match, Line] = {}
        self._postponed: set[Match] = set()

    @property
    def is_fide(self) -> bool:
        return self.settings[FIDE_RULES]

    @property
    def side_names(self) -> tuple[str, str] | None:
        return super().side_names or ((Phrase("White"), Phrase("Black")) if self.is_fide else None)

    @property
    def begun(self) -> int:
        """This is the latest round that is over, or in which anyone has been paired."""
        return min(self.round - (not self._in_round.get(self.round)), self.last_round)

    def came_late(self, player: Player) -> bool:
        return self._late.get(player) == self.round

    @property
    def postponed(self) -> list[Match]:
        return [match for match in self._postponed if not match.outcome and self.match(match.number) is match]

    def postpone(self, match: Match) -> None:
        self._postponed.add(match)
        super().postpone(match)

    def _close_rounds(self) -> None:
        """The last round stays open for a postponed game, so that nobody is crowned before it is played."""
        if self.round < self.last_round or not self.postponed:
            super()._close_rounds()

    @property
    def last_round(self) -> int:
        return round_count(len(self.setup.entry.through), self.settings)

    @property
    def is_played_out(self) -> bool:
        return self.round > self.last_round or not (self.running or len(self.seeds) - len(self._withdrawn) > 1)

    def change_settings(self, settings: PhaseSettings, is_last: bool) -> None:
        begun = max((match.round for match in self.matches), default=0)
        if round_count(len(self.setup.entry.through), settings) < begun:
            raise Refusal(f"The draw is made for round {begun} already.", f"Give at least {begun} rounds.")
        super().change_settings(settings, is_last)

    def add(self, match: Match, line: Line) -> None:
        first, second = match.players
        has_met_all = any(
            len({seat for each in self.matches_of(one) for seat in each.seats}) == len(self.seeds)
            for one in match.players
        )
        if self.meetings(first, second) and not has_met_all:
            self._rematches[match] = line
        super().add(match, line)

    def apply(self, entry: AboutPhase, line: Line) -> None:
        if isinstance(entry, Adjust):
            self._adjustments[entry.player] += entry.amount
        else:
            super().apply(entry, line)

    @property
    def scoring(self) -> Scoring:
        return table_scoring(self.settings, self.setup.competition)

    def ranking(self, with_tiebreaks: bool = True) -> Ranking:
        scoring = self.scoring
        games = {player: scoring.games(player, self.matches_of(player)) for player in self.seeds}
        # A booked bye counts once its round has begun.
        for number in range(1, self.begun + 1):
            for player, bye in self.byes.get(number, {}).items():
                games[player].append(scoring.bye(bye.points, number))
            missed = Game((), 0, scoring.points.absence, round=number, most=scoring.points.win, was_missed=True)
            for player in self._missed(number) if self.is_fide or missed.points else ():
                games[player].append(missed)
        field = partial(FideField, draw=scoring.points.draw) if self.is_fide else Field
        names = self.settings[SWISS_TIEBREAKS] if with_tiebreaks else ()
        return Ranking(games, self._adjustments, names, self._rulings, field=field)

    def _missed(self, round_: int) -> set[Player]:
        """Give those who missed a round by being absent, withdrawn or not yet entered."""
        waiting = self._to_pair if round_ == self.round else ()
        return set(self.seeds).difference(self._in_round.get(round_, ()), self.byes.get(round_, ()), waiting)

    def points_for_pairing(self) -> dict[Player, Number]:
        """A postponed game counts as a draw until it is played."""
        points = self.ranking(with_tiebreaks=False).points
        for player in (player for match in self.postponed for player in match.players):
            points[player] += self.scoring.points.draw
        return points

    def _places(self) -> dict[Player, int]:
        return places_of(self.ranking().levels)

    def standings(self) -> list[Standings]:
        return [Standings("main", Phrase("Standings"), self.ranking().rows(), self._qualifiers)]

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from self._ignored_by_fide() if self.is_fide else ()
        for match, line in self._gaps.items():
            if missing := self._missing_from(match):
                yield Fault(
                    line,
                    f"Without {match.id}, round {match.round} has nothing for "
                    f"{in_words(each.name for each in missing)}, and it cannot be paired again now.",
                    f'To change the result, undo this and use "correct {match.id}". If it was never played, write '
                    f'"bye {missing[0].name}, 0, round {match.round}" for each player.',
                )
        for match, line in self._rematches.items():
            met = [each for each in self.meetings(*match.players) if not (self.is_fide and each.was_forfeited)]
            if match in met[1:]:
                yield Fault(
                    line,
                    f"{match.id} ({match.pairing}) is a rematch: they met in {met[0].id}.",
                    f'It counts. If it is a slip, write "cancel {match.id}".',
                )

    def _ignored_by_fide(self) -> Iterator[Fault]:
        if self.setup.competition.keep_apart:
            yield Fault(
                (FIDE_RULES,),
                'The FIDE pairing ignores "Keep apart: clubs".',
                'Remove that line, or name those who must not meet, like "Keep apart: Ana, Cy".',
            )
        if self.setup.is_by_lot:
            yield Fault(
                (FIDE_RULES,),
                'The FIDE pairing draws no lots, so with "Seeding: random" it takes the players as listed.',
                'Write "Seeding: rating" or "Seeding: listed" instead.',
            )
        unrated = [each.name for each in self.seeds if each.rating is None]
        if unrated and "average rating" in self.settings[SWISS_TIEBREAKS]:
            yield Fault(
                (SWISS_TIEBREAKS,),
                f'The FIDE rules drop "average rating", because there is no rating for {in_words(unrated)}.',
                "Give everyone a rating, or take that tie-break out.",
            )
