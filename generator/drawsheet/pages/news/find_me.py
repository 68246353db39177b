"""Everyone has a story for "Find me" and the players' pages. A phone picks out one person's and draws it."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from types import MappingProxyType
from typing import NamedTuple

from drawsheet.director.what_next import Cue
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.formats.contract import Phase
from drawsheet.formats.views import StandingsView, View
from drawsheet.model.people import Person
from drawsheet.model.sides import Player, together
from drawsheet.model.text import UNACCENTED, fold
from drawsheet.pages import words
from drawsheet.pages.cards import round_of
from drawsheet.pages.news import members
from drawsheet.pages.news.duties import Refereeing
from drawsheet.pages.news.routes import Routes, Step, Verdict
from drawsheet.pages.news.seats import renamed_people, seats
from drawsheet.pages.news.whereabouts import Whereabouts
from drawsheet.pages.plans import (
    fixtures,
    is_self_arranged,
    later_phases,
    runs_over_days,
    seat_names,
    with_dated_results,
)
from drawsheet.pages.views.players import a_to_z
from drawsheet.reports.columns import columns
from drawsheet.reports.language import _, capitalised, in_decimals, said
from drawsheet.reports.merits import is_race, move_of, place_in_table, views_of
from drawsheet.reports.words import distance_in_words


class Story(NamedTuple):
    """A story tells of one player in one competition. The two of a pair share theirs."""

    name: str
    competition: str
    look: str
    badge: str
    figure: str
    words: str
    opponent: str
    partners: str
    match: str
    record: str
    standing: str
    call: str
    """These words call the player to a match. They change with the match and the table, and are otherwise empty."""
    next: int | None
    """The next match has this index in `Stories.matches`."""
    ahead: list[int]
    """The steps with these indexes follow if the player keeps winning."""
    plan: str
    """This says when and where they play next, and on which side."""
    aside: str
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


def stories(
    event: Event,
    everyone: list[Whereabouts],
    calendars: Mapping[str, str] = MappingProxyType({}),
    views_of: Callable[[Phase], list[View]] = views_of,
    today: date | None = None,
    refereeing: Mapping[Person, Refereeing] = MappingProxyType({}),
) -> Stories:
    """`everyone` comes soonest first, and so do each person's stories."""
    competitions = dict.fromkeys(each.step.competition for each in everyone)
    planned, numbers = fixtures(competitions), {each.step.player: number for number, each in enumerate(everyone)}
    routes = Routes(numbers, event.floor.word, runs_over_days(planned, today))
    standings: dict[Player, str] = {}
    for competition in competitions:
        for phase in competition.reached:
            views = views_of(phase)
            routes.add(competition, phase, views)
            # A bracket's only table is its consolation's.
            standings |= {} if phase.is_bracket else _standings(views)
    later = later_phases(fixtures(event.competitions) if event.followers else planned, today)
    races = {each for each in competitions if all(map(is_race, each.reached))}
    dated = {player for each in competitions for player in with_dated_results(each)}
    told = [_story(event, each, routes, standings, later, calendars, races, dated) for each in everyone]
    # Where players arrange their matches, the results tell the order better than any plan.
    in_turn = (each for each in planned if not (each.match.outcome and is_self_arranged(each.competition, each.match)))
    people: dict[Person, Biography] = {}
    (held, given_up), renamed = seats(event), renamed_people(event)
    for number, each in enumerate(everyone):
        for person, name in each.people.items():
            people.setdefault(person, Biography(name, [], held[person], person.key in renamed or None)).stories.append(
                number
            )
    for person, duties in refereeing.items():
        referee = event.rota.roster.named(person.key)
        seat = [f"r.{event.rota.roster.entry_number(referee)}"] if referee else []
        own = people.setdefault(person, Biography(duties.entry.name.text, [], seat, person.key in renamed or None))
        own.stories.insert(0 if duties.comes_first else 1, len(told))
        told.append(_story_of_duties(duties, routes))
    _add_members(event, everyone, routes, told, people, renamed)
    # A browser has no casefold() to spell out "ß". Only a search takes "th" for "þ": the results file does not.
    letters = {chr(code): plain for code, plain in UNACCENTED.items()} | {"ß": "ss", "þ": "th"}
    return Stories(
        [people[each] for each in a_to_z(people)],
        told,
        routes.matches,
        [*routes.rounds],
        [*routes.results],
        [*routes.steps],
        routes.plans,
        [index for each in in_turn if (index := routes.index_of(each.match)) is not None],
        given_up,
        str(event.calendar.first_day or ""),
        letters,
    )


def _add_members(
    event: Event,
    everyone: list[Whereabouts],
    routes: Routes,
    told: list[Story],
    people: dict[Person, Biography],
    renamed: set[str],
) -> None:
    """Give each member of a squad the stories of their teams, and then their own."""

    def biography(member: Player) -> Biography:
        (person,) = member.people
        seat = f"s{event.squads.members.entry_number(member)}"
        return people.setdefault(person, Biography(member.name, [], [seat], person.key in renamed or None))

    for number, each in enumerate(everyone):
        for member in event.squads.of(each.step.player):
            biography(member).stories.append(number)
    blank = Story("", "", "", "", "", "", "", "", "", "", "", "", None, [], "", "")
    for competition in dict.fromkeys(each.step.competition for each in everyone):
        for own in members.records(competition, routes, len(told)):
            biography(own.member).stories.append(len(told))
            story = blank._replace(name=own.member.name, competition=words.which(event, competition), figure=own.figure)
            told.append(story._replace(words=own.words, standing=own.standing, record=own.other_table))


def _story(
    event: Event,
    whereabouts: Whereabouts,
    routes: Routes,
    standings: Mapping[Player, str],
    later: Mapping[Competition, str],
    calendars: Mapping[str, str],
    races: set[Competition],
    dated: set[Player],
) -> Story:
    step, entry = whereabouts
    competition, row, match = step.competition, step.row, step.match
    awaits_later = step.cue is not Cue.DONE and not (match and match.phase > len(competition.reached))
    awaits_later = awaits_later and not (step.onward and step.onward.match)
    # Someone who has a choice of opponents has no one next match.
    match = None if step.to_play[1:] else match
    is_next = step.cue not in (Cue.SIT_OUT, Cue.REPORT)
    handicap = row.player.handicap
    record = words.record(row) if row.won + row.drawn + row.lost and competition not in races else ""
    about = call = side = plan = ""
    if match:
        about = words.dotted(match.id, round_of(competition, match), distance_in_words(competition.distance(match)))
    if match and is_next:
        side = names[step.seat] if (names := seat_names(competition, match)) else ""
        parts = (*routes.plan_of(competition, match, step.table), side)
        plan = capitalised(words.dotted(*(each for each in parts if each not in entry.mentions)))
    if match and step.cue is Cue.PLAY:
        call = words.dotted(
            words.where(match) or _("You can play now"), side, words.which(event, competition), match.id
        )
    return Story(
        row.player.name,
        words.which(event, competition),
        entry.look,
        entry.badge,
        entry.figure,
        entry.words,
        entry.opponent.text if entry.opponent else "",
        together(each.name for each in match.partners(row.player)) if match and is_next else "",
        about,
        "" if record in entry.mentions else record,
        standings.get(row.player, ""),
        call,
        routes.index_of(match) if is_next and match else None,
        routes.if_they_win(competition, match) if match else [],
        plan,
        words.dotted(
            row.player.details.get("title"), handicap and _("handicap {number}", number=in_decimals(handicap))
        ),
        later.get(competition, "") if awaits_later else "",
        calendars.get(fold(row.player.name), "") if calendars else "",
        is_dated=row.player in dated or None,
        is_competition_named=competition.name in entry.mentions or None,
        unreported=[index for each in step.unreported if (index := routes.index_of(each)) is not None],
    )


def _story_of_duties(refereeing: Refereeing, routes: Routes) -> Story:
    """A referee's next duty is told like a match, and the later ones like the way ahead."""
    entry, duties, call, _first = refereeing
    steps = (Step(each.role, each.pairing, False, each.plan) for each in duties[1:])
    return Story(
        name=entry.name.text,
        competition="",
        look=f"{entry.look} duty",
        badge=entry.badge,
        figure=entry.figure,
        words=entry.words,
        opponent="",
        partners="",
        match=duties[0].match if duties else "",
        record="",
        standing="",
        call=call,
        next=None,
        ahead=[routes.steps.setdefault(each, len(routes.steps)) for each in steps],
        plan=duties[0].plan if duties else "",
        aside="",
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
