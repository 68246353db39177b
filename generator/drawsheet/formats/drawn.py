"""A format starts from here if its matches come from a draw."""

from drawsheet.formats.contract import Drawn

__all__ = ["Drawn"]
