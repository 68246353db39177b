"""`attach M3: matches/r1.mat` links a match to the file that records it, and `detach M3` takes the link away."""

import re
from collections.abc import Callable

from drawsheet.model.entries import Attach, Detach, Which
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Names, the_one
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, masked, shortened, split_fields, unquote

EXAMPLES = {"attach": "attach M3: matches/r1.mat", "detach": "detach M3"}
_LEADS_OUT = re.compile(r"^/|^~/|^[A-Za-z]:|(?:^|/)\.\.(?:/|$)")


def read_link(text: str, names: Names, read_match: Callable[[str], Which]) -> Attach | Detach | None:
    """Read an `attach` or a `detach` line. Any other line gives None."""
    keyword, _, rest = text.partition(" ")
    if fold(keyword) not in EXAMPLES or not rest:
        return None
    if fold(keyword) == "detach":
        return Detach(read_match(rest))
    colon = masked(rest).find(":")
    file, *fields = split_fields(rest[colon + 1 :], ";") or [""]
    if colon < 1 or not unquote(file):
        raise Refusal("The line needs a match, a colon and a file.", f"Write it like: {EXAMPLES['attach']}")
    given = tuple(_name_in_record(each, names) for each in fields if each)
    if len({player for player, _ in given}) < len(given) or len({fold(name) for _, name in given}) < len(given):
        raise Refusal("A name is in the line twice.", "Say once who each player is, like: Ana=charlot1")
    return Attach(read_match(rest[:colon].strip()), _inside_the_folder(unquote(file)), given)


def _inside_the_folder(typed: str) -> str:
    """Either slash will do, since a file that was written on Windows may be opened anywhere."""
    file = typed.replace("\\", "/")
    if _LEADS_OUT.search(file):
        remedy = "Copy it in or below that folder, and give its path from there, like matches/r1.mat."
        raise Refusal("A record must lie in the results file's folder.", remedy, typed)
    return file


def _name_in_record(field: str, names: Names) -> tuple[Player, str]:
    sign = masked(field).find("=")
    if sign < 1 or not (name := unquote(field[sign + 1 :].strip())):
        remedy = "Give the player and then their name in the record, like: Ana=charlot1"
        raise Refusal(f'"{shortened(field)}" does not say who is who.', remedy, field)
    return the_one(field[:sign].strip(), names), name
