"""The `bracket` view cuts the real matches of a knockout and its consolation into sections of a page each."""

from collections.abc import Container, Iterator
from datetime import date
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.engine.floor import Floor
from drawsheet.formats.contract import Phase
from drawsheet.formats.views import BracketView, Rounds
from drawsheet.model.match import Match
from drawsheet.pages.cards import Card, card, name_of
from drawsheet.pages.look.fitting import typical
from drawsheet.pages.page import Page, Turn
from drawsheet.pages.views.tree import Branch, Forest, Placed, is_real, placed, sections, widened
from drawsheet.pages.words import dotted
from drawsheet.reports.language import _, said

# With so many rounds on the page, a name stays readable on every screen up to this width in em.
_WIDEST_FOR_ROUNDS = {4: 17.5, 3: 40.0}
_MOST_WITH_A_LINE_ABOVE, _MOST_SIDE_BY_SIDE = 5, 4


class Slot(NamedTuple):
    card: Card
    label: str
    lane: int
    lanes: int
    is_fed: bool
    is_reached: bool
    """Someone has come along a line into this match."""
    line: str
    """The line to the next match on the page goes "up", "down" or "across", if there is one."""
    rise: float
    """The line climbs or falls by this share of the slot's height."""
    skips: int
    """The line passes so many columns on its way."""
    onward: str
    """The next match is named if it is on another page."""

    @property
    def position(self) -> str:
        skips = f";--skips:{self.skips}" if self.skips else ""
        return f"grid-row:{self.lane + 2}/span {self.lanes};--lanes:{self.lanes};--rise:{self.rise}{skips}"


class BracketColumn(NamedTuple):
    title: str
    slots: list[Slot]
    least_lanes: int
    is_crowded: bool
    is_repeated: bool
    """An earlier page has this column's matches too."""

    @property
    def cards(self) -> list[Card]:
        return [slot.card for slot in self.slots]


class BracketPart(NamedTuple):
    columns: list[BracketColumn]
    lanes: int
    typical: float
    third_place: Card | None
    trophy: str
    """The page that has the final shows a trophy, which is "won" or "open"."""
    has_tables: bool


def pages(view: BracketView, phase: Phase, competition: Competition, floor: Floor, today: date) -> list[Page]:
    cutter = _Cutter(view, phase, competition, floor, today)
    main, consolation, final = view.names[:3]
    finals = [[each] for each in view.finals if each.round == 1 or each.players]
    if finals and not view.consolation:
        made = [*cutter.finals(said(final), [view.main[0], *finals])]
    else:
        made = [
            *cutter.pages(view.main, said(main) if finals else ""),
            *cutter.pages(view.consolation, said(consolation)),
        ]
        made += cutter.finals(said(final), [[view.main[-1][0], view.consolation[-1][0]], *finals]) if finals else ()
    made += cutter.playoffs()
    if made and not any(page.turn is Turn.ALWAYS for page in made):
        known = [index for index, page in enumerate(made) if page.key in cutter.with_players]
        index, turn = (known[-1], Turn.ALWAYS) if known else (0, Turn.PINNED)
        # A cup that awaits its players has nothing else to show.
        turn = turn if competition.playing else Turn.ALWAYS
        made[index] = made[index]._replace(turn=turn)
    return made


class _Cutter:
    def __init__(self, view: BracketView, phase: Phase, competition: Competition, floor: Floor, today: date) -> None:
        self._view, self._phase, self._competition, self._floor = view, phase, competition, floor
        widths = [name_of(player).width for player in phase.seeds or competition.seeds]
        self._depth = next(
            (rounds for rounds, widest in _WIDEST_FOR_ROUNDS.items() if max(widths, default=0) <= widest), 2
        )
        self._size, self._today = typical(widths), today
        self._cards: dict[Match, Card] = {}
        self.with_players: set[str] = set()
        """Someone is named on the pages with these keys."""

    def pages(self, rounds: Rounds, name: str) -> Iterator[Page]:
        forest, depth = Forest(rounds, self._view.onward), self._depth
        columns, most = forest.columns, 2 ** (depth - 1)
        if not columns:
            return
        key, firsts = rounds[0][0].id, range(0, len(columns) - depth, depth)
        # The last page repeats a round or two rather than show the final alone.
        last = columns[-max(len(columns) - len(firsts) * depth, min(3, depth)) :]
        in_last = {match for each in last for match in each}
        for first in firsts:
            parts = sections([widened(tree, most // 4) for tree in forest.trees(columns[first : first + depth])], most)
            for index, trees in enumerate(parts):
                own = (each.match for each in placed(trees) if each.match not in in_last)
                is_live = any(match.is_to_come and self._names_someone(match) for match in own)
                page = self._page(
                    f"{key}.{first}.{index}", dotted(name, _section(index, parts)), forest, trees, is_live
                )
                yield page._replace(subtitle=said(self._phase.round_name(columns[first][0]))) if first else page
        title = dotted(name, _("Last rounds") if firsts else "")
        is_live = (
            self._view.decider in in_last
            or any(match.is_to_come for match in in_last)
            or (not self._view.finals and self._phase.is_played_out)
        )
        title = title or (_("Awaiting the draw") if self._phase.needs_draw else _("Bracket"))
        yield self._page(f"{key}.last", title, forest, forest.trees(last), is_live, {*self._cards})

    def playoffs(self) -> Iterator[Page]:
        """Most brackets for lower places are only a match or three, so those that follow one another share pages."""
        most, small = min(_MOST_SIDE_BY_SIDE, 2 ** (self._depth - 1)), list[Rounds]()
        for rounds in self._view.playoffs:
            columns = Forest(rounds, self._view.onward).columns
            if len(columns) < self._depth and 2 ** len(columns) <= 2 * most:
                small += [rounds] if columns else []
            else:
                yield from self._together(small, most)
                yield from self.pages(rounds, said(self._phase.round_name(columns[0][0])))
                small = []
        yield from self._together(small, most)

    def _together(self, playoffs: list[Rounds], most: int) -> Iterator[Page]:
        if not playoffs:
            return
        # The brackets are padded on the left, so that all their finals are in the last column.
        forests = [Forest(rounds, self._view.onward) for rounds in playoffs]
        trees = [
            tree for each in forests for tree in each.trees([[]] * (self._depth - len(each.columns)) + each.columns)
        ]
        for part in sections(trees, most):
            is_live = any(each.match.is_to_come and self._names_someone(each.match) for each in placed(part))
            yield self._page(f"places.{part[0].match.id}", _("Placing matches"), forests[0], part, is_live)

    def finals(self, title: str, rounds: Rounds) -> Iterator[Page]:
        forest = Forest(rounds, self._view.onward)
        if trees := forest.trees(forest.columns[-self._depth :]):
            yield self._page("finals", title, forest, trees, True, {*self._cards})

    def _card(self, match: Match) -> Card:
        if match not in self._cards:
            self._cards[match] = card(self._competition, match, self._floor.word, self._today)
        return self._cards[match]

    def _names_someone(self, match: Match) -> bool:
        return any(side.name for side in self._card(match).sides)

    def _page(
        self, key: str, title: str, forest: Forest, trees: list[Branch], is_live: bool, shown: Container[Match] = ()
    ) -> Page:
        phase, everything, lanes = self._phase, [*placed(trees)], sum(tree.lanes for tree in trees)
        # A section may have nothing in a round that others have.
        used, columns = sorted({each.column for each in everything}), []
        for column in used:
            own = [each for each in everything if each.column == column]
            names = [phase.round_name(each.match) for each in own]
            is_mixed, least = len(set(names)) > 1, min(each.lanes for each in own)
            slots = [
                self._slot(each, said(name) if is_mixed else "", forest, used)
                for each, name in zip(own, names, strict=True)
            ]
            is_crowded, is_repeated = lanes > least * _MOST_WITH_A_LINE_ABOVE, all(each.match in shown for each in own)
            columns.append(BracketColumn("" if is_mixed else said(names[0]), slots, least, is_crowded, is_repeated))
        last, third = trees[-1].match, self._view.third_place
        is_final = last is self._view.decider
        part = BracketPart(
            columns,
            lanes,
            self._size,
            self._card(third) if third and is_real(third) and is_final else None,
            ("won" if last.winner and phase.is_played_out else "open") if is_final and phase.setup.is_last else "",
            bool(self._floor.count),
        )
        key = f"{phase.setup.number}.{key}"
        if any(self._names_someone(each.match) for each in everything):
            self.with_players.add(key)
        return Page(
            key, "bracket", title, part, turn=Turn.ALWAYS if is_live and key in self.with_players else Turn.NEVER
        )

    def _slot(self, own: Placed, label: str, forest: Forest, used: list[int]) -> Slot:
        line, rise, skips, onward = "", 0.0, 0, ""
        if target := own.leads_to:
            rise = (own.middle - target.middle) / own.lanes
            skips = used.index(target.column) - used.index(own.column) - 1
            line = "up" if rise > 0 else "down" if rise else "across"
        elif own.match is not self._view.decider and (match := forest.next_real(own.match)):
            onward = match.id
        is_fed, is_reached = bool(own.fed_by), any(each.outcome for each in own.fed_by)
        made, rise = self._card(own.match), round(abs(rise), 4)
        return Slot(made, label, own.lane, own.lanes, is_fed, is_reached, line, rise, skips, onward)


def _section(index: int, parts: list[list[Branch]]) -> str:
    if len(parts) == 1:
        return _("Early rounds")
    if len(parts) == 2 and len(parts[0]) == len(parts[1]):
        return (_("Top half"), _("Bottom half"))[index]
    return _("Section {number} of {count}", number=index + 1, count=len(parts))
