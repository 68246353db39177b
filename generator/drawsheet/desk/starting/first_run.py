"""Opening the file, and asking for whatever a new one lacks."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from drawsheet.club.lists import entry_list, sifting
from drawsheet.club.opening import encoding_note
from drawsheet.desk import entering, narration
from drawsheet.desk.conversation import Cancelled, Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import ProblemList, Question, Styled
from drawsheet.desk.starting import enrolling
from drawsheet.desk.starting.presets import DEFAULT, PRESETS, starter
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.journal.disk.decoding import LINE_END, Source
from drawsheet.journal.names.players import has_comma_in_name, read_player
from drawsheet.journal.writing import write_player
from drawsheet.model import limits
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, masked, shortened, tidy
from drawsheet.model.values import Seeding


def open_file(desk: Desk, competition: str | None, preset: str | None) -> Dialogue[None]:
    """Create the file if it is missing, and refuse one that cannot be used."""
    if not desk.path.exists():
        desk.say(f"{desk.path} is a new file.")
        desk.create((yield from ask_for_starter(desk, preset)))
    elif preset:
        desk.say(f"{desk.path} exists, so its own settings count, not the preset.")
    desk.competition(competition)
    event = desk.event()
    if note := encoding_note(desk.path, event):
        desk.complain(Styled(note, "dim"))
    # A file that still needs its players has its warnings told once the names are in.
    if not _needs_players(event):
        desk.tell(ProblemList(desk.path, [problem for problem in event.problems if problem.severity == "warning"]))


def ask_for_starter(desk: Desk, preset: str | None) -> Dialogue[str]:
    title, by_lot = "", False
    if desk.is_terminal:
        with suppress(Cancelled):
            title = yield from desk.until_accepted(f"Title for the wall (Enter for {desk.path.stem}):", _as_title)
        with suppress(Cancelled):
            kinds = [(name, each.meaning) for name, each in PRESETS.items()]
            preset = preset or kinds[(yield from desk.choose(f"Kind of event (Enter for {DEFAULT}):", kinds))][0]
        if "Seeding: random" not in PRESETS[preset or DEFAULT].settings:
            with suppress(Cancelled):
                ways = [("seed", "the strongest meet last, and get the byes"), ("lots", "a random draw")]
                by_lot = (yield from desk.choose("Seed or draw lots (Enter for seed):", ways)) == 1
    return starter(preset or DEFAULT, desk.clock().date(), title, by_lot)


def _needs_players(event: Event) -> bool:
    return len(event.competitions) == 1 and not event.has_matches


def take_names(desk: Desk) -> Dialogue[None]:
    """If the file has no players yet. Each name is saved as it is typed."""
    if not _needs_players(desk.event()) or desk.lost():
        return
    desk.say("Type the players, one to a line, strongest first. An empty line ends the list.")
    if desk.is_terminal:
        desk.say('You may paste a whole list. "undo" takes back the last name.')
    told, count, sifter, seeding = desk.event().errors, sifting.Count(), sifting.Sifter(), Seeding.RATING
    try:
        while answer := (yield from _next_answer(desk)):
            try:
                if LINE_END.search(answer):
                    seeding = (yield from _take_paste(desk, answer)) or seeding
                elif desk.is_terminal and fold(answer) == "undo":
                    written = desk.write(None, _undo_name, names=True)
                    desk.say(f"{list(written.before.roster)[-1].name} is taken off the list.")
                else:
                    _take_name(desk, answer, count, sifter)
            except Refusal as refusal:
                desk.tell(refusal)
    except (EOFError, KeyboardInterrupt):
        # The next run finds players, and does not come here again.
        _seed(desk, seeding)
        raise
    _seed(desk, seeding)
    competition = desk.competition()
    if competition.needs_draw:
        entering.write_next(desk, competition.name)
    else:
        narration.tell_draw(desk, desk.event(), competition)
    desk.tell(ProblemList(desk.path, [problem for problem in desk.event().problems if problem not in told]))


def _next_answer(desk: Desk) -> Dialogue[str]:
    """Empty at the end of the list."""
    competition = desk.competition()
    count = len(competition.roster)
    if count >= (competition.settings.most_players or limits.PLAYERS):
        desk.say(f"That makes {count}, so the list is full.")
        return ""
    while not (answer := (yield from desk.ask(Question(f"Player {count + 1}:")))) and count < 2:
        desk.tell(Refusal("A tournament needs at least two players.", "Type another name."))
        count = len(desk.competition().roster)
    if desk.is_terminal and fold(answer) == "quit":
        raise EOFError
    return answer


def _seed(desk: Desk, seeding: Seeding) -> None:
    """At the end, since "undo" can take back a name only while it is the last line."""
    competition = desk.competition()
    if lines := enrolling.seeding_for(desk, competition, list(competition.roster), seeding):
        desk.write(None, lines)


def _take_name(desk: Desk, answer: str, count: sifting.Count, sifter: sifting.Sifter) -> None:
    unmarked = count.unmarked(answer, len(desk.competition().roster) + 1)
    text = shortened(unmarked, limits.LINE_CHARACTERS)
    if objection := sifter.objection(text, is_entry=unmarked != answer):
        desk.complain(Styled(f"Left out: {objection}", "warning"), f" {sifting.HOW_TO_KEEP}")
        return
    if has_comma_in_name(text) and masked(text).count(",") > 1:
        raise Refusal("That looks like several names.", 'Type one to a line, or put "double quotes" around it.')
    player = read_player(text)
    addresses = sifting.drop_addresses(player)
    desk.write(None, lambda _, competition: [write_player(player, competition.roster)], names=True)
    for address in addresses:
        desk.say(f'"{shortened(address)}" looks like an address, so it is not used.')


def _take_paste(desk: Desk, text: str) -> Dialogue[Seeding | None]:
    """Gives the seeding that the list calls for, if anyone was added."""
    from drawsheet.desk.starting import importing

    listed = yield from importing.with_name_column(desk, partial(entry_list.read_entry_list, Source(text)))
    found = enrolling.sort_out_for(desk, desk.competition(), listed)
    importing.tell_list(desk, Path("pasted"), found)
    if found.new:
        enrolling.add(desk, enrolling.addition_for(desk, desk.competition(), found, ()))
    return listed.seeding if found.new else None


def _as_title(answer: str) -> str:
    if LINE_END.search(answer):
        raise Refusal("A title is one line.", "Paste the players in a moment, when they are asked for.")
    return tidy(answer)


def _undo_name(event: Event, competition: Competition) -> list[str]:
    if not competition.roster:
        raise Refusal("There is no name to take back.", "Type the first player.")
    return [f"undo {list(competition.listed_at.values())[-1].text}"]
