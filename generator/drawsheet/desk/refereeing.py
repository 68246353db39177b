"""A referee is named or renamed at the desk here, and the desk tells how the duties are shared."""

import re
from collections import Counter
from dataclasses import replace

from drawsheet.desk import entering, narration, shorthand
from drawsheet.desk.desk import Desk
from drawsheet.engine.applying import referees
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.journal.grammar.referees import read_referee
from drawsheet.journal.writing import write_entry
from drawsheet.model.entries import Entry, Referee, Which
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.problems import Refusal
from drawsheet.model.referees import Referees
from drawsheet.model.roster import Ambiguous, Fit
from drawsheet.model.settings import Setting
from drawsheet.model.sides import Player
from drawsheet.model.text import counted, fold, in_words, masked, quote

_TABLE = re.compile(r"(?:table|court|board|pitch|t) ?([0-9]{1,3})", re.I)
_WORD, _MATCH = r"(?P<word>referee|ref|umpire|marker)", rf"m[0-9]+|{_TABLE.pattern}"
_WAYS = (
    re.compile(rf"(?i){_WORD} (?:for |of |on )?(?P<match>{_MATCH})(?: ?[:,]| is)? (?P<who>.+)"),
    re.compile(rf"(?i){_WORD} (?P<match>[^:]+?) ?: ?(?P<who>.*)"),
    re.compile(rf"(?i)(?P<match>{_MATCH}),? {_WORD}(?: ?:| is)? (?P<who>.+)"),
    re.compile(rf"(?i)(?P<who>.+?) (?P<word>referees|refs|umpires|marks) (?:on )?(?P<match>{_MATCH})"),
)
_MOST_TOLD = 6


def enter(desk: Desk, event: Event, line: Line, competitions: list[Competition]) -> str | None:
    """Write a line that names or renames a referee, and give its competition's name. Any other line gives None."""
    competition = competitions[0]
    _check_not_about_a_named_referee(event, competition, line.text)
    entry: Entry | None = referees.read_edit(event, competition, line.text)
    if not entry:
        found = next(filter(None, (way.fullmatch(masked(line.text)) for way in _WAYS)), None)
        # "M3 Marker Pens 3-1" is a result where a team has that name.
        if not found or (":" not in found[0] and competition.roster.beginning_with(found["word"])):
            return None
        competition, match = _match(event, competition, line.text[slice(*found.span("match"))])
        entry = _duty(event, competition, match, line.text[slice(*found.span("who"))])
    text = entering.as_typed(write_entry(entry, competition.roster), line)
    narration.tell(desk, desk.write(competition.name, [text]))
    return competition.name


def _check_not_about_a_named_referee(event: Event, competition: Competition, text: str) -> None:
    """Only players come and go by entries, so say how a named referee does."""
    word, _, who = text.partition(" ")
    if fold(word) not in ("absent", "withdraw", "remove") or not event.rota.roster:
        return
    setting = competition.settings.referees
    meant, named = event.rota.roster.beginning_with(who), event.rota.named(setting)
    if (
        len(meant) == 1
        and meant[0] in named
        and not any(each.roster.beginning_with(who) for each in event.competitions)
    ):
        others = ", ".join(
            quote(each.name) if "," in each.name else each.name for each in named if each is not meant[0]
        )
        raise Refusal(
            f"{meant[0].name} is no player.", f'To go on without them, type "{setting.title}: {others or "none"}".'
        )


def _match(event: Event, competition: Competition, text: str) -> tuple[Competition, Match]:
    if table := _TABLE.fullmatch(text):
        if running := event.floor.on_table(int(table[1])):
            return running
        raise Refusal(f"No match is on {event.floor.name(int(table[1]))}.", 'Give its number, like "referee M3: Ann".')
    # "postpone" finds a match that is still to come, by its number or by the beginnings of one or both names.
    meant = [each.match for each in shorthand.meanings(f"postpone {text}", competition) if each.match]
    if len(meant) != 1:
        raise Refusal(f'"{text}" is not one match.', 'Give its number, like "referee M3: Ann".')
    return competition, meant[0]


def _duty(event: Event, competition: Competition, match: Match, typed: str) -> Referee:
    entry = read_referee(f"{competition.settings.referees.word} {match.id}: {typed}", lambda _: Which(match.number))
    assert entry
    if not entry.referee or entry.is_exact:
        return entry
    rosters = referees.rosters(event, competition)
    if competition.settings.referees.are_wanted and all(each.find(typed).fit is Fit.NOBODY for each in rosters):
        begun = {fold(each.name): each for roster in rosters for each in roster.beginning_with(typed)}
        if len(begun) > 1:
            raise Ambiguous(typed, tuple(begun.values()))
        for each in begun.values():
            entry = replace(entry, referee=Player(each.person_meant(typed) or each.name))
    name = referees.name_meant(event, competition, entry)
    return replace(entry, referee=next(filter(None, (each.named(name) for each in rosters)), Player(name)))


def tell_of_setting(desk: Desk, event: Event, setting: Setting) -> None:
    if isinstance(value := setting.value, Referees) and value.are_wanted:
        if any(each.plans for each in event.competitions):
            desk.say(f'Type "timetable" to give the planned matches their {value.word}s.')
        elif not event.floor.count:
            desk.say(f'"timetable" gives each match its {value.word}, and so does "go" once you type "Tables: 4".')


def tell_duties(desk: Desk, event: Event, duties: list[tuple[Competition, Referee]]) -> None:
    """Say how a timetable shares the duties: each one if they are few, or else how many everyone has."""
    if len(duties) <= _MOST_TOLD:
        for competition, entry in duties:
            name = entry.referee.name if entry.referee else "Nobody"
            desk.say(narration.label(event, competition), f"{name} is the {entry.word} of M{entry.match.number}.")
        return
    if counts := Counter(entry.referee.name for _, entry in duties if entry.referee):
        each = in_words(map(str, sorted(set(counts.values()))), "or")
        who = counted(len(counts), duties[0][1].word)
        desk.say(f"{counted(counts.total(), 'match is', 'matches are')} shared among {who}, who take {each} each.")
