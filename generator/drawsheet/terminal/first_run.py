"""A new file, by asking."""

from contextlib import suppress
from pathlib import Path

from drawsheet.club.lists.entry_list import read_entry_list
from drawsheet.club.lists.sifting import HOW_TO_KEEP, Count, Sifter, drop_addresses
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.journal.disk.decoding import LINE_END, Source
from drawsheet.journal.names.players import has_comma_in_name, read_player
from drawsheet.journal.writing import write_player
from drawsheet.model import limits
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, masked, shortened, tidy
from drawsheet.model.values import Seeding
from drawsheet.terminal import enrolling, entering, narration, views
from drawsheet.terminal.asking import Asker, Cancelled, choose, until_accepted
from drawsheet.terminal.console import Styled, complain, refuse, report, say
from drawsheet.terminal.desk import Desk, pick_competition
from drawsheet.terminal.presets import DEFAULT, PRESETS, draws_lots, starter


def create(desk: Desk, asker: Asker, preset: str | None) -> None:
    say(f"{desk.path} is a new file.")
    desk.create(ask_for_starter(desk, asker, preset))


def ask_for_starter(desk: Desk, asker: Asker, preset: str | None) -> str:
    title, by_lot = "", False
    if asker.is_terminal:
        with suppress(Cancelled):
            title = until_accepted(asker, f"Title for the wall (Enter for {desk.path.stem}): ", _as_title)
        with suppress(Cancelled):
            kinds = [(name, each.meaning) for name, each in PRESETS.items()]
            preset = preset or kinds[choose(asker, f"Kind of event (Enter for {DEFAULT}): ", kinds)][0]
        with suppress(Cancelled):
            ways = [("seed", "the strongest meet last, and get the byes"), ("lots", "a random draw")]
            by_lot = draws_lots(preset or DEFAULT) or bool(choose(asker, "Seed or draw lots (Enter for seed): ", ways))
    return starter(preset or DEFAULT, desk.clock().date(), title, by_lot)


def needs_players(event: Event) -> bool:
    return len(event.competitions) == 1 and not event.has_matches


def take_names(desk: Desk, asker: Asker) -> None:
    """Each name is saved as it is typed."""
    say("Type the players, one to a line, strongest first. An empty line ends the list.")
    if asker.is_terminal:
        say('You may paste a whole list. "undo" takes back the last name.')
    told, listing = desk.event().errors, _Listing(desk, asker)
    try:
        listing.ask()
    except (EOFError, KeyboardInterrupt):
        # The next run finds players, and does not come here again.
        listing.seed()
        raise
    listing.seed()
    competition = pick_competition(desk.event(), None)
    phase = competition.coming_phase
    if phase and phase.needs_draw:
        entering.write_next(desk, competition.name)
    else:
        narration.tell_size(competition)
        views.show(desk.event(), [competition])
    report(desk.path, [problem for problem in desk.event().problems if problem not in told])


class _Listing:
    def __init__(self, desk: Desk, asker: Asker) -> None:
        self._desk, self._asker = desk, asker
        self._count, self._sifter = Count(), Sifter()
        self._seeding = Seeding.RATING

    def ask(self) -> None:
        while True:
            competition = pick_competition(self._desk.event(), None)
            count = len(competition.roster)
            if count >= (competition.settings.most_players or limits.PLAYERS):
                say(f"That makes {count}, so the list is full.")
                return
            answer = self._asker.ask(f"Player {count + 1}: ")
            if not answer and count >= 2:
                return
            try:
                self._take(answer, competition)
            except Refusal as refusal:
                refuse(refusal)

    def seed(self) -> None:
        """At the end, since "undo" can take back a name only while it is the last line."""
        competition = pick_competition(self._desk.event(), None)
        seeds = enrolling.seeds_for(competition, list(competition.roster), self._seeding)
        if seeds.lines:
            self._desk.write(None, lambda *_: seeds.lines)
        if seeds.told:
            say(seeds.told)

    def _take(self, answer: str, competition: Competition) -> None:
        may_undo = self._asker.is_terminal
        if not answer:
            raise Refusal("A tournament needs at least two players.", "Type another name.")
        if may_undo and fold(answer) == "undo":
            written = self._desk.write(None, _undo_name, names=True)
            say(f"{list(written.before.roster)[-1].name} is taken off the list.")
        elif may_undo and fold(answer) == "quit":
            raise EOFError
        elif LINE_END.search(answer):
            self._take_paste(answer, competition)
        else:
            text = self._count.unmarked(answer, len(competition.roster) + 1)
            self._take_name(text, was_marked=text != answer)

    def _take_name(self, text: str, was_marked: bool) -> None:
        text = shortened(text, limits.LINE_CHARACTERS)
        if objection := self._sifter.objection(text, is_entry=was_marked):
            complain(Styled(f"Left out: {objection}", "warning"), f" {HOW_TO_KEEP}")
            return
        if has_comma_in_name(text) and masked(text).count(",") > 1:
            raise Refusal("That looks like several names.", 'Type one to a line, or put "double quotes" around it.')
        player = read_player(text)
        addresses = drop_addresses(player)
        self._desk.write(None, lambda _, competition: [write_player(player, competition.roster)], names=True)
        for address in addresses:
            say(f'"{shortened(address)}" looks like an address, so it is not used.')

    def _take_paste(self, text: str, competition: Competition) -> None:
        from drawsheet.terminal import importing

        listed = importing.with_name_column(lambda column: read_entry_list(Source(text), column), self._asker)
        found = enrolling.sort_out_for(self._desk, competition, listed)
        importing.preview(Path("pasted"), found)
        if found.new:
            enrolling.add(self._desk, enrolling.addition_for(self._desk, competition, found, ()))
            self._seeding = listed.seeding


def _as_title(answer: str) -> str:
    if LINE_END.search(answer):
        raise Refusal("A title is one line.", "Paste the players in a moment, when they are asked for.")
    return tidy(answer)


def _undo_name(event: Event, competition: Competition) -> list[str]:
    if not competition.roster:
        raise Refusal("There is no name to take back.", "Type the first player.")
    return [f"undo {list(competition.listed_at.values())[-1].text}"]
