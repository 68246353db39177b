"""A competition as the report that a rating officer asks for."""

import re
from collections import Counter
from collections.abc import Iterator

from drawsheet.club.trf.reading import NOT_RATED, WIDTHS
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Phase
from drawsheet.formats.crosstable import Cell, crosstable, numbers_of, player_record, rule_records, worth
from drawsheet.formats.options import POINTS, scoring_of
from drawsheet.formats.paired import Paired
from drawsheet.model.outcome import spell
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, in_words

_SEXES = {"m": "m", "male": "m", "w": "w", "f": "w", "female": "w"}


def write_trf(event: Event, competitions: list[Competition]) -> str:
    competition = _the_one(event, competitions)
    phase = _rated_phase(competition)
    booked = [number for number, byes in phase.byes.items() if byes] if isinstance(phase, Paired) else []
    played = max((match.round for match in phase.matches), default=0)
    rounds = (phase.last_round if isinstance(phase, Paired) else None) or played
    rows = {row.player: row for table in phase.standings() for row in table.rows}
    numbers, points = numbers_of(phase), scoring_of(phase.settings).points
    lines = [*_heading(event, competition, phase), *rule_records(phase, rounds)]
    notes = []
    for player, cells in crosstable(phase, min(max([played, *booked]), rounds)).items():
        for match in phase.matches_of(player):
            if match.line and NOT_RATED in fold(match.line.remark):
                cell = cells[match.round - 1]
                cells[match.round - 1] = cell._replace(result=cell.result.translate(str.maketrans("1=0", "WDL")))
        # In a round that is still to be paired, only a booked bye is known.
        while len(cells) > played and cells[-1] == Cell() and not _has_bye(phase, player, len(cells)):
            cells.pop()
        row = rows.get(player)
        lines.append(player_record(numbers[player], cells, points, _about(player, row.place if row else None)))
        if row and row.figures["points"] not in (worth(cells, points), worth(cells[:played], points)):
            notes.append(f"### Player {numbers[player]} has {spell(row.figures['points'])} points in the standings.")
    return "".join(f"{line}\n" for line in [*lines, *notes])


def _has_bye(phase: Phase, player: Player, round_: int) -> bool:
    return isinstance(phase, Paired) and player in phase.byes.get(round_, ())


def _the_one(event: Event, competitions: list[Competition]) -> Competition:
    for error in event.errors[:1]:
        raise Refusal(f"No report was written, because of line {error.line}: {error.cause}", error.remedy)
    if len(competitions) != 1:
        names = in_words((each.name for each in competitions), "or")
        raise Refusal("A report holds one competition.", f"Choose {names} with -c.")
    return competitions[0]


def _rated_phase(competition: Competition) -> Phase:
    """The first that is played for points."""
    phase = next((each for each in competition.reached if FORMATS[each.setup.format].option(POINTS.title)), None)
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
    if (first := event.calendar.first_day) and (last := event.calendar.day):
        yield from (f"042 {first:%Y/%m/%d}", f"052 {last:%Y/%m/%d}")
    yield f"062 {len(phase.seeds)}"
    yield f"072 {sum(bool(player.rating) for player in phase.seeds)}"
    yield f"092 Individual: {'Swiss-System' if isinstance(phase, Paired) else 'Round-Robin'}"


def _about(player: Player, place: int | None) -> dict[str, str]:
    about = {key: player.details.get(key, "") for key in ("title", "fed", "id", "born")}
    about["born"] = re.sub(r"^([0-9]{4})-([0-9]{2})-", r"\1/\2/", about["born"])
    about["rating"] = str(round(player.rating)) if player.rating else ""
    for key, value in about.items():
        is_number = key in ("id", "rating")
        if len(value) > WIDTHS[key] or (is_number and not re.fullmatch("[0-9]*", value)):
            raise Refusal(
                f'The {key} of {player.name}, "{value}", does not fit a report.',
                f"Give at most {WIDTHS[key]} {'digits' if is_number else 'characters'}, or leave it out.",
            )
    if (sex := fold(player.details.get("sex", ""))) and sex not in _SEXES:
        raise Refusal(f'"sex={sex}" of {player.name} does not fit a report.', "Write sex=m or sex=w, or leave it out.")
    return about | {"name": player.name[: WIDTHS["name"]], "sex": _SEXES.get(sex, ""), "rank": str(place or "")}
