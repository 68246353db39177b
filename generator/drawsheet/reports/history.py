"""The history tells each entry in plain words."""

from collections.abc import Iterator
from datetime import date, time
from typing import NamedTuple

from drawsheet.director.queue import until_in_words
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event, Happening
from drawsheet.formats import FORMATS
from drawsheet.journal.writing import when_and_where, write_figures
from drawsheet.model import entries
from drawsheet.model.entries import AboutPlayer, DrawLine
from drawsheet.model.outcome import HALF, Number, spell
from drawsheet.model.sides import Player
from drawsheet.model.text import counted, fold, in_words
from drawsheet.reports import rubbers
from drawsheet.reports.words import result_in_words


class Told(NamedTuple):
    line: int
    day: date | None
    time: time | None
    competition: str
    words: str
    remark: str
    match: int | None = None
    players: tuple[Player, ...] = ()


def history(event: Event) -> list[Told]:
    """Tell the entries in the order of the file, noting each correction beside the result that it corrected."""
    told: list[Told] = []
    latest: dict[tuple[str, int | None], int] = {}
    for happening in event.history:
        own = _told(happening, event.floor.word)
        key = (own.competition, own.match)
        if isinstance(happening.entry, entries.Correct | entries.Cancel) and key in latest:
            index = latest.pop(key)
            now = result_in_words(happening.sides, happening.outcome) if happening.outcome else ""
            told[index] = told[index]._replace(
                words=f"{told[index].words} [{f'corrected to: {now}' if now else 'cancelled'}]"
            )
        if isinstance(happening.entry, entries.Result | entries.Correct):
            latest[key] = len(told)
        told.append(own)
    return sorted([*told, *_undone(event)], key=lambda each: each.line)


def in_plain_words(happening: Happening, table_word: str) -> str:
    entry, players, number = happening.entry, happening.sides, f"M{happening.match}"
    now, before = (result_in_words(players, each) if each else "" for each in (happening.outcome, happening.earlier))
    upset, names = ", an upset" if happening.is_upset else "", [player.name for player in players]
    pairing = " v ".join(names) if len(names) == 2 else in_words(names)
    paired = happening.competition.match(happening.match) if happening.match and happening.table else None
    table = f"{paired.table_word if paired and paired.table else table_word} {happening.table}"
    if isinstance(entry, AboutPlayer):
        return _about_player(entry, happening.names, happening.competition)
    if isinstance(entry, entries.AboutFigures):
        return _about_figures(entry, names, happening.competition)
    if isinstance(entry, entries.RubberEntry):
        return rubbers.told(happening, entry)
    if isinstance(entry, entries.Bye):
        return (
            f"{names[0]} has a bye{f' in round {entry.round}' if entry.round else ''}, for {_points(happening, entry)}"
        )
    if isinstance(entry, entries.Adjust) and FORMATS[happening.competition.settings.format[0]].has_rungs:
        return f"{names[0]} moves {'up' if entry.amount > 0 else 'down'} {counted(abs(int(entry.amount)), 'rung')}"
    if isinstance(entry, DrawLine | entries.Round | entries.Ruling | entries.Adjust):
        return _about_phase(entry, names, happening.competition)
    if isinstance(entry, entries.AboutPlan):
        return _about_plan(entry, number, pairing, table_word)
    if isinstance(entry, entries.Stat):
        return f"Figures of {entry.person or names[0]} in {number}: {write_figures(entry.figures)}"
    if isinstance(entry, entries.Attach):
        return f"{number} ({pairing}) has the record {entry.file}"
    if isinstance(entry, entries.Note):
        return f"Note on {number}: {entry.text}" if happening.match else f"Note: {entry.text}"
    return {
        entries.Result: f"{number}: {now}{upset}",
        entries.Correct: f"{number} corrected: {now}{upset} (it was: {before})",
        entries.Cancel: f"{number} cancelled (it was: {before or pairing})",
        entries.Keep: f"{number}: the correction stands, and nobody moves",
        entries.Pair: f"{number} paired{f' on {table}' if happening.table else ''}: {pairing}",
        entries.Start: f"{number} started{f' on {table}' if happening.table else ''}: {pairing}",
        entries.Move: f"{number} moved to {table}: {pairing}",
        entries.Detach: f"{number} ({pairing}) has no record now",
        entries.Close: "Closed",
        entries.Reopen: "Reopened",
    }[type(entry)]


def _about_plan(entry: entries.AboutPlan, number: str, pairing: str, table_word: str) -> str:
    if isinstance(entry, entries.Delay):
        what = f"The day's plan from {entry.since:%H:%M} on" if entry.since else "The rest of the day's plan"
        return f"{what} is moved by {counted(entry.minutes, 'minute')}"
    if isinstance(entry, entries.Plan):
        return (
            f"{number} planned for {', '.join(when_and_where(entry, table_word))}: {pairing or 'players not known yet'}"
        )
    if isinstance(entry, entries.Referee):
        return f"{entry.referee.name if entry.referee else 'Nobody'} is the {entry.word} of {number}"
    return f"{number} postponed{f' until {entry.day}' if entry.day else ''}: {pairing}"


def in_halves(points: Number) -> str:
    return "½" if points == HALF else spell(points)


def _points(happening: Happening, bye: entries.Bye) -> str:
    competition = happening.competition
    phases = [each for each, line in competition.opened_at.items() if line.number <= happening.line.number]
    usual = phases[-1].bye_points if phases else None
    points = bye.points if bye.points is not None else usual.full if usual else 0
    return f"{in_halves(points)} {'point' if 0 < points <= 1 else 'points'}"


def _about_player(entry: AboutPlayer, names: tuple[str, ...], competition: Competition) -> str:
    match entry:
        case entries.Add(_, against, pool):
            pool_word = FORMATS[competition.settings.format[0]].pool_word
            where = f", in {pool_word} {pool}" if pool and _has_several_pools(competition) else ""
            return f"{names[0]} is entered" + (f", against {against.name}" if against else where)
        case entries.Edit(_, new, person):
            return _edited(person or names[0], new)
        case entries.Replace(_, new, person):
            return f"{new.name} takes the place of {person or names[0]}"
        case entries.Withdraw(_, after_match):
            return f"{names[0]} withdraws" + (" after the running match" if after_match else "")
        case entries.Absent(_, until):
            return f"{names[0]} is absent{until_in_words(until)}"
        case _:
            said = {
                entries.Remove: "is struck from the list",
                entries.Swap: "change places",
                entries.Reinstate: "is reinstated",
                entries.Return: "is back",
                entries.Repechage: "takes the place of a qualifier who withdrew",
            }
            return f"{in_words(names)} {said[type(entry)]}"


def _edited(name: str, new: Player) -> str:
    details = [new.club, "" if new.rating is None else spell(new.rating)]
    details += (f"{key} {new.details[key]}" for key in ("category", "handicap") if key in new.details)
    if new.name == name and any(details):
        return f"{name} now has: {', '.join(filter(None, details))}"
    return f"{name} is now {', '.join(filter(None, [new.name, *details]))}"


def _has_several_pools(competition: Competition) -> bool:
    """A league is one pool, which nobody calls pool A."""
    return any(len(phase.by_pool()) > 1 for phase in competition.reached)


def _about_figures(entry: entries.AboutFigures, names: list[str], competition: Competition) -> str:
    word = next((phase.scorebook.word for phase in competition.reached if phase.scorebook), "round")
    if isinstance(entry, entries.KeepRound):
        return f"{word.title()} {entry.round}: the correction stands, and nobody moves"
    texts = [each.finish.text if each.finish else "cleared" for each in entry.figures]
    if entry.rounds[1:]:
        return f"{names[0]}, {word}s {entry.rounds[0]} to {entry.rounds[-1]}: {', '.join(texts)}"
    return f"{word.title()} {entry.rounds[0]}: {', '.join(map(' '.join, zip(names, texts, strict=True)))}"


def _about_phase(
    entry: DrawLine | entries.Round | entries.Ruling | entries.Adjust, names: list[str], competition: Competition
) -> str:
    match entry:
        case entries.Draw():
            return f"Drawn: {' v '.join(names) or 'two byes'}{' has a bye' if len(names) == 1 else ''}"
        case entries.Pool() if _has_several_pools(competition):
            return f"Drawn in {entry.word.lower()} {entry.name}: {', '.join(names)}"
        case entries.Pool() | entries.Heat():
            return f"Drawn together: {', '.join(names)}"
        case entries.Round():
            return f"Round {entry.number} opens"
        case entries.Ruling():
            return f"Ruled, where they are level: {', then '.join(names)}"
        case entries.Adjust():
            return f"{names[0]} is adjusted by {'+' if entry.amount > 0 else ''}{spell(entry.amount)}"


def _told(happening: Happening, table_word: str) -> Told:
    line, words, name = happening.line, in_plain_words(happening, table_word), happening.competition.name
    return Told(line.number, line.day, line.time, name, words, line.remark, happening.match, happening.players)


def _undone(event: Event) -> Iterator[Told]:
    names = {fold(competition.name): competition.name for competition in event.competitions}
    for line, competition, taken_back in event.undone:
        yield Told(line.number, None, line.time, names.get(competition, ""), f"Undone: {taken_back.text}", line.remark)
