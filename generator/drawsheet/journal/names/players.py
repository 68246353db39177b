"""Reads one line of a list of players: `Name; club; rating`, or a row under a header."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from drawsheet.journal.names import details
from drawsheet.journal.names.figures import EITHER, is_blank, unambiguous
from drawsheet.model import limits
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, in_words, is_quoted, masked, nearest, plain, shortened, split_fields, unquote

# A comma before three digits could be a thousands mark, so it is not read as a decimal comma.
_NUMBER = r"[-+]?[0-9]{1,9}(?:\.[0-9]{1,6}|,[0-9]{1,2})?"
_RATING = re.compile(rf"({_NUMBER})(?: ?/ ?({_NUMBER}))?")
_GROUPED_NUMBER = re.compile(r"[0-9]{1,3}(?:[, '][0-9]{3})+")
_KEYED = re.compile(r"([^\W\d][\w ]*?) ?= ?")
KEYS = ("no", "alias", "home", "category", "handicap", "id", "title", "fed", "sex", "born")
_MAY_BE_HEADER = re.compile(r"(?i)name|player|team")
_COLUMNS = {
    "name": ("name", "full name", "player name", "team name", "player", "team"),
    "first name": ("first name",),
    "last name": ("last name", "surname"),
    "club": ("club",),
    "rating": ("rating", "elo"),
    "no": ("no",),
    "alias": ("alias",),
}


class Header(NamedTuple):
    separator: str
    width: int
    columns: dict[str, int]


def read_header(text: str) -> Header | None:
    if fold(text) == "name":
        return Header("\t", 1, {"name": 0})
    for separator in ";\t,":
        titles = [fold(unquote(field)) for field in split_fields(text, separator)]
        columns = {
            column: next(titles.index(name) for name in names if name in titles)
            for column, names in _COLUMNS.items()
            if any(name in titles for name in names)
        }
        if "first name" in columns and "last name" in columns:
            columns["name"] = columns["first name"]
        elif columns.keys() & {"first name", "last name"}:
            # Beside half a name, the column "Name" may hold the other half or the whole, so it stands alone.
            columns = {column: index for column, index in columns.items() if not column.endswith(" name")}
        if len(titles) > 1 and "name" in columns and ("name" in titles or len(columns) > 1):
            # These never make a line a header: in older files, "Team; Category" is a player.
            columns |= {key: titles.index(key) for key in details.READERS if key in titles}
            return Header(separator, len(titles), columns)
    return None


def read_row(text: str, header: Header) -> Player:
    fields = split_fields(text, header.separator)
    if len(fields) == 1:
        return read_player(text)
    if any(fields[header.width :]):
        raise Refusal(
            f"The row has {len(fields)} fields, and the header has {header.width}.",
            f'Put "double quotes" around a field that holds a "{header.separator}".',
            fields[header.width],
        )
    cells = {column: unquote(fields[index]) for column, index in header.columns.items() if index < len(fields)}
    player = _named(f"{cells.get('name', '')} {cells.get('last name', '')}".strip())
    player.club = cells.get("club") or None
    rating = cells.get("rating", "")
    if EITHER.fullmatch(rating):
        raise either_way(rating)
    player.rating = None if is_blank(rating) else _rating(rating)
    if player.rating and not player.club and fold(player.name) == "total":
        raise Refusal("This looks like a spreadsheet's total, not a player.", "Remove the row.", player.name)
    player.start_number = cells.get("no") or None
    player.aliases = (cells["alias"],) if cells.get("alias") else ()
    for key in details.READERS:
        # Older files may hold anything in these columns, which were passed over.
        with suppress(Refusal):
            player.details = {**player.details, **details.details_in({key: cells.get(key, "")})}
    return player


# Every save reads the whole list again.
@lru_cache(maxsize=limits.PLAYERS)
def fields_of(text: str) -> Sequence[str]:
    text = text.strip()
    fields = split_fields(text, ";\t")
    if len(fields) > 1 or "," not in plain(text):
        return fields
    by_commas = split_fields(text.rstrip(", "), ",")
    return by_commas if len(by_commas) == 1 or _RATING.fullmatch(plain(by_commas[-1])) else fields


def has_comma_in_name(text: str) -> bool:
    fields = fields_of(text)
    return len(fields) == 1 and "," in masked(fields[0])


def read_player(text: str) -> Player:
    if _MAY_BE_HEADER.search(text) and '"' not in text and (header := read_header(text)) and header.width > 1:
        raise Refusal(
            "This looks like a header row, but it is not the first line of its list.",
            'Put "Players:" on a line above it, and # in front of any title.',
        )
    name, *fields = fields_of(text)
    player = _named(unquote(name))
    for field in filter(None, fields):
        if keyed := _KEYED.match(masked(field)):
            _set_keyed(player, keyed[1], unquote(field[keyed.end() :]))
        elif player.club is None and (is_quoted(field) or not _looks_like_rating(plain(field))):
            player.club = unquote(field) or None
        elif player.rating is None:
            player.rating = _rating(unquote(field))
        else:
            raise Refusal(
                f'"{shortened(field)}" is one field too many for {player.name}.', "Write: Name; club; rating.", field
            )
    return player


def ratings_of_pair(line: str, mean: Fraction) -> tuple[Fraction, ...]:
    """Give the 1850 and 1700 of "1850 / 1700", if the line gave the pair's rating that way."""
    pairs = (tuple(map(_rating, found.groups())) for found in _RATING.finditer(plain(line)) if found[2])
    return next((pair for pair in pairs if sum(pair) == 2 * mean), ())


def not_a_rating(text: str) -> Refusal:
    remedy = "Write it like 1850, or leave it out."
    return Refusal(f'The rating "{shortened(text)}" is not a plain number.', remedy, text)


def either_way(rating: str) -> Refusal:
    return Refusal(
        f'The rating "{rating}" could be in the thousands, or have three decimals.',
        f"Write {re.sub('[.,]', '', rating)} or {rating.replace(',', '.')}0.",
        rating,
    )


def unknown_field(key: str) -> Refusal:
    close = nearest(key, KEYS)
    offer = in_words(f'"{each}="' for each in KEYS)
    remedy = f'Did you mean "{close}="?' if close else f'After "Name; club; rating" come only {offer}.'
    return Refusal(f'A player has no field "{shortened(key)}".', remedy, key)


def _named(name: str) -> Player:
    if not name:
        raise Refusal("The name is missing.", "Write: Name; club; rating.")
    if len(name) > limits.NAME_CHARACTERS:
        raise Refusal(f"The name has {len(name):,} characters, and the limit is 80.", "Shorten it.", name)
    return Player(name)


def _looks_like_rating(field: str) -> bool:
    return bool(_RATING.fullmatch(field) or _GROUPED_NUMBER.fullmatch(field))


def _rating(field: str) -> Fraction:
    found = _RATING.fullmatch(plain(field))
    if not found:
        if (value := unambiguous(plain(field))) is None:
            raise not_a_rating(field)
        return value
    parts = [Fraction(part.replace(",", ".")) for part in found.groups() if part]
    return sum(parts, Fraction()) / len(parts)


def _set_keyed(player: Player, key: str, value: str) -> None:
    if fold(key) in ("against", "pool"):
        raise Refusal(f'"{key}=" places a late entry, and has no meaning in the list.', "Remove the field.", key)
    if fold(key) not in KEYS:
        raise unknown_field(key)
    if not 0 < len(value) <= (limits.START_NUMBER_CHARACTERS if fold(key) == "no" else limits.NAME_CHARACTERS):
        raise Refusal(f'The value of "{key}=" is missing or too long.', "Write it like no=7 or alias=Gus B.", key)
    if fold(key) == "no":
        player.start_number = value
    elif fold(key) == "alias":
        player.aliases += (value,)
    else:
        player.details = {**player.details, fold(key): details.READERS.get(fold(key), str)(value)}
