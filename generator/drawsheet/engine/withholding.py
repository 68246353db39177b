"""The private details that a file gives of its players are kept out of the event, and so off every page.

This happens after the last line has been replayed, so that each line still means whom it always meant.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from zlib import crc32

from drawsheet.engine.event import Event, Happening
from drawsheet.model import entries, private
from drawsheet.model.problems import Problem
from drawsheet.model.sides import Player, people_in, together
from drawsheet.model.text import fold

_UNNAMED = "Player"


def withhold_private_details(event: Event) -> list[Problem]:
    """Take the private details out of the event, and warn of each player who is still entered with one."""
    changes = [each for each in event.history if isinstance(each.entry, entries.AboutPlayer)]
    entered = [player for competition in event.competitions for player in competition.roster]
    entered += event.rota.roster
    entered += event.squads.members
    everyone = dict.fromkeys([*entered, *(player for each in changes for player in _players_in(each))])
    if not (affected := [player for player in everyone if private.held_by(player)]):
        return []
    names = _PublicNames(player.name for player in entered)
    warnings = list(_warnings(event, changes, names))
    for player in affected:
        private.take_from(player)
        if (name := names.of(player.name)) != player.name:
            player.name, player.marked_name = name, player.marked_name or player.name
    event.history = [_with_public_names(each, names) for each in event.history]
    for competition in event.competitions:
        competition.roster.refresh()
    event.rota.roster.refresh()
    event.squads.members.refresh()
    event.floor.look_again()
    return warnings


class _PublicNames:
    """Each person is given one public name in all competitions, and never somebody else's."""

    def __init__(self, entered: Iterable[str]) -> None:
        entered = list(entered)
        self._taken = {fold(person) for name in entered for person in people_in(name)}
        self._given: dict[str, str] = {}
        # Those who are still entered have the first claim on a name.
        for name in entered:
            self.of(name)

    def of(self, name: str) -> str:
        if not private.kinds_in(name):
            return name
        public = together(map(self._of_person, people_in(name)))
        # The slash in "0171 / 2345678" parts no pair.
        return self._of_person(name) if private.kinds_in(public) else public

    def _of_person(self, person: str) -> str:
        if (public := private.without_details(person, _UNNAMED)) == person:
            return person
        if fold(person) not in self._given:
            # The number comes from the name as written, so that a season knows the same person on each night.
            name, number = public, crc32(fold(person).encode(errors="replace")) % 900 + 100
            while name == _UNNAMED or fold(name) in self._taken:
                name, number = f"{public} #{number}", number + 1
            self._taken.add(fold(name))
            self._given[fold(person)] = name
        return self._given[fold(person)]


def _players_in(happening: Happening) -> Iterator[Player]:
    yield from happening.players
    if isinstance(happening.entry, entries.Edit | entries.Replace):
        yield happening.entry.new


def _with_public_names(happening: Happening, names: _PublicNames) -> Happening:
    entry = happening.entry
    if isinstance(entry, entries.Edit | entries.Replace | entries.Stat):
        entry = replace(entry, person=names.of(entry.person))
    return happening._replace(entry=entry, names=tuple(map(names.of, happening.names)))


def _warnings(event: Event, changes: list[Happening], names: _PublicNames) -> Iterator[Problem]:
    changed_at = {
        each.entry.player: each.line
        for each in changes
        if isinstance(each.entry, entries.Edit | entries.Replace) and private.held_by(each.entry.new)
    }
    # Whoever has mended a name with "edit" needs no warning that the old one is remembered.
    former = {name for each in changes for whole in each.names for name in (whole, *people_in(whole))}
    for listed_at in (event.squads.listed_at, *(each.listed_at for each in event.competitions)):
        for player, line in listed_at.items():
            aliases = tuple(each for each in player.aliases if each not in former)
            is_from_another_list = line.sets("players from")
            if (held := private.held_by(replace(player, aliases=aliases))) and not is_from_another_list:
                yield changed_at.get(player, line).warning(
                    f"{names.of(player.name)} is entered with what looks like {held}, which the pages leave out.",
                    'Take it out of the line. To keep it as a remark, put it at the end, after " # ".',
                )
