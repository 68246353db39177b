from helpers import run, write


def test_a_correction_that_was_corrected_says_so_too():
    write("Players: Ana, Bo\nM1 3-0\ncorrect M1 3-1\ncorrect M1 3-2\n")
    assert [line.strip() for line in run("history", "night.txt").out.splitlines()] == [
        "M1: Ana beat Bo 3-0 [corrected to: Ana beat Bo 3-1]",
        "M1 corrected: Ana beat Bo 3-1 (it was: Ana beat Bo 3-0) [corrected to: Ana beat Bo 3-2]",
        "M1 corrected: Ana beat Bo 3-2 (it was: Ana beat Bo 3-1)",
    ]
