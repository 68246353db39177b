"""In a pool everyone plays everyone, and a round robin is a single pool."""

from dataclasses import replace

from drawsheet.formats.declaration import Format
from drawsheet.formats.keep_apart import clubs_apart, drawing_order
from drawsheet.formats.occasion import Occasion
from drawsheet.formats.options import HOME_AND_AWAY, POINTS, PROMOTE_DIVISIONS, SIDES, USUAL, WALKOVER_SCORE
from drawsheet.formats.pools import rules
from drawsheet.formats.pools.carrying import CARRY_OVER, CarryingPools, RoundRobin
from drawsheet.formats.pools.rules import Pools
from drawsheet.formats.pools.views import pools_views
from drawsheet.formats.terms import Proposal
from drawsheet.model.entries import Pool
from drawsheet.model.phrases import Phrase
from drawsheet.model.text import counted


def _propose(phase: Pools, occasion: Occasion) -> list[Proposal]:
    dealt = phase.dealt(drawing_order(phase, occasion.lots))
    parted = clubs_apart(phase, [*dealt.values()], occasion.lots)
    return [Proposal(Pool(name, players)) for name, players in zip(dealt, parted, strict=True)]


def _shape(phase: Pools) -> str:
    matches = counted(len(phase.matches), "match", "matches")
    return f"make {counted(len(phase.pools), 'pool')}, with {matches}" if len(phase.pools) > 1 else f"play {matches}"


_SCORING = (POINTS, rules.POOL_TIEBREAKS, WALKOVER_SCORE, rules.DROPS_WITHDRAWN)
_SETTINGS = (*USUAL, rules.LEGS, HOME_AND_AWAY, SIDES, rules.EXTRA_QUALIFIERS, CARRY_OVER, *_SCORING)
POOLS = Format(
    ("pools", "groups"),
    CarryingPools,
    (*_SETTINGS, rules.POOL_SIZE, rules.POOL_COUNT),
    Pools.most_matches,
    _propose,
    pools_views,
    _shape,
    Phrase("qualified for the pools"),
)
ROUND_ROBIN = replace(
    POOLS,
    names=("round robin", "league", "all play all"),
    rules=RoundRobin,
    settings=(*_SETTINGS, PROMOTE_DIVISIONS),
    most_matches=RoundRobin.most_matches,
    qualified=Phrase("qualified for the round robin"),
    family="pools",
)
