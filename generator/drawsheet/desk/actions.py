"""This finds the action for a typed line: a menu number, one of a few words, or any line of the results file."""

from contextlib import suppress
from copy import copy

from drawsheet.club.opening import pick_competition
from drawsheet.desk import (
    adding,
    attaching,
    calling,
    configuring,
    entering,
    help,
    menu,
    planning,
    putting_off,
    refereeing,
    repeats,
    rounds,
    rubbers,
    scoring,
    second_stage,
    spelling,
    squads,
    taking_back,
)
from drawsheet.desk.conversation import Cancelled, Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Reply, Request
from drawsheet.desk.shorthand import Meaning
from drawsheet.desk.starting import another, two_cups
from drawsheet.desk.words import answers, causes, requests, settings
from drawsheet.desk.words.figures import Columns
from drawsheet.desk.words.requests import WORDS_WITH_MORE
from drawsheet.director.agenda import AgendaItem, agenda
from drawsheet.engine import foresight
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.journal.disk import decoding, spare_copy
from drawsheet.journal.grammar import rewording
from drawsheet.journal.lines import read_line
from drawsheet.model.entries import DrawLine
from drawsheet.model.line import Kind, Line
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold

_ABOUT_THE_COMPETITION = {"prizes": answers.tell_prizes, "two cups": two_cups.create}
_NEED_THE_DRAW = ("enter", "correct", "next", "next all", "pair again", "timetable", "go", "start")


class Actions:
    """This is one organiser at a desk. No field is changed in place, so a shallow copy is independent."""

    def __init__(self, desk: Desk, competition: str | None = None) -> None:
        self.desk, self._using = desk, competition
        self.shown: list[AgendaItem] | None = None
        """The queue was last numbered like this on the screen, so it is what "go 2" refers to."""
        self.draw_so_far: tuple[tuple[Meaning, Line], ...] = ()
        # A desk that was opened for one competition does not undo what other desks enter elsewhere.
        self._is_picked, self._worked_in = competition is not None, frozenset[str]()
        self._was_alone = False
        self._columns: Columns | None = None
        self._announced: list[spare_copy.Lost] = []

    def enter(self, text: str) -> Reply:
        return self.desk.begin(lambda: self._in_prompt_terms(text))

    def rehearsal(self) -> "Actions":
        """Make a twin that replies alike but writes, locks and changes nothing, so that another thread may use it."""
        twin = copy(self)
        twin.desk = self.desk.rehearsal()
        return twin

    def finish(self) -> Reply:
        """Write the draw lines that were waiting for the rest of their draw."""
        return self.desk.begin(self._write_draw)

    def announce_lost(self) -> Reply:
        """Tell of lines that have vanished from the file, unless that has been done."""
        with suppress(Refusal):
            lost = self.desk.lost()
            announced, self._announced = self._announced, lost
            if any(each not in announced for each in lost):
                return self.desk.begin(lambda: taking_back.announce(self.desk, lost))
        return Reply()

    def competition(self) -> Competition:
        """Give the competition that typed lines go to."""
        return self.competitions()[0]

    def competitions(self) -> list[Competition]:
        """List the competitions, beginning with the one that is in use."""
        return self._competitions_of(self.desk.event())

    def _competitions_of(self, event: Event) -> list[Competition]:
        if self._was_alone and not event.competition(self._using or ""):
            # The only competition has been given a heading in an editor.
            self._using = event.competitions[0].name
        using = pick_competition(event, self._using)
        self._using, self._was_alone = using.name, len(event.competitions) == 1
        self._worked_in |= {using.name}
        return [using, *(each for each in event.competitions if each is not using)]

    def _in_prompt_terms(self, text: str) -> Dialogue[Request | None]:
        try:
            return (yield from self._line(text))
        except Refusal as refusal:
            causes.in_prompt_terms(refusal)
            raise

    def _line(self, text: str) -> Dialogue[Request | None]:
        if decoding.LINE_END.search(text):
            raise Refusal("That is more than one line.", "Give one line at a time.")
        line = read_line(text)
        if line and line.refusal:
            raise line.refusal
        if self.draw_so_far and not (line and foresight.is_draw_line(line.text)):
            if line and self.desk.can_ask:
                if fold(line.text) == "cancel":
                    self.draw_so_far = ()
                    raise Cancelled
                remedy = 'Type its next line, an empty line to save it as it is, or "cancel".'
                raise Refusal("The draw is unfinished.", remedy)
            self._write_draw()
        if not line:
            return None
        if request := requests.request_in(line.text):
            return (yield from self._word(*request))
        event = self.desk.event()
        try:
            competitions = self._competitions_of(event)
        except Refusal:
            # An editor has renamed or removed the competition in use, so it must be possible to choose another.
            word, _, rest = line.text.partition(" ")
            if line.kind is not Kind.SECTION and fold(word) != "use":
                raise
            self._use(line.value or rest or "?")
            return None
        if scoring.takes_figures(using := competitions[0]):
            self._columns = scoring.heading_after(line, using, self._columns)
            if (yield from scoring.enter(self.desk, using, line, self._columns)):
                return None
        return (yield from self._by_kind(settings.with_colon(line, event, using), event, competitions))

    def _by_kind(self, line: Line, event: Event, competitions: list[Competition]) -> Dialogue[Request | None]:
        using = competitions[0]
        if squads.enter(self.desk, event, line, competitions):
            return None
        if line.kind is Kind.SETTING:
            yield from configuring.set_setting(self.desk, using, line)
        elif line.kind is Kind.SECTION:
            yield from self._section(line.value, using)
        elif (size := configuring.top_cut_in(line.text, using)) is not None:
            yield from configuring.set_top_cut(self.desk, using, size)
        elif line.kind is not Kind.TEXT:
            raise Refusal("The prompt writes the headings itself.", 'To enter a player, type it like "add Gus".')
        elif attaching.is_asked_for(line.text, using):
            yield from attaching.enter(self.desk, using, line)
        elif created := another.create_as_typed(self.desk, line.text, using):
            self._use_if_ready(created)
        else:
            return (yield from self._entry(line, event, competitions))
        return None

    def _entry(self, line: Line, event: Event, competitions: list[Competition]) -> Dialogue[Request | None]:
        if line.time is None:
            line.time = rewording.time_in_report(line.text, competitions[0].roster)
        mended = spelling.mended_in_the_list(self.desk) if event.errors else []
        if spelling.is_asked_for(mended, line.text):
            spelling.carry_through(self.desk, mended)
            return None
        mended = [each for each in mended if each.competition is competitions[0]]
        if mended and self.desk.is_terminal and fold(line.text.partition(" ")[0]) not in WORDS_WITH_MORE:
            mended = [] if (yield from spelling.offer(self.desk, mended)) else mended
            event = self.desk.event()
            competitions = self._competitions_of(event)
        if added := (yield from adding.lines_for(self.desk, line.text, competitions[0])):
            yield from self._add(*added, line)
            return None
        if name := refereeing.enter(self.desk, event, line, competitions):
            self._using = name
            return None
        if with_rubber := (yield from rubbers.enter(self.desk, line, competitions)):
            self._using = with_rubber.name
            return None
        return (yield from self._usual_entry(line, event, competitions, mended))

    def _usual_entry(
        self, line: Line, event: Event, competitions: list[Competition], mended: list[spelling.Mended]
    ) -> Dialogue[Request | None]:
        """Enter a result or the like. A line that is none may still be a request, or a setting without its colon."""
        text, hour = putting_off.without_hour(putting_off.with_full_date(line.text, self.desk.clock().date()))
        try:
            if by_table := calling.on_table(event, text, competitions):
                competitions, text = [by_table[0]], by_table[1]
            meaning = yield from entering.understand(self.desk, calling.with_usual_table(event, text), competitions)
        except Refusal as refusal:
            first, _, rest = line.text.partition(" ")
            if (word := fold(first)) in WORDS_WITH_MORE:
                return (yield from self._word(word, rest))
            if setting := settings.without_colon(line, event, competitions[0]):
                yield from configuring.set_setting(self.desk, self.competition(), setting)
                return None
            if mended:
                raise spelling.refusal_for(mended) from None
            raise causes.explained(refusal, text, competitions[0]) from None
        if isinstance(meaning.entry, DrawLine):
            self._draw_line(meaning, line)
        else:
            yield from repeats.check(self.desk, meaning, line.text)
            *above, meaning = [meaning] if hour is None else putting_off.at_hour(meaning, hour)
            yield from entering.enter(self.desk, meaning, line, above)
            self._using = meaning.competition.name
        return None

    def _add(self, competition: Competition, texts: list[str], line: Line) -> Dialogue[None]:
        meanings = []
        for text in texts:
            meanings.append((yield from entering.understand(self.desk, text, [competition])))
        yield from entering.enter(self.desk, meanings[-1], line, meanings[:-1])
        self._using = competition.name

    def _word(self, word: str, rest: str) -> Dialogue[Request | None]:
        match word:
            case _ if word in _NEED_THE_DRAW:
                if (yield from spelling.lets_play_go_on(self.desk, self.competition())):
                    yield from self._play_on(word, rest)
            case "undo":
                self._undo(rest)
            case "restore" | "restore no":
                taking_back.restore(self.desk, wanted=word == "restore")
            case "sheet":
                yield from entering.offer_draws(self.desk)
                return Request(word, rest)
            case "print standings" | "print prizes" | "print wallchart" | "print cards":
                return Request(*word.split())
            case "use":
                self._use(rest or "?")
            case "save":
                answers.tell_saved(self.desk)
            case _ if word in _ABOUT_THE_COMPETITION:
                _ABOUT_THE_COMPETITION[word](self.desk, self.competition())
            case "clubs":
                answers.tell_club_points(self.desk)
            case "help" if rest:
                help.tell_about(self.desk, rest)
            case _:
                return Request(word, rest)
        return None

    def _play_on(self, word: str, rest: str) -> Dialogue[None]:
        match word:
            case "enter" if (phase := self.competition().playing) and phase.scorebook:
                yield from scoring.ask_round(self.desk, self.competition().name)
            case "enter":
                yield from menu.enter_result(self.desk, self.competition().name)
            case "correct":
                yield from menu.correct_result(self.desk, self.competition().name)
            case "next":
                yield from repeats.check_next(self.desk, self.competition())
                yield from second_stage.offer_exact_number(self.desk, self.competition())
                entering.write_next(self.desk, self.competition().name)
            case "next all":
                rounds.pair_all(self.desk, self.competition().name)
            case "pair again":
                rounds.pair_again(self.desk, self.competition().name)
            case "timetable":
                yield from planning.write_timetable(self.desk)
                self._worked_in |= {each.name for each in self.competitions()}
            case "go":
                names = yield from calling.go(self.desk, fold(rest), self.shown)
                self._worked_in |= set(names)
            case "start":
                yield from self._start(rest)

    def _start(self, which: str) -> Dialogue[None]:
        """Get play going: make the draw, call the first match to a table, or just say who can play."""
        if any(item.lines for item in agenda(self.desk.event(), self.desk.clock())) or self.desk.event().floor.count:
            yield from self._word("go", which)
        elif not answers.tell_open_matches(self.desk, self.competition()):
            entering.write_next(self.desk, self.competition().name)

    def _undo(self, text: str) -> None:
        competitions = self.competitions()
        if text:
            taking_back.undo_line(self.desk, text, competitions)
        else:
            self._using = taking_back.undo(self.desk, self._worked_in if self._is_picked else None)

    def _use(self, name: str) -> None:
        self._using = self.desk.competition(name).name
        self.desk.say(f"Now in {self._using}.")

    def _section(self, name: str, using: Competition) -> Dialogue[None]:
        try:
            self._use(name)
        except Refusal as missing:
            yield from another.offer(self.desk, name, using, missing)
            self._use_if_ready(name)

    def _use_if_ready(self, name: str) -> None:
        """Switch to a new competition, unless it is a plate that still waits for its players."""
        created = self.desk.competition(name)
        if created.roster or not created.settings.players_from:
            self._use(name)

    def _draw_line(self, meaning: Meaning, line: Line) -> None:
        lines = (*self.draw_so_far, (meaning, line))
        is_whole = foresight.is_whole_draw(meaning.competition, [each.entry for each, _ in lines])
        self.draw_so_far = lines
        if is_whole:
            self._write_draw()
        elif self.desk.can_ask:
            remedy = "Type its next line, or an empty one to end it."
            self.desk.say(f"Not saved yet: a draw counts only as a whole. {remedy}")

    def _write_draw(self) -> None:
        lines, self.draw_so_far = self.draw_so_far, ()
        if lines:
            entering.write_draw(self.desk, lines[0][0].competition.name, [entering.in_full(*each) for each in lines])
