"""People type `add` with several names, or with where the newcomer is to go. This makes plain `add` lines of that."""

import re

from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.starting import handicaps
from drawsheet.engine.competition import Competition
from drawsheet.journal.names.doubts import doubt_about
from drawsheet.journal.names.players import has_comma_in_name
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, in_words, masked, quote, split_fields

_OTHER_WORD_FOR_POOL = re.compile(r"(?i)^(?:box|group) ?=")
_POOL = re.compile(r"(?i)(?:pool|group|box) ([^\W_]{1,3})")
_WHERE = re.compile(r"(?i),? (to|into|in|for|from|of) (?:the )?")
_LAST_AND = re.compile(r"(?i)(?:^| )and ")


def lines_for(desk: Desk, text: str, using: Competition) -> Dialogue[tuple[Competition, list[str]] | None]:
    """Give the competition and an `add` line for each player, or None if the text needs no rewording."""
    keyword, _, rest = text.partition(" ")
    if fold(keyword) != "add" or not rest:
        return None
    typed, *fields = split_fields(rest, ";")
    fields = [_OTHER_WORD_FOR_POOL.sub("pool=", each) for each in fields]
    competition, typed, place = yield from _whereto(desk, typed, using)
    names = yield from names_in(desk, typed)
    lines = ["add " + "; ".join(_with_handicap(name, [*place, *fields], competition)) for name in names]
    is_as_typed = competition is using and [split_fields(each, ";") for each in lines] == [split_fields(text, ";")]
    return None if is_as_typed else (competition, lines)


def _with_handicap(name: str, fields: list[str], competition: Competition) -> list[str]:
    """Where handicaps count, "Eve 14" has one. Beside "Ravens 1", though, "Ravens 2" needs its number."""
    player, has_one = Player(name), any(fold(each).startswith("handicap") for each in fields)
    if has_one or not (handicaps.count_in(competition) and handicaps.take_from([(name, player)])):
        return [name, *fields]
    if any(each.name.startswith(f"{player.name} ") and each.name[-1].isdigit() for each in competition.roster):
        return [name, *fields]
    return [player.name, *fields, f"handicap={player.handicap}"]


def names_in(desk: Desk, typed: str) -> Dialogue[list[str]]:
    """Split a list of names at its commas, and ask where it may be one name, like "Carlsen, Magnus"."""
    names = [each for each in split_fields(typed, ",") if each]
    if not (has_comma_in_name(typed) and names[1:]) or doubt_about(typed):
        return [typed]
    if found := _LAST_AND.search(masked(names[-1])):
        last = [each for each in (names[-1][: found.start()], names[-1][found.end() :]) if each]
        # "Dog and Duck" is one team, and "Cy and Dee" are two players.
        if not last[1:] or (yield from _are_two(desk, last)):
            names[-1:] = last
    if names[2:] or (desk.is_terminal and (yield from _are_two(desk, names))):
        return names
    return [typed]


def _are_two(desk: Desk, names: list[str]) -> Dialogue[bool]:
    if not desk.is_terminal:
        remedy = 'Put a comma between two players, or "double quotes" around one name.'
        raise Refusal(f'"{in_words(names)}" could be one name or two.', remedy)
    return (yield from desk.confirm(f"Are {in_words(names)} two players?"))


def _whereto(desk: Desk, typed: str, using: Competition) -> Dialogue[tuple[Competition, str, list[str]]]:
    """Split "Gus to pool B" into the competition, the names, and the field that says where they belong."""
    clubs = {club for each in desk.event().competitions for player in each.roster for club in player.clubs}
    for found in _WHERE.finditer(masked(typed)):
        who, where, word = typed[: found.start()], typed[found.end() :], found[1].lower()
        if word in ("to", "into", "in"):
            if pool := _POOL.fullmatch(where):
                return using, who, [f"pool={pool[1]}"]
            if competition := desk.event().competition(where):
                return competition, who, []
        if word in ("to", "into") or fold(where) in clubs or (word != "of" and using.roster.named(where)):
            if (yield from _is_club(desk, typed, who, where, using)):
                return using, who, [where]
            return using, quote(typed), []
    return using, typed, []


def _is_club(desk: Desk, typed: str, who: str, where: str, using: Competition) -> Dialogue[bool]:
    team = using.roster.named(where)
    about_the_team = f" {team.name} is entered as a whole, and its own people are not listed." if team else ""
    if not desk.is_terminal:
        remedy = f'For a player of that club, type "add {who}; {where}". Put "double quotes" around a name.'
        raise Refusal(f'"{typed}" may not be one name, so it was not entered.{about_the_team}', remedy)
    desk.say(f'"{typed}" may not be one name.{about_the_team}')
    ways = [("club", f"enter {who}, whose club is {where}"), ("name", f'enter one player called "{typed}"')]
    return (yield from desk.choose("Which is meant (Enter for neither)?", ways)) == 0
