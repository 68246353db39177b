"""At the desk a heat takes its figures alone, one figure to correct, or its winner. This gives the file's line."""

import re

from drawsheet.engine.applying.finding import AlreadyPlayed, check_playable, result_of
from drawsheet.engine.competition import Competition
from drawsheet.journal.grammar.lists import EMPTY_LANE, FINISH
from drawsheet.model.match import Match
from drawsheet.model.outcome import NO_SHOW, Finishes
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Ambiguous
from drawsheet.model.text import counted, plain, quote, shortened

_NUMBERED = re.compile(r"(correct )?m([0-9]{1,6})[:,]? (.+)", re.I)
_FIGURE = re.compile(FINISH, re.I)
_ONE_FIGURE = re.compile(rf"(?:lane ?([0-9]{{1,2}})|([^,]+?)):? ({FINISH})", re.I)
_LEVEL = re.compile(r"(?:is |was )?(?:a )?(?:draw|drew|tied?)", re.I)


def in_full(text: str, competition: Competition) -> str:
    """Spell out a short result of a heat. Any other text is given back as it is."""
    found = _NUMBERED.fullmatch(text)
    match = competition.match(int(found[2])) if found else None
    if not (found and match and match.is_heat):
        return text
    head, rest = f"{found[1] or ''}{match.id}", found[3]
    if _LEVEL.fullmatch(rest):
        return f"{head} drawn"
    words = re.split(r"[,;]? +", plain(rest).rstrip(",;"))
    if _are_figures(words, competition):
        if not match.players:
            check_playable(competition, match)
        return _line(head, match, _by_seat(words, match, competition))
    one = _ONE_FIGURE.fullmatch(rest)
    if one and isinstance(match.outcome, Finishes) and (seat := _seat(one[1], one[2], match, competition)) is not None:
        if not found[1]:
            remedy = f'To change that figure, type "correct {text}".'
            raise AlreadyPlayed(f"{match.id} already has a result: {result_of(match)}.", remedy)
        figures = [finish.text for finish in match.outcome.finishes]
        if not all(map(_FIGURE.fullmatch, figures)):
            raise Refusal(f"{match.id} has no figures yet, so one cannot change alone.", "Give everyone's.")
        return _line(head, match, [*figures[:seat], one[3], *figures[seat + 1 :]])
    return text


def _are_figures(words: list[str], competition: Competition) -> bool:
    """A line of figures may have a slip in it, but no word of a name, unless every word is a figure."""
    others = [word for word in words if not (_FIGURE.fullmatch(word) or word == EMPTY_LANE)]
    if others:
        is_slip = all(re.fullmatch(r"[\d.,:]*\d[\w.,:]*", word) for word in others) and len(others) < len(words)
        return is_slip and not any(map(competition.roster.with_words, others))
    # Where cars go by their numbers, "M1 12 3.0, 7 3.1" names them.
    return not (len(words) % 2 == 0 and all(competition.roster.named(word) for word in words[::2]))


def _by_seat(words: list[str], match: Match, competition: Competition) -> list[str]:
    """Match the figures to the seats. An empty lane may have a dash, and those who have withdrawn need nothing."""
    if EMPTY_LANE in words and match.lanes:
        if [lane for lane, word in enumerate(words, 1) if word != EMPTY_LANE] != [*match.lanes]:
            raise Refusal(f"{match.id} is {match.pairing}.", 'Put "-" only for an empty lane, and "dns" for a no-show.')
        words = [word for word in words if word != EMPTY_LANE]
    if slip := next((word for word in words if not _FIGURE.fullmatch(word)), None):
        remedy = "Type a number like 3.012, a time like 1:02.35, or dnf, dns or dq."
        raise Refusal(f'"{shortened(slip)}" is not a figure.', remedy, slip)
    gone = competition.attendance.withdrawn
    if len(words) == len(match.players):
        return words
    if len(words) == sum(each not in gone for each in match.players):
        given = iter(words)
        return [NO_SHOW if each in gone else next(given) for each in match.players]
    cause = f"{match.id} needs {counted(len(match.players), 'figure')}, not {len(words)}: {match.pairing}."
    raise Refusal(cause, 'Give one for each, in that order, with "dnf" for whoever did not finish.', words[0])


def _seat(lane: str | None, name: str | None, match: Match, competition: Competition) -> int | None:
    if lane and match.lanes:
        if int(lane) not in match.lanes:
            raise Refusal(f"Nobody had lane {lane} in {match.id}: {match.pairing}.", "Check the lane.", lane)
        return match.lanes.index(int(lane))
    roster = competition.roster
    for players in (roster.find(name).players, roster.beginning_with(name)) if name else ():
        if own := tuple(each for each in players if each in match.players):
            if own[1:]:
                raise Ambiguous(name or "", own)
            return match.seat_of(own[0])
    return None


def _line(head: str, match: Match, figures: list[str]) -> str:
    scored = (f"{quote(player.name)} {figure}" for player, figure in zip(match.players, figures, strict=True))
    return f"{head} {', '.join(scored)}"
