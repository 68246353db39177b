import random
from fractions import Fraction

import pytest

from drawsheet.engine.handout import PrizeList, hand_out
from drawsheet.engine.placings import category_leaders, category_prizes, placings
from drawsheet.engine.replay import replay
from drawsheet.model.sides import Player
from helpers import attempt, play, read, run, sweep, text_of, write

LIST = """
    Players:
    Ana; 2000; category=U18, women
    Bo; 1900; category=u18; handicap=+2
    Cy; 1600; handicap=12,5
    Dee; 1500; category=women
"""
IN_ORDER = "Ana beat Bo\nAna beat Cy\nAna beat Dee\nBo beat Cy\nBo beat Dee\nCy beat Dee"
ALL_LEVEL = "\n".join(line.replace("beat", "1-1") for line in IN_ORDER.splitlines())


def league(settings, *results):
    return attempt("Format: round robin", settings, LIST, *results)


def paid(played):
    assert played.errors == {}
    return {row["name"]: row["prize"] for row in played["standings"] if row["prize"]}


def competition_of(*parts):
    event = replay(text_of(*parts), "night")
    assert event.errors == []
    return event.competitions[0]


def details(*parts):
    roster = competition_of(*parts).roster
    return {each.name: ([*each.categories], float(each.handicap) if each.handicap else None) for each in roster}


def categories(*parts):
    """Each one's leaders, and who has its prizes."""
    competition = competition_of("Format: round robin", parts[0], LIST, *parts[1:])
    rows = placings(competition)
    won = {each.category: (each.amount, each.players[0].name) for each in category_prizes(competition, rows)}
    return {
        name: ([each.name for each in best], won.get(name))
        for name, best in category_leaders(competition, rows).items()
    }


def test_a_later_line_changes_categories_and_handicaps_or_takes_them_away():
    changes = "edit Ana: Ana Berg; handicap=-1\nedit Bo: Bo; category=none; handicap=none\nreplace Dee: Eve"
    assert details(LIST, changes) == {
        "Ana Berg": (["U18", "women"], -1),
        "Bo": ([], None),
        "Cy": ([], 12.5),
        "Eve": ([], None),
    }
    assert "not a plain number" in attempt(LIST, "Eve; handicap=lots").error


def test_the_prompt_writes_them_back():
    write(LIST)
    assert run("do", "night.txt", "add Eve; category=U18,women ; handicap=scratch").status == 0
    assert "add Eve; category=U18, women; handicap=0" in read()


@pytest.mark.parametrize(
    "text",
    [
        'Name,Category,HCP\nAna,"U18, women",3\nBo,-,\n',
        "Name;Kategorie;Vorgabe\nAna;U18, women;3,0\nBo;;\n",
        "Name,Age group,Handicap\nAna,U18;women,3\nBo,,n/a\n",
        "Ana; category=U18, women; handicap=3\nBo\n",
    ],
)
def test_a_sign_up_list_gives_them(text):
    write("Players:\n")
    assert run("import", "night.txt", write(text, "list.csv"), keys="y").status == 0
    assert details(read()) == {"Ana": (["U18", "women"], 3), "Bo": ([], None)}


def test_the_directory_gives_them_to_the_next_event():
    write(LIST)
    write(run("players", "night.txt", "--csv").out, "list.csv")
    assert run("import", write("Players:\n", "next.txt"), "list.csv", keys="y").status == 0
    assert details(read("next.txt")) == details(read())
    assert "handicap=+2" in read("next.txt")


def test_a_header_in_the_file_gives_them_and_still_takes_any_text():
    assert details("Name; Category; Handicap\nAna; U18; 3\nBo; ; ask him") == {"Ana": (["U18"], 3), "Bo": ([], None)}
    assert play("Team; Category\nBo").players == ["Team", "Bo"]


@pytest.mark.parametrize(
    ("settings", "prizes"),
    [
        ("Prizes: 50, 10\nPrizes for U18: 20", {"Ana": 50, "Bo": 20, "Cy": 10}),
        ("Prizes for U18: 20\nPrizes: 20, 20", {"Ana": 20, "Bo": 20}),
        ("Prizes: 10\nPrizes for women: 30, 5", {"Ana": 30, "Bo": 10, "Dee": 5}),
        ("Prizes under 1600:15, 5", {"Dee": 15}),
        ("Prizes for women: 5\nPrizes for U18: 5", {"Ana": 5, "Bo": 5}),
        ("Prizes for U18: 5\nPrizes for women: 5", {"Ana": 5, "Dee": 5}),
        ("Prizes for U18: 9, 8\nPrizes for u18: 5", {"Ana": 5}),
        ("Prizes for U18: 9\nPrizes for U18: none", {}),
        ("Fee: 10\nPrizes: 100%\nPrizes for U18: 7.50", {"Ana": 40, "Bo": 7.5}),
    ],
)
def test_the_largest_prize_goes_first_and_nobody_takes_two(settings, prizes):
    assert paid(league(settings, IN_ORDER)) == prizes


@pytest.mark.parametrize(
    ("settings", "prizes"),
    [
        ("Prizes: 50, 30\nPrizes for U18: 20", dict.fromkeys(["Ana", "Bo", "Cy", "Dee"], 25)),
        ("Prizes: 10\nPrizes for U18: 100", {"Ana": 50, "Bo": 50, "Cy": 5, "Dee": 5}),
        ("Prizes: 10, 10, 10\nPrizes for U18: 100", {"Ana": 55, "Bo": 55, "Cy": 10, "Dee": 10}),
        ("Prizes: 1\nPrizes for U18: 50\nPrizes for women: 50", {"Ana": 33.34, "Bo": 33.33, "Cy": 1, "Dee": 33.33}),
    ],
)
def test_level_players_share_but_a_category_keeps_a_prize_that_is_worth_more(settings, prizes):
    assert paid(league(settings, ALL_LEVEL)) == prizes


def test_a_consolation_prize_passes_on_from_someone_who_has_a_larger_one():
    played = play(
        "Consolation: yes\nConsolation prizes: 10\nPrizes under 1600: 15",
        LIST,
        "Ana beat Dee\nBo beat Cy\nAna beat Bo\nDee beat Cy",
    )
    assert paid(played) == {"Dee": 15, "Cy": 10}


def test_whoever_withdrew_neither_leads_a_category_nor_takes_its_prize():
    played = league("Prizes for women: 20", IN_ORDER, "withdraw Ana")
    assert paid(played) == {"Dee": 20}
    assert categories("Prizes for women: 20", IN_ORDER, "withdraw Ana")["women"] == (["Dee"], (20, "Dee"))


def test_leaders_show_from_the_first_result_and_prizes_at_the_end():
    settings = "Prizes: 50\nPrizes for U18: €20\nPrizes under 1700: 5"
    assert categories(settings) == {}
    assert categories(settings, "Bo beat Cy")["U18"] == (["Bo"], None)
    assert categories(settings, IN_ORDER) == {
        "U18": (["Ana"], (20, "Bo")),
        "women": (["Ana"], None),
        "under 1700": (["Cy"], (5, "Cy")),
    }


def test_the_standings_and_the_spreadsheet_show_the_prize():
    write("Prizes for U18: €20, 10\n" + LIST + "Ana beat Dee\nBo beat Cy\nAna beat Bo")
    assert "€10" in run("standings", "night.txt").out
    assert "Bo,,1,0,1,knockout,eliminated,10," in run("standings", "night.txt", "--csv").out


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Prizes for U18: 10%", "on top of the fund"),
        ("Prizes for U18:", "has no value"),
        ("Prizes for U18: a cup", "does not fit"),
        ("Prizes for U18: 1,000", "one number or two"),
        ("Prizes for U18, women: 10", "one category"),
        ("Prizes under 1.600: 10", "not a plain rating"),
    ],
)
def test_a_line_of_prizes_that_cannot_be_read(line, said):
    assert said in league(line).error


def test_prizes_that_nobody_can_win_are_warned_of():
    assert "Did you mean women?" in league("Prizes for woman: 5").warnings[0]
    assert "Nobody is rated under 1500" in league("Prizes under 1500: 5").warnings[0]
    assert "looks like a category of Ana" in play("Players: Ana; category=U18, women, Bo").warnings[0]


def test_lines_above_the_sections_hold_in_each_that_they_suit():
    text = ("Prizes for U18: 5\nPrizes for women: 3\n[A]", LIST, "M1 1-0\nM2 1-0\nM3 1-0\n[B]\nPlayers: Eve, Fay")
    assert (paid(play(*text)), play(*text).warnings) == ({"Ana": 5, "Dee": 3}, [])


def test_a_team_that_is_named_like_the_setting_still_plays():
    assert play("Prizes for All\nBo\nPrizes for All 3:1 Bo")["champion"] == "Prizes for All"


def field(rng, places):
    """Each player's place, and lists of amounts with who may take them. The first is open to all."""
    players = {Player(f"P{number}"): place for number, place in enumerate(places)}
    groups = [list(players), *([p for p in players if rng.random() < 0.5] for _ in range(rng.randrange(4)))]
    return players, [(sorted(rng.choices([5, 10, 20, 50], k=rng.randrange(4)), reverse=True), each) for each in groups]


def handed_out(players, lists):
    def levels(group):
        return [[each for each in group if players[each] == place] for place in sorted({*map(players.get, group)})]

    pots = hand_out([PrizeList([*map(Fraction, amounts)], levels(group)) for amounts, group in lists])
    shares = [(player, pot.each) for pot in pots for player in pot.players]
    assert len(shares) == len(dict(shares))
    return dict(shares)


def one_by_one(order, lists):
    """The rule as it is written, for players who are not level."""
    won = {}
    for amount, group in sorted(((each, group) for amounts, group in lists for each in amounts), key=lambda p: -p[0]):
        if winner := next((each for each in order if each in group and each not in won), None):
            won[winner] = amount
    return won


def test_without_ties_the_hand_out_is_the_rule_as_written():
    rng = random.Random(1)
    for _ in range(sweep(100, 500)):
        players, lists = field(rng, range(rng.randrange(1, 9)))
        assert handed_out(players, lists) == one_by_one(players, lists)


def test_with_ties_the_shares_are_fair():
    rng = random.Random(2)
    for _ in range(sweep(100, 500)):
        players, lists = field(rng, sorted(rng.choices(range(3), k=rng.randrange(1, 8))))
        won = handed_out(players, lists)
        assert won == handed_out(players, [(amounts, group[::-1]) for amounts, group in lists])
        assert sum(won.values()) <= sum(sum(amounts) for amounts, _ in lists)
        for player, place in players.items():
            own = {index for index, (_, group) in enumerate(lists) if player in group}
            assert won.get(player, 0) <= max((each for index in own for each in lists[index][0]), default=0)
            for other in (each for each in players if players[each] >= place):
                # Someone no better placed, who may take nothing that this player may not, never gets more.
                if own >= {index for index, (_, group) in enumerate(lists) if other in group}:
                    assert won.get(player, 0) >= won.get(other, 0)


def test_a_category_that_misses_its_prize_by_a_mark_or_a_plural_is_pointed_out():
    listed = "Ana; category=U18\nBo; category=u-18\nCy; category=U18s\nDee; category=U16"
    warned = play("Prizes for U18: 5", "Players:", listed).warnings
    assert [each.split()[0] for each in warned if "cannot win" in each] == ["Bo", "Cy"]


def test_a_category_has_its_leader_where_there_are_figures_and_no_matches():
    competition = competition_of("Format: scores", LIST, "Results:\nscore round 1: Ana 3, Bo 9, Dee 5")
    leaders = category_leaders(competition, placings(competition))
    assert {name: [each.name for each in best] for name, best in leaders.items()} == {"U18": ["Bo"], "women": ["Dee"]}
