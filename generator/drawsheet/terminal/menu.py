"""Entering and correcting a result by answering questions."""

import re

from drawsheet.engine.applying.finding import any_match, check_drawn, check_playable, played_match, result_of
from drawsheet.engine.stalls import awaited
from drawsheet.journal.grammar.lists import FINISH
from drawsheet.journal.lines import read_line
from drawsheet.model.entries import Heat, Which
from drawsheet.model.match import Match
from drawsheet.model.problems import Refusal
from drawsheet.model.text import in_words, plain, quote
from drawsheet.terminal import entering, views
from drawsheet.terminal.asking import Asker, until_accepted
from drawsheet.terminal.console import say
from drawsheet.terminal.desk import Desk, pick_competition

MENU = "1 show   2 enter a result   3 correct a result   4 quit   (or type a result, or help)"


def enter_result(desk: Desk, asker: Asker, name: str) -> None:
    competition = pick_competition(desk.event(), name)
    matches = [match for match in competition.matches if match.is_playable]
    if not matches:
        check_drawn(competition)
        if reason := awaited(desk.event(), competition):
            raise reason
        if competition.is_complete:
            raise Refusal("Every match has been played.", "Type 3 to correct a result, or 4 to quit.")
        raise Refusal("No match is open.", 'Type "next" to pair the players.')
    views.list_matches(competition, matches)

    def accept(answer: str) -> Match:
        fresh = pick_competition(desk.event(), name)
        match = any_match(fresh, _which(answer))
        if match.outcome:
            raise Refusal(f"{match.id} already has a result: {result_of(match)}.", "Choose a match from the list.")
        check_playable(fresh, match)
        return match

    _ask_score(desk, asker, name, until_accepted(asker, "Match number: ", accept), "")


def correct_result(desk: Desk, asker: Asker, name: str) -> None:
    competition = pick_competition(desk.event(), name)
    free = [
        match
        for phase in competition.chain.opened[-1:]
        for match in phase.matches
        if match.outcome and not phase.resting_on(match)
    ]
    if not free:
        raise Refusal("There is no result to correct yet.", "Type 2 to enter one.")
    views.list_matches(competition, free)

    def accept(answer: str) -> Match:
        fresh = pick_competition(desk.event(), name)
        match = played_match(fresh, _which(answer))
        if later := fresh.phase_of(match).resting_on(match):
            raise Refusal(
                f"{match.id} cannot change freely, because its players have played on: "
                f"{in_words(each.id for each in reversed(later))}.",
                f'Choose a match from the list, or press Enter and type "correct {match.id}" with the right score.',
            )
        return match

    _ask_score(desk, asker, name, until_accepted(asker, "Match number: ", accept), "correct ")


def _which(answer: str) -> Which:
    found = re.fullmatch(r"(?i)m? ?([0-9]{1,6})\.?", plain(answer))
    if not found:
        raise Refusal(f'"{answer}" is not a match number.', "Type one from the list, like 2 or M2; Enter goes back.")
    return Which(int(found[1]))


def _ask_heat(desk: Desk, asker: Asker, name: str, match: Match, keyword: str) -> None:
    def accept(answer: str) -> str:
        if not re.fullmatch(FINISH, plain(answer), re.I):
            raise Refusal(f'"{answer}" is not a score.', "Type a number, a time like 1:02.35, or dnf, dns or dq.")
        return answer

    say(f"{match.id}: give each player's score or time.")
    scores = [f"{quote(each.name)} {until_accepted(asker, f'{each.name}: ', accept)}" for each in match.players]
    fresh = pick_competition(desk.event(), name)
    entering.enter(desk, asker, entering.understand(asker, f"{keyword}{match.id} {', '.join(scores)}", [fresh]))


def _ask_score(desk: Desk, asker: Asker, name: str, match: Match, keyword: str) -> None:
    if pick_competition(desk.event(), name).phase_of(match).draw_line is Heat:
        _ask_heat(desk, asker, name, match, keyword)
        return
    first, second = (player.name for player in match.players)

    def accept(answer: str) -> None:
        fresh = pick_competition(desk.event(), name)
        now = any_match(fresh, Which(match.number))
        if now.pairing != match.pairing:
            raise Refusal(f"{match.id} has changed: it is now {now.pairing}.", "Press Enter and start again.")
        answer = re.sub(r"^([0-9]+) +([0-9]+)$", r"\1-\2", answer)
        line = read_line(f"{keyword}{match.id} {answer}")
        is_score = re.match(r"[(\[]?[\d./½]+ ?[-:] ?[\d½?]", plain(answer)) or plain(answer).lower() == "both absent"
        if not line or line.fault or not (is_score or any(map(fresh.roster.beginning_with, answer.split()))):
            raise Refusal(
                f'"{answer}" is not a score or a name.',
                f"Type it like 3-1, with {first}'s score first, or type who won.",
            )
        entering.enter(desk, asker, entering.understand(asker, line.text, [fresh]), line)

    say(f"{match.id}: {first} v {second}. Give the score, or the winner's name.")
    until_accepted(asker, f"Score ({first} first): ", accept)
