"""A match as the pages show it."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from drawsheet.director.sure_seats import label, origin, sure_of_labels
from drawsheet.engine.competition import Competition
from drawsheet.formats.contract import Advancing, Bracketed, Phase
from drawsheet.formats.duels import Duels, side_names
from drawsheet.formats.views import HeatsView
from drawsheet.model.match import LOSER, Empty, Match, Section, State
from drawsheet.model.outcome import Duel, Ending, Finish, HeatResult, Outcome, spell
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player, Side
from drawsheet.model.values import Seeding
from drawsheet.pages import words
from drawsheet.pages.look.fitting import SMALLER, width
from drawsheet.reports.columns import figure
from drawsheet.reports.language import _, capitalised, ordinal, said, spoken
from drawsheet.reports.merits import views_of
from drawsheet.reports.words import (
    beside_name,
    day_to_name,
    distance_in_words,
    finish_in_words,
    one_of_round,
    plan_in_short,
)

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
    """In small letters after it: the federation, the handicap, the side."""


def name_of(player: Side, side: str = "") -> Name:
    if isinstance(player, Player) and not (player.details or side):
        return named(player.name, player.start_number)
    title, note = beside_name(player)
    return named(player.name, player.start_number, title, words.dotted(note, side))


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
    """A word or two beside the name: an upset, a walkover, the penalties."""
    standing: str = ""
    """'won' or 'lost'."""
    drops_in: bool = False
    is_upset: bool = False


class Card(NamedTuple):
    id: str
    state: State
    sides: tuple[CardLine, ...]
    round: str
    detail: str
    """The sets once played, and until then how far it is played."""
    news: str
    """Changes with the result, which is how a page knows what to highlight."""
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
        """For the style sheet: the room that its scores and its number need."""
        letters = max(len(self.id), 4 if self.state is State.PLAYING or self.time else 0)
        return f"--digits:{self.score_width};--letters:{letters}"

    def about(self, label: str, has_badge: bool) -> tuple[str, str]:
        """The words beside its number, and their class. A badge says where it is played."""
        if self.state is State.PLAYING:
            return words.dotted(_("Live"), label, "" if has_badge else self.where), "detail live"
        where = "" if has_badge or self.news or self.is_postponed else self.where
        return words.dotted(label, self.when, where, self.detail), "detail"


def widest(sides: Sequence[CardLine]) -> float:
    return max((side.name.width for side in sides if side.name), default=0)


def card(competition: Competition, match: Match, table_word: str = "", today: date | None = None) -> Card:
    """A planned table is shown only if `table_word` says what to call it."""
    foreseen = sure_of_labels(competition) if match.phase > len(competition.reached) else {}
    phase, outcome = competition.phase_of(match), as_ruled(competition, match)
    sides, round_ = _lines(phase, match, outcome, foreseen), _round_in_words(phase.round_name(match), spoken())
    word = words.table_word(match.table_word) if match.table else ""
    if outcome:
        news = f"{competition.name} {match.id} {'-'.join([each.score + each.standing for each in sides])}"
        return Card(match.id, match.state, sides, round_, _sets(outcome), news, word, match.table)
    distance = distance_in_words(phase.distance(match)) if match.is_to_come else ""
    made = Card(match.id, match.state, sides, round_, distance, "", word, match.table)
    if not match.is_to_come or match.started or not (planned := competition.planned(match)):
        return made
    if planned.table and table_word and not match.table:
        made = made._replace(table_word=words.table_word(table_word), table=planned.table)
    when = capitalised(plan_in_short(competition, planned, today))
    time = "" if planned.is_postponed or day_to_name(competition, planned, today) else when
    return made._replace(when=when, time=time, is_postponed=planned.is_postponed)


def _lines(phase: Phase, match: Match, outcome: Outcome | None, foreseen: Mapping[str, Player]) -> tuple[CardLine, ...]:
    """`foreseen` has those who are sure of a seat that is still empty, by its label."""
    seeds, names, lines = phase.seeds if _shows_seeds(phase) else {}, side_names(phase), []
    is_upset = isinstance(phase, Bracketed) and phase.is_upset(match)
    for side, seat in enumerate(match.seats):
        if isinstance(seat, Empty):
            sure = foreseen.get(label(match, side)) if foreseen else None
            name, placeholder = (name_of(sure), "") if sure else (None, words.seat(match, side))
            lines.append(CardLine(name, placeholder, drops_in=_drops_in(match, side)))
            continue
        score, mark, standing = result_of(outcome, side) if outcome else ("", "", "")
        name = name_of(seat, said(names[side]) if names else "")
        seed, has_upset = seeds.get(seat) if isinstance(seat, Player) else None, is_upset and standing == "won"
        mark = _("upset") if has_upset else mark
        lines.append(CardLine(name, "", seed, score, mark, standing, _drops_in(match, side), has_upset))
    if isinstance(outcome, HeatResult):
        # Down a list in finishing order, any number before a name is read as a place.
        finishes = sorted(zip(outcome.finishes, lines, strict=True), key=lambda pair: pair[0].place)
        lines = [line._replace(seed=None if did_not_finish(each) else each.place) for each, line in finishes]
    return tuple(lines)


def _shows_seeds(phase: Phase) -> bool:
    """In a league or on a ladder, a seed would be taken for a place."""
    return isinstance(phase, (Advancing, Duels)) and phase.setup.competition.seeding is not Seeding.RANDOM


def _sets(outcome: Outcome) -> str:
    if not isinstance(outcome, Duel):
        return ""
    sets = "  ".join(map(str, outcome.sets)) if len(outcome.sets) > 1 else ""
    return f"{sets}  {_('aet')}".lstrip() if outcome.extra_time else sets


def round_of(competition: Competition, match: Match) -> str:
    return _round_in_words(competition.round_name(match), spoken())


@lru_cache(maxsize=1024)
def _round_in_words(name: str, language: str) -> str:
    return said(one_of_round(name))


def _drops_in(match: Match, side: int) -> bool:
    if match.section != Section.CONSOLATION:
        return False
    match, side = origin(match, side)
    source = match.sources[side] if match.sources else None
    return bool(source and source.role is LOSER)


def as_ruled(competition: Competition, match: Match) -> Outcome | None:
    """A heat's outcome holds the places that its scores give, and a ruling may since have split a tie."""
    outcome = match.outcome
    if not isinstance(outcome, HeatResult) or len({each.place for each in outcome.finishes}) == len(outcome.finishes):
        return outcome
    rounds = (view for view in views_of(competition.phase_of(match)) if isinstance(view, HeatsView))
    places = next((view.heats[match] for view in rounds if match in view.heats), {})
    finishes = zip(match.players, outcome.finishes, strict=True)
    return outcome._replace(finishes=tuple(each._replace(place=places.get(one, each.place)) for one, each in finishes))


def did_not_finish(finish: Finish) -> bool:
    return finish.value is None and bool(finish.text)


def bye_card(player: Player) -> Card:
    """For someone who sits a round out, which is no match."""
    return Card("", State.BYE, (CardLine(name_of(player)), CardLine(None, _("Bye"))), "", "", "")


def resting_cards(players: Sequence[Player]) -> list[Card]:
    """Two to a card, so that their names are as large as the others."""
    lines = [CardLine(name_of(player)) for player in players]
    return [Card("", State.BYE, tuple(lines[at : at + 2]), "", "", "") for at in range(0, len(lines), 2)]


def result_of(outcome: Outcome, side: int) -> tuple[str, str, str]:
    """The score, mark and standing of a side."""
    return _result_of(outcome, side, spoken())


@lru_cache(maxsize=4096)
def _result_of(outcome: Outcome, side: int, language: str) -> tuple[str, str, str]:
    won = outcome.winner == side
    if isinstance(outcome, HeatResult):
        finish = outcome.finishes[side]
        return (
            finish_in_words(finish.text) or ordinal(finish.place),
            "",
            "won" if finish.place == 1 and not did_not_finish(finish) else "",
        )
    total = outcome.total
    own = total.of(side) if total else None
    score = ("?" if own is None else figure(own)) if total else "✓" if won else "=" if outcome.is_draw else ""
    if outcome.decider:
        score = f"{score if total else ''}({spell(outcome.decider.score.of(side))})"
    return score, said(_MARKS.get((outcome.ending, won), "")), "won" if won else "" if outcome.is_draw else "lost"
