"""In a seated series everyone plays every round, and `heat` lines say who sits where in each."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import ClassVar

from drawsheet.formats.heats import heat_plan, lanes
from drawsheet.formats.heats.heat_plan import ADVANCE
from drawsheet.formats.heats.heat_ranking import HeatRanking, HeatRound
from drawsheet.formats.heats.rules import Heats
from drawsheet.formats.heats.series_ranking import SeatedPointsRanking, SeatedRanking
from drawsheet.formats.heats.settings import LANES, SEATING, Seating
from drawsheet.formats.options import BETTER, QUALIFY
from drawsheet.formats.terms import Fault, Setup
from drawsheet.model import limits
from drawsheet.model.entries import Absent, Add, DrawLine, Heat, Reinstate, Withdraw
from drawsheet.model.line import Line
from drawsheet.model.match import Branch, Empty, Match
from drawsheet.model.outcome import HIGH, Outcome
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Refusal
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.sides import Player
from drawsheet.model.text import in_words
from drawsheet.model.values import Through
from drawsheet.ranking.cut import Cut

_LEAST_AT_A_TABLE = 3


class SeatedSeries(Heats):
    _rankings: ClassVar[tuple[type[HeatRanking], type[HeatRanking]]] = (SeatedRanking, SeatedPointsRanking)

    def __init__(self, setup: Setup) -> None:
        self._left_out: dict[HeatRound, list[Player]] = {}
        """These players were there when the round was written, and are in none of its heats."""
        super().__init__(setup)
        self.needs_draw = bool(self.stages)

    def _begin(self) -> None:
        self._follow(-1)

    def _plan(self, settings: PhaseSettings, is_last: bool) -> list[heat_plan.Stage]:
        if any(each.players for each in settings[ADVANCE]):
            raise Refusal(f'With "Seating: {settings[SEATING]}" everyone plays every round.', 'Remove "Advance".')
        if settings[SEATING] is Seating.EVERY_LANE:
            if not settings[LANES]:
                raise Refusal('"Seating: every lane" needs the number of lanes.', 'Add a line like "Lanes: 4".')
            if len(self.seeds) * (settings[LANES] or 0) > limits.RUNS_IN_EVERY_LANE:
                cause = f"Every lane for everyone would take more than {limits.RUNS_IN_EVERY_LANE:,} runs."
                raise Refusal(cause, "Split the field into several competitions.")
        # The cut is made in the standings, so it need not divide among the heats.
        return super()._plan(settings, is_last=True)

    # The rounds

    @property
    def written(self) -> list[HeatRound]:
        return [each for each in self.rounds if each.is_written]

    @property
    def present(self) -> list[Player]:
        """List those who are seated in the next round to be written."""
        attendance, number = self.setup.attendance, self.first_to_write + 1

        def is_away(player: Player) -> bool:
            until = attendance.absent.get(player)
            return number < until if isinstance(until, int) else attendance.is_away(player, None)

        staying = [each for each in self.seeds if each not in attendance.withdrawn]
        # A plan of lanes needs everyone in every round, and their heats can wait for them.
        if self.settings[SEATING] is Seating.EVERY_LANE:
            return staying
        return [each for each in staying if not is_away(each)]

    def heats_for(self, players: int) -> int:
        stage = self.stages[0]
        if self.settings[SEATING] is Seating.BY_POINTS and stage.size > _LEAST_AT_A_TABLE and not self.settings[LANES]:
            # Five play at one table rather than as three and two.
            return max(1, min(stage.heats(players), players // _LEAST_AT_A_TABLE))
        return stage.heats(players)

    def _follow(self, index: int) -> None:
        """Lay out the rounds that are not written yet, with empty seats for those who are still in."""
        self._drop_from(len(self.written))
        count = len(self.seeds.keys() - self.setup.attendance.withdrawn.keys())
        # With nobody left to meet, the series ends with the rounds that it has.
        for _ in self.stages[len(self.rounds) :] if count > 1 or not self.rounds else ():
            heats = heat_plan.dealt([Empty.NOT_KNOWN] * max(count, 2), self.heats_for(max(count, 2)))
            self._append([self._heat(offset, [*seats]) for offset, seats in enumerate(heats)])

    def _heat(self, offset: int, seats: list[Player | Empty], own_lanes: tuple[int, ...] = ()) -> Match:
        number, round_ = self.setup.first_match + len(self._matches) + offset, len(self.rounds) + 1
        heat = Match(number, self.setup.number, round_, Branch.MAIN, [*seats], is_heat=True, lanes=own_lanes)
        heat.is_game = self.settings[BETTER] == HIGH and not self.settings[LANES]
        return heat

    def _append(self, heats: list[Match], is_written: bool = False) -> None:
        self.rounds.append(HeatRound(heats, {each: heat for heat in heats for each in heat.players}, 0, is_written))
        self._matches += heats

    @property
    def last_round(self) -> int | None:
        return len(self.stages)

    @property
    def round_to_seat(self) -> int:
        written = self.written
        is_due = len(written) < len(self.rounds) and all(each.is_complete for each in written)
        return len(written) + 1 if is_due and self.present[1:] else 0

    @property
    def seats_rounds_ahead(self) -> bool:
        return self.settings[SEATING] is not Seating.BY_POINTS

    @property
    def first_to_write(self) -> int:
        """Give the index of the round that `heat` lines would be for.

        That is the first without any. Once all have theirs, or where the seating rests on the results, new lines
        replace those of the rounds that have not begun.
        """
        written = self.written
        if self.seats_rounds_ahead and len(written) < len(self.rounds):
            return len(written)
        return max((number for number, each in enumerate(written, 1) if each.has_begun), default=0)

    @property
    def rounds_to_seat_again(self) -> range:
        return range(self.first_to_write + 1, len(self.written) + 1)

    @property
    def takes_another_draw(self) -> bool:
        return self.first_to_write < len(self.rounds)

    @property
    def to_draw(self) -> int:
        return len(self.present)

    def begins_another_round(self, drawn: int) -> bool:
        return True

    def draw(self, entries: Sequence[DrawLine]) -> None:
        rounds, first, present = heat_plan.in_rounds(entries), self.first_to_write, self.present
        heat_plan.check_rounds(first + len(rounds), len(self.stages))
        self.needs_draw = False
        self._drop_from(first)
        for lines in rounds:
            own_lanes = [lanes.as_written(line, self.settings[LANES]) for line in lines]
            self._append([self._heat(at, [*line.seats], own_lanes[at]) for at, line in enumerate(lines)], True)
            self._left_out[self.rounds[-1]] = [each for each in present if each not in self.rounds[-1].heat_of]
        self._follow(first)

    def seat_anyhow(self) -> None:
        players = self.present
        self.draw([Heat(tuple(each)) for each in heat_plan.dealt(players, self.heats_for(len(players)))])

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        gone = self.setup.attendance.withdrawn
        for number, own in enumerate(self.written, 1):
            missing = [each.name for each in self._left_out[own] if each in self.seeds and each not in gone]
            if missing and not own.is_complete:
                cause = f"Round {number} has no heat for {in_words(missing)}."
                yield Fault((SEATING,), cause, "Check its heat lines. Whoever is left out misses that round.")

    def record(self, match: Match, outcome: Outcome | None, line: Line) -> Iterable[Match]:
        self.rounds[match.round - 1].record(match, outcome)
        return ()

    def ranked_for(self, match: Match) -> Container[Player] | None:
        return ()

    def waiting_for(self, player: Player) -> str:
        return Phrase("the draw") if self.round_to_seat else Phrase("the other heats")

    # Comings and goings

    def attend(self, entry: Withdraw | Reinstate | Absent) -> Iterable[Match]:
        self._follow(0)
        is_nearly_empty = len(self.setup.attendance.withdrawn) >= len(self.seeds) - 1
        return self.matches if is_nearly_empty else self.matches_of(entry.player)

    def admit(self, entry: Add, line: Line) -> Add | None:
        """A latecomer takes a free seat in each written round that has one, and is seated in the rest like anyone."""
        self._check_no_choice(entry)
        had, count = set[int](), self.settings[LANES]
        for own in self.written:
            with_room = [heat for heat in own.heats if not heat.has_begun and len(heat.seats) < self.stages[0].size]
            if with_room:
                heat = min(with_room, key=lambda heat: (had >= {*lanes.free_lanes(heat, count)}, len(heat.seats)))
                lanes.add_to(heat, entry.player, count, had)
                own.heat_of[entry.player] = heat
                had.add(heat.lane_of(heat.seat_of(entry.player)) or 0)
        if not (self.matches_of(entry.player) or self.takes_another_draw):
            return None
        self._enrol(entry.player)
        self._follow(0)
        return entry

    def is_seated(self, player: Player) -> bool:
        needs_no_seat = len(self.written) < len(self.rounds) or player in self.setup.attendance.withdrawn
        return super().is_seated(player) or (player in self.seeds and needs_no_seat)

    def strike(self, player: Player, line: Line) -> None:
        if small := next((heat for heat in self.matches_of(player) if len(heat.seats) < 3), None):
            raise Refusal(f"{small.id} would be left with one player.", f'Write "withdraw {player.name}".')
        for own in (each for each in self.rounds if player in each.heat_of):
            lanes.take_from(own.heat_of.pop(player), player)
        del self.seeds[player]
        self._follow(0)

    def exchange(self, first: Player, second: Player) -> None:
        for own in self.written:
            own.exchange(first, second)

    # Where everyone stands

    def through_from(self, index: int) -> Through | None:
        if index + 1 < len(self.rounds):
            return Through(None)
        wanted = None if self.setup.is_last else self.settings[QUALIFY]
        return wanted._replace(overall=True) if wanted and wanted.players else wanted

    def cut(self) -> Cut | None:
        cut = super().cut()
        return cut and cut._replace(planned=len(cut.through))
