"""Opens the file that the organiser names, and finds the competition in it."""

from contextlib import suppress
from pathlib import Path

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.journal.disk import decoding, store
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, in_words, nearest


def pick_competition(event: Event, name: str | None) -> Competition:
    """Give the competition that is named, or else the one in which the file ends."""
    if found := event.competition(name or event.last_section):
        return found
    names = tuple(competition.name for competition in event.competitions)
    starting = [each for each in event.competitions if fold(each.name).startswith(fold(name or ""))]
    if len(starting) == 1:
        return starting[0]
    close = nearest(name or "", names)
    remedy = f"Did you mean {close}?" if close else f"Choose {in_words(names, 'or')}."
    raise Refusal(f'There is no competition "{name}".', remedy, meant=close or "")


def unreadable(path: Path, error: OSError) -> Refusal:
    if isinstance(error, FileNotFoundError):
        return Refusal(f"There is no file {path}.", 'Check the name and the folder, or start one with "drawsheet run".')
    return Refusal(f"{path} cannot be read ({error.strerror or error}).", "Give a text file that you may open.")


def read_file(path: Path) -> bytes:
    try:
        return store.read_bytes(path)
    except OSError as error:
        raise unreadable(path, error) from None


def encoding_note(path: Path, event: Event, data: bytes | None = None) -> str | None:
    """Say so if the file is read as Windows-1252. If it cannot be read at all, whoever opens it says why."""
    with suppress(OSError, Refusal):
        names = (player.name for each in event.competitions for player in each.roster)
        return decoding.windows_note(str(path), decoding.decode(data or store.read_bytes(path)), names)
    return None
