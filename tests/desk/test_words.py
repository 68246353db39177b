"""The words that volunteers type, and the usual lines that they write."""

from datetime import datetime

import pytest

from drawsheet.desk.actions import Actions
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Question, Refused, Request, Saved
from helpers import NOW, attempt, load, read, run, type_at_prompt, write

PLAYERS = "Players: Ed Clark, Flo Ford, Raj Evans, Tom Jones\n"
LEAGUE = f"Format: round robin\nBoards: 3\n{PLAYERS}start M1, board 1\nstart M2, board 2\n"
POOLS = "Format: pools then knockout\nPlayers: Ana, Bo, Cy, Dee\n"


def at_the_desk(text, **options):
    return Actions(Desk(write(text), lambda: datetime.fromisoformat(NOW), **options))


def written(text, typed):
    reply = at_the_desk(text, can_ask=False).enter(typed)
    assert (type(reply), load().errors) == (Saved, {}), vars(reply)
    return reply.written[-1].lines[-1].removeprefix("20:15 ")


@pytest.mark.parametrize(
    ("line", "ways"),
    [
        ("M2 Raj Evans beat Flo Ford", "flo lost|Flo loses.|M2 flo lost|b2 ford resigned|flo lost to raj"),
        ("M2 Flo Ford 1-3 Raj Evans", "flo lost 1-3|flo lost 3-1|flo lost to raj 1-3|flo lost by 3:1"),
        ("M2 Flo Ford 9-11 11-5 3-11 Raj Evans", "flo lost 9-11 11-5 3-11|flo lost 11-9, 5-11, 11-3"),
        ("M2 Flo Ford 1-1 Raj Evans, penalties 2-4", "flo lost 1-1, on penalties 2-4"),
        ("M2 Raj Evans beat Flo Ford, retired", "flo retired|M2 flo retired|b2 flo gave up|flo retired against raj"),
        ("M2 Raj Evans beat Flo Ford, retired", "M2 raj, retired|raj won retired|raj beat flo retired"),
        ("M2 Raj Evans beat Flo Ford 1-2, retired", "flo retired at 2-1"),
        ("M2 Flo Ford drew Raj Evans", "M2 draw|M2 =|m2 tie|M2 ½|M2 1/2|draw M2|b2 drawn|flo drew|ford =|flo = raj"),
        ("M2 Flo Ford drew Raj Evans", "flo v raj draw|flo and raj drew|raj tied with flo|M2 flo drew"),
        ("M2 Flo Ford 2-2 Raj Evans", "M2 draw 2-2|M2 2-2 draw|flo drew 2-2|flo and raj tied 2-2"),
        ("M1 Ed Clark 1-0 Tom Jones", "b1 1-0|board 1 1-0|c1 1-0|p1: 1-0|station 1 1-0|t1 tom 0-1|B1 ed 1-0 tom"),
        ("move M1 Ed Clark v Tom Jones, board 3", "move M1 to b3|move b1 to b3|move b1, station 3"),
        ("cancel M1 Ed Clark v Tom Jones", "cancel b1"),
        ("note M1 Ed Clark v Tom Jones: clock broke", "note b1: clock broke"),
        ("note b1 wobbles", "note b1 wobbles"),
        ("M2 Raj Evans beat Flo Ford, walkover", "evans won by default|M2 0-1 default|M2 0-1 ff|b2 -/+|raj w/o"),
        ("M2 Raj Evans beat Flo Ford, walkover", "M2 flo absent|b2 flo dq|M2 flo no show"),
        ("M2 Raj Evans beat Flo Ford, walkover", "flo no show|flo no-show|no show flo|flo didn’t turn up"),
        ("M2 Raj Evans beat Flo Ford, walkover", "flo lost by default|flo forfeited|raj 1-0 flo (forfeit)|raj 1-0 wo"),
        ("M2 Raj Evans beat Flo Ford, walkover", "raj beat flo by default|flo lost to raj by default|walkover to raj"),
        ("M2 Flo Ford v Raj Evans, both absent", "M2 0-0 default|M2 double forfeit|flo v raj both no show"),
        ("withdraw Raj Evans", "dq raj|drop raj|raj disqualified|raj dropped out|raj went home|scratch evans"),
        ("absent Raj Evans, until 21:00", "raj is away until 21:00"),
        ("Tables: 6", "tables 6|6 tables|tables = 6|set tables 6|Number of tables: 6"),
        ("Boards: 4", "Stations: 4|lanes 4|boards 4"),
        ("Best of: 5", "best of 5"),
        ("Points: 3, 1, 0", "Points: 3/1/0|points 3-1-0|points 3 1 0"),
        ("Prizes: 50%, 30%, 20%", "Prizes: 50/30/20|prizes 50 30 20|Payout: 50/30/20%"),
        ("Prizes: 100, 50", "Prizes: 100/50"),
        ("Prizes: €50, €30, €20", "Prizes: €50/€30/€20"),
        ("Prizes: 50, 30, 20", "Prizes: 50, 30, 20"),
        ("Message: Tea at 9:30", "announce Tea at 9:30|Banner: Tea at 9:30"),
    ],
)
def test_each_way_writes_the_usual_line(line, ways):
    assert {way: written(LEAGUE, way) for way in ways.split("|")} == dict.fromkeys(ways.split("|"), line)


@pytest.mark.parametrize(
    ("text", "line", "ways"),
    [
        ("Format: swiss\n", "bye Flo Ford, 0.5", "bye ford 1/2|ford bye 0.5|bye ford ½|bye flo 0,5|half bye for ford"),
        ("Format: swiss\n", "bye Flo Ford, 0.5, round 2", "ford takes a half-point bye in round 2|bye ford .5 r2"),
        ("Format: swiss\n", "bye Flo Ford", "ford bye|bye for ford|ford gets the bye"),
        ("Format: pools\n", "Pools: 2", "Groups: 2|groups 2|2 groups"),
        ("Format: pools\n", "Pool size: 5", "Group size: 5|groups of 5|pool size 5"),
        ("Format: league\n", "M2 Flo Ford beat Raj Evans, walkover", "raj no show"),
    ],
)
def test_ways_that_depend_on_the_format(text, line, ways):
    assert {way: written(text + PLAYERS, way) for way in ways.split("|")} == dict.fromkeys(ways.split("|"), line)


@pytest.mark.parametrize(
    ("players", "typed", "line"),
    [
        ("Lost Boys, Bo", "lost 3-1", "M1 Lost Boys 3-1 Bo"),
        ("Drew, Bo", "M1 drew", 'M1 "Drew" beat "Bo"'),
        ("Drew, Bo", "drew lost", "M1 Bo beat Drew"),
        ("P12, Bo", "p1 2-0", "M1 P12 2-0 Bo"),
        ("Ana, Bo", "note bo retired", "note bo retired"),
    ],
)
def test_a_name_comes_before_a_word(players, typed, line):
    assert written(f"Tables: 1\nPlayers: {players}\nstart M1\n", typed).replace('"', "") == line.replace('"', "")


@pytest.mark.parametrize("line", ["Flo Ford lost", "M2 draw", "b1 1-0", "drop Raj", "tables 6", "Stations: 4"])
def test_the_file_knows_none_of_them(line):
    assert list(attempt(LEAGUE, line).errors) == [6]


def test_it_asks_which_dave_lost():
    question = at_the_desk("Players: Dave, Dave B, Cy, Dee\n").enter("dave lost")
    assert [line for line, _ in question.choices] == ["M1 Dee beat Dave", "M2 Cy beat Dave B"]


def test_a_no_show_offers_the_withdrawal():
    write(LEAGUE)
    assert ("Withdraw Raj Evans too?" in type_at_prompt("raj no show", "y", "y").out) is True
    assert load().statuses["Raj Evans"] == "withdrawn"


def test_the_score_question_takes_them_too():
    write(LEAGUE)
    type_at_prompt("2", "1", "draw", "2", "2", "flo retired")
    assert (load()["M1"]["state"], load()["M1"]["winner"], load()["M2"]["winner"]) == ("done", None, "Raj Evans")


@pytest.mark.parametrize(
    ("text", "typed", "said"),
    [
        (LEAGUE, "match suspended", "does not say what is put off"),
        (LEAGUE, "M1 bones", "Did you mean Tom Jones?"),
        (LEAGUE, "M2 bones", '"bones" is not a result, nor a player of M2 (Flo Ford v Raj Evans)'),
        (LEAGUE, "M2 1-0 quickly", '"quickly" is not a result, nor a player of M2'),
        (LEAGUE, "M2", "M2 is Flo Ford v Raj Evans, and no result"),
        (LEAGUE, "M77 draw", "no match M77"),
        (LEAGUE, "M2 default", '"default" is not a result'),
        (LEAGUE, "flo forfeit", "does not say who won"),
        (LEAGUE, "flo drew 2-1", "2-1 is not a draw"),
        (LEAGUE, "flx lost", 'No player is called "flx"'),
        (LEAGUE, "flo smashed it", '"smashed it" is not understood after "flo"'),
        (LEAGUE, "3-1", "does not say whose score"),
        (LEAGUE, "b3 1-0", "No match is on board 3"),
        (LEAGUE, "b9 1-0", "There is no board 9"),
        (LEAGUE, "tables many", "Tables: "),
        (LEAGUE, "Colour: red", 'no setting "Colour"'),
        (LEAGUE, "Gus Berg", '"add Gus" for a new player'),
        (LEAGUE, "help sausages", "no help on"),
        (LEAGUE + "M2 1-0\n", "M2 flo lost", "correct M2 Raj Evans beat Flo Ford"),
        (PLAYERS, "b1 1-0", '"b1" names none'),
        (PLAYERS, "M1 draw", "level"),
        (PLAYERS + "M1 1-0\n", "ed no show", '"withdraw Ed Clark" if they will not come'),
        ("Format: heats\n" + PLAYERS, "dq raj", "from one heat or from all"),
        (PLAYERS, "[Plate]", '"[Plate] empty"'),
        (PLAYERS, "[Plate] from non-qualifiers", "nobody fails to qualify"),
    ],
)
def test_a_refusal_names_the_real_cause(text, typed, said):
    reply = at_the_desk(text).enter(typed)
    assert (type(reply), read()) == (Refused, text)
    assert said in f"{reply.refusal.cause} {reply.refusal.remedy}"
    assert "Players:" not in reply.refusal.remedy


@pytest.mark.parametrize(
    ("typed", "word", "rest"),
    [
        ("print", "sheet", ""),
        ("Who’s next?", "queue", ""),
        ("whos next", "queue", ""),
        ("results", "history", ""),
        ("where is flo?", "find", "flo"),
        ("find drew", "find", "drew"),
        ("help", "help", ""),
    ],
)
def test_other_words_for_a_request(typed, word, rest):
    assert at_the_desk("Format: league\nPlayers: Findlay, Drew\n").enter(typed) == Request(word, rest)


@pytest.mark.parametrize(
    ("text", "typed", "said"),
    [
        (PLAYERS, "save", "saved already"),
        (PLAYERS, "prizes", "No prizes are set"),
        ("Fee: €5\nPrizes: 75%, 25%\n" + PLAYERS, "prizes", "1st  €15"),
        ("Prizes: 10\nPlayers: Ana, Bo\nM1 0-1\n", "prizes", "Bo  10"),
        (PLAYERS, "Prizes: 50/30/20", "shares of the entry fees"),
        (PLAYERS, "help score", "eve won by default"),
        (PLAYERS, "help settings", "Keep apart"),
        (PLAYERS, "help bye", "bye ford 1/2"),
        (PLAYERS, "who's next", "Ed Clark v Tom Jones"),
        (PLAYERS, "start", "can be played now"),
        ("Seeding: random\n" + PLAYERS, "start", "The draw is made"),
        ("Tables: 2\n" + PLAYERS, "start", "on table 1"),
    ],
)
def test_requests_that_are_answered(text, typed, said):
    write(text)
    ran = run("do", "night.txt", typed)
    assert (ran.status, ran.err) == (0, "")
    assert said in ran.out


def test_a_plate_is_offered_and_gets_the_non_qualifiers():
    actions = at_the_desk(POOLS, is_terminal=True)
    question = actions.enter("[Plate]")
    assert [word for word, _ in question.choices] == ["empty", "non-qualifiers"]
    assert (type(question.answer("non")), "cannot be undone" in actions.enter("oops").refusal.cause) == (Saved, True)
    for pair in ("ana beat bo", "ana beat cy", "ana beat dee", "bo beat cy", "bo beat dee", "cy beat dee"):
        assert type(actions.enter(pair)) is Saved
    assert (load(competition=1).ready, load().event["problems"]) == (["Cy v Dee"], [])


def test_an_empty_competition_takes_its_players_at_the_prompt():
    write(PLAYERS + "M1 1-0\n")
    assert run("do", "night.txt", "[Juniors] empty", "add Gus", "add Hal", "gus lost", "flo won").status == 0
    assert (load(competition=1)["champion"], load()["M2"]["winner"], load().errors) == ("Hal", "Flo Ford", {})


@pytest.mark.parametrize("heading", ["", "[Open]\n"])
def test_a_section_added_in_an_editor_does_not_switch_the_desk(heading):
    actions = at_the_desk(PLAYERS)
    actions.enter("M1 1-0")
    write(heading + read() + "[Juniors]\nPlayers: Gus, Hal, Ivy, Jo\n")
    actions.enter("M2 1-0")
    assert (load()["M2"]["winner"], load(competition=1)["state"]) == ("Flo Ford", "preparing")


def test_a_person_is_asked_again_after_neither_yes_nor_no():
    again = at_the_desk(LEAGUE, is_terminal=True).enter("drop raj").answer("ed won")
    assert (type(again), again.is_repeated, type(again.answer("y"))) == (Question, True, Saved)
