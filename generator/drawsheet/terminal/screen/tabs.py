"""The rows of every tab but the room are made away from the main thread, since a big event has thousands."""

from drawsheet.desk.attaching import problems_with_records
from drawsheet.desk.help import HELP
from drawsheet.live import qr
from drawsheet.model.problems import Refusal
from drawsheet.model.text import shortened
from drawsheet.terminal import views
from drawsheet.terminal.screen import draw_tab, players_tab, room
from drawsheet.terminal.screen.panes import Listing, filled, heading
from drawsheet.terminal.screen.snapshot import Snapshot
from drawsheet.terminal.screen.spans import Span, Spans, length, padded, rows_from, width_of, wrapped
from drawsheet.terminal.screen.targets import OpenTab
from drawsheet.terminal.screen.telling import rows_of

_KEYS = (
    ("a click on a table, or t6", "opens the match's card; a click on the winner saves it"),
    ("a click on go 1", "starts that match"),
    ("F1 to F6", "the tabs; Esc goes back to the room"),
    ("/", "searches players, clubs and tables"),
    ("PgUp, PgDn, the wheel", "scroll"),
    ("Tab, ↑", "complete a name; bring back an earlier line"),
    ("1, 2, 3, 4", "show, enter a result, correct a result, quit"),
)


def listing(snapshot: Snapshot, tab: OpenTab, width: int) -> Listing:
    match tab.name:
        case "draw":
            return draw_tab.the_draw(snapshot, width)
        case "standings":
            return draw_tab.the_standings(snapshot, width)
        case "players":
            return players_tab.the_players(snapshot, tab.about, width)
        case "history":
            return _history(snapshot, tab.about, width)
        case "queue":
            return Listing([heading("The whole queue", width), *room.queue_rows(snapshot, width)])
        case "problems":
            return _problems(snapshot, width)
        case "qr":
            return _code(snapshot, width)
        case _:
            return _help(width)


def _history(snapshot: Snapshot, about: str, width: int) -> Listing:
    """The history opens at its end, where the latest entries are."""
    try:
        table = views.history_table(snapshot.event, [snapshot.using] if about else snapshot.event.competitions, about)
    except Refusal as refusal:
        return Listing(wrapped([Span(refusal.cause, "error"), Span(f" {refusal.remedy}")], width))
    rows = [heading(f'History of "{about}"', width)] if about else []
    rows += [each for row in rows_of(table) for each in wrapped(row, width, length(row[:-1]))]
    return Listing(rows, len(rows))


def _help(width: int) -> Listing:
    parts = {"At the desk": [list(each) for each in _KEYS], "To type": HELP}
    wide = min(max(width_of(line[0]) for lines in parts.values() for line in lines if line[1:]), width // 2)
    rows: list[Spans] = []
    for title, lines in parts.items():
        rows.append(heading(title, width))
        for first, *rest in lines:
            typed = Span(f"  {first}{' ' * (wide - width_of(first))}  ", "accent" if rest else "bold")
            rows += wrapped([typed, Span(" ".join(rest))], width, wide + 4)
        rows.append([])
    return Listing(rows)


def _problems(snapshot: Snapshot, width: int) -> Listing:
    around, rows = snapshot.around, list[Spans]()
    if around.lost:
        vanished = Span("These lines were typed here, and vanished from the file.", "warning")
        rows.append([vanished, Span(" Was an older copy saved?")])
        rows += [[Span(f"  {line}")] for line in around.lost]
        rows += [[Span('Type "restore" to write them again, or "restore no" to let them go.')], []]
    rows += [row for trouble in around.troubles for row in ([Span(trouble, "warning")], [])]
    for problem in problems_with_records(around.path, snapshot.event):
        rows.append([Span(f"Line {problem.line}, {problem.severity}: ", problem.severity), Span(problem.cause)])
        rows += [[Span(f"  {shortened(problem.source, 200)}", "dim")]] if problem.source else []
        rows += [*rows_from([[f"  {problem.remedy}"]]), []]
    rows = [each for row in rows for each in wrapped(row, width, 2)]
    return Listing([heading("Needs attention", width), *rows] if rows else [[Span("Nothing needs attention.")]])


def _code(snapshot: Snapshot, width: int) -> Listing:
    if not snapshot.around.phones:
        return Listing([[Span('Nothing is being served to phones. Type "serve" to start.')]])
    url = f"http://{snapshot.around.phones}/"
    code = qr.as_text(url, colour=False, blocks=True).splitlines()
    beside = [[], [Span("For phones", "bold")], [Span(url, "accent")], [], [Span("Esc goes back to the room.", "dim")]]
    pairs = zip(code, filled(beside, len(code)), strict=True)
    return Listing([padded([Span(row, "code"), Span("   "), *words], width) for row, words in pairs])
