"""Finds ratings that stand at the end of the names, as in "Ana Berg 1850" or "Ana Berg (1850)"."""

import re
from collections.abc import Iterable

from drawsheet.model.text import fold, plain

_FIGURE = r"[1-9][0-9]{2,3}|[0-9]{1,4}[.,][0-9]{1,2}"
_RATED = re.compile(rf"(?i)(.*?[^\W\d_][.)]?)(?: ?[-:=] ?| ?[(\[]| )(?:(?:elo|dwz|ttr|rating):? ?)?({_FIGURE})[)\]]?")
# A club's name may end in the year of its founding: "TSV 1860", "Hamburger SV 1887".
_CLUB = re.compile(r"\b(?:A?FC|[A-Z]?S[CGKV]|[BHKT]C|T[TS]?[CGV]|Vf[BLR]|TuS)\b|(?i:\b(?:class of|club|est|since)\b)")


def ratings_in(names: Iterable[str]) -> dict[str, tuple[str, str]]:
    """Give the bare name and the rating for each name that ends in one, but only if most of them do."""
    names = [*dict.fromkeys(filter(None, names))]
    rated = {
        name: (name[: found.end(1)], found[2])
        for name in names
        if len(name) < 200 and (found := _RATED.fullmatch(plain(name))) and not _CLUB.search(name)
    }
    # "Room 101" and "Room 102" need their numbers.
    bare = {fold(name) for name, _ in rated.values()}
    return rated if len(bare) > 1 and 2 * len(bare) > len(names) else {}
