"""Shows the season ranking as text, as a spreadsheet or as a page."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from drawsheet.club import elo
from drawsheet.club.season import Earned, Night, Season, as_rows, in_figures
from drawsheet.desk.replies import Styled
from drawsheet.engine import prizes, stats
from drawsheet.model.problems import Refusal
from drawsheet.model.text import counted, in_words
from drawsheet.reports.language import ordinal, speaking
from drawsheet.terminal.console import say, say_table, warn
from drawsheet.terminal.screen.spans import width_of
from drawsheet.terminal.spreadsheets import Spreadsheets


def show_season(season: Season, with_elo: bool, sheets: Spreadsheets, output: Path | None) -> None:
    if season.not_closed:
        warn(f"Left out until closed: {_named(season.not_closed)}. To close one: drawsheet do FILE close")
    if season.not_dated:
        warn(f'Left out for want of a "Date:" line: {_named(season.not_dated)}.')
    warn(*season.doubts)
    if not season.columns:
        cause = f"There is no closed competition to rank{' in that period' if any(season.period) else ''}."
        remedy = 'A competition counts once it has results and a "close" line, unless it says "Season: no".'
        raise Refusal(cause, remedy)
    if sheets.are_wanted:
        with speaking(season.newest.settings.language):
            sheets.write(as_rows(season, with_elo))
    else:
        _show_table(season, with_elo)
        _show_leaderboards(season)
    if output:
        from drawsheet.live.folder import OutputFolder
        from drawsheet.pages.season import NAME, render_season

        OutputFolder(output).write_aside(NAME, render_season(season))
        sheets.tell_written(output / NAME)


def _named(columns: Sequence[Night]) -> str:
    return in_words(event.file + (f" [{each.name}]" if event.has_several else "") for event, each in columns)


def _cell(earned: Earned | None) -> str:
    """Points that do not count stand in square brackets, since round ones number the columns."""
    return "-" if not earned else earned.text if earned.counts else f"[{earned.text}]"


def _show_table(season: Season, with_elo: bool) -> None:
    table = [
        ["", "Team" if season.is_of_teams else "Player", "Points", "Played", "Best", *(["Elo"] if with_elo else [])]
    ]
    for row in season.rows:
        rating = [str(elo.whole(row.rating.now if row.rating else elo.START))] if with_elo else []
        figures = [in_figures(row.total), str(len(row.earned)), ordinal(row.best), *rating]
        table.append([str(row.rank), row.person.name, *figures])
    if any(row.winnings for row in season.rows):
        won = (prizes.in_currency(row.winnings, season.currency) if row.winnings else "" for row in season.rows)
        table = [[*row, cell] for row, cell in zip(table, ["Winnings", *won], strict=True)]
    columns = [
        [f"({index + 1})", *(_cell(row.earned.get(index)) for row in season.rows)]
        for index in range(len(season.columns))
    ]
    first = _first_that_fits(list(zip(*table, strict=True)), columns) if sys.stdout.isatty() else 0
    heads, *rows = ([*row, *(column[number] for column in columns[first:])] for number, row in enumerate(table))
    say_table(rows, (0, *range(2, len(heads))), heads)
    say()
    key = [[f"({number})", str(each.event.day or ""), each.title] for number, each in enumerate(season.columns, 1)]
    say_table(key[first:], right=(0,))
    if season.best:
        say(Styled(f"Points in [brackets] are not among the best {season.best}, and do not count.", "dim"))
    if first:
        hidden = counted(first, "earlier competition")
        say(Styled(f"The points include {hidden} with no room here. --csv, --xlsx and -o show them all.", "dim"))


def _show_leaderboards(season: Season) -> None:
    for statistic, rows in season.leaderboards:
        say()
        table = [[str(row.rank), row.name, stats.as_text(row.value), str(row.matches)] for row in rows]
        say_table(table, (0, 2, 3), ["", "Player", f"{statistic.name} ({statistic.summary})", "Matches"])


def _first_that_fits(fixed: Sequence[Sequence[str]], columns: Sequence[Sequence[str]]) -> int:
    """Give the first competition whose column fits. Wrapped rows cannot be read, so earlier ones are left out."""
    room = shutil.get_terminal_size().columns - 1 - sum(2 + max(map(width_of, column)) for column in fixed)
    for index in reversed(range(len(columns))):
        room -= 2 + max(map(len, columns[index]))
        if room < 0:
            return index + 1
    return 0
