from pathlib import Path
from unittest import mock

import pytest

from drawsheet.desk.starting.presets import PRESETS
from helpers import read, run, share_of


@pytest.mark.parametrize("preset", share_of(PRESETS, 2, 15))
def test_the_demo_plays_every_preset_to_its_end_and_leaves_only_the_pages(preset):
    with mock.patch("drawsheet.terminal.commands.demo._SECONDS_A_STEP", 0):
        ran = run("demo", preset)
    assert (ran.status, ran.err) == (0, "")
    assert "Final places" in read("output/index.html")
    assert [path.name for path in Path().iterdir()] == ["output"]
