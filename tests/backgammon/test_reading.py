"""Reading records, good and bad, through the real library in its worker."""

import gzip
from datetime import date

import gvformat
import pytest

from drawsheet.backgammon import board, caps, files
from drawsheet.backgammon.record import moved
from drawsheet.model.problems import Refusal
from gammon_records import ANALYSED, MAT, between, put

LINES = MAT.splitlines(keepends=True)


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n")])
def test_a_mat_file_is_read_however_it_was_saved(worker, encoding, line_end):
    text = '; [Event "Café Open"]\n' + between("Zoë", "José")
    record = files.open_record(put("r.txt", text.replace("\n", line_end).encode(encoding)), worker)
    assert record[:5] == (["José", "Zoë"], 3, [3, 1], "Café Open", date(2026, 3, 13))
    assert (record.level, record.illegal_plays) == ("", 0)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "is not a record of a backgammon match"),
        ("Ana\nBo\nAna 3-1 Bo\n", "is not a record of a backgammon match"),
        ("(;FF[4]GM[6]AP[GNU Backgammon])", 'is an .sgf file.*Export.*".mat"'),
        ("".join(LINES[:6]), "holds no moves"),
        ("".join(LINES[:7] + LINES[9:]), "moves do not fit the dice, the first in game 1"),
        (MAT + MAT, "holds more than one match"),
        (between("Ana", "Ana"), "the same name"),
        (b"RGMH" + bytes(9000), "is damaged"),
        (ANALYSED[:900], "is damaged"),
        (b'{"format": "BGF"}\n:)', "is damaged"),
        (MAT + " " * 6_000_000, "too large"),
    ],
    ids=lambda each: str(len(each)),
)
def test_a_bad_file_is_refused_with_its_cause(worker, content, said):
    with pytest.raises(Refusal, match=f"^r.mat .*{said}"):
        files.open_record(put("r.mat", content), worker)


@pytest.mark.parametrize(
    ("content", "cap", "said"),
    [
        (b'{"format": "BGF"}\n' + gzip.compress(bytes(2**20)) * 1000, caps.Cap(40, 60), "over 40 MB"),
        (MAT.replace("13/9", "13/9(99999999999)", 1), caps.Cap(300, 0.3), "over 0.3 seconds"),
    ],
    ids=["memory", "time"],
)
def test_a_small_file_that_would_take_for_ever_is_stopped_and_the_next_is_read(worker, content, cap, said):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(caps, "READING", cap)
        with pytest.raises(Refusal, match=said):
            files.open_record(put("r.mat", content), worker)
    assert files.open_record(put("r.mat"), worker).winner == 1


def test_the_decisions_add_up_to_the_librarys_own_totals(worker):
    record, document = files.open_record(put("r.gvab", ANALYSED), worker), gvformat.read_gvab(ANALYSED)
    for own, colour in zip(record.decisions, ("white", "black"), strict=True):
        totals = gvformat.compute_aggregates(document)["match"][colour]
        assert len(own) == totals["total_decisions"]
        assert sum(each.action != "checker play" for each in own) == totals["cube_decisions"]
        assert sum(each.loss for each in own) == pytest.approx(totals["total_error"], abs=0.002)
        assert sum(each.mwc_loss for each in own) == pytest.approx(totals["total_error_mwc"], abs=0.0001)


def test_an_error_is_kept_as_its_player_saw_it(worker):
    ana, bo = files.open_record(put("r.gvab", ANALYSED), worker).decisions
    opening = ana[0].position
    assert (opening.dice, opening.played, board.drawing(opening, opening.played).pips) == (
        [4, 1],
        ("13/8", [[13, 9], [9, 8]]),
        (167, 167),
    )
    assert {tuple(each.position.score) for each in bo if each.position and each.game == 2} == {(0, 1)}
    for position in (each.position for each in ana + bo if each.position and each.position.dice):
        after = [moved(position.board, choice.steps) for choice in (position.played, position.best)]
        assert after[0] != after[1]
        assert all(position.board[choice.steps[0][0]] > 0 for choice in (position.played, position.best))


def test_times_are_read_where_the_record_has_them(worker):
    document = gvformat.read_gvab(ANALYSED) | {"clock_info": {"reserve_ms": 600_000}}
    for number, ply in enumerate(ply for game in document["games"] for ply in game["plies"]):
        ply["timestamp_ms"] = 1000 * number * (number + 1) // 2
    _, bo = files.open_record(put("r.gvab", gvformat.write_gvab(document)), worker).decisions
    assert [each.seconds for each in bo if each.action == "checker play"][:3] == [1, 3, 5]


def test_a_kept_analysis_is_used_until_it_or_its_record_changes(worker):
    path = put("r.gvab", ANALYSED)
    record = files.analyse(path, worker, "fast", print)
    assert (files.is_done(path, None), files.open_record(path, None)) == (True, record)
    kept = files.analysis_of(path).read_bytes()
    put("r.gvab.analysis", kept[:-9])
    assert (files.is_done(path, None), files.open_record(path, worker)) == (False, record)
    put("r.gvab.analysis", kept)
    assert files.open_record(put(path, between("Cy", "Dee")), worker).names == ["Cy", "Dee"]
