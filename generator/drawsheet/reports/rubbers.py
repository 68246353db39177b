"""Rubbers and averages are put into words and columns here, for the desk, the pages and paper alike."""

from drawsheet.engine.averages import Average, Averages
from drawsheet.engine.event import Happening
from drawsheet.model.entries import RubberEntry
from drawsheet.model.match import Match
from drawsheet.model.outcome import Duel, Ending, spell
from drawsheet.model.rubbers import Lineup, names_of
from drawsheet.model.sides import Partners, Side
from drawsheet.reports.columns import Column, figure
from drawsheet.reports.language import _, capitalised
from drawsheet.reports.words import result_in_words


def rubber_in_words(teams: tuple[Side, ...], sides: tuple[Lineup, Lineup], outcome: Duel) -> str:
    return result_in_words([Partners(side) if side else team for side, team in zip(sides, teams, strict=True)], outcome)


def told(happening: Happening, entry: RubberEntry) -> str:
    """Tell a rubber's line, with the score of its match after it."""
    number, teams = f"M{happening.match}.{entry.number}", happening.sides
    what = f"{number} cancelled"
    if entry.outcome:
        what = f"{number}{' corrected' if entry.keyword else ''}: {rubber_in_words(teams, entry.sides, entry.outcome)}"
    if not happening.card:
        return what
    first, second = map(spell, happening.card.score.numbers)
    return f"{what} ({teams[0].name} {first}-{second} {teams[1].name})"


def score_in_words(outcome: Duel) -> str:
    """Give a rubber's score from its first side, or a sign for how it ended."""
    if outcome.ending is Ending.BOTH_ABSENT:
        return "–"
    if outcome.ending is Ending.PLAYED and (total := outcome.total) and len(total.numbers) == 2:
        return "–".join(map(figure, total.numbers))
    if outcome.winner is None:
        return "="
    mark = {Ending.WALKOVER: _("w/o"), Ending.RETIRED: _("ret.")}.get(outcome.ending, "")
    return f"{mark} ▸".strip() if outcome.winner else f"◂ {mark}".strip()


def side_in_words(side: Lineup) -> str:
    return names_of(side) or "–"


def card_rows(match: Match) -> list[list[str]]:
    """Give each rubber's number, its first side, its score and its second side."""
    return [
        [
            f"{match.id}.{each.number}",
            side_in_words(each.sides[0]),
            score_in_words(each.outcome),
            side_in_words(each.sides[1]),
        ]
        for each in (match.card.in_order if match.card else ())
    ]


def percent(row: Average) -> str:
    return f"{round(100 * row.average)}%"


def average_columns(table: Averages) -> list[Column]:
    rows = table.rows
    drawn = [Column(_("D"), [str(row.drawn) for row in rows])] if any(row.drawn for row in rows) else []
    return [
        Column(_("P"), [str(row.played) for row in rows]),
        Column(_("W"), [str(row.won) for row in rows]),
        *drawn,
        Column(_("L"), [str(row.lost) for row in rows]),
        Column("%", [percent(row).removesuffix("%") for row in rows], True),
    ]


def team_column(table: Averages) -> Column:
    return Column(capitalised(_("team")), [row.team.name for row in table.rows])


def least_in_words(table: Averages) -> str:
    is_anyone_short = any(row.played < table.least for row in table.rows)
    return _("Those with fewer than {count} rubbers come last.", count=table.least) if is_anyone_short else ""
