"""Where handicaps count, people write them after the names, like "Bo Lind 18". Left in a name, one would be lost."""

import re
from collections import Counter
from collections.abc import Iterable

from drawsheet.engine.competition import Competition
from drawsheet.formats.series_settings import HANDICAP
from drawsheet.journal.names.details import read_handicap
from drawsheet.model.outcome import spell
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, in_words, quote

HOW_TO_GIVE = 'Put the handicap after each name, like "Ana Roy 12", or "Bo Lind; +2" for a plus.'
TAKEN = 'The number after a name is taken for its handicap. To keep it in the name, use "double quotes".'
_AFTER_A_NAME = re.compile(
    r"(?i)(?!(?:team|group|flight|pair) [0-9]+$)(?P<name>.*?[^\W\d_]\.?)(?:,? | ?[(\[]| ?[-–:=] )"
    r"(?:(?:handicap|hcp)[:.]? ?)?(?P<handicap>[-+]?[0-9]{1,2}(?:[.,][0-9])?)[)\]]?"
)
# A bare number is read as a rating, but no rating is wanted here, and one below this is a handicap.
_LOWEST_RATING = 100


def count_in(competition: Competition) -> bool:
    return bool(competition.settings_of(1).values.get(HANDICAP.title))


def take_from(written: Iterable[tuple[str, Player]]) -> list[Player]:
    """Make a handicap of the number after each name, and list whoever got one. Each player comes with their line."""
    lacking = [(player, _parted(text, player)) for text, player in written if not player.handicap]
    # "Ravens 1" and "Ravens 2" need their numbers.
    names, given = Counter(fold(name) for _, (name, _) in lacking), []
    for player, (name, handicap) in lacking:
        if handicap and names[fold(name)] == 1:
            player.name, player.rating = name, None
            player.details = {**player.details, "handicap": read_handicap(handicap)}
            given.append(player)
    return given


def _parted(text: str, player: Player) -> tuple[str, str]:
    """Give the bare name and the handicap, which is empty if there is none."""
    if player.rating is None:
        found = None if quote(player.name) in text else _AFTER_A_NAME.fullmatch(player.name)
        return (found["name"], found["handicap"]) if found else (player.name, "")
    number = spell(player.rating)
    # The decimal comma of "Ida 3,5" was taken to part two cells.
    if (whole := f"{player.name},{number}") in text and player.name[-1].isdigit():
        return _parted(text, Player(whole))
    # In golf +2 is not 2, though as ratings they are the same.
    sign = "+" if re.search(rf"\+{number.replace('.', '[.,]')}(?![ (-]*[0-9])", text) else ""
    return player.name, sign + number if player.rating < _LOWEST_RATING else ""


def about_those_without(competition: Competition) -> str:
    """Say who has no handicap and how to give one, or nothing if all is well."""
    names = [player.name for player in competition.roster if not player.handicap] if count_in(competition) else []
    if not names:
        return ""
    return f'There is no handicap for {in_words(names)}. At the desk, give one like "{names[0]} handicap 18".'
