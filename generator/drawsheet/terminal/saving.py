"""What happens between understanding a line and writing it: the draw goes first, and big steps are previewed."""

from collections.abc import Callable

from drawsheet.director import proposals
from drawsheet.engine.applying.finding import check_no_draw_waits
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.placings import placings
from drawsheet.model.match import Match, State
from drawsheet.model.text import counted, in_words
from drawsheet.reports.history import in_plain_words
from drawsheet.reports.words import distance_in_words
from drawsheet.terminal.asking import Asker, Cancelled, confirm
from drawsheet.terminal.console import say
from drawsheet.terminal.desk import Desk, Plan, Written

_MOST_TOLD = 12


def with_draw(desk: Desk, lines: list[str]) -> Plan:
    """A line that would open a bracket or pools by the fixed rule has that draw written above it."""

    def plan(event: Event, competition: Competition) -> list[str]:
        coming = competition.coming_phase
        if not (coming and coming.draw_line and not coming.needs_draw):
            return lines
        if len(desk.tried(competition.name, lambda *_: lines).after.chain.opened) < coming.setup.number:
            return lines
        check_no_draw_waits(competition)
        return [*proposals.lines_of(proposals.draw(event, competition, desk.clock())), *lines]

    return plan


def save(desk: Desk, competition: str, lines: list[str], check: Callable[[Written], None] | None = None) -> Written:
    return desk.write(competition, with_draw(desk, lines), check)


def ask_first(desk: Desk, asker: Asker, competition: str, lines: list[str]) -> None:
    """Say what would follow, and raise Cancelled unless the organiser agrees."""
    if not asker.can_ask:
        return
    tried = desk.tried(competition, with_draw(desk, lines))
    told = _consequences(tried)
    say("This would follow:")
    for words in [*told[:_MOST_TOLD], *([f"and {len(told) - _MOST_TOLD} more"] if told[_MOST_TOLD:] else [])]:
        say("  ", words)
    if not confirm(asker, "Go ahead?"):
        raise Cancelled


def _by_place(competition: Competition) -> dict[tuple[int, int], Match]:
    """By phase and position in it, which stay the same when an earlier phase grows."""
    return {
        (match.phase, match.number - phase.setup.first_match): match
        for phase in competition.phases
        for match in phase.matches
    }


def renumbered(written: Written) -> str:
    """Empty unless a later phase's matches have other numbers now."""
    for old, new in zip(written.before.phases, written.after.phases, strict=False):
        was, now = old.setup.first_match, new.setup.first_match
        if was != now and old.matches:
            return f"The {new.setup.format}'s match numbers move: it now begins with M{now}, not M{was}"
    return ""


def _consequences(tried: Written) -> list[str]:
    before, after = tried.before, tried.after
    told = [in_plain_words(each, tried.event.floor.word) for each in tried.happenings if not each.is_draw]
    old, new = _by_place(before), _by_place(after)
    if added := [match.id for place, match in new.items() if place not in old]:
        told.append(f"{counted(len(added), 'more match', 'more matches')}: {in_words(added)}")
    if gone := [match.id for place, match in old.items() if place not in new]:
        told.append(f"No longer played: {in_words(gone)}")
    told += filter(None, [renumbered(tried)])
    distances: dict[str, list[str]] = {}
    for place, match in new.items():
        was = old.get(place)
        if was and match.is_playable and not was.is_playable:
            told.append(f"{match.id} can be played: {match.pairing}")
        distance = after.phase_of(match).distance(match)
        if was and match.is_to_come and distance != before.phase_of(was).distance(was):
            distances.setdefault(distance_in_words(distance) or "No set length", []).append(match.id)
        if was and was.state is State.PLAYING and after.closed_at:
            told.append(f"{match.id} ({match.pairing}) is left unfinished")
    told += [f"{words}: {in_words(numbers)}" for words, numbers in distances.items()]
    if not tried.happenings:
        places = {row.player.name: row.place for row in placings(before)}
        told += [
            f"{row.player.name} goes from place {places[row.player.name]} to {row.place}"
            for row in placings(after)
            if places.get(row.player.name, row.place) != row.place
        ]
    return told + [warning.cause for warning in tried.warnings] or ["It holds from now on; no match or place changes."]
