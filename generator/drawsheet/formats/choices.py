"""Settings that two formats read alike, though each takes only some of the values."""

import re
from typing import NamedTuple

from drawsheet.journal.settings.values import one_of, words
from drawsheet.ranking.series import RankBy


class Pairing(NamedTuple):
    by_rounds: bool = False
    minutes: int | None = None


def read_pairing(text: str) -> Pairing:
    if found := re.fullmatch(r"every ([1-9][0-9]{0,3}) ?min(?:ute)?s?", words(text)):
        return Pairing(minutes=int(found[1]))
    return one_of({"continuous": Pairing(), "rounds": Pairing(True), "every 15 minutes": Pairing(False, 15)})(text)


read_rank_by = one_of({each.value: each for each in RankBy})
