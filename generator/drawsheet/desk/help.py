"""`help` shows a general table, or the table for one topic."""

from drawsheet.desk.conversation import Conversation
from drawsheet.desk.replies import TextTable
from drawsheet.journal.grammar.reading import EXAMPLES
from drawsheet.journal.settings.keys import TITLES
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, in_words, shortened

_TOPICS = {
    "score": [
        ["dee 3-1 eve", "a result; the first letters of a name are enough"],
        ["dee 3-1, eve won, dee lost", "when that player has one open match"],
        ["M2 3-1", "by match number, with its first player's score first"],
        ["t4 3-1, 1 1-0, c2 tom won", "by table, board or court"],
        ["dee 11-9 8-11 11-7 eve", "sets"],
        ["M3 draw, M3 =, clark drew", "a draw"],
        ["dee 1-1 eve, penalties 4-2", "level, then decided"],
        ["eve won by default", "a walkover; also: dee no show, M2 both absent"],
        ["bo retired", "Bo gave up during the match"],
        ["M3 ana 12, bo 9, cy dnf", "a heat; or M3 order ana, bo, cy; or M3 winner ana"],
        ["M3 3.01 3.14 dnf", "a heat, lane by lane; correct M3 bo 3.41 changes one"],
    ],
    "mistakes": [
        ["undo, oops", "take back the last action"],
        ["correct dee 1-3 eve", "change any result"],
        ["cancel M2", "take a result back, so that the match is open again"],
        ["edit gus: Gus Berg", "mend a spelling"],
        ["problems", "the lines of the file that need attention"],
        ["restore, restore no", "write again, or let go, lines that an editor's save wiped out"],
    ],
    "players": [
        ["add Gus", "a latecomer; or add Gus; Hilltop; 1650, or add Gus, Hal, Ida"],
        ["absent ana, return ana", "someone steps out for a while, and loses nothing"],
        ["raj no show", "Raj loses the open match by walkover"],
        ["withdraw ana, drop ana, dq ana", "every match still to come is given away; reinstate ana takes it back"],
        ["remove ana", "strike someone who has not played"],
        ["swap ana, bo", "exchange two seats"],
        ["replace gus: Hal", "a substitute"],
        ["bye ford 1/2", "sit out a round of swiss, for half a point"],
        ["find ana", "where and when someone plays"],
    ],
    "tables": [
        ["tables 6", "call matches to six tables; also boards, courts, pitches"],
        ["queue, who's next", "what is being played, and what could start"],
        ["go, go 2, go all", "start the first, one or all of those"],
        ["start M2, table 3", "start any match"],
        ["move M2, table 5", "another table for a match"],
        ["Referees: Ann, Bob", "go and timetable share the matches out; or Referees: players; also Umpires, Markers"],
        ["referee M3: ann", "who takes one match; referee M3: none takes it back"],
        ["Out of service: 3", "stop using a table"],
    ],
    "timetable": [
        ["timetable", "give every match a time and a table; again, to plan what is left"],
        ["plan M3, 10:00, pitch 1", "one match; the time may be 2026-09-07 19:30"],
        ["delay 10", "move what is still to come today; or delay 10 from 10:15"],
        ["postpone M3 to 5 October", "put a match off; the date may be left out"],
    ],
    "rubbers": [
        ["Rubbers: 9", "in each match of two teams; or the order, like A-X, B-Y, doubles"],
        ["Squad Crown: Dave, Pete", "who may play for a team; or add Kim to Crown"],
        ["card M4, card crown v anchor", "go through a whole score card"],
        ["dave 3-1 al, M4.1 dave 3-1 al", "one rubber; doubles like dave/kim 3-2 al/jo"],
        ["M4.4 3-1", "once the order of play shows who is in it"],
        ["M4.2 dave w/o", "the other team had nobody; also M4.2 both absent"],
        ["correct M4.1 1-3, cancel M4.1", "change a rubber, or take it back"],
        ["crown 6-3 anchor", "a total, which the card may follow"],
        ["print cards", "a score card for each fixture"],
    ],
    "figures": [
        ["quiz 8", "in scores, fill that team's first empty round; also a time, dnf, dns or dq"],
        ["quiz round 1 9", "change one figure; none clears it"],
        ["round 2", "be asked for each figure of a round"],
        ["ana 4 5 4", "a whole card; or paste the rows of a spreadsheet"],
        ["race 2: tern, 1234, skua dnf", "in sailing, the finishing order, by names or sail numbers"],
        ["ana handicap 18", "give or change a handicap"],
        ["adjust quiz, -2", "add to a total"],
    ],
    "social": [
        ["next, next all", "pair the next round, or all of Rounds"],
        ["ana 14-10, c2 14-10", "by one player, or by court; with Total: 24, ana 14 is enough"],
        ["pair again", "after someone comes or goes"],
        ["close", "end the night, and show the winner"],
    ],
    "records": [
        ["attach matches", "offer the backgammon records in the folder matches"],
        ["attach M3: matches/r1.mat", "one record; add ; Ana=charlot1 if it has other names"],
        ["detach M3", "take the link away, and leave the file"],
    ],
    "settings": [
        ["Title: Friday Night", "on the wall; also Venue, Date, Message, Theme, Language"],
        ["Tables: 6", "or Boards, Courts, Pitches"],
        ["Format: pools then knockout", "also: double elimination, round robin, swiss, lives, heats, scores"],
        ["Pool size: 5", "or Pools: 4; Qualify: 2 go on from each"],
        ["two cups", "a gold and a silver cup after the pools; Carry over: yes is for pools then pools"],
        ["Rounds: 5", "in swiss; Top 8 adds a knockout for the best eight"],
        ["Best of: 5", "sets in a match; Length: 11 is the points to win"],
        ["Points: 3, 1, 0", "for a win, a draw and a loss"],
        ["Third place: yes", "also Consolation: first match"],
        ["Seeding: random", "or listed, or rating"],
        ["Fee: 5", "with Prizes: 50/30/20, the shares of the first three"],
        ["Club points: 6, 4, 2, 1", "for the clubs or houses of the first four; clubs shows them"],
        ["Pace: 20", "minutes a match, or a point of Length, for the estimated end"],
    ],
}
HELP = [
    ["dee 3-1 eve", "a result; the first letters of a name are enough"],
    ["dee 3-1, eve won, dee lost", "shorter ways; also M2 3-1, or t4 3-1 for table 4"],
    ["M3 draw, dee no show", "also: bo retired, eve won by default"],
    ["undo", "take back the last action"],
    ["correct M2 dee 1-3 eve", "change a result; cancel M2 takes it back"],
    ["next", "make the draw, or pair the next round"],
    ["queue, go, go 2, go all", 'after "tables 4": see the queue, and start its matches'],
    ["add Gus, withdraw ana", "a latecomer, and someone who goes home"],
    ["pair ana v bo, bye cy", "pair by hand, in swiss, lives or a social"],
    ["ruling ana, bo", "order players who are level"],
    ["show, standings, prizes", "the draw, the places, the money"],
    ["find TEXT, history [NAME]", "look someone up; what has been entered"],
    ["Message: TEXT", "a banner on the wall; note M2: TEXT is for the history"],
    ["use NAME, [Plate]", "switch competition, or create one"],
    ["print, wall, qr, serve", "the pairings, or print standings; open the wall; phones"],
    ["close, quit", "end the competition; leave, with everything saved"],
    ["help TOPIC", in_words(_TOPICS, "or")],
]
_TITLES_A_LINE = 6
_OTHER_NAMES = {
    "card": "rubbers",
    "squads": "rubbers",
    "results": "score",
    "scores": "score",
    "scoring": "score",
    "options": "settings",
    "teams": "players",
    "golf": "figures",
    "quiz": "figures",
    "sailing": "figures",
}


def tell_about(desk: Conversation, typed: str) -> None:
    """Give the help on a topic, or else the rows of help that contain the word."""
    word = fold(typed).rstrip(":?")
    names = {each: each for each in _TOPICS} | _OTHER_NAMES
    if topic := next((each for name, each in names.items() if name.startswith(word)), None):
        desk.tell(TextTable(_TOPICS[topic]))
        if topic == "settings":
            titles = sorted(TITLES[1:])
            desk.say("All of them:")
            for start in range(0, len(titles), _TITLES_A_LINE):
                desk.say("  ", ", ".join(titles[start : start + _TITLES_A_LINE]))
        return
    for table in ([row for rows in _TOPICS.values() for row in rows], HELP):
        if rows := [row for row in table if any(word in fold(cell) for cell in row)]:
            desk.tell(TextTable(rows))
            return
    if word not in EXAMPLES:
        remedy = f'Type "help", or "help" and one of {in_words(_TOPICS, "or")}.'
        raise Refusal(f'There is no help on "{shortened(typed)}".', remedy)
    desk.say(f"Type it like: {EXAMPLES[word]}")
