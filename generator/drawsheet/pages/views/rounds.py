"""The round that is being played is on the wall, and the others are kept for looking up."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.engine.floor import Floor
from drawsheet.formats.views import HeatsView, RoundView
from drawsheet.model.match import Match
from drawsheet.model.sides import Player
from drawsheet.pages.cards import Card, bye_card, card, name_in, resting_cards
from drawsheet.pages.look.fitting import Grid, Tile, grids
from drawsheet.pages.page import Page, Turn
from drawsheet.pages.plans import day_played, in_order_of_play
from drawsheet.pages.views.panels import Panel, PanelRow, cut_to_fit, look_of, panel_pages
from drawsheet.pages.words import dotted, split_ties, through_from_heats
from drawsheet.reports.columns import Column, rule_in_words
from drawsheet.reports.language import _, ngettext, said
from drawsheet.reports.words import called, finish_in_words

_PAIRING = Tile(beside=7, above=1.9, names=2)
_WITH_BADGE = _PAIRING._replace(beside=10)
_MOST_ON_A_PAGE = 18
# A league of a hundred has five thousand matches, which no phone should have to load.
MOST_KEPT = 1000


class Pairings(NamedTuple):
    grid: Grid[Card]
    badges: list[tuple[str, str]]
    """Each card has its table beside it, as a word and a number, if anyone has to find one."""
    is_mixed: bool
    """Each card must say which pool it is from."""
    is_quiet: bool
    """Being ready is no call to play: the round is a later one, or matches wait for a table."""
    is_up: bool
    """The round is on the wall. Only then is a new result highlighted, or phones would mark every old one."""

    @property
    def with_badges(self) -> list[tuple[Card, tuple[str, str]]]:
        return [*zip(self.grid.items, self.badges, strict=True)]


def nearest(rounds: Sequence[RoundView]) -> list[RoundView]:
    """Keep every round, or in a very long phase those around the one being played."""
    now = next((index for index, each in enumerate(rounds) if each.is_up), len(rounds))
    room, kept = MOST_KEPT, []
    for index in sorted(range(len(rounds)), key=lambda index: abs(index - now)):
        room -= len(rounds[index].matches)
        kept += [index] if room >= 0 or rounds[index].is_up else []
    return [rounds[index] for index in sorted(kept)]


def round_pages(
    view: RoundView, competition: Competition, key: str, name: str, floor: Floor, today: date
) -> list[Page]:
    cards = [_card(view, competition, each, floor, today) for each in in_order_of_play(competition, view.matches)]
    is_mixed = len({each.round for each in cards}) > 1
    is_to_find = any(each.where and (view.is_up or not each.news) for each in cards)
    has_badges = is_to_find or bool(view.resting and not view.has_byes)
    cards += map(bye_card, view.resting) if view.has_byes else resting_cards(view.resting)
    tile = (_WITH_BADGE if has_badges else _PAIRING)._replace(names=max([2, *(len(each.sides) for each in cards)]))
    pages = []
    for index, grid in enumerate(grids(cards, lambda each: each.width, tile, _MOST_ON_A_PAGE)):
        badges = [_badge(each, view) for each in grid.items if has_badges]
        pairings = Pairings(grid, badges, is_mixed, bool(floor.count) or not view.is_up, view.is_up)
        pages.append(Page(f"{key}.{index}", name, said(view.title), pairings, template="cards"))
    return pages if view.is_up else _put_away(pages)


def _card(view: RoundView, competition: Competition, match: Match, floor: Floor, today: date) -> Card:
    made = card(competition, match, floor.word, today)
    if day := day_played(competition, match):
        made = made._replace(when=day)
    if not view.rungs:
        return made
    lines = zip(made.sides, match.players, strict=True)
    return made._replace(sides=tuple(line._replace(seed=view.rungs.get(player)) for line, player in lines))


def _badge(made: Card, view: RoundView) -> tuple[str, str]:
    if not (made.id or view.has_byes):
        return ngettext("Sits out", "Sit out", len(made.sides)), ""
    return (made.table_word, str(made.table)) if made.table and not made.is_postponed else ("", "")


def heats_pages(view: HeatsView, key: str) -> list[Page]:
    panels = [panel for match, places in view.heats.items() for panel in _heat(view, match, places)]
    pages = panel_pages(key, "standings", said(view.title), panels)
    return pages if view.is_up else _put_away(pages)


def _put_away(pages: list[Page]) -> list[Page]:
    """Take pages out of the rotation. A phone folds each by itself, so each needs a heading of its own."""
    return [
        page._replace(
            turn=Turn.NEVER, subtitle=_("{number} of {count}", number=number, count=len(pages)) if pages[1:] else ""
        )
        for number, page in enumerate(pages, 1)
    ]


def _heat(view: HeatsView, match: Match, places: dict[Player, int]) -> list[Panel]:
    outcome, seats = match.outcome, {player: seat for seat, player in enumerate(match.players)}
    order, wanted, marks = list(places or match.players), view.going_on, view.marks
    texts = [finish_in_words(outcome.written(seats[each])) if outcome else "" for each in order]
    line = wanted.players if wanted and wanted.players and not wanted.overall and match.outcome else 0
    lines = []
    for number, (each, text) in enumerate(zip(order, texts, strict=True), 1):
        look, reason = look_of(each, marks, number == line), said(marks.reasons.get(each, ""))
        lines.append(PanelRow(str(places.get(each, "")), name_in(match, seats[each], each), (), (text,), look, reason))
    tied = groupby(places, lambda each: outcome and outcome.place(seats[each]))
    level = ([places[each] for each in own] for place, own in tied)
    ruled = ", ".join(f"{each[0]}–{each[-1]}" for each in level if each[0] != each[-1])
    note = dotted(
        through_from_heats(view),
        split_ties(_("{places} by {rule}", places=ruled, rule=rule_in_words("ruling")) if ruled else ""),
    )
    return cut_to_fit(Panel(called(match), [Column(_("Result"), texts, True)], [], lines, note))
