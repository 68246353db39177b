"""Describes a finished set of pages, and makes the two tiny files that tell open pages about it."""

import json
import time
from collections.abc import Mapping
from typing import Protocol


class Site(Protocol):
    @property
    def version(self) -> str:
        """The version changes whenever the pages do."""

    @property
    def files(self) -> Mapping[str, str]:
        """The files are listed by name, in the order in which they must be written."""

    @property
    def policy(self) -> str:
        """The pages work under this Content-Security-Policy."""


class Trouble(OSError):
    """The pages cannot be made, written or served. The message gives the cause and the remedy."""


def heartbeat(version: str, is_live: bool) -> dict[str, str]:
    now = time.time()
    stamp = {"version": version, "live": is_live, "beat": round(now * 1000)}
    return {
        # A page without scripts starts its rotation from this, so that reloading does not send it back to page 1.
        "turn.css": f":root{{--clock:{int(now) % 86400}s}}",
        "stamp.js": f"drawsheet.stamp({json.dumps(stamp)})",
    }
