"""Each match behind the players' stories is sent once, as a short row, so that a long league stays small."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Phase
from drawsheet.formats.views import HeatsView, RoundView, View
from drawsheet.model.match import BYE, Empty, Match, State
from drawsheet.model.outcome import Duel, Ending, Outcome
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player
from drawsheet.pages import words
from drawsheet.pages.cards import result_of, round_of, side_of_duel
from drawsheet.pages.plans import Fixture, day_played, in_order_of_play, seat_names
from drawsheet.reports.language import _, ordinal, remembered, said
from drawsheet.reports.words import called, finish_in_words

_VERDICTS = {"won": Phrase("Won"), "lost": Phrase("Lost"), "": Phrase("Drew")}


class Verdict(NamedTuple):
    """A verdict says how a match went for one seat."""

    look: str
    words: str = ""
    sets: str = ""


class Step(NamedTuple):
    """A step is a match that a player has not reached yet."""

    round: str
    against: str
    is_name: bool
    plan: str = ""


_TO_COME, _BYE = Verdict("ahead"), Verdict("bye")


class Routes:
    """The matches refer by number to stories, which `players` gives, and to rounds, results and steps."""

    def __init__(self, players: Mapping[Player, int], word: str, with_days: bool) -> None:
        self.matches: list[list[object]] = []
        """A row is a round, a note, then each seat and its result. A seat is a story, several, or a label."""
        self.rounds: dict[str, int] = {}
        self.results: dict[Verdict, int] = {_TO_COME: 0, _BYE: 1}
        self.steps: dict[Step, int] = {}
        self.plans: dict[int, tuple[str, ...]] = {}
        """A match's index gives when and where it is played, then what each seat is called."""
        self._players, self._word, self._with_days = players, word, with_days
        self._indexes: dict[Match, int] = {}
        self._ahead: dict[Match, list[int]] = {}

    def add(self, competition: Competition, phase: Phase, views: list[View]) -> None:
        resting = {view.matches[0]: view.resting for view in views if isinstance(view, RoundView) and view.matches}
        places = {heat: own for view in views if isinstance(view, HeatsView) for heat, own in view.heats.items()}
        rounds: dict[object, int] = {}
        declared = FORMATS[phase.setup.format]
        is_social = declared.partners_change
        has_plans = competition.plans or is_social or phase.side_names or declared.is_self_arranged
        now = min((match.round for match in phase.matches if match.is_to_come), default=0) if is_social else 0
        for match in in_order_of_play(competition, phase.matches):
            if not match.sides or (phase.is_bracket and _is_last_bye(phase, match)):
                continue
            # Naming a round is slow for a long league. Only a bracket has several names for one round.
            if (key := phase.round_name(match) if phase.is_bracket else (match.branch, match.round)) not in rounds:
                rounds[key] = self.rounds.setdefault(round_of(competition, match), len(self.rounds))
            for player in resting.get(match, ()):
                rest = self.number_of(_TO_COME if 0 < now < match.round else _BYE)
                label = _("Sitting out") if is_social else _("Bye")
                self.matches.append([rounds[key], "", self._players[player], rest, label, 0])
            if has_plans and any(
                plan := (words.dotted(*self.plan_of(competition, match)), *seat_names(competition, match))
            ):
                self.plans[len(self.matches)] = plan
            note, results = self._outcome(match, places.get(match, {}))
            row: list[object] = [rounds[key], note]
            for side, result in enumerate(results):
                row += self._seat(match, side), result
            self._indexes[match] = len(self.matches)
            self.matches.append(row)

    def plan_of(self, competition: Competition, match: Match, table: int | None = None) -> tuple[str, ...]:
        """Say when and where a match is played. `table` is given for one that is called to another than planned."""
        if day := day_played(competition, match):
            return (day,)
        if not (planned := competition.planned(match)):
            return (words.where(match),) if match.is_to_come else ()
        fixture = Fixture(competition, match, planned._replace(table=table or planned.table))
        return fixture.when(self._with_days), *fixture.where(self._word)

    def index_of(self, match: Match) -> int | None:
        return self._indexes.get(match)

    def indexes_of(self, matches: Iterable[Match]) -> list[int]:
        return [self._indexes[each] for each in matches if each in self._indexes]

    def if_they_win(self, competition: Competition, match: Match) -> list[int]:
        if match not in self._ahead:
            self._ahead[match] = []
            if seat := competition.phase_of(match).winner_goes_to(match):
                step = [self._step(competition, *seat)] if seat[0].is_to_come else []
                self._ahead[match] = step + self.if_they_win(competition, seat[0])
        return self._ahead[match]

    def _step(self, competition: Competition, match: Match, side: int) -> int:
        if len(match.seats) != 2:
            against = called(match), False
        elif isinstance(other := match.seats[1 - side], Empty):
            against = words.seat(match, 1 - side), False
        else:
            against = other.name, True
        step = Step(round_of(competition, match), *against, words.dotted(*self.plan_of(competition, match)))
        return self.steps.setdefault(step, len(self.steps))

    def _seat(self, match: Match, side: int) -> object:
        seat = match.seats[side]
        if isinstance(seat, Empty):
            return words.seat(match, side)
        # Whoever was struck off after the draw has a name and no story.
        numbers = [self._players.get(player, player.name) for player in seat.players]
        return numbers if numbers[1:] else numbers[0]

    def _outcome(self, match: Match, places: Mapping[Player, int]) -> tuple[str, list[int]]:
        """Give a note, which is the name of a heat, and the number of each seat's result."""
        outcome, heat = match.outcome, called(match) if len(match.seats) > 2 else ""
        if not outcome and match.lanes:
            return heat, [self.number_of(_TO_COME._replace(words=words.lane(each))) for each in match.lanes]
        if not outcome and match.card:
            scores = [result_of(match, side)[0] for side in (0, 1)]
            return "", [self.number_of(_TO_COME._replace(words="–".join(each))) for each in (scores, scores[::-1])]
        if not outcome:
            return heat, [self.number_of(_BYE if match.state is State.BYE else _TO_COME)] * len(match.seats)
        if match.is_two_sided and outcome.duel:
            return "", [*map(self.number_of, verdicts(outcome.duel))]
        # The view's places follow a ruling.
        ruled = [places.get(each.players[0], outcome.place(side)) for side, each in enumerate(match.sides)]
        return heat, [self.number_of(_finish(outcome, side, place)) for side, place in enumerate(ruled)]

    def number_of(self, result: Verdict) -> int:
        return self.results.setdefault(result, len(self.results))


def _is_last_bye(phase: Phase, match: Match) -> bool:
    """A bye that leads to no real match, as where places close up, says nothing to its player."""
    if match.state is not State.BYE:
        return False
    return not any(each.number > match.number and BYE not in each.seats for each in phase.matches_of(match.players[0]))


def _finish(outcome: Outcome, side: int, place: int) -> Verdict:
    written = finish_in_words(outcome.written(side))
    if not outcome.has_finished(side):
        return Verdict("drawn", written)
    return Verdict("won" if place == 1 else "drawn", words.dotted(ordinal(place), written))


@remembered
def verdicts(duel: Duel) -> tuple[Verdict, Verdict]:
    """Say how a match or a rubber went for each of its two seats."""
    return _for_first_seat(duel), _for_first_seat(duel.flipped())


def _for_first_seat(duel: Duel) -> Verdict:
    (score, mark, standing), (other, other_mark, _standing) = side_of_duel(duel, 0), side_of_duel(duel, 1)
    verdict, sets = said(_VERDICTS[standing]), " ".join(map(str, duel.sets)) if duel.sets[1:] else ""
    if duel.ending is not Ending.PLAYED:
        # The score of a retirement may favour the loser.
        return Verdict(standing, words.dotted(verdict, mark or other_mark), sets)
    return Verdict(standing or "drawn", f"{verdict} {score}–{other}" if duel.total else verdict, sets)
