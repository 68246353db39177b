"""What Windows and macOS do differently, played by stand-ins that follow their documentation."""

import ctypes
import errno
import io
import os
import selectors
import socket
import sys
import webbrowser
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

from drawsheet.journal.disk import store
from drawsheet.live import connections, server
from drawsheet.live.site import Trouble
from drawsheet.terminal import paper
from drawsheet.terminal.interrupts import ignoring
from helpers import load, read, run, write

FOUR = "Players: Ana, Bo, Cy, Dee\n"


@pytest.fixture
def windows(monkeypatch):
    """Gives its kernel32."""
    for module in (store, connections):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(store, "time", mock.Mock())
    monkeypatch.setattr(ctypes, "windll", mock.Mock(), raising=False)
    return ctypes.windll.kernel32


@pytest.mark.parametrize(("refusals", "status", "winner"), [(5, 0, "Ana"), (999, 1, None)])
def test_on_windows_a_file_that_a_scanner_holds_is_waited_for_but_not_for_ever(windows, refusals, status, winner):
    write(FOUR)
    real_open, left = os.open, iter(range(refusals))

    def held(path, flags, *rest, **options):
        if Path(path).name == "night.txt" and flags & os.O_APPEND and next(left, None) is not None:
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(path, flags, *rest, **options)

    with mock.patch("os.open", held):
        assert (run("do", "night.txt", "M1 3-1").status, load()["M1"]["winner"]) == (status, winner)


def test_on_windows_a_new_file_has_its_line_ends_and_the_spare_copy_is_hidden(windows, monkeypatch):
    monkeypatch.setattr(os, "linesep", "\r\n")
    run("enter", "night.txt", keys=["Ana", "Bo", "", "ana won"])
    data = Path("night.txt").read_bytes()
    assert (data.count(b"\n"), load()["champion"]) == (data.count(b"\r\n"), "Ana")
    windows.SetFileAttributesW.assert_called_with(str(Path(".night.txt.typed").resolve()), 2)


def test_the_server_works_with_the_plain_select_of_windows(windows, monkeypatch):
    monkeypatch.setattr(selectors, "DefaultSelector", selectors.SelectSelector)
    with mock.patch.dict(sys.modules, resource=None):
        running = server.Server(server.Shelf(), "127.0.0.1", 0)
    with socket.create_connection(("127.0.0.1", running.port)) as phone:
        phone.sendall(b"GET / HTTP/1.0\r\n\r\n")
        assert phone.recv(99).startswith(b"HTTP/1.0 404")
    running.stop()


def test_a_port_that_windows_reserves_is_named(monkeypatch):
    monkeypatch.setattr(socket.socket, "bind", mock.Mock(side_effect=PermissionError(errno.EACCES, "Forbidden")))
    with pytest.raises(Trouble, match=r"Port 8770 is not allowed.*--port 8771"):
        server.Server(server.Shelf(), "127.0.0.1", 8770)


def test_output_in_windows_1252_still_gets_a_code_and_the_address(monkeypatch):
    # Without this, a pipe on Windows is switched to UTF-8.
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    write(FOUR)
    narrow = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    with mock.patch("helpers.redirect_stdout", return_value=mock.patch("sys.stdout", narrow)):
        run("run", "night.txt", "--serve", "--host", "127.0.0.1", "--port", "0")
    printed = narrow.buffer.getvalue()
    assert (b"#" * 50 in printed, b"?" * 5 in printed, b"Phones: http://127.0.0.1" in printed) == (True, False, True)


def test_a_signal_that_the_system_lacks_is_passed_over():
    with mock.patch("signal.signal") as set_handler, ignoring("SIGNONE", "SIGINT"):
        assert set_handler.call_count == 1


@pytest.mark.parametrize(("refusal", "plain_syncs"), [(None, 0), (OSError(errno.ENOTSUP, "Not supported"), 2)])
def test_on_macos_the_drives_cache_is_flushed_where_the_disk_allows(monkeypatch, refusal, plain_syncs):
    write(FOUR)
    fcntl = mock.Mock(F_FULLFSYNC=51, fcntl=mock.Mock(side_effect=refusal))
    monkeypatch.setattr(store, "sys", SimpleNamespace(platform="darwin"))
    with mock.patch.dict(sys.modules, fcntl=fcntl), mock.patch("os.fsync") as fsync:
        store.append(Path("night.txt"), b"M1 3-1\n", FOUR.encode())
        store.append_to_log(Path("log"), b"M1 3-1\n")
    assert ([call.args[1] for call in fcntl.fcntl.call_args_list], fsync.call_count) == ([51, 51], plain_syncs)
    assert read() == FOUR + "M1 3-1\n"


@pytest.mark.parametrize(("platform", "opened"), [("win32", True), ("darwin", True), ("linux", False)])
def test_only_linux_needs_a_display_for_the_browser_to_be_opened(monkeypatch, platform, opened):
    monkeypatch.setattr(paper, "sys", SimpleNamespace(platform=platform, stdout=SimpleNamespace(isatty=lambda: True)))
    with mock.patch.dict(os.environ, clear=True), mock.patch.object(webbrowser, "open") as browser:
        paper.open_in_browser(Path("Café #1/index.html"))
    assert [call.args[0].endswith("/Caf%C3%A9%20%231/index.html") for call in browser.call_args_list] == [True] * opened
