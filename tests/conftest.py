import gc
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("helpers")

from helpers import sweep  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=sweep(25, 150),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# As in the program itself.
gc.set_threshold(200_000, 2)


def pytest_runtest_logstart():
    """Sets aside what outlives a test, or the watcher's sweep after each build would go through all of it."""
    gc.collect()
    gc.freeze()


@pytest.fixture
def tmp_path(tmp_path_factory):
    """This replaces pytest's own, which lists every earlier test's folder to find a number for the new one."""
    return Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("DRAWSHEET_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skipped, which DRAWSHEET_NO_SKIPS forbids: {report.longrepr}"
    return report
