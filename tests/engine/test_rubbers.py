import pytest

from helpers import attempt, play

SQUADS = "Teams: Crown, Anchor\nSquad Crown: Dave, Pete, Sue\nSquad Anchor: Al, Jo, Sue\n"
LEAGUE = f"Format: round robin\nRubbers: 3\n{SQUADS}"
CUP = f"Rubbers: 3\n{SQUADS}"
TWO_UP = "M1.1 Dave 3-1 Al\nM1.2 Jo 0-3 Pete"


def table(played, name="averages"):
    return [(row["rank"], row["name"]) for each in played["tables"] if each["name"] == name for row in each["rows"]]


def test_a_league_match_is_played_to_its_last_rubber_and_a_cup_tie_until_it_is_won():
    assert [play(head, TWO_UP)["M1"]["state"] for head in (LEAGUE, CUP)] == ["playing", "done"]
    dead = play(CUP, TWO_UP, "M1.3 Al 3-0 Pete")
    assert (dead["champion"], dead["M1"]["scores"]) == ("Crown", [2, 1])


def test_games_decide_a_cup_tie_only_when_the_rest_cannot_make_up_for_them():
    head = f"Best of: 5\nTeam score: games\n{CUP}"
    assert play(head, "M1.1 Dave 3-2 Al\nM1.2 Pete 3-1 Jo")["M1"]["state"] == "playing"
    assert play(head, "M1.1 Dave 3-2 Al\nM1.2 Pete beat Anchor, walkover")["M1"]["scores"] == [6, 2]
    assert "needs its score" in attempt(head, "M1.1 Dave beat Al").error


def test_a_level_card_in_a_bracket_waits_for_a_decider():
    level = [CUP, "M1.1 Dave 3-1 Al\nM1.2 Pete 1-3 Jo\nM1.3 both absent"]
    assert "needs a winner" in play(*level).warnings[0]
    decided = play(*level, "M1 1-1, tiebreak 0-1")
    assert (decided["champion"], decided.warnings) == ("Anchor", [])


@pytest.mark.parametrize("order", [1, -1])
def test_a_total_stands_against_its_card_whichever_comes_first(order):
    played = play(LEAGUE, *["Crown 1-2 Anchor", f"{TWO_UP}\nM1.3 Al 3-0 Pete"][::order])
    assert played["M1"]["scores"] == [1, 2]
    assert "add up to 2-1, but its total is given as 1-2" in played.warnings[0]


def test_best_of_describes_a_rubber_and_not_the_total():
    head = f"Best of: 5\n{LEAGUE}"
    assert play(head, "Crown 2-1 Anchor").warnings == []
    assert "Best of: 5" in play(head, "M1.1 Dave 2-1 Al").warnings[0]
    assert "more than its 3 rubbers" in play(head, "Crown 3-1 Anchor").warnings[0]


def test_someone_in_both_squads_is_placed_by_their_opponent():
    rubbers = play(LEAGUE, "M1.1 Sue 3-1 Dave\nM1.2 Sue 3-1 Al")["M1"]["rubbers"]
    assert [each["winner"] for each in rubbers] == ["Anchor", "Crown"]


def test_averages_put_those_with_few_rubbers_last():
    card = "M1.1 Dave 3-0 Al\nM1.2 Dave 3-0 Al\nM1.3 Dave 0-3 Jo\nM1.4 Pete beat Anchor, walkover"
    head = f"Format: round robin\nRubbers: 4\n{SQUADS}"
    assert table(play(head, card)) == [(1, "Dave"), (2, "Al"), (3, "Jo")]
    anyone = play("Least matches: 1", head, card)
    assert (table(anyone), anyone.warnings) == ([(1, "Jo"), (2, "Dave"), (3, "Al")], [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("M1.4 Dave 3-1 Al", "a match has 3 rubbers"),
        ("M1.0 Dave 3-1 Al", "no rubber 0"),
        ("M9.1 Dave 3-1 Al", "no match M9"),
        ("M1.1 Dave 3-1 Pete", "one side from Crown"),
        ("M1.1 Dave 3-1 Dave", "both sides"),
        ("M1.1 Dave 3-1 Zed", '"Zed" is not in the squad'),
        ("M1.1 Dave 3-1 Anchor", "only where it had nobody"),
        ("M1.1 3-1", "who played"),
        ("M1.1 what", "not the result of a rubber"),
        ("cancel M1.1", "no result yet"),
        ("Rubbers: 1000000", "100"),
        ("Rubbers: A-B", "order of play"),
        ("Squad Crwon: Kim", "Crown"),
        ("Squad Crown: Kim and Lee", "more than one person"),
        ("edit Dave: Al", "already in a squad"),
        ("stat M1 Zed: 180s 1", "Zed"),
    ],
)
def test_a_bad_line_names_its_cause(line, cause):
    assert cause in attempt(LEAGUE, "Results:", line).error


def test_a_rubber_needs_the_setting():
    assert "how many rubbers" in attempt(SQUADS, "M1.1 Dave beat Al").error


@pytest.mark.parametrize(
    "head",
    [
        "Teams:\nCrown\nSquad Crown: Dave\nAnchor\nSquad Anchor: Al",
        "Squad Crown: Dave\nSquad Anchor: Al\nTeams:\nCrown\nAnchor",
        "Teams:\nCrown\nAnchor\nSquad Crown: Dav\nSquad Anchor: Al\nedit Dav: Dave",
        "Teams: Crwn, Anchor\nSquad Crwn: Dave\nSquad Anchor: Al\nedit Crwn: Crown",
    ],
)
def test_squads_may_stand_anywhere_around_the_list(head):
    played = play("Rubbers: 1", head, "M1.1 Dave beat Al")
    assert (played.players, played["champion"], played.warnings) == (["Crown", "Anchor"], "Crown", [])


@pytest.mark.parametrize("name", ["Squad Goals", "Squad A: Blue", "Rubbers: 9", "Team score: games"])
def test_an_old_name_like_these_lines_keeps_its_results(name):
    assert play(f"Players:\n{name}\nBo\nResults:\n{name} 3:1 Bo")["champion"] == name


def test_a_name_like_a_score_or_a_keyword_is_read_as_a_name():
    head = 'Rubbers: 1\nTeams: Crown, Anchor\nSquad Crown: Dave B., Nancy Drew\nSquad Anchor: "Lee, Al"'
    assert play(head, "M1.1 Nancy Drew / Dave B. beat Lee, Al")["M1"]["rubbers"][0]["sides"] == [
        ["Nancy Drew", "Dave B."],
        ["Lee, Al"],
    ]
