"""Without a seating, each round is dealt from the one before, and afresh as results and latecomers change that."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import TypeVar

from drawsheet.formats.heats import heat_plan, lanes
from drawsheet.formats.heats.heat_ranking import HeatRound
from drawsheet.formats.heats.rules import Heats
from drawsheet.formats.heats.settings import (
    LANES,
)
from drawsheet.formats.options import BETTER, QUALIFY
from drawsheet.formats.terms import Fault, Setup, Status
from drawsheet.model.entries import Absent, Add, DrawLine, Heat, Reinstate, Withdraw
from drawsheet.model.line import Line
from drawsheet.model.match import Branch, Empty, Match, Seat
from drawsheet.model.outcome import LOW, Outcome
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player
from drawsheet.model.values import Through
from drawsheet.ranking.cut import Cut
from drawsheet.ranking.levels import Level

T = TypeVar("T")


class AdvancingHeats(Heats):
    shows_seeds = True

    def __init__(self, setup: Setup) -> None:
        self._latecomers: dict[Player, Line] = {}
        super().__init__(setup)

    # The rounds

    def _begin(self) -> None:
        seats: Sequence[Seat] = [Empty.NOT_KNOWN] * len(self.seeds) if self.needs_draw else [*self.seeds]
        self._line_up(0, self.dealt(0, seats))

    def dealt(self, index: int, seeds: Sequence[T]) -> list[list[T]]:
        stage, settings = self.stages[index], self.settings
        is_final = self.setup.is_last and not stage.through and not self.series.spans_rounds
        if settings[LANES] and is_final and settings[BETTER] == LOW:
            return lanes.slowest_first(seeds, stage.heats(len(seeds)), stage.size)
        return heat_plan.dealt(seeds, stage.heats(len(seeds)))

    def _line_up(self, index: int, heats: Sequence[Sequence[Seat]], lines: Sequence[Heat] = ()) -> None:
        """Put these heats in place of a round that has not begun, and lay out the rounds after it."""
        before = sum(len(each.heats) for each in self.rounds[:index])
        count = self.settings[LANES]
        written: list[tuple[list[Seat], tuple[int, ...]]] = [
            ([*each.seats], lanes.as_written(each, count)) for each in lines
        ]
        seated = written or [lanes.in_lanes(seats, count) for seats in heats]
        made = [
            Match(number, self.setup.number, index + 1, Branch.MAIN, seats, is_heat=True, lanes=own)
            for number, (seats, own) in enumerate(seated, self.setup.first_match + before)
        ]
        new = HeatRound(made, {player: match for match in made for player in match.players})
        if self._is_laid_out_after(index, [*map(len, heats)]):
            self.rounds[index], self._matches[before : before + len(made)] = new, made
        else:
            self._drop_from(index)
            self.rounds.append(new)
            self._matches += made
            self._follow(index)

    def _is_laid_out_after(self, index: int, sizes: list[int]) -> bool:
        """Say whether the later rounds are laid out and empty for such heats, so a long series need not redo them."""
        if not index + 1 < len(self.rounds) == len(self.stages) or self.rounds[index + 1].heat_of:
            return False
        own = self.rounds[index]
        return not own.played and [len(heat.seats) for heat in own.heats] == sizes

    def _follow(self, index: int) -> None:
        """Deal the round after this one, with its players if they are known."""
        if index + 1 >= len(self.stages):
            return
        going_on = self.ranking.going_on(index)
        is_known = going_on.is_settled and self.rounds[index].is_complete
        seats: Sequence[Seat] = going_on.players if is_known else [Empty.NOT_KNOWN] * len(going_on.through)
        if len(seats) > 1:
            self._line_up(index + 1, self.dealt(index + 1, seats))
        else:
            self._drop_from(index + 1)

    @property
    def _coming(self) -> int | None:
        """This is the index of the next round to be run, unless one is under way."""
        index = next((index for index, each in enumerate(self.rounds) if not each.is_complete), None)
        return None if index is None or self.rounds[index].has_begun else index

    @property
    def takes_another_draw(self) -> bool:
        return self._coming is not None

    def begins_another_round(self, drawn: int) -> bool:
        """Rounds can be written ahead where everyone goes on. In a round that is not whole, it is a slip."""
        is_series = self.stages[1:] and not any(each.through and each.through.players for each in self.stages)
        return bool(is_series) and drawn >= self.to_draw

    @property
    def to_draw(self) -> int:
        return len(self.ranking.going_on(self._coming - 1).through) if self._coming else len(self.seeds)

    def cut_to_draw(self) -> Cut:
        return self.ranking.going_on(self._coming - 1) if self._coming else Cut([])

    def draw(self, entries: Sequence[DrawLine]) -> None:
        first, rounds = self._coming or 0, heat_plan.in_rounds(entries)
        heat_plan.check_rounds(first + len(rounds), len(self.stages))
        self.needs_draw = False
        for index, lines in enumerate(rounds, first):
            self._line_up(index, [line.seats for line in lines], lines)
            self.rounds[index].is_written = True

    def waiting_for(self, player: Player) -> str:
        return super().waiting_for(player) if self.needs_draw else Phrase("the other heats")

    # Comings and goings

    def attend(self, entry: Withdraw | Reinstate | Absent) -> Iterable[Match]:
        if isinstance(entry, Absent) or not self.rounds:
            return ()
        # It may settle a tie for the last place in the next round, or bring one back.
        index = self.current - 1 if self.current and not self._is_fixed(self.current) else self.current
        own, is_dealt = self.rounds[index], any(each.heat_of for each in self.rounds[index + 1 : index + 2])
        is_settled = self._is_fixed(index + 1) or (is_dealt and isinstance(entry, Withdraw))
        if entry.player in own.heat_of and own.is_complete and not is_settled:
            self._follow(index)
        # Someone in another heat may be left with no rival to be timed against.
        own = self.rounds[self.current]
        is_nearly_empty = len(self.setup.attendance.withdrawn) >= len(own.heat_of) - 1
        return own.heats if self.current or is_nearly_empty else super().attend(entry)

    def admit(self, entry: Add, line: Line) -> Add | None:
        self._check_no_choice(entry)
        unplayed = [heat for each in self.rounds[:1] for heat in each.heats if not heat.has_begun]
        if count := self.settings[LANES]:
            unplayed = [heat for heat in unplayed if lanes.free_lanes(heat, count)]
        if not unplayed or self._is_fixed(1):
            return None
        heat = self.rounds[0].heat_of[entry.player] = min(unplayed, key=lambda each: len(each.seats))
        lanes.add_to(heat, entry.player, count)
        self._latecomers[entry.player] = line
        self._enrol(entry.player)
        self._follow(0)
        return entry

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        for player, line in self._latecomers.items():
            heat, size = self.rounds[0].heat_of.get(player), self.stages[0].size
            if heat and not heat.outcome and len(heat.seats) > size:
                cause = f'With {player.name}, heat {heat.id} has {len(heat.seats)} players, and "Heat size" is {size}.'
                yield Fault(line, cause, f'Run it as it is if there is room, or write "remove {player.name}".')

    def strike(self, player: Player, line: Line) -> None:
        heat = self.rounds[0].heat_of.get(player) if self.rounds else None
        if heat and (len(heat.seats) < 3 or self._is_fixed(1)):
            raise Refusal(
                f"{heat.id} would be left with one player.", f'Write "withdraw {player.name}", or new heat lines.'
            )
        if heat:
            del self.rounds[0].heat_of[player]
            lanes.take_from(heat, player)
        super().strike(player, line)
        self._follow(0)

    def exchange(self, first: Player, second: Player) -> None:
        self.rounds[self.current].exchange(first, second)

    def has_played(self, player: Player) -> bool:
        heat = self.rounds[self.current].heat_of.get(player)
        return bool(heat and heat.has_begun)

    def ranked_for(self, match: Match) -> Container[Player] | None:
        if match.round == 1:
            return None
        return () if self.rounds[match.round - 1].is_written else self.rounds[match.round - 2].heat_of

    def play_on_despite_tie(self, favoured: Sequence[Player]) -> list[Player]:
        index = self.current
        if not (self.rounds[index].is_complete and index + 1 < len(self.stages)):
            return []
        cut = self.ranking.going_on(index).despite_ties(favoured)
        self._line_up(index + 1, self.dealt(index + 1, cut.players))
        return [player for level in cut.undecided for player in level]

    # Results and late corrections

    def record(self, match: Match, outcome: Outcome | None, line: Line) -> Iterable[Match]:
        index = match.round - 1
        own, was_complete = self.rounds[index], self.rounds[index].is_complete
        before = self.ranking.going_on(index).players if match.outcome and outcome else []
        own.record(match, outcome)
        if self._is_fixed(index + 1):
            if set(before) != set(self.ranking.going_on(index).players):
                self.held[match] = line
        elif was_complete or own.is_complete:
            self._follow(index)
        self._release_held()
        return [heat for each in self.rounds[index + 1 : index + 2] for heat in each.heats] if own.is_complete else ()

    def _release_held(self) -> None:
        """Move the players of each late correction that no begun heat blocks any more."""
        for match in list(self.held):
            if not self._is_fixed(match.round):
                self._follow(match.round - 1)
            elif self._blocking(match):
                continue
            else:
                following = self.rounds[match.round]
                for leaving, coming in zip(*self.ranking.misplaced(match.round - 1), strict=False):
                    heat = following.heat_of[coming] = following.heat_of.pop(leaving)
                    heat.seats[heat.seats.index(leaving)] = coming
            del self.held[match]

    def _blocking(self, match: Match) -> list[Match]:
        leaving, _ = self.ranking.misplaced(match.round - 1)
        begun = {heat for player in leaving if (heat := self.rounds[match.round].heat_of[player]).has_begun}
        later = [heat for each in self.rounds[match.round + 1 :] for heat in each.heats if heat.has_begun and begun]
        return sorted([*begun, *later], key=lambda heat: -heat.number)

    def keep(self, match: Match) -> None:
        super().keep(match)
        self.rounds[match.round].is_written = True

    def resting_on(self, match: Match) -> list[Match]:
        if match in self.held:
            return self._blocking(match)
        return [heat for each in self.rounds[match.round :] for heat in each.heats if heat.has_begun][::-1]

    # Where everyone stands

    def through_from(self, index: int) -> Through | None:
        if index + 1 < len(self.stages):
            return self.stages[index].through
        wanted = None if self.setup.is_last else self.settings[QUALIFY]
        if wanted and wanted.players and not wanted.overall:
            return Through(max(1, wanted.players // len(self.rounds[index].heats)))
        return wanted

    def cut(self) -> Cut | None:
        if self.setup.is_last or not (wanted := self.settings[QUALIFY]) or not self.rounds:
            return None
        return self.ranking.going_on(len(self.rounds) - 1)._replace(planned=wanted.players or 0)

    def undecided(self) -> Sequence[Level]:
        return self.ranking.going_on(self.current).undecided if self.rounds else ()

    def _statuses(self) -> dict[Player, Status]:
        statuses = super()._statuses()
        if self.needs_draw or not self.rounds:
            return statuses
        going_on, current = self.ranking.going_on(self.current), self.rounds[self.current]
        statuses |= {player: Status.ELIMINATED for player in self.seeds if player not in current.heat_of}
        statuses |= dict.fromkeys(going_on.out, Status.ELIMINATED)
        if not self.is_played_out:
            statuses |= dict.fromkeys(going_on.players, Status.QUALIFIED)
        return statuses | {player: Status.UNDECIDED for tied in going_on.undecided for player in tied}
