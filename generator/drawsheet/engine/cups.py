"""A cup is a follower whose number of players is known beforehand, so that it has its empty draw from the start."""

from collections.abc import Iterator
from contextlib import contextmanager

from drawsheet.engine import cup_seats
from drawsheet.engine.chain import going_on
from drawsheet.engine.competition import Competition
from drawsheet.engine.followers import Follower
from drawsheet.formats.contract import Phase
from drawsheet.model.line import Line
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player
from drawsheet.model.values import PlayersFrom, Seeding
from drawsheet.ranking.cut import Cut, Entrant
from drawsheet.ranking.levels import Level


def new_follower(
    competition: Competition, source: Competition, wanted: PlayersFrom, line: Line, everyone: list[Follower]
) -> Follower:
    """`everyone` is the event's own list of followers, in which a cup sees those that come later too."""
    if wanted.is_exact or wanted.of_each or wanted.is_the_rest:
        return Cup(competition, source, wanted, line, everyone)
    return Follower(competition, source, wanted, line)


class Cup(Follower):
    def __init__(
        self, competition: Competition, source: Competition, wanted: PlayersFrom, line: Line, everyone: list[Follower]
    ) -> None:
        super().__init__(competition, source, wanted, line)
        self._everyone = everyone
        self._seats: Cut | None = None
        self._ranked: Cut | None = None
        self._sent: list[Player] = []
        """These players of the source stand behind `taken`."""
        self._ignores_ties = False
        competition.given_seats = self._first_seats

    def forget(self) -> None:
        self._seats = self._ranked = None
        self.competition.await_seats()

    def follow(self) -> None:
        if not self.competition.has_opened:
            super().follow()
            self._sent = self._chosen()
            self.competition.await_seats()

    def follow_others(self) -> None:
        if not self.competition.has_opened and self._chosen() != self._sent:
            self.follow()

    @property
    def _phase(self) -> Phase | None:
        return next(iter(self.source.opened or self.source.reached), None)

    @property
    def _others_of_source(self) -> list[Follower]:
        return [each for each in self._everyone if each.source is self.source and each is not self]

    @property
    def _cups(self) -> list["Cup"]:
        """List this cup and the others of its source."""
        return [each for each in self._everyone if isinstance(each, Cup) and each.source is self.source]

    @property
    def _above(self) -> list[Follower]:
        own = self.competition.heading.number
        return [each for each in self._others_of_source if each.competition.heading.number < own]

    def has_taken(self) -> set[Player]:
        displaced = self._displaced
        # A substitute has another name, and must not send the one who left into the next cup.
        sent = (player for player, own in zip(self._sent, self.taken, strict=True) if own not in displaced)
        return super().has_taken().union(sent)

    def expected(self, phase: Phase) -> int:
        return len(self.ranked.through)

    @property
    def ranked(self) -> Cut:
        """Give the seats by today's ranking, with the source's players in those that are settled."""
        if self._ranked is None:
            self._ranked = self._rank(phase) if (phase := self._phase) else Cut([])
        return self._ranked

    def _rank(self, phase: Phase) -> Cut:
        places, name, above = self.wanted.places or range(0), self.source.name, self._above
        if self.wanted.is_exact:
            return cup_seats.best(phase, name, len(places), self._waits)
        if self.wanted.of_each:
            return cup_seats.by_place(phase, name, places.__contains__, self._waits)
        if above and phase.setup.is_last and all(each.wanted.of_each for each in above):
            gone_up = [each.wanted.places or () for each in above]
            return cup_seats.by_place(phase, name, lambda place: all(place not in up for up in gone_up), self._waits)
        if (taken := self._taken_above(phase)) is not None:
            return cup_seats.the_others(phase, name, taken)
        ahead = min(going_on(phase) + sum(each.expected(phase) for each in above), len(phase.seeds))
        return cup_seats.in_a_row(name, ahead + 1, [None] * (len(phase.seeds) - ahead))

    def _taken_above(self, phase: Phase) -> set[Player] | None:
        """Find all who play on elsewhere, in the source's own next phase too. Give None until that is settled."""
        source, cut = self.source, phase.cut()
        if not (self.is_ranked and (phase.setup.is_last or source.opened[1:] or (cut and cut.is_settled))):
            return None
        taken = set(source.opened[1].seeds if source.opened[1:] else source.entry_players())
        for each in self._above:
            ranked = each.ranked if isinstance(each, Cup) and not each.competition.has_opened else None
            if not (each.competition.has_opened or (ranked or each).is_settled):
                return None
            taken.update(ranked.players if ranked else each.has_taken())
        return taken

    def _waits(self, tied: Level) -> bool:
        """A tie needs no ruling once one of its players has begun in a cup."""
        if self.competition.has_opened or any(each._ignores_ties for each in self._cups):
            return False
        return all(each.has_taken().isdisjoint(tied) for each in self._cups if each.competition.has_opened)

    @property
    def seats(self) -> Cut:
        """Give the seats as they stand: nobody comes who has gone home, or who has begun in another cup instead."""
        if self._seats is None:
            cut, gone = self.ranked, set(self.source.attendance.withdrawn)
            for each in self._others_of_source if self.is_ranked else ():
                if isinstance(each, Cup) and each.competition.has_opened:
                    cut = cup_seats.exchanged(cut, self.source.opened[0], each.has_taken(), each.ranked.players)
                    gone.update(each.has_taken() if self.wanted.is_the_rest and each in self._above else ())
            seats = [
                each._replace(player=None, is_vacant=True) if each.player in gone else each for each in cut.through
            ]
            self._seats = cut._replace(through=seats)
        return self._seats

    @property
    def undecided(self) -> Level:
        if not self.is_ranked:
            return []
        above = (each.undecided for each in self._above if self.wanted.is_the_rest and not self.ranked.is_settled)
        return next(iter(self.ranked.undecided), None) or next(filter(None, above), [])

    @property
    def is_settled(self) -> bool:
        return self.is_ranked and self.seats.is_settled

    def _chosen(self) -> list[Player]:
        return self.seats.players if self.is_settled else []

    @contextmanager
    def despite_tie(self) -> Iterator[None]:
        """Fill the list in seed order for a line that shows the cup to have begun, unless that line is refused."""
        self._ignore_ties(True)
        try:
            yield
        finally:
            self._ignore_ties(False)

    def _ignore_ties(self, ignores: bool) -> None:
        self._ignores_ties = ignores
        for each in self._cups:
            each.forget()
        self.follow()

    def _first_seats(self, listed: list[Player]) -> Cut:
        """Give the seats of the first phase. Anyone whom the competition lists itself comes after the source's."""
        is_by_place = self.competition.settings.seeding is Seeding.LISTED
        if not self.is_settled:
            # A list that has been made by hand does not wait for the source.
            if listed[1:] or (self.source.closed_at and not self.is_ranked) or not self.seats.through:
                return Cut([*map(Entrant, listed)])
            seats = [*self.seats.through, *(Entrant(each, each.name) for each in listed)]
            if not is_by_place:
                seats = [Entrant(None, Phrase("seed {number}", number=seed)) for seed in range(1, len(seats) + 1)]
            cut = Cut(seats, keeps_seats=True)
            return cut.without_players() if cut.is_settled else cut
        if self.wanted.is_exact or not is_by_place:
            vacant = [Entrant(None, is_vacant=True) for each in self.seats.through if each.is_vacant]
            return Cut([*map(Entrant, listed), *vacant], keeps_seats=True)
        own, others, seats = dict(zip(self._sent, self.taken, strict=True)), dict.fromkeys(listed), []
        for seat in self.seats.through:
            player = own.get(seat.player) if seat.player else None
            is_there = player in others
            seats.append(seat._replace(player=player if is_there else None, is_vacant=not is_there))
            if player and is_there:
                del others[player]
        return Cut([*seats, *map(Entrant, others)], keeps_seats=True)
