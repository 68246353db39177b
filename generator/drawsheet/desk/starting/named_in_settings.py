"""Some settings name players, so they are brought up to date for the next event of a series."""

from collections.abc import Collection

from drawsheet.engine.event import Event
from drawsheet.journal.settings.keys import read_setting
from drawsheet.model import entries
from drawsheet.model.line import Line
from drawsheet.model.roster import Roster
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, quote, split_fields
from drawsheet.model.values import TableSpec


def with_todays_names(event: Event, line: Line, missing: Collection[str]) -> str:
    """Rewrite a setting to follow every `edit` below it and drop those who do not come. Nothing may be left."""
    setting = read_setting(line.key, line.value)
    if isinstance(spec := setting.value, TableSpec) and spec.player:
        name = _name_now(event, line, spec.player, missing)
        fields = [each for each in split_fields(line.value, ";") if not fold(each).startswith("for ")]
        fields += [f"for {name}"] if name else []
        return f"{line.key}: {'; '.join(fields)}" if fields else ""
    if (referees := event.rota.declared.get(line)) and referees.names:
        names = [each.name for each in event.rota.named(referees) if each.name not in missing]
        return f"{line.key}: {', '.join(map(_in_a_list, names)) or 'none'}"
    if setting.title == "Keep apart" and setting.option:
        typed = filter(None, split_fields(line.value, ",;"))
        names = [name for each in typed if (name := _name_now(event, line, each, missing))]
        return f"{line.key}: {', '.join(names)}" if names[1:] else ""
    return line.text


def _name_now(event: Event, line: Line, typed: str, missing: Collection[str]) -> str:
    """Give the name that someone has now, or an empty one if they are not in the next event."""
    players = _meant(event, line, typed)
    if not players:
        return typed
    gone = {player for each in event.competitions for player in each.attendance.withdrawn}
    below = (each.entry for each in event.history if each.line.number > line.number)
    gone |= {each.player for each in below if isinstance(each, entries.Replace) and not each.person}
    name = next((each.name for each in players if each not in gone and each.name not in missing), "")
    return _in_a_list(name)


def _in_a_list(name: str) -> str:
    return quote(name) if set(name) & set(',;#"') else name


def _meant(event: Event, line: Line, typed: str) -> list[Player]:
    """Find the player whom the name meant when the line was written, in each competition that has one."""
    were: dict[str, str] = {}
    for each in (each for each in event.history if each.line.number > line.number):
        if isinstance(each.entry, entries.Edit | entries.Replace):
            were.setdefault(each.entry.player.name, each.names[0])
    meant = []
    for competition in event.competitions:
        then = {Player(were.get(player.name, player.name)): player for player in competition.roster}
        roster = Roster()
        roster.refresh(then)
        if len(found := roster.find(typed).players) == 1:
            meant.append(then[found[0]])
    return meant
