"""Boxes are small leagues one above the other, with promotion between them."""

from drawsheet.formats.boxes.rules import PROMOTE, Boxes
from drawsheet.formats.declaration import Format
from drawsheet.formats.keep_apart import drawing_order
from drawsheet.formats.occasion import Occasion
from drawsheet.formats.pools import POOLS
from drawsheet.formats.pools.carrying import CARRY_OVER
from drawsheet.formats.terms import Proposal
from drawsheet.formats.views import Marks, StandingsView, View, rounds_of
from drawsheet.model.entries import Pool
from drawsheet.model.phrases import Phrase
from drawsheet.model.text import counted


def _propose(phase: Boxes, occasion: Occasion) -> list[Proposal]:
    boxes = phase.dealt(drawing_order(phase, occasion.lots))
    return [Proposal(Pool(name, tuple(players), "Box")) for name, players in boxes.items()]


def _views(phase: Boxes) -> list[View]:
    moves = phase.moves()
    marks = Marks(moves.up, moves.undecided, down=moves.down, is_promotion=True)
    standings = StandingsView(Phrase("Boxes"), phase.standings(), marks, is_crossed=True, dropped=phase.dropped)
    return [standings, *rounds_of(phase, lambda match: phase.title(match.branch))]


def _shape(phase: Boxes) -> str:
    return f"make {counted(len(phase.pools), 'box', 'boxes')}, with {counted(len(phase.matches), 'match', 'matches')}"


BOXES = Format(
    ("boxes", "box league"),
    Boxes,
    (*(each for each in POOLS.settings if each is not CARRY_OVER), PROMOTE),
    Boxes.most_matches,
    _propose,
    _views,
    _shape,
    family="pools",
    carried_on=Boxes.next_boxes,
    pool_word="box",
    is_self_arranged=True,
)
