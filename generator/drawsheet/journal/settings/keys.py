"""Every `Key: value` of the results file: what it belongs to and how its value is read."""

import re
from collections.abc import Callable

from drawsheet.journal.dates import read_date
from drawsheet.journal.settings import day_values, looks, values
from drawsheet.journal.settings.values import FORMAT_NAMES, amounts, one_of, or_none, several, whole, words
from drawsheet.model import limits
from drawsheet.model.problems import Refusal
from drawsheet.model.settings import Scope, Setting
from drawsheet.model.text import fold, nearest, unquote
from drawsheet.model.values import Consolation, RankBy, Seeding

_MINUTES = "m|mins?|minutes?"
_YES_OR_NO = one_of(values.YES_OR_NO)
_CONSOLATIONS = {word: Consolation.YES if on else Consolation.NO for word, on in values.YES_OR_NO.items()}

_READERS: dict[Scope, dict[str, Callable[[str], object]]] = {
    Scope.EVENT: {
        "Drawsheet": values.version,
        "Title": unquote,
        "Venue": unquote,
        "Date": read_date,
        "Message": unquote,
        "Rotate": whole(1, 3600, "s|secs?|seconds?"),
        "Breaks": several(day_values.one_break),
        "Theme": looks.theme,
        "Accent": looks.accent,
        "Logo": looks.logo,
        "Language": looks.language,
    },
    Scope.FLOOR: {
        **{name.capitalize(): whole(1, day_values.MOST_TABLES) for name in day_values.TABLE_WORDS},
        "Out of service": day_values.table_numbers,
    },
    Scope.COMPETITION: {
        "Players from": day_values.players_from,
        "Fee": day_values.money,
        "Retention": day_values.retention,
        "Prizes": amounts(day_values.share),
        "Consolation prizes": amounts(day_values.share),
        "Rooms": day_values.rooms,
        "Starts": or_none(day_values.when),
        "Rest": lambda text: or_none(whole(0, 1440, _MINUTES))(text) or 0,
        "Pace": values.pace,
        "Season": _YES_OR_NO,
        "Format": values.formats,
        "Seeding": one_of({seeding.value: seeding for seeding in Seeding}),
        "Keep apart": one_of({"clubs": True, "no": False, "off": False, "false": False}),
        "Most players": or_none(whole(2, limits.PLAYERS)),
        "Highest score": or_none(whole(1, 999_999_999)),
        "Name letters": or_none(whole(1, limits.NAME_CHARACTERS)),
    },
    Scope.PHASE: {
        "Length": several(whole(1, 9999)),
        "Best of": several(whole(1, 9999)),
        "Qualify": values.through,
        "Third place": _YES_OR_NO,
        "Consolation": one_of(_CONSOLATIONS | {"first match": Consolation.FIRST_MATCH}),
        "Reconciliation": _YES_OR_NO,
        "Recharge": _YES_OR_NO,
        "Pool size": whole(2, limits.PLAYERS),
        "Pools": whole(1, limits.PLAYERS, "pools?"),
        "Legs": whole(1, 100),
        "Extra qualifiers": whole(0, limits.PLAYERS),
        "Points": values.points,
        "Tiebreaks": several(one_of({name: name for name in values.TIEBREAKS})),
        "Walkover score": or_none(values.walkover_score),
        "Withdrawn": one_of({"keep": False, "drop": True}),
        "Rounds": whole(1, 200),
        "Lives": whole(1, 20),
        "Switch": or_none(values.switch),
        "Pairing": values.pairing,
        "Ending length": or_none(values.ending_length),
        "Heat size": several(whole(2, limits.PLAYERS)),
        "Advance": several(values.through),
        "Place points": amounts(values.number),
        "Rank by": one_of({each.value: each for each in RankBy}),
        "Better": one_of({"high": 1, "low": -1, "higher": 1, "lower": -1}),
    },
}
_MAY_BE_EMPTY = ("Title", "Venue", "Message", "Logo")

TITLES = tuple(title for readers in _READERS.values() for title in readers)
_SCOPES = {title: scope for scope, readers in _READERS.items() for title in readers}
_KNOWN = {fold(title): title for title in TITLES}
_KEYS = (*TITLES, "Players", "Teams", "Results")
_AIMED = re.compile(rf"(?:phase ([0-9]{{1,2}})|({'|'.join(FORMAT_NAMES)}|pool|group|heat)) (.+)")
_ONE_TABLE = re.compile(r"(?:table|court|board|pitch)(?:e?s)? ([0-9][-0-9, ]*)")


def is_key(key: str) -> bool:
    return _split_key(key)[0] in _KNOWN or _ONE_TABLE.fullmatch(fold(key)) is not None


def key_meant(key: str) -> str | None:
    """The setting or heading that an unknown key is a slip for."""
    return nearest(fold(key), _KEYS, 0.75) or nearest(_split_key(key)[0], _KEYS, 0.75)


def read_setting(key: str, value: str) -> Setting:
    name, aim = _split_key(key)
    if not is_key(key):
        remedy = f'Did you mean "{key_meant(key)}"?' if key_meant(key) else "Put # in front of the line."
        raise Refusal(f'There is no setting "{key}".', remedy, key)
    if tables := _ONE_TABLE.fullmatch(fold(key)):
        return Setting("Table", Scope.FLOOR, day_values.table_spec(value), tables=day_values.table_numbers(tables[1]))
    title = _KNOWN[name]
    scope = _SCOPES[title]
    if aim is not None and scope is not Scope.PHASE:
        raise Refusal(f"{title} cannot be set for one phase.", f'Write "{title}:" by itself.', key)
    if not value and title not in _MAY_BE_EMPTY:
        raise Refusal(f"{title} has no value.", "Write one after the colon, or remove the line.", key)
    try:
        return Setting(title, scope, _READERS[scope][title](value), aim, word=day_values.TABLE_WORDS.get(name, "table"))
    except Refusal as refusal:
        raise Refusal(f"{title}: {refusal.cause}", refusal.remedy, refusal.at) from None


def _split_key(key: str) -> tuple[str, str | int | None]:
    name = words(key)
    aimed = None if name in _KNOWN else _AIMED.fullmatch(name)
    if not aimed:
        return name, None
    return aimed[3], int(aimed[1]) if aimed[1] else FORMAT_NAMES.get(aimed[2]) or FORMAT_NAMES[f"{aimed[2]}s"]
