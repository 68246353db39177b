"""`analyse`, `review` and `list`, from the command line."""

import json
from datetime import date
from pathlib import Path
from random import Random

import pytest

from drawsheet.backgammon import files
from gammon_records import ANALYSED, DAY, MAT, put
from helpers import load, read, run, write
from simulated_players import decision, decisions, record, save

SHORT = """ 1 point match

 Game 1
 Ana : 0                        Bo : 0
  1) 31: 24/20                   42: 8/4 6/4
  2) 61: 13/7 8/7                53: 8/3 6/3
                                  Wins 1 point
"""


def reviewed(*arguments):
    ran = run("review", *arguments, "--json")
    assert ran.status == 0, ran.err
    return json.loads(ran.out)


def prs():
    return {row["name"]: row["value"] for row in load()["stats"][-1]["rows"]}


def steady(pr):
    return [decision(pr / 500 * (0.9 + game / 10), game) for game in (0, 1, 2) for _ in range(10)]


@pytest.mark.skipif(not files.has_engine(), reason="bgsage is not made for this system, or the extra is not installed")
def test_the_real_engine_finds_the_blunder_and_does_nothing_twice():
    write(f"{DAY.replace('3 or more', '1')}Ana 0-1 Bo\nattach M1: r.mat\n"), put("r.mat", SHORT)
    assert run("analyse", "night.txt", "--level", "very_quick")[::2] == (0, "")
    assert prs()["Ana"] > 20
    before = read(), Path("r.mat.analysis").stat().st_mtime_ns
    assert run("analyse", ".").out.strip() == "1 record is analysed already."
    assert (read(), Path("r.mat.analysis").stat().st_mtime_ns, read("r.mat")) == (*before, SHORT)
    ran = run("review", "Ana", "night.txt", "-o", "out")
    assert ("bgsage, very_quick" in ran.out, "8/5 6/5" in read("out/review.html")) == (True, True)
    assert [each["decisions"] for each in reviewed("Ana", "night.txt")["by_score"]] == [2, 0, 0, 0]


def test_without_the_engine_a_records_own_analysis_is_used_and_the_rest_say_how_to_get_it(monkeypatch):
    monkeypatch.setattr(files, "ENGINE", "no_such_engine")
    write(f"Stats: Luck total\n{DAY}Ana 1-3 Bo\nclose\nattach M1: r.gvab\n")
    put("r.gvab", ANALYSED), put("other.mat"), put("game.sgf", "(;GM[6])")
    ran = run("analyse", ".", now="2026-04-01 10:00")
    assert (ran.status, "1 record needs the engine" in ran.err, "[backgammon]" in ran.err) == (1, True, True)
    assert "game.sgf is an .sgf file" in ran.err
    assert ([each["name"] for each in load()["stats"]], "2026-04-01" in read()) == (["Luck", "PR"], False)
    assert prs()["Ana"] == pytest.approx(reviewed("Ana", "night.txt")["pr"], abs=0.005)
    assert "PR (mean)" in run("season", ".").out


def test_a_typed_pr_stays_and_ours_follow_the_link():
    write(f"Stats: PR mean low\n{DAY}Ana 0-3 Bo\nstat M1 Bo: PR 9\nattach M1: r.mat; Ana=x\n")
    save("r.mat", record(steady(2), steady(4), ("y", "x"), 3))
    assert (run("analyse", "night.txt").status, prs()) == (0, {"Ana": 4, "Bo": 9})
    run("do", "night.txt", "attach M1: r.mat; Ana=y"), run("analyse", "night.txt")
    assert prs() == {"Ana": 2, "Bo": 9}
    Path("r.mat").unlink()
    assert ("no file r.mat" in run("analyse", "night.txt").err, prs()) == (True, {"Ana": 2, "Bo": 9})
    run("do", "night.txt", "detach M1"), run("analyse", "night.txt")
    assert prs() == {"Bo": 9}


def test_figures_follow_a_pair_a_rename_and_a_substitute_in_a_second_competition():
    singles = (
        "[Singles]\nPlayers: Ana, Cy, Dee, Bo\nAna 7-0 Bo\nattach M1: a.mat; Ana=x\nedit Bo: Bob\nreplace Ana: Eve\n"
    )
    write(f"{singles}[Doubles]\nPlayers: Ana / Cy, Dee / Fay\nM1 7-0\nattach M1: b.mat; Ana / Cy=x\n")
    save("a.mat", record(steady(2), steady(4), ("x", "y"))), save("b.mat", record(steady(6), steady(8), ("x", "y")))
    assert run("analyse", "night.txt")[::2] == (0, "")
    assert (prs(), load(competition=1)["stats"][0]["rows"][0]) == ({"Bob": 4}, {"name": "Ana / Cy", "value": 6})
    rounds = reviewed("Ana", "night.txt")["rounds"]
    assert [(each["opponent"], each["pr"]) for each in rounds] == [("Bob", 2), ("Dee / Fay", 6)]
    assert reviewed("Ana", "night.txt", "-c", "doubles")["pr"] == 6


def test_an_interrupted_analysis_keeps_what_was_finished(monkeypatch):
    def until_the_second(path, *rest, analyse=files.analyse):
        if path.name == "b.gvab":
            raise KeyboardInterrupt
        return analyse(path, *rest)

    put("a.gvab", ANALYSED), put("b.gvab", ANALYSED)
    monkeypatch.setattr(files, "analyse", until_the_second)
    assert "Give the same command to carry on" in run("analyse", ".").err
    assert sorted(each.name for each in Path().iterdir()) == ["a.gvab", "a.gvab.analysis", "b.gvab"]


def a_day_and_a_year():
    write(f"{DAY}Ana 3-0 Bo\nCy 3-0 Dee\nAna 3-0 Cy\nattach M1: m/1.mat\nattach M3: m/3.mat\n")
    save("m/1.mat", record(steady(10), steady(1), ("Ana", "Bo"), 3, "Sunday", date(2026, 3, 1)))
    save("m/3.mat", record(steady(3), steady(12), ("Cy", "Ana"), 3))
    for number in range(6):
        day, event = date(2025, 10 + number // 3, 3 - number % 3), ["Autumn Cup", "Winter Open"][number // 3]
        save(f"own/{number}.mat", record(steady(3 + number % 3), steady(7), ("Ana", f"P{number}"), 7, event, day))


def test_a_review_sets_the_attached_records_against_the_players_own_folder():
    a_day_and_a_year()
    # A copy of one of the day's records is not part of the usual level, whatever its date.
    put("own/copy.mat", read("m/1.mat")), put("own/copy.mat.analysis", read("m/1.mat.analysis"))
    found = reviewed("Ana", "night.txt", ".", "m", "own")
    assert (found["pr"], found["decisions"], found["verdict"]) == (11, 60, "worse")
    assert (found["usual"]["pr"], found["usual"]["decisions"], found["usual"]["mwc7"]) == (4, 180, 2)
    assert [(each["opponent"], each["score"], each["pr"]) for each in found["rounds"]] == [
        ("Bo", "3-0", 10),
        ("Cy", "3-0", 12),
    ]
    assert reviewed("Ana", "night.txt")["usual"] is None
    text = run("review", "Ana", "night.txt", "own").out
    parts = [
        "Finished 1st of 4",
        "Verdict: worse.",
        "By round",
        "By decision",
        "By score",
        "no times",
        "Error families",
    ]
    assert [each for each in parts if each not in text] == []


def test_loose_records_are_listed_and_reviewed_by_the_event_that_they_name():
    a_day_and_a_year()
    put("own/unanalysed.txt", MAT.replace("2026.03.13", "2026.01.05"))
    rows = [" ".join(row.split()) for row in run("list", ".", "m", "own").out.splitlines()]
    assert rows[1:] == [
        "2026-03-13 Sunday 3 finished Ana Ana 11.00 8.40% night.txt",
        "2026-01-05 Matches 1 recorded own",
        "2025-11-01 Winter Open 3 recorded Ana 4.00 2.00% own",
        "2025-10-01 Autumn Cup 3 recorded Ana 4.00 2.00% own",
    ]
    assert " P4 7.00 " in " ".join(run("list", "own", "--player", "p4", "--find", "winter").out.split())
    assert (reviewed("Ana", "own", "-c", "autumn")["event"], reviewed("Ana", "own/4.mat")["event"]) == (
        "Autumn Cup",
        "Winter Open",
    )
    assert "want of an analysis: 1 record" in run("review", "Ana", "own").err


def test_an_event_without_records_has_empty_figures_and_no_page():
    write(f"{DAY}Ana 3-0 Bo\n")
    assert [reviewed("Ana", "night.txt")[key] for key in ("pr", "usual", "rounds")] == [None, None, []]
    ran = run("review", "Ana", "night.txt", "-o", "out")
    assert (ran.status, "no analysed record" in ran.err, Path("out").exists()) == (1, True, False)


@pytest.mark.parametrize(("language", "said"), [("en", "Best move"), ("de", "Bester Zug")])
def test_the_page_is_one_file_in_the_clubs_language_and_keeps_names_as_text(language, said):
    write(f'Language: {language}\nAccent: #ff8800\nPlayers: Ana, "<b>Bo"\nM1 7-0\nattach M1: r.mat; Ana=x\n')
    save("r.mat", record(decisions(Random(1), 20), steady(2), ("x", "y"))._replace(level="<i>"))
    assert run("review", "Ana", "night.txt", "-o", "out").status == 0
    page = read("out/review.html")
    assert [each for each in ("<b>Bo", "<i>", "<script", "r.mat", 'src="http') if each in page] == []
    assert (said in page, "--accent: #ff8800" in page, page.count('class="board"')) == (True, True, 12)
