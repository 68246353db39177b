"""The `bracket` view: a knockout and its consolation, cut into sections that each fill a page."""

from collections.abc import Iterator
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.formats.contract import Drawn, Phase
from drawsheet.formats.views import BracketView, Rounds
from drawsheet.pages.cards import Card, card, name_of
from drawsheet.pages.look.fitting import typical
from drawsheet.pages.page import Page, Turn
from drawsheet.pages.words import dotted
from drawsheet.reports.language import _, said

# The widest name, in em, that stays readable on every screen with this many rounds on the page.
_WIDEST_FOR_ROUNDS = {4: 17.5, 3: 40.0}


class BracketColumn(NamedTuple):
    title: str
    cards: list[Card]
    labels: list[str]


class BracketPart(NamedTuple):
    columns: list[BracketColumn]
    typical: float
    onward: str
    """Where the winners of the last column go, if they go on."""
    third_place: Card | None
    trophy: str
    """'won' or 'open' on the page that has the final."""


def pages(view: BracketView, phase: Phase, competition: Competition) -> list[Page]:
    widths = [name_of(player).width for player in phase.seeds or competition.seeds]
    depth = next((rounds for rounds, widest in _WIDEST_FOR_ROUNDS.items() if max(widths) <= widest), 2)
    main, consolation, final = view.names[:3]
    cutter = _Cutter(view, phase, competition, depth, typical(widths))
    made = list(cutter.pages(view.main, main if view.finals else ""))
    made += cutter.pages(view.consolation, consolation)
    if view.finals and view.consolation:
        rounds: Rounds = [
            [view.main[-1][0], view.consolation[-1][0]],
            *([each] for each in view.finals if each.round == 1 or each.players),
        ]
        made.append(cutter.page("finals", said(final), rounds[-depth:], any(each.players for each in rounds[0])))
    elif view.finals:
        rounds = [view.main[0], *([each] for each in view.finals if each.round == 1 or each.players)]
        made = [cutter.page("finals", said(final), rounds[-depth:], is_live=True)]
    if not any(page.turn is Turn.ALWAYS for page in made):
        made[-1] = made[-1]._replace(turn=Turn.ALWAYS)
    return made


class _Cutter:
    def __init__(self, view: BracketView, phase: Phase, competition: Competition, depth: int, size: float) -> None:
        self._view, self._needs_draw = view, isinstance(phase, Drawn) and phase.needs_draw
        self._phase, self._competition, self._depth, self._size = phase, competition, depth, size

    def pages(self, rounds: Rounds, name: str) -> Iterator[Page]:
        if not rounds:
            return
        phase, depth = self._phase, self._depth
        most = 2 ** (depth - 1)
        firsts = range(0, len(rounds) - depth, depth)
        # The last page repeats a round or two rather than show the final alone.
        last = rounds[-max(len(rounds) - len(firsts) * depth, min(3, depth)) :]
        for first in firsts:
            count = max(1, len(rounds[first]) // most)
            for index in range(count):
                part = [
                    each[index * len(each) // count : (index + 1) * len(each) // count]
                    for each in rounds[first : first + depth]
                ]
                own = [match for each in part for match in each if match.round < last[0][0].round]
                is_opening = rounds is self._view.main and not first
                is_live = any(
                    match.is_to_come and (match.players or (is_opening and not (self._needs_draw and index)))
                    for match in own
                )
                title = dotted(said(name), _section_name(index, count))
                title += f" ({len(rounds[first]) * 2})" if first and not name else ""
                yield self.page(f"{name}.{first}.{index}", title, part, is_live)
        holds_final = last[-1][0] is self._view.decider
        title = dotted(said(name), _("Last rounds") if firsts else "") or (
            _("Awaiting the draw") if self._needs_draw else _("Bracket")
        )
        matches = [match for each in last for match in each]
        is_live = any(match.is_to_come for match in matches) and (
            rounds is self._view.main or any(match.players for match in matches)
        )
        yield self.page(
            f"{name}.last", title, last, holds_final or is_live or (not self._view.finals and phase.is_played_out)
        )

    def page(self, key: str, title: str, rounds: Rounds, is_live: bool) -> Page:
        phase, competition = self._phase, self._competition
        columns = []
        for matches in rounds:
            names = [said(phase.round_name(match)) for match in matches]
            is_mixed = len(set(names)) > 1
            columns.append(
                BracketColumn(
                    "" if is_mixed else names[0],
                    [card(competition, each) for each in matches],
                    names if is_mixed else [""] * len(names),
                )
            )
        last = rounds[-1][-1]
        targets = [match.id for each in rounds[-1] for match in self._view.onward(each)]
        is_final, third = last is self._view.decider, self._view.third_place
        section = BracketPart(
            columns,
            self._size,
            targets[0] if len(targets) == 1 and not is_final else "",
            card(competition, third) if third and is_final else None,
            ("won" if last.winner and phase.is_played_out else "open") if is_final and phase.setup.is_last else "",
        )
        key = key.replace(" ", "-")
        return Page(
            f"{phase.setup.number}.{key}", "bracket", title, section, turn=Turn.ALWAYS if is_live else Turn.NEVER
        )


def _section_name(index: int, count: int) -> str:
    if count > 2:
        return _("Section {number} of {count}", number=index + 1, count=count)
    return (_("Top half"), _("Bottom half"))[index] if count == 2 else ""
