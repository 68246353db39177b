import json
from pathlib import Path

import pytest

import drawsheet
from helpers import run, write


def test_the_whole_export():
    write("Date: 2026-03-13\nAna; Riverside; 1850.5\nBo\nBo 3-1 Ana\nBo beat Anna\n")
    ran = run("export", "night.txt")
    assert ran.status == 1
    assert json.loads(ran.out) == drawsheet.load("night.txt").to_dict() == {
        "version": 1, "title": "night", "date": "2026-03-13",
        "clubs": [],
        "problems": [
            {"line": 5, "column": 9, "severity": "error", "message": 'No player is called "Anna". Did you mean Ana?'},
        ],
        "competitions": [{
            "name": "Main", "state": "running", "champion": "Bo",
            "players": [
                {"name": "Ana", "seed": 1, "club": "Riverside", "rating": 1850.5},
                {"name": "Bo", "seed": 2, "club": None, "rating": None},
            ],
            "matches": [{
                "id": "M1", "phase": 1, "round": 1, "section": "main", "players": ["Ana", "Bo"], "from": [None, None],
                "state": "done", "winner": "Bo", "scores": [1, 3], "upset": True, "table": None, "planned": None,
                "file": None,
                "sides": [["Ana"], ["Bo"]], "lanes": None, "referee": None,
            }],
            "tables": [],
            "stats": [],
            "standings": [
                {"rank": 1, "name": "Bo", "status": "winner", "won": 1, "drawn": 0, "lost": 0, "prize": None},
                {"rank": 2, "name": "Ana", "status": "eliminated", "won": 0, "drawn": 0, "lost": 1, "prize": None},
            ],
            "proposals": [{"line": "close", "players": [], "table": None, "remark": "every match is played",
                           "sides": [], "lanes": None}],
        }],
    }  # fmt: skip


def test_three_functions_are_public():
    assert drawsheet.__all__ == ["build", "load", "loads"]
    drawsheet.build(write("Ana\nBo\n"), "site")
    assert "Ana" in Path("site/index.html").read_text(encoding="utf-8")


def test_a_file_that_cannot_be_read_raises():
    with pytest.raises(FileNotFoundError):
        drawsheet.load("missing.txt")
    with pytest.raises(ValueError, match="newer"):
        drawsheet.build(write("Drawsheet: 2\n"), "site")
