import pytest

from helpers import attempt, play, run, write

FINISHED = "Players: Ana, Bo, Cy, Dee\nAna beat Dee\nBo beat Cy\nAna beat Bo"


def prizes(*parts):
    return [row["prize"] for row in play(*parts)["standings"]]


@pytest.mark.parametrize(
    ("settings", "paid"),
    [
        ("Fee: 120\nRetention: 10%\nPrizes: 50%, 30%, 20%", [216, 130, 43, 43]),
        ("Fee: €20\nRetention: 10% + 22\nPrizes: 50%, 50%", [25, 25, None, None]),
        ("Fee: 2.75\nPrizes: 50%, 50%", [6, 5, None, None]),
        ("Prizes: 100, 50, 0.05", [100, 50, 0.03, 0.02]),
    ],
)
def test_the_fund_is_shared_out_to_the_cent(settings, paid):
    assert prizes(settings, FINISHED) == paid


def test_consolation_prizes_and_a_no_show_whose_fee_does_not_count():
    settings = "Fee: 10\nPrizes: 75%\nConsolation prizes: 25%\nConsolation: yes"
    assert prizes(settings, FINISHED.replace("Dee\n", "Dee, Eve\nremove Eve\n", 1), "Dee beat Cy") == [
        30,
        None,
        None,
        10,
    ]
    assert "110%" in attempt("Prizes: 60%, 30%\nConsolation prizes: 20%", FINISHED).error


def test_close_freezes_and_reopen_lifts_that():
    assert (play(FINISHED, "close")["state"], play(FINISHED, "close")["proposals"]) == ("closed", [])
    assert "reopen" in attempt(FINISHED, "close\ncorrect Bo beat Ana").error
    assert play(FINISHED, "close\nreopen\ncorrect Bo beat Ana")["champion"] == "Bo"


def test_the_csv_opens_in_excel_and_runs_no_formula():
    write("Prizes: 10.50\n=1+1; @club\nChloé, Roy\nResults:\nM1 3-1\n")
    assert run("standings", "night.txt", "--csv").out.split("\r\n") == [
        "\ufeffcompetition,section,rank,player,club,won,drawn,lost,last phase,status,prize,points,rating",
        "Main,main,1,'=1+1,'@club,1,0,0,knockout,winner,10.50,,",
        'Main,main,2,"Chloé, Roy",,0,0,1,knockout,eliminated,,,',
        "",
    ]


def test_nothing_is_paid_until_the_last_match_is_played():
    assert prizes("Prizes: 100, 50, 20", FINISHED.removesuffix("Ana beat Bo")) == [None] * 4


def test_a_retention_above_the_fees_leaves_an_empty_fund_and_no_debt():
    assert prizes("Fee: 5\nRetention: 30\nPrizes: 100%", FINISHED) == [None] * 4


@pytest.mark.parametrize("name", ["+Ana", "-Ana"])
def test_a_name_that_begins_with_a_sign_is_no_formula_either(name):
    assert f",'{name}," in run("standings", write(f'Players: "{name}", Bo\n'), "--csv").out
