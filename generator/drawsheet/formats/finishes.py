"""Typed figures, or a typed order, become the outcome of a match with any number of seats."""

from collections.abc import Container

from drawsheet.model.entries import Which
from drawsheet.model.match import Match
from drawsheet.model.outcome import (
    DRAWN,
    HALF,
    HIGH,
    LOST,
    NO_SHOW,
    WALKED_OVER,
    WON,
    Ending,
    Finish,
    Finishes,
    Number,
    Outcome,
)
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player, Side
from drawsheet.model.text import in_words
from drawsheet.ranking.levels import levels_by, places_of


def walkover(match: Match, staying: Side | None) -> Finishes:
    """A walkover has a winner and no figure, since one that was made up could beat a real one."""
    finishes = tuple(
        Finish(None, WALKED_OVER, 1) if side == staying else Finish(None, NO_SHOW, 2 if staying else 1)
        for side in match.sides
    )
    return Finishes(match.seats.index(staying) if staying else None, finishes, Ending.WALKOVER)


def accepted(match: Match, which: Which, typed: Outcome, better: int, withdrawn: Container[Player]) -> Finishes:
    """Put a typed result in the order of the seats, and give each its place. Those who withdrew need not be named."""
    sides = match.sides
    named = which.sides or sides
    if len(sides) == 2 and typed.ending.is_forfeit:
        return walkover(match, None if typed.winner is None else named[typed.winner])
    unnamed = [side for side in sides if side not in named]
    no_shows = [side for side in unnamed if any(player in withdrawn for player in side.players)]
    given = _as_finishes(typed, is_of_two=len(named) == 2 and no_shows == unnamed)
    if not given:
        first, second, *_ = (side.name for side in sides)
        raise Refusal(
            f"{match.id} is a {match.noun} of {len(sides)}: {match.pairing}.",
            f'Write everyone, like "{match.id} {first} 12, {second} 9, …" or "{match.id} order {first}, {second}, …".',
        )
    if missing := [side.name for side in unnamed if side not in no_shows]:
        remedy = f'Give everyone in the {match.noun}, with "dns" for a no-show.'
        raise Refusal(f"{match.id} has no result for {in_words(missing)}.", remedy)
    finishes = dict(zip(named, given, strict=True)) | dict.fromkeys(no_shows, Finish(None, NO_SHOW))
    # An order has no figures, so each of its places is given one that keeps that order.
    for ahead, side in enumerate([side for side in finishes if not finishes[side].text]):
        finishes[side] = Finish(len(finishes) - ahead if better == HIGH else ahead + 1)
    levels = levels_by(finishes, lambda side: _merit(finishes[side].value, better))
    places, (leader, *level_with_leader) = places_of(levels), levels[0]
    winner = None if level_with_leader or finishes[leader].value is None else sides.index(leader)
    return Finishes(winner, tuple(finishes[side]._replace(place=places[side]) for side in sides))


def won_or_drawn(match: Match, winner: Side | None, withdrawn: Container[Player]) -> Finishes:
    """Whoever withdrew before the heat began has no part in it, and everyone else loses or draws."""

    def finish(seat: int, side: Side) -> Finish:
        if side == winner:
            return Finish(1, WON, 1)
        has_left = not match.started and any(player in withdrawn for player in side.players)
        if not match.outcome.took_part(seat) if match.outcome else has_left:
            return Finish(None, NO_SHOW, len(match.seats))
        return Finish(0, LOST, 2) if winner else Finish(HALF, DRAWN, 1)

    finishes = tuple(finish(*each) for each in enumerate(match.sides))
    return Finishes(match.sides.index(winner) if winner else None, finishes)


def _as_finishes(typed: Outcome, is_of_two: bool) -> tuple[Finish, ...]:
    """Two who are left to themselves may write a plain score or "beat", like the sides of any other match."""
    if isinstance(typed, Finishes):
        return typed.finishes
    if is_of_two and typed.ending is Ending.PLAYED and not typed.decider:
        if len(typed.sets) == 1 and len(typed.numbers) == 2:
            return tuple(Finish(typed.figure(seat), typed.written(seat)) for seat in (0, 1))
        if not typed.sets and typed.winner == 0:
            return Finish(None), Finish(None)
    return ()


def _merit(value: Number | None, better: int) -> tuple[bool, Number]:
    return value is not None, better * (value or 0)
