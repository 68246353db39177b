"""A match as the pages show it."""

from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.model.match import Empty, Match, Role, Section, State
from drawsheet.model.outcome import Duel, Ending, Finish, HeatResult, Outcome, spell
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player, Side
from drawsheet.model.values import Seeding
from drawsheet.pages import words
from drawsheet.pages.look.fitting import width
from drawsheet.reports.columns import figure
from drawsheet.reports.language import _, ordinal, said
from drawsheet.reports.words import distance_in_words, one_of_round

_MARKS = {
    (Ending.WALKOVER, True): Phrase("w/o"),
    (Ending.RETIRED, False): Phrase("ret."),
    (Ending.BOTH_ABSENT, False): Phrase("absent"),
}


class Name(NamedTuple):
    text: str
    start_number: str | None
    width: float


def name_of(player: Side) -> Name:
    number = player.start_number
    return Name(player.name, number, width(f"{number}  {player.name}" if number else player.name))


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

    @property
    def width(self) -> float:
        return max((side.name.width for side in self.sides if side.name), default=0)

    @property
    def score_width(self) -> int:
        return max(len(side.score) for side in self.sides)


def card(competition: Competition, match: Match) -> Card:
    phase, outcome = competition.phase_of(match), match.outcome
    shows_seeds = competition.settings.seeding is not Seeding.RANDOM
    sides = []
    for side, seat in enumerate(match.seats):
        if isinstance(seat, Empty):
            sides.append(CardLine(None, words.seat(match, side), drops_in=_drops_in(match, side)))
            continue
        score, mark, standing = result_of(outcome, side) if outcome else ("", "", "")
        is_upset, seed = (
            standing == "won" and competition.is_upset(match),
            phase.seeds[seat] if shows_seeds and isinstance(seat, Player) else None,
        )
        mark = _("upset") if is_upset else mark
        sides.append(CardLine(name_of(seat), "", seed, score, mark, standing, _drops_in(match, side), is_upset))
    if isinstance(outcome, HeatResult):
        sides = [sides[side] for side in sorted(range(len(sides)), key=lambda side: outcome.finishes[side].place)]
    if isinstance(outcome, Duel):
        sets = [str(score) for score in outcome.sets] if len(outcome.sets) > 1 else []
        detail = "  ".join([*sets, *([_("aet")] if outcome.extra_time else [])])
    else:
        detail = distance_in_words(phase.distance(match)) if match.is_to_come else ""
    scores = "-".join(side.score + side.standing for side in sides)
    news = f"{competition.name} {match.id} {scores}" if outcome else ""
    return Card(
        match.id,
        match.state,
        tuple(sides),
        round_of(competition, match),
        detail,
        news,
        None if outcome else match.table,
        words.where(match),
    )


def round_of(competition: Competition, match: Match) -> str:
    return said(one_of_round(competition.round_name(match)))


def _drops_in(match: Match, side: int) -> bool:
    source = match.sources[side] if match.sources else None
    return bool(source and source.role is Role.LOSER and match.section == Section.CONSOLATION)


def did_not_finish(finish: Finish) -> bool:
    return finish.value is None and bool(finish.text)


def bye_card(player: Player) -> Card:
    """For someone who sits a round out, which is no match."""
    return Card("", State.BYE, (CardLine(name_of(player)), CardLine(None, _("Bye"))), "", "", "")


def result_of(outcome: Outcome, side: int) -> tuple[str, str, str]:
    """The score, mark and standing of a side."""
    won = outcome.winner == side
    if isinstance(outcome, HeatResult):
        finish = outcome.finishes[side]
        return (
            finish.text or ordinal(finish.place),
            "",
            "won" if finish.place == 1 and not did_not_finish(finish) else "",
        )
    own = outcome.total.of(side) if outcome.total else None
    score = ("?" if own is None else figure(own)) if outcome.total else "✓" if won else "=" if outcome.is_draw else ""
    if outcome.decider:
        score = f"{score if outcome.total else ''}({spell(outcome.decider.score.of(side))})"
    return score, said(_MARKS.get((outcome.ending, won), "")), "won" if won else "" if outcome.is_draw else "lost"
