"""start.py offers the engine to whoever gives `analyse`, and to nobody else."""

import importlib.util
from unittest import mock

import pytest

from helpers import ROOT


@pytest.mark.parametrize(
    ("command", "platform", "has_it", "answer", "installs"),
    [
        ("analyse", "linux-x86_64", False, "y", True),
        ("analyse", "linux-x86_64", False, "", False),
        ("analyse", "linux-x86_64", True, "y", False),
        ("analyse", "linux-aarch64", False, "y", False),
        ("run", "linux-x86_64", False, "y", False),
    ],
)
def test_the_offer(command, platform, has_it, answer, installs):
    spec = importlib.util.spec_from_file_location("start", ROOT / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.sys = mock.Mock(argv=["start.py", command, "night.txt"], platform="linux")
    start.sysconfig = mock.Mock(get_platform=lambda: platform)
    start.has, start.input, start.work = lambda _: has_it, lambda _: answer, mock.Mock()
    start.offer_engine()
    assert [call.args[-1] for call in start.work.call_args_list] == [f"{ROOT}[backgammon]"] * installs
