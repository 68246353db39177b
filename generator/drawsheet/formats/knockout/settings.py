"""A knockout's settings say what is played beside its main bracket."""

from enum import StrEnum
from typing import NamedTuple

from drawsheet.journal.settings.values import YES_OR_NO, one_of, yes_or_no
from drawsheet.model.settings import Changes, Option, PhaseSettings


class Consolation(StrEnum):
    NO = "no"
    YES = "yes"
    FIRST_MATCH = "first match"
    ALL_PLACES = "all places"


_KINDS = {word: Consolation.YES if on else Consolation.NO for word, on in YES_OR_NO.items()}
_KINDS |= {"first match": Consolation.FIRST_MATCH, "all places": Consolation.ALL_PLACES}

THIRD_PLACE = Option("Third place", yes_or_no, False)
# Unset, these three are all off in a knockout and all on in double elimination.
CONSOLATION = Option[Consolation | None]("Consolation", one_of(_KINDS), None, Changes.DRAW)
RECONCILIATION = Option[bool | None]("Reconciliation", yes_or_no, None, Changes.DRAW)
RECHARGE = Option[bool | None]("Recharge", yes_or_no, None, Changes.DRAW)


class Extras(NamedTuple):
    """Each of these extras can be played only with the one before it."""

    consolation: Consolation
    reconciliation: bool
    recharge: bool


def extras(settings: PhaseSettings, all_on: bool) -> Extras:
    kind = settings[CONSOLATION] or (Consolation.YES if all_on else Consolation.NO)
    reconciliation, recharge = settings[RECONCILIATION], settings[RECHARGE]
    has_final = (all_on if reconciliation is None else reconciliation) and kind is Consolation.YES
    return Extras(kind, has_final, (all_on if recharge is None else recharge) and has_final)
