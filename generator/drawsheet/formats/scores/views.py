"""Scores are shown as a leaderboard: each round's figures, the total, and who has moved."""

from collections.abc import Mapping
from dataclasses import replace

from drawsheet.formats.scores.ranking import CardRanking
from drawsheet.formats.scores.rules import Scores
from drawsheet.formats.series_views import Spelling, gross_column, heading_of, not_counted, rules_of
from drawsheet.formats.views import STILL_TO_COME, Measure, StandingsView, View, marks_of
from drawsheet.model.outcome import spell
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player
from drawsheet.ranking.levels import places_of
from drawsheet.ranking.series import RankBy, Series, Tally
from drawsheet.ranking.standings import Row

_MOST_ROUNDS_SHOWN = 18
_MISSED, _NOT_FINISHED = "–", "dnf"
_WHILE_LACKING = {
    "round": Phrase("Round {number}: {count} still to come"),
    "hole": Phrase("Hole {number}: {count} still to come"),
    "race": Phrase("Race {number}: {count} still to come"),
}
_AFTER = {
    "round": Phrase("After round {number} of {count}"),
    "hole": Phrase("After hole {number} of {count}"),
    "race": Phrase("After race {number} of {count}"),
}


def scores_views(phase: Scores) -> list[View]:
    book, series, now = phase.scorebook, phase.series, phase.ranking()
    latest, gone = book.latest, phase.setup.attendance.withdrawn
    before = phase.ranking(max(latest - 1, 0))
    lacking = [] if phase.is_played_out or not latest else book.lacking(latest, gone)
    # While their figure is still to come, players are shown as they stood before this round.
    held = {player: before.tallies[player] for player in lacking if before.tallies[player].has_figure}
    rows, tallies = _holding(held, now, before), now.tallies | held
    # Those who missed the round before as well have probably gone home.
    is_coming_in = any(before.rounds[player][-1].value is not None for player in held)
    spelt = Spelling(() if series.place_points else (each for card in book.cards.values() for each in card.values()))
    figures = {player: spelt(tally.figure) for player, tally in tallies.items() if tally.has_figure}
    figures |= {player: _NOT_FINISHED for player in figures if _has_a_hole(phase, series, player, tallies[player])}
    adjusted = {player: ("+" if amount > 0 else "") + spell(amount) for player, amount in phase.adjustments.items()}
    view = StandingsView(
        Phrase("Standings"),
        [phase.table_of(rows)],
        marks_of(phase.cut()),
        _subtitle(phase, len(lacking)),
        is_running_order=bool(held),
        measure=Measure(heading_of(series), figures),
        runs=_runs(phase, set(lacking)),
        most_runs=_MOST_ROUNDS_SHOWN,
        round_word=book.word,
        not_counted=not_counted(series, tallies),
        workings=[*gross_column(series, tallies, spelt), *([Measure(Phrase("Adj."), adjusted)] if adjusted else [])],
        moves=_moves(rows, before) if book.comes_by_rounds and not is_coming_in else {},
        awaited=held,
        rules=rules_of(series),
        unplaced={player for player in phase.seeds if player not in figures} if not phase.is_played_out else (),
    )
    return [view]


def _has_a_hole(phase: Scores, series: Series, player: Player, tally: Tally) -> bool:
    """A sum that lacks a round for good would look better than the winner's, so it is not shown."""
    if not series.falls_short(tally) or series.rank_by is RankBy.AVERAGE:
        return False
    return not phase.is_awaited(player) or phase.is_played_out


def _holding(held: Mapping[Player, Tally], now: CardRanking, before: CardRanking) -> list[Row]:
    """Keep the held players where they were, and fill the other places with the rest as they stand now."""
    if not held:
        return now.rows()
    others, rows = (row for row in now.rows() if row.player not in held), list[Row]()
    above = None
    for number, old in enumerate(before.rows(), 1):
        row = old if old.player in held else next(others)
        # Only two who are both held, or both not, can be level.
        standing = (row is old, row.place)
        rows.append(replace(row, place=rows[-1].place if standing == above else number, split_by=""))
        above = standing
    return rows


def _runs(phase: Scores, lacking: set[Player]) -> dict[int, dict[Player, str]]:
    """Spell each round's figures. The only round of an event is left out, where the total would repeat it."""
    book, latest = phase.scorebook, phase.scorebook.latest
    runs = {
        number: {player: card[number].text if number in card else _MISSED for player, card in book.cards.items()}
        for number in range(1, latest + 1)
    }
    for player, card in book.cards.items():
        for number in () if card else runs:
            runs[number][player] = ""
        if player in lacking:
            runs[latest][player] = STILL_TO_COME
    is_all_figures = all(each.value is not None for card in book.cards.values() for each in card.values())
    return {} if book.rounds == 1 and is_all_figures and not phase.series.place_points else runs


def _moves(rows: list[Row], before: CardRanking) -> dict[Player, int]:
    """Count the places that each player has gained since the round before."""
    was = places_of(before.levels)
    return {row.player: was[row.player] - row.place for row in rows if before.tallies[row.player].has_figure}


def _subtitle(phase: Scores, lacking: int) -> str:
    book = phase.scorebook
    if lacking and book.comes_by_rounds and book.rounds > 1:
        return Phrase(_WHILE_LACKING[book.word].template, number=book.latest, count=lacking)
    if lacking:
        return Phrase("{count} still to come", count=lacking)
    if book.latest and book.rounds > 1 and not phase.is_played_out:
        return Phrase(_AFTER[book.word].template, number=book.latest, count=book.rounds)
    return ""
