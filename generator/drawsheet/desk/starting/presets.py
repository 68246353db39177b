"""Starter files. A preset is only a few setting lines."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from drawsheet.model import limits
from drawsheet.model.text import masked, quote

ANY_SPORT = "any sport"


class Preset(NamedTuple):
    meaning: str
    settings: str
    """With "; " between them."""
    sport: str = ANY_SPORT
    """The line of the first question that it stands in. Several presets may share one."""
    played_on: str = "Tables"
    """The setting that counts them. Empty if there is nothing to count."""


DEFAULT = "knockout"
PRESETS = {
    "knockout": Preset("lose once and you are out", "Format: knockout"),
    "plate": Preset(
        "a knockout, and a plate for those who lose their first match", "Format: knockout; Consolation: first match"
    ),
    "double-elimination": Preset("lose twice and you are out", "Format: double elimination"),
    "pools": Preset("pools of four, then a knockout", "Format: pools then knockout; Pool size: 4; Qualify: 2"),
    "league": Preset("everyone meets everyone", "Format: round robin"),
    "football": Preset(
        "groups with three points for a win, then a knockout",
        "Format: pools then knockout; Points: 3, 1, 0; Tiebreaks: difference, scored, head-to-head; Third place: yes",
        "team sports",
        "Pitches",
    ),
    "chess": Preset(
        "Swiss rounds", "Format: swiss; Tiebreaks: buchholz cut 1, buchholz, sonneborn-berger", "board games", "Boards"
    ),
    "table-tennis": Preset(
        "pools, then a knockout, best of five",
        "Format: pools then knockout; Best of: 5; Length: 11; Pace: 2; Points: 2, 0, 1, 0; Walkover score: 3-0; "
        "Tiebreaks: head-to-head, head-to-head ratio, head-to-head games ratio",
        "racket sports",
    ),
    "backgammon": Preset(
        "two lives, then a knockout, drawn by lot",
        "Format: lives then knockout; Seeding: random; Lives: 2; Switch: 8; Length: 7",
        "board games",
        "Boards",
    ),
    "race": Preset(
        "heats of up to six, the fastest two going on",
        "Format: heats; Heat size: 6; Advance: 2; Better: low",
        "races",
        "",
    ),
    "classic": Preset(
        "a knockout for up to 16, with short names and scores up to 99",
        "Format: knockout; Most players: 16; Name letters: 12; Highest score: 99",
    ),
}


def by_sport() -> dict[str, list[str]]:
    sports: dict[str, list[str]] = {}
    for name, preset in PRESETS.items():
        sports.setdefault(preset.sport, []).append(name)
    return sports


def starter(preset: str, day: date | None = None, title: str = "", more: Sequence[str] = ()) -> str:
    """`more` are further setting lines."""
    lines = [
        *heading(day, title),
        *PRESETS[preset].settings.split("; "),
        *more,
        "",
        '# One name to a line, strongest first. Results follow the names, like "Ana 3-1 Bo".',
        "Players:",
    ]
    return "\n".join(lines) + "\n"


def heading(day: date | None, title: str) -> list[str]:
    needs_quotes = "#" in title or masked(title) != title
    return [
        f"Drawsheet: {limits.FORMAT_VERSION}",
        "# Edit this file in any editor: the wall follows each save. A line that begins with # is a comment.",
        f"Title: {quote(title) if needs_quotes else title}" if title else "# Title: Friday Club Night",
        f"Date: {day}" if day else "# Date: 2026-03-13",
    ]
