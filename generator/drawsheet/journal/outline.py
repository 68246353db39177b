"""Decides which lines are the title, which are players and which are entries."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from drawsheet.journal.grammar.lists import POOL
from drawsheet.journal.grammar.reading import is_entry
from drawsheet.journal.names.doubts import doubt_about, garbling_in
from drawsheet.journal.names.list_marks import PLAIN_MARK, without_marks
from drawsheet.journal.names.players import Header, has_comma_in_name, read_header, read_player, read_row
from drawsheet.journal.settings.day_values import players_from
from drawsheet.journal.settings.team_values import is_squad_key, members_in
from drawsheet.model import limits
from drawsheet.model.line import MAIN, Kind, Line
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
    """What the line looks like, if that is not a player."""


Known = Callable[[str], Iterable[Player]]
"""A look-up from a competition's name to its players so far. The empty name means the section being read."""


def outline(lines: list[Line], known: Known) -> Iterator[Line | Title | Listed | Problem]:
    """Sort out the lines in order. Replay each before asking for the next. A Line of kind TEXT is an entry."""
    title, sections = _lone_title(lines), set[str]()
    listing: _List | None = _List(known)
    pools_list_players = False
    for line in lines:
        if line is title:
            yield Title(line, unquote(line.text))
            continue
        if listing:
            if listing.takes(line):
                continue
            yield from listing.read()
            listing = None
        if line.kind is Kind.TEXT:
            pool = POOL.match(line.text)
            pools_list_players = bool(pool) and (pools_list_players or not any(known("")))
            if pool and pools_list_players:
                yield from _names_in_line(line, line.text[pool.end() :])
            yield line
            continue
        pools_list_players = False
        if line.kind is Kind.SECTION and not sections and any(known("")):
            sections.add(fold(MAIN))
        yield line
        if line.kind is Kind.SECTION and fold(line.value) not in sections:
            sections.add(fold(line.value))
            listing = _List(known)
        elif line.kind is Kind.PLAYERS:
            yield from _names_in_line(line, line.value)
            listing = _List(known)
    if listing:
        yield from listing.read()


def mostly_junk() -> Refusal:
    return Refusal(
        f"More than {limits.BAD_LINES:,} lines cannot be read, so this is not a results file.",
        "Check that it is the right file.",
    )


def _lone_title(lines: list[Line]) -> Line | None:
    """Find the one bare line above `Players`, which is the title where no setting gives one."""
    above: list[Line] = []
    for line in lines:
        if line.kind is Kind.PLAYERS:
            return above[0] if above and above[0].time is None else None
        if line.kind is Kind.TEXT:
            above.append(line)
        if line.sets("title") or len(above) > 1:
            break
    return None


def _names_in_line(line: Line, text: str) -> Iterator[Listed | Problem]:
    fields = [*filter(None, split_fields(text, ","))]
    with_and = [field for field in fields if re.search(r"(?:^| )(?:and|&) ", field) and not is_quoted(field)]
    for field in fields:
        try:
            player = read_player(field)
        except Refusal as refusal:
            yield line.error(refusal)
        else:
            # "Ana, Bo and Cy" ends in two names. Where several fields hold an "and", they are pairs.
            is_two = with_and == [field] == fields[-1:]
            yield Listed(line, player, "two names without a comma" if is_two else doubt_about(field))
            yield from _garbled(line, player)


def _garbled(line: Line, player: Player) -> Iterator[Problem]:
    if line.text.isascii():
        return
    for text in (player.name, player.club or ""):
        if cause := garbling_in(text):
            yield line.warning(cause, "Mend it wherever it stands, and save the file as UTF-8.", text)


class _List:
    """Holds one list of names back until it ends, since only the whole list shows what is a list mark."""

    def __init__(self, known: Known) -> None:
        self._known, self._roster = known, Roster()
        self._roster.refresh(known(""))
        # The format may not be known yet, and "pair Ana / Bo v Cy / Dee" is a name in none.
        self._roster.partners_change = True
        self._lines: list[Line] = []
        self._header: Header | None = None
        self._has_names = False
        self._read: dict[str, Player] = {}

    def takes(self, line: Line) -> bool:
        """Keep the line if it belongs to the list, and say whether it does."""
        if line.kind is Kind.TEXT:
            if line.time is not None or self._is_entry(line):
                return False
            if not (self._has_names or self._header) and (header := read_header(line.body)):
                self._header = header
                return True
            self._has_names = True
            with suppress(Refusal):
                mark = PLAIN_MARK.match(line.body)
                text = line.body[mark.end() :] if mark else line.body
                self._read[text] = self._player(text)
                self._roster.add(self._read[text])
        elif line.sets("players from"):
            # Anyone in the other competition may come, so a line about them is an entry and no new name.
            with suppress(Refusal):
                others = self._known(players_from(line.value).competition)
                self._roster.refresh([*self._roster, *(each for each in others if not self._roster.named(each.name))])
        elif is_squad_key(line.key):
            # A line about one of these people is an entry too. Replay refuses those beyond the limit.
            for name in members_in(line.value) if len(self._roster) < limits.SQUAD_MEMBERS else ():
                self._roster.add(Player(name))
        elif line.kind not in (Kind.SETTING, Kind.BROKEN):
            return False
        self._lines.append(line)
        if len(self._roster) > limits.PLAYERS + limits.BAD_LINES:
            raise mostly_junk()
        return True

    def read(self) -> Iterator[Line | Listed | Problem]:
        bodies = [line.body for line in self._lines if line.kind is Kind.TEXT]
        texts, is_all_marked = iter(without_marks(bodies)), all(map(PLAIN_MARK.match, bodies))
        warned = False
        for line in self._lines:
            if line.kind is not Kind.TEXT:
                yield line
                continue
            text = next(texts)
            try:
                player = self._read.pop(text, None) or self._player(text)
            except Refusal as refusal:
                yield line.error(refusal)
                continue
            if text is not line.body and not is_all_marked:
                with suppress(Refusal):
                    player.marked_name = self._player(line.body).name
            doubt = doubt_about(player.name if self._header and '"' not in text else text)
            yield Listed(line, player, doubt)
            yield from _garbled(line, player)
            if not (warned or doubt or self._header) and "," in player.name and has_comma_in_name(line.body):
                warned = True
                yield line.warning(
                    f'"{player.name}" is read as one name, comma and all.',
                    'Write "Name; club" to give a club, or put "double quotes" around names with a comma.',
                )

    def _is_entry(self, line: Line) -> bool:
        """Say whether the line ends the list. A player's other fields are left out, as they may look like a score."""
        header, text = self._header, line.text
        if header and header.width > 1 and len(fields := split_fields(line.body, header.separator)) == header.width:
            # A spreadsheet writes no space after a comma, so a row that has one may be a typed entry.
            if header.separator != "," or ", " not in text:
                text = fields[0] if header.columns["name"] == 0 else ""
        elif ";" in text and not text.lower().startswith("add "):
            text = split_fields(text, ";")[0]
        return is_entry(text, self._roster)

    def _player(self, text: str) -> Player:
        return read_row(text, self._header) if self._header else read_player(text)
