"""On a ladder any two may play, and a winner from below takes the loser's rung."""

from drawsheet.formats.declaration import Format
from drawsheet.formats.ladder.rules import REACH, Ladder
from drawsheet.formats.options import BEST_OF, LENGTH
from drawsheet.formats.views import Marks, RoundView, StandingsView, View
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player


def _views(phase: Ladder) -> list[View]:
    standings, is_on = phase.standings(), not phase.is_played_out
    rungs = {row.player: row.place for row in standings[0].rows}
    challenges = [match for match in phase.matches if not match.outcome]
    played = [match for match in phase.matches if match.outcome]
    coming = RoundView(Phrase("Challenges"), challenges, is_up=is_on, rungs=rungs)
    lists = [each for each in (coming, RoundView(Phrase("Results"), played)) if each.matches]
    pairs = (sorted(match.players, key=rungs.__getitem__) for match in challenges if is_on)
    marks = Marks(reasons={lower: Phrase("challenges rung {number}", number=rungs[upper]) for upper, lower in pairs})
    return [StandingsView(Phrase("Ladder"), standings, marks, rounds=lists, has_rungs=True), *lists]


def _may_challenge(phase: Ladder) -> dict[Player, list[Player]]:
    if not (reach := phase.settings[REACH]):
        return {}
    order = [row.player for row in phase.standings()[0].rows]
    return {player: order[max(index - reach, 0) : index] for index, player in enumerate(order)}


LADDER = Format(
    ("ladder",),
    Ladder,
    (LENGTH, BEST_OF, REACH),
    lambda players, settings: 0,
    lambda phase, occasion: [],
    _views,
    lambda phase: "stand on the ladder, and any two may play",
    carried_on=lambda phase: [[row.player for row in phase.standings()[0].rows]],
    spoken_of_as="ladders",
    has_rungs=True,
    is_self_arranged=True,
    may_challenge=_may_challenge,
)
