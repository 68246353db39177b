"""Which lines are the title, which are players and which are entries."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from drawsheet.journal.grammar.lists import POOL
from drawsheet.journal.grammar.reading import is_entry
from drawsheet.journal.names.doubts import doubt_about
from drawsheet.journal.names.list_marks import PLAIN_MARK, without_marks
from drawsheet.journal.names.players import Header, has_comma_in_name, read_header, read_player, read_row
from drawsheet.journal.settings.day_values import players_from
from drawsheet.model import limits
from drawsheet.model.line import MAIN, TEXT, Kind, Line
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.roster import Roster
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, is_quoted, split_fields, unquote


class Title(NamedTuple):
    line: Line
    text: str


class Listed(NamedTuple):
    line: Line
    player: Player
    doubt: str | None = None
    """What it looks like instead of a player."""


def outline(lines: list[Line]) -> Iterator[Line | Title | Listed | Problem]:
    """The lines in order. A line of kind TEXT that comes through as itself is an entry."""
    title = _lone_title(lines)
    roster = Roster()
    rosters: dict[str, Roster] = {}
    listing: _List | None = _List(roster)
    pools_list_players = False
    for line in lines:
        if line is title:
            yield Title(line, unquote(line.text))
            continue
        if line.sets("players from"):
            _borrow(roster, line.value, rosters)
        if listing and listing.takes(line):
            continue
        if listing:
            yield from listing.read()
            listing = None
        pool = POOL.match(line.text) if line.kind is TEXT else None
        pools_list_players = bool(pool) and (pools_list_players or not roster)
        if pool and pools_list_players:
            yield from _names_in_line(line, line.text[pool.end() :], roster)
        yield line
        if line.kind is TEXT:
            continue
        if line.kind is Kind.SECTION:
            if roster and not rosters:
                rosters[fold(MAIN)] = roster
            is_new = fold(line.value) not in rosters
            roster = rosters.setdefault(fold(line.value), Roster())
            listing = _List(roster) if is_new else None
        elif line.kind is Kind.PLAYERS:
            yield from _names_in_line(line, line.value, roster)
            listing = _List(roster)
    if listing:
        yield from listing.read()


def mostly_junk() -> Refusal:
    return Refusal(
        f"More than {limits.BAD_LINES:,} lines cannot be read, so this is not a results file.",
        "Check that it is the right file.",
    )


def _borrow(roster: Roster, setting: str, rosters: dict[str, Roster]) -> None:
    """Anyone in the other competition may come, so a line about them is an entry and no new name."""
    with suppress(Refusal):
        for player in list(rosters.get(fold(players_from(setting).competition), ())):
            if not roster.named(player.name):
                roster.add(player)


def _lone_title(lines: list[Line]) -> Line | None:
    above: list[Line] = []
    for line in lines:
        if line.kind is Kind.PLAYERS:
            return above[0] if above and above[0].time is None else None
        if line.kind is TEXT:
            above.append(line)
        if line.sets("title") or len(above) > 1:
            break
    return None


def _names_in_line(line: Line, text: str, roster: Roster) -> Iterator[Listed | Problem]:
    fields = [*filter(None, split_fields(text, ","))]
    with_and = [field for field in fields if re.search(r"(?:^| )(?:and|&) ", field) and not is_quoted(field)]
    for field in fields:
        try:
            player = read_player(field)
        except Refusal as refusal:
            yield line.error(refusal)
        else:
            roster.add(player)
            # Where several hold an "and", they are pairs.
            is_two = with_and == [field] == fields[-1:]
            yield Listed(line, player, "two names without a comma" if is_two else doubt_about(field))


class _List:
    """One list of names, held back until it ends, since only the whole list shows what is a list mark."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._lines: list[Line] = []
        self._header: Header | None = None
        self._has_names = False
        self._unmarked: dict[Line, Player] = {}

    def takes(self, line: Line) -> bool:
        if line.kind is TEXT:
            if line.time is not None or self._is_entry(line):
                return False
            if not (self._has_names or self._header) and (header := read_header(line.body)):
                self._header = header
                return True
            self._has_names = True
            with suppress(Refusal):
                mark = PLAIN_MARK.match(line.body)
                player = self._player(line.body[mark.end() :] if mark else line.body)
                self._roster.add(player)
                if not mark:
                    self._unmarked[line] = player
        elif line.kind not in (Kind.SETTING, Kind.BROKEN):
            return False
        self._lines.append(line)
        if len(self._roster) > limits.PLAYERS + limits.BAD_LINES:
            raise mostly_junk()
        return True

    def read(self) -> Iterator[Line | Listed | Problem]:
        bodies = [line.body for line in self._lines if line.kind is TEXT]
        texts, is_all_marked = iter(without_marks(bodies)), all(map(PLAIN_MARK.match, bodies))
        warned = False
        for line in self._lines:
            if line.kind is not TEXT:
                yield line
                continue
            text = next(texts)
            try:
                player = (text is line.body and self._unmarked.get(line)) or self._player(text)
            except Refusal as refusal:
                yield line.error(refusal)
                continue
            if text is not line.body and not is_all_marked:
                with suppress(Refusal):
                    player.marked_name = self._player(line.body).name
            doubt = doubt_about(player.name if self._header and '"' not in text else text)
            yield Listed(line, player, doubt)
            if not (warned or doubt or self._header) and "," in player.name and has_comma_in_name(line.body):
                warned = True
                yield line.warning(
                    f'"{player.name}" is read as one name, comma and all.',
                    'Write "Name; club" to give a club, or put "double quotes" around names with a comma.',
                )

    def _is_entry(self, line: Line) -> bool:
        header = self._header
        if header and header.width > 1 and len(split_fields(line.body, header.separator)) == header.width:
            fields = split_fields(line.body, header.separator)
            name = fields[header.columns["name"]] if header.columns["name"] == 0 else ""
            return is_entry(line.text if header.separator == "," and ", " in line.text else name, self._roster)
        has_fields = ";" in line.text and not line.text.lower().startswith("add ")
        return is_entry(split_fields(line.text, ";")[0] if has_fields else line.text, self._roster)

    def _player(self, text: str) -> Player:
        return read_row(text, self._header) if self._header else read_player(text)
