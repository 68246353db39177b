"""This opens the file, and asks for whatever a new one lacks."""

from drawsheet.club.lists import sifting
from drawsheet.club.opening import encoding_note
from drawsheet.desk import adding, entering, narration, spelling
from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import ProblemList, Question, Styled
from drawsheet.desk.starting import enrolling, handicaps, kinds, sail_numbers
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.formats import FORMATS
from drawsheet.journal.disk.decoding import LINE_END
from drawsheet.journal.names.players import has_comma_in_name, read_player
from drawsheet.journal.writing import write_player
from drawsheet.model import limits
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, masked, shortened
from drawsheet.model.values import Seeding

_A_SMALL_FIELD = 8


def open_file(desk: Desk, competition: str | None, preset: str | None) -> Dialogue[None]:
    """Create the file if it is missing, and refuse one that cannot be used."""
    if not desk.path.exists():
        desk.say(f"{desk.path} is a new file.")
        desk.create((yield from kinds.ask_for_starter(desk, preset)))
    elif preset:
        desk.say(f"{desk.path} exists, so its own settings count, not the preset.")
    desk.competition(competition)
    event = desk.event()
    if note := encoding_note(desk.path, event):
        desk.complain(Styled(note, "dim"))
    # A file that still needs its players has its warnings told once the names are in.
    if not _needs_players(event):
        desk.tell(ProblemList(desk.path, [problem for problem in event.problems if problem.severity == "warning"]))
    if desk.is_terminal and (mended := spelling.mended_in_the_list(desk)):
        yield from spelling.offer(desk, mended)


def _needs_players(event: Event) -> bool:
    return len(event.competitions) == 1 and not event.has_matches


def take_names(desk: Desk) -> Dialogue[None]:
    """Ask for the players if the file has none yet. Each name is saved as it is typed."""
    if not _needs_players(desk.event()) or desk.lost():
        return
    from drawsheet.desk.starting import evening, sources

    told, count, sifter, seeding = desk.event().errors, sifting.Count(), sifting.Sifter(), Seeding.RATING
    if desk.is_terminal and not desk.competition().roster:
        seeding = (yield from sources.ask(desk)) or seeding
    _tell_how(desk)
    try:
        while answer := (yield from _next_answer(desk)):
            try:
                if LINE_END.search(answer):
                    seeding = (yield from sources.take_paste(desk, answer)) or seeding
                elif desk.is_terminal and fold(answer) == "undo":
                    written = desk.write(None, _undo_name, names=True)
                    desk.say(f"{list(written.before.roster)[-1].name} is taken off the list.")
                else:
                    _take_names(desk, (yield from adding.names_in(desk, answer)), count, sifter)
            except Refusal as refusal:
                desk.tell(refusal)
    except (EOFError, KeyboardInterrupt):
        # The next run finds players, and does not come here again.
        _seed(desk, seeding)
        raise
    if _has_races(desk):
        return
    _seed(desk, seeding)
    if desk.is_terminal:
        yield from evening.agree_on(desk)
    competition = desk.competition()
    if competition.needs_draw:
        entering.write_next(desk, competition.name)
    else:
        narration.tell_draw(desk, desk.event(), competition)
    desk.tell(ProblemList(desk.path, [problem for problem in desk.event().problems if problem not in told]))


def _has_races(desk: Desk) -> bool:
    """A gala's list makes a competition of each race, which leaves no one list to go on with."""
    return len(desk.event().competitions) > 1


def _tell_how(desk: Desk) -> None:
    competition = desk.competition()
    order = ", strongest first" if _is_seeded_by_the_list(competition) else ""
    if not desk.is_terminal:
        desk.say(f"Type the {competition.entrant}s, one to a line{order}. An empty line ends the list.")
    elif not _has_races(desk):
        how = "Type any others" if competition.roster else f"Type or paste the {competition.entrant}s{order}"
        desk.say(f'{how}.\n"done" or an empty line ends the list, and "undo" takes back the last name.')
        if handicaps.count_in(competition):
            desk.say(handicaps.HOW_TO_GIVE)
        elif sail_numbers.count_in(competition):
            desk.say(sail_numbers.HOW_TO_GIVE)


def _is_seeded_by_the_list(competition: Competition) -> bool:
    is_self_arranged = FORMATS[competition.settings.format[0]].is_self_arranged
    has_matches = is_self_arranged or competition.most_matches(more_players=_A_SMALL_FIELD) > 0
    return has_matches and competition.settings.seeding is not Seeding.RANDOM


def _next_answer(desk: Desk) -> Dialogue[str]:
    """Ask for the next name, and give an empty one at the end of the list."""
    if _has_races(desk):
        return ""
    competition = desk.competition()
    count = len(competition.roster)
    if count >= (competition.settings.most_players or limits.PLAYERS):
        desk.say(f"That makes {count}, so the list is full.")
        return ""
    while not (answer := (yield from _ask_for_player(desk, count + 1))) and count < 2:
        desk.tell(Refusal(f"A tournament needs at least two {competition.entrant}s.", "Type another name."))
        count = len(desk.competition().roster)
    if desk.is_terminal and fold(answer) == "quit":
        raise EOFError
    return answer


def _ask_for_player(desk: Desk, number: int) -> Dialogue[str]:
    entrant = desk.competition().entrant.capitalize()
    answer = yield from desk.ask(Question(f"{entrant} {number}:", is_for_a_player=True))
    return "" if fold(answer).rstrip(".!") in ("done", "finished", "that's all") else answer


def _seed(desk: Desk, seeding: Seeding) -> None:
    """Write the seeding after all the names, since "undo" can take back a name only while it is the last line."""
    competition = desk.competition()
    if lines := enrolling.seeding_for(desk, competition, list(competition.roster), seeding):
        desk.write(None, lines)


def _take_names(desk: Desk, names: list[str], count: sifting.Count, sifter: sifting.Sifter) -> None:
    """Enter the names one by one, so that a name that is refused does not cost the others."""
    for name in names:
        try:
            _take_name(desk, name, count, sifter)
        except Refusal as refusal:
            desk.tell(refusal)


def _take_name(desk: Desk, answer: str, count: sifting.Count, sifter: sifting.Sifter) -> None:
    unmarked = count.unmarked(answer, len(desk.competition().roster) + 1)
    text = shortened(unmarked, limits.LINE_CHARACTERS)
    if objection := sifter.objection(text, is_entry=unmarked != answer):
        desk.complain(Styled(f"Left out: {objection}", "warning"), f" {sifting.HOW_TO_KEEP}")
        return
    if has_comma_in_name(text) and masked(text).count(",") > 1:
        raise Refusal("That looks like several names.", 'Type one to a line, or put "double quotes" around it.')
    player = read_player(text)
    held = sifting.leave_out_private(player)
    had_number = enrolling.take_numbers(desk.competition(), [(text, player)])
    desk.write(None, lambda _, competition: [write_player(player, competition.roster)], names=True)
    if had_number:
        number = f"handicap {player.handicap}" if player.handicap else f"sail number {player.start_number}"
        desk.say(Styled(f"{player.name} has the {number}.", "dim"))
    if held:
        desk.say(f"{player.name} is entered without what looks like {held}, since anyone may read the pages.")


def _undo_name(event: Event, competition: Competition) -> list[str]:
    if not competition.roster:
        raise Refusal("There is no name to take back.", "Type the first player.")
    return [f"undo {list(competition.listed_at.values())[-1].text}"]
