"""Reads the entries that are made of fields between commas: pools, heats, rulings, byes and adjustments."""

import re
from fractions import Fraction

from drawsheet.journal.grammar.scores import NUMBER
from drawsheet.journal.grammar.shapes import MATCH_NUMBER, VERSUS
from drawsheet.journal.settings import values
from drawsheet.model import entries, limits
from drawsheet.model.entries import DrawLine, Entry, Which
from drawsheet.model.outcome import DRAWN, Finish, Finishes
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Fit, Names, the_one
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, masked, plain, split_fields

POOL = re.compile(r"(?:pool|group|box) ([^\W_]{1,3}) ?:", re.I)
ROUND = re.compile(r"round ([0-9]{1,4})[.:]?", re.I)
EMPTY_LANE = "-"
KEYWORDS = ("adjust", "bye", "heat", "ruling")
FINISH = rf"dnf|dns|dq|(?:[0-9]{{1,3}}:){{1,2}}[0-5][0-9](?:\.[0-9]{{1,3}})?|[-+]?{NUMBER}"
_SCORED = re.compile(rf"(.+?):? ({FINISH})", re.I)
_WINNER = re.compile(r"winner:? (.+)", re.I)
_NOT_FINISHED = re.compile(r"(.+) (dnf|dns|dq)", re.I)


def read_list_entry(text: str, names: Names) -> Entry | None:
    """Read a pool, round, heat, ruling, bye, adjustment or heat's result. Any other line gives None."""
    seen = masked(text)
    keyword = seen.partition(" ")[0].lower()
    rest = text[len(keyword) + 1 :]
    if pool := POOL.match(seen):
        word = "Box" if keyword == "box" else "Pool"
        return entries.Pool(pool[1].upper(), players_in(text[pool.end() :], names), word)
    if round_ := ROUND.fullmatch(seen):
        return entries.Round(int(round_[1]))
    if keyword == "round" and rest.isdecimal():
        raise values.misfit(rest, f"Write a round from 1 to {limits.ROUNDS}.")
    if keyword == "correct" and (result := _heat_result(rest, names)):
        return entries.Correct(result.match, result.outcome)
    if keyword not in KEYWORDS or not rest:
        return _heat_result(text, names)
    if keyword in ("bye", "adjust"):
        return _bye(rest, names) if keyword == "bye" else _adjust(rest, names)
    fields = fields_of(rest, names) if keyword == "heat" else []
    taken = {lane: field for lane, field in enumerate(fields, 1) if not _is_empty_lane(field, names)}
    has_gaps = len(taken) < len(fields)
    players = _distinct([*taken.values()], names) if has_gaps else players_in(rest, names)
    if len(players) < 2:
        raise Refusal(f"A {keyword} needs two players or more.", f"Write it like: {keyword} Ana, Bo, Cy")
    return entries.Heat(players, tuple(taken) if has_gaps else ()) if keyword == "heat" else entries.Ruling(players)


def _is_empty_lane(field: str, names: Names) -> bool:
    return plain(field) == EMPTY_LANE and names.find(field).fit is not Fit.FULL_NAME


def draw_line_kind(text: str) -> type[DrawLine] | None:
    """Tell a line of a draw by its look alone, for when its names cannot be read or need not be."""
    keyword, _, rest = fold(text).partition(" ")
    if keyword == "draw" and VERSUS.search(rest):
        return entries.Draw
    if POOL.match(text):
        return entries.Pool
    return entries.Heat if keyword == "heat" and "," in rest else None


def read_finish(text: str) -> Finish:
    if text.isascii() and text.isdigit():
        return Finish(int(text), text)
    text = fold(text) if text.isascii() else text
    if text.isalpha():
        return Finish(None, text)
    seconds = sum((60**power * values.number(part) for power, part in enumerate(reversed(text.split(":")))), Fraction())
    return Finish(seconds.numerator if seconds.denominator == 1 else seconds, text)


def fields_of(text: str, names: Names) -> list[str]:
    """Split the text at its commas, except those inside a player's full name."""
    fields = split_fields(text, ",")
    if fields[-1].endswith(".") and names.find(fields[-1]).fit is not Fit.FULL_NAME:
        fields[-1] = fields[-1][:-1].rstrip()
    joined: list[str] = []
    for field in filter(None, fields):
        scored = _SCORED.fullmatch(plain(field))
        tails = (field, field[: scored.end(1)]) if scored else (field,)
        if joined and any(names.find(f"{joined[-1]}, {tail}").fit is Fit.FULL_NAME for tail in tails):
            joined[-1] += f", {field}"
        else:
            joined.append(field)
    return joined


def _distinct(typed: list[str], names: Names) -> tuple[Player, ...]:
    players: dict[Player, None] = {}
    for name in typed:
        player = the_one(name, names)
        if player in players:
            raise Refusal(f"{player.name} is named twice.", "Name each player once.", name)
        players[player] = None
    return tuple(players)


def players_in(text: str, names: Names) -> tuple[Player, ...]:
    if not (typed := fields_of(text, names)):
        raise Refusal("The line names nobody.", "List the players, with commas between them.")
    return _distinct(typed, names)


def _bye(text: str, names: Names) -> entries.Bye:
    name, *fields = fields_of(text, names) or [text]
    rounds = [int(found[1]) for field in fields if (found := ROUND.fullmatch(field))]
    points = [values.number(plain(field)) for field in fields if not ROUND.fullmatch(field)]
    if len(rounds) > 1 or len(points) > 1:
        raise Refusal("A bye has one player, and may have points and a round.", "Write it like: bye Ana, 0.5, round 3")
    return entries.Bye(the_one(name, names), next(iter(points), None), next(iter(rounds), None))


def _adjust(text: str, names: Names) -> entries.Adjust:
    fields = fields_of(text, names)
    if len(fields) != 2:
        raise Refusal("An adjustment has one player and one number.", "Write it like: adjust Ana, -3")
    return entries.Adjust(the_one(fields[0], names), values.number(plain(fields[1])))


def heat_in_full(text: str, names: Names) -> entries.Result | None:
    """Read the numbered result of three or more full names directly, since trying every cut of it would be slow."""
    if text.count(",") < 2 or not (numbered := MATCH_NUMBER.match(text)):
        return None
    found = [_SCORED.fullmatch(field) for field in text[numbered.end() :].split(", ")]
    if len(found) < 3 or not all(each and names.find(each[1]).fit is Fit.FULL_NAME for each in found):
        return None
    typed, finishes = zip(*((each[1], read_finish(each[2])) for each in found if each), strict=True)
    return entries.Result(Which(int(numbered[1]), _distinct(list(typed), names)), Finishes(None, finishes))


def _heat_result(text: str, names: Names) -> entries.Result | None:
    numbered = MATCH_NUMBER.match(masked(text))
    rest = text[numbered.end() :] if numbered else text
    if numbered and fold(rest).rstrip(".") == DRAWN:
        return entries.Result(Which(int(numbered[1])), Finishes(None, ()))
    if numbered and (won := _WINNER.fullmatch(rest)) and ("," not in masked(rest) or names.find(won[1]).players):
        return entries.Result(Which(int(numbered[1]), players_in(won[1], names)), Finishes(0, ()))
    in_order = rest[:6].lower() == "order "
    fields = fields_of(rest[6:] if in_order else rest, names)
    found = [(_NOT_FINISHED if in_order else _SCORED).fullmatch(masked(field)) for field in fields]
    if len(fields) < 2 or (not in_order and sum(map(bool, found)) < max(2, len(fields) - 1)):
        return None
    if not in_order and None in found:
        field = fields[found.index(None)]
        raise Refusal(f'"{field}" has no score.', "Give each player a score, a time like 1:02.35, or dnf.", field)
    typed = [field[: each.end(1)] if each else field for field, each in zip(fields, found, strict=True)]
    finishes = tuple(read_finish(each[2]) if each else Finish(None) for each in found)
    which = Which(int(numbered[1]) if numbered else None, _distinct(typed, names))
    return entries.Result(which, Finishes(None, finishes))
