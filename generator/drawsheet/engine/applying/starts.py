"""`start` puts a match on a table, and `move` takes it to another."""

from drawsheet.engine.applying.finding import any_match, check_playable, unplayed_match
from drawsheet.engine.applying.results import take_up
from drawsheet.engine.competition import Competition
from drawsheet.engine.floor import Floor, Running, word_for_table
from drawsheet.model.entries import Move, Start
from drawsheet.model.line import Line
from drawsheet.model.match import Match, State
from drawsheet.model.problems import Refusal


def match_to_start(competition: Competition, entry: Start) -> Match:
    match = unplayed_match(competition, entry.match, by_result=False)
    check_playable(competition, match)
    if match.started:
        cause = f"{match.id} has already started (line {match.started.number})."
        raise Refusal(cause, 'To change its table, use "move".')
    return match


def start(floor: Floor, competition: Competition, entry: Start, line: Line) -> Match:
    match = match_to_start(competition, entry)
    phase, table = competition.phase_of(match), entry.table
    if table is None and match.table and floor.meant_for(competition, match):
        # Its board was fixed at pairing.
        table = match.table
    if table is None:
        meant = floor.meant_for(competition, match)
        table = meant if meant and not floor.on_table(meant) else floor.table_for(competition, match, floor.free())
    elif floor.count or table != match.table:
        # Where tables are not managed, each competition numbers its own boards.
        floor.check_usable(table, competition)
        if busy := floor.on_table(table):
            other = floor.table_for(competition, match, floor.free())
            raise Refusal(
                f"{floor.name(table).capitalize()} is busy with {busy.match.id} ({busy.match.pairing}).",
                f"{floor.name(other).capitalize()} is free." if other else "Enter that result first.",
                str(table),
            )
    elsewhere = [(player, each) for player in match.players for one in player.people for each in floor.playing(one)]
    take_up(competition, phase, match, line)
    match.started, match.table, match.table_word = line, table, word_for_table(floor, competition)
    floor.started(competition, match)
    for player, (other_competition, other_match) in elsewhere:
        match.doubt = line.warning(
            f"{player.name} is still playing {other_match.id} in {other_competition.name}.",
            "Enter that result, or cancel one of the two starts.",
        )
        match.clashes_with = other_match
    return match


def move(floor: Floor, competition: Competition, entry: Move) -> Match:
    match = any_match(competition, entry.match)
    if match.state is not State.PLAYING:
        raise Refusal(
            f"{match.id} is not being played.", f'To begin it, write "start {match.id}, {floor.name(entry.table)}".'
        )
    floor.check_usable(entry.table, competition)
    if busy := floor.on_table(entry.table):
        if match.table and not floor.is_in_rooms(match.table, busy.competition):
            floor.check_usable(match.table, busy.competition)
        floor.put(busy, match.table)
    floor.put(Running(competition, match), entry.table)
    return match
