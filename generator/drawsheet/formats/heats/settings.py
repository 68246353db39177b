"""The settings of heats."""

from drawsheet.journal.settings.values import several, through, whole
from drawsheet.model import limits
from drawsheet.model.settings import Changes, Option
from drawsheet.model.values import Through

HEAT_SIZE = Option[tuple[int, ...]]("Heat size", several(whole(2, limits.PLAYERS)), (), Changes.DRAW)
ADVANCE = Option[tuple[Through, ...]]("Advance", several(through), (), Changes.DRAW)
