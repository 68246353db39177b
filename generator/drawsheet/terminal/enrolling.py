"""From a list of players to the lines that enter them and seed them. Nothing here prints."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from drawsheet.club.lists.entry_list import EntryList
from drawsheet.engine.competition import Competition
from drawsheet.engine.replay import replay_bytes
from drawsheet.journal.disk.decoding import Source, decode
from drawsheet.journal.disk.store import read_bytes
from drawsheet.journal.writing import write_entry, write_player
from drawsheet.model.entries import Add
from drawsheet.model.line import Line
from drawsheet.model.outcome import spell
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.sides import Player
from drawsheet.model.text import counted
from drawsheet.model.values import Seeding
from drawsheet.terminal.desk import Desk, Written, pick_competition


class Sorted(NamedTuple):
    listed: EntryList
    new: list[Player]
    duplicates: list[str]
    problems: list[Problem]
    scratch: Competition
    """A copy of the competition, with the new players in it."""


class Seeds(NamedTuple):
    lines: list[str]
    told: str = ""


class Addition(NamedTuple):
    players: Sequence[Player]
    lines: list[str]
    are_names: bool
    tried: Written


def sort_out_for(desk: Desk, target: Competition, listed: EntryList) -> Sorted:
    data = read_bytes(desk.path)
    return sort_out(listed, pick_competition(replay_bytes(data, ""), target.name), decode(data))


def seeds_for(competition: Competition, new: Sequence[Player], wanted: Seeding = Seeding.RATING) -> Seeds:
    """What the ratings of the new players, who are in the competition already, mean for its draw."""
    rated = sum(player.rating is not None for player in competition.roster)
    if rated < 2 or all(player.rating is None for player in new) or competition.has_opened:
        return Seeds([])
    if "seeding" in competition.set_at:
        seeding = competition.settings.seeding
        if seeding in (Seeding.RATING, Seeding.LOWEST_RATING):
            return Seeds([], "Seeded by rating, as the file says.")
        return Seeds([], f'The ratings do not seed the draw: "Seeding: {seeding.value}" stays.')
    line = f"Seeding: {wanted.value}"
    if wanted is Seeding.LISTED:
        return Seeds([line], f'Seeded in the order shown, and not by rating ("{line}").')
    unrated = len(competition.roster) - rated
    last = f", with {counted(unrated, 'unrated player')} last" if unrated else ""
    return Seeds([line], f'Seeded by rating{last} ("{line}"). To keep the order of the list: "Seeding: listed".')


def addition_for(desk: Desk, target: Competition, found: Sorted, settings: Sequence[str]) -> Addition:
    """Names go on the list until the draw is made, and are late entries after it. Beneath a pasted header or a
    numbered list they would be misread, so each way is tried before it is trusted."""
    players = found.new
    names = [*(write_player(player, found.scratch.roster) for player in players), *settings]

    def as_names(lines: list[str]) -> Written:
        return desk.tried(target.name, lambda *_: lines, names=True)

    for lines in [] if target.has_opened else [names, ["Players:", *names]]:
        with suppress(Refusal):
            if _is_faithful(tried := as_names(lines), players):
                return Addition(players, lines, True, tried)
    late = [*settings, *(write_entry(Add(player), target.roster) for player in players)]
    tried = desk.tried(target.name, lambda *_: late)
    if not _is_faithful(tried, players):
        raise Refusal(f"These names would not read back from {desk.path.name}.", 'Add them at the prompt, with "add".')
    return Addition(players, late, False, tried)


def add(desk: Desk, addition: Addition) -> Written:
    target = addition.tried.before

    def check(written: Written) -> None:
        if not _is_faithful(written, addition.players) or written.before.has_opened != target.has_opened:
            raise Refusal(f"Nothing was saved: {desk.path.name} has changed meanwhile.", "Import the list again.")

    return desk.write(target.name, lambda *_: addition.lines, check, names=addition.are_names)


def details(player: Player) -> list[str]:
    rating = "" if player.rating is None else spell(player.rating)
    return [player.name, player.club or "", rating, player.start_number or "", ", ".join(player.aliases)]


def sort_out(listed: EntryList, scratch: Competition, source: Source) -> Sorted:
    """Enters them in a scratch copy of the competition, so that its own rules say who may come in."""
    found = Sorted(listed, [], [], list(listed.problems), scratch)
    lines: dict[Player, Line] = {}
    for line, player in listed.players:
        player.rating = None if player.rating is None else round(player.rating, 3)
        known = (each for each in map(scratch.roster.named, player.aliases) if each and each not in lines)
        if twin := scratch.roster.named(player.name) or next(known, None):
            where = f"in line {lines[twin].number}" if twin in lines else "entered"
            same = f" as {twin.name}" if twin.name != player.name else ""
            other = twin.club and player.club and twin.clubs != player.clubs
            club = f", though with {twin.club} and not {player.club}" if other else ""
            found.duplicates.append(f"Line {line.number}: {player.name} is already {where}{same}{club}.")
            continue
        try:
            source.encode(write_player(player, scratch.roster))
            scratch.enter(player, line)
        except Refusal as refusal:
            found.problems.append(line.error(refusal))
        else:
            lines[player] = line
            found.new.append(player)
    found.problems.sort()
    return found


def _is_faithful(written: Written, players: Iterable[Player]) -> bool:
    return [*map(details, written.after.roster)] == [*map(details, (*written.before.roster, *players))]
