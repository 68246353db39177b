"""Drawsheet runs a club tournament from one text file. These three functions are its whole Python interface."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from drawsheet._api import build, load, loads

__all__ = ["build", "load", "loads"]


def __getattr__(name: str) -> object:
    """Imports them when they are first used, so that the command can tune the garbage collector before that."""
    if name not in __all__:
        raise AttributeError(f"module 'drawsheet' has no attribute {name!r}")
    from drawsheet import _api

    return getattr(_api, name)
