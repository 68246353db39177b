"""With these papers, made from the views of each phase, a club can finish without the computer."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.formats.views import BracketView, HeatsView, RoundView, StandingsView, View
from drawsheet.model.match import Match
from drawsheet.pages.cards import own_distance, ruled_places
from drawsheet.pages.paper.draws import DrawList, draw_lists, how_to_part, with_lines
from drawsheet.pages.paper.figure_cards import figure_cards
from drawsheet.pages.paper.rules import how_ties_are_split, ranking
from drawsheet.pages.paper.score_cards import ScoreCard, cross_table, round_by_round
from drawsheet.pages.paper.slips import Slip, is_real, slip
from drawsheet.pages.paper.stages import Stage, seating
from drawsheet.pages.paper.trees import Tree, trees
from drawsheet.pages.words import dotted, going_through, through_from_heats
from drawsheet.ranking.standings import Standings
from drawsheet.reports.language import _, said
from drawsheet.reports.merits import views_of
from drawsheet.reports.words import called, distance_in_words

_MOST_WITHOUT_ROUNDS = 15


class Fixtures(NamedTuple):
    title: str
    slips: list[Slip]


class HeatCard(NamedTuple):
    title: str
    slip: Slip
    places: list[str]


class Paper(NamedTuple):
    """A paper is one heading, with whichever of these parts stand under it."""

    title: str
    note: str = ""
    cards: Sequence[ScoreCard] = ()
    rules: Sequence[str] = ()
    draws: Sequence[DrawList] = ()
    fixtures: Sequence[Fixtures] = ()
    heats: Sequence[HeatCard] = ()
    trees: Sequence[Tree] = ()


class Part(NamedTuple):
    """The papers of one stage begin on a new page."""

    notes: Sequence[str]
    papers: list[Paper]


def papers(event: Event, competition: Competition, to_play: Sequence[Stage]) -> list[Part]:
    followers = [each.competition for each in event.followers if each.source is competition]
    shows_clubs = any(each.settings.keep_apart for each in (competition, *followers))
    made = (Part(_notes(each), [*_of(each, shows_clubs)]) for each in to_play if not each.phase.is_played_out)
    return [each for each in made if each.papers]


def _notes(stage: Stage) -> list[str]:
    phase, notes = stage.phase, [*stage.notes]
    if stage.has_stand_ins and phase.setup.competition.keep_apart and not seating(phase):
        notes.append(_("The desk would also move players to keep club-mates apart."))
    return notes


def _of(stage: Stage, shows_clubs: bool) -> Iterator[Paper]:
    phase, views = stage.phase, views_of(stage.phase)
    if any(isinstance(view, BracketView) for view in views):
        if draws := draw_lists(stage):
            yield Paper(_("The draw"), rules=[how_to_part(stage)], draws=draws)
        yield Paper(_("Bracket"), trees=trees(with_lines(stage)))
        return
    rounds = [view for view in views if isinstance(view, RoundView)]
    if not all(match.is_two_sided for match in phase.matches[:1]):
        yield from (_heats(stage, view, after, views) for view, after in zip_longest(rounds, rounds[1:]))
    for view in (each for each in views if isinstance(each, StandingsView) and each.is_up):
        for table in (each for each in view.standings if each.rows):
            if view.is_crossed:
                paper = _pool(stage, view, table, said(table.title if view.standings[1:] else view.title))
            elif phase.scorebook:
                rules = [*map(said, view.rules), *how_ties_are_split(phase)]
                boxes = [*figure_cards(phase.scorebook, view)]
                paper = Paper(said(table.title), going_through(table.through, phase), boxes, rules)
            else:
                card = round_by_round(stage, view, table, rounds)
                rules = [*ranking(phase), *map(said, view.rules)]
                paper = Paper(said(table.title), going_through(table.through, phase), [card], rules)
            cards = [each._replace(shows_clubs=shows_clubs) for each in paper.cards]
            yield paper._replace(cards=cards)


def _pool(stage: Stage, view: StandingsView, table: Standings, title: str) -> Paper:
    phase = stage.phase
    own = {match for row in table.rows for match in phase.matches_of(row.player) if is_real(match)}
    matches = sorted(own, key=lambda match: match.number)
    rounds: dict[str, list[Slip]] = {}
    for match in matches:
        name = _("Round {number}", number=match.round) if len(matches) > _MOST_WITHOUT_ROUNDS else ""
        rounds.setdefault(name, []).append(slip(stage, match))
    distance = distance_in_words(own_distance(phase, matches[0])) if matches else ""
    note = dotted(distance, going_through(table.through, phase))
    rules = ranking(phase) + ([] if phase.setup.is_last else [_("Any other tie goes to the higher row.")])
    return Paper(
        title, note, cross_table(stage, view, table), rules, fixtures=[Fixtures(*each) for each in rounds.items()]
    )


def _heats(stage: Stage, round_: RoundView, after: RoundView | None, views: list[View]) -> Paper:
    shown = next((each for each in views if isinstance(each, HeatsView) and round_.matches[0] in each.heats), None)
    cards = [HeatCard(called(heat), slip(stage, heat), _places(stage, heat)) for heat in round_.matches]
    note = through_from_heats(shown) if shown else ""
    if after and not (note or stage.phase.is_paired) and _seats(after) < _seats(round_):
        note = _("Places in the next round: {count}", count=_seats(after))
    return Paper(said(round_.title), note, heats=cards)


def _seats(round_: RoundView) -> int:
    return sum(len(heat.seats) for heat in round_.matches)


def _places(stage: Stage, heat: Match) -> list[str]:
    return [*map(str, ruled_places(stage.phase, heat))] or [""] * len(heat.seats)
