"""`next` writes the heats of a first round by lot or with clubs apart, and the rounds of a seated series."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from drawsheet.formats.heats import every_lane, lanes, like_scores, mixing
from drawsheet.formats.heats.advancing import AdvancingHeats
from drawsheet.formats.heats.rules import Heats
from drawsheet.formats.heats.series import SeatedSeries
from drawsheet.formats.heats.series_ranking import SeatedRanking
from drawsheet.formats.heats.settings import LANES, SEATING, Seating
from drawsheet.formats.keep_apart import clubs_apart, drawing_order
from drawsheet.formats.occasion import Occasion
from drawsheet.formats.terms import Proposal
from drawsheet.model.entries import Heat
from drawsheet.model.match import Match
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player

_Heat = tuple[tuple[int, int], ...]
"""A planned heat has each player's number with their lane, which is 0 where the plan leaves it open."""
_Plan = tuple[tuple[_Heat, ...], ...]
_MOST_SEATS_AHEAD, _MOST_WHEN_QUICK = 20_000, 100


def propose(phase: Heats, occasion: Occasion) -> list[Proposal]:
    if isinstance(phase, SeatedSeries):
        return [*map(Proposal, _of_a_series(phase, occasion))]
    if not (isinstance(phase, AdvancingHeats) and phase.needs_draw and phase.stages):
        return []
    heats = clubs_apart(phase, phase.dealt(0, drawing_order(phase, occasion.lots)), occasion.lots)
    return [Proposal(_in_lanes(phase, each)) for each in heats]


def _in_lanes(phase: Heats, seeds: Sequence[Player]) -> Heat:
    seats, own = lanes.in_lanes(seeds, phase.settings[LANES])
    return Heat(tuple(seats), own)


def _of_a_series(phase: SeatedSeries, occasion: Occasion) -> list[Heat]:
    first, players = phase.first_to_write, phase.present
    # The next round may be written while this one runs, so that the track never stands idle.
    is_ahead = occasion.is_asked and phase.seats_rounds_ahead and first == len(phase.written) < len(phase.rounds)
    is_due = phase.round_to_seat or occasion.is_for_all_rounds or (is_ahead and phase.rounds[first - 1].has_begun)
    if not (is_due and players[1:] and phase.takes_another_draw):
        return []
    if occasion.is_quick and len(players) > _MOST_WHEN_QUICK:
        return []
    if not first:
        there = set(players)
        players = [each for each in drawing_order(phase, occasion.lots) if each in there]
    heats = phase.heats_for(len(players))
    if count := phase.settings[LANES]:
        # Only an odd field on two lanes leaves someone over.
        players = sorted(players, key=lambda each: len(phase.matches_of(each)))[: heats * count]
    past = [own.heats for own in phase.rounds[:first]]
    if phase.seats_rounds_ahead:
        rounds = _planned(phase, players, past)
        if occasion.is_for_all_rounds and len(rounds) < len(phase.stages) - first:
            raise Refusal(f"That is more than {_MOST_SEATS_AHEAD:,} seats at once.", 'Type "next" for one round.')
        return [heat for each in (rounds if occasion.is_for_all_rounds else rounds[:1]) for heat in each]
    if not first:
        # Nobody has points yet, so the seeds are spread over the tables.
        tables = [players[start::heats] for start in range(heats)]
        return [_in_lanes(phase, each) for each in clubs_apart(phase, tables, occasion.lots)]
    return _by_points(phase, players, past)


def _by_points(phase: SeatedSeries, present: list[Player], past: list[list[Match]]) -> list[Heat]:
    ranking = phase.ranking
    assert isinstance(ranking, SeatedRanking)
    players = sorted(present, key=ranking.places().__getitem__)
    steps = {player: step for step, level in enumerate(ranking.on_score()) for player in level}
    met = tuple(tuple(number for number, _ in heat) for own in _numbered(players, past) for heat in own)
    tables = _like_scores(tuple(steps[each] for each in players), phase.heats_for(len(players)), met)
    return [_in_lanes(phase, [players[number] for number in table]) for table in tables]


_like_scores = lru_cache(maxsize=16)(like_scores.by_points)


def _numbered(players: list[Player], past: list[list[Match]]) -> _Plan:
    """Turn the rounds so far into numbers, leaving out whoever is not among these players."""
    number_of = {player: number for number, player in enumerate(players)}

    def of(heat: Match) -> _Heat:
        seats = enumerate(heat.players)
        return tuple((number_of[each], heat.lane_of(seat) or 0) for seat, each in seats if each in number_of)

    return tuple(tuple(map(of, own)) for own in past)


def _planned(phase: SeatedSeries, players: list[Player], past: list[list[Match]]) -> list[list[Heat]]:
    """Follow the plan for a field of this size while the rounds so far agree with it, and otherwise plan the rest."""
    count, heats = len(players), phase.heats_for(len(players))
    own_lanes = (phase.settings[LANES] or 0) if phase.settings[SEATING] is Seating.EVERY_LANE else 0
    ahead = max(1, _MOST_SEATS_AHEAD // count)
    so_far = _numbered(players, past)
    plan = _whole_plan(count, heats, min(len(phase.stages), ahead), own_lanes)
    if past:
        plan = _continued(plan, so_far) or _rest(
            count, heats, min(len(phase.stages) - len(past), ahead), own_lanes, so_far
        )

    def line(heat: _Heat) -> Heat:
        seats = [players[number] for number, _ in heat]
        if own_lanes:
            return Heat(tuple(seats), tuple(lane for _, lane in heat))
        return _in_lanes(phase, sorted(seats, key=phase.seeds.__getitem__) if phase.settings[LANES] else seats)

    return [[*map(line, own)] for own in plan]


def _continued(plan: _Plan, so_far: _Plan) -> _Plan:
    """Give the rest of the plan, if the rounds so far are its first ones. The first says who has which part in it."""
    if [*map(len, plan[0])] != [*map(len, so_far[0])]:
        return ()
    has_lanes = bool(plan[0][0][0][1])

    def in_order(heat: _Heat) -> list[tuple[int, int]]:
        return [*heat] if has_lanes else sorted((number, 0) for number, _ in heat)

    seats = (zip(own, in_order(written), strict=True) for own, written in zip(plan[0], so_far[0], strict=True))
    player_of = {part: number for heat in seats for (part, _), (number, _) in heat}
    cast = tuple(tuple(tuple((player_of[part], lane) for part, lane in heat) for heat in own) for own in plan)
    if [[*map(in_order, own)] for own in cast[: len(so_far)]] != [[*map(in_order, own)] for own in so_far]:
        return ()
    return cast[len(so_far) :]


@lru_cache(maxsize=16)
def _whole_plan(players: int, heats: int, rounds: int, own_lanes: int) -> _Plan:
    dealt = mixing.with_rests(mixing.mixed(players, [], mixing.in_rows(players, heats, rounds)), [])
    return _as_plan(dealt, every_lane.lanes_for(dealt, own_lanes) if own_lanes else [{}] * rounds)


@lru_cache(maxsize=16)
def _rest(players: int, heats: int, rounds: int, own_lanes: int, so_far: _Plan) -> _Plan:
    met = [[[number for number, _ in heat] for heat in own] for own in so_far]
    lane_of: list[every_lane.LaneOf] = []
    if own_lanes:
        had = [Counter[int]() for _ in range(players)]
        for number, lane in (seat for own in so_far for heat in own for seat in heat):
            had[number][lane] += 1
        lane_of = every_lane.lanes_left(had, own_lanes, rounds)
        start = [every_lane.dealt_by_lane(own, heats, own_lanes) for own in lane_of]
    else:
        start = mixing.in_rows(players, heats, len(so_far) + rounds)[len(so_far) :]
    dealt = mixing.mixed(players, [heat for own in met for heat in own], start, lane_of)
    return _as_plan(mixing.with_rests(dealt, met[-1]), lane_of or [{}] * rounds)


def _as_plan(rounds: list[mixing.Round], lane_of: list[every_lane.LaneOf]) -> _Plan:
    def of(heat: list[int], own: every_lane.LaneOf) -> _Heat:
        return tuple((number, own.get(number, 0)) for number in sorted(heat, key=lambda each: own.get(each, each)))

    return tuple(tuple(of(heat, own) for heat in heats) for heats, own in zip(rounds, lane_of, strict=True))
