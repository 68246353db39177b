"""The bracket, the places and the history as text."""

from collections.abc import Iterable
from datetime import datetime

from drawsheet.desk.replies import Styled, Text
from drawsheet.engine import prizes
from drawsheet.engine.applying.finding import any_match
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.placings import champion, placings
from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Phase
from drawsheet.formats.views import RoundView, StandingsView
from drawsheet.journal.dates import date_in_words
from drawsheet.journal.grammar.shapes import MATCH_NUMBER
from drawsheet.model.entries import Which
from drawsheet.model.match import Empty, Match
from drawsheet.model.outcome import HeatResult
from drawsheet.model.roster import Ambiguous
from drawsheet.model.sides import Player
from drawsheet.model.text import fold
from drawsheet.model.values import Seeding, when_of
from drawsheet.ranking.standings import Standings
from drawsheet.reports.columns import columns, deciders
from drawsheet.reports.history import Told, history
from drawsheet.reports.language import capitalised, money
from drawsheet.reports.merits import in_running_order, merits, status_in_words
from drawsheet.reports.standings import Figures
from drawsheet.reports.words import distance_in_words, result_in_words
from drawsheet.terminal.console import say, say_table


def show(event: Event, competitions: Iterable[Competition]) -> None:
    say(Styled(event.title, "bold"))
    for competition in competitions:
        if len(event.competitions) > 1:
            say("\n", Styled(f"[{competition.name}]", "bold"))
        for phase in competition.phases:
            if len(competition.settings.format) > 1:
                say("\n", Styled(f"Phase {phase.setup.number}: {phase.setup.format}", "bold"))
            _show_phase(competition, phase)
        playing = competition.playing
        if not playing:
            say("There are fewer than two players so far.")
        elif competition.closed_at:
            say("\nClosed.")
        elif competition.needs_draw or competition.can_pair:
            say(
                f'\nAt the prompt, "next" {"makes the draw" if competition.needs_draw else "pairs those who are free"}.'
            )
        elif winner := champion(placings(competition)):
            say("\n", Styled(f"Champion: {winner.name}", "good"))


def _show_phase(competition: Competition, phase: Phase) -> None:
    views, rows = FORMATS[phase.setup.format].views(phase), list[list[Text]]()
    for view in (each for each in views if isinstance(each, RoundView)):
        rows += [[Styled(f"\n{view.title}", "bold")], *(_row(competition, match) for match in view.matches)]
    say_table(rows, right=(1, 4))
    for standings in (each for each in views if isinstance(each, StandingsView)):
        for table in standings.standings:
            _show_table(standings, table)


def _show_table(view: StandingsView, table: Standings) -> None:
    heads = columns(table, view)
    rows: list[list[Text]] = [
        [Styled(f"\n{table.title}", "bold")],
        ["", "", *(Styled(each.head, "dim") for each in heads)],
    ]
    for index, row in enumerate(table.rows):
        rows += [["  - - - the qualifying line"]] if 0 < table.through == index else []
        rows.append([str(row.place), row.player.name, *(each.cells[index] for each in heads)])
    say_table(rows, right=(0, *range(2, 2 + len(heads))))
    if split := deciders(table.rows):
        say(Styled(f"  Level on points: {split}.", "dim"))


def list_matches(competition: Competition, matches: Iterable[Match]) -> None:
    say_table([_row(competition, match) for match in matches], right=(1, 4))


def _row(competition: Competition, match: Match) -> list[Text]:
    phase, outcome = competition.phase_of(match), match.outcome
    if len(match.seats) != 2 or isinstance(outcome, HeatResult):
        return [f"  {match.id}  {result_in_words(match.sides, outcome) if outcome else match.pairing}"]
    seeded = competition.settings.seeding is not Seeding.RANDOM

    def side(index: int) -> list[Text]:
        seat = match.seats[index]
        if isinstance(seat, Empty):
            return ["", Styled(match.label(index).removeprefix("the "), "dim")]
        name = f"{seat.name} (no. {seat.start_number})" if seat.start_number else seat.name
        style = "bold" if outcome and seat is match.winner else ""
        return [
            Styled(f"({phase.seeds[seat]})" if seeded and isinstance(seat, Player) else "", "dim"),
            Styled(name, style),
        ]

    if outcome:
        sets = " ".join(map(str, outcome.sets)) if len(outcome.sets) > 1 else ""
        won = f"{match.winner.name} won" if match.winner else ""
        notes = [won, sets, *outcome.marks, "upset" if competition.is_upset(match) else ""]
    else:
        state = f"on {match.where}" if match.table else match.state.value
        notes = [state, distance_in_words(phase.distance(match)).lower()] if match.is_playable else []
    middle = str(outcome.total) if outcome and outcome.total else "v"
    return [match.id, *side(0), middle, *side(1), Styled(", ".join(filter(None, notes)), "" if outcome else "good")]


def show_standings(competition: Competition, now: datetime | None = None) -> None:
    merit_of, figures = merits(competition), Figures(competition)
    rows: list[dict[str, object]] = []
    for row in in_running_order(placings(competition, when_of(now) if now else None), merit_of):
        merit, (points, *tiebreaks, rating) = merit_of[row.player], figures.of(row.player, figures.tiebreaks)
        cells: dict[str, object] = {"Place": row.place, "Player": row.player.name}
        # Points have their own column, next to the tie-breaks.
        cells |= {} if merit.heading == "Pts" else {merit.heading: merit.figure, "In": merit.remark}
        cells |= {} if merit.is_race else {"Won": row.won, "Drawn": row.drawn, "Lost": row.lost}
        cells |= {"Byes": merit.byes or "", "Status": status_in_words(row, merit)}
        cells |= {
            "Prize": money(row.prize, prizes.currency_of(competition.settings)) if row.prize else "",
            "Points": points,
        }
        cells |= zip(map(capitalised, figures.tiebreaks), tiebreaks, strict=True)
        rows.append(cells | {"Rating": rating, "Ahead on": merit.ahead_on})
    measures = dict.fromkeys(each.heading for each in merit_of.values())
    order = ["Place", "Player", *measures, "In", "Won", "Drawn", "Lost", "Byes", "Status", "Prize", "Points"]
    order += [*map(capitalised, figures.tiebreaks), "Rating", "Ahead on"]
    heads = [head for head in order if any(row.get(head, "") != "" for row in rows)] or order[:2]
    say_table(
        [[Styled(head, "dim") for head in heads], *([str(row.get(head, "")) for head in heads] for row in rows)],
        right=tuple(index for index, head in enumerate(heads) if head not in ("Player", "In", "Status", "Ahead on")),
    )


def show_history(event: Event, competitions: list[Competition], about: str = "") -> None:
    names = {competition.name for competition in competitions}
    entries = [told for told in history(event) if told.competition in names or len(names) == len(event.competitions)]
    if about:
        entries = _about(entries, competitions, about)
    rows: list[list[Text]] = []
    day = None
    for told in entries:
        if told.day and told.day != day:
            day = told.day
            rows.append([Styled(date_in_words(day), "bold")])
        when = "" if told.time is None else f"{told.time:%H:%M}"
        where = told.competition if len(event.competitions) > 1 else ""
        rows.append([Styled(when, "dim"), where, told.words + (f"  # {told.remark}" if told.remark else "")])
    say_table(rows or [["Nothing has been entered yet."]])


def _about(entries: list[Told], competitions: list[Competition], about: str) -> list[Told]:
    # Someone who was replaced or struck out is in the history, though no longer in the list.
    by_person = [
        told for told in entries if any(fold(about) in (fold(each.name), *each.people) for each in told.players)
    ]
    if by_person:
        return by_person
    players = [player for each in competitions for player in each.roster.find(about).players]
    if (numbered := MATCH_NUMBER.fullmatch(about)) and not players:
        if not any(each.match(int(numbered[1])) for each in competitions):
            any_match(competitions[0], Which(int(numbered[1])))
        return [told for told in entries if told.match == int(numbered[1])]
    players = players or [player for each in competitions for player in each.roster.beginning_with(about)]
    if not players:
        raise competitions[0].roster.unknown(about)
    if len({player.name for player in players}) > 1:
        raise Ambiguous(about, tuple(players))
    return [told for told in entries if any(player in told.players for player in players)]
