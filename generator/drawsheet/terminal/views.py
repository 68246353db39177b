"""This prints the draw, the places and the history."""

from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction

from drawsheet.desk.replies import Styled, Text, TextTable
from drawsheet.director.agenda import what_next_does
from drawsheet.engine import prizes, stats
from drawsheet.engine.applying.finding import any_match
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.placings import Placing, champion, placings
from drawsheet.formats.contract import Phase
from drawsheet.formats.options import POINTS
from drawsheet.formats.terms import Status
from drawsheet.formats.views import RoundView, StandingsView
from drawsheet.journal.dates import date_in_words
from drawsheet.journal.grammar.shapes import MATCH_NUMBER
from drawsheet.journal.settings.schemes import scheme_in_words
from drawsheet.model.entries import Which
from drawsheet.model.match import Empty, Match, Role
from drawsheet.model.roster import Ambiguous
from drawsheet.model.sides import Player, Side
from drawsheet.model.values import Seeding, when_of
from drawsheet.ranking.standings import Standings
from drawsheet.reports.columns import SHARES, columns, deciders, percentage
from drawsheet.reports.history import Told, history
from drawsheet.reports.language import capitalised, money
from drawsheet.reports.merits import Merit, in_running_order, merits, move_of, status_in_words, views_of
from drawsheet.reports.standings import Figures
from drawsheet.reports.words import beside_name, distance_in_words, leaders_in_words, plan_in_short, result_in_words
from drawsheet.terminal import team_views
from drawsheet.terminal.console import say, say_table

_IN_WORDS = ("Player", "In", "Status", "Ahead on", "Move", "Leads")


def show(event: Event, competitions: Iterable[Competition]) -> None:
    say(Styled(event.title, "bold"))
    for competition in competitions:
        if len(event.competitions) > 1:
            say("\n", Styled(f"[{competition.name}]", "bold"))
        for phase in competition.phases:
            if len(competition.settings.format) > 1:
                say("\n", Styled(f"Phase {phase.setup.number}: {phase.setup.format}", "bold"))
            _show_phase(competition, phase, event.floor.word)
        team_views.show_averages(competition)
        _show_leaderboards(event, competition)
        playing = competition.playing
        if not playing and (wanted := competition.settings.players_from):
            say(f"Its {competition.entrant}s are still to come from {wanted.competition}.")
        elif not playing:
            say(f"There are fewer than two {competition.entrant}s so far.")
        elif competition.closed_at:
            say("\nClosed.")
        elif words := what_next_does(competition, "At the prompt, type"):
            say("\n", words)
        elif winner := champion(placings(competition)):
            say("\n", Styled(f"Champion: {winner.name}", "good"))


def _show_phase(competition: Competition, phase: Phase, table_word: str) -> None:
    views, rows = views_of(phase), list[list[Text]]()
    for view in (each for each in views if isinstance(each, RoundView)):
        rows += [[Styled(f"\n{view.title}", "bold")], *(_row(competition, match, table_word) for match in view.matches)]
        if view.resting:
            rows.append([f"  {resting_in_words(view)}"])
    if rows and (sides := phase.side_names):
        say(Styled(f"\n{sides[0]} is named first, and {sides[1]} second.", "dim"))
    say_table(rows, right=(1, 4))
    leaders = leaders_in_words(competition, placings(competition)) if phase is competition.playing else {}
    for standings in (each for each in views if isinstance(each, StandingsView)):
        for table in standings.standings:
            _show_table(standings, table, leaders)
    if points := phase.settings.values.get(POINTS.title):
        say(Styled(f"  Points: {scheme_in_words(points)}.", "dim"))


def _show_table(view: StandingsView, table: Standings, leaders: dict[Player, str]) -> None:
    heads = columns(table, view)
    rows: list[list[Text]] = [
        [Styled(f"\n{table.title}", "bold")],
        ["", "", *(Styled(each.head, "dim") for each in heads), ""],
    ]
    for index, row in enumerate(table.rows):
        rows += [["  - - - the qualifying line"]] if 0 < table.through == index else []
        notes = ", ".join(filter(None, [move_in_words(view, row.player), leaders.get(row.player)]))
        rows.append([str(row.place), _named(row.player), *(each.cells[index] for each in heads), notes])
    say_table(rows, right=(0, *range(2, 2 + len(heads))))
    if level := level_in_words(view, table):
        say(Styled(f"  {level}", "dim"))


def resting_in_words(view: RoundView) -> str:
    word = "Bye" if view.has_byes else "Sit out" if view.resting[1:] else "Sits out"
    return f"{word}: {', '.join(player.name for player in view.resting)}"


def level_in_words(view: StandingsView, table: Standings) -> str:
    """Say what separates those who are level, or nothing if nobody is."""
    split = deciders(table.rows)
    return f"Level on {view.ranked_by or 'points'}: {split}." if split else ""


def move_in_words(view: StandingsView, player: Player) -> str:
    marks = view.marks
    if view.has_rungs:
        return marks.reasons.get(player, "")
    return move_of(marks, player)


def _named(side: Side) -> str:
    title, note = beside_name(side)
    return " ".join(filter(None, [title, side.name, note]))


def _show_leaderboards(event: Event, competition: Competition) -> None:
    for statistic, rows in stats.leaderboards(event, competition):
        if rows:
            say("\n", Styled(f"{statistic.name} ({statistic.summary})", "bold"))
            say_table([[str(row.rank), row.name, stats.as_text(row.value)] for row in rows], right=(0, 2))


def match_table(competition: Competition, matches: Iterable[Match]) -> TextTable:
    return TextTable([_row(competition, match) for match in matches], right=(1, 4))


def when_planned(competition: Competition, match: Match, table_word: str = "") -> str:
    """Say when a match is planned, like "10:00, pitch 2". Give nothing once it has begun."""
    if not (match.is_to_come and not match.started and (planned := competition.planned(match))):
        return ""
    where = f", {table_word} {planned.table}" if table_word and planned.table and not match.table else ""
    return plan_in_short(competition, planned) + where


def seat_in_short(match: Match, side: int) -> str:
    """Name a seat where it stands by itself, and so needs no "the": "winner of M2"."""
    if match.seats[side] is Empty.NOT_KNOWN and match.sources and (source := match.sources[side]):
        return f"{'winner' if source.role is Role.WINNER else 'loser'} of {source.match.id}"
    return match.label(side)


def _row(competition: Competition, match: Match, table_word: str = "") -> list[Text]:
    phase, outcome = competition.phase_of(match), match.outcome
    if not match.is_two_sided:
        return [f"  {match.id}  {result_in_words(match.sides, outcome) if outcome else match.pairing}"]
    seeded = competition.settings.seeding is not Seeding.RANDOM and not phase.is_open_ended

    def side(index: int) -> list[Text]:
        seat = match.seats[index]
        if isinstance(seat, Empty):
            return ["", Styled(seat_in_short(match, index), "dim")]
        name = f"{_named(seat)} (no. {seat.start_number})" if seat.start_number else _named(seat)
        style = "bold" if outcome and seat is match.winner else ""
        seed = f"({phase.seeds[seat]})" if seeded and isinstance(seat, Player) else ""
        return [Styled(seed, "dim"), Styled(name, style)]

    if outcome:
        sets = " ".join(map(str, outcome.sets)) if len(outcome.sets) > 1 else ""
        won = f"{match.winner.name} won" if match.winner else ""
        notes = [won, sets, *outcome.marks, "upset" if competition.is_upset(match) else ""]
    else:
        state = f"on {match.where}" if match.table else match.state.value
        notes = [state, distance_in_words(phase.distance(match)).lower()] if match.is_playable else []
        if when := when_planned(competition, match, table_word):
            notes = [when, *([] if (planned := competition.planned(match)) and planned.is_postponed else notes)]
    middle = str(outcome.total) if outcome and outcome.total else "v"
    return [match.id, *side(0), middle, *side(1), Styled(", ".join(filter(None, notes)), "" if outcome else "good")]


def show_standings(competition: Competition, now: datetime) -> None:
    say_table(*standings_table(competition, now))
    team_views.show_averages(competition)


def standings_table(competition: Competition, now: datetime, in_brief: bool = False) -> TextTable:
    """List everyone's place. `in_brief` leaves out the figures that a phase's own table gives."""
    merit_of, figures = merits(competition), Figures(competition)
    rows: list[dict[str, object]] = []
    placed = placings(competition, when_of(now))
    leaders = leaders_in_words(competition, placed, mark="")
    moves = {
        row.player: move_in_words(view, row.player)
        for view in (views_of(competition.playing) if competition.playing else ())
        if isinstance(view, StandingsView) and view.marks.is_promotion
        for table in view.standings
        for row in table.rows
    }
    rules = [name.upper() if name in SHARES else capitalised(name) for name in figures.tiebreaks]
    for row in in_running_order(placed, merit_of):
        merit, (points, *tiebreaks, rating) = merit_of[row.player], figures.of(row.player, figures.tiebreaks)
        cells: dict[str, object] = {"Place": row.place, "Player": _named(row.player)}
        # Points have their own column, next to the tie-breaks.
        cells |= {} if merit.is_points else {merit.heading: merit.figure, "In": merit.remark}
        cells |= {} if merit.is_race else {"Won": row.won, "Drawn": row.drawn, "Lost": row.lost}
        cells |= {"Byes": merit.byes or "", "Status": _status(competition, row, merit)}
        cells |= {
            "Prize": money(row.prize, prizes.currency_of(competition.settings)) if row.prize else "",
            "Points": "" if merit.is_race and merit.heading and not merit.is_points else points,
        }
        for name, rule, value in zip(figures.tiebreaks, rules, tiebreaks, strict=True):
            cells[rule] = percentage(Fraction(value)) if name in SHARES and value != "" else value
        cells |= {"Move": moves.get(row.player, ""), "Leads": leaders.get(row.player, "")}
        rows.append(cells | {"Rating": rating, "Ahead on": merit.ahead_on})
    measures = dict.fromkeys(each.heading for each in merit_of.values())
    order = ["Place", "Player", *measures, "In", "Won", "Drawn", "Lost", "Byes", "Status", "Prize", "Points"]
    order += [*([] if in_brief else [*rules, "Rating"]), "Ahead on", "Move", "Leads"]
    heads = [head for head in order if any(row.get(head, "") != "" for row in rows)] or order[:2]
    shown = [Styled(competition.entrant.capitalize() if head == "Player" else head, "dim") for head in heads]
    return TextTable(
        [shown, *([str(row.get(head, "")) for head in heads] for row in rows)],
        right=tuple(index for index, head in enumerate(heads) if head not in _IN_WORDS),
    )


def _status(competition: Competition, row: Placing, merit: Merit) -> str:
    """Nobody is waiting for anything after `close`, and those who were in the only race were not put out."""
    is_cut_short = competition.closed_at and row.status in (Status.READY, Status.WAITING, Status.BYE, Status.PLAYING)
    has_raced_all = merit.is_race and row.status is Status.ELIMINATED and len(competition.matches) == 1
    return "finished" if is_cut_short or has_raced_all else status_in_words(row, merit)


def show_history(event: Event, competitions: list[Competition], about: str = "") -> None:
    say_table(*history_table(event, competitions, about))


def history_table(event: Event, competitions: list[Competition], about: str) -> TextTable:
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
    return TextTable(rows or [["Nothing has been entered yet."]])


def _about(entries: list[Told], competitions: list[Competition], about: str) -> list[Told]:
    # Someone who was replaced or struck out is in the history, though no longer in the list.
    by_person = [told for told in entries if any(each.includes(about) for each in told.players)]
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
