"""The rules are put into words for whoever has to rank a table or seed a stage by hand."""

from collections.abc import Iterator

from drawsheet.engine.followers import Follower
from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Phase
from drawsheet.formats.options import WALKOVER_SCORE
from drawsheet.model.outcome import Number
from drawsheet.model.values import Points, Seeding
from drawsheet.ranking.cut import Cut
from drawsheet.ranking.tiebreaks import TIEBREAKS
from drawsheet.reports.columns import figure, rule_in_words
from drawsheet.reports.language import _, ordinal
from drawsheet.reports.merits import is_race


def tiebreaks_of(phase: Phase) -> tuple[str, ...]:
    option = FORMATS[phase.setup.format].option("Tiebreaks")
    return phase.settings[option] if option else ()


def how_ties_are_split(phase: Phase) -> list[str]:
    rules = ", ".join(map(rule_in_words, tiebreaks_of(phase)))
    return [_("Equal points are split by: {rules}.", rules=rules)] if rules else []


def ranking(phase: Phase) -> list[str]:
    """Say what a result is worth, and how a tie on points is settled."""
    option, tiebreaks = FORMATS[phase.setup.format].option("Points"), tiebreaks_of(phase)
    if not (option and tiebreaks) or (is_race(phase) and option.title not in phase.settings.values):
        return []
    worth = ", ".join(f"{what} {figure(points)}" for what, points in _worth(phase.settings[option]))
    sentences = [_("Points: {points}.", points=worth)]
    if score := phase.settings[WALKOVER_SCORE]:
        sentences.append(_("A walkover counts as {score}.", score=str(score)))
    sentences += how_ties_are_split(phase)
    if any(TIEBREAKS[name].is_among_tied for name in tiebreaks):
        sentences.append(
            _(
                "Head-to-head counts only the matches among those who are level, by their points unless it says "
                "otherwise. If it splits only some of them, work it out again among the rest."
            )
        )
    if any(TIEBREAKS[name].is_of_scores for name in tiebreaks):
        sentences.append(_("The difference is scored minus conceded. Where there are sets, a score counts the sets."))
    if any("games difference" in name or "games ratio" in name for name in tiebreaks):
        sentences.append(_("Games are the numbers inside the sets."))
    if "buchholz" in " ".join(tiebreaks):
        sentences.append(_("Buchholz adds up the opponents' points."))
    if "sonneborn-berger" in tiebreaks:
        sentences.append(_("Sonneborn-Berger adds up the points of those beaten, and half of those drawn with."))
    if not phase.setup.is_last:
        sentences.append(_("The organiser rules on a tie for going through."))
    return sentences


def _worth(points: Points) -> Iterator[tuple[str, Number]]:
    if points.win or points.draw or points.loss:
        yield from ((_("win"), points.win), (_("draw"), points.draw), (_("loss"), points.loss))
    unusual = [
        (_("loss by walkover"), None if points.walkover_loss == points.loss else points.walkover_loss),
        (_("loss by retiring"), points.retired_loss),
        (_("win after a tie-break"), points.tiebreak_win),
        (_("loss after a tie-break"), points.tiebreak_loss),
        (_("bye"), points.bye),
        (_("each point scored"), points.scored or None),
        (_("each match played"), points.played or None),
    ]
    yield from ((what, value) for what, value in unusual if value is not None)
    if narrow := points.narrow_win:
        yield _("win by up to {margin}:", margin=figure(narrow.within)), narrow.points
    if narrow := points.narrow_loss:
        yield _("loss by up to {margin}:", margin=figure(narrow.within)), narrow.points


def extra_qualifiers(place: int) -> str:
    return _(
        "The extra qualifiers are the best of those who come {place} in a pool, by points per match, then difference, "
        "then scored. Number them from the best.",
        place=ordinal(place),
    )


def seeds_by_place(before: Phase) -> str:
    return _(
        "Seed them by their places in the stage before, or in their pools. A seed that nobody takes is a bye. "
        "Equal places go in this order: {names}.",
        names=_in_seed_order(before),
    )


def seeds_of_qualifiers(before: Phase) -> str:
    if not is_race(before):
        return seeds_by_place(before)
    return _(
        "Seed them by their results, compared across all heats. Equal results go in this order: {names}.",
        names=_in_seed_order(before),
    )


def players_from(follower: Follower) -> str:
    wanted, source = follower.wanted, follower.source.name
    if wanted.is_the_rest:
        return _("For those of {source} who play on nowhere else.", source=source)
    if wanted.places is not None:
        first, last = wanted.places[0], wanted.places[-1]
        if wanted.of_each:
            return _("For places {first} to {last} of each pool of {source}.", first=first, last=last, source=source)
        return _("For places {first} to {last} of {source}.", first=first, last=last, source=source)
    if wanted.qualified:
        return _("For those who qualify in {source}.", source=source)
    return _("For those who do not qualify in {source}.", source=source)


def seats_of_cup(cup: Follower, seats: Cut, source: Phase) -> list[str]:
    if cup.competition.settings.seeding is not Seeding.LISTED:
        return [players_from(cup), follower_seeds(cup, source)]
    if len(source.by_pool()) < 2 or any(each.pool for each in seats.through):
        return [players_from(cup)]
    order = _("Number them by their place in their pool, then by points per match, then difference, then scored.")
    return [players_from(cup), order]


def follower_seeds(follower: Follower, source: Phase) -> str:
    seeding = follower.competition.settings.seeding
    if seeding is Seeding.LISTED or follower.wanted.in_pairs:
        return seeds_by_place(source)
    if seeding is Seeding.RANDOM:
        return _("Draw lots for the seeds.")
    if seeding is Seeding.RATING:
        return _("Seed them by rating, highest first.")
    return _("Seed them by rating, lowest first.")


def _in_seed_order(phase: Phase) -> str:
    return ", ".join(each.name for each in phase.seeds)
