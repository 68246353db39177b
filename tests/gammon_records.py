"""A match that GNU Backgammon played against itself, in which Ana loses 1-3 to Bo."""

from pathlib import Path

RECORDS = Path(__file__).parent / "backgammon/records"
MAT = (RECORDS / "three-points.mat").read_text(encoding="utf-8")
ANALYSED = (RECORDS / "three-points.gvab").read_bytes()
"""The same match carries the engine's analysis here, at its quickest level."""
DAY = "Title: Sunday\nDate: 2026-03-13\nLength: 3 or more\nPlayers: Ana, Cy, Dee, Bo\nResults:\n"
"""M1 is Ana v Bo, and M2 is Cy v Dee."""


def put(name, content=MAT):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(name)


def between(first, second):
    return MAT.replace("Ana :", "\0").replace("Bo :", f"{second} :").replace("\0", f"{first} :")
