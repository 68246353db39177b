"""This is the part of `review` that rests on analysed records."""

import json
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from drawsheet.backgammon import export, page
from drawsheet.backgammon.caps import Worker
from drawsheet.backgammon.events import Recorded, Shelf
from drawsheet.backgammon.review import Review, review
from drawsheet.club.archive import PastEvent
from drawsheet.club.folders import Archive
from drawsheet.club.people import Directory, Profile
from drawsheet.club.review import person_named
from drawsheet.desk.replies import Styled
from drawsheet.live.folder import OutputFolder
from drawsheet.model.problems import Refusal
from drawsheet.model.settings import EventSettings
from drawsheet.model.text import counted, fold, in_words
from drawsheet.terminal.club_views.archive import progress_bar
from drawsheet.terminal.club_views.wanted import Wanted
from drawsheet.terminal.console import complain, say, warn
from drawsheet.terminal.records.tables import show

_ANALYSE = 'Analyse them with "drawsheet analyse".'


def of_results(
    person: Profile, own: PastEvent, chosen: Sequence[str], others: Archive, directory: Directory, wanted: Wanted
) -> None:
    """Review the chosen competitions of a results file."""
    with Worker() as worker, progress_bar() as progress:
        shelf = Shelf([*others.events, own], directory, worker)
        event = shelf.attached(own, person, chosen)
        earlier = []
        if event.matches:
            earlier = [shelf.attached(each, person) for each in others.events] + shelf.loose(others.records, progress)
    warn(*shelf.notes)
    _give(person, event, earlier, wanted, own.settings, Path(own.file))


def of_loose_records(name: str, place: Path, chosen: str | None, found: Archive, wanted: Wanted) -> None:
    """Review the event of one record, or else the player's latest or chosen event in a folder of them."""
    with Worker() as worker, progress_bar() as progress:
        shelf = Shelf(found.events, Directory(found.events), worker)
        attached = [shelf.attached(each) for each in found.events]
        loose = shelf.loose(found.records, progress)
    warn(*shelf.notes)
    here = place.resolve()
    there = [each for each in attached + loose if any(here in _with_folder(match.path) for match in each.matches)]
    if not there:
        raise Refusal(
            f"There is no record to review in {place}.", "Name a results file, a record, or a folder of records."
        )
    person = person_named(name, [person for each in there for person in each.people])
    played = sorted((each for each in there if person in each.people), key=lambda each: each.day or date.min)
    if not (fitting := [each for each in played if fold(chosen or "") in fold(each.title)]):
        titles = in_words(dict.fromkeys(each.title for each in played), "or")
        raise Refusal(f'{person.name} has no event "{chosen}".', f"Choose {titles}.")
    event = fitting[-1]
    if not wanted.as_json:
        say(Styled(f"{person.name} at {event.title}", "bold"), f", {event.day}" if event.day else "")
    _give(person, event, [each for each in attached + loose if each is not event], wanted, EventSettings(), place)


def _with_folder(path: Path) -> tuple[Path, Path]:
    return path.resolve(), path.parent.resolve()


def _give(
    person: Profile, event: Recorded, others: Sequence[Recorded], wanted: Wanted, settings: EventSettings, file: Path
) -> None:
    found: Review | None = None
    if matches := event.played_by(person):
        earlier = [match for each in others for match in each.played_by(person)]
        found = review(matches, earlier, event.day or wanted.today)
        if undated := sum(not each.day for each in earlier):
            warn(f"Left out of the usual level for want of a date: {counted(undated, 'record')}.")
        if unfinished := [each.opponent for each in matches if each.record.is_unfinished]:
            warn(f"The record against {in_words(unfinished)} is unfinished, and counts as far as it goes.")
    if waiting := sum(each.waiting.count(person) for each in (event, *others)):
        warn(f"Left out for want of an analysis: {counted(waiting, 'record')}. {_ANALYSE}")
    if wanted.as_json:
        about = {"name": person.name, "event": event.title, "date": event.day and event.day.isoformat()}
        print(json.dumps(about | export.as_json(found), indent=2))
    elif found:
        show(found)
    if wanted.output:
        if not found:
            raise Refusal(
                f"{person.name} has no analysed record at {event.title}, so there is no page.",
                f"Attach the records. {_ANALYSE}",
            )
        html = page.render(found, person.name, event.title, event.day, settings, file)
        OutputFolder(wanted.output).write_aside(page.NAME, html)
        (complain if wanted.as_json else say)(f"Wrote {wanted.output / page.NAME}")
