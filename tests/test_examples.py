"""The files in examples/, and the manual's blocks, shell lines and table columns headed Type, Write and In the list."""

import re
import shlex
import shutil
from itertools import count
from pathlib import Path

import pytest

from drawsheet.desk.starting.presets import PRESETS
from drawsheet.formats import FORMATS
from drawsheet.journal.settings.keys import TITLES
from drawsheet.terminal.commands import commands
from helpers import ROOT, attempt, load, run, share_of, write
from manual import PAGES, SPORTS, anchor, blocks, column

EXAMPLES = sorted((ROOT / "examples").glob("*.txt"))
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
    "derby.txt": None,
    "gala.txt": "Ana",
    "board-games.txt": None,
    "quiz.txt": None,
    "golf.txt": "Ana",
    "sailing.txt": "Petrel",
    "prizes-and-statistics.txt": "Ana Berg",
    "junior-festival.txt": None,
    "two-cups.txt": None,
    "darts-league.txt": None,
    "team-league.txt": None,
    "divisions.txt": None,
    "americano.txt": None,
    "petanque.txt": None,
    "ladder.txt": None,
    "umpired-open.txt": None,
    "boxes.txt": "Ana",
    "weekend-open.txt": "Sofia Lindqvist",
}
MANUAL = "\n".join(PAGES.values())
SIX = "Date: 2026-03-13\nPlayers: Ana, Bo, Cy, Dee, Eve, Fay\nResults:\n"
# An example in a table must work in one of these events.
STAGES = [
    f"Tables: 4\nTables 1-2: room A\nTable 4: room B\n{SIX}plan M4, 21:00\nstart M2, table 1",
    f"Format: pools then knockout\n{SIX}",
    f"Format: pools then pools\n{SIX}",
    f"Format: swiss\n{SIX}pair Ana v Bo, board 1\npair Dee v Eve",
    f"Format: swiss\n{SIX}",
    f"{SIX}absent Ana\nwithdraw Fay\nDee 1-3 Eve",
    f"Format: americano\nRounds: 3\nTotal: 24\n{SIX}pair Ana / Bo v Cy / Dee",
    f"Format: heats\n{SIX}heat Ana, Bo, Cy\nheat Dee, Eve, Fay",
    f"Format: heats\nHeat size: 4\nAdvance: 2\n{SIX}",
    f"Format: heats\n{SIX}",
    f"Format: lives then knockout\nSwitch: 8\n{SIX}",
    f"Format: lives\n{SIX}",
    f"Format: ladder\n{SIX}",
    f"Format: scores\nRounds: 4\n{SIX}",
    f"Format: double elimination\n{SIX}",
    f"{SIX}close",
    f"{SIX}Dee 1-3 Eve\nAna 3-0 Eve\ncorrect Dee 3-1 Eve",
    "Format: pools then knockout\nPlayers: Ana, Bo, Cy\nAna beat Bo\nAna beat Cy\nBo beat Cy\nwithdraw Bo",
    "Format: melee\nPlayers: Ana; category=women, Bo; category=men, Cy; category=men, Dee; category=women\nResults:",
]
# These need a live wall, and are tested with one.
WALL_WORDS = {"wall", "qr", "serve", "serve off"}
each_sport = pytest.mark.parametrize("sport", SPORTS, ids=lambda sport: sport.anchor)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_every_example_plays_cleanly(path):
    played = load(path)
    assert (played.event["problems"], played["champion"]) == ([], CHAMPIONS[path.name])


@pytest.mark.parametrize("path", share_of(EXAMPLES, 1, 3), ids=lambda path: path.name)
def test_every_example_builds(path):
    assert [run(command, path).status for command in ("build", "show", "history")] == [0, 0, 0]


@each_sport
def test_a_sport_has_its_presets_settings_and_takes_what_is_typed(sport):
    assert set(PRESETS[sport.presets[0]].settings.split("; ")) <= set(sport.file.splitlines())
    assert len(sport.file.strip().splitlines()) <= 14
    assert 2 <= len(sport.typed) <= 3
    ran = run("do", write(sport.file), *sport.typed, now=sport.now)
    assert (ran.status, ran.err, load().event["problems"]) == (0, "", [])


@each_sport
def test_a_sport_has_its_row_and_a_small_picture(sport):
    presets = ", ".join(f"`{name}`" for name in sport.presets)
    assert f"(docs/sports.md#{sport.anchor}) | {presets} |" in PAGES[ROOT / "README.md"]
    assert sport.picture == f"pictures/sports/{sport.presets[0]}.webp"
    assert (ROOT / "docs" / sport.picture).stat().st_size < 50_000


def test_every_preset_has_one_sport():
    assert sorted(name for sport in SPORTS for name in sport.presets) == sorted(PRESETS)


def test_every_file_in_the_manual_plays_cleanly():
    assert [text for text in blocks("drawsheet", MANUAL) if attempt(text).event["problems"]] == []


def that_fit_no_stage(lines, fits):
    """Lines that stand together mostly fit the same stage, so the one that fitted last is tried first."""
    stages, left_over = [*STAGES], []
    for line in lines:
        if stage := next((each for each in stages if fits(each, line)), None):
            stages.sort(key=lambda each: each != stage)
        else:
            left_over.append(line)
    return left_over


def test_every_line_to_write_is_read_without_a_problem():
    def is_read(stage, line):
        return attempt(stage, line).event["problems"] == []

    lines = column("Write", MANUAL)
    assert "Pool size: 5" in lines
    assert that_fit_no_stage([*lines, "Dee bet Eve"], is_read) == ["Dee bet Eve"]


def test_every_line_to_type_is_taken():
    names = (f"{number}.txt" for number in count())

    def is_taken(stage, line):
        return run("do", write(f"{stage}\n", next(names)), line).status == 0

    lines = [line for line in dict.fromkeys(column("Type", MANUAL)) if line not in WALL_WORDS]
    assert "undo" in lines
    assert that_fit_no_stage([*lines, "dee wno"], is_taken) == ["dee wno"]


@pytest.mark.parametrize("line", column("In the list", MANUAL))
def test_a_line_of_a_list_is_one_player(line):
    played = attempt("Players:", line, "Zoe")
    assert (played.event["problems"], played.players[0]) == ([], line.partition(";")[0].strip('"'))


def test_the_error_is_shown_as_check_prints_it():
    page = PAGES[ROOT / "docs/results-file.md"]
    write(blocks("drawsheet", page)[0].replace("Cy beat Bo ", "Cy beat Bob "))
    assert blocks("text", page)[0] in run("check", "night.txt").err.replace("\r\n", "\n")


def test_the_prizes_go_where_the_manual_says():
    played = attempt(blocks("drawsheet", PAGES[ROOT / "docs/prizes-and-statistics.md"])[0])
    assert {row["name"]: row["prize"] for row in played["standings"]} == {"Ana": 50, "Bo": 20, "Cy": 10, "Dee": 15}


def shell_lines(page):
    return re.findall(r"^(?:drawsheet|python3 start.py) (.*)", "".join(blocks("sh", PAGES[page])), re.M)


@pytest.mark.parametrize("page", [page for page in PAGES if shell_lines(page)], ids=lambda page: page.name)
def test_shell_lines_run(page):
    shutil.copytree(ROOT / "examples", "examples", copy_function=shutil.copyfile)
    for line in shell_lines(page):
        command, _, target = line.partition(" > ")
        on_this_computer = ["--host", "127.0.0.1", "--port", "0", "--no-open"] if "--serve" in command else []
        ran = run(*shlex.split(command), *on_this_computer, keys=["Ana", "Bo", ""])
        assert ran.status == 0, ran.err
        assert ran.out
        if target:
            write(ran.out, target)


def test_the_python_example_runs():
    write("Ana\nBo\n")
    (code,) = blocks("python", MANUAL)
    exec(code, {})
    assert "Ana" in Path("output/index.html").read_text(encoding="utf-8")


def test_the_manual_names_every_setting_command_option_and_format():
    options = {each.opts[0] for command in commands.commands.values() for each in command.params if "-" in each.opts[0]}
    code = " ".join(re.findall(r"`[^`\n]+`", MANUAL))
    words = [*TITLES, *commands.commands, *options, *FORMATS]
    assert [word for word in words if not re.search(rf"[`\[ ]{word}\b", code)] == []


@each_page
def test_links_lead_to_a_file_and_a_heading(page):
    def leads(path, _, heading):
        target = (page.parent / path).resolve() if path else page
        headings = re.findall(r"^#+ (.*)", PAGES.get(target, ""), re.M)
        return target.exists() and (not heading or heading in map(anchor, headings))

    assert [link for link in re.findall(r"\]\((?!http)([^)]+)", PAGES[page]) if not leads(*link.partition("#"))] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in list(PAGES)[1:] if f"(docs/{page.name})" not in PAGES[ROOT / "README.md"]] == []
