"""A line like "Arbiter: Tom" is a setting now, and was a player's name in earlier releases."""

from collections.abc import Callable

from drawsheet.engine.event import Event
from drawsheet.journal.lines import split_lines
from drawsheet.journal.settings.keys import was_once_a_name
from drawsheet.model.line import Kind, Line

_CAUSE = "This line is like a setting, but counts as a player, because it stands among names or results rest on it."
_REMEDY = 'If it is a player, put "double quotes" around the name. If not, mend the lines that need such a player.'


def keeping_old_names(text: str, play: Callable[[list[Line]], Event]) -> Event:
    """Such lines stay names if one stands among names, or if results would be lost without those players."""
    lines = split_lines(text)
    event = play(lines)
    doubtful = _in_a_list(lines)
    if not doubtful:
        return event
    is_among_names = any(_is_among_names(lines[index - 1 : index + 2], event) for index in doubtful)
    if not (is_among_names or event.errors):
        return event
    # Replay writes into its lines, so it needs fresh ones.
    lines = split_lines(text)
    for line in (lines[index] for index in doubtful):
        line.kind, line.key, line.value = Kind.TEXT, "", ""
    as_names = play(lines)
    if not (is_among_names or len(as_names.errors) < len(event.errors)):
        return event
    as_names.problems = sorted([*as_names.problems, *(lines[index].warning(_CAUSE, _REMEDY) for index in doubtful)])
    return as_names


def _in_a_list(lines: list[Line]) -> list[int]:
    """Among the results, such a line was an error, so there it is always a setting."""
    found, is_list, sections = [], True, set[str]()
    for index, line in enumerate(lines):
        if line.kind is Kind.RESULTS or line.time is not None:
            is_list = False
        elif line.kind is Kind.PLAYERS:
            is_list = True
        elif line.kind is Kind.SECTION:
            is_list = line.value not in sections
            sections.add(line.value)
        elif is_list and line.key and was_once_a_name(line.key):
            found.append(index)
    return found


def _is_among_names(around: list[Line], event: Event) -> bool:
    """`around` holds the line itself, with the one above and the one below."""
    names = {line for each in event.competitions for line in each.listed_at.values() if line.kind is Kind.TEXT}
    names -= {happening.line for happening in event.history}
    if len(around) < 3:
        return False
    above, _, below = around
    return below in names and (above in names or (above.kind is Kind.PLAYERS and not above.value))
