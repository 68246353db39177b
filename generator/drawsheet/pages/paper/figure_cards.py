"""Where there are figures in place of matches, paper has a box for each player and round."""

from collections.abc import Iterator

from drawsheet.formats.views import StandingsView
from drawsheet.model.scorebook import Scorebook
from drawsheet.pages.look.fitting import evenly
from drawsheet.pages.paper.score_cards import Box, ScoreCard, ScoreRow
from drawsheet.pages.paper.slips import seat_of
from drawsheet.reports.columns import round_head
from drawsheet.reports.language import _, said
from drawsheet.reports.words import finish_in_words

_MOST_BOXES = 10


def figure_cards(book: Scorebook, view: StandingsView) -> Iterator[ScoreCard]:
    """List everyone as they were entered. Many rounds take several cards, and the last has the places."""
    numbers = range(1, book.rounds + 1)
    for shown in evenly(book.rounds, _MOST_BOXES):
        rows = []
        for player, card in book.cards.items():
            texts = (finish_in_words(card[number].text) if number in card else "" for number in numbers[shown])
            rows.append(ScoreRow(seat_of(player), player.club or "", [Box(text=text) for text in texts], ""))
        sums = [_("Total")]
        if not numbers[shown.stop :]:
            headings = (each.heading for each in (*view.workings, view.measure) if each)
            sums = [*map(said, headings), _("Place")]
        yield ScoreCard([round_head(each, book.word) for each in numbers[shown]], rows, "", sums=sums)
