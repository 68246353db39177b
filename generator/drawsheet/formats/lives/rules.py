"""A lives phase counts everyone's lives, and ends when few enough players or lives are left."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import combinations, islice

from drawsheet.formats.lives.settings import ENDING_LENGTH, LIVES_EACH, PAIRING, SWITCH
from drawsheet.formats.paired import Paired
from drawsheet.formats.seats import in_groups
from drawsheet.formats.terms import Distance, Fault, Setup
from drawsheet.model.entries import AboutPhase, Absent, Add, Adjust, Bye, Reinstate, Which, Withdraw
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.outcome import Number, Outcome
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player, Side
from drawsheet.ranking.cut import Cut, Entrant
from drawsheet.ranking.levels import levels_by, places_of, ruled
from drawsheet.ranking.standings import Row, Standings

_PAIRS_TRIED = 200


class Lives(Paired):
    shows_seeds = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._lives = dict.fromkeys(self.seeds, self.settings[LIVES_EACH])
        self._count_lives()
        self.batch: Line | None = None
        """This line made the first pairing of the latest timed batch."""
        self._field_when_paired: dict[Match, int] = {}
        self._losses: dict[Match | Player, None] = {}
        """These results, withdrawals and adjustments are in the order in which they happened."""

    @property
    def by_rounds(self) -> bool:
        return self.settings[PAIRING].by_rounds

    def is_fresh(self, first: Player, second: Player) -> bool:
        """Say whether two players have not met, and are allowed to."""
        return not self.meetings(first, second) and second not in self.kept_from(first)

    def lives(self, player: Player) -> int:
        return max(self._lives.get(player, 0), 0)

    def is_in(self, player: Player) -> bool:
        return self.lives(player) > 0 and super().is_in(player)

    def _count_lives(self) -> None:
        lives = [self.lives(player) for player in self.seeds if self.is_in(player)]
        self.lives_left, self.survivors = sum(lives), len(lives)

    def admit(self, entry: Add, line: Line) -> Add | None:
        placed = super().admit(entry, line)
        self._lives[entry.player] = self.settings[LIVES_EACH]
        self._count_lives()
        return placed

    def attend(self, entry: Withdraw | Reinstate | Absent) -> Iterable[Match]:
        player = entry.player
        if not isinstance(entry, Absent):
            self._note_loss(player)
        if isinstance(entry, Withdraw) and self.is_in(player):
            self.lives_left, self.survivors = self.lives_left - self.lives(player), self.survivors - 1
        return super().attend(entry)

    def _recount(self) -> None:
        self._count_lives()
        super()._recount()

    def any_pairs(self) -> list[tuple[Side, ...]]:
        groups = levels_by(self.free, self.lives)
        is_by_lives = not self.by_rounds and (self.running or any(group[1:] for group in groups))
        return [pair for group in groups for pair in in_groups(group)] if is_by_lives else super().any_pairs()

    def held_until(self, now: datetime) -> datetime | None:
        minutes, batch = self.settings[PAIRING].minutes, self.batch
        if not (minutes and batch and batch.time is not None) or self.is_played_out:
            return None
        began = batch.moment or datetime.combine(now.date(), batch.time)
        due = began + timedelta(minutes=minutes)
        return due if began <= now < due else None

    def _note_loss(self, player: Player) -> None:
        if self.is_in(player):
            self._losses.pop(player, None)
            self._losses[player] = None

    def _has_reached(self, round_: int) -> bool:
        """Without rounds, a match's round is one more than its players have had. Nobody waits for one in vain."""
        absent = self.setup.attendance.absent
        if not self.running and self.survivors - sum(map(self.is_in, absent)) < 2:
            return True
        if self.by_rounds:
            return super()._has_reached(round_)
        return 1 + max((each.round for each in self._losses if isinstance(each, Match)), default=0) >= round_

    @property
    def switch(self) -> int | None:
        return self.settings[SWITCH] if not self.setup.is_last and self.settings[LIVES_EACH] == 2 else None

    @property
    def is_played_out(self) -> bool:
        has_enough = self.lives_left <= self.switch if self.switch else self.survivors <= self._qualifiers
        return not self.running and (has_enough or self.survivors <= 1)

    def has_room_for(self, matches: list[tuple[Player, ...]]) -> bool:
        """Say whether these could be played beside the running matches without passing the end of the phase."""
        if self.switch:
            return self.lives_left - len(self.running) // 2 - len(matches) >= self.switch
        if not self._qualifiers:
            return True
        playing = [*(match.players for match in set(self.running.values())), *matches]
        return self.survivors - sum(min(map(self.lives, pair)) == 1 for pair in playing) >= self._qualifiers

    def _has_a_fresh_pair(self, free: list[Player]) -> bool:
        pairs = (pair for group in levels_by(free, self.lives) for pair in combinations(group, 2))
        return any(self.is_fresh(*pair) and self.has_room_for([pair]) for pair in islice(pairs, _PAIRS_TRIED))

    def round_name(self, match: Match) -> str:
        return super().round_name(match) if self.by_rounds else Phrase("Lives")

    def distance(self, match: Match) -> Distance:
        usual, ending = super().distance(match), self.settings[ENDING_LENGTH]
        is_ending = ending and self._field_when_paired.get(match, self.survivors) <= ending.players
        return usual._replace(length=ending.length) if ending and is_ending else usual

    def faults(self) -> Iterator[Fault]:
        wanted, lives = self.settings[SWITCH], 2 * len(self.seeds)
        if wanted and not self.setup.is_last and not self.switch:
            yield Fault((SWITCH, LIVES_EACH), "A switch needs two lives.", 'Write "Lives: 2", or use "Qualify".', True)
        elif self.switch and lives <= self.switch:
            cause = f"The switch at {self.switch} skips the lives phase: the players have {lives} lives."
            yield Fault((SWITCH,), cause, "Choose a smaller Switch.")
        elif wanted and self.setup.is_last and self.setup.number == len(self.setup.competition.format):
            yield Fault((SWITCH,), "There is no phase to switch to.", 'Write "Format: lives then knockout".')
        elif not self.switch:
            yield from super().faults()
        for player, match in self.running.items():
            if match.paired and not self.lives(player):
                cause = f"{player.name} has no lives left, but is paired in {match.id}."
                yield Fault(match.paired, cause, f'Write "cancel {match.id}".')

    def pairing(self, which: Which, by_result: bool) -> Match:
        match = super().pairing(which, by_result)
        if not self.has_room_for([match.players]):
            end = f"the switch at {self.switch} lives" if self.switch else f"the {self._qualifiers} who qualify"
            raise Refusal(f"{match.pairing} would overshoot {end}.", "Finish the running matches first.")
        return match

    def add(self, match: Match, line: Line) -> None:
        super().add(match, line)
        self._field_when_paired[match] = self.survivors
        began, minutes = self.batch and self.batch.moment, self.settings[PAIRING].minutes
        if minutes and line.time is not None:
            is_same = began and line.moment and timedelta(0) <= line.moment - began < timedelta(minutes=minutes)
            self.batch = self.batch if is_same else line

    def record(self, match: Match, outcome: Outcome | None, line: Line) -> Iterable[Match]:
        is_change = bool(match.outcome)
        for side, player in enumerate(match.players):
            lost_before, lost_now = (bool(each and each.winner != side) for each in (match.outcome, outcome))
            self._change_lives(player, lost_before - lost_now)
        if outcome:
            self._losses[match] = None
        else:
            self._losses.pop(match, None)
        if is_change:
            self._begin_round(self.round)
        return super().record(match, outcome, line)

    def _change_lives(self, player: Player, step: int) -> None:
        before = self.lives(player) * self.is_in(player)
        self._lives[player] += step
        self.lives_left += self.lives(player) * self.is_in(player) - before
        self.survivors += self.is_in(player) - (before > 0)

    def apply(self, entry: AboutPhase, line: Line) -> None:
        if isinstance(entry, Bye) and entry.points is not None:
            raise Refusal("In lives, a bye costs and earns nothing.", "Leave out the points.")
        if not isinstance(entry, Adjust):
            super().apply(entry, line)
        elif isinstance(entry.amount, int):
            self._note_loss(entry.player)
            self._change_lives(entry.player, entry.amount)
            self._begin_round(self.round)
            self._close_rounds()
        else:
            raise Refusal("Lives are whole numbers.", "Write it like: adjust Ana, -1")

    def _places(self) -> dict[Player, int]:
        records = self._records()
        last = self._last_out() if self.survivors <= 1 else {}

        def merit(player: Player) -> tuple[int, int, int]:
            return self.lives(player) * self.is_in(player), last.get(player, 0), records[player].won

        return places_of(ruled(levels_by(self.seeds, merit), self._rulings))

    def _last_out(self) -> dict[Player, int]:
        """Give 1 to whoever the latest loss or withdrawal put out, and 2 to whoever beat them."""
        for loss in reversed(self._losses):
            involved = (
                {each: 1 + (each is loss.winner) for each in loss.players} if isinstance(loss, Match) else {loss: 1}
            )
            if any(rank == 1 and not self.is_in(each) for each, rank in involved.items()):
                return involved
        return {}

    def standings(self) -> list[Standings]:
        records = self._records()
        rows = []
        for player, place in self._places().items():
            won, _, lost = records[player]
            figures: dict[str, Number] = {"played": won + lost, "won": won, "lost": lost, "lives": self.lives(player)}
            rows.append(Row(player, place, figures))
        return [Standings("main", Phrase("Lives"), rows)]

    def cut(self) -> Cut | None:
        if self.setup.is_last or not (self.switch or self._qualifiers):
            return None
        if not self.is_played_out:
            return Cut([Entrant(None)] * min(self.switch or self._qualifiers, len(self.seeds)))
        through = [Entrant(player) for player in self._places() if self.is_in(player)]
        out = frozenset(player for player in self.seeds if not self.is_in(player))
        return Cut(through, out=out, room=self.lives_left if self.switch else 0, planned=self._qualifiers)
