"""A sign-up form may ask "Are you coming?". Only the organiser knows whether a no to it means that someone is out."""

from collections.abc import Container

from drawsheet.club.lists.entry_list import EntryList
from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Styled
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, in_words, quote, shortened

_MOST_NAMED = 64


def settle(desk: Desk, listed: EntryList) -> Dialogue[None]:
    """Name those who said no, and take them off the list if the organiser agrees. A script enters them all."""
    for heading, lines in listed.said_no.items():
        if not (names := _last_said_no(listed, lines)):
            continue
        who = in_words(names.values(), most=_MOST_NAMED)
        finding = Styled(f"{who} said no to {quote(shortened(heading, 60))}.", "warning")
        if not desk.is_terminal:
            desk.complain(finding, " They are entered all the same: remove any who are not coming.")
            continue
        desk.say(finding)
        if (yield from desk.confirm("Leave them out?")):
            listed.players[:] = [(line, player) for line, player in listed.players if _key(player) not in names]


def _last_said_no(listed: EntryList, lines: Container[int]) -> dict[object, str]:
    """Someone who changes their mind fills in the form again, so only their last row counts."""
    in_order = sorted(listed.players, key=lambda each: each[0].number)
    last = {_key(player): (line, player) for line, player in in_order}
    return {key: player.name for key, (line, player) in last.items() if line.number in lines}


def _key(player: Player) -> object:
    return fold(player.name), player.clubs
