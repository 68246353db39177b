import re

import pytest

from drawsheet.desk.starting.presets import PRESETS
from drawsheet.formats import FORMATS
from drawsheet.journal.settings.keys import TITLES
from drawsheet.terminal.commands import commands
from helpers import ROOT, attempt, load, run

CHAMPIONS = {
    "club-night.txt": None,
    "pub-cup.txt": "Anchor 1890",
    "shortest.txt": None,
    "double-elimination.txt": "Bo",
    "plate.txt": "Ana",
    "pools.txt": "Sofia Lindqvist",
    "league.txt": "Red Lion",
    "swiss.txt": None,
    "chess-club.txt": None,
    "card-night.txt": None,
    "lives.txt": "Eve",
    "heats.txt": "Cy",
    "prizes-and-statistics.txt": "Ana Berg",
    "junior-festival.txt": None,
    "darts-league.txt": None,
    "monrad.txt": "Bo",
    "americano.txt": None,
    "petanque.txt": None,
    "ladder.txt": None,
    "boxes.txt": "Ana",
    "weekend-open.txt": "Sofia Lindqvist",
}
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.txt")), ids=lambda path: path.name)
def test_every_example_plays_cleanly_and_builds(path):
    assert (load(path).event["problems"], load(path)["champion"]) == ([], CHAMPIONS[path.name])
    assert [run(command, path).status for command in ("build", "show", "history")] == [0, 0, 0]


@pytest.mark.parametrize("text", re.findall(r"```drawsheet\n(.*?)```", MANUAL, re.S))
def test_every_file_in_the_manual_plays_cleanly(text):
    assert attempt(text).event["problems"] == []


def test_the_manual_names_every_setting_command_format_and_preset():
    words = [*TITLES, *commands.commands, *FORMATS, *PRESETS]
    assert [word for word in words if f"`{word}" not in MANUAL] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
