"""The season's page shows the leaders, then everyone's points by competition, with their rating as a line."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from drawsheet.club import elo
from drawsheet.club.season import Season, SeasonRow, in_figures
from drawsheet.engine.stats import as_text
from drawsheet.pages.look.logo import read_logo
from drawsheet.pages.templating import template
from drawsheet.pages.words import first_to_last
from drawsheet.reports.language import day_and_month, in_decimals, long_date, money, ordinal, speaking
from drawsheet.reports.words import summary_in_words

NAME = "season.html"
_WIDTH, _HEIGHT, _MOST_POINTS, _MOST_LEADERS = 1000, 300, 120, 4
_MOST_PRINTED = 8


class Chart(NamedTuple):
    """A rating is drawn in a box of fixed size. Charts that stand together have the same axes, to be compared."""

    line: str
    level: int
    """The rating that everyone starts with is at this height."""
    end: tuple[int, int]


class Ranked(NamedTuple):
    row: SeasonRow
    total: str
    rating: int
    change: str
    wins: int
    chart: Chart | None
    earlier: str
    """These points are from the competitions for which paper has no column."""


def render_season(season: Season) -> str:
    settings, events = season.newest.settings, [column.event for column in season.columns]
    axes = _Axes([row.rating for row in season.rows if row.rating])
    unprinted = len(season.columns) - _MOST_PRINTED + 1 if season.columns[_MOST_PRINTED:] else 0
    lines = [_line(row, axes, unprinted) for row in season.rows]
    leaders = [line for line in lines if line.row.rank <= 3 and line.row.total]
    while len(leaders) > _MOST_LEADERS:
        leaders = [line for line in leaders if line.row.rank < leaders[-1].row.rank]
    own_axes = _Axes([line.row.rating for line in leaders if line.row.rating])
    days, venues = [event.day for event in events if event.day], {event.settings.venue for event in events} - {""}
    with speaking(settings.language):
        return template(NAME).render(
            season=season,
            lines=lines,
            unprinted=unprinted,
            leaders=[_line(line.row, own_axes, unprinted) for line in leaders],
            venue=venues.pop() if len(venues) == 1 else "",
            years="–".join(dict.fromkeys(str(day.year) for day in days[:1] + days[-1:])),
            dates=first_to_last(days),
            has_titles=len({column.title for column in season.columns}) > 1 or len(days) < len(events),
            has_ratings=any(line.chart for line in lines),
            scale=_listed([in_decimals(in_figures(each)) for each in season.scale]),
            start=elo.whole(elo.START),
            settings=settings,
            logo=read_logo(Path(season.newest.file), settings.logo).address,
            has_winnings=any(row.winnings for row in season.rows),
            money=money,
            summary_in_words=summary_in_words,
            as_text=as_text,
            ordinal=ordinal,
            in_decimals=in_decimals,
            long_date=long_date,
            day_and_month=day_and_month,
        )


def _listed(numbers: list[str]) -> str:
    return ("; " if "," in "".join(numbers) else ", ").join(numbers)


def _line(row: SeasonRow, axes: "_Axes", unprinted: int) -> Ranked:
    rating = elo.whole(row.rating.now if row.rating else elo.START)
    change = f"{rating - elo.START:+.0f}".replace("-", "−") if rating != elo.START else ""
    wins = sum(earned.place == 1 for earned in row.earned.values())
    earlier = [earned.points for index, earned in row.earned.items() if index < unprinted and earned.counts]
    chart, rest = axes.chart(row.rating) if row.rating else None, in_figures(sum(earlier, Fraction()))
    return Ranked(row, in_figures(row.total), rating, change, wins, chart, rest if earlier else "")


class _Axes:
    def __init__(self, ratings: Sequence[elo.Rating]) -> None:
        values = [elo.START, *(value for rating in ratings for value in rating.after.values())]
        self._low, self._high = min(values) - 1, max(values) + 1
        self._sittings = max((max(rating.after) for rating in ratings), default=1)

    def chart(self, rating: elo.Rating) -> Chart:
        """The line begins where the player first played, and runs level while they stay away."""
        value, points = elo.START, {}
        for sitting, after in rating.after.items():
            points[sitting - 1], points[sitting], value = value, after, after
        points[self._sittings] = value
        placed = [(round(_WIDTH * sitting / self._sittings), self._y(each)) for sitting, each in points.items()]
        thinned = [*placed[: -1 : len(placed) // _MOST_POINTS + 1], placed[-1]]
        return Chart(" ".join(f"{x},{y}" for x, y in thinned), self._y(elo.START), placed[-1])

    def _y(self, value: float) -> int:
        return round(_HEIGHT * (self._high - value) / (self._high - self._low))
