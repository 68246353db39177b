"""A competition's phases: those that have opened, and those that would follow from them as things stand."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Phase
from drawsheet.formats.terms import Setup
from drawsheet.model.attendance import Attendance
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.settings import CompetitionSettings, PhaseSettings
from drawsheet.model.sides import Player
from drawsheet.model.text import in_words
from drawsheet.ranking.levels import Cut, Entrant, levels_by


class Plan(NamedTuple):
    """How to ask the competition what it is set to now."""

    seeds: Callable[[], list[Player]]
    settings: Callable[[], CompetitionSettings]
    settings_of: Callable[[int], PhaseSettings]


class Chain:
    def __init__(self, plan: Plan, attendance: Attendance) -> None:
        self._plan, self._attendance = plan, attendance
        self.waiting_list: dict[Player, int] = {}
        """Latecomers who found no place, and the number of the phase that they would join."""
        self._called_up: dict[Player, Player] = {}
        """Who has the place of each qualifier who withdrew."""
        self.opened: list[Phase] = []
        self.held: dict[Match, Line] = {}
        """Corrections that would have changed who qualified."""
        self._live: list[Phase] | None = None
        self._all: list[Phase] | None = None

    def forget_unopened(self) -> None:
        self._live = self._all = None

    def refresh_unopened(self) -> None:
        """After a setting that changes no draw. Only a first phase is sure to keep its players."""
        if self.opened or not self._live or self._live[0].is_played_out:
            self.forget_unopened()
        else:
            self._live[0].change_settings(self._plan.settings_of(1), self._live[0].is_last)
            self._all = None

    @property
    def live(self) -> list[Phase]:
        """The phases whose players are known. Only the last can have matches to play."""
        if self._live is None:
            self._live = list(self.opened)
            while not self._live or self._live[-1].is_played_out:
                cut = self.entry_after(self._live)
                if not (cut and cut.is_settled and self._can_be_played(self._live, cut)):
                    break
                self._live.append(self.make(self._live, cut))
        return self._live

    def _can_be_played(self, before: Sequence[Phase], entry: Cut) -> bool:
        """A bracket may hold one player and the byes that the other qualifiers left."""
        kind = self.next_format(before)
        is_all_byes = kind and kind.has_skeleton and entry.players and entry.through[1:]
        return bool(entry.players[1:] or is_all_byes)

    @property
    def all(self) -> list[Phase]:
        """With the skeleton of the next, where it has one and its match numbers are known."""
        if self._all is None:
            self._all = list(self.live)
            if self._all and self._all[-1].next_number and (kind := self.next_format(self._all)) and kind.has_skeleton:
                cut = self.entry_after(self._all)
                if cut and len(cut.through) > 1 and not self.is_complete:
                    self._all.append(self.make(self.live, cut._replace(through=[*map(_unknown, cut.through)])))
        return self._all

    def foreseen(self) -> list[Phase]:
        """The phases that are still to come, each made with as many stand-ins as would reach it."""
        phases = list(self.live)
        while phases and self.next_format(phases) and not self.is_complete and (count := phases[-1].going_through) > 1:
            phases.append(self.make(phases, Cut([Entrant(Player("")) for _ in range(count)])))
        return phases[len(self.live) :]

    @property
    def is_complete(self) -> bool:
        """The last phase is played out, or too few have come through for another."""
        if not (self.live and self.live[-1].is_played_out):
            return False
        cut = self.entry_after(self.live)
        return self.live[-1].is_last or bool(cut and cut.is_settled)

    @property
    def left_over(self) -> list[Player] | None:
        """Where too few have come through for another phase: the one who has, or nobody."""
        cut = self.entry_after(self.live) if self.is_complete else None
        return cut.players if cut else None

    def next_format(self, before: Sequence[Phase]) -> type[Phase] | None:
        names = self._plan.settings().format
        return FORMATS[names[len(before)]] if len(before) < len(names) else None

    def entry_after(self, before: Sequence[Phase]) -> Cut | None:
        if not before:
            return Cut([*map(Entrant, self._plan.seeds())])
        cut = before[-1].cut()
        if not cut:
            return None
        late = [Entrant(player) for player, number in self.waiting_list.items() if number == len(before) + 1]
        through = [self._as_it_stands(each, cut) for each in cut.through + late]
        return cut._replace(through=through, planned=cut.planned or len(cut.through))

    def _holder(self, entrant: Entrant, cut: Cut) -> Player | None:
        player = entrant.player
        while player in self._called_up and self._called_up[player] in cut.out:
            player = self._called_up[player]
        return player

    def _as_it_stands(self, entrant: Entrant, cut: Cut) -> Entrant:
        player = self._holder(entrant, cut)
        is_vacant = player in self._attendance.withdrawn
        return entrant._replace(player=None if is_vacant else player, is_vacant=is_vacant)

    def entry_players(self) -> list[Player]:
        """Who would go on from the latest opened phase."""
        cut = self.entry_after(self.opened)
        return cut.players if cut else []

    def _vacancies(self) -> dict[Player, str]:
        """Each withdrawn holder of a place in the coming phase, with the pool that the place belongs to."""
        cut = self.opened[-1].cut() if self.opened and self._attendance.withdrawn else None
        holders = {self._holder(each, cut): each.pool for each in cut.through} if cut else {}
        return {player: pool for player, pool in holders.items() if player and player in self._attendance.withdrawn}

    def next_best(self) -> list[Player]:
        """For each vacant place, the best non-qualifier of its pool: several, if they are level."""
        best: list[Player] = []
        for pool in dict.fromkeys(self._vacancies().values()):
            phase, taken = self.opened[-1], {*self.entry_players(), *self._attendance.withdrawn}
            places, out = phase.places(), (phase.cut() or Cut([])).out
            rest = [each for each in phase.seeds if each in out - taken and phase.pool_of(each) == pool]
            best += next(iter(levels_by(rest, {each: -places[each] for each in rest}.__getitem__)), [])
        return best

    def repechage(self, player: Player) -> None:
        vacancies = self._vacancies()
        if not vacancies:
            raise Refusal("No qualifier's place is free.", '"repechage" follows a withdrawal, before the next draw.')
        phase = self.opened[-1]
        if player not in (phase.cut() or Cut([])).out or player in (*self.entry_players(), *self._attendance.withdrawn):
            raise Refusal(f"{player.name} is not among those who failed to qualify.", "Check the name.", player.name)
        self._called_up[min(vacancies, key=lambda each: vacancies[each] != phase.pool_of(player))] = player

    def make(self, before: Sequence[Phase], entry: Cut) -> Phase:
        settings, number = self._plan.settings(), len(before) + 1
        name, first_match = settings.format[number - 1], before[-1].next_number if before else 1
        is_last = number == len(settings.format)
        return FORMATS[name](
            Setup(
                number,
                name,
                first_match or 1,
                entry,
                settings,
                self._plan.settings_of(number),
                is_last,
                self._attendance,
            )
        )

    def open(self, phase: Phase, line: Line) -> None:
        """Also opens any before it that had nothing to play."""
        if phase.setup.number > len(self.opened):
            self.opened = [*self.live[: phase.setup.number - 1], phase]
            for each in self.opened:
                each.opened_at = each.opened_at or line

    def is_sealed(self, phase: Phase) -> bool:
        """Its successor has opened, so nothing changes who qualified."""
        return phase.setup.number < len(self.opened)

    def warnings(self) -> Iterator[Problem]:
        for match, line in self.held.items():
            if differing := self.differing(self.opened[match.phase - 1]):
                yield line.warning(
                    f"The correction of {match.id} changes the table but not who qualified, because the next phase has "
                    f"opened. It would have made a difference to {in_words(player.name for player in differing)}.",
                    f'Write "keep {match.id}" to accept that.',
                )

    def differing(self, phase: Phase) -> list[Player]:
        """Who went through and now would not, or the other way round."""
        cut, went = phase.cut(), self.opened[phase.setup.number].seed_of
        if not cut:
            return []
        through, excused = set(cut.players), {*self._attendance.withdrawn, *self._called_up, *self._called_up.values()}
        return [each for each in phase.seeds if each not in excused and each in (cut.out if each in went else through)]


def _unknown(entrant: Entrant) -> Entrant:
    return entrant._replace(
        player=None, label=Phrase("bye") if entrant.is_vacant else entrant.label or Phrase("a qualifier")
    )
