"""Pools show their cross tables, with who goes on, and their matches by pool and by round."""

from drawsheet.formats.pools.rules import Pools
from drawsheet.formats.views import Marks, RoundView, StandingsView, View, marks_of, rounds_of
from drawsheet.model.match import Match, State
from drawsheet.model.phrases import Phrase


def pools_views(phase: Pools) -> list[View]:
    if phase.matches and not phase.pools:
        # Until the players are known, there are only the matches between their seats.
        return [each._replace(is_up=True) for each in _by_pool(phase, len({each.branch for each in phase.matches}) < 2)]
    is_one, tables, cut = len(phase.pools) < 2, phase.standings(), phase.cut()
    extra = [each.player for each in cut.through if each.player and each.band > tables[0].through] if cut else []
    marks = marks_of(cut)._replace(reasons=dict.fromkeys(extra, Phrase("extra qualifier")))
    if phase.setup.sends_everyone:
        # The others play on too, but for the lower places.
        marks = Marks({*(cut.players if cut else ())}.difference(extra), marks.undecided)
    standings = StandingsView(
        Phrase("Round robin") if is_one else Phrase("Pools"),
        tables,
        marks,
        is_crossed=True,
        dropped=phase.dropped,
        rounds=_round_by_round(phase),
    )
    carried = [RoundView(Phrase("Carried over"), [*matches])] if (matches := phase.carried) else []
    return [standings, *carried, *_by_pool(phase, is_one)]


def _by_pool(phase: Pools, is_one: bool) -> list[RoundView]:
    return rounds_of(phase, None if is_one else lambda match: Phrase("Pool {pool}", pool=match.branch))


def _round_by_round(phase: Pools) -> list[RoundView]:
    rounds: dict[int, list[Match]] = {}
    for match in phase.matches:
        if match.state not in (State.BYE, State.VOID):
            rounds.setdefault(match.round, []).append(match)
    # One postponed match must not hold the wall on an old round, so this goes by the latest that is under way.
    begun = [number for number, own in rounds.items() if 2 * sum(each.has_begun for each in own) >= len(own)]
    open_ = [number for number, own in rounds.items() if any(each.is_to_come for each in own)]
    latest = max(begun, default=0)
    coming = min((number for number in open_ if number >= latest), default=min(open_, default=0))
    return [
        RoundView(Phrase("Round {number}", number=number), own, is_up=bool(open_) and number in (latest, coming))
        for number, own in sorted(rounds.items())
    ]
