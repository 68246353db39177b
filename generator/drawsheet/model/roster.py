"""The players of a competition, and finding one from what was typed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from threading import Lock
from typing import NamedTuple, Protocol

from drawsheet.model.problems import Reason, Refusal
from drawsheet.model.sides import Player, words_of
from drawsheet.model.text import fold, in_words, nearest, shortened, unquote, without_accents

# A name is odd if it holds something like a score, a keyword or a separator. No other gives a line a second reading.
_ODD = re.compile(
    r'[,:"()\[\]?]|\d ?- ?\d|\.$|^(?:m\d+|bye|correct|cancel|keep|draw|note|pair)\b'
    r"|(?:^| )(?:vs?|-|beats?|def|d|bt|drew|walkover|w/o|forfeit|retired|ret|absent"
    r"|a\.?e\.?t|pens|penalties|tie-?break)\.?(?: |$)"
)
_BARE_WORD = re.compile(r"\w+")
# A suggestion compares a slip with every name, so a file full of slips gets only so many.
_COMPARISONS = 200_000


class Fit(IntEnum):
    """How well a piece of text names a player. Lower is better."""

    FULL_NAME = 0
    NO_ACCENTS = 1
    WHOLE_WORDS = 2
    BEGINNING = 3
    NOBODY = 4


class Found(NamedTuple):
    fit: Fit
    players: tuple[Player, ...] = ()
    """Each one who could be meant: by the text, or by any of the partners' names in it."""
    are_partners: bool = False


class Names(Protocol):
    """What reading an entry needs to know about the players."""

    @property
    def partners_change(self) -> bool:
        """ "Ana / Bo" is two players, and not one entry."""

    def find(self, text: str) -> Found: ...

    def unknown(self, text: str) -> Refusal: ...


class Ambiguous(Refusal):
    def __init__(self, typed: str, players: tuple[Player, ...]) -> None:
        names = in_words((player.name for player in players), "or")
        super().__init__(f'"{typed}" could be {names}.', "Write more of the name, or all of it in quotes.", typed)
        self.players = players


def the_one(typed: str, names: Names) -> Player:
    players = names.find(typed).players
    if len(players) != 1:
        raise Ambiguous(typed, players) if players else names.unknown(typed)
    return players[0]


@lru_cache(maxsize=4096)
def _is_odd(name: str) -> bool:
    return _ODD.search(fold(name)) is not None


def _bare_words(text: str) -> list[str]:
    return _BARE_WORD.findall(fold(text))


class Roster:
    def __init__(self) -> None:
        self._by_name: dict[str, Player] = {}
        self._by_marked_name: dict[str, Player] = {}
        self._by_plain_name: dict[str, list[Player]] = defaultdict(list)
        self._by_word: dict[str, dict[Player, None]] = defaultdict(dict)
        self._odd_names: dict[str, list[set[str]]] = defaultdict(list)
        """Holds the words of each odd name, under its longest word."""
        self._players: list[Player] = []
        self._entry_numbers: dict[Player, int] = {}
        self._indexing = Lock()
        self.partners_change = False
        self._indexed = 0
        self._compared = 0

    def __iter__(self) -> Iterator[Player]:
        return iter(self._players)

    def __len__(self) -> int:
        return len(self._players)

    def add(self, player: Player) -> None:
        self._by_name[fold(player.name)] = player
        self._players.append(player)
        self._entry_numbers.setdefault(player, len(self._entry_numbers))
        if player.marked_name:
            self._by_marked_name[fold(player.marked_name)] = player
        if _is_odd(player.name):
            words = _bare_words(player.name)
            self._odd_names[max(words, key=len, default="")].append(set(words))

    def entry_number(self, player: Player) -> int:
        """How many entered before this player. It stays the same when anyone is renamed or removed."""
        return self._entry_numbers[player]

    def has_odd_name_in(self, text: str) -> bool:
        """Say whether the text has all the words of an odd name, so that it might be read in more than one way."""
        if not self._odd_names:
            return False
        words = {"", *_bare_words(text)}
        for word in self._odd_names.keys() & words:
            if any(map(words.issuperset, self._odd_names[word])):
                return True
        return False

    def refresh(self, players: Iterable[Player] | None = None) -> None:
        """After a change of name, or with a new list."""
        players, self._players = list(self if players is None else players), []
        self._indexed = 0
        for index in (self._by_name, self._by_marked_name, self._by_plain_name, self._by_word, self._odd_names):
            index.clear()
        for player in players:
            self.add(player)

    def named(self, name: str) -> Player | None:
        return self._by_name.get(fold(name))

    def find(self, text: str) -> Found:
        key = fold(unquote(text))
        if player := self._by_name.get(key) or self._by_marked_name.get(key):
            return Found(Fit.FULL_NAME, (player,))
        self._index()
        if players := self._by_plain_name.get(without_accents(key)):
            return Found(Fit.NO_ACCENTS, tuple(players))
        holders = self.with_words(key)
        return Found(Fit.WHOLE_WORDS if holders else Fit.NOBODY, holders)

    def with_words(self, text: str) -> tuple[Player, ...]:
        self._index()
        holders = sorted((self._by_word.get(word, {}) for word in words_of(text)), key=len)
        players = tuple(holders[0]) if holders else ()
        for each in holders[1:]:
            players = tuple(filter(each.__contains__, players))
        return players

    def beginning_with(self, text: str) -> tuple[Player, ...]:
        """Everyone whom a few typed letters could mean."""
        self._index()
        typed = words_of(text)
        holders = [
            {player for word, players in self._by_word.items() if word.startswith(start) for player in players}
            for start in typed
        ]
        possible = set.intersection(*holders) if holders else set()
        return tuple(player for player in self._players if player in possible)

    def unknown(self, text: str) -> Refusal:
        name = unquote(text)
        close = self._nearest(name)
        remedy = f"Did you mean {close.name}?" if close else "Check the spelling against the list of players."
        return Refusal(
            f'No player is called "{shortened(name, 80)}".',
            remedy,
            text,
            kind=Reason.NO_SUCH_PLAYER,
            meant=close.name if close else "",
        )

    def _nearest(self, name: str) -> Player | None:
        self._compared += len(self)
        if self._compared > _COMPARISONS:
            return None
        # "GM Berg, Ana" holds all of Ana Berg.
        typed = set(words_of(name))
        holders = {each: None for word in sorted(typed) for each in self._by_word.get(word, ())}
        if within := [each for each in holders if typed.issuperset(words_of(each.name))]:
            return max(within, key=lambda each: len(each.name))
        whole_words = {word: next(iter(players)) for word, players in self._by_word.items() if len(players) == 1}
        spellings = whole_words | {" ".join(sorted(words_of(each.name))): each for each in self}
        # One wrong letter in three is near. In a longer name, a shared surname alone is not.
        close = nearest(" ".join(sorted(words_of(name))), tuple(spellings), 0.66 if len(name) <= 4 else 0.75)
        return spellings[close] if close else None

    def _index(self) -> None:
        with self._indexing:
            for player in self._players[self._indexed :]:
                self._by_plain_name[without_accents(fold(player.name))].append(player)
                for word in words_of(f"{player.marked_name} {player.name}"):
                    self._by_word[word][player] = None
            self._indexed = len(self._players)
