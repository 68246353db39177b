"""A format starts from here if its matches come from a draw."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from drawsheet.formats.contract import Phase
from drawsheet.formats.terms import Setup
from drawsheet.model.entries import DrawLine
from drawsheet.model.sides import Player
from drawsheet.ranking.cut import Cut


class Drawn(Phase):
    draw_line: ClassVar[type[DrawLine]]

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.needs_draw = setup.is_by_lot or setup.competition.keep_apart

    @property
    def has_all_its_matches(self) -> bool:
        return not self.needs_draw and all(each.players for each in self.matches[-1:])

    def cut_to_draw(self) -> Cut:
        """Where the phase takes another draw, say who has gone on to the coming round and who has not."""
        return Cut([])

    def check_draw_line(self, entry: DrawLine, earlier: Sequence[DrawLine]) -> None:
        """Refuse a line that cannot follow the earlier ones."""

    def begins_another_round(self, drawn: int) -> bool:
        """Say whether a line that names someone again begins the next round, when this one has so many players."""
        return False

    @abstractmethod
    def draw(self, entries: Sequence[DrawLine]) -> None: ...

    def is_seated(self, player: Player) -> bool:
        return bool(self.matches_of(player))

    def _has_reached(self, round_: int) -> bool:
        """Say whether nothing of an earlier round is left to play, except by those who are absent."""
        if self.needs_draw:
            return round_ <= 1
        absent = self.setup.attendance.absent.keys()
        return not any(
            each.round < round_ and each.is_playable and absent.isdisjoint(each.players) for each in self.matches
        )
