"""Reads the entries that run the day: starts, comings and goings, and closing."""

import re
from collections.abc import Callable

from drawsheet.journal.grammar.lists import ROUND, fields_of, players_in
from drawsheet.journal.names.doubts import doubt_about
from drawsheet.journal.names.players import read_player
from drawsheet.journal.settings import day_values
from drawsheet.model import entries
from drawsheet.model.entries import Entry, Which
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Names, the_one
from drawsheet.model.sides import Player, people_in
from drawsheet.model.text import fold, masked, split_fields, unquote

EXAMPLES = {
    "start": "start M2, table 3",
    "move": "move M2, table 5",
    "add": "add Gus; Hilltop; 1650",
    "edit": "edit Gus: Gus Berg; Hilltop",
    "replace": "replace Gus: Hal",
    "remove": "remove Ana",
    "swap": "swap Ana, Bo",
    "withdraw": "withdraw Ana, after match",
    "reinstate": "reinstate Ana",
    "absent": "absent Ana, until 21:00",
    "return": "return Ana",
    "repechage": "repechage Cy",
    "close": "close",
    "reopen": "reopen",
}
# The biggest Swiss has 2,048 boards. Any other four digits are more likely the year in a team's name.
_TABLE = r"(?:table|court|board|pitch|t) ?([0-9]{1,3}|(?<=, board )[0-9]{4})"
_ON_TABLE = re.compile(rf"(?: ?, ?| )(?:on |to )?{_TABLE}\.?$", re.I)
_TABLE_BY_NAME = re.compile(r"(?:,| (?:on|to|table|court|board|pitch) )[^,]+$", re.I)
_WITHOUT_COMMA = re.compile(r" (?=until |after )", re.I)
_PLACING = re.compile(r"(against|pool) ?= ?(.+)", re.I)
_ONE_PLAYER: dict[str, Callable[[Player], Entry]] = {
    "remove": entries.Remove,
    "reinstate": entries.Reinstate,
    "return": entries.Return,
    "repechage": entries.Repechage,
}


def read_day_entry(text: str, names: Names, read_match: Callable[[str], Which]) -> Entry | None:
    """Read a start, a coming or going, or a closing. Any other line gives None."""
    keyword, _, rest = text.partition(" ")
    keyword = fold(keyword).rstrip(".")
    if keyword in ("close", "reopen") and not rest:
        return entries.Close() if keyword == "close" else entries.Reopen()
    if keyword not in EXAMPLES or keyword in ("close", "reopen") or not rest:
        return None
    if keyword in ("start", "move"):
        return _on_table(keyword, rest, read_match)
    if keyword == "add":
        return _add(rest, names)
    if keyword in ("edit", "replace"):
        colon = masked(rest).find(":")
        if colon < 1:
            raise _incomplete(keyword)
        player, new = the_one(rest[:colon].strip(), names), read_player(rest[colon + 1 :])
        person = "" if people_in(new.name)[1:] else player.person_meant(rest[:colon].strip())
        return (entries.Edit if keyword == "edit" else entries.Replace)(player, new, person)
    if keyword == "swap":
        if len(players := players_in(rest, names)) != 2:
            raise _incomplete(keyword)
        return entries.Swap(players)
    fields = fields_of(rest, names) or [rest]
    if not names.find(fields[0]).players and (found := _WITHOUT_COMMA.search(masked(fields[0]))):
        fields[:1] = fields[0][: found.start()], fields[0][found.end() :]
    return _about_one(keyword, fields, names)


def table_at_end(text: str) -> re.Match[str] | None:
    return _ON_TABLE.search(masked(text), max(0, len(text) - 24))


def _incomplete(keyword: str) -> Refusal:
    return Refusal(f'"{keyword}" is not complete, or has too much after it.', f"Write it like: {EXAMPLES[keyword]}")


def _on_table(keyword: str, rest: str, read_match: Callable[[str], Which]) -> entries.Start | entries.Move:
    found = table_at_end(rest)
    if found and keyword == "move":
        return entries.Move(read_match(rest[: found.start()]), int(found[1]))
    try:
        if keyword == "move":
            raise _incomplete(keyword)
        return entries.Start(read_match(rest[: found.start()] if found else rest), int(found[1]) if found else None)
    except Refusal:
        if not found:
            _refuse_unnumbered_table(keyword, rest, read_match)
        if not found or "," in found[0]:
            raise
        # Without a comma, "Court 7" may be the end of a team's name.
        return entries.Start(read_match(rest), None)


def _refuse_unnumbered_table(keyword: str, rest: str, read_match: Callable[[str], Which]) -> None:
    if not (found := _TABLE_BY_NAME.search(masked(rest), max(0, len(rest) - 60))):
        return
    try:
        read_match(rest[: found.start()])
    except Refusal:
        return
    table = rest[found.start() :].lstrip(", ")
    raise Refusal(f'"{table}" is not a table with its number.', f"Write it like: {EXAMPLES[keyword]}", table)


def _add(rest: str, names: Names) -> entries.Add:
    name, *fields = split_fields(rest, ";")
    placing = {found[1].lower(): found[2] for field in fields if (found := _PLACING.fullmatch(field))}
    player = read_player("; ".join([name, *(field for field in fields if not _PLACING.fullmatch(field))]))
    against = the_one(placing["against"], names) if "against" in placing else None
    return entries.Add(player, against, unquote(placing.get("pool", "")).upper(), doubt_about(name))


def _about_one(keyword: str, fields: list[str], names: Names) -> Entry:
    more = ", ".join(fields[1:])
    player = the_one(fields[0], names)
    if keyword in _ONE_PLAYER and not more:
        return _ONE_PLAYER[keyword](player)
    if keyword == "withdraw" and fold(more) in ("", "after match", "after the match"):
        return entries.Withdraw(player, after_match=bool(more))
    if keyword == "absent" and not more:
        return entries.Absent(player, None)
    if keyword == "absent" and fold(more).startswith("until "):
        round_ = ROUND.fullmatch(more[6:])
        return entries.Absent(player, int(round_[1]) if round_ else day_values.when(more[6:]))
    raise _incomplete(keyword)
