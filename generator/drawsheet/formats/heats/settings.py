"""The settings of heats."""

from drawsheet.formats.choices import RankBy, read_rank_by
from drawsheet.journal.settings.values import amounts, number, one_of, several, through, whole
from drawsheet.model import limits
from drawsheet.model.outcome import Number
from drawsheet.model.settings import Changes, Option
from drawsheet.model.values import Through

HEAT_SIZE = Option[tuple[int, ...]]("Heat size", several(whole(2, limits.PLAYERS)), (), Changes.DRAW)
ADVANCE = Option[tuple[Through, ...]]("Advance", several(through), (), Changes.DRAW)
PLACE_POINTS = Option[tuple[Number, ...]]("Place points", amounts(number), (), Changes.PLAN)
RANK_BY = Option("Rank by", read_rank_by, RankBy.ROUND, Changes.PLAN)
BETTER = Option("Better", one_of({"high": 1, "low": -1, "higher": 1, "lower": -1}), 1, Changes.DRAW)
