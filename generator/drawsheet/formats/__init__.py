"""The list of formats. Everything above this package knows a format only by its declaration and the contract."""

from typing import Any

from drawsheet.formats import boxes, heats, knockout, ladder, lives, pools, scores, social, swiss
from drawsheet.formats.declaration import Format
from drawsheet.journal.settings.keys import declare

FORMATS: dict[str, Format[Any]] = {}


def register(*formats: Format[Any]) -> None:
    for each in formats:
        FORMATS[each.names[0]] = each
        declare(each.names, each.settings)


register(knockout.KNOCKOUT, knockout.DOUBLE_ELIMINATION, knockout.PLACEMENT)
register(pools.POOLS, pools.ROUND_ROBIN)
register(swiss.SWISS)
register(lives.LIVES)
register(heats.HEATS)
register(scores.SCORES)
register(social.AMERICANO, social.MEXICANO, social.KING_OF_THE_COURT, social.MELEE)
register(ladder.LADDER)
register(boxes.BOXES)
