"""One competition: its players, its settings and its phases."""

from collections.abc import Iterable, Sequence
from datetime import date
from heapq import heappop, heappush

from drawsheet.engine.chain import Chain, Plan
from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Phase
from drawsheet.formats.knockout.seeding import in_seed_order
from drawsheet.model import limits
from drawsheet.model.attendance import Attendance
from drawsheet.model.line import Line
from drawsheet.model.match import Match, State
from drawsheet.model.outcome import spell
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.roster import Fit, Roster
from drawsheet.model.settings import CompetitionSettings, PhaseLines, PhaseSettings, Scope, Setting
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, is_letters

# No phase is laid out by these, so a big bracket need not be made anew for them.
_READ_AS_NEEDED = frozenset(
    "length best_of ending_length third_place points tiebreaks walkover_score withdrawn "
    "most_players highest_score name_letters fee "
    "retention prizes consolation_prizes rooms starts rest pace season".split()
)


class Competition:
    def __init__(self, name: str, heading: Line, old_ranking: bool = False) -> None:
        self.name = name
        self.heading = heading
        self.settings = CompetitionSettings()
        self.roster = Roster()
        self.listed_at: dict[Player, Line] = {}
        self.results_begin: int | None = None
        """The line of its `Results:`, or of its first entry."""
        self.closed_at: Line | None = None
        self.starts_on: date | None = None
        """The day on which `Starts` was written."""
        self.attendance = Attendance()
        self.chain = Chain(Plan(self._in_seed_order, lambda: self.settings, self.settings_of), self.attendance)
        self.outsiders: dict[Player, tuple[Phase, Line]] = {}
        """Written into a phase's draw without having qualified."""
        self.waiting_draw: Problem | None = None
        """The error that keeps a written draw from being made."""
        self.phase_lines = PhaseLines(PhaseSettings(old_ranking=old_ranking))
        self.set_at: dict[str, Line] = {}
        """The latest line of each of its own settings, by field."""
        self.doubts: dict[Player, tuple[str, str]] = {}
        """The name as it was listed, and what it looks like instead of a player."""
        self._forfeited_in: Phase | None = None

    @property
    def phases(self) -> list[Phase]:
        """As they stand, or as they would if drawn now. There are none with fewer than two players."""
        return self.chain.all

    @property
    def playing(self) -> Phase | None:
        """The latest phase whose players are known."""
        return self.chain.live[-1] if self.chain.live else None

    @property
    def has_opened(self) -> bool:
        return bool(self.chain.opened)

    @property
    def coming_phase(self) -> Phase | None:
        """The phase whose players are known and whose draw is not written yet."""
        return self.playing if self.playing and not self.playing.opened_at else None

    @property
    def is_complete(self) -> bool:
        return self.has_opened and self.chain.is_complete

    @property
    def next_stage(self) -> str:
        """What those who have qualified are through to."""
        phase = self.playing
        if not phase or phase.needs_draw:
            return phase.setup.format if phase else "draw"
        return (
            self.settings.format[phase.setup.number] if phase.is_on_last_round and not phase.is_last else "next round"
        )

    @property
    def seeds(self) -> list[Player]:
        """Everyone, in seed order. Those listed after the draw come last."""
        drawn = self.phases[0].seed_of if self.phases else {}
        return [*drawn, *(player for player in self.roster if player not in drawn)]

    @property
    def matches(self) -> list[Match]:
        return [match for phase in self.phases for match in phase.matches]

    def most_matches(self, more_players: int = 0, setting: Setting | None = None) -> int:
        """Of the first phase, which is the one that grows with the list; as it is, or as it would become."""
        players, settings, lines = len(self.roster) + more_players, self.settings, self.phase_lines
        if setting and setting.scope is Scope.PHASE:
            lines = lines.and_then(setting, self.heading)
        elif setting:
            settings = settings.changed(setting)
        name = settings.format[0]
        return FORMATS[name].most_matches(players, lines.of(1, name)) if players >= 2 else 0

    def match(self, number: int) -> Match | None:
        for phase in self.chain.live:
            if match := phase.match(number):
                return match
        return self.phases[-1].match(number) if self.phases else None

    def matches_of(self, player: Player) -> Sequence[Match]:
        return [match for phase in self.chain.live for match in phase.matches_of(player)]

    def next_match(self, player: Player) -> Match | None:
        coming = [match for match in self.matches_of(player) if match.is_to_come]
        return min(coming, key=lambda match: (not match.started, not match.is_playable), default=None)

    def is_due(self, match: Match) -> bool:
        """In pools every unplayed match is open, but only some come next for all their players."""
        return match.is_playable and all(self.next_match(player) is match for player in match.players)

    def phase_of(self, match: Match) -> Phase:
        live = self.chain.live
        return (live if match.phase <= len(live) else self.phases)[match.phase - 1]

    def is_held(self, match: Match) -> bool:
        phase = self.phase_of(match)
        return phase.is_held(match) or (match in self.chain.held and bool(self.chain.differing(phase)))

    def forfeit(self, line: Line, touched: Iterable[Match] | None = None) -> list[Match]:
        """Give away each match of a withdrawn player that has become ready. `touched` narrows the search."""
        withdrawn, given = self.attendance.withdrawn, list[Match]()
        if not (withdrawn and self.has_opened):
            return given
        phase = self.chain.opened[-1]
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
                phase.record(match, outcome, line)
                match.line, match.doubt = line, None
                self.chain.forget_unopened()
                given.append(match)
                look_at(phase.follows(match))
        return given

    def close(self, line: Line) -> None:
        """Running matches give up their tables, and after a `reopen` must start again."""
        self.closed_at = line
        for match in self.matches:
            if match.state is State.PLAYING:
                match.started = match.table = match.doubt = None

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
        """ "1. Ana" and "5. Ana" are two players, who need their marks to tell them apart."""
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
        self.roster.add(player)
        self.listed_at[player] = line
        self.chain.forget_unopened()

    def put_first(self, players: list[Player], line: Line) -> None:
        self.roster.refresh([*players, *self.roster])
        self.listed_at |= dict.fromkeys(players, line)
        self.chain.forget_unopened()

    def strike(self, *players: Player) -> None:
        for player in players:
            for kept in (self.listed_at, self.attendance.withdrawn, self.attendance.absent, self.chain.waiting_list):
                kept.pop(player, None)
        self.roster.refresh(each for each in self.roster if each in self.listed_at)
        self.chain.forget_unopened()

    def change(self, setting: Setting, line: Line) -> Problem | None:
        """Apply a setting from this line on. Gives a warning if it comes too late to matter."""
        warning = None
        self.check_not_closed()
        before = self._all_settings()
        if setting.scope is Scope.COMPETITION:
            self._change_own(setting, line)
        else:
            warning = self._change_phases(setting, line)
        if self._all_settings() == before:
            return warning
        if setting.field in _READ_AS_NEEDED:
            self.chain.refresh_unopened()
        else:
            self.chain.forget_unopened()
        return warning

    def _all_settings(self) -> tuple[object, ...]:
        return self.settings, *(self.settings_of(index + 1) for index in range(len(self.settings.format)))

    def _change_own(self, setting: Setting, line: Line) -> None:
        old, new, opened = self.settings, self.settings.changed(setting), self.chain.opened
        if opened and (new.seeding is not old.seeding or new.format[: len(opened)] != old.format[: len(opened)]):
            raise _too_late(setting)
        if (percent := sum(share.percent for share in (*new.prizes, *new.consolation_prizes))) > 100:
            raise Refusal(
                f"The prizes add up to {spell(percent)}%.", "Percentages may not pass 100, consolation included."
            )
        if opened and new.players_from != old.players_from:
            raise _too_late(setting)
        self.settings = new
        self.set_at[setting.field] = line
        if setting.field == "format":
            for phase in opened[-1:]:
                phase.change_settings(phase.settings, is_last=len(opened) == len(new.format))

    def _change_phases(self, setting: Setting, line: Line) -> Problem | None:
        lines, formats, opened = self.phase_lines.and_then(setting, line), self.settings.format, self.chain.opened
        changed = {
            number: settings
            for number, name in enumerate(formats, 1)
            if (settings := lines.of(number, name)) != self.settings_of(number) and setting.field in FORMATS[name].uses
            if setting.field != "qualify" or number < len(formats)
        }
        finished = len(opened) - (not (opened and opened[-1].is_last and opened[-1].is_played_out))
        running = opened[-1] if len(opened) > finished and len(opened) in changed else None
        is_too_late = bool(changed) and max(changed) <= finished
        for phase in (opened[number - 1] for number in changed) if is_too_late else [running] if running else ():
            is_cut = setting.field in ("qualify", "extra_qualifiers", "switch") and self.chain.is_sealed(phase)
            if is_cut or phase.is_refixed(changed[phase.setup.number]):
                raise _too_late(setting)
        if running:
            running.check_settings(changed[len(opened)])
            running.change_settings(changed[len(opened)], running.is_last)
        self.phase_lines = lines
        cause = f"{setting.title} changes nothing here, because every match that it is about has been played."
        return line.warning(cause, "Move the line above the results.") if is_too_late else None

    def _in_seed_order(self) -> list[Player]:
        return in_seed_order(self.roster, self.settings.seeding)

    def settings_of(self, number: int) -> PhaseSettings:
        return self.phase_lines.of(number, self.settings.format[number - 1])


def _too_late(setting: Setting) -> Refusal:
    return Refusal(
        f"{setting.title} cannot change, because the draw is made.",
        "Set it above the draw and the results, or undo them first.",
    )
