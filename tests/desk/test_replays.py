"""A save does not repeat the work of its preview."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from threading import Event

import pytest

from drawsheet.desk import desk
from drawsheet.desk.actions import Actions
from drawsheet.desk.replies import Refused, Saved
from helpers import NOW, read, write

NIGHT = "Tables: 2\nPlayers:\nAna\nBo\nCy\nDee\nResults:\ndraw Ana v Dee\ndraw Bo v Cy\n"


@pytest.fixture
def replays(monkeypatch):
    seen, replay_bytes = [], desk.replay_bytes
    monkeypatch.setattr(desk, "replay_bytes", lambda data, title: seen.append(data) or replay_bytes(data, title))
    desk._replay_of.cache_clear()
    return seen


def at_the_desk():
    return Actions(desk.Desk(write(NIGHT), lambda: datetime.fromisoformat(NOW)))


@pytest.mark.parametrize("typed", ["ana 3-1", "start M1"])
def test_a_line_that_was_previewed_is_saved_without_a_replay(replays, typed):
    actions = at_the_desk()
    actions.rehearsal().enter(typed)
    assert replays
    replays.clear()
    assert (type(actions.enter(typed)), replays) == (Saved, [])


def test_a_file_that_changed_after_the_preview_is_checked_again():
    actions = at_the_desk()
    assert type(actions.rehearsal().enter("M1 3-1")) is Saved
    write(NIGHT + "M1 Ana 0-3 Dee\n")
    assert (type(actions.enter("M1 3-1")), read()) == (Refused, NIGHT + "M1 Ana 0-3 Dee\n")


def test_whoever_asks_during_a_replay_gets_that_one(monkeypatch):
    begun, go_on = Event(), Event()

    def slowly(data, title):
        if not begun.is_set():
            begun.set()
            go_on.wait(0.2)
        go_on.set()
        return object()

    monkeypatch.setattr(desk, "replay_bytes", slowly)
    with ThreadPoolExecutor() as threads:
        first = threads.submit(desk.replayed, b"asked for twice", "")
        begun.wait()
        assert desk.replayed(b"asked for twice", "") is first.result()
