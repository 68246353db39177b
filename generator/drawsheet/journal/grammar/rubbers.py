"""Reads and writes a rubber's line, like `M4.1 Dave 3-1 Al`, and the line of a squad."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from drawsheet.journal.grammar.reading import read_entry
from drawsheet.journal.grammar.usual import NAMES_AND_SCORE, sides_with_partners, usual_outcome
from drawsheet.journal.lines import read_line
from drawsheet.journal.settings.team_values import Squad, read_squad
from drawsheet.journal.writing import known_as, write_result
from drawsheet.model import private
from drawsheet.model.entries import Result, RubberEntry
from drawsheet.model.outcome import Duel, Ending
from drawsheet.model.problems import Reason, Refusal
from drawsheet.model.roster import Names, Roster
from drawsheet.model.rubbers import Lineup
from drawsheet.model.sides import Player, together
from drawsheet.model.squads import Squads
from drawsheet.model.text import masked, quote, shortened, unquote

_RUBBER = re.compile(r"(?:(correct|cancel) )?m([0-9]{1,9})\.([0-9]{1,9})(?:[:,]? (.+)|\.?)", re.I | re.A)
_USUAL = re.compile(NAMES_AND_SCORE)
_LIKE = 'Write it like "M4.1 Dave 3-1 Al".'


class RubberLine(NamedTuple):
    keyword: str
    match: int
    number: int
    rest: str


class Said(NamedTuple):
    """A rubber's line says this. Each side is people of the squads, or a team."""

    sides: tuple[Lineup, ...]
    outcome: Duel


def rubber_line(text: str) -> RubberLine | None:
    found = _RUBBER.fullmatch(text)
    return RubberLine((found[1] or "").lower(), int(found[2]), int(found[3]), found[4] or "") if found else None


class TwoSquads(Roster):
    """A rubber's line may name the two teams of its match, and their people."""

    def __init__(self, teams: Iterable[Player], members: Iterable[Player]) -> None:
        super().__init__()
        self._teams, self.partners_change = tuple(teams), True
        self.refresh([*self._teams, *dict.fromkeys(members)])

    def unknown(self, text: str) -> Refusal:
        meant, name, (first, second) = super().unknown(text).meant, shortened(unquote(text), 80), self._teams
        meant = "" if meant in (first.name, second.name) else meant
        remedy = f'For a new player, first write a line like "Squad {first.name}: {name}".'
        return Refusal(
            f'"{name}" is not in the squad of {first.name} or of {second.name}.',
            f"Did you mean {meant}? {remedy}" if meant else remedy,
            text,
            kind=Reason.NO_SUCH_PLAYER,
            meant=meant,
        )


def read_usual_rubber(rest: str, members: Roster) -> Said | None:
    """Take the short cut through a line of full names and a plain score. Any other line gives None."""
    if not (found := _USUAL.fullmatch(rest)) or members.has_odd_name_in(rest):
        return None
    sides = sides_with_partners(found[1], found[3], members)
    return Said((sides[0].players, sides[1].players), usual_outcome(found[2])) if sides else None


def read_rubber(rest: str, names: Names, shorthand: bool = False) -> Said:
    # With a number before it, the rest reads like any result. The number itself is not used.
    try:
        entry = read_entry(f"M1 {rest}", names, shorthand)
    except Refusal as refusal:
        if refusal.kind is not Reason.NOT_AN_ENTRY and not refusal.at.startswith("M1 "):
            raise
        entry = None
    if not (isinstance(entry, Result) and isinstance(entry.outcome, Duel)):
        raise Refusal(f'"{shortened(rest)}" is not the result of a rubber.', _LIKE, rest, kind=Reason.NOT_AN_ENTRY)
    return Said(tuple(side.players for side in entry.match.sides), entry.outcome)


def write_rubber(entry: RubberEntry, teams: tuple[Player, ...], names: Roster) -> str:
    """Spell out the line, with quotes only if it would not read back without them."""
    head = f"{entry.keyword} M{entry.match.number}.{entry.number}".strip()
    if not entry.outcome:
        return head
    if entry.outcome.ending is Ending.BOTH_ABSENT and not any(entry.sides):
        return f"{head} both absent"
    sides = tuple(side or (team,) for side, team in zip(entry.sides, teams, strict=True))
    rest = write_result([together(known_as(each, str) for each in side) for side in sides], entry.outcome)
    with suppress(Refusal):
        line, said = read_line(f"{head} {rest}"), read_rubber(rest, names)
        if line and not line.remark and said in ((sides, entry.outcome), (sides[::-1], entry.outcome.flipped())):
            return f"{head} {rest}"
    quoted = [together(known_as(each, quote) for each in side) for side in sides]
    return f"{head} {write_result(quoted, entry.outcome)}"


def write_squad(team: str, names: Iterable[str]) -> str:
    squad = Squad(team, tuple(names))
    if held := private.kinds_in(", ".join(squad.names)):
        cause = f"A name is given with what looks like {held[0]}, and anyone may read the pages."
        raise Refusal(cause, "Leave that out, and try again.")
    plainly = f"Squad {team}: {', '.join(squad.names)}"
    with suppress(Refusal):
        line = read_line(plainly)
        if line and line.key and masked(plainly) == plainly and read_squad(line.key, line.value).value == squad:
            return plainly
    return f"Squad {quote(team)}: {', '.join(map(quote, squad.names))}"


def squad_lines(squads: Squads, teams: Iterable[Player]) -> list[str]:
    """Write the squads of these teams as they stand."""
    return [write_squad(team.name, (each.name for each in squads.of(team))) for team in teams if squads.of(team)]
