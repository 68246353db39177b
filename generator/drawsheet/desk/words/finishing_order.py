"""A race officer writes the boats down as they cross the line. This turns that list into each boat's place."""

import re
from typing import NamedTuple

from drawsheet.desk.words.figures import ROUND, players_meant
from drawsheet.journal.grammar.figures import FIGURE, read_figure, round_number
from drawsheet.model.entries import Figure, Figures
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Ambiguous, Roster
from drawsheet.model.scorebook import Scorebook
from drawsheet.model.sides import Player
from drawsheet.model.text import in_words, split_fields

_OPENING = re.compile(rf"(?:{ROUND.pattern} ?)?(?:(?:order|finish):? )?", re.I)
_WITH_A_CODE = re.compile(r"(.+?)(?: (dnf|dns|dq))?", re.I)


class Order(NamedTuple):
    race: int
    """This is 0 if the line does not name its race."""
    boats: dict[Player, str]
    """Each boat has a code like "dnf" if it did not finish."""


def order_in(text: str, roster: Roster) -> Order | None:
    """Read a line like "race 2: tern, 1234, skua dnf" or "1234 88 451". Any other line gives None."""
    opening = _OPENING.match(text)
    assert opening
    rest = text[opening.end() :]
    # Only sail numbers can do without commas, and two of those would be a boat and its place.
    are_numbers = re.fullmatch(r"[0-9]+(?: [0-9]+){2,}", rest)
    items = rest.split() if are_numbers else split_fields(rest, ",")
    typed = [(found[1], found[2] or "") for found in map(_WITH_A_CODE.fullmatch, items) if found]
    meant = [players_meant(name, roster) for name, _ in typed]
    if len(typed) < 2 or not meant[0] or all(code for _, code in typed):
        return None
    # "tern, 2, 1" gives one boat's places in several races, and "tern dnf, skua 1" gives the places itself.
    if not opening[0] and all(_could_be_a_place(name, roster) for name, _ in typed[1:]):
        return None
    if any(" " in name and not players for (name, _), players in zip(typed, meant, strict=True) if name[-1].isdigit()):
        return None
    boats: dict[Player, str] = {}
    for (name, code), players in zip(typed, meant, strict=True):
        if len(players) != 1:
            raise Ambiguous(name, players) if players else roster.unknown(name)
        if players[0] in boats:
            raise Refusal(f"{players[0].name} is in that order twice.", "Name each boat once.")
        boats[players[0]] = code
    return Order(round_number(opening[1]) if opening[1] else 0, boats)


def _could_be_a_place(text: str, roster: Roster) -> bool:
    return bool(FIGURE.fullmatch(text) or text == "-") and not (text.isdecimal() and float(text) > len(roster) + 1)


def as_figures(order: Order, book: Scorebook) -> Figures:
    """Give the boats their places. Boats that have none in the latest race yet follow those that have."""
    is_of_latest = book.latest and not any(book.latest in book.cards[boat] for boat in order.boats)
    race = order.race or (book.latest if is_of_latest else book.latest + 1)
    placed = [boat for boat, card in book.cards.items() if race in card and card[race].value is not None]
    ahead = [boat for boat in placed if boat not in order.boats]
    if ahead and len(ahead) < len(placed):
        cause = f"Race {race} also has a place for {in_words((each.name for each in ahead), most=6)}."
        raise Refusal(cause, f'Give its whole order, or change one place like "{ahead[0].name} race {race} 2".')
    finishers = [boat for boat, code in order.boats.items() if not code]
    texts = order.boats | {boat: str(place) for place, boat in enumerate(finishers, len(ahead) + 1)}
    return Figures(tuple(Figure(boat, race, read_figure(text)) for boat, text in texts.items()))
