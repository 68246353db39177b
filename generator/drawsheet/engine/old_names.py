"""A line like "Arbiter: Tom" is a setting now, and was a player's name in earlier releases."""

from collections.abc import Callable
from math import inf

from drawsheet.engine.event import Event, Happening
from drawsheet.journal.grammar.referees import is_referee_line
from drawsheet.journal.lines import split_lines
from drawsheet.journal.settings.keys import was_once_a_name
from drawsheet.model.entries import Edit, Figures, Referee, RubberEntry
from drawsheet.model.line import Kind, Line
from drawsheet.model.text import fold, split_fields

_CAUSE = "This line is like a setting, but counts as a player, because it stands among names or results rest on it."
_REMEDY = 'If it is a player, put "double quotes" around the name. If not, mend the lines that need such a player.'


def keeping_old_names(text: str, play: Callable[[list[Line]], Event]) -> Event:
    """Play the file, keeping such lines as names if one stands among names or results would be lost without them."""
    lines = split_lines(text)
    event = play(lines)
    keyed = [index for index, line in enumerate(lines) if line.key and was_once_a_name(line.key)]
    # The squad of a team that is entered was never a player's name, wherever it stands.
    squads = {line.number for line in event.squads.lines} - {each.line for each in event.errors}
    keyed = [index for index in keyed if lines[index].number not in squads]
    if not keyed:
        return event
    listed = _in_a_list(lines, keyed)
    entries = _beginning_with_a_name(lines, keyed, event)
    is_among_names = any(_is_among_names(lines[index - 1 : index + 2], event) for index in listed)
    # A slip in the setting's own value is no reason to take it for a player.
    lost = {each.line for each in event.errors} - {lines[index].number for index in keyed}
    # Nor is a slip in a line that was never written for an earlier release.
    newer = _newer_lines(lines, event, squads) if lost else set()
    lost -= newer
    if not (is_among_names or entries or (listed and lost)):
        return event
    # Replay writes into its lines, so it needs fresh ones.
    lines = split_lines(text)
    changed = [lines[index] for index in {*listed, *entries}]
    for line in changed:
        line.kind, line.key, line.value = Kind.TEXT, "", ""
    as_names = play(lines)
    has_more_results = any(each.line in changed for each in as_names.history)
    has_fewer_errors = len({each.line for each in as_names.errors} - newer) < len(lost)
    if not (is_among_names or has_more_results or (has_fewer_errors and _saves_something(as_names, event))):
        return event
    players = (line for each in as_names.competitions for line in each.listed_at.values() if line in changed)
    as_names.problems = sorted([*as_names.problems, *(line.warning(_CAUSE, _REMEDY) for line in players)])
    return as_names


def _newer_lines(lines: list[Line], event: Event, squads: set[int]) -> set[int]:
    """Number the lines that no earlier release could read, and all that follow the first of them to count."""
    counted = (each.line.number for each in event.history if isinstance(each.entry, Referee | RubberEntry | Figures))
    first = min([*counted, *squads], default=inf)
    return {line.number for line in lines if line.number > first or is_referee_line(fold(line.text))}


def _saves_something(as_names: Event, event: Event) -> bool:
    """A draw that breaks the setting, like a heat of five in four lanes, is a slip until something rests on it."""
    with_names, without = (sum(map(_is_play, own.history)) for own in (as_names, event))
    names = (name for each in as_names.history for name in (*each.names, *(player.name for player in each.players)))
    return with_names > without or any(":" in name for name in names)


def _is_play(happening: Happening) -> bool:
    """A rename that only the setting forbids, like one referee's to another's name, is a slip too."""
    return not (happening.is_draw_line or isinstance(happening.entry, Edit))


def _beginning_with_a_name(lines: list[Line], keyed: list[int], event: Event) -> list[int]:
    """Find the results like "Arbiter: Tom 3-0 Ana", which look like the setting too."""
    names = [player.name for each in event.competitions for player in each.roster]
    names += (name for each in event.history for name in each.names)
    names += (split_fields(lines[index].text, ";,")[0] for index in keyed)
    starts = tuple(f"{fold(name)} " for name in names if ":" in name)
    return [index for index in keyed if fold(lines[index].text).startswith(starts)]


def _in_a_list(lines: list[Line], keyed: list[int]) -> list[int]:
    """Find the lines that stand in a list of players. Among the results, such a line never entered a player."""
    found, is_list, sections = set[int](), True, set[str]()
    for index, line in enumerate(lines):
        if line.kind is Kind.RESULTS or line.time is not None:
            is_list = False
        elif line.kind is Kind.PLAYERS:
            is_list = True
        elif line.kind is Kind.SECTION:
            is_list = line.value not in sections
            sections.add(line.value)
        elif is_list:
            found.add(index)
    return [index for index in keyed if index in found]


def _is_among_names(around: list[Line], event: Event) -> bool:
    """Say whether the middle one of three lines stands among the names of players."""
    names = {line for each in event.competitions for line in each.listed_at.values() if line.kind is Kind.TEXT}
    names -= {happening.line for happening in event.history}
    if len(around) < 3:
        return False
    above, _, below = around
    return below in names and (above in names or (above.kind is Kind.PLAYERS and not above.value))
