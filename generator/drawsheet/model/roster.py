"""Holds the players of a competition, and finds one from what was typed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from threading import Lock
from typing import NamedTuple, Protocol

from drawsheet.model.people import People
from drawsheet.model.problems import Reason, Refusal
from drawsheet.model.sides import Player, people_in, words_of
from drawsheet.model.text import ALIKE, fold, in_words, nearest, shortened, unquote, without_accents

# A name is odd if it holds something like a score, a keyword or a separator. No other gives a line a second reading.
_ODD = re.compile(
    r'[,:"()\[\]?]|\d ?- ?\d|(?:^| )\.$|^(?:m\d+|bye|correct|cancel|keep|draw|note|pair)\b'
    r"|(?:^| )(?:vs?|-|beats?|def|d|bt|drew|walkover|w/o|forfeit|retired|ret|absent"
    r"|a\.?e\.?t|pens|penalties|tie-?break)\.?(?: |$)"
)
# A suggestion compares a slip with every name, so a file full of slips gets only so many.
_COMPARISONS = 200_000
_ONE_SLIP_IN_THREE = 0.66


class Fit(IntEnum):
    """This says how well a piece of text names a player. Lower is better."""

    FULL_NAME = 0
    NO_ACCENTS = 1
    WHOLE_WORDS = 2
    BEGINNING = 3
    NOBODY = 4


class Found(NamedTuple):
    fit: Fit
    players: tuple[Player, ...] = ()
    """The text, or one of the partners' names in it, could mean any of these players."""
    are_partners: bool = False


class Names(Protocol):
    """This is all that reading an entry needs to know about the players."""

    @property
    def partners_change(self) -> bool:
        """Say whether "Ana / Bo" means two players who are entered singly, and not one fixed pair."""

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
    """Split the text wherever a name could begin or end in a usual line."""
    return fold(text).replace(",", " ").replace(":", " ").replace("/", " ").replace(".", " ").split()


class Roster:
    def __init__(self, people: People | None = None) -> None:
        """A competition's list is given the event's people. Any other only looks names up."""
        self._people = people
        self._by_name: dict[str, Player] = {}
        self._by_marked_name: dict[str, Player] = {}
        self._by_plain_name: dict[str, list[Player]] = defaultdict(list)
        self._by_word: dict[str, dict[Player, None]] = defaultdict(dict)
        self._odd_names: dict[str, list[set[str]]] = defaultdict(list)
        """The words of each odd name are kept under the longest of them."""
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
        if self._people:
            player.people = {self._people.called(name): name for name in people_in(player.name)}
        key = fold(player.name)
        self._by_name[key] = player
        self._players.append(player)
        self._entry_numbers.setdefault(player, len(self._entry_numbers))
        if player.marked_name:
            self._by_marked_name[fold(player.marked_name)] = player
        # A final full stop, as in "Dave B.", could end the sentence, which matters only if there is a "Dave B" too.
        has_twin = f"{key}." in self._by_name or (key.endswith(".") and key[:-1] in self._by_name)
        if has_twin or _is_odd(player.name):
            words = _bare_words(player.name)
            self._odd_names[max(words, key=len, default="")].append(set(words))

    def entry_number(self, player: Player) -> int:
        """Count those who entered before this player. That stays the same when anyone is renamed or removed."""
        return self._entry_numbers[player]

    def has_odd_name_in(self, text: str) -> bool:
        """Say whether the text has all the words of an odd name, so that it might be read in more than one way."""
        if not self._odd_names:
            return False
        words = ["", *_bare_words(text)]
        if self._odd_names.keys().isdisjoint(words):
            return False
        present = set(words)
        return any(name <= present for word in present for name in self._odd_names.get(word, ()))

    def refresh(self, players: Iterable[Player] | None = None) -> None:
        """Index the players afresh after a change of name, or take a new list of them."""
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
        """List everyone whom a few typed letters could mean."""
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
        meant = close.name if (close := self._nearest(name)) else ""
        remedy = f"Did you mean {meant}?" if meant else "Check the spelling against the list of players."
        cause = f'No player is called "{shortened(name, 80)}".'
        return Refusal(cause, remedy, text, kind=Reason.NO_SUCH_PLAYER, meant=meant)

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
        # In a short name one wrong letter is a slip. In a longer name, a shared surname alone is not enough.
        likeness = _ONE_SLIP_IN_THREE if len(name) <= 4 else ALIKE
        close = nearest(" ".join(sorted(words_of(name))), tuple(spellings), likeness)
        return spellings[close] if close else None

    def _index(self) -> None:
        with self._indexing:
            for player in self._players[self._indexed :]:
                self._by_plain_name[without_accents(fold(player.name))].append(player)
                for word in words_of(f"{player.marked_name} {player.name}"):
                    self._by_word[word][player] = None
            self._indexed = len(self._players)
