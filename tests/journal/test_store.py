import os
import signal
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

from drawsheet.journal.disk import store
from drawsheet.terminal.asking import desk_for
from helpers import load, read, run, write

FOUR = "Players: Ana, Bo, Cy, Dee\n"


def test_a_result_is_synced_before_it_is_confirmed(monkeypatch):
    write(FOUR)
    monkeypatch.setattr(store, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(os, "fsync", lambda _: print("synced", "M1 Ana" in read()))
    assert run("do", "night.txt", "M1 3-1").out.startswith("synced True\n")


def test_an_editor_saving_between_the_check_and_the_write_is_checked_again(monkeypatch):
    write(FOUR)
    real_append = store.append

    def append(path, addition, expected):
        write(FOUR + "Dee 3-0 Ana\n")
        real_append(path, addition, expected)

    monkeypatch.setattr(store, "append", append)
    assert "already has a result" in run("do", "night.txt", "M1 3-1").err
    assert read() == FOUR + "Dee 3-0 Ana\n"


def test_ctrl_c_at_a_keyboard_is_too_late_once_the_line_is_being_written(monkeypatch):
    write(FOUR)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr(store, "append_to_log", lambda *_: signal.raise_signal(signal.SIGINT))
    with suppress(KeyboardInterrupt):
        written = desk_for(Path("night.txt"), datetime.now).write(None, lambda *_: ["Ana beat Dee"])
    assert (len(written.happenings), load()["M1"]["winner"]) == (1, "Ana")


def test_a_folder_or_a_link_that_leads_in_a_circle_is_refused_plainly():
    with suppress(OSError):
        Path("night.txt").symlink_to("night.txt")
    for path in ("night.txt", Path.cwd().anchor):
        assert run("do", path, "M1 3-1").status == 1
