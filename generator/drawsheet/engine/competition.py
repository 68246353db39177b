"""A competition has its players, its settings and its phases."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from functools import partial
from heapq import heappop, heappush
from math import ceil

from drawsheet.engine.chain import Chain, too_late
from drawsheet.engine.stand_ins import StandIns
from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Phase
from drawsheet.formats.options import QUALIFY
from drawsheet.formats.paired import Paired
from drawsheet.formats.terms import Distance
from drawsheet.model import limits
from drawsheet.model.entries import Reinstate, Withdraw
from drawsheet.model.line import Line
from drawsheet.model.match import Match, State
from drawsheet.model.outcome import spell
from drawsheet.model.people import People
from drawsheet.model.problems import Problem, Reason, Refusal
from drawsheet.model.roster import Fit, Roster
from drawsheet.model.settings import Scope, Setting
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, is_letters
from drawsheet.model.values import Planned
from drawsheet.ranking.levels import Level, in_seed_order

# After every planned match, and before those that are postponed until further notice.
_UNPLANNED = datetime(9000, 1, 1)
_MINUTES_A_POINT, _MINUTES_A_MATCH = 8, 20
_LAID_OUT_BY = ("format", "seeding", "keep_apart", "players_from")


class Competition(Chain):
    def __init__(self, name: str, heading: Line, people: People) -> None:
        super().__init__()
        self.name = name
        self.heading = heading
        self.roster = Roster(people)
        self.listed_at: dict[Player, Line] = {}
        self.lists_teams = False
        """Its list is headed `Teams:`."""
        self.results_begin: int | None = None
        """Its `Results:`, or else its first entry, is on this line."""
        self.closed_at: Line | None = None
        self.starts_on: date | None = None
        """`Starts` was written on this day."""
        self.stand_ins: list[StandIns] = []
        self.written_draws: set[Phase] = set()
        """The first seats of these phases were given by lines of the file, and not by a ranking."""
        self.unnumbered: set[Match] = set()
        """These matches were paired by a line without a number, and so merely got the next one."""
        self.is_renumbered = False
        """A line has been put in above others, so their numbers may no longer fit."""
        self.waiting_draw: Problem | None = None
        """This error keeps a written draw from being made."""
        self.set_at: dict[str, Line] = {}
        """Each of its own settings, by field, was last set on this line."""
        self.doubts: dict[Player, tuple[str, str]] = {}
        """Each of these players was listed under this name, which looks like this other thing."""
        self.plans: dict[tuple[int, int], Planned] = {}
        """Each plan is kept under `place_of` its match."""
        self.planned_at: dict[tuple[int, int], Line] = {}
        self.other_leg: Problem | None = None
        """This warns of the first result that may have been meant for a return match."""
        self.late_figures: dict[tuple[Phase, int], tuple[Line, list[Player]]] = {}
        """A figure of each of these rounds came at this line, too late to move these players, and waits for `keep`."""
        self._forfeited_in: Phase | None = None

    @property
    def playing(self) -> Phase | None:
        """Give the latest phase whose players are known."""
        return reached[-1] if (reached := self.reached) else None

    @property
    def paired_phase(self) -> Paired | None:
        """New pairings go into this phase. There is none while the matches come from a draw."""
        phase = self.playing
        return phase if isinstance(phase, Paired) else None

    @property
    def is_of_teams(self) -> bool:
        return self.lists_teams or bool(self.settings.rubbers)

    @property
    def entrant(self) -> str:
        """People call one of its entrants this."""
        return "team" if self.is_of_teams else FORMATS[self.settings.format[0]].entrant(self.settings_of(1))

    @property
    def has_opened(self) -> bool:
        return bool(self.opened)

    @property
    def has_results(self) -> bool:
        has_figures = any(phase.scorebook and phase.scorebook.latest for phase in self.opened)
        return has_figures or any(match.outcome for match in self.matches)

    @property
    def coming_phase(self) -> Phase | None:
        """Give the phase whose players are known and whose draw is not written yet."""
        return self.playing if self.playing and self.playing not in self.opened_at else None

    @property
    def is_complete(self) -> bool:
        return self.has_opened and self._is_finished

    @property
    def needs_draw(self) -> bool:
        return bool(self.playing and self.playing.needs_draw)

    @property
    def can_pair(self) -> bool:
        return bool(self.playing and self.playing.can_pair)

    @property
    def is_due_to_close(self) -> bool:
        return self.is_complete or bool(self.playing and self.playing.is_due_to_close)

    def held_until(self, now: datetime) -> datetime | None:
        return self.playing.held_until(now) if self.playing else None

    def undecided(self) -> Sequence[Level]:
        return self.playing.undecided() if self.playing else ()

    def next_format(self, player: Player) -> str | None:
        """Name the format that a qualifier is through to, or None for the next round of the same phase."""
        if not (phase := self.playing) or self.needs_draw:
            return phase.setup.format if phase else None
        cut = phase.cut()
        return self.settings.format[phase.setup.number] if cut and player in cut.players else None

    @property
    def seeds(self) -> list[Player]:
        """List everyone in seed order. Those who were listed after the draw come last."""
        drawn = self.phases[0].seeds if self.phases else {}
        return [*drawn, *(player for player in self.roster if player not in drawn)]

    @property
    def matches(self) -> list[Match]:
        return [match for phase in self.phases for match in phase.matches]

    def most_matches(self, more_players: int = 0, setting: Setting | None = None) -> int:
        """Count the matches of the first phase, which grows with the list, as it is or as it would become."""
        players, settings, lines = len(self.roster) + more_players, self.settings, self.phase_lines
        if setting and setting.scope is Scope.PHASE:
            lines = lines.and_then(setting, self.heading)
        elif setting:
            settings = settings.changed(setting)
        name = settings.format[0]
        return FORMATS[name].most_matches(players, lines.of(1, name)) if players >= 2 else 0

    def match(self, number: int) -> Match | None:
        # Most lines are about an opened phase, and need not wait for the later ones to be worked out.
        for phase in self.opened:
            if match := phase.match(number):
                return match
        for phase in self.reached[len(self.opened) :]:
            if match := phase.match(number):
                return match
        return self.phases[-1].match(number) if self.phases else None

    def matches_of(self, player: Player) -> Sequence[Match]:
        return [match for phase in self.reached for match in phase.matches_of(player)]

    def matches_to_come(self, player: Player) -> list[Match]:
        return [match for phase in self.reached for match in phase.matches_to_come(player)]

    def next_match(self, player: Player) -> Match | None:
        coming = self.matches_to_come(player)
        if self.plans:
            coming.sort(key=lambda match: planned.moment(date.min) if (planned := self.planned(match)) else _UNPLANNED)
        if self.plans and (phase := self.paired_phase) and phase.by_rounds:
            # This round's game comes before one that was postponed.
            coming.sort(key=lambda match: match is not phase.running.get(player))
        return min(coming, key=lambda match: (not match.started, not match.is_playable), default=None)

    def place_of(self, match: Match) -> tuple[int, int]:
        """Give a match's phase and its position there, which stay the same when an earlier phase grows."""
        return match.phase, match.number - self.phase_of(match).setup.first_match

    def planned(self, match: Match) -> Planned | None:
        return self.plans.get(self.place_of(match)) if self.plans else None

    def expected_length(self, match: Match) -> timedelta:
        if self.settings.slot and not self.settings.pace:
            return timedelta(minutes=self.settings.slot)
        length = self.distance(match).length
        minutes = (self.settings.pace or (_MINUTES_A_POINT if length else _MINUTES_A_MATCH)) * (length or 1)
        return timedelta(minutes=float(min(minutes, 24 * 60)))

    def slot(self, match: Match) -> timedelta:
        """Give the time from a match's start to that of the next on its table, in whole minutes."""
        return timedelta(minutes=self.settings.slot or ceil(self.expected_length(match).total_seconds() / 60))

    def is_due(self, match: Match) -> bool:
        """In pools every unplayed match is open, but only some come next for all their players."""
        return match.is_playable and all(self.next_match(player) is match for player in match.players)

    def phase_of(self, match: Match) -> Phase:
        live = self.opened if match.phase <= len(self.opened) else self.reached
        return (live if match.phase <= len(live) else self.phases)[match.phase - 1]

    def round_name(self, match: Match) -> str:
        return self.phase_of(match).round_name(match)

    def distance(self, match: Match) -> Distance:
        return self.phase_of(match).distance(match)

    def is_upset(self, match: Match) -> bool:
        return self.phase_of(match).is_upset(match)

    def resting_on(self, match: Match) -> list[Match]:
        return self.phase_of(match).resting_on(match)

    def is_held(self, match: Match) -> bool:
        """Say whether a correction of the match moved nobody, and waits for `cancel` or `keep`."""
        phase = self.phase_of(match)
        return match in phase.held or (match in self.held and bool(self.differing(phase)))

    def stand_ins_of(self, match: Match) -> list[StandIns]:
        """List the stand-ins that "keep" would accept for this match."""
        return [each for each in self.stand_ins if each.match == match.number and not each.is_kept]

    def finish(self) -> None:
        """Lay out what is otherwise made when first asked for, so that any thread may read it from now on."""
        for phase in self.phases:
            phase.match(0)

    def settle(self, line: Line, touched: Iterable[Match] | None = None) -> list[Match]:
        """After a line, give away each ready match of a withdrawn player. `touched` narrows the search."""
        if not self.opened:
            return []
        self._forget_unopened()
        return self._give_walkovers(line, touched) if self.attendance.withdrawn else []

    def _give_walkovers(self, line: Line, touched: Iterable[Match] | None) -> list[Match]:
        phase, withdrawn, given = self.opened[-1], self.attendance.withdrawn, []
        if touched is None or phase is not self._forfeited_in:
            touched = [match for player in withdrawn for match in phase.matches_of(player)]
        self._forfeited_in = phase
        due: list[tuple[int, int]] = []

        def look_at(matches: Iterable[Match]) -> None:
            # Whoever withdrew first goes first.
            for match in matches:
                for player in match.players if match.is_playable else ():
                    if player in withdrawn and not (match.started and player in self.attendance.finishing):
                        heappush(due, (withdrawn[player], match.number))

        look_at(touched)
        while due:
            match = phase.match(heappop(due)[1])
            if match and match.is_playable and (outcome := phase.walkover(match)):
                look_at(phase.record(match, outcome, line))
                match.line, match.doubt = line, None
                given.append(match)
        return given

    def close(self, line: Line) -> None:
        """Running matches give up their tables, and after a `reopen` must start again."""
        self.closed_at, self.attendance.is_closed = line, True
        for match in self.matches:
            if match.state is State.PLAYING:
                match.started = match.table = match.doubt = None

    def reopen(self) -> None:
        if not self.closed_at:
            raise Refusal(f"{self.name} is not closed.", "Remove the line.", kind=Reason.DOES_NOT_APPLY)
        self.closed_at, self.attendance.is_closed = None, False

    def check_not_closed(self) -> None:
        if self.closed_at:
            raise Refusal(f"{self.name} is closed (line {self.closed_at.number}).", 'Write "reopen" first.')

    def check_name(self, player: Player) -> None:
        name, letters = player.name, self.settings.name_letters
        if (twin := self.roster.named(name)) and not self._differ_by_mark(twin, player):
            raise Refusal(
                f"{twin.name} is already in the list (line {self.listed_at[twin].number}).",
                "If these are two players, add an initial or a surname to tell them apart.",
                name,
            )
        if letters and not is_letters(name, letters):
            raise Refusal(
                f'"{name}" is not allowed: a name here has 1 to {letters} letters, and nothing else.',
                "Shorten it, and leave out digits, spaces and punctuation.",
                name,
            )

    def _differ_by_mark(self, twin: Player, player: Player) -> bool:
        """Tell apart players like "1. Ana" and "5. Ana", who differ only by their marks."""
        own = player.marked_name
        return fold(own) != fold(twin.marked_name) and not (own and self.roster.find(own).fit is Fit.FULL_NAME)

    def check_new(self, player: Player) -> None:
        name, most = player.name, self.settings.most_players
        self.check_not_closed()
        self.check_name(player)
        if len(self.roster) >= (most or limits.PLAYERS):
            raise Refusal(
                f"{name} is one too many: the limit is {most or limits.PLAYERS:,} players.",
                'Raise "Most players", or remove a name.' if most else "Split the field into several competitions.",
                name,
            )

    def enter(self, player: Player, line: Line) -> None:
        self.check_new(player)
        if twin := self.roster.named(player.name):
            marked = player if player.marked_name else twin
            marked.name, marked.marked_name = marked.marked_name, ""
            self.doubts[marked] = (marked.name, "a name that is in the list twice")
            self.roster.refresh()
        self.put_last(player, line)

    def attend(self, entry: Withdraw | Reinstate, line: Line) -> Iterable[Match]:
        """Note who left or came back, and give the matches where a walkover may be due. A finished phase is kept."""
        player, phase = entry.player, self.opened[-1] if self.opened else None
        is_told = phase and player in phase.seeds and not (isinstance(entry, Withdraw) and phase.is_played_out)
        if isinstance(entry, Withdraw):
            self.attendance.withdrawn[player] = line.number
            self.attendance.finishing.update([player] if entry.after_match else [])
        else:
            del self.attendance.withdrawn[player]
            self.attendance.finishing.discard(player)
        self._forget_unopened()
        return phase.attend(entry) if phase and is_told else ()

    def renamed(self) -> None:
        """Catch up with a change of a name or a rating."""
        self.roster.refresh()
        self._forget_unopened()

    def put_first(self, players: list[Player], line: Line) -> None:
        self.roster.refresh([*players, *self.roster])
        self.listed_at |= dict.fromkeys(players, line)
        self._forget_unopened()

    def put_last(self, player: Player, line: Line) -> None:
        self.roster.add(player)
        self.listed_at[player] = line
        self._forget_unopened()

    def strike(self, *players: Player) -> None:
        for player in players:
            for kept in (self.listed_at, self.attendance.withdrawn, self.attendance.absent, self.waiting_list):
                kept.pop(player, None)
        self.roster.refresh(each for each in self.roster if each in self.listed_at)
        self._forget_unopened()

    def change(self, setting: Setting, line: Line) -> Problem | None:
        """Apply a setting from this line on. Give a warning if it comes too late to matter."""
        if setting.field != "stats":
            self.check_not_closed()
        if setting.option:
            return self._change_phases(setting, setting.option, line)
        self._change_own(setting, line)
        return None

    def _change_own(self, setting: Setting, line: Line) -> None:
        old, new, opened = self.settings, self.settings.changed(setting), self.opened
        is_other_format = new.format[: len(opened)] != old.format[: len(opened)]
        if opened and (is_other_format or new.seeding is not old.seeding or new.players_from != old.players_from):
            raise too_late(setting)
        if (percent := sum(share.percent for share in (*new.prizes, *new.consolation_prizes))) > 100:
            remedy = "Percentages may not pass 100, consolation included."
            raise Refusal(f"The prizes add up to {spell(percent)}%.", remedy)
        self.settings = new
        self.set_at[setting.field] = line
        if setting.field == "format":
            for phase in opened[-1:]:
                phase.setup = phase.setup._replace(sends_everyone=self._sends_everyone(len(opened)))
                # A "Qualify" that was written while this phase was the last had no effect on it until now.
                settings = phase.settings.changed(QUALIFY, self.settings_of(len(opened))[QUALIFY])
                phase.change_settings(settings, is_last=len(opened) == len(new.format))
            self.roster.partners_change = any(FORMATS[name].partners_change for name in new.format)
        if new != old and setting.field in _LAID_OUT_BY:
            self._forget_unopened()

    def _in_seed_order(self) -> list[Player]:
        of_equals = partial(FORMATS[self.settings.format[0]].seed_order_of_equals, self.settings_of(1))
        return in_seed_order(self.roster, self.settings.seeding, of_equals)
