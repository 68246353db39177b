"""A card holds all that the pages show of one match."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from drawsheet.director.sure_seats import label, origin
from drawsheet.engine.competition import Competition
from drawsheet.formats.contract import Phase
from drawsheet.formats.terms import ANY_DISTANCE, Distance
from drawsheet.formats.views import HeatsView
from drawsheet.model.match import LOSER, Branch, Empty, Match, State
from drawsheet.model.outcome import Duel, Ending, Outcome, spell
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player, Side
from drawsheet.model.values import Seeding
from drawsheet.pages import words
from drawsheet.pages.look.fitting import SMALLER, width
from drawsheet.reports.columns import figure
from drawsheet.reports.language import _, capitalised, ordinal, remembered, said
from drawsheet.reports.merits import views_of
from drawsheet.reports.words import (
    beside_name,
    day_to_name,
    distance_in_words,
    finish_in_words,
    one_of_round,
    plan_in_short,
)

_LANE_WIDTH = 1.7
_MARKS = {
    (Ending.WALKOVER, True): Phrase("w/o"),
    (Ending.RETIRED, False): Phrase("ret."),
    (Ending.BOTH_ABSENT, False): Phrase("absent"),
}


class Name(NamedTuple):
    text: str
    start_number: str | None
    width: float
    title: str = ""
    note: str = ""
    """The federation, the handicap and the side follow the name in small letters."""
    lane: int | None = None
    """In a heat that is still to be run, the lane stands before the name."""


def name_of(player: Side, side: str = "") -> Name:
    if isinstance(player, Player) and not (player.details or side):
        return named(player.name, player.start_number)
    title, note = beside_name(player)
    return named(player.name, player.start_number, title, words.dotted(note, side))


def name_in(match: Match, seat: int, player: Side, side: str = "") -> Name:
    """Give a name with its lane. After the race that follows the name, since a number in front reads as a place."""
    if not (lane := match.lane_of(seat)):
        return name_of(player, side)
    if match.outcome:
        return name_of(player, words.lane(lane).replace(" ", "\N{NO-BREAK SPACE}"))
    name = name_of(player)
    return name._replace(lane=lane, width=round(name.width + _LANE_WIDTH, 1))


@lru_cache(maxsize=16384)
def named(text: str, start_number: str | None, title: str = "", note: str = "") -> Name:
    small = SMALLER * sum(width(f" {each}") for each in (title, note) if each)
    return Name(
        text, start_number, round(width(f"{start_number}  {text}" if start_number else text) + small, 1), title, note
    )


class CardLine(NamedTuple):
    name: Name | None
    placeholder: str = ""
    seed: int | None = None
    score: str = ""
    mark: str = ""
    """A word beside the name marks an upset, a walkover or a retirement."""
    standing: str = ""
    """This is "won", "lost", or empty for neither."""
    drops_in: bool = False
    is_upset: bool = False


class Card(NamedTuple):
    id: str
    state: State
    sides: tuple[CardLine, ...]
    round: str
    detail: str
    """A played match shows its sets here, and one to come shows how far it is played."""
    news: str
    """This text changes with the result, which is how a page knows what to highlight."""
    table_word: str = ""
    table: int | None = None
    when: str = ""
    """The match is planned for this day or time, or postponed to it."""
    time: str = ""
    """The planned time is repeated here if it needs no date."""
    is_postponed: bool = False

    @property
    def where(self) -> str:
        return f"{self.table_word} {self.table}" if self.table else ""

    @property
    def width(self) -> float:
        return widest(self.sides)

    @property
    def score_width(self) -> int:
        return max([len(side.score) for side in self.sides])

    @property
    def sizes(self) -> str:
        """Tell the style sheet how much room the scores and the match number need."""
        letters = max(len(self.id), 4 if self.state is State.PLAYING or self.time else 0)
        return f"--digits:{self.score_width};--letters:{letters}"

    def about(self, label: str, has_badge: bool) -> tuple[str, str]:
        """Give the words beside the match number, and their CSS class. They omit a table that a badge shows."""
        if self.state is State.PLAYING:
            return words.dotted(_("Live"), label, "" if has_badge else self.where), "detail live"
        where = "" if has_badge or self.news or self.is_postponed else self.where
        return words.dotted(label, self.when, where, self.detail), "detail"


def widest(sides: Sequence[CardLine]) -> float:
    return max((side.name.width for side in sides if side.name), default=0)


def card(competition: Competition, match: Match, table_word: str = "", today: date | None = None) -> Card:
    """A planned table is shown only if `table_word` says what to call it."""
    foreseen = competition.sure_of_labels if match.phase > len(competition.reached) else {}
    phase = competition.phase_of(match)
    sides, round_ = _lines(phase, match, foreseen), _round_in_words(phase.round_name(match))
    word = words.table_word(match.table_word) if match.table else ""
    if match.outcome:
        news = f"{competition.name} {match.id} {'-'.join([each.score + each.standing for each in sides])}"
        return Card(match.id, match.state, sides, round_, sets_in_words(match.outcome), news, word, match.table)
    distance = distance_in_words(own_distance(phase, match)) if match.is_to_come else ""
    made = Card(match.id, match.state, sides, round_, distance, "", word, match.table)
    if not match.is_to_come or match.started or not (planned := competition.planned(match)):
        return made
    if planned.table and table_word and not match.table:
        made = made._replace(table_word=words.table_word(table_word), table=planned.table)
    when = capitalised(plan_in_short(competition, planned, today))
    time = "" if planned.is_postponed or day_to_name(competition, planned, today) else when
    return made._replace(when=when, time=time, is_postponed=planned.is_postponed)


def own_distance(phase: Phase, match: Match) -> Distance:
    """Between teams, the settings give the distance of one rubber, which would be taken for the match's."""
    return ANY_DISTANCE if phase.setup.competition.rubbers else phase.distance(match)


def _lines(phase: Phase, match: Match, foreseen: Mapping[str, Player]) -> tuple[CardLine, ...]:
    """Make a line for each seat. `foreseen` gives whoever is sure of an empty seat, by the seat's label."""
    seeds = phase.seeds if phase.shows_seeds and phase.setup.competition.seeding is not Seeding.RANDOM else {}
    seeds = {} if match.lanes else seeds
    names, is_upset, lines = phase.side_names, phase.is_upset(match), []
    places = ruled_places(phase, match)
    for side, seat in enumerate(match.seats):
        if isinstance(seat, Empty):
            sure = foreseen.get(label(match, side)) if foreseen else None
            name, placeholder = (name_of(sure), "") if sure else (None, words.seat(match, side))
            lines.append(CardLine(name, placeholder, drops_in=_drops_in(match, side)))
            continue
        score, mark, standing = result_of(match, side, places[side] if places else 0)
        name = name_in(match, side, seat, said(names[side]) if names else "")
        seed, has_upset = seeds.get(seat) if isinstance(seat, Player) else None, is_upset and standing == "won"
        mark = _("upset") if has_upset else mark
        lines.append(CardLine(name, "", seed, score, mark, standing, _drops_in(match, side), has_upset))
    if match.outcome and places:
        # Down a list in finishing order, any number before a name is read as a place.
        order, has_finished = sorted(range(len(places)), key=places.__getitem__), match.outcome.has_finished
        return tuple(lines[side]._replace(seed=places[side] if has_finished(side) else None) for side in order)
    return tuple(lines)


@remembered
def sets_in_words(outcome: Outcome) -> str:
    if not (duel := outcome.duel):
        return ""
    sets = "  ".join(map(str, duel.sets)) if len(duel.sets) > 1 else ""
    return f"{sets}  {_('aet')}".lstrip() if duel.extra_time else sets


def round_of(competition: Competition, match: Match) -> str:
    return _round_in_words(competition.round_name(match))


@remembered
def _round_in_words(name: str) -> str:
    return said(one_of_round(name))


def _drops_in(match: Match, side: int) -> bool:
    if match.branch != Branch.CONSOLATION:
        return False
    match, side = origin(match, side)
    source = match.sources[side] if match.sources else None
    return bool(source and source.role is LOSER)


def ruled_places(phase: Phase, match: Match) -> list[int]:
    """Give each seat's place, after any ruling on a tie. A match that is unplayed or two-sided has no places."""
    if not match.outcome or match.is_two_sided:
        return []
    places = [match.outcome.place(side) for side in range(len(match.seats))]
    if len(set(places)) == len(places) or not match.is_heat:
        return places
    rounds = (view for view in views_of(phase) if isinstance(view, HeatsView))
    ruled = next((view.heats[match] for view in rounds if match in view.heats), {})
    return [ruled.get(player, place) for player, place in zip(match.players, places, strict=True)]


def bye_card(player: Player) -> Card:
    """A bye is shown like a match, although it is none."""
    return Card("", State.BYE, (CardLine(name_of(player)), CardLine(None, _("Bye"))), "", "", "")


def resting_cards(players: Sequence[Player]) -> list[Card]:
    """Those who sit out go two to a card, so that their names are as large as the others."""
    lines = [CardLine(name_of(player)) for player in players]
    return [Card("", State.BYE, tuple(lines[at : at + 2]), "", "", "") for at in range(0, len(lines), 2)]


def result_of(match: Match, side: int, ruled_place: int = 0) -> tuple[str, str, str]:
    """Give a seat's score, the mark beside its name, and whether it has "won" or "lost"."""
    if not (outcome := match.outcome):
        return figure(match.card.score.numbers[side]) if match.card else "", "", ""
    if duel := outcome.duel:
        return side_of_duel(duel, side)
    place = ruled_place or outcome.place(side)
    has_won = place == 1 and outcome.has_finished(side)
    return finish_in_words(outcome.written(side)) or ordinal(place), "", "won" if has_won else ""


@remembered
def side_of_duel(duel: Duel, side: int) -> tuple[str, str, str]:
    won, total = duel.winner == side, duel.total
    own = total.of(side) if total else None
    score = ("?" if own is None else figure(own)) if total else "✓" if won else "=" if duel.is_draw else ""
    if duel.decider:
        score = f"{score if total else ''}({spell(duel.decider.score.of(side))})"
    return score, said(_MARKS.get((duel.ending, won), "")), "won" if won else "" if duel.is_draw else "lost"
