"""Everyone has a story for "Find me" and the players' pages. A phone picks out one person's and draws it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from drawsheet.director.what_next import Cue, Next
from drawsheet.engine.competition import Competition
from drawsheet.formats.views import StandingsView, View
from drawsheet.model.match import Match
from drawsheet.model.people import Person
from drawsheet.model.sides import Player, together
from drawsheet.model.text import UNACCENTED, fold
from drawsheet.pages import words
from drawsheet.pages.cards import own_distance, round_of
from drawsheet.pages.news import members
from drawsheet.pages.news.duties import Refereeing
from drawsheet.pages.news.routes import Routes, Step, Verdict
from drawsheet.pages.news.whereabouts import Whereabouts
from drawsheet.pages.plans import (
    fixtures,
    is_self_arranged,
    runs_over_days,
    seat_names,
    with_dated_results,
)
from drawsheet.pages.views.players import a_to_z
from drawsheet.pages.wall import Walls
from drawsheet.reports.columns import columns
from drawsheet.reports.language import _, capitalised, in_decimals, said
from drawsheet.reports.merits import is_race, move_of, place_in_table
from drawsheet.reports.words import distance_in_words

# A browser has no casefold() to spell out "ß". Only a search takes "th" for "þ": the results file does not.
_LETTERS = {chr(code): plain for code, plain in UNACCENTED.items()} | {"ß": "ss", "þ": "th"}


class Story(NamedTuple):
    """A story tells of one player in one competition. The two of a pair share theirs."""

    name: str
    competition: str = ""
    look: str = ""
    badge: str = ""
    figure: str = ""
    words: str = ""
    opponent: str = ""
    partners: str = ""
    match: str = ""
    record: str = ""
    standing: str = ""
    call: str = ""
    """These words call the player to a match. They change with the match and the table, and are otherwise empty."""
    next: int | None = None
    """The next match has this index in `Stories.matches`."""
    ahead: Sequence[int] = ()
    """The steps with these indexes follow if the player keeps winning."""
    plan: str = ""
    """This says when and where they play next, and on which side."""
    aside: str = ""
    """Their title and handicap are shown above the story."""
    later: str = ""
    """This says when the next phase is planned to start."""
    calendar: str = ""
    """Their calendar has this file name."""
    is_dated: bool | None = None
    """The results have dates instead of rounds, and so are read downwards."""
    is_competition_named: bool | None = None
    """Its words name the competition, so that it needs no heading."""
    unreported: Sequence[int] = ()
    """The matches with these indexes must be over, and have no result."""


class Biography(NamedTuple):
    name: str
    stories: list[int]
    """A person's stories are listed by index, the most urgent first."""
    seats: list[str]
    is_renamed: bool | None
    """An `edit` gave them this name. Otherwise it is None, which is not sent."""


class Stories(NamedTuple):
    people: list[Biography]
    stories: list[Story]
    matches: list[list[object]]
    rounds: list[str]
    results: list[Verdict]
    steps: list[Step]
    plans: dict[int, tuple[str, ...]]
    order: list[int]
    """The planned matches are listed by time, since a postponement takes them out of number order."""
    given_up: dict[str, str]
    """Each seat of someone who was replaced gives the name of its competition."""
    day: str
    """The event's first day is sent so that a phone does not take last week's seats for today's."""
    letters: dict[str, str]
    """A search reads these spellings in place of the letters that have no accent to take off."""


def stories(walls: Walls, shown: Sequence[Competition], calendars: Mapping[str, str]) -> Stories:
    """Tell of everyone in these competitions. `calendars` gives the file of each team's folded name."""
    everyone = walls.everyone(shown)
    teller = _Teller(walls, everyone, calendars)
    teller.add_players(everyone)
    teller.add_referees()
    teller.add_members(everyone)
    routes, people = teller.routes, teller.people
    # Where players arrange their matches, the results tell the order better than any plan.
    in_turn = (match for own, match, _plan in teller.planned if not (match.outcome and is_self_arranged(own, match)))
    return Stories(
        [people[each] for each in a_to_z(people)],
        teller.told,
        routes.matches,
        [*routes.rounds],
        [*routes.results],
        [*routes.steps],
        routes.plans,
        routes.indexes_of(in_turn),
        walls.seats.given_up,
        str(walls.event.calendar.first_day or ""),
        _LETTERS,
    )


class _Teller:
    """A teller numbers the stories. The players' come first, soonest first, since the routes refer to them so."""

    def __init__(self, walls: Walls, everyone: list[Whereabouts], calendars: Mapping[str, str]) -> None:
        self._walls, self._event, self._calendars = walls, walls.event, calendars
        self._competitions = dict.fromkeys(each.step.competition for each in everyone)
        self.told: list[Story] = []
        self.people: dict[Person, Biography] = {}
        self.planned = fixtures(self._competitions)
        numbers = {each.step.player: number for number, each in enumerate(everyone)}
        self.routes = Routes(numbers, self._event.floor.word, runs_over_days(self.planned, walls.today))
        self._standings: dict[Player, str] = {}
        for competition in self._competitions:
            for phase in competition.reached:
                views = walls.views_of(phase)
                self.routes.add(competition, phase, views)
                # A bracket's only table is its consolation's.
                self._standings |= {} if phase.is_bracket else _standings(views)
        self._races = {each for each in self._competitions if all(map(is_race, each.reached))}
        self._dated = {player for each in self._competitions for player in with_dated_results(each)}

    def add_players(self, everyone: list[Whereabouts]) -> None:
        for each in everyone:
            for person, name in each.people.items():
                self._stories_of(person, name, self._walls.seats.held[person]).append(len(self.told))
            self.told.append(self._story(each))

    def add_referees(self) -> None:
        roster = self._event.rota.roster
        for person, duties in self._walls.refereeing.items():
            referee = roster.named(person.key)
            seats = [f"r.{roster.entry_number(referee)}"] if referee else []
            own = self._stories_of(person, duties.entry.name.text, seats)
            own.insert(0 if duties.comes_first else 1, len(self.told))
            self.told.append(_story_of_duties(duties, self.routes))

    def add_members(self, everyone: list[Whereabouts]) -> None:
        """Give each member of a squad the stories of their teams, and then their own."""
        for number, each in enumerate(everyone):
            for member in self._event.squads.of(each.step.player):
                self._stories_of_member(member).append(number)
        for competition in self._competitions:
            which = words.which(self._event, competition)
            for member, figure, won, standing, other in members.records(competition, self.routes, len(self.told)):
                self._stories_of_member(member).append(len(self.told))
                self.told.append(Story(member.name, which, figure=figure, words=won, record=other, standing=standing))

    def _stories_of(self, person: Person, name: str, seats: list[str]) -> list[int]:
        if person not in self.people:
            self.people[person] = Biography(name, [], seats, person.key in self._walls.seats.renamed or None)
        return self.people[person].stories

    def _stories_of_member(self, member: Player) -> list[int]:
        (person,) = member.people
        return self._stories_of(person, member.name, [f"s{self._event.squads.members.entry_number(member)}"])

    def _story(self, whereabouts: Whereabouts) -> Story:
        (step, entry), routes = whereabouts, self.routes
        competition, row, player = step.competition, step.row, step.player
        which, handicap = words.which(self._event, competition), player.handicap
        record = words.record(row) if row.won + row.drawn + row.lost and competition not in self._races else ""
        # Someone who has a choice of opponents has no one next match.
        match = None if step.to_play[1:] else step.match
        coming = None if step.cue in (Cue.SIT_OUT, Cue.REPORT) else match
        call = plan = ""
        if coming:
            side = names[step.seat] if (names := seat_names(competition, coming)) else ""
            parts = (*routes.plan_of(competition, coming, step.table), side)
            plan = capitalised(words.dotted(*(each for each in parts if each not in entry.mentions)))
            if step.cue is Cue.PLAY:
                call = words.dotted(words.where(coming) or _("You can play now"), side, which, coming.id)
        return Story(
            name=player.name,
            competition=which,
            look=entry.look,
            badge=entry.badge,
            figure=entry.figure,
            words=entry.words,
            opponent=entry.opponent.text if entry.opponent else "",
            partners=together(each.name for each in coming.partners(player)) if coming else "",
            match=_about(competition, match) if match else "",
            record="" if record in entry.mentions else record,
            standing=self._standings.get(player, ""),
            call=call,
            next=routes.index_of(coming) if coming else None,
            ahead=routes.if_they_win(competition, match) if match else (),
            plan=plan,
            aside=words.dotted(
                player.details.get("title"), handicap and _("handicap {number}", number=in_decimals(handicap))
            ),
            later=self._walls.later.get(competition, "") if self._walls.later and _awaits_next_phase(step) else "",
            calendar=self._calendars.get(fold(player.name), "") if self._calendars else "",
            is_dated=player in self._dated or None,
            is_competition_named=competition.name in entry.mentions or None,
            unreported=routes.indexes_of(step.unreported) if step.unreported else (),
        )


def _about(competition: Competition, match: Match) -> str:
    distance = own_distance(competition.phase_of(match), match)
    return words.dotted(match.id, round_of(competition, match), distance_in_words(distance))


def _awaits_next_phase(step: Next) -> bool:
    """Say whether a player may go on to a phase in which they do not know their match yet."""
    is_ahead = step.match and step.match.phase > len(step.competition.reached)
    return not (step.cue is Cue.DONE or is_ahead or (step.onward and step.onward.match))


def _story_of_duties(refereeing: Refereeing, routes: Routes) -> Story:
    """A referee's next duty is told like a match, and the later ones like the way ahead."""
    entry, duties, call, _first = refereeing
    steps = (Step(each.role, each.pairing, False, each.plan) for each in duties[1:])
    return Story(
        name=entry.name.text,
        look=f"{entry.look} duty",
        badge=entry.badge,
        figure=entry.figure,
        words=entry.words,
        match=duties[0].match if duties else "",
        call=call,
        ahead=[routes.steps.setdefault(each, len(routes.steps)) for each in steps],
        plan=duties[0].plan if duties else "",
    )


def _standings(views: list[View]) -> dict[Player, str]:
    """Give each player a line like "Pool A: 2nd of 5 · Pts 6", once their table has a result in it."""
    made = {}
    for view in views:
        # Between the heats of a race, its one table has only the places that people are sure of.
        if not isinstance(view, StandingsView) or (not view.is_up and (view.is_running_order or view.measure)):
            continue
        for table in view.standings:
            if not any(row.figures.get("played") or row.place > 1 for row in table.rows):
                continue
            keys, title = [column for column in columns(table, view) if column.is_key], said(table.title)
            for index, row in enumerate(table.rows):
                made[row.player] = words.dotted(
                    place_in_table(title, row.place, len(table.rows)),
                    *(f"{key.head} {key.cells[index]}" for key in keys if key.cells[index]),
                    said(move_of(view.marks, row.player)),
                )
    return made
