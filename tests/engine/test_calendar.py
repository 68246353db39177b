from helpers import read, run, write


def test_a_time_after_midnight_is_on_the_next_day():
    write("Date: 2026-03-13\nPlayers: Ana, Bo\n11:50 pm note late\n12:10 am note later\n09:00 note breakfast\n")
    assert run("history", "night.txt").out.splitlines() == [
        "Friday 13 March 2026",
        "  23:50  Note: late",
        "Saturday 14 March 2026",
        "  00:10  Note: later",
        "  09:00  Note: breakfast",
    ]


def test_the_prompt_writes_a_date_whenever_the_day_changes_and_it_counts_once():
    write("Date: 2026-03-13\nPlayers: Ana, Bo\n")
    for now in ("2026-03-13 23:50", "2026-03-14 00:10", "2026-03-14 00:30"):
        run("do", "night.txt", "note hello", now=now)
    assert read().endswith("Results:\n23:50 note hello\nDate: 2026-03-14\n00:10 note hello\n00:30 note hello\n")
    assert "Saturday 14 March 2026\n  00:10" in run("history", "night.txt").out


def test_a_result_from_before_midnight_typed_after_it_keeps_its_day():
    write("Date: 2026-03-13\nPlayers: Ana, Bo\n")
    run("do", "night.txt", "23:50 ana won", now="2026-03-14 00:30")
    assert run("history", "night.txt", "M1").out.startswith("Friday 13 March 2026\n  23:50")
