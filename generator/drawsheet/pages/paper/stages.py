"""Every stage is made as the desk would draw it, with stand-ins for the players who are not known yet."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from random import Random
from types import MappingProxyType
from typing import NamedTuple

from drawsheet.director import proposals
from drawsheet.engine.chain import going_on
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.followers import Follower
from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Phase
from drawsheet.formats.occasion import Occasion
from drawsheet.formats.parting import DrawSeat, is_extra
from drawsheet.model.entries import Draw, DrawLine, Entry
from drawsheet.model.match import Match
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player, Side, together
from drawsheet.model.values import Seeding
from drawsheet.pages.paper import rules
from drawsheet.ranking.cut import Cut, Entrant
from drawsheet.reports.language import _, capitalised, said


class StandIn(Player):
    """A stand-in's name says whose name to write in its place, as in "Winner of pool A"."""


class Stage(NamedTuple):
    phase: Phase
    notes: Sequence[str] = ()
    """The notes say how the stage's players are found, or that its draw is not final."""
    has_numbers: bool = True
    """The desk's match numbers are not known until a stage that is paired as it goes has ended."""
    lines: Mapping[Side | None, int] = MappingProxyType({})
    """Each stand-in who may change seats is on this line of the printed draw."""

    @property
    def has_stand_ins(self) -> bool:
        return any(isinstance(each, StandIn) for each in self.phase.seeds)

    def id(self, match: Match) -> str:
        return match.id if self.has_numbers else f"K{match.number - self.phase.setup.first_match + 1}"


def stages(event: Event, competition: Competition, now: datetime) -> list[Stage]:
    made = [*map(Stage, competition.reached)]
    follower = next((each for each in event.followers if each.competition is competition), None)
    if follower and not (follower.is_settled or competition.has_opened):
        made = _awaiting_players(event, follower, now)
    elif competition.needs_draw:
        made[-1] = _as_proposed(event, competition, now)
    while made and len(made) < len(competition.settings.format) and not competition.is_complete:
        if not (following := _following(competition, made, now)):
            break
        made.append(following)
    return made


def seating(phase: Phase) -> list[list[DrawSeat]]:
    return FORMATS[phase.setup.format].seating(phase)


def _as_proposed(event: Event, competition: Competition, now: datetime) -> Stage:
    """The draw is made in a copy, since other threads read the competition's own phase."""
    *before, waiting = competition.reached
    phase = competition.make(before, waiting.setup.entry)
    _draw(phase, [each.entry for each in proposals.draw(event, competition, now)])
    return Stage(phase, [_("This draw is proposed. It may change until the desk has made it.")])


def _following(competition: Competition, made: list[Stage], now: datetime) -> Stage | None:
    before = [each.phase for each in made]
    last = made[-1]
    cut = competition.entry_after(before) or Cut([Entrant(None)] * going_on(last.phase))
    if len(cut.through) < 2:
        return None
    extras = [index for index, each in enumerate(cut.through) if is_extra(each)]
    through = []
    for index, each in enumerate(cut.through):
        if index in extras:
            name, each = _("Extra qualifier {number}", number=extras.index(index) + 1), each._replace(pool="")
        elif each.pool:
            name = capitalised(said(each.label))
        else:
            name = each.player.name if each.player and each.player in competition.waiting_list else _seed(index + 1)
        through.append(each._replace(player=None if each.is_vacant else StandIn(name)))
    notes = [rules.extra_qualifiers(cut.through[extras[0]].band)] if extras else []
    if not any(each.band for each in cut.through):
        notes.append(rules.seeds_of_qualifiers(last.phase))
    has_numbers = last.has_numbers and last.phase.next_number is not None
    return Stage(_with_stand_ins(competition, before, cut._replace(through=through), now), notes, has_numbers)


def _awaiting_players(event: Event, follower: Follower, now: datetime) -> list[Stage]:
    """Make the first stage of a competition with `Players from`, before its source has given the players."""
    competition, wanted = follower.competition, follower.wanted
    # A source stands above its follower in the file, so this cannot go round in a circle.
    sources = stages(event, follower.source, now)
    if not sources or follower.source.closed_at:
        return [*map(Stage, competition.reached)]
    cut = competition.entry_after([])
    if cut and cut.keeps_seats and cut.through[1:]:
        seats = [each._replace(player=None if each.is_vacant else _named_after(each)) for each in cut.through]
        phase = _with_stand_ins(competition, [], cut._replace(through=seats), now)
        return [Stage(phase, rules.seats_of_cup(follower, cut, sources[0].phase))]
    count = follower.expected(sources[0].phase)
    if wanted.in_pairs:
        names = [together((_seed(best), _seed(count + 1 - best))) for best in range(1, count // 2 + 1)]
    else:
        names = [_seed(number) for number in range(1, count + 1)]
    seeding = competition.settings.seeding
    if seeding is Seeding.LISTED:
        names += [each.name for each in competition.roster]
    elif not wanted.in_pairs:
        names = [_seed(number) for number in range(1, count + len(competition.roster) + 1)]
    if len(names) < 2:
        return []
    phase = _with_stand_ins(competition, [], Cut([Entrant(StandIn(name)) for name in names]), now)
    return [Stage(phase, [rules.players_from(follower), rules.follower_seeds(follower, sources[0].phase)])]


def _named_after(entrant: Entrant) -> StandIn:
    return StandIn(capitalised(said(entrant.label)))


def _with_stand_ins(competition: Competition, before: Sequence[Phase], entry: Cut, now: datetime) -> Phase:
    phase = competition.make(before, entry)
    # A bracket is printed as it stands before mates are parted, which the volunteer does once the names are known.
    seats = [seat.entrant.player if seat.entrant else None for part in seating(phase) for seat in part]
    if seats:
        _draw(phase, [Draw(tuple(seats[top : top + 2])) for top in range(0, len(seats), 2)])
    elif phase.needs_draw:
        _draw(phase, [each.entry for each in FORMATS[phase.setup.format].propose(phase, Occasion(Random(0), now))])
    return phase


def _draw(phase: Phase, proposed: Sequence[Entry]) -> None:
    """A draw that would be refused, such as one with too many matches, leaves the phase empty."""
    if proposed:
        with suppress(Refusal):
            phase.draw([each for each in proposed if isinstance(each, DrawLine)])


def _seed(number: int) -> str:
    return capitalised(_("seed {number}", number=number))
