"""Gathers each event's records: those that its results file attaches, and the loose ones that name it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from math import inf
from pathlib import Path
from typing import NamedTuple

from drawsheet.backgammon import files
from drawsheet.backgammon.attached import located
from drawsheet.backgammon.caps import Worker
from drawsheet.backgammon.names import Entrants, first_side, key_of
from drawsheet.backgammon.record import Record
from drawsheet.backgammon.review import Played
from drawsheet.club.archive import PastEvent
from drawsheet.club.people import Directory, Profile
from drawsheet.engine.links import Link
from drawsheet.model.outcome import Score
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import together
from drawsheet.model.text import fold


class Filed(NamedTuple):
    record: Record
    people: Sequence[tuple[Profile, ...]]
    """For each side of the record there is one person, or the two of a pair."""
    round: str
    day: date | None
    path: Path
    score: Score | None
    """For an attached record this is the result as it was entered, since the director's word stands."""

    def seen_from(self, side: int) -> Played:
        opponent = together(each.name for each in self.people[1 - side])
        score = self.score.flipped() if self.score and side else self.score
        return Played(self.record, side, opponent, self.round, self.day, str(score or ""))


class Recorded(NamedTuple):
    title: str
    day: date | None
    matches: list[Filed]
    waiting: list[Profile]
    """Each player of a record that has no analysis yet is here once for it."""

    def played_by(self, person: Profile) -> list[Played]:
        return [
            each.seen_from(side)
            for each in self.matches
            for side in (0, 1)
            if person in each.people[side] and each.record.level
        ]

    @property
    def people(self) -> list[Profile]:
        """Whoever played most often comes first, with analysed matches counting before any others."""
        played = [(person, bool(each.record.level)) for each in self.matches for side in each.people for person in side]
        analysed = Counter(person for person, is_done in played if is_done)
        all_told = Counter(person for person, _ in played)
        return sorted(all_told, key=lambda person: (-analysed[person], -all_told[person], person.order))


class Shelf:
    """The shelf opens the records of the events that it is asked about, and notes each one that cannot be used."""

    def __init__(self, events: Sequence[PastEvent], directory: Directory, worker: Worker) -> None:
        self.notes: list[str] = []
        self._events, self._directory, self._worker = events, directory, worker
        self._seen: dict[object, Path] = {}
        self._people: dict[tuple[str, ...], list[Profile]] = defaultdict(list)
        for person in directory.people:
            for key in {key_of(name) for name in (person.name, *person.aliases)}:
                self._people[key].append(person)

    def attached(self, event: PastEvent, only: Profile | None = None, chosen: Sequence[str] = ()) -> Recorded:
        """With `only` and `chosen`, other people's records and other competitions' are not opened."""
        matches, waiting = [], list[Profile]()
        for competition in (each for each in event.competitions if each.links and each.name in (chosen or [each.name])):
            entrants = Entrants([*(each.player for each in competition.entrants), *competition.replaced])
            for day, link in sorted(competition.links, key=lambda each: each[1].result_line or inf):
                people = [self._directory.named(side.name) for side in link.sides]
                if only and only not in people[0] + people[1]:
                    continue
                try:
                    path = located(Path(event.file), link.file)
                    if record := files.analysed_record(path, self._worker):
                        self._seen.setdefault(_identity(record), path)
                        score = link.outcome.duel.total if link.outcome and link.outcome.duel else None
                        if first_side(record, link, entrants):
                            people, score = people[::-1], score and score.flipped()
                        matches.append(Filed(record, people, link.round, day or record.day, path, score))
                    else:
                        waiting += people[0] + people[1]
                except Refusal as refusal:
                    self.notes.append(f"{event.file}, {link.match}: {refusal}")
        return Recorded(event.title, event.day, matches, waiting)

    def loose(self, paths: Sequence[Path], progress: Callable[[int, int], None]) -> list[Recorded]:
        """The events come oldest first. Ask for the attached records before these, so that no copy counts twice."""
        groups: dict[object, list[Filed]] = defaultdict(list)
        paths = unattached(paths, self._events)
        for done, path in enumerate(paths, 1):
            try:
                record = files.open_record(path, self._worker)
            except Refusal as refusal:
                self.notes.append(str(refusal))
            else:
                people = [(self._person(name),) for name in record.names]
                filed = Filed(record, people, "", record.day, path, Score(record.score[0], record.score[1]))
                groups[fold(record.event) or record.day].append(filed)
            progress(done, len(paths))
        kept = (list(self._without_copies(group)) for group in groups.values())
        return sorted((_as_event(group) for group in kept if group), key=lambda event: event.day or date.min)

    def _without_copies(self, matches: Sequence[Filed]) -> Iterator[Filed]:
        """A match may be saved in two formats, and then the file with an analysis is the one to keep."""
        for each in sorted(matches, key=lambda each: not each.record.level):
            if (first := self._seen.setdefault(_identity(each.record), each.path)) == each.path:
                yield each
            else:
                self.notes.append(f"{each.path} is the same match as {first}, so it is passed over.")

    def _person(self, name: str) -> Profile:
        known = self._people[key_of(name) or (name,)]
        if not known:
            known.append(Profile(name))
        return next((each for each in known if fold(each.name) == fold(name)), known[0])


def _identity(record: Record) -> object:
    return record.rolls, record.day, frozenset(map(key_of, record.names))


def _as_event(matches: Sequence[Filed]) -> Recorded:
    """Where no record names an event, the matches of one day make one."""
    day = min((each.day for each in matches if each.day), default=None)
    dated = [each._replace(day=each.day or day) for each in matches]
    dated.sort(key=lambda each: (each.day or date.min, files.in_natural_order(each.path)))
    waiting = [person for each in dated if not each.record.level for side in each.people for person in side]
    return Recorded(dated[0].record.event or "Matches", day, dated, waiting)


def links_of(events: Sequence[PastEvent]) -> Iterator[tuple[PastEvent, Link]]:
    return ((event, link) for event in events for each in event.competitions for _, link in each.links)


def unattached(paths: Sequence[Path], events: Sequence[PastEvent]) -> list[Path]:
    attached = set()
    for event, link in links_of(events) if paths else ():
        with suppress(Refusal):
            attached.add(located(Path(event.file), link.file).resolve())
    return [path for path in paths if path.resolve() not in attached]
