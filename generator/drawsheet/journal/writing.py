"""Writes entries and players as lines, with quotes only where a name would not read back without them."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from drawsheet.journal.grammar.figures import write_figures_line
from drawsheet.journal.grammar.lists import EMPTY_LANE
from drawsheet.journal.grammar.reading import is_entry, read_entry
from drawsheet.journal.grammar.usual import read_usual
from drawsheet.journal.lines import read_line
from drawsheet.journal.names.doubts import doubt_about
from drawsheet.journal.names.list_marks import mark_of
from drawsheet.journal.names.players import has_comma_in_name, read_header, read_player
from drawsheet.model import entries, private
from drawsheet.model.entries import AboutTable, Entry, Which, sides_in
from drawsheet.model.line import Kind
from drawsheet.model.outcome import DRAWN, Duel, Ending, Finishes, Number, Outcome, spell
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Roster
from drawsheet.model.sides import NONE, Player, people_in, together
from drawsheet.model.text import quote
from drawsheet.model.values import When

_Spelling = Callable[[str], str]
"""A name is written as it is, with `str`, or in quotes, with `quote`."""


def write_entry(entry: Entry, roster: Roster, table_word: str = "table") -> str:
    if isinstance(entry, entries.Add | entries.Edit | entries.Replace):
        _check_not_private(entry.player if isinstance(entry, entries.Add) else entry.new)
    if isinstance(entry, entries.Result | entries.Correct) and (turned := _winner_first(entry.outcome)):
        entry = type(entry)(Which(entry.match.number, entry.match.sides[::-1]), turned)
    text = _spell_entry(entry, str, table_word)
    with suppress(Refusal):
        again = _is_just_text(text) and (read_usual(text, roster) or read_entry(text, roster))
        if again and _spell_entry(again, quote) == _spell_entry(entry, quote):
            return text
    return _spell_entry(entry, quote, table_word)


def write_player(player: Player, roster: Roster) -> str:
    """Write the line that adds a player to a list which holds the roster so far."""
    _check_not_private(player)
    text = _spell_player(player, str)
    risky = (
        mark_of(text) or doubt_about(text) or read_header(text) or has_comma_in_name(text) or text[:4].lower() == "undo"
    )
    with suppress(Refusal):
        if not risky and _is_just_text(text) and not is_entry(player.name, roster):
            again = read_player(text)
            if _spell_player(again, quote) == _spell_player(player, quote):
                return text
    return _spell_player(player, quote)


def _check_not_private(player: Player) -> None:
    """Refuse a player with a private detail. Every command that enters a player comes through here."""
    if held := private.held_by(player):
        who = private.without_details(player.name) or "The player"
        raise Refusal(
            f"{who} is given with what looks like {held}, and anyone may read the pages.",
            "Leave that out, and try again.",
        )


def known_as(player: Player, name: _Spelling, person: str = "") -> str:
    """Spell a player, or one of a pair, by the name in the file, even where the pages leave part of it out."""
    if not (player.marked_name and private.kinds_in(player.marked_name)):
        return name(person or player.name)
    in_file = dict(zip(people_in(player.name), people_in(player.marked_name), strict=False))
    return quote(in_file.get(person, person) if person else player.marked_name)


def write_result(names: list[str], outcome: Outcome) -> str:
    if isinstance(outcome, Finishes) and outcome.has_only_a_winner:
        return DRAWN if outcome.winner is None else f"winner {names[outcome.winner]}"
    if isinstance(outcome, Finishes):
        listed = sorted(zip(names, outcome.finishes, strict=True), key=lambda pair: pair[1].place)
        in_order = not all(finish.text for finish in outcome.finishes)
        return ("order " if in_order else "") + ", ".join(f"{name} {finish.text}".rstrip() for name, finish in listed)
    if turned := _winner_first(outcome):
        return write_result(names[::-1], turned)
    sets = " ".join(map(str, outcome.sets))
    if outcome.ending is Ending.BOTH_ABSENT:
        text = f"{names[0]} v {names[1]}"
    elif _names_winner_first(outcome):
        text = f"{names[0]} {'drew' if outcome.is_draw else 'beat'} {names[1]} {sets}".rstrip()
    else:
        text = f"{names[0]} {sets} {names[1]}"
    return ", ".join([text, *outcome.marks])


def _names_winner_first(duel: Duel) -> bool:
    """Say whether the numbers alone would not show who won, so that the line needs "beat" or "drew"."""
    return not (duel.ending is Ending.PLAYED and duel.sets and len(duel.sets[0].numbers) == 2)


def _winner_first(outcome: Outcome) -> Duel | None:
    """Turn the result round if its line must name the winner first, and the winner is in the second seat."""
    if isinstance(outcome, Duel) and outcome.winner == 1 and _names_winner_first(outcome):
        return outcome.flipped()
    return None


def _is_just_text(text: str) -> bool:
    line = read_line(text)
    return line is not None and line.kind is Kind.TEXT and line.text == text


def _keyword(entry: Entry) -> str:
    """Most kinds of entry are named after the word that begins their line."""
    match entry:
        case entries.Result():
            return ""
        case entries.KeepRound():
            return "keep round"
        case entries.Referee():
            return entry.word
    return type(entry).__name__.lower()


def _spell_entry(entry: Entry, name: _Spelling, table_word: str = "table") -> str:
    names = [together(known_as(player, name) for player in side.players) for side in sides_in(entry)]
    match entry:
        case entries.Result(which, outcome) | entries.Correct(which, outcome):
            rest = f"{_number(which)} {write_result(names, outcome) if names[1:] or not outcome.duel else ''}"
        case entries.Note(which, text):
            about = _spell_match(which, names) if which else ""
            return f"note {about}: {text}" if about else f"note{':' if name is quote else ''} {text}"
        case entries.Stat(which, figures, person):
            rest = f"{_number(which)} {known_as(which.sides[0].players[0], name, person) if person else names[0]}"
            rest += f": {write_figures(figures)}"
        case entries.Figures():
            return write_figures_line(entry, names)
        case entries.Draw(seats):
            rest = " v ".join(known_as(player, name) if player else "bye" for player in seats)
        case entries.Pool(letter, _, word):
            return f"{word} {letter}: {', '.join(names)}"
        case entries.Heat(_, lanes):
            rest = ", ".join(_in_lanes(names, lanes))
        case entries.Round(number) | entries.KeepRound(number):
            rest = str(number)
        case entries.Bye(_, points, round_):
            given = [] if points is None else [spell(points)]
            rest = ", ".join([*names, *given, *([f"round {round_}"] if round_ else [])])
        case entries.Adjust(_, amount):
            rest = f"{names[0]}, {'+' if amount > 0 else ''}{spell(amount)}"
        case entries.Cancel(which) | entries.Keep(which) | entries.Detach(which):
            rest = _spell_match(which, names)
        case _:
            rest = _spell_day_entry(entry, names, name, table_word)
    return f"{_keyword(entry)} {rest.strip()}".strip()


def _in_lanes(names: list[str], lanes: tuple[int, ...]) -> list[str]:
    if not lanes:
        return names
    in_lane = dict(zip(lanes, names, strict=True))
    return [in_lane.get(lane, EMPTY_LANE) for lane in range(1, lanes[-1] + 1)]


def _spell_day_entry(entry: Entry, names: list[str], name: _Spelling, table_word: str) -> str:
    match entry:
        case entries.Start() | entries.Move() | entries.Pair() | entries.Plan() | entries.Postpone():
            return ", ".join(filter(None, [_spell_match(entry.match, names), *when_and_where(entry, table_word)]))
        case entries.Attach(which, file, given):
            fields = [name(file), *(f"{known_as(player, name)}={name(other)}" for player, other in given)]
            return f"{_spell_match(which, names)}: {'; '.join(fields)}"
        case entries.Referee(which, referee, _, is_exact):
            who = known_as(referee, quote if is_exact else name) if referee else NONE
            return f"{_spell_match(which, names)}: {who}"
        case entries.Delay(minutes, since):
            return f"{minutes}, from {since:%H:%M}" if since else str(minutes)
        case entries.Add(player, against, pool):
            place = f"; against={known_as(against, name)}" if against else (f"; pool={pool}" if pool else "")
            return _spell_player(player, quote if doubt_about(player.name) else name) + place
        case entries.Edit(player, new, person) | entries.Replace(player, new, person):
            return f"{known_as(player, name, person)}: {_spell_player(new, name)}"
        case entries.Withdraw(_, after_match):
            return names[0] + (", after match" if after_match else "")
        case entries.Absent(_, When(day, time)):
            return f"{names[0]}, until {f'{day} ' if day else ''}{time:%H:%M}"
        case entries.Absent(_, int(round_)):
            return f"{names[0]}, until round {round_}"
        case _:
            return ", ".join(names)


def when_and_where(entry: AboutTable | entries.Pair | entries.Plan | entries.Postpone, table_word: str) -> list[str]:
    if isinstance(entry, entries.Postpone):
        return [str(entry.day)] if entry.day else []
    when = []
    if isinstance(entry, entries.Plan):
        when = [str(entry.day or ""), "" if entry.time is None else f"{entry.time:%H:%M}"]
    return [*filter(None, [" ".join(when).strip(), f"{table_word} {entry.table}" if entry.table else ""])]


def write_figures(figures: Iterable[tuple[str, Number | None]]) -> str:
    return ", ".join(f"{name} {NONE if value is None else spell(value)}" for name, value in figures)


def _spell_match(which: Which, names: list[str]) -> str:
    return f"{_number(which)} {' v '.join(names)}".strip()


def _number(which: Which) -> str:
    return "" if which.number is None else f"M{which.number}"


def _spell_player(player: Player, name: _Spelling) -> str:
    fields = [name(player.name)]
    if player.club:
        fields.append(name(player.club))
    if player.rating is not None:
        fields.append(spell(player.rating))
    if player.start_number:
        fields.append(f"no={name(player.start_number)}")
    fields += (f"{key}={name(value)}" for key, value in player.details.items())
    return "; ".join([*fields, *(f"alias={name(alias)}" for alias in player.aliases)])
