"""The menu's 2 and 3 enter and correct a result by asking questions."""

import re

from drawsheet.desk import entering, replies
from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.words import sayings
from drawsheet.engine import foresight, stalls
from drawsheet.engine.applying.finding import any_match, check_drawn, check_playable, played_match, result_of
from drawsheet.journal.grammar.lists import FINISH
from drawsheet.journal.lines import read_line
from drawsheet.model.entries import Which
from drawsheet.model.match import Match
from drawsheet.model.problems import Refusal
from drawsheet.model.text import in_words, plain, quote


def enter_result(desk: Desk, name: str) -> Dialogue[None]:
    competition = desk.competition(name)
    matches = [match for match in competition.matches if match.is_playable]
    if not matches:
        check_drawn(competition)
        if reason := stalls.awaited(desk.event(), competition):
            raise reason
        if competition.is_complete:
            raise Refusal("Every match has been played.", "Type 3 to correct a result, or 4 to quit.")
        raise Refusal("No match is open.", 'Type "next" to pair the players.')
    desk.tell(replies.MatchList(competition, matches))

    def accept(answer: str) -> Match:
        fresh = desk.competition(name)
        match = any_match(fresh, _which(answer))
        if match.outcome:
            raise Refusal(f"{match.id} already has a result: {result_of(match)}.", "Choose a match from the list.")
        check_playable(fresh, match)
        return match

    yield from _ask_score(desk, name, (yield from desk.until_accepted("Match number:", accept)), "")


def correct_result(desk: Desk, name: str) -> Dialogue[None]:
    competition = desk.competition(name)
    if competition.playing and (book := competition.playing.scorebook):
        remedy = f'Name its {book.word}, like "ana {book.word} 1 9".'
        raise Refusal("Here a figure is changed by typing it again.", remedy)
    if not (free := foresight.free_to_correct(competition)):
        raise Refusal("There is no result to correct yet.", "Type 2 to enter one.")
    desk.tell(replies.MatchList(competition, free))

    def accept(answer: str) -> Match:
        fresh = desk.competition(name)
        match = played_match(fresh, _which(answer))
        if later := fresh.resting_on(match):
            played = in_words(each.id for each in reversed(later))
            remedy = f'Choose a match from the list, or press Enter and type "correct {match.id}" with the right score.'
            raise Refusal(f"{match.id} cannot change freely, because its players have played on: {played}.", remedy)
        return match

    yield from _ask_score(desk, name, (yield from desk.until_accepted("Match number:", accept)), "correct ")


def with_dash(score: str) -> str:
    """Where only a score can be meant, "3 1" is 3-1."""
    return re.sub(r"^([0-9]+) +([0-9]+)$", r"\1-\2", score)


def _which(answer: str) -> Which:
    found = re.fullmatch(r"(?i)m? ?([0-9]{1,6})\.?", plain(answer))
    if not found:
        raise Refusal(f'"{answer}" is not a match number.', "Type one from the list, like 2 or M2; Enter goes back.")
    return Which(int(found[1]))


def _ask_heat(desk: Desk, name: str, match: Match, keyword: str) -> Dialogue[None]:
    def accept(answer: str) -> str:
        if not re.fullmatch(FINISH, plain(answer), re.I):
            raise Refusal(f'"{answer}" is not a score.', "Type a number, a time like 1:02.35, or dnf, dns or dq.")
        return answer

    desk.say(f"{match.id}: give each player's score or time.")
    scores = []
    for seat, player in enumerate(match.players):
        score = yield from desk.until_accepted(f"{match.in_lane(seat, player.name)}:", accept)
        scores.append(f"{quote(player.name)} {score}")
    yield from entering.enter_text(desk, name, f"{keyword}{match.id} {', '.join(scores)}")


def _ask_score(desk: Desk, name: str, match: Match, keyword: str) -> Dialogue[None]:
    if not match.is_two_sided:
        return _ask_heat(desk, name, match, keyword)
    first, second = (player.name for player in match.sides)

    def accept(answer: str) -> Dialogue[None]:
        fresh = desk.competition(name)
        now = any_match(fresh, Which(match.number))
        if now.pairing != match.pairing:
            raise Refusal(f"{match.id} has changed: it is now {now.pairing}.", "Press Enter and start again.")
        answer = with_dash(answer)
        line = read_line(f"{keyword}{match.id} {answer}")
        is_score = re.match(r"[(\[]?[\d./½]+ ?[-:] ?[\d½?]", plain(answer)) or plain(answer).lower() == "both absent"
        if (
            not line
            or line.refusal
            or not (is_score or sayings.is_saying(line.text) or any(map(fresh.roster.beginning_with, answer.split())))
        ):
            remedy = f"Type it like 3-1, with {first}'s score first, or type who won."
            raise Refusal(f'"{answer}" is not a score or a name.', remedy)
        return entering.enter_text(desk, name, line.text, line)

    desk.say(f"{match.id}: {first} v {second}. Give the score, or the winner's name.")
    return desk.until_accepted(f"Score ({first} first):", accept)
