"""Where a ranking gave the seats, the players whom a line names take the seats of those who have not played there."""

from collections.abc import Container, Sequence
from dataclasses import replace

from drawsheet.engine.applying import any_entry
from drawsheet.engine.applying.score_checks import check_highest
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event, Happening
from drawsheet.engine.followers import Follower
from drawsheet.engine.stand_ins import StandIns
from drawsheet.formats.contract import Phase
from drawsheet.model.entries import Add, Entry, Pair, Plan, Result, Start, Which
from drawsheet.model.line import Line
from drawsheet.model.match import Match, State
from drawsheet.model.sides import Player, players_of

_Moves = dict[Player, Player]
"""Each newcomer takes the seat of this holder."""


def seat_as_written(event: Event, competition: Competition, entry: Result | Start | Pair, line: Line) -> bool:
    """Move players so that the line fits. Give False, having changed nothing, if it cannot be made to."""
    if not competition.playing or competition.waiting_draw:
        return False
    seating = _Seating(competition, event.follower(competition), entry, line)
    if seating.repeats_an_earlier_match() or any(each in competition.attendance.withdrawn for each in seating.named):
        return False
    if seating.phase.carries_over and all(each in seating.phase.seeds for each in seating.named):
        # Moving them would change who brings a result along, so the line goes by its names instead.
        return False
    return seating.among_the_paired() if seating.phase.is_paired else seating.in_a_match()


def begins_despite_a_tie(cup: Follower, entry: Entry) -> bool:
    """Say whether the line is about a match of a cup whose list waits for a ruling."""
    if not (isinstance(entry, Result | Start | Pair | Plan) and entry.match.sides[1:] and cup.undecided):
        return False
    is_repeat = entry.match.number is None and _have_met(players_of(entry.match.sides), cup.source.matches)
    return not (is_repeat or cup.competition.playing)


def note_tie(cup: Follower, level: Sequence[str], first: Happening) -> None:
    """Warn that a cup's first line has settled a tie, unless it moved players and says so already."""
    competition = cup.competition
    went_on = [each for each in competition.roster if each.name in level]
    left_out = [each for each in cup.source.roster if each.name in level and not competition.roster.named(each.name)]
    if first.match and went_on and left_out and not competition.stand_ins:
        competition.stand_ins.append(StandIns(first.line, first.match, went_on, left_out, were_level=True))


def _have_met(players: Sequence[Player], earlier: Sequence[Match]) -> bool:
    names = {each.name for each in players}
    return any(match.outcome and {each.name for each in match.players} == names for match in earlier)


def plan_by_number(event: Event, competition: Competition, entry: Plan, line: Line) -> Happening | None:
    """A plan is for a match's time and place, whoever turns out to play it. It moves nobody."""
    match = competition.match(entry.match.number or 0)
    if not (match and match.is_to_come):
        return None
    ranked = _ranked_for(competition, event.follower(competition), competition.phase_of(match), match)
    if ranked is not None and not all(each in ranked for each in players_of(entry.match.sides)):
        return None
    happening, _ = any_entry.apply(event, competition, replace(entry, match=Which(match.number)), line)
    cause = f"This plans {match.id}, which the ranking now makes {match.pairing}."
    event.problems.append(line.warning(cause, "It counts for that match. Take the names out.", match.id))
    return happening


def may_be_numbered_otherwise(event: Event, competition: Competition, which: Which) -> bool:
    """Where everyone meets everyone, another ranking may give the same matches in another order."""
    match = competition.match(which.number or 0)
    if not match or (phase := competition.phase_of(match)).is_bracket:
        return False
    return _ranked_for(competition, event.follower(competition), phase, match) != ()


def _ranked_for(
    competition: Competition, follower: Follower | None, phase: Phase, match: Match | None
) -> Container[Player] | None:
    """Give those whom a ranking could have seated in the match. None stands for anyone whom the follower can find."""
    if match and (in_this_phase := phase.ranked_for(match)) is not None:
        return in_this_phase
    if phase in competition.written_draws or phase.needs_draw:
        return ()
    if phase.setup.number > 1:
        return {*competition.reached[phase.setup.number - 2].seeds, *phase.seeds}
    return None if follower and follower.is_ranked else ()


class _Seating:
    def __init__(
        self, competition: Competition, follower: Follower | None, entry: Result | Start | Pair, line: Line
    ) -> None:
        assert competition.playing
        self._competition, self._follower, self._entry, self._line = competition, follower, entry, line
        self.named, self.phase = players_of(entry.match.sides), competition.playing
        self._lost_a_tie: list[Player] = []
        self._level = [player for level in self.phase.undecided() for player in level]
        cut = competition.entry_after(competition.reached) if self.phase.is_played_out else None
        if cut and cut.undecided and (settled := cut.despite_ties(self.named)).is_settled:
            self.phase = competition.make(competition.reached, settled)
            self._lost_a_tie = [player for level in settled.undecided for player in level]

    def repeats_an_earlier_match(self) -> bool:
        """Without the new match's number, such a result is more likely typed twice than played twice."""
        if self._entry.match.number is not None or isinstance(self._entry, Pair):
            return False
        earlier = [*self._competition.matches, *(self._follower.source.matches if self._follower else ())]
        return _have_met(self.named, earlier)

    def _could_be_seated(self, match: Match | None) -> bool:
        ranked = _ranked_for(self._competition, self._follower, self.phase, match)
        return ranked is None or all(each in ranked for each in self.named)

    def among_the_paired(self) -> bool:
        phase, number = self.phase, self._entry.match.number
        newcomers = [each for each in self.named if each not in phase.seeds]
        holders = [each for each in reversed(phase.free) if not phase.matches_of(each) and each not in self.named]
        is_new_number = number is None or (number >= phase.setup.first_match and not phase.match(number))
        are_free = all(each in phase.free for each in self.named if each in phase.seeds)
        if not (self._could_be_seated(None) and is_new_number and are_free and len(newcomers) <= len(holders)):
            return False
        moves: _Moves = {}
        for newcomer in newcomers:
            moves[newcomer] = min(holders, key=lambda holder: self._is_of_another_pool(newcomer, holder))
            holders.remove(moves[newcomer])
        return self._seat(number or phase.highest_number + 1, moves)

    def in_a_match(self) -> bool:
        number = self._entry.match.number
        matches = self.phase.matches if number is None else filter(None, [self.phase.match(number)])
        matches = [each for each in matches if not each.has_begun and self._could_be_seated(each)]
        if isinstance(self._entry, Pair) or not matches:
            return False
        if number is not None and matches[0].state is State.BYE:
            return self._in_a_vacancy(matches[0])
        if number is not None and matches[0].state is State.WAITING:
            matches = self._dealt_despite_a_tie(matches[0])
        options = {each: moves for each in matches if (moves := self._moves_into(each)) is not None}
        if not options:
            return False
        match = min(options, key=lambda each: self._upheaval(options[each]))
        holders = {holder: newcomer for newcomer, holder in options[match].items()}
        self._check_result(match, [holders.get(each, each) for each in match.players])
        return self._seat(match.number, options[match])

    def _dealt_despite_a_tie(self, match: Match) -> list[Match]:
        """Seat a round that waits for a ruling as the line implies, and give the match as it then is."""
        is_next_round = self.phase.ranked_for(match) and not any(each.is_playable for each in self.phase.matches)
        if not (self._level and is_next_round and len(self.named) == len(match.seats)):
            return []
        self._check_result(match, self.named)
        self._lost_a_tie = self.phase.play_on_despite_tie(self.named)
        return [*filter(None, [self.phase.match(match.number)])]

    def _in_a_vacancy(self, match: Match) -> bool:
        """Today's ranking may give the seat to someone who has gone home, which leaves a bye."""
        newcomers = [each for each in self.named if each not in self.phase.seeds]
        has_vacancy = any(each.is_vacant for each in self.phase.setup.entry.through)
        if not (has_vacancy and len(newcomers) == 1 and {*self.named} - {*newcomers} == {*match.players}):
            return False
        self._check_result(match, self.named)
        self.phase.admit(Add(newcomers[0], against=match.players[0]), self._line)
        self._competition.open(self.phase, self._line)
        self._competition.stand_ins.append(StandIns(self._line, match.number, newcomers, []))
        return True

    def _moves_into(self, match: Match) -> _Moves | None:
        newcomers = [each for each in self.named if each not in match.players]
        # A heat's result need not name those who have withdrawn, so they keep their seats if they can.
        unnamed = [each for each in match.players if each not in self.named]
        holders = sorted(unnamed, key=self._competition.attendance.withdrawn.__contains__)[: len(newcomers)]
        if self.phase.carries_over and any(map(self._is_of_another_pool, newcomers, holders)):
            holders.reverse()
        can_move = len(holders) == len(newcomers) and not any(map(self.phase.has_played, [*newcomers, *holders]))
        return dict(zip(newcomers, holders, strict=True)) if match.state is State.READY and can_move else None

    def _upheaval(self, moves: _Moves) -> tuple[int, int, int]:
        """Score the moves, least being likeliest: a changed ranking moves few, in their pool, and drops low seeds."""
        strangers = sum(self._is_of_another_pool(*each) for each in moves.items())
        return len(moves), strangers, -sum(map(self.phase.seeds.__getitem__, moves.values()))

    def _is_of_another_pool(self, newcomer: Player, holder: Player) -> bool:
        pools = self.phase.setup.entry.pools
        return pools.get(newcomer) != pools.get(holder)

    def _check_result(self, match: Match, seats: Sequence[Player]) -> None:
        """Refuse a result that would not count anyway, before anyone has moved for it."""
        if isinstance(entry := self._entry, Result):
            check_highest(entry.outcome, self._competition.settings.highest_score)
            self.phase.accept(replace(match, seats=[*seats]), entry.match, entry.outcome)

    def _seat(self, number: int, moves: _Moves) -> bool:
        competition, line = self._competition, self._line
        if not (moves or self._lost_a_tie):
            return False
        competition.open(self.phase, line)
        for newcomer, holder in moves.items():
            self.phase.stand_in(newcomer, holder, line)
            if self._follower and newcomer not in competition.listed_at:
                competition.strike(holder)
                competition.put_last(newcomer, self._follower.line)
        if self._lost_a_tie:
            went_on = [each for each in self._level if each not in self._lost_a_tie]
            competition.stand_ins.append(StandIns(line, number, went_on, self._lost_a_tie, were_level=True))
        if moves:
            competition.stand_ins.append(StandIns(line, number, [*moves], [*moves.values()]))
        return True
