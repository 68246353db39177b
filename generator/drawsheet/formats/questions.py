"""The desk, the pages and the director ask these questions of any phase, so that none need know its format."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import ClassVar

from drawsheet.formats.terms import ByePoints, SatOut
from drawsheet.model.entries import AboutPhase, Bye
from drawsheet.model.match import Match
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Refusal
from drawsheet.model.scorebook import Scorebook
from drawsheet.model.sides import Player
from drawsheet.ranking.promotion import Moves


class Questions:
    """Every question has a plain answer here, so a format answers only those in which it differs."""

    # How it is played

    is_bracket: ClassVar[bool] = False
    """Its matches are wired together, so it can be shown before its players are known, and a place in it is final."""
    is_drawn_ahead: ClassVar[bool] = False
    """As a first phase, its matches can be laid out with labels in the seats, before any player is known."""
    is_paired: ClassVar[bool] = False
    """Its matches are made by pairing players as play goes on."""
    is_all_play_all: ClassVar[bool] = False
    """All its matches are known from the draw, and may be played in any order."""
    is_open_ended: ClassVar[bool] = False
    """It runs until the organiser types "close"."""
    shows_seeds: ClassVar[bool] = False
    """Seeds are shown beside the names. In a league or on a ladder they would be taken for places."""
    scorebook: Scorebook | None = None
    """A phase that has figures in place of matches keeps them here."""

    @property
    def total(self) -> int | None:
        """The two scores of every match add up to this number, if the rules fix one."""
        return None

    @property
    def is_due_to_close(self) -> bool:
        """An open-ended phase has had all the play that was planned for it."""
        return False

    # The draw

    needs_draw = False
    """No fixed rule makes the draw, and none has been written yet."""

    @property
    def takes_another_draw(self) -> bool:
        """The phase has opened, but its coming round may still be drawn by hand."""
        return False

    @property
    def round_to_seat(self) -> int:
        """Play waits for "next" to write the heats of this round. It is 0 while nothing is due."""
        return 0

    @property
    def seats_rounds_ahead(self) -> bool:
        """The heats of every round can be written before any is run."""
        return False

    @property
    def rounds_to_seat_again(self) -> range:
        """New `heat` lines would replace those of these rounds."""
        return range(0)

    def seat_anyhow(self) -> None:
        """Seat the round that is due without any search, for an estimate of the day's end."""

    @property
    def has_all_its_matches(self) -> bool:
        """Nobody will be given a match that they do not have already."""
        return False

    # Divisions

    promotion: Moves | None = None
    """In a division these teams go up and down. The engine works that out, since it depends on the neighbours."""

    # Matches that lead to other matches

    def winner_goes_to(self, match: Match) -> tuple[Match, int] | None:
        """Give the match and the seat that this match's winner takes next."""
        return None

    def is_upset(self, match: Match) -> bool:
        return False

    def resting_on(self, match: Match) -> list[Match]:
        """List the begun matches that stand in the way of changing this one's winner, in an order to cancel them."""
        return []

    def without_a_finish(self) -> set[Player]:
        """Give those who have a place although they did not finish, as after dnf, dns or dq."""
        return set()

    # Pools

    def by_pool(self) -> dict[str, list[list[Player]]]:
        """Give each pool's players from best to last, keeping together those who are level."""
        return {}

    @property
    def carries_over(self) -> bool:
        """Those who come from one pool of the phase before do not meet again."""
        return False

    @property
    def carried(self) -> Sequence[Match]:
        """These matches of an earlier phase count in this one's tables too. They are not among its own matches."""
        return ()

    def carried_of(self, player: Player) -> Sequence[Match]:
        return ()

    # Rounds

    round = 0
    """Pairing has reached this round. It stays 0 where the matches come from a draw."""
    byes: Mapping[int, Mapping[Player, SatOut]] = {}
    """These players have a bye, listed by round."""

    @property
    def by_rounds(self) -> bool:
        """Everyone plays round by round, and not whenever they are free."""
        return True

    @property
    def pairs_rounds_ahead(self) -> bool:
        """A round may be paired while earlier ones are still to be played."""
        return self.is_open_ended and self.by_rounds

    @property
    def last_round(self) -> int | None:
        """Pairing stops after this round, if the settings say when."""
        return None

    @property
    def round_on(self) -> int:
        """This is the earliest round that has a pairing still to be played, or 0 where nobody is paired."""
        return 0

    def resting(self, number: int) -> list[Player]:
        """List those who take their turn to sit out a round."""
        return []

    @property
    def bye_points(self) -> ByePoints | None:
        """A bye may be given these points. There are none where a bye earns nothing by itself."""
        return None

    def is_left_over(self, bye: Bye) -> bool:
        """Say whether this is the bye of the one player for whom the round has no opponent."""
        return False

    def is_last_rounds_bye(self, entry: AboutPhase) -> bool:
        """Say whether the entry only writes down the bye of whoever was left over in the round before."""
        return False

    # Pairings

    running: Mapping[Player, Match] = {}
    """Each of these players is paired in a match that has no result yet."""
    named_apart: Mapping[str, Player] = {}
    """Each name under "Keep apart" means this player, even after a change of name."""

    @property
    def free(self) -> Sequence[Player]:
        """These players can be paired now. They are in seed order."""
        return ()

    @property
    def can_pair(self) -> bool:
        """Enough players are waiting for "next" to pair them."""
        return False

    def held_until(self, now: datetime) -> datetime | None:
        """Give the time at which pairings that wait for the clock are due."""
        return None

    def kept_from(self, player: Player) -> set[Player]:
        """Give those whom no proposal may set against this player."""
        return set()

    def nothing_to_pair(self) -> Refusal | None:
        """Explain why "next" finds nothing although no pairing is running, if the format has a reason of its own."""
        return None

    def as_substitute(self, new: Player, old: Player) -> Player:
        """Give the new player whatever details it takes to be paired in the old one's place."""
        return new

    def waiting_for(self, player: Player) -> str:
        """Say what someone without a match is waiting for, in words that follow "for"."""
        return Phrase("the draw") if self.needs_draw else Phrase("the other results")
