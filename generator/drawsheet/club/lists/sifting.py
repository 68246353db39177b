"""Decides which lines of a pasted or imported list are left out, and says why."""

import re
from collections.abc import Sequence

from drawsheet.club.lists.trailing_ratings import ratings_in
from drawsheet.journal.names import doubts, list_marks
from drawsheet.model import private
from drawsheet.model.line import Line
from drawsheet.model.sides import Player
from drawsheet.model.text import in_words, is_quoted, shortened, split_fields

HOW_TO_KEEP = 'To keep such a name, put it in "double quotes".'
# One line alone cannot show whether its "1." is a count, but these clubs have it in their names.
_FIRST_CLUB = re.compile(r"(?:F?FC|F?S[CGKV]|F[KV]|[BHKT]C|TTC|Vf[BLR]|CfR) ")
# People who drop out of a chat's list leave gaps in its count.
_MOST_SKIPPED = 5
# Such words stand beside the organiser's own address or number, under a list.
_WHOM_TO_ASK = re.compile(
    r"(?i)[:?]|\b(?:at|on|to|or|for|call|ring|text|contact|kontakt|info|questions|enquiries|organi[sz]er|whatsapp)\b"
)


class Sifter:
    """Judges the lines of one list, which must come in order and without their list marks."""

    def __init__(self, names: Sequence[str] = ()) -> None:
        """Pass the whole list as `names` if it is known beforehand."""
        self._reserves = ""
        self._rated = ratings_in(map(private.without_details, names))
        # One date in a list is the event's own, but dates beside most of the names are birthdays.
        self._has_birthdays = 2 * sum(private.BIRTHDAY in private.kinds_in(each) for each in names) > len(names)
        self.doubted = 0
        """This many lines have looked like something other than a player."""

    def objection(self, text: str, is_entry: bool = False) -> str | None:
        """Say why the line is no player, if it is none. With `is_entry`, "Subs" is a team and not a heading."""
        name = split_fields(text, ";\t")[0]
        if is_quoted(name):
            return None
        if doubts.RESERVES.fullmatch(re.sub(r"[:(].*", "", name) or name) and (":" in name or not is_entry):
            self._reserves = shortened(name)
            return doubts.in_doubt(name, "a heading") + "."
        if kind := self._doubt_about(name):
            # Some lists give each player's address or number a line of its own.
            self.doubted += bool(private.without_details(name))
            if kind == "a heading":
                self._reserves = ""
            return doubts.in_doubt(name, kind) + "."
        return f'"{shortened(name)}" stands under "{self._reserves}".' if self._reserves else None

    def _doubt_about(self, name: str) -> str | None:
        """Judge the name as it would be entered, without a rating or a private detail."""
        if name.startswith("```"):
            return "the edge of a block of text"
        kinds, public = private.kinds_in(name), private.without_details(name)
        if kinds == [private.BIRTHDAY] and not self._has_birthdays and (kind := doubts.doubt_about(name)):
            return kind
        if kinds and (not public or _WHOM_TO_ASK.search(public)):
            return kinds[0]
        return doubts.doubt_about(self._rated[public][0] if public in self._rated else public)


class Count:
    """Takes list marks off lines that come one at a time, where there is no whole list to judge by."""

    def __init__(self) -> None:
        self._highest = 0

    def unmarked(self, line: str, expected: int) -> str:
        """Take off the line's mark if it fits the count. `expected` is the place that this player would take."""
        if not (mark := list_marks.mark_of(line)):
            return line
        if mark.number is None:
            return mark.rest
        if mark.number not in (1, expected) and not (self._highest and mark.number <= self._highest + _MOST_SKIPPED):
            return line
        self._highest = max(self._highest, mark.number)
        return line if mark.number == 1 and _FIRST_CLUB.match(mark.rest) else mark.rest


def about_private(lines: Sequence[Line]) -> list[str]:
    """Give the note that names the lines from which a private detail was taken, if there are any."""
    numbers = in_words(dict.fromkeys(str(line.number) for line in lines))
    note = f"Not used: the address, phone number or date of birth in line {numbers}. Anyone may read the pages."
    return [note] if lines else []


def leave_out_private(player: Player) -> str:
    """Take the private details out of a player who is about to be entered, and say what they were."""
    held = private.held_by(player)
    if player.club and doubts.is_address(player.club):
        held, player.club = held or "an address", None
    private.take_from(player)
    player.name = private.without_details(player.name) or player.name
    return held
