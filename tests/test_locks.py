"""A folder that cannot lock files, as on some network drives."""

import errno
import os
from pathlib import Path
from unittest import mock

import pytest
from filelock import FileLock

from helpers import read, run, write

FOUR = "Players: Ana, Bo, Cy, Dee\n"
NO_LOCKS = [OSError(number, os.strerror(number)) for number in (errno.ENOLCK, errno.ENOTSUP, errno.EINVAL)]


@pytest.mark.parametrize("error", [*NO_LOCKS, NotImplementedError()], ids=repr)
@pytest.mark.parametrize("command", [["do", "night.txt", "M1 3-1"], ["build", "night.txt"], ["run", "night.txt"]])
def test_the_cause_and_the_remedy_are_named_and_nothing_is_written(error, command):
    write(FOUR)
    with mock.patch.object(FileLock, "acquire", side_effect=error):
        ran = run(*command)
    assert (ran.status, "cannot lock files" in ran.err, "own disk" in ran.err) == (1, True, True)
    assert (read(), Path("output/index.html").exists()) == (FOUR, False)


def test_a_full_disk_is_still_called_that():
    write(FOUR)
    with mock.patch.object(FileLock, "acquire", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        assert "disk has room" in run("do", "night.txt", "M1 3-1").err


def test_the_event_can_still_be_looked_at():
    write(FOUR)
    with mock.patch.object(FileLock, "acquire", side_effect=NO_LOCKS[0]):
        assert [run(command, "night.txt").status for command in ("show", "check", "export")] == [0, 0, 0]
