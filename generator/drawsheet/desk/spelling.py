"""A name may be mended in the list alone. This carries the new spelling through to the draw and the results."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk, replayed, section_line
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.journal.disk.decoding import LINE_END, decode
from drawsheet.journal.grammar.lists import draw_line_kind
from drawsheet.journal.grammar.reading import read_entry
from drawsheet.journal.writing import write_entry
from drawsheet.model import entries
from drawsheet.model.line import Line
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Roster
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, in_words, unquote

# Where several names could be meant, a new spelling has at least this share of its letters in common with the old.
_ALIKE = 0.5


class Mended(NamedTuple):
    competition: Competition
    old: str
    player: Player
    """This player has the new spelling, as the list has it now."""

    @property
    def line(self) -> str:
        return f"edit {self.old}: {self.player.name}"


def mended_in_the_list(desk: Desk) -> list[Mended]:
    """Match each unknown name in a draw or a pairing with a listed player whom no line below the list names."""
    event, found = desk.event(), list[Mended]()
    bad = {each.line for each in event.errors}
    for competition in event.competitions if bad else ():
        lines = event.undoable.get(fold(competition.name), [])
        below = [each for each in lines if each.number >= (competition.results_begin or 0) and not each.key]
        unknown = dict.fromkeys(name for each in below if each.number in bad for name in _unknown(each, competition))
        written = "\n".join(fold(each.text) for each in below)
        unnamed = [each for each in competition.roster if unknown and not _as_a_word(fold(each.name)).search(written)]
        likeness = {
            (old, player): SequenceMatcher(None, fold(old), fold(player.name)).ratio()
            for old in unknown
            for player in unnamed
        }
        for old, player in sorted(likeness, key=likeness.__getitem__, reverse=True):
            is_sure = len(unknown) == len(unnamed) == 1 or likeness[old, player] >= _ALIKE
            if is_sure and not any(each.old == old or each.player is player for each in found):
                found.append(Mended(competition, old, player))
    return found


def _unknown(line: Line, competition: Competition) -> Iterator[str]:
    if not (draw_line_kind(line.text) or fold(line.text).startswith("pair ")):
        return
    roster = Roster()
    roster.partners_change = competition.roster.partners_change
    roster.refresh(competition.roster)
    # The reader stops at the first unknown name, so each is given a stand-in until the line can be read.
    while True:
        try:
            read_entry(line.text, roster)
            return
        except Refusal as refusal:
            name = unquote(refusal.at)
            if not name or roster.find(name).players:
                return
        roster.add(Player(name))
        yield name


def _as_a_word(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")


def _in_words(mended: list[Mended]) -> str:
    were, are = in_words(each.old for each in mended), in_words(each.player.name for each in mended)
    return f"The list has {are} where the draw has {were}, so the draw and its results do not count."


def refusal_for(mended: list[Mended]) -> Refusal:
    remedy = f'To carry the spelling through, type "{mended[0].line}". If it is someone else, mend the list.'
    return Refusal(_in_words(mended), remedy)


def offer(desk: Desk, mended: list[Mended]) -> Dialogue[bool]:
    """Offer to carry the new spelling through, and say whether that was done."""
    desk.say(_in_words(mended))
    if is_wanted := (yield from desk.confirm("Carry the new spelling through?")):
        carry_through(desk, mended)
    return is_wanted


def lets_play_go_on(desk: Desk, competition: Competition) -> Dialogue[bool]:
    """Refuse what would draw or pair a second time. Once the old draw is back, the request is no longer wanted."""
    mended = mended_in_the_list(desk)
    if mended and desk.is_terminal and (yield from offer(desk, mended)):
        return False
    if any(each.competition is competition for each in mended):
        raise refusal_for(mended)
    return True


def is_asked_for(mended: list[Mended], text: str) -> bool:
    return any(fold(each.line) == fold(text.replace('"', "")) for each in mended)


def carry_through(desk: Desk, mended: list[Mended]) -> None:
    """The list gets its old spelling back and `edit` gives the new one, so that no line of a result is touched."""
    data = seen = desk.data()
    for each in mended:
        data = _with_old_spelling(data, each)
    restored = replayed(data, desk.path.stem)
    source = decode(data)
    data += source.encode(source.addition([*_edits(restored, mended)]))
    before, after = replayed(seen, desk.path.stem), replayed(data, desk.path.stem)
    if len(after.errors) >= len(before.errors) or len(after.errors) > len(restored.errors):
        remedy = f'Put the old spelling back in the list with an editor, then type "{mended[0].line}".'
        raise Refusal("The spelling cannot be carried through here.", remedy)
    desk.rewrite(seen, data)
    names = in_words(f"{each.old} is now {each.player.name}" for each in mended)
    desk.say_saved(f"{names}, and the draw counts again. If an editor has the file open, reload it.")


def _with_old_spelling(data: bytes, mended: Mended) -> bytes:
    """Put the old spelling back in the list. Only the name's own bytes change, whatever the encoding."""
    source, line = decode(data), mended.competition.listed_at[mended.player]
    starts = [0, *(end.end() for end in LINE_END.finditer(source.text)), len(source.text)]
    begin, end = starts[line.number - 1 : line.number + 1]
    others = [each.name for each in mended.competition.roster if mended.player.name in each.name]
    # Of "Ana Berg, Ana" in one line, the longer name is passed over whole.
    names = re.compile("|".join(_as_a_word(each).pattern for each in sorted(others, key=len, reverse=True)))
    found = next((each for each in names.finditer(source.text, begin, end) if each[0] == mended.player.name), None)
    if not found:
        return data
    at = len(data) - len(source.text[found.start() :].encode(source.encoding, "surrogateescape"))
    return data[:at] + source.encode(mended.old) + data[at + len(source.encode(found[0])) :]


def _edits(event: Event, mended: list[Mended]) -> Iterator[str]:
    """An `edit` holds in every competition, so each name needs only one."""
    section, done = event.last_section, set[str]()
    for each in mended:
        competition = event.competition(each.competition.name)
        if each.old in done or not (competition and (player := competition.roster.named(each.old))):
            continue
        done.add(each.old)
        if fold(competition.name) != fold(section):
            section = competition.name
            yield from ("", section_line(section))
        line = write_entry(entries.Edit(player, Player(each.player.name)), competition.roster)
        yield from ("reopen", line, "close") if competition.closed_at else (line,)
