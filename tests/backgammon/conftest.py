import pytest

from drawsheet.backgammon.caps import Worker


@pytest.fixture(scope="session")
def worker():
    with Worker() as shared:
        yield shared


@pytest.fixture(autouse=True)
def one_worker_for_all(worker, monkeypatch):
    """Starting the worker's process would otherwise take most of each test's time."""
    monkeypatch.setattr(Worker, "__enter__", lambda _: worker)
