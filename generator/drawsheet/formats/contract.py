"""A format's rules are a `Phase`. They start from `Drawn`, `Paired` or `OpenEnded`, which supply most of it."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import ClassVar, TypeVar

from drawsheet.formats import finishes
from drawsheet.formats.options import BEST_OF, BETTER, LENGTH, QUALIFY, SIDES, TIMER
from drawsheet.formats.questions import Questions
from drawsheet.formats.terms import ANY_DISTANCE, Distance, Fault, Progress, Record, Setup, Status
from drawsheet.model.entries import AboutPhase, Absent, Add, Adjust, DrawLine, Reinstate, Ruling, Which, Withdraw
from drawsheet.model.line import Line
from drawsheet.model.match import Match, State
from drawsheet.model.outcome import Duel, Ending, Finishes, Outcome
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Pointless, Reason, Refusal
from drawsheet.model.settings import Option, PhaseSettings
from drawsheet.model.sides import Player
from drawsheet.model.text import in_words
from drawsheet.model.values import When
from drawsheet.ranking.cut import Cut, Entrant, cut_at
from drawsheet.ranking.levels import Level, levels_by, ruled
from drawsheet.ranking.standings import Standings

T = TypeVar("T")


class Phase(Questions, ABC):
    """A phase is one stage of a competition, played by the rules of one format.

    Until it opens it is thrown away and made anew whenever the players, the settings or the phase before change. A
    method that refuses raises Refusal before it has changed anything.
    """

    _allows_draws: ClassVar[bool] = False

    def __init__(self, setup: Setup) -> None:
        self.setup, self.settings = setup, setup.settings
        self.seeds = {each.player: seed for seed, each in enumerate(setup.entry.through, 1) if each.player}
        self._rulings: list[tuple[Player, ...]] = []
        self.held: dict[Match, Line] = {}
        """These corrections came too late to move anyone in a later match, and wait for "cancel" or "keep"."""

    # Matches

    @property
    @abstractmethod
    def matches(self) -> Sequence[Match]:
        """List the matches in number order."""

    @abstractmethod
    def matches_of(self, player: Player) -> Sequence[Match]:
        """List a player's matches in the order of play."""

    def counted_for(self, player: Player) -> Sequence[Match]:
        """List the matches behind a player's row of the table: those carried over, and then their own."""
        return [*self.carried_of(player), *self.matches_of(player)]

    def matches_to_come(self, player: Player) -> Sequence[Match]:
        return [match for match in self.matches_of(player) if match.is_to_come]

    @property
    @abstractmethod
    def is_played_out(self) -> bool: ...

    @property
    def is_over(self) -> bool:
        """The last phase is played out, so no setting can change it any more."""
        return self.setup.is_last and self.is_played_out

    @property
    def next_number(self) -> int | None:
        """Give the number of the next phase's first match, if that is known yet."""
        return self.highest_number + 1

    @property
    def highest_number(self) -> int:
        """No match of this phase has had a higher number."""
        return self.setup.first_match + len(self.matches) - 1

    def match(self, number: int) -> Match | None:
        index, matches = number - self.setup.first_match, self.matches
        return matches[index] if 0 <= index < len(matches) else None

    def round_name(self, match: Match) -> str:
        return Phrase("Round {number}", number=match.round)

    def distance(self, match: Match) -> Distance:
        lengths, best_of = self.settings[LENGTH], self.settings[BEST_OF]
        if not (lengths or best_of):
            return ANY_DISTANCE
        # The last value of each list serves all the earlier rounds.
        index = self._rounds_from_final(match)
        length = lengths[min(index, len(lengths) - 1)].points if lengths else None
        return Distance(length, best_of[min(index, len(best_of) - 1)] if best_of else None)

    def _rounds_from_final(self, match: Match) -> int:
        """Say which value of a list of lengths the match is played to."""
        return 0

    # Settings and entries

    def _if_declared(self, option: Option[T]) -> T:
        """Read a setting that works in any format which declares it, and is ignored in the rest."""
        return self.settings[option] if option in self.setup.options else option.default

    @property
    def side_names(self) -> tuple[str, str] | None:
        """The first and the second seat of a match have these names, such as White and Black."""
        return self._if_declared(SIDES)

    @property
    def timer(self) -> int | None:
        """A round may take this many minutes."""
        return self._if_declared(TIMER)

    def round_ends(self, now: datetime) -> datetime | None:
        """Give the time at which the timer runs out, or ran out, while a timed round is being played."""
        if not self.timer:
            return None
        starts = [
            line.moment or datetime.combine(now.date(), line.time)
            for match in self._timed_matches()
            if (line := match.started) and line.time is not None
        ]
        return min(starts) + timedelta(minutes=self.timer) if starts else None

    def _timed_matches(self) -> Iterable[Match]:
        """List the matches of which the first to start set the timer going."""
        return (match for match in self.matches if match.state is State.PLAYING)

    def change_settings(self, settings: PhaseSettings, is_last: bool) -> None:
        """Take new settings, or refuse those that would undo what has been played."""
        self.settings, self.setup = settings, self.setup._replace(is_last=is_last)

    def faults(self) -> Iterator[Fault]:
        if not self.setup.is_last and not self.settings[QUALIFY]:
            cause = f"Nothing says who goes on from the {self.setup.format}."
            yield Fault((), cause, 'Add a line like "Qualify: 4".', is_error=True)
        for match, line in self.held.items():
            later = [each.id for each in self.resting_on(match)]
            cancels = ", then ".join(f'"cancel {each}"' for each in later)
            yield Fault(
                line,
                f"The correction of {match.id} moved nobody, because {in_words(later[::-1], most=99)} "
                f"{'has' if len(later) == 1 else 'have'} been played since.",
                f'Write {cancels} to move the players, or "keep {match.id}" to leave them.',
            )

    def keep(self, match: Match) -> None:
        """Leave the players where they are, in spite of a correction that is held."""
        del self.held[match]

    def accept(self, match: Match, which: Which, outcome: Outcome) -> Outcome:
        """Check an outcome as typed, and turn it to the order of the match's seats."""
        if not match.is_two_sided:
            return finishes.accepted(match, which, outcome, self._if_declared(BETTER), self.setup.attendance.withdrawn)
        if isinstance(outcome, Finishes):
            raise Refusal(f"{match.id} ({match.pairing}) is not a heat.", "Write its result like: Ana 3-1 Bo")
        if outcome.winner is None and not self._allows_draws and (outcome := outcome.decided()).is_draw:
            raise Refusal(
                f"The score is level, and {match.id} ({match.pairing}) needs a winner.",
                'Give the score that decided it, or add how it was decided, like "1-1, penalties 4-2".',
                str(outcome.sets[0]) if outcome.sets else "",
            )
        is_turned = which.sides and match.seats[0] != which.sides[0] and match.seat_named(which.sides[0]) != 0
        return outcome.flipped() if is_turned else outcome

    @abstractmethod
    def record(self, match: Match, outcome: Outcome | None, line: Line) -> Iterable[Match]:
        """Give a match its outcome, replace it, or with None cancel it. Give the matches that this may make ready."""

    def draw(self, entries: Sequence[DrawLine]) -> None:
        """Take a run of draw lines as the whole draw."""
        raise Refusal(f"The {self.setup.format} has no draw.", "Remove the line.")

    def pairing(self, which: Which, by_result: bool) -> Match:
        """Make a new match for these sides, without yet making it part of the phase."""
        raise Refusal("Here the draw decides who meets.", "Remove the line.")

    def postpone(self, match: Match) -> None:
        """Let play go on without a match, where it would otherwise hold up a round."""
        return

    def apply(self, entry: AboutPhase, line: Line) -> None:
        if not isinstance(entry, Ruling):
            cause = f'"{type(entry).__name__.lower()}" has no meaning in this {self.setup.format} phase.'
            if isinstance(entry, Adjust):
                raise Refusal(cause, 'For a penalty or a bonus, change a result with "correct" and its match number.')
            raise Refusal(cause, "Remove the line.", kind=Reason.DOES_NOT_APPLY)
        if self.is_played_out and not any(len({*level} & {*entry.players}) > 1 for level in self._ties(entry.players)):
            raise Pointless(
                f"{in_words(player.name for player in entry.players)} are not level, so there is nothing to rule on.",
                "A ruling only orders players whom scores and tie-breaks leave level.",
            )
        self._rule(entry.players)

    def _rule(self, players: tuple[Player, ...]) -> None:
        self._rulings.append(players)

    def _ties(self, players: Sequence[Player]) -> Iterable[Level]:
        """Give the levels as they would be without rulings: at least those that these players are in."""
        rulings, self._rulings = self._rulings, []
        try:
            return self._levels()
        finally:
            self._rulings = rulings

    # Comings and goings

    @abstractmethod
    def admit(self, entry: Add, line: Line) -> Add | None:
        """Give a latecomer a place if there is one, and return the entry with that place in it."""

    def _enrol(self, player: Player) -> None:
        self.seeds[player] = max(self.seeds.values(), default=0) + 1

    def _check_no_choice(self, entry: Add, but: str = "") -> None:
        for key, value in (("against", entry.against), ("pool", entry.pool)):
            if value and key != but:
                raise Refusal(f'"{key}=" has no meaning in {self.setup.format}.', "Leave it out.", key)

    def strike(self, player: Player, line: Line) -> None:
        """Take out someone who has not played."""
        del self.seeds[player]

    @abstractmethod
    def exchange(self, first: Player, second: Player) -> None:
        """Swap the seats of two who have not played. One of them may have no seat."""

    @property
    def to_draw(self) -> int:
        """A whole draw holds this many players."""
        return len(self.seeds)

    def is_seated(self, player: Player) -> bool:
        return player in self.seeds

    def has_played(self, player: Player) -> bool:
        """Say whether a match of theirs has begun since a ranking last seated them."""
        return any(match.has_begun for match in self.matches_of(player))

    def ranked_for(self, match: Match) -> Container[Player] | None:
        """Give those among whom an earlier round of this phase chose the match's players, or None if none did."""
        return None

    def stand_in(self, newcomer: Player, holder: Player, line: Line) -> None:
        """Give the holder's seat to the newcomer, and the holder's seed too if the newcomer has none."""
        if newcomer not in self.seeds:
            self.seeds = {newcomer if each is holder else each: seed for each, seed in self.seeds.items()}
        self.exchange(newcomer, holder)

    def play_on_despite_tie(self, favoured: Sequence[Player]) -> list[Player]:
        """Seat a round of this phase that waits for a ruling, and list the level players who are left out."""
        return []

    def attend(self, entry: Withdraw | Reinstate | Absent) -> Iterable[Match]:
        """Note that someone has gone or come back, and give the matches in which a walkover may be due."""
        return self.matches_of(entry.player)

    def walkover(self, match: Match) -> Outcome | None:
        """Give the outcome of a playable match with a withdrawn player in it, or None if it must still be played."""
        gone = self.setup.attendance.withdrawn.keys()
        staying = [index for index, side in enumerate(match.sides) if gone.isdisjoint(side.players)]
        if not match.is_two_sided:
            return None if staying[1:] else finishes.walkover(match, match.sides[staying[0]] if staying else None)
        return Duel(staying[0], ending=Ending.WALKOVER) if staying else Duel(None, ending=Ending.BOTH_ABSENT)

    def is_absent(self, player: Player, now: When | None = None) -> bool:
        attendance = self.setup.attendance
        if isinstance(until := attendance.absent.get(player), int):
            return attendance.absent_in[player] == self.setup.number and not self._has_reached(until)
        return attendance.is_away(player, now)

    @abstractmethod
    def _has_reached(self, round_: int) -> bool: ...

    # Where everyone stands

    def progress(self) -> Progress:
        return Progress(self._places(), self._statuses(), self._records())

    def standings(self) -> list[Standings]:
        return []

    def cut(self) -> Cut | None:
        """Say who goes on, or give None while nothing says how many do."""
        if not self._qualifiers:
            return None
        if self.is_played_out:
            return cut_at(self._levels(), self._qualifiers, self._gone)
        return Cut([Entrant(None, Phrase("seed {number}", number=seed)) for seed in range(1, self._qualifiers + 1)])

    def in_order(self) -> list[Level]:
        """List everyone from best to last, told apart as far as the rules can, for taking exactly so many of them."""
        return self._levels()

    def undecided(self) -> Sequence[Level]:
        """List the ties that hold up play until a ruling."""
        return cut.undecided if (cut := self.cut()) else ()

    @abstractmethod
    def _places(self) -> dict[Player, int]: ...

    def _levels(self) -> list[Level]:
        places = self._places()
        return ruled(levels_by(self.seeds, lambda player: -places[player]), self._rulings)

    def _statuses(self) -> dict[Player, Status]:
        idle = Status.ELIMINATED if self.is_played_out else Status.WAITING
        is_ready = {player for match in self.matches if match.is_playable for player in match.players}
        return {player: Status.READY if player in is_ready else idle for player in self.seeds}

    def _records(self) -> dict[Player, Record]:
        records = {}
        for player in self.seeds:
            shares = [each.outcome.share(each.seat_of(player)) for each in self.matches_of(player) if each.outcome]
            won, lost = shares.count(1), shares.count(0)
            records[player] = Record(won, len(shares) - won - lost, lost)
        return records

    @property
    def _qualifiers(self) -> int:
        """Count how many go on, in formats that take them from one table."""
        wanted = self.settings[QUALIFY]
        return 0 if self.setup.is_last or not wanted else min(wanted.players or len(self.seeds), len(self.seeds))

    @property
    def _gone(self) -> Container[Player]:
        """These players lose a tie at the cut."""
        return self.setup.attendance.withdrawn
