"""A match as the pages show it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.formats.duels import side_names
from drawsheet.formats.open_ended import OpenEnded
from drawsheet.formats.views import HeatsView
from drawsheet.model.match import Empty, Match, Role, Section, State
from drawsheet.model.outcome import Duel, Ending, Finish, HeatResult, Outcome, spell
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player, Side
from drawsheet.model.values import Seeding
from drawsheet.pages import words
from drawsheet.pages.look.fitting import SMALLER, width
from drawsheet.reports.columns import figure
from drawsheet.reports.language import _, capitalised, ordinal, said, spoken
from drawsheet.reports.merits import views_of
from drawsheet.reports.words import beside_name, distance_in_words, finish_in_words, one_of_round, plan_in_short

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
    table: int | None = None
    """While it is being played."""
    where: str = ""
    when: str = ""
    """It is planned for, or postponed to."""
    is_postponed: bool = False

    @property
    def width(self) -> float:
        return max((side.name.width for side in self.sides if side.name), default=0)

    @property
    def score_width(self) -> int:
        return max(len(side.score) for side in self.sides)


def card(
    competition: Competition, match: Match, foreseen: Mapping[str, Player] | None = None, table_word: str = ""
) -> Card:
    """`foreseen` has those who are sure of a seat that is still empty, by its label."""
    phase, outcome = competition.phase_of(match), as_ruled(competition, match)
    # On a ladder, a seed would be taken for a rung.
    shows_seeds = competition.settings.seeding is not Seeding.RANDOM and not isinstance(phase, OpenEnded)
    names = side_names(phase)
    sides = []
    for side, seat in enumerate(match.seats):
        if isinstance(seat, Empty):
            sure = foreseen.get(words.label(match, side)) if foreseen else None
            empty = CardLine(name_of(sure)) if sure else CardLine(None, words.seat(match, side))
            sides.append(empty._replace(drops_in=True) if _drops_in(match, side) else empty)
            continue
        score, mark, standing = result_of(outcome, side) if outcome else ("", "", "")
        is_upset, seed = (
            standing == "won" and competition.is_upset(match),
            phase.seeds[seat] if shows_seeds and isinstance(seat, Player) else None,
        )
        mark = _("upset") if is_upset else mark
        name = name_of(seat, said(names[side]) if names else "")
        sides.append(CardLine(name, "", seed, score, mark, standing, _drops_in(match, side), is_upset))
    if isinstance(outcome, HeatResult):
        sides = [sides[side] for side in sorted(range(len(sides)), key=lambda side: outcome.finishes[side].place)]
    if isinstance(outcome, Duel):
        sets = [str(score) for score in outcome.sets] if len(outcome.sets) > 1 else []
        detail = "  ".join([*sets, *([_("aet")] if outcome.extra_time else [])])
    else:
        detail = distance_in_words(phase.distance(match)) if match.is_to_come else ""
    planned = competition.planned(match) if match.is_to_come and not match.started else None
    where = words.where(match)
    if planned and planned.table and table_word and not where:
        where = f"{words.table_word(table_word)} {planned.table}"
    news = (
        f"{competition.name} {match.id} {'-'.join([each.score + each.standing for each in sides])}" if outcome else ""
    )
    return Card(
        match.id,
        match.state,
        tuple(sides),
        round_of(competition, match),
        detail,
        news,
        None if outcome else match.table,
        where,
        capitalised(plan_in_short(competition, planned)) if planned else "",
        bool(planned and planned.is_postponed),
    )


def round_of(competition: Competition, match: Match) -> str:
    return _round_in_words(competition.round_name(match), spoken())


@lru_cache(maxsize=1024)
def _round_in_words(name: str, language: str) -> str:
    return said(one_of_round(name))


def _drops_in(match: Match, side: int) -> bool:
    if match.section != Section.CONSOLATION:
        return False
    match, side = words.origin(match, side)
    source = match.sources[side] if match.sources else None
    return bool(source and source.role is Role.LOSER)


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
