"""The table of a series shows what each player's rounds come to, and which of them do not count."""

from collections.abc import Iterable, Mapping

from drawsheet.formats.views import Measure
from drawsheet.model.outcome import LOW, Finish, Number, spell
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player
from drawsheet.ranking.series import Handicap, RankBy, Series, Tally

_HEADINGS = {RankBy.BEST: Phrase("Best result"), RankBy.AVERAGE: Phrase("Average"), RankBy.TOTAL: Phrase("Total")}
_HANDICAPS = {
    Handicap.SUBTRACT: Phrase("The handicap is taken from the total."),
    Handicap.ADD: Phrase("The handicap is added to the total."),
    Handicap.ADD_EACH_ROUND: Phrase("The handicap is added to each round that counts."),
}


class Spelling:
    """This spells a total or an average like the figures that it comes from."""

    def __init__(self, finishes: Iterable[Finish]) -> None:
        texts = {each.text for each in finishes if each.value is not None}
        parts = {text.partition(".")[2] for text in texts}
        # Half a point in a quiz is no reason to write every total with a decimal.
        self._decimals = 0 if parts == {"", "5"} else max(map(len, parts), default=0)
        self._is_time = any(":" in text for text in texts)

    def __call__(self, total: Number) -> str:
        whole, _, part = spell(total).partition(".")
        if self._is_time and total >= 60:
            hours, minutes, seconds = int(whole) // 3600, int(whole) // 60 % 60, int(whole) % 60
            whole = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
        return f"{whole}.{part:0<{self._decimals}}" if part or self._decimals else whole


def heading_of(series: Series) -> str:
    if series.place_points:
        return Phrase("Pts")
    return Phrase("Net") if series.handicap else _HEADINGS[series.rank_by]


def gross_column(series: Series, tallies: Mapping[Player, Tally], spelt: Spelling) -> list[Measure]:
    """Give the column that stands before the net figures, if handicaps are applied."""
    gross = {player: spelt(tally.gross) for player, tally in tallies.items() if tally.has_figure}
    return [Measure(Phrase("Gross"), gross)] if series.handicap else []


def not_counted(series: Series, tallies: Mapping[Player, Tally]) -> dict[Player, set[int]]:
    """List the numbers of each player's rounds that "Count" leaves out."""
    if not series.counting:
        return {}
    return {
        player: {index + 1 for index in set(range(len(tally.worths))).difference(tally.counted)}
        for player, tally in tallies.items()
    }


def rules_of(series: Series) -> list[str]:
    """Say how to rank the figures by hand, as far as the headings of the table do not."""
    rules: list[str] = [Phrase("The lowest figure is best.")] if series.better == LOW else []
    if series.place_points:
        scale = ", ".join(map(spell, series.place_points))
        rules.append(Phrase("Points by place: {scale}. Shared places share their points.", scale=scale))
    elif series.missed is not None:
        rules.append(Phrase("A missed round counts as {figure}.", figure=spell(series.missed)))
    if series.counting and series.counting.best:
        rules.append(Phrase("Best rounds that count: {count}.", count=series.counting.best))
    elif series.counting:
        rules.append(Phrase("Worst rounds left out: {count}.", count=series.counting.all_but))
    if series.handicap:
        rules.append(_HANDICAPS[series.handicap])
    return rules
