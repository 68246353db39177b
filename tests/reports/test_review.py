import pytest

from drawsheet.club.review import Form, difference, verdict
from helpers import run, write


def series(day, results, name="Ana", file=None):
    lines = [f"{name} {result} Bo" for result in results]
    head = f"Date: {day}\nFormat: round robin\nLegs: {len(results)}\nPlayers:\n{name}\nBo\nResults:\n"
    write(head + "".join(f"M{number} {line}\n" for number, line in enumerate(lines, 1)), file or f"{day}.txt")


def words(*arguments):
    ran = run("review", *arguments)
    assert ran.status == 0, ran.err
    return " ".join(ran.out.split())


def test_the_intervals():
    # (8 + 1.9207 ± 1.96 × √(1.6 + 0.9604)) / 13.8415
    assert Form(8, 10).interval == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert Form(0, 5).interval == pytest.approx((0, 0.4345), abs=1e-4)
    # 0.9 in (0.5958, 0.9821) against 0.3 in (0.1078, 0.6032): 0.6 - √(0.3042² + 0.3032²), 0.6 + √(0.0821² + 0.1922²)
    assert difference(Form(9, 10), Form(3, 10)) == pytest.approx((0.1705, 0.8090), abs=1e-4)


@pytest.mark.parametrize(
    ("now", "usual", "said"),
    [
        ((9, 10), (3, 10), "better"),
        ((3, 10), (9, 10), "worse"),
        ((3, 3), (6, 10), "usual"),
        ((9, 9), (0, 4), "too few matches"),
        ((9, 9), (0, 5), "better"),
        ((0, 0), (5, 10), "too few matches"),
    ],
)
def test_a_verdict_needs_evidence(now, usual, said):
    assert verdict(Form(*now), Form(*usual)) == said


def test_round_by_round_from_the_player_s_side():
    write("Players: Ana, Bo, Cy, Dee\nDee beat Ana, walkover\nBo beat Cy\nBo 11-9 5-11 11-2 Dee\n")
    said = words("dee", "night.txt")
    assert "Semi-final beat Ana walkover Final lost to Bo 9-11 11-5 2-11 Finished 2nd of 4." in said
    assert "This time won 0 of 1 0%" in said
    assert "Verdict: too few matches." in said


def test_the_usual_level_is_the_365_days_before_in_the_file_s_own_folder():
    series("2025-03-12", ["1-0"] * 2), series("2025-03-13", ["0-1"] * 4), series("2026-03-12", ["0-1"] * 3 + ["1-1"])
    series("2026-03-13", ["1-0"] * 4), series("2026-03-14", ["1-0"] * 2)
    said = words("ana", "2026-03-13.txt")
    assert "The 365 days before won 0.5 of 8 6%" in said
    assert "Verdict: better." in said
    assert "won 0 of 4" in words("ana", "2026-03-13.txt", "2025-03-13.txt")


def test_an_alias_brings_the_earlier_matches_along():
    series("2026-01-09", ["1-0"] * 3, "Anna")
    write("Date: 2026-03-13\nAna; alias=Anna\nBo\nAna beat Bo")
    assert "won 3 of 3" in words("anna", "night.txt")


def test_a_name_that_is_unknown_or_could_be_two_is_refused():
    write("Players: Ana Li, Ana Wu, Bo\n")
    assert ["Did you mean Bo" in run("review", "Boo", "night.txt").err, run("review", "Ana", "night.txt").status] == [
        True,
        1,
    ]
