"""The reader's refusals speak of a file. This says in the desk's terms why a typed line was not understood."""

import re

from drawsheet.desk.calling import PLACE
from drawsheet.desk.words import examples
from drawsheet.desk.words.requests import WORDS
from drawsheet.director.agenda import what_next_does
from drawsheet.engine.competition import Competition
from drawsheet.journal.grammar import reading
from drawsheet.journal.grammar.figures import FIGURE
from drawsheet.journal.grammar.scores import score_runs
from drawsheet.journal.grammar.shapes import MATCH_NUMBER
from drawsheet.journal.settings.keys import TITLES, is_key
from drawsheet.model.match import Match
from drawsheet.model.problems import Reason, Refusal
from drawsheet.model.text import fold, masked, nearest, shortened

_NOT_READ = (Reason.NO_SUCH_PLAYER, Reason.NOT_AN_ENTRY, Reason.NO_SCORE)
_PUT_OFF = re.compile(r"(?i)\b(?:adjourn|postpon|suspend|abandon|delay|paus|interrupt)(?:e|ed)?\b")
_UNPLAYED = re.compile(r"(?i)\b(?:default|forfeit|walkover|w/o|no[- ]?show|retired)$")
_ALIKE_ALONE, _ALIKE_IN_A_LINE = 0.7, 0.75
_REMEDIES = {
    Reason.DOES_NOT_APPLY: 'Type "help" to see what can be done.',
    Reason.NO_SUCH_SETTING: 'Type "help settings" to see them all.',
    Reason.NO_VALUE: 'Type one after the colon; "help settings" has examples.',
    Reason.ONLY_A_TIME: 'Type the result after it, like "19:40 dee 3-1".',
    Reason.TOO_FEW_PLAYERS: 'It takes two players. Enter them one by one, like "add Gus".',
    Reason.NOT_DRAWN: 'Type "next" to make it.',
    Reason.SET_TOO_LATE: 'First "undo" the results and the draw.',
    Reason.ALREADY_SO: "Check the name.",
    Reason.DRAWN_ALREADY: 'First "undo" back to the draw.',
    Reason.NAMES_DISAGREE: "Check the name, and the match or table.",
}


def in_prompt_terms(refusal: Refusal) -> None:
    """Replace advice about editing the file with advice about typing. A guess at what was meant suits both."""
    if not refusal.meant:
        refusal.remedy = _REMEDIES.get(refusal.kind, refusal.remedy)


def explained(refusal: Refusal, text: str, competition: Competition) -> Refusal:
    """Give a more helpful refusal in place of one that only says that the line could not be read."""
    if refusal.kind not in _NOT_READ:
        return refusal
    book = competition.playing.scorebook if competition.playing else None
    if other := _about_a_figure(text, competition, book.word) if book else _about_a_heat(text, competition):
        return other
    numbered = MATCH_NUMBER.match(text)
    match = competition.match(int(numbered[1])) if numbered else None
    if _PUT_OFF.search(masked(text)):
        remedy = f'Type "postpone {match.id if match else "M3"}" to put one off, or "delay 10" to move a timetable.'
        return Refusal("That does not say what is put off.", remedy)
    if numbered and not match:
        return Refusal(f"There is no match M{numbered[1]}.", 'Type "show" to see the matches and their numbers.')
    if numbered and match:
        return _about_a_match(refusal, text[numbered.end() :], match)
    if (place := re.match(rf"(?i){PLACE}\b", text)) and not competition.roster.beginning_with(place[0]):
        remedy = 'Name a player or a match, like "dee 3-1" or "M2 3-1". To call matches to tables, type "tables 4".'
        return Refusal(f'No match has been called to a table, so "{place[0]}" names none.', remedy)
    if refusal.at.isdecimal() and text.startswith(f"{refusal.at} "):
        return Refusal(
            f'No match has been paired on a table, so "{refusal.at}" names none.',
            what_next_does(competition) or f'Name a player or a match, like "M{text}".',
        )
    if not refusal.at:
        return _about_the_line(refusal, text, competition)
    # A good name with a stray word after it is no misspelt name.
    name, stray = _name_and_rest(refusal.at, competition)
    if name and stray and refusal.at.islower():
        return Refusal(f'"{shortened(stray)}" is not understood after "{name}".', 'Type "help score" for examples.')
    return refusal


def _about_a_figure(text: str, competition: Competition, word: str) -> Refusal | None:
    name, rest = _name_and_rest(text, competition)
    if name:
        cause = f'"{shortened(rest)}" is not a number or a time.' if rest else f'"{name}" is only a name.'
        return Refusal(cause, f'Type it like "{name} 7", "{name} dns" or "{name} {word} 1 9". "help figures" has more.')
    name, _, figure = text.rpartition(" ")
    is_figure = name and FIGURE.fullmatch(figure) and fold(name.split()[0]) not in reading.EXAMPLES
    return competition.roster.unknown(name) if is_figure else None


def _about_a_heat(text: str, competition: Competition) -> Refusal | None:
    """Figures may be typed without the number of their heat, or for one player at a time."""
    name, rest = _name_and_rest(text, competition)
    heat = next((each for each in competition.matches if each.is_playable), None)
    if not (heat and heat.is_heat and rest and all(map(FIGURE.fullmatch, rest.replace(",", " ").split()))):
        return None
    if name:
        return Refusal(f"A {heat.noun} takes all its figures in one line.", f"Type {examples.a_result(competition)}.")
    remedy = f'Begin with its number, like "{heat.id} {shortened(text)}".'
    return Refusal(f"That does not say which {heat.noun}.", remedy) if " " in text else None


def _about_a_match(refusal: Refusal, rest: str, match: Match) -> Refusal:
    if not match.is_two_sided:
        cause = f"{match.id} is a {match.noun}." if match.is_heat else f"{match.id} is {match.pairing}."
        return refusal if refusal.at else Refusal(cause, 'Type "2" to be asked for each score.')
    first = match.label(0)
    remedy = f'Type "{match.id} 3-1", with {first}\'s score first, or "{match.id} {first} won". "help score" has more.'
    if not rest:
        return Refusal(f"{match.id} is {match.pairing}, and no result is given.", remedy)
    typed = rest if not refusal.at or MATCH_NUMBER.match(refusal.at) else refusal.at
    if any(refusal.meant == player.name for player in match.players) and typed == refusal.at:
        return refusal
    ends = [end for start, end, _ in score_runs(masked(typed), 0)]
    typed = typed[max(ends, default=0) :].strip(", ") or typed
    return Refusal(f'"{shortened(typed)}" is not a result, nor a player of {match.id} ({match.pairing}).', remedy)


def _about_the_line(refusal: Refusal, text: str, competition: Competition) -> Refusal:
    shown, (name, rest) = shortened(text), _name_and_rest(text, competition)
    if any(end == len(text) for _, end, _ in score_runs(masked(text), 0)):
        return Refusal(f"{shown} does not say whose score it is.", f'Type it like "dee {shown}" or "M2 {shown}".')
    if refusal.kind is Reason.NO_SCORE:
        return Refusal(refusal.cause, f'Add the score, like "{shown} 3-1", or type "start {shown}" to start the match.')
    if name and _UNPLAYED.search(rest):
        return Refusal(f'"{shown}" does not say who won.', f'Type "{name} won by default", or "{name} no show".')
    if name and (rest or competition.roster.find(name).players):
        cause = f'"{shortened(rest)}" is not understood after "{name}".' if rest else f'"{name}" is only a name.'
        return Refusal(
            cause, f'Type "{name} 3-1", "{name} won", "{name} lost" or "find {name}". "help score" has more.'
        )
    if is_key(text):
        return Refusal(f'"{shown}" is a setting, and needs a value.', 'Type "help settings" for examples.')
    if ":" in masked(text):
        return Refusal(f'There is no setting "{shortened(text.partition(":")[0])}".', _REMEDIES[Reason.NO_SUCH_SETTING])
    first = text.partition(" ")[0]
    is_one_word = first == text
    known = WORDS if is_one_word else (*reading.EXAMPLES, *TITLES[1:], *WORDS)
    close = nearest(first, known, _ALIKE_ALONE if is_one_word else _ALIKE_IN_A_LINE)
    remedy = f'Did you mean "{close}"?' if close and fold(close) != fold(first) else None
    example = examples.a_result(competition)
    if is_one_word:
        remedy = remedy or f'Type 1, 2, 3 or 4, {example}, or "help".'
        return Refusal(f'"{shown}" is not on the menu.', remedy)
    return Refusal(refusal.cause, remedy or f'Type {example}, "add Gus" for a new {competition.entrant}, or "help".')


def _name_and_rest(text: str, competition: Competition) -> tuple[str, str]:
    """Split the text after its longest beginning that could be someone's name."""
    words = text.split()
    for size in range(min(len(words), 4), 0, -1):
        name = " ".join(words[:size]).rstrip(",:;")
        if len(name) > 1 and competition.roster.beginning_with(name):
            return name, " ".join(words[size:])
    return "", text
