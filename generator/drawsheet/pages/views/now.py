"""The `now` view shows each table's match, or else the open matches, then who is next and the latest results."""

from collections.abc import Sequence
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from drawsheet.director import clock
from drawsheet.director.queue import Waiting, not_before
from drawsheet.director.waits import ONE_SITTING
from drawsheet.director.what_next import Calls
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.floor import Running
from drawsheet.model.line import line_number
from drawsheet.model.match import Match, State
from drawsheet.pages.cards import Card, CardLine, card, widest
from drawsheet.pages.look.fitting import STAGES, Area, Grid, Tile, grids, typical
from drawsheet.pages.news.duties import taken_by
from drawsheet.pages.page import Page, Turn
from drawsheet.pages.plans import day_played, fixtures
from drawsheet.pages.words import about, dotted, table_word, tables_word, which
from drawsheet.reports.language import _, capitalised, ordinal, said
from drawsheet.reports.words import day_in_view

_TILE = Tile(beside=6, above=2.2, names=2)
_MOST_NAMES, _MOST_LANES, _MOST_ON_A_PAGE, _MOST_LISTED = 8, 10, 12, 4
# These widths of names are in em.
_WIDEST_LISTED, _WIDEST_IN_ALL = 28, 200
_BESIDE_THE_LISTS = (Area(56, 33), Area(39, 33), Area(42, 39))
_ONE_OF_TWO_ROOMS = (Area(27.5, 33), Area(19, 33), Area(20.5, 39))


class Spot(NamedTuple):
    """A spot is a table, or an open match where there are no tables."""

    word: str
    figure: str
    about: str
    sides: tuple[CardLine, ...]
    look: str = ""
    minutes: str = ""
    progress: int = 0
    referee: str = ""


class Matches(NamedTuple):
    title: str
    cards: list[Card]
    places: list[tuple[str, bool]] | None = None
    """Each match has its place in the queue that all competitions share, and whether it is next for a table."""


class Now(NamedTuple):
    groups: list[tuple[str, Grid[Spot]]]
    lists: list[Matches]
    typical: float


class _View:
    def __init__(self, event: Event, shown: Sequence[Competition], calls: Calls, now: datetime) -> None:
        self._event, self._shown, self._now = event, shown, now
        self._waiting = [each for each in calls.queue if each.competition in shown]
        self._playable, self._waits, self._over = calls.playable, calls.waits, calls.unreported
        self._matches = [Running(competition, match) for competition in shown for match in competition.matches]
        self._track = calls.track
        self._called = {each.match: each.referee for each in calls.queue if each.table}
        self._today = day_in_view(event, now)
        self._open = [each for each in self._matches if not each.competition.closed_at]

    def _card(self, competition: Competition, match: Match) -> Card:
        made = card(competition, match, self._event.floor.word, self._today)
        return made._replace(round=dotted(which(self._event, competition), made.round))

    def lists(self) -> list[Matches]:
        played = sorted(
            (each for each in self._matches if each.match.line), key=lambda each: -line_number(each.match.line)
        )
        if played and played[0].match.lanes and not self._event.floor.count:
            # Everyone in the last heat wants their time, and the next two heats have the rest of the page.
            last = self._card(*played[0])
            return [Matches(_("Latest results"), [last._replace(sides=last.sides[:_MOST_LANES])])]
        latest = [self._result(*each) for each in played[:_MOST_LISTED]]
        queued = [each for each in self._waiting if each.is_next][:_MOST_LISTED]
        waits = [self._waits.get(each.match) for each in queued]
        places = [
            (ordinal(wait.place), wait.is_next) if wait else (each.match.id, False)
            for each, wait in zip(queued, waits, strict=True)
        ]
        if self._event.floor.count:
            coming = [self._queued(each) for each in queued]
        else:
            soon = (each for each in self._open if _is_next(each.match))
            coming = [self._card(*each) for each in islice(soon, _MOST_LISTED)]
        room = _MOST_LISTED if all(each.width <= _WIDEST_LISTED for each in latest + coming) else 2
        coming = coming[: max(room // 2 + (room > 2 and bool(self._event.floor.count)), room - len(latest))]
        lists = (
            Matches(_("Up next"), coming, places),
            Matches(_("Latest results"), latest[: room - len(coming)]),
        )
        return [each for each in lists if each.cards]

    def _result(self, competition: Competition, match: Match) -> Card:
        made = self._card(competition, match)
        return made._replace(sides=made.sides[:2], when=day_played(competition, match))

    def _queued(self, waiting: Waiting) -> Card:
        made = self._card(waiting.competition, waiting.match)
        wait = self._waits.get(waiting.match)
        when = about(wait.about) if wait else dotted(made.when, made.where)
        return made._replace(sides=_at_most(made.sides, 2), detail=when)

    def rooms(self) -> dict[str, list[Spot]]:
        floor, rooms = self._event.floor, dict[str, list[Spot]]()
        if not floor.count:
            # Before the start, the first matches are shown with its time.
            early = {each for each in self._shown if not_before(each, self._event, self._now)}
            due = [
                each
                for each in sorted(self._open, key=lambda each: not each.match.started)
                if each.match in self._playable or (each.competition in early and each.competition.is_due(each.match))
            ]
            track = zip((_("Racing now"), _("On deck")), self._track, strict=False)
            rooms = {title: [self._open_match(*each)] for title, each in track if each.competition in self._shown}
            others = [self._open_match(*each) for each in due if not each.match.lanes]
            return rooms | ({_("Open matches"): others} if others else {})
        word = table_word(floor.word)
        playing, called = floor.on_tables(), {each.table: each for each in self._waiting if each.table}
        planned = self._planned_next()
        is_over = all(each.closed_at or each.is_complete for each in self._shown)
        for number in () if is_over else sorted({*floor.numbers, *playing}):
            spec, running = floor.spec(number), playing.get(number)
            if running and running.competition in self._shown:
                spot = self._spot(word, str(number), *running)
            elif number in called:
                spot = self._spot(word, str(number), *called[number][:2])._replace(look="called", minutes=_("Next"))
            elif number in planned and floor.idle_state(number) == "free":
                spot = self._spot(word, str(number), *planned[number])._replace(look="called")
            elif len(self._shown) == len(self._event.competitions):
                state = CardLine(None, capitalised(said(floor.idle_state(number))))
                spot = Spot(word, str(number), "", (state,), "idle")
            else:
                continue
            room = _("Room {room}", room=spec.room) if 0 < len(spec.room) < 3 else spec.room
            title = room or tables_word(floor.word)
            rooms.setdefault(title, []).append(spot._replace(about=dotted(spec.name, spot.about)))
        for running in (each for each in floor.running if not each.match.table and each.competition in self._shown):
            rooms.setdefault(next(reversed(rooms), _("Playing")), []).append(self._spot("", running.match.id, *running))
        return rooms

    def _planned_next(self) -> dict[int, Running]:
        """Find the first match still to start on each table today, whether or not its players are known."""
        coming = (each for each in fixtures(self._shown) if not (each.match.has_begun or each.match in self._over))
        return {
            planned.table: Running(competition, match)
            for competition, match, planned in reversed([*coming])
            if planned.table and planned.day in (None, self._now.date())
        }

    def _open_match(self, competition: Competition, match: Match) -> Spot:
        """A Swiss numbers its boards even where no tables are managed."""
        if match.table:
            return self._spot(table_word(match.table_word), str(match.table), competition, match)
        return self._spot("", match.id, competition, match)

    def _spot(self, word: str, figure: str, competition: Competition, match: Match) -> Spot:
        made, gone = self._card(competition, match), clock.played_for(match, self._now)
        when = made.when or said(not_before(competition, self._event, self._now) or "")
        spot = Spot(
            word,
            figure,
            dotted(made.id if word else "", made.round, when, "" if word else made.detail),
            _at_most(made.sides, _MOST_LANES if match.lanes else _MOST_NAMES),
            referee=taken_by(competition, self._called.get(match, self._event.rota.of(competition, match))),
        )
        if gone is None or gone >= ONE_SITTING:
            return spot
        is_slow = clock.is_slow(competition, match, self._now)
        progress = min(100, round(100 * gone / competition.expected_length(match)))
        minutes = dotted(_("Slow") if is_slow else "", _("{minutes} min", minutes=gone.seconds // 60))
        return spot._replace(look="slow" if is_slow else "", minutes=minutes, progress=progress)


def pages(event: Event, shown: Sequence[Competition], calls: Calls, now: datetime, spare_turns: int) -> list[Page]:
    view = _View(event, shown, calls, now)
    lists, rooms = view.lists(), view.rooms()
    size = typical(each.width for each_list in lists for each in each_list.cards)
    if not rooms:
        # Without a table of its own, a competition's players most need to see how long they will wait.
        turn = Turn.ALWAYS if lists and lists[0].places else Turn.PINNED
        untitled = [each._replace(title="") for each in lists[:1]] + lists[1:]
        return [Page("0", "now", lists[0].title, Now([], untitled, size), turn=turn)] if lists else []
    tile = _TILE._replace(names=max(2, *(len(spot.sides) for spots in rooms.values() for spot in spots)))

    def cut(stages: tuple[Area, ...]) -> list[tuple[str, Grid[Spot]]]:
        return [
            (title, grid)
            for title, spots in rooms.items()
            for grid in grids(spots, lambda spot: widest(spot.sides), tile, _MOST_ON_A_PAGE, stages)
        ]

    side_by_side = cut(_ONE_OF_TWO_ROOMS) if len(rooms) == 2 else []
    cuts = (
        [side_by_side] if len(side_by_side) == 2 else [[each] for each in cut(_BESIDE_THE_LISTS if lists else STAGES)]
    )
    # Everyone finds their match under "Am I playing?", so a long list of open ones need not hold up the rotation.
    has_turns = len(cuts) <= spare_turns or bool(event.floor.count)
    return [
        Page(
            str(index),
            "now",
            _("Now") if calls.track else _("Now playing"),
            Now(_set_alike(groups), lists, size),
            _("{number} of {count}", number=index + 1, count=len(cuts)) if len(cuts) > 1 else "",
            Turn.ALWAYS if has_turns or not index else Turn.PINNED,
        )
        for index, groups in enumerate(cuts)
    ]


def _set_alike(groups: list[tuple[str, Grid[Spot]]]) -> list[tuple[str, Grid[Spot]]]:
    """Rooms side by side share the height of their tiles and the size of their names."""
    rows = tuple(map(max, zip(*(grid.rows for title, grid in groups), strict=True)))
    size = max(grid.typical for title, grid in groups)
    return [(title, grid._replace(rows=rows, typical=size)) for title, grid in groups]


def _at_most(sides: tuple[CardLine, ...], most: int) -> tuple[CardLine, ...]:
    """Shorten a big heat to its first name and a count. The standings pages have the full list."""
    if len(sides) <= 2 or (len(sides) <= most and widest(sides) * len(sides) <= _WIDEST_IN_ALL):
        return sides
    return sides[0], CardLine(None, _("and {count} more", count=len(sides) - 1))


def _is_next(match: Match) -> bool:
    """Say whether someone is seated in this match, and waits only for matches that can be played now."""
    sources = [source.match for source in match.sources if source]
    return (
        match.state is State.WAITING
        and bool(match.players)
        and all(each.state is not State.WAITING for each in sources)
    )
