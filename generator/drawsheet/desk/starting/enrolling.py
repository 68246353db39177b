"""This turns a list of players into the lines that enter them and seed them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from drawsheet.club.lists.entry_list import EntryList
from drawsheet.club.lists.notes import ABOUT_TRAILING_RATINGS
from drawsheet.club.opening import pick_competition, read_file
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Written
from drawsheet.desk.starting import handicaps, sail_numbers
from drawsheet.desk.starting.squad_lists import as_teams
from drawsheet.engine.competition import Competition
from drawsheet.engine.replay import replay_bytes
from drawsheet.journal.disk.decoding import Source, decode
from drawsheet.journal.writing import write_entry, write_player
from drawsheet.model import limits
from drawsheet.model.entries import Add
from drawsheet.model.line import Line
from drawsheet.model.outcome import spell
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.roster import Roster
from drawsheet.model.sides import Player, people_in
from drawsheet.model.squads import Squads
from drawsheet.model.text import counted, fold, in_words, shortened
from drawsheet.model.values import Seeding

DETAILS = ("Club", "Rating", "Start number", "Also known as", "Category", "Handicap", "Ground", "FIDE ID")


class Sorted(NamedTuple):
    """A list is sorted into those who are new, those who are there already, and lines that cannot be entered."""

    listed: EntryList
    new: list[Player]
    duplicates: list[str]
    problems: list[Problem]
    scratch: Competition
    """This copy of the competition has the new players in it."""
    notes: list[str]
    squads: Sequence[str] = ()
    """These lines fill the squads of the teams."""

    @property
    def lines(self) -> list[str]:
        """Write the new players and their squads as they stand under a list's heading."""
        return [*(write_player(player, self.scratch.roster) for player in self.new), *self.squads]


class Addition(NamedTuple):
    players: Sequence[Player]
    lines: list[str]
    are_names: bool
    tried: Written


def sort_out_for(desk: Desk, target: Competition, listed: EntryList) -> Sorted:
    data = read_file(desk.path)
    event = replay_bytes(data, "")
    return sort_out(listed, pick_competition(event, target.name), decode(data), event.squads)


def seeding_for(desk: Desk, competition: Competition, new: Sequence[Player], wanted: Seeding) -> list[str]:
    """Tell what the new players' ratings mean for the draw, and give the setting to write for it, if any."""
    rated = sum(player.rating is not None for player in competition.roster)
    if rated < 2 or all(player.rating is None for player in new) or competition.has_opened:
        return []
    if "seeding" in competition.set_at:
        seeding = competition.settings.seeding
        stays = f'The ratings do not seed the draw: "Seeding: {seeding.value}" stays.'
        desk.say("Seeded by rating, as the file says." if seeding in (Seeding.RATING, Seeding.LOWEST_RATING) else stays)
        return []
    line, unrated = f"Seeding: {wanted.value}", len(competition.roster) - rated
    last = f", with {counted(unrated, 'unrated player')} last" if unrated else ""
    by_rating = f'Seeded by rating{last} ("{line}").\nTo keep the order of the list: "Seeding: listed".'
    desk.say(f'Seeded in the order shown, and not by rating ("{line}").' if wanted is Seeding.LISTED else by_rating)
    return [line]


def addition_for(desk: Desk, target: Competition, found: Sorted, settings: Sequence[str]) -> Addition:
    """Find the lines to append. Names go on the list until the draw is made, and are late entries after it."""
    players, names = found.new, [*found.lines, *settings]
    # Beneath a pasted header or a numbered list, names would be misread, so each way is tried before it is trusted.
    for lines in [] if target.has_opened else [names, ["Players:", *names]]:
        with suppress(Refusal):
            if _is_faithful(tried := desk.tried(target.name, lines, names=True), players):
                return Addition(players, lines, True, tried)
    late = [*settings, *(write_entry(Add(player), target.roster) for player in players), *found.squads]
    tried = desk.tried(target.name, late)
    if not _is_faithful(tried, players):
        raise Refusal(f"These names would not read back from {desk.path.name}.", 'Add them at the prompt, with "add".')
    return Addition(players, late, False, tried)


def add(desk: Desk, addition: Addition) -> Written:
    target = addition.tried.before

    def check(written: Written) -> None:
        if not _is_faithful(written, addition.players) or written.before.has_opened != target.has_opened:
            raise Refusal(f"Nothing was saved: {desk.path.name} has changed meanwhile.", "Import the list again.")

    return desk.write(target.name, addition.lines, check, names=addition.are_names)


def details(player: Player) -> list[str]:
    rating = "" if player.rating is None else spell(player.rating)
    usual = [player.name, player.club or "", rating, player.start_number or "", ", ".join(player.aliases)]
    own = (player.details.get(key, "") for key in ("home", "id"))
    return [*usual, ", ".join(player.categories), player.handicap, *own]


def sort_out(listed: EntryList, scratch: Competition, source: Source, squads: Squads | None = None) -> Sorted:
    """Enter the listed players in a scratch copy of the competition, so that its own rules say who may come in."""
    listed, squad_lines = as_teams(listed, scratch, squads) or (listed, [])
    if taken := take_numbers(scratch, [(line.text, player) for line, player in listed.players]):
        listed = listed._replace(notes=[*(each for each in listed.notes if each is not ABOUT_TRAILING_RATINGS), taken])
    found = Sorted(listed, [], [], list(listed.problems), scratch, [], squad_lines)
    found.notes.extend(_tell_namesakes_apart([player for _, player in listed.players], scratch.roster))
    lines: dict[Player, Line] = {}
    for line, player in listed.players:
        player.rating = None if player.rating is None else round(player.rating, 3)
        known = (each for each in map(scratch.roster.named, player.aliases) if each and each not in lines)
        if twin := scratch.roster.named(player.name) or next(known, None):
            found.duplicates.append(f"Line {line.number}: {_about_twin(player, twin, lines.get(twin))}")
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


def take_numbers(competition: Competition, written: Sequence[tuple[str, Player]]) -> str:
    """Take the number after each name for what it means in this sport. Give a note if there was any."""
    if handicaps.count_in(competition):
        return handicaps.TAKEN if handicaps.take_from(written) else ""
    return sail_numbers.TAKEN if sail_numbers.count_in(competition) and sail_numbers.take_from(written) else ""


def _about_twin(player: Player, twin: Player, listed_at: Line | None) -> str:
    where = f"in line {listed_at.number}" if listed_at else "entered"
    same = f" as {twin.name}" if twin.name != player.name else ""
    has_other_club = twin.club and player.club and twin.clubs != player.clubs
    club = f", though with {twin.club} and not {player.club}" if has_other_club else ""
    return f"{player.name} is already {where}{same}{club}."


def _tell_namesakes_apart(players: Sequence[Player], entered: Roster) -> Iterator[str]:
    """Put the club after a name that the list has for several clubs, and say so."""
    clubs: dict[str, set[frozenset[str]]] = defaultdict(set)
    for player in (each for each in players if each.club):
        clubs[fold(player.name)].add(player.clubs)
    renamed = []
    for player in (each for each in players if each.club):
        longer = shortened(f"{player.name} ({player.club})", limits.NAME_CHARACTERS)
        # The same list, or part of it, may have been imported before.
        is_entered = (twin := entered.named(player.name)) and twin.clubs == player.clubs
        if entered.named(longer):
            player.name = longer
        elif len(clubs[fold(player.name)]) > 1 and not is_entered and not people_in(player.name)[1:]:
            player.name = longer
            renamed.append(longer)
    if renamed:
        yield f"Namesakes are told apart by their clubs: {in_words(dict.fromkeys(renamed))}."


def _is_faithful(written: Written, players: Iterable[Player]) -> bool:
    return [*map(details, written.after.roster)] == [*map(details, (*written.before.roster, *players))]
