"""The terminal and the pages share these phrases."""

from collections.abc import Sequence, Set
from datetime import date, datetime

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.placings import Placing, category_leaders
from drawsheet.formats.terms import Distance
from drawsheet.model.match import Match
from drawsheet.model.outcome import Ending, Finishes, Outcome
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player, Side
from drawsheet.model.stats import Statistic, Summary
from drawsheet.model.text import in_words
from drawsheet.model.values import Planned
from drawsheet.reports.language import _, capitalised, day_and_month, in_decimals, ordinal, remembered, said

_NO_SCORE = {"dnf": Phrase("dnf"), "dns": Phrase("dns"), "dq": Phrase("dq"), "w/o": Phrase("w/o")}
_NO_SCORE |= {"won": Phrase("win"), "drawn": Phrase("draw"), "lost": Phrase("loss")}
_STAR = "★\N{NO-BREAK SPACE}"
_SUMMARIES = {Summary.MEAN: Phrase("Mean"), Summary.TOTAL: Phrase("Total"), Summary.BEST: Phrase("Best")}


def one_of_round(name: str) -> str:
    """Name one match of a round, such as "Semi-final" for one of the "Semi-finals"."""
    if not isinstance(name, Phrase):
        return name
    if isinstance(inner := name.values.get("round"), str):
        return Phrase(name.template, **name.values | {"round": one_of_round(inner)})
    return one if isinstance(one := name.values.get("one"), str) else name


@remembered
def distance_in_words(distance: Distance) -> str:
    length, best_of = distance
    parts = [best_of and _("best of {number}", number=best_of), length and _("to {number}", number=length)]
    return capitalised(", ".join(part for part in parts if part))


def day_in_view(event: Event, now: datetime) -> date:
    """A time without a date is taken to be today, or on the event's first day while that is ahead."""
    return max(now.date(), event.calendar.first_day or now.date())


def day_to_name(competition: Competition, planned: Planned, today: date | None) -> date | None:
    """A time needs no day if the whole timetable is on one day, which must be `today` if that is given."""
    plans = competition.plans.values()
    is_one_day = planned.time is not None and next(iter(plans)).day == next(reversed(plans)).day == planned.day
    return None if is_one_day and today in (None, planned.day) and not planned.is_postponed else planned.day


def plan_in_short(competition: Competition, planned: Planned, today: date | None = None) -> str:
    day, time = day_to_name(competition, planned, today), "" if planned.time is None else f"{planned.time:%H:%M}"
    when = " ".join(filter(None, [day_and_month(day) if day else "", time]))
    if planned.is_postponed:
        return _("postponed to {day}", day=when) if when else _("postponed")
    return when


def beside_name(side: Side) -> tuple[str, str]:
    """A title goes before a name, and the federation and handicap after it. The room may see no other detail."""
    handicaps = "/".join(in_decimals(each.handicap) or "–" for each in side.players)
    details = side.details if isinstance(side, Player) else {}
    after = [details.get("fed", ""), f"({handicaps})" if any(each.handicap for each in side.players) else ""]
    return details.get("title", ""), " ".join(filter(None, after))


def has_categories(competition: Competition) -> bool:
    return bool(competition.settings.category_prizes) or any(each.categories for each in competition.roster)


def leaders_in_words(
    competition: Competition, rows: list[Placing], unless: Set[Player] = frozenset(), mark: str = _STAR
) -> dict[Player, str]:
    """Name the categories that each player leads, except any in which one of `unless` shares the lead."""
    led: dict[Player, list[str]] = {}
    for category, players in category_leaders(competition, rows).items() if has_categories(competition) else ():
        for player in players if unless.isdisjoint(players) else ():
            led.setdefault(player, []).append(said(category))
    return {player: mark + ", ".join(own) for player, own in led.items()}


def summary_in_words(statistic: Statistic) -> str:
    return said(_SUMMARIES[statistic.summary])


def called(match: Match) -> str:
    """Name a match whose players are too many to list."""
    if match.is_game:
        return _("Game {match}", match=match.id)
    return _("Heat {match}", match=match.id) if match.is_heat else match.id


def finish_in_words(written: str) -> str:
    """Put a time, a score or a mark like "dnf" into the language of the pages."""
    return said(_NO_SCORE.get(written.lower()) or in_decimals(written))


def _finish(side: Side, outcome: Outcome, seat: int) -> str:
    place = "" if outcome.figure(seat) is None else ordinal(outcome.place(seat))
    return " ".join(filter(None, [place, side.name, outcome.written(seat)]))


def result_in_words(players: Sequence[Side], outcome: Outcome, win: str = "{winner} beat {loser}") -> str:
    if isinstance(outcome, Finishes) and outcome.has_only_a_winner:
        others = in_words(side.name for seat, side in enumerate(players) if seat != outcome.winner)
        return f"{others} drew" if outcome.winner is None else f"{players[outcome.winner].name} beat {others}"
    if not (duel := outcome.duel):
        return ", ".join(_finish(players[seat], outcome, seat) for seat in outcome.in_order)
    first, second = (player.name for player in (players[::-1] if outcome.winner == 1 else players))
    if outcome.ending is Ending.BOTH_ABSENT:
        return f"{first} and {second} were both absent"
    said = f"{first} drew with {second}" if outcome.is_draw else win.format(winner=first, loser=second)
    won = duel.flipped() if duel.winner == 1 else duel
    return ", ".join([" ".join([said, *map(str, won.sets)]), *won.marks])
