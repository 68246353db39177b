"""`list` shows two things of records: the events that only they name, and a player's figures at each event."""

from drawsheet.backgammon.caps import Worker
from drawsheet.backgammon.events import Recorded, Shelf
from drawsheet.backgammon.figures import figures
from drawsheet.club.archive import PastEvent
from drawsheet.club.folders import Archive
from drawsheet.club.people import Directory, Profile
from drawsheet.club.review import person_named
from drawsheet.model.settings import EventSettings
from drawsheet.terminal.club_views.archive import progress_bar
from drawsheet.terminal.console import warn


def with_figures(found: Archive, player: str | None) -> list[tuple[PastEvent, list[str]]]:
    """Give the events oldest first, each with the cells for a name, a PR and an MWC loss."""
    directory = Directory(found.events)
    with Worker() as worker, progress_bar() as progress:
        shelf = Shelf(found.events, directory, worker)
        events = [(each, shelf.attached(each)) for each in found.events]
        events += ((_as_past(each), each) for each in shelf.loose(found.records, progress))
    warn(*shelf.notes)
    everyone = [*directory.people, *(person for _, recorded in events for person in recorded.people)]
    person = person_named(player, everyone) if player else None
    return [(past, _cells(recorded, person)) for past, recorded in sorted(events, key=lambda each: each[0].order)]


def _as_past(event: Recorded) -> PastEvent:
    folder = event.matches[0].path.resolve().parent
    return PastEvent(str(folder), event.title, event.day, None, EventSettings(), [], False, len(event.matches))


def _cells(event: Recorded, person: Profile | None) -> list[str]:
    person = person or next(iter(event.people), None)
    pr, mwc7, _ = figures([each.sample for each in event.played_by(person)] if person else [])
    return [person.name, f"{pr.value:.2f}", f"{mwc7.value:.2f}%" if mwc7 else ""] if person and pr else ["", "", ""]
