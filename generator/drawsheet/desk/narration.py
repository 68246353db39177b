"""These sentences say what a step would lead to, and what follows once it is saved."""

from collections.abc import Collection
from functools import lru_cache

from drawsheet.desk import figure_news
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Hint, MatchList, Styled, WholeDraw, Written
from drawsheet.desk.starting import handicaps
from drawsheet.director.agenda import agenda, what_next_does, why_idle
from drawsheet.director.onward import cups_of
from drawsheet.director.timetable import lacks_timetable
from drawsheet.director.track import on_the_track
from drawsheet.engine import foresight
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event, Happening
from drawsheet.engine.placings import Placing, champion, placings
from drawsheet.formats import FORMATS
from drawsheet.formats.terms import Status
from drawsheet.journal.writing import write_entry
from drawsheet.model import entries
from drawsheet.model.match import Match
from drawsheet.model.outcome import Outcome
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player, players_of
from drawsheet.model.text import counted, in_words
from drawsheet.reports import history, language
from drawsheet.reports.words import distance_in_words, one_of_round

_MOST_TOLD, _MOST_LISTED, _MOST_THROUGH = 8, 12, 17
TIMETABLE_HINT = 'Type "timetable" to give every match a time.'
_REMARKS = entries.Note | entries.AboutRecord | entries.RubberEntry
_CHANGES_NO_PLACE = (
    _REMARKS | entries.Keep | entries.KeepRound | entries.Pair | entries.AboutTable | entries.AboutPlan | entries.Reopen
)


def label(event: Event, competition: Competition) -> str:
    """Give the "[Plate] " that goes before a sentence where there is more than one competition."""
    return f"[{competition.name}] " if len(event.competitions) > 1 else ""


def shortlist(items: list[str]) -> list[str]:
    return [*items[:_MOST_LISTED], f"and {len(items) - _MOST_LISTED} more"] if items[_MOST_LISTED:] else items


def tell(desk: Desk, written: Written) -> None:
    happenings, word, prefix = written.happenings, written.event.floor.word, label(written.event, written.after)
    for happening in happenings:
        if not happening.is_draw_line:
            desk.say_saved(f"{prefix}{history.in_plain_words(happening, word)}.")
    if happenings and happenings[-1].is_draw_line:
        desk.say_saved(f"{prefix}The draw is made.")
    elif happenings:
        if isinstance(entry := happenings[-1].entry, entries.Figures):
            figure_news.tell(desk, written, entry)
        _tell_what_follows(desk, written, happenings[-1])
    if moved := _renumbered(written):
        desk.say(f"{moved}.")
    if len(written.after.opened) > len(written.before.opened) and (words := place_given_up(written.before)):
        remedy = ' To have it after all, type "undo" first.'
        desk.complain(Styled("That gave up a repechage: ", "warning"), words, remedy)
    if happenings and not (desk.shows_the_queue or isinstance(happenings[-1].entry, _REMARKS)):
        _tell_next_call(desk, written.event)
        if isinstance(happenings[-1].entry, entries.Result) and (heat := happenings[-1].about) and heat.lanes:
            _tell_the_track(desk, written.event)
    tell_warnings(desk, written)


def place_given_up(competition: Competition) -> str:
    """Say which repechage would be given up by opening the next phase, if any."""
    lines = [f'"{write_entry(entries.Repechage(each), competition.roster)}"' for each in competition.next_best()]
    return f"a qualifier has withdrawn, and without {in_words(lines, 'or')} the place stays empty." if lines else ""


def _tell_next_call(desk: Desk, event: Event) -> None:
    """Say what `go` would do, if that is more than the prompt has said already."""
    if not (event.floor.count or any(each.next_best() for each in event.competitions)):
        return
    if items := [item for item in agenda(event, desk.clock(), is_quick=True) if item.lines]:
        more = f' ({len(items) - 1} more under "queue")' if items[1:] else ""
        desk.say(Styled("go", "bold"), f": {label(event, items[0].competition)}{items[0].words}{more}")
    elif not event.floor.running and (
        due := [each for each in event.competitions if each.can_pair and not each.closed_at]
    ):
        desk.say(label(event, due[0]), why_idle(event, due[0], desk.clock()))


def tell_warnings(desk: Desk, written: Written) -> None:
    for warning in written.warnings:
        desk.complain(Styled("Warning: ", "warning"), warning.message)


def tell_draw(desk: Desk, event: Event, competition: Competition) -> None:
    if (phase := competition.playing) and len(phase.seeds) > 1:
        desk.say(f"{counted(len(phase.seeds), competition.entrant)} {FORMATS[phase.setup.format].shape(phase)}.")
    desk.tell(WholeDraw(event, competition))
    if lacks_timetable(competition):
        desk.tell(Hint(TIMETABLE_HINT))


def rounds_in_words(first: int, last: int) -> str:
    return f"round {last}" if first == last else f"rounds {first} to {last}"


def tell_seating(desk: Desk, written: Written) -> None:
    """Say which rounds of a series were seated, and list the matches of the first."""
    count = sum(each.line.number >= written.first_line for each in written.event.history if each.is_draw_line)
    phase = written.after.playing
    heats = [each for each in (phase.matches if phase else ()) if each.players][-count:] if count else []
    if heats:
        which = rounds_in_words(heats[0].round, heats[-1].round)
        desk.say_saved(f"{label(written.event, written.after)}Seated {which}: {counted(count, heats[0].noun)}.")
        desk.tell(MatchList(written.after, [each for each in heats if each.round == heats[0].round]))
    tell_warnings(desk, written)


def _tell_the_track(desk: Desk, event: Event) -> None:
    for word, (competition, heat) in zip(("Now", "On deck"), on_the_track(event), strict=False):
        desk.say(Styled(f"{word}: ", "bold"), f"{label(event, competition)}{heat.id}  {heat.pairing}")


def _tell_what_follows(desk: Desk, written: Written, happening: Happening) -> None:
    competition, entry = written.after, happening.entry
    winners = [outcome.winner if outcome else "unplayed" for outcome in (happening.outcome, happening.earlier)]
    if isinstance(entry, entries.Pair):
        _tell_who_sits_out(desk, competition)
    if isinstance(entry, entries.Close) and not (competition.is_complete or cups_of(written.event, competition)):
        if words := first_in_words(placings(competition), competition):
            desk.say(Styled(f"{words}.", "good"))
        return
    ends_it = isinstance(entry, entries.Close) and competition.is_complete and not written.before.is_complete
    if isinstance(entry, _CHANGES_NO_PLACE | entries.Close) and not ends_it:
        return
    if isinstance(entry, entries.Correct | entries.Cancel):
        for changed, coming, leaving in foresight.seat_changes(written.before, competition):
            desk.say(f"{coming} takes {leaving}'s seat in {changed.id}.")
    if competition.is_complete and cups_of(written.event, competition):
        _tell_of_the_cups(desk, written)
        return
    if competition.is_complete:
        _tell_the_end(desk, competition)
        return
    match = competition.match(happening.match) if happening.match else None
    # In a seated series nobody goes out, and the others at the table have heats of their own.
    is_series = bool(match and match.is_heat and competition.phase_of(match).last_round)
    if match and match.outcome and winners[0] != winners[1] and not (is_series or competition.is_held(match)):
        _tell_of_its_players(desk, competition, match, match.outcome)
    _tell_of_those_moved(desk, competition, entry)
    _tell_what_is_due(desk, written)


@lru_cache(maxsize=1)
def _placings(competition: Competition) -> list[Placing]:
    """A save is given the very competition that its preview replayed, so the places need not be worked out again."""
    return placings(competition)


def _placings_of(competition: Competition, players: Collection[Player]) -> list[Placing]:
    return [row for row in _placings(competition) if row.player in players]


def _tell_of_those_moved(desk: Desk, competition: Competition, entry: entries.Entry) -> None:
    if isinstance(entry, entries.Add | entries.Swap | entries.Repechage):
        for words in filter(None, (_whom_they_meet(competition, each) for each in entries.named_in(entry))):
            desk.say(words)
    if isinstance(entry, entries.Add) and competition.plans and lacks_timetable(competition):
        desk.tell(Hint(TIMETABLE_HINT))
    if isinstance(entry, entries.Add) and not entry.player.handicap and handicaps.count_in(competition):
        name = entry.player.name
        desk.say(f'{name} has no handicap. To give one, type it like "{name} handicap 18".')
    if isinstance(entry, entries.Adjust):
        for row in _placings_of(competition, [entry.player]):
            desk.say(f"{row.player.name} is {language.ordinal(row.place)}.")


def _tell_of_its_players(desk: Desk, competition: Competition, match: Match, outcome: Outcome) -> None:
    if not (competition.playing and competition.playing.is_open_ended):
        winners = players_of(filter(None, [match.winner]))
        for player in sorted(match.players, key=lambda each: outcome.place(match.seat_of(each)))[:_MOST_TOLD]:
            has_won = player in winners
            if words := _whom_they_meet(competition, player) or _where_they_stand(competition, player, has_won):
                desk.say(words)
    elif not competition.playing.by_rounds:
        rows = _placings_of(competition, match.players)
        desk.say(in_words(f"{row.player.name} is {language.ordinal(row.place)}" for row in rows), ".")


def _tell_who_sits_out(desk: Desk, competition: Competition) -> None:
    if (phase := competition.playing) and (resting := phase.resting(phase.round)):
        names = in_words((each.name for each in resting), most=_MOST_LISTED)
        desk.say(f"Sitting out round {phase.round}: {names}.")


def _tell_of_the_cups(desk: Desk, written: Written) -> None:
    """The end of the pools is not the end of the day."""
    for cup in cups_of(written.event, written.after):
        name, ranked = cup.competition.name, cup.ranked.players
        if not cup.competition.has_opened and cup.is_settled:
            desk.say(f"Through to {name}: {in_words((each.name for each in cup.taken), most=_MOST_THROUGH)}.")
        elif cup.competition.has_opened and isinstance(written.happenings[-1].entry, entries.Correct):
            taken = cup.has_taken()
            if missing := [each.name for each in ranked if each not in taken]:
                desk.say(f"{name} has begun and keeps its draw, though the tables now send {in_words(missing)} there.")


def first_in_words(rows: list[Placing], competition: Competition) -> str:
    """Say who is first where there is no champion, as after an early close. The prizes go by these places."""
    first = [row.player.name for row in rows if row.place == 1]
    if not (competition.is_complete or competition.has_results):
        return ""
    if first[1:]:
        return f"{in_words(first, most=_MOST_LISTED)} share first place"
    return f"{first[0]} finishes first" if first and not competition.is_complete else ""


def _tell_the_end(desk: Desk, competition: Competition) -> None:
    rows = _placings(competition)
    winner = champion(rows)
    if given_up := place_given_up(competition):
        desk.say(f"Nothing is left to play: {given_up}", f" {winner.name} then wins." if winner else "")
    elif winner:
        second = in_words(row.player.name for row in rows if row.place == 2)
        desk.say(Styled(f"{winner.name} is the champion!", "good"), f" Second: {second}." if second else "")
    else:
        first = first_in_words(rows, competition)
        desk.say(f"It is over: {first}." if first else "It is over, with no champion.")


def _tell_what_is_due(desk: Desk, written: Written) -> None:
    before, phase = written.before.playing, written.after.playing
    if before and phase and phase.setup.number > before.setup.number:
        through = in_words((player.name for player in phase.seeds), most=_MOST_THROUGH)
        desk.say(f"Through to the {phase.setup.format}: {through}.")
        if not written.after.needs_draw and phase.matches:
            desk.tell(MatchList(written.after, [match for match in phase.matches if match.is_playable][:_MOST_TOLD]))
    if due := written.after.held_until(desk.clock()):
        desk.say(f"The next pairings are due at {due:%H:%M}.")
    elif written.after.is_due_to_close and not written.event.floor.count:
        word = phase.scorebook.word if phase and phase.scorebook else "round"
        desk.say(f'That was the last {word}. Type "close" to end it.')
    elif phase and not written.event.floor.count and (words := what_next_does(written.after)):
        desk.say(words)


def _whom_they_meet(competition: Competition, player: Player) -> str:
    if not (match := competition.next_match(player)):
        return ""
    round_ = one_of_round(competition.round_name(match))
    # A pool's own name keeps its capitals.
    names_its_pool = isinstance(round_, Phrase) and match.branch in round_.values.values()
    round_ = round_ if names_its_pool else round_.lower()
    return f"{player.name} meets {match.against(player)} in {match.id} ({round_})."


def _where_they_stand(competition: Competition, player: Player, has_won: bool) -> str:
    """This ranks the whole field, so it is asked only about a player who has no match to come."""
    if not (rows := _placings_of(competition, [player])):
        return ""
    row, place, phase = rows[0], language.ordinal(rows[0].place), competition.playing
    if row.status is Status.ELIMINATED and phase and not (phase.is_bracket or phase.is_played_out):
        return f"{player.name} is out."
    if row.status is Status.ELIMINATED:
        return f"{player.name} {'finishes' if has_won else 'is out,'} in {place} place."
    if row.status is Status.QUALIFIED:
        return f"{player.name} is through to the {competition.next_format(player) or 'next round'}."
    if phase and phase.is_bracket and row.place == 1:
        left = in_words(match.id for match in competition.matches if match.is_to_come)
        return f"{player.name} is in first place. Still to play before the podium: {left}."
    return ""


def _renumbered(written: Written) -> str:
    for old, new in zip(written.before.phases, written.after.phases, strict=False):
        was, now = old.setup.first_match, new.setup.first_match
        if was != now and old.matches:
            return f"The {new.setup.format}'s match numbers move: it now begins with M{now}, not M{was}"
    return ""


def consequences(tried: Written) -> list[str]:
    before, after = tried.before, tried.after
    told = [history.in_plain_words(each, tried.event.floor.word) for each in tried.happenings if not each.is_draw_line]
    old, new = foresight.matches_by_place(before), foresight.matches_by_place(after)
    if added := [match.id for place, match in new.items() if place not in old]:
        told.append(f"{counted(len(added), 'more match', 'more matches')}: {in_words(added)}")
    if gone := [match.id for place, match in old.items() if place not in new]:
        told.append(f"No longer played: {in_words(gone)}")
    told += filter(None, [_renumbered(tried)])
    distances: dict[str, list[str]] = {}
    for place, match in new.items():
        was = old.get(place)
        if was and match.is_playable and not was.is_playable:
            told.append(f"{match.id} can be played: {match.pairing}")
        distance = after.distance(match)
        if was and match.is_to_come and distance != before.distance(was):
            distances.setdefault(distance_in_words(distance) or "No set length", []).append(match.id)
        if was and was.has_begun and was.is_to_come and after.closed_at:
            told.append(f"{match.id} ({match.pairing}) is left unfinished")
    told += [f"{words}: {in_words(numbers)}" for words, numbers in distances.items()]
    if not tried.happenings:
        places = {row.player.name: row.place for row in placings(before)}
        told += [
            f"{row.player.name} goes from place {places[row.player.name]} to {row.place}"
            for row in placings(after)
            if places.get(row.player.name, row.place) != row.place
        ]
    if after.closed_at and not before.closed_at:
        unplayed = [match.id for match in after.matches if match.is_to_come and not match.has_begun]
        told += [f"Never played: {in_words(unplayed)}"] if unplayed else []
        rows = placings(after)
        if winner := champion(rows):
            told.append(f"{winner.name} is the champion")
        elif first := first_in_words(rows, after):
            told.append(first)
    return told + [warning.cause for warning in tried.warnings]
