"""The result of one heat, and how players compare over several."""

from collections.abc import Container, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from drawsheet.formats.choices import RankBy
from drawsheet.formats.heats.settings import BETTER, PLACE_POINTS, RANK_BY
from drawsheet.model.entries import Which
from drawsheet.model.match import Match
from drawsheet.model.outcome import Ending, Finish, HeatResult, Number, Outcome, spell
from drawsheet.model.problems import Refusal
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.sides import Player, players_of
from drawsheet.model.text import in_words
from drawsheet.ranking.levels import Level, levels_by


class Run(NamedTuple):
    """One player's heat."""

    value: Number | None
    place: int
    gap: Number
    """To the heat's best."""
    has_finished: bool
    """With a score, or by walkover."""


def walkover(match: Match, staying: Player | None) -> HeatResult:
    """It has a winner and no score, since one that was made up could beat a real one."""
    finishes = tuple(
        Finish(None, "w/o", 1) if each is staying else Finish(None, "dns", 1 + bool(staying)) for each in match.players
    )
    return HeatResult(match.seats.index(staying) if staying else None, finishes, Ending.WALKOVER)


def finishing_order(heat: Match) -> list[Level]:
    """As the scores have it."""
    finishes = heat.outcome.finishes if isinstance(heat.outcome, HeatResult) else ()
    merits = {player: -finish.place for player, finish in zip(heat.players, finishes, strict=False)}
    return levels_by(heat.players, merits.__getitem__)


def runs_in(heat: Match, places: Mapping[Player, int], better: int) -> dict[Player, Run]:
    assert isinstance(heat.outcome, HeatResult)
    best = min(heat.outcome.finishes, key=lambda each: each.place).value or 0
    return {
        player: Run(None, places[player], 0, player is heat.winner)
        if finish.value is None
        else Run(finish.value, places[player], better * (best - finish.value), True)
        for player, finish in zip(heat.players, heat.outcome.finishes, strict=True)
    }


def scored(match: Match, which: Which, outcome: Outcome, better: int, withdrawn: Container[Player]) -> HeatResult:
    """A heat as typed, in the order of its seats, with everyone's score and place."""
    named = players_of(which.sides) or match.players
    if len(match.seats) == 2 and outcome.ending in (Ending.WALKOVER, Ending.BOTH_ABSENT):
        return walkover(match, None if outcome.winner is None else named[outcome.winner])
    no_shows = [player for player in match.players if player in withdrawn and player not in named]
    typed = (
        *_finishes(match, outcome, len(named) + len(no_shows) == len(match.seats) and len(named) == 2),
        *[Finish(None, "dns")] * len(no_shows),
    )
    named = (*named, *no_shows)
    if missing := [player.name for player in match.players if player not in named]:
        raise Refusal(
            f"{match.id} has no result for {in_words(missing)}.", 'Give everyone in the heat, with "dns" for a no-show.'
        )
    finishers = [player for player, finish in zip(named, typed, strict=True) if not finish.text]
    from_order = {player: len(named) - index if better > 0 else index + 1 for index, player in enumerate(finishers)}
    finishes = {
        each: finish._replace(value=from_order.get(each, finish.value))
        for each, finish in zip(named, typed, strict=True)
    }
    merits = sorted((merit_of(finish.value, better) for finish in finishes.values()), reverse=True)
    place_of = {merit: place for place, merit in reversed(list(enumerate(merits, 1)))}
    placed = [finishes[each]._replace(place=place_of[merit_of(finishes[each].value, better)]) for each in match.players]
    firsts = [side for side, finish in enumerate(placed) if finish.place == 1 and finish.value is not None]
    return HeatResult(firsts[0] if len(firsts) == 1 else None, tuple(placed))


def _finishes(match: Match, outcome: Outcome, is_of_two: bool) -> tuple[Finish, ...]:
    """A heat of two may be written like any other match."""
    if isinstance(outcome, HeatResult):
        return outcome.finishes
    if is_of_two and outcome.ending is Ending.PLAYED and not outcome.decider:
        if len(outcome.sets) == 1 and len(numbers := outcome.sets[0].numbers) == 2:
            return tuple(Finish(number, spell(number)) for number in numbers)
        if not outcome.sets and outcome.winner == 0:
            return Finish(None), Finish(None)
    first, second, *_ = (player.name for player in match.players)
    raise Refusal(
        f"{match.id} is a heat of {len(match.seats)}: {match.pairing}.",
        f'Write everyone, like "{match.id} {first} 12, {second} 9, …" or "{match.id} order {first}, {second}, …".',
    )


def merit_of(value: Number | None, better: int) -> tuple[bool, Number]:
    return value is not None, better * (value or 0)


def is_series(settings: PhaseSettings) -> bool:
    """Players are compared over all their heats, and not by the latest alone."""
    return bool(settings[PLACE_POINTS]) or settings[RANK_BY] is not RankBy.ROUND


def points_of(runs: Sequence[Run], settings: PhaseSettings) -> Number:
    scale = settings[PLACE_POINTS]
    return sum(scale[run.place - 1] for run in runs if run.has_finished and run.place <= len(scale))


def placing(runs: Sequence[Run], settings: PhaseSettings) -> tuple[Number, ...]:
    """How a player compares for places and for going on. Higher is better.

    A missed round is worth nothing where more is better, and a best run stands however many others were missed. Only
    where low figures are added up must those who missed a round come after those who did not.
    """
    finished, figure = merit(runs, settings)
    if settings[RANK_BY] is RankBy.BEST or settings[BETTER] > 0:
        return min(finished, 1), figure
    return finished, figure


def merit(runs: Sequence[Run], settings: PhaseSettings) -> tuple[Number, Number]:
    """How many runs were finished, and their figure. A series deals its next round by this. Higher is better."""
    if settings[PLACE_POINTS]:
        return 0, points_of(runs, settings)
    counting = runs[-1:] if settings[RANK_BY] is RankBy.ROUND else runs
    values = [settings[BETTER] * run.value for run in counting if run.value is not None]
    if settings[RANK_BY] is RankBy.BEST:
        return len(values), max(values, default=0)
    if settings[RANK_BY] is RankBy.AVERAGE:
        return len(values), average(sum(values), len(counting), len(values), settings)
    return len(values), sum(values)


def average(total: Number, runs: int, finished: int, settings: PhaseSettings) -> Number:
    """A missed round counts as nothing where more is better. Where less is better, it has no figure to add."""
    return Fraction(total, (runs if settings[BETTER] > 0 else finished) or 1)


def has_figures(heat: Match) -> bool:
    """False for a heat that was given only as an order, whose places say nothing about another heat."""
    return not isinstance(heat.outcome, HeatResult) or all(finish.text for finish in heat.outcome.finishes)
