"""A ladder: any two may play, and a winner from below takes the loser's rung."""

from drawsheet.formats.declaration import Format
from drawsheet.formats.ladder.rules import REACH, Ladder
from drawsheet.formats.options import BEST_OF, LENGTH
from drawsheet.formats.views import RoundView, StandingsView, View
from drawsheet.model.phrases import Phrase


def _views(phase: Ladder) -> list[View]:
    challenges = [match for match in phase.matches if not match.outcome]
    played = [match for match in phase.matches if match.outcome]
    lists = (RoundView(Phrase("Challenges"), challenges, is_up=True), RoundView(Phrase("Results"), played))
    return [StandingsView(Phrase("Ladder"), phase.standings()), *(each for each in lists if each.matches)]


LADDER = Format(
    ("ladder",),
    Ladder,
    (LENGTH, BEST_OF, REACH),
    lambda players, settings: 0,
    lambda phase, occasion: [],
    _views,
    lambda phase: "stand on the ladder, and any two may play",
    carried_on=lambda phase: [[row.player for row in phase.standings()[0].rows]],
)
