"""Which lines of a pasted or imported list are left out, and why. The importer and the first prompt share this."""

import re

from drawsheet.journal.names import doubts, list_marks
from drawsheet.model import private
from drawsheet.model.sides import Player
from drawsheet.model.text import is_quoted, shortened, split_fields

HOW_TO_KEEP = 'To keep such a name, put it in "double quotes".'
# One line alone cannot show whether its "1." is a count, but these clubs have it in their names.
_FIRST_CLUB = re.compile(r"(?:F?FC|F?S[CGKV]|F[KV]|[BHKT]C|TTC|Vf[BLR]|CfR) ")
# People who drop out of a chat's list leave gaps in its count.
_MOST_SKIPPED = 5


class Sifter:
    """Takes the lines of one list in their order, without their list marks."""

    def __init__(self) -> None:
        self._reserves = ""

    def objection(self, text: str, is_entry: bool = False) -> str | None:
        """Why the line is no player, if it is none. A mark or a club shows that "Subs" is an entry, not a heading."""
        name = split_fields(text, ";\t")[0]
        if is_quoted(name):
            return None
        if doubts.RESERVES.fullmatch(re.sub(r"[:(].*", "", name) or name) and (":" in name or not is_entry):
            self._reserves = shortened(name)
            return doubts.in_doubt(name, "a heading") + "."
        if kind := doubts.doubt_about(text):
            if kind == "a heading":
                self._reserves = ""
            return doubts.in_doubt(name, kind) + "."
        return f'"{shortened(name)}" stands under "{self._reserves}".' if self._reserves else None


class Count:
    """Takes list marks off lines that come one at a time, where there is no whole list to judge by."""

    def __init__(self) -> None:
        self._highest = 0

    def unmarked(self, line: str, expected: int) -> str:
        """`expected` is the place that this player would take in the list."""
        if not (mark := list_marks.mark_of(line)):
            return line
        if mark.number is None:
            return mark.rest
        if mark.number not in (1, expected) and not (self._highest and mark.number <= self._highest + _MOST_SKIPPED):
            return line
        self._highest = max(self._highest, mark.number)
        return line if mark.number == 1 and _FIRST_CLUB.match(mark.rest) else mark.rest


def leave_out_private(player: Player) -> str:
    """Takes the private details out of a player who is about to be entered, and says what they were."""
    held = private.held_by(player)
    private.take_from(player)
    player.name = private.without_details(player.name) or player.name
    return held


def drop_addresses(player: Player) -> list[str]:
    """Gives what it took out of the club and the aliases, which everyone would see on the wall."""
    addresses = [each for each in (player.club or "", *player.aliases) if doubts.ADDRESS.search(each)]
    player.club = None if player.club in addresses else player.club
    player.aliases = tuple(each for each in player.aliases if each not in addresses)
    return addresses
