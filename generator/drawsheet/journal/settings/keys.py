"""Lists every setting of the results file, with what it belongs to and how its value is read."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from drawsheet.journal.dates import read_date
from drawsheet.journal.grammar.referees import read_referees
from drawsheet.journal.grammar.stats import read_statistics
from drawsheet.journal.settings import category_prizes, day_values, looks, team_values, values, zones
from drawsheet.journal.settings.values import amounts, one_of, or_none, several, whole, words
from drawsheet.model import limits
from drawsheet.model.problems import Reason, Refusal
from drawsheet.model.referees import REFEREE_WORDS
from drawsheet.model.settings import Option, Scope, Setting
from drawsheet.model.text import ALIKE, fold, nearest, unquote
from drawsheet.model.values import Seeding

_MOST_PHASES = 20
_BY_CLUBS = {"clubs": True, "no": False, "off": False, "false": False}
_FORMAT_NAMES: dict[str, str] = {}
"""Every word for a format leads to that format's own name."""
_OPTIONS: dict[str, Option[Any]] = {}


def _formats(text: str) -> tuple[str, ...]:
    names = re.split(r"(?i),?[ -]then[ -]", text)
    if len(names) > _MOST_PHASES:
        raise values.misfit(text, f"Join at most {_MOST_PHASES} phases.")
    return tuple(map(one_of(_FORMAT_NAMES), names))


_READERS: dict[Scope, dict[str, Callable[[str], object]]] = {
    Scope.EVENT: {
        "Drawsheet": values.version,
        "Title": unquote,
        "Venue": unquote,
        "Federation": unquote,
        "Arbiter": unquote,
        "Date": read_date,
        "Time zone": zones.time_zone,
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
        "Club points": lambda text: or_none(amounts(values.number))(text) or (),
        "Stats": read_statistics,
        "Rubbers": team_values.order_of_play,
        "Team score": team_values.team_score,
        "Rooms": day_values.rooms,
        "Starts": or_none(day_values.when),
        "Rest": lambda text: or_none(values.minutes(0))(text) or 0,
        **{title: partial(read_referees, word) for title, word in REFEREE_WORDS.items()},
        "Slot": or_none(values.minutes(1)),
        "Every": or_none(day_values.every),
        "Skip": day_values.dates,
        "Pace": values.pace,
        "Season": values.yes_or_no,
        "Format": _formats,
        "Seeding": one_of({seeding.value: seeding for seeding in Seeding}),
        "Keep apart": one_of(_BY_CLUBS),
        "Most players": or_none(whole(2, limits.PLAYERS)),
        "Highest score": or_none(whole(1, 999_999_999)),
        "Name letters": or_none(whole(1, limits.NAME_CHARACTERS)),
    },
}
_MAY_BE_EMPTY = ("Title", "Venue", "Federation", "Arbiter", "Message", "Logo")
_ONCE_NAMES = (
    "Count",
    "Missed score",
    "Handicap",
    "Federation",
    "Time zone",
    "Rubbers",
    "Team score",
    "Lanes",
    "Seating",
    "Arbiter",
    "First colour",
    "Club points",
    "Carry over",
    *REFEREE_WORDS,
)
"""Earlier releases took a line with one of these keys for a player's name."""

TITLES = [title for readers in _READERS.values() for title in readers]
_SCOPES = {title: scope for scope, readers in _READERS.items() for title in readers}
_KNOWN = {fold(title): title for title in TITLES}
_PHASE_NUMBER = re.compile(r"phase ([0-9]{1,2}) (.+)")
_ONE_TABLE = re.compile(r"(?:table|court|board|pitch)(?:e?s)? ([0-9][-0-9, ]*)")


def declare(names: Sequence[str], options: Iterable[Option[Any]]) -> None:
    """Teach the reader a format's names, its own first, and its settings."""
    _FORMAT_NAMES.update(dict.fromkeys(names, names[0]))
    for option in (each for each in options if each.title not in _OPTIONS):
        _OPTIONS[option.title], _KNOWN[fold(option.title)] = option, option.title
        if option.title not in TITLES:
            TITLES.append(option.title)


def is_key(key: str) -> bool:
    return _split_key(key)[0] in _KNOWN or _ONE_TABLE.fullmatch(fold(key)) is not None


def was_once_a_name(key: str) -> bool:
    return _KNOWN.get(_split_key(key)[0]) in _ONCE_NAMES or team_values.is_squad_key(key)


def key_meant(key: str) -> str | None:
    """Give the setting or heading for which an unknown key is most likely a slip."""
    keys = (*TITLES, "Players", "Teams", "Results")
    # A line that is like only the later settings, as "Seats: 4" and "Generation: Z" are, has always been a name.
    early = tuple(each for each in keys if each not in ("Stats", *_ONCE_NAMES))
    if not any(nearest(each, early, ALIKE) for each in (key, _split_key(key)[0])):
        return None
    return nearest(fold(key), keys, ALIKE) or nearest(_split_key(key)[0], keys, ALIKE)


def read_setting(key: str, value: str) -> Setting:
    if prizes := category_prizes.KEY.fullmatch(key):
        return category_prizes.read(prizes, value)
    if team_values.is_squad_key(key):
        return team_values.read_squad(key, value)
    name, aim = _split_key(key)
    if not is_key(key):
        meant = key_meant(key) or ""
        remedy = f'Did you mean "{meant}"?' if meant else "Put # in front of the line."
        raise Refusal(f'There is no setting "{key}".', remedy, key, kind=Reason.NO_SUCH_SETTING, meant=meant)
    if tables := _ONE_TABLE.fullmatch(fold(key)):
        return Setting("Table", Scope.FLOOR, day_values.table_spec(value), tables=day_values.table_numbers(tables[1]))
    title = _KNOWN[name]
    # "Keep apart: clubs" is about every draw, and a list of names about the phases that pair as they go.
    is_list = title == "Keep apart" and words(value) not in _BY_CLUBS
    scope = Scope.PHASE if is_list else _SCOPES.get(title, Scope.PHASE)
    read = _OPTIONS[title].read if scope is Scope.PHASE else _READERS[scope][title]
    if aim is not None and scope is not Scope.PHASE:
        raise Refusal(f"{title} cannot be set for one phase.", f'Write "{title}:" by itself.', key)
    if not value and title not in _MAY_BE_EMPTY:
        remedy = "Write one after the colon, or remove the line."
        raise Refusal(f"{title} has no value.", remedy, key, kind=Reason.NO_VALUE)
    option = _OPTIONS[title] if scope is Scope.PHASE else None
    try:
        return Setting(title, scope, read(value), aim, word=day_values.TABLE_WORDS.get(name, "table"), option=option)
    except Refusal as refusal:
        raise Refusal(f"{title}: {refusal.cause}", refusal.remedy, refusal.at) from None


def _split_key(key: str) -> tuple[str, str | int | None]:
    """Give a key's setting, and the number or the format of the phase that it is meant for."""
    name = words(key)
    if name in _KNOWN:
        return name, None
    if numbered := _PHASE_NUMBER.fullmatch(name):
        return numbered[2], int(numbered[1])
    for word, format_name in _FORMAT_NAMES.items():
        # "Pool best of" will do for "Pools best of".
        for prefix in (f"{word} ", f"{word.removesuffix('s')} "):
            if name.startswith(prefix):
                return name.removeprefix(prefix), format_name
    return name, None
