"""A run of `draw`, `Pool` or `heat` lines counts only as a whole."""

from collections.abc import Iterator

from drawsheet.engine.applying.finding import too_few_players
from drawsheet.engine.competition import Competition
from drawsheet.engine.followers import Follower
from drawsheet.engine.stand_ins import StandIns
from drawsheet.formats.contract import Phase
from drawsheet.formats.drawn import Drawn
from drawsheet.model.entries import DrawLine, Pool, named_in
from drawsheet.model.line import Line
from drawsheet.model.problems import Problem, Reason, Refusal
from drawsheet.model.sides import Player
from drawsheet.ranking.cut import Cut, Entrant


class DrawLines:
    def __init__(self, competition: Competition, follower: Follower | None) -> None:
        self.competition, self._follower = competition, follower
        self._newcomers: list[Player] = []
        """The lines name these players under "Players from", though today's ranking does not send them."""
        self.lines: list[Line] = []
        self.entries: list[DrawLine] = []
        self.errors: list[Problem] = []
        self.is_applied = False
        self._drawn_at: dict[Player, Line] = {}
        self._in_round: set[Player] = set()
        self._has_rounds = False
        self._pools: set[str] = set()
        self._phase: Drawn | None = None

    def add(self, entry: DrawLine, line: Line) -> None:
        for player in named_in(entry):
            if self._follower and player not in self.competition.listed_at:
                if self.competition.has_opened:
                    raise self.competition.roster.unknown(player.name)
                self.competition.put_last(player, self._follower.line)
                self._newcomers.append(player)
        phase = self._phase or phase_to_draw(self.competition)
        if not isinstance(phase, Drawn):
            raise _misplaced(phase, "no draw")
        if not isinstance(entry, phase.draw_line):
            raise _misplaced(phase, f'"{phase.draw_line.__name__.lower()}" lines')
        phase.check_draw_line(entry, self.entries)
        if isinstance(entry, Pool) and entry.name in self._pools:
            raise Refusal(f"{entry.word} {entry.name} is written twice.", "Give each a letter or a number of its own.")
        players = named_in(entry)
        is_new_round = not self._in_round.isdisjoint(players) and phase.begins_another_round(len(self._in_round))
        for player in players:
            if player in self._in_round and not is_new_round:
                raise Refusal(
                    f"{player.name} is in the draw twice (also on line {self._drawn_at[player].number}).",
                    "Give each player one seat.",
                    player.name,
                )
            if phase in self.competition.opened and player not in phase.seeds:
                raise Refusal(f"{player.name} is not in this phase.", "Check the name.", player.name)
        self._phase = phase
        self._in_round = {*players} if is_new_round else self._in_round.union(players)
        self._has_rounds |= is_new_round
        self._drawn_at |= dict.fromkeys(players, line)
        if isinstance(entry, Pool):
            self._pools.add(entry.name)
        self.lines.append(line)
        self.entries.append(entry)

    def close(self) -> Iterator[Problem]:
        """Make the draw unless it is incomplete, and give the errors."""
        yield from self._draw()
        if self._newcomers:
            self.competition.strike(*(self._not_sent() if self.is_applied else self._newcomers))

    def _not_sent(self) -> list[Player]:
        """List the players from another competition whose seats the newcomers take, lowest seeds first."""
        taken = reversed(self._follower.taken if self._follower else [])
        return [each for each in taken if each not in self._drawn_at][: len(self._newcomers)]

    def _draw(self) -> Iterator[Problem]:
        if not self._phase:
            yield from self.errors
            return
        phase = self._phase if self._phase in self.competition.opened else self._with_those_drawn(self._phase)
        # What is left beside a bad line may happen to be a smaller bracket, which would crown the wrong champion.
        is_short = len(self._drawn_at) < (self._phase if phase.setup.number > 1 else phase).to_draw
        if self.errors and (is_short or self._has_rounds):
            yield from (error._replace(cause=f"{error.cause} The whole draw waits for it.") for error in self.errors)
            return
        yield from self.errors
        is_first_draw, ranked = phase not in self.competition.opened, self._ranked(phase)
        try:
            phase.draw(self.entries)
        except Refusal as refusal:
            yield self.lines[-1].error(refusal)
            return
        self.is_applied = True
        self._note_stand_ins(phase, ranked)
        if is_first_draw:
            self.competition.written_draws.add(phase)
        self.competition.open(phase, self.lines[0])

    def _ranked(self, phase: Drawn) -> Cut:
        """Find whom today's ranking would put in this draw, and whom it would leave out."""
        competition = self.competition
        if phase in competition.opened:
            return phase.cut_to_draw()
        if phase.setup.number > 1:
            return competition.entry_after(competition.reached[: phase.setup.number - 1]) or Cut([])
        return Cut([*map(Entrant, self._not_sent())], out=frozenset(self._newcomers))

    def _note_stand_ins(self, phase: Drawn, ranked: Cut) -> None:
        competition = self.competition
        is_later_phase = phase.setup.number > 1 and phase not in competition.opened
        newcomers = [each for each in self._drawn_at if each in ranked.out and each not in ranked.players]
        if newcomers and (matches := phase.matches_of(newcomers[0])):
            displaced = [each for each in ranked.players if each not in self._drawn_at]
            before = competition.reached[phase.setup.number - 2] if is_later_phase else None
            line = self._drawn_at[newcomers[0]]
            stand_ins = StandIns(line, matches[-1].number, newcomers, displaced, by_written_draw=True, ranked_by=before)
            competition.stand_ins.append(stand_ins)

    def _with_those_drawn(self, phase: Drawn) -> Drawn:
        """A written draw settles a tie at the cut. In a first phase, its lines may have listed more players."""
        competition = self.competition
        before = competition.reached[: phase.setup.number - 1]
        cut = competition.entry_after(before) or Cut([])
        known, not_sent = set(cut.players), self._not_sent()
        in_order = dict.fromkeys([*(player for level in cut.undecided for player in level), *self._drawn_at])
        others = [player for player in in_order if player in self._drawn_at and player not in known]
        through = [
            each if each.player or each.is_vacant or not others else each._replace(player=others.pop(0))
            for each in cut.through
        ]
        seated = [each for each in through if each.player and each.player not in not_sent]
        made = competition.make(before, cut._replace(through=[*seated, *map(Entrant, others)]))
        assert isinstance(made, Drawn)
        return made


def _misplaced(phase: Phase, what_it_has: str) -> Refusal:
    cause = f"This line does not belong in {phase.setup.format}, which has {what_it_has}."
    return Refusal(cause, 'Check "Format", or remove the line.')


def phase_to_draw(competition: Competition) -> Phase:
    """Give the phase that draw lines would be for now."""
    playing = competition.playing
    if not playing:
        raise too_few_players("There is nobody to draw.")
    if not (opened_at := competition.opened_at.get(playing)) or playing.takes_another_draw:
        return playing
    cut = competition.entry_after(competition.reached)
    if playing.is_played_out and cut and cut.undecided:
        return competition.make(competition.reached, cut.despite_ties(()))
    if not playing.setup.is_last and not playing.is_played_out:
        raise Refusal(
            f"The draw is made for the {playing.setup.format} (line {opened_at.number}), which is unfinished.",
            "Enter the remaining results above the next phase's draw.",
        )
    raise Refusal(
        f"The draw is made (line {opened_at.number}), and a draw is never redone.",
        "Remove this line, or undo back to the draw first.",
        kind=Reason.DRAWN_ALREADY,
    )
