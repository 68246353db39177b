"""Says who could referee a match, and chooses among those who are free in the hall."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cached_property

from drawsheet.director.hall import Hall
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.floor import Running
from drawsheet.formats.contract import Phase
from drawsheet.model.line import line_number
from drawsheet.model.match import Branch, Match
from drawsheet.model.people import Person
from drawsheet.model.sides import Player
from drawsheet.model.values import when_of

_NOT_POOLS = frozenset(map(str, Branch))


def has_referees(event: Event) -> bool:
    return bool(event.rota.roster) or any(each.settings.referees.are_wanted for each in event.competitions)


def is_taken_by_its_pool(competition: Competition, match: Match) -> bool:
    return competition.settings.referees.are_players and str(match.branch) not in _NOT_POOLS


def is_taken_by_a_loser(competition: Competition, match: Match) -> bool:
    return competition.settings.referees.are_players and competition.phase_of(match).is_bracket


class Candidates:
    """These are the people who could referee the event's matches as it stands, free or not."""

    def __init__(self, event: Event) -> None:
        self._event = event
        self._pools: dict[Phase, dict[str, dict[Player, None]]] = {}
        self._absent = {
            person: (competition, player)
            for competition in event.competitions
            for player in competition.attendance.absent
            for person in player.people
        }

    def of(self, competition: Competition, match: Match) -> list[Player]:
        referees, gone = competition.settings.referees, competition.attendance.withdrawn
        if not referees.are_players:
            return self._event.rota.named(referees)
        if not is_taken_by_its_pool(competition, match):
            return [each for each in competition.roster if each not in gone]
        if (phase := competition.phase_of(match)) not in self._pools:
            pools = self._pools[phase] = {}
            for each in phase.matches:
                pools.setdefault(each.branch, {}).update(dict.fromkeys(each.players))
        return [each for each in self._pools[phase].get(match.branch, ()) if each not in gone]

    def is_away(self, referee: Player, at: datetime) -> bool:
        absent = (self._absent[person] for person in referee.people if person in self._absent)
        return any(owner.playing and owner.playing.is_absent(player, when_of(at)) for owner, player in absent)

    def last_losers(self, table: int | None) -> Sequence[Player]:
        """Give whoever lost the last match on this table, if they referee and have not gone home."""
        competition, match = self._last_played.get(table) or (None, None)
        if not (competition and match and match.winner and competition.settings.referees.are_players):
            return ()
        losers = (each for each in match.players if each not in match.winner.players)
        return [each for each in losers if each not in competition.attendance.withdrawn]

    @cached_property
    def _last_played(self) -> dict[int | None, Running]:
        matches = (Running(each, match) for each in self._event.competitions for match in each.matches)
        played = (each for each in matches if each.match.outcome and not each.match.was_forfeited)
        in_order = sorted(played, key=lambda each: line_number(each.match.ended))
        return {table: each for each in in_order if (table := self._event.floor.meant_for(*each))}

    def leave_one_over(self, hall: Hall, competition: Competition, match: Match) -> bool:
        """Say whether a pool could start this match too, and still referee all that it is playing."""
        if not is_taken_by_its_pool(competition, match):
            return True
        pool = self.of(competition, match)
        playing = {hall.busy[person][0] for each in pool for person in each.people if person in hall.busy}
        own = sum(each.competition is competition and each.match.branch == match.branch for each in playing)
        spare = sum(each not in match.players and hall.busy.keys().isdisjoint(each.people) for each in pool)
        return spare > own


def referees_for(
    event: Event, hall: Hall, called: Sequence[tuple[Running, int]], wanted_next: Collection[Person], now: datetime
) -> dict[Match, Player]:
    """Give a referee to each match that is called to a table, as far as they go. Its players are busy already."""
    candidates, chosen = Candidates(event), dict[Match, Player]()
    duties = [*event.rota.duties(event.competitions)]
    count = Counter(person for _, _, referee in duties for person in referee.people)
    playing = event.rota.taken_by(player for running, _ in hall.busy.values() for player in running.match.players)

    def take(running: Running, referees: Sequence[Player]) -> None:
        if running.match in chosen:
            return
        free = [each for each in referees if hall.is_free(each.people) and not candidates.is_away(each, now)]
        free = [each for each in free if playing.isdisjoint(each.people)]
        keeps_to_its_pool = is_taken_by_its_pool(*running)

        def turn(referee: Player) -> tuple[bool, int, bool]:
            # Outside a pool there is usually someone whose own match the duty would not hold up.
            is_wanted = any(person in wanted_next for person in referee.people)
            return is_wanted and not keeps_to_its_pool, max(count[person] for person in referee.people), is_wanted

        if referee := min(free, key=turn, default=None):
            chosen[running.match] = referee
            hall.on_duty |= dict.fromkeys(referee.people, running)
            count.update(referee.people.keys())

    for running, _ in called:
        take(running, [*filter(None, [event.rota.of(*running)])])
    for running, table in called:
        take(running, candidates.last_losers(table) if is_taken_by_a_loser(*running) else ())
    # A pool has the fewest to choose from.
    for running, _ in sorted(called, key=lambda each: not is_taken_by_its_pool(*each[0])):
        take(running, candidates.of(*running))
    return chosen
