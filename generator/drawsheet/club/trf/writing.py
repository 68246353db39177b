"""Writes a competition as the report that a rating officer asks for."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from drawsheet.club.trf.codes import PROGRAM, TIEBREAK_CODES
from drawsheet.club.trf.dates import date_records
from drawsheet.club.trf.player_lines import WIDTHS, name_for_report
from drawsheet.club.trf.report import NOT_RATED
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Phase
from drawsheet.formats.crosstable import (
    UNFINISHED,
    Cell,
    crosstable,
    numbers_of,
    player_record,
    requested_bye,
    rule_records,
    worth,
)
from drawsheet.formats.options import FIDE_RULES, POINTS, scoring_of
from drawsheet.model.outcome import spell
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, in_words
from drawsheet.reports.merits import is_race

_SEXES = {"m": "m", "male": "m", "w": "w", "f": "w", "female": "w"}


def write_trf(event: Event, competitions: list[Competition]) -> str:
    competition = _the_one(event, competitions)
    phase = _rated_phase(competition)
    played = max((match.round for match in phase.matches), default=0)
    rounds = phase.last_round or played
    rows = {row.player: row for table in phase.standings() for row in table.rows}
    numbers, points = numbers_of(phase), scoring_of(phase.settings).points
    table, booked = _cells(phase, rounds), _booked(competition, phase, played, rounds)
    lines = [*sorted(_heading(event, competition, phase)), *rule_records(phase, rounds), *_system(phase, rounds)]
    comments = []
    for player, number in numbers.items():
        # Every program looks in a player's line for the next round's bye. Later ones have records of their own.
        cells = table[player][: played + ((played + 1, player) in booked)]
        row = rows.get(player)
        lines.append(player_record(number, cells, points, _about(player, row.place if row else None)))
        if name_for_report(player.name) != player.name:
            comments.append(f"### Player {number} is spelt {json.dumps(player.name)}.")
        if row and row.figures["points"] not in (worth(cells, points), worth(cells[:played], points)):
            comments.append(f"### Player {number} has {spell(row.figures['points'])} points in the standings.")
    later = defaultdict(list)
    for round_, player in (each for each in booked if each[0] > played + 1):
        later[round_, table[player][round_ - 1].result.replace("U", "F")].append(numbers[player])
    lines += (f"240 {code} {round_:03} {_listed(each)}" for (round_, code), each in sorted(later.items()))
    return "".join(f"{line}\n" for line in [*lines, *_kept_apart(phase, rounds), *comments])


def _cells(phase: Phase, rounds: int) -> dict[Player, list[Cell]]:
    table, scoring = crosstable(phase, rounds), scoring_of(phase.settings)
    for match in (each for each in phase.matches if each.line and NOT_RATED in fold(each.line.remark)):
        for cells in (table[player] for player in match.players):
            cell = cells[match.round - 1]
            cells[match.round - 1] = cell._replace(result=cell.result.translate(str.maketrans("1=0", "WDL")))
    if worth([Cell()], scoring.points):
        # A blank result would be scored as an absence, so the game gets the code for an unknown one.
        for cells in table.values():
            cells[:] = (cell._replace(result="?") if cell.result == UNFINISHED else cell for cell in cells)
    paired = {match.round for match in phase.matches}
    for round_, byes in phase.byes.items():
        # A pairing gives one bye at most, and that is written last. Any other was asked for.
        given = [player for player, bye in byes.items() if bye.points is None and round_ <= rounds]
        for player in given[:-1] if round_ in paired else given:
            table[player][round_ - 1] = Cell(result=requested_bye(worth([Cell(result="U")], scoring.points), scoring))
    return table


def _booked(competition: Competition, phase: Phase, played: int, rounds: int) -> set[tuple[int, Player]]:
    """Give each coming round with everyone who has a bye in it, or has left."""
    if not phase.is_paired:
        return set()
    gone = [player for player in phase.seeds if player in competition.attendance.withdrawn]
    coming = range(played + 1, rounds + 1)
    return {(round_, player) for round_ in coming for player in (*phase.byes.get(round_, ()), *gone)}


def _listed(numbers: Iterable[int]) -> str:
    return " ".join(f"{number:04}" for number in sorted(numbers))


def _kept_apart(phase: Phase, rounds: int) -> Iterator[str]:
    numbers = numbers_of(phase)
    for player, number in numbers.items():
        others = (numbers[each] for each in phase.kept_from(player))
        yield from (f"260 001 {rounds:03} {_listed((number, other))}" for other in sorted(others) if other > number)


def _system(phase: Phase, rounds: int) -> Iterator[str]:
    yield f"182 {PROGRAM}"
    if phase.is_paired:
        # FIDE_DUTCH means the edition in force, and is the only spelling that every reader takes.
        yield "192 FIDE_DUTCH" if phase.settings[FIDE_RULES] else "192 CUSTOM_SWISS"
    else:
        size = len(phase.seeds)
        legs, extra = divmod(rounds, max(size - 1 + size % 2, 1))
        is_berger = not extra and len(phase.matches) == legs * size * (size - 1) // 2
        codes = {1: "BERGER_ROUNDROBIN", 2: "BERGER_DOUBLEROUNDROBIN"}
        yield "192 " + (codes.get(legs, f"BERGER_ROUNDROBIN_G{legs}") if is_berger else "CUSTOM_ROUNDROBIN")
    option = FORMATS[phase.setup.format].option("Tiebreaks")
    tiebreaks = [TIEBREAK_CODES[name] for name in phase.settings[option]] if option else []
    yield f"202 {','.join(tiebreaks)}" if tiebreaks else "212 PTS"


def _the_one(event: Event, competitions: list[Competition]) -> Competition:
    if event.errors:
        error = event.errors[0]
        raise Refusal(f"No report was written, because of line {error.line}: {error.cause}", error.remedy)
    if len(competitions) != 1:
        names = in_words((each.name for each in competitions), "or")
        raise Refusal("A report holds one competition.", f"Choose {names} with -c.")
    if competitions[0].settings.rubbers:
        cause = f"A TRF report holds games between individuals, and {competitions[0].name} is played by teams."
        raise Refusal(cause, 'Its boards are in the JSON that "drawsheet export" gives.')
    return competitions[0]


def _rated_phase(competition: Competition) -> Phase:
    """Find the first phase that is played for points, and refuse it if a report cannot hold it."""
    of_games = (each for each in competition.reached if not is_race(each))
    phase = next((each for each in of_games if FORMATS[each.setup.format].option(POINTS.title)), None)
    if not phase or competition.roster.partners_change:
        raise Refusal(
            f"{competition.name} has no Swiss or round robin to report.", 'Check "Format", and the list of players.'
        )
    for (player, round_), games in Counter((one, each.round) for each in phase.matches for one in each.players).items():
        if games > 1:
            raise Refusal(
                f"{player.name} has {games} matches in round {round_}, and a report holds one.",
                "Only an event that is played in rounds can be reported.",
            )
    return phase


def _heading(event: Event, competition: Competition, phase: Phase) -> Iterator[str]:
    yield f"012 {event.title}" + (f", {competition.name}" if event.competitions[1:] else "")
    if event.settings.venue:
        yield f"022 {event.settings.venue}"
    if event.settings.federation:
        yield f"032 {event.settings.federation}"
    yield from date_records(event.calendar, competition, phase)
    yield f"062 {len(phase.seeds)}"
    yield f"072 {sum(bool(player.rating) for player in phase.seeds)}"
    yield f"092 Individual: {'Swiss-System' if phase.is_paired else 'Round-Robin'}"
    if event.settings.arbiter:
        yield f"102 {event.settings.arbiter}"


def _about(player: Player, place: int | None) -> dict[str, str]:
    about = {key: player.details.get(key, "") for key in ("title", "fed", "id", "born")}
    about["born"] = re.sub(r"^([0-9]{4})-([0-9]{2})-", r"\1/\2/", about["born"])
    about["rating"] = str(round(player.rating)) if player.rating else ""
    for key, value in about.items():
        is_number = key in ("id", "rating")
        if len(value) > WIDTHS[key] or not value.isascii() or (is_number and not re.fullmatch("[0-9]*", value)):
            raise Refusal(
                f'The {key} of {player.name}, "{value}", does not fit a report.',
                f"Give at most {WIDTHS[key]} {'digits' if is_number else 'plain characters'}, or leave it out.",
            )
    if (sex := fold(player.details.get("sex", ""))) and sex not in _SEXES:
        raise Refusal(f'"sex={sex}" of {player.name} does not fit a report.', "Write sex=m or sex=w, or leave it out.")
    return about | {"name": name_for_report(player.name), "sex": _SEXES.get(sex, ""), "rank": str(place or "")}
