"""What every format provides. Shared code knows a phase only through this."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import ClassVar

from drawsheet.formats.terms import Distance, Fault, Record, Setup, Status
from drawsheet.model.entries import AboutPhase, Add, DrawLine, Ruling, Which
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.outcome import Ending, Outcome
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.sides import Player
from drawsheet.model.text import in_words
from drawsheet.model.values import Seeding, When
from drawsheet.ranking.levels import Cut, Entrant, Level, Standings, cut_at, levels_by, ruled


class Phase(ABC):
    """One stage of a competition.

    Until it opens it is thrown away and made anew whenever the players, the settings or the phase before change. A
    method that refuses raises Refusal before it has changed anything.
    """

    uses: ClassVar[frozenset[str]] = frozenset({"length", "best_of", "qualify"})
    fixed: ClassVar[frozenset[str]] = frozenset()
    """The settings that cannot change once it has opened."""
    draw_line: ClassVar[type[DrawLine] | None] = None
    allows_draws: ClassVar[bool] = False
    has_skeleton: ClassVar[bool] = False
    """It can be shown before its players are known."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.settings, self.is_last = setup.settings, setup.is_last
        self.seeds = setup.entry.players
        self.seed_of = {each.player: seed for seed, each in enumerate(setup.entry.through, 1) if each.player}
        self.by_lot = setup.number == 1 and setup.competition.seeding is Seeding.RANDOM
        self.is_awaited = not setup.entry.is_settled
        self.needs_draw = bool(self.draw_line) and (self.by_lot or setup.competition.keep_apart)
        """No fixed rule makes its draw, and none is written yet."""
        self.opened_at: Line | None = None
        self.rulings: list[tuple[Player, ...]] = []

    @classmethod
    def fields_used(cls, settings: PhaseSettings, is_last: bool) -> frozenset[str]:
        """The settings that make a difference here."""
        return cls.uses - ({"qualify", "extra_qualifiers"} if is_last else set())

    @classmethod
    def has_consolation_table(cls, settings: PhaseSettings) -> bool:
        return False

    # Matches

    @classmethod
    @abstractmethod
    def most_matches(cls, players: int, settings: PhaseSettings) -> int:
        """For the limit on a file's matches, without making them."""

    @property
    @abstractmethod
    def matches(self) -> Sequence[Match]:
        """In number order."""

    @abstractmethod
    def matches_of(self, player: Player) -> Sequence[Match]:
        """In the order of play."""

    @property
    @abstractmethod
    def is_played_out(self) -> bool: ...

    @property
    def next_number(self) -> int | None:
        """Of the next phase's first match, if that is known yet."""
        return self.setup.first_match + len(self.matches)

    def match(self, number: int) -> Match | None:
        index, matches = number - self.setup.first_match, self.matches
        return matches[index] if 0 <= index < len(matches) else None

    def pool_of(self, player: Player) -> str:
        return ""

    def is_seated(self, player: Player) -> bool:
        return bool(self.matches_of(player))

    @abstractmethod
    def round_name(self, match: Match) -> str: ...

    def distance(self, match: Match) -> Distance:
        return self._distance(0)

    def _distance(self, rounds_to_go: int) -> Distance:
        lists = (self.settings.length, self.settings.best_of)
        return Distance(*(values[min(rounds_to_go, len(values) - 1)] if values else None for values in lists))

    def winner_goes_to(self, match: Match) -> tuple[Match, int] | None:
        """The match and the side, where the draw fixes them."""
        return None

    def follows(self, match: Match) -> Iterable[Match]:
        """The matches that this one's result may have made ready."""
        return ()

    def is_upset(self, match: Match) -> bool:
        return False

    # The draw, and settings

    @property
    def awaits_line_up(self) -> bool:
        """Though open, it would take another run of draw lines."""
        return False

    @property
    def to_draw(self) -> int:
        """How many players a whole draw holds."""
        return len(self.seeds)

    def check_draw_line(self, entry: DrawLine, earlier: Sequence[DrawLine]) -> None:  # noqa: B027
        """Refuse a line that cannot follow the earlier ones."""

    def draw(self, entries: Sequence[DrawLine]) -> None:
        """Take a run of draw lines as the whole draw."""
        raise NotImplementedError

    def is_refixed(self, settings: PhaseSettings) -> bool:
        """These settings would make another draw."""
        return any(getattr(settings, name) != getattr(self.settings, name) for name in self.fixed)

    def check_settings(self, settings: PhaseSettings) -> None:  # noqa: B027
        """Refuse settings that would undo what has been played."""

    def change_settings(self, settings: PhaseSettings, is_last: bool) -> None:
        self.settings, self.is_last = settings, is_last

    def faults(self) -> Iterator[Fault]:
        if not self.is_last and not self.settings.qualify:
            yield Fault(
                ("format",), f"Nothing says who goes on from the {self.setup.format}.", 'Add a line like "Qualify: 4".'
            )

    # Entries

    def pairing(self, which: Which, by_result: bool) -> Match | None:
        """A new match, not yet part of the phase. None in formats whose matches all come from the draw."""
        return None

    def add(self, match: Match, line: Line) -> None:
        """Make a match from `pairing` part of the phase."""
        raise NotImplementedError

    def accept(self, match: Match, which: Which, outcome: Outcome) -> Outcome:
        """Check an outcome as typed, and turn it to the order of the match's seats."""
        if outcome.finishes:
            raise Refusal(f"{match.id} ({match.pairing}) is not a heat.", "Write its result like: Ana 3-1 Bo")
        outcome = outcome if self.allows_draws else outcome.decided()
        if outcome.is_draw and not self.allows_draws:
            raise Refusal(
                f"The score is level, and {match.id} ({match.pairing}) needs a winner.",
                'Give the score that decided it, or add how it was decided, like "1-1, penalties 4-2".',
                str(outcome.sets[0]) if outcome.sets else "",
            )
        return outcome.flipped() if which.players and which.players[0] is not match.seats[0] else outcome

    @abstractmethod
    def record(self, match: Match, outcome: Outcome | None, line: Line) -> None:
        """Give a match its outcome, replace it, or with None cancel it."""

    def can_cancel_unplayed(self) -> bool:
        return False

    def keep(self, match: Match) -> None:
        """Accept that a correction moved nobody."""
        raise NotImplementedError

    def is_held(self, match: Match) -> bool:
        """A correction of it is waiting for `cancel` or `keep`."""
        return False

    def resting_on(self, match: Match) -> list[Match]:
        """The begun matches that stand in the way of changing this one's winner, in an order to cancel them."""
        return []

    def apply(self, entry: AboutPhase, line: Line) -> None:
        if not isinstance(entry, Ruling):
            word = type(entry).__name__.lower()
            raise Refusal(f'"{word}" has no meaning in this {self.setup.format} phase.', "Remove the line.")
        if self.is_played_out and not any(len({*level} & {*entry.players}) > 1 for level in self._ties(entry.players)):
            raise Refusal(
                f"{in_words(player.name for player in entry.players)} are not level, so there is nothing to rule on.",
                "A ruling only orders players whom scores and tie-breaks leave level.",
            )
        self._rule(entry.players)

    def restates(self, entry: AboutPhase) -> bool:
        """The entry only writes down what has happened here by itself."""
        return False

    def _rule(self, players: tuple[Player, ...]) -> None:
        self.rulings.append(players)

    def _ties(self, players: Sequence[Player]) -> list[Level]:
        """The levels as they would be without rulings: at least those that these players are in."""
        rulings, self.rulings = self.rulings, []
        try:
            return self._levels()
        finally:
            self.rulings = rulings

    # Comings and goings

    @abstractmethod
    def admit(self, entry: Add, line: Line) -> bool:
        """Give a latecomer a place. False if there is none."""

    def _enrol(self, player: Player) -> None:
        self.seeds.append(player)
        self.seed_of[player] = max(self.seed_of.values(), default=0) + 1

    def _check_no_choice(self, entry: Add, but: str = "") -> None:
        for key, value in (("against", entry.against), ("pool", entry.pool)):
            if value and key != but:
                raise Refusal(f'"{key}=" has no meaning in {self.setup.format}.', "Leave it out.", key)

    def strike(self, player: Player, line: Line) -> None:
        """Take out someone who has not played."""
        self.seeds.remove(player)
        del self.seed_of[player]

    @abstractmethod
    def exchange(self, first: Player, second: Player) -> None:
        """Swap the seats of two who have not played."""

    def set_withdrawn(self, player: Player, is_withdrawn: bool) -> None:  # noqa: B027
        """Their matches are given away by the competition; this is for whatever else changes."""

    def attendance_changed(self) -> None:  # noqa: B027
        """Someone has become absent."""

    def left_short_by(self, player: Player) -> Iterable[Match]:
        """The matches in which this player's withdrawal may make a walkover due."""
        return self.matches_of(player)

    def walkover(self, match: Match) -> Outcome | None:
        """For an open match with a withdrawn player in it. None if it must still be played."""
        staying = [side for side, each in enumerate(match.players) if each not in self.setup.attendance.withdrawn]
        return Outcome(staying[0], ending=Ending.WALKOVER) if staying else Outcome(None, ending=Ending.BOTH_ABSENT)

    # Forecasts

    def pairable(self) -> list[list[Player]]:
        """Groups of free players, any two of which could be paired."""
        return []

    def imagined(self, match: Match, order: Sequence[Player]) -> Outcome:
        """An outcome with the players in this order."""
        return Outcome(match.seats.index(order[0]))

    # Standing

    def is_absent(self, player: Player, now: When | None = None) -> bool:
        attendance = self.setup.attendance
        if isinstance(until := attendance.absent.get(player), int):
            return attendance.absent_in[player] == self.setup.number and not self._has_reached(until)
        return attendance.is_away(player, now)

    def _has_reached(self, round_: int) -> bool:
        """Nothing of an earlier round is left to play, except by those who are absent."""
        if self.needs_draw:
            return round_ <= 1
        absent = self.setup.attendance.absent.keys()
        return not any(
            each.round < round_ and each.is_playable and absent.isdisjoint(each.players) for each in self.matches
        )

    @abstractmethod
    def places(self) -> dict[Player, int]:
        """Of all its seeds, within this phase."""

    def _levels(self) -> list[Level]:
        places = self.places()
        return ruled(levels_by(self.seeds, lambda player: -places[player]), self.rulings)

    def statuses(self) -> dict[Player, Status]:
        """Leaving aside the next phase."""
        idle = Status.ELIMINATED if self.is_played_out else Status.WAITING
        is_ready = {player for match in self.matches if match.is_playable for player in match.players}
        return {player: Status.READY if player in is_ready else idle for player in self.seeds}

    def records(self) -> dict[Player, Record]:
        records = {}
        for player in self.seeds:
            won = drawn = lost = 0
            for match in self.matches_of(player):
                if not (outcome := match.outcome):
                    continue
                if outcome.winner is not None and match.seats[outcome.winner] is player:
                    won += 1
                elif outcome.is_draw:
                    drawn += 1
                else:
                    lost += 1
            records[player] = Record(won, drawn, lost)
        return records

    @property
    def qualifiers(self) -> int:
        """How many go on, in formats that take them from one table."""
        wanted = self.settings.qualify
        return 0 if self.is_last or not wanted else min(wanted.players or len(self.seeds), len(self.seeds))

    @property
    def gone(self) -> Container[Player]:
        """Those who lose a tie at the cut."""
        return () if self.settings.old_ranking else self.setup.attendance.withdrawn

    def cut(self) -> Cut | None:
        """None while nothing says how many go on."""
        if not self.qualifiers:
            return None
        if self.is_played_out:
            return cut_at(self._levels(), self.qualifiers, self.gone)
        return Cut([Entrant(None, Phrase("seed {number}", number=seed)) for seed in range(1, self.qualifiers + 1)])

    @property
    def going_through(self) -> int:
        """How many are expected to reach the next phase."""
        cut = self.cut()
        return len(cut.through) if cut else self.qualifiers

    def undecided(self) -> Sequence[Level]:
        cut = self.cut()
        return cut.undecided if cut else ()

    def standings(self) -> list[Standings]:
        return []

    @property
    def is_on_last_round(self) -> bool:
        """Whoever gets through now goes to the next phase."""
        return True

    @abstractmethod
    def shape_in_words(self) -> str:
        """What follows "12 players" when the organiser is told what they make."""

    @property
    def can_pair(self) -> bool:
        """Players are waiting to be paired."""
        return False

    def waiting_for(self, player: Player) -> str:
        """What a player without a match is waiting for."""
        return Phrase("the draw") if self.needs_draw else Phrase("the other results")

    def warnings(self) -> Iterator[Problem]:
        """Those whose cause still stands."""
        return iter(())
