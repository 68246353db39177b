"""The Room tab shows the tables, and under them what comes next and what has been decided."""

from collections.abc import Iterator
from functools import lru_cache

from drawsheet.desk.words.settings import plural_of
from drawsheet.director.agenda import AgendaItem
from drawsheet.engine.applying.figures import figures_awaited
from drawsheet.engine.event import Happening
from drawsheet.model.entries import Pair, Result
from drawsheet.model.outcome import Duel
from drawsheet.model.text import counted, in_words
from drawsheet.reports.history import in_plain_words
from drawsheet.reports.words import result_in_words
from drawsheet.terminal.screen.panes import Pane, filled, rule
from drawsheet.terminal.screen.short_names import shorter_matches, shorter_sides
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
    wrapped,
)
from drawsheet.terminal.screen.tables import draw_tables
from drawsheet.terminal.screen.targets import ROOM, OpenMatch, OpenTab, TypeLine
from drawsheet.terminal.views import when_planned

_LEAST_BELOW, _ROOM_FOR_A_CALL, _ROOM_FOR_DOUBLES = 4, 45, 54


@lru_cache(maxsize=1)
def draw_room(
    snapshot: Snapshot, width: int, height: int, top: int, offsets: tuple[int, int]
) -> tuple[list[Spans], list[Pane]]:
    room = max(height - 1 - max(_LEAST_BELOW, height // 5), 1)
    grid = _grid(snapshot, width, room)
    tables = Pane("tables", top, min(len(grid), room), 0, len(grid)).at(offsets[0])
    rows = tables.cut(grid) + ([rule(width, _out_of_sight(snapshot, tables), tables.arrows())] if grid else [])
    left, lower = width * 11 // 20, height - len(rows) - 1
    if snapshot.using.roster.partners_change and snapshot.event.floor.count:
        left = max(left, min(_ROOM_FOR_DOUBLES, width * 7 // 10))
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
    stations, floor = snapshot.stations, snapshot.event.floor
    busy = sum(bool(station.on) for station in stations)
    if floor.count:
        words = f"{busy} of {counted(floor.count, floor.word, plural_of(floor))} busy"
    elif awaited := None if busy else figures_awaited(snapshot.using):
        words = awaited.cause
    else:
        words = counted(busy, "open match", "open matches") if busy else "Nothing is being played"
    slow_ones = (str(each.number or each.on.match.id) for each in stations if each.on and each.is_slow)
    slow = in_words(slow_ones, most=4)
    return joined([[Span(words, "dim")], [Span(f"slow: {slow}", "warning")] if slow else []], Span(" · ", "dim"))


def in_a_line(snapshot: Snapshot, width: int) -> Spans:
    """Sum the room up in one row for the other tabs, so that it is never out of view."""
    tables = aimed(summary(snapshot), ROOM)
    if not snapshot.proposed:
        return tables
    # Where it is tight, the slow tables say more than the count.
    tables = tables[-1:] if width - length(tables) < _ROOM_FOR_A_CALL else tables
    call = _item(snapshot, snapshot.proposed[0], 1, min(width - length(tables) - 3, 2 * _ROOM_FOR_A_CALL))
    return [*tables, Span(" · ", "dim"), *call]


def queue_rows(snapshot: Snapshot, width: int, first: int = 0, end: int | None = None) -> list[Spans]:
    """Only the rows that are asked for are made: a big pool has thousands of matches waiting."""
    entries: list[tuple[int, AgendaItem] | Spans] = [*enumerate(snapshot.proposed, 1)]
    entries += [*((0, item) for item in snapshot.waiting), *_notes(snapshot, width)]
    return [each if isinstance(each, list) else _item(snapshot, each[1], each[0], width) for each in entries[first:end]]


def _all_at_once(snapshot: Snapshot) -> Spans:
    count = sum(not item.needs_thought for item in snapshot.proposed)
    return [Span("  "), Span(f"[ go all {count} ]", "accent", TypeLine("go all"))] if count > 1 else []


def _notes(snapshot: Snapshot, width: int) -> list[Spans]:
    notes = [
        [Span(f"{each.name}: " if snapshot.is_several else "", "dim"), Span(words)] for each, words in snapshot.idle
    ]
    is_empty = not (snapshot.waiting or snapshot.proposed or notes or snapshot.decisions)
    in_lanes = any(station.on and station.on.match.lanes for station in snapshot.stations)
    if is_empty and not (snapshot.event.floor.count or in_lanes):
        notes.append([Span('To have matches called to tables, type "Tables: 4".', "dim")])
    return [row for note in notes for row in wrapped(note, width)]


def _item(snapshot: Snapshot, item: AgendaItem, number: int, width: int) -> Spans:
    """A proposal has a number, and a click starts it. A click on a match that waits opens its card."""
    competition, match, proposal = item.competition, item.match, next(iter(item.proposals), None)
    digits = len(str(len(snapshot.proposed)))
    head = [Span(f"go {number:<{digits}}  ", "good")] if number else []
    # These matches are entered by their numbers, since they are seldom started on a table.
    if match and (match.is_heat or competition.settings.rubbers or competition.planned(match)):
        head.append(Span(f"{match.id} ", "dim"))
    head += snapshot.tag(competition, width // 7)
    where = Span(f", {snapshot.event.floor.name(proposal.table)}" if proposal and proposal.table else "")
    said = proposal.remark if proposal else match and when_planned(competition, match)
    remark = Span(f" {said}" if said else "", "warning" if number else "dim")
    ways = [[*head, Span(words)] for words in _ways_to_say(item)]
    # The table is what must be read out, so the names give way to it. The remark gives way to both.
    fitting = (way for beside in ([where, remark], [where]) for way in ways if length([*way, *beside]) < width)
    left = [*clipped(next(fitting, ways[-1]), width - length([where])), where]
    row = spread(left, clipped([remark], width - length(left) - 1) if remark.text else [], width)
    if number:
        return aimed(row, snapshot.go(number))
    return aimed(row, OpenMatch(competition.name, match.number) if match else None)


def _ways_to_say(item: AgendaItem) -> Iterator[str]:
    """Offer the words for an item of the queue, the longest first."""
    if item.match:
        yield from (each.pairing for each in shorter_matches(item.competition, item.match))
        return
    yield item.words
    if len(item.proposals) == 1 and isinstance(item.proposals[0].entry, Pair):
        for sides in shorter_sides(item.competition, item.proposals[0].sides):
            yield f"pair {' v '.join(side.name for side in sides)}"


def _decision(snapshot: Snapshot, happening: Happening, width: int) -> Spans:
    time, tag = happening.line.time, snapshot.tag(happening.competition, width // 7)
    clock = Span("" if time is None else f"{time:%H:%M} ", "dim")
    words, winner_alone = _ways_to_tell(happening, snapshot.event.floor.word)
    ways = [[clock, *tag, Span(each)] for each in words]
    # The score matters more than the time.
    ways += [[*tag, Span(each)] for each in (words[-1], *winner_alone)]
    target = OpenMatch(happening.competition.name, happening.match) if happening.match else None
    return aimed(padded(first_fitting(ways, width), width), target)


def _ways_to_tell(happening: Happening, table_word: str) -> tuple[list[str], list[str]]:
    """List the ways to tell a decision, the longest first, and then those that name only the winner."""
    if not (isinstance(happening.entry, Result) and (result := happening.outcome)):
        return [in_plain_words(happening, table_word)], []
    in_short = result._replace(sets=(result.total,)) if isinstance(result, Duel) and result.total else result
    shorter = list(shorter_sides(happening.competition, happening.sides))
    words = [result_in_words(happening.sides, result), *(result_in_words(each, in_short) for each in shorter)]
    has_winner = isinstance(result, Duel) and result.winner is not None
    return words, [result_in_words(each, in_short, "{winner} won") for each in shorter if has_winner]
