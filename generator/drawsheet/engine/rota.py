"""The rota knows the event's referees, and who takes which match."""

from collections.abc import Iterable, Iterator

from drawsheet.engine.competition import Competition
from drawsheet.engine.floor import Running
from drawsheet.model import limits
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.people import People, Person
from drawsheet.model.problems import Refusal
from drawsheet.model.referees import Referees
from drawsheet.model.roster import Roster
from drawsheet.model.sides import Player, people_in, together
from drawsheet.model.squads import Squads
from drawsheet.model.text import fold

_Key = Match | tuple[Competition, tuple[int, int]]


def _key(competition: Competition, match: Match) -> _Key:
    """A drawn match may be laid out anew, and keeps its place. A pairing that is cancelled gives its place away."""
    return match if match.paired else (competition, competition.place_of(match))


class Rota:
    def __init__(self, people: People, squads: Squads) -> None:
        self._squads = squads
        self.roster = Roster(people)
        """Everyone who is named as a referee is here. One who also plays is the same person as that player."""
        self.declared: dict[Line, Referees] = {}
        self.relieved: dict[Match, tuple[Competition, Player, Line]] = {}
        """Each of these running matches lost this referee at this line, and has not been given another."""
        self._named: dict[Referees, list[Player]] = {}
        self._duties: dict[_Key, Player] = {}
        self._taken_up: dict[Person, Running] = {}
        """Each person last began to referee this match, which may have ended since."""

    def called(self, name: str) -> Player:
        """Give the referee of this name, who is new if nobody has had it."""
        if not (referee := self.roster.named(name)):
            if len(self.roster) >= limits.REFEREES:
                raise Refusal(
                    f"An event can name at most {limits.REFEREES:,} referees.", "Split it into several files."
                )
            self.roster.add(referee := Player(name))
        return referee

    def declare(self, referees: Referees, line: Line) -> None:
        self.declared[line], self._named[referees] = referees, [*map(self.called, referees.names)]

    def named(self, referees: Referees) -> list[Player]:
        return self._named.get(referees, [])

    def taken_by(self, players: Iterable[Player]) -> set[Person]:
        """Give those who cannot referee while these players play, which for a team is its whole squad."""
        return {person for player in players for each in (player, *self._squads.of(player)) for person in each.people}

    def of(self, competition: Competition, match: Match) -> Player | None:
        """Give a match's referee. A walkover has none, and nor has a match that its referee has come to play in."""
        referee = self._duties.get(_key(competition, match)) if self._duties else None
        if not referee or match.was_forfeited or not (match.outcome or match.is_to_come):
            return None
        return referee if referee.people.keys().isdisjoint(self.taken_by(match.players)) else None

    def duties(self, competitions: list[Competition]) -> Iterator[tuple[Competition, Match, Player]]:
        """List the matches that have a referee, played or not."""
        for competition in competitions if self._duties else ():
            for match in competition.matches:
                if (match.outcome or not competition.closed_at) and (referee := self.of(competition, match)):
                    yield competition, match, referee

    def give(self, competition: Competition, match: Match, referee: Player | None) -> None:
        self.relieved.pop(match, None)
        if referee:
            self._duties[_key(competition, match)] = referee
        else:
            self._duties.pop(_key(competition, match), None)

    def take_up(self, running: Running, referee: Player) -> None:
        self._taken_up |= dict.fromkeys(referee.people, running)

    def refereeing(self, person: Person) -> Running | None:
        """Find the running match that this person referees."""
        running = self._taken_up.get(person)
        referee = self.of(*running) if running and running.is_on else None
        return running if referee and person in referee.people else None

    def rename(self, names: dict[str, str]) -> None:
        """Follow an `edit`. `names` gives the new name for each folded old one."""
        for referee in self.roster:
            people = (names.get(fold(each), each) for each in people_in(referee.name))
            referee.name = names.get(fold(referee.name)) or together(people)
        self.roster.refresh()
