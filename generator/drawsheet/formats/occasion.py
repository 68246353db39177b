"""The occasion of a proposal is kept apart from the other terms, since the rules must not know of chance."""

from collections.abc import Sequence
from datetime import datetime
from random import Random
from typing import NamedTuple


class Occasion(NamedTuple):
    """A proposal may depend on these, beside its phase."""

    lots: Random
    now: datetime
    tables: Sequence[int] = ()
    """The competition may use these tables. There are none where tables are not managed."""
    is_asked: bool = False
    """The organiser typed "next", so a round may be paired ahead."""
    is_quick: bool = False
    """Somebody is waiting for something else, so a pairing that takes time is left out unless it is known."""
    is_for_all_rounds: bool = False
    """Every round that can be seated ahead is wanted, in place of any that have not begun."""
