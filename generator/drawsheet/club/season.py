"""The season ranking gives points by place, and adds them up over the closed competitions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from drawsheet.club import archive, elo
from drawsheet.club.people import Directory, Profile
from drawsheet.engine import prizes, stats
from drawsheet.model.outcome import spell
from drawsheet.model.text import fold, in_words
from drawsheet.reports.language import _

USUAL_SCALE = tuple(map(Fraction, (25, 18, 15, 12, 10, 8, 6, 4, 2, 1)))


class Period(NamedTuple):
    first: date | None = None
    last: date | None = None

    def holds(self, day: date | None) -> bool:
        if not (self.first or self.last):
            return True
        return day is not None and (self.first or day) <= day <= (self.last or day)


class Night(NamedTuple):
    event: archive.PastEvent
    competition: archive.PastCompetition

    @property
    def title(self) -> str:
        return self.event.title + (f": {self.competition.name}" if self.event.has_several else "")


class Earned(NamedTuple):
    place: int
    points: Fraction
    text: str
    counts: bool = True


class SeasonRow(NamedTuple):
    rank: int
    person: Profile
    total: Fraction
    best: int
    earned: dict[int, Earned]
    """The places and points are kept by the index of their column."""
    rating: elo.Rating | None
    winnings: Fraction


class Season(NamedTuple):
    columns: list[Night]
    rows: list[SeasonRow]
    scale: Sequence[Fraction]
    period: Period
    not_closed: list[Night]
    """These competitions have results, and will count once they are closed."""
    not_dated: list[Night]
    """These competitions would count if there were no period."""
    doubts: list[str]
    leaderboards: list[stats.Leaderboard]
    currency: str
    best: int | None = None
    """Only so many of each person's competitions count."""

    @property
    def newest(self) -> archive.PastEvent:
        """Give the event from which the season takes its language and colours."""
        return self.columns[-1].event

    @property
    def is_of_teams(self) -> bool:
        return archive.are_all_of_teams(each.competition for each in self.columns)


def rank(
    events: Sequence[archive.PastEvent], scale: Sequence[Fraction], period: Period, best: int | None = None
) -> Season:
    """Rank the season. The events come oldest first, and those outside the period still say who is who."""
    directory = Directory(events)
    wanted = [Night(event, each) for event in events for each in event.competitions if each.is_for_season]
    wanted = [each for each in wanted if each.competition.has_results]
    columns = [each for each in wanted if each.competition.is_closed and period.holds(each.event.day)]
    earned: dict[Profile, dict[int, Earned]] = defaultdict(dict)
    earns = cache(partial(_earned, scale))
    for index, column in enumerate(columns):
        sharing = Counter(entrant.place for entrant in column.competition.entrants)
        for entrant in (each for each in column.competition.entrants if each.took_part):
            for person in directory.named(entrant.player.name):
                # Someone who stands in two pairs keeps the better place, which comes first.
                earned[person].setdefault(index, earns(entrant.place, sharing[entrant.place]))
    for own in earned.values() if best else ():
        for index in sorted(own, key=lambda index: (-own[index].points, own[index].place))[best:]:
            own[index] = own[index]._replace(counts=False)
    paying = [each.competition for each in columns if any(row.prize for row in each.competition.entrants)]
    currencies = sorted({each.currency for each in paying} - {""})
    winnings = {} if currencies[1:] else _winnings(columns, directory)
    doubts = [*_copies([event for event in events if period.holds(event.day)]), *directory.doubts]
    if currencies[1:]:
        doubts.append(
            f"Winnings are left out, because prizes are in {in_words(currencies)}. Write them all in one currency."
        )
    return Season(
        columns,
        list(_rows(earned, elo.ratings(columns, directory), winnings)),
        scale,
        period,
        [each for each in wanted if not each.competition.is_closed and period.holds(each.event.day)],
        [each for each in wanted if not each.event.day and not period.holds(None)],
        doubts,
        _leaderboards(columns, directory),
        "".join(currencies[:1]),
        best,
    )


def _winnings(columns: Sequence[Night], directory: Directory) -> dict[Profile, Fraction]:
    """Add up each person's prizes. A pair's prize is halved."""
    won: dict[Profile, Fraction] = defaultdict(Fraction)
    for entrant in (entrant for each in columns for entrant in each.competition.entrants):
        people = directory.named(entrant.player.name)
        for person in people if entrant.prize else ():
            won[person] += (entrant.prize or Fraction()) / len(people)
    return won


def _leaderboards(columns: Sequence[Night], directory: Directory) -> list[stats.Leaderboard]:
    """Rank the figures of every match, so that a long night counts for more. The latest `Stats` says how."""
    figures = [figure for each in columns for _day, figure in each.competition.figures]
    statistics = {fold(each.statistic.name): each.statistic for each in figures}
    own = (each._replace(name=person.name) for each in figures for person in directory.named(each.name))
    return stats.ranked(statistics.values(), own)


def in_figures(points: Fraction) -> str:
    return spell(Fraction((points * 200 + 1) // 2, 100))


def as_rows(season: Season, with_elo: bool) -> list[list[object]]:
    heads = [_("rank"), _("player"), _("club"), _("points"), _("played"), _("best place")]
    heads += [_("elo")] if with_elo else []
    rows: list[list[object]] = [[*heads, *(f"{each.event.day or ''} {each.title}".strip() for each in season.columns)]]
    for row in season.rows:
        figures = [Decimal(in_figures(row.total)), len(row.earned), row.best]
        rating = [elo.whole(row.rating.now if row.rating else elo.START)] if with_elo else []
        earned = (row.earned.get(index) for index in range(len(season.columns)))
        cells = (Decimal(each.text) if each else None for each in earned)
        rows.append([row.rank, row.person.name, row.person.club or "", *figures, *rating, *cells])
    # These come last, so that a club's own formulas find the other columns where they were.
    for head, by_name in _more_columns(season):
        for line, cell in zip(rows, [head, *(by_name.get(each.person.name) for each in season.rows)], strict=True):
            line.append(cell)
    return rows


def _more_columns(season: Season) -> Iterator[tuple[str, dict[str, Decimal]]]:
    if won := {row.person.name: Decimal(prizes.plain(row.winnings)) for row in season.rows if row.winnings}:
        yield _("prize"), won
    for statistic, rows in season.leaderboards:
        yield statistic.name, {row.name: Decimal(stats.as_text(row.value)) for row in rows}
    if season.best:
        heading = _("points outside the best {count}", count=season.best)
        yield heading, {row.person.name: Decimal(in_figures(_not_counted(row))) for row in season.rows}


def _not_counted(row: SeasonRow) -> Fraction:
    return sum((each.points for each in row.earned.values() if not each.counts), Fraction())


def _copies(events: Sequence[archive.PastEvent]) -> Iterator[str]:
    """Warn of events that look alike, since a sync folder keeps both versions of a file changed in two places."""
    files: dict[object, list[str]] = defaultdict(list)
    for event in events:
        field = frozenset(fold(entrant.player.name) for each in event.competitions for entrant in each.entrants)
        if event.day and field:
            files[fold(event.title), event.day, field].append(event.file)
    for alike in (each for each in files.values() if len(each) > 1):
        yield (
            f"{in_words(alike)} have the same title, date and players, so one event may count twice. "
            "If one is a copy, move it out of the folder; if not, give each its own Title."
        )


def _earned(scale: Sequence[Fraction], place: int, sharing: int) -> Earned:
    """Those who share a place share the points of the places that they fill."""
    points = sum(scale[place - 1 : place - 1 + sharing], Fraction()) / sharing
    return Earned(place, points, in_figures(points))


def _rows(
    earned: dict[Profile, dict[int, Earned]], ratings: dict[Profile, elo.Rating], winnings: dict[Profile, Fraction]
) -> Iterator[SeasonRow]:
    merits = {
        person: (
            -sum((each.points for each in own.values() if each.counts), Fraction()),
            min(each.place for each in own.values()),
        )
        for person, own in earned.items()
    }
    ranks: dict[tuple[Fraction, int], int] = {}
    for number, person in enumerate(sorted(merits, key=lambda person: (merits[person], person.order)), 1):
        negated, best = merits[person]
        rank = ranks.setdefault(merits[person], number)
        yield SeasonRow(
            rank, person, -negated, best, earned[person], ratings.get(person), winnings.get(person, Fraction())
        )
