"""The desk says how long the evening will be before the draw, while that can still be changed."""

from contextlib import suppress
from datetime import timedelta
from statistics import median_low

from drawsheet.club.opening import read_file
from drawsheet.desk import configuring
from drawsheet.desk.conversation import Cancelled, Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Styled
from drawsheet.desk.starting import handicaps, two_cups
from drawsheet.desk.words import requests, settings
from drawsheet.director.forecast import estimated_end
from drawsheet.director.hall import starts_at
from drawsheet.engine.event import Event
from drawsheet.engine.replay import replay
from drawsheet.formats import FORMATS
from drawsheet.journal.disk.decoding import decode
from drawsheet.journal.lines import read_line
from drawsheet.journal.settings.day_values import MOST_TABLES
from drawsheet.model.line import Kind
from drawsheet.model.problems import Refusal
from drawsheet.model.text import counted, fold, shortened

_ENOUGH_FOR_CUPS = 8
# The first of these settings that a format has is offered as an example.
_CHANGES = {
    "Heat size": "heat size 8",
    "Reach": "reach 2",
    "Pool size": "pool size 6",
    "Rounds": "rounds 5",
    "Legs": "legs 3",
}


def agree_on(desk: Desk) -> Dialogue[None]:
    """Sum the evening up, and take changes to its settings until the organiser is content."""

    def change(answer: str) -> object:
        if fold(answer) in ("y", "yes", "ok", "go", "start", "next", "done"):
            raise Cancelled
        if fold(answer) == "quit":
            raise EOFError
        if requests.request_in(answer) == ("two cups", ""):
            two_cups.create(desk, desk.competition())
            tell(desk)
            # A further setting would reach only one of the three competitions.
            raise Cancelled
        if (size := configuring.top_cut_in(answer, desk.competition())) is not None:
            return configuring.set_top_cut(desk, desk.competition(), size)
        line, event = read_line(answer), desk.event()
        line = line and settings.with_colon(line, event, desk.competition())
        if line and line.kind is not Kind.SETTING:
            line = settings.without_colon(line, event, desk.competition())
        if not line:
            raise Refusal(
                f'"{shortened(answer)}" is not a setting.', 'Press Enter to go on; "add Gus" works after that.'
            )
        return configuring.set_setting(desk, desk.competition(), line)

    with suppress(Cancelled):
        while True:
            tell(desk)
            competition = desk.competition()
            if len(competition.roster) >= _ENOUGH_FOR_CUPS and not two_cups.obstacle(desk.event(), competition):
                desk.say(two_cups.OFFER)
            yield from desk.until_accepted(f"Enter to begin, or a change like {_examples(desk)}:", change)


def _examples(desk: Desk) -> str:
    floor, phase = desk.event().floor, desk.competition().playing
    kind = FORMATS[phase.setup.format] if phase else None
    own = next((example for title, example in _CHANGES.items() if kind and kind.option(title)), "best of 3")
    if phase and phase.scorebook:
        own = f"{phase.scorebook.word}s {phase.scorebook.rounds // 2 or 2}"
    elif phase and phase.settings.values.get("Lanes"):
        own = "lanes 8"
    return f'"{settings.plural_of(floor)} {floor.count + 2}" or "{own}"' if floor.count else f'"{own}"'


def tell(desk: Desk) -> None:
    """Sum the evening up, like "19 players, 37 matches, about 3 h 10 on 4 tables"."""
    event = desk.event()
    phase = None if event.competitions[1:] else event.competitions[0].playing
    if phase and phase.scorebook and phase.setup.is_last:
        desk.say(
            Styled(
                f"{len(phase.seeds)} are entered, for {counted(phase.scorebook.rounds, phase.scorebook.word)}.", "bold"
            )
        )
        if lacking := handicaps.about_those_without(event.competitions[0]):
            desk.say(Styled(lacking, "warning"))
        return
    floor, (length, counts) = event.floor, _played_out(desk, event)
    noun = phase.matches[0].noun if phase and phase.matches else "match"
    words = (noun, "matches" if noun == "match" else f"{noun}s")
    parts = [entrants_in(event), _matches(event, counts, words)]
    if length is not None and floor.count:
        parts.append(f"about {_in_hours(length)} on {counted(floor.count, floor.word, settings.plural_of(floor))}")
    desk.say(Styled(", ".join(parts) + ".", "bold"))


def entrants_in(event: Event) -> str:
    """Count everyone who is in any competition, like "19 players"."""
    names = {fold(player.name) for each in event.competitions for player in each.roster}
    return counted(len(names), event.competitions[0].entrant)


def _played_out(desk: Desk, event: Event) -> tuple[timedelta | None, list[int]]:
    """Estimate how long the event takes, and count the matches of each play-out. Not every event has an end."""
    now, text = desk.clock().replace(second=0, microsecond=0), decode(read_file(desk.path)).text
    begins, copies = max(now, min(starts_at(each, event, now) or now for each in event.competitions)), list[Event]()

    def fresh() -> Event:
        # Only an event with tables is played out, and only that shows which matches are needed.
        copies.append(replay(text if event.floor.count else f"{text}\nTables: {MOST_TABLES}\n", ""))
        return copies[-1]

    if not (end := estimated_end(fresh, begins)):
        return None, []
    counts = [sum(bool(match.outcome) for each in copy.competitions for match in each.matches) for copy in copies]
    return end - begins, counts


def _matches(event: Event, counts: list[int], words: tuple[str, str]) -> str:
    if counts:
        about = "about " if len(set(counts)) > 1 else ""
        return about + counted(median_low(counts), *words)
    if any(each.playing and each.playing.is_open_ended for each in event.competitions):
        return 'who play until you type "close"'
    return f"about {counted(sum(each.most_matches() for each in event.competitions), *words)}"


def _in_hours(length: timedelta) -> str:
    hours, minutes = divmod(5 * max(1, round(length / timedelta(minutes=5))), 60)
    if not hours:
        return f"{minutes} min"
    return f"{hours} h {minutes:02}" if minutes else f"{hours} h"
