"""The Room tab: the tables, and under them what comes next and what has been decided."""

from functools import lru_cache

from drawsheet.director.agenda import Item
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Happening
from drawsheet.model.entries import Result
from drawsheet.model.outcome import Duel
from drawsheet.model.text import counted, in_words
from drawsheet.reports.history import in_plain_words
from drawsheet.reports.words import result_in_words
from drawsheet.terminal.screen.panes import Pane, filled, rule
from drawsheet.terminal.screen.snapshot import Snapshot
from drawsheet.terminal.screen.spans import (
    Span,
    Spans,
    aimed,
    clipped,
    first_fitting,
    joined,
    length,
    padded,
    spread,
    with_short_names,
    wrapped,
)
from drawsheet.terminal.screen.tables import draw_tables
from drawsheet.terminal.screen.targets import ROOM, OpenMatch, OpenTab, TypeLine

_LEAST_BELOW = 4


@lru_cache(maxsize=1)
def draw_room(
    snapshot: Snapshot, width: int, height: int, top: int, offsets: tuple[int, int]
) -> tuple[list[Spans], list[Pane]]:
    room = max(height - 1 - max(_LEAST_BELOW, height // 5), 1)
    grid = _grid(snapshot, width, room)
    tables = Pane("tables", top, min(len(grid), room), 0, len(grid)).at(offsets[0])
    rows = tables.cut(grid) + ([rule(width, _out_of_sight(snapshot, tables), tables.arrows())] if grid else [])
    left, lower = width * 11 // 20, height - len(rows) - 1
    right = width - left - 3
    notes = _notes(snapshot, left)
    total = len(snapshot.proposed) + len(notes) + len(snapshot.waiting)
    queue = Pane("queue", top + len(rows) + 1, lower, 0, total).at(offsets[1])
    coming = queue_rows(snapshot, left, queue.offset, queue.offset + lower)
    more = [Span(f"and {queue.below} more", "accent", OpenTab("queue"))] if queue.below else []
    coming = [spread([Span("Next", "bold"), *_all_at_once(snapshot)], more, left), *coming]
    done = [[Span("Done", "bold")], *(_decision(snapshot, each, right) for each in snapshot.decisions[: max(lower, 0)])]
    for one, other in zip(filled(coming, lower + 1), filled(done, lower + 1), strict=True):
        rows.append([*padded(one, left), Span(" │ ", "line"), *other])
    return rows, [tables, queue]


_grid = lru_cache(maxsize=1)(draw_tables)


def _out_of_sight(snapshot: Snapshot, tables: Pane) -> Spans:
    return [Span(" "), *summary(snapshot), Span(" ")] if tables.total > tables.height else []


def summary(snapshot: Snapshot) -> Spans:
    """The tables in a few words."""
    stations, floor = snapshot.stations, snapshot.event.floor
    busy = sum(bool(station.on) for station in stations)
    words = (
        f"{busy} of {counted(floor.count, floor.word)} busy"
        if floor.count
        else counted(busy, "open match", "open matches")
    )
    slow = in_words(
        (str(station.number or station.on.match.id) for station in stations if station.on and station.is_slow), most=4
    )
    return joined([[Span(words, "dim")], [Span(f"slow: {slow}", "warning")] if slow else []], Span(" · ", "dim"))


def in_a_line(snapshot: Snapshot, width: int) -> Spans:
    """For the other tabs, so that the room is never out of view."""
    tables = aimed(summary(snapshot), ROOM)
    if not snapshot.proposed:
        return tables
    call = _item(snapshot, snapshot.proposed[0], 1, width - length(tables) - 3)
    while call and call[-1].text.isspace():
        call.pop()
    return [*tables, Span(" · ", "dim"), *call]


def queue_rows(snapshot: Snapshot, width: int, first: int = 0, end: int | None = None) -> list[Spans]:
    """Only the rows that are asked for are made: a big pool has thousands of matches waiting."""
    entries: list[tuple[int, Item] | Spans] = [*enumerate(snapshot.proposed, 1), *_notes(snapshot, width)]
    entries += [(0, item) for item in snapshot.waiting]
    return [each if isinstance(each, list) else _item(snapshot, each[1], each[0], width) for each in entries[first:end]]


def _all_at_once(snapshot: Snapshot) -> Spans:
    count = sum(not item.needs_thought for item in snapshot.proposed)
    return [Span("  "), Span(f"[ go all {count} ]", "accent", TypeLine("go all"))] if count > 1 else []


def _notes(snapshot: Snapshot, width: int) -> list[Spans]:
    notes = [[*_tags(snapshot, each)[0], Span(words)] for each, words in snapshot.idle]
    if not (snapshot.event.floor.count or snapshot.waiting or snapshot.proposed or snapshot.event.is_over):
        notes.append([Span('To have matches called to tables, type "Tables: 4".', "dim")])
    return [row for note in notes for row in wrapped(note, width)]


def _tags(snapshot: Snapshot, competition: Competition) -> list[Spans]:
    """In full, and for short."""
    names = (competition.name, snapshot.tag(competition))
    return [[Span(f"{name} ", "dim")] if snapshot.is_several else [] for name in names]


def _item(snapshot: Snapshot, item: Item, number: int, width: int) -> Spans:
    """A proposal has a number, and a click starts it. A click on a match that waits opens its card."""
    proposal, match = item.proposals[0] if item.proposals else None, item.match
    digits = len(str(len(snapshot.proposed)))
    head = (
        [Span(f"go {number:<{digits}}  ", "good")] if number else [Span(" " * (5 + digits if snapshot.proposed else 0))]
    )
    where = f", {snapshot.event.floor.name(proposal.table)}" if proposal and proposal.table else ""
    words = [Span(match.pairing if match else item.words)]
    remark = [Span(f"  {proposal.remark}", "dim")] if proposal and proposal.remark else []
    sides = match.sides if match else proposal.sides if proposal else ()
    names = [
        *(side.name for side in sides),
        *(name for side in sides for each in side.players for name in each.people.values()),
    ]
    long, short = _tags(snapshot, item.competition)
    ways = [[*head, *tag, *words, Span(where), *remark] for tag in (long, short)]
    # The table is what must be read out, so the names give way to it.
    tight = clipped(with_short_names([*head, *short, *words], names), width - len(where))
    row = first_fitting([*ways, [*tight, Span(where), *with_short_names(remark, names)]], width)
    target = TypeLine(f"go {number}", shown=snapshot.proposed) if number else None
    return aimed(padded(row, width), target or (OpenMatch(item.competition.name, match.number) if match else None))


def _decision(snapshot: Snapshot, happening: Happening, width: int) -> Spans:
    time, outcome = happening.line.time, happening.outcome
    head = [Span(f"{time:%H:%M} ", "dim")] if time is not None else []
    words = brief = in_plain_words(happening, snapshot.event.floor.word)
    if isinstance(happening.entry, Result) and outcome:
        words = brief = result_in_words(happening.sides, outcome)
        if isinstance(outcome, Duel) and outcome.total:
            brief = result_in_words(happening.sides, outcome._replace(sets=(outcome.total,)))
    long, short = _tags(snapshot, happening.competition)
    ways = [[*head, *long, Span(words)], [*head, *long, Span(brief)], [*head, *short, Span(brief)]]
    shortest = with_short_names(ways[-1], [side.name for side in happening.sides])
    target = OpenMatch(happening.competition.name, happening.match) if happening.match else None
    return aimed(padded(first_fitting([*ways, shortest, shortest[len(head) :]], width), width), target)
