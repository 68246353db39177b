"""A competition is a chain of phases: those that have opened, and those that would follow as things stand."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from drawsheet.engine.phase_lines import PhaseLines
from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Phase
from drawsheet.formats.options import QUALIFY
from drawsheet.formats.terms import Setup
from drawsheet.model.attendance import Attendance
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.problems import Pointless, Problem, Reason, Refusal
from drawsheet.model.settings import Changes, CompetitionSettings, Option, PhaseSettings, Setting
from drawsheet.model.sides import Player
from drawsheet.ranking.cut import Cut, Entrant
from drawsheet.ranking.levels import levels_by


class Chain(ABC):
    """This part of a competition makes each phase from the one before."""

    def __init__(self) -> None:
        self.settings = CompetitionSettings()
        self.phase_lines = PhaseLines()
        self.attendance = Attendance()
        self.waiting_list: dict[Player, int] = {}
        """These latecomers found no place, and would join the phase of this number."""
        self._called_up: dict[Player, Player] = {}
        """The place of each qualifier who withdrew has gone to this player."""
        self.opened: list[Phase] = []
        self.opened_at: dict[Phase, Line] = {}
        self.held: dict[Match, Line] = {}
        """These corrections would have changed who qualified."""
        self.given_seats: Callable[[list[Player]], Cut] | None = None
        """Where another competition's places give the first seats, this puts the listed players in them."""
        self._reached: list[Phase] | None = None
        self._phases: list[Phase] | None = None
        self._sure: dict[str, Player] | None = None

    @abstractmethod
    def _in_seed_order(self) -> list[Player]: ...

    def settings_of(self, number: int) -> PhaseSettings:
        return self.phase_lines.of(number, self.settings.format[number - 1])

    def _forget_unopened(self) -> None:
        self._reached = self._phases = self._sure = None

    def await_seats(self) -> None:
        """Note that `given_seats` may now answer otherwise."""
        if not self.opened:
            self._forget_unopened()

    def _refresh_unopened(self) -> None:
        """After a setting that changes no match, a big first phase need not be made anew."""
        first = self._reached[0] if self._reached and not self.opened else None
        self._forget_unopened()
        with suppress(Refusal):
            if first and not first.is_played_out:
                first.change_settings(self.settings_of(1), first.setup.is_last)
                self._reached = [first]

    @property
    def reached(self) -> list[Phase]:
        """List the phases whose players are known. Only the last can have matches to play."""
        if self._reached is None:
            self._reached = list(self.opened)
            while not self._reached or self._reached[-1].is_played_out:
                cut = self.entry_after(self._reached)
                # A bracket may hold one player and the byes that the other qualifiers left.
                is_all_byes = cut and self._is_bracket_next(self._reached) and cut.players and cut.through[1:]
                if not (cut and cut.is_settled and (cut.players[1:] or is_all_byes)):
                    break
                self._reached.append(self.make(self._reached, cut))
        return self._reached

    @property
    def phases(self) -> list[Phase]:
        """List the phases as they stand or would be drawn now, and the next one's empty draw once it has numbers."""
        if self._phases is None:
            self._phases = list(self.reached)
            if self._phases and self._phases[-1].next_number and self._is_bracket_next(self._phases):
                cut = self.entry_after(self._phases)
                if cut and len(cut.through) > 1 and not self._is_finished:
                    self._phases.append(self.make(self.reached, cut.without_players()))
            elif not self._phases and FORMATS[self.settings.format[0]].rules.is_drawn_ahead:
                cut = self.entry_after([])
                if cut and len(cut.through) > 1 and not cut.is_settled:
                    self._phases.append(self.make([], cut.without_players()))
        return self._phases

    @property
    def sure_of_labels(self) -> dict[str, Player]:
        """Find who will have each seat of the coming phase, by its label, as far as that is settled."""
        if self._sure is None:
            cut = self.entry_after(self.reached) if self.phases[len(self.reached) :] else None
            labelled = [each for each in cut.through if each.label] if cut else []
            seats = Counter(each.label for each in labelled)
            self._sure = {each.label: each.player for each in labelled if each.player and seats[each.label] == 1}
        return self._sure

    def _sends_everyone(self, number: int) -> bool:
        return any(FORMATS[name].takes_everyone for name in self.settings.format[number:][:1])

    def _is_bracket_next(self, before: Sequence[Phase]) -> bool:
        return any(FORMATS[name].rules.is_bracket for name in self.settings.format[len(before) :][:1])

    def foreseen(self) -> list[Phase]:
        """List the phases that are still to come, each made with as many stand-ins as would reach it."""
        phases = list(self.reached)
        while 0 < len(phases) < len(self.settings.format) and not self._is_finished:
            if (count := going_on(phases[-1])) < 2:
                break
            phases.append(self.make(phases, Cut([Entrant(Player("")) for _ in range(count)])))
        return phases[len(self.reached) :]

    @property
    def _is_finished(self) -> bool:
        """Say whether the last phase is played out, or too few have come through for another."""
        if not (self.reached and self.reached[-1].is_played_out):
            return False
        cut = self.entry_after(self.reached)
        return self.reached[-1].setup.is_last or bool(cut and cut.is_settled)

    @property
    def left_over(self) -> list[Player] | None:
        """Where too few have come through for another phase, list the one who has, or nobody."""
        cut = self.entry_after(self.reached) if self._is_finished else None
        return cut.players if cut else None

    def entry_after(self, before: Sequence[Phase]) -> Cut | None:
        if not before:
            listed = self._in_seed_order()
            return self.given_seats(listed) if self.given_seats else Cut([*map(Entrant, listed)])
        cut = before[-1].cut()
        if not cut:
            return None
        late = [Entrant(player) for player, number in self.waiting_list.items() if number == len(before) + 1]
        through = [self._as_it_stands(each, cut) for each in cut.through + late]
        parts = (*cut.parts[:-1], cut.parts[-1] + len(late)) if cut.parts else ()
        return cut._replace(through=through, planned=cut.planned or len(cut.through), parts=parts)

    def _holder(self, entrant: Entrant, cut: Cut) -> Player | None:
        player = entrant.player
        while player in self._called_up and self._called_up[player] in cut.out:
            player = self._called_up[player]
        return player

    def _as_it_stands(self, entrant: Entrant, cut: Cut) -> Entrant:
        player = self._holder(entrant, cut)
        is_vacant = player in self.attendance.withdrawn
        return entrant._replace(player=None if is_vacant else player, is_vacant=is_vacant)

    def entry_players(self) -> list[Player]:
        """List who would go on from the latest opened phase."""
        cut = self.entry_after(self.opened)
        return cut.players if cut else []

    def _vacancies(self) -> dict[Player, str]:
        """Find each withdrawn holder of a place in the coming phase, with the pool that the place belongs to."""
        cut = self.opened[-1].cut() if self.opened and self.attendance.withdrawn else None
        holders = {self._holder(each, cut): each.pool for each in cut.through} if cut else {}
        return {player: pool for player, pool in holders.items() if player and player in self.attendance.withdrawn}

    def next_best(self) -> list[Player]:
        """For each vacant place, find the best non-qualifier of its pool, or several if they are level."""
        best: list[Player] = []
        for pool in dict.fromkeys(self._vacancies().values()):
            phase, taken = self.opened[-1], {*self.entry_players(), *self.attendance.withdrawn}
            places, cut = phase.progress().places, phase.cut() or Cut([])
            of_pool = (each for each in phase.seeds if cut.pools.get(each, "") == pool)
            rest = [each for each in of_pool if each in cut.out and each not in taken]
            best += next(iter(levels_by(rest, {each: -places[each] for each in rest}.__getitem__)), [])
        return best

    def repechage(self, player: Player) -> None:
        vacancies = self._vacancies()
        if not vacancies:
            refusal = Pointless if player in self.entry_players() else Refusal
            raise refusal("No qualifier's place is free.", '"repechage" follows a withdrawal, before the next draw.')
        cut = self.opened[-1].cut() or Cut([])
        if player not in cut.out or player in (*self.entry_players(), *self.attendance.withdrawn):
            raise Refusal(f"{player.name} is not among those who failed to qualify.", "Check the name.", player.name)
        self._called_up[min(vacancies, key=lambda each: vacancies[each] != cut.pools.get(player, ""))] = player

    def make(self, before: Sequence[Phase], entry: Cut) -> Phase:
        settings, number = self.settings, len(before) + 1
        name, first_match = settings.format[number - 1], before[-1].next_number if before else 1
        setup = Setup(
            number=number,
            format=name,
            first_match=first_match or 1,
            entry=entry,
            competition=settings,
            settings=self.settings_of(number),
            is_last=number == len(settings.format),
            attendance=self.attendance,
            sends_everyone=self._sends_everyone(number),
            options=FORMATS[name].settings,
            first_seeds=before[0].seeds if before else {},
            earlier=[*before[-1].carried, *before[-1].matches] if before else (),
        )
        phase: Phase = (FORMATS[name].rules_for(setup.settings) or FORMATS[name].rules)(setup)
        return phase

    def open(self, phase: Phase, line: Line) -> None:
        """Open a phase, and any before it that had nothing to play."""
        if phase.setup.number > len(self.opened):
            self.opened = [*self.reached[: phase.setup.number - 1], phase]
            for each in self.opened:
                self.opened_at.setdefault(each, line)

    def _change_phases(self, setting: Setting, option: Option[Any], line: Line) -> Problem | None:
        lines, opened = self.phase_lines.and_then(setting, line), self.opened
        formats = dict(enumerate(map(FORMATS.__getitem__, self.settings.format), 1))
        new = {number: lines.of(number, name) for number, name in enumerate(self.settings.format, 1)}
        is_news = any(settings != self.settings_of(number) for number, settings in new.items())
        changed = [
            number
            for number, each in formats.items()
            if each.option(option.title) and each.differ(self.settings_of(number), new[number])
            if option is not QUALIFY or number < len(formats)
        ]
        # A last phase that is played out takes no more settings. Any other opened phase is over once the next opens.
        is_over = bool(opened) and opened[-1].is_over
        finished = len(opened) if is_over else len(opened) - 1
        running = opened[-1:] if len(opened) in changed and not is_over else []
        is_too_late = bool(changed) and max(changed) <= finished
        for phase in [opened[number - 1] for number in changed] if is_too_late else running:
            number = phase.setup.number
            is_cut = option.changes is Changes.CUT and self.is_sealed(phase)
            if is_cut or formats[number].is_redrawn(phase.settings, new[number]):
                raise too_late(setting)
        for phase in running:
            phase.change_settings(new[len(opened)], phase.setup.is_last)
        self.phase_lines = lines
        if is_news and option.changes is Changes.NOTHING:
            self._refresh_unopened()
        elif is_news:
            self._forget_unopened()
        cause = f"{setting.title} changes nothing here, because every match that it is about has been played."
        return line.warning(cause, "Move the line above the results.") if is_too_late else None

    def is_sealed(self, phase: Phase) -> bool:
        """Say whether the next phase has opened, after which nothing changes who qualified from this one."""
        return phase.setup.number < len(self.opened)

    def differing(self, phase: Phase) -> list[Player]:
        """List who went through and now would not, or the other way round."""
        cut, went = phase.cut(), self.opened[phase.setup.number].seeds
        if not cut:
            return []
        through, excused = set(cut.players), {*self.attendance.withdrawn, *self._called_up, *self._called_up.values()}
        return [each for each in phase.seeds if each not in excused and each in (cut.out if each in went else through)]


def going_on(phase: Phase) -> int:
    """Count how many are expected to reach the next phase."""
    if cut := phase.cut():
        return len(cut.through)
    wanted = None if phase.setup.is_last else phase.settings[QUALIFY]
    return min(wanted.players or len(phase.seeds), len(phase.seeds)) if wanted else 0


def too_late(setting: Setting) -> Refusal:
    remedy = "Set it above the draw and the results, or undo them first."
    return Refusal(f"{setting.title} cannot change, because the draw is made.", remedy, kind=Reason.SET_TOO_LATE)
