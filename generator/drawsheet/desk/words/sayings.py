"""An entry can be said in many ways. To teach the desk one more, add a row to `_SAYINGS`."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from drawsheet.desk import shorthand
from drawsheet.desk.shorthand import Meaning, Turn
from drawsheet.desk.words import heats
from drawsheet.desk.words.requests import WORDS_WITH_MORE
from drawsheet.engine.applying.finding import AlreadyPlayed, check_drawn
from drawsheet.engine.competition import Competition
from drawsheet.journal.grammar.reading import EXAMPLES
from drawsheet.journal.grammar.rewording import turned, winners_first
from drawsheet.model.entries import named_in
from drawsheet.model.outcome import Duel, Ending
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player
from drawsheet.model.text import masked, quote, split_fields

_LONGEST = 300
_KEYWORD = "|".join([*EXAMPLES, *WORDS_WITH_MORE])
# "find drew" is about Drew, and not a draw for Findlay.
_WHO = rf"(?P<who>(?!(?:{_KEYWORD}) |m[0-9]+\b)\S.*?(?<!,))"
_BEFORE = r"(?P<before>(?:correct )?(?:m[0-9]+[:,]? )?)"
_WHOSE = rf"(?P<whose>(?:correct )?(?:m[0-9]+|(?:m[0-9]+ )?{_WHO}))"
_MATCH = r"(?P<match>(?:correct )?m[0-9]+)[:,]?"
_PAIRING = rf"(?P<match>(?:correct )?(?:m[0-9]+|(?!(?:{_KEYWORD}) ).+ vs?\.? .+?))[:,]?"
_SET = r"\[?[0-9?]{1,3} ?[-:] ?[0-9?]{1,3}\]?(?: ?\([0-9-]+\))?"
_SETS = rf"{_SET}(?:,? {_SET})*"
_SCORE = rf"(?:,? (?:by )?(?P<score>{_SETS}))?"
_MARKS = rf"(?P<score>(?:,? (?:{_SET}|aet|on|by|pens|penalties|tie-?break))*)"
_NO_SHOW = r"no[- ]?show"
_UNPLAYED = rf"\(?(?:by |on |a )?(?:default|walk[- ]?over|w/o|w\.?o\.?|forfeit|ff|{_NO_SHOW})\)?"
_DECIDED = rf"(?P<result>.*\b(?:{_SET}|beats?|def|defeated|lost to|won against)(?: .+?)??)"
_STAYED_AWAY = (
    rf"(?:is |was )?(?:a )?{_NO_SHOW}(?:ed)?|(?:did not|didn'?t|never) (?:come|came|show(?:ed)?|turn(?:ed)?)(?: up)?"
    r"|default(?:ed|s)|forfeit(?:ed|s)|concede[ds]"
)
_HALF = r"(?:½|1/2|0?[.,]5)"
_LEVEL = rf"(?:is |was )?(?:a )?(?:draw[ns]?|drew|tie[ds]?|remis|=|=-=|{_HALF}(?: ?[-: ] ?{_HALF})?|half)"
_POINTS = r"(?P<points>1/2|½|half|zero|full|[0-9]?[.,][0-9]{1,2}|[0-9])(?:[- ]points?| pts?)?"
_ROUND = r"(?:,? (?:in |for )?(?:round |r)(?P<round>[0-9]{1,4}))?"
_PUT_OFF = r"(?:is |was )?(?:adjourned|postponed|put off)"
_DISQUALIFIED = r"dq|dsq|dq'?e?d|disqualify|disqualified"
_HANDICAP, _STROKES = r"(?:handicap|hcp)", r"(?P<strokes>[-+]?[0-9]{1,3}(?:[.,][0-9])?)"
_CLUB = re.compile(r"(?i)(?:club|house) ?= ?(.+)")

_Parts = dict[str, str]


def _drawn(duel: Duel) -> Duel:
    if duel.total and duel.total.leader is not None:
        raise Refusal(f"The score {duel.total} is not a draw.", "Give a level score, or none.")
    return duel._replace(winner=None)


def _unplayed(duel: Duel) -> Duel:
    if duel.winner is None:
        raise Refusal("A level score does not say who won by default.", 'Type it like "eve won by default".')
    return Duel(duel.winner, ending=Ending.WALKOVER)


def _players_meant(who: str, competition: Competition) -> list[Player]:
    return [named_in(each.entry)[0] for each in shorthand.meanings(f"withdraw {who}", competition)]


def _edit(parts: _Parts, competition: Competition) -> list[str]:
    """The file's `edit` always begins with the new name, and has the club straight after it."""
    fields = split_fields(parts.get("fields") or f"handicap={parts['strokes']}", ";")
    clubs = [found[1] for found in map(_CLUB.fullmatch, fields) if found]
    details = "; ".join([*clubs, *(each for each in fields if not _CLUB.fullmatch(each))])
    names = (quote(player.name) for player in _players_meant(parts["who"], competition))
    return [f"edit {name}: {name}; {details}" for name in names]


def _as_if_won(parts: _Parts, competition: Competition) -> list[str]:
    score = re.sub(r"(?i) (?:on|by)\b", "", parts["score"])
    return [f"{parts['before']}{parts['who']} won{winners_first(score)}"]


def _retired(parts: _Parts, competition: Competition) -> list[str]:
    """Whoever retires may be ahead, so theirs is always the first score."""
    verb = f"beat {parts['other']}" if parts["other"] else "won"
    return [" ".join(filter(None, [parts["before"] + parts["who"], verb, turned(parts["score"])])) + ", retired"]


def _stayed_away(parts: _Parts, competition: Competition) -> list[str]:
    """Of a pool's several open matches, the one that was missed is the next."""
    if competition.roster.partners_change:
        remedy = f'Type "absent {parts["who"]}" or "withdraw {parts["who"]}", and then "pair again".'
        raise Refusal("Where partners change, a walkover would cost the partner the match too.", remedy)
    if parts.get("before"):
        return [f"{parts['before']}{parts['who']} won, walkover"]
    players = _players_meant(parts["who"], competition)
    due = [(each, match) for each in players if (match := competition.next_match(each)) and match.is_playable]
    if not due:
        name = players[0].name
        remedy = f'Type "withdraw {name}" if they will not come, or "absent {name}" if they are late.'
        raise Refusal(f"{name} has no open match to lose by default.", remedy)
    check_drawn(competition)
    return [f"{match.id} {quote(player.name)} won, walkover" for player, match in due]


def _disqualified(parts: _Parts, competition: Competition) -> list[str]:
    if competition.playing and any(match.is_heat for match in competition.playing.matches):
        name = _players_meant(parts["who"], competition)[0].name
        remedy = f'For one heat, give it like "M3 ana 12, bo dq". For good, type "withdraw {name}".'
        raise Refusal('In heats, "dq" could be from one heat or from all.', remedy)
    return [f"withdraw {parts['who']}"]


def _bye(parts: _Parts, competition: Competition) -> list[str]:
    typed = parts["points"].lower().replace(",", ".")
    points = {"half": "0.5", "zero": "0", "full": ""}.get(typed, f"0{typed}" if typed[:1] == "." else typed)
    return [", ".join(filter(None, [f"bye {parts['who']}", points, parts["round"] and f"round {parts['round']}"]))]


def _to_the_total(parts: _Parts, competition: Competition) -> list[str]:
    total, own = competition.playing.total if competition.playing else None, int(parts["own"])
    if total and own > total:
        raise Refusal(f"A score here adds up to {total}, so one side cannot have {own}.", "Check the score.")
    return [f"{parts['whose']} {own}-{total - own}"] if total else []


def _with_dashes(parts: _Parts, competition: Competition) -> list[str]:
    """In "Team 2 15", the first number belongs to the name."""
    numbers, whose = parts["numbers"].split(), parts["whose"]
    if competition.roster.with_words(f"{whose} {numbers[0]}"):
        return []
    sets = " ".join(f"{own}-{other}" for own, other in zip(numbers[::2], numbers[1::2], strict=True))
    return [f"{whose} {sets} {parts['other']}".strip()]


class _Saying(NamedTuple):
    pattern: str
    usual: str | Callable[[_Parts, Competition], list[str]]
    """This makes the usual line out of the pattern's named parts."""
    turn: Turn | None = None
    """This turns the usual line's outcome into the one that was meant, since no usual line names a loser alone."""


_RETIRED = _Saying(
    rf"{_BEFORE}{_WHO} (?:has )?(?:retire[ds]|ret\.?|gave up|gives up)(?: hurt| injured)?"
    rf"(?: (?:against|vs?\.?|to) (?P<other>.+?))?(?: at)?{_SCORE}",
    _retired,
    Duel.flipped,
)
_FIELDS_ALONE = _Saying(r"edit (?P<who>[^:]+?) ?: ?(?P<fields>[a-z]+ ?=.+)", _edit)
_SAYINGS = (
    # Not played
    _Saying(rf"{_PAIRING} (?:(?:0-0|double|both),? {_UNPLAYED}|-/-|neither came|nobody came)", "{match} both absent"),
    _Saying(rf"{_PAIRING} \+[/:]?-", "{match} 1-0", _unplayed),
    _Saying(rf"{_PAIRING} -[/:]?\+", "{match} 0-1", _unplayed),
    _Saying(rf"{_BEFORE}{_WHO} (?:lost|loses){_SCORE},? {_UNPLAYED}", _stayed_away, Duel.flipped),
    _Saying(rf"{_BEFORE}{_WHO} (?:won|wins|gets|got|has){_SCORE},? {_UNPLAYED}", "{before}{who} won, walkover"),
    _Saying(rf"{_DECIDED},? {_UNPLAYED}", "{result}", _unplayed),
    _Saying(rf"{_BEFORE}{_WHO},? (?:{_STAYED_AWAY})", _stayed_away, Duel.flipped),
    _Saying(rf"{_BEFORE}{_NO_SHOW}:? {_WHO}", _stayed_away, Duel.flipped),
    _Saying(rf"(?=m[0-9]){_BEFORE}{_WHO} (?:is )?(?:absent|not here|{_DISQUALIFIED})", _stayed_away, Duel.flipped),
    _Saying(rf"{_BEFORE}(?:walk[- ]?over|w/o) (?:to|for) {_WHO}", "{before}{who} won, walkover"),
    _Saying(rf"{_BEFORE}{_WHO},? (?:walk[- ]?over|w/o|w\.?o\.?|by default)", "{before}{who} won, walkover"),
    _Saying(rf"{_MATCH} winner:? {_WHO}", "{match} {who} won"),
    # The loser first
    _Saying(rf"{_BEFORE}{_WHO} (?:has )?(?:lost|loses|resigned|resigns){_MARKS}", _as_if_won, Duel.flipped),
    _RETIRED,
    # Byes
    _Saying(rf"{_POINTS} bye:? (?:for |to )?{_WHO}{_ROUND}", _bye),
    _Saying(rf"bye:? (?:for |to )?{_WHO}(?:,? {_POINTS})?{_ROUND}", _bye),
    _Saying(rf"{_WHO},? (?:(?:has|gets|takes) )?(?:an? |the )?bye,? {_POINTS}{_ROUND}", _bye),
    _Saying(rf"{_WHO},? (?:(?:has|gets|takes) )?(?:an? |the )?(?:{_POINTS} )?bye{_ROUND}", _bye),
    # Draws
    _Saying(rf"{_PAIRING} {_LEVEL}", "{match} 0-0", lambda duel: Duel(None)),
    _Saying(rf"{_PAIRING} {_LEVEL},? (?P<score>{_SET})", "{match} {score}", _drawn),
    _Saying(rf"{_PAIRING} (?P<score>{_SET}),? {_LEVEL}", "{match} {score}", _drawn),
    _Saying(rf"(?:draw|tie) (?:in )?{_MATCH}", "{match} 0-0", lambda duel: Duel(None)),
    _Saying(rf"{_BEFORE}{_WHO} (?:and|&) (?P<other>.+?) {_LEVEL}{_SCORE}", "{before}{who} drew {other} {score}"),
    _Saying(rf"{_BEFORE}{_WHO} {_LEVEL}", "{before}{who} won", _drawn),
    _Saying(rf"{_BEFORE}{_WHO} {_LEVEL},? (?P<score>{_SET})", "{before}{who} {score}", _drawn),
    _Saying(rf"{_BEFORE}{_WHO} (?:=|draws?|tie[ds]) (?:with )?(?P<other>.+)", "{before}{who} drew {other}"),
    _Saying(rf"{_BEFORE}{_WHO} {_HALF} ?[-: ] ?{_HALF} (?P<other>.+)", "{before}{who} drew {other}"),
    # Scores without a dash
    _Saying(rf"{_WHOSE}(?P<numbers>(?: [0-9]{{1,3}} [0-9]{{1,3}})+)(?: (?P<other>[^0-9].*))?", _with_dashes),
    _Saying(rf"{_WHOSE} (?P<own>[0-9]{{1,4}})", _to_the_total),
    # Other days
    _Saying(rf"{_PAIRING} {_PUT_OFF}(?P<until> (?:to|until) .+)?", "postpone {match}{until}"),
    _Saying(r"adjourn (?P<match>.+)", "postpone {match}"),
    _Saying(rf"{_WHO} (?:challenge[ds]|has challenged) (?P<other>.+)", "pair {who} v {other}"),
    # Handicaps
    _Saying(rf"{_WHO}(?:'s)?,? (?:{_HANDICAP}(?: is|:| ?=)?|plays off) ?{_STROKES}", _edit),
    _Saying(rf"{_HANDICAP} (?:for |of )?{_WHO}[:,]? {_STROKES}", _edit),
    # Leaving and coming back
    _Saying(rf"{_WHO} (?:nr|no return)", "withdraw {who}"),
    _Saying(rf"(?:{_DISQUALIFIED}) {_WHO}", _disqualified),
    _Saying(rf"{_WHO} (?:is |was )?(?:{_DISQUALIFIED})", _disqualified),
    _Saying(rf"(?:drop|scratch|withdrawn) {_WHO}", "withdraw {who}"),
    _Saying(
        rf"{_WHO} (?:has |is )?(?:drop(?:ped|s)?(?: out)?|withdr(?:aw[ns]?|ew)|scratched|pull(?:ed|s) out|left|quits?"
        r"|(?:went|gone|going|goes) home|leaving|leaves|(?:ha[ds] )?to (?:go|leave))",
        "withdraw {who}",
    ),
    _Saying(rf"{_WHO} (?:is )?(?:absent|away|late)(?P<until>,? until .+)?", "absent {who}{until}"),
    _Saying(rf"{_WHO} (?:is |has )?(?:back|return(?:ed|s))", "return {who}"),
)  # fmt: skip


def meanings(text: str, competition: Competition) -> list[Meaning]:
    """List what the text could mean. Most sayings are tried only if it cannot be read as it stands."""
    text = heats.in_full(text, competition)
    # As they stand, "M2 bo retired" would name Bo as the winner, and "edit ana: club=Red" would rename Ana.
    for saying in (_RETIRED, _FIELDS_ALONE):
        if (parts := _parts(saying, text)) and competition.roster.beginning_with(parts["who"]):
            return _said(saying, parts, competition)
    try:
        return shorthand.meanings(text, competition)
    except AlreadyPlayed:
        raise
    except Refusal as refusal:
        as_it_stands = refusal
    refusals = []
    for saying in _SAYINGS:
        try:
            if (parts := _parts(saying, text)) and (found := _said(saying, parts, competition)):
                return found
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else as_it_stands


def usual_lines(text: str, competition: Competition) -> Iterator[tuple[str, Turn | None]]:
    """Give the text as it stands and as each saying would have it, for a caller that looks the names up itself."""
    if not _parts(_RETIRED, text):
        yield text, None
    for saying in _SAYINGS:
        if parts := _parts(saying, text):
            with suppress(Refusal):
                yield from ((line, saying.turn) for line in _usual(saying, parts, competition))
    yield text, None


def is_saying(text: str) -> bool:
    return any(_parts(each, text) for each in _SAYINGS if each.usual not in (_to_the_total, _with_dashes))


def _parts(saying: _Saying, text: str) -> _Parts:
    seen = masked(text).rstrip(".!")
    found = re.fullmatch(saying.pattern, seen, re.I) if len(seen) <= _LONGEST else None
    return {name: text[slice(*found.span(name))] for name in found.groupdict()} if found else {}


def _usual(saying: _Saying, parts: _Parts, competition: Competition) -> list[str]:
    usual = saying.usual
    return [usual.format_map(parts).strip()] if isinstance(usual, str) else usual(parts, competition)


def _said(saying: _Saying, parts: _Parts, competition: Competition) -> list[Meaning]:
    lines = _usual(saying, parts, competition)
    return [meaning for line in lines for meaning in shorthand.meanings(line, competition, saying.turn)]
